/* The open dialog: lists the saved scenes in the current folder, and the autosave files that hold
 * unsaved designs, so that the user can open or delete one. */
#include "slosh/ui/dialogs.h"

#include "slosh/app/session_files.h"
#include "slosh/base/text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

/* Sizes are in cells. */
enum {
    MAX_WIDTH = 120,
    MAX_HEIGHT = 30,
    MAX_LIST_WIDTH = 34,
    AGE_WIDTH = 4,
    MIN_PREVIEW_WIDTH = 8
};
enum { LIST_WIDTH_PERCENT = 55 }; /* the rest of the box is for the preview */
enum { PREVIEW_GAP = 1 };         /* the column between the list and the preview */
enum { FOOTER_ROWS = 2 };         /* one about the selected file, and one of buttons */

/* The commands of run_command. A command of 0 or more is a click on the file with that index. */
enum {
    OPEN_NOTHING = -1,
    OPEN_SELECTED = -2,
    OPEN_ASK_TO_DELETE = -3,
    OPEN_CONFIRM_DELETE = -4,
    OPEN_CANCEL_DELETE = -5,
    OPEN_CLOSE = -6
};

typedef struct {
    UiRect box, list, preview;
    int first_visible; /* the index of the file in the list's top row */
} OpenLayout;

/* The list is on the left and the preview on the right, with the footer under them. A narrow box
 * has no preview. */
static OpenLayout compute_layout(const Session *session)
{
    const Size window = session->picture_window.cells;
    const int width = min_int(window.w, MAX_WIDTH), height = min_int(window.h, MAX_HEIGHT);
    OpenLayout layout = {.box = {(window.w - width) / 2, (window.h - height) / 2, width, height}};
    const int inner_width = width - 2 * UI_BORDER;
    const int list_height = max_int(height - 2 * UI_BORDER - FOOTER_ROWS, 1);
    int list_width = min_int(MAX_LIST_WIDTH, inner_width * LIST_WIDTH_PERCENT / 100);
    if (inner_width - PREVIEW_GAP - list_width < MIN_PREVIEW_WIDTH)
        list_width = inner_width;
    layout.list =
        (UiRect){layout.box.col + UI_BORDER, layout.box.row + UI_BORDER, list_width, list_height};
    layout.preview = (UiRect){layout.list.col + list_width + PREVIEW_GAP, layout.list.row,
                              max_int(inner_width - PREVIEW_GAP - list_width, 0), list_height};
    layout.first_visible =
        clamp_int(session->overlay.first_visible_line, 0,
                  max_int(session->open_dialog_files.count - layout.list.height, 0));
    return layout;
}

UiRect open_dialog_preview_rect(const Session *session)
{
    return compute_layout(session).preview;
}

const StoredFile *open_dialog_selected_file(const Session *session)
{
    return session->open_dialog_files.count > 0
               ? &session->open_dialog_files.files[session->overlay.selected_index]
               : NULL;
}

static void select_file(Session *session, int index)
{
    const OpenLayout layout = compute_layout(session);
    Overlay *overlay = &session->overlay;
    overlay->selected_index = clamp_int(index, 0, max_int(session->open_dialog_files.count - 1, 0));
    overlay->first_visible_line =
        clamp_int(layout.first_visible, overlay->selected_index - layout.list.height + 1,
                  overlay->selected_index);
    overlay->awaits_confirmation = false;
}

static void list_files(Session *session)
{
    arena_free(&session->open_dialog_files.arena);
    session->open_dialog_files = (FileList){0};
    storage_list_autosaves(&session->open_dialog_files);
    storage_list_current_folder(&session->open_dialog_files);
    if (session->open_dialog_files.arena.failed)
        session_notify(session, "out of memory, so some files are not listed");
}

/* `argument` is there only so that this can be an Action's handler. */
void open_dialog_open(Session *session, int argument)
{
    (void)argument;
    if (session_refuses_files(session))
        return;
    /* The current design is written first, so that the list shows it as it is now. */
    session_autosave(session, session->mode_index);
    autosave_flush(session->autosave);
    session->keyboard_cursor.button_held = false;
    session->overlay = (Overlay){OVERLAY_OPEN};
    list_files(session);
}

