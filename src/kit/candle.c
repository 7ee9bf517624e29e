/* Shades a candle. Its local coordinates are in candle radii: x across from its axis, and y down
 * from its rim. The shapes and the lighting curves are drawn by eye. */
#include "slosh/kit/candle.h"

#include "slosh/kit/gradient.h"

static const float WICK_HEIGHT = 0.045f; /* above the rim, in world heights */
static const float HOLLOW_DEPTH = 0.3f;  /* of the melted middle below the rim, in radii */
static const float DRIP_RADIUS = 0.24f;  /* of a run of wax down the side, in radii */
static const float DRIP_GLOSS = 0.1f;    /* how much further up the gradient a drip is */
/* The glow at the rim, as a position on the gradient, with the flame out and at full strength. */
static const float UNLIT_GLOW = 0.12f, LIT_GLOW = 0.62f;
static const float WAX_DENSITY = 0.45f; /* of its paint */
enum { LIT_WICK_COLOR = 0x870000, UNLIT_WICK_COLOR = 0x6c6c6c };

/* Wax is lit from the left, and glows from within near the flame. Both lights, and `gloss`, add up
 * to a position from 0 to 1 on a gradient from dark red to cream. `across` and `down` are the local
 * x and y. */
static Paint wax_paint(const Picture *picture, const Candle *candle, float across, float down,
                       float gloss)
{
    static const uint32_t colors[] = {0x5f0000, 0x870000, 0xaf0000, 0xd70000,
                                      0xff5f00, 0xff875f, 0xffaf87, 0xffd7af};
    static const uint32_t theme_colors[COUNT(colors)] = {
        THEME_RED,        THEME_RED,        THEME_RED,   THEME_RED,
        THEME_BRIGHT_RED, THEME_BRIGHT_RED, THEME_WHITE, THEME_WHITE};
    const float side_light = 0.4f - 0.22f * (across + 0.25f) * (across + 0.25f);
    const float glow =
        lerp(UNLIT_GLOW, LIT_GLOW, candle->flame_strength) / (1 + down * (0.4f + 0.9f * down));
    Paint paint = gradient_paint(picture_uses_theme_colors(picture) ? theme_colors : colors,
                                 COUNT(colors), side_light + glow + gloss);
    paint.density = WAX_DENSITY;
    return paint;
}

static Paint shade_candle(const void *context, const Picture *picture, Vec2 position)
{
    const Candle *candle = context;
    const Vec2 local = {(position.x - candle->top.x) / candle->radius,
                        (candle->top.y - position.y) / candle->radius};
    if (local.y < HOLLOW_DEPTH * (1 - local.x * local.x))
        return (Paint){0};
    /* Two drips run down the candle, each a line segment: one at an edge, and one on the front.
     * `variation` is a hash of the candle's position, from 0 to 1, that picks their side and
     * lengths. A drip is shaded as if it were on the axis and nearer the flame. */
    const float variation = fabsf(remainderf(37 * candle->top.x, 2)),
                drip_side = variation < 0.5f ? -1 : 1;
    const float drip_distance = minf(segment_distance(local, vec2(0.95f * drip_side, 0.3f),
                                                      vec2(drip_side, 1.2f + 1.5f * variation)),
                                     segment_distance(local, vec2(-0.45f * drip_side, 0.3f),
                                                      vec2(-0.45f * drip_side, 2 - variation)));
    if (drip_distance < DRIP_RADIUS)
        return wax_paint(picture, candle, /* across */ 0, 0.45f * local.y, DRIP_GLOSS);
    return fabsf(local.x) < 1 ? wax_paint(picture, candle, local.x, local.y, /* gloss */ 0)
                              : (Paint){0};
}

/* The candle stands on y = 0, and candle->top is the centre of its rim. The wick is drawn first,
 * from the bottom of the hollow, so that the wax covers its foot. */
void candle_draw(const Candle *candle, Picture *picture)
{
    const Vec2 top = candle->top, foot = {top.x, maxf(top.y - HOLLOW_DEPTH * candle->radius, 0)};
    const float half_width = (1 + DRIP_RADIUS) * candle->radius;
    const Vec2 tip = {top.x, top.y + WICK_HEIGHT};
    const Paint wick = paint_hex(candle->flame_strength > 0 ? LIT_WICK_COLOR : UNLIT_WICK_COLOR);
    /* The wick is the thinnest line that shows, and grows from that with the zoom. */
    if (picture->zoom > 1)
        picture_draw_capsule(picture, foot, tip, picture->zoom * picture->cell_size.x / 4, wick);
    else
        picture_draw_line(picture, foot, tip, wick);
    picture_shade(picture, (Box){{top.x - half_width, 0}, {top.x + half_width, top.y}},
                  shade_candle, candle);
}
