/* Draws a scene map's walls on a picture, in grey with a paler top edge. This file only draws; each
 * solver handles collisions with the walls itself.
 *
 * A picture has either a tile raster, with a tile of 8x8 pixels for each character cell, or only a
 * few coarse pixels for each. Some styles use coarse pixels but keep a tile raster for solid
 * bodies, which include walls. The walls go on a tile raster if there is one. A tile stores only
 * the colours of its four quadrants, until an edge gives it all 64 pixels (its `detail`). A Pixel
 * holds a paint's colour or, if the raster has stores_density_as_grey, its density. */
#include "raster.h"

#include "slosh/base/cpu.h"
#include "slosh/render/wall_coverage.h"

#include <string.h>

static const Paint WALL_PAINT = {
    .r = 0.42f, .g = 0.42f, .b = 0.42f, .alpha = 1, .density = PAINT_SOLID_DENSITY};
static const Paint WALL_TOP_PAINT = {
    .r = 0.62f, .g = 0.62f, .b = 0.62f, .alpha = 1, .density = PAINT_SOLID_DENSITY};
/* The thickness of the paler top, in rows of text, on the tile raster and on coarse pixels. */
static const float WALL_TOP_ROWS = 0.375f, COARSE_WALL_TOP_ROWS = 0.5f;

/* A wall is where its coverage exceeds this. It is just under a half, so that cells that touch only
 * at a corner are joined. */
static const float MIN_COVERAGE = 0.47f;

/* Returns whether any of the map's cells under a pixel is a wall, so that thin walls never vanish.
 * If the cells are larger than the pixels, it follows their smoothed outline. */
static bool pixel_touches_wall(const WallCoverage *walls, Vec2 position, Vec2 pixel_size)
{
    const SceneMap *scene_map = walls->scene_map;
    const Vec2 extent = box_size(scene_map->world);
    const Vec2 margin = {maxf(pixel_size.x - extent.x / scene_map->size.w, 0) / 2,
                         maxf(pixel_size.y - extent.y / scene_map->size.h, 0) / 2};
    if (walls->smoothed.data && margin.x == 0 && margin.y == 0) {
        const Vec2 uv = box_fraction(scene_map->world, position);
        return wall_coverage_at(walls, vec2(uv.x * scene_map->size.w - 0.5f,
                                            uv.y * scene_map->size.h - 0.5f)) > MIN_COVERAGE;
    }
    const Box box = {vec2_sub(position, margin), vec2_add(position, margin)};
    const CellRange range = cell_range_touching(scene_map->world, scene_map->size, box);
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (scene_map_cell(scene_map, x, y) == CONTENT_WALL)
                return true;
    return false;
}

static Paint shade_wall(const void *context, const Picture *picture, Vec2 position)
{
    if (!pixel_touches_wall(context, position, picture->pixel_size))
        return (Paint){0};
    const Vec2 above = {position.x, position.y + COARSE_WALL_TOP_ROWS * picture->cell_size.y};
    return pixel_touches_wall(context, above, picture->pixel_size) ? WALL_PAINT : WALL_TOP_PAINT;
}

static const uint8_t *map_row(const SceneMap *scene_map, int y)
{
    return &scene_map->contents[clamp_int(y, 0, scene_map->size.h - 1) * scene_map->size.w];
}

static bool row_has_wall(const SceneMap *scene_map, int y)
{
    return memchr(map_row(scene_map, y), CONTENT_WALL, (size_t)scene_map->size.w) != NULL;
}

/* Draws the walls on a picture that has no tile raster. For speed, only the rows of pixels that
 * cross a row of the map with a wall in it are shaded. */
static void draw_walls_on_coarse_pixels(Picture *picture, const WallCoverage *walls)
{
    const SceneMap *scene_map = walls->scene_map;
    const Box world = scene_map->world;
    const float half_height = picture->pixel_size.y / 2;
    for (int y = 0; y < picture->size.h; y++) {
        const float middle = picture_pixel_centre(picture, 0, y).y;
        const Box strip = {{world.lo.x, middle - half_height}, {world.hi.x, middle + half_height}};
        const CellRange rows = cell_range_touching(world, scene_map->size, strip);
        bool any = false;
        /* A smoothed outline may reach into the next row. */
        for (int row = rows.y0 - 1; row <= rows.y1; row++)
            any |= row_has_wall(scene_map, row);
        if (any && middle >= world.lo.y && middle < world.hi.y)
            picture_shade(picture, strip, shade_wall, walls);
    }
}

