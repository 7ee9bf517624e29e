/* The parts of the toolbar that a puzzle's bar has too. */
#ifndef SLOSH_UI_TOOLBAR_H
#define SLOSH_UI_TOOLBAR_H

#include "button_row.h"

/* The row is empty if no tool draws shapes. */
void toolbar_list_shapes(ButtonRow *shapes, const Session *session, bool as_symbols,
                         bool can_use_unicode);
/* Draws the buttons for the keys that are likely to be wanted next. */
void toolbar_draw_quick_buttons(const UiContext *ui, const Session *session, int row);

#endif
