/* Chooses among the 8 or 16 colours of a terminal's theme, whose real values are unknown. */
#ifndef SLOSH_RENDER_THEME_MATCHER_H
#define SLOSH_RENDER_THEME_MATCHER_H

#include "color_matcher.h"

/* Fills in matcher->colors for its depth and background. */
void theme_matcher_list_colors(ColorMatcher *matcher);
/* Does what matcher_search does, for those colours. */
ColorMatch theme_matcher_search(const ColorMatcher *matcher, Rgb rgb);

#endif
