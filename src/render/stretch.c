/* Stretches a field over the raster: across first, a row of the field at a time, and then up. No
 * solver's cells are finer than two pixels, so one paint serves for two across. */
#include "raster.h"

#include "slosh/cpu.h"

typedef struct {
    Grid field;
    int width, count; /* pixels across, and paints */
    Vec2 first, step; /* from a paint's index to the field's */
    float lo, per_value;
    Pixel table[PALETTE_TONES];
} Stretch;

/* Leaves places in the table, not yet clamped. */
HOT static void stretch_row(const Stretch *stretch, int y, float *restrict out)
{
    const float *restrict row = grid_row(stretch->field, y);
    const int last = stretch->field.w - 1, count = stretch->count;
    const float first = stretch->first.x, step = stretch->step.x;
    const float lo = stretch->lo, per_value = stretch->per_value;
    for (int x = 0; x < count; x++) {
        const float at = clampf(first + x * step, 0, last);
        const int left = (int)at;
        out[x] = (lerp(row[left], row[min_int(left + 1, last)], at - left) - lo) * per_value + 0.5f;
    }
}

HOT static void paint_row(const Raster *raster, const Stretch *stretch, float up,
                          Pixel *restrict row)
{
    const float *restrict below = raster->levels[0], *restrict above = raster->levels[1];
    Pixel *restrict line = raster->lines[0];
    const int count = stretch->count, width = stretch->width;
    for (int x = 0; x < count; x++)
        line[x] = stretch->table[(int)clampf(lerp(below[x], above[x], up), 0, PALETTE_TONES - 1)];
    if (count == width) {
        for (int x = 0; x < width; x++)
            row[x] = pixel_over(line[x], row[x]);
        return;
    }
    for (ptrdiff_t x = 0; x < width / 2; x++) {
        row[2 * x] = pixel_over(line[x], row[2 * x]);
        row[2 * x + 1] = pixel_over(line[x], row[2 * x + 1]);
    }
    if (width % 2)
        row[width - 1] = pixel_over(line[count - 1], row[width - 1]);
}

void raster_field(Raster *raster, Box where, Grid field, const Paint *table, float lo, float hi)
{
    const Span span = raster_within(raster, where);
    const int width = span.x1 - span.x0, shared = raster->exact ? 1 : 2;
    const Vec2 size = box_size(where), pixel = raster->pixel;
    const Vec2 corner = {(span.x0 + shared / 2.0f) * pixel.x, pixel.y / 2};
    const Vec2 unit = box_unit(where, vec2_add(raster->shown.lo, corner));
    Stretch stretch = {.field = field,
                       .width = width,
                       .count = (width + shared - 1) / shared,
                       .first = {unit.x * field.w - 0.5f, unit.y * field.h - 0.5f},
                       .step = {shared * pixel.x / size.x * field.w, pixel.y / size.y * field.h},
                       .lo = lo,
                       .per_value = (PALETTE_TONES - 1) / (hi - lo)};
    for (int i = 0; i < PALETTE_TONES; i++)
        stretch.table[i] = pixel_of(table[i], raster->mono);
    for (int y = span.y0, held = -2; y < span.y1 && width > 0; y++) {
        const float at = clampf(stretch.first.y + y * stretch.step.y, 0, field.h - 1);
        const int below = (int)at;
        if (below != held) {
            float *spare = raster->levels[0];
            raster->levels[0] = raster->levels[1];
            raster->levels[1] = spare;
            if (below != held + 1)
                stretch_row(&stretch, below, raster->levels[0]);
            stretch_row(&stretch, min_int(below + 1, field.h - 1), raster->levels[1]);
            held = below;
        }
        paint_row(raster, &stretch, at - below, raster_row(raster, y) + span.x0);
    }
}
