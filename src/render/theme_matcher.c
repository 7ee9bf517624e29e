/* Chooses among the 8 or 16 colours of a terminal's theme. Themes agree on little but the names of
 * the colours, so a mix that is nearest in xterm's values, such as red and grey for brown, is mud
 * in another theme. A colour is therefore classified by its hue, saturation and value (HSV), and
 * only these pairs are mixed:
 *
 *   a hue with the background, black, white or its own bright version;
 *   two neighbouring hues, for a vivid colour;
 *   two neighbouring greys.
 *
 * A cell with an edge cannot show a mix, so a mixed area has a fringe. Dull and pale colours, which
 * are those of most solid things, therefore get one plain colour. The thresholds are empirical. */
#include "theme_matcher.h"

#include "slosh/base/geometry.h"

/* Indices into ColorMatcher.colors. */
enum {
    BACKGROUND,
    BLACK,
    RED,
    GREEN,
    YELLOW,
    BLUE,
    MAGENTA,
    CYAN,
    LIGHT_GREY,
    DARK_GREY,
    BRIGHT = DARK_GREY - BLACK, /* add this for a colour's bright version */
    WHITE = LIGHT_GREY + BRIGHT,
};

enum { MIN_CHROMA = 12 }; /* of 255; less may be only rounding */
enum { HUE_COUNT = 6 };
static const uint8_t HUES[HUE_COUNT + 1] = {RED, YELLOW, GREEN, CYAN, BLUE, MAGENTA, RED};

/* These are values. Palettes give theme colours as xterm's, where a normal hue has NORMAL_VALUE
 * and a bright one has 1. Its blues are the exception, and differ mainly in saturation. */
static const float NORMAL_VALUE = 0.8f, MIN_BRIGHT_VALUE = 0.9f, MIN_FULL_VALUE = 0.95f;
static const float NORMAL_BLUE_VALUE = 0.93f;
static const float MIN_VIVID_VALUE = 0.77f;
static const float MIN_PLAIN_VALUE = 0.7f; /* a darker hue is mixed with black */
/* These are saturations. */
static const float BRIGHT_BLUE_SATURATION = 0.64f, MIN_VIVID_SATURATION = 0.6f;
static const float MAX_GREY_SATURATION = 0.35f;
static const float MIN_PLAIN_SATURATION = 0.55f; /* a paler bright hue is mixed with white */
static const float PLAIN_SATURATION_ON_LIGHT = 0.7f;
/* Brown is a dull orange. From this far between red and yellow it is shown as yellow, which is
 * ochre in many themes, and leaves red for fire. */
static const float MIN_BROWN_HUE = 0.3f;

typedef struct {
    float hue; /* an index into HUES, with a fraction */
    float saturation, value;
} Hsv;

/* Solarized keeps its greys in the places of the bright colours, and its "dark grey" is its dark
 * background. */
static bool is_solarized(Rgb background)
{
    const int tolerance = 2;
    return rgb_max_difference(background, 0x002b36) <= tolerance ||
           rgb_max_difference(background, 0xfdf6e3) <= tolerance;
}

void theme_matcher_list_colors(ColorMatcher *matcher)
{
    static const uint8_t solarized[16] = {0, 1, 2, 3, 4, 5, 6, 14, 10, 9, 2, 3, 4, 5, 6, 7};
    matcher->colors[BACKGROUND] = SGR_DEFAULT;
    matcher->count = 1;
    for (int i = 0; i < 16; i++) {
        const int index = matcher->depth == DEPTH_8           ? i % 8
                          : is_solarized(matcher->background) ? solarized[i]
                                                              : i;
        matcher->colors[matcher->count++] = SGR_INDEXED | (SgrColor)index;
    }
}

static Hsv hsv_from_rgb(Rgb rgb)
{
    const int r = rgb_red(rgb), g = rgb_green(rgb), b = rgb_blue(rgb);
    const int max = max_int(r, max_int(g, b));
    const float chroma = max - min_int(r, min_int(g, b));
    if (chroma < MIN_CHROMA)
        return (Hsv){.value = max / 255.0f};
    const float hue = max == r   ? (g - b) / chroma
                      : max == g ? 2 + (b - r) / chroma
                                 : 4 + (r - g) / chroma;
    return (Hsv){hue < 0 ? hue + HUE_COUNT : hue, chroma / max, max / 255.0f};
}

static ColorMatch plain(int color)
{
    return (ColorMatch){(uint8_t)color, (uint8_t)color, (uint8_t)color, 0};
}

/* Returns the colour that is `fraction` of the way between two, in five equal steps. Only `from`
 * may be the background. It is the nearest colour only to the faintest mix, so that dim things keep
 * their outlines. */
