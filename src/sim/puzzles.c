/* The list of built-in puzzles, and the tools that a puzzle allows. */
#include "slosh/sim/puzzles.h"

#include "embedded_files.h"
#include "slosh/base/design_lock.h"

Table puzzles_table(void)
{
    return TABLE(embedded_puzzles, embedded_puzzle_count);
}

const BuiltInPuzzle *puzzles_at(int index)
{
    return &embedded_puzzles[index];
}

/* Unused entries of these arrays are zero, and their members have no padding. */
static uint64_t hash_rules(const SavedScene *saved)
{
    const Puzzle *puzzle = saved->puzzle;
    const ModeChoices *choices = &saved->choices;
    const Size sizes[] = {saved->design.header.world_size, choices->requested_grid};
    uint64_t hash = bytes_hash(design_locked_hash(&saved->design), sizes, sizeof sizes);
    hash = bytes_hash(hash, &choices->scene, sizeof choices->scene);
    for (int i = 0; i < saved->mode->param_count; i++) {
        const ParamValues *given = &choices->loaded_scene_params;
        const double value = given->is_set[i] ? given->values[i]
                                              : mode_param_default(saved->mode, choices->scene, i);
        hash = bytes_hash(hash, &value, sizeof value);
    }
    hash = bytes_hash(hash, puzzle->goals, sizeof puzzle->goals);
    hash = bytes_hash(hash, puzzle->allowances, sizeof puzzle->allowances);
    hash = bytes_hash(hash, puzzle->no_build_zones, sizeof puzzle->no_build_zones);
    return bytes_hash(hash, &puzzle->time_limit, sizeof puzzle->time_limit);
}

/* A user may have made another puzzle from a copy of a built-in one, so the name is not enough. */
int puzzles_identify(const SavedScene *saved)
{
    const int index = table_find(puzzles_table(), saved->puzzle->name);
    Arena arena = {0};
    SavedScene original;
    Error ignored;
    const bool matches = index >= 0 &&
                         saved_scene_read(&original, &arena, puzzles_at(index)->text,
                                          (ModeLookup){.required_mode = saved->mode}, &ignored) &&
                         hash_rules(&original) == hash_rules(saved);
    arena_free(&arena);
    return matches ? index : NO_PUZZLE;
}

bool sim_allows_tool(const Sim *sim, int tool)
{
    const PuzzleRules *rules = &sim->mode->puzzle_rules;
    return !sim_puzzle(sim) || tool == rules->select_tool || tool == rules->remove_tool ||
           puzzle_find_allowance(sim_puzzle(sim), tool) >= 0;
}

int sim_list_tools(const Sim *sim, int tools[MODE_MAX_ROWS])
{
    const Puzzle *puzzle = sim_puzzle(sim);
    int count = 0;
    for (; count < (puzzle ? puzzle->allowance_count : sim->mode->tool_count); count++)
        tools[count] = puzzle ? puzzle->allowances[count].tool : count;
    if (puzzle) {
        tools[count++] = sim->mode->puzzle_rules.select_tool;
        tools[count++] = sim->mode->puzzle_rules.remove_tool;
    }
    return count;
}
