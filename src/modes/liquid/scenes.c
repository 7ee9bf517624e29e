/* The liquid's scenes: where each one's walls, liquid and taps start, and refilling on a resize. */
#include "state.h"

static const float JITTER = 0.1f; /* cells; a perfect lattice shears into stripes */

void liquid_add(Liquid *liquid, Vec2 at, Vec2 velocity)
{
    at.x += random_between(&liquid->random, -JITTER, JITTER);
    at.y += random_between(&liquid->random, -JITTER, JITTER);
    flip_add(&liquid->flip, (Particle){at, liquid_to_cells(liquid, velocity),
                                       .tag = random_unit(&liquid->random)});
}

/* Each file of particles is stretched to end at the surface, so even a wave that is lower than a
 * cell has its true shape. */
void liquid_fill(Liquid *liquid, Profile *profile)
{
    float owed = 0.5f;
    for (int file = 0; file < liquid->flip.size.w / SPACING; file++) {
        const float x = (file + 0.5f) * SPACING;
        const Column column = profile(liquid, x / liquid->scale);
        const float top = saturate(column.level) * liquid->scale;
        const int count = (int)(owed + top / SPACING);
        owed += top / SPACING - count;
        for (int i = 0; i < count; i++) {
            const float part = (i + 0.5f) / count;
            liquid_add(liquid, vec2(x, part * top), vec2(column.speed, 0));
        }
    }
}

static Column dam_profile(const Liquid *liquid, float x)
{
    return (Column){x < liquid_param(liquid, WIDTH) ? liquid_param(liquid, HEIGHT) : 0, 0};
}

static Column slosh_profile(const Liquid *liquid, float x)
{
    const float wave = liquid_param(liquid, AMPLITUDE) * cosf(PI_F * x / liquid->world.hi.x);
    return (Column){liquid_param(liquid, DEPTH) + wave, 0};
}

static Column pool_profile(const Liquid *liquid, float x)
{
    (void)x;
    return (Column){liquid->brim, 0};
}

static Box find_stage(const Liquid *liquid)
{
    const Drawing *drawing = liquid->drawing;
    const float width = liquid->world.hi.x, left = 0.06f * width, right = width - left;
    if (liquid->scene == FOUNTAIN)
        return drawing_fit(drawing, (Box){{left, 0}, {right, 0.56f}}, 0);
    if (liquid->scene == CASCADE)
        return box_sized(width, 0.85f);
    if (liquid->scene == CUP)
        return drawing_fit(drawing, box_sized(width, 0.97f), 0);
    if (liquid->scene != SCENE_FILE)
        return drawing_fit(drawing, liquid->world, 0);
    if (!drawing->has_material) /* under the tap and above the pool */
        return drawing_fit(drawing, (Box){{left, 0.16f}, {right, 0.8f}}, 0.5f);
    if (!drawing->has_walls) /* with room to fall */
        return drawing_fit(drawing, (Box){{left, 0.3f}, {right, 0.95f}}, 0.8f);
    /* Clear of the tank, which would put a lid on a cup and a plug in a funnel. */
    return drawing_fit(drawing, (Box){{left, 0.1f}, {right, 0.9f}}, 0.5f);
}

static void add_tap(Liquid *liquid, Vec2 at, float speed, float aim, float width)
{
    liquid->taps[liquid->tap_count++] = (Spout){at, vec2_polar(speed, aim), width, .aim = aim};
}

/* Jets come in pairs, because in a plane a single upright one falls back on itself. */
static void fit_fountain(Liquid *liquid)
{
    const Box stage = liquid->stage;
    const float size = box_size(stage).y, pace = sqrtf(size);
    liquid->brim = 0.22f * size;
    for (int side = -1; side <= 1; side += 2) {
        add_tap(liquid, box_point(stage, vec2(0.5f + side * 0.055f, 1.04f)), 1.42f * pace,
                PI_F / 2 - side * 0.38f, 0.028f * size);
        add_tap(liquid, box_point(stage, vec2(0.5f + side * 0.06f, 0.85f)), 0.75f * pace,
                PI_F / 2 - side * 0.75f, 0.014f * size);
    }
}

static void fit_taps(Liquid *liquid)
{
    if (liquid->scene == FOUNTAIN) {
        fit_fountain(liquid);
    } else if (liquid->scene == CASCADE) {
        add_tap(liquid, vec2(0.02f, 0.885f), 0.35f, 0, 0.06f);
        liquid->brim = 0.17f;
    } else if (!liquid->drawing->has_material) {
        add_tap(liquid, box_point(liquid->world, vec2(0.5f, 0.98f)), 0.7f, -PI_F / 2, 0.05f);
        liquid->brim = 0.1f;
    }
}

