/* Chooses among the 8 or 16 colours of a terminal's theme, whose real values are unknown. */
#ifndef SLOSH_RENDER_THEME_MATCHER_H
#define SLOSH_RENDER_THEME_MATCHER_H

#include "color_matcher.h"

/* Fills in matcher->colors for its depth and background. */
void theme_matcher_list_colors(ColorMatcher *matcher);
/* Does what matcher_search does, for those colours. */
ColorMatch theme_matcher_search(const ColorMatcher *matcher, Rgb rgb);

/* Returns the normal version of a bright hue for a light background, and the bright version of a
 * normal hue for a dark one. Any other colour is returned as it is. */
SgrColor theme_matcher_readable_version(const ColorMatcher *matcher, SgrColor color, bool on_light);

#endif
