/* A mass-spring lattice in three dimensions, whose nodes can be fixed and whose springs can be cut
 * or torn. Structural springs join nearest neighbours. A square lattice also has two shear springs
 * across each cell. */
#ifndef SLOSH_PHYSICS_LATTICE_H
#define SLOSH_PHYSICS_LATTICE_H

#include "slosh/base/arena.h"
#include "slosh/base/geometry.h"

typedef struct {
    float x, y, z;
} Vec3;

/* A 3D vector for each node, stored as a structure of arrays. */
typedef struct {
    float *x, *y, *z;
} Vec3Array;

typedef enum {
    LATTICE_SQUARE,    /* four structural springs at each node, and shear springs */
    LATTICE_HEXAGONAL, /* six structural springs; each row is shifted half a step right */
} LatticeTopology;

/* The direction from a spring's first node to its second, in columns and rows: east is the next
 * column, and north is the next row. A spring is identified by its direction and its first node. */
typedef enum {
    SPRING_EAST,
    SPRING_NORTH,
    SPRING_NORTHWEST,
    SPRING_NORTHEAST,
    SPRING_DIRECTIONS
} SpringDirection;

/* All the springs that run in one direction. The arrays are indexed by a spring's first node. */
typedef struct {
    int second_node_offset;  /* index of a spring's second node, minus that of its first */
    float undeformed_length; /* distance between those nodes in the undeformed lattice, m */
    float *presence_mask;    /* 1 where there is a spring, 0 where there is none */
    Vec3Array tension;       /* the spring's force on its first node in the current substep, N */
} SpringSet;

/* Material constants. Any of them may change between steps. */
typedef struct {
    float stiffness;             /* of a structural spring, N/m */
    float shear_stiffness_ratio; /* stiffness of a shear spring, as a fraction of `stiffness` */
    /* The bending force, in N for each m of the second difference of position along a line of
     * structural springs. */
    float bend_stiffness;
    float rest_length_ratio; /* a spring's rest length over its undeformed_length */
    float node_mass;         /* mass of a node whose mass_fraction is 1, kg */
    float damping_rate;      /* rate at which velocity decays, 1/s */
    float speed_limit;       /* bound on each component of a node's velocity, m/s */
    bool has_dashpots;       /* adds a damper beside each spring, for the shortest vibrations */
} LatticeMaterial;

typedef struct {
    Size size; /* in nodes; node (col, row) has the index row * size.w + col */
    int node_count;
    LatticeTopology topology;
    /* The first this many SpringDirections are structural, and the rest are shear. */
    int structural_direction_count;
    SpringSet springs[SPRING_DIRECTIONS];
    LatticeMaterial material;
    Box bounds; /* limits on the nodes' x and y */

    Vec3Array position, velocity;
    Vec3Array external_accel; /* acceleration applied by the caller, gravity included, m/s^2 */
    Vec3Array inv_mass;       /* 1 / mass_fraction, or 0 on an axis where forces are ignored */
    float *tear_strength;     /* factor on the strain at which springs tear; initially 1 */
    float *mass_fraction;     /* mass as a fraction of material.node_mass; 0 for a missing node */

    /* Scratch for one substep: the positions at which forces are evaluated, and the net forces. */
    Vec3Array predicted_position, force;
} Lattice;

/* Creates free nodes of full mass, all at the origin, with no springs. `spacing` is the distance
 * between columns and between rows. The caller checks arena->failed, places the nodes, and then
 * calls lattice_connect_all. */
Lattice lattice_create(Arena *arena, LatticeTopology topology, Size size, Vec2 spacing);
/* Copies positions, velocities, inverse masses and which springs exist. Both lattices must have the
 * same size and topology. */
void lattice_copy(Lattice *to, const Lattice *from);
/* Returns a lattice that has its own positions and velocities, and shares all else with `lattice`.
 * A step on it shows what a step on `lattice` would do. Check arena->failed. */
Lattice lattice_copy_motion(Arena *arena, const Lattice *lattice);
/* Joins every node to all of its neighbours, which restores any springs that were cut. */
void lattice_connect_all(Lattice *lattice);
/* A fixed node ignores all forces. Fixing it zeroes its velocity, but the caller may then give it a
 * velocity, at which it moves. */
