/* What a puzzle adds to the picture: its goals, its no-build zones, and confetti for a success. */
#ifndef SLOSH_UI_PUZZLE_MARKS_H
#define SLOSH_UI_PUZZLE_MARKS_H

#include "slosh/sim/puzzles.h"

void puzzle_marks_paint(Picture *picture, const Sim *sim);
/* Returns the box in the world that a goal is marked with. */
Box puzzle_marks_goal_box(const Sim *sim, int goal);

#endif