static void launch_ball(Liquid *liquid)
{
    const RestShape *rest_shape = &liquid->rest_shape;
    const float width = liquid->world.hi.x;
    if (liquid->scene == WAVES)
        liquid_float_ball(liquid, 0.68f * width);
    else if (liquid->scene == CASCADE)
        liquid_float_ball(liquid, 0.35f * width);
    else if (liquid->scene == SCENE_FILE && liquid->drawing && liquid->drawing->has_walls &&
             rest_shape->count > 0)
        liquid_float_ball(liquid, rest_shape->homes[rest_shape->count / 2].x / liquid->scale);
}

void liquid_stage(Liquid *liquid, Arena *arena)
{
    if (liquid->drawing) {
        liquid->stage = find_stage(liquid);
        scenery_place(&liquid->scenery, liquid->drawing, liquid->stage);
        flip_set_walls(&liquid->flip, &liquid->scenery);
        liquid_cast(liquid, arena);
        fit_taps(liquid);
    }
    if (liquid->scene == WAVES)
        liquid_stage_surf(liquid);
    else if (liquid->scene == DAM)
        liquid_fill(liquid, dam_profile);
    else if (liquid->scene == SLOSH)
        liquid_fill(liquid, slosh_profile);
    else if (liquid->tap_count > 0)
        liquid_fill(liquid, pool_profile);
    liquid->scenery.changed = false;
    flip_survey(&liquid->flip);
    launch_ball(liquid);
}

/* The tank's and the stage's edges along one axis. A resize stretches each of the three parts by
 * itself, so that liquid stays in its vessel. */
typedef struct {
    float at[4];
} Edges;

static Edges edges_of(const Liquid *liquid, bool across)
{
    const Box stage = liquid->stage;
    const float scale = liquid->scale;
    if (across)
        return (Edges){{0, stage.lo.x * scale, stage.hi.x * scale, liquid->flip.size.w}};
    return (Edges){{0, stage.lo.y * scale, stage.hi.y * scale, liquid->flip.size.h}};
}

static int part_of(Edges edges, float at)
{
    return (at >= edges.at[1]) + (at >= edges.at[2]);
}

static float stretch(Edges from, Edges to, float at)
{
    const int part = part_of(from, at);
    return (to.at[part + 1] - to.at[part]) / maxf(from.at[part + 1] - from.at[part], 1e-6f);
}

static float map(Edges from, Edges to, float at)
{
    const int part = part_of(from, at);
    return to.at[part] + (at - from.at[part]) * stretch(from, to, at);
}

/* Spray is not copied, and walls fall on other cells, so many resizes would empty the tank. */
static void make_up_count(Liquid *liquid, int wanted)
{
    Flip *flip = &liquid->flip;
    const int copied = flip->count;
    if (copied > wanted)
        flip_thin(flip, box_sized(flip->size.w, flip->size.h), 1 - (float)wanted / copied);
    for (int i = copied; copied > 0 && i < min_int(wanted, flip->capacity); i++) {
        Particle twin = flip->particles[random_below(&liquid->random, copied)];
        twin.at.x = floorf(twin.at.x) + random_between(&liquid->random, JITTER, 1 - JITTER);
        twin.at.y = floorf(twin.at.y) + random_between(&liquid->random, JITTER, 1 - JITTER);
        flip_add(flip, twin);
    }
}

void liquid_transfer(Liquid *liquid, const Liquid *old)
{
    const Flip *from = &old->flip;
    const Edges new_x = edges_of(liquid, true), new_y = edges_of(liquid, false);
    const Edges old_x = edges_of(old, true), old_y = edges_of(old, false);
    for (int row = 0; row < liquid->flip.size.h / SPACING; row++) {
        for (int file = 0; file < liquid->flip.size.w / SPACING; file++) {
            const Vec2 at = vec2((file + 0.5f) * SPACING, (row + 0.5f) * SPACING);
            const Vec2 was = {map(new_x, old_x, at.x), map(new_y, old_y, at.y)};
            if (grid_lerp(from->fullness, was.x - 0.5f, was.y - 0.5f) <= FLIP_SURFACE)
                continue;
            liquid_add(liquid, at, liquid_to_world(old, flip_velocity(from, was)));
        }
    }
    double wanted = 0;
    for (int i = 0; i < from->count; i++)
        wanted += stretch(old_x, new_x, from->particles[i].at.x) *
                  stretch(old_y, new_y, from->particles[i].at.y);
    make_up_count(liquid, (int)fmin(wanted + 0.5, liquid->flip.capacity));
}
