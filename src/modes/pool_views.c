/* The pool as water or jelly, as springs and as nodes. */
#include "pool.h"

static const float WALL = 0.012f;     /* m, half its thickness */
static const float MURK = 0.3f;       /* m of water that dim the light by a factor of e */
static const float SUN_SLANT = 0.35f; /* sideways for each metre down */
static const float WATER_STRAIN = 0.7f, JELLY_STRAIN = 0.3f; /* at the top of the palette */

static const Paint RIM = {0.84f, 0.69f, 0.53f, 1, 1};

/* clang-format off */
const Palette pool_palette = {
    "lagoon",
    .smooth = {{0, 0x000c70}, {45, 0x0028c0}, {90, 0x0060f0}, {130, 0x0094ff}, {165, 0x00c4ff},
               {200, 0x58e8ff}, {230, 0xb0ffff}, {255, 0xffffff}},
    .cube = {{0, 18}, {28, 19}, {54, 20}, {78, 26}, {100, 27}, {126, 33}, {152, 39}, {178, 45},
             {202, 87}, {220, 123}, {236, 159}, {255, 231}},
    .ansi = {{0, 4}, {60, 4}, {110, 12}, {190, 14}, {255, 15}},
};
/* clang-format on */

static void draw_walls(const Pool *pool, Picture *picture, float radius)
{
    const bool closed = pool->scene == POOL_HEXAGON;
    Vec2 corners[POOL_CORNERS];
    for (int i = 0; i < pool->corners; i++) {
        const Vec2 corner = pool->outline[i];
        const Vec2 out = closed ? vec2_scale(corner, 1 / pool->basin.lattice.bounds.hi.x)
                                : vec2(copysignf(1, corner.x), copysignf(1, corner.y));
        corners[i] = pool_to_picture(pool, vec2_add(corner, vec2_scale(out, WALL)));
    }
    for (int i = 0; i < pool->corners - !closed; i++)
        picture_stroke(picture, corners[i], corners[(i + 1) % pool->corners], radius, RIM);
}

/* A crest is a lens, which gathers light into a shaft beneath it. */
static void survey_surface(const Pool *pool)
{
    const Basin *basin = &pool->basin;
    const Box inside = basin->lattice.bounds;
    const float reach = basin->spacing.x;
    for (int i = 0; i < POOL_COLUMNS; i++) {
        const float x = lerp(inside.lo.x, inside.hi.x, (i + 0.5f) / POOL_COLUMNS);
        const float middle = clampf(x, inside.lo.x + reach, inside.hi.x - reach);
        const float left = basin_surface(basin, middle - reach);
        const float right = basin_surface(basin, middle + reach);
        const float slope = (right - left) / (2 * reach);
        const float bulge = (2 * basin_surface(basin, middle) - left - right) / (reach * reach);
        const Vec2 velocity = vectors_flat(basin->lattice.velocity, basin_surface_node(basin, x));
        pool->columns[i] = (PoolColumn){.height = basin_surface(basin, x),
                                        .cosine = 1 / sqrtf(1 + slope * slope),
                                        .focus = bulge / (2 + fabsf(bulge)),
                                        .foam = smoothstep(0.3f, 1, vec2_length(velocity))};
    }
}

typedef struct {
    const Pool *pool;
    Vec2 shift, turn; /* from the picture to the basin; the turn as a cosine and a sine */
    float per_column, per_point;
    float sun; /* its slant in the basin */
} Water;

static const PoolColumn *column_at(const Water *water, float x)
{
    const float column = x * water->per_column + POOL_COLUMNS / 2.0f;
    return &water->pool->columns[(int)clampf(column, 0, POOL_COLUMNS - 1)];
}

static Paint shade_water(const void *context, const Picture *picture, Vec2 seen)
{
    const Water *water = context;
    const Vec2 offset = vec2_sub(seen, water->shift);
    const Vec2 at = {vec2_dot(offset, water->turn), vec2_cross(water->turn, offset)};
    const PoolColumn *above = column_at(water, at.x);
    const float depth = above->height - at.y;
    const float points_down = depth * above->cosine * water->per_point;
    if (points_down < -0.5f || pool_clearance(water->pool, at) < -WALL)
        return (Paint){0};
    const float daylight = MURK / (MURK + depth * (1 + depth / MURK));
    const float shaft = column_at(water, at.x - water->sun * depth)->focus;
    const float body = 0.02f + 0.68f * daylight + 0.2f * shaft * saturate(depth / 0.08f);
    const float skin = 1.2f + above->foam * 0.04f * water->per_point;
    const float tone =
        lerp(body, 0.88f + 0.12f * above->foam, smoothstep(skin + 0.8f, skin - 0.8f, points_down));
    return paint_fade(picture_tone(picture, tone), saturate(points_down + 0.5f));
}

