/* The bottom line: mode, scene and tool, then a passing notice or the hints that fit. */
#include "overlays.h"

#include <string.h>

enum { GAP = 2, LONGEST_SCENE = 24 };

/* A hint is shown whole or not at all. */
static int add_hint(const Sheet *sheet, int col, const char *key, const char *what)
{
    const int row = sheet->cells.size.h - 1, end = sheet->cells.size.w;
    if (col + GAP + (int)(strlen(key) + 1 + strlen(what)) > end)
        return end;
    col = sheet_print(sheet, col + GAP, row, end, sheet->text, "%s ", key);
    return sheet_print(sheet, col, row, end, sheet->dim, "%s", what);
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
    for (int col = 0; col < end; col++)
        cells_put(sheet->cells, col, row, ' ', sheet->text);
    int col = sheet_print(sheet, 0, row, end, sheet->accent, "%s ", sim->mode->name);
    col = sheet_print(sheet, col, row, min_int(col + LONGEST_SCENE, end), sheet->strong, "%s",
                      player_scene_name(player));
    col = sheet_print(sheet, col + GAP, row, end, sheet->text, "[%s]", tool->name);
    if (player->paused)
        col = sheet_print(sheet, col + GAP, row, end, sheet->accent, "paused");
    if (noticing) {
        sheet_print(sheet, col + GAP, row, end, sheet->text, "%s", player->notice);
        return;
    }
    if (player->speed != 1)
        col = sheet_print(sheet, col + GAP, row, end, sheet->accent, "x%g", player->speed);
    col = add_hint(sheet, col, "?", "help");
    col = add_hint(sheet, col, "1-9", "modes");
    col = add_hint(sheet, col, "q", "quit");
    col = add_hint(sheet, col, player->settings->terminal.mouse ? "mouse:" : "Enter:", tool->help);
    col = add_hint(sheet, col, "arrows:", sim->mode->arrows_help);
    add_hint(sheet, col, "+ -", "scenes");
}
