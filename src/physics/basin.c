/* Water or jelly in a basin, as a mass-spring lattice (see lattice.c) with constraints on area.
 *
 * Method. Springs alone cannot make a liquid find its level, so each cell of water also has
 *
 *     pressure = density * SOUND_SPEED^2 * (1 - area / rest area)
 *
 * which pushes each of its nodes with the force pressure * d(area) / d(position). With weak springs
 * this is a weakly compressible fluid on a Lagrangian mesh. The lattice's bending stiffness
 * suppresses the hourglass modes, which change no cell's area.
 *
 * Two ad hoc safeguards follow each substep. They watch the area at each corner of a cell (the
 * cross product of the two sides that meet there), and the horizontal gap between surface nodes.
 * One that is under PROJECTION_THRESHOLD of its rest value is restored by moving its nodes, as in
 * position-based dynamics. If it is still under ROLLBACK_THRESHOLD, its nodes return to their
 * previous positions. Those were valid, so by induction no cell ever inverts.
 *
 * Units. Metres, kilograms and seconds, in the basin's own frame, with y up.
 *
 * Layout. Nodes are numbered row by row from the floor, so the last row is the surface. A cell has
 * the index of its lower left node. A node on an edge has half the mass of an inner node, and a
 * node at a corner has a quarter.
 *
 * Stability. The springs get part of the lattice's stability limit, and the pressure gets the rest.
 * A cell so thin that sound would cross it within a substep is softened until sound cannot. */
#include "slosh/physics/basin.h"

#include "slosh/base/cpu.h"
#include "slosh/base/table.h"

enum { MIN_SUBSTEPS = 16, MAX_PROJECTION_SWEEPS = 8 };

static const float SOUND_SPEED = 13; /* m/s: ten times as fast as the surface waves */
/* Fractions of the rest value of a corner's area, or of the gap between two surface nodes. */
static const float PROJECTION_THRESHOLD = 0.25f, ROLLBACK_THRESHOLD = 0.02f;
/* The largest fraction of a cell's compression that pressure may undo in one substep. */
static const float MAX_PRESSURE_GAIN = 0.3f;
/* The fraction of the lattice's stability limit that is left for the pressure. */
static const float PRESSURE_STABILITY_RESERVE = 0.75f;

static void place_node(Basin *basin, int col, int row)
{
    Lattice *lattice = &basin->lattice;
    const Size size = lattice->size;
    const int node = row * size.w + col;
    const bool on_wall = col == 0 || col == size.w - 1, on_floor = row == 0;
    const Vec2 offset = {col * basin->node_spacing.x, row * basin->node_spacing.y};
    const Vec2 position = box_clamp(lattice->bounds, vec2_add(lattice->bounds.lo, offset));
    vec3_array_set(lattice->position, node, (Vec3){position.x, position.y, 0});
    lattice->mass_fraction[node] =
        (on_wall ? 0.5f : 1) * (on_floor || row == size.h - 1 ? 0.5f : 1);
    /* Jelly sticks to the walls and the floor. Water slides along them, so its nodes there are
     * fixed only on the axis across the wall. */
    lattice_set_fixed(lattice, node, basin->contents == BASIN_JELLY && (on_wall || on_floor));
    if (on_wall)
        lattice->inv_mass.x[node] = 0;
    if (on_floor)
        lattice->inv_mass.y[node] = 0;
}

Basin basin_create(Arena *arena, BasinContents contents, Size nodes, Box interior, float depth)
{
    const Vec2 spacing = {box_size(interior).x / (nodes.w - 1), depth / (nodes.h - 1)};
    Basin basin = {.lattice = lattice_create(arena, LATTICE_SQUARE, nodes, spacing),
                   .contents = contents,
                   .node_spacing = spacing,
                   .previous_positions = ARENA_NEW(arena, Vec2, nodes.w * nodes.h),
                   .pressure = ARENA_NEW(arena, float, nodes.w *nodes.h)};
    if (arena->failed)
        return basin;
    basin.lattice.bounds = interior;
    for (int row = 0; row < nodes.h; row++)
        for (int col = 0; col < nodes.w; col++)
            place_node(&basin, col, row);
    lattice_connect_all(&basin.lattice);
    return basin;
}

