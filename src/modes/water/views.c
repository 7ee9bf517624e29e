/* The water mode's views: sunlit water, and its velocity. The water is a row of columns. Lengths
 * are in tank units, in which the tank is 170 by 100, and speeds are in those units a second. The
 * world is the tank stretched sideways by world_x_scale. The rise speed is the upward speed of the
 * surface. */
#include "state.h"

/* clang-format off */
/* Still water is at the middle of the scale, and is dark blue so that it shows on black. Each stop
 * is a tone from 0 to 255, and a colour: 0xRRGGBB in `rgb`, and a terminal's colour index in the
 * others. */
static const Palette velocity_palette = {
    "tide",
    .rgb = {{0, 0xd8ffff}, {40, 0x20e0ff}, {84, 0x0870f8}, {128, 0x1010a0}, {160, 0x8810c0},
            {192, 0xf83880}, {224, 0xffa030}, {255, 0xfff8b0}},
    .xterm256 = {{0, 195}, {20, 87}, {42, 45}, {62, 39}, {80, 33}, {98, 27}, {114, 20}, {128, 19},
                 {143, 55}, {158, 91}, {174, 163}, {190, 198}, {206, 203}, {222, 209}, {238, 221},
                 {255, 229}},
    .ansi16 = {{0, 15}, {40, 14}, {85, 12}, {128, 4}, {165, 5}, {200, 9}, {255, 11}},
};
/* clang-format on */

static const float FULL_SCALE_SPEED = 60; /* at the ends of the velocity view's scale */
/* The distance to each side over which the slope is measured: for the bright line along the
 * surface, and for the refraction of light. */
static const float SURFACE_SLOPE_RADIUS = 2, LIGHT_SLOPE_RADIUS = 5;

static SurfacePoint sample_surface(const Water *water, float x, float slope_radius)
{
    const float rise = water_surface_height(water, x + slope_radius) -
                       water_surface_height(water, x - slope_radius);
    return (SurfacePoint){
        .height = water_surface_height(water, x),
        .slope = rise / (2 * slope_radius),
        .foam = (float)columns_sample(&water->columns, water->foam, x / WATER_TANK_WIDTH)};
}

static float rise_speed_at(const Water *water, float x)
{
    const WaterColumns *columns = &water->columns;
    return (float)columns_sample(columns, columns->velocity, x / WATER_TANK_WIDTH) *
           water_rise_speed_per_velocity(water);
}

/* A low-pass filter of the rise speed, which removes ripples. */
static float smoothed_rise_speed_at(const Water *water, float x)
{
    static const float weights[] = {1, 3, 5, 6, 5, 3, 1};
    const float sample_spacing = 2.5f, total_weight = 24;
    float sum = 0;
    for (int i = 0; i < COUNT(weights); i++)
        sum += weights[i] *
               rise_speed_at(water, x + sample_spacing * (i - (COUNT(weights) - 1) / 2.0f));
    return sum / total_weight;
}

/* Fills water->column_samples, and returns the part of the world that holds water. The horizontal
 * velocity comes from conservation of volume: whatever a column gains has flowed in through its
 * sides. */
static Box update_samples(const Water *water)
{
    const float width = WATER_TANK_WIDTH / water->columns.count;
    float flux = 0, highest = 0;
    for (int i = 0; i < water->columns.count; i++) {
        const float x = (i + 0.5f) * width;
        ColumnSample *sample = &water->column_samples[i];
        *sample = (ColumnSample){.surface = sample_surface(water, x, SURFACE_SLOPE_RADIUS),
                                 .rise_speed = rise_speed_at(water, x),
                                 .smoothed_rise_speed = smoothed_rise_speed_at(water, x)};
        flux -= sample->rise_speed * width;
        sample->horizontal_velocity = flux / maxf(sample->surface.height, 1);
        highest = maxf(highest, sample->surface.height);
    }
    return box_sized(WATER_TANK_WIDTH * water->world_x_scale, highest);
}

