/* The tools for drawn stuff. They serve any mode whose state begins with its Scenery. */
#ifndef SLOSH_KIT_TOOLS_H
#define SLOSH_KIT_TOOLS_H

#include "slosh/mode.h"

Box tools_world(const void *state);
void tools_wall(void *state, const Hand *hand);
void tools_erase(void *state, const Hand *hand);

/* Rows for a mode's tools, around these callbacks or its own that call them. */
// clang-format off
#define TOOLS_WALL(stroke) \
    {"wall", "draw walls", stroke, EFFECT_DRAWN, .nib = 0.5f, .sturdy = true}
#define TOOLS_ERASE(help, stroke, ...) \
    {"erase", help, stroke, EFFECT_DRAWN, .fills = FILLS_BOTH, __VA_ARGS__}
// clang-format on

#endif