/* Rotates anticlockwise by 90 degrees. */
static inline Vec2 rotate_90(Vec2 a)
{
    return vec2(-a.y, a.x);
}

/* The basin's frame accelerates and rotates, so each node gets the inertial forces of that
 * frame. */
void basin_apply_motion(Basin *basin, BasinMotion motion)
{
    Lattice *lattice = &basin->lattice;
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec2 position = vec3_array_get_xy(lattice->position, node);
        const Vec2 velocity = vec3_array_get_xy(lattice->velocity, node);
        const Vec2 euler = vec2_scale(rotate_90(position), -motion.angular_accel);
        const Vec2 coriolis = vec2_scale(rotate_90(velocity), -2 * motion.angular_velocity);
        const Vec2 centrifugal =
            vec2_scale(position, motion.angular_velocity * motion.angular_velocity);
        const Vec2 sum =
            vec2_add(vec2_add(motion.effective_gravity, euler), vec2_add(coriolis, centrifugal));
        vec3_array_set(lattice->external_accel, node, (Vec3){sum.x, sum.y, 0});
    }
}

/* Moves each velocity towards those of its neighbours, by the fraction `blend` of their difference.
 * Neighbours are joined by structural springs, which run along the rows and columns. A spring's
 * presence_mask is 1 where the spring exists, and otherwise 0. */
static void apply_viscosity_on_axis(const Lattice *lattice, float *velocity, const float *inv_mass,
                                    float blend)
{
    for (int direction = 0; direction < lattice->structural_direction_count; direction++) {
        const SpringSet springs = lattice->springs[direction];
        for (int a = 0, b = springs.second_node_offset; b < lattice->node_count; a++, b++) {
            const float impulse = springs.presence_mask[a] * blend * (velocity[b] - velocity[a]);
            velocity[a] += impulse * inv_mass[a];
            velocity[b] -= impulse * inv_mass[b];
        }
    }
}

void basin_apply_viscosity(Basin *basin, float rate, float seconds)
{
    const float max_blend = 1.0f / 6; /* at this blend the two lightest neighbours end up equal */
    const float blend = minf(rate * seconds, max_blend);
    const Lattice *lattice = &basin->lattice;
    apply_viscosity_on_axis(lattice, lattice->velocity.x, lattice->inv_mass.x, blend);
    apply_viscosity_on_axis(lattice, lattice->velocity.y, lattice->inv_mass.y, blend);
}

/* A cell's corners, anticlockwise from the lower left. */
typedef struct {
    Vec2 a, b, c, d;
} Quad;

static inline Quad cell_quad(Vec3Array position, int cell, int width)
{
    return (Quad){vec3_array_get_xy(position, cell), vec3_array_get_xy(position, cell + 1),
                  vec3_array_get_xy(position, cell + width + 1),
                  vec3_array_get_xy(position, cell + width)};
}

static inline float quad_area(Quad quad)
{
    return vec2_cross(vec2_sub(quad.c, quad.a), vec2_sub(quad.d, quad.b)) / 2;
}

/* The smallest of the four corner areas. A corner's area is the cross product of its two sides,
 * which in a parallelogram equals the cell's area. */
static inline float quad_min_corner_area(Quad quad)
{
    const Vec2 bottom = vec2_sub(quad.b, quad.a), top = vec2_sub(quad.c, quad.d);
    const Vec2 left = vec2_sub(quad.d, quad.a), right = vec2_sub(quad.c, quad.b);
    return minf(minf(vec2_cross(bottom, left), vec2_cross(bottom, right)),
                minf(vec2_cross(top, left), vec2_cross(top, right)));
}

static float rest_area(const Basin *basin)
{
    return basin->node_spacing.x * basin->node_spacing.y;
}

static int first_surface_node(const Basin *basin)
{
    return basin->lattice.node_count - basin->lattice.size.w;
}

/* The last column of nodes starts no cell. It is also the only one with no north-east spring, so
 * that spring serves as the test. */
