/* Cloth as threads, as nodes and as lit fabric; and the chains, as coils and bobs. */
#include "state.h"

enum { DEPTH_LAYERS = 256, COIL_TURNS = 7 };

static const float DEEPEST = 0.8f; /* m either way that the layers cover */
static const Vec3 LAMP = {-0.62f, 0.35f, 0.70f};

/* The palette holds two dyes, each from shadow to highlight. */
typedef struct {
    float dark, bright;
} Finish;

static const Finish GROUND = {0.02f, 0.57f}, TRIM = {0.64f, 1};

/* clang-format off */
#define GOLD_SMOOTH {156, 0x905000}, {195, 0xe09810}, {230, 0xffd040}, {255, 0xffec58}
#define GOLD_CUBE {156, 130}, {184, 172}, {208, 214}, {232, 220}, {255, 227}
#define GOLD_ANSI {156, 3}, {190, 3}, {225, 11}, {255, 11}

const Palette cloth_velvet = {
    "velvet",
    .smooth = {{0, 0x380008}, {70, 0xa00820}, {118, 0xf02030}, {150, 0xff7868}, GOLD_SMOOTH},
    .cube = {{0, 52}, {10, 52}, {38, 88}, {64, 124}, {92, 160}, {122, 196}, {150, 203},
             GOLD_CUBE},
    .ansi = {{0, 0}, {80, 1}, {125, 9}, {150, 9}, GOLD_ANSI},
};

const Palette cloth_satin = {
    "satin",
    .smooth = {{0, 0x003038}, {55, 0x007880}, {105, 0x00c8c0}, {150, 0xb0fff0}, GOLD_SMOOTH},
    .cube = {{0, 23}, {36, 23}, {68, 30}, {94, 37}, {116, 44}, {134, 51}, {150, 159}, GOLD_CUBE},
    .ansi = {{0, 0}, {80, 6}, {125, 14}, {150, 14}, GOLD_ANSI},
};

const Palette cloth_bunting = {
    "bunting",
    .smooth = {{0, 0x002858}, {60, 0x0058b8}, {110, 0x1090f8}, {150, 0x80d0ff}, GOLD_SMOOTH},
    .cube = {{0, 24}, {16, 24}, {44, 25}, {68, 26}, {90, 32}, {108, 33}, {128, 39}, {150, 81},
             GOLD_CUBE},
    .ansi = {{0, 0}, {60, 4}, {120, 12}, {150, 12}, GOLD_ANSI},
};
/* clang-format on */

const Paint CLOTH_METAL = {0.62f, 0.62f, 0.62f, 1, PAINT_WALL_DENSITY};
static const Paint WIRE = {0.62f, 0.62f, 0.62f, 1, 0.8f}, PIN_HEAD = {0.95f, 0.95f, 0.95f, 1, 1};

/* From 0 to 1. Cloth is lit alike on the side that shows, whichever that is. */
static float light_on(const Cloth *cloth, int node)
{
    const Vec3 normal = vectors_get(cloth->normals, node);
    const float facing = vec3_dot(normal, LAMP) * (normal.z < 0 ? -1 : 1);
    const float lit = saturate(0.2f + 0.8f * facing);
    return lit * (0.45f + 0.55f * lit);
}

static Mesh look_at(const Cloth *cloth)
{
    lattice_normals(&cloth->lattice, cloth->normals);
    for (int node = 0; node < cloth->lattice.count; node++) {
        cloth->seen[node] = cloth_seen(cloth, node);
        cloth->light[node] = light_on(cloth, node);
    }
    const float shrunk = cloth->plan->loose ? cloth->lattice.fabric.rest : 1;
    return (Mesh){.lattice = &cloth->lattice,
                  .at = cloth->seen,
                  .spacing = vec2_scale(cloth->spacing, shrunk),
                  .full_strain = cloth->plan->full_strain,
                  .light = cloth->light,
                  .tint = cloth->plan->tint};
}

static void draw_pins(const Cloth *cloth, Picture *picture)
{
    for (int node = 0; node < cloth->lattice.count; node++) {
        const Vec2 at = cloth_seen(cloth, node);
        const bool on_fitting = cloth->plan->pose == POSE_HANGING && cloth->home_pins[node] &&
                                vec2_distance(at, cloth_project(cloth->home[node])) < 0.02f;
        if (cloth->pins[node] && !on_fitting)
            picture_dot(picture, at, 0.016f, PIN_HEAD);
    }
    if (cloth->run.blade.drawn)
        picture_stroke(picture, cloth->run.blade.heel, cloth->run.blade.tip, 0.006f, PIN_HEAD);
    if (cloth->run.grip.count > 0)
        picture_dot(picture, cloth_seen(cloth, cloth->run.grip.nodes[0]), 0.016f, PIN_HEAD);
}

static void draw_trail(const Cloth *cloth, Picture *picture, Finish dye)
{
    const ClothRun *run = &cloth->run;
    const float drift = cloth->plan->trace_speed * CLOTH_TICK;
    Vec2 before = {0, 0};
    for (int age = CLOTH_TRAIL - 1; age >= 0; age--) {
        Vec2 at = run->trail[(run->ticks + CLOTH_TRAIL - age) % CLOTH_TRAIL];
        at.x -= drift * age;
        Paint paint = picture_tone(picture, lerp(dye.bright, dye.dark, (float)age / CLOTH_TRAIL));
        paint.density = 0.8f;
        if (age < CLOTH_TRAIL - 1 && age < run->ticks)
            picture_line(picture, before, at, paint);
        before = at;
    }
}

