/* The liquid's scenes: how each is filled, its tap and drain, and what the autopilot does. */
#include "liquid.h"

static const float SPACING = 0.5f;  /* cells between particles at rest */
static const float JITTER = 0.1f;   /* cells; a perfect lattice shears into stripes */
static const float FULLEST = 0.75f; /* the part of the open cells at which pouring stops */
static const float DRAIN_RATE = 6;  /* tank widths of liquid a second, for each height of excess */

const Scene liquid_scenes[LIQUID_SCENES] = {
    [WAVES] = {"waves", "waves that break on a beach", .drawing = "beach",
               .presets = {{"depth", 0.3}}},
    [DAM] = {"dam", "a column collapses and surges along the floor", .manual = true},
    [FOUNTAIN] = {"fountain", "a jet falls into a bowl that overflows", .drawing = "fountain"},
    [HOURGLASS] = {"hourglass", "runs through; the up and down arrows turn it over",
                   .drawing = "hourglass", .presets = {{"gravity", 1.5}}},
    [CASCADE] = {"cascade", "a stream falls from basin to basin", .drawing = "cascade"},
    [SLOSH] = {"slosh", "the first standing wave of the tank", .manual = true},
    [CUP] = {"cup", "a tipped cup pours into a glass", .drawing = "cup"},
    [TUBE] = {"tube", "finds one level in vessels that are joined", .drawing = "tube"},
};

static float jitter(Liquid *liquid)
{
    return random_between(&liquid->random, -JITTER, JITTER);
}

/* `at` is in cells, and `velocity` in heights a second. */
static void add(Liquid *liquid, Vec2 at, Vec2 velocity, float foam)
{
    at.x += jitter(liquid);
    at.y += jitter(liquid);
    flip_add(&liquid->flip, (Particle){at, liquid_to_cells(liquid, velocity), foam});
}

/* The level of the liquid at some distance from the left wall, and its speed to the right. */
typedef struct {
    float level, speed;
} Column;

typedef Column Profile(const Liquid *liquid, float x);

/* Each file of particles is stretched to end at the surface, so even a wave that is lower than a
 * cell has its true shape. */
