/* The liquid mode's views of the particles and of the pressure. Speeds and pressures are shown in
 * world heights and seconds, at a density of 1. The air's pressure is 0, and suction is any
 * pressure below that. A solver cell's liquid fraction is 1 in the liquid and 0 in the air. Above
 * WATER_EDGE_FRACTION a point is drawn as liquid, and above WATER_DEEP_FRACTION it is well under
 * the surface. */
#include "state.h"

static const float SPEED_SCALE_TOP = 1.2f; /* world heights per second */
static const float GLOW_BLUE = 0.4f;       /* the brightness of the liquid behind the particles */
static const float MAX_DOTS_PER_PIXEL = 0.6f; /* inside the liquid */

/* How the pressure view's colour scale adapts. */
static const float MAX_OFF_SCALE_FRACTION = 0.02f; /* of the liquid may lie beyond the scale */
static const float SCALE_RISE_RATE = 2.5f, SCALE_FALL_RATE = 0.35f; /* per second */
static const float MIN_PRESSURE_SCALE = 0.05f;
static const float MIN_SCALE_USE = 0.55f; /* the scale shrinks once less of it is in use */
enum { SAMPLE_SPACING = 3 };              /* cells */
static const float TYPICAL_DEPTH = 0.4f;  /* world heights; it gives the first scale */
static const float MIN_SUCTION = 0.1f;    /* a fraction of the scale; less is ignored */
/* A score from 0 to 1 rises while there is suction, and falls otherwise. The scale shows negative
 * pressures from when the score passes this until it is back at 0. */
static const float SUCTION_SCORE_TO_SHOW = 0.9f;

/* clang-format off */
/* This palette starts brighter than the water's palette, because the dots are small. Each stop is a
 * tone from 0 to 255 and its colour: as 0xRRGGBB, as one of xterm's 256 colours, and as one of the
 * terminal's 16. */
const Palette liquid_speed_palette = {
    "spray",
    .rgb = {{0, 0x0860f8}, {70, 0x10b0ff}, {130, 0x60f0ff}, {190, 0xffffff}, {255, 0xffe060}},
    .xterm256 = {{0, 27}, {35, 33}, {70, 39}, {100, 45}, {130, 87}, {160, 159}, {190, 231},
                 {225, 229}, {255, 221}},
    .ansi16 = {{0, 12}, {100, 14}, {190, 15}, {255, 11}},
};
/* clang-format on */

/* A dim blue behind the characters shows where the liquid is. */
static Paint shade_background_glow(const void *context, const Picture *picture, Vec2 point)
{
    (void)picture;
    const Liquid *liquid = context;
    const float fraction = liquid_sample_grid(liquid, liquid->flip.liquid_fraction, point);
    return paint_emissive(
        0, 0, GLOW_BLUE * smoothstep(WATER_EDGE_FRACTION, WATER_DEEP_FRACTION, fraction));
}

void liquid_draw_particles(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    if (picture->background_glow)
        picture_shade(picture->background_glow, liquid->world, shade_background_glow, liquid);
    picture_set_color_scale(picture, (Legend){.name = "speed", .lo = 0, .hi = SPEED_SCALE_TOP});
    /* Where the particles would light every pixel, some are left out so that the rest are seen to
     * move. A particle's `user_value` is a fixed random number from 0 to 1. */
    const float particles_per_pixel = FLIP_PARTICLES_PER_CELL * liquid->cells_per_height *
                                      liquid->cells_per_height * picture->pixel_size.x *
                                      picture->pixel_size.y;
    const float shown_fraction = MAX_DOTS_PER_PIXEL / particles_per_pixel;
    for (int i = 0; i < liquid_particle_count(liquid); i++) {
        const Particle particle = liquid_particle(liquid, i);
        if (particle.user_value >= shown_fraction &&
            liquid_fraction_at(liquid, particle.position) > WATER_EDGE_FRACTION)
            continue;
        const float speed = vec2_length(particle.velocity) / liquid->cells_per_height;
        picture_auto_range_add_value(picture, speed);
        const Vec2 position = liquid_to_world(liquid, particle.position);
        if (picture_shows_box(picture, (Box){position, position}))
            picture_draw_disc(picture, position, SMALLEST_DISC_RADIUS,
                              picture_value_paint(picture, speed));
    }
    liquid_draw_tank(liquid, picture);
}

static bool is_wet(const Liquid *liquid, Vec2 point)
{
    return box_contains(liquid->world, point) &&
           liquid_sample_grid(liquid, liquid->flip.liquid_fraction, point) > WATER_EDGE_FRACTION;
}

double liquid_speed_at(const void *state, Vec2 point)
{
    const Liquid *liquid = state;
    return is_wet(liquid, point)
               ? vec2_length(flip_velocity_at(&liquid->flip, liquid_to_cells(liquid, point))) /
                     liquid->cells_per_height
               : NAN;
}

