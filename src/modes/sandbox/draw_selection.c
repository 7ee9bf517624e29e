/* Draws the sandbox mode's selection, and shows what a click would do before it is made. Things are
 * marked by a tint over them. A selection also has brackets at its corners, which show without
 * colour. Lengths are in cells. */
#include "selection.h"

#include "slosh/base/contour.h"

/* What a joint would hold first has the joint's own colour, and what it would hold that to has
 * SECOND_COLOR. */
enum { SELECTED_COLOR = 0xff5fd7, HOVER_COLOR = 0xffffff, SECOND_COLOR = 0x87ff5f };
static const float SELECTED_OPACITY = 0.75f, HOVER_OPACITY = 0.5f, CATCH_OPACITY = 0.55f;
enum { UNLOCKED_WALL_COLOR = 0xeeeeee };
static const float UNLOCKED_WALL_OPACITY = 0.6f;
enum { KNOT_COLOR = 0xff8700 };
static const float KNOT_RADIUS_ROWS = 0.4f;
static const float OUTLINE_ROWS = 0.3f, INNER_FADE = 0.15f;
static const float MARK_RADIUS_ROWS = 0.9f; /* of the ring round a joint, in rows of text */

/* A tint over whichever one of a body, a side of a body and a wall is set. */
typedef struct {
    const Sandbox *sandbox;
    const RigidBody *body;
    const Unweld *plan; /* of `body` */
    UnweldSide side;
    const Stroke *wall;
    Paint paint;
    bool is_outline; /* it is faint inside, so that the material shows */
} Tint;

static Paint shade_tint(const void *context, const Picture *picture, Vec2 point)
{
    const Tint *tint = context;
    const Design *design = tint->sandbox->design;
    float distance = tint->body ? rigid_distance(tint->body, point)
                                : sandbox_wall_distance(tint->sandbox, point);
    if (distance < 1 && tint->body && tint->plan)
        distance = maxf(distance, unweld_distance(tint->plan, tint->side,
                                                  rigid_tank_to_local(tint->body, point)));
    if (distance < 1 && tint->wall)
        distance = maxf(distance, contour_distance(design, sandbox_stroke_shape(tint->wall),
                                                   design_from_world(design, point), 1));
    const bool is_inner = tint->is_outline && distance < -OUTLINE_ROWS * picture->cell_size.y;
    return paint_fade(tint->paint, is_inner ? INNER_FADE
                                            : saturate(0.5f + (RIGID_CONTACT_GAP / 2 - distance) /
                                                                  picture->pixel_size.y));
}

static void tint_body(const Sandbox *sandbox, Picture *picture, int index, Paint paint)
{
    if (!sandbox_is_body_index(index))
        return;
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    picture_shade(picture, body->bounds, shade_tint, &(Tint){sandbox, body, .paint = paint});
}

static void draw_ring(Picture *picture, Vec2 centre, Paint paint)
{
    picture_draw_ring(picture, centre, MARK_RADIUS_ROWS * picture->cell_size.y, picture_draw_line,
                      paint);
}

static void mark_thing(const Sandbox *sandbox, Picture *picture, Thing thing, uint32_t color,
                       float opacity)
{
    const Paint line = paint_hex(color), tint = paint_fade(line, opacity);
    if (thing.kind == THING_BODY) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[thing.index];
        picture_shade(picture, body->bounds, shade_tint,
                      &(Tint){sandbox, body, .paint = tint, .is_outline = true});
    } else if (thing.kind == THING_WALL) {
        const Stroke *wall = &sandbox->design->strokes[thing.index];
        picture_shade(picture, box_expand(sandbox_shape_bounds(sandbox, wall->shape), 1),
                      shade_tint, &(Tint){sandbox, .wall = wall, .paint = tint});
    } else if (thing.kind == THING_ROPE) {
        const Rope *rope = &sandbox->ropes.items[thing.index];
        for (int node = rope->first_node; node < rope_end_node(rope, 1); node++)
            picture_draw_line(picture, ropes_node_position(&sandbox->ropes, node),
                              ropes_node_position(&sandbox->ropes, node + 1), line);
    } else if (thing.kind == THING_TAP) {
        draw_ring(picture, sandbox->plumbing.items[thing.index].position, line);
    } else if (thing.kind == THING_JOINT) {
        const PlacedJoint *joint = &sandbox->joints[thing.index];
        for (int end = design_joint_is_revolute(joint->kind); end < 2; end++)
            draw_ring(picture, sandbox_joint_end(sandbox, joint, end), line);
    }
}

