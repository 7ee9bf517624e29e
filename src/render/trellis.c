/* A colour costs about eleven bytes and a character one to three, so what a cell costs depends on
 * the pen that the cells before it left. This is a shortest path along the row through a few
 * likely pens, and through gaps that are left as they are. Taking each cell's best choice in turn
 * would change colour too late, and smear the picture to the right.
 *
 * A cell's error is the squared Oklab distance of its upper and lower halves from the wanted
 * ones, plus a term for each misplaced dot of a character's shape. */
#include "trellis.h"

#include "styles.h"

#include <string.h>

enum { BEAM = 4, SKIPPING = BEAM, STATES = BEAM + 1 };

static const float DOT_ERROR = 0.06f; /* of the pen's squared contrast, for one dot of eight */
#define GRAIN_ERROR 0.05f             /* the same, for the texture of a shade */
static const float GROUND_ERROR = 3;
static const float FORBIDDEN = 1e6f;

typedef struct {
    float upper, lower; /* how much of each half the foreground fills */
    float grain;
    unsigned dots;
} Shape;

typedef struct {
    Lab upper, lower;
    Lab fg, bg; /* of the wanted cell's own pen */
    unsigned dots;
    float ground; /* what a wrong background counts, besides: round a character it shows as a box */
    float leave;  /* the error of what is shown now */
    bool differs;
} Target;

typedef struct {
    Pen pen;
    Lab fg, bg;
} PenState;

/* One way to have dealt with the row up to and including a cell. */
typedef struct {
    double cost;
    PenState brush;
    uint32_t code;
    int from_col, from_state;
} Node;

struct Trellis {
    Cells wanted, shown;
    const float *weights;
    Lab indexed[256], default_fg, default_bg;
    Target *targets;
    Node (*nodes)[STATES]; /* row 0 is the start, so cell x is row x + 1 */
};

Trellis *trellis_create(Arena *arena, Size size)
{
    Trellis *trellis = ARENA_NEW(arena, Trellis, 1);
    if (!trellis)
        return NULL;
    const int count = size.w * size.h;
    trellis->targets = ARENA_NEW(arena, Target, count);
    trellis->nodes = arena_alloc(arena, (size_t)size.w + 1, sizeof *trellis->nodes);
    for (int i = 0; i < 256; i++)
        trellis->indexed[i] = color_seen(color_of_index(i));
    return arena->failed ? NULL : trellis;
}

static int color_bytes(SgrColor color)
{
    if (color & SGR_RGB)
        return 16;
    const int index = (int)(color & SGR_VALUE);
    return index < 16 ? 3 : index < 100 ? 8 : 9;
}

int trellis_pen_bytes(Pen from, Pen to)
{
    if (from.bold != to.bold || from.reverse != to.reverse)
        return 6 + color_bytes(to.fg) + color_bytes(to.bg);
    const int colors =
        (from.fg != to.fg) * color_bytes(to.fg) + (from.bg != to.bg) * color_bytes(to.bg);
    return colors ? colors + 2 : 0;
}

static int count_bits(unsigned bits)
{
    bits = (bits & 0x55) + (bits >> 1 & 0x55);
    bits = (bits & 0x33) + (bits >> 2 & 0x33);
    return (int)((bits & 0xf) + (bits >> 4));
}

static Shape shape_of(uint32_t code)
{
    if (code == ' ')
        return (Shape){0};
    if (code == GLYPH_UPPER)
        return (Shape){.upper = 1};
    if (code > GLYPH_EIGHTHS && code <= GLYPH_FULL) {
        const float halves = (code - GLYPH_EIGHTHS) / 4.0f;
        return (Shape){.upper = saturate(halves - 1), .lower = saturate(halves)};
    }
    if (code > GLYPH_SHADES && code <= GLYPH_SHADES + 3) {
        const float cover = (code - GLYPH_SHADES) / 4.0f;
        return (Shape){cover, cover, GRAIN_ERROR, 0};
    }
    /* Steps of the ramp are a dot apart; any other character gets dots that are its own. */
    unsigned dots = (code * 0x9du & 0xff) | 1;
    const char *step = code > 0 && code < 0x80 ? strchr(GLYPHS_RAMP, (int)code) : NULL;
    if (step)
        dots = 0xffu >> max_int((int)strlen(step) - 2, 0);
    if ((code & ~0xffu) == GLYPH_BRAILLE)
        dots = code & 0xff;
    const bool quadrants = code > GLYPH_FULL && code <= GLYPH_LAST_BLOCK;
    const float cover = quadrants ? 1 : 0.3f + 0.05f * count_bits(dots);
    return (Shape){cover, cover, 0, dots};
}

