/* A liquid with a free surface in a closed rectangular tank, by the FLIP (fluid-implicit-particle)
 * method: particles carry the liquid, and a staggered grid keeps it incompressible. Lengths are in
 * cells, measured from the tank's lower left corner, and times are in seconds. */
#ifndef SLOSH_PHYSICS_FLIP_H
#define SLOSH_PHYSICS_FLIP_H

#include "slosh/base/grid.h"
#include "slosh/base/random.h"
#include "slosh/base/scene_map.h"
#include "slosh/physics/rigid.h"

enum { FLIP_PARTICLES_PER_CELL = 4 }; /* in liquid at rest */
#define FLIP_SURFACE_FRACTION 0.5f    /* the value of Flip.liquid_fraction at the surface */

typedef struct {
    Vec2 position, velocity;
    float foam, user_value; /* for the caller; they do not affect the motion */
    uint8_t kind;           /* which liquid it is; to change that, add a new particle */
    uint8_t user_tag;       /* for the caller */
    uint16_t viscosity;     /* kinematic, in cells^2 per second; 0 for the main kind */
} Particle;

enum { FLIP_GAS_USER_AMOUNTS = 3 };

/* A quantity of gas. Every member adds up when two quantities mix, and divides when they part. */
typedef struct {
    float volume; /* in cells */
    /* The volume that it would have at atmospheric pressure. By the ideal gas law, this is
     * proportional to its amount times its absolute temperature. */
    float rest_volume;
    float user_amounts[FLIP_GAS_USER_AMOUNTS]; /* for the caller, such as its oxygen */
} Gas;

/* A region of air that is cut off from the atmosphere, by solids or by liquid. */
typedef struct {
    Gas gas;         /* the caller may change all but its volume */
    Gas inflow;      /* what the caller adds here joins `gas` over the next few steps */
    float pressure;  /* above that of the atmosphere, in the units of Flip.pressure */
    float leak_area; /* the total width of the gaps that gas can leave through */
    /* For the gaps to the atmosphere: their mean position, and the sum of their outward normals
     * times their widths. */
    Vec2 leak_position, leak_vector;
} Pocket;

enum { FLIP_MAX_POCKETS = 250 };
/* The values of Flip.air_labels. Pocket i has the label FLIP_FIRST_POCKET + i. */
enum { FLIP_NO_AIR, FLIP_ATMOSPHERE, FLIP_FIRST_POCKET };

/* A disc that drags the liquid along with it, for stirring. */
typedef struct {
    Vec2 position, velocity;
    float radius;
    float drag_rate; /* per second, at the disc's centre; 0 turns the paddle off */
} Paddle;

/* The forces and settings for one step. */
typedef struct {
    Vec2 gravity; /* cells per second squared */
    /* The rate, per second, at which a particle's velocity relaxes to the grid's. 0 is pure FLIP. A
     * higher rate is nearer to PIC, and looks more viscous. */
    float pic_blend_rate;
    /* The rates, per second, at which the velocities of the liquid and of bodies decay. */
    float drag_rate, body_drag_rate;
    /* If not 0, the drag slows the liquid by no more than this, in cells per second squared. */
    float max_drag_deceleration;
    float speed_limit; /* cells per second, along each axis */
    Paddle paddle;
    /* The kinematic viscosity in cells^2 per second, used only for friction on walls and bodies.
     * 0 turns that friction off. */
    float wall_viscosity;
    bool traps_air; /* enclosed air forms pockets; otherwise it offers no resistance */
    /* With this pressure outside, pockets follow Boyle's law. With 0 they keep their volume. */
    float atmospheric_pressure;
    float gas_density;   /* at that pressure; it sets the speed of a leak */
    bool tracks_dry_air; /* pockets are found even in a tank with no liquid, which takes time */
} FlipForces;

/* An opening that emits a steady stream. */
typedef struct {
    /* The template for new particles. Its position is the centre of the opening. */
    Particle particle_template;
    float width;             /* of the opening, in cells */
    float unemitted_length;  /* the length of stream that is due but has not been emitted yet */
    bool random_user_values; /* each particle gets a random user_value instead of the template's */
} FlipTap;

typedef enum {
    FLIP_CELL_OPEN,
    FLIP_CELL_WALL,
    FLIP_CELL_POROUS, /* a wall, such as sand, that buried liquid can seep out through */
} FlipCellType;

typedef struct {
    Size size;           /* in cells */
    Particle *particles; /* any step may reorder them */
    int particle_count, particle_capacity;
    int open_cell_count; /* the number of cells that are not wall */
    Rigid *rigid;        /* the bodies in the tank, or NULL */

    /* The caller may set these. The main kind is water, which has a density of 1 and costs least.
     * It is kind 0 at first. */
    uint8_t main_kind;
    float *kind_densities; /* for each of the 256 kinds */
    Gas atmosphere;        /* one cell of the air outside */
    Gas vented_gas;        /* the total that pockets have lost to that air, less what they took */

    /* These are the results of the last step. See also flip_update_grids. */
    Grid liquid_fraction; /* smoothed: 1 in the liquid, and 0 in the air */
    Grid other_fraction;  /* the fraction of the liquid that is not of the main kind */
    Grid excess_density;  /* the liquid's density, less 1 */
    Grid viscosity;       /* the mean of its particles' */
    Grid pressure;        /* in the liquid, divided by the density of water */
    Pocket *pockets;
    int pocket_count;
    uint8_t *air_labels; /* for each cell, in rows of liquid_fraction.stride */
    /* Velocities on the cells' left and lower faces; u has an extra column and v an extra row. */
    Grid u, v;
    float max_speed; /* the highest speed along an axis, not counting drops in the air */

    struct FlipSolver *solver; /* private */
} Flip;

