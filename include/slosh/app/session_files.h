/* Saving and opening scene files while the program runs. Failures are shown as notices in the
 * status line. */
#ifndef SLOSH_APP_SESSION_FILES_H
#define SLOSH_APP_SESSION_FILES_H

#include "slosh/app/session.h"

typedef enum { SAVE_DONE, SAVE_NAME_TAKEN, SAVE_FAILED } SaveResult;

/* Saves the current design under `name` in the current folder. With KEEP_EXISTING, a name that is
 * taken gives SAVE_NAME_TAKEN and no notice. */
SaveResult session_save_file(Session *session, const char *name, IfExists if_exists);
/* Saves the current design as MODE-N.slosh, with the first N that is free. */
void session_save_numbered_file(Session *session);
/* Writes the picture to MODE-N.png, and says so in a notice. */
void session_write_picture(Session *session);
/* Opens a saved scene, and switches to its mode. */
bool session_open_file(Session *session, const char *path);

#endif
