/* Draws everything in the tunnel mode except the flow itself: the model (the object under test),
 * the casing, the instruments, and the moving wall, which is the road under the car or the lid of
 * the closed square cavity. */
#include "instruments.h"

enum {
    DARK_COLOR = 0x585858,
    CASING_COLOR = 0x767676,
    MOVING_WALL_COLOR = 0x444444,
    MOVING_MARK_COLOR = 0x949494
};
enum { NO_COLOR = 0 };                        /* nothing is drawn */
static const float MIN_DRAWN_COVERAGE = 0.4f; /* of a point by the artwork's material */
static const float MARK_FRACTION = 0.3f;      /* of a moving wall, that its marks cover */
/* How many marks pass a point in the time between two puffs of denser smoke. */
enum { ROAD_MARKS_PER_PUFF = 1, LID_MARKS_PER_PUFF = 2 };

/* Returns the colour at a point of a model that is made from an artwork, which is called a cutout.
 * Wall characters are light (TUNNEL_MODEL_COLOR). Material is light too, unless the artwork has
 * walls, in which case it is dark. The spaces that the artwork encloses are dark, except in large
 * lettering and where thin lines show the outline well.
 *
 * The placement says where and in what form the artwork is laid out: PLACEMENT_TILES fills a tile
 * for each character, and PLACEMENT_HEADLINE is large lettering. The silhouette is 1 inside the
 * artwork's outline. */
static uint32_t artwork_color(const Model *model, const Picture *picture, Vec2 point)
{
    const Cutout *cutout = &model->cutout;
    const Placement *placement = &cutout->placement;
    if (placement_coverage(placement, point) > MIN_DRAWN_COVERAGE)
        return placement_color_at(placement, point,
                                  placement->artwork->has_walls ? DARK_COLOR : TUNNEL_MODEL_COLOR);
    if (placement_char_at(placement, box_clamp(placement->bounds, point)).content == CONTENT_WALL)
        return TUNNEL_MODEL_COLOR;
    if (placement->form != PLACEMENT_TILES)
        return picture->has_thin_lines || placement->form == PLACEMENT_HEADLINE ? NO_COLOR
                                                                                : DARK_COLOR;
    const bool is_enclosed =
        grid_sample(cutout->silhouette, box_fraction(cutout->grid_bounds, point)) > 0.5f;
    return is_enclosed ? DARK_COLOR : NO_COLOR;
}

static Paint shade_model(const void *context, const Picture *picture, Vec2 point)
{
    const FluidBody *body = context;
    const Model *model = body->shape;
    const bool is_artwork = model->shape == &tunnel_shape_cutout;
    const Vec2 local = fluid_body_to_local(body, point);
    /* An artwork is shown whole, including any wheels, which body->distance leaves out. Carving
     * takes away the parts that the user has erased. */
    const float distance =
        is_artwork
            ? tunnel_model_apply_carving(model, local, tunnel_cutout_outline_distance(model, local))
            : body->distance(model, local);
    const float depth_pixels = -distance / minf(picture->pixel_size.x, picture->pixel_size.y);
    /* In styles with thin lines, such as braille, the edge is not antialiased. A character cell has
     * one colour there, and a faint edge would take that of the smoke. */
    const float alpha =
        saturate(picture->has_thin_lines ? ceilf(depth_pixels) : 0.5f + depth_pixels);
    if (alpha == 0)
        return (Paint){0};
    /* One quadrant of a spinning cylinder is dark, so that its rotation shows. */
    const bool in_spin_mark =
        model->shape->is_cylinder && body->angular_velocity != 0 && local.x > 0 && local.y > 0;
    const uint32_t color = is_artwork                       ? artwork_color(model, picture, local)
                           : in_spin_mark                   ? DARK_COLOR
                           : model->shape->is_part_of_walls ? CASING_COLOR
                                                            : TUNNEL_MODEL_COLOR;
    return paint_fade(paint_solid_hex(color), color != NO_COLOR ? alpha : 0);
}