/* Draws on the tile raster, by interpolating the coverage of the map's cells at each pixel. */
typedef struct {
    WallCoverage walls;
    CellRange range;   /* the pixels that the map covers */
    Vec2 origin, step; /* pixel (x, y) is at origin + (x, y) * step in the map's cells */
    Pixel wall_pixel, top_pixel;
    int top_height; /* of the paler top, in pixels */
} WallPainter;

/* Sets a bit in `column_masks` for each pixel of the tile (col, row) that is wall. Bit 0 is the
 * bottom row, and the bits continue for top_height pixels above the tile. */
static inline void compute_wall_mask(const WallPainter *painter, int col, int row,
                                     uint32_t column_masks[TILE_SIDE])
{
    const Size size = painter->walls.scene_map->size;
    /* The map's rows next_row - 2 and next_row - 1, interpolated to each column of pixels. */
    float below[TILE_SIDE] = {0}, above[TILE_SIDE] = {0};
    for (int y = 0, next_row = 0; y < TILE_SIDE + painter->top_height; y++) {
        const float map_y =
            clampf(painter->origin.y + (row * TILE_SIDE + y) * painter->step.y, 0, size.h - 1);
        const int row_below = (int)map_y, row_above = row_below + 1;
        /* Load whichever of the two rows the previous pixel did not. */
        for (next_row = max_int(next_row, row_below); next_row <= row_above; next_row++) {
            const int map_row_index = min_int(next_row, size.h - 1);
            for (int x = 0; x < TILE_SIDE; x++) {
                const float map_x = clampf(
                    painter->origin.x + (col * TILE_SIDE + x) * painter->step.x, 0, size.w - 1);
                const int left = (int)map_x;
                below[x] = above[x];
                above[x] = lerp(wall_coverage_of_cell(&painter->walls, left, map_row_index),
                                wall_coverage_of_cell(&painter->walls,
                                                      min_int(left + 1, size.w - 1), map_row_index),
                                map_x - left);
            }
        }
        NO_UNROLL
        for (int x = 0; x < TILE_SIDE; x++)
            column_masks[x] |=
                (uint32_t)(lerp(below[x], above[x], map_y - row_below) > MIN_COVERAGE) << y;
    }
}

/* Sets a tile to the wall's colour. Returns false if it has to be drawn pixel by pixel. */
static bool fill_whole_tile(const WallPainter *painter, Raster *raster, int col, int row)
{
    const Pixel pixel = painter->wall_pixel;
    Tile *tile = raster_tile(raster, col, row);
    if (tile->detail || !tile_range_is_whole(tile_clip_range(painter->range, col, row)))
        return false;
    *tile = (Tile){.quadrant_colors = {pixel, pixel, pixel, pixel}};
    return true;
}

/* Draws the wall pixel by pixel, in a tile that it may cover only in part. A tile's pixels are
 * stored column by column. */
HOT static void draw_edge_tile(const WallPainter *painter, Raster *raster, int col, int row)
{
    uint32_t column_masks[TILE_SIDE] = {0};
    compute_wall_mask(painter, col, row, column_masks);
    const CellRange clip = tile_clip_range(painter->range, col, row);
    const uint32_t clip_mask = (1u << clip.y1) - (1u << clip.y0);
    const Pixel wall_pixel = painter->wall_pixel, top_pixel = painter->top_pixel;
    /* In a zoomed picture most tiles near an edge are still all wall, and need no detail. */
    bool is_all_wall = true;
    for (int x = 0; x < TILE_SIDE; x++)
        is_all_wall &= column_masks[x] == (1u << (TILE_SIDE + painter->top_height)) - 1;
    if (is_all_wall && fill_whole_tile(painter, raster, col, row))
        return;
    for (int x = clip.x0; x < clip.x1; x++) {
        const uint32_t wall = column_masks[x] & clip_mask,
                       wall_above = column_masks[x] >> painter->top_height;
        if (!wall)
            continue;
        Pixel *pixels = raster_ensure_detail(raster, raster_tile(raster, col, row)) + x * TILE_SIDE;
        NO_UNROLL
        for (int y = 0; y < TILE_SIDE; y++) {
            const Pixel under = pixels[y], color = wall_above >> y & 1 ? wall_pixel : top_pixel;
            pixels[y] = wall >> y & 1 ? color : under;
        }
    }
}

