/* A Picture is what a mode's view draws on: a raster with several pixels in each terminal cell,
 * addressed in the mode's world coordinates, with y up. A layer of characters lies over the pixels.
 * Every drawing call composites over what is there, and is clipped to the picture. The renderer
 * then turns the picture into cells, so a view need not know the glyphs or the colour depth. */
#ifndef SLOSH_RENDER_PICTURE_H
#define SLOSH_RENDER_PICTURE_H

#include "slosh/base/grid.h"
#include "slosh/base/scene_map.h"
#include "slosh/render/camera.h"
#include "slosh/render/cells.h"
#include "slosh/render/paint.h"
#include "slosh/render/palette.h"

/* The glyph styles: how pixels become characters. Each comment starts with the width and height of
 * a character cell, in pixels. */
typedef enum {
    STYLE_HALF,    /* 1x2: half blocks, for fields of colour */
    STYLE_COLUMNS, /* 1x8: eighth blocks, for smooth level surfaces */
    STYLE_DENSITY, /* 1x2: one character, as heavy as the pixels' density */
    STYLE_BRAILLE, /* 2x4: dots in one colour per cell, for lines and particles */
    STYLE_ASCII,   /* 3x4: ASCII, chosen by shape at edges and by density inside */
    STYLE_BLOCKS,  /* 8x8: the block element that fits the pixels best */
    STYLE_FINE,    /* 8x8: also 2x3 blocks and diagonals, if the terminal has them */
    STYLE_COUNT,
} Style;

typedef enum {
    PICTURE_CHAR_TEXT,   /* drawn on the colour of the pixels behind it */
    PICTURE_CHAR_LABEL,  /* drawn on the terminal's background */
    PICTURE_CHAR_SYMBOL, /* shows a small object; dropped if its cell has a sharp edge */
} PictureCharKind;

/* One cell of the picture's character layer. */
typedef struct {
    uint32_t code; /* Unicode code point; 0 for none */
    Paint paint;
    PictureCharKind kind;
    uint16_t accents[CELL_MAX_ACCENTS]; /* combining marks; 0 for none */
} PictureChar;

/* What a view of a solver's cells should mark and show. */
typedef struct {
    Vec2 point;    /* the cell nearest to it is the inspected one */
    int component; /* see SolverInspector.component_count */
} Inspection;

typedef struct Picture Picture;
typedef struct Raster Raster;

/* Maps a position on a colour scale, from 0 to 1, to a paint. picture_palette_paint,
 * picture_emissive_palette_paint and picture_diverging_paint are such functions, and a view may
 * define others. */
typedef Paint ColorMap(const Picture *picture, float fraction);

/* A colour scale: the quantity that the colours show, and its values at the two ends. */
typedef struct {
    const char *name; /* of the quantity; NULL if the picture has no scale */
    float lo, hi;
    ColorMap *color_map; /* NULL for picture_palette_paint */
} Legend;

/* How the user wants the ends of the colour scale set: by the view, to fixed values, or
 * automatically from the data. */
typedef struct {
    enum { RANGE_DEFAULT, RANGE_FIXED, RANGE_AUTO } kind;
    float lo, hi; /* for RANGE_FIXED */
} ScaleRange;

enum { AUTO_RANGE_BINS = 512 };

/* The state of a colour scale under RANGE_AUTO. */
typedef struct {
    int histogram[AUTO_RANGE_BINS]; /* of this frame's absolute values, in logarithmic bins */
    const char *legend_name;        /* the legend that `magnitude` was measured for */
    float magnitude;                /* smoothed absolute value at the scale's larger end */
} AutoRange;

/* Maps two quantities to a paint: an amount, such as how much dye or flame there is, and a blend
 * from 0 to 1, such as the dye's hue or the smoke behind the flame. Results are cached, so they may
 * depend only on the two quantities and the picture's palette. */
typedef Paint ColorMap2D(const Picture *picture, float amount, float blend);

