/* A cell stays as it is, or takes a colour that the pen holds already, if the error is within its
 * tolerance. Contrast and quick change both mask an error, so they widen that. This is the
 * trellis's job done greedily and in sRGB, which is enough for errors so small and takes a tenth of
 * the time. */
#include "thrift.h"

#include "shapes.h"
#include "slosh/cpu.h"
#include "trellis.h"

/* Errors are mean squares, in steps of a channel. */
static const float UNSEEN = 3 * 3, WIDEST = 16 * 16;
static const float CONTRAST_MASKS = 0.03f, CHANGE_MASKS = 0.3f;
static const float STROKE_MASKS = 6; /* a character's thin strokes show their colour poorly */
enum { STILL_FRAMES = 6 };

typedef struct {
    uint32_t signature; /* of the cell wanted */
    int still;          /* frames for which that has stayed */
    Rgb mean;
} History;

/* Two colours, parted by a shape. */
typedef struct {
    int shape;
    Rgb inside, outside;
} Appearance;

struct Thrift {
    History *histories;
    float *tolerances; /* of one row; under 0 for a cell that must be exact */
    bool *stays;       /* likewise */
    const BlockShape *shapes;
    Rgb indexed[256], background;
};

Thrift *thrift_create(Arena *arena, Size size)
{
    Thrift *thrift = ARENA_NEW(arena, Thrift, 1);
    if (!thrift)
        return NULL;
    const int count = size.w * size.h;
    thrift->histories = ARENA_NEW(arena, History, count);
    thrift->tolerances = ARENA_NEW(arena, float, size.w);
    thrift->stays = ARENA_NEW(arena, bool, size.w);
    thrift->shapes = shapes_all();
    for (int i = 0; i < 256; i++)
        thrift->indexed[i] = color_of_index(i);
    return arena->failed ? NULL : thrift;
}

static inline float distance(Rgb a, Rgb b)
{
    const int red = rgb_red(a) - rgb_red(b), green = rgb_green(a) - rgb_green(b);
    const int blue = rgb_blue(a) - rgb_blue(b);
    return (float)(5 * red * red + 9 * green * green + 2 * blue * blue) / 16;
}

static inline Rgb rgb_of(const Thrift *thrift, SgrColor color)
{
    return color & SGR_RGB ? color & SGR_VALUE
           : color         ? thrift->indexed[color & 0xff]
                           : thrift->background;
}

/* False for a cell that is not made of blocks. */
static inline bool appearance_of(const Thrift *thrift, const Cell *cell, Appearance *seen)
{
    const Rgb fg = rgb_of(thrift, cell->pen.fg), bg = rgb_of(thrift, cell->pen.bg);
    if (glyph_is_shade(cell->code)) {
        const Rgb mix = rgb_mix(bg, fg, 64 * (int)(cell->code - GLYPH_SHADES));
        *seen = (Appearance){SHAPE_FLAT, mix, mix};
        return true;
    }
    bool inverted;
    const bool found = shapes_find(cell->code, &seen->shape, &inverted);
    seen->inside = inverted != cell->pen.reverse ? bg : fg;
    seen->outside = inverted != cell->pen.reverse ? fg : bg;
    return found;
}

static inline float error_of(const Thrift *thrift, const Cell *wanted, Appearance seen)
{
    const BlockShape *own = &thrift->shapes[wanted->shape], *other = &thrift->shapes[seen.shape];
    const int both = __builtin_popcountll(own->mask & other->mask);
    const int neither = SHAPE_PIXELS - own->area - other->area + both;
    return (both * distance(wanted->inside, seen.inside) +
            (own->area - both) * distance(wanted->inside, seen.outside) +
            (other->area - both) * distance(wanted->outside, seen.inside) +
            neither * distance(wanted->outside, seen.outside)) /
           SHAPE_PIXELS;
}

static inline float tolerance_of(const Thrift *thrift, const Cell *wanted, History *history)
{
    const uint32_t signature =
        (wanted->code * 0x9e3779b1u + wanted->pen.fg) * 0x85ebca77u + wanted->pen.bg;
    history->still =
        signature == history->signature ? min_int(history->still + 1, STILL_FRAMES) : 0;
    history->signature = signature;
    if (history->still == STILL_FRAMES || wanted->kind == CELL_TEXT)
        return -1;
    const bool block = wanted->kind == CELL_BLOCK;
    const Rgb mean =
        block ? rgb_mean(wanted->inside, wanted->outside) : rgb_of(thrift, wanted->pen.bg);
    const float change = distance(mean, history->mean);
    history->mean = mean;
    /* Where nothing should be, even the faintest remnant shows. */
    if (wanted->code == ' ' && wanted->pen.bg == SGR_DEFAULT)
        return -1;
    const float contrast = block ? distance(wanted->inside, wanted->outside) : 0;
    return minf(UNSEEN + CONTRAST_MASKS * contrast + CHANGE_MASKS * change, WIDEST);
}

/* Nothing but the user's background may stand for it, as it need not be a colour at all. */
static inline float error_as(SgrColor held, SgrColor wanted)
{
    return held == wanted ? 0 : held & wanted & SGR_RGB ? distance(held, wanted) : INFINITY;
}

