/* The sandbox mode's explosions. Powder that ignites is gathered into a charge for a moment, so
 * that a heap goes off as one. The blast is a change of velocity that falls off with distance and
 * stops at walls. It is ad hoc and tuned by eye, since the air is incompressible and can carry no
 * shock wave. Lengths are in cells, and speeds in cells per second. */
#include "world.h"

static const float CHARGE_RADIUS = 12; /* powder that ignites this near to a charge joins it */
/* A charge explodes at this age, or once no powder has joined it for this long. */
static const float MAX_CHARGE_SECONDS = 0.25f, MAX_IDLE_SECONDS = 0.07f;
/* A burning grain heats the cells within this distance. */
static const float IGNITION_RADIUS = 3.5f;
static const float MAX_BLAST_RADIUS = 32, MAX_BLAST_SPEED = 210;
/* These three are fractions of the blast's radius: brittle bodies are destroyed within the first
 * and cracked within the second, and flame appears within the third. */
static const float CRATER_RADIUS = 0.3f, CRACK_RADIUS = 0.75f, FIREBALL_RADIUS = 0.55f;
static const float MIN_SHATTERING_AMOUNT = 8; /* cells of powder; less only scorches */
/* Things are thrown along the unit vector away from the centre, with this added to its y. */
static const float UPWARD_BIAS = 0.6f;
/* A surface gets the impulse that the blast would give to a layer of water this deep. */
static const float IMPULSE_WATER_DEPTH = 5;
/* Walls and tough bodies carry a confined blast's pressure over this many blast radii. */
static const float CONFINED_RANGE = 2;
/* The impulse of a fully confined blast, relative to an open one. */
static const float CONFINED_GAIN = 6;
static const float FIREBALL_EXPANSION_RATE = 14; /* per second */
static const float FLASH_FADE_RATE = 4;          /* per second */
enum { CRACK_COUNT = 7, MAX_SPARKS = 120 };
/* A blast's size is the square root of its cells of powder. Up to their maximums,
 *   radius          = BASE_RADIUS + RADIUS_GAIN * size
 *   speed at centre = BASE_SPEED + SPEED_GAIN * size */
static const float BASE_RADIUS = 2, RADIUS_GAIN = 2.6f, BASE_SPEED = 25, SPEED_GAIN = 18;
/* A resting grain is thrown if it would gain more than this fraction of the blast's speed. */
static const float MIN_LOOSENING_KICK = 0.1f;
/* Each grain's change of velocity is multiplied by a random factor between these. */
static const float MIN_GRAIN_KICK = 0.6f, MAX_GRAIN_KICK = 1.3f;
/* Concentrations of fuel vapour, which shows as flame. An ordinary flame has about 1. */
static const float FIREBALL_VAPOUR = 3; /* at the fireball's centre */
static const float TRAIL_VAPOUR = 1.2f; /* behind a spark that leaves a trail */
enum { SPARKS_PER_TRAIL = 6 };          /* one spark in this many leaves a trail */
static const float SPARK_SPEED = 1.3f;  /* times the blast's speed */
/* A blast throws BASE_SPARKS + SPARKS_PER_CELL * (cells of powder) sparks. */
static const float BASE_SPARKS = 2, SPARKS_PER_CELL = 2;
static const float IGNITION_HEAT = 1; /* that of a flame */

typedef struct {
    const Sandbox *sandbox;
    Vec2 centre;
    /* `speed` is the change of velocity at the centre */
    float radius, speed;
    float crack_angle; /* of the first crack, in radians */
    float confinement; /* 0 in the open, and 1 where the gas has no way out */
} Blast;

/* Adds `amount` cells of powder to a charge nearby, or starts a new charge. A charge lies at the
 * centroid of its powder. */