static void delete_file(Session *session, const StoredFile *file)
{
    if (unlink(file->path) == 0) {
        session_notify(session, "deleted %s", storage_base_name(file->path));
        session_note_file_deleted(session, file->path);
    } else {
        session_notify(session, "cannot delete it: %s", strerror(errno));
    }
    list_files(session);
    select_file(session, session->overlay.selected_index);
}

/* A click on a row selects it, and a second click opens it. */
static void run_command(Session *session, int command)
{
    Overlay *overlay = &session->overlay;
    const StoredFile *file = open_dialog_selected_file(session);
    const bool opens = command == OPEN_SELECTED ||
                       (command == overlay->selected_index && !overlay->awaits_confirmation);
    if (command == OPEN_CLOSE || (file && opens && session_open_file(session, file->path)))
        *overlay = (Overlay){0};
    else if (command >= 0)
        select_file(session, command);
    else if (file && command == OPEN_CONFIRM_DELETE)
        delete_file(session, file);
    else if (file && command != OPEN_NOTHING)
        overlay->awaits_confirmation = command == OPEN_ASK_TO_DELETE;
}

/* `pages` is 1 for down and -1 for up. */
static void scroll_pages(Session *session, int pages)
{
    const OpenLayout layout = compute_layout(session);
    session->overlay.first_visible_line = layout.first_visible + pages * layout.list.height;
    select_file(session, session->overlay.selected_index + pages * layout.list.height);
}

/* Whether an action belongs to the dialog, which then stays open for it. */
bool open_dialog_owns_action(Action action)
{
    return action.handler == run_command || action.handler == scroll_pages;
}

/* Writes an age such as "3d" or "now". `text` must start empty. */
static void format_age(const StoredFile *file, char *text, size_t size)
{
    static const struct {
        double seconds;
        char letter;
    } units[] = {{365 * 86400.0, 'y'}, {86400, 'd'}, {3600, 'h'}, {60, 'm'}};
    const double age = difftime(time(NULL), file->modified.tv_sec);
    for (int i = 0; i < COUNT(units) && !*text; i++)
        if (age >= units[i].seconds)
            text_append(text, size, "%.0f%c", floor(age / units[i].seconds), units[i].letter);
    if (!*text)
        text_append(text, size, "now");
}

/* An autosave file's name is mostly a date, so its label gives only the mode that is in the name.
 * `text` must start empty. */
static void format_label(const StoredFile *file, char *text, size_t size)
{
    const char *name = storage_base_name(file->path);
    for (int i = 0; file->is_autosave && i < mode_count() && !*text; i++)
        if (strstr(name, mode_at(i)->name))
            text_append(text, size, "unsaved %s", mode_at(i)->name);
    if (!*text)
        text_append(text, size, "%.*s", (int)(strlen(name) - strlen(SAVED_SCENE_SUFFIX)), name);
}

static void draw_row(const UiContext *ui, UiRect list, int row, const StoredFile *file,
                     bool selected)
{
    char label[NAME_MAX + 1] = "", age[16] = "";
    format_label(file, label, sizeof label);
    format_age(file, age, sizeof age);
    const int end_col = list.col + list.width;
    Pen pen = file->is_autosave ? ui->accent_pen : ui->plain_pen;
    pen.bold = false;
    pen.reverse = selected;
    /* The row is blanked first, so that a selection highlights all of it. */
    ui_print(ui, list.col, row, end_col, pen, "%*s", list.width, "");
    ui_print(ui, list.col + 1, row, end_col - AGE_WIDTH, pen, "%s", label);
    ui_print(ui, max_int(end_col - AGE_WIDTH, list.col), row, end_col, selected ? pen : ui->dim_pen,
             "%*s", AGE_WIDTH, age);
}