/* Returns an empty tank without walls. Check arena->failed. */
Flip flip_create(Arena *arena, Size size);
/* Like flip_create, but also creates Flip.rigid. Its bodies collide with the tank's walls, and
 * flip_step moves them. */
Flip flip_create_with_bodies(Arena *arena, Size size);
/* Sets the walls from a SceneMap of the tank's size, or removes them all if it is NULL. Liquid
 * under a new wall moves to the nearest open cell that it can reach without crossing an old wall,
 * and is deleted if there is none. */
void flip_set_walls(Flip *flip, const SceneMap *scene_map);
/* Like flip_set_walls, but from one FlipCellType for each cell, bottom row first. It is cheap if
 * nothing has changed. */
void flip_set_cell_types(Flip *flip, const uint8_t *cell_types);

/* Adds a particle. Returns false instead if it lies in a wall or a body or outside the tank, or if
 * the tank is at its capacity. */
bool flip_add(Flip *flip, Particle particle);
/* Removes the particles within `radius` of the segment ab. */
void flip_remove(Flip *flip, Vec2 a, Vec2 b, float radius);
/* Removes about the given fraction of the particles in a box. They are chosen at random, so that no
 * hole appears. */
void flip_remove_fraction(Flip *flip, Box box, float fraction);
/* Runs a tap for a time, but stops once the tank holds max_count particles. Returns how many
 * particles it added. */
int flip_pour(Flip *flip, FlipTap *tap, float seconds, int max_count);
/* Any air within a disc counts as atmosphere for the next 24 steps, as if there were a vent. */
void flip_open_to_air(const Flip *flip, Vec2 centre, float radius);
/* Runs a round drain, which removes the liquid inside it. Returns how many particles it removed. */
int flip_drain(Flip *flip, Vec2 centre, float radius);

/* A space with narrow gaps, such as a pot under a loose lid, normally counts as open. After this
 * call for a point in it, it is a leaky pocket for the next half second. If `nozzle_body` is not
 * RIGID_NONE, the hollow of that body is one too, however wide its mouth. */
void flip_mark_gas_source(Flip *flip, Vec2 point, int nozzle_body);
/* Returns the pocket that gas from a point would rise into, or NULL for the atmosphere. `surface`
 * gets the place where it would arrive. */
Pocket *flip_pocket_above(const Flip *flip, Vec2 point, Vec2 *surface);

/* Updates the grids, other than the pressure, from the particles, without moving them. */
void flip_update_grids(Flip *flip);
/* Returns the longest time step that is accurate at the current speeds. */
float flip_max_time_step(const Flip *flip, Vec2 gravity);
void flip_step(Flip *flip, const FlipForces *forces, float dt);

/* Returns the velocity at a point, interpolated from the grid. */
Vec2 flip_velocity_at(const Flip *flip, Vec2 point);
/* Returns whether the segment ab lies in the tank and clear of walls. It samples the segment twice
 * per cell. */
bool flip_is_path_clear(const Flip *flip, Vec2 a, Vec2 b);

/* Returns the liquid's volume in cells. A cell that the surface crosses counts in part. */
double flip_volume(const Flip *flip);
/* Returns the kinetic energy of the particles, where a cell of liquid has a mass of 1. */
double flip_kinetic_energy(const Flip *flip);

/* Returns the index of the pocket that a cell belongs to, or a negative number. */
static inline int flip_pocket_index_at(const Flip *flip, int x, int y)
{
    return flip->air_labels[y * flip->liquid_fraction.stride + x] - FLIP_FIRST_POCKET;
}

/* These return the pocket that has a label, or that a cell belongs to, or NULL. */
static inline Pocket *flip_pocket_with_label(const Flip *flip, int label)
{
    return label >= FLIP_FIRST_POCKET ? &flip->pockets[label - FLIP_FIRST_POCKET] : NULL;
}

static inline Pocket *flip_pocket_at(const Flip *flip, int x, int y)
{
    return flip_pocket_with_label(flip, FLIP_FIRST_POCKET + flip_pocket_index_at(flip, x, y));
}

/* Adds `factor` times one quantity of gas to another. */
static inline void gas_add(Gas *to, Gas from, float factor)
{
    to->volume += factor * from.volume;
    to->rest_volume += factor * from.rest_volume;
    for (int i = 0; i < FLIP_GAS_USER_AMOUNTS; i++)
        to->user_amounts[i] += factor * from.user_amounts[i];
}

#endif
