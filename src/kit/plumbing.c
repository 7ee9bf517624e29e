/* The user's taps and drains, for the modes that run the FLIP solver: placing, aiming, shutting,
 * erasing, saving, running and drawing them. Lengths are in world units unless a comment says
 * otherwise. A tap's or a drain's position is the middle of its mouth.
 *
 * A press on an empty place adds a tap or a drain. A click on an existing one shuts or opens it, a
 * drag from a tap aims it, and a drag from a drain adds a row of drains. The design gets each
 * change when the stroke ends. stroke.anchor is where a drag from a tap began, or else the last
 * place in the row of drains. */
#include "slosh/kit/plumbing.h"

#include <string.h>

/* These lengths are in icon units. An icon unit is at least setup.min_icon_unit world units. It is
 * more for a wide tap or drain, whose icon grows until its mouth has the true width. */
static const float TAP_MOUTH_WIDTH = 2.5f, DRAIN_MOUTH_WIDTH = 4.4f;
static const float PIPE_START = 1.2f, PIPE_END = 4.2f; /* behind a tap's mouth */
static const float PIPE_RADIUS = 1.7f;
static const float HANDLE_HALF_LENGTH = 2.6f, HANDLE_RADIUS = 1;
static const float CAP_HALF_LENGTH = 1.6f, CAP_RADIUS = 1.4f; /* over the mouth of a shut tap */
static const float DRAIN_RIM_RADIUS = 2.8f, DRAIN_HOLE_RADIUS = 1.5f, DRAIN_PLUG_RADIUS = 2.1f;
static const float TAP_CENTRE_OFFSET = 2; /* from a tap's mouth back to the middle of its icon */
static const float PICK_RADIUS = 3.5f;    /* round the middle of an icon, for a press to hit it */
static const float ERASE_RADIUS = 2;      /* added to the eraser's radius */
static const float MIN_AIMING_DRAG = 4;   /* a shorter drag counts as a click */

static const uint32_t SHUT_COLOR = 0xff5f5f, DRAIN_HOLE_COLOR = 0x100820;
static const float PIPE_BRIGHTNESS = 0.75f, SHUT_BRIGHTNESS = 0.55f; /* of a tap's colour */

static const float DRAIN_SPACING = 1.25f;  /* along a row, in widths of a drain */
static const float MAX_TAP_SPEED = 2.4f;   /* world heights per second */
static const float MIN_DRAIN_CELLS = 3.2f; /* a narrower drain leaves no hollow to run into */
static const float BODY_CLEARANCE = 1;     /* cells between a new tap and a rigid body */
static const Vec2 DOWNWARD = {0, -1};

enum { NO_ENTRY_YET = 0 }; /* the id of a tap or drain that is not in the design */

_Static_assert(PLUMBING_MAX_TAPS == 24 && PLUMBING_MAX_DRAINS == 32,
               "the warnings in plumbing_add spell out these limits");

static float cells_per_world_unit(const Plumbing *plumbing)
{
    return plumbing->setup.walls->size.h / plumbing->setup.walls->world.hi.y;
}

static Vec2 clamp_to_world(const Plumbing *plumbing, Vec2 point)
{
    return box_clamp(box_expand(plumbing->setup.walls->world, -plumbing->setup.world_edge_margin),
                     point);
}

static float default_width(const Plumbing *plumbing, TapOrDrainKind kind)
{
    return kind == DESIGN_TAP ? plumbing->setup.tap_width : plumbing->setup.drain_width;
}

static float icon_unit_of(const Plumbing *plumbing, const TapOrDrain *item)
{
    const float mouth_width = item->kind == DESIGN_TAP ? TAP_MOUTH_WIDTH : DRAIN_MOUTH_WIDTH;
    return maxf(item->width / mouth_width, plumbing->setup.min_icon_unit);
}

static Vec2 point_behind_mouth(const TapOrDrain *tap, float distance)
{
    return vec2_sub(tap->position, vec2_scale(tap->direction, distance));
}

static Vec2 icon_centre(const Plumbing *plumbing, const TapOrDrain *item)
{
    return item->kind == DESIGN_TAP
               ? point_behind_mouth(item, TAP_CENTRE_OFFSET * icon_unit_of(plumbing, item))
               : item->position;
}

