/* The save dialog: asks for a file name, and asks again before replacing a file. Its state is in
 * session->overlay, and zeroing that closes it. `typing` is set once the user has begun to edit the
 * name, and `awaits_confirmation` while the dialog asks about replacing. */
#include "slosh/ui/dialogs.h"

#include "slosh/app/session_files.h"
#include "slosh/base/text.h"

#include <string.h>

enum { BOX_WIDTH = 64 }; /* in columns */

typedef enum {
    SAVE_NOTHING,
    SAVE_ACCEPT,
    SAVE_CANCEL,
    SAVE_REPLACE,      /* the answer yes to replacing a file */
    SAVE_RENAME,       /* the answer no, which goes back to the name */
    SAVE_CAPTURE,      /* makes the present state the design's start, as the key S does */
    SAVE_USE_OWN_NAME, /* fills in the name of the design's own file */
} SaveCommand;

/* Puts a name in the field, without its suffix. It starts selected, so that typing replaces it. */
static void suggest_name(Overlay *overlay, const char *name)
{
    const size_t length =
        strlen(name) - (storage_has_scene_suffix(name) ? strlen(SAVED_SCENE_SUFFIX) : 0);
    overlay->file_name[0] = '\0';
    text_append(overlay->file_name, sizeof overlay->file_name, "%.*s", (int)length, name);
    overlay->typing = overlay->awaits_confirmation = false;
}

/* Returns the name of the file that the design was opened from or last saved as, if that file is in
 * the current folder, and otherwise NULL. */
static const char *own_file_name(const Session *session)
{
    const char *path = session_file_path(session);
    path = path && strncmp(path, "./", 2) == 0 ? path + 2 : path;
    return path && !strchr(path, '/') && storage_has_scene_suffix(path) &&
                   strlen(path) < sizeof session->overlay.file_name
               ? path
               : NULL;
}

/* Suggests the name of the design's file, or else of the mode, with the first free number. A number
 * that the name already has is dropped first, so that "dam-1" gives "dam-2" and not "dam-1-1". */
void save_dialog_open(Session *session, int argument)
{
    (void)argument;
    if (session_refuses_files(session))
        return;
    /* End any stroke, whether it is made with the mouse or with the keyboard's cursor. */
    sim_release(session_sim(session));
    session->keyboard_cursor.button_held = false;
    session->overlay = (Overlay){OVERLAY_SAVE};
    session_dismiss_notice(session); /* it would cover the dialog's border */
    suggest_name(&session->overlay, own_file_name(session)
                                        ? own_file_name(session)
                                        : session_const_sim(session)->mode->name);
    char *dash = strrchr(session->overlay.file_name, '-');
    if (dash && dash[1] && !dash[1 + strspn(dash + 1, "0123456789")])
        *dash = '\0';
    suggest_name(&session->overlay,
                 storage_unused_name(session->overlay.file_name, SAVED_SCENE_SUFFIX).text);
}

void save_picture(Session *session, int argument)
{
    (void)argument;
    if (!session_refuses_files(session))
        session_write_picture(session);
}

/* Returns the name in the field, trimmed of blanks, and with the suffix added. */
static Path entered_file_name(const Overlay *overlay)
{
    const char *name = overlay->file_name + strspn(overlay->file_name, " ");
    int length = (int)strlen(name);
    while (length > 0 && name[length - 1] == ' ')
        length--;
    Path path = {""};
    text_append(path.text, sizeof path, "%.*s", length, name);
    if (length > 0 && !storage_has_scene_suffix(path.text))
        text_append(path.text, sizeof path, SAVED_SCENE_SUFFIX);
    return path;
}

static void save(Session *session, IfExists if_exists)
{
    const Path name = entered_file_name(&session->overlay);
    if (!name.text[0] || strchr(name.text, '/')) {
        session_notify(session, name.text[0]
                                    ? "a name cannot contain /; files are saved in this folder"
                                    : "type a name first");
        return;
    }
    if (session_save_file(session, name.text, if_exists) == SAVE_NAME_TAKEN)
        session->overlay.awaits_confirmation = true;
    else
        session->overlay = (Overlay){0};
}

static void run_command(Session *session, int command)
{
    if (command == SAVE_ACCEPT || command == SAVE_REPLACE)
        save(session, command == SAVE_REPLACE ? REPLACE_EXISTING : KEEP_EXISTING);
    else if (command == SAVE_CANCEL)
        session->overlay = (Overlay){0};
    else if (command == SAVE_RENAME)
        session->overlay.awaits_confirmation = false;
    else if (command == SAVE_CAPTURE && sim_has_moved(session_const_sim(session)))
        action_capture_start_state(session, /* unused */ 0);
    else if (command == SAVE_USE_OWN_NAME && own_file_name(session))
        suggest_name(&session->overlay, own_file_name(session));
}

/* Returns whether an action, which is what a click runs, is one of the dialog's own. */
bool save_dialog_owns_action(Action action)
{
    return action.handler == run_command;
}

