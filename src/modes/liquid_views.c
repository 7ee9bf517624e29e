/* The liquid's pictures. Each works out its fields on the solver's cells, then shades points. */
#include "liquid.h"

#include "slosh/cpu.h"

static const float EDGE = 0.42f;     /* fullness; under 1/2, so that thin sheets stay whole */
static const float RIM = 0.82f;      /* the tone of the surface itself */
static const float DAYLIGHT = 0.09f; /* heights over which light fades to 1/e */
static const float FULL_SPEED = 2;   /* heights a second */

/* clang-format off */
const Palette liquid_palette = {
    "water",
    .smooth = {{0, 0x0228a0}, {50, 0x0448d0}, {100, 0x0878f0}, {150, 0x14b0fc}, {195, 0x60dcff},
               {225, 0xb0f4ff}, {255, 0xffffff}},
    .cube = {{0, 19}, {30, 20}, {58, 26}, {84, 27}, {114, 33}, {146, 39}, {172, 45}, {196, 81},
             {214, 123}, {228, 159}, {242, 195}, {255, 231}},
    .ansi = {{0, 4}, {100, 12}, {180, 14}, {255, 15}},
};

/* Starts brighter, because dots are small. */
const Palette liquid_speed_palette = {
    "spray",
    .smooth = {{0, 0x0860f8}, {70, 0x10b0ff}, {130, 0x60f0ff}, {190, 0xffffff}, {255, 0xffe060}},
    .cube = {{0, 27}, {35, 33}, {70, 39}, {100, 45}, {130, 87}, {160, 159}, {190, 231}, {225, 229},
             {255, 221}},
    .ansi = {{0, 12}, {100, 14}, {190, 15}, {255, 11}},
};
/* clang-format on */

static bool is_wall(const Scenery *scenery, int x, int y)
{
    return scenery_at(scenery, x, y) == STUFF_WALL;
}

/* A wall cell takes the mean of its open neighbours, so that the liquid meets it without a rim. */
static void copy_into_walls(Grid to, Grid from, const Scenery *scenery)
{
    for (int y = 0; y < to.h; y++) {
        float *row = grid_row(to, y);
        for (int x = 0; x < to.w; x++) {
            row[x] = grid_row(from, y)[x];
            if (!is_wall(scenery, x, y))
                continue;
            const int cols[4] = {max_int(x - 1, 0), min_int(x + 1, to.w - 1), x, x};
            const int rows[4] = {y, y, max_int(y - 1, 0), min_int(y + 1, to.h - 1)};
            float sum = 0, count = 0;
            for (int side = 0; side < 4; side++) {
                const float open = !is_wall(scenery, cols[side], rows[side]);
                sum += open * grid_row(from, rows[side])[cols[side]];
                count += open;
            }
            row[x] = sum / maxf(count, 1);
        }
    }
}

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
        canvas.light.at[i] = saturate(2 - 3 * canvas.body.at[i]);
    }
    smear(canvas.light, canvas.open, DAYLIGHT * liquid->scale);
}

static void find_foam(const Liquid *liquid)
{
    const Grid foam = liquid->canvas.foam;
    grid_fill(foam, 0);
    for (int i = 0; i < liquid->flip.count; i++) {
        const Particle *particle = &liquid->flip.particles[i];
        grid_row(foam, (int)particle->at.y)[(int)particle->at.x] += particle->foam / FLIP_PER_CELL;
    }
    smear(foam, liquid->canvas.open, 1);
}

/* Leaves the palette's tones in place of the foam. */
HOT static void mix_tones(LiquidCanvas canvas)
{
    for (int i = 0; i < canvas.body.w * canvas.body.h; i++) {
        const float clear = 0.95f * sqrtf(minf(canvas.light.at[i], 0.45f)) - 0.04f;
        const float foam = saturate(1.3f * canvas.foam.at[i] / maxf(canvas.body.at[i], EDGE));
        canvas.foam.at[i] = lerp(clear, 1, foam);
    }
}

/* How far a point lies under the surface, in heights; true only within a cell or so of it. */
static inline float depth_at(const Liquid *liquid, Vec2 cell)
{
    const float slope = 0.45f; /* of the fullness across a surface, per cell */
    return (grid_lerp(liquid->canvas.body, cell.x, cell.y) - EDGE) / (slope * liquid->scale);
}

static inline Vec2 to_samples(const Liquid *liquid, Vec2 at)
{
    return vec2_sub(liquid_to_cells(liquid, at), vec2(0.5f, 0.5f));
}

static Paint shade_water(const void *context, const Picture *picture, Vec2 at)
{
    const Liquid *liquid = context;
    const Vec2 cell = to_samples(liquid, at);
    const float depth = depth_at(liquid, cell);
    if (depth <= 0)
        return (Paint){0};
    const float rim = smoothstep(1.1f, 0.3f, depth * liquid->scale);
    const float tone = grid_lerp(liquid->canvas.light, cell.x, cell.y);
    Paint paint = picture_tone(picture, lerp(tone, maxf(tone, RIM), rim));
    /* Light characters within leave the outline to carry the shape. */
    if (picture->style == STYLE_ASCII)
        paint.density = lerp(0.2f, 0.65f, smoothstep(0.6f, 1, tone));
    return paint;
}

static Vec2 particle_place(const Liquid *liquid, const Particle *particle)
{
    return vec2_scale(particle->at, 1 / liquid->scale);
}

static Paint shade_flat(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture, (void)at;
    return *(const Paint *)context;
}

