/* Tells whether the sandbox mode's selection fits in another place. It compares sample points of
 * the selected bodies and walls with the distances to everything else. A body must stay in the
 * world, and out of walls and other bodies. A wall may overlap other walls, but no body. Lengths
 * are in cells, but a Motion is in design units. */
#include "selection.h"

#include "slosh/base/contour.h"

#include <string.h>

static const float SLIDE_STEP = 0.25f;
static const float SEARCH_STEP =
    0.5f; /* between the first shifts that are tried; later ones grow */
enum { MAX_SLIDE_STEPS = 400 };
static const float MIN_GAP = 0.1f; /* to an obstacle, unless the selection is nearer already */
static const float FAR = 1.5f;     /* a greater distance to an obstacle makes no difference */

static Size texel_grid(const Sandbox *sandbox)
{
    return grid_size(sandbox->wall_surface);
}

static void add_sample(Clearance *clearance, Vec2 position, float distance)
{
    if (distance < 0 && clearance->sample_count < 2 * clearance->to_walls.w * clearance->to_walls.h)
        clearance->samples[clearance->sample_count++] =
            (ClearanceSample){position, minf(-distance, RIGID_TEXEL_SIZE)};
}

/* Samples a selected wall. Unless it is to be copied, it is then no obstacle. */
static void add_selected_wall(Clearance *clearance, const Stroke *stroke, bool is_for_copy)
{
    const Sandbox *sandbox = clearance->sandbox;
    const Design *design = sandbox->design;
    const Size size = texel_grid(sandbox);
    const Box world = design_box_from_world(design, sandbox->scene_map.world);
    const float scale = sandbox_cells_per_unit(sandbox), margin = FAR / scale;
    const DesignShape shape = sandbox_stroke_shape(stroke);
    const CellRange range =
        cell_range_touching(world, size, box_expand(design_shape_bounds(design, shape), margin));
    contour_rasterize(design, shape, grid_subgrid(sandbox->scratch, range),
                      cell_range_to_box(world, size, range), 2 * margin);
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const float to_stroke = scale * grid_row(sandbox->scratch, y)[x];
            if (to_stroke < RIGID_TEXEL_SIZE) /* the thinnest walls are wider than their strokes */
                add_sample(clearance, cell_centre(sandbox->scene_map.world, size, x, y),
                           grid_row(sandbox->wall_surface, y)[x]);
            if (to_stroke < FAR && !is_for_copy)
                grid_row(clearance->to_walls, y)[x] = FAR;
        }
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

/* Adds a body to the obstacles, or to the samples, or both. */
static void add_body(Clearance *clearance, const RigidBody *body, bool is_obstacle, bool is_sampled)
{
    const Box world = clearance->sandbox->scene_map.world;
    const Size size = texel_grid(clearance->sandbox);
    const CellRange range = cell_range_touching(world, size, box_expand(body->bounds, FAR));
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 point = cell_centre(world, size, x, y);
            const float distance = rigid_distance(body, point);
            if (is_obstacle)
                grid_row(clearance->to_bodies, y)[x] =
                    minf(grid_row(clearance->to_bodies, y)[x], distance);
            if (is_sampled)
                add_sample(clearance, point, distance);
        }
    }
}

/* Returns the gap between the surface over a sample and the obstacles, with the sample at `point`.
 */
static float gap_at(const Clearance *clearance, int sample, Vec2 point)
{
    const Vec2 in_texels = vec2_scale(point, 1 / RIGID_TEXEL_SIZE);
    const float to_edge = -box_distance(clearance->sandbox->scene_map.world, point);
    const bool is_in_body = sample < clearance->body_sample_count;
    float distance =
        is_in_body ? minf(to_edge, sandbox_interpolate(clearance->to_walls, in_texels)) : FAR;
    if (to_edge > 0 && !(is_in_body && clearance->ignores_bodies))
        distance = minf(distance, sandbox_interpolate(clearance->to_bodies, in_texels));
    return distance - clearance->samples[sample].depth;
}

