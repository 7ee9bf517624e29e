/* The picture's character layer, which lies over its pixels and holds at most one character for
 * each cell. A character is text, a label (text on the terminal's own background), or a symbol that
 * stands for an object too small for block characters to show. Positions are in world coordinates,
 * with y up. picture->style_fills_areas is true in the glyph styles made of block characters.
 * picture->has_thin_lines is true in braille, whose dots are fine enough to draw a graph.
 *
 * The pixels are in tile_raster, as tiles TILE_SIDE pixels square, in the styles that fit a block
 * character to each cell. Otherwise they are in coarse_pixels, and there may also be tiles for
 * solid bodies alone, in solids_tile_raster. */
#include "slosh/render/picture.h"

#include "raster.h"
#include "slosh/base/text.h"
#include "slosh/render/cells.h"

#include <string.h>

/* The radii at which a drop or a bubble changes to a larger symbol, in rows of text. */
static const float SMALL_DROP_RADIUS = 0.12f, LARGE_DROP_RADIUS = 0.25f, DISC_DROP_RADIUS = 0.45f;
static const float SMALL_BUBBLE_RADIUS = 0.1f, LARGE_BUBBLE_RADIUS = 0.2f;
/* A tiny symbol is a middle dot between these heights in its cell, which run from 0 to 1. It is '.'
 * lower down, and an apostrophe higher up. */
static const float MIDDLE_DOT_BOTTOM = 0.3f, MIDDLE_DOT_TOP = 0.6f;
static const float STAR_BRIGHTNESS = 0.6f;        /* a brighter spark is drawn as '*' */
static const float STREAK_TAIL_BRIGHTNESS = 0.6f; /* relative to the streak's head */
static const float POINT_BLOCK_OPACITY = 0.5f;    /* of a point that has to be drawn as a block */
static const float HAIRLINE_RADIUS = 0.6f;        /* pixels; used only for exported images */
static const float ARROWHEAD_ROWS = 0.75f;        /* length, in rows of text */
static const float ARROWHEAD_ANGLE = 0.6f;        /* radians from the shaft */
static const float MIN_ARROWHEAD_LENGTH = 1.5f;   /* line widths */

/* Whether a height, from 0 to 1 up the picture, is in the selected pane. */
static inline bool is_in_pane(const Picture *picture, float height)
{
    const float y = height * picture->size.h;
    return y >= picture->clip.y0 && y < picture->clip.y1;
}

/* Returns the character layer's cell at a position, or NULL outside the picture. It flags the row
 * as used, since the caller may write to the cell. */
static PictureChar *char_slot_at(const Picture *picture, Vec2 position)
{
    const Size cells = picture->window.cells;
    const Vec2 uv = box_fraction(picture->visible, position);
    if (!(uv.x >= 0 && uv.x < 1 && is_in_pane(picture, uv.y)))
        return NULL;
    const int col = min_int((int)(uv.x * cells.w), cells.w - 1);
    const int row = min_int((int)(uv.y * cells.h), cells.h - 1);
    picture->row_has_chars[row] = true;
    return &picture->chars[row * cells.w + col];
}

/* A symbol never replaces text or a label. */
static void put_char(Picture *picture, Vec2 position, PictureChar character)
{
    PictureChar *slot = char_slot_at(picture, position);
    if (!slot || text_char_width(character.code) == 0)
        return;
    if (!slot->code || character.kind != PICTURE_CHAR_SYMBOL || slot->kind == PICTURE_CHAR_SYMBOL)
        *slot = character;
}

void picture_draw_char(Picture *picture, Vec2 position, uint32_t code, Paint paint)
{
    put_char(picture, position, (PictureChar){code, paint, PICTURE_CHAR_TEXT});
}

/* Adds combining marks (0 for none) to the character at `position`. */
void picture_set_accents(Picture *picture, Vec2 position, const uint32_t accents[CELL_MAX_ACCENTS])
{
    PictureChar *character = char_slot_at(picture, position);
    for (int i = 0, count = 0; character && character->code && i < CELL_MAX_ACCENTS; i++)
        if (accents[i] && accents[i] <= UINT16_MAX)
            character->accents[count++] = (uint16_t)accents[i];
}

