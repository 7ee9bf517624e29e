/* The status line at the bottom of the screen. From the left it has the mode, the scene and the
 * tools, and then a notice (a temporary message) or as many hints about keys as fit. Its right end
 * has the menu, the help, the arrows, and the keys for changing mode and quitting. A click on an
 * item runs its action. A pen is a set of colours and attributes, and keys_action returns the
 * action that a key runs. */
#include "slosh/base/text.h"
#include "slosh/ui/keys.h"
#include "slosh/ui/overlays.h"

#include <string.h>

enum { GAP = 2 };              /* columns between items */
enum { NEAR_TOOLS = 3 };       /* this many tools after the current one have a higher priority */
enum { MAX_OTHER_ITEMS = 24 }; /* more than there are besides the tools */
enum { MAX_ITEMS = MODE_MAX_ROWS + MAX_OTHER_ITEMS }; /* a mode has at most MODE_MAX_ROWS tools */
enum { ARROW_PITCH = 2 };                           /* columns from one arrow symbol to the next */
enum { MIN_SCENE_WIDTH = 6, MAX_SCENE_WIDTH = 24 }; /* columns for the scene's name */
/* At this many columns or more, the arrows and the keys for modes and quitting are always shown. */
enum { STANDARD_WIDTH = 80 };

/* The items' priorities, highest first. An item that does not fit is left out whole, except that
 * the scene's name may be shortened. */
typedef enum {
    PRIORITY_ALWAYS,
    PRIORITY_MODE,
    PRIORITY_STATE, /* paused, zoomed, between two taps, at rest, or a changed speed */
    PRIORITY_CURRENT_TOOL,
    PRIORITY_TOOLS_LABEL,
    PRIORITY_SCENE,
    PRIORITY_MENU,
    PRIORITY_EDITING,       /* undo and save, and a shape other than freehand */
    PRIORITY_NARROW_ARROWS, /* the NARROW priorities apply below STANDARD_WIDTH */
    PRIORITY_HELP,
    PRIORITY_NARROW_QUIT,
    PRIORITY_SHAPE, /* of the next stroke: freehand, line, box or disc */
    PRIORITY_SCENES_KEY,
    PRIORITY_FIRST_TOOL_SHAPE, /* the shape, while the mode's first tool is in use */
    PRIORITY_RIGHT_BUTTON_TOOL,
    PRIORITY_PUZZLES_KEY,
    PRIORITY_NARROW_MODES,
    PRIORITY_ARROWS_HELP,
    PRIORITY_NEAR_TOOLS,
    PRIORITY_TOOL_HELP,
    PRIORITY_ZOOM_AND_FIND_KEYS,
    PRIORITY_FAR_TOOLS,
    PRIORITY_COUNT,
} Priority;

/* An item is two pieces of text, each with its own pen: usually a key and what it does. */
typedef struct {
    Priority priority;
    int gap; /* columns before it */
    char head[64], tail[64];
    const Pen *head_pen, *tail_pen;
    Action action;
    bool is_arrows; /* its tail is the four arrows, each of which is a button */
    int width;      /* including its gap; 0 if it is left out */
} StatusItem;

typedef struct {
    const UiContext *ui;
    const Session *session;
    StatusItem items[MAX_ITEMS];
    int count;
    int current_tool_item; /* the index in `items` of the current tool */
    int first_right_item;  /* items from here on are right-aligned, so that they never move */
} StatusLine;

static StatusItem *add_item(StatusLine *line, Priority priority, const char *head, const char *tail,
                            Action action)
{
    StatusItem *item = &line->items[line->count];
    *item = (StatusItem){.priority = priority,
                         .gap = line->count > 0 ? GAP : 0,
                         .head_pen = &line->ui->plain_pen,
                         .tail_pen = &line->ui->dim_pen,
                         .action = action};
    text_append(item->head, sizeof item->head, "%s", head);
    text_append(item->tail, sizeof item->tail, "%s", tail);
    line->count++;
    return item;
}

static bool is_in_puzzle(const StatusLine *line)
{
    return sim_puzzle(session_const_sim(line->session)) != NULL;
}

