/* Makes rigid bodies of the sandbox mode's frozen particles: ice, and lava, glass or wax that has
 * set. Lengths are in cells, and a texel is half a cell wide.
 *
 * A clump is a connected set of cells that hold frozen particles. It joins the bodies of its
 * material that it touches, or becomes a new body once it is large enough. Each texel near it gets
 * a score, which is high among its particles, and the texels with the highest scores are filled
 * until they have its mass. Whatever mass is left over stays in the ledger for the next clump.
 *
 * What sets against a wall is frozen in place, until it no longer touches one. */
#include "world.h"

#include <stdlib.h>
#include <string.h>

/* The particles that make a body: anywhere, against a wall, and as growth on another body. */
enum { MIN_FREE_PARTICLES = 48, MIN_ANCHORED_PARTICLES = 16, MIN_GROWTH_PARTICLES = 3 };
enum { MAX_CLUMPS_PER_UPDATE = 6, MAX_JOINED_BODIES = 16 };
static const float TOUCH_DISTANCE = 1;
static const float KERNEL_RADIUS = 1.1f; /* over which a particle adds to the scores */
static const float BODY_SCORE = 2.5f;    /* added at the surface of a body that the clump joins */
static const float MIN_SCORE = 0.15f;
static const float DISTANCE_PER_SCORE = 0.2f; /* converts a score to a signed distance */
static const float MAX_EXTRA_MASS = 0.5f;     /* from the ledger, as a fraction of the clump's */
/* The values of the marks on cells. */
enum { NO_PARTICLES, UNVISITED, IN_CLUMP, VISITED };

typedef struct {
    Sandbox *sandbox;
    MaterialId material;
    uint8_t *marks; /* for each cell */
    Box bounds;
    int particle_count;
    MatterAmount amount;
    bool touches_wall;
    int bodies[MAX_JOINED_BODIES], body_count; /* that it joins, the largest first */

    RigidPose frame; /* of the new body, which is that of bodies[0] if there is one */
    Grid scores;     /* on the texels of the world */
    float min_score; /* of a texel that is filled */
} Clump;

static bool is_in_clump(const Clump *clump, const Particle *particle)
{
    return particle->kind == clump->material &&
           clump->marks[sandbox_cell_index(clump->sandbox, particle->position)] == IN_CLUMP;
}

/* Changes the mark of a cell, and of all that connect to it and have the same mark. */
static void flood(const Clump *clump, int start, uint8_t mark)
{
    const Size size = clump->sandbox->sand.size;
    const uint8_t old = clump->marks[start];
    int *queue = clump->sandbox->sand.queue, queued = 0;
    clump->marks[queue[queued++] = start] = mark;
    for (int next = 0; next < queued; next++) {
        const int x = queue[next] % size.w, y = queue[next] / size.w;
        for (int row = max_int(y - 1, 0); row <= min_int(y + 1, size.h - 1); row++)
            for (int col = max_int(x - 1, 0); col <= min_int(x + 1, size.w - 1); col++)
                if (clump->marks[row * size.w + col] == old)
                    clump->marks[queue[queued++] = row * size.w + col] = mark;
    }
}

static float distance_to_walls(const Sandbox *sandbox, Vec2 point)
{
    return minf(sandbox_wall_distance(sandbox, point),
                -box_distance(sandbox->scene_map.world, point));
}

/* A body that is still as it was drawn does not grow, so that it stays the user's to edit. */
static bool can_join(const Clump *clump, int index, Vec2 point)
{
    const Sandbox *sandbox = clump->sandbox;
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    const Vec2 inside = vec2_mul_add(point, rigid_normal(body, point),
                                     -rigid_distance(body, point) - RIGID_TEXEL_SIZE / 2);
    return rigid_sample_shape(body, inside).material == clump->material &&
           (body->user_id == NO_ENTRY_ID || sandbox->body_damage.undamaged_areas[index] > 0);
}

static void note_touched_body(Clump *clump, int index, Vec2 point)
{
    const RigidBody *bodies = clump->sandbox->flip.rigid->bodies;
    for (int i = 0; i < clump->body_count; i++)
        if (clump->bodies[i] == index)
            return;
    if (!can_join(clump, index, point) || clump->body_count == MAX_JOINED_BODIES) {
        clump->touches_wall |=
            bodies[index].is_fixed && !clump->sandbox->body_matter[index].is_frozen_in_place;
        return;
    }
    const bool is_largest =
        clump->body_count > 0 && bodies[index].area > bodies[clump->bodies[0]].area;
    clump->bodies[clump->body_count++] = is_largest ? clump->bodies[0] : index;
    if (is_largest)
        clump->bodies[0] = index;
}

