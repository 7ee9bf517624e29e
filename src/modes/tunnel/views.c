/* The tunnel's pictures: the flow, the apparatus over it, and the instruments over that. */
#include "state.h"

enum {

    TRIM_COLOR = 0x585858,
    CASING_COLOR = 0x444444,
    MARK_COLOR = 0x949494
};

enum { SMOKE_TONES = 3 }; /* for each way of spin; every change of colour costs bytes */
static const float GLOW = 0.58f, FAINTEST_GLOW = 0.06f; /* behind the smoke, where the air spins */
static const float SMOKE_CONTRAST = 1.8f;               /* over that of the vorticity view */
static const float DIM = 0.33f;                         /* the least brightness that is drawn */
static const float PUFF = 0.75f;                        /* smoke thicker than this is a puff */

/* clang-format off */
const Palette tunnel_smoke_palette = {
    "smoke",
    .smooth = {{0, 0x87ffff}, {50, 0x00d7ff}, {90, 0x0087ff}, {116, 0x5f5fff}, {140, 0x5f5fff},
               {164, 0xff5f87}, {200, 0xffaf00}, {255, 0xffff5f}},
    .ansi = {{0, 14}, {70, 14}, {105, 12}, {150, 12}, {175, 9}, {220, 11}, {255, 11}},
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

/* 0 for nothing. Walls are light, and so is material unless it stands among walls. */
static uint32_t drawing_color(const Model *model, const Picture *picture, Vec2 at)
{
    const Placement *text = &model->text;
    if (placement_cover(text, at) > 0.4f)
        return placement_color(text, at,
                               text->drawing->has_walls ? TRIM_COLOR : TUNNEL_MODEL_COLOR);
    if (placement_mark_at(text, box_clamp(text->where, at)).stuff == STUFF_WALL)
        return TUNNEL_MODEL_COLOR;
    if (text->form != FORM_TILES)
        return tunnel_lines_are_fine(picture) || text->form == FORM_HEADLINE ? 0 : TRIM_COLOR;
    return grid_sample(model->filled, box_unit(model->drawing.world, at)) > 0.5f ? TRIM_COLOR : 0;
}

static Paint shade_model(const void *context, const Picture *picture, Vec2 at)
{
    const FluidBody *body = context;
    const Model *model = body->shape;
    const bool drawn = model->kind == MODEL_DRAWING;
    const Vec2 own = fluid_body_frame(body, at);
    const float distance = drawn ? shape_outline(model, own) : body->distance(model, own);
    const float depth = -distance / minf(picture->point.x, picture->point.y);
    /* Among thin lines a soft edge would only take their colour. */
    const float cover = saturate(tunnel_lines_are_fine(picture) ? ceilf(depth) : 0.5f + depth);
    if (cover == 0)
        return (Paint){0};
    const bool spin_mark =
        model->kind == MODEL_CYLINDER && body->spin != 0 && own.x > 0 && own.y > 0;
    const uint32_t color = drawn       ? drawing_color(model, picture, own)
                           : spin_mark ? TRIM_COLOR
                                       : TUNNEL_MODEL_COLOR;
    return paint_fade(picture_solid(color), color ? cover : 0);
}

static void draw_model(const Tunnel *tunnel, Picture *picture)
{
    const FluidBody *body = &tunnel->domain.fluid.body;
    const float reach = maxf(vec2_length(body->bounds.lo), vec2_length(body->bounds.hi));
    picture_shade(picture, box_around(body->centre, body->centre, reach), shade_model, body);
}

static Paint shade_casing(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    return box_contains(*(const Box *)context, at) ? (Paint){0} : picture_solid(CASING_COLOR);
}

/* Marks that move with the lid, or with the road. */
static Paint shade_belt(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    const Tunnel *tunnel = context;
    const float phase =
        (at.x - tunnel->clock) / TUNNEL_PUFF_PERIOD * (tunnel_is_cavity(tunnel) ? 2 : 1);
    return picture_solid(phase - floorf(phase) < 0.3f ? MARK_COLOR : CASING_COLOR);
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
    if (!tunnel_is_cavity(tunnel)) {
        dials_draw_arrows(tunnel, picture);
        draw_model(tunnel, picture);
    }
    draw_casing(tunnel, picture);
    dials_draw(tunnel, picture);
}

/* `calm` is its brightness where the air has no spin. The newest smoke lies on top. */
static void draw_streak(const Tunnel *tunnel, const Streak *line, Picture *picture, float calm)
{
    const Domain *domain = &tunnel->domain;
    const float per_spin = SMOKE_CONTRAST / domain->full_vorticity;
    for (int k = line->count - 2; k >= 0; k--) {
        if (line->smoke[k] == 0 || !box_contains(tunnel->stage, line->points[k]))
            continue;
        const Vec2 unit = box_unit(domain->fluid.world, line->points[k]);
        const float exact = clampf(grid_sample(domain->scratch, unit) * per_spin, -1, 1);
        const float spin = (floor_int(exact * SMOKE_TONES + 0.5f)) / (float)SMOKE_TONES;
        const float light = minf(calm + fabsf(spin), 1);
        Paint paint = picture_tone(picture, 0.5f + 0.5f * spin);
        if (line->smoke[k] > PUFF)
            paint = paint_mix(paint, paint_hex(0xffffff), 0.6f);
        if (light >= DIM)
            picture_line(picture, line->points[k], line->points[k + 1], paint_lit(paint, light));
    }
}

static Paint shade_glow(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    const Domain *domain = context;
    const float spin =
        grid_sample(domain->scratch, box_unit(domain->fluid.world, at)) / domain->full_vorticity;
    const float glow = GLOW * sqrtf(saturate(fabsf(spin) - FAINTEST_GLOW));
    return spin > 0 ? paint_light(glow, 0, 0) : paint_light(0, 0, 1.2f * glow);
}

static void draw_all_smoke(const Tunnel *tunnel, Picture *picture)
{
    /* Coarser lines would hide the vortices, so outside them every other one is left out. */
    const bool fine = tunnel_lines_are_fine(picture);
    const float odd = fine || picture->style == STYLE_ASCII ? 1 : 1.5f * DIM, even = fine ? 1 : 0;
    for (int i = 0; i < tunnel->streaks.count; i++)
        draw_streak(tunnel, &tunnel->streaks.lines[i], picture, i % 2 ? odd : even);
}

/* A slow link can carry the few lines that graze the model, in one colour. A wing's are mostly
 * steady, and so cost less. */
static void draw_little_smoke(const Tunnel *tunnel, Picture *picture)
{
    const Streaks *streaks = &tunnel->streaks;
    const Box stage = tunnel->stage;
    const float gap = box_size(stage).y / streaks->count;
    const float reach = (tunnel->model.kind == MODEL_WING ? 3 : 1.05f) * gap;
    for (int i = 0; i < streaks->count; i++) {
        const Streak *line = &streaks->lines[i];
        const float offset = line->nozzle.y - tunnel->domain.fluid.body.centre.y;
        if (tunnel_is_cavity(tunnel) ? i % 4 != 1 : fabsf(offset) > reach)
            continue;
        for (int k = 0; k + 1 < line->count; k++)
            if (line->smoke[k] > 0 && box_contains(stage, line->points[k]))
                picture_line(picture, line->points[k], line->points[k + 1],
                             paint_hex(TUNNEL_MODEL_COLOR));
    }
}

void tunnel_draw_smoke(const void *state, Picture *picture)
{
    const Tunnel *tunnel = state;
    fluid_vorticity(&tunnel->domain.fluid, tunnel->domain.scratch);
    (picture->sparse ? draw_little_smoke : draw_all_smoke)(tunnel, picture);
    if (picture->backdrop)
        picture_shade(picture->backdrop, tunnel->stage, shade_glow, &tunnel->domain);
    picture_walls(picture, &tunnel->domain.scenery);
    draw_apparatus(tunnel, picture);
}

void tunnel_draw_vorticity(const void *state, Picture *picture)
{
    domain_draw_vorticity(state, picture);
    draw_apparatus(state, picture);
}

void tunnel_draw_speed(const void *state, Picture *picture)
{
    domain_draw_speed(state, picture);
    draw_apparatus(state, picture);
}

void tunnel_draw_pressure(const void *state, Picture *picture)
{
    domain_draw_pressure(state, picture);
    draw_apparatus(state, picture);
}
