/* The fire mode's picture: heat, and what stands in it. */
#include "state.h"

/* Letters are read against embers, so the fire is turned down round them. */
static Paint shade_page(const void *context, const Picture *picture, Vec2 at)
{
    const Fire *fire = context;
    const Vec2 unit = box_unit(fire->scenery.world, at);
    const float shade = smoothstep(0, 0.75f, grid_sample(fire->lettered, unit));
    return picture_glow(picture, grid_sample(fire->heat, unit) / HEAT_MOST * lerp(1, 0.1f, shade));
}

static void draw_letters(const Fire *fire, Picture *picture)
{
    const Size size = {fire->text->cols, fire->text->rows};
    for (int row = 0; row < size.h; row++) {
        for (int col = 0; col < size.w; col++) {
            const Mark mark = drawing_mark(fire->text, col, row);
            const Vec2 at = cell_centre(fire->stage, size, col, row);
            if (mark.stuff == STUFF_MATERIAL && scenery_under(&fire->scenery, at) == mark.stuff)
                picture_letter(picture, at, mark.code, picture_tone(picture, 0.9f));
        }
    }
}

void fire_draw(const void *state, Picture *picture)
{
    const Fire *fire = state;
    const Box world = fire->scenery.world;
    picture->legend = (Legend){"heat", 0, HEAT_MOST};
    if (fire->text)
        picture_shade(picture, world, shade_page, fire);
    else
        picture_field(picture, world, fire->heat, HEAT_MOST);
    for (int i = 0; i < fire->candle_count; i++)
        candle_draw(&fire->candles[i], picture);
    for (const Speck *spark = fire->sparks.all; spark < fire->sparks.all + fire->sparks.count;
         spark++)
        if (speck_vigour(spark) * HEAT_MOST >
            2 * grid_sample(fire->heat, box_unit(world, spark->at)))
            speck_draw(spark, picture, spark->at, 0.2f, 0.95f);
    picture_walls(picture, &fire->scenery);
    if (fire->text)
        draw_letters(fire, picture);
}
