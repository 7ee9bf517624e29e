/* Keeps paint visible on any background. */
#include "inking.h"

void inking_tune(Inking *inking, Depth depth, Rgb background)
{
    inking->depth = depth;
    inking->light = color_is_light(background);
    /* A tint from the paper would push a palette off its chosen ramp of indexed colours. */
    if (depth != DEPTH_TRUE)
        background = inking->light ? 0xffffff : 0x000000;
    inking->paper = paint_hex(background);
    inking->paper_rgb = background;
    if (depth != DEPTH_TRUE && depth != DEPTH_MONO)
        matcher_tune(&inking->matcher, depth, background);
}

Ink inking_stroke(Inking *inking, Paint paint)
{
    const float palest_on_light = 0.45f;
    const float dimmest_on_dark = inking->depth < DEPTH_256 ? 0.8f : 0.68f;
    const float strongest = maxf(paint.r, maxf(paint.g, paint.b));
    if (!(strongest > 0.01f))
        return INK_DEFAULT;
    float gain = maxf(dimmest_on_dark / strongest, 1);
    if (inking->light) {
        const float lightness = 0.3f * paint.r + 0.55f * paint.g + 0.15f * paint.b;
        gain = minf(1 / maxf(paint.cover, strongest), palest_on_light / lightness);
    }
    return inking_nearest(inking, rgb_from_floats(paint.r * gain, paint.g * gain, paint.b * gain));
}

Ink inking_over(Inking *inking, Paint paint, Ink area)
{
    const Rgb under = color_of_ink(area, 0);
    const bool pale = color_is_light(under);
    const Paint own = paint_over(paint, paint_hex(under));
    const Ink ink = inking->light && pale
                        ? inking_stroke(inking, paint)
                        : inking_nearest(inking, rgb_from_floats(own.r, own.g, own.b));
    if (ink != area && ink != INK_DEFAULT)
        return ink;
    if (inking->depth < DEPTH_256)
        return INK_INDEXED | (pale ? 0 : 7);
    return INK_INDEXED | (pale ? 16 : 231);
}
