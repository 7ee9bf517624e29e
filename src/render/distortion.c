/* Prepares the inputs of the distortion measure in distortion.h, which says how wrong a character
 * cell looks if it is printed with another character or pen (pair of colours).
 *
 * A target is how the cell should look: one colour inside a block shape, and another outside it. A
 * coverage is the area that a character's foreground covers, inside and outside that shape. Areas
 * are in square cell widths, and colours are in Oklab. A character that is not a block is modelled
 * as a pattern of eight dots, as in braille. The weights are empirical.
 *
 * The wanted cell is what the picture has, and the shown cell is what the terminal has. A block
 * shape is the part of a cell that a block character fills, as a mask of SHAPE_PIXELS pixels. An
 * SgrColor is a colour as the terminal is told it: its default, an index into its 256 colours, or
 * RGB. */
#include "distortion.h"

#include "encode.h"

#include <string.h>

static const float GLYPH_BACKGROUND_WEIGHT = 3; /* a wrong background shows as a box */
/* This scales Oklab's a and b, since a colour that spills into another object shows by its hue. */
static const float CHROMA_WEIGHT = 1.25f;
static const float PIXEL_AREA = (float)CELL_AREA / SHAPE_PIXELS;
/* A character other than a block is taken to cover this fraction of its cell: GLYPH_BASE_COVERAGE +
 * COVERAGE_PER_DOT * dots. */
static const float GLYPH_BASE_COVERAGE = 0.3f, COVERAGE_PER_DOT = 0.05f;

/* Converts to Oklab with the glare of a lit room added, in which the darkest colours are hard to
 * tell apart. */
static Lab weighted_lab(Rgb rgb)
{
    const Lab lab = color_oklab_with_glare(rgb);
    return (Lab){lab.l, CHROMA_WEIGHT * lab.a, CHROMA_WEIGHT * lab.b};
}

void distortion_init_colors(LabColors *colors)
{
    for (int i = 0; i < COUNT(colors->indexed); i++)
        colors->indexed[i] = weighted_lab(color_from_xterm_index(i));
}

void distortion_set_background(LabColors *colors, Rgb background)
{
    colors->default_bg = weighted_lab(background);
    colors->default_fg = weighted_lab(color_default_foreground(background));
}

static Lab sgr_to_lab(const LabColors *colors, SgrColor color, Lab default_color)
{
    if (color == SGR_DEFAULT)
        return default_color;
    return color & SGR_RGB ? weighted_lab(color & SGR_VALUE_MASK) : colors->indexed[color & 0xff];
}

LabPen distortion_lab_pen(const LabColors *colors, Pen pen)
{
    return (LabPen){pen, sgr_to_lab(colors, pen.fg, colors->default_fg),
                    sgr_to_lab(colors, pen.bg, colors->default_bg)};
}

/* Returns how a cell's character covers the target's shape. sum_of_squares sums each pixel's
 * coverage squared, so for a block, whose pixels are 0 or 1, it is the area. A shade character
 * (░, ▒ or ▓) covers 1, 2 or 3 quarters of every pixel. */