static void survey(Clump *clump)
{
    const Flip *flip = &clump->sandbox->flip;
    const float mass = PARTICLE_AREA * sandbox_materials[clump->material].density;
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++) {
        if (!is_in_clump(clump, particle))
            continue;
        const Box box = box_around(particle->position, particle->position, KERNEL_RADIUS);
        clump->bounds = clump->particle_count++ ? box_union(clump->bounds, box) : box;
        clump->amount.mass += mass;
        clump->amount.energy += mass * particle->user_value;
        clump->touches_wall |=
            distance_to_walls(clump->sandbox, particle->position) < TOUCH_DISTANCE;
        const int body =
            rigid_nearest_body(flip->rigid, particle->position, TOUCH_DISTANCE, RIGID_NONE);
        if (body != RIGID_NONE)
            note_touched_body(clump, body, particle->position);
    }
}

static float distance_to_joined(const Clump *clump, Vec2 point)
{
    float distance = RIGID_DISTANCE_BAND;
    for (int i = 0; i < clump->body_count; i++)
        distance = minf(
            distance, rigid_distance(&clump->sandbox->flip.rigid->bodies[clump->bodies[i]], point));
    return distance;
}

/* Returns the distance to the walls, the grains and the bodies that the clump does not join. */
static float clearance_at(const Clump *clump, Vec2 point)
{
    const Sandbox *sandbox = clump->sandbox;
    const Rigid *rigid = sandbox->flip.rigid;
    if (sandbox->sand.resting_grain_kinds[sandbox_cell_index(sandbox, point)])
        return 0;
    const int nearest = rigid_nearest_body(rigid, point, TOUCH_DISTANCE, RIGID_NONE);
    bool is_obstacle = nearest != RIGID_NONE;
    for (int i = 0; i < clump->body_count; i++)
        is_obstacle &= clump->bodies[i] != nearest;
    return minf(distance_to_walls(sandbox, point),
                is_obstacle ? rigid_distance(&rigid->bodies[nearest], point) : TOUCH_DISTANCE);
}

static void add_particle_score(const Clump *clump, Vec2 point)
{
    const Box world = clump->sandbox->scene_map.world;
    const Size size = grid_size(clump->scores);
    const CellRange range =
        cell_range_touching(world, size, box_around(point, point, KERNEL_RADIUS));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            grid_row(clump->scores, y)[x] +=
                maxf(1 - vec2_distance(cell_centre(world, size, x, y), point) / KERNEL_RADIUS, 0);
}

static int compare_descending(const void *a, const void *b)
{
    const float first = *(const float *)a, second = *(const float *)b;
    return (first < second) - (first > second);
}

/* Fills in the scores, and sets min_score so that about `wanted` texels reach it. */
static bool choose_texels(Clump *clump, int wanted)
{
    const Flip *flip = &clump->sandbox->flip;
    const Box world = clump->sandbox->scene_map.world;
    const Size size = grid_size(clump->scores);
    const CellRange range = cell_range_touching(world, size, clump->bounds);
    Arena arena = {0};
    float *sorted = ARENA_NEW(&arena, float, (range.x1 - range.x0) * (range.y1 - range.y0) + 1);
    grid_fill(clump->scores, 0);
    for (int i = 0; i < flip->particle_count; i++)
        if (is_in_clump(clump, &flip->particles[i]))
            add_particle_score(clump, flip->particles[i].position);
    int count = 0;
    for (int y = range.y0; sorted && y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            float *score = &grid_row(clump->scores, y)[x];
            const Vec2 point = cell_centre(world, size, x, y);
            if (*score == 0)
                continue;
            const float to_body = distance_to_joined(clump, point);
            *score += BODY_SCORE * minf(*score, 1) * saturate(1 - to_body);
            if (to_body >= 0 && *score > MIN_SCORE &&
                clearance_at(clump, point) > RIGID_CONTACT_GAP / 2)
                sorted[count++] = *score;
        }
    }
    if (count > 0) {
        qsort(sorted, (size_t)count, sizeof *sorted, compare_descending);
        clump->min_score = wanted < count ? (sorted[wanted - 1] + sorted[wanted]) / 2 : MIN_SCORE;
    }
    arena_free(&arena);
    return count > 0;
}

/* A RigidShape callback. The largest old body shares its frame, so its texels are copied exactly.
 */
