/* The picture's drawing functions. Each passes its work to one of two rasterisers, according to the
 * glyph style:
 *
 * The tile raster (raster.h) has 8x8 pixels for each character cell. In the styles that fit a block
 * character to each cell, picture->tile_raster is set, and everything is drawn on it.
 *
 * The other styles draw on the coarse pixels (coarse_raster.h), of which a cell has 2 to 12. If
 * picture->solids_tile_raster is set, the paint of solid bodies goes on that instead. */
#include "coarse_raster.h"
#include "raster.h"

/* Radii on the tile raster, in cell widths. These three are the smallest that block characters can
 * show in their full colour. */
static const float MIN_CAPSULE_RADIUS = 0.15f, LINE_RADIUS = 0.3f, MIN_DISC_RADIUS = 0.35f;
static const float THIN_LINE_RADIUS = 0.1f; /* replaces LINE_RADIUS if picture->has_thin_lines */

/* A row of text is as high as this many widths of a line, which gives Picture.line_width. */
static const float BRAILLE_LINES_PER_ROW = 4, LINES_PER_ROW = 2.6f;

/* Returns the rows of a raster of `size` pixels that a pane has. */
static CellRange pane_pixels(Viewport viewport, int pane, Size size)
{
    return (CellRange){0, (int)(viewport_pane_bottom(viewport, pane) * size.h + 0.5f), size.w,
                       (int)(viewport_pane_bottom(viewport, pane + 1) * size.h + 0.5f)};
}

static void map_to_pane(Picture *picture, int pane, int count)
{
    picture->viewport.pane_count = count;
    picture->visible = viewport_pane_box(picture->viewport, pane);
    picture->clip = pane_pixels(picture->viewport, pane, picture->size);
    const Vec2 extent = box_size(picture->visible);
    const Size cells = picture->window.cells;
    picture->pixel_size = vec2(extent.x / picture->size.w, extent.y / picture->size.h);
    picture->cell_size = vec2(extent.x / cells.w, extent.y / cells.h);
    picture->line_width =
        picture->cell_size.y / (picture->has_thin_lines ? BRAILLE_LINES_PER_ROW : LINES_PER_ROW);
}

void picture_select_pane(Picture *picture, int pane, int count)
{
    map_to_pane(picture, pane, count);
    if (picture->background_glow)
        map_to_pane(picture->background_glow, pane, count);
    Raster *raster = picture->tile_raster ? picture->tile_raster : picture->solids_tile_raster;
    if (raster)
        raster_set_mapping(raster, picture->visible,
                           pane_pixels(picture->viewport, pane, raster->size));
}

CellRange picture_visible_cells(const Picture *picture, Box bounds, Size size, int margin)
{
    const CellRange range = cell_range_touching(bounds, size, picture->viewport.visible);
    return (CellRange){max_int(range.x0 - margin, 0), max_int(range.y0 - margin, 0),
                       min_int(range.x1 + margin, size.w), min_int(range.y1 + margin, size.h)};
}

/* Returns the tile raster that this paint goes on, or NULL if it goes on the coarse pixels. */
static Raster *tile_raster_for(const Picture *picture, Paint paint)
{
    return picture->tile_raster    ? picture->tile_raster
           : paint_is_solid(paint) ? picture->solids_tile_raster
                                   : NULL;
}

typedef struct {
    Shader *shader;
    const void *context;
} ShaderCall;

static Paint shade_solids_only(const void *context, const Picture *picture, Vec2 position)
{
    const ShaderCall *call = context;
    const Paint paint = call->shader(call->context, picture, position);
    return paint_is_solid(paint) ? paint : (Paint){0};
}

/* `is_smooth_inside` promises that the shader has no sharp edge but its outline. If the shader
 * paints solid bodies on the coarse pixels, it is run again over their bounds for the solids' tile
 * raster. */