/* Draws the name, a text cursor one column wide, and the suffix that saving will add. If the name
 * is wider than its field, its end is shown. */
static void draw_name(const UiContext *ui, const Overlay *overlay, int col, int row, int end_col)
{
    const char *suffix = storage_has_scene_suffix(overlay->file_name) ? "" : SAVED_SCENE_SUFFIX,
               *shown = overlay->file_name;
    while (*shown && ui_text_width(shown) + 1 + (int)strlen(suffix) > end_col - col)
        text_next_codepoint(&shown);
    const Pen reverse = {.reverse = true};
    const bool selected = !overlay->typing && !overlay->awaits_confirmation;
    col = ui_print(ui, col, row, end_col, selected ? reverse : ui->bold_pen, "%s", shown);
    if (overlay->typing && !overlay->awaits_confirmation)
        col = ui_print(ui, col, row, end_col, reverse, " ");
    ui_print(ui, col, row, end_col, ui->dim_pen, "%s", suffix);
}

void save_dialog_draw(const UiContext *ui, const Session *session)
{
    const Overlay *overlay = &session->overlay;
    const Size window = session->picture_window.cells;
    const bool has_moved =
        !overlay->awaits_confirmation && sim_has_moved(session_const_sim(session));
    const bool has_own_file = !overlay->awaits_confirmation && own_file_name(session);
    const int name_and_button_rows = 2, capture_rows = has_moved ? 2 : 0;
    const int own_name_or_question_rows = has_own_file || overlay->awaits_confirmation ? 1 : 0;
    const int width = min_int(BOX_WIDTH, window.w);
    const int height =
        2 * UI_BORDER + name_and_button_rows + capture_rows + own_name_or_question_rows;
    const UiRect rect = {(window.w - width) / 2, max_int(window.h - height, 0), width, height};
    const int col = rect.col + UI_TEXT_INSET, end_col = ui_right_border(rect);
    ui_draw_dialog(ui, rect, "save in this folder as", (Action){run_command, SAVE_NOTHING});
    int row = rect.row + UI_BORDER;
    draw_name(ui, overlay, col, row++, end_col);
    if (overlay->awaits_confirmation) {
        ui_print(ui, col, row++, end_col, ui->plain_pen, "That file exists. Replace it?");
        const int next_col = ui_draw_key_button(ui, col, row, end_col, "y", "replace",
                                                (Action){run_command, SAVE_REPLACE});
        ui_draw_key_button(ui, next_col, row, end_col, "n", "another name",
                           (Action){run_command, SAVE_RENAME});
        return;
    }
    if (has_moved) {
        ui_print(ui, col, row++, end_col, ui->plain_pen, "This saves things where they began.");
        ui_draw_key_button(ui, col, row++, end_col, "Tab", "save them where they are now",
                           (Action){run_command, SAVE_CAPTURE});
    }
    if (has_own_file) {
        char label[sizeof "use " + sizeof overlay->file_name] = "";
        text_append(label, sizeof label, "use %s", own_file_name(session));
        ui_draw_key_button(ui, col, row++, end_col, "Up", label,
                           (Action){run_command, SAVE_USE_OWN_NAME});
    }
    const int next_col = ui_draw_key_button(ui, col, row, end_col, "Enter", "save",
                                            (Action){run_command, SAVE_ACCEPT});
    ui_draw_key_button(ui, next_col, row, end_col, "Escape", "cancel",
                       (Action){run_command, SAVE_CANCEL});
}

/* The first character that is typed replaces the suggested name, and Ctrl-U clears the field. */
static void edit_name(Overlay *overlay, Key key)
{
    if (ui_is_text_key(key) && !overlay->typing)
        overlay->file_name[0] = '\0';
    ui_edit_text(overlay->file_name, sizeof overlay->file_name, key);
    overlay->typing = true;
}

/* Returns whether the dialog consumed the event. It leaves the keys that quit, redraw or suspend to
 * the caller. It leaves clicks too, which run the Action that save_dialog_draw gave to the place
 * clicked. It consumes the wheel, which does nothing. */
bool save_dialog_handle_event(Session *session, const Event *event)
{
    const Key key = event->key;
    if (event->kind != EVENT_KEY || dialog_passes_key(key))
        return event->kind == EVENT_WHEEL;
    /* Enter does not confirm, so that pressing it twice by accident replaces nothing. */
    if (session->overlay.awaits_confirmation)
        run_command(session, key == 'y' || key == 'Y'                        ? SAVE_REPLACE
                             : key == 'n' || key == 'N' || key == KEY_ESCAPE ? SAVE_RENAME
                                                                             : SAVE_NOTHING);
    else if (key == KEY_ENTER || key == KEY_ESCAPE)
        run_command(session, key == KEY_ENTER ? SAVE_ACCEPT : SAVE_CANCEL);
    else if (key == KEY_TAB || key == KEY_UP)
        run_command(session, key == KEY_TAB ? SAVE_CAPTURE : SAVE_USE_OWN_NAME);
    else
        edit_name(&session->overlay, key);
    return true;
}