static void draw_footer(const UiContext *ui, const Session *session, OpenLayout layout)
{
    const StoredFile *file = open_dialog_selected_file(session);
    const int row = layout.list.row + layout.list.height, end_col = ui_right_border(layout.box);
    int col = layout.box.col + UI_TEXT_INSET;
    if (file && session->overlay.awaits_confirmation) {
        ui_print(ui, col, row, end_col, ui->bold_pen, "Delete %s?", storage_base_name(file->path));
        col = ui_draw_key_button(ui, col, row + 1, end_col, "y", "delete permanently",
                                 (Action){run_command, OPEN_CONFIRM_DELETE});
        ui_draw_key_button(ui, col, row + 1, end_col, "n", "keep",
                           (Action){run_command, OPEN_CANCEL_DELETE});
        return;
    }
    if (file) {
        ui_print(ui, col, row, end_col, ui->dim_pen, "%s", storage_base_name(file->path));
        col = ui_draw_key_button(ui, col, row + 1, end_col, "Enter", "open",
                                 (Action){run_command, OPEN_SELECTED});
        col = ui_draw_key_button(ui, col, row + 1, end_col, "x", "delete",
                                 (Action){run_command, OPEN_ASK_TO_DELETE});
    }
    ui_draw_key_button(ui, col, row + 1, end_col, "Escape", "close",
                       (Action){run_command, OPEN_CLOSE});
}

void open_dialog_draw(const UiContext *ui, const Session *session)
{
    const OpenLayout layout = compute_layout(session);
    const FileList *files = &session->open_dialog_files;
    const UiRect list = layout.list, preview = layout.preview;
    const int end_index = min_int(layout.first_visible + list.height, files->count);
    ui_draw_dialog(ui, layout.box, "open", (Action){run_command, OPEN_NOTHING});
    if (files->count == 0)
        ui_draw_paragraph(ui,
                          (UiRect){layout.box.col + UI_TEXT_INSET, list.row,
                                   layout.box.width - 2 * UI_TEXT_INSET, list.height},
                          ui->plain_pen,
                          "This folder has no saved scenes, and there is no unsaved work. "
                          "Draw something, then press s to save it.");
    for (int i = layout.first_visible; i < end_index; i++) {
        const int row = list.row + i - layout.first_visible;
        draw_row(ui, list, row, &files->files[i], i == session->overlay.selected_index);
        ui_add_click_area(ui, list.col, row, list.col + list.width, (Action){run_command, i});
    }
    for (int row = 0; row < preview.height && !session->overlay.awaits_confirmation; row++)
        ui_add_click_area(ui, preview.col, preview.row + row, preview.col + preview.width,
                          (Action){run_command, OPEN_SELECTED});
    draw_footer(ui, session, layout);
    ui_draw_scroll_buttons(ui, layout.box, layout.first_visible > 0, end_index < files->count,
                           scroll_pages);
}

static void handle_key(Session *session, Key key)
{
    const int step = (key == KEY_DOWN || key == 'j') - (key == KEY_UP || key == 'k');
    if (session->overlay.awaits_confirmation)
        run_command(session, key == 'y' || key == 'Y' ? OPEN_CONFIRM_DELETE : OPEN_CANCEL_DELETE);
    else if (step)
        select_file(session, session->overlay.selected_index + step);
    else if (key == KEY_PAGE_DOWN || key == KEY_PAGE_UP)
        scroll_pages(session, key == KEY_PAGE_DOWN ? 1 : -1);
    else if (key == KEY_ENTER)
        run_command(session, OPEN_SELECTED);
    else if (key == 'x' || key == KEY_BACKSPACE)
        run_command(session, OPEN_ASK_TO_DELETE);
    else if (key == KEY_ESCAPE || key == 'O')
        run_command(session, OPEN_CLOSE);
}

/* Returns whether the dialog consumed the event. Clicks reach it through its click areas. `q` still
 * quits, and the keys that dialog_passes_key accepts keep their usual meanings too. */
bool open_dialog_handle_event(Session *session, const Event *event)
{
    if (event->kind == EVENT_WHEEL)
        select_file(session, session->overlay.selected_index - event->wheel_notches);
    if (event->kind != EVENT_KEY || event->key == 'q' || dialog_passes_key(event->key))
        return event->kind == EVENT_WHEEL;
    handle_key(session, event->key);
    return true;
}
