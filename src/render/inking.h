/* From Paint to Ink, for one terminal and background. */
#ifndef SLOSH_RENDER_INKING_H
#define SLOSH_RENDER_INKING_H

#include "matcher.h"
#include "slosh/renderer.h"

typedef struct {
    Depth depth;
    bool light;  /* the background */
    Paint paper; /* what shows through paint */
    Rgb paper_rgb;
    Matcher matcher;
} Inking;

void inking_tune(Inking *inking, Depth depth, Rgb background);
/* The ink for a character drawn in this paint: thin strokes need more contrast than areas. */
Ink inking_stroke(Inking *inking, Paint paint);
/* The same over a coloured area, into which it must not vanish. */
Ink inking_over(Inking *inking, Paint paint, Ink area);

static inline Rgb rgb_from_floats(float r, float g, float b)
{
    return (Rgb)(int)(saturate(r) * 255 + 0.5f) << 16 | (Rgb)(int)(saturate(g) * 255 + 0.5f) << 8 |
           (Rgb)(int)(saturate(b) * 255 + 0.5f);
}

/* The colour of an area of this paint on the paper. Nearly nothing is exactly the paper. */
static inline Rgb inking_area(const Inking *inking, Paint paint)
{
    const float faintest = 0.06f, white_on_light = 0.12f;
    if (!(paint.cover > faintest))
        return inking->paper_rgb;
    const Paint seen = paint_over(paint, inking->paper);
    const float dim = inking->light ? white_on_light * minf(paint.r, minf(paint.g, paint.b)) : 0;
    return rgb_from_floats(seen.r - dim, seen.g - dim, seen.b - dim);
}

static inline Ink inking_nearest(Inking *inking, Rgb rgb)
{
    if (rgb == inking->paper_rgb || inking->depth == DEPTH_MONO)
        return INK_DEFAULT;
    /* Nobody sees the lowest two bits, and without them far fewer cells change. */
    if (inking->depth == DEPTH_TRUE)
        return INK_RGB | (rgb & 0xfcfcfc) | (rgb >> 6 & 0x030303);
    return inking->matcher.inks[matcher_match(&inking->matcher, rgb).nearest];
}

#endif
