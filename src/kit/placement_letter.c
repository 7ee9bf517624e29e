/* Draws one character of an artwork that is shown as text. Normally that is one character of the
 * terminal. A zoomed picture gives each letter several cells, and once there are enough of them the
 * letter is drawn large, in the stroke font. */
#include "slosh/kit/placement.h"

#include "slosh/base/block_char.h"
#include "slosh/base/font.h"

/* A letter must be this many rows of text high to be read in the stroke font. */
static const float MIN_STROKE_FONT_ROWS = 3.5f;
static const float PEN_RADIUS = 1 / 11.0f; /* in widths of a letter; a little bolder than regular */

/* Returns false if the font lacks the character or one of its accents. */
static bool draw_in_stroke_font(Picture *picture, Box box, ArtworkCell cell, Paint paint)
{
    FontGlyph glyph;
    if (!font_glyph(cell.codepoint, &glyph))
        return false;
    for (int i = 0; i < CELL_MAX_ACCENTS; i++)
        if (cell.accents[i] && !font_add_accent(cell.accents[i], &glyph))
            return false;
    font_fit_cell(&glyph, box);
    paint.density = PAINT_SOLID_DENSITY;
    for (int i = 0; i < glyph.segment_count; i++)
        picture_draw_capsule(picture, glyph.segments[i].from, glyph.segments[i].to,
                             PEN_RADIUS * box_size(box).x, paint);
    return true;
}

typedef struct {
    uint32_t code;
    Box box;
    Paint paint;
} BlockShader;

static Paint shade_block_char(const void *context, const Picture *picture, Vec2 position)
{
    (void)picture;
    const BlockShader *block = context;
    const Vec2 fraction = box_clamp(box_sized(1, 1), box_fraction(block->box, position));
    return block_char_covers(block->code, fraction) ? block->paint : (Paint){0};
}

/* Draws a character so that it fills `box`. Returns false if it would not be recognised. */
static bool draw_magnified(Picture *picture, Box box, ArtworkCell cell, Paint paint)
{
    if (!is_block_char(cell.codepoint))
        return box_size(box).y >= MIN_STROKE_FONT_ROWS * picture->cell_size.y &&
               draw_in_stroke_font(picture, box, cell, paint);
    if (glyph_is_shade(cell.codepoint))
        paint = paint_fade(paint, glyph_shade_quarters(cell.codepoint) / 4.0f);
    picture_shade(picture, box, shade_block_char, &(BlockShader){cell.codepoint, box, paint});
    return true;
}

void placement_draw_char(Picture *picture, Box box, ArtworkCell cell, Paint paint)
{
    const bool is_zoomed = picture->zoom > 1;
    if (!picture_shows_box(picture, box))
        return;
    /* At an even zoom the box's centre is a corner of four cells, so this leans towards one. */
    const Vec2 position = vec2_sub(box_point(box, vec2(0.5f, 0.5f)),
                                   vec2_scale(picture->cell_size, is_zoomed ? 0.25f : 0));
    if (cell.background)
        picture_fill(picture, is_zoomed ? box : picture_cell_at(picture, position),
                     paint_hex(color_from_sgr(cell.background, 0x000000)));
    /* Keep a colour that was chosen for this background, even if it is black. */
    if (cell.background && cell.color)
        paint = paint_hex(color_from_sgr(cell.color, 0x000000));
    /* A space with a background colour is stored as a full block in that colour, and the fill above
     * has already drawn it. */
    const bool is_colored_space =
        cell.codepoint == BLOCK_CHAR_FULL && cell.background && cell.color == cell.background;
    if (!cell.codepoint || is_colored_space)
        return;
    if (is_zoomed && draw_magnified(picture, box, cell, paint))
        return;
    picture_draw_char(picture, position, cell.codepoint, paint);
    picture_set_accents(picture, position, cell.accents);
}