/* Returns whether the label lies within the picture's width. Spaces may lie outside. */
static bool label_fits(const Picture *picture, Vec2 position, const char *text)
{
    int col = floor_int((position.x - picture->visible.lo.x) / picture->cell_size.x);
    while (*text) {
        const uint32_t code = text_next_codepoint(&text);
        if (code != ' ' && (col < 0 || col + text_char_width(code) > picture->window.cells.w))
            return false;
        col += text_char_width(code);
    }
    return true;
}

/* Returns the position after the label. A label that does not fit is not drawn at all, since part
 * of a number would be misread. */
Vec2 picture_draw_label(Picture *picture, Vec2 position, const char *text, Paint paint)
{
    const bool fits = label_fits(picture, position, text);
    for (size_t remaining = strlen(text); remaining > 0;) {
        uint32_t code = '?'; /* stands for an invalid byte, which is skipped */
        const int length = max_int(text_decode_utf8(text, remaining, &code), 1);
        if (fits)
            put_char(picture, position, (PictureChar){code, paint, PICTURE_CHAR_LABEL});
        position.x += text_char_width(code) * picture->cell_size.x;
        text += length;
        remaining -= (size_t)length;
    }
    return position;
}

static void put_symbol(Picture *picture, Vec2 position, uint32_t code, char ascii, Paint paint)
{
    put_char(picture, position,
             (PictureChar){picture->allows_unicode ? code : (uint32_t)ascii, paint,
                           PICTURE_CHAR_SYMBOL});
}

/* Draws a punctuation mark that sits at about the height of `position` within its cell. */
static void put_tiny_symbol(Picture *picture, Vec2 position, Paint paint)
{
    const float height = picture_height_in_cell(picture, position.y);
    const char ascii = height > MIDDLE_DOT_TOP ? '\'' : '.';
    put_symbol(picture, position,
               height > MIDDLE_DOT_BOTTOM && height <= MIDDLE_DOT_TOP ? U'·' : (uint32_t)ascii,
               ascii, paint);
}

/* Returns whether nothing has been painted on the pixels behind a cell of the character layer. */
static bool has_blank_pixels(const Picture *picture, const PictureChar *character)
{
    const Size cells = picture->window.cells;
    const int col = (int)(character - picture->chars) % cells.w;
    const int row = (int)(character - picture->chars) / cells.w;
    const int cell_w = picture->size.w / cells.w, cell_h = picture->size.h / cells.h;
    if (picture->solids_tile_raster &&
        !raster_is_blank(picture->solids_tile_raster,
                         (CellRange){col * TILE_SIDE, row * TILE_SIDE, (col + 1) * TILE_SIDE,
                                     (row + 1) * TILE_SIDE}))
        return false;
    if (picture->tile_raster)
        return raster_is_blank(
            picture->tile_raster,
            (CellRange){col * cell_w, row * cell_h, (col + 1) * cell_w, (row + 1) * cell_h});
    for (int y = row * cell_h; y < (row + 1) * cell_h; y++)
        for (int x = col * cell_w; x < (col + 1) * cell_w; x++)
            if (picture->coarse_pixels[y * picture->size.w + x].alpha > 0)
                return false;
    return true;
}

/* Converts a world position to units of braille dots, of which a cell has 2x4. */
static Vec2 to_braille_dots(const Picture *picture, Vec2 position)
{
    const Vec2 offset = vec2_sub(position, picture->visible.lo);
    return vec2(2 * offset.x / picture->cell_size.x, 4 * offset.y / picture->cell_size.y);
}

/* Adds a dot to a cell's braille character, unless the cell holds some other character. */
static inline void add_braille_dot(Picture *picture, Vec2 dot, Paint paint)
{
    const Size cells = picture->window.cells;
    if (!(dot.x >= 0 && dot.x < 2 * cells.w && dot.y < 4 * cells.h &&
          is_in_pane(picture, dot.y / (4 * cells.h))))
        return;
    const int x = (int)dot.x, y = (int)dot.y;
    PictureChar *slot = &picture->chars[y / 4 * cells.w + x / 2];
    picture->row_has_chars[y / 4] = true;
    if (!slot->code || glyph_is_braille(slot->code))
        *slot = (PictureChar){CODEPOINT_BRAILLE_BASE | slot->code | glyph_braille_dot(x % 2, y % 4),
                              paint, PICTURE_CHAR_SYMBOL};
}

