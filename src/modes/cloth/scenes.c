/* How each scene of cloth is woven and hung, and the wind that blows on it. */
#include "state.h"

#include <string.h>

static const float NARROWEST = 1, WIDEST = 2.4f; /* shapes of the world */
static const float FAR = 50;                     /* m: where bobs and scraps finally stop */
static const float FLOOR = 0.03f;                /* m */
static const float TABLE_MARGIN = 0.18f;         /* m round the picture: room for a sheet to turn */
static const int PLEAT = 8; /* nodes from one fold of the curtain to the next */

static const float BROADSIDE_DRAG = 7;   /* 1/m: acceleration over airspeed and normal airspeed */
static const float EDGEWISE_DRAG = 0.7f; /* 1/m */

static const float BILLOW = 0.9f;       /* m/s^2 */
static const float BILLOW_SPEED = 0.3f; /* m/s of the hand, for all of that */

/* The wind's direction, and the eddies that it carries along the cloth. */
typedef struct {
    Vec3 heading;
    float swirl;  /* the speed of eddies across the cloth, over the wind's */
    float eddies; /* over the cloth's width */
} Air;

typedef struct {
    Pose pose;
    Weave weave;
    Size nodes;
    Box where;    /* x in widths of the world, and y in metres */
    float gather; /* the cloth's width over that of `where` */
    float full_strain;
    Air air;
    void (*arrange)(Cloth *cloth, Box where);
} Cut;

static Vec2 unit_of(const Lattice *lattice, int node)
{
    const int col = node % lattice->size.w, row = node / lattice->size.w;
    return vec2(col / (lattice->size.w - 1.0f), row / (lattice->size.h - 1.0f));
}

static void arrange_sheet(Cloth *cloth, Box where)
{
    for (int node = 0; node < cloth->lattice.count; node++) {
        const Vec2 at = box_point(where, unit_of(&cloth->lattice, node));
        cloth->home[node] = (Vec3){at.x, at.y, 0};
    }
    cloth->corner = cloth->lattice.size.w - 1;
}

/* Each row meanders, in steps of a thread's length, with a ring at the front and back of a fold. */
static void arrange_curtain(Cloth *cloth, Box where)
{
    const Lattice *lattice = &cloth->lattice;
    const int width = lattice->size.w, top = lattice->count - width;
    arrange_sheet(cloth, where);
    Vec2 path = {0, 0};
    for (int col = 0; col < width; col++) {
        for (int node = col; node < lattice->count; node += width)
            cloth->home[node] = (Vec3){path.x, cloth->home[node].y, path.y};
        cloth->home_pins[top + col] = col % (PLEAT / 2) == 0 || col == width - 1;
        const float depth = 0.95f + 0.4f * random_at(0, (uint32_t)(col / PLEAT), 0);
        const float heading = depth * sinf(2 * PI_F * (col + 0.5f) / PLEAT);
        path = vec2_add(path, vec2_polar(lattice->links[LINK_EAST].spacing, heading));
    }
    const float half_width = cloth->home[width - 1].x / 2, half_depth = box_size(where).x / 40;
    for (int node = 0; node < lattice->count; node++)
        cloth->home[node] = vec3_sub(cloth->home[node], (Vec3){half_width, 0, half_depth});
}

static void arrange_flag(Cloth *cloth, Box where)
{
    arrange_sheet(cloth, where);
    for (int node = 0; node < cloth->lattice.count; node += cloth->lattice.size.w)
        cloth->home_pins[node] = true;
}

