/* The shapes of the characters that line drawings and figlet's letters are made of. Enlarged as
 * filled boxes, such characters run together and nothing can be made out. */
#ifndef SLOSH_LINEART_H
#define SLOSH_LINEART_H

#include "slosh/geometry.h"

#include <stdint.h>

bool lineart_has(uint32_t code);
/* From a point to the character's lines, in a box 1 wide and 2 high; INFINITY if it has none. */
float lineart_distance(uint32_t code, Vec2 at);

#endif