static bool is_cell(const Lattice *lattice, int lower_left_node)
{
    return lattice_has_spring(lattice, SPRING_NORTHEAST, lower_left_node);
}

/* Computes pressure = stiffness * (rest area - area) in each cell, and lowers the stiffness of a
 * cell that would be unstable. `mass_over_dt_squared` is the spring constant that would undo a
 * node's displacement in one substep. */
HOT static void compute_pressures(float *restrict pressure, const Basin *basin,
                                  float mass_over_dt_squared)
{
    const Lattice *lattice = &basin->lattice;
    /* The pressure is evaluated at the same predicted positions as the springs' forces. */
    const Vec3Array position = lattice->predicted_position;
    /* This is is_cell, as 1 or 0. */
    const float *cell_mask = lattice->springs[SPRING_NORTHEAST].presence_mask;
    const float area_at_rest = rest_area(basin);
    const float full_stiffness =
        lattice->material.node_mass * SOUND_SPEED * SOUND_SPEED / (area_at_rest * area_at_rest);
    const int cells = first_surface_node(basin), width = lattice->size.w;
    for (int cell = 0; cell < cells; cell++) {
        const Quad quad = cell_quad(position, cell, width);
        const Vec2 diagonal_ac = vec2_sub(quad.c, quad.a), diagonal_bd = vec2_sub(quad.d, quad.b);
        /* The squared gradient of the area with respect to the positions of the four corners. */
        const float gradient_squared =
            (vec2_dot(diagonal_ac, diagonal_ac) + vec2_dot(diagonal_bd, diagonal_bd)) / 2;
        const float stiffness =
            minf(full_stiffness, MAX_PRESSURE_GAIN * mass_over_dt_squared / gradient_squared);
        pressure[cell] = cell_mask[cell] * stiffness * (area_at_rest - quad_area(quad));
    }
}

/* Adds every cell's pressure force to one of its corners. The force is perpendicular to the
 * diagonal between the two neighbouring corners. `corner`, `next` and `previous` are offsets from
 * the cell's index, and `next` is anticlockwise from `corner`. */
HOT static void add_corner_forces(float *restrict force_x, float *restrict force_y,
                                  const Basin *basin, int corner, int next, int previous)
{
    const Vec3Array position = basin->lattice.predicted_position;
    const float *pressure = basin->pressure;
    const int cells = first_surface_node(basin);
    for (int cell = 0; cell < cells; cell++) {
        const Vec2 diagonal = vec2_sub(vec3_array_get_xy(position, cell + previous),
                                       vec3_array_get_xy(position, cell + next));
        force_x[cell + corner] -= pressure[cell] / 2 * diagonal.y;
        force_y[cell + corner] += pressure[cell] / 2 * diagonal.x;
    }
}

static void add_pressure_forces(Basin *basin, float mass_over_dt_squared)
{
    const Vec3Array force = basin->lattice.force;
    const int width = basin->lattice.size.w, corners[4] = {0, 1, width + 1, width};
    compute_pressures(basin->pressure, basin, mass_over_dt_squared);
    for (int i = 0; i < 4; i++)
        add_corner_forces(force.x, force.y, basin, corners[i], corners[(i + 1) % 4],
                          corners[(i + 3) % 4]);
}

/* Counts the cells with a corner whose area is at most `min_area`, or is NaN. */
HOT static int count_compressed_cells(const Lattice *lattice, float min_area)
{
    const Vec3Array position = lattice->position;
    /* This is is_cell, as 1 or 0. */
    const float *cell_mask = lattice->springs[SPRING_NORTHEAST].presence_mask;
    const int width = lattice->size.w, cells = lattice->node_count - width;
    int count = 0;
    for (int cell = 0; cell < cells; cell++)
        count += (cell_mask[cell] != 0) &
                 !(quad_min_corner_area(cell_quad(position, cell, width)) > min_area);
    return count;
}

/* Moves up to three nodes so that a constraint function with the given gradients rises by
 * `deficit`. Each node moves in proportion to its inverse mass, and its velocity changes to
 * match. */
