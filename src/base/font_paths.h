/* The drawings of the font. A capital is 40 tall, an x is 28, and tails reach -12.
 *
 *     x,y              a line to there, or the start of a stroke
 *     hx,y  vx,y       a quarter of an ellipse that sets out horizontally, or vertically
 *     cx,y x,y x,y     a cubic Bezier curve
 *     ;                lifts the pen
 */
#ifndef SLOSH_BASE_FONT_PATHS_H
#define SLOSH_BASE_FONT_PATHS_H

#include <stdint.h>

typedef struct {
    uint32_t mark;              /* the combining character */
    const char *path;           /* about x = 0, and from y = 0 at the letter's top or foot */
    const char *letters, *bare; /* the letters that bear it, and the same without it */
} FontAccent;

/* NULL if the character has no drawing of its own. */
const char *font_path(uint32_t code);
/* NULL past the last. */
const FontAccent *font_accent(int index);

#endif