static Lab lab_of(const Trellis *trellis, SgrColor color, Lab fallback)
{
    if (color == SGR_DEFAULT)
        return fallback;
    return color & SGR_RGB ? color_seen(color & SGR_VALUE) : trellis->indexed[color & 0xff];
}

static PenState brush_of(const Trellis *trellis, Pen pen)
{
    return (PenState){pen, lab_of(trellis, pen.fg, trellis->default_fg),
                      lab_of(trellis, pen.bg, trellis->default_bg)};
}

/* A target as one pen sees it, from which the error of any shape follows in a few operations. */
typedef struct {
    float flat;         /* the error of a space */
    float contrast;     /* |fg - bg|^2 */
    float upper, lower; /* 2 (target - bg) . (fg - bg) */
} Outlook;

static float twice_along(Lab target, const PenState *brush)
{
    const Lab fg = brush->fg, bg = brush->bg;
    return 2 * ((target.l - bg.l) * (fg.l - bg.l) + (target.a - bg.a) * (fg.a - bg.a) +
                (target.b - bg.b) * (fg.b - bg.b));
}

static inline Outlook outlook_of(const Target *target, const PenState *brush)
{
    return (Outlook){lab_distance_squared(target->upper, brush->bg) +
                         lab_distance_squared(target->lower, brush->bg) +
                         target->ground * lab_distance_squared(target->bg, brush->bg),
                     lab_distance_squared(brush->fg, brush->bg), twice_along(target->upper, brush),
                     twice_along(target->lower, brush)};
}

static inline float error_of(const Target *target, Outlook outlook, Shape shape)
{
    const float spread = shape.upper * shape.upper + shape.lower * shape.lower + shape.grain +
                         DOT_ERROR * count_bits(shape.dots ^ target->dots);
    return outlook.flat + outlook.contrast * spread - shape.upper * outlook.upper -
           shape.lower * outlook.lower;
}

static bool must_change(const Cell *wanted, const Cell *shown)
{
    if (wanted->kind == CELL_TEXT || shown->kind == CELL_TEXT)
        return !cell_same(wanted, shown);
    return (wanted->kind == CELL_LETTER || shown->kind == CELL_LETTER) &&
           wanted->code != shown->code;
}

static Target target_of(const Trellis *trellis, const Cell *wanted, const Cell *shown)
{
    const Shape shape = shape_of(wanted->code);
    const PenState own = brush_of(trellis, wanted->pen), old = brush_of(trellis, shown->pen);
    Target target = {.fg = own.fg, .bg = own.bg, .dots = shape.dots};
    const bool on_an_eighth = shape.upper != shape.lower && shape.upper + shape.lower != 1;
    if (wanted->kind == CELL_BLOCK && !on_an_eighth) {
        target.upper = color_seen(wanted->upper);
        target.lower = wanted->lower == wanted->upper ? target.upper : color_seen(wanted->lower);
    } else {
        target.upper = lab_mix(own.bg, own.fg, shape.upper);
        target.lower = lab_mix(own.bg, own.fg, shape.lower);
    }
    target.ground = wanted->kind == CELL_BLOCK ? 0 : GROUND_ERROR;
    target.differs = !cell_same(wanted, shown);
    target.leave = must_change(wanted, shown)
                       ? FORBIDDEN
                       : error_of(&target, outlook_of(&target, &old), shape_of(shown->code));
    return target;
}

void trellis_prepare(Trellis *trellis, Cells wanted, Cells shown, const float *weights,
                     Rgb background)
{
    trellis->wanted = wanted;
    trellis->shown = shown;
    trellis->weights = weights;
    trellis->default_bg = color_seen(background);
    trellis->default_fg = color_seen(color_is_light(background) ? 0x000000 : 0xe5e5e5);
    for (int i = 0; i < wanted.size.w * wanted.size.h; i++) {
        trellis->targets[i] = target_of(trellis, &wanted.at[i], &shown.at[i]);
        trellis->targets[i].leave *= weights[i];
    }
}

