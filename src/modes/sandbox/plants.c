/* The sandbox mode's plants. A seed on moist soil sprouts into a tree of segments, whose plan is
 * drawn at random. The plant grows while it has water, flowers, drops seeds, and in the end
 * withers. It bends in the wind as one damped spring, and pushes nothing. Lengths are in cells, and
 * all of this is tuned by eye. */
#include "world.h"

enum { NO_PARENT = -1 };
enum { MAX_SEEDS = 120 }; /* flowers drop no more, or seeds on dry ground would pile up for ever */
enum { MIN_STEM_SEGMENTS = 4, MAX_STEM_SEGMENTS = 8, BRANCH_SEGMENTS = 2 };
static const float STEM_LENGTH = 3.6f, LEAF_LENGTH = 4.6f, FLOWER_LENGTH = 2.4f;
static const float STEM_WANDER = 0.14f, LEAF_ANGLE = 1, BRANCH_ANGLE = 0.8f; /* radians */
static const float BRANCH_CHANCE = 0.3f;
static const float GROWTH_SPEED = 1.8f;     /* cells per second */
static const float MIN_SPACING = 8;         /* between two roots */
static const float MAX_SPROUTING_DEPTH = 5; /* of water */
static const float MIN_MOISTURE = 0.02f;
/* The mean times for a seed on moist soil to sprout, or to rot if it has no room, and between two
 * seeds from a flower. */
static const float SPROUT_SECONDS = 1, ROT_SECONDS = 25, SEEDING_SECONDS = 22;
static const float MIN_LIFE_SECONDS = 70, MAX_LIFE_SECONDS = 200, MAX_DRY_SECONDS = 15;
static const float WITHER_SECONDS = 4; /* the mean for a segment to dry, and then to shrink away */
static const float SEED_SPEED = 75;    /* cells per second, at most */
/* Cells of water for each cell of growth, and for each second of life. */
static const float WATER_PER_LENGTH = 0.08f, WATER_PER_SECOND = 0.02f;
static const float ROOT_REACH = 40;
/* The spring's frequency in radians per second and its damping ratio, and the bend at each joint in
 * a wind of one stage height per second. */
static const float SWAY_FREQUENCY = 3.5f, SWAY_DAMPING = 0.2f, WIND_BEND = 0.2f, MAX_BEND = 0.22f;
static const float GUST_RATE = 0.35f, GUST_WIDTH = 40, GUST_STRENGTH = 2;

static int add_segment(Plant *plant, PlantOrgan organ, int parent, float angle, float length)
{
    if (plant->segment_count == MAX_PLANT_SEGMENTS)
        return parent;
    plant->segments[plant->segment_count] =
        (PlantSegment){.organ = organ,
                       .parent = parent,
                       .material = (uint8_t)sandbox_materials[plant->seed].sprouts_into,
                       .rest_angle = angle,
                       .full_length = length,
                       .base = plant->root,
                       .tip = plant->root};
    return plant->segment_count++;
}

static void plan_plant(Plant *plant, Random *random)
{
    const int height =
        MIN_STEM_SEGMENTS + random_below(random, MAX_STEM_SEGMENTS - MIN_STEM_SEGMENTS + 1);
    for (int i = 0; i < height; i++)
        add_segment(plant, PLANT_STEM, i - 1, random_between(random, -STEM_WANDER, STEM_WANDER),
                    STEM_LENGTH);
    add_segment(plant, PLANT_FLOWER, height - 1, 0, FLOWER_LENGTH);
    float side = random_below(random, 2) ? 1 : -1;
    for (int i = 0; i < height - 2; i++) {
        side = -side;
        if (i < 2 || random_unit(random) > BRANCH_CHANCE) {
            add_segment(plant, PLANT_LEAF, i, side * LEAF_ANGLE, LEAF_LENGTH);
            continue;
        }
        int tip = add_segment(plant, PLANT_STEM, i, side * BRANCH_ANGLE, STEM_LENGTH);
        for (int j = 1; j < BRANCH_SEGMENTS; j++)
            tip = add_segment(plant, PLANT_STEM, tip, -side * BRANCH_ANGLE / 2, STEM_LENGTH);
        add_segment(plant, PLANT_FLOWER, tip, 0, FLOWER_LENGTH);
    }
}

static float moisture_under(const Sandbox *sandbox, Vec2 point)
{
    return maxf(*sandbox_cell_at(sandbox->garden.moisture, vec2(point.x, point.y - 1)),
                *sandbox_cell_at(sandbox->garden.moisture, vec2(point.x, point.y - 3)));
}

static bool has_room(const Garden *garden, Vec2 point)
{
    for (int i = 0; i < garden->count; i++)
        if (vec2_distance(garden->plants[i].root, point) < MIN_SPACING)
            return false;
    return garden->count < MAX_PLANTS;
}

