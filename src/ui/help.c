/* The help overlay: the current scene's mouse and arrow controls, the keys, and the modes. It fits
 * an 80x24 terminal, and scrolls in a smaller one. A click on a key's name presses that key. */
#include "slosh/base/text.h"
#include "slosh/ui/keys.h"
#include "slosh/ui/overlays.h"

#include <string.h>

/* Widths are in columns. An entry is a label, such as a key's name, and then its description. */
enum { BOX_WIDTH = 80, KEY_COLUMN_WIDTH = 39 };
enum { CONTROL_LABEL_WIDTH = 14, KEY_LABEL_WIDTH = 10, MODE_LABEL_WIDTH = 12 };
/* The help's first lines say what the mouse buttons and the arrow keys do. */
enum { LEFT_BUTTON_LINE, RIGHT_BUTTON_LINE, ARROWS_LINE };

/* Lines are counted from the top of the help's text, before scrolling. */
typedef struct {
    const UiContext *ui;
    UiRect rect;
    int key_lines;    /* the height of the list of keys */
    int mode_columns; /* with one column, each mode has a description too */
    int first_key_line, first_mode_line;
    int max_scroll, scroll;
} HelpLayout;

/* In a puzzle, these explain its marks and its par, in place of the line for the arrow keys. */
static const struct {
    const char *label, *text;
} PUZZLE_LINES[] = {
    {"yellow box", "a goal; a thing counts as inside once its centre is"},
    {"corner marks", "the thing that a goal is about"},
    {"red crosses", "nothing may be built here"},
    {"par", "the material that a good solution uses; a joint counts 10"},
};

static bool is_in_puzzle(const Session *session)
{
    return sim_puzzle(session_const_sim(session)) != NULL;
}

/* Returns NULL for a binding that has no entry. */
static const char *entry_text(const Session *session, const KeyBinding *binding)
{
    if (binding->is_off_in_kiosk && session->settings->terminal.is_kiosk)
        return NULL;
    return is_in_puzzle(session) ? binding->puzzle_help : binding->help;
}

/* `ui` may be NULL if nothing will be drawn. The modes get a line each if that fits the window, and
 * are otherwise packed into columns. */
static HelpLayout compute_layout(const UiContext *ui, const Session *session)
{
    const Size window = session->picture_window.cells;
    const int width = min_int(BOX_WIDTH, window.w), key_columns = window.w >= BOX_WIDTH ? 2 : 1;
    int key_entries = 0;
    for (int i = 0; i < keys_count(); i++)
        key_entries += entry_text(session, keys_at(i)) != NULL;
    const int control_lines = ARROWS_LINE + (is_in_puzzle(session) ? COUNT(PUZZLE_LINES) : 1);
    HelpLayout layout = {ui, .key_lines = (key_entries + key_columns - 1) / key_columns};
    const int text_width = width - UI_TEXT_INSET - UI_BORDER;
    const int packed_columns = max_int(text_width / MODE_LABEL_WIDTH, 1),
              packed_lines = (mode_count() + packed_columns - 1) / packed_columns;
    /* There is a blank line before the keys and another before the modes, unless leaving them out
     * saves scrolling. */
    const int spare_lines =
        window.h - 2 * UI_BORDER - control_lines - layout.key_lines - packed_lines;
    layout.first_key_line = control_lines + (spare_lines != 0);
    layout.first_mode_line =
        layout.first_key_line + layout.key_lines + (spare_lines < 0 || spare_lines > 1);
    const bool fits_mode_list = layout.first_mode_line + mode_count() + 2 * UI_BORDER <= window.h;
    layout.mode_columns = fits_mode_list ? 1 : packed_columns;
    const int lines =
        layout.first_mode_line + (mode_count() + layout.mode_columns - 1) / layout.mode_columns;
    const int height = min_int(lines + 2 * UI_BORDER, window.h);
    layout.rect = (UiRect){(window.w - width) / 2, (window.h - height) / 2, width, height};
    layout.max_scroll = lines - max_int(height - 2 * UI_BORDER, 1);
    layout.scroll = min_int(session->overlay.first_visible_line, layout.max_scroll);
    return layout;
}

/* Returns the action of the key that a word of a label names, such as "u" or "Space". For a word
 * that names no key, it returns `fallback`. */
static Action action_for_key_name(const char *word, int length, Action fallback)
{
    char name[KEY_LABEL_WIDTH] = "";
    text_append(name, sizeof name, "%.*s", length, word);
    const Action action = keys_action(length == 1 ? (Key)*word : event_parse_key_name(name));
    return action.handler ? action : fallback;
}

static void draw_entry(const HelpLayout *layout, int line, int indent, Pen pen, const char *label,
                       int label_width, const char *text, Action action)
{
    const UiRect rect = layout->rect;
    const int row = rect.row + UI_BORDER + line - layout->scroll,
              col = rect.col + UI_TEXT_INSET + indent;
    const int end_col = ui_right_border(rect);
    if (row <= rect.row || row >= ui_bottom_border(rect))
        return;
    ui_print(layout->ui, col, row, end_col, pen, "%s", label);
    const int after =
        ui_print(layout->ui, col + label_width, row, end_col, layout->ui->plain_pen, "%s", text);
    ui_add_click_area(layout->ui, col, row, after, action);
}

/* A label may name several keys, as "u U" does, with a phrase for each in the description, as in
 * "undo, redo". A click on a name or on its phrase then runs that key's action. */
