/* Tells whether the sandbox mode's selection fits in another place. It compares sample points of
 * the selected bodies and walls with a raster of everything else. A body must stay in the world,
 * and out of walls and other bodies. A wall may overlap other walls, but no body. Lengths are in
 * cells, but a Motion is in design units. */
#include "selection.h"

#include "slosh/base/contour.h"

static const float SLIDE_STEP = 0.25f;
static const float SEARCH_STEP =
    0.5f; /* between the first shifts that are tried; later ones grow */
enum { MAX_SLIDE_STEPS = 400 };
enum { WALL_BIT = 1, BODY_BIT = 2 };

static Size texel_grid(const Sandbox *sandbox)
{
    return grid_size(sandbox->wall_surface);
}

/* Sets each of `is_selected` that is within one of the selected walls. */
static void mark_selected_walls(Room *room, bool *is_selected)
{
    const Sandbox *sandbox = room->sandbox;
    const Design *design = sandbox->design;
    const Size size = texel_grid(sandbox);
    const Box world = design_box_from_world(design, sandbox->scene_map.world);
    const float margin = 1 / sandbox_cells_per_unit(sandbox); /* the thinnest walls are widened */
    for (int i = 0; i < design->stroke_count; i++) {
        if (!sandbox_is_selected(sandbox, (Thing){THING_WALL, i}))
            continue;
        const DesignShape shape = sandbox_stroke_shape(&design->strokes[i]);
        const CellRange range = cell_range_touching(
            world, size, box_expand(design_shape_bounds(design, shape), margin));
        contour_rasterize(design, shape, grid_subgrid(sandbox->scratch, range),
                          cell_range_to_box(world, size, range), margin);
        for (int y = range.y0; y < range.y1; y++)
            for (int x = range.x0; x < range.x1; x++)
                is_selected[y * size.w + x] |= grid_row(sandbox->scratch, y)[x] < margin / 2;
    }
}

/* Whether a joint lets a body that is not selected overlap one that is. */
static bool passes_through_selection(const Sandbox *sandbox, int body)
{
    for (const PlacedJoint *joint = sandbox->joints; joint < sandbox->joints + sandbox->joint_count;
         joint++)
        for (int end = 0; end < 2 && joint->joins_two_bodies && joint->kind != DESIGN_SPRING; end++)
            if (sandbox_joint_body(sandbox, joint, end) == body &&
                sandbox_is_selected(
                    sandbox, (Thing){THING_BODY, sandbox_joint_body(sandbox, joint, 1 - end)}))
                return true;
    return false;
}

/* Adds a body to the obstacles, or to the sample points, or both. Surfaces may overlap a little, as
 * those of bodies at rest can. */
static void add_body(Room *room, const RigidBody *body, bool is_obstacle, bool is_sampled)
{
    const Box world = room->sandbox->scene_map.world;
    const Size size = texel_grid(room->sandbox);
    const CellRange range = cell_range_touching(world, size, body->bounds);
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 point = cell_centre(world, size, x, y);
            const float distance = rigid_distance(body, point);
            if (is_obstacle && distance < -OVERLAP_DEPTH)
                room->obstacles[y * size.w + x] |= BODY_BIT;
            if (is_sampled && distance < 0 && room->point_count < size.w * size.h)
                room->points[room->point_count++] = point;
        }
    }
}

static bool is_blocked(const Room *room, Vec2 point, bool is_in_body)
{
    const Size size = texel_grid(room->sandbox);
    const Box world = room->sandbox->scene_map.world;
    if (!box_contains(box_expand(world, -0.01f), point))
        return is_in_body;
    const int texel =
        (int)(point.y / RIGID_TEXEL_SIZE) * size.w + (int)(point.x / RIGID_TEXEL_SIZE);
    return room->obstacles[texel] & (is_in_body ? WALL_BIT | BODY_BIT : BODY_BIT);
}