/* Returns the map's cells that the pixels of the tile (col, row) are interpolated from, along with
 * the top_height pixels above it. Each pixel reads the cell at or before it, and the next one. */
static CellRange map_cells_for_tile(const WallPainter *painter, int col, int row)
{
    const Size size = painter->walls.scene_map->size;
    const Vec2 origin = painter->origin, step = painter->step;
    const int left = col * TILE_SIDE, right = left + TILE_SIDE - 1;
    const int bottom = row * TILE_SIDE, top = bottom + TILE_SIDE - 1 + painter->top_height;
    const int last_x = (int)clampf(origin.x + right * step.x, 0, size.w - 1) + 1;
    const int last_y = (int)clampf(origin.y + top * step.y, 0, size.h - 1) + 1;
    return (CellRange){.x0 = (int)clampf(origin.x + left * step.x, 0, size.w - 1),
                       .y0 = (int)clampf(origin.y + bottom * step.y, 0, size.h - 1),
                       .x1 = min_int(last_x + 1, size.w),
                       .y1 = min_int(last_y + 1, size.h)};
}

/* A tile that is all wall is set to one colour, and one with no wall is skipped. */
static void draw_tile_row(const WallPainter *painter, Raster *raster, int row)
{
    const SceneMap *scene_map = painter->walls.scene_map;
    const CellRange tiles = raster_tile_range(painter->range);
    const CellRange first = map_cells_for_tile(painter, tiles.x0, row);
    const size_t cells_in_rows = (size_t)(first.y1 - first.y0) * (size_t)scene_map->size.w;
    if (!memchr(map_row(scene_map, first.y0), CONTENT_WALL, cells_in_rows))
        return;
    for (int col = tiles.x0; col < tiles.x1; col++) {
        const CellRange cells = map_cells_for_tile(painter, col, row);
        int wall_count = 0;
        for (int y = cells.y0; y < cells.y1; y++)
            for (int x = cells.x0; x < cells.x1; x++)
                wall_count += scene_map_cell(scene_map, x, y) == CONTENT_WALL;
        const bool is_all_wall = wall_count == (cells.x1 - cells.x0) * (cells.y1 - cells.y0);
        if (wall_count > 0 && !(is_all_wall && fill_whole_tile(painter, raster, col, row)))
            draw_edge_tile(painter, raster, col, row);
    }
}

void picture_draw_walls(Picture *picture, const SceneMap *scene_map)
{
    Raster *raster = picture->tile_raster ? picture->tile_raster : picture->solids_tile_raster;
    const WallCoverage walls = wall_coverage_compute(picture, scene_map);
    if (!raster) {
        draw_walls_on_coarse_pixels(picture, &walls);
        return;
    }
    const Vec2 size = box_size(scene_map->world), pixel = raster->pixel_size;
    const Vec2 uv =
        box_fraction(scene_map->world, vec2_add(raster->visible.lo, vec2_scale(pixel, 0.5f)));
    const Size cells = scene_map->size;
    const WallPainter painter = {
        .walls = walls,
        .range = raster_pixels_in_box(raster, scene_map->world),
        .origin = {uv.x * cells.w - 0.5f, uv.y * cells.h - 0.5f},
        .step = {pixel.x / size.x * cells.w, pixel.y / size.y * cells.h},
        .wall_pixel = pixel_from_paint(WALL_PAINT, raster->stores_density_as_grey),
        .top_pixel = pixel_from_paint(WALL_TOP_PAINT, raster->stores_density_as_grey),
        .top_height = (int)(WALL_TOP_ROWS * picture->cell_size.y / pixel.y + 0.5f)};
    const CellRange tiles = raster_tile_range(painter.range);
    for (int row = tiles.y0; row < tiles.y1; row++)
        draw_tile_row(&painter, raster, row);
}