static bool is_freezing(const Sandbox *sandbox)
{
    return sandbox_param(sandbox, AMBIENT_PARAM) < 0;
}

static void update_seed(void *context, const Carrier *seed)
{
    Sandbox *sandbox = context;
    Garden *garden = &sandbox->garden;
    Random *random = &sandbox->random;
    garden->seed_count++;
    if (seed->kind != CARRIER_RESTING_GRAIN || is_freezing(sandbox) ||
        moisture_under(sandbox, seed->position) < MIN_MOISTURE)
        return;
    garden->is_changing = true;
    const Vec2 above = {seed->position.x, seed->position.y + MAX_SPROUTING_DEPTH};
    const bool sprouts =
        has_room(garden, seed->position) &&
        *sandbox_cell_at(sandbox->flip.liquid_fraction, above) < FLIP_SURFACE_FRACTION;
    if (random_unit(random) > SOIL_UPDATE_SECONDS / (sprouts ? SPROUT_SECONDS : ROT_SECONDS))
        return;
    if (sprouts) {
        Plant *plant = &garden->plants[garden->count++];
        *plant =
            (Plant){.root = {seed->position.x, seed->position.y - 0.5f}, .seed = *seed->material};
        plant->variety = random_below(random, UINT8_MAX);
        plant->seconds_left = random_between(random, MIN_LIFE_SECONDS, MAX_LIFE_SECONDS);
        plan_plant(plant, random);
    }
    sandbox_convert(sandbox, seed, MATERIAL_NONE, NAN);
}

void sandbox_update_seeds(Sandbox *sandbox)
{
    const MaterialSet seeds = sandbox->thermal.materials & sandbox->material_sets.seeds;
    const bool is_soaking = sandbox->sand.resting_count + sandbox->garden.count > 0 &&
                            sandbox_update_moisture(sandbox, SOIL_UPDATE_SECONDS);
    sandbox->garden.is_changing = is_soaking && seeds;
    sandbox->garden.seed_count = 0;
    if (seeds)
        carriers_visit(sandbox, seeds, update_seed, sandbox);
}

/* The roots take the nearest water. If none is in reach, the soil's moisture is enough. */
static void drink(Sandbox *sandbox, Plant *plant)
{
    const Flip *flip = &sandbox->flip;
    int nearest = -1;
    float min_distance = ROOT_REACH;
    for (int i = 0; i < flip->particle_count; i++) {
        const float distance = vec2_distance(flip->particles[i].position, plant->root);
        if (flip->particles[i].kind == MATERIAL_WATER && distance < min_distance &&
            sandbox_has_line_of_sight(sandbox, plant->root, flip->particles[i].position)) {
            nearest = i;
            min_distance = distance;
        }
    }
    plant->thirst -= PARTICLE_AREA;
    if (nearest >= 0) {
        const Carrier water = particle_carrier(flip, nearest);
        sandbox_convert(sandbox, &water, MATERIAL_NONE, NAN);
    }
}

static void sway(const Sandbox *sandbox, Plant *plant, float dt)
{
    const Vec2 crown = plant->segments[min_int(MIN_STEM_SEGMENTS, plant->segment_count) - 1].tip;
    const double time = sandbox->run_state.ticks * SANDBOX_TICK_SECONDS;
    const float gust =
        1 + GUST_STRENGTH * random_noise(0, plant->root.x / GUST_WIDTH - GUST_RATE * time, 0.5);
    Vec2 flow = {gust * *sandbox_cell_at(sandbox->wind, crown) / sandbox->cells_per_height, 0};
    if (*sandbox_cell_at(sandbox->flip.liquid_fraction, crown) > FLIP_SURFACE_FRACTION)
        flow = sandbox_cells_to_heights(sandbox, flip_velocity_at(&sandbox->flip, crown));
    const Paddle *hand = &sandbox->grab.paddle;
    if (hand->drag_rate > 0 &&
        segment_distance(hand->position, plant->root, crown) < 2 * hand->radius)
        flow = sandbox_cells_to_heights(sandbox, vec2(hand->velocity.x + hand->velocity.y, 0));
    const float target = clampf(-WIND_BEND * flow.x, -MAX_BEND, MAX_BEND);
    plant->bend_rate +=
        dt * SWAY_FREQUENCY *
        (SWAY_FREQUENCY * (target - plant->bend) - 2 * SWAY_DAMPING * plant->bend_rate);
    plant->bend += dt * plant->bend_rate;
}

static void drop_seed(Sandbox *sandbox, const Plant *plant, Vec2 point, float speed)
{
    const float mass = sandbox_materials[plant->seed].density;
    const float enthalpy = sandbox_new_enthalpy(sandbox, plant->seed);
    const Vec2 velocity = {random_between(&sandbox->random, -speed, speed), speed / 2};
    sandbox_escape(sandbox, -mass, -mass * enthalpy); /* a plant is made from the air */
    sandbox_spawn(sandbox, plant->seed, mass, enthalpy, point, velocity);
}