/* The lattice is a parallelogram; without its two sharp corners it is a hexagon. */
static void arrange_hex(Cloth *cloth, Box where)
{
    Lattice *lattice = &cloth->lattice;
    const int last_col = lattice->size.w - 1, last_row = lattice->size.h - 1;
    const int trim = min_int(last_col, last_row) / 2, top = last_row * lattice->size.w;
    for (int node = 0; node < lattice->count; node++) {
        const int col = node % lattice->size.w, row = node / lattice->size.w;
        const float x = (col + (row - last_row / 2.0f) / 2) / last_col;
        const Vec2 at = box_point(where, vec2(x, unit_of(lattice, node).y));
        cloth->home[node] = (Vec3){at.x, at.y, 0};
        lattice->share[node] = col + row >= trim && col + row <= last_col + last_row - trim;
    }
    cloth->home_pins[trim] = cloth->home_pins[last_col] = true;
    cloth->home_pins[top] = cloth->home_pins[top + last_col - trim] = true;
    cloth->corner = (last_row - trim) * lattice->size.w + last_col;
}

/* The chain runs down `where` from a pin, and each spring is then swung out by its angle. */
static void arrange_chain(Cloth *cloth, Box where, float first, float second)
{
    const float length = cloth->lattice.links[LINK_NORTH].spacing;
    cloth->home[0] = (Vec3){0, where.hi.y, 0};
    cloth->home_pins[0] = true;
    cloth->corner = cloth->lattice.count - 1;
    for (int node = 0; node < cloth->corner; node++) {
        const float angle = node == 0 ? first : second;
        const Vec3 span = {length * sinf(angle), -length * cosf(angle), 0};
        cloth->home[node + 1] = vec3_add(cloth->home[node], span);
    }
}

static void arrange_pendulum(Cloth *cloth, Box where)
{
    const float nudge = random_between(&cloth->run.random, -0.1f, 0.1f);
    arrange_chain(cloth, where, 2.0f, 2.7f + nudge);
}

static void arrange_spring(Cloth *cloth, Box where)
{
    const float aside = 0.3f * box_size(cloth->world).x; /* room for its trace */
    arrange_chain(cloth, where, 0, 0);
    cloth->world.lo.x -= aside;
    cloth->world.hi.x -= aside;
}

/* clang-format off */
static const Cut layouts[] = {
    [CLOTH_SHEET] = {POSE_LYING, WEAVE_SQUARE, {49, 25}, {{-0.38f, 0.13f}, {0.38f, 0.87f}}, 1, 0.3f,
                     {{1, 0, 0}, 0.5f, 2}, arrange_sheet},
    [CLOTH_CURTAIN] = {POSE_HANGING, WEAVE_SQUARE, {57, 21}, {{-0.44f, 0.14f}, {0.44f, 0.94f}}, 1.42f, 0.12f,
                       {{0.25f, 0, 0.25f}, 0.9f, 1.3f}, arrange_curtain},
    [CLOTH_FLAG] = {POSE_HANGING, WEAVE_SQUARE, {41, 19}, {{-0.4f, 0.3f}, {0.4f, 0.92f}}, 1, 0.2f,
                    {{1, 0.06f, 0}, 0.75f, 2.4f}, arrange_flag},
    [CLOTH_HEX] = {POSE_LYING, WEAVE_HEXAGONAL, {31, 19}, {{-0.48f, 0.06f}, {0.48f, 0.94f}}, 1, 0.4f,
                   {{1, 0, 0}, 0.5f, 2}, arrange_hex},
    [CLOTH_PENDULUM] = {POSE_CHAIN, WEAVE_SQUARE, {1, 3}, {{0, 0.28f}, {0, 0.66f}}, 1, 0.9f,
                        {{1, 0, 0}, 0, 1}, arrange_pendulum},
    [CLOTH_SPRING] = {POSE_CHAIN, WEAVE_SQUARE, {1, 2}, {{0, 0.6f}, {0, 0.9f}}, 1, 1.4f,
                      {{1, 0, 0}, 0, 1}, arrange_spring},
};
/* clang-format on */

static Box bounds_of(const Cloth *cloth)
{
    if (cloth->pose == POSE_LYING)
        return box_around(cloth->world.lo, cloth->world.hi, TABLE_MARGIN);
    return (Box){{-FAR, cloth->pose == POSE_HANGING ? FLOOR : -FAR}, {FAR, FAR}};
}

