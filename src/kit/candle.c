#include "slosh/kit/candle.h"

static const float WICK = 0.04f;

/* Wax glows from within near the flame, and is darker towards its sides. */
static Paint shade_wax(const void *context, const Picture *picture, Vec2 at)
{
    static const uint32_t ramp[] = {0x5f0000, 0x870000, 0xaf0000, 0xd70000,
                                    0xff5f00, 0xff875f, 0xffaf87, 0xffd7af};
    const Candle *candle = context;
    const float across = (at.x - candle->top.x) / candle->radius;
    const float depth = maxf(candle->top.y - at.y - picture->point.y, 0);
    const float glow = candle->flame * expf(-depth / 0.075f);
    const float level = 2.6f - 2.4f * across * across + 5.3f * glow;
    Paint paint = paint_hex(ramp[clamp_int((int)level, 0, COUNT(ramp) - 1)]);
    paint.density = 0.45f;
    return paint;
}

void candle_draw(const Candle *candle, Picture *picture)
{
    const Vec2 top = candle->top;
    const Box body = {{top.x - candle->radius, 0}, {top.x + candle->radius, top.y}};
    picture_line(picture, top, vec2(top.x, top.y + WICK),
                 paint_hex(candle->flame > 0 ? 0x5f0000 : 0x6c6c6c));
    picture_shade(picture, body, shade_wax, candle);
}