/* Interpolates water->column_samples at an x in world coordinates. */
static inline ColumnSample interpolate_sample(const Water *water, float x)
{
    const int last = water->columns.count - 1;
    const float world_width = water->sunlight.bounds.hi.x;
    const float column = clampf(x * (last + 1) / world_width - 0.5f, 0, last);
    const ColumnSample *a = &water->column_samples[min_int((int)column, last - 1)], *b = a + 1;
    const float t = column - (int)(a - water->column_samples);
    return (ColumnSample){surface_point_mix(a->surface, b->surface, t),
                          lerp(a->rise_speed, b->rise_speed, t),
                          lerp(a->smoothed_rise_speed, b->smoothed_rise_speed, t),
                          lerp(a->horizontal_velocity, b->horizontal_velocity, t)};
}

static Paint shade_depth(const void *context, const Picture *picture, Vec2 point)
{
    const Water *water = context;
    return sunlight_paint(&water->sunlight, picture, interpolate_sample(water, point.x).surface,
                          point);
}

/* The waterline is a line along the surface, which only the ASCII glyph style draws. A drop's
 * colour lies between the two tones. */
static void draw_waterline_and_drops(const Water *water, Picture *picture, float dim_tone,
                                     float bright_tone)
{
    const float waterline_brightness = 0.7f; /* from dim_tone at 0 to bright_tone at 1 */
    picture_draw_waterline(
        picture, water_surface_height_in_world, water,
        picture_palette_paint(picture, lerp(dim_tone, bright_tone, waterline_brightness)));
    for (int i = 0; i < water->airborne_drops.count; i++) {
        const FxParticle *drop = &water->airborne_drops.items[i];
        if (drop->position.y > water_surface_height(water, drop->position.x))
            fx_draw(drop, picture, water_tank_to_world(water, drop->position), dim_tone,
                    bright_tone);
    }
}

static void draw_bubbles(const Water *water, FxPool bubbles, Picture *picture)
{
    const float dim_tone = 0.8f, bright_tone = 0.98f;
    /* Bubbles are hidden in the foam, and in this many rows of text below it. */
    const float foam_depth = 2, hidden_rows = 1.5f;
    const float min_depth = foam_depth + hidden_rows * picture->cell_size.y;
    for (int i = 0; i < bubbles.count; i++) {
        const FxParticle *bubble = &bubbles.items[i];
        if (bubble->position.y < water_surface_height(water, bubble->position.x) - min_depth)
            fx_draw(bubble, picture, water_tank_to_world(water, bubble->position), dim_tone,
                    bright_tone);
    }
}

static void draw_sunlit_water(const void *state, Picture *picture)
{
    /* The light is refracted by the waves, and by fine ripples that the solver does not have. */
    const float wave_refraction = 0.3f; /* weight of the waves' slope; the ripples' is 1 */
    const float tank_tilt = 0;
    const float dim_drop_tone = 0.62f, bright_drop_tone = 0.98f;
    const Water *water = state;
    const Sunlight *light = &water->sunlight;
    for (int i = 0; i < SUNLIGHT_COLUMNS; i++) {
        const float x = sunlight_column_x(light, i);
        light->surface[i] = sample_surface(water, x / water->world_x_scale, LIGHT_SLOPE_RADIUS);
        light->surface[i].slope = wave_refraction * light->surface[i].slope +
                                  sunlight_ripples(light, x, water->run_state.ripple_time).slope;
    }
    sunlight_cast_rays(light, tank_tilt);
    picture_shade(picture, update_samples(water), shade_depth, water);
    if (water->scene->draw)
        water->scene->draw(water, picture);
    draw_waterline_and_drops(water, picture, dim_drop_tone, bright_drop_tone);
    draw_bubbles(water, water->bubbles, picture);
    draw_bubbles(water, water->fish_bubbles, picture);
}

/* Estimates the vertical velocity inside the water. It falls linearly to zero at the floor, and the
 * ripples' part dies away much nearer the surface. Returns NAN in the air. */
static float vertical_velocity_at(const Water *water, Vec2 point)
{
    const ColumnSample sample = interpolate_sample(water, point.x);
    const float height_fraction = point.y / sample.surface.height;
    const float ripple_weight =
        height_fraction * height_fraction * height_fraction * height_fraction;
    const float speed = lerp(sample.smoothed_rise_speed, sample.rise_speed, ripple_weight);
    return height_fraction >= 0 && height_fraction < 1 ? height_fraction * speed : NAN;
}