static void draw_knots(const Ropes *ropes, const Rope *rope, Picture *picture)
{
    for (int end = 0; end < 2; end++)
        if (rope->ends[end].body != ROPE_UNTIED)
            picture_draw_disc(picture, ropes_node_position(ropes, rope_end_node(rope, end)),
                              KNOT_RADIUS_ROWS * picture->cell_size.y, paint_hex(KNOT_COLOR));
}

/* Walls all look alike, so the player could not tell which are their own. Nor could they see that
 * a rope has been tied to something that it only grazed. */
void sandbox_draw_player_marks(const Sandbox *sandbox, Picture *picture)
{
    const Design *design = sandbox->design;
    if (!sandbox->puzzle)
        return;
    for (int i = 0; i < design->stroke_count; i++)
        if (design->strokes[i].tool == TOOL_WALL && !design->strokes[i].is_locked)
            mark_thing(sandbox, picture, (Thing){THING_WALL, i}, UNLOCKED_WALL_COLOR,
                       UNLOCKED_WALL_OPACITY);
    for (int i = 0; i < sandbox->ropes.count; i++)
        draw_knots(&sandbox->ropes, &sandbox->ropes.items[i], picture);
}

/* Joints that only go with their bodies are not marked, which would hide the bodies. */
void sandbox_draw_selection(const Sandbox *sandbox, Picture *picture)
{
    const SelectionDrag *drag = &sandbox->selection_drag;
    const Paint paint = paint_hex(SELECTED_COLOR);
    if (drag->is_box)
        picture_draw_corners(picture, box_around(drag->press_point, drag->point, 0), INFINITY,
                             paint);
    if (!sandbox_describe_selection(sandbox))
        return;
    const bool has_bodies = sandbox_count_selected(sandbox, THING_BODY) > 0;
    for (Thing thing = {has_bodies ? THING_TAP : THING_JOINT}; thing.kind <= THING_WALL;
         thing.kind++)
        for (thing.index = 0; thing.index < sandbox_thing_index_limit(sandbox, thing.kind);
             thing.index++)
            if (sandbox_is_selected(sandbox, thing))
                mark_thing(sandbox, picture, thing, SELECTED_COLOR, SELECTED_OPACITY);
    if (sandbox_count_selected(sandbox, THING_NONE) > sandbox_count_selected(sandbox, THING_JOINT))
        picture_draw_corners(
            picture, box_expand(sandbox_selection_bounds(sandbox), picture->cell_size.y / 2),
            picture->cell_size.y, paint);
}

void sandbox_preview_grab(const void *state, const Pointer *pointer, Picture *picture)
{
    const Sandbox *sandbox = state;
    const Thing thing = sandbox_thing_at(sandbox, pointer);
    if (!pointer->down && !sandbox_is_selected(sandbox, thing))
        mark_thing(sandbox, picture, thing, HOVER_COLOR, HOVER_OPACITY);
}

static Paint catch_paint(DesignJointKind kind, int end)
{
    return paint_fade(end == 0 ? sandbox_joint_paint(kind) : paint_hex(SECOND_COLOR),
                      CATCH_OPACITY);
}

/* Tints the rotor and the frame that an axle would divide a body into. Returns false if it would
 * not. */
static bool tint_sides(const Sandbox *sandbox, Picture *picture, JointTarget target,
                       DesignJointKind kind)
{
    const RigidBody *body = &sandbox->flip.rigid->bodies[target.place.body];
    Unweld plan;
    const bool divides = unweld_plan(&plan, sandbox, target.place.body, target.place.point, kind);
    for (int end = plan.frees_gear ? 0 : 1; divides && end >= 0; end--)
        picture_shade(picture, body->bounds, shade_tint,
                      &(Tint){sandbox, body, &plan, end == 0 ? SIDE_ROTOR : SIDE_FRAME,
                              .paint = catch_paint(kind, end)});
    unweld_free(&plan);
    return divides;
}

