/* The liquid as water: light, foam and tones on the solver's cells, then points, then spray. */
#include "state.h"

#include "slosh/cpu.h"

static const float RIM = 0.84f;      /* the tone of the surface itself */
static const float SHADE = 0.3f;     /* no surface is as dark as this tone */
static const float DAYLIGHT = 0.09f; /* heights over which light fades to 1/e */

/* clang-format off */
const Palette liquid_palette = {
    "water",
    .smooth = {{0, 0x041c70}, {50, 0x0648a8}, {100, 0x0880d4}, {150, 0x10bce4}, {195, 0x58e8ec},
               {225, 0xb0fcf8}, {255, 0xffffff}},
    .cube = {{0, 18}, {22, 19}, {46, 25}, {68, 26}, {92, 32}, {114, 33}, {138, 39}, {168, 45},
             {198, 87}, {216, 123}, {230, 159}, {243, 195}, {255, 231}},
    .ansi = {{0, 4}, {70, 4}, {150, 6}, {205, 14}, {255, 15}},
};

const Palette liquid_wine_palette = {
    "wine",
    .smooth = {{0, 0x48041c}, {80, 0x88082c}, {150, 0xc81048}, {200, 0xf04878}, {255, 0xffd8e0}},
    .cube = {{0, 52}, {70, 88}, {120, 125}, {160, 161}, {198, 204}, {222, 211}, {240, 218},
             {255, 224}},
    .ansi = {{0, 1}, {150, 1}, {210, 9}, {255, 15}},
};

const Palette liquid_amber_palette = {
    "amber",
    .smooth = {{0, 0x903000}, {80, 0xd06400}, {150, 0xffa810}, {205, 0xffdc50}, {255, 0xfffce0}},
    .cube = {{0, 130}, {60, 166}, {100, 208}, {140, 214}, {180, 220}, {210, 227}, {235, 229},
             {255, 230}},
    .ansi = {{0, 3}, {120, 3}, {190, 11}, {255, 15}},
};
/* clang-format on */

/* Passes a part of row `from` on to row `to`, except from a wall. */
static inline void smear_row(Grid grid, Grid open, int to, int from, float carry)
{
    float *restrict row = grid_row(grid, to);
    const float *before = grid_row(grid, from), *passes = grid_row(open, from);
    for (int x = 0; x < grid.w; x++)
        row[x] = lerp(row[x], before[x], carry * passes[x]);
}

static inline void smear_column(Grid grid, Grid open, int to, int from, float carry)
{
    for (int y = 0; y < grid.h; y++) {
        float *row = grid_row(grid, y);
        row[to] = lerp(row[to], row[from], carry * grid_row(open, y)[from]);
    }
}

/* An exponential blur that falls to 1/e in `reach` cells, and does not cross walls. */
HOT static void smear(Grid grid, Grid open, float reach)
{
    const float carry = expf(-1 / reach);
    for (int y = 1; y < grid.h; y++)
        smear_row(grid, open, y, y - 1, carry);
    for (int y = grid.h - 2; y >= 0; y--)
        smear_row(grid, open, y, y + 1, carry);
    for (int x = 1; x < grid.w; x++)
        smear_column(grid, open, x, x - 1, carry);
    for (int x = grid.w - 2; x >= 0; x--)
        smear_column(grid, open, x, x + 1, carry);
}

/* Light enters from the air and fades with depth, whichever way is down. Blurring the air, rather
 * than measuring the distance to it, keeps a passing bubble from lighting up the deep. */
HOT static void find_light(const Liquid *liquid)
{
    const LiquidCanvas canvas = liquid->canvas;
    const uint8_t *stuff = liquid->scenery.stuff;
    for (int i = 0; i < canvas.body.w * canvas.body.h; i++) {
        canvas.open.at[i] = stuff[i] != STUFF_WALL;
        canvas.light.at[i] = canvas.open.at[i] * saturate(2 - 3 * canvas.body.at[i]);
    }
    smear(canvas.light, canvas.open, DAYLIGHT * liquid->scale);
}

