/* A SceneMap says whether each cell of a solver's grid is empty, wall or material. It holds the
 * scene's artwork and whatever the user has painted over it. */
#ifndef SLOSH_BASE_SCENE_MAP_H
#define SLOSH_BASE_SCENE_MAP_H

#include "slosh/base/artwork.h"

typedef struct {
    Box world;         /* what the cells cover, in world coordinates */
    Size size;         /* in cells */
    uint8_t *contents; /* a CellContent for each cell, bottom row first */
    bool changed; /* set by every change; the mode clears it once its solver has been updated */
} SceneMap;

/* Returns an empty map of `size` cells that cover `world`. The caller must check arena->failed. */
SceneMap scene_map_create(Arena *arena, Box world, Size size);
/* Paints an artwork, scaled to `bounds`. Its walls have no gap at any scale, and wall characters
 * that touch only at a corner are joined by cells that share a side. */
void scene_map_place_artwork(SceneMap *scene_map, const Artwork *artwork, Box bounds);
/* Returns what the map now has where that put the character (col, row). If characters are smaller
 * than cells, this may not be the cell under the character's centre. */
CellContent scene_map_at_character(const SceneMap *scene_map, Box bounds, Size artwork_size,
                                   int col, int row);
/* Paints a line with an oval brush, given by its half axes. The line has no gap however small the
 * brush is. */
void scene_map_stroke(SceneMap *scene_map, Vec2 from, Vec2 to, Vec2 brush_radii,
                      CellContent content);
/* Paints a range of cells, clipped to the map. */
void scene_map_fill(SceneMap *scene_map, CellRange range, CellContent content);
/* Returns whether a point of the world lies in some region. */
typedef bool RegionTest(const void *context, Vec2 point);
/* Paints the cells whose centres lie in a region. */
void scene_map_fill_region(SceneMap *scene_map, RegionTest *is_inside, const void *context,
                           CellContent content);

static inline CellContent scene_map_cell(const SceneMap *scene_map, int x, int y)
{
    return (CellContent)scene_map->contents[y * scene_map->size.w + x];
}

/* Returns the radius of the thinnest line that scene_map_stroke paints. */
static inline float scene_map_min_brush_radius(const SceneMap *scene_map)
{
    return gapless_brush_radii(vec2(0, 0), scene_map->world, scene_map->size).y;
}

/* Returns the content at a point of the world. A point outside the map gets the nearest cell's. */
static inline CellContent scene_map_at_point(const SceneMap *scene_map, Vec2 point)
{
    const Vec2 fraction = box_fraction(scene_map->world, point);
    const Size size = scene_map->size;
    return scene_map_cell(scene_map, (int)clampf(fraction.x * size.w, 0, size.w - 1),
                          (int)clampf(fraction.y * size.h, 0, size.h - 1));
}

#endif
