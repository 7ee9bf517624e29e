/* The parameter panel: a slider for each row of the mode's table, in the top right corner. */
#include "overlays.h"

#include "slosh/text.h"

#include <string.h>

enum { WIDTH = 42, VALUE_WIDTH = 8, HELP_LINES = 2, FOOT_LINES = HELP_LINES + 2 };

typedef struct {
    Frame frame;
    int rows, first;  /* the parameters in view */
    int foot;         /* lines under them */
    int slider, span; /* its first column, and its width, which may be 0 */
} PanelLayout;

static PanelLayout lay_out(const Player *player)
{
    const Mode *mode = player_seen(player)->mode;
    const Size room = player->window.cells;
    int longest = 0;
    for (int i = 0; i < mode->param_count; i++)
        longest = max_int(longest, (int)strlen(mode->params[i].name));
    /* With little room beside it, the picture has to show under it. */
    const int height = room.w < WIDTH * 3 / 2 ? room.h * 2 / 3 : room.h;
    PanelLayout layout = {.foot = clamp_int(height - 4, 0, FOOT_LINES)};
    layout.rows = clamp_int(height - 2 - layout.foot, 1, mode->param_count);
    layout.first =
        clamp_int(player->overlay_row - layout.rows / 2, 0, mode->param_count - layout.rows);
    const int width = min_int(WIDTH, room.w);
    layout.frame = (Frame){room.w - width, 0, width, layout.rows + layout.foot + 2};
    layout.slider = layout.frame.col + 4 + longest;
    layout.span = room.w - 3 - VALUE_WIDTH - layout.slider;
    layout.span *= layout.span >= 4;
    return layout;
}

static void draw_row(const Sheet *sheet, PanelLayout layout, int row, const Param *param,
                     double value, bool selected)
{
    const int end = layout.frame.col + layout.frame.width - 1;
    const Pen pen = selected ? sheet->accent : sheet->text;
    sheet_print(sheet, layout.frame.col + 1, row, end, pen, "%c %s", selected ? '>' : ' ',
                param->name);
    const int knob = (int)lround(param_to_unit(param, value) * (layout.span - 1));
    for (int i = 0; i < layout.span; i++) {
        const uint32_t track = sheet->unicode ? 0x2500 : '-',
                       handle = sheet->unicode ? 0x25a0 : 'O';
        cells_put(sheet->cells, layout.slider + i, row, i == knob ? handle : track,
                  i <= knob ? pen : sheet->dim);
    }
    sheet_print(sheet, max_int(end - 1 - VALUE_WIDTH, layout.frame.col + 1), row, end, pen, "%*.7g",
                VALUE_WIDTH, value);
}

static void draw_foot(const Sheet *sheet, PanelLayout layout, const Sim *sim, int selected)
{
    const Param *param = &sim->mode->params[selected];
    const int col = layout.frame.col + 2, end = layout.frame.col + layout.frame.width - 1;
    const char *help = param->help;
    for (int line = 0; line < layout.foot; line++) {
        const int row = layout.frame.row + 1 + layout.rows + line;
        if (line == 0) {
            sheet_print(sheet, col, row, end, sheet->dim, "%.7g to %.7g%s%s, usually %.7g",
                        param->min, param->max, *param->unit ? " " : "", param->unit,
                        mode_default(sim->mode, sim->choices.scene, selected));
        } else if (line <= HELP_LINES) {
            const int length = sheet_line_length(help, end - col);
            sheet_print(sheet, col, row, end, sheet->text, "%.*s", length, help);
            help += length + (help[length] == ' ');
        } else {
            sheet_print(sheet, col, row, end, sheet->dim, "arrows set, Backspace resets, o ends");
        }
    }
}

void panel_draw(const Sheet *sheet, const Player *player)
{
    const Sim *sim = player_seen(player);
    const PanelLayout layout = lay_out(player);
    char title[64] = "";
    text_append(title, sizeof title, "%s parameters", sim->mode->name);
    if (layout.rows < sim->mode->param_count)
        text_append(title, sizeof title, " %d/%d", player->overlay_row + 1, sim->mode->param_count);
    sheet_box(sheet, layout.frame, title);
    for (int i = layout.first; i < layout.first + layout.rows; i++)
        draw_row(sheet, layout, layout.frame.row + 1 + i - layout.first, &sim->mode->params[i],
                 sim->params[i], i == player->overlay_row);
    draw_foot(sheet, layout, sim, player->overlay_row);
}

/* NAN goes back to the default. */
static void set_selected(Player *player, double value)
{
    Sim *sim = player_sim(player);
    Error error;
    if (isnan(value) ? sim_unset(sim, player->overlay_row, &error)
                     : sim_set(sim, player->overlay_row, value, &error))
        player->tuned[player->mode] = true;
    else
        player_notify(player, "%s", error.text);
}

static void nudge_selected(Player *player, int notches)
{
    const Sim *sim = player_sim(player);
    const int row = player->overlay_row;
    set_selected(player, param_nudge(&sim->mode->params[row], sim->params[row], notches));
}

static bool take_key(Player *player, Key key)
{
    const int count = player_sim(player)->mode->param_count;
    if (key == KEY_UP || key == KEY_DOWN)
        player->overlay_row = (player->overlay_row + (key == KEY_DOWN ? 1 : count - 1)) % count;
    else if (key == KEY_LEFT || key == KEY_RIGHT)
        nudge_selected(player, key == KEY_RIGHT ? 1 : -1);
    else if (key == KEY_BACKSPACE || key == KEY_CONTROL('h'))
        set_selected(player, NAN);
    else
        return false;
    return true;
}

static void slide(Player *player, PanelLayout layout, int col)
{
    const Param *param = &player_sim(player)->mode->params[player->overlay_row];
    if (layout.span > 0)
        set_selected(
            player, param_from_unit(param, saturate((col - layout.slider) / (layout.span - 1.0f))));
}

bool panel_event(Player *player, const Event *event)
{
    if (event->kind == EVENT_KEY)
        return take_key(player, event->key);
    const PanelLayout layout = lay_out(player);
    if (event->kind == EVENT_MOVE || event->kind == EVENT_RELEASE) {
        const bool ours = player->sliding;
        if (ours && event->kind == EVENT_MOVE)
            slide(player, layout, event->col);
        player->sliding &= event->kind == EVENT_MOVE;
        return ours;
    }
    player->sliding = false;
    if (event->col < layout.frame.col || event->row >= layout.frame.row + layout.frame.height)
        return false;
    const int line = event->row - layout.frame.row - 1;
    if (line < 0 || line >= layout.rows)
        return true;
    /* In a list that scrolls, selecting moves the rows, so the wheel keeps to the selection. */
    if (event->kind == EVENT_PRESS || layout.rows == player_sim(player)->mode->param_count)
        player->overlay_row = layout.first + line;
    if (event->kind == EVENT_WHEEL) {
        nudge_selected(player, event->notches);
    } else if (event->col >= layout.slider - 1 && event->col <= layout.slider + layout.span) {
        player->sliding = true;
        slide(player, layout, event->col);
    }
    return true;
}