static void add_mode_and_scene(StatusLine *line)
{
    const Session *session = line->session;
    const Sim *sim = session_const_sim(session);
    StatusItem *mode = add_item(line, PRIORITY_MODE, sim_puzzle(sim) ? "puzzle" : sim->mode->name,
                                "", keys_action('m'));
    mode->head_pen = &line->ui->accent_pen;
    if (sim_built_in_puzzle(sim) != NO_PUZZLE)
        text_append(mode->head, sizeof mode->head, " %d", sim_built_in_puzzle(sim) + 1);
    StatusItem *scene = add_item(line, PRIORITY_SCENE, "", "", keys_action('m'));
    text_append(scene->head, MAX_SCENE_WIDTH + 1, "%s", session_scene_label(session));
    scene->head_pen = &line->ui->bold_pen;
    scene->gap = 1;
}

/* The label before the tools says "mouse" until the user has clicked, and then gives the key that
 * changes the tool. With no mouse, it gives the keys of the keyboard cursor. */
static void add_tools_label(StatusLine *line)
{
    if (is_in_puzzle(line) && line->session->settings->terminal.report_mouse)
        return;
    /* The zoom takes the label's space, so that it does not take the menu's. */
    const Priority priority =
        session_const_sim(line->session)->camera.level > 0 ? PRIORITY_HELP : PRIORITY_TOOLS_LABEL;
    if (!line->session->settings->terminal.report_mouse)
        add_item(line, priority, "hjkl Enter", "", keys_action('?'));
    else
        add_item(line, priority, line->session->has_clicked ? "t" : "mouse", "", keys_action('t'));
}

/* Adds every tool, or without `all_tools` only the current one. A puzzle has them in its bar. */
static void add_tools(StatusLine *line, bool all_tools)
{
    const Sim *sim = session_const_sim(line->session);
    const Mode *mode = sim->mode;
    /* With no mouse, the key `e` stands for the right button. */
    const char *right_label = line->session->settings->terminal.report_mouse ? "right:" : "e:";
    for (int i = 0; i < mode->tool_count && !is_in_puzzle(line); i++) {
        /* The right button's tool goes last, so that its label does not seem to apply to other
         * tools. */
        const int tool = i == mode->tool_count - 1 ? mode->right_button_tool
                                                   : i + (i >= mode->right_button_tool);
        /* The current tool is 0 steps ahead, and each press of `t` takes one step. */
        const int steps_ahead = (tool - sim->tool + mode->tool_count) % mode->tool_count;
        if (!all_tools && steps_ahead > 0)
            continue;
        const bool is_right_button = steps_ahead > 0 && tool == mode->right_button_tool;
        const Priority priority = steps_ahead == 0            ? PRIORITY_CURRENT_TOOL
                                  : is_right_button           ? PRIORITY_RIGHT_BUTTON_TOOL
                                  : steps_ahead <= NEAR_TOOLS ? PRIORITY_NEAR_TOOLS
                                                              : PRIORITY_FAR_TOOLS;
        const Action action =
            steps_ahead == 0 ? keys_action('t') : (Action){action_select_tool, tool};
        line->current_tool_item = steps_ahead == 0 ? line->count : line->current_tool_item;
        StatusItem *item = add_item(line, priority, is_right_button ? right_label : "", "", action);
        text_append(item->tail, sizeof item->tail, steps_ahead == 0 ? "[%s]" : "%s",
                    mode->tools[tool].name);
        item->tail_pen = steps_ahead > 0 ? &line->ui->dim_pen : &line->ui->bold_pen;
        item->gap = all_tools ? 1 : GAP;
    }
}

static void add_pause(StatusLine *line)
{
    const bool is_building = is_in_puzzle(line) && session_const_sim(line->session)->ticks == 0;
    if (line->session->paused && !is_building)
        add_item(line, PRIORITY_STATE, "paused", "", keys_action(' '))->head_pen =
            &line->ui->accent_pen;
}

static void add_zoom(StatusLine *line)
{
    const int zoom = camera_zoom(session_const_sim(line->session)->camera);
    if (zoom == 1)
        return;
    StatusItem *item = add_item(line, PRIORITY_STATE, "", "", keys_action('Z'));
    text_append(item->head, sizeof item->head, "zoom %dx", zoom);
    item->head_pen = &line->ui->accent_pen;
}