/* If memory runs out, there are no samples, and everything fits. */
void clearance_create(Clearance *clearance, const Sandbox *sandbox, bool is_for_copy)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const Size size = texel_grid(sandbox);
    *clearance = (Clearance){.sandbox = sandbox, .min_gap = MIN_GAP};
    clearance->to_walls = grid_create(&clearance->arena, size);
    clearance->to_bodies = grid_create(&clearance->arena, size);
    clearance->samples = ARENA_NEW(&clearance->arena, ClearanceSample, 2 * size.w * size.h);
    if (clearance->arena.failed)
        return;
    memcpy(clearance->to_walls.data, sandbox->wall_surface.data,
           (size_t)size.w * (size_t)size.h * sizeof(float));
    grid_fill(clearance->to_bodies, FAR);
    for (int i = 0; i < rigid->body_slots; i++) {
        const bool is_selected = sandbox_is_selected(sandbox, (Thing){THING_BODY, i});
        if (rigid->bodies[i].present)
            add_body(clearance, &rigid->bodies[i],
                     is_for_copy || !(is_selected || passes_through_selection(sandbox, i)),
                     is_selected);
    }
    clearance->body_sample_count = clearance->sample_count;
    for (int i = 0; i < sandbox->design->stroke_count; i++)
        if (sandbox_is_selected(sandbox, (Thing){THING_WALL, i}))
            add_selected_wall(clearance, &sandbox->design->strokes[i], is_for_copy);
    /* Bodies at rest may overlap a little, and must still be able to slide. */
    const float tolerance = 0.03f;
    for (int i = 0; i < clearance->sample_count && !is_for_copy; i++)
        clearance->min_gap =
            clampf(gap_at(clearance, i, clearance->samples[i].position) - tolerance, -OVERLAP_DEPTH,
                   clearance->min_gap);
}

bool clearance_fits(const Clearance *clearance, Motion motion)
{
    const Design *design = clearance->sandbox->design;
    /* The motion in cells is found from its effect on three points. */
    Vec2 images[3];
    for (int i = 0; i < 3; i++)
        images[i] = design_to_world(
            design, motion_apply(motion, design_from_world(design, vec2(i == 1, i == 2))));
    const Vec2 x_axis = vec2_sub(images[1], images[0]), y_axis = vec2_sub(images[2], images[0]);
    for (int i = 0; i < clearance->sample_count; i++) {
        const Vec2 point = clearance->samples[i].position;
        if (gap_at(clearance, i,
                   vec2_mul_add(vec2_mul_add(images[0], x_axis, point.x), y_axis, point.y)) <
            clearance->min_gap)
            return false;
    }
    return true;
}

static bool fits_with_shift(const Clearance *clearance, Motion motion, Vec2 shift)
{
    return clearance_fits(
        clearance,
        motion_then_shift(motion, design_size_from_world(clearance->sandbox->design, shift)));
}

/* It tries rings of growing radius, each from the top, since most things are blocked from below. */
bool clearance_find_nearby(const Clearance *clearance, Motion *motion, float max_distance)
{
    enum { DIRECTIONS = 16 };
    const float growth = 0.1f;
    if (clearance_fits(clearance, *motion))
        return true;
    for (float radius = SEARCH_STEP; radius <= max_distance;) {
        for (int i = 0; i < DIRECTIONS; i++) {
            const int turns = i % 2 ? -(i + 1) / 2 : i / 2;
            const Vec2 shift = vec2_polar(radius, PI_F / 2 + 2 * PI_F * turns / DIRECTIONS);
            if (fits_with_shift(clearance, *motion, shift)) {
                *motion = motion_then_shift(
                    *motion, design_size_from_world(clearance->sandbox->design, shift));
                return true;
            }
        }
        radius += maxf(SEARCH_STEP, growth * radius);
    }
    return false;
}

Vec2 clearance_slide(const Clearance *clearance, Vec2 shift)
{
    if (fits_with_shift(clearance, (Motion){0}, shift))
        return shift;
    Vec2 done = {0, 0};
    for (int axis = 0; axis < 2; axis++) {
        const Vec2 along = axis == 0 ? vec2(shift.x, 0) : vec2(0, shift.y);
        const int steps = min_int((int)ceilf(vec2_length(along) / SLIDE_STEP), MAX_SLIDE_STEPS);
        for (int i = 0; i < steps && fits_with_shift(clearance, (Motion){0},
                                                     vec2_mul_add(done, along, 1.0f / steps));
             i++)
            done = vec2_mul_add(done, along, 1.0f / steps);
    }
    return done;
}