void sandbox_add_ignited_powder(Sandbox *sandbox, Vec2 point, float amount)
{
    sandbox_add_heat(sandbox, point, point, IGNITION_RADIUS, IGNITION_HEAT);
    ExplosiveCharge *charge = sandbox->explosive_charges;
    const ExplosiveCharge *end = charge + sandbox->explosive_charge_count;
    while (charge < end && vec2_distance(charge->position, point) > CHARGE_RADIUS)
        charge++;
    if (charge == end && sandbox->explosive_charge_count == MAX_EXPLOSIVE_CHARGES)
        return;
    if (charge == end)
        sandbox->explosive_charges[sandbox->explosive_charge_count++] =
            (ExplosiveCharge){.position = point};
    charge->powder_area += amount;
    charge->position = vec2_lerp(charge->position, point, amount / charge->powder_area);
    charge->idle_seconds = 0;
}

static Vec2 velocity_change_at(const Blast *blast, Vec2 point)
{
    const Vec2 offset = vec2_sub(point, blast->centre);
    const float distance = vec2_length(offset), relative_distance = distance / blast->radius;
    if (relative_distance >= 1 || !sandbox_has_line_of_sight(blast->sandbox, blast->centre, point))
        return vec2(0, 0);
    const Vec2 direction =
        vec2_add(vec2_scale(offset, 1 / maxf(distance, 1)), vec2(0, UPWARD_BIAS));
    return vec2_scale(direction, blast->speed * (1 - relative_distance * relative_distance) /
                                     (1 + UPWARD_BIAS));
}

/* Whether a point lies in a body that a blast cannot shatter. */
static bool is_tough_body(const Sandbox *sandbox, Vec2 point)
{
    const int solid = sandbox->sand.solid_ids[sandbox_cell_index(sandbox, point)];
    if (solid == SOLID_NONE || solid == SOLID_WALL)
        return false;
    const int index = solid - 1; /* any other value is 1 + the index of a body */
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    const MaterialId material =
        body->present ? rigid_sample_shape(body, point).material : MATERIAL_NONE;
    return material != MATERIAL_NONE && !sandbox_materials[material].is_brittle;
}

/* Whether a wall, a tough body or an edge of the world stands in the way of the gas. */
static bool is_path_blocked(const Sandbox *sandbox, Vec2 from, Vec2 to)
{
    const int samples = (int)vec2_distance(from, to);
    for (int i = 1; i < samples; i++)
        if (is_tough_body(sandbox, vec2_lerp(from, to, (float)i / samples)))
            return true;
    return !box_contains(sandbox->scene_map.world, to) ||
           !sandbox_has_line_of_sight(sandbox, from, to);
}

/* Returns the blast's confinement, from the number of rays out of its centre that are not blocked.
 * On open ground that is half of them, and in a corner a quarter. Only fewer than a quarter count
 * as confinement. */
static float measure_confinement(const Blast *blast)
{
    enum { RAY_COUNT = 32, OPEN_RAYS_IN_CORNER = RAY_COUNT / 4 };
    int open = 0;
    for (int i = 0; i < RAY_COUNT; i++)
        open += !is_path_blocked(
            blast->sandbox, blast->centre,
            vec2_add(blast->centre, vec2_polar(blast->radius, 2 * PI_F * (i + 0.5f) / RAY_COUNT)));
    return saturate(1 - (float)open / OPEN_RAYS_IN_CORNER);
}

/* Brittle material breaks within the crater, and along cracks that radiate from it. */
static bool is_shattered(const void *context, Vec2 point, MaterialId material)
{
    const Blast *blast = context;
    const Vec2 offset = vec2_sub(point, blast->centre);
    const float distance = vec2_length(offset);
    if (!sandbox_materials[material].is_brittle || distance > CRACK_RADIUS * blast->radius)
        return false;
    const bool broken = distance < CRATER_RADIUS * blast->radius ||
                        sandbox_is_on_crack(offset, blast->crack_angle, CRACK_COUNT);
    return broken && sandbox_has_line_of_sight(blast->sandbox, blast->centre, point);
}

/* Returns the impulse at a point of a body's surface, for each unit of length and of
 * IMPULSE_WATER_DEPTH. The blast presses on the side that faces it, so light things fly and heavy
 * ones hop. Confined gas presses harder, and along the surface's normal, so the forces on a gun
 * barrel's sides cancel. */