static Texel sample_grown_shape(const void *context, Vec2 local)
{
    const Clump *clump = context;
    const Vec2 point = vec2_add(clump->frame.position, rigid_rotate(local, clump->frame.rotation));
    Texel texel = {.signed_distance = 1};
    const float score =
        box_contains(clump->bounds, point)
            ? sandbox_interpolate(clump->scores, vec2_scale(point, 1 / RIGID_TEXEL_SIZE))
            : 0;
    if (score > 0)
        texel = (Texel){.signed_distance = maxf(DISTANCE_PER_SCORE * (clump->min_score - score),
                                                RIGID_CONTACT_GAP / 2 - clearance_at(clump, point)),
                        .material = (uint8_t)clump->material,
                        .user_value = clump->amount.energy / clump->amount.mass};
    for (int i = clump->body_count - 1; i >= 0; i--) {
        const RigidBody *body = &clump->sandbox->flip.rigid->bodies[clump->bodies[i]];
        const Texel *old = rigid_texel_at(body, point);
        const float distance = minf(texel.signed_distance, old ? old->signed_distance : 1);
        if (old && old->material)
            texel = *old;
        texel.signed_distance = distance;
    }
    return texel;
}

static Box grown_bounds(const Clump *clump)
{
    const Vec2 rotation = clump->frame.rotation;
    const Transform to_local = transform_invert(
        (Transform){clump->frame.position, radians_to_degrees(atan2f(rotation.y, rotation.x))});
    const RigidBody *bodies = clump->sandbox->flip.rigid->bodies;
    Box bounds = transform_box(to_local, clump->bounds);
    for (int i = 0; i < clump->body_count; i++)
        bounds =
            box_union(bounds, i == 0 ? rigid_local_bounds(&bodies[clump->bodies[0]])
                                     : transform_box(to_local, bodies[clump->bodies[i]].bounds));
    return bounds;
}

/* Gives the new pieces the motion of the body that they replace, and returns what they hold. */
static MatterAmount finish_pieces(const Clump *clump, const RigidBody *old, bool was_frozen,
                                  bool was_fixed)
{
    Sandbox *sandbox = clump->sandbox;
    Rigid *rigid = sandbox->flip.rigid;
    MatterAmount total = {0};
    int pieces[RIGID_MAX_BODIES];
    for (int i = sandbox_find_pieces(sandbox, NEW_BODY_ID, pieces) - 1; i >= 0; i--) {
        RigidBody *body = &rigid->bodies[pieces[i]];
        const MatterAmount amount = sandbox_body_amount(sandbox, pieces[i]);
        total = (MatterAmount){total.mass + amount.mass, total.energy + amount.energy};
        body->user_id = NO_ENTRY_ID;
        body->velocity =
            (Twist){rigid_velocity_at(old, body->pose.position), old->velocity.angular};
        body->strength_factor = old->strength_factor;
        const bool was_fixed_by_user = i == 0 && was_fixed;
        if (was_fixed_by_user || clump->touches_wall || was_frozen)
            rigid_set_fixed(rigid, pieces[i], true);
        sandbox->body_matter[pieces[i]].is_frozen_in_place = body->is_fixed && !was_fixed_by_user;
    }
    return total;
}

/* Removes the clump's particles, but for those that the new body has left outside, up to the mass
 * given. Returns what is kept. */
static MatterAmount remove_particles(const Clump *clump, float spare_mass)
{
    Flip *flip = &clump->sandbox->flip;
    const float mass = PARTICLE_AREA * sandbox_materials[clump->material].density;
    MatterAmount kept = {0};
    for (int i = flip->particle_count - 1; i >= 0; i--) {
        Particle *particle = &flip->particles[i];
        if (!is_in_clump(clump, particle))
            continue;
        particle->user_value = clump->amount.energy / clump->amount.mass; /* as the texels have */
        if (kept.mass + mass <= spare_mass &&
            rigid_body_covering(flip->rigid, particle->position) == RIGID_NONE)
            kept = (MatterAmount){kept.mass + mass, kept.energy + mass * particle->user_value};
        else
            *particle = flip->particles[--flip->particle_count];
    }
    return kept;
}

