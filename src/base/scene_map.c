/* Paints artworks and strokes onto a SceneMap (a grid of empty, wall and material cells), in such a
 * way that no wall ever has a gap. In both the map and an artwork, row 0 is at the bottom. To keep
 * the two apart, an artwork's cells are called characters here. */
#include "slosh/base/scene_map.h"

SceneMap scene_map_create(Arena *arena, Box world, Size size)
{
    return (SceneMap){.world = world,
                      .size = size,
                      .contents = arena_alloc(arena, (size_t)size.w, (size_t)size.h),
                      .changed = true /* the mode's solver has not read it yet */};
}

void scene_map_fill(SceneMap *scene_map, CellRange range, CellContent content)
{
    for (int y = max_int(range.y0, 0); y < min_int(range.y1, scene_map->size.h); y++)
        for (int x = max_int(range.x0, 0); x < min_int(range.x1, scene_map->size.w); x++)
            scene_map->contents[y * scene_map->size.w + x] = (uint8_t)content;
    scene_map->changed = true;
}

void scene_map_fill_region(SceneMap *scene_map, RegionTest *is_inside, const void *context,
                           CellContent content)
{
    for (int y = 0; y < scene_map->size.h; y++)
        for (int x = 0; x < scene_map->size.w; x++)
            if (is_inside(context, cell_centre(scene_map->world, scene_map->size, x, y)))
                scene_map_fill(scene_map, (CellRange){x, y, x + 1, y + 1}, content);
}

/* Returns the map's cells for the character (x, y) of an artwork that is scaled to `bounds`. Its
 * edges are rounded to the nearest cell edges, so neighbours stay neighbours, and it gets at least
 * one cell however small it is. */
static CellRange cells_of_character(const SceneMap *scene_map, Box bounds, Size artwork_size, int x,
                                    int y)
{
    const Size size = scene_map->size;
    const Box bounds_fraction = {box_fraction(scene_map->world, bounds.lo),
                                 box_fraction(scene_map->world, bounds.hi)};
    const Vec2 lo =
        box_point(bounds_fraction, vec2((float)x / artwork_size.w, (float)y / artwork_size.h));
    const Vec2 hi =
        box_point(bounds_fraction, vec2((x + 1.0f) / artwork_size.w, (y + 1.0f) / artwork_size.h));
    CellRange range = {floor_int(lo.x * size.w + 0.5f), floor_int(lo.y * size.h + 0.5f),
                       floor_int(hi.x * size.w + 0.5f), floor_int(hi.y * size.h + 0.5f)};
    /* A character that has shrunk onto the right or top edge takes the last cell inside. */
    range.x0 -= range.x0 == size.w && range.x1 == size.w;
    range.y0 -= range.y0 == size.h && range.y1 == size.h;
    range.x1 = max_int(range.x1, range.x0 + 1);
    range.y1 = max_int(range.y1, range.y0 + 1);
    return range;
}

static bool has_content(const Artwork *artwork, int col, int row, CellContent content)
{
    return col >= 0 && col < artwork->cols && row < artwork->rows &&
           artwork_cell(artwork, col, row).content == content;
}

/* Joins two wall characters that touch only at a corner, by filling a triangle of wall under the
 * upper one, beside the lower one. */
static void join_corner(SceneMap *scene_map, CellRange lower, CellRange upper)
{
    const bool rightward = upper.x0 > lower.x0;
    const int height = lower.y1 - lower.y0, width = upper.x1 - upper.x0;
    for (int y = lower.y0; y < lower.y1; y++) {
        int fill_width = (y - lower.y0 + 1) * width / (height + 1);
        if (y == lower.y1 - 1)
            fill_width = max_int(fill_width, 1);
        const int x0 = rightward ? upper.x0 : upper.x1 - fill_width;
        scene_map_fill(scene_map, (CellRange){x0, y, x0 + fill_width, y + 1}, CONTENT_WALL);
    }
}

static void place_content(SceneMap *scene_map, const Artwork *artwork, Box bounds,
                          CellContent content)
{
    const Size artwork_size = {artwork->cols, artwork->rows};
    for (int row = 0; row < artwork_size.h; row++) {
        for (int col = 0; col < artwork_size.w; col++) {
            if (!has_content(artwork, col, row, content))
                continue;
            const CellRange range = cells_of_character(scene_map, bounds, artwork_size, col, row);
            scene_map_fill(scene_map, range, content);
            if (content != CONTENT_WALL || has_content(artwork, col, row + 1, content))
                continue;
            /* Join it to any wall that is diagonally above it and has no wall underneath. */
            for (int side = col - 1; side <= col + 1; side += 2)
                if (has_content(artwork, side, row + 1, content) &&
                    !has_content(artwork, side, row, content))
                    join_corner(scene_map, range,
                                cells_of_character(scene_map, bounds, artwork_size, side, row + 1));
        }
    }
}

/* Walls are painted last, so that they win where several characters share a cell. */
void scene_map_place_artwork(SceneMap *scene_map, const Artwork *artwork, Box bounds)
{
    place_content(scene_map, artwork, bounds, CONTENT_MATERIAL);
    place_content(scene_map, artwork, bounds, CONTENT_WALL);
}

CellContent scene_map_at_character(const SceneMap *scene_map, Box bounds, Size artwork_size,
                                   int col, int row)
{
    const CellRange range = cells_of_character(scene_map, bounds, artwork_size, col, row);
    return scene_map_cell(scene_map, clamp_int((range.x0 + range.x1) / 2, 0, scene_map->size.w - 1),
                          clamp_int((range.y0 + range.y1) / 2, 0, scene_map->size.h - 1));
}

/* Paints the line that an oval brush with the half axes `brush_radii` draws. A brush that is thin
 * enough to leave gaps between cells is widened first. */
void scene_map_stroke(SceneMap *scene_map, Vec2 from, Vec2 to, Vec2 brush_radii,
                      CellContent content)
{
    const Box world = scene_map->world;
    const Size size = scene_map->size;
    brush_radii = gapless_brush_radii(brush_radii, world, size);
    const CellRange range =
        cell_range_touching(world, size, box_around(from, to, maxf(brush_radii.x, brush_radii.y)));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (scene_map_cell(scene_map, x, y) != content &&
                oval_segment_distance(cell_centre(world, size, x, y), from, to, brush_radii) <= 1)
                scene_map_fill(scene_map, (CellRange){x, y, x + 1, y + 1}, content);
}
