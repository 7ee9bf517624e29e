/* For a terminal with indexed colours, finds the nearest one to an RGB colour, and the best mix of
 * two that a shade character (1/4, 2/4 or 3/4 foreground) can show.
 *
 * With 8 or 16 colours, theme_matcher.c does the work. With 256, distances are in Oklab, after
 * adding a little glare so that differences near black count for less. Hue and chroma are weighted
 * more than lightness, since a red that is too dark is less noticeable than one that has turned
 * grey or olive. */
#include "color_matcher.h"

#include "slosh/base/cpu.h"
#include "slosh/base/geometry.h"
#include "theme_matcher.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_ENTRIES = 1 << 16, SHORTLIST_SIZE = 6 };
enum { BACKGROUND_INDEX = 0 }; /* of the terminal's background, in matcher->colors */

static const float CHROMA_WEIGHT = 4;
/* A mix's error includes this fraction of the error between its two colours, because their contrast
 * shows as grain. */
static const float GRAIN_PENALTY = 0.03f;
/* Two colours are not mixed if the dot product of their Oklab (a, b) is below minus this. Opposite
 * hues mix to a dull colour, and show as stripes. */
static const float MAX_HUE_OPPOSITION = 0.02f;
/* A colour this close to the background in every channel, out of 255, is not used. It would only
 * show as a halo. */
static const int NEAR_BACKGROUND_DIFFERENCE = 30;
static const float MAX_GREY_CHROMA_SQUARED = 1e-5f;

void matcher_init(ColorMatcher *matcher, Arena *arena)
{
    *matcher = (ColorMatcher){.cache = ARENA_NEW(arena, ColorMatch, CACHE_ENTRIES)};
}

static bool is_near_background(Rgb rgb, Rgb background)
{
    return abs(rgb_red(rgb) - rgb_red(background)) <= NEAR_BACKGROUND_DIFFERENCE &&
           abs(rgb_green(rgb) - rgb_green(background)) <= NEAR_BACKGROUND_DIFFERENCE &&
           abs(rgb_blue(rgb) - rgb_blue(background)) <= NEAR_BACKGROUND_DIFFERENCE;
}

void matcher_configure(ColorMatcher *matcher, ColorDepth depth, Rgb background)
{
    if (matcher->count > 0 && matcher->depth == depth && matcher->background == background)
        return;
    if (matcher->count > 0)
        memset(matcher->cache, 0, CACHE_ENTRIES * sizeof(ColorMatch));
    matcher->depth = depth;
    matcher->background = background;
    if (depth != DEPTH_256) {
        theme_matcher_list_colors(matcher);
        return;
    }
    /* The background counts as pure black or white, as in quantizer_configure. */
    background = color_is_light(background) ? 0xffffff : 0x000000;
    matcher->colors[BACKGROUND_INDEX] = SGR_DEFAULT;
    matcher->labs[BACKGROUND_INDEX] = color_oklab_with_glare(background);
    matcher->count = 1;
    /* A theme may have changed the first 16 colours, so they are not used. */
    for (int index = 16; index < 256; index++) {
        if (is_near_background(color_from_xterm_index(index), background))
            continue;
        matcher->colors[matcher->count] = SGR_INDEXED | (SgrColor)index;
        matcher->labs[matcher->count++] = color_oklab_with_glare(color_from_xterm_index(index));
    }
}

static inline float color_error(Lab x, Lab y)
{
    const float l = x.l - y.l, a = x.a - y.a, b = x.b - y.b;
    return l * l + CHROMA_WEIGHT * (a * a + b * b);
}

static inline bool is_grey(Lab lab)
{
    return lab.a * lab.a + lab.b * lab.b < MAX_GREY_CHROMA_SQUARED;
}

/* Returns whether the smallest channel is under 2/5 of the largest. Such a colour is never matched
 * to a grey: xterm's colour cube has no dark hues, and its dark greys would show as a dirty
 * fringe. */
static bool is_saturated(Rgb rgb)
{
    const int red = rgb_red(rgb), green = rgb_green(rgb), blue = rgb_blue(rgb);
    return 5 * min_int(red, min_int(green, blue)) < 2 * max_int(red, max_int(green, blue));
}

/* Fills `shortlist` with the indices of the nearest colours, nearest first. */
HOT static void make_shortlist(const ColorMatcher *matcher, Lab wanted, bool saturated,
                               uint8_t shortlist[SHORTLIST_SIZE])
{
    float errors[SHORTLIST_SIZE];
    for (int i = 0; i < SHORTLIST_SIZE; i++) {
        errors[i] = INFINITY;
        shortlist[i] = BACKGROUND_INDEX;
    }
    float error_by_color[MATCHER_MAX_COLORS];
    const float grey_penalty = saturated ? INFINITY : 0;
    for (int index = 0; index < matcher->count; index++)
        error_by_color[index] = color_error(wanted, matcher->labs[index]) +
                                (is_grey(matcher->labs[index]) ? grey_penalty : 0);
    /* The background is always allowed, even if it is grey. */
    error_by_color[BACKGROUND_INDEX] = color_error(wanted, matcher->labs[BACKGROUND_INDEX]);
    for (int index = 0; index < matcher->count; index++) {
        const float error = error_by_color[index];
        for (int i = SHORTLIST_SIZE - 1; i >= 0 && error < errors[i]; i--) {
            if (i + 1 < SHORTLIST_SIZE) {
                errors[i + 1] = errors[i];
                shortlist[i + 1] = shortlist[i];
            }
            errors[i] = error;
            shortlist[i] = (uint8_t)index;
        }
    }
}

/* Returns the nearest single colour and the best mix, as indices into matcher->colors.
 * shade_quarters is 0 if no mix is better than the single colour. */
ColorMatch matcher_search(const ColorMatcher *matcher, Rgb rgb)
{
    if (matcher->depth != DEPTH_256)
        return theme_matcher_search(matcher, rgb);
    const Lab wanted = color_oklab_with_glare(rgb);
    /* The extra entry stays BACKGROUND_INDEX, so that any colour can be mixed with the
     * background. */
    uint8_t shortlist[SHORTLIST_SIZE + 1] = {0};
    make_shortlist(matcher, wanted, is_saturated(rgb), shortlist);

    const uint8_t nearest = shortlist[0];
    ColorMatch best = {
        .nearest = nearest, .shade_bg = nearest, .shade_fg = nearest, .shade_quarters = 0};
    float min_error = color_error(wanted, matcher->labs[shortlist[0]]);
    for (int i = 0; i <= SHORTLIST_SIZE; i++) {
        for (int j = 0; j <= SHORTLIST_SIZE; j++) {
            /* Each pair is tried once. The lower index is the mix's background, so the terminal's
             * background, which cannot be a foreground, never is one. */
            if (shortlist[i] >= shortlist[j])
                continue;
            const Lab bg = matcher->labs[shortlist[i]], fg = matcher->labs[shortlist[j]];
            if (bg.a * fg.a + bg.b * fg.b < -MAX_HUE_OPPOSITION)
                continue;
            for (uint8_t quarters = 1; quarters <= 3; quarters++) {
                const float error = color_error(wanted, lab_mix(bg, fg, quarters / 4.0f)) +
                                    GRAIN_PENALTY * color_error(bg, fg);
                if (error < min_error) {
                    min_error = error;
                    best = (ColorMatch){.nearest = nearest,
                                        .shade_bg = shortlist[i],
                                        .shade_fg = shortlist[j],
                                        .shade_quarters = quarters};
                }
            }
        }
    }
    return best;
}
