/* Sand among walls, rigid bodies and liquid. A grain is either resting, when it fills one cell, or
 * loose, when it is a moving point. The solver never creates or loses a grain. Lengths are in cells
 * and times are in seconds. */
#ifndef SLOSH_PHYSICS_SAND_H
#define SLOSH_PHYSICS_SAND_H

#include "slosh/physics/flip.h"

#define SAND_DENSITY 1.6f /* relative to water */

/* A loose grain. */
typedef struct {
    Vec2 position, velocity;
    uint8_t kind; /* user data, which must not be 0; all kinds move alike */
} Grain;

typedef struct {
    Size size;
    /* These three have an element for each cell, bottom row first. */
    SolidId *solid_ids;           /* what else fills the cell; the caller keeps this up to date */
    uint8_t *resting_grain_kinds; /* the kind of the grain that rests in the cell, or 0 */
    /* The body that the grain lies on, directly or through other grains, or SOLID_NONE. */
    SolidId *supporting_body_ids;
    Grain *loose_grains;
    int loose_count;
    int resting_count;
    float still_seconds; /* the time since any grain last moved */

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
bool sand_add_resting(Sand *sand, int x, int y, uint8_t kind);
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

/* Returns whether a cell holds resting sand that no body carries. Such sand acts as a wall to
 * liquid and bodies, whereas sand on a body moves with the body. */
static inline bool sand_is_static(const Sand *sand, int cell)
{
    return sand->resting_grain_kinds[cell] && !sand->supporting_body_ids[cell];
}

#endif
