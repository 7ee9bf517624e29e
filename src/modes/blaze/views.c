/* The blaze mode's views. From back to front they draw the ground, smoke and flame, fuel, walls,
 * embers and letters. Lengths are in world heights. Temperature, soot and vapour (burning fuel,
 * which is what shows as flame) are 0 in cold air and about 1 in a flame.
 *
 * Letters are the user's text, shown at one character to a terminal cell. Each is a cell of fuel.
 * Its ignition_progress rises from 0 to 1 as it warms. Its unburnt_fraction is 1 until it ignites,
 * and then falls to 0. Below FUEL_SMOULDER_LEVEL it only smoulders. */
#include "state.h"

#include "slosh/base/cpu.h"
#include "slosh/kit/flame.h"
#include "slosh/kit/gradient.h"

static const float FULL_SCALE_TEMPERATURE = 1.0f; /* at the top of the colour scale */
static const float SMOKE_HIDING_VAPOUR = 0.12f; /* smoke shows only through less vapour than this */
/* More vapour or soot than this looks no different. */
static const float FULL_VAPOUR = 2.2f, FULL_SOOT = 0.7f;

/* Paints flame over smoke. `soot_fraction` comes from compute_visible_smoke. The smoke's opacity is
 * quantised, so that as it drifts it changes few terminal cells. */
static Paint gas_paint(const Picture *picture, float vapour, float soot_fraction)
{
    const uint32_t smoke_color = 0x808080;
    const float opacity_gain = 1.25f;
    const float smoke_density_scale = 0.5f, smoke_levels = 20;
    const float visible_soot = maxf(FULL_SOOT * soot_fraction * (1 - vapour / SMOKE_HIDING_VAPOUR) -
                                        FLAME_MIN_VISIBLE_SMOKE,
                                    0);
    Paint smoke_paint = paint_fade(
        paint_hex(smoke_color),
        saturate((int)(smoke_levels * opacity_gain * sqrtf(visible_soot)) / smoke_levels));
    smoke_paint.density *= smoke_density_scale;
    return vapour > FLAME_MIN_VISIBLE_VAPOUR
               ? paint_over(picture_emissive_palette_paint(picture, flame_tone(vapour)),
                            smoke_paint)
               : smoke_paint;
}

/* Soot becomes visible as it cools, so smoke appears clear of the flame. The result is a fraction
 * of FULL_SOOT. */
HOT static void compute_visible_smoke(Grid smoke, const Fluid *fluid)
{
    const float hidden_temperature = 0.65f, visible_temperature = 0.15f;
    for (int y = 0; y < smoke.h; y++) {
        const float *soot = grid_row(fluid->scalars[GAS_SOOT].value, y);
        const float *heat = grid_row(fluid->scalars[GAS_HEAT].value, y);
        float *restrict out = grid_row(smoke, y);
        for (int x = 0; x < smoke.w; x++)
            out[x] = soot[x] * smoothstep(hidden_temperature, visible_temperature, heat[x]) *
                     (1 / FULL_SOOT);
    }
}

/* A letter yellows as it warms, is dark inside a flame, and then glows until it is gone.
 * `background_tone` is that of the flame behind it. */
static Paint letter_paint(const Picture *picture, const FuelCell *fuel, ArtworkCell letter,
                          float background_tone)
{
    const float bright_flame_tone = 0.3f;
    const uint32_t charred_color = 0x5f0000;
    const float scorched_progress = 0.75f; /* until which a letter keeps its own colour */
    const float min_glow_tone = 0.14f;
    const float glow_tone_range = 0.8f;
    static const uint32_t scorch_colors[] = {0xd0d0d0, 0xffd7af, 0xffaf5f, 0xff8700};
    if (background_tone > bright_flame_tone)
        return paint_hex(charred_color);
    if (fuel->unburnt_fraction == 1 && letter.color != SGR_DEFAULT &&
        fuel->ignition_progress < scorched_progress)
        return paint_hex(placement_char_color(letter, scorch_colors[0]));
    if (fuel->unburnt_fraction == 1)
        return gradient_paint(scorch_colors, COUNT(scorch_colors), fuel->ignition_progress);
    return picture_palette_paint(
        picture, min_glow_tone +
                     glow_tone_range * minf(fuel->unburnt_fraction / (2 * FUEL_SMOULDER_LEVEL), 1));
}

static void draw_letters(const Blaze *blaze, Picture *picture)
{
    const FuelBed *bed = &blaze->scene_fuel;
    for (int y = 0; y < bed->size.h; y++) {
        for (int x = 0; x < bed->size.w; x++) {
            const FuelCell *fuel = fuel_bed_cell(bed, x, y);
            if (fuel->unburnt_fraction == 0 || !fuel->codepoint)
                continue;
            const Vec2 point = cell_centre(bed->bounds, bed->size, x, y);
            const float background_tone =
                flame_tone(combustion_scalar_at(&blaze->domain.fluid, GAS_VAPOUR, point));
            ArtworkCell letter = artwork_cell(blaze->user_artwork.placement.artwork, x, y);
            letter.background = fuel->unburnt_fraction < 1 ? SGR_DEFAULT : letter.background;
            placement_draw_char(picture, cell_box(bed->bounds, bed->size, x, y), letter,
                                letter_paint(picture, fuel, letter, background_tone));
        }
    }
}

/* An ember shows only if it is brighter than the flame behind it. It is drawn as a burning
 * character if it has one, as a star in clear air, and otherwise as a dot. */
