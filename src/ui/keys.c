/* The table of key bindings, in the order of the help screen. */
#include "slosh/ui/keys.h"

#include "slosh/ui/cursor.h"
#include "slosh/ui/dialogs.h"
#include "slosh/ui/editing.h"
#include "slosh/ui/graph_box.h"
#include "slosh/ui/puzzle_ui.h"
#include "slosh/ui/rule_box.h"
#include "slosh/ui/zoom.h"

// clang-format off
/* The columns are the label and the help text for the help screen, the handler, and each key with
 * the argument that it passes to the handler. An action_step_ handler takes 1 for the next item and
 * -1 for the previous one. A row without a label has no line of its own in the help. The help
 * screen has space for 32 labels of 9 columns, each with a help text of 27 columns. An overlay is
 * the menu, the help or the parameter panel. CURSOR_LONG_STEP makes the cursor move several cells,
 * and CLICK_HOLD presses a button until the key is typed again. */
static const KeyBinding bindings[] = {
    {"m M", "open the menu, the toolbar", action_toggle_overlay, {{'m', OVERLAY_MENU}}},
    {NULL, NULL, action_toggle_toolbar, {{'M'}}},
    {"/", "find anything by typing", action_toggle_overlay, {{'/', OVERLAY_FINDER}}},
    {"!", "a puzzle; in one, a hint", puzzle_show_hint, {{'!'}},
     .puzzle_help = "show a hint, or the next"},
    {"1-9 0 Tab", "switch mode (listed below)", action_select_mode,
     {{'1', 0}, {'2', 1}, {'3', 2}, {'4', 3}, {'5', 4}, {'6', 5}, {'7', 6}, {'8', 7}, {'9', 8},
      {'0', 9}},
     .puzzle_help = "leave for a mode (below)"},
    {NULL, NULL, action_step_mode, {{KEY_TAB, 1}, {KEY_SHIFT_TAB, -1}}},
    {"+ -", "next scene, previous scene", action_step_scene,
     {{'+', 1}, {'-', -1}, {'=', 1}, {'_', -1}, {KEY_PAGE_DOWN, 1}, {KEY_PAGE_UP, -1}},
     .puzzle_help = "next puzzle, previous one"},
    {NULL, NULL, action_arrow,
     {{KEY_LEFT, ARROW_LEFT}, {KEY_RIGHT, ARROW_RIGHT},
      {KEY_UP, ARROW_UP}, {KEY_DOWN, ARROW_DOWN}}},
    {"t", "next tool for the mouse", action_step_tool, {{'t', 1}, {'T', -1}},
     .puzzle_help = "next tool for the mouse"},
    {"b F", "line/box/disc, hollow/solid", action_step_shape, {{'b', 1}, {'B', -1}},
     .puzzle_help = "line/box/disc, hollow/solid"},
    {NULL, NULL, action_toggle_hollow, {{'F'}}},
    {"[ ] wheel", "smaller brush, larger brush", action_step_brush, {{'[', -1}, {']', 1}},
     .puzzle_help = "smaller brush, larger brush"},
    {"z Z", "zoom in, zoom out", zoom_at_pointer, {{'z', 1}, {'Z', -1}},
     .puzzle_help = "zoom in, zoom out"},
    {"Shift-arrows", "pan a zoomed picture", zoom_pan,
     {{KEY_SHIFT_RIGHT, ARROW_RIGHT}, {KEY_SHIFT_LEFT, ARROW_LEFT},
      {KEY_SHIFT_UP, ARROW_UP}, {KEY_SHIFT_DOWN, ARROW_DOWN}}},
    {"n f y x", "turn, flip, copy, delete", editing_run_command,
     {{'n', COMMAND_TURN_CLOCKWISE}, {'N', COMMAND_TURN_ANTICLOCKWISE}, {'f', COMMAND_FLIP},
      {'y', COMMAND_DUPLICATE}, {'x', COMMAND_DELETE}, {KEY_BACKSPACE, COMMAND_DELETE}},
     .puzzle_help = "turn, flip, copy, delete"},
    {"u U", "undo, redo", action_undo, {{'u', UNDO}, {'U', REDO}},
     .puzzle_help = "undo, redo"},
    {"R", "run my drawing again", action_rerun_with_edits, {{'R'}}},
    {"r", "reset the scene", action_reset_scene, {{'r'}},
     .puzzle_help = "rewind to the start"},
    {"S", "make this moment the start", action_capture_start_state, {{'S'}}},
    {"c", "clear to a blank page", action_clear, {{'c'}},
     .puzzle_help = "clear what I have built"},
    {"s O w", "save, open, write a PNG", save_dialog_open, {{'s'}}, .is_off_in_kiosk = true},
    {NULL, NULL, open_dialog_open, {{'O'}}},
    {NULL, NULL, save_picture, {{'w'}}},
    {"Space .", "pause, advance one step", action_toggle_pause, {{' '}},
     .puzzle_help = "run or pause, one step"},
    {NULL, NULL, action_single_step, {{'.'}}},
    {"< >", "slow down, speed up", action_step_speed, {{'<', -1}, {'>', 1}},
     .puzzle_help = "slow down, speed up"},
    {"v p g", "next view, colours, style", action_step_view, {{'v', 1}, {'V', -1}}},
    {NULL, NULL, action_step_palette, {{'p', 1}, {'P', -1}}},
    {NULL, NULL, action_step_glyphs, {{'g', 1}, {'G', -1}}},
    {"o", "adjust the physics", action_toggle_overlay, {{'o', OVERLAY_PANEL}},
     .puzzle_help = "set motors and springs"},
    {"i I", "measurements, graph", action_toggle_info_box, {{'i'}}},
    {NULL, NULL, graph_box_step_size, {{'I'}}},
    {"Y X C", "probe, time span, component", graph_box_step_quantity, {{'Y', 1}}},
    {NULL, NULL, graph_box_step_span, {{'X'}}},
    {NULL, NULL, rule_box_step_component, {{'C'}}},
    {"a", "turn autopilot on or off", action_toggle_autopilot, {{'a'}}},
    {"h j k l", "move a keyboard cursor", action_move_cursor,
     {{'h', ARROW_LEFT}, {'j', ARROW_DOWN}, {'k', ARROW_UP}, {'l', ARROW_RIGHT},
      {'H', ARROW_LEFT + CURSOR_LONG_STEP}, {'J', ARROW_DOWN + CURSOR_LONG_STEP},
      {'K', ARROW_UP + CURSOR_LONG_STEP}, {'L', ARROW_RIGHT + CURSOR_LONG_STEP}},
     .puzzle_help = "move a keyboard cursor"},
    {"Enter d e", "click, drag, right-click", action_click,
     {{KEY_ENTER, CLICK_LEFT}, {'d', CLICK_HOLD}, {'e', CLICK_RIGHT},
      {'E', CLICK_RIGHT | CLICK_HOLD}},
     .puzzle_help = "click, drag, right-click"},
    {"? Escape", "show this help, close it", action_toggle_overlay, {{'?', OVERLAY_HELP}}},
    {NULL, NULL, action_close_overlay, {{KEY_ESCAPE}}},
    {"Ctrl-L", "redraw the screen", action_redraw, {{KEY_CONTROL('l')}}},
    /* term/terminal.c handles Ctrl-Z; this row is for the help. */
    {"Ctrl-Z", "suspend to the shell", action_ignore, {{KEY_CONTROL('z')}}, .is_off_in_kiosk = true},
    {"q Ctrl-C", "quit", action_quit, {{'q'}, {'Q'}, {KEY_CONTROL('c')}},
     .puzzle_help = "quit"},
};
// clang-format on

int keys_count(void)
{
    return COUNT(bindings);
}

const KeyBinding *keys_at(int index)
{
    return &bindings[index];
}

Action keys_action(Key key)
{
    for (const KeyBinding *binding = bindings; binding < bindings + COUNT(bindings); binding++)
        for (int i = 0; i < MAX_BINDING_KEYS && binding->keys[i].key != KEY_NONE; i++)
            if (binding->keys[i].key == key)
                return (Action){binding->handler, binding->keys[i].argument};
    return (Action){0};
}