static inline bool may_stay(const Thrift *thrift, const Cell *wanted, const Cell *shown,
                            float tolerance)
{
    if (cell_same(wanted, shown))
        return true;
    if (tolerance < 0 || shown->kind != wanted->kind)
        return false;
    if (wanted->kind != CELL_BLOCK)
        return wanted->code == shown->code && accents_same(wanted, shown) &&
               error_as(shown->pen.fg, wanted->pen.fg) <= STROKE_MASKS * tolerance &&
               error_as(shown->pen.bg, wanted->pen.bg) <= tolerance;
    Appearance old, best;
    if (!appearance_of(thrift, shown, &old) || !appearance_of(thrift, wanted, &best))
        return false;
    const bool exact = (wanted->pen.fg | wanted->pen.bg) & SGR_RGB;
    return error_of(thrift, wanted, old) <=
           tolerance + (exact ? 0 : error_of(thrift, wanted, best));
}

typedef struct {
    uint32_t code;
    SgrColor fg, bg;
    float cost;
} Offer;

static inline void offer(Offer *best, Offer other)
{
    if (other.cost < best->cost)
        *best = other;
}

/* The ways to print `code` with `ink` on `ground`, where a new colour costs the tolerance. */
static inline void offer_block(Offer *best, uint32_t code, SgrColor ink, SgrColor ground,
                               float share, Pen held, float tolerance)
{
    const float kept_ink = share * error_as(held.fg, ink),
                kept_ground = (1 - share) * error_as(held.bg, ground);
    offer(best, (Offer){code, kept_ink <= tolerance ? held.fg : ink,
                        kept_ground <= tolerance ? held.bg : ground,
                        minf(kept_ink, tolerance) + minf(kept_ground, tolerance)});
}

static inline void reuse_for_block(const Thrift *thrift, Cell *cell, Pen held, float tolerance)
{
    const BlockShape *shape = &thrift->shapes[cell->shape];
    const SgrColor inside = SGR_RGB | cell->inside, outside = SGR_RGB | cell->outside;
    const float share = (float)shape->area / SHAPE_PIXELS;
    const SgrColor mean =
        SGR_RGB | rgb_mix(cell->outside, cell->inside, shape->area * 256 / SHAPE_PIXELS);
    const float flat = share * (1 - share) * distance(inside, outside);
    Offer best = {' ', SGR_DEFAULT, mean, flat + tolerance};
    offer(&best, (Offer){' ', SGR_DEFAULT, held.bg, flat + error_as(held.bg, mean)});
    /* An inverse may show a seam, but only of a colour that is nearly the cell's own. */
    const bool either_way = rgb_gap(inside, outside) <= SHAPES_SEAMLESS;
    if (cell->code == shape->code || (either_way && cell->shape != SHAPE_FLAT))
        offer_block(&best, shape->code, inside, outside, share, held, tolerance);
    if (cell->code == shape->inverse || (either_way && shape->inverse))
        offer_block(&best, shape->inverse, outside, inside, 1 - share, held, tolerance);
    cell->code = best.code;
    cell->pen = (Pen){best.fg, best.bg};
}

static inline void reuse_pen(const Thrift *thrift, Cell *cell, Pen held, float tolerance)
{
    const bool solid = cell->pen.bg & SGR_RGB && (cell->code == ' ' || cell->pen.fg & SGR_RGB);
    if (cell->kind == CELL_BLOCK && solid && !glyph_is_shade(cell->code)) {
        reuse_for_block(thrift, cell, held, tolerance);
        return;
    }
    if (error_as(held.fg, cell->pen.fg) <=
        tolerance * (cell->kind == CELL_BLOCK ? 1 : STROKE_MASKS))
        cell->pen.fg = held.fg;
    if (error_as(held.bg, cell->pen.bg) <= tolerance)
        cell->pen.bg = held.bg;
}

/* curses prints through a short gap, so the cells there may as well be chosen afresh. */
static void close_gaps(bool *stays, int width)
{
    for (int col = 0, last = -1; col < width; col++) {
        if (stays[col])
            continue;
        for (int between = last + 1; last >= 0 && col - last <= TRELLIS_GAP && between < col;
             between++)
            stays[between] = false;
        last = col;
    }
}

HOT static void choose_row(Thrift *thrift, int row, Cells wanted, const Cell *shown, Cell *chosen,
                           Pen *held)
{
    const int width = wanted.size.w;
    const Cell *line = cells_row(wanted, row);
    for (int col = 0; col < width; col++) {
        thrift->tolerances[col] =
            tolerance_of(thrift, &line[col], &thrift->histories[row * width + col]);
        thrift->stays[col] = may_stay(thrift, &line[col], &shown[col], thrift->tolerances[col]);
    }
    close_gaps(thrift->stays, width);
    for (int col = 0; col < width; col++) {
        chosen[col] = thrift->stays[col] ? shown[col] : line[col];
        if (thrift->stays[col])
            continue;
        if (thrift->tolerances[col] > 0 && (held->fg | held->bg) & SGR_RGB)
            reuse_pen(thrift, &chosen[col], *held, thrift->tolerances[col]);
        *held = pen_needed(*held, chosen[col].pen, chosen[col].code);
    }
}

void thrift_choose(Thrift *thrift, Cells wanted, Cells shown, Rgb background, Cells chosen)
{
    Pen held = {0};
    thrift->background = background;
    for (int row = 0; row < wanted.size.h; row++)
        choose_row(thrift, row, wanted, cells_row(shown, row), cells_row(chosen, row), &held);
}