static void draw_coil(Picture *picture, Vec2 from, Vec2 to, int turns, float radius, Paint paint)
{
    const Vec2 along = vec2_sub(to, from);
    const Vec2 side = vec2_scale(vec2(-along.y, along.x), radius / maxf(vec2_length(along), 1e-6f));
    Vec2 before = from;
    for (int bend = 0; bend <= 2 * turns + 1; bend++) {
        const float t = saturate((bend - 0.5f) / (2 * turns));
        const float swing = t == 0 || t == 1 ? 0 : bend % 2 ? 1 : -1;
        const Vec2 at =
            vec2_add(vec2_lerp(from, to, lerp(0.1f, 0.82f, t)), vec2_scale(side, swing));
        picture_line(picture, before, at, paint);
        before = at;
    }
    picture_line(picture, before, to, paint);
}

static void draw_chain(const Cloth *cloth, Picture *picture, bool coils, bool filled)
{
    const Lattice *lattice = &cloth->lattice;
    const float radius = cloth->plan->bob_radius;
    const float coarse = filled ? 2.2f : 1.2f; /* rows of text to a turn of a coil */
    draw_trail(cloth, picture, filled ? GROUND : (Finish){0, 0.75f});
    for (int node = 0; coils && node + 1 < lattice->count; node++) {
        if (!lattice_tied(lattice, LINK_NORTH, node))
            continue;
        const float strain = lattice_strain(lattice, LINK_NORTH, node);
        const Paint paint = filled ? WIRE : picture_value(picture, strain);
        const int turns = (int)clampf(cloth->spacing.y / (coarse * picture->cell.y), 2, COIL_TURNS);
        draw_coil(picture, cloth_seen(cloth, node), cloth_seen(cloth, node + 1), turns,
                  0.7f * radius, paint);
    }
    for (int node = 1; node < lattice->count; node++) {
        const Vec2 at = cloth_seen(cloth, node),
                   shine = vec2_scale(vec2(LAMP.x, LAMP.y), radius / 2);
        Paint bob = picture_tone(picture, 0.8f);
        bob.density = PAINT_WALL_DENSITY;
        picture_dot(picture, at, radius, bob);
        if (filled)
            picture_dot(picture, vec2_add(at, shine), radius / 2, picture_tone(picture, 0.96f));
    }
}

static void draw_lattice(const Cloth *cloth, Picture *picture, bool threads)
{
    const Mesh mesh = look_at(cloth);
    if (cloth->scene->draw)
        cloth->scene->draw(cloth, picture);
    mesh_scale(&mesh, picture, NULL);
    if (cloth->plan->pose == POSE_CHAIN)
        draw_chain(cloth, picture, threads, false);
    else
        (threads ? mesh_draw_threads : mesh_draw_nodes)(&mesh, picture);
    draw_pins(cloth, picture);
}

double cloth_strain_at(const void *state, Vec2 at)
{
    const Mesh mesh = look_at(state);
    return mesh_strain_at(&mesh, at);
}

void cloth_draw_mesh(const void *state, Picture *picture)
{
    draw_lattice(state, picture, true);
}

void cloth_draw_nodes(const void *state, Picture *picture)
{
    draw_lattice(state, picture, false);
}

static Paint dye(const void *context, const Picture *picture, Facet face, int node)
{
    const Cloth *cloth = context;
    const Size size = cloth->lattice.size;
    Vec2 centre = {0, 0};
    for (int i = 0; i < 3; i++) {
        const int col = face.nodes[i] % size.w, row = face.nodes[i] / size.w;
        centre = vec2_add(centre, vec2(col / 3.0f, row / 3.0f));
    }
    const Finish finish = cloth->plan->is_trim(centre, size) ? TRIM : GROUND;
    return picture_tone(picture, lerp(finish.dark, finish.bright, cloth->light[node]));
}

/* From back to front, sorted into layers by depth. */
static void draw_fabric(const Cloth *cloth, const Mesh *mesh, Picture *picture)
{
    const Lattice *lattice = &cloth->lattice;
    const int width = lattice->size.w;
    int first[DEPTH_LAYERS];
    for (int layer = 0; layer < DEPTH_LAYERS; layer++)
        first[layer] = -1;
    for (int cell = 0; cell < lattice->count - width; cell++) {
        const float depth = (lattice->at.z[cell + 1] + lattice->at.z[cell + width]) / 2;
        const int layer = (int)(saturate(0.5f + depth / (2 * DEEPEST)) * (DEPTH_LAYERS - 1));
        cloth->next_behind[cell] = first[layer];
        first[layer] = cell;
    }
    for (int layer = 0; layer < DEPTH_LAYERS; layer++)
        for (int cell = first[layer]; cell >= 0; cell = cloth->next_behind[cell])
            mesh_draw_cell(mesh, picture, cell, dye, cloth);
}

void cloth_draw_filled(const void *state, Picture *picture)
{
    const Cloth *cloth = state;
    const Mesh mesh = look_at(cloth);
    if (cloth->scene->draw)
        cloth->scene->draw(cloth, picture);
    if (cloth->plan->pose == POSE_CHAIN)
        draw_chain(cloth, picture, true, true);
    else
        draw_fabric(cloth, &mesh, picture);
    draw_pins(cloth, picture);
}
