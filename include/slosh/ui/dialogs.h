/* The save dialog, the finder, and the open dialog with its preview. While one is up, it takes
 * every key except those that quit, redraw or suspend. An Action is what a key or a click runs: a
 * function of the type ActionHandler, and its argument. */
#ifndef SLOSH_UI_DIALOGS_H
#define SLOSH_UI_DIALOGS_H

#include "slosh/ui/ui.h"

/* The save dialog, in save_dialog.c. */
ActionHandler save_dialog_open;
ActionHandler save_picture; /* needs no dialog, as it always takes a new name */
void save_dialog_draw(const UiContext *ui, const Session *session);
/* Returns whether the dialog consumed the event. */
bool save_dialog_handle_event(Session *session, const Event *event);
/* Whether an action belongs to the dialog, which then stays open for it. */
bool save_dialog_owns_action(Action action);

/* The finder, in finder.c. */
void finder_draw(const UiContext *ui, const Session *session);
/* Returns whether the finder consumed the event. */
bool finder_handle_event(Session *session, const Event *event);

/* The open dialog, in open_dialog.c. */
ActionHandler open_dialog_open;
void open_dialog_draw(const UiContext *ui, const Session *session);
/* Returns whether the dialog consumed the event. */
bool open_dialog_handle_event(Session *session, const Event *event);
/* Whether an action belongs to the dialog, which then stays open for it. */
bool open_dialog_owns_action(Action action);
/* Returns the selected file, or NULL if the list is empty. */
const StoredFile *open_dialog_selected_file(const Session *session);
/* Returns the cells that the dialog leaves free for the preview. */
UiRect open_dialog_preview_rect(const Session *session);

/* The open dialog's picture of the selected file, in preview.c. It is cached until the file, the
 * preview's size or the terminal changes. A zeroed Preview is ready to use. */
typedef struct {
    Arena arena;
    uint64_t cache_key; /* a hash of everything that the cached picture depends on */
    Cells cells;
    Error error; /* why the file cannot be shown; otherwise STATUS_OK */
} Preview;

void preview_draw(Preview *preview, const UiContext *ui, const Session *session,
                  RenderOptions render_options);
void preview_free(Preview *preview);

/* Whether a key keeps its usual meaning while a dialog is open. */
static inline bool dialog_passes_key(Key key)
{
    return key == KEY_CONTROL('c') || key == KEY_CONTROL('l') || key == KEY_CONTROL('z');
}

#endif