static void draw_key_entry(const HelpLayout *layout, int line, int indent,
                           const KeyBinding *binding, const char *text)
{
    const Action first = action_for_key_name(binding->label, (int)strcspn(binding->label, " "),
                                             (Action){binding->handler, binding->keys[0].argument});
    const int label_width = max_int(KEY_LABEL_WIDTH, (int)strlen(binding->label) + 1);
    draw_entry(layout, line, indent, layout->ui->bold_pen, binding->label, label_width, text,
               first);
    const UiRect rect = layout->rect;
    const int row = rect.row + UI_BORDER + line - layout->scroll,
              col = rect.col + UI_TEXT_INSET + indent;
    if (row <= rect.row || row >= ui_bottom_border(rect))
        return;
    const char *phrase = text;
    for (const char *word = binding->label; *word;) {
        const int word_length = (int)strcspn(word, " "), phrase_length = (int)strcspn(phrase, ",");
        const int word_col = col + (int)(word - binding->label),
                  phrase_col = col + label_width + (int)(phrase - text);
        const Action action = action_for_key_name(word, word_length, first);
        ui_add_click_area(layout->ui, word_col, row, word_col + word_length, action);
        ui_add_click_area(layout->ui, phrase_col, row,
                          min_int(phrase_col + phrase_length, ui_right_border(rect)), action);
        word += word_length + strspn(word + word_length, " ");
        phrase += phrase_length + strspn(phrase + phrase_length, ", ");
    }
}

/* Draws one of the first lines, which say what the mouse buttons and the arrow keys do. */
static void draw_control_entry(const HelpLayout *layout, int line, const char *label,
                               const char *text, Action action)
{
    const int indent = 0;
    draw_entry(layout, line, indent, layout->ui->accent_pen, label, CONTROL_LABEL_WIDTH, text,
               action);
}

static void draw_tool_entry(const HelpLayout *layout, int line, const char *button, const Sim *sim,
                            int tool)
{
    char text[128] = "";
    text_append(text, sizeof text, "%s (%s tool)", action_tool_help(sim, tool),
                sim->mode->tools[tool].name);
    draw_control_entry(layout, line, button, text, (Action){action_select_tool, tool});
}

void help_draw(const UiContext *ui, const Session *session)
{
    const HelpLayout layout = compute_layout(ui, session);
    const Sim *sim = session_const_sim(session);
    ui_draw_box(ui, layout.rect, "slosh help");
    draw_tool_entry(&layout, LEFT_BUTTON_LINE, "left button", sim, sim->tool);
    draw_tool_entry(&layout, RIGHT_BUTTON_LINE, "right button", sim,
                    sim_button_tool(sim, /* right_button */ true));
    for (int i = 0; is_in_puzzle(session) && i < COUNT(PUZZLE_LINES); i++)
        draw_control_entry(&layout, ARROWS_LINE + i, PUZZLE_LINES[i].label, PUZZLE_LINES[i].text,
                           (Action){action_ignore});
    if (!is_in_puzzle(session))
        draw_control_entry(&layout, ARROWS_LINE, "arrow keys", action_arrows_help(sim),
                           keys_action(KEY_RIGHT));
    /* The keys run down each column, and the modes along each line. */
    for (int i = 0, entry = 0; i < keys_count(); i++) {
        const char *text = entry_text(session, keys_at(i));
        if (!text)
            continue;
        draw_key_entry(&layout, layout.first_key_line + entry % layout.key_lines,
                       entry / layout.key_lines * KEY_COLUMN_WIDTH, keys_at(i), text);
        entry++;
    }
    for (int i = 0; i < mode_count(); i++) {
        char label[MODE_LABEL_WIDTH] = "";
        text_append(label, sizeof label, "%c %s", mode_key(i), mode_at(i)->name);
        draw_entry(&layout, layout.first_mode_line + i / layout.mode_columns,
                   i % layout.mode_columns * MODE_LABEL_WIDTH,
                   i == session->mode_index ? ui->accent_pen : ui->dim_pen, label, MODE_LABEL_WIDTH,
                   layout.mode_columns == 1 ? mode_at(i)->help : "",
                   (Action){action_select_mode, i});
    }
    ui_print(ui, layout.rect.col + UI_BORDER, ui_bottom_border(layout.rect),
             ui_right_border(layout.rect), ui->dim_pen,
             " the physics: slosh(7), by 'man 7 slosh' ");
    ui_draw_scroll_buttons(ui, layout.rect, layout.scroll > 0, layout.scroll < layout.max_scroll,
                           help_scroll);
}

static void scroll_by(Session *session, HelpLayout layout, int lines)
{
    session->overlay.first_visible_line = clamp_int(layout.scroll + lines, 0, layout.max_scroll);
}

void help_scroll(Session *session, int pages)
{
    const HelpLayout layout = compute_layout(/* ui */ NULL, session);
    /* One line of the old page stays in view. */
    const int page_lines = max_int(layout.rect.height - 2 * UI_BORDER - 1, 1);
    scroll_by(session, layout, pages * page_lines);
}

/* Returns whether the help consumed the event. If it needs no scrolling, the arrow keys and the
 * wheel keep their usual meanings. */
bool help_handle_event(Session *session, const Event *event)
{
    const HelpLayout layout = compute_layout(/* ui */ NULL, session);
    const int step = event->kind == EVENT_WHEEL ? -event->wheel_notches
                                                : (event->key == KEY_DOWN) - (event->key == KEY_UP);
    scroll_by(session, layout, step);
    return layout.max_scroll > 0 && step != 0;
}