/* If memory runs out, the room has no points, and everything fits. */
void room_create(Room *room, const Sandbox *sandbox, bool is_for_copy)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const Size size = texel_grid(sandbox);
    const int texels = size.w * size.h;
    *room = (Room){.sandbox = sandbox};
    room->obstacles = ARENA_NEW(&room->arena, uint8_t, texels);
    room->points = ARENA_NEW(&room->arena, Vec2, 2 * texels);
    bool *is_selected_wall = ARENA_NEW(&room->arena, bool, texels);
    if (room->arena.failed)
        return;
    for (int i = 0; i < rigid->body_slots; i++) {
        const bool is_selected = sandbox_is_selected(sandbox, (Thing){THING_BODY, i});
        if (rigid->bodies[i].present)
            add_body(room, &rigid->bodies[i],
                     is_for_copy || !(is_selected || passes_through_selection(sandbox, i)),
                     is_selected);
    }
    room->body_point_count = room->point_count;
    mark_selected_walls(room, is_selected_wall);
    for (int i = 0; i < texels; i++) {
        if (sandbox->wall_surface.data[i] >= -OVERLAP_DEPTH)
            continue;
        if (is_for_copy || !is_selected_wall[i])
            room->obstacles[i] |= WALL_BIT;
        if (is_selected_wall[i])
            room->points[room->point_count++] =
                cell_centre(sandbox->scene_map.world, size, i % size.w, i / size.w);
    }
}

bool room_fits(const Room *room, Motion motion)
{
    const Design *design = room->sandbox->design;
    /* The motion in cells is found from its effect on three points. */
    Vec2 images[3];
    for (int i = 0; i < 3; i++)
        images[i] = design_to_world(
            design, motion_apply(motion, design_from_world(design, vec2(i == 1, i == 2))));
    const Vec2 x_axis = vec2_sub(images[1], images[0]), y_axis = vec2_sub(images[2], images[0]);
    for (int i = 0; i < room->point_count; i++) {
        const Vec2 point = room->points[i];
        if (is_blocked(room,
                       vec2_mul_add(vec2_mul_add(images[0], x_axis, point.x), y_axis, point.y),
                       i < room->body_point_count))
            return false;
    }
    return true;
}

static bool fits_with_shift(const Room *room, Motion motion, Vec2 shift)
{
    return room_fits(
        room, motion_then_shift(motion, design_size_from_world(room->sandbox->design, shift)));
}

/* It tries rings of growing radius, each from the top, since most things are blocked from below. */
bool room_find_nearby(const Room *room, Motion *motion, float max_distance)
{
    enum { DIRECTIONS = 16 };
    const float growth = 0.1f;
    if (room_fits(room, *motion))
        return true;
    for (float radius = SEARCH_STEP; radius <= max_distance;) {
        for (int i = 0; i < DIRECTIONS; i++) {
            const int turns = i % 2 ? -(i + 1) / 2 : i / 2;
            const Vec2 shift = vec2_polar(radius, PI_F / 2 + 2 * PI_F * turns / DIRECTIONS);
            if (fits_with_shift(room, *motion, shift)) {
                *motion = motion_then_shift(*motion,
                                            design_size_from_world(room->sandbox->design, shift));
                return true;
            }
        }
        radius += maxf(SEARCH_STEP, growth * radius);
    }
    return false;
}

Vec2 room_slide(const Room *room, Vec2 shift)
{
    if (fits_with_shift(room, (Motion){0}, shift))
        return shift;
    Vec2 done = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        const Vec2 along = axis == 0 ? vec2(shift.x, 0) : vec2(0, shift.y);
        const int steps = min_int((int)ceilf(vec2_length(along) / SLIDE_STEP), MAX_SLIDE_STEPS);
        for (int i = 0; i < steps &&
                        fits_with_shift(room, (Motion){0}, vec2_mul_add(done, along, 1.0f / steps));
             i++)
            done = vec2_mul_add(done, along, 1.0f / steps);
    }
    return done;
}
