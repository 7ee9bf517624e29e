/* The sandbox mode's views of heat, temperature and pressure. Matter that has nothing to show is
 * drawn in dim greys. Heat runs from 0 in the cold to about 1 in a flame. */
#include "world.h"

/* A field shows from the first of these distances from its neutral value, and hides the grey from
 * the second. */
typedef struct {
    Legend legend;
    float neutral, min_visible, opaque;
} FieldStyle;

typedef struct {
    const Sandbox *sandbox;
    Grid values;
    FieldStyle style;
} FieldPainter;

static const float MIN_TEMPERATURE_RANGE = 100; /* degrees */

/* Returns the greatest of the air's heat, the heat that fire gives off, and that of hot matter. */
static float heat_at(const Sandbox *sandbox, Vec2 point)
{
    return maxf(maxf(*sandbox_cell_at(sandbox->air.scalars[GAS_HEAT].value, point),
                     *sandbox_cell_at(sandbox->reaction_fields.emitted_heat, point)),
                *sandbox_cell_at(sandbox->thermal.hot_matter, point));
}

double sandbox_heat_at(const void *state, Vec2 point)
{
    return heat_at(state, point);
}

double sandbox_temperature_at(const void *state, Vec2 point)
{
    return *sandbox_cell_at(sandbox_temperature_map(state), point);
}

double sandbox_view_pressure_at(const void *state, Vec2 point)
{
    return sandbox_pressure_at(state, point);
}

static Paint shade_field(const void *context, const Picture *picture, Vec2 point)
{
    static const uint32_t greys[] = {
        [PHASE_BODY] = 0x585858, [PHASE_GRAINS] = 0x444444, [PHASE_LIQUID] = 0x303030};
    const FieldPainter *painter = context;
    const Phase phase =
        sandbox_materials[sandbox_coarse_material_at(painter->sandbox, point)].phase;
    /* A theme has only one dark grey, so liquid is a faint shade of it. */
    const Paint plain =
        phase == PHASE_NONE ? (Paint){0}
        : picture_uses_theme_colors(picture)
            ? paint_fade(paint_hex(THEME_DARK_GREY), phase == PHASE_LIQUID ? 0.45f : 1)
            : paint_hex(greys[phase]);
    const float value = sandbox_interpolate(painter->values, point);
    return paint_mix(plain, picture_value_paint(picture, value),
                     smoothstep(painter->style.min_visible, painter->style.opaque,
                                fabsf(value - painter->style.neutral)));
}

static void draw_field(const Sandbox *sandbox, Picture *picture, Grid values, FieldStyle style)
{
    picture_auto_range_add_grid(picture, values, /* unit factor */ 1);
    picture_set_color_scale(picture, style.legend);
    picture_shade(picture, sandbox->scene_map.world, shade_field,
                  &(FieldPainter){sandbox, values, style});
    sandbox_draw_walls(sandbox, picture, /*is_lit=*/false);
    sandbox_draw_ropes(sandbox, picture);
    sandbox_draw_plants(sandbox, picture);
    plumbing_draw(&sandbox->plumbing, picture); /* the taps and drains */
    sandbox_draw_joints(sandbox, picture);
}

void sandbox_draw_heat(const void *state, Picture *picture)
{
    static const FieldStyle style = {{"heat", 0, 1}, 0, 0.02f, 0.08f};
    draw_field(state, picture, sandbox_map_cells(state, heat_at), style);
}

/* Returns the smallest of 1, 2 or 5 times a power of ten that is at least `value`, so that a scale
 * seldom changes. */
static float round_up(float value)
{
    const float power = powf(10, floorf(log10f(value))), digit = value / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

/* Gives the lowest and the highest value, with the range widened to include 0. */
static Vec2 range_of(Grid grid)
{
    Vec2 range = {0, 0};
    for (int i = 0; i < grid.w * grid.h; i++)
        range = vec2(minf(range.x, grid.data[i]), maxf(range.y, grid.data[i]));
    return range;
}

/* What is colder than a room is blue, and what is warmer takes the palette. A warm bath is tens of
 * degrees above a room and lava a thousand, so the colours go as a square root. */
static Paint temperature_paint(const Picture *picture, float fraction)
{
    const float darkest = 0.3f, min_cold_range = 40;
    const Legend legend = picture->legend;
    const float excess = lerp(legend.lo, legend.hi, fraction) - ROOM_TEMPERATURE;
    if (excess < 0)
        return paint_mix(paint_hex(0x0040c0), paint_hex(0xafffff),
                         saturate(-excess / maxf(ROOM_TEMPERATURE - legend.lo, min_cold_range)));
    return picture_palette_paint(
        picture, lerp(darkest, 1, sqrtf(saturate(excess / maxf(legend.hi - ROOM_TEMPERATURE, 1)))));
}

void sandbox_draw_temperature(const void *state, Picture *picture)
{
    const Grid values = sandbox_temperature_map(state);
    const Vec2 range = range_of(values);
    const Legend legend = {"degrees C", range.x < -1 ? -round_up(-range.x) : 0,
                           round_up(maxf(range.y, MIN_TEMPERATURE_RANGE)), temperature_paint};
    draw_field(state, picture, values,
               (FieldStyle){legend, sandbox_param(state, AMBIENT_PARAM), 1, 6});
}

void sandbox_draw_pressure(const void *state, Picture *picture)
{
    const float min_range = 0.5f; /* atmospheres */
    const Grid values = sandbox_map_cells(state, sandbox_pressure_at);
    const Vec2 range = range_of(values);
    const Legend legend = {"atmospheres", range.x < -min_range / 2 ? -1 : 0,
                           round_up(maxf(range.y, min_range))};
    draw_field(state, picture, values, (FieldStyle){legend, 0, 0.002f, 0.02f});
}