int plumbing_count(const Plumbing *plumbing, TapOrDrainKind kind)
{
    int count = 0;
    for (int i = 0; i < plumbing->count; i++)
        count += plumbing->items[i].kind == kind;
    return count;
}

/* A width, speed or direction of zero is replaced by the default. Returns NULL at the limit. */
TapOrDrain *plumbing_add(Plumbing *plumbing, TapOrDrain item)
{
    const PlumbingSetup *setup = &plumbing->setup;
    const bool is_tap = item.kind == DESIGN_TAP;
    if (plumbing_count(plumbing, item.kind) == (is_tap ? PLUMBING_MAX_TAPS : PLUMBING_MAX_DRAINS)) {
        warnings_add(setup->warnings, is_tap ? "24 taps is the limit, so more are left out"
                                             : "32 drains is the limit, so more are left out");
        return NULL;
    }
    const float world_height = setup->walls->world.hi.y;
    item.position = clamp_to_world(plumbing, item.position);
    item.width =
        item.width > 0 ? minf(item.width, world_height) : default_width(plumbing, item.kind);
    item.speed = item.speed > 0 ? minf(item.speed, MAX_TAP_SPEED * world_height) : setup->tap_speed;
    if (vec2_length(item.direction) == 0)
        item.direction = DOWNWARD;
    plumbing->items[plumbing->count] = item;
    return &plumbing->items[plumbing->count++];
}

void plumbing_remove(Plumbing *plumbing, TapOrDrain *item)
{
    design_remove_tap_or_drain(plumbing->setup.design, item->id);
    const TapOrDrain *last = &plumbing->items[--plumbing->count];
    memmove(item, item + 1, (size_t)(last - item) * sizeof *item);
    plumbing->stroke.target = NULL;
}

TapOrDrain *plumbing_find_at(Plumbing *plumbing, Vec2 point)
{
    TapOrDrain *nearest = NULL;
    float min_distance = INFINITY;
    for (TapOrDrain *item = plumbing->items; item < plumbing->items + plumbing->count; item++) {
        const float distance = vec2_distance(icon_centre(plumbing, item), point);
        if (distance < minf(PICK_RADIUS * icon_unit_of(plumbing, item), min_distance)) {
            nearest = item;
            min_distance = distance;
        }
    }
    return nearest;
}

/* Returns whether a point, in cells, is away from the bodies and has no wall among its nearest
 * cells. */
static bool is_clear_of_solids(const Plumbing *plumbing, Vec2 point)
{
    const SceneMap *walls = plumbing->setup.walls;
    const Vec2 index = box_clamp(box_sized(walls->size.w - 1, walls->size.h - 1),
                                 vec2(point.x - 0.5f, point.y - 0.5f));
    for (int y = (int)index.y; y <= (int)ceilf(index.y); y++)
        for (int x = (int)index.x; x <= (int)ceilf(index.x); x++)
            if (scene_map_cell(walls, x, y) == CONTENT_WALL)
                return false;
    return rigid_nearest_body(plumbing->setup.flip->rigid, point, BODY_CLEARANCE, RIGID_NONE) ==
           RIGID_NONE;
}

/* Returns the nearest point that is clear of solids, or the point itself if it finds none. It tries
 * the point, and then rings round it that are one cell apart, each anticlockwise from its bottom.
 * Ring 0 is the point, so only its last position is tried. */
Vec2 plumbing_nearest_clear_point(const Plumbing *plumbing, Vec2 point)
{
    enum { POINTS_PER_RING = 8, RING_COUNT = 12 };
    const float cells_per_unit = cells_per_world_unit(plumbing);
    for (int i = POINTS_PER_RING - 1; i < POINTS_PER_RING * RING_COUNT; i++) {
        const int ring = i / POINTS_PER_RING;
        const Vec2 offset =
            vec2_rotate(vec2(0, -ring / cells_per_unit), 2 * PI_F * i / POINTS_PER_RING);
        const Vec2 candidate = clamp_to_world(plumbing, vec2_add(point, offset));
        if (is_clear_of_solids(plumbing, vec2_scale(candidate, cells_per_unit)))
            return candidate;
    }
    return clamp_to_world(plumbing, point);
}

