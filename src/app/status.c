/* The bottom line: mode, scene and tools, and then a passing notice or the hints that fit. */
#include "keys.h"
#include "overlays.h"
#include "slosh/text.h"

#include <string.h>

enum { GAP = 2, LONGEST_SCENE = 24, NEAR_TOOLS = 3, MOST_ITEMS = ROW_LIMIT + 20 };

/* What does not fit is left out whole, from the end of this list. */
typedef enum {
    RANK_PLACE,
    RANK_STATE,
    RANK_TOOL,
    RANK_MENU,
    RANK_HELP,
    RANK_WORK,
    RANK_SCENES,
    RANK_RIGHT,
    RANK_QUIT,
    RANK_NEAR_TOOLS,
    RANK_MODES,
    RANK_SHAPE,
    RANK_MOUSE,
    RANK_ARROWS,
    RANK_FAR_TOOLS,
    RANK_COUNT,
} Rank;

typedef struct {
    Rank rank;
    int gap; /* before it */
    char head[64], tail[64];
    const Pen *head_pen, *tail_pen;
    Action action;
    bool shown;
} StatusItem;

typedef struct {
    const Sheet *sheet;
    StatusItem items[MOST_ITEMS];
    int count, in_hand; /* the item of the current tool */
} StatusLine;

static StatusItem *add(StatusLine *line, Rank rank, const char *head, const char *tail,
                       Action action)
{
    StatusItem *item = &line->items[line->count];
    *item = (StatusItem){rank, line->count > 0 ? GAP : 0, .head_pen = &line->sheet->text,
                         .tail_pen = &line->sheet->dim, .action = action};
    text_append(item->head, sizeof item->head, "%s", head);
    text_append(item->tail, sizeof item->tail, "%s", tail);
    line->count++;
    return item;
}

static void add_place(StatusLine *line, const Player *player)
{
    const Sim *sim = player_seen(player);
    add(line, RANK_PLACE, sim->mode->name, "", keys_action('m'))->head_pen = &line->sheet->accent;
    StatusItem *scene = add(line, RANK_PLACE, "", "", keys_action('m'));
    text_append(scene->head, LONGEST_SCENE + 1, "%s", player_label(player));
    scene->head_pen = &line->sheet->strong;
    scene->gap = 1;
}

static void add_tools(StatusLine *line, const Sim *sim, bool all)
{
    const Mode *mode = sim->mode;
    if (all)
        add(line, RANK_TOOL, "t", "", keys_action('t'));
    for (int place = 0; place < mode->tool_count; place++) {
        /* The right button's goes last, lest its label seem to cover those after it. */
        const int tool =
            place == mode->tool_count - 1 ? mode->right_tool : place + (place >= mode->right_tool);
        const int ahead = (tool - sim->tool + mode->tool_count) % mode->tool_count;
        if (!all && ahead > 0)
            continue;
        const bool right = all && tool == mode->right_tool;
        const Rank rank = ahead == 0            ? RANK_TOOL
                          : right               ? RANK_RIGHT
                          : ahead <= NEAR_TOOLS ? RANK_NEAR_TOOLS
                                                : RANK_FAR_TOOLS;
        const Action action = ahead == 0 ? keys_action('t') : (Action){action_tool, tool};
        line->in_hand = ahead == 0 ? line->count : line->in_hand;
        StatusItem *item = add(line, rank, right ? "right:" : "", "", action);
        text_append(item->tail, sizeof item->tail, ahead == 0 ? "[%s]" : "%s",
                    mode->tools[tool].name);
        item->tail_pen = ahead > 0 ? &line->sheet->dim : &line->sheet->strong;
        item->gap = all ? 1 : GAP;
    }
}