/* Draws the smallest possible dot, which never covers anything else. Among blocks it is a braille
 * dot, which is smaller than any block. Otherwise it is the smallest disc that the style has. */
void picture_draw_point(Picture *picture, Vec2 position, Paint paint)
{
    const PictureChar *slot = char_slot_at(picture, position);
    if (!slot || (slot->code && !glyph_is_braille(slot->code)) || !has_blank_pixels(picture, slot))
        return;
    if (picture->style_fills_areas && picture->allows_unicode)
        add_braille_dot(picture, to_braille_dots(picture, position), paint);
    else
        picture_draw_disc(picture, position, 0,
                          paint_fade(paint, picture->style_fills_areas ? POINT_BLOCK_OPACITY : 1));
}

static bool is_for_image(const Picture *picture)
{
    return picture->tile_raster && picture->tile_raster->shades_every_pixel;
}

/* The line gets one dot for each row or column of dots that it crosses. */
static void draw_braille_line(Picture *picture, Vec2 a, Vec2 b, Paint paint)
{
    a = to_braille_dots(picture, a);
    b = to_braille_dots(picture, b);
    const bool steep = fabsf(b.y - a.y) > fabsf(b.x - a.x);
    const float from = steep ? a.y : a.x, to = steep ? b.y : b.x;
    const int count = steep ? 4 * picture->window.cells.h : 2 * picture->window.cells.w;
    const int end = (int)clampf(maxf(from, to) + 0.5f, 0, count);
    for (int i = (int)clampf(minf(from, to) + 0.5f, 0, count); i < end; i++)
        add_braille_dot(picture, vec2_lerp(a, b, (i + 0.5f - from) / (to - from)), paint);
}

/* Draws the thinnest line that the style allows. */
void picture_draw_hairline(Picture *picture, Vec2 a, Vec2 b, Paint paint)
{
    if (is_for_image(picture))
        raster_draw_capsule(picture->tile_raster, a, b, HAIRLINE_RADIUS * picture->pixel_size.x,
                            paint);
    else if (picture->style_fills_areas && picture->allows_unicode)
        draw_braille_line(picture, a, b, paint);
    else
        picture_draw_line(picture, a, b, paint);
}

void picture_draw_corners(Picture *picture, Box box, float length, Paint paint)
{
    const Vec2 size = box_size(box);
    for (int corner = 0; corner < 4; corner++) {
        const Vec2 fraction = {corner & 1, corner >> 1}, point = box_point(box, fraction);
        const Vec2 inward = {(1 - 2 * fraction.x) * minf(length, size.x / 2),
                             (1 - 2 * fraction.y) * minf(length, size.y / 2)};
        picture_draw_hairline(picture, point, vec2(point.x + inward.x, point.y), paint);
        picture_draw_hairline(picture, point, vec2(point.x, point.y + inward.y), paint);
    }
}

void picture_draw_plot_line(Picture *picture, Vec2 a, Vec2 b, Paint paint)
{
    if (picture->allows_unicode && !is_for_image(picture))
        draw_braille_line(picture, a, b, paint);
    else
        picture_draw_hairline(picture, a, b, paint);
}

void picture_draw_plot_dot(Picture *picture, Vec2 position, float radius, Paint paint)
{
    if (picture->allows_unicode && !is_for_image(picture))
        add_braille_dot(picture, to_braille_dots(picture, position), paint);
    else if (is_for_image(picture))
        raster_draw_capsule(picture->tile_raster, position, position,
                            maxf(radius, HAIRLINE_RADIUS * picture->pixel_size.x), paint);
    else
        picture_draw_disc(picture, position, radius, paint);
}

/* A small drop is a symbol. It is a disc if it is large, if the style's own dots are small enough,
 * or if a symbol would hide something that is already drawn. */
void picture_draw_drop(Picture *picture, Vec2 position, float radius, Paint paint)
{
    const float radius_rows = radius / picture->cell_size.y;
    const PictureChar *slot = char_slot_at(picture, position);
    if (radius_rows >= DISC_DROP_RADIUS || picture->has_thin_lines || !slot ||
        !has_blank_pixels(picture, slot))
        picture_draw_disc(picture, position, radius, paint);
    else if (radius_rows >= LARGE_DROP_RADIUS)
        put_symbol(picture, position, U'●', 'O', paint);
    else if (radius_rows >= SMALL_DROP_RADIUS)
        put_symbol(picture, position, U'•', 'o', paint);
    else
        put_tiny_symbol(picture, position, paint);
}

