/* The parameter panel: a slider for each parameter of the scene, or while something is selected,
 * for each of its settings. It is in the top right corner, and is one of the overlays, the boxes
 * that are drawn over the picture. A Pen is the colours and attributes of text. */
#include "slosh/ui/overlays.h"

#include "slosh/base/text.h"

#include <string.h>

/* Widths are in columns. */
enum { BOX_WIDTH = 42, VALUE_WIDTH = 10, CLOSE_BUTTON_WIDTH = 3, MIN_SLIDER_WIDTH = 4 };
/* The footer has the selected parameter's range, its help text, and a line about the keys. */
enum { HELP_LINES = 2, FOOTER_LINES = HELP_LINES + 2 };
enum { BORDER_ROWS = 2 * UI_BORDER };
enum { MIN_PARAM_ROWS = 2 }; /* in a short window, the footer shrinks to keep this many in view */

typedef struct {
    Setting rows[MODE_MAX_ROWS];
    int count, selected; /* `selected` is an index into `rows` */
    bool is_for_selection;
    UiRect rect;
    int visible_rows, first_visible; /* the part of `rows` that is in view */
    int footer_lines;
    int slider_col, slider_width; /* the width is 0 if there is no space for sliders */
} PanelLayout;

static void list_rows(PanelLayout *layout, const Sim *sim)
{
    _Static_assert((int)MAX_SETTINGS <= (int)MODE_MAX_ROWS, "the settings fit");
    layout->count = sim_list_settings(sim, layout->rows);
    layout->is_for_selection = layout->count > 0;
    for (int i = 0; !layout->is_for_selection && i < sim->mode->param_count; i++)
        if (mode_uses_param(sim->mode, sim->choices.scene, i))
            layout->rows[layout->count++] =
                (Setting){&sim->mode->params[i], sim_param_value(sim, i)};
}

/* For a row that is one of the mode's parameters. */
static int param_index(const Sim *sim, const Param *param)
{
    return (int)(param - sim->mode->params);
}

static PanelLayout compute_layout(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const Size window = session->picture_window.cells;
    PanelLayout layout = {0};
    list_rows(&layout, sim);
    int name_width = 0;
    for (int i = 0; i < layout.count; i++)
        name_width = max_int(name_width, (int)strlen(layout.rows[i].param->name));
    layout.selected = clamp_int(session->overlay.selected_index, 0, layout.count - 1);
    /* With little space beside the panel, leave a third of the height under it for the picture and
     * for the info box, which shows measurements. */
    const bool is_narrow =
        window.w < BOX_WIDTH + (session->shows_info_box ? INFO_BOX_WIDTH : BOX_WIDTH / 2);
    const int top = sim->camera.covered_top_rows;
    const int height = is_narrow ? (window.h - top) * 2 / 3 : window.h - top;
    layout.footer_lines = clamp_int(height - BORDER_ROWS - MIN_PARAM_ROWS, 0, FOOTER_LINES);
    layout.visible_rows = clamp_int(height - BORDER_ROWS - layout.footer_lines, 1, layout.count);
    layout.first_visible =
        clamp_int(layout.selected - layout.visible_rows / 2, 0, layout.count - layout.visible_rows);
    const int width = min_int(BOX_WIDTH, window.w);
    layout.rect = (UiRect){window.w - width, top, width,
                           layout.visible_rows + layout.footer_lines + BORDER_ROWS};
    /* A row reads "|> name slider value |". */
    layout.slider_col = layout.rect.col + (int)strlen("|> ") + name_width + (int)strlen(" ");
    const int value_col = window.w - (int)strlen(" |") - VALUE_WIDTH;
    layout.slider_width = value_col - (int)strlen(" ") - layout.slider_col;
    if (layout.slider_width < MIN_SLIDER_WIDTH)
        layout.slider_width = 0;
    return layout;
}

/* Returns the cells that the panel covers, or an empty rectangle if it is closed. */
UiRect panel_rect(const Session *session)
{
    return session->overlay.kind == OVERLAY_PANEL ? compute_layout(session).rect : (UiRect){0};
}

static void draw_row(const UiContext *ui, PanelLayout layout, int row, Setting setting,
                     bool selected)
{
    const Param *param = setting.param;
    const double value = setting.value;
    const int end_col = ui_right_border(layout.rect);
    const Pen pen = selected ? ui->accent_pen : ui->plain_pen;
    ui_print(ui, layout.rect.col + UI_BORDER, row, end_col, pen, "%c %s", selected ? '>' : ' ',
             param->name);
    const int knob = (int)lround(param_to_fraction(param, value) * (layout.slider_width - 1));
    for (int i = 0; i < layout.slider_width; i++) {
        /* In Unicode, these are a horizontal line and a black square. */
        const uint32_t track = ui->can_use_unicode ? 0x2500 : '-',
                       handle = ui->can_use_unicode ? 0x25a0 : 'O';
        cells_put_char(ui->cells, layout.slider_col + i, row, i == knob ? handle : track,
                       i <= knob ? pen : ui->dim_pen);
    }
    char text[32] = "";
    if (param->value_names)
        text_append(text, sizeof text, "%s", param->value_names[(int)value]);
    else
        text_append(text, sizeof text, "%0*.7g", param->min_digits, value);
    ui_print(ui, max_int(end_col - 1 - VALUE_WIDTH, layout.rect.col + UI_BORDER), row, end_col, pen,
             "%*s", VALUE_WIDTH, text);
}