void lattice_set_fixed(Lattice *lattice, int node, bool fixed);
/* Removes a structural spring, and any shear spring that no longer completes a triangle. */
void lattice_cut_spring(Lattice *lattice, SpringDirection direction, int node);
/* Whether any structural spring is stretched past `max_strain`. This is a fast test to make before
 * lattice_tear. */
bool lattice_exceeds_strain(const Lattice *lattice, float max_strain);
/* Cuts each structural spring whose strain exceeds `max_strain` times the larger tear_strength of
 * its two nodes. */
void lattice_tear(Lattice *lattice, float max_strain);

/* Advances by `seconds`, and returns how many substeps that took. */
int lattice_step(Lattice *lattice, float seconds);

/* How a step is divided. A solver with forces of its own calls lattice_plan_substeps in place of
 * lattice_step. In each substep it calls lattice_compute_forces, adds to `force`, and calls
 * lattice_integrate. */
typedef struct {
    int count;
    float dt;
    float stiffness_scale; /* below 1 when the material must be softened to stay stable */
} SubstepPlan;

/* `stability_reserve` is the fraction of the stability limit to leave for the caller's own
 * forces. */
SubstepPlan lattice_plan_substeps(const Lattice *lattice, float seconds, int min_substeps,
                                  float stability_reserve);
/* Returns the plan that lattice_step follows. */
SubstepPlan lattice_plan_step(const Lattice *lattice, float seconds);
/* Takes one substep of that plan. */
void lattice_substep(Lattice *lattice, SubstepPlan plan);
void lattice_compute_forces(Lattice *lattice, SubstepPlan plan);
void lattice_integrate(Lattice *lattice, float dt);

/* The constants of all the springs in one direction. */
typedef struct {
    float stiffness, bend_stiffness, rest_length;
} SpringConstants;

/* `stiffness_scale` is that of a SubstepPlan, or 1 for the material's own constants. */
SpringConstants lattice_spring_constants(const Lattice *lattice, SpringDirection direction,
                                         float stiffness_scale);
/* Returns (length - rest length) / rest length. The spring must exist. */
float lattice_spring_strain(const Lattice *lattice, SpringDirection direction, int node);
/* Returns the signed strain of the most strained structural spring at a node. */
float lattice_node_strain(const Lattice *lattice, int node);
/* Returns the largest absolute strain of any structural spring. */
float lattice_max_strain(const Lattice *lattice);
float lattice_max_speed(const Lattice *lattice);
int lattice_count_structural_springs(const Lattice *lattice);
/* Writes each node's unit surface normal, or zero where the node is not part of a surface. */
void lattice_compute_normals(const Lattice *lattice, Vec3Array normals);

/* Energies are in joules. The potential energy is that of the springs, plus that of a uniform
 * `gravity` with its zero at the origin. */
double lattice_kinetic_energy(const Lattice *lattice);
double lattice_potential_energy(const Lattice *lattice, Vec2 gravity);

/* `node` may lie up to two rows outside the lattice, where the result is false. */
static inline bool lattice_has_spring(const Lattice *lattice, SpringDirection direction, int node)
{
    return lattice->springs[direction].presence_mask[node] != 0;
}

/* Creates a zeroed array for a lattice of `size` nodes. Check arena->failed. */
Vec3Array vec3_array_create(Arena *arena, Size size);

static inline Vec3 vec3_array_get(Vec3Array array, int node)
{
    return (Vec3){array.x[node], array.y[node], array.z[node]};
}

static inline Vec2 vec3_array_get_xy(Vec3Array array, int node)
{
    return (Vec2){array.x[node], array.y[node]};
}

static inline void vec3_array_set(Vec3Array array, int node, Vec3 value)
{
    array.x[node] = value.x;
    array.y[node] = value.y;
    array.z[node] = value.z;
}

static inline void vec3_array_add_xy(Vec3Array array, int node, Vec2 value)
{
    array.x[node] += value.x;
    array.y[node] += value.y;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

/* Returns the vector from a node to the one whose index is greater by `offset`. */
static inline Vec3 vec3_array_edge(Vec3Array position, int node, int offset)
{
    return vec3_sub(vec3_array_get(position, node + offset), vec3_array_get(position, node));
}

static inline Vec3 vec3_scale(Vec3 a, float factor)
{
    return (Vec3){a.x * factor, a.y * factor, a.z * factor};
}

static inline float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline float vec3_length(Vec3 a)
{
    return sqrtf(vec3_dot(a, a));
}

#endif
