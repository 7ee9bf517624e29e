/* The tunnel's pictures: the flow, the apparatus over it, and the instruments over that. */
#include "tunnel.h"

enum {
    MODEL_COLOR = 0xbcbcbc,
    TRIM_COLOR = 0x585858,
    CASING_COLOR = 0x444444,
    MARK_COLOR = 0x949494
};

static const float COARSE_CALM =
    0.4f;                        /* the opacity of smoke without spin, where lines are thick */
static const float PUFF = 0.75f; /* smoke thicker than this is a puff */

/* clang-format off */
const Palette tunnel_smoke_palette = {
    "smoke",
    .smooth = {{0, 0x87ffff}, {60, 0x00d7ff}, {128, 0x5f5fd7}, {160, 0xff5f5f}, {200, 0xffaf00}, {255, 0xffff5f}},
    .ansi = {{0, 14}, {80, 14}, {128, 12}, {170, 9}, {255, 11}},
};

/* The free stream, in the middle, is dark, so that it neither glares nor shimmers. */
const Palette tunnel_speed_palette = {
    "speed",
    .smooth = {{0, 0xff78d0}, {45, 0xc82098}, {90, 0x580870}, {128, 0x040c48}, {150, 0x0850a8},
               {172, 0x10a8d8}, {196, 0x70f0c8}, {226, 0xf8f060}, {255, 0xfffff0}},
    .cube = {{0, 212}, {30, 163}, {55, 127}, {80, 90}, {102, 53}, {120, 17}, {136, 17}, {148, 25},
             {160, 32}, {174, 38}, {190, 80}, {206, 121}, {228, 227}, {255, 231}},
    .ansi = {{0, 13}, {70, 5}, {115, 4}, {140, 4}, {170, 6}, {195, 14}, {225, 11}, {255, 15}},
};
/* clang-format on */

static Paint solid(uint32_t color)
{
    Paint paint = paint_hex(color);
    paint.density = PAINT_WALL_DENSITY;
    return paint;
}

static Paint shade_model(const void *context, const Picture *picture, Vec2 at)
{
    const FluidBody *body = context;
    const Model *model = body->shape;
    const Vec2 own = fluid_body_frame(body, at);
    const float softness = minf(picture->point.x, picture->point.y);
    const float cover = saturate(0.5f - body->distance(model, own) / softness);
    if (cover == 0)
        return (Paint){0};
    const bool trim =
        model->kind == MODEL_DRAWING && scenery_under(&model->drawing, own) == STUFF_MATERIAL;
    return paint_fade(solid(trim ? TRIM_COLOR : MODEL_COLOR), cover);
}

static void draw_model(const Tunnel *tunnel, Picture *picture)
{
    const FluidBody *body = &tunnel->chamber.fluid.body;
    const float reach = maxf(vec2_length(body->bounds.lo), vec2_length(body->bounds.hi));
    picture_shade(picture, box_around(body->centre, body->centre, reach), shade_model, body);
}

static Paint shade_casing(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    return box_contains(*(const Box *)context, at) ? (Paint){0} : solid(CASING_COLOR);
}

/* Marks that move with the lid, or with the road. */
static Paint shade_belt(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    const Tunnel *tunnel = context;
    const float phase =
        (at.x - tunnel->clock) / TUNNEL_PUFF_PERIOD * (tunnel_is_cavity(tunnel) ? 2 : 1);
    return solid(phase - floorf(phase) < 0.3f ? MARK_COLOR : CASING_COLOR);
}

static void draw_casing(const Tunnel *tunnel, Picture *picture)
{
    const Box stage = tunnel->stage;
    const Vec2 thickness = {picture->cell.x, picture->cell.y / 2};
    const Box outside = {vec2_sub(stage.lo, thickness), vec2_add(stage.hi, thickness)};
    const Box lid = {{stage.lo.x, stage.hi.y - thickness.y}, stage.hi};
    if (tunnel->layout->edges[FLUID_BOTTOM].kind == EDGE_NO_SLIP)
        picture_shade(picture, outside, shade_casing, &stage);
    if (tunnel_is_cavity(tunnel))
        picture_shade(picture, lid, shade_belt, tunnel);
    if (tunnel->layout->on_road)
        picture_shade(picture, (Box){stage.lo, {stage.hi.x, 0}}, shade_belt, tunnel);
}

static void draw_apparatus(const Tunnel *tunnel, Picture *picture)
{
    draw_casing(tunnel, picture);
    if (!tunnel_is_cavity(tunnel)) {
        dials_draw_arrows(tunnel, picture);
        draw_model(tunnel, picture);
    }
    dials_draw(tunnel, picture);
}

static void draw_streak(const Tunnel *tunnel, const Streak *line, Picture *picture)
{
    const Chamber *chamber = &tunnel->chamber;
    const float per_spin = 1.8f / chamber->full_vorticity;
    const float calm = tunnel_lines_are_fine(picture) ? 1 : COARSE_CALM;
    for (int k = 0; k + 1 < line->count; k++) {
        if (line->smoke[k] == 0 || line->points[k].x > tunnel->stage.hi.x)
            continue;
        const Vec2 unit = box_unit(chamber->fluid.world, line->points[k]);
        const float spin = clampf(grid_sample(chamber->scratch, unit) * per_spin, -1, 1);
        Paint paint = picture_tone(picture, 0.5f + 0.5f * spin);
        if (line->smoke[k] > PUFF)
            paint = paint_mix(paint, paint_hex(0xffffff), 0.6f);
        const float opacity = minf(calm + fabsf(spin), 1);
        picture_line(picture, line->points[k], line->points[k + 1], paint_fade(paint, opacity));
    }
}

void tunnel_draw_smoke(const void *state, Picture *picture)
{
    const Tunnel *tunnel = state;
    fluid_vorticity(&tunnel->chamber.fluid, tunnel->chamber.scratch);
    for (int i = 0; i < tunnel->streaks.count; i++)
        draw_streak(tunnel, &tunnel->streaks.lines[i], picture);
    picture_walls(picture, &tunnel->chamber.scenery);
    draw_apparatus(tunnel, picture);
}

void tunnel_draw_vorticity(const void *state, Picture *picture)
{
    chamber_draw_vorticity(state, picture);
    draw_apparatus(state, picture);
}

void tunnel_draw_speed(const void *state, Picture *picture)
{
    chamber_draw_speed(state, picture);
    draw_apparatus(state, picture);
}

void tunnel_draw_pressure(const void *state, Picture *picture)
{
    chamber_draw_pressure(state, picture);
    draw_apparatus(state, picture);
}
