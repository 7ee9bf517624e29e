/* Writing and listing saved scenes on disk. Writes are atomic: a file appears whole or not at all.
 * A function that fails leaves errno set. A folder's name ends in a slash, or is empty for the
 * current folder. */
#ifndef SLOSH_APP_STORAGE_H
#define SLOSH_APP_STORAGE_H

#include "slosh/base/arena.h"
#include "slosh/base/bytes.h"

#include <limits.h>
#include <time.h>

#define SAVED_SCENE_SUFFIX ".slosh"

typedef struct {
    char text[PATH_MAX];
} Path;

/* Returns the state folder, where autosave files are kept: $XDG_STATE_HOME/slosh/ or
 * ~/.local/state/slosh/. It is empty if neither variable gives a path. */
Path storage_state_folder(void);
/* Returns $TMPDIR/, or else /tmp/. */
Path storage_temporary_folder(void);
/* Creates a folder and its parents, ignoring errors. */
void storage_make_folder(Path folder);
bool storage_is_in_state_folder(const char *path);
bool storage_is_same_file(const char *path, const char *other);
bool storage_has_scene_suffix(const char *path);
/* Returns the part of a path after its last slash. */
const char *storage_base_name(const char *path);

/* Returns the first of STEM-1SUFFIX, STEM-2SUFFIX and so on that is not in the current folder. */
Path storage_unused_name(const char *stem, const char *suffix);

typedef enum { KEEP_EXISTING, REPLACE_EXISTING } IfExists;

/* With KEEP_EXISTING, it fails with EEXIST if the file exists. */
bool storage_write(const char *path, const Bytes *text, IfExists if_exists);
/* Whether the file can be read, and bytes_hash of its contents is `hash`. */
bool storage_file_has_hash(const char *path, uint64_t hash);

typedef struct {
    const char *path;
    bool is_autosave; /* it is in the state folder */
    struct timespec modified;
    size_t size; /* in bytes */
} StoredFile;

/* A zeroed FileList is empty. */
typedef struct {
    Arena arena;
    StoredFile *files; /* sorted with the newest first */
    int count, capacity;
} FileList;

/* These two add a folder's .slosh files to the list, if the folder can be read. Check
 * list->arena.failed. The second adds nothing if the current folder is the state folder. */
void storage_list_autosaves(FileList *list);
void storage_list_current_folder(FileList *list);
/* Does the same for any other folder. */
void storage_list_folder(FileList *list, Path folder);

#endif