/* Specks that hang in the filling and show how it moves. */
static void draw_specks(const Pool *pool, Picture *picture, float share, float radius)
{
    const Lattice *lattice = &pool->basin.lattice;
    const int width = lattice->size.w;
    for (int cell = 0; cell < lattice->count - 2 * width; cell++) {
        if (random_at(pool->seed, (uint32_t)cell, 0) > share ||
            !lattice_tied(lattice, LINK_EAST, cell))
            continue;
        const Vec2 at =
            vec2_lerp(vectors_flat(lattice->at, cell), vectors_flat(lattice->at, cell + width + 1),
                      0.25f + 0.5f * random_at(pool->seed, (uint32_t)cell, 1));
        if (pool_clearance(pool, at) > 2 * WALL)
            picture_dot(picture, pool_to_picture(pool, at), radius, picture_tone(picture, 0.72f));
    }
}

static void draw_water(const Pool *pool, Picture *picture)
{
    const float angle = pool->run.angle.at;
    const Water water = {.pool = pool,
                         .shift = pool_shift(pool),
                         .turn = vec2_polar(1, angle),
                         .per_column = POOL_COLUMNS / box_size(pool->basin.lattice.bounds).x,
                         .per_point = 1 / maxf(picture->point.y, picture->cell.y / 4),
                         .sun = SUN_SLANT - angle};
    survey_surface(pool);
    pool_draw_flotsam(pool, picture);
    picture_shade(picture, box_around(pool->world.lo, pool->world.hi, 0.1f), shade_water, &water);
    draw_specks(pool, picture, 0.06f, 0.005f);
}

static Mesh look_at(const Pool *pool)
{
    const Lattice *lattice = &pool->basin.lattice;
    for (int node = 0; node < lattice->count; node++)
        pool->seen[node] = pool_to_picture(pool, vectors_flat(lattice->at, node));
    const bool jelly = pool->basin.filling == FILLING_JELLY;
    return (Mesh){.lattice = lattice,
                  .at = pool->seen,
                  .spacing = pool->basin.spacing,
                  .full_strain = jelly ? JELLY_STRAIN : WATER_STRAIN};
}

/* Set in layers, and paler where it is stretched. */
static void draw_jelly(const Pool *pool, Picture *picture)
{
    static const float layers[] = {0.18f, 0.62f, 0.34f, 0.74f};
    const Lattice *lattice = look_at(pool).lattice;
    const int width = lattice->size.w, surface = lattice->count - width;
    for (int cell = 0; cell < surface; cell++) {
        const float tone = layers[cell / width * COUNT(layers) / (lattice->size.h - 1)];
        Face faces[2];
        for (int face = mesh_faces(lattice, cell, faces) - 1; face >= 0; face--) {
            Vec2 corners[3];
            Paint paints[3];
            for (int i = 0; i < 3; i++) {
                const int node = faces[face].nodes[i], below = node < width ? node : node - width;
                corners[i] = pool->seen[node];
                paints[i] =
                    picture_tone(picture, tone + 0.6f * lattice_strain(lattice, LINK_NORTH, below));
            }
            picture_triangle(picture, corners, paints);
        }
    }
    for (int node = surface; node < lattice->count - 1; node++)
        picture_stroke(picture, pool->seen[node], pool->seen[node + 1], 0.008f,
                       picture_tone(picture, 0.93f));
    for (int col = 3; col < width - 1; col += 5)
        picture_dot(picture, pool->seen[lattice->size.h * (2 + col % 2) / 5 * width + col], 0.028f,
                    paint_hex(0xff005f));
}

void pool_draw_filled(const void *state, Picture *picture)
{
    const Pool *pool = state;
    if (pool->basin.filling == FILLING_JELLY)
        draw_jelly(pool, picture);
    else
        draw_water(pool, picture);
    draw_walls(pool, picture, WALL);
}

static void draw_lattice(const Pool *pool, Picture *picture, void (*draw)(const Mesh *, Picture *))
{
    Mesh mesh = look_at(pool);
    Vec2 mask[POOL_CORNERS];
    for (int i = 0; i < pool->corners; i++)
        mask[i] = pool_to_picture(pool, pool->outline[i]);
    mesh.mask = mask;
    mesh.mask_corners = pool->scene == POOL_HEXAGON ? pool->corners : 0;
    draw(&mesh, picture);
    draw_walls(pool, picture, WALL / 2);
}

void pool_draw_mesh(const void *state, Picture *picture)
{
    draw_lattice(state, picture, mesh_draw_threads);
}

void pool_draw_nodes(const void *state, Picture *picture)
{
    draw_lattice(state, picture, mesh_draw_nodes);
}
