/* A simple rasteriser for the glyph styles that have only 2 to 12 pixels in a character cell. Those
 * coarse pixels are an array of Paints in the picture. Arguments are in world coordinates. In pixel
 * coordinates y is up, and the centre of pixel (x, y) is at (x + 0.5, y + 0.5). */
#include "coarse_raster.h"

#include "raster.h"

enum { COLUMN_SAMPLE_STRIDE = 4 };         /* pixels; half a cell in STYLE_COLUMNS */
static const float MIN_DISC_RADIUS = 0.6f; /* pixels; a smaller disc is drawn as one pixel */

static Vec2 to_pixels(const Picture *picture, Vec2 position)
{
    const Vec2 uv = box_fraction(picture->visible, position);
    return vec2(uv.x * picture->size.w, uv.y * picture->size.h);
}

/* Returns the pixels whose centres lie in a box. */
static CellRange pixels_in_box(const Picture *picture, Box box)
{
    return pixels_between(to_pixels(picture, box.lo), to_pixels(picture, box.hi), picture->clip);
}

static inline void blend(Picture *picture, int x, int y, Paint paint)
{
    Paint *pixel = &picture->coarse_pixels[y * picture->size.w + x];
    *pixel = paint_over(paint, *pixel);
}

static void plot(Picture *picture, Vec2 pixel_position, Paint paint)
{
    const CellRange clip = picture->clip;
    if (pixel_position.x >= clip.x0 && pixel_position.x < clip.x1 && pixel_position.y >= clip.y0 &&
        pixel_position.y < clip.y1)
        blend(picture, (int)pixel_position.x, (int)pixel_position.y, paint);
}

/* Shades one column of pixels in STYLE_COLUMNS, where a cell is 1 pixel wide and 8 high. Where the
 * paint hardly changes over half a cell, the pixels between are interpolated instead of shaded. */
static void shade_column(Picture *picture, int x, CellRange range, Shader *shader,
                         const void *context)
{
    const float edge_threshold = 0.12f; /* of paint_difference, which runs from 0 to 5 */
    Paint lower_sample = shader(context, picture, picture_pixel_centre(picture, x, range.y0));
    blend(picture, x, range.y0, lower_sample);
    for (int y = range.y0, stride; (stride = min_int(COLUMN_SAMPLE_STRIDE, range.y1 - 1 - y)) > 0;
         y += stride) {
        const Paint upper_sample =
            shader(context, picture, picture_pixel_centre(picture, x, y + stride));
        const bool edge = paint_difference(lower_sample, upper_sample) > edge_threshold;
        for (int i = 1; i < stride && lower_sample.alpha + upper_sample.alpha > 0; i++)
            blend(picture, x, y + i,
                  edge ? shader(context, picture, picture_pixel_centre(picture, x, y + i))
                       : paint_mix(lower_sample, upper_sample, (float)i / stride));
        blend(picture, x, y + stride, upper_sample);
        lower_sample = upper_sample;
    }
}

/* Paints each pixel in a box with what `shader` returns for its centre. Returns the bounds of the
 * pixels whose paint is marked as that of a solid body. The box is inverted if there were none, and
 * in STYLE_COLUMNS, where no caller needs it. */
Box coarse_shade(Picture *picture, Box box, Shader *shader, const void *context)
{
    const CellRange range = pixels_in_box(picture, box);
    Box solid_bounds = {box.hi, box.lo};
    if (picture->style == STYLE_COLUMNS) {
        for (int x = range.x0; x < range.x1 && range.y0 < range.y1; x++)
            shade_column(picture, x, range, shader, context);
        return solid_bounds;
    }
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 position = picture_pixel_centre(picture, x, y);
            const Paint paint = shader(context, picture, position);
            blend(picture, x, y, paint);
            if (paint_is_solid(paint))
                solid_bounds = (Box){
                    {minf(solid_bounds.lo.x, position.x), minf(solid_bounds.lo.y, position.y)},
                    {maxf(solid_bounds.hi.x, position.x), maxf(solid_bounds.hi.y, position.y)}};
        }
    }
    return solid_bounds;
}

void coarse_fill(Picture *picture, Box box, Paint paint)
{
    const CellRange range = pixels_in_box(picture, box);
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            blend(picture, x, y, paint);
}

void coarse_clear(Picture *picture, Box box)
{
    const CellRange range = pixels_in_box(picture, box);
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            picture->coarse_pixels[y * picture->size.w + x] = (Paint){0};
}

