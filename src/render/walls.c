/* The scenery's walls: grey, and paler on top. */
#include "raster.h"

#include "slosh/cpu.h"

#include <string.h>

static const Paint FACE = {0.42f, 0.42f, 0.42f, 1, PAINT_WALL_DENSITY};
static const Paint TOP = {0.62f, 0.62f, 0.62f, 1, PAINT_WALL_DENSITY};

/* Whether any of the scenery's cells under a point is a wall, so that thin ones never vanish. */
static bool wall_under(const Scenery *scenery, Vec2 at, Vec2 point)
{
    const Vec2 extent = box_size(scenery->world);
    const Vec2 reach = {maxf(point.x - extent.x / scenery->size.w, 0) / 2,
                        maxf(point.y - extent.y / scenery->size.h, 0) / 2};
    const Box box = {vec2_sub(at, reach), vec2_add(at, reach)};
    const Span span = span_touching(scenery->world, scenery->size, box);
    for (int y = span.y0; y < span.y1; y++)
        for (int x = span.x0; x < span.x1; x++)
            if (scenery_at(scenery, x, y) == STUFF_WALL)
                return true;
    return false;
}

static Paint shade_points(const void *context, const Picture *picture, Vec2 at)
{
    if (!wall_under(context, at, picture->point))
        return (Paint){0};
    return wall_under(context, vec2(at.x, at.y + picture->cell.y / 2), picture->point) ? FACE : TOP;
}

static const uint8_t *stuff_row(const Scenery *scenery, int y)
{
    return &scenery->stuff[clamp_int(y, 0, scenery->size.h - 1) * scenery->size.w];
}

static bool row_has_wall(const Scenery *scenery, int y)
{
    return memchr(stuff_row(scenery, y), STUFF_WALL, (size_t)scenery->size.w) != NULL;
}

static void paint_points(Picture *picture, const Scenery *scenery)
{
    const Box world = scenery->world;
    const float reach = picture->point.y / 2;
    for (int y = 0; y < picture->size.h; y++) {
        const float middle = picture_point_at(picture, 0, y).y;
        const Box strip = {{world.lo.x, middle - reach}, {world.hi.x, middle + reach}};
        const Span rows = span_touching(world, scenery->size, strip);
        bool any = false;
        for (int row = rows.y0; row < rows.y1; row++)
            any |= row_has_wall(scenery, row);
        if (any && middle >= world.lo.y && middle < world.hi.y)
            picture_shade(picture, strip, shade_points, scenery);
    }
}

/* On the raster a wall is where its cells, blended, are over a half, which turns steps to slopes.
 */
typedef struct {
    const Scenery *scenery;
    Span span;
    Vec2 first, step; /* from a pixel's index to the scenery's */
    Pixel face, top;
} Contour;

/* How much wall there is along a row of the scenery, at each pixel. */
static void stretch_row(const Contour *contour, int y, float *restrict out)
{
    const uint8_t *row = stuff_row(contour->scenery, y);
    const int last = contour->scenery->size.w - 1;
    const Span span = contour->span;
    memset(out + span.x0, 0, sizeof *out * (size_t)(span.x1 - span.x0));
    for (int from = 0, to; from <= last; from = to) {
        const uint8_t *found = memchr(row + from, STUFF_WALL, (size_t)(last + 1 - from));
        if (!found)
            return;
        for (to = from = (int)(found - row); to <= last && row[to] == STUFF_WALL;)
            to++;
        const float left = from > 0 ? from - 1 : -2, right = to <= last ? to : to + 1;
        const int x0 = (int)clampf((left - contour->first.x) / contour->step.x, span.x0, span.x1);
        const int x1 =
            (int)clampf((right - contour->first.x) / contour->step.x + 1, span.x0, span.x1);
        for (int x = x0; x < x1; x++) {
            const float at = contour->first.x + x * contour->step.x;
            out[x] += saturate(minf(at - left, right - at));
        }
    }
}

/* `depths` counts the pixels of wall that lie above each of this row's. */
HOT static void paint_row(const Contour *contour, const Raster *raster, int y, float up,
                          uint32_t *restrict depths, uint32_t rim)
{
    const float edge = 0.47f; /* under a half, so that cells that touch at a corner are joined */
    const float *restrict below = raster->levels[0], *restrict above = raster->levels[1];
    const Pixel face = contour->face, top = contour->top;
    Pixel *restrict row = raster_row(raster, y);
    for (int x = contour->span.x0, end = contour->span.x1; x < end; x++) {
        const bool wall = lerp(below[x], above[x], up) > edge;
        const uint32_t depth = depths[x];
        const Pixel under = row[x];
        row[x] = !wall ? under : depth < rim ? top : face;
        depths[x] = wall ? depth + 1 : 0;
    }
}

static void paint_raster(Raster *raster, const Scenery *scenery, uint32_t rim)
{
    const Vec2 size = box_size(scenery->world), pixel = raster->pixel;
    const Vec2 unit = box_unit(scenery->world, vec2_add(raster->shown.lo, vec2_scale(pixel, 0.5f)));
    const Size cells = scenery->size;
    const Contour contour = {.scenery = scenery,
                             .span = raster_within(raster, scenery->world),
                             .first = {unit.x * cells.w - 0.5f, unit.y * cells.h - 0.5f},
                             .step = {pixel.x / size.x * cells.w, pixel.y / size.y * cells.h},
                             .face = pixel_of(FACE, raster->mono),
                             .top = pixel_of(TOP, raster->mono)};
    uint32_t *depths = raster->lines[0];
    for (int x = 0; x < raster->size.w; x++)
        depths[x] = rim;
    bool any = false, cleared = false;
    for (int y = contour.span.y1 - 1, held = -2; y >= contour.span.y0; y--) {
        const float at = clampf(contour.first.y + y * contour.step.y, 0, cells.h - 1);
        const int below = (int)at;
        if (below != held)
            any = row_has_wall(scenery, below) || row_has_wall(scenery, below + 1);
        for (int i = 0; any && below != held && i < 2; i++)
            stretch_row(&contour, below + i, raster->levels[i]);
        held = below;
        if (any)
            paint_row(&contour, raster, y, at - below, depths, rim);
        else if (!cleared)
            memset(depths, 0, sizeof *depths * (size_t)raster->size.w);
        cleared = !any;
    }
}

void picture_walls(Picture *picture, const Scenery *scenery)
{
    const int rows = picture->size.h / picture->window.cells.h;
    if (picture->raster)
        paint_raster(picture->raster, scenery, (uint32_t)(rows * 3 / 8));
    else
        paint_points(picture, scenery);
}