enum {
    PAINT_TABLE_ROWS = 192,
    PAINT_TABLE_COLS = 96,
    PAINT_TABLE_SIZE = PAINT_TABLE_ROWS * PAINT_TABLE_COLS
};

/* A ColorMap2D as a lookup table, with a row for each amount and a column for each blend. The
 * amounts are spaced quadratically, which gives faint paint finer steps. */
typedef struct {
    ColorMap2D *source_color_map; /* NULL if the table has to be built again */
    float max_amount;
    Paint paints[PAINT_TABLE_SIZE];
    uint32_t packed_paints[PAINT_TABLE_SIZE]; /* as 0xAARRGGBB, for the tile raster */
} PaintTable;

struct Picture {
    /* Views read these members. */
    Window window;
    Size size;       /* in pixels */
    Box visible;     /* the part of the world, and of any margin round it, that is in view */
    int zoom;        /* how many times the user has magnified the picture; at least 1 */
    Vec2 pixel_size; /* in world units */
    Vec2 cell_size;  /* of one character cell, in world units */
    bool slow_link;  /* the link is slow, so a few whole lines look better than many broken ones */
    Legend legend;   /* set by picture_set_color_scale */
    /* True if the style fills areas with colour. If not, characters stand for them, and need
     * brighter paint. */
    bool style_fills_areas;
    /* True in the ASCII style, where shapes are recognised by their outlines. Their insides should
     * then have a low density. */
    bool style_draws_outlines;
    /* True in the braille style, where lines are so thin that many fit side by side, and a graph
     * can be read. */
    bool has_thin_lines;
    /* The width of picture_draw_line, in world units. Lines look separate five widths apart. */
    float line_width;
    /* A second picture, with one pixel per cell, that gives braille and density characters a dim
     * background glow. It is NULL in other styles, and with fewer than 256 colours. */
    Picture *background_glow;

    /* A view sets this to have STYLE_DENSITY use round dots of three sizes. */
    bool density_as_dots;

    /* The application sets these members after renderer_begin, before the view draws. */
    ScaleRange user_scale_range; /* what the user chose for the ends of the colour scale */
    bool hide_gauges;            /* asks the view to leave out its instruments and readings */
    Inspection inspection;

    /* The renderer sets the rest, and views seldom need it. */
    Style style;
    Viewport viewport; /* `visible` is its box for the selected pane */
    CellRange clip;    /* the pixels of the selected pane */
    float *scratch;    /* for wall_coverage_compute */
    int scratch_count;
    bool allows_unicode;  /* symbols need not be ASCII */
    Paint *coarse_pixels; /* the pixels, bottom row first, if `tile_raster` is NULL */
    /* The pixels in tiles of 8x8, in the styles that fit a block to each cell; otherwise NULL. */
    Raster *tile_raster;
    /* In a style with coarse pixels, tiles for the paint of solid bodies alone, so that they get
     * sharp outlines. They are shown over `coarse_pixels`. It may be NULL. */
    Raster *solids_tile_raster;
    PictureChar *chars;     /* one per cell, bottom row first */
    ColorDepth color_depth; /* the colour depth that the tables of paints below were built for */
    bool *row_has_chars;    /* for each row, false if `chars` is empty there */
    /* The palette as tables, for picture_palette_paint and picture_emissive_palette_paint. */
    Paint palette_paints[PALETTE_TONES], emissive_paints[PALETTE_TONES];
    Paint color_scale_paints[PALETTE_TONES]; /* the legend's colour map as a table */
    float inv_scale_span;                    /* 1 / (legend.hi - legend.lo) */
    AutoRange auto_range;
    PaintTable *cached_paint_table; /* the last result of picture_paint_table */
};

/* Returns whether the picture is shown in the 8 or 16 colours of the terminal's theme. Fine shading
 * then turns into blotches, and a solid looks best in plain colours such as THEME_YELLOW. */
static inline bool picture_uses_theme_colors(const Picture *picture)
{
    return picture->color_depth == DEPTH_8 || picture->color_depth == DEPTH_16;
}