static void live(Sandbox *sandbox, Plant *plant, PlantSegment *segment, float dt)
{
    const bool is_blocked = !box_contains(sandbox->scene_map.world, segment->tip) ||
                            sandbox->sand.solid_ids[sandbox_cell_index(sandbox, segment->tip)];
    const bool can_grow =
        plant->dry_seconds == 0 && !is_blocked &&
        (segment->parent == NO_PARENT || plant->segments[segment->parent].growth == 1);
    const float growth =
        can_grow ? minf(GROWTH_SPEED * dt / segment->full_length, 1 - segment->growth) : 0;
    segment->growth = minf(segment->growth + growth, 1);
    plant->thirst += WATER_PER_LENGTH * growth * segment->full_length;
    if (segment->organ == PLANT_FLOWER && segment->growth == 1 &&
        sandbox->garden.seed_count < MAX_SEEDS &&
        random_unit(&sandbox->random) < dt / SEEDING_SECONDS)
        drop_seed(sandbox, plant, segment->tip, SEED_SPEED);
}

/* A withered plant shrinks from its tips. Returns whether any of the plant is left. */
static bool update_segments(Sandbox *sandbox, Plant *plant, float dt)
{
    const MaterialId living = sandbox_materials[plant->seed].sprouts_into;
    bool bears_growth[MAX_PLANT_SEGMENTS] = {false};
    for (int i = plant->segment_count - 1; i >= 0; i--) {
        PlantSegment *segment = &plant->segments[i];
        if (segment->material == living && plant->seconds_left > 0)
            live(sandbox, plant, segment, dt);
        else if (segment->material == living && random_unit(&sandbox->random) < dt / WITHER_SECONDS)
            segment->material = MATERIAL_DRY_PLANT;
        else if (segment->material == MATERIAL_DRY_PLANT && !bears_growth[i])
            segment->growth = maxf(segment->growth - dt / (WITHER_SECONDS / 2), 0);
        if (segment->parent != NO_PARENT && segment->material && segment->growth > 0)
            bears_growth[segment->parent] = true;
    }
    for (PlantSegment *segment = plant->segments; segment < plant->segments + plant->segment_count;
         segment++) {
        const PlantSegment *parent =
            segment->parent == NO_PARENT ? NULL : &plant->segments[segment->parent];
        if (parent && parent->material == MATERIAL_NONE)
            segment->material = MATERIAL_NONE;
        segment->angle = (parent ? parent->angle : 0) + segment->rest_angle + plant->bend;
        segment->base = parent ? parent->tip : plant->root;
        segment->tip = vec2_add(segment->base, vec2_polar(segment->growth * segment->full_length,
                                                          PI_F / 2 + segment->angle));
    }
    const PlantSegment *trunk = &plant->segments[0];
    if (trunk->material != living)
        plant->seconds_left = 0;
    return trunk->material == living || (trunk->material && trunk->growth > 0);
}

void sandbox_update_plants(Sandbox *sandbox, float dt)
{
    Garden *garden = &sandbox->garden;
    for (int i = garden->count - 1; i >= 0; i--) {
        Plant *plant = &garden->plants[i];
        const bool has_water = moisture_under(sandbox, plant->root) >= MIN_MOISTURE;
        plant->dry_seconds = has_water && !is_freezing(sandbox) ? 0 : plant->dry_seconds + dt;
        plant->seconds_left = plant->dry_seconds > MAX_DRY_SECONDS ? 0 : plant->seconds_left - dt;
        plant->thirst += has_water ? WATER_PER_SECOND * dt : 0;
        if (plant->thirst >= PARTICLE_AREA)
            drink(sandbox, plant);
        sway(sandbox, plant, dt);
        if (update_segments(sandbox, plant, dt))
            continue;
        /* One that has died of old age leaves a last seed, so a watered garden never dies out. */
        if (plant->segments[0].material == MATERIAL_DRY_PLANT && plant->dry_seconds == 0)
            drop_seed(sandbox, plant, vec2(plant->root.x, plant->root.y + 1), 0);
        *plant = garden->plants[--garden->count];
    }
}

void sandbox_cut_plants(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    Garden *garden = &sandbox->garden;
    for (int i = garden->count - 1; i >= 0; i--) {
        Plant *plant = &garden->plants[i];
        for (PlantSegment *segment = plant->segments;
             segment < plant->segments + plant->segment_count; segment++)
            if (segment->growth > 0 &&
                segment_distance(vec2_lerp(segment->base, segment->tip, 0.5f), from, to) <
                    radius + STEM_LENGTH / 2)
                segment->material = MATERIAL_NONE;
        if (!update_segments(sandbox, plant, 0))
            *plant = garden->plants[--garden->count];
    }
}
