/* The built-in puzzles' files in the state folder. Each solution is a saved scene of its own,
 * puzzles/NAME-USED.slosh, where USED is the material that it uses. So a listing of that folder is
 * the player's progress, and several copies of slosh can share it. Work that has not solved its
 * puzzle is in an ordinary autosave file. A `puzzle` is an index into the built-in puzzles. */
#ifndef SLOSH_APP_PUZZLE_FILES_H
#define SLOSH_APP_PUZZLE_FILES_H

#include "slosh/app/storage.h"
#include "slosh/sim/puzzles.h"

/* A zeroed PuzzleScore is that of an unsolved puzzle. */
typedef struct {
    bool is_solved;
    int material_used; /* by the best solution */
} PuzzleScore;

typedef struct {
    PuzzleScore of[MAX_BUILT_IN_PUZZLES];
} PuzzleScores;

typedef enum { FIND_LATEST_WORK, FIND_BEST_SOLUTION } PuzzleFileSearch;

PuzzleScores puzzle_files_read_scores(void);
/* Returns the first unsolved puzzle from `first` on, wrapping round, or NO_PUZZLE. */
int puzzle_scores_first_unsolved(const PuzzleScores *scores, int first);
/* Enters a solution. Returns whether it is better than any before it. */
bool puzzle_scores_add(PuzzleScores *scores, int puzzle, int material_used);

/* Returns what the name of an autosave file for this puzzle begins with. */
Path puzzle_files_autosave_stem(int puzzle);
/* Reads the newest work or the best solution, or returns NULL if there is none. A file that is
 * damaged, or whose rules are not this puzzle's, is passed over. */
LoadedScene *puzzle_files_load(Arena *arena, int puzzle, PuzzleFileSearch search);
/* Writes a solution, and gives its path. Equal solutions share a file. On failure it sets errno. */
bool puzzle_files_write_solution(int puzzle, int material_used, const Bytes *text, Path *path);

#endif