static void add_hints(StatusLine *line, const Player *player)
{
    const Sim *sim = player_seen(player);
    if (sim->mode->tools[sim->tool].effect == EFFECT_DRAWN)
        add(line, sim->shape == SHAPE_FREE && sim->tool == 0 ? RANK_SHAPE : RANK_WORK, "b ",
            table_name(design_shape_names(), (int)sim->shape), keys_action('b'));
    if (player_rest(player) > 0 && !player->paused) /* lest a still picture be taken for a hang */
        add(line, RANK_STATE, "", "still", (Action){0});
    if (player->speed != 1) {
        StatusItem *speed =
            add(line, RANK_STATE, "", "", keys_action(player->speed > 1 ? '<' : '>'));
        text_append(speed->head, sizeof speed->head, "x%g", player->speed);
        speed->head_pen = &line->sheet->accent;
    }
    if (sim_is_unsaved(sim)) {
        add(line, RANK_WORK, "u ", "undo", keys_action('u'));
        add(line, RANK_WORK, "s ", "save", keys_action('s'));
    }
    add(line, RANK_SCENES, "+ ", "scenes", keys_action('+'));
    add(line, RANK_MODES, "1-0 ", "modes", keys_action(KEY_TAB));
    add(line, RANK_MOUSE,
        player->settings->terminal.mouse ? "mouse: " : "Enter: ", action_tool_help(sim, sim->tool),
        keys_action('?'));
    add(line, RANK_ARROWS, "arrows: ", action_arrows_help(sim), keys_action('?'));
    add(line, RANK_MENU, "m ", "menu", keys_action('m'));
    add(line, RANK_HELP, "? ", "help", keys_action('?'));
    add(line, RANK_QUIT, "q ", "quit", keys_action('q'));
}

/* Tools are taken in the order in which `t` reaches them, and none is passed over. */
static void choose_what_fits(StatusLine *line, int room)
{
    bool tools_ended = false;
    for (Rank rank = 0; rank < RANK_COUNT; rank++) {
        const bool tools = rank == RANK_NEAR_TOOLS || rank == RANK_FAR_TOOLS;
        for (int i = 0; i < line->count; i++) {
            StatusItem *item = &line->items[(i + tools * line->in_hand) % line->count];
            if (item->rank != rank)
                continue;
            const int width = item->gap + sheet_width(item->head) + sheet_width(item->tail);
            tools_ended |= tools && width > room;
            item->shown = width <= room && !(tools && tools_ended);
            room -= item->shown * width;
        }
    }
}

/* Returns the column after it. */
static int draw_what_fits(StatusLine *line, int room)
{
    const Sheet *sheet = line->sheet;
    choose_what_fits(line, room);
    const int row = sheet->cells.size.h - 1, end = sheet->cells.size.w;
    int col = 0;
    for (const StatusItem *item = line->items; item < line->items + line->count; item++) {
        if (!item->shown)
            continue;
        const int start = col + item->gap;
        col = sheet_print(sheet, start, row, end, *item->head_pen, "%s", item->head);
        col = sheet_print(sheet, col, row, end, *item->tail_pen, "%s", item->tail);
        sheet_button(sheet, start - item->gap / 2, row, col + 1, item->action);
    }
    return col;
}

/* One that is too long ends after a whole word. */
static void draw_notice(const Sheet *sheet, int col, const char *notice)
{
    const int row = sheet->cells.size.h - 1, end = sheet->cells.size.w;
    const char *tail = col + sheet_width(notice) > end ? "..." : "";
    const int length =
        *tail ? sheet_line_length(notice, end - col - (int)strlen(tail)) : (int)strlen(notice);
    sheet_print(sheet, col, row, end, sheet->text, "%.*s%s", length, notice, tail);
}

void status_draw(const Sheet *sheet, const Player *player)
{
    const int row = sheet->cells.size.h - 1, end = sheet->cells.size.w;
    const bool noticing = player->now < player->notice_until;
    if (player->window.cells.h == player->screen.h) {
        if (noticing)
            sheet_print(sheet, 0, row, end, sheet->text, " %s ", player->notice);
        return;
    }
    for (int col = 0; col < end; col++)
        cells_put(sheet->cells, col, row, ' ', sheet->text);
    StatusLine line = {sheet};
    add_place(&line, player);
    add_tools(&line, player_seen(player), !noticing);
    if (player->paused)
        add(&line, RANK_STATE, "paused", "", keys_action(' '))->head_pen = &sheet->accent;
    if (!noticing)
        add_hints(&line, player);
    const int col = draw_what_fits(&line, noticing ? end - GAP - sheet_width(player->notice) : end);
    if (noticing)
        draw_notice(sheet, col > 0 ? col + GAP : 0, player->notice);
}