/* Returns the palette's opaque colour for a tone from 0 to 1. */
static inline Paint picture_palette_paint(const Picture *picture, float tone)
{
    return picture->palette_paints[(int)(saturate(tone) * (PALETTE_TONES - 1) + 0.5f)];
}

/* Returns the opaque colour for a tone from 0 to 1 in any palette, and not only the picture's own.
 * This is slow, so a view should build a table from it. */
Paint picture_paint_from_palette(const Picture *picture, const Palette *palette, float tone);

/* Returns the palette's colour as emitted light. It is transparent at tone 0, and its density
 * equals the tone. */
static inline Paint picture_emissive_palette_paint(const Picture *picture, float tone)
{
    return picture->emissive_paints[(int)(saturate(tone) * (PALETTE_TONES - 1) + 0.5f)];
}

/* Maps -1 and 1 to the two ends of the palette, fading to transparent at 0. */
Paint picture_signed_paint(const Picture *picture, float value);

/* This is picture_signed_paint as a ColorMap, so it is transparent at a fraction of 0.5. */
Paint picture_diverging_paint(const Picture *picture, float fraction);

/* Sets the picture's colour scale. Picture.user_scale_range may override the legend's ends. An
 * automatic range follows the values measured in this frame, and keeps the ratio of the two ends.
 */
void picture_set_color_scale(Picture *picture, Legend legend);
/* Records a value for the automatic range. Call it before picture_set_color_scale. */
void picture_auto_range_add_value(Picture *picture, float value);
/* Records every sample of the grid, multiplied by `factor`, for the automatic range. */
void picture_auto_range_add_grid(Picture *picture, Grid grid, float factor);

/* Returns where a value lies on the colour scale: 0 at legend.lo and 1 at legend.hi. */
static inline float picture_scale_fraction(const Picture *picture, float value)
{
    return (value - picture->legend.lo) * picture->inv_scale_span;
}

/* Returns a value's paint on the colour scale. */
static inline Paint picture_value_paint(const Picture *picture, float value)
{
    const float fraction = saturate(picture_scale_fraction(picture, value));
    return picture->color_scale_paints[(int)(fraction * (PALETTE_TONES - 1) + 0.5f)];
}

/* Returns the paint that the legend shows at a fraction of its length. */
Paint picture_legend_paint(const Picture *picture, float fraction);

/* Returns a lookup table for the colour map. The picture caches the last table that was asked
 * for. */
const PaintTable *picture_paint_table(Picture *picture, ColorMap2D *color_map, float max_amount);

/* Returns an index into a PaintTable. `fraction` is the amount divided by the table's max_amount,
 * and `blend` runs from 0 to 1. */
static inline int paint_table_index(float fraction, float blend)
{
    return (int)(sqrtf(saturate(fraction)) * (PAINT_TABLE_ROWS - 1) + 0.5f) * PAINT_TABLE_COLS +
           (int)(saturate(blend) * (PAINT_TABLE_COLS - 1) + 0.5f);
}

/* Returns the world position of the centre of pixel (x, y), counted from the bottom left. */
static inline Vec2 picture_pixel_centre(const Picture *picture, int x, int y)
{
    return vec2(picture->visible.lo.x + (x + 0.5f) * picture->pixel_size.x,
                picture->visible.lo.y + (y + 0.5f) * picture->pixel_size.y);
}

/* Returns the bounds of the character cell that contains a position. */
static inline Box picture_cell_at(const Picture *picture, Vec2 position)
{
    const Vec2 origin = picture->visible.lo, size = picture->cell_size;
    const Vec2 lo = {origin.x + size.x * floor_int((position.x - origin.x) / size.x),
                     origin.y + size.y * floor_int((position.y - origin.y) / size.y)};
    return (Box){lo, vec2_add(lo, size)};
}

/* Returns the middle of a character cell, which is counted from the bottom left. */
static inline Vec2 picture_cell_centre(const Picture *picture, float col, float row)
{
    return vec2(picture->visible.lo.x + (col + 0.5f) * picture->cell_size.x,
                picture->visible.lo.y + (row + 0.5f) * picture->cell_size.y);
}