/* Converts a width or a speed to design units. The design holds 0 for the mode's default. */
static float length_to_design(const Design *design, float length, float default_length)
{
    return length == default_length
               ? 0
               : design_round_number(design_size_from_world(design, vec2(0, length)).y);
}

static float length_from_design(const Design *design, float length)
{
    return design_size_to_world(design, vec2(0, length)).y;
}

/* Writes a tap or drain into its entry in the design, which is added if it has none. */
void plumbing_write_to_design(Plumbing *plumbing, TapOrDrain *item)
{
    Design *design = plumbing->setup.design;
    DesignTapOrDrain *entry =
        item->id != NO_ENTRY_YET
            ? design_find_tap_or_drain(design, item->id)
            : design_add_tap_or_drain(design, (DesignTapOrDrain){.kind = item->kind});
    if (!entry)
        return;
    item->id = entry->id;
    Transform pose = {.origin = design_from_world(design, item->position), .angle = 0};
    if (item->kind == DESIGN_TAP) {
        pose.angle = radians_to_degrees(atan2f(item->direction.y, item->direction.x));
        entry->speed = length_to_design(design, item->speed, plumbing->setup.tap_speed);
    }
    entry->pose = design_round_pose(design, pose);
    entry->width = length_to_design(design, item->width, default_width(plumbing, item->kind));
    entry->is_shut = item->is_shut;
    entry->material = item->material;
}

/* Replaces the running world's taps and drains with those of the design. */
void plumbing_build_from_design(Plumbing *plumbing)
{
    const Design *design = plumbing->setup.design;
    plumbing->count = 0;
    plumbing->stroke.target = NULL;
    for (int i = 0; i < design->tap_and_drain_count; i++) {
        const DesignTapOrDrain *entry = &design->taps_and_drains[i];
        plumbing_add(plumbing,
                     (TapOrDrain){
                         .kind = entry->kind,
                         .id = entry->id,
                         .is_shut = entry->is_shut,
                         .material = entry->material,
                         .position = design_to_world(design, entry->pose.origin),
                         .width = length_from_design(design, entry->width),
                         .direction = vec2_polar(1, degrees_to_radians(entry->pose.angle)),
                         .speed = length_from_design(design, entry->speed),
                     });
    }
}

/* Returns whether any tap or drain lies farther than `tolerance` from where the design has it. */
bool plumbing_has_moved(const Plumbing *plumbing, float tolerance)
{
    const Design *design = plumbing->setup.design;
    for (int i = 0; i < plumbing->count; i++) {
        const TapOrDrain *item = &plumbing->items[i];
        const DesignTapOrDrain *entry = design_find_tap_or_drain(design, item->id);
        if (entry &&
            vec2_distance(design_to_world(design, entry->pose.origin), item->position) > tolerance)
            return true;
    }
    return false;
}

/* A new tap moves clear of solids. A drain stays where it is put, so that a row is straight. */
static TapOrDrain *add_under_pointer(Plumbing *plumbing, const Pointer *pointer,
                                     TapOrDrainKind kind)
{
    const PlumbingSetup *setup = &plumbing->setup;
    TapOrDrain item = {.kind = kind, .position = pointer->position};
    /* A tap gets half the brush's width, and a drain all of it. */
    if (setup->uses_brush_size)
        item.width = kind == DESIGN_TAP ? pointer->radius : 2 * pointer->radius;
    if (kind == DESIGN_TAP)
        item.position = plumbing_nearest_clear_point(plumbing, item.position);
    TapOrDrain *added = plumbing_add(plumbing, item);
    /* A live stroke is one that the user is making now, and not one that is being drawn again. */
    if (added && pointer->is_live_stroke &&
        scene_map_at_point(setup->walls, added->position) == CONTENT_WALL)
        *setup->notice = "that is inside a wall, and little will pass";
    return added;
}

/* Points the stream along the drag so far. Aiming a shut tap also opens it, so that the user sees
 * where the stream goes. */
static void aim_tap(Plumbing *plumbing, TapOrDrain *tap, Vec2 pointer_position)
{
    const PlumbingSetup *setup = &plumbing->setup;
    const Vec2 drag = vec2_sub(pointer_position, plumbing->stroke.anchor);
    const float length = vec2_length(drag);
    if (length <= MIN_AIMING_DRAG * icon_unit_of(plumbing, tap))
        return;
    tap->direction = vec2_scale(drag, 1 / length);
    if (setup->speed_per_drag_length > 0)
        tap->speed =
            minf(setup->speed_per_drag_length * length, MAX_TAP_SPEED * setup->walls->world.hi.y);
    tap->is_shut = false;
    plumbing->stroke.toggles_on_release = false;
}