/* The work on one cell. */
typedef struct {
    const Cell *wanted;
    const Target *target;
    Shape shape;
    float weight, price;
    Node *beam; /* cheapest first */
} TrellisStep;

/* The best character for a pen, and its cost. */
static float best_code(const TrellisStep *stage, const PenState *brush, uint32_t *code)
{
    static const struct {
        uint32_t code;
        Shape shape;
    } blocks[] = {
        {GLYPH_LOWER, {0, 1, 0, 0}},
        {GLYPH_UPPER, {1, 0, 0, 0}},
        {GLYPH_FULL, {1, 1, 0, 0}},
        {GLYPH_SHADES + 1, {0.25f, 0.25f, GRAIN_ERROR, 0}},
        {GLYPH_SHADES + 2, {0.5f, 0.5f, GRAIN_ERROR, 0}},
        {GLYPH_SHADES + 3, {0.75f, 0.75f, GRAIN_ERROR, 0}},
    };
    const Cell *wanted = stage->wanted;
    const Outlook outlook = outlook_of(stage->target, brush);
    const bool inked = brush->pen.fg != SGR_DEFAULT;
    float least = FORBIDDEN;
    *code = wanted->code;
    if (inked || wanted->pen.fg == SGR_DEFAULT)
        least = stage->weight * error_of(stage->target, outlook, stage->shape) +
                stage->price * trellis_code_bytes(wanted->code);
    if (wanted->kind == CELL_LETTER)
        return least;
    if (stage->weight * outlook.flat + stage->price < least) {
        least = stage->weight * outlook.flat + stage->price;
        *code = ' ';
    }
    for (int i = 0; inked && wanted->kind == CELL_BLOCK && i < COUNT(blocks); i++) {
        const float cost =
            stage->weight * error_of(stage->target, outlook, blocks[i].shape) + stage->price * 3;
        if (cost < least) {
            least = cost;
            *code = blocks[i].code;
        }
    }
    return least;
}

/* Keeps the cheapest few nodes, no two with the same pen. */
static void offer(Node *beam, const Node *node)
{
    int last = BEAM - 1;
    for (int i = 0; i < BEAM - 1 && last == BEAM - 1; i++)
        if (beam[i].cost < INFINITY && pen_same(beam[i].brush.pen, node->brush.pen))
            last = i;
    if (node->cost >= beam[last].cost)
        return;
    for (; last > 0 && node->cost < beam[last - 1].cost; last--)
        beam[last] = beam[last - 1];
    beam[last] = *node;
}

/* Prints the cell after `from`, whose links already name it, with the given brush. */
static void extend(const TrellisStep *stage, const Node *from, const PenState *brush)
{
    Node node = *from;
    node.brush = *brush;
    node.cost += stage->price * trellis_pen_bytes(from->brush.pen, brush->pen);
    if (node.cost >= stage->beam[BEAM - 1].cost)
        return;
    if (stage->wanted->kind == CELL_TEXT)
        node.code = stage->wanted->code;
    else
        node.cost += best_code(stage, brush, &node.code);
    offer(stage->beam, &node);
}

/* The wanted pen, and the held one with either wanted colour in either place. */
static void try_new_pens(const TrellisStep *stage, const Node *from)
{
    const Pen wanted = stage->wanted->pen, held = from->brush.pen;
    const Lab fg = stage->target->fg, bg = stage->target->bg;
    const Lab held_fg = from->brush.fg, held_bg = from->brush.bg;
    extend(stage, from, &(PenState){{.fg = held.fg, .bg = wanted.bg}, held_fg, bg});
    if (stage->wanted->kind == CELL_BLOCK && wanted.bg != SGR_DEFAULT)
        extend(stage, from, &(PenState){{.fg = wanted.bg, .bg = held.bg}, bg, held_bg});
    if (stage->wanted->code == ' ')
        return;
    extend(stage, from, &(PenState){wanted, fg, bg});
    extend(stage, from, &(PenState){{.fg = wanted.fg, .bg = held.bg}, fg, held_bg});
    if (stage->wanted->kind == CELL_BLOCK)
        extend(stage, from, &(PenState){{.fg = held.fg, .bg = wanted.fg}, held_fg, fg});
}