/* Returns how far up its character cell a world y lies, from 0 to 1. */
static inline float picture_height_in_cell(const Picture *picture, float y)
{
    const float rows = (y - picture->visible.lo.y) / picture->cell_size.y;
    return rows - floorf(rows);
}

/* Returns whether anything small that is drawn in a box could show. */
static inline bool picture_shows_box(const Picture *picture, Box box)
{
    return box_overlaps(box_expand(picture->visible, picture->cell_size.y), box);
}

/* Returns the cells of a grid that are in view, and `margin` more on each side. The grid has `size`
 * cells and covers `bounds`. A view need prepare nothing outside them. */
CellRange picture_visible_cells(const Picture *picture, Box bounds, Size size, int margin);

/* Makes what follows appear in one of `count` panes, from 0 at the bottom, and clips it to that
 * pane. Drawing still uses world coordinates. Pane 0 of 1 is the whole picture again. */
void picture_select_pane(Picture *picture, int pane, int count);

/* A shader returns the paint at a position in the world. */
typedef Paint Shader(const void *context, const Picture *picture, Vec2 position);
/* Paints a box with a shader. Where the result is smooth, pixels may be interpolated. */
void picture_shade(Picture *picture, Box box, Shader *shader, const void *context);
/* A cheaper picture_shade for a gas or a dye, which has no sharp edge except its outline. Inside
 * the outline it calls the shader at most four times per cell. */
void picture_shade_smooth(Picture *picture, Box box, Shader *shader, const void *context);

/* A grid of paints with a sharp outline, at any angle. Sample (x, y) is at the point (x, y) of its
 * own frame, and each array has a value for each sample, row by row. */
typedef struct {
    Size size;
    const float *depths; /* the distance inside the outline, in world units; negative outside */
    const Paint *paints; /* read only where the depth is at least min_depth */
    float min_depth;
    uint32_t *scratch;
    Vec2 origin;   /* the world's origin, in its frame */
    Vec2 rotation; /* the cosine and sine of its angle, times the samples per world unit */
} Sprite;

/* Draws the part of a sprite that lies in a box. This is faster than a shader that does the same.
 */
void picture_draw_sprite(Picture *picture, Box box, const Sprite *sprite);

void picture_fill(Picture *picture, Box box, Paint paint);
/* Empties character cells, which are counted from the bottom left, of pixels and characters. */
void picture_clear_cells(Picture *picture, CellRange cells);
/* Sets the colour scale from the legend and the field's values, and draws the field on that scale,
 * stretched over `box`. */
void picture_draw_field(Picture *picture, Box box, Grid field, Legend legend);
/* Draws two fields of the same size through a PaintTable, at a third of the cost of a shader. */
void picture_draw_field_pair(Picture *picture, Box box, Grid amount, Grid blend,
                             const PaintTable *table);
/* Draws the thinnest line that still shows in its full colour. */
void picture_draw_line(Picture *picture, Vec2 a, Vec2 b, Paint paint);
/* Draws a line with round ends and antialiased edges, at least one pixel wide. */
void picture_draw_capsule(Picture *picture, Vec2 a, Vec2 b, float radius, Paint paint);
/* Draws a disc. A very small one is enlarged so that it shows in its full colour. */
void picture_draw_disc(Picture *picture, Vec2 position, float radius, Paint paint);
typedef void LinePainter(Picture *picture, Vec2 a, Vec2 b, Paint paint);
/* Draws a circle's outline with a function such as picture_draw_line. */
void picture_draw_ring(Picture *picture, Vec2 centre, float radius, LinePainter *draw_line,
                       Paint paint);
/* Draws a triangle with its corners' paints interpolated. Triangles that share an edge leave no
 * gap. */
void picture_draw_triangle(Picture *picture, const Vec2 corners[3], const Paint paints[3]);
/* Declares that a mesh has a visible edge within the box whose opposite corners are a and b. */
void picture_declare_edge_in_box(Picture *picture, Vec2 a, Vec2 b);
/* Draws one triangle of a mesh, at half the cost of picture_draw_triangle. It has full resolution
 * only at the edges that were passed to picture_declare_edge_in_box, so declare all of them first.
 */
