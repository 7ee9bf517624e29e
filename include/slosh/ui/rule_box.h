/* The box under a view of a solver's cells, which writes out the update rule for the cell under the
 * pointer. Like the graph, it is painted on the picture, and its buttons are drawn over that. */
#ifndef SLOSH_UI_RULE_BOX_H
#define SLOSH_UI_RULE_BOX_H

#include "slosh/ui/ui.h"

Inspection rule_box_inspection(const Session *session);
/* Returns the rows that the present rule needs, or 0 if the view has none. */
int rule_box_wanted_rows(const Session *session);
void rule_box_paint(Picture *picture, const Session *session);
void rule_box_draw_buttons(const UiContext *ui, const Session *session);

ActionHandler rule_box_step_component;

#endif
