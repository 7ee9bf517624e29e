/* Marks over the picture that show the user's input. */
#ifndef SLOSH_UI_INDICATORS_H
#define SLOSH_UI_INDICATORS_H

#include "slosh/ui/ui.h"

/* Paints the tool's preview, and the animations that follow a
 * click or an arrow key. `on_light` says that the background is light. */
void indicators_paint(Picture *picture, const Session *session, bool on_light);
/* Draws the mark of a first tap, and the cursor that the keyboard moves in place of a mouse. */
void indicators_draw_cursors(const UiContext *ui, const Session *session);

#endif
