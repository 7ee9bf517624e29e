/* Names, writes and removes autosave files. They go in the state folder, which is usually
 * ~/.local/state/slosh, or failing that in the temporary folder. `text` is a design, written as a
 * saved scene. If that text is already in another design's file in the state folder, the two
 * designs share the file, and only its first owner may change it. */
#include "autosave_file.h"

#include "slosh/base/table.h"
#include "slosh/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_NAME_NUMBER = 100000 }; /* the number tells apart files made in the same second */

static void forget_file(TrackedFile *file)
{
    free(file->path);
    *file = (TrackedFile){0};
}

/* Whether the file is this design's own, and still holds what this process last saw there. Another
 * slosh or the user may have changed it since. */
static bool may_modify(const TrackedFile *file)
{
    return file->path && !file->belongs_to_other_design &&
           storage_file_has_hash(file->path, file->last_seen_hash);
}

static void remove_file(TrackedFile *file)
{
    if (may_modify(file))
        (void)unlink(file->path);
    forget_file(file);
}

static void set_file(TrackedFile *file, const char *path, uint64_t hash, bool shared)
{
    char *copy = strdup(path);
    free(file->path);
    *file = (TrackedFile){.path = copy, .last_seen_hash = hash, .belongs_to_other_design = shared};
}

/* Finds a file in the state folder that holds exactly this text. The file at the path `except`,
 * which may be empty, is passed over. */
static bool find_copy(const Bytes *text, const char *except, Path *found)
{
    const uint64_t hash = bytes_hash(0, text->data, text->size);
    FileList list = {0};
    storage_list_autosaves(&list);
    *found = (Path){""};
    for (const StoredFile *file = list.files; file && file < list.files + list.count; file++)
        if (!found->text[0] && file->size == text->size &&
            storage_file_has_hash(file->path, hash) && !storage_is_same_file(file->path, except))
            text_append(found->text, sizeof *found, "%s", file->path);
    arena_free(&list.arena);
    return found->text[0];
}

/* Replaces the file if this process may modify it. Otherwise it creates a new one in `folder`,
 * named `name_prefix` and then STEM-DATE-TIME.slosh, with a number added if that name is taken. */
static bool write_file(TrackedFile *file, const char *folder, const char *name_prefix,
                       const char *stem, const Bytes *text)
{
    const uint64_t hash = bytes_hash(0, text->data, text->size);
    if (may_modify(file)) {
        const bool replaced = storage_write(file->path, text, REPLACE_EXISTING);
        file->last_seen_hash = replaced ? hash : file->last_seen_hash;
        return replaced;
    }
    const time_t now = time(NULL);
    char date[32];
    (void)strftime(date, sizeof date, "%Y%m%d-%H%M%S", localtime_r(&now, &(struct tm){0}));
    /* The loop goes on for as long as the only trouble is that the name is taken. */
    errno = EEXIST;
    for (int number = 1; errno == EEXIST && number < MAX_NAME_NUMBER; number++) {
        Path path = {""};
        text_append(path.text, sizeof path, "%s%s%s-%s", folder, name_prefix, stem, date);
        if (number > 1)
            text_append(path.text, sizeof path, "-%d", number);
        text_append(path.text, sizeof path, SAVED_SCENE_SUFFIX);
        if (access(path.text, F_OK) == 0) {
            errno = EEXIST;
        } else if (storage_write(path.text, text, KEEP_EXISTING)) {
            set_file(file, path.text, hash, /* shared */ false);
            return true;
        }
    }
    return false;
}

/* Writes nothing if a file in the state folder has the text already. On failure it leaves errno
 * set. */
static bool write_in_state_folder(TrackedFile *file, const char *stem, const Bytes *text)
{
    const Path folder = storage_state_folder();
    Path copy;
    if (find_copy(text, "", &copy)) {
        const bool is_own =
            file->path && !file->belongs_to_other_design && strcmp(copy.text, file->path) == 0;
        if (!is_own)
            remove_file(file);
        set_file(file, copy.text, bytes_hash(0, text->data, text->size), !is_own);
        return true;
    }
    storage_make_folder(folder);
    errno = ENOENT; /* in case there is no state folder, because $HOME is not set */
    return folder.text[0] && write_file(file, folder.text, "", stem, text);
}

/* Returns where the text went. Unless that is the state folder, `error` says why not. */
AutosavePlace autosave_file_write(AutosaveFile *file, const char *stem, const Bytes *text,
                                  Error *error)
{
    if (write_in_state_folder(&file->in_state_folder, stem, text)) {
        remove_file(&file->in_temporary_folder);
        return AUTOSAVE_STATE_FOLDER;
    }
    const int saved_errno = errno;
    const Path folder = storage_state_folder();
    error_failure(error, "cannot write in %.200s: %s", folder.text[0] ? folder.text : "$HOME",
                  strerror(saved_errno));
    return write_file(&file->in_temporary_folder, storage_temporary_folder().text, "slosh-", stem,
                      text)
               ? AUTOSAVE_TEMPORARY_FOLDER
               : AUTOSAVE_NOWHERE;
}

/* Removes a design's autosave files. `saved_text` and `saved_path` say what the user has just saved
 * and where, or are both empty. Another autosave file with the saved text is removed too, as it is
 * no longer needed. */
void autosave_file_remove(AutosaveFile *file, const Bytes *saved_text, const char *saved_path)
{
    /* The user may have saved over the autosave file itself, which must then stay. */
    TrackedFile *const owned[] = {&file->in_state_folder, &file->in_temporary_folder};
    for (int i = 0; i < COUNT(owned); i++) {
        if (owned[i]->path && storage_is_same_file(owned[i]->path, saved_path))
            forget_file(owned[i]);
        remove_file(owned[i]);
    }
    Path copy;
    if (saved_text->size > 0 && find_copy(saved_text, saved_path, &copy))
        (void)unlink(copy.text);
}

void autosave_file_free(AutosaveFile *file)
{
    forget_file(&file->in_state_folder);
    forget_file(&file->in_temporary_folder);
}
