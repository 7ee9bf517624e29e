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
    float foam, user_value; /* for the caller, from 0 to 1; they do not affect the motion */
    bool is_oil;            /* false for water; it must not change after flip_add */
} Particle;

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
    float oil_density; /* relative to water; 0 makes oil behave as water */
    bool traps_air;    /* an enclosed pocket of air keeps its volume */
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

    /* These are the results of the last step. See also flip_update_grids. */
    Grid liquid_fraction; /* smoothed: 1 in the liquid, and 0 in the air */
    Grid oil_fraction;    /* the fraction of the liquid that is oil */
    Grid pressure;        /* divided by the density of water */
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
/* Runs a round drain, which removes the liquid inside it. Returns how many particles it removed. */
int flip_drain(Flip *flip, Vec2 centre, float radius);

/* Updates liquid_fraction, oil_fraction, u and v from the particles, without moving them. */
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

#endif
