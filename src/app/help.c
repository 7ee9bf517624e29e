/* The help overlay: this mode's controls, the keys, and a line on each mode. It fits 80x24 and
 * scrolls in anything smaller. */
#include "overlays.h"

#include "keys.h"
#include "slosh/text.h"

enum { WIDTH = 76, LABEL = 14, KEY_COLUMN = 37, CONTROL_LINES = 3 };

typedef struct {
    Frame frame;
    int key_columns, key_lines;
    int first_key, first_mode, lines;
} HelpLayout;

static HelpLayout lay_out(const Player *player)
{
    const Size room = player->window.cells;
    int keys = 0;
    for (int i = 0; i < keys_count(); i++)
        keys += keys_at(i)->label != NULL;
    HelpLayout layout = {.key_columns = room.w >= WIDTH ? 2 : 1};
    layout.key_lines = (keys + layout.key_columns - 1) / layout.key_columns;
    const int spare = room.h - 2 - CONTROL_LINES - layout.key_lines - mode_count();
    layout.first_key = CONTROL_LINES + (spare >= 2);
    layout.first_mode = layout.first_key + layout.key_lines + (spare >= 1);
    layout.lines = layout.first_mode + mode_count();
    const int width = min_int(WIDTH, room.w), height = min_int(layout.lines + 2, room.h);
    layout.frame = (Frame){(room.w - width) / 2, (room.h - height) / 2, width, height};
    return layout;
}

static int hidden_lines(HelpLayout layout)
{
    return layout.lines - max_int(layout.frame.height - 2, 1);
}

typedef struct {
    const Sheet *sheet;
    Frame frame;
    int scroll;
} HelpPage;

static void entry(const HelpPage *page, int line, int indent, Pen pen, const char *label,
                  const char *text)
{
    const Frame frame = page->frame;
    const int row = frame.row + 1 + line - page->scroll, col = frame.col + 2 + indent;
    const int end = frame.col + frame.width - 1;
    if (row > frame.row && row < frame.row + frame.height - 1) {
        sheet_print(page->sheet, col, row, end, pen, "%s", label);
        sheet_print(page->sheet, col + LABEL, row, end, page->sheet->text, "%s", text);
    }
}

static void tool_entry(const HelpPage *page, int line, const char *button, const Tool *tool)
{
    char text[128] = "";
    text_append(text, sizeof text, "%s: %s", tool->name, tool->help);
    entry(page, line, 0, page->sheet->accent, button, text);
}

void help_draw(const Sheet *sheet, const Player *player)
{
    const HelpLayout layout = lay_out(player);
    const HelpPage page = {sheet, layout.frame, min_int(player->overlay_row, hidden_lines(layout))};
    const Sim *sim = player_seen(player);
    sheet_box(sheet, layout.frame,
              hidden_lines(layout) > 0 ? "slosh help: Up and Down scroll" : "slosh help");
    tool_entry(&page, 0, "left button", &sim->mode->tools[sim->tool]);
    tool_entry(&page, 1, "right button", &sim->mode->tools[sim->mode->right_tool]);
    entry(&page, 2, 0, sheet->accent, "arrows", sim->mode->arrows_help);
    for (int i = 0, shown = 0; i < keys_count(); i++) {
        if (!keys_at(i)->label)
            continue;
        entry(&page, layout.first_key + shown % layout.key_lines,
              shown / layout.key_lines * KEY_COLUMN, sheet->strong, keys_at(i)->label,
              keys_at(i)->help);
        shown++;
    }
    for (int i = 0; i < mode_count(); i++) {
        char label[LABEL] = "";
        text_append(label, sizeof label, "%d %s", i + 1, mode_at(i)->name);
        entry(&page, layout.first_mode + i, 0, i == player->mode ? sheet->accent : sheet->dim,
              label, mode_at(i)->help);
    }
}

bool help_event(Player *player, const Event *event)
{
    const int hidden = hidden_lines(lay_out(player));
    const int step = event->kind == EVENT_WHEEL ? -event->notches
                                                : (event->key == KEY_DOWN) - (event->key == KEY_UP);
    if (event->kind == EVENT_PRESS)
        player->overlay = OVERLAY_NONE;
    if (hidden == 0 || step == 0)
        return event->kind == EVENT_PRESS;
    player->overlay_row = clamp_int(player->overlay_row + step, 0, hidden);
    return true;
}
