/* The rules of a puzzle, and how far a run has come towards solving it. A puzzle is a saved scene
 * whose design has locked entries, which the player cannot change. Lengths and areas are in design
 * units. slosh(5) describes the lines that these types are read from. */
#ifndef SLOSH_BASE_PUZZLE_H
#define SLOSH_BASE_PUZZLE_H

#include "slosh/base/geometry.h"

enum {
    PUZZLE_MAX_GOALS = 4,
    PUZZLE_MAX_ALLOWANCES = 8,
    PUZZLE_MAX_HINTS = 3,
    PUZZLE_MAX_NO_BUILD_ZONES = 8,
    PUZZLE_MAX_NAME_BYTES = 20,
    PUZZLE_MAX_TEXT_BYTES = 200, /* of a task, a tip or a hint */
    PUZZLE_DEFAULT_TIME_LIMIT = 60,
    PUZZLE_CELEBRATION_SECONDS = 4,
};

typedef enum {
    /* These two are about a material, and Goal.amount is its area in the region. */
    GOAL_OVER,
    GOAL_UNDER,
    /* The rest are about a body or a part, which is called the goal's subject. */
    GOAL_INSIDE,  /* its centre is in the region */
    GOAL_INTACT,  /* Goal.amount is the percentage of it that must be left, in one piece */
    GOAL_TURNING, /* Goal.amount is the least turns a minute, in either direction */
} GoalKind;

/* A condition that must hold for a time. */
typedef struct {
    GoalKind kind;
    int material;   /* an index into the mode's materials */
    int subject_id; /* of a body or a part in the design */
    Box region;
    float amount, seconds;
} Goal;

/* How much of a tool the player may use: an area, a length of rope, or a number of joints. */
typedef struct {
    int tool; /* an index into Mode.tools */
    float amount;
} Allowance;

typedef struct {
    const char *name, *task;
    const char *tip; /* shown while the player builds, or NULL */
    const char *hints[PUZZLE_MAX_HINTS];
    Goal goals[PUZZLE_MAX_GOALS];
    Allowance allowances[PUZZLE_MAX_ALLOWANCES];
    Box no_build_zones[PUZZLE_MAX_NO_BUILD_ZONES];
    int hint_count, goal_count, allowance_count, no_build_zone_count;
    float par;        /* the material that a good solution uses, or 0 if none is given */
    float time_limit; /* seconds */
} Puzzle;

typedef enum {
    OUTCOME_UNDECIDED,
    OUTCOME_SOLVED,
    OUTCOME_OUT_OF_TIME, /* too little time is left for a goal to hold */
    OUTCOME_STOPPED,     /* nothing moves any more */
    OUTCOME_DAMAGED,     /* too little of a goal's subject is left */
    OUTCOME_ILLEGAL,     /* a file gave a design that the rules do not allow */
} PuzzleOutcome;

typedef struct {
    float value; /* what is compared with Goal.amount */
    bool is_met;
    bool was_met_at_start; /* so it is something to keep, and not to reach */
    float held_seconds;    /* since it was last not met */
    Box subject_bounds;    /* all zero if it has no subject, or if that has gone */
} GoalProgress;

typedef struct {
    /* These two measure the player's part of the design. */
    int used[PUZZLE_MAX_ALLOWANCES];
    int material_used; /* the total that is compared with Puzzle.par */

    PuzzleOutcome outcome; /* it does not change once it is decided */
    float decided_seconds; /* since then */
    int failed_goal;       /* the index of the goal that a failure is due to */
    GoalProgress goals[PUZZLE_MAX_GOALS];
} PuzzleProgress;

/* Whether a run has ended without meeting a goal. */
static inline bool puzzle_outcome_is_failure(PuzzleOutcome outcome)
{
    return outcome == OUTCOME_OUT_OF_TIME || outcome == OUTCOME_STOPPED ||
           outcome == OUTCOME_DAMAGED;
}

static inline bool goal_has_subject(const Goal *goal)
{
    return goal->kind >= GOAL_INSIDE;
}

static inline bool goal_has_region(const Goal *goal)
{
    return goal->kind <= GOAL_INSIDE;
}

/* Returns the index of a tool's allowance, or -1 if it has none. */
static inline int puzzle_find_allowance(const Puzzle *puzzle, int tool)
{
    for (int i = 0; i < puzzle->allowance_count; i++)
        if (puzzle->allowances[i].tool == tool)
            return i;
    return -1;
}

#endif
