/* The tunnel's pictures: the flow, the model over it, and the instruments over that. */
#include "tunnel.h"

#include <stdarg.h>
#include <stdio.h>

static const float STALLED = 0.4f; /* the separation at which the instruments say so */

const Palette tunnel_smoke_palette = {
    .name = "smoke",
    .smooth = {{0, 0x5f5fff},
               {64, 0x0087ff},
               {120, 0x5fffff},
               {136, 0xffff5f},
               {192, 0xff8700},
               {255, 0xff0087}},
};

static Paint drag_paint(void)
{
    return paint_hex(0xff5f5f);
}

static Paint lift_paint(void)
{
    return paint_hex(0x00d75f);
}

static Paint label_paint(void)
{
    return paint_hex(0x9e9e9e);
}

static Paint shade_model(const void *context, const Picture *picture, Vec2 at)
{
    const FluidBody *body = context;
    const float softness = minf(picture->point.x, picture->point.y);
    const float depth = -body->distance(body->shape, fluid_body_frame(body, at));
    Paint paint = paint_hex(0xd0d0d0);
    paint.density = 1;
    return paint_fade(paint, saturate(0.5f + depth / softness));
}

static void draw_model(const Tunnel *tunnel, Picture *picture)
{
    const FluidBody *body = &tunnel->chamber.fluid.body;
    const float reach = maxf(vec2_length(body->bounds.lo), vec2_length(body->bounds.hi));
    picture_shade(picture, box_around(body->centre, body->centre, reach), shade_model, body);
}

static void draw_arrow(Picture *picture, Vec2 from, Vec2 along, Paint paint)
{
    const float length = vec2_length(along), head = 0.9f * picture->cell.y;
    if (length < head)
        return;
    const Vec2 tip = vec2_add(from, along), back = vec2_scale(along, -head / length);
    picture_line(picture, from, tip, paint);
    picture_line(picture, tip, vec2_add(tip, vec2_rotate(back, 0.6f)), paint);
    picture_line(picture, tip, vec2_add(tip, vec2_rotate(back, -0.6f)), paint);
}

static void draw_forces(const Tunnel *tunnel, Picture *picture)
{
    const Fluid *fluid = &tunnel->chamber.fluid;
    const float height = fluid->world.hi.y;
    const Vec2 arrow = vec2_limit(vec2_scale(tunnel->force, 0.5f * tunnel->model.size), height / 2);
    draw_arrow(picture, fluid->body.centre, vec2(arrow.x, 0), drag_paint());
    draw_arrow(picture, fluid->body.centre, vec2(0, arrow.y), lift_paint());
}

/* Moves `at` on to where the next text goes. */
PRINTF_LIKE(4)
static void print(Picture *picture, Vec2 *at, Paint paint, const char *format, ...)
{
    char text[32];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (const char *c = text; *c; c++, at->x += picture->cell.x)
        picture_letter(picture, *at, (unsigned char)*c, paint);
}

static void draw_readings(const Tunnel *tunnel, Picture *picture)
{
    Vec2 at = {picture->shown.lo.x + picture->cell.x / 2,
               picture->shown.hi.y - picture->cell.y / 2};
    print(picture, &at, label_paint(), " Re %.0f ", tunnel->params[TUNNEL_RE]);
    if (tunnel->model.kind == MODEL_NONE)
        return;
    print(picture, &at, drag_paint(), " drag %5.2f ", tunnel->force.x);
    print(picture, &at, lift_paint(), " lift %5.2f ", tunnel->force.y);
    if (model_pitches(&tunnel->model))
        print(picture, &at, label_paint(), " angle %.0f ", model_pitch(tunnel));
    if (tunnel->model.kind == MODEL_WING && tunnel->separation > STALLED)
        print(picture, &at, paint_hex(0xffaf00), " stalled ");
}

static void draw_apparatus(const Tunnel *tunnel, Picture *picture)
{
    if (tunnel->model.kind != MODEL_NONE) {
        draw_model(tunnel, picture);
        draw_forces(tunnel, picture);
    }
    draw_readings(tunnel, picture);
}

void tunnel_draw_smoke(const void *state, Picture *picture)
{
    const Tunnel *tunnel = state;
    const Streaks *streaks = &tunnel->streaks;
    for (int i = 0; i < streaks->count; i++) {
        const Streak *line = &streaks->lines[i];
        const Paint paint = picture_tone(picture, (i + 0.5f) / streaks->count);
        for (int k = 0; k + 1 < line->count; k++)
            if (line->smoke[k] > 0)
                picture_line(picture, line->points[k], line->points[k + 1],
                             paint_fade(paint, line->smoke[k]));
    }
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
