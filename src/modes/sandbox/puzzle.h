/* The functions that judge a puzzle in the sandbox mode, by file. */
#ifndef SLOSH_MODES_SANDBOX_PUZZLE_H
#define SLOSH_MODES_SANDBOX_PUZZLE_H

#include "selection.h"

/* budget.c: what the player's part of the design costs. The first three are PuzzleRules' callbacks.
 */
bool sandbox_can_allow_tool(int tool);
bool sandbox_check_puzzle_design(const void *state, Error *error);
float sandbox_estimate_stroke(const Pointer *pointer, float path_length);
/* Enters the cost in Sandbox.puzzle_progress. Call it once the world has been built. */
void sandbox_measure_budget(Sandbox *sandbox);

/* goals.c */
/* Call this once the world has been built. */
void sandbox_begin_goals(Sandbox *sandbox);
/* Call this on every tick, even while the world is at rest. */
void sandbox_step_goals(Sandbox *sandbox);
/* Whether ticks are still needed, to decide the outcome or to celebrate it. */
bool sandbox_are_goals_active(const Sandbox *sandbox);

#endif
