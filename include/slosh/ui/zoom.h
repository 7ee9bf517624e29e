/* Zooming and panning: the actions, the mouse's gestures, and the map that shows which part of the
 * world is in view. */
#ifndef SLOSH_UI_ZOOM_H
#define SLOSH_UI_ZOOM_H

#include "slosh/ui/ui.h"

/* These are in zoom.c. A zoom's argument is the number of levels to go in, or out if negative. */
ActionHandler zoom_at_pointer, zoom_at_centre;
ActionHandler zoom_pan; /* the argument is an Arrow */
/* Moves the camera right and down by whole character cells. */
void zoom_pan_by_cells(Session *session, int cols, int rows);
/* Handles Ctrl-wheel and a drag with the middle button. Returns whether it consumed the event. */
bool zoom_handle_event(Session *session, const Event *event);

/* These are in zoom_map.c. The rectangle is empty while the map is not shown. */
UiRect zoom_map_rect(const Session *session);
void zoom_map_draw(const UiContext *ui, const Session *session);
/* Handles a click or a drag on the map. Returns whether it consumed the event. */
bool zoom_map_handle_event(Session *session, const Event *event);

#endif
