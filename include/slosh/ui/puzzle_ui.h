/* A puzzle's part of the interface: the bar at the top of the window, the box of hints, the card
 * that a success ends with, and the actions that open puzzles. */
#ifndef SLOSH_UI_PUZZLE_UI_H
#define SLOSH_UI_PUZZLE_UI_H

#include "slosh/ui/ui.h"

/* puzzle_actions.c. The first two take the index of a built-in puzzle and a PuzzleStart. */
ActionHandler puzzle_open, puzzle_restart;
/* Opens the first unsolved puzzle after the current one. */
ActionHandler puzzle_open_next;
/* Shows the next hint. Outside a puzzle, it opens the first unsolved one. */
ActionHandler puzzle_show_hint;

/* puzzle_bar.c. The first returns the rows that the bar takes from the picture, or 0. */
int puzzle_bar_rows(const Session *session);
void puzzle_bar_draw(const UiContext *ui, const Session *session);

/* puzzle_cards.c */
void puzzle_hint_draw(const UiContext *ui, const Session *session);
void puzzle_card_draw(const UiContext *ui, const Session *session);
/* Returns whether the card consumed the event. */
bool puzzle_card_handle_event(Session *session, const Event *event);

#endif