static void project_constraint(Lattice *lattice, const int *nodes, const Vec2 *gradients, int count,
                               float deficit, float dt)
{
    Vec2 directions[3];
    float inv_effective_mass = 0;
    for (int i = 0; i < count; i++) {
        const Vec2 inv_mass = vec3_array_get_xy(lattice->inv_mass, nodes[i]);
        directions[i] = vec2(inv_mass.x * gradients[i].x, inv_mass.y * gradients[i].y);
        inv_effective_mass += vec2_dot(directions[i], gradients[i]);
    }
    for (int i = 0; i < count && inv_effective_mass > 0; i++) {
        const Vec2 from = vec3_array_get_xy(lattice->position, nodes[i]);
        const Vec2 to =
            box_clamp(lattice->bounds,
                      vec2_add(from, vec2_scale(directions[i], deficit / inv_effective_mass)));
        vec3_array_set(lattice->position, nodes[i], (Vec3){to.x, to.y, 0});
        vec3_array_add_xy(lattice->velocity, nodes[i], vec2_scale(vec2_sub(to, from), 1 / dt));
    }
}

/* Raises the area of the corner at `node` to PROJECTION_THRESHOLD of the rest area, if it is
 * less. */
static void project_corner(Basin *basin, int node, int next, int previous, float dt)
{
    const Vec3Array position = basin->lattice.position;
    const Vec2 to_next =
        vec2_sub(vec3_array_get_xy(position, next), vec3_array_get_xy(position, node));
    const Vec2 to_previous =
        vec2_sub(vec3_array_get_xy(position, previous), vec3_array_get_xy(position, node));
    const float deficit =
        PROJECTION_THRESHOLD * rest_area(basin) - vec2_cross(to_next, to_previous);
    /* The gradients of the corner's area with respect to `node`, `next` and `previous`. */
    const Vec2 gradients[] = {rotate_90(vec2_sub(to_previous, to_next)),
                              rotate_90(vec2_scale(to_previous, -1)), rotate_90(to_next)};
    if (deficit > 0)
        project_constraint(&basin->lattice, (int[]){node, next, previous}, gradients,
                           COUNT(gradients), deficit, dt);
}

/* Makes one sweep over the surface gaps and corners that are under PROJECTION_THRESHOLD. Returns
 * true if any was under half of that threshold, and so needs another sweep. */
static bool project_all(Basin *basin, float dt)
{
    Lattice *lattice = &basin->lattice;
    const int width = lattice->size.w, surface = first_surface_node(basin);
    const float min_gap = PROJECTION_THRESHOLD * basin->node_spacing.x,
                min_area = PROJECTION_THRESHOLD * rest_area(basin);
    const Vec2 gap_gradients[] = {{-1, 0}, {1, 0}}; /* for the left node and the right */
    bool needs_another_sweep = false;
    for (int node = surface; node < lattice->node_count - 1; node++) {
        const float deficit = min_gap - (lattice->position.x[node + 1] - lattice->position.x[node]);
        if (deficit > 0)
            project_constraint(lattice, (int[]){node, node + 1}, gap_gradients,
                               COUNT(gap_gradients), deficit, dt);
        needs_another_sweep |= deficit > min_gap / 2;
    }
    if (count_compressed_cells(lattice, min_area) == 0)
        return needs_another_sweep;
    for (int cell = 0; cell < surface; cell++) {
        const float corner_area = quad_min_corner_area(cell_quad(lattice->position, cell, width));
        if (corner_area > min_area || !is_cell(lattice, cell))
            continue;
        const int nodes[4] = {cell, cell + 1, cell + width + 1, cell + width};
        for (int i = 0; i < 4; i++)
            project_corner(basin, nodes[i], nodes[(i + 1) % 4], nodes[(i + 3) % 4], dt);
        needs_another_sweep |= corner_area < min_area / 2;
    }
    return needs_another_sweep;
}

/* Returns the node to its previous position and stops it. Returns whether it had moved. */
static bool roll_back_node(Basin *basin, int node)
{
    const Lattice *lattice = &basin->lattice;
    const Vec2 now = vec3_array_get_xy(lattice->position, node),
               before = basin->previous_positions[node];
    vec3_array_set(lattice->position, node, (Vec3){before.x, before.y, 0});
    vec3_array_set(lattice->velocity, node, (Vec3){0});
    return now.x != before.x || now.y != before.y;
}