static void add_puzzle_keys(StatusLine *line)
{
    add_item(line, PRIORITY_STATE, "! ", "hint", keys_action('!'));
    add_item(line, PRIORITY_EDITING, "u ", "undo", keys_action('u'));
    add_item(line, PRIORITY_SCENES_KEY, "c ", "clear", keys_action('c'));
}

static void add_hints(StatusLine *line)
{
    const Session *session = line->session;
    const Sim *sim = session_const_sim(session);
    /* The stroke's shape matters most when it is not the usual freehand. */
    if (sim->mode->tools[sim->tool].edit_kind == EDIT_WITH_SHAPES && !is_in_puzzle(line))
        add_item(line,
                 sim->next_stroke_shape != SHAPE_FREEHAND ? PRIORITY_EDITING
                 : sim->tool > 0                          ? PRIORITY_SHAPE
                                                          : PRIORITY_FIRST_TOOL_SHAPE,
                 "b ", table_row_name(design_shape_names(), (int)sim->next_stroke_shape),
                 keys_action('b'));
    if (session->first_tap.phase == TAP_AWAITS_SECOND)
        add_item(line, PRIORITY_STATE, "2nd point?", "", (Action){action_cancel_first_tap})
            ->head_pen = &line->ui->accent_pen;
    add_zoom(line);
    /* Say so when nothing moves, or a still picture could be mistaken for a hang. */
    if (session_seconds_until_change(session) > 0 && !session->paused)
        add_item(line, PRIORITY_STATE, "", "still", (Action){0});
    if (session->speed != 1) {
        StatusItem *speed =
            add_item(line, PRIORITY_STATE, "", "", keys_action(session->speed > 1 ? '<' : '>'));
        text_append(speed->head, sizeof speed->head, "x%g", session->speed);
        speed->head_pen = &line->ui->accent_pen;
    }
    if (is_in_puzzle(line)) {
        add_puzzle_keys(line);
    } else if (sim_is_unsaved(sim)) {
        add_item(line, PRIORITY_EDITING, "u ", "undo", keys_action('u'));
        if (!session->settings->terminal.is_kiosk)
            add_item(line, PRIORITY_EDITING, "s ", "save", keys_action('s'));
    }
    add_item(line, PRIORITY_TOOL_HELP,
             session->settings->terminal.report_mouse ? "mouse: " : "Enter: ",
             action_tool_help(sim, sim->tool), keys_action('?'));
    if (!is_in_puzzle(line))
        add_item(line, PRIORITY_ARROWS_HELP, "arrows: ", action_arrows_help(sim), keys_action('?'));
}

static void add_menu_keys(StatusLine *line)
{
    const Sim *sim = session_const_sim(line->session);
    if (sim->camera.level == 0)
        add_item(line, PRIORITY_ZOOM_AND_FIND_KEYS, "z ", "zoom", keys_action('z'));
    add_item(line, PRIORITY_ZOOM_AND_FIND_KEYS, "/ ", "find", keys_action('/'));
    if (!is_in_puzzle(line) && sim->mode->puzzle_rules.progress)
        add_item(line, PRIORITY_PUZZLES_KEY, "! ", "puzzles", keys_action('!'));
    add_item(line, PRIORITY_SCENES_KEY, "+ ",
             sim_built_in_puzzle(sim) == NO_PUZZLE ? "scenes" : "next", keys_action('+'));
    add_item(line, PRIORITY_MENU, "m ", "menu", keys_action('m'));
    add_item(line, PRIORITY_HELP, "? ", "help", keys_action('?'));
}

static const Arrow ARROW_ORDER[ARROW_COUNT] = {ARROW_LEFT, ARROW_UP, ARROW_DOWN, ARROW_RIGHT};

static const char *arrow_symbol(const UiContext *ui, Arrow arrow)
{
    /* Each arrow in ASCII and in Unicode. */
    static const char *const symbols[ARROW_COUNT][2] = {[ARROW_LEFT] = {"<", "\u2190"},
                                                        [ARROW_RIGHT] = {">", "\u2192"},
                                                        [ARROW_UP] = {"^", "\u2191"},
                                                        [ARROW_DOWN] = {"v", "\u2193"}};
    return symbols[arrow][ui->can_use_unicode];
}

