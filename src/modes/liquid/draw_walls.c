/* Draws the walls of the liquid mode's scenes as rock or as brickwork. Points are in world heights:
 * the tank is 1 high. */
#include "state.h"

#include "slosh/render/wall_coverage.h"

#include <string.h>

/* A wall's edge is drawn where its coverage has this value. It is under 1/2 so that diagonal
 * neighbours join. */
static const float WALL_EDGE_COVERAGE = 0.45f;
static const float STRATA_PER_HEIGHT = 16;
static const float STRATA_DIP = 1.2f;      /* strata crossed in one world height along x */
static const float FOLD_AMPLITUDE = 0.4f;  /* strata */
static const float FOLD_WAVENUMBER = 7.5f; /* radians per world height */
static const float BRICK_HEIGHT = 0.04f;   /* world heights, rounded to rows of text */
enum { BRICK_COLUMNS_PER_ROW = 4 };        /* a brick's length for each row of its height */
static const uint32_t ROCK_TOP_COLOR = 0xd7af87;

static bool is_in_wall(const WallCoverage *walls, Vec2 point)
{
    const Vec2 in_cells = vec2_scale(point, walls->scene_map->size.h);
    return wall_coverage_at(walls, vec2_sub(in_cells, vec2(0.5f, 0.5f))) >= WALL_EDGE_COVERAGE;
}

typedef struct {
    const Liquid *liquid;
    WallCoverage walls;
} Rocks;

/* Draws strata of sandstone that dip and fold, with a lighter top surface. liquid_draw_rocks
 * tabulates the folds in scratch.lookup_table, by x + y in cells. */
static Paint shade_rock(const void *context, const Picture *picture, Vec2 point)
{
    static const uint32_t strata[] = {0x875f5f, 0x875f5f, 0xaf875f, 0x875f5f,
                                      0x5f5f5f, 0xaf875f, 0x875f5f};
    /* A cell has only two colours, so the top is that of the paler strata. */
    static const uint32_t theme_strata[COUNT(strata)] = {
        THEME_DARK_GREY, THEME_DARK_GREY,  THEME_LIGHT_GREY, THEME_DARK_GREY,
        THEME_DARK_GREY, THEME_LIGHT_GREY, THEME_DARK_GREY};
    const bool in_theme = picture_uses_theme_colors(picture);
    const Rocks *rocks = context;
    const Liquid *liquid = rocks->liquid;
    if (!is_in_wall(&rocks->walls, point))
        return (Paint){0};
    if (!is_in_wall(&rocks->walls, vec2(point.x, point.y + picture->cell_size.y / 2)))
        return paint_solid_hex(in_theme ? THEME_LIGHT_GREY : ROCK_TOP_COLOR);
    const Grid folds = {.data = liquid->scratch.lookup_table,
                        .w = liquid->flip.size.w + liquid->flip.size.h,
                        .h = 1};
    /* Adding 1 keeps `stratum` positive in the trough of a fold. */
    const float stratum = 1 + STRATA_PER_HEIGHT * point.y + STRATA_DIP * point.x +
                          grid_lerp(folds, (point.x + point.y) * liquid->cells_per_height, 0);
    return paint_solid_hex((in_theme ? theme_strata : strata)[(int)stratum % COUNT(strata)]);
}

void liquid_draw_rocks(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    for (int i = 0; i < liquid->flip.size.w + liquid->flip.size.h; i++)
        liquid->scratch.lookup_table[i] =
            FOLD_AMPLITUDE * sinf(FOLD_WAVENUMBER * i / liquid->cells_per_height);
    picture_shade(picture, liquid->world, shade_rock,
                  &(Rocks){liquid, wall_coverage_compute(picture, &liquid->scene_map)});
}

/* Returns a copy of the walls without those in a region that the scene draws itself, such as its
 * beach. `bounds` must contain the region. The copy is in scratch.cell_bytes. */
SceneMap liquid_walls_outside_region(const Liquid *liquid, Box bounds, RegionTest *region)
{
    SceneMap others = liquid->scene_map;
    const Size size = others.size;
    const CellRange range = cell_range_touching(liquid->world, size, bounds);
    others.contents =
        memcpy(liquid->scratch.cell_bytes, others.contents, (size_t)(size.w * size.h));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (scene_map_cell(&others, x, y) == CONTENT_WALL &&
                region(liquid, cell_centre(liquid->world, size, x, y)))
                others.contents[y * size.w + x] = CONTENT_EMPTY;
    return others;
}

typedef struct {
    WallCoverage walls;
    Vec2 origin;     /* the corner of the unzoomed picture, so that the bricks pan with the world */
    Vec2 brick_size; /* a whole number of character cells, so that a brick is not blurred */
} Masonry;

static Paint shade_masonry(const void *context, const Picture *picture, Vec2 point)
{
    static const uint32_t bricks[] = {0x875f5f, 0xaf5f5f, 0x875f5f, 0xaf875f, 0x875f5f, 0xaf5f5f};
    /* A brick fills whole cells, so it can be a mix of red and yellow. */
    static const uint32_t theme_bricks[COUNT(bricks)] = {THEME_RED, 0xcd4000,  THEME_RED,
                                                         0xcd6600,  THEME_RED, 0xcd4000};
    const uint32_t *colors = picture_uses_theme_colors(picture) ? theme_bricks : bricks;
    const Masonry *masonry = context;
    if (!is_in_wall(&masonry->walls, point))
        return (Paint){0};
    const Vec2 offset = vec2_sub(point, masonry->origin);
    /* A course is a row of bricks. Every other one is shifted by half a brick. */
    const uint32_t course = (uint32_t)(offset.y / masonry->brick_size.y);
    const uint32_t brick = (uint32_t)(offset.x / masonry->brick_size.x + 0.5f * (course % 2));
    return paint_solid_hex(colors[(int)(random_hash(0, brick, course) * COUNT(bricks))]);
}

void liquid_draw_masonry(const Liquid *liquid, const SceneMap *walls, Picture *picture)
{
    const Vec2 unzoomed_cell = vec2_scale(picture->cell_size, picture->zoom);
    const float rows = maxf(roundf(BRICK_HEIGHT / unzoomed_cell.y), 1);
    const Masonry masonry = {
        .walls = wall_coverage_compute(picture, walls),
        .origin = picture_visible_box(picture->window, liquid->world).lo,
        .brick_size = {BRICK_COLUMNS_PER_ROW * rows * unzoomed_cell.x, rows * unzoomed_cell.y}};
    picture_shade(picture, liquid->world, shade_masonry, &masonry);
}