static void find_foam(const Liquid *liquid)
{
    const Grid foam = liquid->canvas.foam;
    grid_fill(foam, 0);
    for (int i = 0; i < liquid_count(liquid); i++) {
        const Particle particle = liquid_particle(liquid, i);
        grid_row(foam, (int)particle.at.y)[(int)particle.at.x] += particle.foam / FLIP_PER_CELL;
    }
    smear(foam, liquid->canvas.open, 0.7f);
}

/* Leaves the palette's tones in place of the foam. */
HOT static void mix_tones(LiquidCanvas canvas)
{
    for (int i = 0; i < canvas.body.w * canvas.body.h; i++) {
        const float clear = 0.95f * sqrtf(minf(canvas.light.at[i], 0.5f)) - 0.02f;
        /* Foam under water shows less than foam on it, which gives white water its depth. */
        const float shown = 0.85f + 0.9f * minf(canvas.light.at[i], 0.6f);
        const float foam = saturate(shown * canvas.foam.at[i] / maxf(canvas.body.at[i], EDGE));
        canvas.foam.at[i] = lerp(clear, 1, foam);
    }
}

static bool is_wet(const Liquid *liquid, Vec2 at)
{
    return liquid_sample(liquid, liquid->canvas.body, at) > EDGE;
}

static Paint shade_water(const void *context, const Picture *picture, Vec2 at)
{
    const Liquid *liquid = context;
    at = liquid_snap(liquid, picture, at);
    const float fullness = liquid_sample(liquid, liquid->canvas.body, at);
    if (fullness <= EDGE)
        return (Paint){0};
    const float tone = liquid_sample(liquid, liquid->canvas.light, at);
    const float rim = smoothstep(BURIED, 0.55f, fullness) * smoothstep(SHADE, 1.5f * SHADE, tone);
    return picture_tone(picture, lerp(tone, maxf(tone, RIM), rim));
}

/* A bright outline round light characters. A surface that lay just between two cells would have no
 * outline in either, so a cell gives up the points that border on air beyond it. */
static Paint shade_outlined(const void *context, const Picture *picture, Vec2 at)
{
    const Liquid *liquid = context;
    if (!is_wet(liquid, at))
        return (Paint){0};
    const float tone = liquid_sample(liquid, liquid->canvas.light, at);
    /* Words that are held up to be read are too thin to have an inside. */
    if (liquid->rest_shape.held > 0 && liquid_sample(liquid, liquid->flip.fullness, at) < 0.1f)
        return picture_tone(picture, tone);
    const Box cell = picture_cell_at(picture, at);
    bool on_edge = false;
    for (int side = 0; side < 4 && tone > SHADE; side++) {
        const Vec2 way = {(side == 0) - (side == 1), (side == 2) - (side == 3)};
        const Vec2 step = {way.x * picture->point.x, way.y * picture->point.y};
        const Vec2 border = box_point(cell, vec2(0.5f + way.x / 2, 0.5f + way.y / 2));
        if (is_wet(liquid, vec2_add(border, vec2_scale(step, 0.5f))))
            continue;
        if (!box_contains(cell, vec2_add(at, step)) &&
            is_wet(liquid, box_point(cell, vec2(0.5f, 0.5f))))
            return (Paint){0};
        on_edge = true;
    }
    Paint paint = picture_tone(picture, on_edge ? maxf(tone, RIM) : lerp(SHADE, tone, tone));
    paint.density = lerp(0.11f, 0.4f, smoothstep(0.7f, 1, tone));
    return paint;
}

static Paint shade_deep(const void *context, const Picture *picture, Vec2 at)
{
    const Liquid *liquid = context;
    return picture_tone(picture, liquid_sample(liquid, liquid->canvas.light, at));
}

/* The cheapest shader that will do for a character cell; NULL where it is all air. */
static Shader *shader_for(const Liquid *liquid, const Picture *picture, Box cell)
{
    const Grid body = liquid->canvas.body;
    const Box near =
        box_around(liquid_to_cells(liquid, cell.lo), liquid_to_cells(liquid, cell.hi), 0.5f);
    const Span span = span_touching(box_sized(body.w, body.h), liquid->flip.size, near);
    float least = 1, most = 0;
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            least = minf(least, grid_row(body, y)[x]);
            most = maxf(most, grid_row(body, y)[x]);
        }
    }
    if (most <= EDGE)
        return NULL;
    if (picture->style == STYLE_ASCII)
        return shade_outlined;
    return least < BURIED ? shade_water : shade_deep;
}

