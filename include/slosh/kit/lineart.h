/* The shapes of the characters that line drawings and figlet's letters are made of. Enlarged as
 * filled boxes, such characters run together and nothing can be made out. */
#ifndef SLOSH_KIT_LINEART_H
#define SLOSH_KIT_LINEART_H

#include "slosh/drawing.h"

bool lineart_has(uint32_t code);
/* Whether a drawing is an outline, and not a vessel or an area filled with one character. */
bool lineart_suits(const Drawing *drawing);

/* From a point to the lines of one character, stretched over `cell`; INFINITY if it has none. */
float lineart_mark_distance(const Drawing *drawing, int col, int row, Box cell, Vec2 at);
/* From a point to the material of a drawing that is laid over `where`, in characters' widths.
 * It is 0 within a character that has no lines, and may be INFINITY where it is over a half. */
float lineart_distance(const Drawing *drawing, Box where, Vec2 at);

#endif
