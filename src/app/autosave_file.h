/* The autosave file of one unsaved design. These functions block on the disk, so they are called
 * from the autosave's writer thread. The state folder is where autosave files are kept:
 * $XDG_STATE_HOME/slosh or ~/.local/state/slosh. */
#ifndef SLOSH_APP_AUTOSAVE_FILE_H
#define SLOSH_APP_AUTOSAVE_FILE_H

#include "slosh/app/storage.h"
#include "slosh/base/error.h"

/* A file is replaced or removed only while it still holds what this process last saw there, because
 * another slosh may have resumed it, or the user may have edited it. */
typedef struct {
    char *path;              /* NULL for none */
    uint64_t last_seen_hash; /* of the contents */
    /* The file is another design's autosave that already had the same text. This design shares it,
     * and never changes or removes it. */
    bool belongs_to_other_design;
} TrackedFile;

/* A zeroed AutosaveFile has no file yet. */
typedef struct {
    TrackedFile in_state_folder;
    TrackedFile in_temporary_folder; /* used while the state folder cannot be written */
} AutosaveFile;

typedef enum { AUTOSAVE_NOWHERE, AUTOSAVE_STATE_FOLDER, AUTOSAVE_TEMPORARY_FOLDER } AutosavePlace;

/* Writes the text in the state folder, or failing that in the temporary folder, and returns where
 * it went. Unless that is the state folder, `error` says why not. A new file's name begins with
 * `stem`. */
AutosavePlace autosave_file_write(AutosaveFile *file, const char *stem, const Bytes *text,
                                  Error *error);
/* Removes the design's autosave files. If the user has just saved it, `saved_text` and `saved_path`
 * say what and where, and another autosave file with that text is removed too. Otherwise both are
 * empty. */
void autosave_file_remove(AutosaveFile *file, const Bytes *saved_text, const char *saved_path);
/* Frees the memory, and leaves the files on disk. */
void autosave_file_free(AutosaveFile *file);

#endif