static void draw_body(const Liquid *liquid, Picture *picture)
{
    const Box world = liquid->world, shown = picture->shown;
    const Size cells = picture->window.cells;
    const Span span = span_touching(shown, cells, world);
    const Vec2 half = vec2_scale(picture->cell, 0.5f);
    for (int row = span.y0; row < span.y1; row++) {
        for (int col = span.x0; col < span.x1; col++) {
            const Vec2 middle = cell_centre(shown, cells, col, row);
            const Box cell = {box_clamp(world, vec2_sub(middle, half)),
                              box_clamp(world, vec2_add(middle, half))};
            Shader *shader = shader_for(liquid, picture, cell);
            if (shader)
                picture_shade(picture, cell, shader, liquid);
        }
    }
}

/* Particles that fly too far apart to make a surface: either those in clumps or those alone. */
static void draw_strays(const Liquid *liquid, Picture *picture, bool clumps)
{
    const Grid body = liquid->canvas.body;
    const float slowest = 0.1f * liquid->scale, clump = 0.22f;
    for (int i = 0; i < liquid_count(liquid); i++) {
        const Particle particle = liquid_particle(liquid, i);
        const Vec2 at = particle.at, place = liquid_to_world(liquid, at);
        const float fullness = grid_row(body, (int)at.y)[(int)at.x];
        if (fullness > EDGE || (fullness > clump) != clumps ||
            (i < liquid->flip.count && vec2_length(particle.velocity) < slowest))
            continue;
        float fullest = 0; /* one that only skims a surface is left out */
        for (int side = 0; side < 4; side++)
            fullest = maxf(fullest, grid_lerp(body, at.x + (side & 1 ? 0.5f : -1.5f),
                                              at.y + (side & 2 ? 0.5f : -1.5f)));
        const float tone = lerp(0.7f, 1, particle.foam);
        if (fullest < EDGE && clumps)
            liquid_draw_drop(picture, place, picture_tone(picture, tone));
        else if (fullest < EDGE)
            picture_speck(picture, place, picture_tone(picture, tone));
    }
}

/* Whether a cell is all clear water, so that a bubble there shows and spoils no edge. */
static bool is_clear(const Liquid *liquid, Box cell)
{
    const float foamy = 0.62f;
    for (int end = 0; end <= 1; end++) {
        const Vec2 at = box_point(cell, vec2(0.5f, end));
        if (liquid_sample(liquid, liquid->canvas.body, at) < BURIED ||
            liquid_sample(liquid, liquid->canvas.light, at) > foamy ||
            scenery_under(&liquid->scenery, at) == STUFF_WALL || liquid_ball_covers(liquid, at))
            return false;
    }
    return true;
}

static void draw_specks(const Liquid *liquid, Picture *picture)
{
    const float finest = picture->style == STYLE_COLUMNS ? 0 : 0.7f; /* the size of a drop */
    const float visible = 0.8f, large = 0.96f;                       /* sizes of bubble */
    for (int i = 0; i < liquid->froth.count; i++) {
        const Speck *speck = &liquid->froth.specks[i];
        const Vec2 at = liquid_to_world(liquid, speck->at);
        if (speck->state == SPECK_DROP && speck->size > finest)
            picture_speck(picture, at, picture_tone(picture, lerp(0.8f, 1, speck->size)));
        else if (speck->size > visible && is_clear(liquid, picture_cell_at(picture, at)))
            picture_letter(picture, at, speck->size > large ? 'o' : '.',
                           picture_tone(picture, 0.9f));
    }
}

void liquid_draw_water(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    liquid_find_body(liquid);
    find_light(liquid);
    find_foam(liquid);
    mix_tones(liquid->canvas);
    liquid_copy_into_walls(liquid->canvas.light, liquid->canvas.foam, &liquid->scenery);
    draw_strays(liquid, picture, true);
    draw_body(liquid, picture);
    liquid_draw_tank(liquid, picture);
    draw_strays(liquid, picture, false);
    draw_specks(liquid, picture);
}