void sandbox_preview_revolute(const void *state, const Pointer *pointer, Picture *picture)
{
    const Sandbox *sandbox = state;
    const DesignJointKind kind = sandbox_joint_kind_of_tool(pointer->tool);
    const JointTarget target = sandbox_find_joint_target(sandbox, pointer, kind);
    const int existing = sandbox_joint_to_replace(sandbox, pointer, target);
    if (pointer->down)
        return;
    if (existing != RIGID_NONE) {
        mark_thing(sandbox, picture, (Thing){THING_JOINT, existing}, HOVER_COLOR, HOVER_OPACITY);
        return;
    }
    const bool may_divide =
        kind != DESIGN_PIN && target.other == RIGID_NONE && target.place.body != RIGID_NONE;
    if (!may_divide || !tint_sides(sandbox, picture, target, kind)) {
        tint_body(sandbox, picture, target.other, catch_paint(kind, 1));
        tint_body(sandbox, picture, target.place.body, catch_paint(kind, 0));
    }
    sandbox_draw_revolute(picture, kind, target.place.point, /*angle=*/0);
}

void sandbox_preview_spring(const void *state, const Pointer *pointer, Picture *picture)
{
    const Sandbox *sandbox = state;
    const SnapPlace last = sandbox_snap_spring_end(sandbox, pointer, pointer->position);
    tint_body(sandbox, picture, last.body, catch_paint(DESIGN_SPRING, pointer->down));
    if (pointer->down) {
        const SnapPlace first = sandbox_snap_spring_end(sandbox, pointer, pointer->previous);
        tint_body(sandbox, picture, first.body, catch_paint(DESIGN_SPRING, 0));
        sandbox_draw_spring(picture, first.point, last.point,
                            vec2_distance(first.point, last.point));
    }
    picture_draw_disc(picture, last.point, picture->cell_size.x / 2,
                      sandbox_joint_paint(DESIGN_SPRING));
}

void sandbox_preview_belt(const void *state, const Pointer *pointer, Picture *picture)
{
    const Sandbox *sandbox = state;
    const SnapPlace last = sandbox_find_wheel(sandbox, pointer->position);
    tint_body(sandbox, picture, last.body, catch_paint(DESIGN_BELT, pointer->down));
    if (!pointer->down)
        return;
    const SnapPlace first = sandbox_find_wheel(sandbox, pointer->previous);
    tint_body(sandbox, picture, first.body, catch_paint(DESIGN_BELT, 0));
    sandbox_draw_belt(picture, (const Vec2[]){first.point, last.point},
                      (const float[]){first.radius, last.radius}, (const float[]){0, 0});
}

/* A ring shows that an end would be tied, and a dot that it would hang free. */
static void mark_rope_end(const Sandbox *sandbox, Picture *picture, Vec2 point)
{
    const Paint paint = paint_hex(ROPE_COLOR);
    const int node = sandbox_find_knot_node(sandbox, point);
    const int support = sandbox_support_at(sandbox, point, TIE_DISTANCE);
    if (node != ROPE_NO_NODE)
        point = ropes_node_position(&sandbox->ropes, node);
    tint_body(sandbox, picture, support, paint_fade(paint, CATCH_OPACITY));
    if (node != ROPE_NO_NODE || support != ROPE_UNTIED)
        draw_ring(picture, point, paint);
    else
        picture_draw_disc(picture, point, ROPE_RADIUS, paint);
}

void sandbox_preview_rope(const void *state, const Pointer *pointer, Picture *picture)
{
    const Sandbox *sandbox = state;
    mark_rope_end(sandbox, picture, pointer->position);
    if (!pointer->down)
        return;
    mark_rope_end(sandbox, picture, pointer->previous);
    /* A freehand rope that is being dragged is drawn as the pending edit. */
    if (sandbox->pending_edit.path_count == 0 && pointer->shape <= SHAPE_LINE)
        picture_draw_line(picture, pointer->previous, pointer->position, paint_hex(ROPE_COLOR));
}
