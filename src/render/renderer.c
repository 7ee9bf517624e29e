/* Owns the picture's memory, and begins each picture in a style that the terminal has. */
#include "state.h"

#include "tones.h"

#include <string.h>

enum { MOST_POINTS = 12 }; /* in one cell */

static const struct {
    Size points;
    Charset needs;
} styles[STYLE_COUNT] = {
    [STYLE_HALF] = {{1, 2}, CHARSET_CONSOLE},    [STYLE_COLUMNS] = {{1, 8}, CHARSET_UNICODE},
    [STYLE_DENSITY] = {{1, 2}, CHARSET_CONSOLE}, [STYLE_BRAILLE] = {{2, 4}, CHARSET_UNICODE},
    [STYLE_ASCII] = {{3, 4}, CHARSET_ASCII},     [STYLE_BLOCKS] = {.needs = CHARSET_UNICODE},
    [STYLE_FINE] = {.needs = CHARSET_UNICODE},
};

static Renderer *create(Arena *arena, Window window, Size pixels)
{
    Renderer *renderer = ARENA_NEW(arena, Renderer, 1);
    if (!renderer)
        return NULL;
    const int cells = window.cells.w * window.cells.h, points = cells * MOST_POINTS;
    renderer->picture.window = window;
    renderer->picture.points = ARENA_NEW(arena, Paint, points);
    renderer->picture.letters = ARENA_NEW(arena, Letter, cells);
    renderer->backdrop.window = window;
    renderer->backdrop.points = ARENA_NEW(arena, Paint, cells);
    renderer->backdrop.letters = renderer->picture.letters;
    renderer->backdrop.lettered = renderer->picture.lettered =
        ARENA_NEW(arena, bool, window.cells.h);
    renderer->backdrop.swatches = renderer->picture.swatches = ARENA_NEW(arena, Swatches, 1);
    renderer->pixels = pixels;
    renderer->raster =
        raster_create(arena, (Size){window.cells.w, window.cells.h * pixels.h / TILE_SIDE});
    renderer->fits = ARENA_NEW(arena, Fit, cells);
    matcher_init(&renderer->quantizer.matcher, arena);
    return arena->failed ? NULL : renderer;
}

Renderer *renderer_create(Arena *arena, Window window)
{
    return create(arena, window, (Size){SHAPE_SIDE, SHAPE_SIDE});
}

Renderer *renderer_create_for_bitmap(Arena *arena, Window window)
{
    Renderer *renderer = create(arena, window, (Size){BITMAP_CELL_W, BITMAP_CELL_H});
    if (!renderer)
        return NULL;
    renderer->raster.exact = true;
    renderer->characters = cells_create(arena, window.cells);
    return arena->failed ? NULL : renderer;
}

static void take_look(Renderer *renderer, Look look, const Palette *palette)
{
    if ((palette->themed || look.themed) && look.depth > DEPTH_16)
        look.depth = DEPTH_16;
    if (look.thrifty && look.depth > DEPTH_256)
        look.depth = DEPTH_256;
    if (look.wide_blocks && look.depth == DEPTH_MONO)
        look.charset = CHARSET_ASCII;
    if (look.on_black)
        look.background = 0x000000;
    fitter_tune(&renderer->fitter, look.sextants, look.seams);
    if (palette != renderer->palette || look.depth != renderer->look.depth ||
        look.background != renderer->look.background) {
        quantizer_tune(&renderer->quantizer, look.depth, look.background);
        tones_fill(&renderer->picture, palette, look.depth, renderer->quantizer.light);
        tones_fill(&renderer->backdrop, palette, look.depth, renderer->quantizer.light);
    }
    renderer->look = look;
    renderer->palette = palette;
}

static Picture *begin_picture(Picture *picture, Style style, Size points, Box world)
{
    const Size cells = picture->window.cells;
    picture->style = style;
    picture->size = (Size){cells.w * points.w, cells.h * points.h};
    picture->shown = picture_fit(picture->window, world);
    const Vec2 extent = box_size(picture->shown);
    picture->point = vec2(extent.x / picture->size.w, extent.y / picture->size.h);
    picture->cell = vec2(extent.x / cells.w, extent.y / cells.h);
    picture->legend = (Legend){0};
    picture->beads = false;
    picture->shows_areas = style <= STYLE_COLUMNS || style >= STYLE_BLOCKS;
    picture->shows_outlines = style == STYLE_ASCII;
    picture->fine_lines = style == STYLE_BRAILLE;
    picture->line_width = picture->cell.y / (style == STYLE_BRAILLE ? 4 : 2.6f);
    if (!picture->raster)
        memset(picture->points, 0,
               sizeof(Paint) * (size_t)picture->size.w * (size_t)picture->size.h);
    return picture;
}

static Style nearest_style(Style style, Look look)
{
    if (styles[style].needs > look.charset)
        return look.charset == CHARSET_ASCII ? STYLE_ASCII : STYLE_HALF;
    if (style >= STYLE_BLOCKS && look.wide_blocks)
        return STYLE_HALF;
    return style == STYLE_FINE && !look.sextants ? STYLE_BLOCKS : style;
}

/* A bitmap has characters only in the styles that are about them. */
static bool uses_raster(const Renderer *renderer, Style style)
{
    return renderer->raster.exact ? style != STYLE_DENSITY && style != STYLE_ASCII
                                  : style >= STYLE_BLOCKS;
}

static void clear_letters(Picture *picture)
{
    const Size cells = picture->window.cells;
    for (int y = 0; y < cells.h; y++) {
        if (picture->lettered[y])
            memset(&picture->letters[y * cells.w], 0, sizeof(Letter) * (size_t)cells.w);
        picture->lettered[y] = false;
    }
}

Picture *renderer_begin(Renderer *renderer, Look look, Style style, const Palette *palette,
                        Box world)
{
    look.sextants &= style != STYLE_BLOCKS;
    take_look(renderer, look, palette);
    look = renderer->look;
    style = nearest_style(style, look);
    Picture *picture = &renderer->picture;
    picture->raster = uses_raster(renderer, style) ? &renderer->raster : NULL;
    begin_picture(picture, style, picture->raster ? renderer->pixels : styles[style].points, world);
    clear_letters(picture);
    picture->sparse = renderer->backdrop.sparse = look.starved;
    picture->unicode = look.charset == CHARSET_UNICODE && !look.wide_blocks && style != STYLE_ASCII;
    const bool characters = style == STYLE_BRAILLE || style == STYLE_DENSITY;
    const bool fits_solids =
        characters && picture->unicode && look.depth != DEPTH_MONO && !renderer->raster.exact;
    picture->solids = fits_solids ? &renderer->raster : NULL;
    if (picture->raster || picture->solids)
        raster_begin(&renderer->raster, picture->shown, look.depth == DEPTH_MONO);
    const bool backed = characters && look.depth >= DEPTH_256;
    picture->backdrop =
        backed ? begin_picture(&renderer->backdrop, STYLE_HALF, (Size){1, 1}, world) : NULL;
    return picture;
}

const Palette *renderer_choose_palette(Look *look, const Palette *chosen, const Palette *own)
{
    look->themed = chosen && chosen->themed;
    return chosen && !chosen->themed ? chosen : own;
}

SgrColor renderer_color(Renderer *renderer, Paint paint)
{
    return quantizer_nearest(&renderer->quantizer, quantizer_area(&renderer->quantizer, paint));
}