/* The smallest mark that the style shows at full strength: among blocks, half a cell. */
static void draw_drop(Picture *picture, Vec2 at, Paint paint)
{
    if (picture->style != STYLE_COLUMNS) {
        picture_dot(picture, at, 0, paint);
        return;
    }
    const Vec2 size = {picture->cell.x, picture->cell.y / 2}, from = picture->shown.lo;
    const Vec2 lo = {from.x + size.x * floor_int((at.x - from.x) / size.x),
                     from.y + size.y * floor_int((at.y - from.y) / size.y)};
    picture_shade(picture, (Box){lo, vec2_add(lo, size)}, shade_flat, &paint);
}

static void draw_line(Picture *picture, Vec2 a, Vec2 b, Paint paint)
{
    const int drops = (int)(1.5f * vec2_distance(a, b) / picture->point.x) + 1;
    for (int i = 0; i <= drops; i++)
        draw_drop(picture, vec2_lerp(a, b, (float)i / drops), paint);
}

/* Particles that fly too far apart to make a surface. Those that only skim one are left out. */
static void draw_spray(const Liquid *liquid, Picture *picture)
{
    const float slowest = 0.15f * liquid->scale;
    for (int i = 0; i < liquid->flip.count; i++) {
        const Particle *particle = &liquid->flip.particles[i];
        const Vec2 at = particle->at;
        if (grid_row(liquid->canvas.body, (int)at.y)[(int)at.x] > EDGE ||
            vec2_length(particle->velocity) < slowest)
            continue;
        float fullest = 0;
        for (int side = 0; side < 4; side++)
            fullest = maxf(fullest, grid_lerp(liquid->canvas.body, at.x + (side & 1 ? 0.5f : -1.5f),
                                              at.y + (side & 2 ? 0.5f : -1.5f)));
        if (fullest < EDGE)
            draw_drop(picture, particle_place(liquid, particle),
                      picture_tone(picture, lerp(0.62f, 0.95f, particle->foam)));
    }
}

/* An arrow in the corner, while gravity is askew. */
static void draw_gravity(Picture *picture, Vec2 gravity)
{
    const float strength = vec2_length(gravity), upright = 0.99f;
    if (-gravity.y >= upright * strength)
        return;
    const Paint paint = paint_hex(0xffaf00);
    const Vec2 centre = {0.1f, 0.88f}, half = vec2_scale(gravity, 0.08f / strength);
    const Vec2 tip = vec2_add(centre, half);
    draw_line(picture, vec2_sub(centre, half), tip, paint);
    for (int side = -1; side <= 1; side += 2)
        draw_line(picture, tip, vec2_add(tip, vec2_rotate(vec2_scale(half, -0.9f), side * 0.7f)),
                  paint);
}

/* The walls, the hand's paddle, and the tank's own sides where the window has another shape. */
static void draw_tank(const Liquid *liquid, Picture *picture)
{
    enum { RING_DOTS = 12 };
    const Paint grey = paint_hex(0x9e9e9e);
    const Box outside = box_around(liquid->world.lo, liquid->world.hi, 0.6f * picture->cell.x);
    const Vec2 corners[4] = {
        outside.lo, {outside.hi.x, outside.lo.y}, outside.hi, {outside.lo.x, outside.hi.y}};
    for (int side = 0; side < 4; side++)
        draw_line(picture, corners[side], corners[(side + 1) % 4], grey);
    picture_walls(picture, &liquid->scenery);
    for (int dot = 0; dot < RING_DOTS && liquid->shown.radius > 0; dot++) {
        const Vec2 spoke = vec2_polar(0.7f * liquid->shown.radius, 2 * PI_F * dot / RING_DOTS);
        draw_drop(picture, vec2_add(liquid->shown.at, spoke), paint_hex(0xffaf00));
    }
    draw_gravity(picture, liquid->run.gravity);
}

void liquid_draw_water(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    copy_into_walls(liquid->canvas.body, liquid->flip.fullness, &liquid->scenery);
    find_light(liquid);
    find_foam(liquid);
    mix_tones(liquid->canvas);
    copy_into_walls(liquid->canvas.light, liquid->canvas.foam, &liquid->scenery);
    draw_spray(liquid, picture);
    picture_shade(picture, liquid->world, shade_water, liquid);
    draw_tank(liquid, picture);
}

void liquid_draw_particles(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    const float full = FULL_SPEED * liquid->scale;
    for (int i = 0; i < liquid->flip.count; i++) {
        const Particle *particle = &liquid->flip.particles[i];
        const float tone = vec2_length(particle->velocity) / full;
        picture_dot(picture, particle_place(liquid, particle), 0, picture_tone(picture, tone));
    }
    draw_tank(liquid, picture);
    picture->legend = (Legend){"speed", 0, FULL_SPEED};
}

static float full_pressure(const Liquid *liquid)
{
    return maxf(0.6f * liquid_param(liquid, GRAVITY), 0.3f);
}

static Paint shade_pressure(const void *context, const Picture *picture, Vec2 at)
{
    const Liquid *liquid = context;
    const Vec2 cell = to_samples(liquid, at);
    if (depth_at(liquid, cell) <= 0)
        return (Paint){0};
    const float full = full_pressure(liquid) * liquid->scale * liquid->scale;
    return picture_tone(picture, grid_lerp(liquid->canvas.light, cell.x, cell.y) / full);
}

void liquid_draw_pressure(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    copy_into_walls(liquid->canvas.body, liquid->flip.fullness, &liquid->scenery);
    copy_into_walls(liquid->canvas.light, liquid->flip.pressure, &liquid->scenery);
    picture_shade(picture, liquid->world, shade_pressure, liquid);
    draw_tank(liquid, picture);
    picture->legend = (Legend){"pressure", 0, full_pressure(liquid)};
}