static void fill_profile(Liquid *liquid, Profile *profile)
{
    float owed = 0.5f;
    for (int file = 0; file < liquid->flip.size.w / SPACING; file++) {
        const float x = (file + 0.5f) * SPACING;
        const Column column = profile(liquid, x / liquid->scale);
        const float top = saturate(column.level) * liquid->scale;
        const int count = (int)(owed + top / SPACING);
        owed += top / SPACING - count;
        for (int i = 0; i < count; i++)
            add(liquid, vec2(x, (i + 0.5f) * top / count), vec2(column.speed, 0), 0);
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

/* A solitary wave, too high to last, on its way to the beach. */
static Column swell_profile(const Liquid *liquid, float x)
{
    const float depth = liquid_param(liquid, DEPTH), crest = 0.3f, half_width = 0.22f;
    const float shape = coshf(minf(fabsf(x - 0.22f * liquid->world.hi.x) / half_width, 10));
    const float rise = crest / (shape * shape);
    const float celerity = sqrtf(liquid_param(liquid, GRAVITY) * (depth + crest));
    const float from_wall = smoothstep(0, half_width, x);
    return (Column){depth - 0.04f + rise, from_wall * celerity * rise / (depth + rise)};
}

static Column pool_profile(const Liquid *liquid, float x)
{
    (void)x;
    return (Column){liquid->brim, 0};
}

/* Fills the cells that the drawing marks as material. */
static void fill_drawing(Liquid *liquid)
{
    for (int y = 0; y < liquid->flip.size.h; y++) {
        for (int x = 0; x < liquid->flip.size.w; x++) {
            if (scenery_at(&liquid->scenery, x, y) != STUFF_MATERIAL)
                continue;
            for (int i = 0; i < FLIP_PER_CELL; i++)
                add(liquid, vec2(x + (i & 1 ? 0.75f : 0.25f), y + (i & 2 ? 0.75f : 0.25f)),
                    vec2(0, 0), 0);
        }
    }
}

static Box find_stage(const Liquid *liquid)
{
    const Drawing *drawing = liquid->drawing;
    const float width = liquid->world.hi.x;
    if (liquid->scene == WAVES)
        return (Box){{0.3f * width, 0}, {width, 0.36f}};
    if (liquid->scene == FOUNTAIN)
        return drawing_fit(drawing, (Box){{0.15f * width, 0}, {0.85f * width, 0.42f}}, 0);
    if (liquid->scene != SCENE_FILE)
        return drawing_fit(drawing, liquid->world, 0);
    if (!drawing->has_material) /* under the tap and above the pool */
        return drawing_fit(drawing, (Box){{0.08f * width, 0.14f}, {0.92f * width, 0.8f}}, 0.5f);
    if (!drawing->has_walls) /* with room to fall */
        return drawing_fit(drawing, (Box){{0.08f * width, 0.3f}, {0.92f * width, 0.95f}}, 0.8f);
    return drawing_fit(drawing, liquid->world, 0.5f);
}

static void fit_tap(Liquid *liquid)
{
    const Box stage = liquid->stage;
    const float size = box_size(stage).y;
    if (liquid->scene == FOUNTAIN) {
        liquid->tap = (Spout){box_point(stage, vec2(0.5f, 1.04f)), {0, 1.55f}, 0.045f, 0};
        liquid->brim = 0.3f * size;
    } else if (liquid->scene == CASCADE) {
        liquid->tap = (Spout){box_point(stage, vec2(0.02f, 0.95f)), {0.6f, 0}, 0.07f * size, 0};
        liquid->brim = 0.12f * size;
    } else if (liquid->scene == SCENE_FILE && !liquid->drawing->has_material) {
        liquid->tap = (Spout){box_point(liquid->world, vec2(0.5f, 0.98f)), {0, -0.7f}, 0.06f, 0};
        liquid->brim = 0.08f;
    }
}

void liquid_stage(Liquid *liquid)
{
    if (liquid->drawing) {
        liquid->stage = find_stage(liquid);
        scenery_place(&liquid->scenery, liquid->drawing, liquid->stage);
        flip_set_walls(&liquid->flip, &liquid->scenery);
        fill_drawing(liquid);
    }
    liquid->scenery.changed = false;
    fit_tap(liquid);
    liquid->run.cue = 2;
    if (liquid->scene == WAVES)
        fill_profile(liquid, swell_profile);
    else if (liquid->scene == DAM)
        fill_profile(liquid, dam_profile);
    else if (liquid->scene == SLOSH)
        fill_profile(liquid, slosh_profile);
    else if (liquid->scene != SCENE_FILE)
        fill_profile(liquid, pool_profile);
}

/* Along one axis, takes the stage to the old stage and each margin to the old margin. */
static float map_axis(float at, const float edges[4], const float old[4])
{
    const int part = (at >= edges[1]) + (at >= edges[2]);
    return lerp(old[part], old[part + 1],
                (at - edges[part]) / maxf(edges[part + 1] - edges[part], 1e-6f));
}

static Vec2 map_point(const Liquid *liquid, const Liquid *old, Vec2 at)
{
    const Box a = liquid->stage, b = old->stage;
    return vec2(map_axis(at.x, (float[]){0, a.lo.x, a.hi.x, liquid->world.hi.x},
                         (float[]){0, b.lo.x, b.hi.x, old->world.hi.x}),
                map_axis(at.y, (float[]){0, a.lo.y, a.hi.y, 1}, (float[]){0, b.lo.y, b.hi.y, 1}));
}

void liquid_transfer(Liquid *liquid, const Liquid *old)
{
    const Flip *from = &old->flip;
    for (int row = 0; row < liquid->flip.size.h / SPACING; row++) {
        for (int file = 0; file < liquid->flip.size.w / SPACING; file++) {
            const Vec2 at = vec2((file + 0.5f) * SPACING, (row + 0.5f) * SPACING);
            const Vec2 was =
                liquid_to_cells(old, map_point(liquid, old, vec2_scale(at, 1 / liquid->scale)));
            if (grid_lerp(from->fullness, was.x - 0.5f, was.y - 0.5f) <= 0.5f)
                continue;
            const Vec2 velocity = {grid_lerp(from->u, was.x, was.y - 0.5f),
                                   grid_lerp(from->v, was.x - 0.5f, was.y)};
            add(liquid, at, vec2_scale(velocity, 1 / old->scale), 0);
        }
    }
}

bool liquid_spout(Liquid *liquid, Spout *spout, float flow)
{
    const int before = liquid->flip.count;
    const int limit = (int)(FULLEST * FLIP_PER_CELL * liquid->flip.room);
    const float speed = vec2_length(spout->velocity), width = spout->width * flow;
    if (speed * width == 0)
        return false;
    const Vec2 along = vec2_scale(spout->velocity, 1 / speed), across = {-along.y, along.x};
    const int abreast = (int)ceilf(width * liquid->scale / SPACING);
    const Vec2 mouth = liquid_to_cells(liquid, spout->at);
    spout->owed += speed * liquid->scale * (float)LIQUID_TICK;
    /* The stream is laid down behind the mouth, and the coming tick takes it through. */
    while (spout->owed >= SPACING) {
        spout->owed -= SPACING;
        const Vec2 middle = vec2_add(mouth, vec2_scale(along, spout->owed));
        for (int i = 0; i < abreast && liquid->flip.count < limit; i++)
            add(liquid, vec2_add(middle, vec2_scale(across, (i - (abreast - 1) / 2.0f) * SPACING)),
                spout->velocity, 0);
    }
    return liquid->flip.count > before;
}

/* Each half of the pool leaks in proportion to how far it stands above the brim at its wall. */
static bool drain(Liquid *liquid)
{
    Flip *flip = &liquid->flip;
    const int before = flip->count;
    const float brim = liquid->brim * liquid->scale, half = flip->size.w / 2.0f;
    for (int side = 0; side < 2; side++) {
        int level = 0;
        while (level < flip->size.h &&
               grid_row(flip->fullness, level)[side * (flip->size.w - 1)] > 0.5f)
            level++;
        const float excess = saturate((level - brim - 1) / brim);
        flip_thin(flip, (Box){{side * half, 0}, {(side + 1) * half, brim}},
                  DRAIN_RATE * excess * (float)LIQUID_TICK / 4);
    }
    return flip->count < before;
}

bool liquid_plumb(Liquid *liquid)
{
    const float flow = liquid_param(liquid, FLOW);
    if (liquid->tap.width * flow == 0 || liquid->run.overturned)
        return false;
    const bool drained = drain(liquid);
    return liquid_spout(liquid, &liquid->tap, flow) || drained;
}

/* A wide paddle at the left wall heaves one wave after another, no two alike. */
static void make_waves(Liquid *liquid)
{
    const float stroke = 0.55f; /* seconds */
    struct LiquidRun *run = &liquid->run;
    const float phase = (float)(run->time - run->cue) / stroke;
    if (phase > 1)
        run->cue = run->time + random_between(&liquid->random, 2, 3);
    else if (phase > 0)
        liquid->paddle = (Paddle){
            {0.12f * liquid->world.hi.x, 0.2f}, {1.5f, 0.4f}, 0.45f, 12 * sinf(PI_F * phase)};
}

static void sway_tap(Liquid *liquid, float straight, float sway)
{
    const float angle = straight + sway * random_noise(1, liquid->run.time / 1.5, 0);
    liquid->tap.velocity = vec2_polar(vec2_length(liquid->tap.velocity), angle);
}

/* True once each time that the liquid has settled, or has had long enough to. */
static bool is_cue(Liquid *liquid, float calm)
{
    struct LiquidRun *run = &liquid->run;
    const double patience = 20, shortest = 4; /* seconds */
    if (run->time < run->cue || (run->unrest > calm && run->time < run->cue + patience))
        return false;
    run->cue = run->time + shortest;
    return true;
}

/* Lets the liquid seep away, and fills the drawing again. */
static void replay(Liquid *liquid)
{
    struct LiquidRun *run = &liquid->run;
    run->emptying |= is_cue(liquid, 0.06f);
    if (!run->emptying)
        return;
    Flip *flip = &liquid->flip;
    const float seepage =
        0.25f * liquid->scale * liquid->scale * FLIP_PER_CELL * (float)LIQUID_TICK;
    flip_thin(flip, box_sized(flip->size.w, flip->size.h), seepage / max_int(flip->count, 1));
    run->quiet = 0;
    if (flip->count == 0) {
        fill_drawing(liquid);
        run->emptying = run->overturned = false;
        run->cue = run->time + 4;
    }
}

/* Rocks the tank once, without spilling much. */
static void rock(Liquid *liquid, Controls *controls)
{
    is_cue(liquid, 0.01f);
    const float phase = (float)(liquid->run.time - liquid->run.cue) + 4;
    if (phase < 1)
        controls->arrows.x = 0.3f * sinf(2 * PI_F * phase);
}

void liquid_autopilot(void *state, Controls *controls)
{
    Liquid *liquid = state;
    if (liquid->scene == HOURGLASS) {
        liquid->run.overturned ^= is_cue(liquid, 0.1f);
        return;
    }
    liquid->run.overturned = false;
    if (liquid->scene == WAVES)
        make_waves(liquid);
    else if (liquid->scene == FOUNTAIN)
        sway_tap(liquid, PI_F / 2, 0.5f);
    else if (liquid->scene == CASCADE)
        sway_tap(liquid, 0, 0.8f);
    else if (liquid->tap.width > 0)
        sway_tap(liquid, -PI_F / 2, 1);
    else if (liquid->scene != SCENE_FILE || !liquid->drawing->has_walls)
        replay(liquid);
    else
        rock(liquid, controls);
}
