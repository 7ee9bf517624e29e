/* The course of play in a puzzle: it opens in a pause, pauses again whenever it is back at its
 * start, and is recorded when it is solved. */
#ifndef SLOSH_APP_PUZZLE_PLAY_H
#define SLOSH_APP_PUZZLE_PLAY_H

#include "slosh/app/session.h"

/* Opens a built-in puzzle. On failure it shows the error as a notice, and returns false. */
bool puzzle_play_open(Session *session, int puzzle, PuzzleStart start);
/* Call this after anything that may have changed the current Sim: an event or a tick. */
void puzzle_play_update(Session *session);
/* Returns the built-in puzzle to offer after the current one, or NO_PUZZLE if all are solved. */
int puzzle_play_next(const Session *session);

#endif
