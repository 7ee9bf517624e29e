/* The list of built-in puzzles, and the rules that a Sim applies while it runs any puzzle. In a
 * puzzle, every edit is made at the start, and nothing that the player does reaches a running
 * world. */
#ifndef SLOSH_SIM_PUZZLES_H
#define SLOSH_SIM_PUZZLES_H

#include "slosh/formats/saved_scene.h"
#include "slosh/sim/sim.h"

enum { MAX_BUILT_IN_PUZZLES = 32, NO_PUZZLE = -1 };

typedef struct {
    const char *name, *task;
    const char *text; /* of its saved scene */
} BuiltInPuzzle;

/* Returns the BuiltInPuzzles, from the easiest to the hardest. */
Table puzzles_table(void);
const BuiltInPuzzle *puzzles_at(int index);
/* Returns the index of the built-in puzzle that has the same name, rules, physics and locked
 * entries as a saved puzzle, or NO_PUZZLE. */
int puzzles_identify(const SavedScene *saved);

/* Returns the puzzle that is being played, or NULL. */
static inline const Puzzle *sim_puzzle(const Sim *sim)
{
    const Document *document = sim->document;
    return document && document->opened_from ? document->opened_from->puzzle : NULL;
}

/* Returns its index among the built-in puzzles, or NO_PUZZLE. */
static inline int sim_built_in_puzzle(const Sim *sim)
{
    return sim_puzzle(sim) ? sim->document->opened_from->built_in_index : NO_PUZZLE;
}

/* Call this only while a puzzle is being played. */
static inline const PuzzleProgress *sim_puzzle_progress(const Sim *sim)
{
    return sim->mode->puzzle_rules.progress(sim->state);
}

/* Outside a puzzle, every tool is allowed. */
bool sim_allows_tool(const Sim *sim, int tool);
/* Lists the tools that are allowed, and returns their number. A puzzle's allowances come first. */
int sim_list_tools(const Sim *sim, int tools[MODE_MAX_ROWS]);
/* Returns what is left of one of the puzzle's allowances, less an estimate for the stroke in
 * progress. It is negative if that stroke would take too much. */
int sim_allowance_left(const Sim *sim, int allowance);

#endif
