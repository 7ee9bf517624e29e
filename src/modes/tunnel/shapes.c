/* The outlines of the tunnel's models, as signed distances in their own frames. */
#include "state.h"

#include <stdlib.h>

static const float THINNEST = 1.25f; /* cells from the middle to the skin, to be airtight */

/* NACA 4418, which pitches about the point a third along its chord. */
static const float WING_CAMBER = 0.04f, WING_CREST = 0.4f, WING_THICKNESS = 0.18f;
static const float WING_PIVOT = 1 / 3.0f;

enum { WIDEST_SMOOTHING = 4 }; /* cells */

static float cylinder_distance(const void *shape, Vec2 at)
{
    const Model *model = shape;
    return vec2_length(at) - model->size / 2;
}

static float plate_half_thickness(const Model *model)
{
    return maxf(0.02f * model->size, THINNEST * model->cell);
}

static float plate_distance(const void *shape, Vec2 at)
{
    const Model *model = shape;
    const float radius = plate_half_thickness(model), reach = maxf(model->size / 2 - radius, 0);
    return vec2_length(vec2(maxf(fabsf(at.x) - reach, 0), at.y)) - radius;
}

/* These two take and give shares of the chord. */
static float wing_mean_line(float x)
{
    const float from_crest = (x - WING_CREST) / (x < WING_CREST ? WING_CREST : 1 - WING_CREST);
    return WING_CAMBER * (1 - from_crest * from_crest);
}

static float wing_half_thickness(float x)
{
    return 5 * WING_THICKNESS *
           (0.2969f * sqrtf(x) - x * (0.126f + x * (0.3516f - x * (0.2843f - x * 0.1015f))));
}

/* Discs along the mean line make the outline. Each lies a little behind the station that it
 * touches, so that the first one is the nose. */
static float wing_distance(const void *shape, Vec2 at)
{
    const Model *model = shape;
    const float nose = 1.1019f * WING_THICKNESS * WING_THICKNESS;
    const Vec2 point = {at.x / model->size + WING_PIVOT, at.y / model->size};
    const float x = clampf(point.x, nose, 1);
    const float radius = lerp(nose, wing_half_thickness(x), saturate((x - nose) / nose));
    const float airtight = THINNEST * model->cell * saturate(8 * (1.05f - x));
    return vec2_distance(point, vec2(x, wing_mean_line(x))) * model->size -
           maxf(radius * model->size, airtight);
}

/* Not a true distance, but steep and fat enough that a line one cell wide is airtight. */
float shape_outline(const Model *model, Vec2 at)
{
    const float solid = grid_sample(model->solid, box_unit(model->drawing.world, at));
    return max_int(3, model->smoothing) * model->cell * (0.5f - 0.25f / model->smoothing - solid);
}

static float drawing_distance(const void *shape, Vec2 at)
{
    const Model *model = shape;
    return maxf(shape_outline(model, at), model->underside - at.y);
}

void shape_fit_body(const Model *model, FluidBody *body)
{
    const float size = model->size;
    body->shape = model;
    switch (model->kind) {
    case MODEL_NONE:
        break;
    case MODEL_CYLINDER:
        body->distance = cylinder_distance;
        body->bounds = box_around(vec2(0, 0), vec2(0, 0), size / 2);
        break;
    case MODEL_WING:
        body->distance = wing_distance;
        body->bounds = box_around(vec2(-WING_PIVOT * size, 0), vec2((1 - WING_PIVOT) * size, 0),
                                  0.14f * size + model->cell);
        break;
    case MODEL_PLATE:
        body->distance = plate_distance;
        body->bounds =
            box_around(vec2(-size / 2, 0), vec2(size / 2, 0), plate_half_thickness(model));
        break;
    case MODEL_DRAWING:
        body->distance = drawing_distance;
        body->bounds = model->drawing.world;
        break;
    }
}

Vec2 shape_skin(const Model *model, float along, float side)
{
    if (model->kind != MODEL_WING)
        return vec2((along - 0.5f) * model->size, side * plate_half_thickness(model));
    const float height = wing_mean_line(along) + side * wing_half_thickness(along);
    return vec2_scale(vec2(along - WING_PIVOT, height), model->size);
}

static bool touches_air(Grid filled, int x, int y)
{
    const float *here = grid_row(filled, y) + x;
    return x == 0 || y == 0 || x == filled.w - 1 || y == filled.h - 1 ||
           here[-1] * here[1] * here[-filled.stride] * here[filled.stride] == 0;
}

/* Whatever the air cannot reach is part of the body, so an outline stands for a solid. */
static void fill_hollows(Model *model)
{
    const Grid filled = model->filled;
    const int cells = filled.w * filled.h;
    grid_fill(filled, 1);
    for (bool spread = true; spread;) {
        spread = false;
        for (int i = -cells + 1; i < cells; i++) { /* there and back */
            const int x = abs(i) % filled.w, y = abs(i) / filled.w;
            if (grid_row(filled, y)[x] > 0 && scenery_at(&model->drawing, x, y) == STUFF_EMPTY &&
                touches_air(filled, x, y)) {
                grid_row(filled, y)[x] = 0;
                spread = true;
            }
        }
    }
}

/* How much of a cell, `offset` cells from the middle, lies in a window `width` cells wide. */
static float share_of_window(int offset, int width)
{
    return saturate((width + 1) / 2.0f - abs(offset)) / width;
}

/* Averaging over one character turns stairs into slopes, and keeps every stroke. */
void shape_follow_drawing(Model *model)
{
    const Grid filled = model->filled;
    const int wide = model->smoothing, tall = 2 * wide - 1;
    fill_hollows(model);
    for (int y = 0; y < filled.h; y++) {
        for (int x = 0; x < filled.w; x++) {
            float solid = 0;
            for (int j = max_int(y - tall / 2, 0); j <= min_int(y + tall / 2, filled.h - 1); j++)
                for (int i = max_int(x - wide / 2, 0); i <= min_int(x + wide / 2, filled.w - 1);
                     i++)
                    solid += grid_row(filled, j)[i] * share_of_window(i - x, wide) / tall;
            grid_row(model->solid, y)[x] = solid;
        }
    }
    model->drawing.changed = false;
}

void shape_build_drawing(Model *model, Arena *arena, Placement text)
{
    const Vec2 fitted = box_size(text.where);
    const Size inner = {max_int((int)(fitted.x / model->cell), 1),
                        max_int((int)(fitted.y / model->cell), 1)};
    const Vec2 half = vec2_scale(vec2(inner.w, inner.h), model->cell / 2);
    const Box shape = {vec2_scale(half, -1), half};
    model->size = 2 * half.y;
    model->text = text;
    model->text.where = shape;
    model->smoothing =
        text.form == FORM_TILES ? clamp_int(inner.w / text.drawing->cols, 1, WIDEST_SMOOTHING) : 1;
    const int border = 1 + model->smoothing;
    const Size cells = {inner.w + 2 * border, inner.h + 2 * border};
    model->drawing =
        scenery_create(arena, box_around(shape.lo, shape.hi, border * model->cell), cells);
    model->filled = grid_create(arena, cells);
    model->solid = grid_create(arena, cells);
    if (arena->failed)
        return;
    placement_stamp(&model->text, &model->drawing);
    shape_follow_drawing(model);
}