/* The factor from the solver's pressure to the one that is shown. */
static float pressure_to_world_units(const Liquid *liquid)
{
    return 1 / (liquid->cells_per_height * liquid->cells_per_height);
}

double liquid_pressure_at(const void *state, Vec2 point)
{
    const Liquid *liquid = state;
    return is_wet(liquid, point) ? liquid_sample_grid(liquid, liquid->flip.pressure, point) *
                                       pressure_to_world_units(liquid)
                                 : NAN;
}

static float round_up_to_nice_value(float value)
{
    static const float steps[] = {1, 1.5f, 2, 3, 4, 6, 8, 10};
    const float decade = powf(10, floorf(log10f(value)));
    int step = 0;
    while (step < COUNT(steps) - 1 && steps[step] * decade < value)
        step++;
    return steps[step] * decade;
}

/* Runs for one tick. `recent_max` estimates the greatest absolute pressure: it creeps up while too
 * much of the liquid lies beyond it, and otherwise creeps down. The scale's upper_limit follows it
 * in round steps. */
void liquid_update_pressure_scale(Liquid *liquid)
{
    PressureScale *scale = &liquid->run_state.pressure_scale;
    const Flip *flip = &liquid->flip;
    if (scale->recent_max == 0) /* this is the first tick */
        scale->recent_max =
            maxf(TYPICAL_DEPTH * liquid_param(liquid, GRAVITY_PARAM), MIN_PRESSURE_SCALE);
    int wet = 0, above = 0, below = 0;
    for (int y = 0; y < flip->size.h; y += SAMPLE_SPACING) {
        for (int x = y % 2; x < flip->size.w; x += SAMPLE_SPACING) {
            const float pressure = grid_row(flip->pressure, y)[x] * pressure_to_world_units(liquid);
            wet += pressure != 0;
            above += fabsf(pressure) > scale->recent_max;
            below += pressure < -MIN_SUCTION * scale->recent_max;
        }
    }
    const float dt = (float)LIQUID_TICK_SECONDS;
    scale->recent_max = maxf(
        scale->recent_max *
            (1 + dt * (above > MAX_OFF_SCALE_FRACTION * wet ? SCALE_RISE_RATE : -SCALE_FALL_RATE)),
        MIN_PRESSURE_SCALE);
    scale->suction_score =
        saturate(scale->suction_score +
                 dt * (below > MAX_OFF_SCALE_FRACTION * wet ? SCALE_RISE_RATE : -SCALE_FALL_RATE));
    if (scale->recent_max > scale->upper_limit ||
        scale->recent_max < MIN_SCALE_USE * scale->upper_limit)
        scale->upper_limit = round_up_to_nice_value(scale->recent_max);
    scale->shows_suction =
        scale->suction_score > (scale->shows_suction ? 0 : SUCTION_SCORE_TO_SHOW);
}

/* The scratch grids, which liquid_draw_pressure fills, are the liquid fraction and the pressure (in
 * color_values), both extended into the walls. */
static Paint shade_pressure(const void *context, const Picture *picture, Vec2 point)
{
    const Liquid *liquid = context;
    if (liquid_sample_grid(liquid, liquid->scratch.liquid_fraction, point) <= WATER_EDGE_FRACTION)
        return (Paint){0};
    return picture_value_paint(picture,
                               liquid_sample_grid(liquid, liquid->scratch.color_values, point) *
                                   pressure_to_world_units(liquid));
}

static Paint zero_pressure_paint(const Picture *picture, const Particle *particle)
{
    (void)particle;
    return picture_value_paint(picture, 0);
}

void liquid_draw_pressure(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    const PressureScale scale = liquid->run_state.pressure_scale;
    const float hi = maxf(scale.upper_limit, MIN_PRESSURE_SCALE);
    liquid_prepare_view_grids(liquid);
    /* The pressure is extended into the walls, so that interpolation beside them is right. */
    solid_cells_extrapolate(liquid->scratch.color_values, liquid->flip.pressure,
                            liquid->scratch.non_solid_mask);
    picture_auto_range_add_grid(picture, liquid->flip.pressure, pressure_to_world_units(liquid));
    picture_set_color_scale(
        picture, (Legend){.name = "pressure", .lo = scale.shows_suction ? -hi : 0, .hi = hi});
    picture_shade(picture, liquid_wet_bounds(liquid), shade_pressure, liquid);
    /* The tank is all but the liquid, such as walls and taps. Drops are the particles that lie too
     * far apart to make a surface. */
    liquid_draw_tank(liquid, picture);
    liquid_draw_drops(liquid, picture, zero_pressure_paint);
}
