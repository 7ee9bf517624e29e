/* The tunnel mode's instruments for a duct: manometer tubes on the ceiling, whose water level shows
 * the pressure, and curves of the velocity profile. */
#include "instruments.h"

enum { TUBE_COUNT = 8, TUBE_COLS = 2, MIN_TUBE_ROWS = 2 }; /* columns and rows of text */
enum { LABEL_COLS = 7 }; /* if the tubes are closer together than this, they have no labels */
enum { PROFILE_COUNT = 4, PROFILE_POINTS = 32 };
enum { GLASS_COLOR = 0x808080, PROFILE_COLOR = 0x009a44 };
static const float GLASS_ALPHA = 0.25f;
static const float LOWEST_LEVEL = 0.15f; /* the fraction of a tube filled at the lowest pressure */
/* The space above the tubes, and how far left of a tube's middle its label starts. */
static const float TOP_MARGIN_ROWS = 1.5f, LABEL_OFFSET_COLS = 2.5f;
/* A pressure nearer to zero than this prints as 0.00, not -0.00. */
static const float MIN_LABELLED_PRESSURE = 0.005f;
/* As fractions of the spacing between profiles: where the first stands, and how far a profile
 * bulges where the speed is 1. */
static const float FIRST_PROFILE_X = 0.25f, PROFILE_WIDTH = 0.3f;

/* Returns the range of pressure that a tube covers: the pressure view's full scale, times the
 * smallest power of 1.5 that brings it up to `needed`. A range that followed `needed` continuously
 * would keep the levels still however the pressure changed. */
static float pressure_range(const Tunnel *tunnel, float needed)
{
    const float base = tunnel->domain.full_scale_pressure, ratio = 1.5f;
    return base * powf(ratio, ceilf(logf(maxf(needed / base, 1)) / logf(ratio)));
}

/* `level` is the fraction of the tube that is filled. The glass is two lines if the glyph style has
 * thin lines, and otherwise a faint fill. */
static void draw_tube(Picture *picture, Box tube, float level)
{
    const Box water = {tube.lo, {tube.hi.x, lerp(tube.lo.y, tube.hi.y, level)}};
    const float half_pixel = picture->pixel_size.x / 2;
    Paint paint = tunnel_instrument_paint(picture, TUNNEL_PRESSURE_COLOR);
    paint.density = PAINT_SOLID_DENSITY;
    for (int side = 0; side <= 1 && picture->has_thin_lines; side++) {
        const float x = side ? tube.hi.x + half_pixel : tube.lo.x - half_pixel;
        picture_draw_line(picture, vec2(x, tube.lo.y), vec2(x, tube.hi.y),
                          tunnel_instrument_paint(picture, GLASS_COLOR));
    }
    if (!picture->has_thin_lines)
        picture_fill(picture, tube, paint_fade(paint_hex(GLASS_COLOR), GLASS_ALPHA));
    picture_fill(picture, water, paint);
}

void tunnel_draw_manometers(const Tunnel *tunnel, Picture *picture)
{
    const Box section = tunnel->visible_fluid_bounds;
    const Vec2 cell = picture->cell_size;
    /* The part of the tubes that stands clear of the duct's ceiling fills whole rows of text, from
     * `bottom` to `top`. */
    const float bottom = picture_cell_at(picture, vec2(0, section.hi.y + cell.y / 2)).hi.y;
    /* The tubes stand in the world, so they grow with the zoom and do not move with a pan. */
    const Vec2 unzoomed_cell = vec2_scale(cell, picture->zoom);
    const float max_top = picture_visible_box(picture->window, tunnel->viewport).hi.y -
                          TOP_MARGIN_ROWS * unzoomed_cell.y;
    const float top = picture_cell_at(picture, vec2(0, minf(tunnel->viewport.hi.y, max_top))).lo.y;
    /* A tube whose top is out of view has its label under the line of readings. */
    const float label_y = minf(top + cell.y / 2, picture->visible.hi.y - TOP_MARGIN_ROWS * cell.y);
    if (top - bottom < (MIN_TUBE_ROWS - 0.5f) * cell.y)
        return;
    float pressures[TUBE_COUNT], lowest = INFINITY, highest = -INFINITY;
    for (int i = 0; i < TUBE_COUNT; i++) {
        pressures[i] = tunnel_mean_pressure_at(
            tunnel, lerp(section.lo.x, section.hi.x, (i + 0.5f) / TUBE_COUNT));
        lowest = minf(lowest, pressures[i]);
        highest = maxf(highest, pressures[i]);
    }
    const float range = pressure_range(tunnel, highest - lowest);
    const bool has_labels =
        box_size(section).x / TUBE_COUNT >= LABEL_COLS * cell.x && label_y > bottom;
    /* A tube's foot, below `bottom`, is inside the ceiling. The lowest level is raised by half of
     * the foot's height. */
    const float min_level = LOWEST_LEVEL + (bottom - section.hi.y) / (top - section.hi.y) / 2;
    for (int i = 0; i < TUBE_COUNT; i++) {
        const float x = lerp(section.lo.x, section.hi.x, (i + 0.5f) / TUBE_COUNT);
        const float width = TUBE_COLS * unzoomed_cell.x;
        const float left = picture_cell_at(picture, vec2(x - (width - cell.x) / 2, 0)).lo.x;
        draw_tube(picture, (Box){{left, section.hi.y}, {left + width, top}},
                  lerp(min_level, 1, (pressures[i] - lowest) / range));
        if (has_labels)
            tunnel_print_label(picture,
                               vec2(left + width / 2 - LABEL_OFFSET_COLS * cell.x, label_y),
                               TUNNEL_PRESSURE_COLOR, "%5.2f",
                               fabsf(pressures[i]) < MIN_LABELLED_PRESSURE ? 0 : pressures[i]);
    }
}

static void draw_profile(const Tunnel *tunnel, Picture *picture, float x, float length_per_speed)
{
    const Fluid *fluid = &tunnel->domain.fluid;
    const FluidBody *body = &fluid->body;
    Vec2 previous_tip = {NAN, NAN}; /* NAN where the curve is broken */
    for (int i = 0; i <= PROFILE_POINTS; i++) {
        const Vec2 base = {x, fluid->world.hi.y * i / PROFILE_POINTS};
        const Vec2 tip = {x + length_per_speed * fluid_velocity_at(fluid, base).x, base.y};
        const bool solid =
            body->distance &&
            body->distance(body->shape, fluid_body_to_local(body, base)) < fluid->cell_size;
        if (!solid && !isnan(previous_tip.x))
            picture_draw_line(picture, previous_tip, tip,
                              tunnel_instrument_paint(picture, PROFILE_COLOR));
        previous_tip = solid ? vec2(NAN, NAN) : tip;
    }
}

void tunnel_draw_velocity_profiles(const Tunnel *tunnel, Picture *picture)
{
    if (!picture->has_thin_lines || picture->slow_link)
        return;
    const Box section = tunnel->visible_fluid_bounds;
    const float spacing = box_size(section).x / PROFILE_COUNT;
    /* In the scene with a step down in the floor, the flow separates at the step and meets the
     * floor again at reattachment_x. */
    const float reattachment_x =
        tunnel->model.shape == &tunnel_shape_step ? tunnel_reattachment_x(tunnel) : section.lo.x;
    for (int i = 0; i < PROFILE_COUNT; i++) {
        const float x = section.lo.x + (i + FIRST_PROFILE_X) * spacing;
        if (x > reattachment_x) /* behind a step, a profile would hide the eddy's streamlines */
            draw_profile(tunnel, picture, x, PROFILE_WIDTH * spacing);
    }
}
