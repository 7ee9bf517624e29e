/* A mass-spring model, used for cloth, ropes and the pool.
 *
 * Method. The nodes are joined by structural and shear springs, as in Provot (1995), "Deformation
 * constraints in a mass-spring model to describe rigid cloth behavior". A spring pulls with
 *
 *     tension = stiffness * (length - rest length)
 *
 * In place of Provot's flexion springs, any three nodes a, b, c in a line of structural springs
 * have the bending energy bend_stiffness / 2 * |a - 2b + c|^2. Each substep is one of symplectic
 * (semi-implicit) Euler:
 *
 *     v = v * exp(-damping * dt) + (force / mass + external_accel) * dt
 *     x = x + v * dt
 *
 * Hooke's law therefore holds exactly, and an undamped oscillator keeps its energy. With
 * has_dashpots, forces are evaluated at the predicted position x + v * dt / 2, which acts as a
 * dashpot beside each spring.
 *
 * Units. Metres, kilograms, seconds. A node's mass is material.node_mass times its mass_fraction,
 * which is 0 for a missing node. Its inv_mass is 1 / mass_fraction, or 0 on an axis where it is
 * fixed.
 *
 * Layout. There is one array for each coordinate, bottom row first. A spring is identified by its
 * direction and its first node, and its second node's index is greater by that direction's
 * second_node_offset. A presence_mask is 1 for each spring that exists and otherwise 0, so every
 * loop is flat and vectorises. Arrays are padded with zeros at both ends. A square lattice has two
 * structural directions, east and north, and its diagonals are shear springs. In a hexagonal
 * lattice north-west is structural too.
 *
 * Stability. For the highest angular frequency omega, (omega dt)^2 must stay under 2, or under 4
 * without the dashpots. Gershgorin's theorem bounds omega for any shape, and the number of substeps
 * is chosen from that bound. A material that would need more than MAX_SUBSTEPS is softened. */
#include "slosh/physics/lattice.h"

#include "lanes.h"
#include "slosh/base/cpu.h"

#include <string.h>

enum { MIN_SUBSTEPS = 10, MAX_SUBSTEPS = 48 };

static const float MAX_OMEGA_DT_SQUARED = 1.9f; /* a little under the stability limit of 2 */
static const float FULL_STIFFNESS = 1; /* the stiffness_scale of a material that is not softened */

/* The columns and rows from a spring's first node to its second, for each SpringDirection. */
static const struct {
    int cols, rows;
} NEIGHBOUR_STEPS[SPRING_DIRECTIONS] = {{1, 0}, {0, 1}, {-1, 1}, {1, 1}};

/* Allocates a float for each node, with at least two rows of zeros before and after them. */
static float *create_padded_array(Arena *arena, Size size)
{
    const int cache_line = 16; /* floats */
    const int margin = (2 * (size.w + 1) / cache_line + 1) * cache_line;
    float *floats = ARENA_NEW(arena, float, size.w *size.h + 2 * margin);
    return floats ? floats + margin : NULL;
}

Vec3Array vec3_array_create(Arena *arena, Size size)
{
    return (Vec3Array){create_padded_array(arena, size), create_padded_array(arena, size),
                       create_padded_array(arena, size)};
}

