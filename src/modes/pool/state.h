/* The state of the pool mode, and the functions that its files share. Water or jelly sloshes in a
 * basin that tilts and shakes (see physics/basin.c). Units are SI, and the world is one metre high.
 * The basin rotates about the origin of its own frame, which is near its centre. Positions are in
 * that frame unless they are said to be in the world. The contents are a lattice of nodes joined by
 * springs, and the particles are only spray and bubbles. */
#ifndef SLOSH_MODES_POOL_H
#define SLOSH_MODES_POOL_H

#include "slosh/base/random.h"
#include "slosh/kit/fx_particles.h"
#include "slosh/kit/gesture.h"
#include "slosh/kit/mesh.h"
#include "slosh/kit/sunlight.h"
#include "slosh/physics/basin.h"

enum { POOL_SCENE_COUNT = 3, POOL_VIEW_COUNT = 4 };
enum { POOL_TICKS_PER_SECOND = 60 };
enum { POOL_MAX_PARTICLES = 140, POOL_MAX_CORNERS = 6 };
enum { POOL_MAX_COLUMNS = 81 }; /* of the lattice's nodes */
/* Indices of the parameters. */
enum {
    POOL_STIFFNESS,
    POOL_DAMPING,
    POOL_REST,
    POOL_MASS,
    POOL_GRAVITY,
    POOL_VISCOSITY,
    POOL_BEND,
    POOL_DEPTH
};

static const float POOL_TICK_SECONDS = 1.0f / POOL_TICKS_PER_SECOND;
static const float POOL_MAX_NODE_SPEED = 2.5f; /* m/s */
static const float POOL_DUCK_SIZE = 0.115f;    /* m from its middle to its tail */

/* A value that follows a target as a critically damped spring does, so that its acceleration is
 * finite. */
typedef struct {
    float value, velocity, acceleration;
} SmoothedValue;

typedef struct {
    Vec2 position, velocity;
    float angle; /* anticlockwise, rad */
    bool faces_left;
} Duck;

/* Decoration that the water moves, and that does not act on the water. */
typedef struct {
    float foam[POOL_MAX_COLUMNS]; /* on each surface node, from 0 to 1 */
    float surface_roughness;      /* its recent mean speed, scaled from 0 to 1 */
    double ripple_time;           /* seconds; animates the ripples, at the rate surface_roughness */
    Duck duck;
} PoolEffects;

/* A scene's basin: its shape, its contents and how it moves. */
typedef struct {
    BasinContents contents;  /* water or jelly */
    Size lattice_size;       /* columns and rows of nodes */
    Box interior;            /* the space that the contents may occupy */
    float world_width;       /* m */
    float max_tilt;          /* rad */
    float shift_per_radian;  /* m that it moves sideways as it tilts, like a cradle */
    float rise_at_max_tilt;  /* m; it rises to keep its low corner in view */
    float rocking_frequency; /* the autopilot's, rad/s; near the slowest wave's */
    bool is_hexagonal;       /* drawn as a closed hexagon, and otherwise as an open box */
} BasinSpec;

/* All that changes in a run, apart from the lattice and the particles. */
typedef struct {
    Random random;
    long long ticks;
    int still_ticks;                  /* ticks since anything moved, up to one second's worth */
    float target_angle;               /* the tilt that `angle` is moving towards */
    SmoothedValue angle;              /* anticlockwise, rad */
    SmoothedValue origin_x, origin_y; /* the basin's origin, in the world */
    Gesture autopilot_gesture;        /* the autopilot's current stroke */
    PoolEffects effects;
} PoolRunState;

typedef struct {
    Basin basin;
    const double *params;
    const BasinSpec *spec;
    uint32_t noise_seed;
    Box world;
    Vec2 wall_corners[POOL_MAX_CORNERS]; /* the visible walls, anticlockwise from the top left */
    int corner_count;
    PoolRunState run_state;
    FxPool spray_and_bubbles;

    /* Scratch for the views. */
    Vec2 *world_positions; /* of the nodes */
    Sunlight sunlight;     /* a grid of the light under the water */
} Pool;
/* The probes in kit/mesh.h take the state as a pointer to a Lattice. */
STATE_BEGINS_WITH(Pool, Lattice, basin.lattice);

static inline Vec2 pool_basin_origin(const Pool *pool)
{
    return vec2(pool->run_state.origin_x.value, pool->run_state.origin_y.value);
}

static inline Vec2 pool_basin_to_world(const Pool *pool, Vec2 point)
{
    return vec2_add(vec2_rotate(point, pool->run_state.angle.value), pool_basin_origin(pool));
}

static inline Vec2 pool_world_to_basin(const Pool *pool, Vec2 point)
{
    return vec2_rotate(vec2_sub(point, pool_basin_origin(pool)), -pool->run_state.angle.value);
}

/* Returns how far inside the outline a point lies, or a negative distance outside it. An open top
 * is not a boundary. */
static inline float pool_distance_inside(const Pool *pool, Vec2 point)
{
    const Box interior = pool->basin.lattice.bounds;
    const float abs_x = fabsf(point.x), half_width = interior.hi.x;
    if (!pool->spec->is_hexagonal)
        return minf(half_width - abs_x, point.y - interior.lo.y);
    /* The second term of maxf is the distance along a slanted side's normal, (1/2, sqrt(3)/2). */
    return half_width - maxf(abs_x, abs_x / 2 + fabsf(point.y) * sqrtf(0.75f));
}

/* scenes.c */
extern const Scene pool_scenes[POOL_SCENE_COUNT];

/* basin.c */
LatticeMaterial pool_material_from_params(const Pool *pool);
Vec2 pool_gravity_in_basin_frame(const Pool *pool);
BasinMotion pool_basin_motion(const Pool *pool);
/* Transforms the nodes into world_positions, and describes them as a Mesh. */
Mesh pool_build_mesh(const Pool *pool);

/* effects.c */
void pool_place_duck(Pool *pool);
void pool_spawn_bubble(Pool *pool, Vec2 point);
/* Throws drops up from the surface at x, at up to `speed`. */
void pool_splash(Pool *pool, float x, float speed, int drop_count);
/* Advances the spray, bubbles, foam and duck by one tick. Returns whether the duck or any particle
 * is still moving. */
bool pool_update_effects(Pool *pool, Vec2 gravity);

/* draw_water.c */
void pool_draw_water(const Pool *pool, Picture *picture);

/* view_cells.c */
void pool_draw_cells(const Pool *pool, Picture *picture);
extern const SolverInspector pool_inspector;

/* views.c */
extern const View pool_views[POOL_VIEW_COUNT];
extern const Palette pool_lime_palette;

#endif