/* Rolls back the nodes of each surface gap and each cell that is under ROLLBACK_THRESHOLD. Returns
 * whether any node moved, since that may have collapsed the cells around it. */
static bool roll_back_collapsed_cells(Basin *basin)
{
    const Lattice *lattice = &basin->lattice;
    const int width = lattice->size.w, surface = first_surface_node(basin);
    int moved = 0;
    for (int node = surface; node < lattice->node_count - 1; node++)
        if (lattice->position.x[node + 1] - lattice->position.x[node] <
            ROLLBACK_THRESHOLD * basin->node_spacing.x)
            moved += roll_back_node(basin, node) + roll_back_node(basin, node + 1);
    const float min_area = ROLLBACK_THRESHOLD * rest_area(basin);
    if (count_compressed_cells(lattice, min_area) == 0)
        return moved > 0;
    for (int cell = 0; cell < surface; cell++)
        if (is_cell(lattice, cell) &&
            !(quad_min_corner_area(cell_quad(lattice->position, cell, width)) > min_area))
            moved += roll_back_node(basin, cell) + roll_back_node(basin, cell + 1) +
                     roll_back_node(basin, cell + width) + roll_back_node(basin, cell + width + 1);
    return moved > 0;
}

SubstepPlan basin_plan_step(const Basin *basin, float seconds)
{
    return lattice_plan_substeps(&basin->lattice, seconds, MIN_SUBSTEPS,
                                 PRESSURE_STABILITY_RESERVE);
}

void basin_substep(Basin *basin, SubstepPlan plan)
{
    Lattice *lattice = &basin->lattice;
    lattice_compute_forces(lattice, plan);
    if (basin->contents == BASIN_WATER)
        add_pressure_forces(basin, lattice->material.node_mass / (plan.dt * plan.dt));
    for (int node = 0; node < lattice->node_count; node++)
        basin->previous_positions[node] = vec3_array_get_xy(lattice->position, node);
    lattice_integrate(lattice, plan.dt);
    for (int sweep = 0; sweep < MAX_PROJECTION_SWEEPS && project_all(basin, plan.dt); sweep++)
        continue;
    while (roll_back_collapsed_cells(basin))
        continue;
}

int basin_step(Basin *basin, float seconds)
{
    const SubstepPlan plan = basin_plan_step(basin, seconds);
    for (int i = 0; i < plan.count; i++)
        basin_substep(basin, plan);
    return plan.count;
}

/* A binary search, which works because the surface nodes stay in order of x. */
int basin_surface_node_left_of(const Basin *basin, float x)
{
    int left = first_surface_node(basin), right = basin->lattice.node_count - 1;
    while (right - left > 1) {
        const int middle = (left + right) / 2;
        if (basin->lattice.position.x[middle] <= x)
            left = middle;
        else
            right = middle;
    }
    return left;
}

float basin_surface_height(const Basin *basin, float x)
{
    const int node = basin_surface_node_left_of(basin, x);
    const Vec2 left = vec3_array_get_xy(basin->lattice.position, node);
    const Vec2 right = vec3_array_get_xy(basin->lattice.position, node + 1);
    return lerp(left.y, right.y, saturate((x - left.x) / (right.x - left.x)));
}

double basin_area(const Basin *basin)
{
    const Lattice *lattice = &basin->lattice;
    double area = 0;
    for (int cell = 0; cell < first_surface_node(basin); cell++)
        if (is_cell(lattice, cell))
            area += quad_area(cell_quad(lattice->position, cell, lattice->size.w));
    return area;
}

int basin_count_escaped_nodes(const Basin *basin)
{
    int count = 0;
    for (int node = 0; node < basin->lattice.node_count; node++)
        count +=
            !box_contains(basin->lattice.bounds, vec3_array_get_xy(basin->lattice.position, node));
    return count;
}

int basin_count_inverted_cells(const Basin *basin)
{
    return count_compressed_cells(&basin->lattice, 0);
}