GlyphCoverage distortion_coverage(const CellTarget *target, const Cell *cell)
{
    const uint32_t code = cell->code;
    int shape;
    bool inverted;
    if (block_shape_from_code(code, &shape, &inverted)) {
        const BlockShape *shapes = block_shape_table();
        const uint64_t mask =
            inverted != cell->pen.reverse ? ~shapes[shape].mask : shapes[shape].mask;
        const float total = __builtin_popcountll(mask) * PIXEL_AREA;
        const float inside = __builtin_popcountll(mask & shapes[target->shape].mask) * PIXEL_AREA;
        return (GlyphCoverage){
            .inside = inside, .outside = total - inside, .sum_of_squares = total};
    }
    if (glyph_is_shade(code))
        return distortion_shade_coverage(target, glyph_shade_quarters(code));
    /* DENSITY_RAMP lists characters from light to heavy, and each gets one more dot than the one
     * before, up to eight. The round dots get 1, 4 and 8, and braille has its own. Any other
     * character gets a pattern that is a hash of its code. */
    unsigned dots = (code * 0x9du & 0xff) | 1;
    const char *rest_of_ramp = code > 0 && code < 0x80 ? strchr(DENSITY_RAMP, (int)code) : NULL;
    if (rest_of_ramp)
        dots = 0xffu >> max_int((int)strlen(rest_of_ramp) - 2, 0);
    if (code == U'·' || code == U'•' || code == U'●')
        dots = code == U'·' ? 0x01 : code == U'•' ? 0x0f : 0xff;
    if (glyph_is_braille(code))
        dots = code & 0xff;
    const float fraction = GLYPH_BASE_COVERAGE + COVERAGE_PER_DOT * distortion_count_dots(dots);
    GlyphCoverage coverage = distortion_uniform_coverage(target, fraction);
    coverage.dot_mask = dots;
    return coverage;
}

/* Returns whether the shown cell may not be left as it is. The interface's text must be exact. A
 * letter in the picture must be the right character, but its colour may be out of date. */
static bool must_change(const Cell *wanted, const Cell *shown)
{
    if (wanted->kind == CELL_UI_TEXT || shown->kind == CELL_UI_TEXT)
        return !cell_equal(wanted, shown);
    return (wanted->kind == CELL_LETTER || shown->kind == CELL_LETTER) &&
           (wanted->code != shown->code || !cell_accents_equal(wanted, shown));
}

/* Only a CELL_COLOR_AREA, which is part of a coloured area, records the shape and colours that it
 * stands for, in its ideal_ members. For any other cell, the target is how its own character
 * looks. */
static void set_target_from_glyph(CellTarget *target, const Cell *wanted)
{
    bool inverted;
    if (block_shape_from_code(wanted->code, &target->shape, &inverted)) {
        inverted ^= wanted->pen.reverse;
        target->inside = inverted ? target->bg : target->fg;
        target->outside = inverted ? target->fg : target->bg;
    } else {
        target->inside = target->outside = lab_mix(
            target->bg, target->fg, distortion_coverage(target, wanted).outside / CELL_AREA);
    }
}

static bool is_theme_color(SgrColor color)
{
    return color >= SGR_INDEXED && color < SGR_INDEXED + 16;
}

/* Returns the target for one cell. Its skip_error is the error of sending nothing, which leaves the
 * shown cell. The theme's colours are chosen by name and not by distance, so a cell in those is its
 * own target. */
CellTarget distortion_target(const LabColors *colors, const Cell *wanted, const Cell *shown)
{
    const LabPen wanted_pen = distortion_lab_pen(colors, wanted->pen),
                 shown_pen = distortion_lab_pen(colors, shown->pen);
    CellTarget target = {.fg = wanted_pen.fg, .bg = wanted_pen.bg};
    if (wanted->kind == CELL_COLOR_AREA && !is_theme_color(wanted->pen.fg) &&
        !is_theme_color(wanted->pen.bg)) {
        target.shape = wanted->ideal_shape;
        target.inside = weighted_lab(wanted->ideal_inside);
        target.outside = wanted->ideal_outside == wanted->ideal_inside
                             ? target.inside
                             : weighted_lab(wanted->ideal_outside);
    } else {
        set_target_from_glyph(&target, wanted);
    }
    target.shape_area = block_shape_table()[target.shape].area * PIXEL_AREA;
    target.coverage = distortion_coverage(&target, wanted);
    target.bg_weight = wanted->kind == CELL_COLOR_AREA ? 0 : GLYPH_BACKGROUND_WEIGHT;
    target.differs_from_shown = !cell_equal(wanted, shown);
    target.skip_error = must_change(wanted, shown)
                            ? FORBIDDEN_ERROR
                            : distortion_error(&target, distortion_terms(&target, &shown_pen),
                                               distortion_coverage(&target, shown));
    return target;
}