static void add_arrows(StatusLine *line, bool always_shown)
{
    /* In ASCII, the symbols alone would be mistaken for the keys <, v and >. */
    StatusItem *arrows = add_item(line, always_shown ? PRIORITY_ALWAYS : PRIORITY_NARROW_ARROWS,
                                  line->ui->can_use_unicode ? "" : "arrows ", "", keys_action('?'));
    for (int i = 0; i < ARROW_COUNT; i++)
        text_append(arrows->tail, sizeof arrows->tail, "%s%s", i > 0 ? " " : "",
                    arrow_symbol(line->ui, ARROW_ORDER[i]));
    arrows->is_arrows = true;
}

/* Adds the arrows, and the keys for changing mode and quitting. */
static void add_main_controls(StatusLine *line, bool always_shown)
{
    if (!is_in_puzzle(line)) { /* where "1-0" would be taken for the keys of the tools */
        add_arrows(line, always_shown);
        add_item(line, always_shown ? PRIORITY_ALWAYS : PRIORITY_NARROW_MODES, "1-0 ", "modes",
                 keys_action(KEY_TAB));
    }
    add_item(line, always_shown ? PRIORITY_ALWAYS : PRIORITY_NARROW_QUIT, "q ", "quit",
             keys_action('q'));
}

static int full_width(const StatusItem *item)
{
    return item->gap + ui_text_width(item->head) + ui_text_width(item->tail);
}

/* Gives each item its width, in order of priority, while space lasts. The other tools are taken in
 * the order in which `t` reaches them from the current one. Once one tool does not fit, the later
 * ones are left out too, so that the list has no holes. */
static void choose_what_fits(StatusLine *line, int free_width)
{
    bool tool_left_out = false;
    for (Priority priority = 0; priority < PRIORITY_COUNT; priority++) {
        const bool is_tool_list = priority == PRIORITY_NEAR_TOOLS || priority == PRIORITY_FAR_TOOLS;
        const int first_item = is_tool_list ? line->current_tool_item : 0;
        for (int i = 0; i < line->count; i++) {
            StatusItem *item = &line->items[(first_item + i) % line->count];
            if (item->priority != priority)
                continue;
            int width = full_width(item);
            if (priority == PRIORITY_SCENE && free_width > MIN_SCENE_WIDTH)
                width = min_int(width, free_width);
            tool_left_out |=
                (is_tool_list || priority == PRIORITY_RIGHT_BUTTON_TOOL) && width > free_width;
            const bool fits = width <= free_width && !(is_tool_list && tool_left_out);
            item->width = fits || priority == PRIORITY_ALWAYS ? width : 0;
            free_width -= item->width;
        }
    }
}

/* An arrow lights up when its key is pressed, for as long as session_feedback_frame is 0 or
 * more. */
static void draw_arrows(const StatusLine *line, int col)
{
    const UiContext *ui = line->ui;
    const int row = ui->cells.size.h - 1;
    const InputFeedback pressed = line->session->arrow_feedback;
    for (int i = 0; i < ARROW_COUNT; i++, col += ARROW_PITCH) {
        const Arrow arrow = ARROW_ORDER[i];
        const bool lit =
            arrow == pressed.arrow && session_feedback_frame(line->session, pressed) >= 0;
        Pen pen = lit ? ui->accent_pen : ui->plain_pen;
        pen.reverse = lit;
        ui_print(ui, col, row, col + 1, pen, "%s", arrow_symbol(ui, arrow));
        /* An arrow takes clicks on the blank after it, and the first also on the one before it. */
        ui_add_click_area(ui, i == 0 ? col - 1 : col, row, col + ARROW_PITCH,
                          (Action){action_arrow, (int)arrow});
    }
}

/* Draws the items from `first` to before `end`, and returns the column after them. */
static int draw_items(const StatusLine *line, int first, int end, int col)
{
    const UiContext *ui = line->ui;
    const int row = ui->cells.size.h - 1;
    for (const StatusItem *item = line->items + first; item < line->items + end; item++) {
        if (item->width == 0)
            continue;
        const int start_col = col + item->gap, end_col = col + item->width;
        const int tail_col =
            ui_print(ui, start_col, row, end_col, *item->head_pen, "%s", item->head);
        ui_print(ui, tail_col, row, end_col, *item->tail_pen, "%s", item->tail);
        /* The click area reaches into the gaps on both sides, so that no click falls between
         * items. */
        ui_add_click_area(ui, start_col - item->gap / 2, row, end_col + 1, item->action);
        if (item->is_arrows)
            draw_arrows(line, tail_col);
        col = end_col;
    }
    return col;
}

