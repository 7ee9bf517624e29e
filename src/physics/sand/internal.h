/* What the files of the sand solver share. sand.c describes the method. Lengths are in cells. A
 * resting grain fills one cell, and a loose grain is a moving point. For each cell,
 * resting_grain_kinds is 0 if no grain rests there, and solid_ids is SOLID_NONE, SOLID_WALL or 1 +
 * the index of a body. */
#ifndef SLOSH_PHYSICS_SAND_INTERNAL_H
#define SLOSH_PHYSICS_SAND_INTERNAL_H

#include "slosh/physics/sand.h"

static const float SUBMERGED_WEIGHT_RATIO = 0.6f; /* weight in liquid, over weight in air */

/* The values that are constant during one step. */
typedef struct {
    const Flip *flip; /* the liquid and the bodies in the same tank */
    Vec2 gravity;
    float dt;
    /* On the steepest stable slope, the cells of horizontal run for each cell of drop. */
    float left_repose_run, right_repose_run; /* for a slope that falls to the left or the right */
    float erosion_speed; /* liquid that is faster than this, in cells per second, picks grains up */
} SandStep;

static inline bool sand_in_bounds(const Sand *sand, int x, int y)
{
    return x >= 0 && x < sand->size.w && y >= 0 && y < sand->size.h;
}

/* Returns whether a cell is in the tank and holds no sand, wall or body. */
static inline bool sand_is_cell_free(const Sand *sand, int x, int y)
{
    const int cell = y * sand->size.w + x;
    return sand_in_bounds(sand, x, y) && !(sand->resting_grain_kinds[cell] | sand->solid_ids[cell]);
}

/* Returns whether a loose grain may be at a point. It ignores the cells that bodies fill, because
 * loose grains collide with the bodies' exact shapes. */
static inline bool sand_is_point_open(const Sand *sand, float point_x, float point_y)
{
    const int x = floor_int(point_x), y = floor_int(point_y), cell = y * sand->size.w + x;
    return sand_in_bounds(sand, x, y) && !sand->resting_grain_kinds[cell] &&
           sand->solid_ids[cell] != SOLID_WALL;
}

static inline Vec2 sand_cell_centre(int x, int y)
{
    return vec2(x + 0.5f, y + 0.5f);
}

/* Returns the value of Sand.supporting_body_ids for a grain that rests in a cell: 1 + the index of
 * the body at the bottom of its column of grains, or SOLID_NONE if there is no body there. */
static inline SolidId sand_find_support(const Sand *sand, int x, int y)
{
    const int below = (y - 1) * sand->size.w + x;
    if (y == 0 || sand->solid_ids[below] == SOLID_WALL)
        return SOLID_NONE;
    return sand->resting_grain_kinds[below] ? sand->supporting_body_ids[below]
                                            : sand->solid_ids[below];
}

/* cells.c */
/* Returns the body that would wedge a grain which packs in this cell, or SOLID_NONE. */
SolidId sand_wedging_body(const Sand *sand, int x, int y);
/* Returns -1 or 1 if a grain in this cell would roll left or right, and 0 if it is stable. */
int sand_roll_direction(const Sand *sand, const SandStep *step, int x, int y);

/* grains.c */
void sand_move_loose_grains(Sand *sand, const SandStep *step);
/* Puts a grain to rest in a nearby free cell, or adds it as a loose grain if there is none. */
void sand_deposit(Sand *sand, Grain grain);

#endif