static bool make_body(Clump *clump)
{
    Sandbox *sandbox = clump->sandbox;
    Flip *flip = &sandbox->flip;
    MatterAmount *due = &sandbox->ledger.due[clump->material];
    const float mass = clump->amount.mass + minf(due->mass, MAX_EXTRA_MASS * clump->amount.mass);
    const int wanted = (int)(mass / (TEXEL_AREA * sandbox_materials[clump->material].density));
    if (wanted < 1 || !choose_texels(clump, wanted))
        return false;
    RigidBody old = {.strength_factor = 1, .pose.rotation = {1, 0}};
    MatterAmount before = clump->amount;
    bool was_frozen = false, was_fixed = false; /* in place, and by the user */
    for (int i = clump->body_count - 1; i >= 0; i--) {
        const MatterAmount amount = sandbox_body_amount(sandbox, clump->bodies[i]);
        before = (MatterAmount){before.mass + amount.mass, before.energy + amount.energy};
        const bool is_frozen = sandbox->body_matter[clump->bodies[i]].is_frozen_in_place;
        old = flip->rigid->bodies[clump->bodies[i]];
        was_frozen |= is_frozen;
        was_fixed |= old.is_fixed && !is_frozen;
    }
    clump->frame = (RigidPose){rigid_local_to_tank(&old, vec2(0, 0)), old.pose.rotation};
    const BodyReplacement replacement = {clump->frame, grown_bounds(clump), sample_grown_shape,
                                         clump,        clump->bodies,       clump->body_count};
    if (!sandbox_replace_bodies(sandbox, &replacement, NEW_BODY_ID))
        return false;
    const MatterAmount after = finish_pieces(clump, &old, was_frozen, was_fixed);
    const MatterAmount kept = remove_particles(clump, before.mass - after.mass);
    const float left_over = before.mass - after.mass - kept.mass;
    const float left_energy = left_over * clump->amount.energy / clump->amount.mass;
    due->mass += left_over;
    due->energy += left_energy;
    /* Resampling a second body changes its energy slightly. */
    sandbox_escape(sandbox, 0, before.energy - after.energy - kept.energy - left_energy);
    return true;
}

static bool solidify_material(Sandbox *sandbox, MaterialId material)
{
    const Flip *flip = &sandbox->flip;
    const int cells = flip->size.w * flip->size.h;
    uint8_t *marks = sandbox->scratch_bytes;
    memset(marks, NO_PARTICLES, (size_t)cells);
    for (int i = 0; i < flip->particle_count; i++)
        if (flip->particles[i].kind == material)
            marks[sandbox_cell_index(sandbox, flip->particles[i].position)] = UNVISITED;
    /* The search starts at a random cell, so that every clump gets its turn. */
    const int first = random_below(&sandbox->random, cells);
    int made = 0;
    for (int i = 0; i < cells && made < MAX_CLUMPS_PER_UPDATE; i++) {
        const int cell = (first + i) % cells;
        if (marks[cell] != UNVISITED)
            continue;
        Clump clump = {sandbox, material, marks, .scores = sandbox->scratch};
        flood(&clump, cell, IN_CLUMP);
        survey(&clump);
        const int min_count = clump.body_count > 0 ? MIN_GROWTH_PARTICLES
                              : clump.touches_wall ? MIN_ANCHORED_PARTICLES
                                                   : MIN_FREE_PARTICLES;
        made += clump.particle_count >= min_count && make_body(&clump);
        flood(&clump, cell, VISITED);
    }
    return made > 0;
}

static bool is_anchored(const Sandbox *sandbox, int index)
{
    const Rigid *rigid = sandbox->flip.rigid;
    SurfacePanel panels[MAX_PANELS];
    const int count = rigid_list_panels(rigid, index, 1, panels, MAX_PANELS);
    for (int i = 0; i < count; i++) {
        const int other = rigid_nearest_body(rigid, panels[i].centre, TOUCH_DISTANCE, index);
        if (distance_to_walls(sandbox, panels[i].centre) < TOUCH_DISTANCE ||
            (other != RIGID_NONE && rigid->bodies[other].is_fixed &&
             !sandbox->body_matter[other].is_frozen_in_place))
            return true;
    }
    return false;
}

void sandbox_solidify(Sandbox *sandbox)
{
    const Flip *flip = &sandbox->flip;
    MaterialSet materials = 0;
    for (int i = 0; i < flip->particle_count; i++)
        materials |= material_bit(flip->particles[i].kind);
    bool has_changed = false;
    for (MaterialId id = 0; id < MATERIAL_COUNT; id++) {
        if (!(materials & material_bit((int)id)) || sandbox_materials[id].phase != PHASE_BODY)
            continue;
        sandbox_reshape_carved_bodies(sandbox);
        has_changed |= solidify_material(sandbox, id);
    }
    for (int i = 0; i < flip->rigid->body_slots; i++) {
        if (sandbox->body_matter[i].is_frozen_in_place && !is_anchored(sandbox, i)) {
            sandbox->body_matter[i].is_frozen_in_place = false;
            rigid_set_fixed(flip->rigid, i, false);
            has_changed = true;
        }
    }
    if (has_changed) {
        sandbox_rasterize_solids(sandbox);
        sandbox_wake(sandbox);
    }
}