static void draw_ember(const Blaze *blaze, Picture *picture, const Ember *ember)
{
    const float min_tone = 0.25f;
    const float tone_range = 0.7f;
    const float min_contrast = 0.15f;
    const float tone = min_tone + tone_range * ember->glow;
    const float background_tone =
        flame_tone(combustion_scalar_at(&blaze->domain.fluid, GAS_VAPOUR, ember->position));
    const Paint paint = picture_palette_paint(picture, tone);
    if (tone < background_tone + min_contrast)
        return;
    if (ember->codepoint)
        picture_draw_char(picture, ember->position, ember->codepoint, paint);
    else if (background_tone == 0 &&
             (blaze->user_artwork.shows_letters ||
              fuel_bed_cell_at_point(&blaze->scene_fuel, ember->position)->unburnt_fraction == 0))
        picture_draw_spark(picture, ember->position, ember->glow, paint);
    else
        picture_draw_disc(picture, ember->position, 0, paint);
}

/* An ellipse of firelight on the ground round the campfire. Its radii, and the height of its
 * centre, are fractions of the height of the stack of logs. */
static Paint shade_ground(const void *context, const Picture *picture, Vec2 point)
{
    const float max_tone = 0.2f;
    const Blaze *blaze = context;
    const Box bounds = blaze->scene_fuel.bounds;
    const float stack_height = box_size(bounds).y;
    const Vec2 offset = {(point.x - (bounds.lo.x + bounds.hi.x) / 2) / (1.65f * stack_height),
                         (point.y - bounds.lo.y - 0.04f * stack_height) / (0.17f * stack_height)};
    const float light = blaze->ground_firelight * (1 - vec2_length(offset));
    return picture_emissive_palette_paint(picture, max_tone * light);
}

/* scene_fuel is the fuel that the scene provides, and painted_fuel is what the user has added. */
static void draw_solids(const Blaze *blaze, Picture *picture)
{
    const float tracer_brightness = 0; /* a plain dot; tracers are specks that show the flow */
    if (!blaze->user_artwork.shows_letters)
        blaze_draw_fuel(blaze, &blaze->scene_fuel, picture);
    for (int i = 0; i < blaze->candle_count; i++)
        candle_draw(&blaze->candles[i].wax, picture);
    if (blaze->painted_fuel.was_painted)
        blaze_draw_fuel(blaze, &blaze->painted_fuel, picture);
    for (int i = 0; i < blaze->dust_tracer_count; i++)
        picture_draw_spark(picture, blaze->dust_tracers[i], tracer_brightness, paint_hex(0xffffff));
    picture_draw_walls(picture, &blaze->domain.scene_map);
    if (blaze->scene->draw)
        blaze->scene->draw(blaze, picture);
    for (int i = 0; i < blaze->embers.count; i++)
        draw_ember(blaze, picture, &blaze->embers.items[i]);
    if (blaze->user_artwork.shows_letters)
        draw_letters(blaze, picture);
}

/* In the scene `convection`, tone 0 stands for cold fluid and not for empty air, so every tone is
 * opaque. Elsewhere the paint is emissive: it gives off light, and is transparent where it is
 * dark. */
static Paint convection_color_map(const Picture *picture, float fraction)
{
    Paint paint = picture_palette_paint(picture, fraction);
    paint.density = fraction;
    return paint;
}

static void draw_heat(const Blaze *blaze, Picture *picture)
{
    const Fluid *fluid = &blaze->domain.fluid;
    ColorMap *color_map =
        blaze->spec->is_convection_box ? convection_color_map : picture_emissive_palette_paint;
    picture_draw_field(picture, fluid->world, fluid->scalars[GAS_HEAT].value,
                       (Legend){"temperature", 0, FULL_SCALE_TEMPERATURE, color_map});
}

static void draw_flame(const void *state, Picture *picture)
{
    const float ground_height = 0.15f;
    const Blaze *blaze = state;
    const Fluid *fluid = &blaze->domain.fluid;
    if (blaze->spec->is_convection_box) {
        draw_heat(blaze, picture);
    } else {
        if (blaze->spec->has_ground)
            picture_shade_smooth(picture, box_sized(fluid->world.hi.x, ground_height), shade_ground,
                                 blaze);
        const Grid smoke = blaze->domain.scratch;
        compute_visible_smoke(smoke, fluid);
        /* gas_paint is tabulated for vapour up to FULL_VAPOUR, and the two grids index that
         * table. */
        picture_draw_field_pair(picture, fluid->world, fluid->scalars[GAS_VAPOUR].value, smoke,
                                picture_paint_table(picture, gas_paint, FULL_VAPOUR));
    }
    draw_solids(blaze, picture);
}

static void draw_temperature(const void *state, Picture *picture)
{
    draw_heat(state, picture);
    draw_solids(state, picture);
}

/* Each row starts with a name, a help text, the default glyph style, a palette and the function
 * that draws. value_grid is the quantity that the colours stand for. */
const View blaze_views[] = {
    {"flame", "flames, smoke and embers", STYLE_FINE, &palette_fire, draw_flame,
     .uses_scene_palette = true, .value_grid = MEMBER(Blaze, domain.fluid.scalars[GAS_HEAT].value)},
    {"temperature", "the heat of the gas, as a thermal camera sees it", STYLE_FINE,
     &palette_thermal, draw_temperature,
     .value_grid = MEMBER(Blaze, domain.fluid.scalars[GAS_HEAT].value)},
};
