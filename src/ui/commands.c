/* The table of commands. Every key that does not choose from a list has a row here, so that it can
 * be tapped. */
#include "commands.h"

#include "slosh/ui/editing.h"
#include "slosh/ui/puzzle_ui.h"
#include "slosh/ui/zoom.h"

static bool awaits_second_tap(const Session *session)
{
    return session->first_tap.phase == TAP_AWAITS_SECOND;
}

static bool has_shape_with_inside(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    return sim_tool_can_fill(sim, sim->tool) && sim->next_stroke_shape >= SHAPE_BOX;
}

static bool draws_solid_shape(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    return has_shape_with_inside(session) && sim_tool_fills_shape(sim, sim->tool);
}

static bool draws_hollow_shape(const Session *session)
{
    return has_shape_with_inside(session) && !draws_solid_shape(session);
}

static bool is_kiosk(const Session *session)
{
    return session->settings->terminal.is_kiosk;
}

static bool has_files(const Session *session)
{
    return !is_kiosk(session);
}

static bool has_settings(const Session *session)
{
    Setting settings[MAX_SETTINGS];
    return sim_list_settings(session_const_sim(session), settings) > 0;
}

static bool has_selection(const Session *session)
{
    return sim_describe_selection(session_const_sim(session)) != NULL;
}

static bool is_in_puzzle(const Session *session)
{
    return sim_puzzle(session_const_sim(session)) != NULL;
}

static bool is_free_play(const Session *session)
{
    return !is_in_puzzle(session);
}

static bool has_solution(const Session *session)
{
    const int puzzle = sim_built_in_puzzle(session_const_sim(session));
    return puzzle != NO_PUZZLE && session->puzzle_records.scores.of[puzzle].is_solved;
}

static bool can_fix_body(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    return editing_is_offered(session) && !session->paused &&
           sim->mode->tools[sim->tool].selects_in_pause;
}

static bool offers_pause(const Session *session)
{
    return editing_is_offered(session) && !session->paused && is_free_play(session);
}

static bool can_edit_now(const Session *session)
{
    return editing_is_offered(session) && session->paused;
}

/* A puzzle's bar has a button of its own for this. */
static bool offers_run(const Session *session)
{
    return can_edit_now(session) && is_free_play(session);
}

static bool offers_rerun(const Session *session)
{
    return editing_is_offered(session) && !editing_has_selection(session) &&
           session_const_sim(session)->ticks > 0 && session_const_sim(session)->document->has_edits;
}

static bool shows_solver_cells(const Session *session)
{
    return sim_view(session_const_sim(session))->inspector != NULL;
}

#define REPEATS .repeats = true
#define NOT_IN_PUZZLE .applies = is_free_play

