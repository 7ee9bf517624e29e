/* What a session remembers of each built-in puzzle: its score, the player's latest work, and the
 * best solution. It is all in memory, which is all that a kiosk has. A `puzzle` is an index into
 * the built-in puzzles. */
#ifndef SLOSH_APP_PUZZLE_RECORDS_H
#define SLOSH_APP_PUZZLE_RECORDS_H

#include "slosh/app/puzzle_files.h"

/* A zeroed PuzzleRecords remembers nothing, and uses no files. */
typedef struct {
    bool uses_files; /* what it does not remember is looked for in the state folder */
    Arena arena;     /* it must outlast the Sims, whose documents refer to its scenes */
    PuzzleScores scores;
    struct PuzzleRecord {
        const LoadedScene *bare, *best_solution; /* NULL until they are needed */
        Document latest_work;                    /* its opened_from is NULL if there is none */
    } of[MAX_BUILT_IN_PUZZLES];
} PuzzleRecords;

typedef enum { START_WITH_LATEST_WORK, START_BARE, START_WITH_BEST_SOLUTION } PuzzleStart;

/* Reads the scores from the state folder, and looks there for the player's work from now on. */
void puzzle_records_use_files(PuzzleRecords *records);
/* Remembers the Sim's design, if it is that of a built-in puzzle. Call it before the design leaves
 * the screen. */
void puzzle_records_update(PuzzleRecords *records, const Sim *sim);
/* Enters a solution, given as the text of a saved scene. */
void puzzle_records_add_solution(PuzzleRecords *records, int puzzle, int material_used,
                                 const char *text);
/* Returns the mode that a puzzle is in, or NULL on failure. */
const Mode *puzzle_records_mode(PuzzleRecords *records, int puzzle, Error *error);
/* Starts a puzzle in a Sim of that mode. */
bool puzzle_records_start(PuzzleRecords *records, Sim *sim, int puzzle, PuzzleStart start,
                          Error *error);
void puzzle_records_free(PuzzleRecords *records);

#endif