void picture_draw_mesh_triangle(Picture *picture, const Vec2 corners[3], const Paint paints[3]);
/* Draws the scene map's walls, in the grey that all modes use. */
void picture_draw_walls(Picture *picture, const SceneMap *scene_map);

/* The next functions draw objects that may be smaller than a block character can show. They use a
 * symbol, such as a dot, where that looks better. A symbol is left out of a cell that an outline
 * crosses (a sharp edge), since it would break the outline. */

/* Draws the smallest possible dot, for spray or dust. It shows only in a cell that is still
 * blank. */
void picture_draw_point(Picture *picture, Vec2 position, Paint paint);
/* Draws the thinnest possible line. It also shows over a filled area. */
void picture_draw_hairline(Picture *picture, Vec2 a, Vec2 b, Paint paint);
/* Draws as much of a box's sides as `length` from each corner, in hairlines. INFINITY draws all. */
void picture_draw_corners(Picture *picture, Box box, float length, Paint paint);
/* Draws a hairline that is made of braille dots in the density style too, which is otherwise too
 * coarse for a graph. */
void picture_draw_plot_line(Picture *picture, Vec2 a, Vec2 b, Paint paint);
/* Marks a point of a graph: with a disc in an exported image, and otherwise with one dot. */
void picture_draw_plot_dot(Picture *picture, Vec2 position, float radius, Paint paint);
/* Draws an airborne drop of any size. It always shows. */
void picture_draw_drop(Picture *picture, Vec2 position, float radius, Paint paint);
/* Draws a small ring over a filled area. */
void picture_draw_bubble(Picture *picture, Vec2 position, float radius, Paint paint);
/* Draws a character over a filled area, so that the area can be recognised without its colour.
 * Unlike picture_draw_char, it is left out where the cell has a sharp edge. `ascii` replaces `code`
 * where Unicode is not available. */
void picture_draw_symbol_over_area(Picture *picture, Vec2 position, uint32_t code, char ascii,
                                   Paint paint);
/* Draws a point of light, which becomes a star as `brightness` nears 1. */
void picture_draw_spark(Picture *picture, Vec2 position, float brightness, Paint paint);
/* Draws a vertical line that dims from its head at `position` to its tail, `length` higher. */
void picture_draw_rain_streak(Picture *picture, Vec2 position, float length, Paint paint);
/* Draws whichever of the four arrow characters is nearest to `direction`. */
void picture_draw_arrow_symbol(Picture *picture, Vec2 position, Vec2 direction, Paint paint);
/* Draws an arrow with its head at `to`. Unless the picture has thin lines, an arrow no longer than
 * a cell's height becomes an arrow character. */
void picture_draw_arrow(Picture *picture, Vec2 from, Vec2 to, Paint paint);
/* Returns the height of a surface at x, in world coordinates. */
typedef float HeightFunction(const void *context, float x);
/* Draws the surface y = height(x) in ASCII, if the picture shows outlines. In the other styles the
 * top of the filled area already shows it. */
void picture_draw_waterline(Picture *picture, HeightFunction *height, const void *context,
                            Paint paint);

/* Draws a character of text, over the pixels, in the cell that contains `position`. */
void picture_draw_char(Picture *picture, Vec2 position, uint32_t code, Paint paint);
/* Adds combining marks (0 for none) to the character at `position`. Marks above U+FFFF are
 * dropped. */
void picture_set_accents(Picture *picture, Vec2 position, const uint32_t accents[CELL_MAX_ACCENTS]);
/* Draws UTF-8 text on the terminal's background, starting in the cell that contains `position`, and
 * returns the position after it. Text that does not fit is not drawn at all, since part of a number
 * would be misread. */
Vec2 picture_draw_label(Picture *picture, Vec2 position, const char *text, Paint paint);

#endif
