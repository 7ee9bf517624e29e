/* The basin, and its filling as jelly, as springs and as nodes. */
#include "state.h"

static const float WALL = 0.013f;                            /* m, half its thickness */
static const float WATER_STRAIN = 0.7f, JELLY_STRAIN = 0.3f; /* at the top of the palette */

static const Paint GLASS = {0.62f, 0.62f, 0.62f, 1, 1};

/* clang-format off */
const Palette pool_lime = {
    "lime",
    .smooth = {{0, 0x005818}, {60, 0x089820}, {120, 0x48d018}, {175, 0x98f820}, {215, 0xd8ff78},
               {255, 0xffffff}},
    .cube = {{0, 22}, {32, 28}, {68, 34}, {104, 40}, {132, 76}, {160, 118}, {188, 154}, {216, 192},
             {255, 231}},
    .ansi = {{0, 2}, {70, 2}, {150, 10}, {215, 10}, {255, 15}},
};
/* clang-format on */

/* With hard edges: eighth blocks fray a soft one that lies nearly level. */
static void draw_plank(Picture *picture, Vec2 from, Vec2 to, float radius)
{
    const Vec2 along = vec2_scale(vec2_sub(to, from), radius / vec2_distance(from, to));
    const Vec2 side = {-along.y, along.x};
    const Vec2 corners[] = {vec2_add(from, side), vec2_sub(from, side), vec2_add(to, side),
                            vec2_sub(to, side)};
    const Paint paints[] = {GLASS, GLASS, GLASS};
    picture_triangle(picture, &corners[0], paints);
    picture_triangle(picture, &corners[1], paints);
}

/* Their middle lies `gap` outside the outline. With no radius they are one point thick. */
static void draw_walls(const Pool *pool, Picture *picture, float gap, float radius)
{
    const bool closed = pool->vessel->hexagonal;
    Vec2 corners[POOL_CORNERS] = {0};
    for (int i = 0; i < pool->corners; i++) {
        const Vec2 corner = pool->outline[i];
        const Vec2 out = closed ? vec2_scale(corner, 1 / pool->basin.lattice.bounds.hi.x)
                                : vec2(copysignf(1, corner.x), copysignf(1, corner.y));
        corners[i] = pool_to_picture(pool, vec2_add(corner, vec2_scale(out, gap)));
    }
    for (int i = 0; i < pool->corners - !closed; i++) {
        const Vec2 from = corners[i], to = corners[(i + 1) % pool->corners];
        const bool level = fabsf(to.y - from.y) < 0.45f * fabsf(to.x - from.x);
        if (radius > 0 && level)
            draw_plank(picture, from, to, radius);
        else if (radius > 0)
            picture_stroke(picture, from, to, radius, GLASS);
        else
            picture_line(picture, from, to, GLASS);
    }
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

/* Clearer towards the top, in layers, and paler where it is stretched. */
static Paint jelly_dye(const void *context, const Picture *picture, Face face, int node)
{
    enum { LAYERS = 4 };
    const Lattice *lattice = context;
    const int width = lattice->size.w, rows = lattice->size.h - 1;
    const int layer = face.nodes[0] / width * LAYERS / rows, row = node / width;
    const float strain = lattice_strain(lattice, LINK_NORTH, row == 0 ? node : node - width);
    const float tone = 0.6f * row / rows + (layer % 2 ? 0.2f : 0.06f);
    return picture_tone(picture, tone + 0.45f * strain);
}

/* They ride on nodes, to show how the inside moves. */
static void draw_cherries(const Pool *pool, Picture *picture)
{
    enum { CHERRIES = 7 };
    const Size size = pool->basin.lattice.size;
    const float radius = 0.04f;
    for (int i = 0; i < CHERRIES; i++) {
        const int col = size.w * (2 * i + 1) / (2 * CHERRIES), row = size.h * (3 + i * 2 % 5) / 10;
        const Vec2 at = pool->seen[row * size.w + col];
        picture_dot(picture, at, radius, paint_hex(0xd70000));
        picture_dot(picture, vec2_add(at, vec2(-radius / 3, radius / 3)), radius / 3,
                    paint_hex(0xff8787));
    }
}

static void draw_jelly(const Pool *pool, Picture *picture)
{
    const Mesh mesh = look_at(pool);
    const Lattice *lattice = mesh.lattice;
    const int surface = lattice->count - lattice->size.w;
    for (int cell = 0; cell < surface; cell++)
        mesh_draw_cell(&mesh, picture, cell, jelly_dye, lattice);
    const float gloss = maxf(0.009f, 0.4f * picture->cell.y);
    for (int node = surface; node < lattice->count - 1; node++) {
        const Vec2 from = pool->seen[node], to = pool->seen[node + 1];
        const float rise = (to.y - from.y) / pool->basin.spacing.x;
        picture_stroke(picture, from, to, gloss,
                       picture_tone(picture, 0.85f + 0.4f * maxf(rise, 0)));
    }
    draw_cherries(pool, picture);
}

void pool_draw_filled(const void *state, Picture *picture)
{
    const Pool *pool = state;
    const float radius = maxf(WALL, 0.8f * picture->cell.x);
    const bool outlined = picture->shows_outlines || picture->fine_lines;
    draw_walls(pool, picture, 0.75f * radius, outlined ? 0 : radius);
    if (pool->basin.filling == FILLING_JELLY)
        draw_jelly(pool, picture);
    else
        pool_draw_water(pool, picture);
}

static void draw_lattice(const Pool *pool, Picture *picture, void (*draw)(const Mesh *, Picture *))
{
    Mesh mesh = look_at(pool);
    Vec2 mask[POOL_CORNERS];
    for (int i = 0; i < pool->corners; i++)
        mask[i] = pool_to_picture(pool, pool->outline[i]);
    mesh.tint = pool->basin.filling == FILLING_JELLY ? 0x00d800 : 0x0000d8;
    mesh.mask = mask;
    mesh.mask_corners = pool->vessel->hexagonal ? pool->corners : 0;
    mesh_scale(&mesh, picture, NULL);
    draw(&mesh, picture);
    draw_walls(pool, picture, picture->cell.x, 0);
}

double pool_strain_at(const void *state, Vec2 at)
{
    const Mesh mesh = look_at(state);
    return pool_clearance(state, pool_from_picture(state, at)) < 0 ? NAN
                                                                   : mesh_strain_at(&mesh, at);
}

void pool_draw_mesh(const void *state, Picture *picture)
{
    draw_lattice(state, picture, mesh_draw_threads);
}

void pool_draw_nodes(const void *state, Picture *picture)
{
    draw_lattice(state, picture, mesh_draw_nodes);
}
