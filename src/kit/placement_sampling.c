/* What a mode does with an artwork once it is placed: samples it, writes it into a scene map, and
 * draws it. The artwork is the user's text or image, and its material is whatever is neither blank
 * nor a wall.
 *
 * The stencil is an image of that material, with pixels of 0xRRGGBBAA whose alpha is the coverage.
 * An artwork in the form PLACEMENT_LETTERS has none, since it stays as text with one character in
 * each terminal cell. In the form PLACEMENT_TILES each character fills a rectangle. */
#include "slosh/kit/placement.h"

#include "slosh/base/block_char.h"

ArtworkCell placement_char_at(const Placement *placement, Vec2 position)
{
    const Artwork *artwork = placement->artwork;
    const Vec2 uv = box_fraction(placement->bounds, position);
    if (!box_contains(placement->bounds, position))
        return (ArtworkCell){0};
    return artwork_cell(artwork, (int)clampf(uv.x * artwork->cols, 0, artwork->cols - 1),
                        (int)clampf(uv.y * artwork->rows, 0, artwork->rows - 1));
}

/* Fetches the four stencil pixels round a position, and returns where it lies between them. Pixels
 * beyond the edge are blank. */
static Vec2 fetch_neighbours(const Placement *placement, Vec2 position, uint32_t corners[4])
{
    const Size size = placement->stencil_size;
    const Vec2 uv = box_fraction(placement->bounds, position);
    /* The clamps keep a distant position from overflowing an int. */
    const Vec2 pixel_position = {clampf(uv.x, -1, 2) * size.w - 0.5f,
                                 clampf(uv.y, -1, 2) * size.h - 0.5f};
    const int x0 = floor_int(pixel_position.x), y0 = floor_int(pixel_position.y);
    for (int i = 0; i < 4; i++) {
        const int x = x0 + i % 2, y = y0 + i / 2;
        const bool inside = x >= 0 && x < size.w && y >= 0 && y < size.h;
        corners[i] = inside ? placement->stencil[y * size.w + x] : 0;
    }
    return vec2(pixel_position.x - x0, pixel_position.y - y0);
}

static float pixel_coverage(uint32_t pixel)
{
    return (float)(pixel & ALPHA_OPAQUE) / ALPHA_OPAQUE;
}

float placement_coverage(const Placement *placement, Vec2 position)
{
    if (!placement->stencil)
        return placement_char_at(placement, position).content == CONTENT_MATERIAL;
    uint32_t corners[4];
    const Vec2 fraction = fetch_neighbours(placement, position, corners);
    return lerp(lerp(pixel_coverage(corners[0]), pixel_coverage(corners[1]), fraction.x),
                lerp(pixel_coverage(corners[2]), pixel_coverage(corners[3]), fraction.x),
                fraction.y);
}

Rgb placement_color_at(const Placement *placement, Vec2 position, Rgb fallback)
{
    if (!placement->artwork->has_color)
        return fallback;
    if (!placement->stencil)
        return placement_char_color(placement_char_at(placement, position), fallback);
    uint32_t corners[4];
    const Vec2 fraction = fetch_neighbours(placement, position, corners);
    /* The nearest pixel is used or, if that is blank, any of the four that is not. */
    uint32_t pixel = corners[(fraction.x > 0.5f) + 2 * (fraction.y > 0.5f)];
    for (int i = 0; i < 4 && pixel_coverage(pixel) == 0; i++)
        pixel = corners[i];
    const Rgb color = pixel >> 8;
    return color != PLACEMENT_NO_COLOR ? color : fallback;
}

/* Returns the colour that the artwork gives a character, or `fallback` if it gives none. A dark
 * colour has grey added, so that it shows on a dark screen. */
Rgb placement_char_color(ArtworkCell cell, Rgb fallback)
{
    enum { MIN_BRIGHTNESS = 0x58 }; /* of the largest channel, out of 255 */
    if (!cell.color)
        return fallback;
    const Rgb color = color_from_sgr(cell.color, fallback);
    const int largest_channel = rgb_max_difference(color, 0x000000);
    return color + 0x010101 * (Rgb)max_int(MIN_BRIGHTNESS - largest_channel, 0);
}

float placement_cell_coverage(const Placement *placement, const SceneMap *scene_map, int x, int y)
{
    enum { SAMPLES = 3 }; /* along each side of the cell */
    const Size sample_grid = {SAMPLES * scene_map->size.w, SAMPLES * scene_map->size.h};
    float sum = 0;
    for (int i = 0; i < SAMPLES * SAMPLES; i++)
        sum += placement_coverage(placement, cell_centre(scene_map->world, sample_grid,
                                                         SAMPLES * x + i % SAMPLES,
                                                         SAMPLES * y + i / SAMPLES));
    return sum / (SAMPLES * SAMPLES);
}

