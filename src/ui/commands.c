/* The table of commands. Every key that does not choose from a list has a row here, so that it can
 * be tapped. */
#include "commands.h"

#include "slosh/ui/zoom.h"

static bool awaits_second_tap(const Session *session)
{
    return session->first_tap.phase == TAP_AWAITS_SECOND;
}

#define REPEATS .repeats = true

// clang-format off
/* The columns are the menu's page, the name, the help text and the key. */
static const Command commands[] = {
    {"view", "colours", "p: change the colour palette", 'p', REPEATS},
    {"view", "characters", "g: change the character style", 'g', REPEATS},
    {"view", "measurements", "i: show measurements, the colour scale and the connection's speed", 'i'},

    {"brush", "smaller", "[: make the brush smaller", '[', REPEATS},
    {"brush", "larger", "]: make the brush larger", ']', REPEATS},
    {"brush", "toolbar", "M: show or hide the palette of tools in the top row", 'M'},
    {"brush", "cancel point", "Escape: forget the first of two taps", .action = {action_cancel_first_tap},
     .applies = awaits_second_tap, .on_toolbar = true},

    {"zoom", "zoom in", "z or Ctrl-wheel: magnify, at the pointer", 'z', REPEATS},
    {"zoom", "zoom out", "Z or Ctrl-wheel: show more of the world", 'Z', REPEATS},
    {"zoom", "whole", "zoom right out, to show the whole world",
     .action = {zoom_at_centre, -CAMERA_LEVELS}},
    {"zoom", "pan left", "Shift-Left: look further left", KEY_SHIFT_LEFT, REPEATS},
    {"zoom", "pan right", "Shift-Right: look further right", KEY_SHIFT_RIGHT, REPEATS},
    {"zoom", "pan up", "Shift-Up: look further up", KEY_SHIFT_UP, REPEATS},
    {"zoom", "pan down", "Shift-Down: look further down", KEY_SHIFT_DOWN, REPEATS},

    {"run", "pause", "Space: pause or resume", ' '},
    {"run", "step", ".: pause, and then advance one step at a time", '.', REPEATS},
    {"run", "slower", "<: lower the speed", '<', REPEATS},
    {"run", "faster", ">: raise the speed", '>', REPEATS},
    {"run", "run again", "R: run my drawing again from the start", 'R'},
    {"run", "set start", "S: make this moment the start, for running again and for saving", 'S'},
    {"run", "reset", "r: reset the scene, without my drawing", 'r'},
    {"run", "parameters", "o: adjust the physics with sliders", 'o'},
    {"run", "autopilot", "a: turn the autopilot on or off", 'a'},
    {"run", "push left", "Left: disturb the simulation", KEY_LEFT, REPEATS},
    {"run", "push right", "Right: disturb the simulation", KEY_RIGHT, REPEATS},
    {"run", "push up", "Up: disturb the simulation", KEY_UP, REPEATS},
    {"run", "push down", "Down: disturb the simulation", KEY_DOWN, REPEATS},

    {"edit", "undo", "u: undo the last stroke, clear, reset or change of scene", 'u', REPEATS},
    {"edit", "redo", "U: redo what was just undone", 'U', REPEATS},
    {"edit", "clear", "c: clear to a blank page", 'c'},
    {"edit", "save", "s: save to a file in this folder", 's'},
    {"edit", "open", "O: open a saved scene, or a drawing that was left unsaved", 'O'},

    {"more", "find", "/: search for a tool, scene, view, mode or command by typing", '/'},
    {"more", "help", "?: list all the keys", '?'},
    {"more", "quit", "q: quit; 'slosh --resume' brings back an unsaved drawing", 'q'},
    {"more", "redraw", "Ctrl-L: redraw the screen", KEY_CONTROL('l')},
    {"more", "click", "Enter: click at the keyboard cursor", KEY_ENTER},
    {"more", "hold", "d: start or end a drag at the keyboard cursor", 'd'},
    {"more", "right-click", "e: right-click at the keyboard cursor", 'e'},
    {"more", "cursor left", "h: move the keyboard cursor", 'h', REPEATS},
    {"more", "cursor right", "l: move the keyboard cursor", 'l', REPEATS},
    {"more", "cursor up", "k: move the keyboard cursor", 'k', REPEATS},
    {"more", "cursor down", "j: move the keyboard cursor", 'j', REPEATS},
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