/* Adds open drains of this width at even steps towards a point, except where one is already. */
static void extend_drain_row(Plumbing *plumbing, float width, Vec2 point)
{
    Vec2 *last_drain = &plumbing->stroke.anchor;
    const float spacing =
        DRAIN_SPACING * maxf(width, DRAIN_MOUTH_WIDTH * plumbing->setup.min_icon_unit);
    while (vec2_distance(*last_drain, point) >= spacing) {
        *last_drain = vec2_lerp(*last_drain, point, spacing / vec2_distance(*last_drain, point));
        plumbing->stroke.toggles_on_release = false;
        const TapOrDrain *existing = plumbing_find_at(plumbing, *last_drain);
        if (existing && existing->kind == DESIGN_DRAIN)
            continue;
        if (!plumbing_add(
                plumbing,
                (TapOrDrain){.kind = DESIGN_DRAIN, .position = *last_drain, .width = width}))
            return;
    }
}

void plumbing_stroke(Plumbing *plumbing, const Pointer *pointer, TapOrDrainKind kind)
{
    const Vec2 clamped_position = box_clamp(plumbing->setup.walls->world, pointer->position);
    if (pointer->just_pressed) {
        TapOrDrain *found = plumbing_find_at(plumbing, clamped_position);
        TapOrDrain *target = found ? found : add_under_pointer(plumbing, pointer, kind);
        plumbing->stroke.target = target;
        plumbing->stroke.anchor =
            target && target->kind == DESIGN_TAP ? pointer->position : clamped_position;
        plumbing->stroke.toggles_on_release = found != NULL;
    }
    TapOrDrain *target = plumbing->stroke.target;
    if (target && target->kind == DESIGN_TAP)
        aim_tap(plumbing, target, pointer->position);
    else if (target)
        extend_drain_row(plumbing, target->width, clamped_position);
}

void plumbing_end_stroke(Plumbing *plumbing)
{
    TapOrDrain *target = plumbing->stroke.target;
    if (target && plumbing->stroke.toggles_on_release)
        target->is_shut = !target->is_shut;
    for (TapOrDrain *item = plumbing->items; item < plumbing->items + plumbing->count; item++)
        if (item == target || item->id == NO_ENTRY_YET)
            plumbing_write_to_design(plumbing, item);
    plumbing->stroke.target = NULL;
}

void plumbing_erase(Plumbing *plumbing, Vec2 from, Vec2 to, float radius)
{
    for (int i = plumbing->count - 1; i >= 0; i--) {
        TapOrDrain *item = &plumbing->items[i];
        const float distance = minf(segment_distance(item->position, from, to),
                                    segment_distance(icon_centre(plumbing, item), from, to));
        if (distance <= radius + ERASE_RADIUS * icon_unit_of(plumbing, item))
            plumbing_remove(plumbing, item);
    }
}

/* Pours from a tap for `dt` seconds, and returns how many particles it added. `supply` scales the
 * tap's width and speed, and limits the particles in the tank. */
static int run_tap(const Plumbing *plumbing, TapOrDrain *tap, TapSupply supply, float dt)
{
    Flip *flip = plumbing->setup.flip;
    /* A tap that can add nothing must not run, or it would still push the liquid. */
    if (flip->particle_count >= supply.max_particles)
        return 0;
    const float cells_per_unit = cells_per_world_unit(plumbing);
    FlipTap source = {
        .particle_template = {.position = vec2_scale(tap->position, cells_per_unit),
                              .velocity =
                                  vec2_scale(tap->direction,
                                             tap->speed * supply.speed_factor * cells_per_unit)},
        .width = tap->width * supply.width_factor * cells_per_unit,
        /* This length of stream is due, but too short for a row of particles, so it is carried
         * over. */
        .unemitted_length = tap->unpoured_stream_cells,
        /* If this is set, each particle gets a random number, by which a view can pick a sample. */
        .random_user_values = plumbing->setup.random_user_values,
    };
    const PlumbingSetup *setup = &plumbing->setup;
    const int added = setup->pour
                          ? setup->pour(setup->context, tap, &source, dt, supply.max_particles)
                          : flip_pour(flip, &source, dt, supply.max_particles);
    tap->unpoured_stream_cells = source.unemitted_length;
    return added;
}