void picture_draw_bubble(Picture *picture, Vec2 position, float radius, Paint paint)
{
    const float radius_rows = radius / picture->cell_size.y;
    if (radius_rows >= LARGE_BUBBLE_RADIUS)
        put_symbol(picture, position, 'o', 'o', paint);
    else if (radius_rows >= SMALL_BUBBLE_RADIUS)
        put_symbol(picture, position, U'°', '.', paint);
    else
        put_tiny_symbol(picture, position, paint);
}

/* Draws a symbol on top of a filled area, such as a speckle on sand. `ascii` replaces `code` where
 * Unicode is not available. */
void picture_draw_symbol_over_area(Picture *picture, Vec2 position, uint32_t code, char ascii,
                                   Paint paint)
{
    put_symbol(picture, position, code, ascii, paint);
}

void picture_draw_spark(Picture *picture, Vec2 position, float brightness, Paint paint)
{
    if (brightness > STAR_BRIGHTNESS)
        put_symbol(picture, position, '*', '*', paint);
    else
        put_tiny_symbol(picture, position, paint);
}

void picture_draw_rain_streak(Picture *picture, Vec2 position, float length, Paint paint)
{
    const int rows = (int)clampf(length / picture->cell_size.y + 0.5f, 1, picture->window.cells.h);
    for (int i = 0; i < rows; i++)
        put_symbol(picture, vec2(position.x, position.y + i * picture->cell_size.y), U'│', '|',
                   paint_scale_brightness(paint, lerp(1, STREAK_TAIL_BRIGHTNESS, (float)i / rows)));
}

void picture_draw_arrow_symbol(Picture *picture, Vec2 position, Vec2 direction, Paint paint)
{
    if (fabsf(direction.x) >= fabsf(direction.y))
        put_symbol(picture, position, direction.x > 0 ? U'→' : U'←', direction.x > 0 ? '>' : '<',
                   paint);
    else
        put_symbol(picture, position, direction.y > 0 ? U'↑' : U'↓', direction.y > 0 ? '^' : 'v',
                   paint);
}

void picture_draw_arrow(Picture *picture, Vec2 from, Vec2 to, Paint paint)
{
    const Vec2 shaft = vec2_sub(to, from);
    const float length = vec2_length(shaft),
                head_length = minf(ARROWHEAD_ROWS * picture->cell_size.y, length / 2);
    if (!(length > 0))
        return;
    if (length <= picture->cell_size.y && !picture->has_thin_lines) {
        picture_draw_arrow_symbol(picture, vec2_lerp(from, to, 0.5f), shaft, paint);
        return;
    }
    picture_draw_line(picture, from, to, paint);
    const Vec2 back = vec2_scale(shaft, -head_length / length);
    if (head_length <= MIN_ARROWHEAD_LENGTH * picture->line_width)
        return;
    for (int side = -1; side <= 1; side += 2)
        picture_draw_line(picture, to, vec2_add(to, vec2_rotate(back, side * ARROWHEAD_ANGLE)),
                          paint);
}

/* Draws a liquid's surface, whose y at each x is given by `height`. Only the ASCII style, in which
 * style_draws_outlines is true, needs this line. In the others, the top of the filled area shows
 * the surface. */
void picture_draw_waterline(Picture *picture, HeightFunction *height, const void *context,
                            Paint paint)
{
    static const char chars_by_height[] = "_.~~'"; /* from the bottom of a cell to its top */
    const Vec2 cell = picture->cell_size;
    for (int col = 0; picture->style_draws_outlines && col < picture->window.cells.w; col++) {
        const float x = picture->visible.lo.x + (col + 0.5f) * cell.x;
        const float left = height(context, x - cell.x / 2), right = height(context, x + cell.x / 2);
        const float y = (left + right) / 2,
                    height_in_cell = saturate(picture_height_in_cell(picture, y));
        /* Subtracting just over 1 keeps the index short of the string's terminator. */
        char code = chars_by_height[(int)(height_in_cell * (sizeof chars_by_height - 1.01f))];
        if (fabsf(right - left) > cell.y / 2)
            code = right > left ? '/' : '\\';
        picture_draw_char(picture, vec2(x, y), (uint32_t)code, paint);
    }
}
