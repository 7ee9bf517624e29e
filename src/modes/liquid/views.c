/* What all the liquid's pictures share, and its views of the particles and the pressure. */
#include "state.h"

static const float FULL_SPEED = 1.2f; /* heights a second */

/* clang-format off */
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

void liquid_copy_into_walls(Grid to, Grid from, const Scenery *scenery)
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

static void add_share(Grid grid, int x, int y, float share)
{
    grid_row(grid, clamp_int(y, 0, grid.h - 1))[clamp_int(x, 0, grid.w - 1)] += share;
}

void liquid_find_body(const Liquid *liquid)
{
    const Grid body = liquid->canvas.body;
    liquid_copy_into_walls(body, liquid->flip.fullness, &liquid->scenery);
    for (int i = liquid->flip.count; i < liquid_count(liquid); i++) {
        const Vec2 at = vec2_sub(liquid_particle(liquid, i).at, vec2(0.5f, 0.5f));
        const int x = floor_int(at.x), y = floor_int(at.y);
        const float right = (at.x - x) / FLIP_PER_CELL, left = 1.0f / FLIP_PER_CELL - right;
        const float upper = at.y - y;
        add_share(body, x, y, left * (1 - upper));
        add_share(body, x + 1, y, right * (1 - upper));
        add_share(body, x, y + 1, left * upper);
        add_share(body, x + 1, y + 1, right * upper);
    }
}

void liquid_draw_drop(Picture *picture, Vec2 at, Paint paint)
{
    if (picture->style == STYLE_COLUMNS)
        picture_half_cell(picture, at, paint);
    else
        picture_dot(picture, at, 0, paint);
}

static void draw_line(Picture *picture, Vec2 a, Vec2 b, Paint paint)
{
    const int drops = (int)(1.5f * vec2_distance(a, b) / picture->point.x) + 1;
    for (int i = 0; i <= drops; i++)
        liquid_draw_drop(picture, vec2_lerp(a, b, (float)i / drops), paint);
}

/* Beds of sandstone that dip and wander, under a lighter top. */
static Paint shade_rock(const void *context, const Picture *picture, Vec2 at)
{
    static const uint32_t beds[] = {0x875f5f, 0x875f5f, 0xaf875f, 0x875f5f,
                                    0x5f5f5f, 0xaf875f, 0x875f5f};
    const Liquid *liquid = context;
    if (scenery_under(&liquid->scenery, at) != STUFF_WALL)
        return (Paint){0};
    const Vec2 above = {at.x, at.y + picture->cell.y / 2};
    const float level = 1 + 16 * at.y + 1.2f * at.x + 0.4f * sinf(7 * at.x + 9 * at.y);
    const bool top = scenery_under(&liquid->scenery, above) != STUFF_WALL;
    return picture_solid(top ? 0xd7af87 : beds[(int)level % COUNT(beds)]);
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

void liquid_draw_rocks(const void *state, Picture *picture)
{
    picture_shade(picture, tools_world(state), shade_rock, state);
}

void liquid_draw_tank(const Liquid *liquid, Picture *picture)
{
    enum { RING_DOTS = 12 };
    const Paint grey = paint_hex(0x9e9e9e);
    const Box outside = box_around(liquid->world.lo, liquid->world.hi, 0.6f * picture->cell.x);
    const Vec2 corners[4] = {
        outside.lo, {outside.hi.x, outside.lo.y}, outside.hi, {outside.lo.x, outside.hi.y}};
    for (int side = 0; side < 4; side++)
        draw_line(picture, corners[side], corners[(side + 1) % 4], grey);
    liquid_draw_frozen(liquid, picture);
    if (liquid->scene->draw)
        liquid->scene->draw(liquid, picture);
    else
        picture_walls(picture, &liquid->scenery);
    liquid_draw_ball(liquid, picture);
    for (int dot = 0; dot < RING_DOTS && liquid->shown.radius > 0; dot++) {
        const Vec2 spoke = vec2_polar(0.7f * liquid->shown.radius, 2 * PI_F * dot / RING_DOTS);
        liquid_draw_drop(picture, vec2_add(liquid->shown.at, spoke), paint_hex(0xffaf00));
    }
    draw_gravity(picture, liquid->run.gravity);
}

static Paint shade_bulk(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    const Liquid *liquid = context;
    const float fullness = liquid_sample(liquid, liquid->flip.fullness, at);
    return paint_light(0, 0, 0.4f * smoothstep(EDGE, BURIED, fullness));
}

void liquid_draw_particles(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    if (picture->backdrop)
        picture_shade(picture->backdrop, liquid->world, shade_bulk, liquid);
    const float full = FULL_SPEED * liquid->scale;
    /* Where they would light every point, some are left out, so that the rest are seen to move. */
    const float crowd =
        FLIP_PER_CELL * liquid->scale * liquid->scale * picture->point.x * picture->point.y;
    const float shown = 0.6f / crowd;
    for (int i = 0; i < liquid_count(liquid); i++) {
        const Particle particle = liquid_particle(liquid, i);
        const float tone = vec2_length(particle.velocity) / full;
        if (particle.tag < shown)
            picture_dot(picture, liquid_to_world(liquid, particle.at), 0,
                        picture_tone(picture, tone));
    }
    liquid_draw_tank(liquid, picture);
    picture->legend = (Legend){"speed", 0, FULL_SPEED};
}

static float full_pressure(const Liquid *liquid)
{
    return maxf(0.5f * liquid_param(liquid, GRAVITY), 0.3f);
}

static Paint shade_pressure(const void *context, const Picture *picture, Vec2 at)
{
    const Liquid *liquid = context;
    at = liquid_snap(liquid, picture, at);
    if (liquid_sample(liquid, liquid->canvas.body, at) <= EDGE)
        return (Paint){0};
    const float full = full_pressure(liquid) * liquid->scale * liquid->scale;
    return picture_tone(picture, liquid_sample(liquid, liquid->canvas.light, at) / full);
}

void liquid_draw_pressure(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    liquid_find_body(liquid);
    liquid_copy_into_walls(liquid->canvas.light, liquid->flip.pressure, &liquid->scenery);
    picture_shade(picture, liquid->world, shade_pressure, liquid);
    liquid_draw_tank(liquid, picture);
    picture->legend = (Legend){"pressure", 0, full_pressure(liquid)};
}