/* The field is stretched over `box`. `table` has PALETTE_TONES paints, for the values lo to hi. */
void coarse_draw_field(Picture *picture, Box box, Grid field, const Paint *table, float lo,
                       float hi)
{
    const CellRange range = pixels_in_box(picture, box);
    const Vec2 size = box_size(box), first = box_fraction(box, picture_pixel_centre(picture, 0, 0));
    const Vec2 step = vec2(picture->pixel_size.x / size.x, picture->pixel_size.y / size.y);
    const float scale = 1 / (hi - lo);
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 uv = vec2(first.x + x * step.x, first.y + y * step.y);
            const float fraction = saturate((grid_sample(field, uv) - lo) * scale);
            blend(picture, x, y, table[(int)(fraction * (PALETTE_TONES - 1) + 0.5f)]);
        }
    }
}

void coarse_draw_line(Picture *picture, Vec2 a, Vec2 b, Paint paint)
{
    a = to_pixels(picture, a);
    b = to_pixels(picture, b);
    const bool steep = fabsf(b.y - a.y) > fabsf(b.x - a.x);
    const float from = steep ? a.y : a.x, to = steep ? b.y : b.x;
    const int count = steep ? picture->size.h : picture->size.w;
    const int first = (int)clampf(minf(from, to), 0, count - 1);
    const int last = (int)clampf(maxf(from, to), 0, count - 1);
    /* The line gets one pixel for each row or column of the picture that it crosses. */
    for (int i = first; i <= last; i++)
        plot(picture, vec2_lerp(a, b, saturate((i + 0.5f - from) / (to - from))), paint);
}

void coarse_draw_capsule(Picture *picture, Vec2 a, Vec2 b, float radius, Paint paint)
{
    const float edge_width = (picture->pixel_size.x + picture->pixel_size.y) / 2;
    const float min_radius = maxf(picture->pixel_size.x, picture->pixel_size.y) / 2;
    radius = maxf(radius, min_radius);
    const CellRange range = pixels_in_box(picture, box_around(a, b, radius + edge_width));
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const float inside =
                radius - segment_distance(picture_pixel_centre(picture, x, y), a, b);
            if (inside > -edge_width / 2)
                blend(picture, x, y, paint_fade(paint, saturate(inside / edge_width + 0.5f)));
        }
    }
}

/* Fills the upper or lower half of the cell at a position. In STYLE_COLUMNS a small disc is drawn
 * like this, since its few pixels would otherwise be averaged away over the cell. */
static void fill_half_cell(Picture *picture, Vec2 position, Paint paint)
{
    Box half = picture_cell_at(picture, position);
    const float middle = (half.lo.y + half.hi.y) / 2;
    if (position.y < middle)
        half.hi.y = middle;
    else
        half.lo.y = middle;
    coarse_fill(picture, half, paint);
}

void coarse_draw_disc(Picture *picture, Vec2 position, float radius, Paint paint)
{
    if (picture->style == STYLE_COLUMNS && radius < picture->cell_size.y / 4)
        fill_half_cell(picture, position, paint);
    else if (radius < minf(picture->pixel_size.x, picture->pixel_size.y) * MIN_DISC_RADIUS)
        plot(picture, to_pixels(picture, position), paint);
    else
        coarse_draw_capsule(picture, position, position, radius, paint);
}

void coarse_draw_triangle(Picture *picture, const Vec2 corners[3], const Paint paints[3])
{
    const Vec2 a = corners[0], ab = vec2_sub(corners[1], a), ac = vec2_sub(corners[2], a);
    const float area = vec2_cross(ab, ac);
    const float tolerance = 1e-4f; /* in barycentric weights; closes gaps between triangles */
    if (area == 0)
        return;
    const Box bc_bounds = box_around(corners[1], corners[2], 0);
    const Box box = {box_around(bc_bounds.lo, a, 0).lo, box_around(bc_bounds.hi, a, 0).hi};
    const CellRange range = pixels_in_box(picture, box);
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const Vec2 offset = vec2_sub(picture_pixel_centre(picture, x, y), a);
            const float weight_b = vec2_cross(offset, ac) / area,
                        weight_c = vec2_cross(ab, offset) / area;
            if (!(weight_b >= -tolerance && weight_c >= -tolerance &&
                  weight_b + weight_c <= 1 + tolerance))
                continue;
            const Paint base = paint_mix(paints[0], paints[1], saturate(weight_b / (1 - weight_c)));
            blend(picture, x, y, paint_mix(base, paints[2], saturate(weight_c)));
        }
    }
}