bool cloth_lay_out(Cloth *cloth, Arena *arena, const Setup *setup)
{
    const Cut *layout = &layouts[cloth->scene];
    const bool given = setup->grid.w > 0, chain = layout->pose == POSE_CHAIN;
    const Size nodes = given && !chain ? setup->grid : layout->nodes;
    const float aspect = given ? (float)setup->grid.w / setup->grid.h : setup->window.aspect;
    const float width = clampf(aspect, NARROWEST, WIDEST);
    Box where = layout->where;
    where.lo.x *= width;
    where.hi.x *= width;
    const float rise = box_size(where).y / (nodes.h - 1);
    cloth->pose = layout->pose;
    cloth->full_strain = layout->full_strain;
    cloth->world = (Box){{-width / 2, 0}, {width / 2, 1}};
    cloth->spacing = vec2(chain ? rise : box_size(where).x / (nodes.w - 1), rise);
    cloth->lattice =
        lattice_create(arena, layout->weave, nodes, vec2(cloth->spacing.x * layout->gather, rise));
    cloth->lattice.bounds = bounds_of(cloth);

    const int count = cloth->lattice.count;
    cloth->home = ARENA_NEW(arena, Vec3, count);
    cloth->home_pins = ARENA_NEW(arena, bool, count);
    cloth->pins = ARENA_NEW(arena, bool, count);
    cloth->normals = vectors_create(arena, nodes);
    cloth->seen = ARENA_NEW(arena, Vec2, count);
    cloth->light = ARENA_NEW(arena, float, count);
    cloth->eddies = ARENA_NEW(arena, float, nodes.w);
    cloth->next_behind = ARENA_NEW(arena, int, count);
    if (arena->failed)
        return false;
    layout->arrange(cloth, where);
    return true;
}

void cloth_renew(Cloth *cloth)
{
    Lattice *lattice = &cloth->lattice;
    for (int node = 0; node < lattice->count; node++) {
        vectors_set(lattice->at, node, cloth->home[node]);
        vectors_set(lattice->velocity, node, (Vec3){0});
        cloth->pins[node] = cloth->home_pins[node];
        lattice_hold(lattice, node, cloth->pins[node]);
    }
    lattice_mend(lattice);
    cloth->threads = lattice_thread_count(lattice);
}

bool cloth_altered(const Cloth *cloth)
{
    return lattice_thread_count(&cloth->lattice) < cloth->threads ||
           memcmp(cloth->pins, cloth->home_pins, (size_t)cloth->lattice.count * sizeof(bool)) != 0;
}

/* The speed across the cloth, from -1 to 1, of the eddies that pass each node of a row. */
static void find_eddies(const Cloth *cloth, Air air, double drift, float height)
{
    const int width = cloth->lattice.size.w;
    const float step = air.eddies / (width - 1), passed = (float)fmod(drift, 1);
    for (int col = 0; col < width; col++)
        cloth->eddies[col] = col * step + 0.5f * height - passed;
    random_noise_row(cloth->seed, -0.5 * drift, 1.3 * height + 0.1 * drift, step / 2, 0.9f,
                     cloth->eddies, width);
    for (int col = 0; col < width; col++)
        cloth->eddies[col] = sinf(2 * PI_F * cloth->eddies[col]);
}

/* Drag grows with the square of airspeed, but never does more in a tick than match the air. */
static Vec3 drag_on(const Cloth *cloth, int node, Vec3 wind, float lightness)
{
    const Vec3 airspeed = vec3_sub(wind, vectors_get(cloth->lattice.velocity, node));
    const Vec3 normal = vectors_get(cloth->normals, node);
    const float rate = lightness * vec3_length(airspeed), most = CLOTH_RATE / 2.0f;
    const float broadside = minf(BROADSIDE_DRAG * rate, most) * vec3_dot(airspeed, normal);
    return vec3_add(vec3_scale(normal, broadside),
                    vec3_scale(airspeed, minf(EDGEWISE_DRAG * rate, most)));
}

