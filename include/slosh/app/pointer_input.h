/* Passes the presses, drags and releases of the mouse and of the keyboard cursor to the current
 * mode. A line, a box, a disc or a stroke that joins two points may also be made with two taps, as
 * a phone cannot drag. */
#ifndef SLOSH_APP_POINTER_INPUT_H
#define SLOSH_APP_POINTER_INPUT_H

#include "slosh/app/session.h"

/* Records where the mouse is, for previews, zooming and the info box. A keyboard cursor keeps the
 * pointer until the mouse is clicked. */
void pointer_track(Session *session, const Event *event);
/* Returns the point of the world that the pointer is over. */
PanePoint pointer_world_point(const Session *session);
/* Handles a press, drag or release at the event's cell. */
void pointer_handle_event(Session *session, const Event *event);
/* Handles a script's press, drag or release, at a fraction of the world. It is never a first tap.
 */
void pointer_handle_script_event(Session *session, const Event *event, Vec2 fraction);
/* Call this when the world has moved under the pointer. A stroke in progress follows it. */
void pointer_follow_camera(Session *session);

/* Whether the terminal should report a mouse that moves with no button down. */
bool pointer_wants_hover(const Session *session);
/* Forgets a first tap, or a hovering mouse, that no longer applies. Call it after any input. */
void pointer_drop_stale_state(Session *session);
/* Forgets a first tap. Returns whether there was one. */
bool pointer_cancel_first_tap(Session *session);
/* Gives the cell in which the first tap's point now appears. It may be outside the window. */
void pointer_first_tap_cell(const Session *session, int *col, int *row);

#endif
