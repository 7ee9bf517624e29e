/* Sand among walls, rigid bodies and liquid. A grain is either resting, when it fills one cell, or
 * loose, when it is a moving point. The solver never creates or loses a grain. Lengths are in cells
 * and times are in seconds. */
#ifndef SLOSH_PHYSICS_SAND_H
#define SLOSH_PHYSICS_SAND_H

#include "slosh/physics/flip.h"

/* How the grains of one kind move. */
typedef struct {
    float density;  /* relative to water; a grain floats in a denser liquid */
    float air_drag; /* per second, towards the wind's velocity */
    /* A wind of over this many cells per second picks it up; 0 if none does. It then flutters. */
    float drift_speed;
    bool packs; /* between two sides of one body it is wedged, and moves with that body */
} GrainKind;

/* A loose grain. */
typedef struct {
    Vec2 position, velocity;
    uint8_t kind;     /* an index into Sand.kinds, which must not be 0 */
    float user_value; /* such as its heat */
} Grain;

typedef struct {
    Size size;
    /* These four have an element for each cell, bottom row first. */
    SolidId *solid_ids;           /* what else fills the cell; the caller keeps this up to date */
    uint8_t *resting_grain_kinds; /* the kind of the grain that rests in the cell, or 0 */
    float *resting_user_values;
    /* The body that the grain lies on, directly or through other grains, or SOLID_NONE. */
    SolidId *supporting_body_ids;
    Grain *loose_grains;
    int loose_count;
    int resting_count;
    float still_seconds; /* the time since any grain last moved */

    GrainKind *kinds; /* the caller may set these 256; they start as sand */
    Grid wind;        /* optional: the air's speed to the right in each cell */

    Random random;
    /* Sand rides on a body in whole cells. This is the fraction of a cell that each body has moved,
     * and that the sand on it has not yet followed. */
    Vec2 carry_remainders[RIGID_MAX_BODIES];
    int *queue;       /* scratch, for searches */
    uint8_t *visited; /* scratch, for searches */
} Sand;

/* Returns a tank with no sand. Check arena->failed. */
Sand sand_create(Arena *arena, Size size);
/* Adds a loose grain. Returns false if it lies in sand or a wall, or if the tank is full. */
bool sand_add_loose(Sand *sand, Grain grain);
/* Adds a resting grain. Returns false if the cell is not free, or if the tank is full. */
bool sand_add_resting(Sand *sand, int x, int y, Grain grain);
/* Removes the grain that rests in a cell, if there is one. */
void sand_remove_resting(Sand *sand, int x, int y);
/* Turns the grain that rests in a cell into a loose one with the given velocity. */
void sand_loosen(Sand *sand, int x, int y, Vec2 velocity);
/* Removes loose_grains[grain], and moves the last loose grain into its place. */
void sand_remove_loose(Sand *sand, int grain);

/* Call this after each step of `flip`, the liquid solver, which also holds the rigid bodies. It
 * moves the sand, and adds the sand's weight to the external_force of the bodies that carry it.
 * Gravity may be tilted, but must point downward. */
void sand_step(Sand *sand, const Flip *flip, Vec2 gravity, float dt);

static inline int sand_grain_count(const Sand *sand)
{
    return sand->resting_count + sand->loose_count;
}

/* Returns the grain that rests in a cell. Its kind is 0 if there is none. */
static inline Grain sand_resting_grain(const Sand *sand, int x, int y)
{
    const int cell = y * sand->size.w + x;
    return (Grain){.position = {x + 0.5f, y + 0.5f},
                   .kind = sand->resting_grain_kinds[cell],
                   .user_value = sand->resting_user_values[cell]};
}

/* Returns whether a cell holds resting sand that no body carries. Such sand acts as a wall to
 * liquid and bodies, whereas sand on a body moves with the body. */
static inline bool sand_is_static(const Sand *sand, int cell)
{
    return sand->resting_grain_kinds[cell] && !sand->supporting_body_ids[cell];
}

#endif
