/* Remembers the player's work on each built-in puzzle, and starts a puzzle from it. The latest work
 * is kept as its Document, with its id, so that it goes on using the same autosave file. */
#include "slosh/app/puzzle_records.h"

#include "slosh/app/saved_file.h"

void puzzle_records_use_files(PuzzleRecords *records)
{
    records->uses_files = true;
    records->scores = puzzle_files_read_scores();
}

void puzzle_records_update(PuzzleRecords *records, const Sim *sim)
{
    if (sim_built_in_puzzle(sim) == NO_PUZZLE)
        return;
    Document *work = &records->of[sim_built_in_puzzle(sim)].latest_work;
    Design design = work->opened_from
                        ? work->design
                        : design_create(&records->arena, sim->document->design.stage_size);
    if (records->arena.failed)
        return;
    design_copy(&design, &sim->document->design);
    *work = *sim->document;
    work->design = design;
}

void puzzle_records_add_solution(PuzzleRecords *records, int puzzle, int material_used,
                                 const char *text)
{
    Error ignored;
    if (puzzle_scores_add(&records->scores, puzzle, material_used))
        records->of[puzzle].best_solution =
            saved_file_parse_puzzle(&records->arena, puzzle, text, &ignored);
}

const Mode *puzzle_records_mode(PuzzleRecords *records, int puzzle, Error *error)
{
    struct PuzzleRecord *record = &records->of[puzzle];
    if (!record->bare)
        record->bare =
            saved_file_parse_puzzle(&records->arena, puzzle, puzzles_at(puzzle)->text, error);
    return record->bare ? record->bare->mode : NULL;
}

bool puzzle_records_start(PuzzleRecords *records, Sim *sim, int puzzle, PuzzleStart start,
                          Error *error)
{
    struct PuzzleRecord *record = &records->of[puzzle];
    if (start == START_WITH_BEST_SOLUTION) {
        if (!record->best_solution && records->uses_files)
            record->best_solution = puzzle_files_load(&records->arena, puzzle, FIND_BEST_SOLUTION);
        return record->best_solution ? sim_start_loaded(sim, record->best_solution, error)
                                     : error_failure(error, "no solution of this puzzle was found");
    }
    if (start == START_WITH_LATEST_WORK && record->latest_work.opened_from)
        return sim_start_document(sim, &record->latest_work, error);
    const LoadedScene *work = start == START_WITH_LATEST_WORK && records->uses_files
                                  ? puzzle_files_load(&records->arena, puzzle, FIND_LATEST_WORK)
                                  : NULL;
    return puzzle_records_mode(records, puzzle, error) &&
           sim_start_loaded(sim, work ? work : record->bare, error);
}

void puzzle_records_free(PuzzleRecords *records)
{
    arena_free(&records->arena);
    *records = (PuzzleRecords){0};
}