static ColorMatch mix(int from, int to, float fraction)
{
    const int quarters = (int)(5 * saturate(fraction));
    const uint8_t nearest = (uint8_t)(fraction < (from == BACKGROUND ? 0.4f : 0.5f) ? from : to);
    if (quarters == 0 || quarters >= 4)
        return plain(nearest);
    return (ColorMatch){nearest, (uint8_t)from, (uint8_t)to, (uint8_t)quarters};
}

static float fraction_between(float from, float to, float x)
{
    return (x - from) / (to - from);
}

/* BLACK is avoided, since many themes, even light ones, make it their background. */
static ColorMatch match_grey(float value, bool on_light, ColorDepth depth)
{
    const float max_black = 0.06f;
    const float dark_start = 0.42f, dark_end = 0.52f, light_start = 0.72f, light_end = 0.87f;
    if (depth == DEPTH_8)
        return on_light ? mix(BACKGROUND, BLACK, (1 - value) / MIN_PLAIN_VALUE)
                        : mix(BACKGROUND, LIGHT_GREY, value / MIN_PLAIN_VALUE);
    if (on_light && value < max_black)
        return plain(BLACK);
    /* White paint has been dimmed to about light_end, and must show. */
    if (on_light && value > light_end)
        return mix(BACKGROUND, LIGHT_GREY, fraction_between(0.98f, light_end, value));
    if (value < dark_end && !on_light)
        return mix(BACKGROUND, DARK_GREY, value / dark_start);
    if (value < light_end)
        return mix(DARK_GREY, LIGHT_GREY, fraction_between(dark_end, light_start, value));
    return plain(value > MIN_FULL_VALUE ? WHITE : LIGHT_GREY);
}

static int normal_or_bright(int hue, float value)
{
    return value > (hue == BLUE ? MIN_FULL_VALUE : MIN_BRIGHT_VALUE) ? hue + BRIGHT : hue;
}

static ColorMatch match_hsv(Hsv hsv, bool on_light, ColorDepth depth)
{
    const bool is_bright = hsv.value > MIN_BRIGHT_VALUE;
    const float tint = hsv.saturation / MIN_PLAIN_SATURATION;
    if (is_bright ? tint < 0.2f : hsv.saturation < MAX_GREY_SATURATION)
        return match_grey(hsv.value, on_light, depth);

    const int sector = (int)hsv.hue, before = HUES[sector], after = HUES[sector + 1];
    const float fraction = hsv.hue - sector;
    const bool is_vivid = hsv.value > MIN_VIVID_VALUE && hsv.saturation > MIN_VIVID_SATURATION;
    if (is_vivid) {
        const int a = normal_or_bright(before, hsv.value), b = normal_or_bright(after, hsv.value);
        /* Where a font's shades fall short of the cell, the first colour shows as a line. Blue
         * shows less than cyan. */
        const ColorMatch between = after == BLUE ? mix(b, a, 1 - fraction) : mix(a, b, fraction);
        if (between.shade_quarters > 0)
            return between;
    }
    const int hue = fraction < (before == RED ? MIN_BROWN_HUE : 0.5f) ? before : after;
    const float light = hsv.value / (hue == BLUE ? NORMAL_BLUE_VALUE : MIN_PLAIN_VALUE);
    if (light < 1)
        return on_light ? mix(BLACK, hue, maxf(light, 0.5f)) : mix(BACKGROUND, hue, light);
    /* On a light background, pale opaque paint has been dimmed, and faint paint has not. */
    if (on_light && hsv.value > MIN_FULL_VALUE && hsv.saturation < PLAIN_SATURATION_ON_LIGHT)
        return mix(BACKGROUND, hue, hsv.saturation / PLAIN_SATURATION_ON_LIGHT);
    if (!on_light && is_bright && tint < 1)
        return mix(hue + BRIGHT, WHITE, 1 - tint);
    return mix(hue, hue + BRIGHT,
               hue == BLUE ? fraction_between(1, BRIGHT_BLUE_SATURATION, hsv.saturation)
                           : fraction_between(NORMAL_VALUE, 1, hsv.value));
}

ColorMatch theme_matcher_search(const ColorMatcher *matcher, Rgb rgb)
{
    ColorMatch match =
        match_hsv(hsv_from_rgb(rgb), color_is_light(matcher->background), matcher->depth);
    /* A hue may be its own bright version. */
    if (matcher->colors[match.shade_fg] == matcher->colors[match.shade_bg])
        match.shade_quarters = 0;
    return match;
}

SgrColor theme_matcher_readable_version(const ColorMatcher *matcher, SgrColor color, bool on_light)
{
    for (int hue = RED; hue <= CYAN; hue++)
        if (color == matcher->colors[on_light ? hue + BRIGHT : hue])
            return matcher->colors[on_light ? hue : hue + BRIGHT];
    return color;
}
