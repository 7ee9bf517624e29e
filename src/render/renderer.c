/* Owns the picture's memory, and hands each cell's points to the style. */
#include "state.h"

#include "slosh/text.h"
#include "styles.h"
#include "tones.h"

#include <string.h>

enum { MOST_POINTS = 12 }; /* in one cell */
/* Between a cell's colours, in any channel: an edge that a mark would spoil. */
enum { MARK_GAP = 48 };
/* Contrasts: what text needs, and some terminals impose; what a stroke needs on a light background;
 * and that under which a mark on an area is meant to be faint. */
static const float LEGIBLE = 4.5f, VISIBLE = 3, FAINT = 2.2f;

static const struct {
    Size points;
    Cell (*encode)(Quantizer *quantizer, CellPoints patch);
    Charset needs;
} styles[STYLE_COUNT] = {
    [STYLE_HALF] = {{1, 2}, blocks_half, CHARSET_CONSOLE},
    [STYLE_COLUMNS] = {{1, 8}, blocks_columns, CHARSET_UNICODE},
    [STYLE_DENSITY] = {{1, 2}, glyphs_density, CHARSET_CONSOLE},
    [STYLE_BRAILLE] = {{2, 4}, glyphs_braille, CHARSET_UNICODE},
    [STYLE_ASCII] = {{3, 4}, glyphs_ascii, CHARSET_ASCII},
    [STYLE_BLOCKS] = {.needs = CHARSET_UNICODE},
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
    take_look(renderer, look, palette);
    look = renderer->look;
    style = nearest_style(style, look);
    Picture *picture = &renderer->picture;
    picture->raster = uses_raster(renderer, style) ? &renderer->raster : NULL;
    begin_picture(picture, style, picture->raster ? renderer->pixels : styles[style].points, world);
    if (picture->raster)
        raster_begin(picture->raster, picture->shown, look.depth == DEPTH_MONO);
    clear_letters(picture);
    picture->sparse = renderer->backdrop.sparse = look.starved;
    picture->unicode = look.charset == CHARSET_UNICODE && !look.wide_blocks && style != STYLE_ASCII;
    const bool backed =
        (style == STYLE_BRAILLE || style == STYLE_DENSITY) && renderer->look.depth >= DEPTH_256;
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

void renderer_fade(Picture *picture, float opacity)
{
    const Size cells = picture->window.cells;
    for (int i = 0; picture->backdrop && i < cells.w * cells.h; i++)
        picture->backdrop->points[i] = paint_fade(picture->backdrop->points[i], opacity);
    if (picture->raster)
        raster_fade(picture->raster, opacity);
    for (int i = 0; !picture->raster && i < picture->size.w * picture->size.h; i++)
        picture->points[i] = paint_fade(picture->points[i], opacity);
    for (int i = 0; i < cells.w * cells.h; i++)
        picture->letters[i].paint = paint_fade(picture->letters[i].paint, opacity);
}

static bool is_empty(CellPoints patch)
{
    float cover = 0;
    for (int y = 0; y < patch.size.h; y++)
        for (int x = 0; x < patch.size.w; x++)
            cover += patch_at(patch, x, y).cover;
    return cover == 0;
}

static void put_letter(Renderer *renderer, Cells cells, int col, int row, Letter letter)
{
    Quantizer *quantizer = &renderer->quantizer;
    Cell *cell = &cells_row(cells, row)[col];
    Pen pen = {.fg = quantizer_stroke(quantizer, letter.paint), .bg = cell->pen.bg};
    const bool block = cell->kind == CELL_BLOCK;
    if (letter.kind == LETTER_MARK && block && rgb_gap(cell->inside, cell->outside) > MARK_GAP)
        return;
    if (letter.kind == LETTER_LABEL)
        pen.bg = SGR_DEFAULT;
    else if (block)
        pen.bg =
            quantizer_nearest(quantizer, shapes_mean(cell->shape, cell->inside, cell->outside));
    if (pen.bg != SGR_DEFAULT)
        pen.fg = quantizer_over(quantizer, letter.paint, pen.bg);
    const Rgb ground = color_of_sgr(pen.bg, renderer->look.background);
    /* The terminal would make a faint mark loud. */
    if (letter.kind == LETTER_MARK && renderer->look.lifts_contrast && pen.bg != SGR_DEFAULT &&
        color_contrast(color_of_sgr(pen.fg, ground), ground) < FAINT)
        return;
    if (letter.kind == LETTER_LABEL)
        pen.fg = quantizer_legible(quantizer, pen.fg, ground, LEGIBLE);
    const bool unicode =
        renderer->look.charset != CHARSET_ASCII && renderer->picture.style != STYLE_ASCII;
    const bool sure_width = !renderer->look.wide_blocks || text_width(letter.code) == 2;
    const bool showable = letter.code < 0x80 || (unicode && sure_width);
    const uint32_t code = showable ? letter.code : '?';
    if (cells_put(cells, col, row, code, pen) == 1)
        cell->kind = letter.kind == LETTER_MARK ? CELL_GLYPH : CELL_LETTER;
    if (unicode && cell->code == letter.code && !renderer->look.wide_blocks)
        memcpy(cell->accents, letter.accents, sizeof cell->accents);
}

static void blacken(Cell *cell, Depth depth)
{
    const SgrColor black = SGR_INDEXED | (depth >= DEPTH_256 ? 16 : 0);
    if (cell->pen.bg == SGR_DEFAULT)
        cell->pen.bg = black;
    if (cell->pen.fg == SGR_DEFAULT && cell->code != ' ')
        cell->pen.fg = SGR_INDEXED | 7;
}

static void put_backdrop(Quantizer *quantizer, Paint paint, Cell *cell)
{
    /* On a light background the characters are dark, so the glow has to stay pale. */
    const Rgb glow = quantizer_area(quantizer, paint_fade(paint, quantizer->light ? 0.4f : 1));
    if (cell->pen.bg != SGR_DEFAULT || glow == quantizer->paper_rgb)
        return;
    cell->pen.bg = quantizer_nearest(quantizer, glow);
    cell->inside = cell->inside == quantizer->paper_rgb ? glow : cell->inside;
    cell->outside = cell->outside == quantizer->paper_rgb ? glow : cell->outside;
}

/* Without blocks a cell has one colour, as its background, and nothing else may stand in. */
static void flatten(Quantizer *quantizer, CellPoints patch, Cell *cell)
{
    if (cell->code >= GLYPH_UPPER && cell->code <= GLYPH_LAST_BLOCK) {
        const Rgb mean = quantizer_area(quantizer, patch_mean(patch, 0, patch.size.h));
        *cell = (Cell){.code = ' ', .pen.bg = quantizer_nearest(quantizer, mean)};
    }
    cell->kind = CELL_GLYPH;
}

static Cell blank_cell(const Renderer *renderer)
{
    const Rgb paper = renderer->quantizer.paper_rgb;
    const bool blocky = renderer->picture.shows_areas && renderer->look.depth != DEPTH_MONO;
    return (Cell){' ', {0}, blocky ? CELL_BLOCK : CELL_GLYPH, SHAPE_FLAT, paper, paper};
}

/* Rows are counted from the bottom. */
static void encode_row(Renderer *renderer, int y, Cell *line)
{
    const Picture *picture = &renderer->picture;
    const Size size = picture->window.cells, points = styles[picture->style].points;
    const Cell blank = blank_cell(renderer);
    CellPoints patch = {&picture->points[y * points.h * picture->size.w], picture->size.w, points};
    for (int col = 0; col < size.w; col++, patch.first += points.w) {
        line[col] =
            is_empty(patch) ? blank : styles[picture->style].encode(&renderer->quantizer, patch);
        if (picture->beads && picture->unicode && picture->style == STYLE_DENSITY)
            line[col].code = glyphs_bead(line[col].code);
        if (renderer->look.wide_blocks)
            flatten(&renderer->quantizer, patch, &line[col]);
        if (picture->backdrop)
            put_backdrop(&renderer->quantizer, picture->backdrop->points[y * size.w + col],
                         &line[col]);
    }
}

static void fit_row(Renderer *renderer, int y, Cell *line)
{
    const int width = renderer->picture.window.cells.w;
    const Cell blank = blank_cell(renderer);
    const bool seams = renderer->look.seams;
    Fit *fits = &renderer->fits[y * width];
    fitter_tune(&renderer->fitter, renderer->picture.style == STYLE_FINE, seams);
    if (renderer->look.still)
        memset(fits, 0, sizeof *fits * (size_t)width);
    fitter_fit_row(&renderer->fitter, &renderer->raster, y, fits);
    for (int col = 0; col < width; col++)
        line[col] = fits[col].inside | fits[col].outside
                        ? blocks_fitted(&renderer->quantizer, fits[col], seams)
                        : blank;
}

/* A terminal that lifts contrast does so towards grey, so this gets there first and keeps the hue.
 */
static void lift_strokes(Renderer *renderer, Cell *line, int width)
{
    const Look look = renderer->look;
    for (Cell *cell = line; cell < line + width; cell++) {
        const bool block = cell->code >= GLYPH_UPPER && cell->code <= GLYPH_LAST_BLOCK;
        const bool on_area = cell->pen.bg != SGR_DEFAULT && renderer->picture.shows_areas;
        if (cell->kind != CELL_BLOCK && !block && (look.lifts_contrast || !on_area))
            cell->pen.fg = quantizer_legible(&renderer->quantizer, cell->pen.fg,
                                             color_of_sgr(cell->pen.bg, look.background),
                                             look.lifts_contrast ? LEGIBLE : VISIBLE);
    }
}

static void finish_row(Renderer *renderer, Cells cells, int row)
{
    const Picture *picture = &renderer->picture;
    const Size size = picture->window.cells;
    const int y = size.h - 1 - row;
    Cell *line = cells_row(cells, row);
    (picture->raster ? fit_row : encode_row)(renderer, y, line);
    for (int col = 0; col < size.w && picture->lettered[y]; col++)
        if (letter_shows(picture->letters[y * size.w + col]))
            put_letter(renderer, cells, col, row, picture->letters[y * size.w + col]);
    if (renderer->look.lifts_contrast || renderer->quantizer.light)
        lift_strokes(renderer, line, size.w);
    if (renderer->look.on_black && renderer->look.depth != DEPTH_MONO)
        for (int col = 0; col < size.w; col++)
            blacken(&line[col], renderer->look.depth);
}

void renderer_finish(Renderer *renderer, float opacity, Cells cells)
{
    if (opacity < 1)
        renderer_fade(&renderer->picture, opacity);
    for (int row = 0; row < renderer->picture.window.cells.h; row++)
        finish_row(renderer, cells, row);
}
