/* Shares the window's rows between the picture, the graph and the box of the update rule. */
#ifndef SLOSH_UI_LAYOUT_H
#define SLOSH_UI_LAYOUT_H

#include "slosh/app/session.h"

/* Call this before drawing, and after any input. */
void layout_update(Session *session);

#endif