static Vec2 surface_impulse_at(const Blast *blast, const RigidBody *body, Vec2 point)
{
    const Vec2 offset = vec2_sub(point, blast->centre), normal = rigid_normal(body, point);
    const float facing = -vec2_dot(normal, offset) / maxf(vec2_length(offset), 1);
    if (facing <= 0)
        return vec2(0, 0);
    const bool is_pressed = blast->confinement > 0 &&
                            vec2_length(offset) < CONFINED_RANGE * blast->radius &&
                            !is_path_blocked(blast->sandbox, blast->centre, point);
    return vec2_lerp(vec2_scale(velocity_change_at(blast, point), facing),
                     vec2_scale(normal, is_pressed ? -CONFINED_GAIN * blast->speed : 0),
                     blast->confinement);
}

/* Applies the impulses round a body's outline. A body's shape is a raster of signed distances,
 * whose samples are called texels, and the outline is the layer of texels just outside the surface.
 * The body is then slowed to the blast's speed, or to its own former speed if that was higher. */
static void throw_body(Sandbox *sandbox, const Blast *blast, int index)
{
    Rigid *rigid = sandbox->flip.rigid;
    RigidBody *body = &rigid->bodies[index];
    const float old_max_speed = rigid->max_speed,
                speed_limit = maxf(blast->speed, rigid_max_point_speed(body, body->velocity));
    for (int y = 0; y < body->raster_size.h; y++) {
        for (int x = 0; x < body->raster_size.w; x++) {
            const float distance = body->texels[y * body->raster_size.w + x].signed_distance;
            if (distance < 0 || distance >= RIGID_TEXEL_SIZE)
                continue;
            const Vec2 point = rigid_local_to_tank(body, rigid_texel_centre(body, x, y));
            rigid_apply_impulse(rigid, index, point,
                                vec2_scale(surface_impulse_at(blast, body, point),
                                           IMPULSE_WATER_DEPTH * RIGID_TEXEL_SIZE));
        }
    }
    const float speed = rigid_max_point_speed(body, body->velocity),
                factor = minf(speed_limit / maxf(speed, 1), 1);
    body->velocity =
        (Twist){vec2_scale(body->velocity.linear, factor), body->velocity.angular * factor};
    /* The solver sizes its steps by max_speed, which the impulses have raised by too much. */
    rigid->max_speed = maxf(old_max_speed, speed * factor);
}

static void throw_loose_matter_and_ropes(Sandbox *sandbox, const Blast *blast)
{
    Sand *sand = &sandbox->sand;
    const CellRange range =
        sandbox_cells_in(sandbox, box_around(blast->centre, blast->centre, blast->radius));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (sand->resting_grain_kinds[y * sand->size.w + x] &&
                vec2_length(velocity_change_at(blast, sandbox_cell_centre(x, y))) >
                    MIN_LOOSENING_KICK * blast->speed)
                sand_loosen(sand, x, y, vec2(0, 0));
    for (Grain *grain = sand->loose_grains; grain < sand->loose_grains + sand->loose_count; grain++)
        grain->velocity =
            vec2_add(grain->velocity,
                     vec2_scale(velocity_change_at(blast, grain->position),
                                random_between(&sandbox->random, MIN_GRAIN_KICK, MAX_GRAIN_KICK)));
    const Flip *flip = &sandbox->flip;
    for (Particle *particle = flip->particles; particle < flip->particles + flip->particle_count;
         particle++) {
        const Vec2 kick = velocity_change_at(blast, particle->position);
        particle->velocity = vec2_add(particle->velocity, kick);
        particle->foam = maxf(particle->foam, minf(vec2_length(kick) / blast->speed, 1));
    }
    Lattice *nodes = &sandbox->ropes.nodes;
    for (int node = 0; node < nodes->node_count; node++)
        vec3_array_add_xy(nodes->velocity, node,
                          velocity_change_at(blast, vec3_array_get_xy(nodes->position, node)));
}