/* Two trains of waves cross under it, as strong as the hand has lately been quick. */
void cloth_billow(Cloth *cloth)
{
    const Lattice *lattice = &cloth->lattice;
    ClothRun *run = &cloth->run;
    const float speed =
        run->grip.count > 0 ? vec2_length(vectors_flat(lattice->velocity, run->grip.nodes[0])) : 0;
    const float stirred = saturate(speed / BILLOW_SPEED);
    run->stir = lerp(run->stir, stirred, CLOTH_TICK / (stirred > run->stir ? 0.15f : 1.5f));
    if (run->stir < 0.01f)
        return;
    const float phase = (float)fmod(run->ticks * 1.1 / CLOTH_RATE, 2 * PI);
    for (int node = 0; node < lattice->count; node++) {
        const Vec3 at = cloth->home[node];
        const float waves =
            sinf(15 * at.x + 7 * at.y - 5 * phase) + 0.7f * sinf(8 * at.x - 11 * at.y - 3 * phase);
        lattice->push.z[node] += BILLOW * run->stir * waves;
    }
}

void cloth_blow(Cloth *cloth)
{
    const Lattice *lattice = &cloth->lattice;
    const Size size = lattice->size;
    const Air air = layouts[cloth->scene].air;
    const double time = (double)cloth->run.ticks / CLOTH_RATE, mean = cloth->params[CLOTH_WIND];
    const float speed = (float)mean * (1 + 0.7f * random_noise(cloth->seed, 0.35 * time, 9));
    const float lightness = (float)(1 / cloth->params[CLOTH_MASS]);
    lattice_normals(lattice, cloth->normals);
    for (int row = 0; row < size.h; row++) {
        if (air.swirl > 0)
            find_eddies(cloth, air, 0.2 * mean * air.eddies * time, (float)row / size.h);
        for (int col = 0; col < size.w; col++) {
            const int node = row * size.w + col;
            Vec3 wind = vec3_scale(air.heading, speed);
            wind.z += air.swirl * speed * cloth->eddies[col];
            const Vec3 drag = drag_on(cloth, node, wind, lightness);
            vectors_set(lattice->push, node, vec3_add(vectors_get(lattice->push, node), drag));
        }
    }
}

/* clang-format off */
const Scene cloth_scenes[] = {
    [CLOTH_SHEET] = {"sheet", "a stretched sheet let go on a table, seen from above",
        .palette = &cloth_satin},
    [CLOTH_CURTAIN] = {"curtain", "pleats on a rail, in a draught",
        .presets = {{"stiffness", 70}, {"damping", 0.6}, {"rest", 1}, {"gravity", 4}, {"tear", 0.4},
                    {"wind", 0.8}, {"shear", 0.1}, {"bend", 0.0005}}},
    [CLOTH_FLAG] = {"flag", "a flag in a gusty wind",
        .presets = {{"stiffness", 80}, {"damping", 0.3}, {"rest", 1}, {"gravity", 2}, {"tear", 0.65},
                    {"wind", 3}, {"shear", 0.1}, {"bend", 0.004}},
        .palette = &cloth_bunting},
    [CLOTH_HEX] = {"hex", "a hexagonal lattice, taut between four pins", .ignores = "shear",
        .presets = {{"rest", 0.9}, {"damping", 0.8}, {"stiffness", 3}, {"bend", 0.04},
                    {"tear", 1}},
        .palette = &cloth_bunting},
    [CLOTH_PENDULUM] = {"pendulum", "a double elastic pendulum, and its trail", .manual = true,
        .ignores = "shear", .arrows_help = "push the last bob", .tool_help = "drag a bob",
        .presets = {{"stiffness", 70}, {"damping", 0.01}, {"rest", 1}, {"gravity", 1.5}, {"bend", 0}}},
    [CLOTH_SPRING] = {"spring", "one mass on one spring, and its trace", .manual = true, .dull = true,
        .ignores = "shear bend", .arrows_help = "push the mass", .tool_help = "drag the mass",
        .presets = {{"stiffness", 20}, {"damping", 0.1}, {"rest", 1}, {"gravity", 4}}},
};
/* clang-format on */
