/* What occupies each cell of the sandbox mode's world: walls, bodies and sand, in the form that
 * each solver needs. Lengths are in cells. */
#include "world.h"

#include "slosh/kit/solid_cells.h"

#include <string.h>

/* A body occupies the cells whose centres are within these distances of it. The distance is smaller
 * for a cell that holds a grain, so that a trembling body displaces no sand. */
static const BodyMargin BODY_MARGIN = {.for_empty_cell = 0.35f, .for_sand_cell = 0.1f};
static const float SIGHT_SAMPLES_PER_CELL = 1.5f; /* along a line of sight */

/* Fills sand.solid_ids, which holds for each cell SOLID_WALL, or 1 + the index of a body, or 0 if
 * neither is there. resting_grain_kinds holds the material of the cell's grain, or 0. */
void sandbox_rasterize_solids(Sandbox *sandbox)
{
    solid_cells_rasterize(sandbox->sand.solid_ids, &sandbox->scene_map, sandbox->flip.rigid,
                          sandbox->sand.resting_grain_kinds, BODY_MARGIN);
}

/* Bodies stand on all resting sand. What a body carries passes their weight on to that body. */
static void pass_sand_to_bodies(Sandbox *sandbox)
{
    const Sand *sand = &sandbox->sand;
    uint8_t *is_filled = sandbox->scratch_bytes;
    const int width = sand->size.w, cells = width * sand->size.h;
    for (int i = 0; i < cells; i++)
        is_filled[i] = (sand->resting_grain_kinds[i] != 0) & (sand->solid_ids[i] == SOLID_NONE);
    /* A grain that is about to fall is no ground, or it could stop a rocket. */
    for (int i = width; i < cells && sand->resting_count > 0; i++)
        is_filled[i] &=
            (is_filled[i - width] | sand->solid_ids[i - width] | sand->supporting_body_ids[i]) != 0;
    rigid_set_grains(sandbox->flip.rigid,
                     (RigidGrains){is_filled, sand->supporting_body_ids, sand->carry_remainders});
}

/* Telling the liquid solver is slow, so it is skipped if no cell has changed. */
void sandbox_update_obstacles(Sandbox *sandbox)
{
    pass_sand_to_bodies(sandbox);
    const Sand sand = sandbox->sand;
    const int cells = sand.size.w * sand.size.h;
    uint8_t *types = sandbox->scratch_bytes;
    /* Sand that a body carries or overlaps moves with the body, so only other sand stops
     * liquid. It is porous: a wall that buried liquid can seep out through. */
    for (int i = 0; i < cells; i++) {
        const bool is_static_sand = (sand.resting_grain_kinds[i] != 0) &
                                    ((sand.supporting_body_ids[i] | sand.solid_ids[i]) == 0);
        types[i] = sand.solid_ids[i] == SOLID_WALL ? FLIP_CELL_WALL
                   : is_static_sand                ? FLIP_CELL_POROUS
                                                   : FLIP_CELL_OPEN;
    }
    if (memcmp(types, sandbox->flip_cell_types, (size_t)cells) == 0)
        return;
    memcpy(sandbox->flip_cell_types, types, (size_t)cells);
    flip_set_cell_types(&sandbox->flip, sandbox->flip_cell_types);
}

/* The point is the one deepest in both, so that it stays with the right piece if either is
 * divided. */
bool sandbox_find_overlap(const Sandbox *sandbox, int body, int other, Vec2 *point)
{
    const RigidBody *a = &sandbox->flip.rigid->bodies[body],
                    *b = &sandbox->flip.rigid->bodies[other];
    if (!a->present || !b->present || !box_overlaps(a->bounds, b->bounds))
        return false;
    const Box world = sandbox->scene_map.world;
    const Size size = grid_size(sandbox->wall_surface); /* two samples for each cell */
    const CellRange range =
        cell_range_touching(world, size, box_intersection(a->bounds, b->bounds));
    const float min_depth = OVERLAP_DEPTH / 2;
    float max_depth = min_depth;
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 sample = cell_centre(world, size, x, y);
            const float depth = -maxf(rigid_distance(a, sample), rigid_distance(b, sample));
            if (depth > max_depth) {
                max_depth = depth;
                *point = sample;
            }
        }
    }
    return max_depth > min_depth;
}

/* Returns the piece of the design's body `entry_id` that is nearest to `point` and within
 * `max_distance`, or RIGID_NONE. Its pieces are the rigid bodies that have that id as their
 * user_id. The rigid body with the index `except` is skipped. */
int sandbox_nearest_piece(const Sandbox *sandbox, int entry_id, Vec2 point, float max_distance,
                          int except)
{
    int nearest = RIGID_NONE;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[i];
        if (!body->present || body->user_id != entry_id || i == except)
            continue;
        const float distance = rigid_distance(body, point);
        nearest = distance <= max_distance ? i : nearest;
        max_distance = minf(distance, max_distance);
    }
    return nearest;
}

/* Lists the indices of an entry's pieces, with the largest first, and returns how many there
 * are. */
int sandbox_find_pieces(const Sandbox *sandbox, int entry_id, int pieces[RIGID_MAX_BODIES])
{
    const RigidBody *bodies = sandbox->flip.rigid->bodies;
    int count = 0;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        if (!bodies[i].present || bodies[i].user_id != entry_id)
            continue;
        const bool is_largest = count > 0 && bodies[i].area > bodies[pieces[0]].area;
        pieces[count++] = is_largest ? pieces[0] : i;
        if (is_largest)
            pieces[0] = i;
    }
    return count;
}

bool sandbox_has_line_of_sight(const Sandbox *sandbox, Vec2 from, Vec2 to)
{
    const int samples = (int)(SIGHT_SAMPLES_PER_CELL * vec2_distance(from, to));
    for (int i = 1; i < samples; i++)
        if (*sandbox_cell_at(sandbox->wall_mask, vec2_lerp(from, to, (float)i / samples)) > 0)
            return false;
    return true;
}

MaterialId sandbox_coarse_material_at(const Sandbox *sandbox, Vec2 point)
{
    const Rigid *rigid = sandbox->flip.rigid;
    if (!box_contains(sandbox->scene_map.world, point) ||
        *sandbox_cell_at(sandbox->wall_mask, point) > 0)
        return MATERIAL_NONE;
    const int body = rigid_body_covering(rigid, point);
    if (body != RIGID_NONE)
        return rigid_sample_shape(&rigid->bodies[body], point).material;
    const uint8_t grain = sandbox->sand.resting_grain_kinds[sandbox_cell_index(sandbox, point)];
    if (grain || sandbox_interpolate(sandbox->flip.liquid_fraction, point) < FLIP_SURFACE_FRACTION)
        return grain;
    return MATERIAL_WATER;
}

MaterialId sandbox_material_at(const Sandbox *sandbox, Vec2 point)
{
    const MaterialId coarse = sandbox_coarse_material_at(sandbox, point);
    if (coarse != MATERIAL_WATER ||
        sandbox_interpolate(sandbox->flip.other_fraction, point) <= 0.5f)
        return coarse;
    /* The grids do not say which other liquid it is, so this takes the nearest particle's. */
    const Flip *flip = &sandbox->flip;
    MaterialId nearest = MATERIAL_WATER;
    float min_squared = INFINITY;
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++) {
        const Vec2 offset = vec2_sub(particle->position, point);
        if (particle->kind != MATERIAL_WATER && vec2_dot(offset, offset) < min_squared) {
            min_squared = vec2_dot(offset, offset);
            nearest = particle->kind;
        }
    }
    return nearest;
}
