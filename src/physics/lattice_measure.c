/* Measures a mass-spring lattice (see lattice.c): its strains, normals and energies. It also tears
 * the springs whose strain is too large. */
#include "slosh/physics/lattice.h"

#include "lanes.h"
#include "slosh/base/cpu.h"

static const float FULL_STIFFNESS = 1; /* the stiffness_scale of a material that is not softened */

/* The vector from a spring's first node to its second, or zero if there is no such spring. */
static inline Vec3 spring_vector(const Lattice *lattice, SpringDirection direction, int node)
{
    const SpringSet *springs = &lattice->springs[direction];
    return vec3_scale(vec3_array_edge(lattice->position, node, springs->second_node_offset),
                      springs->presence_mask[node]);
}

HOT static int count_springs_longer_than(Vec3Array position, SpringSet springs, float length,
                                         int count)
{
    int longer = 0;
    for (int i = 0; i < count; i++) {
        const Vec3 edge = vec3_array_edge(position, i, springs.second_node_offset);
        longer += springs.presence_mask[i] * vec3_dot(edge, edge) > length * length;
    }
    return longer;
}

bool lattice_exceeds_strain(const Lattice *lattice, float max_strain)
{
    int longer = 0;
    for (int direction = 0; direction < lattice->structural_direction_count; direction++) {
        const float max_length =
            lattice_spring_constants(lattice, direction, FULL_STIFFNESS).rest_length *
            (1 + max_strain);
        longer += count_springs_longer_than(lattice->position, lattice->springs[direction],
                                            max_length, lattice->node_count);
    }
    return longer > 0;
}

/* A node's tear_strength is a factor on the strain at which its springs tear. */
void lattice_tear(Lattice *lattice, float max_strain)
{
    for (int direction = 0; direction < lattice->structural_direction_count; direction++) {
        const float *first_strength = lattice->tear_strength,
                    *second_strength =
                        first_strength + lattice->springs[direction].second_node_offset;
        for (int node = 0; node < lattice->node_count; node++)
            if (lattice_spring_strain(lattice, direction, node) >
                max_strain * maxf(first_strength[node], second_strength[node]))
                lattice_cut_spring(lattice, direction, node);
    }
}

float lattice_spring_strain(const Lattice *lattice, SpringDirection direction, int node)
{
    const float rest_length =
        lattice->material.rest_length_ratio * lattice->springs[direction].undeformed_length;
    return vec3_length(spring_vector(lattice, direction, node)) / rest_length - 1;
}

/* Returns the signed strain of the most strained structural spring that starts or ends at the
 * node. */
float lattice_node_strain(const Lattice *lattice, int node)
{
    float largest = 0;
    for (int direction = 0; direction < lattice->structural_direction_count; direction++) {
        const int offset = lattice->springs[direction].second_node_offset;
        for (int first = node - offset; first <= node; first += offset) {
            if (!lattice_has_spring(lattice, direction, first))
                continue;
            const float strain = lattice_spring_strain(lattice, direction, first);
            largest = fabsf(largest) > fabsf(strain) ? largest : strain;
        }
    }
    return largest;
}

float lattice_max_strain(const Lattice *lattice)
{
    float largest = 0;
    for (int node = 0; node < lattice->node_count; node++)
        largest = maxf(largest, fabsf(lattice_node_strain(lattice, node)));
    return largest;
}

float lattice_max_speed(const Lattice *lattice)
{
    float max_squared = 0;
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec3 velocity = vec3_array_get(lattice->velocity, node);
        max_squared = maxf(max_squared, vec3_dot(velocity, velocity));
    }
    return sqrtf(max_squared);
}

int lattice_count_structural_springs(const Lattice *lattice)
{
    int count = 0;
    for (int direction = 0; direction < lattice->structural_direction_count; direction++)
        for (int node = 0; node < lattice->node_count; node++)
            count += lattice_has_spring(lattice, direction, node);
    return count;
}

/* The sum of the vectors of the two springs that meet at a node in one direction. */
static inline Vec3 tangent_at_node(Vec3Array position, const float *mask, int offset, int node)
{
    const Vec3 before =
        vec3_scale(vec3_array_edge(position, node - offset, offset), mask[node - offset]);
    return vec3_add(before, vec3_scale(vec3_array_edge(position, node, offset), mask[node]));
}

static inline Vec3 cross(Vec3 a, Vec3 b)
{
    return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HOT static void compute_normals(Vec3Array normals, Vec3Array position, SpringSet east,
                                SpringSet north, int count)
{
    const float min_length = 1e-12f; /* avoids dividing by zero */
    INDEPENDENT_ITERATIONS for (int i = 0; i < count; i++)
    {
        const Vec3 east_tangent =
            tangent_at_node(position, east.presence_mask, east.second_node_offset, i);
        const Vec3 north_tangent =
            tangent_at_node(position, north.presence_mask, north.second_node_offset, i);
        const Vec3 normal = cross(east_tangent, north_tangent);
        vec3_array_set(normals, i, vec3_scale(normal, 1 / maxf(vec3_length(normal), min_length)));
    }
}

void lattice_compute_normals(const Lattice *lattice, Vec3Array normals)
{
    compute_normals(normals, lattice->position, lattice->springs[SPRING_EAST],
                    lattice->springs[SPRING_NORTH], lattice->node_count);
}

double lattice_kinetic_energy(const Lattice *lattice)
{
    double sum = 0;
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec3 velocity = vec3_array_get(lattice->velocity, node);
        sum += lattice->mass_fraction[node] * vec3_dot(velocity, velocity);
    }
    return sum * lattice->material.node_mass / 2;
}

static double spring_energy(const Lattice *lattice, SpringDirection direction, int node)
{
    const SpringConstants spring = lattice_spring_constants(lattice, direction, FULL_STIFFNESS);
    const int next = node + lattice->springs[direction].second_node_offset;
    const Vec3 edge = spring_vector(lattice, direction, node);
    const Vec3 second_difference = vec3_sub(spring_vector(lattice, direction, next), edge);
    const double stretch = vec3_length(edge) - spring.rest_length;
    const double bending = lattice_has_spring(lattice, direction, next)
                               ? vec3_dot(second_difference, second_difference)
                               : 0;
    return (spring.stiffness * stretch * stretch + spring.bend_stiffness * bending) / 2;
}

double lattice_potential_energy(const Lattice *lattice, Vec2 gravity)
{
    double sum = 0;
    for (int node = 0; node < lattice->node_count; node++) {
        const double mass = lattice->mass_fraction[node] * lattice->material.node_mass;
        sum -= mass * vec2_dot(gravity, vec3_array_get_xy(lattice->position, node));
        for (int direction = 0; direction < SPRING_DIRECTIONS; direction++)
            if (lattice_has_spring(lattice, direction, node))
                sum += spring_energy(lattice, direction, node);
    }
    return sum;
}
