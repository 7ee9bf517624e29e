/* The actions of the keyboard cursor, which stands in for the mouse. */
#ifndef SLOSH_UI_CURSOR_H
#define SLOSH_UI_CURSOR_H

#include "slosh/ui/actions.h"

/* Moves the keyboard cursor. The argument is an Arrow, plus CURSOR_LONG_STEP for a long step. */
enum { CURSOR_LONG_STEP = ARROW_COUNT };
ActionHandler action_move_cursor;
/* Clicks at the keyboard cursor, or releases a held button. The argument is CLICK_ flags. */
enum { CLICK_LEFT = 0, CLICK_HOLD = 1, CLICK_RIGHT = 2 };
ActionHandler action_click;

#endif