/* Draws the items that fit in `free_width`, and returns the column after the left-aligned ones. */
static int draw_what_fits(StatusLine *line, int free_width)
{
    choose_what_fits(line, free_width);
    int right_col = line->ui->cells.size.w;
    for (int i = line->first_right_item; i < line->count; i++)
        right_col -= line->items[i].width;
    draw_items(line, line->first_right_item, line->count, right_col);
    return draw_items(line, 0, line->first_right_item, 0);
}

/* A notice that is too long is cut after a whole word, and ends in "...". */
static void draw_notice(const UiContext *ui, int col, int row, const char *notice)
{
    const int end_col = ui->cells.size.w;
    const bool is_cut = col + ui_text_width(notice) > end_col;
    const char *suffix = is_cut ? "..." : " ";
    const int length = is_cut ? ui_wrap_byte_count(notice, end_col - col - (int)strlen(suffix))
                              : (int)strlen(notice);
    ui_print(ui, col, row, end_col, ui->plain_pen, "%.*s%s", length, notice, suffix);
}

/* Returns the columns that are left for a notice beside the items that stay with it. */
static int width_for_notice(const UiContext *ui, const Session *session)
{
    StatusLine line = {ui, session};
    add_mode_and_scene(&line);
    add_tools(&line, /* all_tools */ false);
    add_pause(&line);
    add_main_controls(&line, /* always_shown */ true);
    int free_width = ui->cells.size.w - GAP;
    for (int i = 0; i < line.count; i++)
        free_width -= full_width(&line.items[i]);
    return free_width;
}

void status_draw(const UiContext *ui, const Session *session)
{
    const int row = ui->cells.size.h - 1, end_col = ui->cells.size.w;
    const bool has_notice = session_has_notice(session),
               is_standard_width = end_col >= STANDARD_WIDTH;
    /* With the status line turned off, only a notice is drawn, over the picture. */
    if (session->picture_window.cells.h == session->screen_size.h) {
        if (has_notice)
            ui_print(ui, 0, row, end_col, ui->plain_pen, " %s ", session->notice);
        return;
    }
    for (int col = 0; col < end_col; col++)
        cells_put_char(ui->cells, col, row, ' ', ui->plain_pen);
    /* A notice replaces the hints. If it is too long for that, it goes on the row above, except in
     * a narrow window, where it takes as much of the status line as it needs. */
    const int notice_width = ui_text_width(session->notice);
    const bool notice_above =
        has_notice && is_standard_width && notice_width > width_for_notice(ui, session);
    const bool shows_hints = !has_notice || notice_above;

    StatusLine line = {ui, session};
    add_mode_and_scene(&line);
    if (shows_hints)
        add_tools_label(&line);
    add_tools(&line, shows_hints);
    add_pause(&line);
    if (shows_hints)
        add_hints(&line);
    line.first_right_item = line.count;
    if (shows_hints)
        add_menu_keys(&line);
    if (shows_hints || is_standard_width)
        add_main_controls(&line, is_standard_width);

    const int col = draw_what_fits(&line, shows_hints ? end_col : end_col - GAP - notice_width);
    if (notice_above) {
        /* A number in the picture that the notice half covered would be misread, so it is
         * erased. */
        ui_erase_cut_numbers(ui, (UiRect){0, row - 1, notice_width + 1, 1});
        /* So is the rest of the last line of a graph or an update rule. */
        for (int i = 0; i < end_col && session_const_sim(session)->camera.covered_rows > 0; i++)
            cells_put_char(ui->cells, i, row - 1, ' ', ui->plain_pen);
        draw_notice(ui, 0, row - 1, session->notice);
    } else if (has_notice) {
        draw_notice(ui, col > 0 ? col + GAP : 0, row, session->notice);
    }
}
