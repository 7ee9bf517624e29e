/* What shows where the user is pointing. */
#ifndef SLOSH_APP_POINTER_H
#define SLOSH_APP_POINTER_H

#include "sheet.h"

/* The brush's size, and a shape while it is dragged. */
void pointer_paint(Picture *picture, const Player *player);
/* The keyboard's cursor. */
void pointer_draw(const Sheet *sheet, const Player *player);

#endif
