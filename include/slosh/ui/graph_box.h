/* The graph on the screen. It is painted on the picture, so an exported picture has it too. Its
 * buttons are drawn over it with the rest of the interface. */
#ifndef SLOSH_UI_GRAPH_BOX_H
#define SLOSH_UI_GRAPH_BOX_H

#include "slosh/ui/ui.h"

/* Returns the rectangle of the open graph, which is empty while it is closed. */
UiRect graph_box_rect(const Session *session);
/* Paints the open graph, or else the scene's own graph as an inset. */
void graph_box_paint(Picture *picture, const Session *session);
void graph_box_draw_buttons(const UiContext *ui, const Session *session);

/* Each of these opens the graph. */
ActionHandler graph_box_step_size;     /* to half the height, to all of it, and then closes it */
ActionHandler graph_box_step_quantity; /* the argument is 1 for the next one, or -1 */
ActionHandler graph_box_step_span;
ActionHandler graph_box_select_probe; /* the argument is the probe's index */

#endif
