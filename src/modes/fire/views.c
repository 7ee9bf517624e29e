/* The fire mode's usual view: the heat, with candles, sparks, steam, walls and the user's artwork
 * over it. */
#include "state.h"

/* The heat, dimmed near letters so that they can be read. */
static Paint shade_dimmed_heat(const void *context, const Picture *picture, Vec2 point)
{
    const Fire *fire = context;
    const Vec2 world_fraction = box_fraction(fire->scene_map.world, point);
    return picture_emissive_palette_paint(picture,
                                          grid_sample(fire->heat, world_fraction) / HEAT_MAX *
                                              fire_dimming_near_text(fire, world_fraction));
}

static void draw_heat(const void *state, Picture *picture)
{
    const float min_spark_contrast = 2;               /* a spark's heat over that of the flame */
    const float dim_tone = 0.2f, bright_tone = 0.95f; /* the range of the particles' tones */
    const Fire *fire = state;
    const Box world = fire->scene_map.world;
    /* The heat is recorded in case the user has asked for the colour scale to fit the data. */
    picture_auto_range_add_grid(picture, fire->heat, 1);
    picture_set_color_scale(picture, (Legend){"heat", 0, HEAT_MAX, picture_emissive_palette_paint});
    /* PLACEMENT_LETTERS means that the artwork is shown as text, at one character to a terminal
     * cell. */
    if (fire->placement.form == PLACEMENT_LETTERS)
        picture_shade(picture, world, shade_dimmed_heat, fire);
    else
        picture_draw_field(picture, world, fire->heat, picture->legend);
    for (int i = 0; i < fire->candle_count; i++)
        candle_draw(&fire->candles[i], picture);
    /* A spark cools as it ages, and is drawn only where it is much hotter than the flame. */
    for (int i = 0; i < fire->sparks_and_steam.count; i++) {
        const FxParticle *particle = &fire->sparks_and_steam.items[i];
        const float spark_heat = fx_remaining_life_fraction(particle) * HEAT_MAX;
        const float flame_heat = grid_sample(fire->heat, box_fraction(world, particle->position));
        if (particle->kind == FX_STEAM || spark_heat > min_spark_contrast * flame_heat)
            fx_draw(particle, picture, particle->position, dim_tone, bright_tone);
    }
    picture_draw_walls(picture, &fire->scene_map);
    fire_draw_user_artwork(fire, picture);
}

/* The columns are name, help, default glyph style, default palette and drawing function. value_grid
 * holds the quantity that the colours stand for. */
const View fire_views[] = {
    {"heat", "heat as a gradient of 256 steps", STYLE_FINE, &palette_fire, draw_heat,
     .value_grid = MEMBER(Fire, heat)},
    {"cells", "the solver's cells and its rule; zoom in for numbers", STYLE_HALF, &palette_fire,
     fire_draw_cells, .inspector = &fire_inspector},
};