static double default_value(PanelLayout layout, const Sim *sim)
{
    const Param *param = layout.rows[layout.selected].param;
    return layout.is_for_selection
               ? param->default_value
               : mode_param_default(sim->mode, sim->choices.scene, param_index(sim, param));
}

static void describe_range(char *text, size_t size, const Param *param, double by_default)
{
    for (int i = 0; param->value_names && i <= param->max; i++)
        text_append(text, size, "%s%s", i > 0 ? ", " : "", param->value_names[i]);
    if (!param->value_names)
        text_append(text, size, "%.7g to %.7g%s%s, default %.7g", param->min, param->max,
                    *param->unit ? " " : "", param->unit, by_default);
}

static void draw_footer(const UiContext *ui, PanelLayout layout, const Sim *sim)
{
    const Param *param = layout.rows[layout.selected].param;
    const int col = layout.rect.col + UI_TEXT_INSET, end_col = ui_right_border(layout.rect);
    const char *help = param->help;
    for (int line = 0; line < layout.footer_lines; line++) {
        const int row = layout.rect.row + UI_BORDER + layout.visible_rows + line;
        if (line == 0) {
            char range[2 * BOX_WIDTH] = "";
            describe_range(range, sizeof range, param, default_value(layout, sim));
            ui_print(ui, col, row, end_col, ui->dim_pen, "%s", range);
        } else if (line <= HELP_LINES) {
            const int length = ui_wrap_byte_count(help, end_col - col);
            ui_print(ui, col, row, end_col, ui->plain_pen, "%.*s", length, help);
            help += length + (help[length] == ' ');
        } else {
            ui_print(ui, col, row, end_col, ui->dim_pen, "%s",
                     param->value_names ? "use arrows, or click"
                                        : "use arrows or type; Backspace resets");
        }
    }
}

void panel_draw(const UiContext *ui, const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const PanelLayout layout = compute_layout(session);
    /* `top` is the row of the first parameter, which may have scrolled out of view. */
    const int top = layout.rect.row + UI_BORDER - layout.first_visible;
    const int end_col = ui_right_border(layout.rect);
    char title[64] = "";
    if (layout.is_for_selection && !sim_describe_selection(sim))
        text_append(title, sizeof title, "all your joints"); /* in a puzzle */
    else if (layout.is_for_selection)
        text_append(title, sizeof title, "selected %s", sim_describe_selection(sim));
    else
        text_append(title, sizeof title, "%s parameters", sim->mode->name);
    if (layout.visible_rows < layout.count)
        text_append(title, sizeof title, " %d/%d", layout.selected + 1, layout.count);
    ui_draw_box(ui, layout.rect, title);
    ui_print(ui, end_col - CLOSE_BUTTON_WIDTH, layout.rect.row, end_col, ui->accent_pen, " x ");
    for (int i = layout.first_visible; i < layout.first_visible + layout.visible_rows; i++)
        draw_row(ui, layout, top + i, layout.rows[i], i == layout.selected);
    if (session->overlay.typing) {
        const int width = max_int((int)strlen(session->overlay.typed_value), VALUE_WIDTH);
        ui_print(ui, end_col - 1 - width, top + layout.selected, end_col, (Pen){.reverse = true},
                 "%*s_", width, session->overlay.typed_value);
    }
    draw_footer(ui, layout, sim);
}

static Setting selected_row(const Session *session)
{
    const PanelLayout layout = compute_layout(session);
    return layout.rows[layout.selected];
}

/* Sets the selected row. NAN resets it to its default. The flag `from_panel` has the program print,
 * on exit, a command line that restores a parameter's value. */
static void set_selected(Session *session, double value)
{
    Sim *sim = session_sim(session);
    const PanelLayout layout = compute_layout(session);
    const Param *param = layout.rows[layout.selected].param;
    Error error;
    if (layout.is_for_selection)
        sim_change_setting(sim, param, isnan(value) ? param->default_value : value);
    else if (isnan(value) ? sim_reset_param(sim, param_index(sim, param), &error)
                          : sim_set_param(sim, param_index(sim, param), value, &error))
        mode_choices_current_params(&sim->choices)->from_panel = true;
    else
        session_show_error(session, &error);
}

static void step_selected(Session *session, int steps)
{
    const Setting row = selected_row(session);
    set_selected(session, param_step(row.param, row.value, steps));
}

static bool is_backspace(Key key)
{
    return key == KEY_BACKSPACE || key == KEY_CONTROL('h');
}