/* Adds the flame, sparks and flash of a blast of `amount` cells of powder. */
static void add_fireball(Sandbox *sandbox, const Blast *blast, float amount)
{
    const float radius = FIREBALL_RADIUS * blast->radius;
    const CellRange range =
        sandbox_cells_in(sandbox, box_around(blast->centre, blast->centre, radius));
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const float strength =
                1 - vec2_distance(sandbox_cell_centre(x, y), blast->centre) / radius;
            float *vapour = &grid_row(sandbox->reaction_fields.emitted_vapour, y)[x];
            if (strength > 0 &&
                sandbox_has_line_of_sight(sandbox, blast->centre, sandbox_cell_centre(x, y))) {
                *vapour = maxf(*vapour, FIREBALL_VAPOUR * sqrtf(strength));
                grid_row(sandbox->air.target_divergence, y)[x] = FIREBALL_EXPANSION_RATE;
            }
        }
    }
    const Vec2 point = sandbox_cells_to_heights(sandbox, blast->centre);
    for (int i = 0; i < (int)minf(SPARKS_PER_CELL * amount + BASE_SPARKS, MAX_SPARKS); i++)
        embers_spawn(&sandbox->sparks, point,
                     SPARK_SPEED * blast->speed / sandbox->cells_per_height)
            ->trail_vapour = i % SPARKS_PER_TRAIL == 0 ? TRAIL_VAPOUR : 0;
    /* The flash lights the scene. A small blast does not replace a brighter flash. */
    const float flash = saturate(blast->radius / MAX_BLAST_RADIUS);
    if (flash > sandbox->run_state.blast_flash_brightness) {
        sandbox->run_state.blast_flash_brightness = flash;
        sandbox->run_state.blast_flash_position = blast->centre;
    }
    /* The gas solver runs only while has_gas is set. */
    sandbox->has_gas = true;
}

static void detonate(Sandbox *sandbox, ExplosiveCharge charge)
{
    const float size = sqrtf(charge.powder_area);
    Blast blast = {.sandbox = sandbox,
                   .centre = charge.position,
                   .radius = minf(BASE_RADIUS + RADIUS_GAIN * size, MAX_BLAST_RADIUS),
                   .speed = minf(BASE_SPEED + SPEED_GAIN * size, MAX_BLAST_SPEED),
                   .crack_angle = random_between(&sandbox->random, 0, 2 * PI_F)};
    blast.confinement = measure_confinement(&blast);
    const Box bounds = box_around(blast.centre, blast.centre,
                                  (blast.confinement > 0 ? CONFINED_RANGE : 1) * blast.radius);
    if (charge.powder_area >= MIN_SHATTERING_AMOUNT) {
        /* The shattered material is cut out of the bodies, which are then split into their
         * pieces. */
        sandbox_carve_as_damage(sandbox, bounds, is_shattered, &blast);
        sandbox_reshape_carved_bodies(sandbox);
        sandbox_cut_ropes(sandbox, blast.centre, blast.centre, CRATER_RADIUS * blast.radius);
        sandbox_cut_plants(sandbox, blast.centre, blast.centre, CRACK_RADIUS * blast.radius);
    }
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        if (sandbox->flip.rigid->bodies[i].present &&
            box_overlaps(sandbox->flip.rigid->bodies[i].bounds, bounds))
            throw_body(sandbox, &blast, i);
    throw_loose_matter_and_ropes(sandbox, &blast);
    add_fireball(sandbox, &blast, charge.powder_area);
    /* Things have broken or moved, so update the solid cells and the liquid solver's obstacles, and
     * keep the world from sleeping. */
    sandbox_rasterize_solids(sandbox);
    sandbox_update_obstacles(sandbox);
    sandbox_wake(sandbox);
}

void sandbox_step_blasts(Sandbox *sandbox, float dt)
{
    sandbox->run_state.blast_flash_brightness =
        maxf(sandbox->run_state.blast_flash_brightness - FLASH_FADE_RATE * dt, 0);
    for (int i = sandbox->explosive_charge_count - 1; i >= 0; i--) {
        ExplosiveCharge *charge = &sandbox->explosive_charges[i];
        charge->age_seconds += dt;
        charge->idle_seconds += dt;
        if (charge->age_seconds < MAX_CHARGE_SECONDS && charge->idle_seconds < MAX_IDLE_SECONDS)
            continue;
        detonate(sandbox, *charge);
        *charge = sandbox->explosive_charges[--sandbox->explosive_charge_count];
    }
}