/* Runs the open taps and drains, and returns how many particles were poured and drained. */
PlumbingFlow plumbing_run(Plumbing *plumbing, TapSupply supply, float dt)
{
    const float cells_per_unit = cells_per_world_unit(plumbing);
    PlumbingFlow flow = {.poured = 0, .drained = 0};
    for (TapOrDrain *item = plumbing->items; item < plumbing->items + plumbing->count; item++) {
        if (item->is_shut)
            continue;
        if (item->kind == DESIGN_TAP)
            flow.poured += run_tap(plumbing, item, supply, dt);
        else
            flow.drained +=
                flip_drain(plumbing->setup.flip, vec2_scale(item->position, cells_per_unit),
                           maxf(item->width * cells_per_unit, MIN_DRAIN_CELLS) / 2);
    }
    return flow;
}

/* Draws a bar at right angles to a tap's stream. */
static void draw_crossbar(Picture *picture, const TapOrDrain *tap, Vec2 centre, float half_length,
                          float radius, Paint paint)
{
    const Vec2 arm = vec2_scale(vec2(-tap->direction.y, tap->direction.x), half_length);
    picture_draw_capsule(picture, vec2_sub(centre, arm), vec2_add(centre, arm), radius, paint);
}

/* An open tap is a T. A shut one is dimmer and has a red cap on its mouth, so that its shape
 * differs as well as its colour. The ASCII style, which draws outlines, also gets a letter. */
static void draw_tap(const Plumbing *plumbing, const TapOrDrain *tap, Picture *picture)
{
    const float unit = icon_unit_of(plumbing, tap);
    const Paint paint =
        paint_scale_brightness(paint_hex(PLUMBING_TAP_COLOR), tap->is_shut ? SHUT_BRIGHTNESS : 1);
    const Vec2 handle = point_behind_mouth(tap, PIPE_END * unit);
    picture_draw_capsule(picture, point_behind_mouth(tap, PIPE_START * unit), handle,
                         PIPE_RADIUS * unit,
                         tap->material ? plumbing->setup.material_paint(tap->material)
                                       : paint_scale_brightness(paint, PIPE_BRIGHTNESS));
    draw_crossbar(picture, tap, handle, HANDLE_HALF_LENGTH * unit, HANDLE_RADIUS * unit, paint);
    if (tap->is_shut)
        draw_crossbar(picture, tap, tap->position, CAP_HALF_LENGTH * unit, CAP_RADIUS * unit,
                      paint_hex(SHUT_COLOR));
    if (picture->style_draws_outlines)
        picture_draw_char(picture, vec2_lerp(tap->position, handle, 0.5f), tap->is_shut ? 'X' : 'T',
                          tap->is_shut ? paint_hex(SHUT_COLOR) : paint);
}

/* An open drain is a ring round a dark hole. A shut one has a red plug. */
static void draw_drain(const Plumbing *plumbing, const TapOrDrain *drain, Picture *picture)
{
    const float unit = icon_unit_of(plumbing, drain);
    const Paint rim = paint_hex(PLUMBING_DRAIN_COLOR);
    const Paint middle = paint_hex(drain->is_shut ? SHUT_COLOR : DRAIN_HOLE_COLOR);
    picture_draw_disc(picture, drain->position, DRAIN_RIM_RADIUS * unit, rim);
    picture_draw_disc(picture, drain->position,
                      (drain->is_shut ? DRAIN_PLUG_RADIUS : DRAIN_HOLE_RADIUS) * unit, middle);
    if (picture->style_draws_outlines)
        picture_draw_char(picture, drain->position, drain->is_shut ? 'X' : '@',
                          drain->is_shut ? middle : rim);
}

void plumbing_draw(const Plumbing *plumbing, Picture *picture)
{
    for (int i = 0; i < plumbing->count; i++) {
        const TapOrDrain *item = &plumbing->items[i];
        (item->kind == DESIGN_TAP ? draw_tap : draw_drain)(plumbing, item, picture);
    }
}