static void shade(Picture *picture, Box box, Shader *shader, const void *context,
                  bool is_smooth_inside)
{
    if (picture->tile_raster) {
        raster_shade(picture->tile_raster, picture, box, shader, context, is_smooth_inside);
        return;
    }
    const Box solid_bounds = coarse_shade(picture, box, shader, context);
    if (picture->solids_tile_raster && solid_bounds.lo.x <= solid_bounds.hi.x) {
        const Vec2 lo = vec2_sub(solid_bounds.lo, picture->cell_size),
                   hi = vec2_add(solid_bounds.hi, picture->cell_size);
        const Box solid_area = {{maxf(lo.x, box.lo.x), maxf(lo.y, box.lo.y)},
                                {minf(hi.x, box.hi.x), minf(hi.y, box.hi.y)}};
        raster_shade(picture->solids_tile_raster, picture, solid_area, shade_solids_only,
                     &(ShaderCall){shader, context}, /* is_smooth_inside */ false);
    }
}

void picture_shade(Picture *picture, Box box, Shader *shader, const void *context)
{
    shade(picture, box, shader, context, /* is_smooth_inside */ false);
}

void picture_shade_smooth(Picture *picture, Box box, Shader *shader, const void *context)
{
    shade(picture, box, shader, context, /* is_smooth_inside */ true);
}

void picture_fill(Picture *picture, Box box, Paint paint)
{
    Raster *raster = tile_raster_for(picture, paint);
    if (raster)
        raster_fill(raster, raster_pixels_in_box(raster, box), paint);
    else
        coarse_fill(picture, box, paint);
}

/* This also clears the background glow, a second picture that colours the cells behind the
 * characters. */
void picture_clear_cells(Picture *picture, CellRange cells)
{
    const Size window = picture->window.cells;
    const Box box = cell_range_to_box(picture->visible, window, cells);
    for (int row = max_int(cells.y0, 0); row < min_int(cells.y1, window.h); row++)
        for (int col = max_int(cells.x0, 0); col < min_int(cells.x1, window.w); col++)
            picture->chars[row * window.w + col] = (PictureChar){0};
    Raster *raster = picture->tile_raster ? picture->tile_raster : picture->solids_tile_raster;
    if (raster)
        raster_clear(raster, raster_pixels_in_box(raster, box));
    if (!picture->tile_raster)
        coarse_clear(picture, box);
    if (picture->background_glow)
        coarse_clear(picture->background_glow, box);
}

/* Draws a grid of values over `box`, coloured by the scale that `legend` describes. The values are
 * also recorded, in case the user has asked for the scale to fit the data. */
void picture_draw_field(Picture *picture, Box box, Grid field, Legend legend)
{
    picture_auto_range_add_grid(picture, field, /* factor */ 1);
    picture_set_color_scale(picture, legend);
    /* The user may have overridden the legend's range, so it is read back from the picture. */
    const float lo = picture->legend.lo, hi = picture->legend.hi;
    if (picture->tile_raster)
        raster_draw_field(picture->tile_raster, box, field, picture->color_scale_paints, lo, hi);
    else
        coarse_draw_field(picture, box, field, picture->color_scale_paints, lo, hi);
}

/* Tabulates a colour map of two quantities: an amount, such as how much dye there is, and a blend
 * from 0 to 1, such as which colour the dye has. The rows' amounts are spaced quadratically, which
 * gives faint paint finer steps. */
const PaintTable *picture_paint_table(Picture *picture, ColorMap2D *color_map, float max_amount)
{
    PaintTable *table = picture->cached_paint_table;
    if (table->source_color_map == color_map && table->max_amount == max_amount)
        return table;
    table->source_color_map = color_map;
    table->max_amount = max_amount;
    for (int row = 0, i = 0; row < PAINT_TABLE_ROWS; row++) {
        const float sqrt_fraction = row / (PAINT_TABLE_ROWS - 1.0f);
        for (int blend = 0; blend < PAINT_TABLE_COLS; blend++, i++) {
            table->paints[i] = color_map(picture, max_amount * sqrt_fraction * sqrt_fraction,
                                         blend / (PAINT_TABLE_COLS - 1.0f));
            table->packed_paints[i] =
                pixel_from_paint(table->paints[i], picture->color_depth == DEPTH_MONO);
        }
    }
    return table;
}

