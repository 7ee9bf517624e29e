/* The tunnel mode's views of vorticity, speed and pressure. Each draws a field of the fluid, and
 * then the apparatus: the object under test, the casing and the instruments. */
#include "state.h"

/* clang-format off */
/* Still air is dark blue, and the free stream, in the middle of the scale, is bright blue. Faster
 * air runs through green and yellow to red. Each stop is a position from 0 to 255 and a colour. In
 * `xterm256` and `ansi16` the colour is an index into the terminal's 256 or 16 colours. */
const Palette tunnel_speed_palette = {
    "speed",
    .rgb = {{0, 0x10002c}, {45, 0x381080}, {90, 0x2848c8}, {128, 0x1090e0}, {152, 0x18c8d0},
            {176, 0x70e888}, {204, 0xf0e840}, {232, 0xff9020}, {255, 0xf03820}},
    .xterm256 = {{0, 17}, {35, 54}, {65, 56}, {92, 26}, {118, 32}, {138, 32}, {150, 44},
                 {168, 79}, {184, 120}, {204, 227}, {226, 214}, {242, 208}, {255, 202}},
    .ansi16 = {{0, 0}, {50, 5}, {95, 4}, {122, 6}, {140, 6}, {155, 14}, {178, 10}, {205, 11},
               {255, 9}},
};
/* clang-format on */

void tunnel_draw_vorticity(const void *state, Picture *picture)
{
    domain_draw_vorticity(state, picture);
    tunnel_draw_apparatus(state, picture);
}

/* For glyph styles that show a field by characters and not by filled areas. The density grows only
 * as the square of the speed, so that the free stream is not a solid block of characters. */
static Paint sparse_color_map(const Picture *picture, float fraction)
{
    Paint paint = picture_palette_paint(picture, fraction);
    paint.density = fraction * fraction;
    return paint;
}

void tunnel_draw_speed(const void *state, Picture *picture)
{
    /* The domain is the fluid solver with its colour scales, and is the state's first member. */
    const FluidDomain *domain = state;
    /* The scale widens when the recent flow is faster than the scene expects. */
    const float full_speed = maxf(domain->full_scale_speed, domain->recent_full_scale_speed);
    ColorMap *const color_map =
        picture->style_fills_areas ? picture_palette_paint : sparse_color_map;
    domain_draw_field(domain, picture, fluid_compute_speed,
                      (Legend){.name = "speed", .lo = 0, .hi = full_speed, .color_map = color_map});
    tunnel_draw_apparatus(state, picture);
}

void tunnel_draw_pressure(const void *state, Picture *picture)
{
    domain_draw_pressure(state, picture);
    tunnel_draw_apparatus(state, picture);
}
