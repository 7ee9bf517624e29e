/* The liquid's scenes: how each is filled, its tap and drain, and what the autopilot does. */
#include "liquid.h"

static const float SPACING = 0.5f;  /* cells between particles at rest */
static const float JITTER = 0.1f;   /* cells; a perfect lattice shears into stripes */
static const float FULLEST = 0.75f; /* the part of the open cells at which pouring stops */
static const float DRAIN_RATE = 3; /* pools a second, for each pool of excess */
static const float POOL_DRAG = 5; /* per second */

const Scene liquid_scenes[LIQUID_SCENES] = {
    [WAVES] = {"waves", "waves that break on a beach", .drawing = "beach",
               .presets = {{"depth", 0.32}, {"gravity", 1.5}}},
    [DAM] = {"dam", "a column collapses and surges along the floor", .manual = true},
    [FOUNTAIN] = {"fountain", "a jet falls into a bowl that overflows", .drawing = "fountain", .presets = {{"gravity", 1.5}, {"viscosity", 12}}},
    [HOURGLASS] = {"hourglass", "runs through; the up and down arrows turn it over",
                   .drawing = "hourglass", .presets = {{"gravity", 1.5}}},
    [CASCADE] = {"cascade", "a stream falls from basin to basin", .drawing = "cascade", .presets = {{"gravity", 1.5}, {"viscosity", 20}}},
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

/* The level of the liquid at some distance from the left wall, and its speed to the right there;
 * the speed falls to nothing at the floor. */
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
        for (int i = 0; i < count; i++) {
            const float part = (i + 0.5f) / count;
            add(liquid, vec2(x, part * top), vec2(part * column.speed, 0), 0);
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

/* A solitary wave, too steep to last, runs into the backwash of the one before. */
static Column swell_profile(const Liquid *liquid, float x)
{
    const float trough = 0.82f * liquid_param(liquid, DEPTH), crest = 0.36f, half_width = 0.16f;
    const float ahead = (x - 0.18f * liquid->world.hi.x) / half_width;
    const float shape = coshf(clampf(ahead < 0 ? ahead / 3 : ahead, -10, 10));
    const float rise = crest / (shape * shape);
    const float celerity = sqrtf(liquid_param(liquid, GRAVITY) * (trough + crest));
    const float drift = 2.2f * rise / (trough + rise) - 0.7f;
    return (Column){trough + rise, smoothstep(0, half_width, x) * celerity * drift};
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
        return (Box){{0.22f * width, 0}, {width, 0.33f}};
    if (liquid->scene == FOUNTAIN)
        return drawing_fit(drawing, (Box){{0.08f * width, 0}, {0.92f * width, 0.56f}}, 0);
    if (liquid->scene != SCENE_FILE)
        return drawing_fit(drawing, liquid->world, 0);
    if (!drawing->has_material) /* under the tap and above the pool */
        return drawing_fit(drawing, (Box){{0.08f * width, 0.14f}, {0.92f * width, 0.8f}}, 0.5f);
    if (!drawing->has_walls) /* with room to fall */
        return drawing_fit(drawing, (Box){{0.08f * width, 0.3f}, {0.92f * width, 0.95f}}, 0.8f);
    return drawing_fit(drawing, liquid->world, 0.5f);
}

static void add_tap(Liquid *liquid, Vec2 at, float speed, float aim, float width)
{
    liquid->taps[liquid->tap_count++] = (Spout){at, vec2_polar(speed, aim), width, .aim = aim};
}

static void fit_taps(Liquid *liquid)
{
    const Box stage = liquid->stage;
    const float size = box_size(stage).y;
    if (liquid->scene == FOUNTAIN) {
        /* Two, because in a plane a single upright jet falls back on itself. */
        const float speed = 1.3f * sqrtf(size), lean = 0.34f;
        add_tap(liquid, box_point(stage, vec2(0.445f, 1.04f)), speed, PI_F / 2 + lean, 0.028f * size);
        add_tap(liquid, box_point(stage, vec2(0.555f, 1.04f)), speed, PI_F / 2 - lean, 0.028f * size);
        liquid->brim = 0.25f * size;
    } else if (liquid->scene == CASCADE) {
        add_tap(liquid, box_point(stage, vec2(0.06f, 0.95f)), 0.35f * sqrtf(size), 0, 0.045f * size);
        liquid->brim = 0.14f * size;
    } else if (liquid->scene == SCENE_FILE && !liquid->drawing->has_material) {
        add_tap(liquid, box_point(liquid->world, vec2(0.5f, 0.98f)), 0.7f, -PI_F / 2, 0.05f);
        liquid->brim = 0.1f;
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
    fit_taps(liquid);
    liquid->run.cue = liquid->scene == WAVES ? -0.5 : 2;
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

/* Whatever liquid has come to lie in the mouth is blown out of it, or a jet would drown. */
static void clear_mouth(Liquid *liquid, Vec2 mouth, float radius, Vec2 velocity)
{
    const Flip *flip = &liquid->flip;
    for (Particle *particle = flip->particles; particle < flip->particles + flip->count; particle++) {
        const Vec2 offset = vec2_sub(particle->at, mouth);
        if (vec2_dot(offset, offset) < radius * radius)
            particle->velocity = velocity;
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
    clear_mouth(liquid, mouth, width * liquid->scale / 2 + 1, liquid_to_cells(liquid, spout->velocity));
    while (spout->owed >= SPACING) {
        spout->owed -= SPACING;
        const Vec2 middle = vec2_add(mouth, vec2_scale(along, spout->owed));
        for (int i = 0; i < abreast && liquid->flip.count < limit; i++)
            add(liquid, vec2_add(middle, vec2_scale(across, (i - (abreast - 1) / 2.0f) * SPACING)),
                spout->velocity, 0);
    }
    return liquid->flip.count > before;
}

/* In two dimensions a jet would dig a shallow pool out to the floor, so the pool takes up motion
 * as a deep one would. Each half of it leaks in proportion to what it holds above the brim. */
static bool drain(Liquid *liquid)
{
    Flip *flip = &liquid->flip;
    const int before = flip->count;
    const float brim = liquid->brim * liquid->scale, half = flip->size.w / 2.0f;
    const float keep = expf(-POOL_DRAG * (float)LIQUID_TICK);
    int held[2] = {0};
    for (int i = 0; i < flip->count; i++) {
        Particle *particle = &flip->particles[i];
        held[particle->at.x > half] += particle->at.y < 1.5f * brim;
        if (particle->at.y < brim)
            particle->velocity = vec2_scale(particle->velocity, keep);
    }
    for (int side = 0; side < 2; side++) {
        const float excess = held[side] / (FLIP_PER_CELL * half * brim) - 1;
        flip_thin(flip, (Box){{side * half, 0}, {(side + 1) * half, brim}},
                  DRAIN_RATE * maxf(excess, 0) * (float)LIQUID_TICK);
    }
    return flip->count < before;
}

bool liquid_plumb(Liquid *liquid)
{
    const float flow = liquid_param(liquid, FLOW);
    if (liquid->tap_count == 0 || flow == 0 || liquid->run.overturned)
        return false;
    bool flowed = drain(liquid);
    for (int i = 0; i < liquid->tap_count; i++)
        flowed |= liquid_spout(liquid, &liquid->taps[i], flow);
    return flowed;
}

/* A wide paddle at the left wall heaves one wave after another. It waits for the backwash to pile
 * up there, as one pushes a swing, and pushes less when the sea is already rough. */
static void make_waves(Liquid *liquid)
{
    const float stroke = 0.65f, patience = 1.5f; /* seconds */
    struct LiquidRun *run = &liquid->run;
    const Vec2 at = {0.1f, 0.6f * liquid_param(liquid, DEPTH)};
    if (run->time > run->cue + 2) {
        const Vec2 gauge = liquid_to_cells(liquid, vec2(0.25f, at.y / 2));
        if (grid_lerp(liquid->flip.u, gauge.x, gauge.y) > 0 || run->time > run->cue + 2 + patience)
            run->cue = run->time;
    }
    const float phase = (float)(run->time - run->cue) / stroke;
    if (phase > 0 && phase < 1) {
        const float speed = 0.55f * sqrtf(liquid_param(liquid, GRAVITY)) * (1 + 0.6f*random_noise(2, run->cue, 0));
        liquid->paddle = (Paddle){at, {speed, 0}, 0.5f, 10 * sinf(PI_F * phase)};
    }
}

/* A pair of jets opens and closes, and leans as one. */
static void sway_taps(Liquid *liquid)
{
    const float lean = 0.15f * random_noise(1, liquid->run.time / 3, 0); /* radians */
    const float spread = 0.06f * (float)sin(1.3 * liquid->run.time);
    for (int i = 0; i < liquid->tap_count; i++) {
        Spout *tap = &liquid->taps[i];
        tap->velocity = vec2_polar(vec2_length(tap->velocity), tap->aim + lean + (i ? -spread : spread));
    }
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
        liquid->run.overturned ^= is_cue(liquid, 0.17f);
        return;
    }
    liquid->run.overturned = false;
    if (liquid->scene == WAVES)
        make_waves(liquid);
    else if (liquid->tap_count > 0)
        sway_taps(liquid);
    else if (liquid->scene != SCENE_FILE || !liquid->drawing->has_walls)
        replay(liquid);
    else
        rock(liquid, controls);
}