typedef struct {
    Box box;
    Grid amount, blend;
    const PaintTable *table;
} FieldPair;

static Paint shade_field_pair(const void *context, const Picture *picture, Vec2 position)
{
    (void)picture;
    const FieldPair *pair = context;
    const Vec2 uv = box_fraction(pair->box, position);
    const float fraction = grid_sample(pair->amount, uv) / pair->table->max_amount;
    return pair->table->paints[paint_table_index(fraction, grid_sample(pair->blend, uv))];
}

void picture_draw_field_pair(Picture *picture, Box box, Grid amount, Grid blend,
                             const PaintTable *table)
{
    if (picture->tile_raster)
        raster_draw_field_pair(picture->tile_raster, box, amount, blend, table);
    else
        coarse_shade(picture, box, shade_field_pair, &(FieldPair){box, amount, blend, table});
}

void picture_draw_line(Picture *picture, Vec2 a, Vec2 b, Paint paint)
{
    Raster *raster = tile_raster_for(picture, paint);
    const bool thin = picture->has_thin_lines && picture->tile_raster;
    if (raster)
        raster_draw_capsule(raster, a, b,
                            (thin ? THIN_LINE_RADIUS : LINE_RADIUS) * picture->cell_size.x, paint);
    else
        coarse_draw_line(picture, a, b, paint);
}

void picture_draw_capsule(Picture *picture, Vec2 a, Vec2 b, float radius, Paint paint)
{
    Raster *raster = tile_raster_for(picture, paint);
    if (raster)
        raster_draw_capsule(raster, a, b, maxf(radius, MIN_CAPSULE_RADIUS * picture->cell_size.x),
                            paint);
    else
        coarse_draw_capsule(picture, a, b, radius, paint);
}

void picture_draw_disc(Picture *picture, Vec2 position, float radius, Paint paint)
{
    const bool thin = picture->has_thin_lines && picture->tile_raster;
    if (tile_raster_for(picture, paint))
        picture_draw_capsule(picture, position, position,
                             maxf(radius, thin ? 0 : MIN_DISC_RADIUS * picture->cell_size.x),
                             paint);
    else
        coarse_draw_disc(picture, position, radius, paint);
}

void picture_draw_ring(Picture *picture, Vec2 centre, float radius, LinePainter *draw_line,
                       Paint paint)
{
    enum { SIDES = 32 };
    const float side_angle = 2 * PI_F / SIDES;
    for (int i = 0; i < SIDES; i++)
        draw_line(picture, vec2_add(centre, vec2_polar(radius, i * side_angle)),
                  vec2_add(centre, vec2_polar(radius, (i + 1) * side_angle)), paint);
}

void picture_draw_triangle(Picture *picture, const Vec2 corners[3], const Paint paints[3])
{
    Raster *raster = tile_raster_for(picture, paints[0]);
    if (raster)
        raster_draw_triangle(raster, corners, paints, /* allow_low_detail */ false);
    else
        coarse_draw_triangle(picture, corners, paints);
}

/* Gives full resolution to the tiles near a mesh's edge. picture_draw_mesh_triangle draws all other
 * tiles at 2x2 pixels. */
void picture_declare_edge_in_box(Picture *picture, Vec2 a, Vec2 b)
{
    if (picture->tile_raster)
        raster_declare_edge(picture->tile_raster, a, b);
}

void picture_draw_mesh_triangle(Picture *picture, const Vec2 corners[3], const Paint paints[3])
{
    if (picture->tile_raster)
        raster_draw_triangle(picture->tile_raster, corners, paints, /* allow_low_detail */ true);
    else
        picture_draw_triangle(picture, corners, paints);
}