// clang-format off
/* The columns are the menu's page, the name, the help text and the key. */
static const Command commands[] = {
    {"puzzle", "next unsolved", "!: play the first puzzle that you have not solved", '!', NOT_IN_PUZZLE},
    {"puzzle", "hint", "!: show a hint for this puzzle", '!', .applies = is_in_puzzle},
    {"puzzle", "my best", "open your solution that used the least material",
     .action = {puzzle_restart, START_WITH_BEST_SOLUTION}, .applies = has_solution},

    {"view", "colours", "p: change the colour palette", 'p', REPEATS},
    {"view", "characters", "g: change the character style", 'g', REPEATS},
    {"view", "measurements", "i: show measurements, the colour scale and the connection's speed", 'i'},
    {"view", "graph", "I: open a graph, enlarge it, or close it", 'I'},
    {"view", "next probe", "Y: graph the next probe", 'Y', REPEATS},
    {"view", "time span", "X: change the length of the graph's time axis", 'X', REPEATS},
    {"view", "component", "C: show the rule for the next component, such as y after x", 'C', REPEATS,
     .applies = shows_solver_cells},
    {"view", "write PNG", "w: write the picture to a new PNG file in this folder", 'w',
     .applies = has_files},

    {"brush", "smaller", "[: make the brush smaller", '[', REPEATS},
    {"brush", "larger", "]: make the brush larger", ']', REPEATS},
    {"brush", "toolbar", "M: show or hide the palette of tools in the top row", 'M', NOT_IN_PUZZLE},
    {"brush", "cancel point", "Escape: forget the first of two taps", .action = {action_cancel_first_tap},
     .applies = awaits_second_tap},
    {"brush", "hollow or solid", "F: switch this tool's boxes and discs between hollow and solid", 'F'},

    {"zoom", "zoom in", "z or Ctrl-wheel: magnify, at the pointer", 'z', REPEATS},
    {"zoom", "zoom out", "Z or Ctrl-wheel: show more of the world", 'Z', REPEATS},
    {"zoom", "whole", "zoom right out, to show the whole world",
     .action = {zoom_at_centre, -CAMERA_MAX_LEVELS}},
    {"zoom", "pan left", "Shift-Left: look further left", KEY_SHIFT_LEFT, REPEATS},
    {"zoom", "pan right", "Shift-Right: look further right", KEY_SHIFT_RIGHT, REPEATS},
    {"zoom", "pan up", "Shift-Up: look further up", KEY_SHIFT_UP, REPEATS},
    {"zoom", "pan down", "Shift-Down: look further down", KEY_SHIFT_DOWN, REPEATS},

    {"run", "pause", "Space: pause or resume", ' '},
    {"run", "step", ".: pause, and then advance one step at a time", '.', REPEATS},
    {"run", "slower", "<: lower the speed", '<', REPEATS},
    {"run", "faster", ">: raise the speed", '>', REPEATS},
    {"run", "run again", "R: run my drawing again from the start", 'R'},
    {"run", "set start", "S: make this moment the start, for running again and for saving", 'S',
     NOT_IN_PUZZLE},
    {"run", "reset", "r: reset the scene, without my drawing", 'r', NOT_IN_PUZZLE},
    {"run", "parameters", "o: adjust the physics with sliders", 'o', NOT_IN_PUZZLE},
    {"run", "autopilot", "a: turn the autopilot on or off", 'a', NOT_IN_PUZZLE},
    {"run", "push left", "Left: disturb the simulation", KEY_LEFT, REPEATS, NOT_IN_PUZZLE},
    {"run", "push right", "Right: disturb the simulation", KEY_RIGHT, REPEATS, NOT_IN_PUZZLE},
    {"run", "push up", "Up: disturb the simulation", KEY_UP, REPEATS, NOT_IN_PUZZLE},
    {"run", "push down", "Down: disturb the simulation", KEY_DOWN, REPEATS, NOT_IN_PUZZLE},

    {"edit", "undo", "u: undo the last edit, clear, reset or change of scene", 'u', REPEATS},
    {"edit", "redo", "U: redo what was just undone", 'U', REPEATS},
    {"edit", "turn", "n: turn the selection clockwise; zoom in for finer steps", 'n', REPEATS,
     .applies = editing_is_offered},
    {"edit", "turn back", "N: turn the selection anticlockwise", 'N', REPEATS,
     .applies = editing_is_offered},
    {"edit", "flip", "f: in a pause, flip the selection from left to right", 'f',
     .applies = can_edit_now},
    {"edit", "fix or free", "f: while time runs, fix the body last grabbed where it is, or free it", 'f',
     .applies = offers_pause},
    {"edit", "duplicate", "y: copy the selection", 'y', REPEATS, .applies = editing_is_offered},
    {"edit", "delete", "x or Delete: delete the selection", 'x', .applies = editing_is_offered},
    {"edit", "settings", "o: change the selection's material and settings", 'o', .applies = has_settings},
    {"edit", "deselect", "Escape: select nothing", .action = {action_close_overlay},
     .applies = has_selection},
    {"edit", "clear", "c: clear to a blank page", 'c', NOT_IN_PUZZLE},
    {"edit", "clear", "c: remove all that I have built", 'c', .applies = is_in_puzzle},
    {"edit", "save", "s: save to a file in this folder", 's', .applies = has_files},
    {"edit", "open", "O: open a saved scene, or a drawing that was left unsaved", 'O',
     .applies = has_files},

    {"more", "find", "/: search for a tool, scene, view, mode or command by typing", '/'},
    {"more", "help", "?: list all the keys", '?'},
    {"more", "quit", "q: quit; 'slosh --resume' brings back an unsaved drawing", 'q',
     .applies = has_files},
    {"more", "quit", "q: quit, and print your drawing to copy and keep", 'q', .applies = is_kiosk},
    {"more", "redraw", "Ctrl-L: redraw the screen", KEY_CONTROL('l')},
    {"more", "click", "Enter: click at the keyboard cursor", KEY_ENTER},
    {"more", "hold", "d: start or end a drag at the keyboard cursor", 'd'},
    {"more", "right-click", "e: right-click at the keyboard cursor", 'e'},
    {"more", "cursor left", "h: move the keyboard cursor", 'h', REPEATS},
    {"more", "cursor right", "l: move the keyboard cursor", 'l', REPEATS},
    {"more", "cursor up", "k: move the keyboard cursor", 'k', REPEATS},
    {"more", "cursor down", "j: move the keyboard cursor", 'j', REPEATS},
};

static const QuickButton quick_buttons[] = {
    {"Space pause", ' ', offers_pause},
    {"Space run", ' ', offers_run},
    {"R rerun", 'R', offers_rerun},
    {"f fix/free", 'f', can_fix_body},
    {"F hollow", 'F', draws_solid_shape},
    {"F solid", 'F', draws_hollow_shape},
    {"o settings", 'o', has_settings},
    {"n turn", 'n', editing_has_selection},
    {"N back", 'N', editing_has_selection},
    {"f flip", 'f', editing_has_selection},
    {"y copy", 'y', editing_has_selection},
    {"x delete", 'x', editing_has_selection},
    {"cancel point", KEY_ESCAPE, awaits_second_tap},
};
// clang-format on

_Static_assert(COUNT(commands) <= MAX_COMMANDS, "raise MAX_COMMANDS");

int commands_count(void)
{
    return COUNT(commands);
}

const Command *commands_at(int index)
{
    return &commands[index];
}

const QuickButton *commands_quick_button_at(int index)
{
    return index < COUNT(quick_buttons) ? &quick_buttons[index] : NULL;
}
