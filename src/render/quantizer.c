/* Chooses, from the colours that a terminal has, colours for characters that keep them visible on
 * any background. An SgrColor is a colour as the terminal is told it: an index, an RGB value, or
 * SGR_DEFAULT for the terminal's own. A depth under DEPTH_256 means 16 colours or fewer, which is
 * called ANSI here. The thresholds are empirical. */
#include "quantizer.h"

#include "theme_matcher.h"

/* On a light background, a character's colour is darkened until its luma, from 0 to 1, is at most
 * this. */
static const float MAX_LUMA_ON_LIGHT = 0.45f;
/* On a dark background, it is brightened until its largest channel is at least this. */
static const float MIN_PEAK_ON_DARK = 0.68f, MIN_PEAK_ON_DARK_ANSI = 0.8f;
static const float BLACK_LEVEL = 0.01f; /* darker paint gets the terminal's own text colour */
/* An area with less WCAG contrast than this to a light background counts as that background. */
static const float PALE_AREA_CONTRAST = 1.7f;

/* Each step of the search for enough contrast multiplies a colour by BRIGHTEN_GAIN, or mixes in
 * WHITEN_STEP 256ths of white, or DARKEN_STEP 256ths of black. */
static const float BRIGHTEN_GAIN = 1.15f;
enum { WHITEN_STEP = 32, DARKEN_STEP = 28, MAX_CONTRAST_STEPS = 40 };

void quantizer_configure(Quantizer *quantizer, ColorDepth depth, Rgb background)
{
    quantizer->depth = depth;
    quantizer->light_background = color_is_light(background);
    if (depth != DEPTH_TRUECOLOR && depth != DEPTH_MONO)
        matcher_configure(&quantizer->matcher, depth, background);
    /* With indexed colours the background counts as pure black or white. A tint would push a
     * palette's tones off the indexed colours that were chosen for it. */
    if (depth != DEPTH_TRUECOLOR)
        background = quantizer->light_background ? 0xffffff : 0x000000;
    quantizer->background = paint_hex(background);
    quantizer->background_rgb = background;
}

SgrColor quantizer_glyph_color(Quantizer *quantizer, Paint paint)
{
    const float min_brightness =
        quantizer->depth < DEPTH_256 ? MIN_PEAK_ON_DARK_ANSI : MIN_PEAK_ON_DARK;
    const float max_channel = maxf(paint.r, maxf(paint.g, paint.b));
    if (!(max_channel > BLACK_LEVEL))
        return SGR_DEFAULT;
    float gain = maxf(min_brightness / max_channel, 1);
    if (quantizer->light_background) {
        const float luma = paint_luma(paint.r, paint.g, paint.b);
        /* Dividing by alpha undoes the premultiplication, so that faint paint keeps its colour. */
        gain = minf(1 / maxf(paint.alpha, max_channel), MAX_LUMA_ON_LIGHT / luma);
    }
    return quantizer_nearest(quantizer,
                             rgb_from_floats(paint.r * gain, paint.g * gain, paint.b * gain));
}

/* `behind` is the cell's background colour. If the character would come out in the same colour, it
 * is made black or white instead. */
SgrColor quantizer_glyph_color_over(Quantizer *quantizer, Paint paint, SgrColor behind)
{
    const Rgb under = color_from_sgr(behind, 0x000000);
    const Paint composite = paint_over(paint, paint_hex(under));
    const Rgb rgb = rgb_from_floats(composite.r, composite.g, composite.b);
    /* A colour that was chosen to stand out on black would be lost on a pale area. */
    const bool on_pale_area = quantizer->light_background &&
                              color_contrast(under, quantizer->background_rgb) < PALE_AREA_CONTRAST;
    const SgrColor color =
        on_pale_area ? quantizer_glyph_color(quantizer, paint) : quantizer_nearest(quantizer, rgb);
    if (color != behind && color != SGR_DEFAULT)
        return color;
    const bool pale = color_is_light(under);
    if (quantizer->depth < DEPTH_256)
        return SGR_INDEXED | (pale ? ANSI_BLACK : ANSI_WHITE);
    return SGR_INDEXED | (pale ? XTERM_BLACK : XTERM_WHITE);
}

/* Scales a colour up or, if it is black or has a channel at 255, mixes white into it. */
static Rgb brighten_one_step(Rgb rgb)
{
    const float gain = BRIGHTEN_GAIN / 255;
    const float max_channel = rgb_max_difference(rgb, 0x000000); /* from 0 to 255 */
    if (max_channel == 0 || max_channel == 255)
        return rgb_mix(rgb, 0xffffff, WHITEN_STEP);
    /* The factor also converts from 0..255 to 0..1. Its second term adds two levels to the largest
     * channel, so that rounding cannot stall a dark colour. */
    const float level_to_unit = minf(gain + 2 / (255 * max_channel), 1 / max_channel);
    return rgb_from_floats(rgb_red(rgb) * level_to_unit, rgb_green(rgb) * level_to_unit,
                           rgb_blue(rgb) * level_to_unit);
}

/* Darkens or brightens a colour in steps, until its WCAG contrast ratio with the background is
 * enough. */
SgrColor quantizer_ensure_contrast(Quantizer *quantizer, SgrColor color, Rgb background,
                                   float min_contrast)
{
    Rgb rgb = color_from_sgr(color, 0x000000);
    if (color == SGR_DEFAULT || color_contrast(rgb, background) >= min_contrast)
        return color;
    if (quantizer->depth < DEPTH_256)
        return theme_matcher_readable_version(&quantizer->matcher, color,
                                              color_is_light(background));
    const bool darken = color_contrast(0x000000, background) > color_contrast(0xffffff, background);
    for (int step = 0; step < MAX_CONTRAST_STEPS; step++) {
        rgb = darken ? rgb_mix(rgb, 0x000000, DARKEN_STEP) : brighten_one_step(rgb);
        color = quantizer_nearest(quantizer, rgb);
        if (color != SGR_DEFAULT &&
            color_contrast(color_from_sgr(color, 0x000000), background) >= min_contrast)
            return color;
    }
    return SGR_INDEXED | (darken ? XTERM_BLACK : XTERM_WHITE);
}
