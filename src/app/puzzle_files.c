/* Finds, reads and writes the built-in puzzles' files in the state folder. */
#include "slosh/app/puzzle_files.h"

#include "slosh/app/saved_file.h"
#include "slosh/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_COPY_NUMBER = 10000 }; /* of a puzzle's solutions that use the same amount */
enum { NO_NUMBER = -1, MAX_NUMBER_DIGITS = 9 };

/* The result is empty if there is no state folder. */
static Path solutions_folder(void)
{
    Path folder = storage_state_folder();
    if (folder.text[0])
        text_append(folder.text, sizeof folder, "puzzles/");
    return folder;
}

static void list_solutions(FileList *list)
{
    const Path folder = solutions_folder();
    if (folder.text[0])
        storage_list_folder(list, folder);
}

/* For a file named STEM-NUMBER and so on, returns the number, and otherwise NO_NUMBER. */
static int number_after_stem(const char *path, const char *stem)
{
    const char *name = storage_base_name(path);
    if (strncmp(name, stem, strlen(stem)) != 0 || name[strlen(stem)] != '-')
        return NO_NUMBER;
    const char *number = name + strlen(stem) + 1;
    const size_t digits = strspn(number, "0123456789");
    return digits > 0 && digits <= MAX_NUMBER_DIGITS ? (int)strtol(number, NULL, 10) : NO_NUMBER;
}

bool puzzle_scores_add(PuzzleScores *scores, int puzzle, int material_used)
{
    PuzzleScore *score = &scores->of[puzzle];
    const bool is_best = !score->is_solved || material_used < score->material_used;
    if (is_best)
        *score = (PuzzleScore){.is_solved = true, .material_used = material_used};
    return is_best;
}

PuzzleScores puzzle_files_read_scores(void)
{
    PuzzleScores scores = {0};
    FileList list = {0};
    list_solutions(&list);
    for (int i = 0; i < list.count; i++) {
        for (int puzzle = 0; puzzle < puzzles_table().count; puzzle++) {
            const int used = number_after_stem(list.files[i].path, puzzles_at(puzzle)->name);
            if (used != NO_NUMBER)
                puzzle_scores_add(&scores, puzzle, used);
        }
    }
    arena_free(&list.arena);
    return scores;
}

int puzzle_scores_first_unsolved(const PuzzleScores *scores, int first)
{
    const int count = puzzles_table().count;
    for (int i = 0; i < count; i++)
        if (!scores->of[(first + i) % count].is_solved)
            return (first + i) % count;
    return NO_PUZZLE;
}

Path puzzle_files_autosave_stem(int puzzle)
{
    Path stem = {""};
    text_append(stem.text, sizeof stem, "puzzle-%s", puzzles_at(puzzle)->name);
    return stem;
}

/* The list has the newest file first. */
LoadedScene *puzzle_files_load(Arena *arena, int puzzle, PuzzleFileSearch search)
{
    const Path autosave_stem = puzzle_files_autosave_stem(puzzle);
    FileList list = {0};
    list_solutions(&list);
    if (search == FIND_LATEST_WORK)
        storage_list_autosaves(&list);
    LoadedScene *found = NULL;
    int found_number = NO_NUMBER;
    for (int i = 0; i < list.count; i++) {
        const StoredFile *file = &list.files[i];
        const int number = number_after_stem(
            file->path, file->is_autosave ? autosave_stem.text : puzzles_at(puzzle)->name);
        const bool is_better = !found || (search == FIND_BEST_SOLUTION && number < found_number);
        Error ignored;
        LoadedScene *loaded =
            number != NO_NUMBER && is_better ? saved_file_read(arena, file->path, &ignored) : NULL;
        if (loaded && loaded->built_in_index == puzzle) {
            found = loaded;
            found_number = number;
        }
    }
    arena_free(&list.arena);
    return found;
}

bool puzzle_files_write_solution(int puzzle, int material_used, const Bytes *text, Path *path)
{
    const Path folder = solutions_folder();
    const uint64_t hash = bytes_hash(0, text->data, text->size);
    storage_make_folder(folder);
    /* The loop goes on for as long as the only trouble is that the name is taken. */
    errno = folder.text[0] ? EEXIST : ENOENT;
    for (int copy = 1; errno == EEXIST && copy < MAX_COPY_NUMBER; copy++) {
        *path = folder;
        text_append(path->text, sizeof *path, "%s-%d", puzzles_at(puzzle)->name, material_used);
        if (copy > 1)
            text_append(path->text, sizeof *path, "-%d", copy);
        text_append(path->text, sizeof *path, SAVED_SCENE_SUFFIX);
        /* A file that has the text already is written again, which makes it the latest work. */
        if (storage_write(path->text, text,
                          storage_file_has_hash(path->text, hash) ? REPLACE_EXISTING
                                                                  : KEEP_EXISTING))
            return true;
    }
    return false;
}