static bool is_one_of(Key key, const char *characters)
{
    return key > ' ' && key <= '~' && strchr(characters, (int)key);
}

/* Handles a key while a value is being typed, and returns whether it consumed the key. Enter sets
 * the value, and Backspace deletes a character. Any other key that cannot be part of a number
 * cancels the typing, as does Backspace when nothing is left. */
static bool handle_typing_key(Session *session, Key key)
{
    Overlay *overlay = &session->overlay;
    const size_t length = strlen(overlay->typed_value);
    if (is_one_of(key, "0123456789.,+-eE")) {
        text_append(overlay->typed_value, sizeof overlay->typed_value, "%c", (char)key);
        return true;
    }
    if (is_backspace(key) && length > 0) {
        overlay->typed_value[length - 1] = '\0';
        return true;
    }
    double value;
    Error error;
    if (key == KEY_ENTER && length > 0) {
        if (!param_parse(selected_row(session).param, overlay->typed_value, &value, &error)) {
            session_show_error(session, &error);
            return true;
        }
        set_selected(session, value);
    }
    overlay->typing = false;
    return key == KEY_ENTER || key == KEY_ESCAPE || is_backspace(key);
}

/* A value that is a word is not typed, and steps to the next word instead. */
static void begin_typing(Session *session)
{
    const Setting row = selected_row(session);
    if (row.param->value_names) {
        set_selected(session, row.value < row.param->max ? row.value + 1 : 0);
        return;
    }
    session->overlay.typing = true;
    session->overlay.typed_value[0] = '\0';
}

static bool handle_key(Session *session, Key key)
{
    Overlay *overlay = &session->overlay;
    const PanelLayout layout = compute_layout(session);
    const int last = layout.count - 1;
    const Param *param = layout.rows[layout.selected].param;
    const bool starts_number =
        !param->value_names && is_one_of(key, param->min < 0 ? "0123456789.-" : "0123456789.");
    if (!overlay->typing && starts_number)
        begin_typing(session);
    if (overlay->typing && handle_typing_key(session, key))
        return true;
    if (key == KEY_UP || key == KEY_DOWN)
        overlay->selected_index = key == KEY_DOWN
                                      ? (layout.selected < last ? layout.selected + 1 : 0)
                                      : (layout.selected > 0 ? layout.selected - 1 : last);
    else if (key == KEY_LEFT || key == KEY_RIGHT)
        step_selected(session, key == KEY_RIGHT ? 1 : -1);
    else if (is_backspace(key))
        set_selected(session, NAN);
    else if (key == KEY_ENTER)
        begin_typing(session);
    else
        return false;
    return true;
}

static void set_from_slider(Session *session, PanelLayout layout, int col)
{
    if (layout.slider_width > 0)
        set_selected(session, param_from_fraction(selected_row(session).param,
                                                  saturate((col - layout.slider_col) /
                                                           (layout.slider_width - 1.0f))));
}

/* Returns whether the panel consumed the event. Other overlays find what a click hits by running
 * their drawing code again. The panel works that out from its layout instead, because a slider also
 * needs drags. */
bool panel_handle_event(Session *session, const Event *event)
{
    Overlay *overlay = &session->overlay;
    if (event->kind == EVENT_KEY)
        return handle_key(session, event->key);
    const PanelLayout layout = compute_layout(session);
    if (event->kind == EVENT_DRAG || event->kind == EVENT_RELEASE) {
        const bool was_dragging = overlay->dragging_slider;
        if (was_dragging && event->kind == EVENT_DRAG)
            set_from_slider(session, layout, event->col);
        overlay->dragging_slider &= event->kind == EVENT_DRAG;
        return was_dragging;
    }
    overlay->dragging_slider = overlay->typing = false;
    if (event->col < layout.rect.col || event->row < layout.rect.row ||
        event->row >= layout.rect.row + layout.rect.height)
        return false;
    const int line = event->row - layout.rect.row - UI_BORDER; /* -1 on the top border */
    if (line < 0 && event->kind == EVENT_PRESS &&
        event->col >= ui_right_border(layout.rect) - CLOSE_BUTTON_WIDTH)
        *overlay = (Overlay){0};
    if (line < 0 || line >= layout.visible_rows)
        return true;
    /* In a list that scrolls, selecting moves the rows under the mouse, so there the wheel adjusts
     * the selected parameter, and not the one under the mouse. */
    if (event->kind == EVENT_PRESS || layout.visible_rows == layout.count)
        overlay->selected_index = layout.first_visible + line;
    if (event->kind == EVENT_WHEEL) {
        step_selected(session, event->wheel_notches);
    } else if (event->col > layout.slider_col + layout.slider_width) { /* on the value */
        begin_typing(session);
    } else if (event->col >= layout.slider_col - 1) { /* on or just beside the slider */
        overlay->dragging_slider = true;
        set_from_slider(session, layout, event->col);
    }
    return true;
}
