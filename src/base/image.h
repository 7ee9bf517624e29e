/* Drawings whose marks are pixels. */
#ifndef SLOSH_BASE_IMAGE_H
#define SLOSH_BASE_IMAGE_H

#include "slosh/drawing.h"

/* Blank. */
bool image_create(Drawing *drawing, Arena *arena, Size size, Error *error);
/* `index` counts in reading order. */
void image_put(Drawing *drawing, int index, Rgb color, int alpha);

#endif