/* Returns whether each character of the material stands for its whole cell. A block character, such
 * as a half block, may not. */
static bool has_only_full_cells(const Placement *placement)
{
    const Artwork *artwork = placement->artwork;
    bool all_full = placement->form == PLACEMENT_TILES;
    for (int i = 0; all_full && i < artwork->cols * artwork->rows; i++)
        all_full = artwork->cells[i].content != CONTENT_MATERIAL ||
                   !is_block_char(artwork->cells[i].codepoint);
    return all_full || placement->form == PLACEMENT_LETTERS;
}

/* A character that fills its cell always gets a cell of the map, however small it is. Other shapes
 * are thresholded by their coverage relative to the fullest cell, so that thin lines do not
 * vanish. */
void placement_write_to_scene_map(const Placement *placement, SceneMap *scene_map)
{
    static const float MIN_RELATIVE_COVERAGE = 0.45f;
    const bool full_cells = has_only_full_cells(placement);
    if (full_cells || placement->artwork->has_walls)
        scene_map_place_artwork(scene_map, placement->artwork, placement->bounds);
    if (full_cells)
        return;
    const CellRange range =
        cell_range_touching(scene_map->world, scene_map->size, placement->bounds);
    float max_coverage = 0;
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            max_coverage = maxf(max_coverage, placement_cell_coverage(placement, scene_map, x, y));
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const bool filled = placement_cell_coverage(placement, scene_map, x, y) >
                                MIN_RELATIVE_COVERAGE * max_coverage;
            if (scene_map_cell(scene_map, x, y) != CONTENT_WALL)
                scene_map_fill(scene_map, (CellRange){x, y, x + 1, y + 1},
                               filled ? CONTENT_MATERIAL : CONTENT_EMPTY);
        }
    }
}

typedef struct {
    const Placement *placement;
    const SceneMap *scene_map;
    Paint fallback;
} MaterialShader;

/* Returns whether the map has material at the position, or within half a cell of it. The margin is
 * needed because the stencil is finer than the map, so its material may reach a little way into a
 * cell that is empty. */
static bool has_material_near(const SceneMap *scene_map, Vec2 position)
{
    const Vec2 half = {box_size(scene_map->world).x / scene_map->size.w / 2,
                       box_size(scene_map->world).y / scene_map->size.h / 2};
    for (int i = 0; i < 4; i++) {
        const Vec2 corner = {position.x + (i % 2 ? half.x : -half.x),
                             position.y + (i / 2 ? half.y : -half.y)};
        if (scene_map_at_point(scene_map, corner) == CONTENT_MATERIAL)
            return true;
    }
    return scene_map_at_point(scene_map, position) == CONTENT_MATERIAL;
}

/* The edge is not antialiased. PAINT_SOLID_DENSITY marks paint that every glyph style draws filled
 * in, and a partly covered pixel would lose that mark. */
static Paint shade_material(const void *context, const Picture *picture, Vec2 position)
{
    (void)picture;
    const MaterialShader *shader = context;
    if (placement_coverage(shader->placement, position) < 0.5f ||
        !has_material_near(shader->scene_map, position))
        return (Paint){0};
    const Rgb color = placement_color_at(shader->placement, position, PLACEMENT_NO_COLOR);
    Paint paint = color != PLACEMENT_NO_COLOR ? paint_hex(color) : shader->fallback;
    paint.density = PAINT_SOLID_DENSITY;
    return paint;
}

/* Draws only the material that the scene map still has, so that what has burnt or been erased
 * vanishes. Parts with no colour of their own get the `fallback` paint. */
void placement_draw(const Placement *placement, const SceneMap *scene_map, Picture *picture,
                    Paint fallback)
{
    const Artwork *artwork = placement->artwork;
    if (placement->form != PLACEMENT_LETTERS) {
        picture_shade(picture, placement->bounds, shade_material,
                      &(MaterialShader){placement, scene_map, fallback});
        return;
    }
    const Size size = {artwork->cols, artwork->rows};
    const CellRange shown = picture_visible_cells(picture, placement->bounds, size, /* margin */ 1);
    for (int row = shown.y0; row < shown.y1; row++) {
        for (int col = shown.x0; col < shown.x1; col++) {
            const ArtworkCell cell = artwork_cell(artwork, col, row);
            const Box box = cell_box(placement->bounds, size, col, row);
            if (cell.content == CONTENT_MATERIAL &&
                scene_map_at_character(scene_map, placement->bounds, size, col, row) ==
                    CONTENT_MATERIAL)
                placement_draw_char(picture, box, cell,
                                    cell.color
                                        ? paint_hex(placement_char_color(cell, PLACEMENT_NO_COLOR))
                                        : fallback);
        }
    }
}