Lattice lattice_create(Arena *arena, LatticeTopology topology, Size size, Vec2 spacing)
{
    Lattice lattice = {.size = size,
                       .node_count = size.w * size.h,
                       .topology = topology,
                       .structural_direction_count = topology == LATTICE_SQUARE ? 2 : 3,
                       .bounds = {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                       .position = vec3_array_create(arena, size),
                       .velocity = vec3_array_create(arena, size),
                       .external_accel = vec3_array_create(arena, size),
                       .inv_mass = vec3_array_create(arena, size),
                       .tear_strength = create_padded_array(arena, size),
                       .mass_fraction = create_padded_array(arena, size),
                       .predicted_position = vec3_array_create(arena, size),
                       .force = vec3_array_create(arena, size)};
    const float row_shift = topology == LATTICE_HEXAGONAL ? 0.5f : 0; /* columns to the right */
    for (int direction = 0; direction < SPRING_DIRECTIONS; direction++) {
        const int cols = NEIGHBOUR_STEPS[direction].cols, rows = NEIGHBOUR_STEPS[direction].rows;
        const Vec2 edge = {(cols + row_shift * rows) * spacing.x, rows * spacing.y};
        lattice.springs[direction] = (SpringSet){.second_node_offset = rows * size.w + cols,
                                                 .undeformed_length = vec2_length(edge),
                                                 .presence_mask = create_padded_array(arena, size),
                                                 .tension = vec3_array_create(arena, size)};
    }
    for (int node = 0; node < lattice.node_count && !arena->failed; node++) {
        lattice.mass_fraction[node] = lattice.tear_strength[node] = 1;
        lattice_set_fixed(&lattice, node, false);
    }
    return lattice;
}

static void copy_array(Vec3Array to, Vec3Array from, size_t bytes)
{
    memcpy(to.x, from.x, bytes);
    memcpy(to.y, from.y, bytes);
    memcpy(to.z, from.z, bytes);
}

void lattice_copy(Lattice *to, const Lattice *from)
{
    const size_t bytes = (size_t)to->node_count * sizeof(float);
    copy_array(to->position, from->position, bytes);
    copy_array(to->velocity, from->velocity, bytes);
    copy_array(to->inv_mass, from->inv_mass, bytes);
    for (int direction = 0; direction < SPRING_DIRECTIONS; direction++)
        memcpy(to->springs[direction].presence_mask, from->springs[direction].presence_mask, bytes);
}

static Vec3Array duplicate_array(Arena *arena, const Lattice *lattice, Vec3Array from)
{
    const Vec3Array copy = vec3_array_create(arena, lattice->size);
    if (copy.x && copy.y && copy.z)
        copy_array(copy, from, (size_t)lattice->node_count * sizeof(float));
    return copy;
}

Lattice lattice_copy_motion(Arena *arena, const Lattice *lattice)
{
    Lattice copy = *lattice;
    copy.position = duplicate_array(arena, lattice, lattice->position);
    copy.velocity = duplicate_array(arena, lattice, lattice->velocity);
    return copy;
}

/* The number of spring directions in use. A hexagonal lattice has no shear springs. */
static int direction_count(const Lattice *lattice)
{
    return lattice->topology == LATTICE_SQUARE ? SPRING_DIRECTIONS
                                               : lattice->structural_direction_count;
}

void lattice_connect_all(Lattice *lattice)
{
    const int width = lattice->size.w;
    for (int direction = 0; direction < direction_count(lattice); direction++) {
        const SpringSet *springs = &lattice->springs[direction];
        for (int node = 0; node < lattice->node_count; node++) {
            const int col = node % width + NEIGHBOUR_STEPS[direction].cols;
            springs->presence_mask[node] =
                col >= 0 && col < width && lattice->mass_fraction[node] > 0 &&
                lattice->mass_fraction[node + springs->second_node_offset] > 0;
        }
    }
}

void lattice_set_fixed(Lattice *lattice, int node, bool fixed)
{
    const float inv_mass =
        fixed || lattice->mass_fraction[node] == 0 ? 0 : 1 / lattice->mass_fraction[node];
    vec3_array_set(lattice->inv_mass, node, (Vec3){inv_mass, inv_mass, inv_mass});
    if (fixed)
        vec3_array_set(lattice->velocity, node, (Vec3){0});
}

/* A shear spring is kept only while it forms a triangle with two of its cell's sides. `cell` is the
 * index of the cell's lower left node. */
static void remove_unsupported_shear_springs(Lattice *lattice, int cell)
{
    const bool bottom = lattice_has_spring(lattice, SPRING_EAST, cell);
    const bool top = lattice_has_spring(lattice, SPRING_EAST, cell + lattice->size.w);
    const bool left = lattice_has_spring(lattice, SPRING_NORTH, cell);
    const bool right = lattice_has_spring(lattice, SPRING_NORTH, cell + 1);
    if (!(bottom && right) && !(left && top))
        lattice->springs[SPRING_NORTHEAST].presence_mask[cell] = 0;
    if (!(bottom && left) && !(right && top))
        lattice->springs[SPRING_NORTHWEST].presence_mask[cell + 1] = 0;
}

void lattice_cut_spring(Lattice *lattice, SpringDirection direction, int node)
{
    lattice->springs[direction].presence_mask[node] = 0;
    if (lattice->topology == LATTICE_SQUARE) {
        /* The spring was a side of two cells: its own node's, and the one below or to the left. */
        const int other_cell = node - (direction == SPRING_EAST ? lattice->size.w : 1);
        remove_unsupported_shear_springs(lattice, node);
        remove_unsupported_shear_springs(lattice, other_cell);
    }
}

SpringConstants lattice_spring_constants(const Lattice *lattice, SpringDirection direction,
                                         float stiffness_scale)
{
    const LatticeMaterial *material = &lattice->material;
    const bool is_structural = (int)direction < lattice->structural_direction_count;
    return (SpringConstants){
        .stiffness = stiffness_scale * material->stiffness *
                     (is_structural ? 1 : material->shear_stiffness_ratio),
        .bend_stiffness = is_structural ? stiffness_scale * material->bend_stiffness : 0,
        .rest_length = material->rest_length_ratio * lattice->springs[direction].undeformed_length};
}

/* Chooses how many substeps to divide `seconds` into, and how much to soften the material.
 * `stability_reserve` is the fraction of the stability limit to leave for the caller's own
 * forces. */
SubstepPlan lattice_plan_substeps(const Lattice *lattice, float seconds, int min_substeps,
                                  float stability_reserve)
{
    float stiffness_bound = 0, min_mass_fraction = 1;
    for (int direction = 0; direction < direction_count(lattice); direction++) {
        const SpringConstants spring = lattice_spring_constants(lattice, direction, FULL_STIFFNESS);
        /* A spring adds at most 4 k to Gershgorin's bound, and the stencil 1 -4 6 -4 1 of bending
         * adds 16 k. */
        stiffness_bound += 4 * spring.stiffness + 16 * spring.bend_stiffness;
    }
    for (int node = 0; node < lattice->node_count; node++)
        min_mass_fraction = lattice->mass_fraction[node] > 0
                                ? minf(min_mass_fraction, lattice->mass_fraction[node])
                                : min_mass_fraction;
    const float omega_squared = stiffness_bound / (min_mass_fraction * lattice->material.node_mass);
    const float substeps_needed =
        seconds * sqrtf(omega_squared / (MAX_OMEGA_DT_SQUARED * (1 - stability_reserve)));
    const int count = (int)clampf(ceilf(substeps_needed), min_substeps, MAX_SUBSTEPS);
    /* If `count` is too few, the frequencies are lowered to suit it. Stiffness goes as their
     * square. */
    const float frequency_scale = count / maxf(substeps_needed, count);
    return (SubstepPlan){.count = count,
                         .dt = seconds / count,
                         .stiffness_scale = frequency_scale * frequency_scale};
}

HOT static void predict_positions(float *restrict predicted, const float *position,
                                  const float *velocity, float lead_time, int count)
{
    for (int i = 0; i < count; i++)
        predicted[i] = position[i] + lead_time * velocity[i];
}

static inline Vec3 hooke_force(SpringConstants spring, Vec3 edge)
{
    const float length_epsilon = 1e-14f; /* m^2; avoids dividing by zero */
    const float length = sqrtf(vec3_dot(edge, edge) + length_epsilon);
    return vec3_scale(edge, spring.stiffness * (length - spring.rest_length) / length);
}

/* Computes the force of each spring on its first node. */
HOT static void compute_tensions(Vec3Array position, SpringSet springs, SpringConstants spring,
                                 int count)
{
    INDEPENDENT_ITERATIONS for (int i = 0; i < count; i++)
    {
        const Vec3 tension =
            hooke_force(spring, vec3_array_edge(position, i, springs.second_node_offset));
        vec3_array_set(springs.tension, i, vec3_scale(tension, springs.presence_mask[i]));
    }
}

/* Computes the force of each spring on its first node, with a bending force added. That force is
 * proportional to the difference between the spring's vector and those of the springs before and
 * after it in its line. */
HOT static void compute_tensions_with_bending(Vec3Array position, SpringSet springs,
                                              SpringConstants spring, int count)
{
    const int offset = springs.second_node_offset;
    INDEPENDENT_ITERATIONS for (int i = 0; i < count; i++)
    {
        const Vec3 edge = vec3_array_edge(position, i, offset);
        const Vec3 before = vec3_sub(edge, vec3_array_edge(position, i - offset, offset));
        const Vec3 after = vec3_sub(edge, vec3_array_edge(position, i + offset, offset));
        const Vec3 bending = vec3_add(vec3_scale(before, springs.presence_mask[i - offset]),
                                      vec3_scale(after, springs.presence_mask[i + offset]));
        const Vec3 tension =
            vec3_add(hooke_force(spring, edge), vec3_scale(bending, spring.bend_stiffness));
        vec3_array_set(springs.tension, i, vec3_scale(tension, springs.presence_mask[i]));
    }
}

/* Sums one component of each node's force, over the springs that start or end at the node. */
HOT static void sum_tensions(float *restrict force, const float *const tensions[SPRING_DIRECTIONS],
                             const SpringSet springs[SPRING_DIRECTIONS], int count)
{
    for (int i = 0; i < count; i++) {
        float sum = 0;
        for (int direction = 0; direction < SPRING_DIRECTIONS; direction++)
            sum += tensions[direction][i] -
                   tensions[direction][i - springs[direction].second_node_offset];
        force[i] = sum;
    }
}

void lattice_compute_forces(Lattice *lattice, SubstepPlan plan)
{
    const int count = lattice->node_count;
    const float lead_time = lattice->material.has_dashpots ? plan.dt / 2 : 0;
    const Vec3Array predicted = lattice->predicted_position;
    predict_positions(predicted.x, lattice->position.x, lattice->velocity.x, lead_time, count);
    predict_positions(predicted.y, lattice->position.y, lattice->velocity.y, lead_time, count);
    predict_positions(predicted.z, lattice->position.z, lattice->velocity.z, lead_time, count);
    const float *x[SPRING_DIRECTIONS], *y[SPRING_DIRECTIONS], *z[SPRING_DIRECTIONS];
    for (int direction = 0; direction < SPRING_DIRECTIONS; direction++) {
        const SpringSet springs = lattice->springs[direction];
        const SpringConstants spring =
            lattice_spring_constants(lattice, direction, plan.stiffness_scale);
        if (spring.bend_stiffness > 0)
            compute_tensions_with_bending(predicted, springs, spring, count);
        else
            compute_tensions(predicted, springs, spring, count);
        x[direction] = springs.tension.x;
        y[direction] = springs.tension.y;
        z[direction] = springs.tension.z;
    }
    sum_tensions(lattice->force.x, x, lattice->springs, count);
    sum_tensions(lattice->force.y, y, lattice->springs, count);
    sum_tensions(lattice->force.z, z, lattice->springs, count);
}

/* One axis's components of the lattice's arrays, and the bounds on that axis. */
typedef struct {
    const float *force, *external_accel, *inv_mass;
    float lo, hi;
} AxisInputs;

HOT static void integrate_axis(float *restrict position, float *restrict velocity, AxisInputs axis,
                               LatticeMaterial material, float dt, int count)
{
    const float decay = expf(-material.damping_rate * dt), inv_node_mass = 1 / material.node_mass;
    for (int i = 0; i < count; i++) {
        const float acceleration =
            axis.force[i] * axis.inv_mass[i] * inv_node_mass + axis.external_accel[i];
        const float free_velocity = velocity[i] * decay + acceleration * dt;
        /* A fixed node ignores forces, but moves at any velocity that the caller has given it. */
        const float new_velocity = clampf(axis.inv_mass[i] > 0 ? free_velocity : velocity[i],
                                          -material.speed_limit, material.speed_limit);
        const float unclamped = position[i] + new_velocity * dt;
        position[i] = clampf(unclamped, axis.lo, axis.hi);
        velocity[i] = position[i] == unclamped ? new_velocity : 0; /* a node stops at the bounds */
    }
}

void lattice_integrate(Lattice *lattice, float dt)
{
    const Vec3Array force = lattice->force, accel = lattice->external_accel,
                    inv_mass = lattice->inv_mass;
    const Box bounds = lattice->bounds;
    const AxisInputs x = {force.x, accel.x, inv_mass.x, bounds.lo.x, bounds.hi.x};
    const AxisInputs y = {force.y, accel.y, inv_mass.y, bounds.lo.y, bounds.hi.y};
    const AxisInputs z = {force.z, accel.z, inv_mass.z, -INFINITY, INFINITY};
    integrate_axis(lattice->position.x, lattice->velocity.x, x, lattice->material, dt,
                   lattice->node_count);
    integrate_axis(lattice->position.y, lattice->velocity.y, y, lattice->material, dt,
                   lattice->node_count);
    integrate_axis(lattice->position.z, lattice->velocity.z, z, lattice->material, dt,
                   lattice->node_count);
}

SubstepPlan lattice_plan_step(const Lattice *lattice, float seconds)
{
    const float stability_reserve = 0; /* there are no forces but the lattice's own */
    return lattice_plan_substeps(lattice, seconds, MIN_SUBSTEPS, stability_reserve);
}

void lattice_substep(Lattice *lattice, SubstepPlan plan)
{
    lattice_compute_forces(lattice, plan);
    lattice_integrate(lattice, plan.dt);
}

int lattice_step(Lattice *lattice, float seconds)
{
    const SubstepPlan plan = lattice_plan_step(lattice, seconds);
    for (int i = 0; i < plan.count; i++)
        lattice_substep(lattice, plan);
    return plan.count;
}