static double read_vertical_velocity(const void *state, Vec2 point)
{
    update_samples(state);
    return vertical_velocity_at(state, point);
}

/* `fraction` is a position on the colour scale, where 0.5 is still. Speed adds density. */
static Paint velocity_color_map(const Picture *picture, float fraction)
{
    const float min_density = 0.2f;
    const float density_gain = 1.6f;
    Paint paint = picture_palette_paint(picture, fraction);
    paint.density = min_density + density_gain * fabsf(fraction - 0.5f);
    return paint;
}

static Paint shade_velocity(const void *context, const Picture *picture, Vec2 point)
{
    const float rise = vertical_velocity_at(context, point);
    return isnan(rise) ? (Paint){0} : picture_value_paint(picture, rise);
}

static void draw_current_arrows(const Water *water, Picture *picture)
{
    /* The palette is dark in its middle, and pale beyond this distance from the middle. */
    const float min_pale_offset = 0.27f;
    const float dark_tone = 0.5f, slow_tone = 0.16f, fast_tone = 0;
    enum { COLUMN_GAP = 6, ROW_GAP = 3 }; /* terminal cells between arrows */
    const float min_speed = 1.5f, fast_speed = 10;
    const Size cells = picture->window.cells;
    for (int row = 1; row < cells.h; row += ROW_GAP) {
        const int first_col = row % 2 ? 1 : 1 + COLUMN_GAP / 2; /* staggers alternate rows */
        for (int col = first_col; col < cells.w; col += COLUMN_GAP) {
            const Vec2 point = cell_centre(picture->visible, cells, col, row);
            const ColumnSample sample = interpolate_sample(water, point.x);
            if (fabsf(sample.horizontal_velocity) < min_speed ||
                point.y > sample.surface.height - picture->cell_size.y)
                continue;
            /* An arrow is dark on pale water. Elsewhere it is light, and lightest in a fast
             * current. */
            const bool on_pale =
                fabsf(picture_scale_fraction(picture, vertical_velocity_at(water, point)) - 0.5f) >
                min_pale_offset;
            const float tone =
                fabsf(sample.horizontal_velocity) > fast_speed ? fast_tone : slow_tone;
            const Vec2 half = {copysignf(picture->cell_size.x / 2, sample.horizontal_velocity), 0};
            picture_draw_arrow(picture, vec2_sub(point, half), vec2_add(point, half),
                               picture_palette_paint(picture, on_pale ? dark_tone : tone));
        }
    }
}

static void draw_velocity(const void *state, Picture *picture)
{
    const float dim_drop_tone = 0.25f, bright_drop_tone = 0;
    const Water *water = state;
    const Box water_bounds = update_samples(water);
    for (int i = 0; i < water->columns.count; i++)
        picture_auto_range_add_value(
            picture, water->column_samples[i].rise_speed); /* for an automatic range */
    /* The tank is 100 units high, so a speed is also a percentage of its height each second. */
    picture_set_color_scale(picture, (Legend){"rise, % a second", -FULL_SCALE_SPEED,
                                              FULL_SCALE_SPEED, velocity_color_map});
    picture_shade(picture, water_bounds, shade_velocity, water);
    draw_current_arrows(water, picture);
    draw_waterline_and_drops(water, picture, dim_drop_tone, bright_drop_tone);
}

/* Columns: name, help, preferred glyph style, palette, draw. STYLE_FINE has 8x8 pixels in a
 * character cell. */
const View water_views[] = {
    {"columns", "the water, darker with depth", STYLE_FINE, &palette_water, draw_sunlit_water},
    {"velocity", "warm where it rises, cool where it falls, with the current", STYLE_FINE,
     &velocity_palette, draw_velocity, .value_at = read_vertical_velocity},
    {"cells", "the solver's columns and its rule; zoom in for numbers", STYLE_FINE, &palette_water,
     water_draw_cells, .inspector = &water_inspector},
};
