/* The bottom line: mode, scene and tool, then a passing notice or the hints that fit. */
#include "overlays.h"

#include <string.h>

enum { GAP = 2, LONGEST_SCENE = 24 };

static void blank_from(const Sheet *sheet, int col)
{
    for (; col < sheet->cells.size.w; col++)
        cells_put(sheet->cells, col, sheet->cells.size.h - 1, ' ', sheet->text);
}

/* A hint is shown whole or not at all. */
static int add_hint(const Sheet *sheet, int col, const char *key, const char *what)
{
    const int row = sheet->cells.size.h - 1, end = sheet->cells.size.w;
    if (col + GAP + (int)(strlen(key) + 1 + strlen(what)) > end)
        return end;
    col = sheet_print(sheet, col + GAP, row, end, sheet->text, "%s ", key);
    return sheet_print(sheet, col, row, end, sheet->dim, "%s", what);
}

/* One that is too long ends after a whole word. */
static void add_notice(const Sheet *sheet, int col, const char *notice)
{
    const int row = sheet->cells.size.h - 1, end = sheet->cells.size.w;
    int length = (int)strlen(notice);
    const char *tail = col + length > end ? "..." : "";
    while (*tail && length > 0 && (notice[length] != ' ' || col + length + (int)strlen(tail) > end))
        length--;
    sheet_print(sheet, col, row, end, sheet->text, "%.*s%s", length, notice, tail);
}

void status_draw(const Sheet *sheet, const Player *player)
{
    const Sim *sim = player_seen(player);
    const Tool *tool = &sim->mode->tools[sim->tool];
    const int row = sheet->cells.size.h - 1, end = sheet->cells.size.w;
    const bool noticing = player->now < player->notice_until;
    if (player->window.cells.h == player->screen.h) {
        if (noticing)
            sheet_print(sheet, 0, row, end, sheet->text, " %s ", player->notice);
        return;
    }
    blank_from(sheet, 0);
    int col = sheet_print(sheet, 0, row, end, sheet->accent, "%s ", sim->mode->name);
    col = sheet_print(sheet, col, row, min_int(col + LONGEST_SCENE, end), sheet->strong, "%s",
                      player_scene_name(player));
    const int bare = col;
    col = sheet_print(sheet, col + GAP, row, end, sheet->text, "[%s]", tool->name);
    if (player->paused)
        col = sheet_print(sheet, col + GAP, row, end, sheet->accent, "paused");
    if (noticing) {
        if (col + GAP + (int)strlen(player->notice) > end) /* the tool makes way */
            col = bare;
        blank_from(sheet, col);
        add_notice(sheet, col + GAP, player->notice);
        return;
    }
    if (player_rest(player) > 0 && !player->paused) /* lest a still picture be taken for a hang */
        col = sheet_print(sheet, col + GAP, row, end, sheet->dim, "still");
    if (player->speed != 1)
        col = sheet_print(sheet, col + GAP, row, end, sheet->accent, "x%g", player->speed);
    col = add_hint(sheet, col, "?", "help");
    col = add_hint(sheet, col, "1-9", "modes");
    col = add_hint(sheet, col, "q", "quit");
    col = add_hint(sheet, col, player->settings->terminal.mouse ? "mouse:" : "Enter:", tool->help);
    col = add_hint(sheet, col, "arrows:", sim->mode->arrows_help);
    add_hint(sheet, col, "+ -", "scenes");
}