static void draw_model(const Tunnel *tunnel, Picture *picture)
{
    const Box bounds = tunnel_model_bounds(tunnel);
    const float margin = tunnel_has_movable_model(tunnel) ? picture->pixel_size.y : 0;
    picture_shade(picture, box_around(bounds.lo, bounds.hi, margin), shade_model,
                  &tunnel->domain.fluid.body);
}

/* Shades the lid or the road with marks that move at speed 1. They share the clock of the smoke's
 * puffs, which wraps round every TUNNEL_PUFF_PERIOD seconds. */
static Paint shade_moving_wall(const void *context, const Picture *picture, Vec2 point)
{
    (void)picture;
    const Tunnel *tunnel = context;
    const int marks_per_puff = tunnel_is_cavity(tunnel) ? LID_MARKS_PER_PUFF : ROAD_MARKS_PER_PUFF;
    const float phase =
        (point.x - tunnel->seconds_since_puff) / TUNNEL_PUFF_PERIOD * marks_per_puff;
    return paint_solid_hex(phase - floorf(phase) < MARK_FRACTION ? MOVING_MARK_COLOR
                                                                 : MOVING_WALL_COLOR);
}

/* Draws the floor and the ceiling, and for the cavity the two ends as well. */
static void draw_casing(const Tunnel *tunnel, Picture *picture)
{
    const Box inside = tunnel->visible_fluid_bounds;
    const Vec2 thickness = {picture->cell_size.x, picture->cell_size.y / 2};
    const Paint casing = paint_solid_hex(CASING_COLOR);
    const Box outside = {vec2_sub(inside.lo, thickness), vec2_add(inside.hi, thickness)};
    picture_fill(picture, (Box){outside.lo, {outside.hi.x, inside.lo.y}}, casing);
    picture_fill(picture, (Box){{outside.lo.x, inside.hi.y}, outside.hi}, casing);
    if (tunnel_is_cavity(tunnel)) {
        picture_fill(picture, (Box){outside.lo, {inside.lo.x, outside.hi.y}}, casing);
        picture_fill(picture, (Box){{inside.hi.x, outside.lo.y}, outside.hi}, casing);
    }
}

static void draw_moving_wall(const Tunnel *tunnel, Picture *picture)
{
    const Box viewport = tunnel->viewport;
    const Box lid = {{viewport.lo.x, viewport.hi.y - picture->cell_size.y / 2}, viewport.hi};
    const Box road = {viewport.lo, {viewport.hi.x, 0}};
    picture_shade(picture, tunnel->layout->moving_wall == MOVING_WALL_LID ? lid : road,
                  shade_moving_wall, tunnel);
}

/* The layout is the scene's fixed arrangement. tunnel_shape_step is a backward-facing step, behind
 * which the flow recirculates and then reattaches. */
void tunnel_draw_apparatus(const Tunnel *tunnel, Picture *picture)
{
    const TunnelLayout *layout = tunnel->layout;
    const double gauge_level = picture->hide_gauges ? 0 : tunnel->params[TUNNEL_GAUGES];
    if (gauge_level >= SHOW_READINGS && tunnel_has_movable_model(tunnel))
        tunnel_draw_force_arrows(tunnel, picture);
    if (gauge_level >= SHOW_READINGS && layout->instruments == INSTRUMENTS_DUCT &&
        layout->draws_floor_and_ceiling)
        tunnel_draw_velocity_profiles(tunnel, picture);
    if (layout->shape == &tunnel_shape_step)
        tunnel_draw_recirculation(tunnel, picture);
    if (gauge_level >= SHOW_READINGS && layout->shape == &tunnel_shape_step)
        tunnel_mark_reattachment(tunnel, picture);
    if (layout->shape)
        draw_model(tunnel, picture);
    if (gauge_level >= SHOW_GRAPH && layout->instruments == INSTRUMENTS_DUCT)
        tunnel_draw_manometers(tunnel, picture);
    if (layout->draws_floor_and_ceiling)
        draw_casing(tunnel, picture);
    if (layout->moving_wall != MOVING_WALL_NONE)
        draw_moving_wall(tunnel, picture);
    if (gauge_level >= SHOW_READINGS)
        tunnel_draw_readings(tunnel, picture);
}