static void print_cell(const TrellisStep *stage, const Node *before, int col)
{
    Node best = {.cost = INFINITY};
    for (int state = 0; state < STATES; state++) {
        if (before[state].cost == INFINITY)
            continue;
        Node from = before[state];
        from.from_col = col;
        from.from_state = state;
        from.cost += state == SKIPPING ? stage->price * TRELLIS_JUMP_BYTES : 0;
        if (from.cost < best.cost)
            best = from;
        const bool plain = !from.brush.pen.bold && !from.brush.pen.reverse;
        if (plain && stage->wanted->kind != CELL_TEXT)
            extend(stage, &from, &from.brush);
    }
    if (stage->wanted->kind == CELL_TEXT)
        extend(stage, &best, &(PenState){stage->wanted->pen, stage->target->fg, stage->target->bg});
    else if (stage->beam[0].cost - best.cost > stage->price * 3.5f) /* not already near perfect */
        try_new_pens(stage, &best);
}

/* Leaves cell col - 1 alone: as more of a gap, or as the end of a new one that is long enough. */
static Node skip_cell(Node (*nodes)[STATES], const Target *targets, int col)
{
    Node node = nodes[col - 1][SKIPPING];
    node.cost += targets[col - 1].leave;
    if (col > TRELLIS_GAP && nodes[col - TRELLIS_GAP][0].cost < INFINITY) {
        Node fresh = nodes[col - TRELLIS_GAP][0];
        for (int x = col - TRELLIS_GAP; x < col; x++)
            fresh.cost += targets[x].leave;
        fresh.from_col = col - TRELLIS_GAP;
        fresh.from_state = 0;
        if (fresh.cost < node.cost)
            node = fresh;
    }
    return node;
}

static void trace_back(const Trellis *trellis, int row, Cell *chosen)
{
    const int width = trellis->wanted.size.w;
    const Target *targets = &trellis->targets[row * width];
    Node(*nodes)[STATES] = trellis->nodes;
    /* A gap at the end of the row may be of any length. */
    int col = width, state = SKIPPING;
    double tail = 0, least = nodes[width][SKIPPING].cost;
    for (int end = width; end > max_int(width - TRELLIS_GAP, 0); tail += targets[--end].leave) {
        if (nodes[end][0].cost + tail < least) {
            least = nodes[end][0].cost + tail;
            col = end;
            state = 0;
        }
    }
    memcpy(chosen, cells_row(trellis->shown, row), sizeof *chosen * (size_t)width);
    while (col > 0) {
        const Node *node = &nodes[col][state];
        if (state != SKIPPING) {
            Cell *cell = &chosen[col - 1];
            *cell = cells_row(trellis->wanted, row)[col - 1];
            cell->code = node->code;
            cell->pen = node->brush.pen;
            if (cell->code == ' ' && cell->kind != CELL_TEXT)
                cell->pen.fg = SGR_DEFAULT;
        }
        col = node->from_col;
        state = node->from_state;
    }
}

void trellis_choose(Trellis *trellis, int row, float price, Pen held, Cell *chosen)
{
    const int width = trellis->wanted.size.w;
    const Target *targets = &trellis->targets[row * width];
    Node(*nodes)[STATES] = trellis->nodes;
    for (int col = 0; col <= width; col++)
        for (int state = 0; state < BEAM; state++)
            nodes[col][state].cost = INFINITY;
    nodes[0][SKIPPING] = (Node){.brush = brush_of(trellis, held)};

    for (int col = 0, since_change = TRELLIS_GAP; col < width; col++) {
        since_change = targets[col].differs ? 0 : since_change + 1;
        if (since_change < TRELLIS_GAP) {
            const Cell *wanted = &cells_row(trellis->wanted, row)[col];
            const TrellisStep stage = {
                wanted, &targets[col], shape_of(wanted->code), trellis->weights[row * width + col],
                price,  nodes[col + 1]};
            print_cell(&stage, nodes[col], col);
        }
        nodes[col + 1][SKIPPING] = skip_cell(nodes, targets, col + 1);
    }
    trace_back(trellis, row, chosen);
}
