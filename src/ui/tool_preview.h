/* Shows what a click, or the release of a drag, is about to do. */
#ifndef SLOSH_UI_TOOL_PREVIEW_H
#define SLOSH_UI_TOOL_PREVIEW_H

#include "slosh/app/session.h"

void tool_preview_paint(Picture *picture, const Session *session);

#endif
