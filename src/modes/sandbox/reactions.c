/* The sandbox mode's chemistry, which is ad hoc and tuned by eye. It runs the table of reactions in
 * the same way over every reactant: a grain of sand, particle of liquid, node of rope, or texel (a
 * sample of a body's raster, half a cell wide). Each reactant reads its exposure, which is the
 * heat, wetness and air supply at its place. These give each of its reactions a strength. The
 * reaction's progress, from 0 to 1, then grows by strength * dt / Reaction.duration_seconds, and at
 * 1 the material `from` becomes the material `to`.
 *
 * Lengths are in cells. Heat is about 1 in a flame. Warmth is the heat that matter has stored, as a
 * fraction of the most that its material can store. Vapour is gaseous fuel, seen as flame. A
 * material's phase says whether it forms bodies, grains or liquid, and its emitted_heat is what it
 * gives off by itself, as when burning. */
#include "world.h"

/* A conductor tends to this fraction of the heat beside it. */
static const float CONDUCTION_EFFICIENCY = 0.94f;
/* Heat above this multiple of a material's max_stored_heat warms it no faster. */
static const float MAX_SURROUNDING_WARMTH = 2;
static const float WATER_COOLING_RATE = 0.8f; /* per second, for a solid in water */
static const float COOLING_RATE = 0.15f;      /* per second, for anything that stores heat */
static const float MIN_AIR_SUPPLY = 0.1f;     /* with less, a fire is smothered */
/* A weaker reaction gives off no flame, heat or sparks. */
static const float MIN_PRODUCING_STRENGTH = 0.1f;
/* The air's effect falls from 1 at a body's surface to INTERIOR_AIR_FACTOR at SKIN_DEPTH. */
static const float INTERIOR_AIR_FACTOR = 0.45f, SKIN_DEPTH = 1.5f;
static const float SAMPLE_OFFSET = 0.8f; /* a texel reads the fields this far outward of itself */
/* A texel also reads the wetness this far inward of itself, so that water on one face of a burning
 * beam puts out the other face too. */
static const float SOAK_DEPTH = 3;
/* A body's rate of reaction varies from place to place, over a range this wide round 1. */
static const float RATE_NOISE = 1.5f;
static const float MIN_OIL_BURN_TIME = 0.05f; /* of a thin film, relative to a deep pool */
/* Bubbles for each cell's worth of steam that is made. */
static const float BUBBLES_PER_STEAM = 0.3f;
static const float BUBBLE_SPEED = 14;      /* cells per second, upward */
static const float MIN_BUBBLE_SIZE = 0.3f; /* the largest is 1 */
static const float SPARK_SPEED = 0.5f;     /* stage heights per second */

/* A melted texel becomes a particle this far outside its body. */
static const float MELT_CLEARANCE = 0.15f;
/* If there is no space there, each further try is MELT_RETRY_STEP farther out, and up to
 * MELT_RETRY_SPREAD farther to the side. */
static const float MELT_RETRY_STEP = 0.25f, MELT_RETRY_SPREAD = 0.4f;
enum { MELT_TRIES = 4 };

/* The reactions are updated every few ticks. A body that has lost texels is reshaped every few
 * updates: its mass is computed again, and it is split into its connected pieces. */
enum { TICKS_PER_UPDATE = 3, UPDATES_PER_RESHAPE = 4 };

/* One texel, grain, particle or rope node, in the form that the reactions work on. */
typedef struct {
    MaterialId material;
    Vec2 position;
    float area; /* cells */
    Exposure exposure;
    float air_factor;  /* 1 at a body's surface, and less inside */
    float rate_factor; /* it varies from place to place, so that a burning front is ragged */
    /* The stored progress, from 0 to 255, of the material's reaction that has accumulates_progress
     * set. If this is NULL, all the reactant's reactions complete at random. */
    uint8_t *progress;
    float warmth;
} Reactant;

typedef struct {
    Sandbox *sandbox;
    float dt;
    const Reaction *first_reactions[MATERIAL_COUNT]; /* of each material, or NULL */
} ReactionUpdate;

static Reactant reactant_at(const ReactionUpdate *update, MaterialId material, Vec2 point,
                            float area)
{
    return (Reactant){.material = material,
                      .position = point,
                      .area = area,
                      .exposure = sandbox_exposure_at(update->sandbox, point),
                      .air_factor = 1,
                      .rate_factor = 1};
}

/* How strongly a reaction is driven: 0 for not at all, and 1 for its nominal rate. */
static float trigger_strength(const Reaction *reaction, const Reactant *reactant)
{
    const float heat = maxf(reactant->exposure.heat - reaction->threshold_heat, 0) /
                       (1 - reaction->threshold_heat);
    const float air = reactant->exposure.air_supply, wetness = reactant->exposure.wetness;
    const float strengths[] = {[TRIGGER_HEAT] = heat,
                               [TRIGGER_FLAME] = heat * air,
                               [TRIGGER_AIR] = air * reactant->air_factor,
                               [TRIGGER_NO_AIR] = air < MIN_AIR_SUPPLY,
                               [TRIGGER_WATER] = wetness};
    return strengths[reaction->trigger] * (reaction->needs_dry ? 1 - wetness : 1);
}

static void raise_cell_to(Grid grid, Vec2 point, float value)
{
    float *sample = sandbox_cell_at(grid, point);
    *sample = maxf(*sample, value);
}

static void emit_ongoing_products(const ReactionUpdate *update, const ReactionProducts *products,
                                  const Reactant *reactant)
{
    Sandbox *sandbox = update->sandbox;
    raise_cell_to(sandbox->reaction_fields.emitted_heat, reactant->position, products->heat);
    if (products->fuel_vapour > 0) {
        raise_cell_to(sandbox->reaction_fields.emitted_vapour, reactant->position,
                      products->fuel_vapour);
        sandbox->has_gas = true;
    }
    if (products->spark_rate > 0 &&
        random_unit(&sandbox->random) < products->spark_rate * reactant->area * update->dt)
        embers_spawn(&sandbox->sparks, sandbox_cells_to_heights(sandbox, reactant->position),
                     SPARK_SPEED);
}

/* Emits what a reaction gives off once, on completing. blast_powder is the amount of powder that it
 * adds to an explosion. */
static void emit_final_products(Sandbox *sandbox, const ReactionProducts *products,
                                const Reactant *reactant)
{
    if (products->smoke > 0)
        sandbox_emit_gas(sandbox, GAS_SOOT, reactant->position, products->smoke * reactant->area);
    if (products->blast_powder > 0)
        sandbox_add_ignited_powder(sandbox, reactant->position,
                                   products->blast_powder * reactant->area);
    if (products->steam == 0)
        return;
    sandbox_emit_gas(sandbox, GAS_STEAM, reactant->position, products->steam * reactant->area);
    if (random_unit(&sandbox->random) < BUBBLES_PER_STEAM * products->steam * reactant->area)
        fx_add(&sandbox->spray,
               (FxParticle){.kind = FX_BUBBLE,
                            .position = reactant->position,
                            .velocity = vec2(0, BUBBLE_SPEED),
                            .size = random_between(&sandbox->random, MIN_BUBBLE_SIZE, 1)});
}

/* Rounds up or down at random, so that small changes to a byte add up on average. */
static int round_randomly(Random *random, float value)
{
    return (int)(value + random_unit(random));
}

/* Returns true when the reaction is complete. One that keeps no progress completes at random, with
 * the same mean time. */
static bool advance_reaction(const ReactionUpdate *update, const Reaction *reaction,
                             const Reactant *reactant, float strength)
{
    Random *random = &update->sandbox->random;
    /* BURN_PARAM is the user's factor on the speed of burning. */
    const float burn_factor =
        reaction->trigger == TRIGGER_AIR ? sandbox_param(update->sandbox, BURN_PARAM) : 1;
    const float added_progress = (reaction->accumulates_progress ? strength : minf(strength, 1)) *
                                 burn_factor * reactant->rate_factor * update->dt /
                                 reaction->duration_seconds;
    if (!reaction->accumulates_progress || !reactant->progress)
        return random_unit(random) < added_progress;
    const int progress =
        *reactant->progress + round_randomly(random, minf(added_progress, 1) * (UINT8_MAX + 1));
    *reactant->progress = (uint8_t)min_int(progress, UINT8_MAX);
    return progress > UINT8_MAX;
}

/* Moves the reactant's warmth towards the heat round it, and passes that warmth on to its cell. */
static void conduct_heat(const ReactionUpdate *update, Reactant *reactant)
{
    const Material *material = &sandbox_materials[reactant->material];
    const ReactionFields *fields = &update->sandbox->reaction_fields;
    const float surrounding_warmth =
        minf(reactant->exposure.heat / material->max_stored_heat, MAX_SURROUNDING_WARMTH);
    const float wetness = material->phase == PHASE_LIQUID ? 0 : reactant->exposure.wetness;
    const float rate = material->conduction_rate *
                           (CONDUCTION_EFFICIENCY * surrounding_warmth - reactant->warmth) -
                       (COOLING_RATE + WATER_COOLING_RATE * wetness) * reactant->warmth;
    reactant->warmth = saturate(reactant->warmth + rate * update->dt);
    raise_cell_to(fields->emitted_heat, reactant->position,
                  reactant->warmth * material->max_stored_heat);
}

/* Updates one reactant, and returns the material that it is afterwards. */
static MaterialId react(const ReactionUpdate *update, Reactant *reactant)
{
    const ReactionFields *fields = &update->sandbox->reaction_fields;
    const Material *material = &sandbox_materials[reactant->material];
    /* Where all is cold, nothing reacts and stored heat only fades. */
    if (material->emitted_heat == 0 && reactant->exposure.heat == 0) {
        reactant->warmth *= 1 - material->conduction_rate * update->dt;
        return reactant->material;
    }
    if (material->max_stored_heat > 0)
        conduct_heat(update, reactant);
    for (const Reaction *row = update->first_reactions[reactant->material];
         row && row->from == reactant->material; row++) {
        const float strength = trigger_strength(row, reactant);
        if (strength > MIN_PRODUCING_STRENGTH)
            emit_ongoing_products(update, &row->products, reactant);
        if (strength > 0 && advance_reaction(update, row, reactant, strength)) {
            emit_final_products(update->sandbox, &row->products, reactant);
            if (reactant->progress)
                *reactant->progress = 0;
            reactant->material = row->to;
            break;
        }
    }
    raise_cell_to(fields->emitted_heat, reactant->position,
                  sandbox_materials[reactant->material].emitted_heat);
    return reactant->material;
}

/* Adds the liquid that a texel has melted into, at the body's surface. A solid that is lighter than
 * the liquid gives a particle only some of the time, which conserves mass. Returns false if there
 * is no space for it. */
static bool add_melt_particle(Sandbox *sandbox, const RigidBody *body, Vec2 point, MaterialId from,
                              MaterialId to)
{
    if (random_unit(&sandbox->random) >=
        sandbox_materials[from].density / sandbox_materials[to].density)
        return true;
    const float distance_out = MELT_CLEARANCE - minf(rigid_distance(body, point), 0);
    const Vec2 normal = rigid_normal(body, point), tangent = {-normal.y, normal.x};
    for (int i = 0; i < MELT_TRIES; i++) {
        const Vec2 shift =
            vec2_add(vec2_scale(normal, distance_out + MELT_RETRY_STEP * i),
                     vec2_scale(tangent, random_between(&sandbox->random, -MELT_RETRY_SPREAD,
                                                        MELT_RETRY_SPREAD) *
                                             i));
        if (flip_add(&sandbox->flip, (Particle){.position = vec2_add(point, shift),
                                                .velocity = rigid_velocity_at(body, point),
                                                .is_oil = to == MATERIAL_OIL}))
            return true;
    }
    return false;
}

/* `local` is the texel's centre in the frame of the body with this index. */
static void react_texel(const ReactionUpdate *update, int index, Texel *texel, Vec2 local)
{
    Sandbox *sandbox = update->sandbox;
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    const Vec2 point = rigid_local_to_tank(body, local);
    const int stride = body->raster_size.w;
    /* The gradient of the signed distance, over two texels, points out of the body. */
    const Vec2 gradient = {texel[1].signed_distance - texel[-1].signed_distance,
                           texel[stride].signed_distance - texel[-stride].signed_distance};
    const Vec2 outward = rigid_rotate(vec2_scale(vec2_clamp_length(gradient, 2 * RIGID_TEXEL_SIZE),
                                                 SAMPLE_OFFSET / (2 * RIGID_TEXEL_SIZE)),
                                      body->pose.rotation);
    Reactant reactant = reactant_at(update, texel->material, vec2_add(point, outward),
                                    RIGID_TEXEL_SIZE * RIGID_TEXEL_SIZE);
    reactant.position = point;
    reactant.exposure.heat =
        maxf(reactant.exposure.heat, *sandbox_cell_at(sandbox->reaction_fields.heat, point));
    const bool is_cold = sandbox_materials[texel->material].emitted_heat +
                             texel->user_state[TEXEL_STORED_HEAT] + reactant.exposure.heat ==
                         0;
    if (is_cold)
        return;
    const bool conducts_heat = sandbox_materials[texel->material].max_stored_heat != 0;
    if (!conducts_heat) { /* water soaks into wood, but not into iron */
        const Vec2 inner_point = vec2_sub(point, vec2_scale(outward, SOAK_DEPTH / SAMPLE_OFFSET));
        reactant.exposure.wetness =
            maxf(reactant.exposure.wetness,
                 *sandbox_cell_at(sandbox->reaction_fields.wetness, inner_point));
    }
    reactant.air_factor =
        lerp(1, INTERIOR_AIR_FACTOR, saturate(-texel->signed_distance / SKIN_DEPTH));
    reactant.rate_factor = 1 + RATE_NOISE * sandbox_material_noise(local);
    reactant.progress = &texel->user_state[TEXEL_REACTION_PROGRESS];
    reactant.warmth = (float)texel->user_state[TEXEL_STORED_HEAT] / UINT8_MAX;
    const MaterialId product = react(update, &reactant);
    const Phase phase = sandbox_materials[product].phase;
    texel->user_state[TEXEL_STORED_HEAT] =
        (uint8_t)min_int(round_randomly(&sandbox->random, reactant.warmth * UINT8_MAX), UINT8_MAX);
    if (phase == PHASE_LIQUID &&
        !add_melt_particle(sandbox, body, reactant.position, texel->material, product)) {
        /* The texel stays solid, and tries again in the next update. */
        texel->user_state[TEXEL_REACTION_PROGRESS] = UINT8_MAX;
        return;
    }
    if (product != texel->material)
        sandbox_mark_body_damaged(sandbox, index);
    texel->material = phase == PHASE_BODY ? (uint8_t)product : MATERIAL_NONE;
    sandbox->needs_reshape[index] |= phase != PHASE_BODY;
}

static void react_bodies(const ReactionUpdate *update)
{
    Sandbox *sandbox = update->sandbox;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[i];
        for (int y = 0; y < body->raster_size.h; y++)
            for (int x = 0; x < body->raster_size.w; x++)
                if (body->texels[y * body->raster_size.w + x].material)
                    react_texel(update, i, &body->texels[y * body->raster_size.w + x],
                                rigid_texel_centre(body, x, y));
    }
}

/* In the sandbox, a particle's user_value holds its warmth. */
static void react_liquid(const ReactionUpdate *update)
{
    Flip *flip = &update->sandbox->flip;
    for (int i = flip->particle_count - 1; i >= 0; i--) {
        Particle *particle = &flip->particles[i];
        if (grid_row(update->sandbox->reaction_fields.heat,
                     (int)particle->position.y)[(int)particle->position.x] == 0) {
            particle->user_value = 0;
            continue;
        }
        Reactant reactant = reactant_at(update, particle->is_oil ? MATERIAL_OIL : MATERIAL_WATER,
                                        particle->position, 1.0f / FLIP_PARTICLES_PER_CELL);
        reactant.warmth = particle->user_value;
        /* A thin film has fewer particles to feed the same flame, so each burns faster. */
        if (particle->is_oil) {
            const float oil_fraction = *sandbox_cell_at(flip->oil_fraction, particle->position);
            reactant.rate_factor = 1 / maxf(oil_fraction * oil_fraction, MIN_OIL_BURN_TIME);
        }
        const MaterialId product = react(update, &reactant);
        particle->user_value = reactant.warmth;
        particle->is_oil = product == MATERIAL_OIL;
        if (sandbox_materials[product].phase != PHASE_LIQUID)
            *particle = flip->particles[--flip->particle_count];
    }
}

static void react_grains(const ReactionUpdate *update)
{
    Sand *sand = &update->sandbox->sand;
    for (int cell = 0; cell < sand->size.w * sand->size.h; cell++) {
        if (!update->first_reactions[sand->resting_grain_kinds[cell]])
            continue;
        const int x = cell % sand->size.w, y = cell / sand->size.w;
        Reactant reactant = reactant_at(update, sand->resting_grain_kinds[cell],
                                        sandbox_cell_centre(x, y), /*area=*/1);
        const MaterialId product = react(update, &reactant);
        if (sandbox_materials[product].phase == PHASE_GRAINS)
            sand->resting_grain_kinds[cell] = (uint8_t)product;
        else
            sand_remove_resting(sand, x, y);
    }
    for (int i = sand->loose_count - 1; i >= 0; i--) {
        Grain *grain = &sand->loose_grains[i];
        Reactant reactant = reactant_at(update, grain->kind, grain->position, /*area=*/1);
        grain->kind = (uint8_t)react(update, &reactant);
        if (sandbox_materials[grain->kind].phase != PHASE_GRAINS)
            sand_remove_loose(sand, i);
    }
}

static void react_ropes(const ReactionUpdate *update)
{
    Ropes *ropes = &update->sandbox->ropes;
    bool has_burnt_through = false;
    for (int node = 0; node < ropes->nodes.node_count; node++) {
        uint8_t *state = ropes->node_bytes[node];
        Reactant reactant = reactant_at(update, state[ROPE_NODE_MATERIAL],
                                        ropes_node_position(ropes, node), /*area=*/1);
        reactant.progress = &state[ROPE_NODE_BURN_PROGRESS];
        state[ROPE_NODE_MATERIAL] = (uint8_t)react(update, &reactant);
        has_burnt_through |= state[ROPE_NODE_MATERIAL] == MATERIAL_NONE;
    }
    if (has_burnt_through)
        ropes_remove_destroyed_nodes(ropes, update->sandbox->flip.rigid);
}

/* Breaks the emitted vapour into wandering jets, and extends it into the cell above its fuel,
 * unless solid_ids shows a wall or a body there. */
static void shape_flames(Sandbox *sandbox)
{
    const Grid vapour = sandbox->reaction_fields.emitted_vapour;
    for (int y = vapour.h - 1; y >= 0; y--) {
        for (int x = 0; x < vapour.w; x++) {
            float *here = &grid_row(vapour, y)[x];
            if (*here == 0)
                continue;
            *here *= combustion_vapour_jet_factor(
                &sandbox->combustion, sandbox_cells_to_heights(sandbox, sandbox_cell_centre(x, y)));
            if (y + 1 < vapour.h && !sandbox->sand.solid_ids[(y + 1) * vapour.w + x])
                raise_cell_to(vapour, sandbox_cell_centre(x, y + 1), *here);
        }
    }
}

void sandbox_step_reactions(Sandbox *sandbox, float dt)
{
    if (sandbox->run_state.ticks % TICKS_PER_UPDATE != 0)
        return;
    if (sandbox_update_reaction_fields(sandbox)) {
        ReactionUpdate update = {sandbox, TICKS_PER_UPDATE * dt};
        for (const Reaction *row = sandbox_reactions; row->from != MATERIAL_NONE; row++)
            if (!update.first_reactions[row->from])
                update.first_reactions[row->from] = row;
        react_bodies(&update);
        react_liquid(&update);
        react_grains(&update);
        react_ropes(&update);
        shape_flames(sandbox);
    }
    /* Recomputing the shape of a body that has lost texels is slow, so each update takes only some
     * of the bodies. */
    const int first_body = (int)(sandbox->run_state.ticks / TICKS_PER_UPDATE % UPDATES_PER_RESHAPE);
    for (int body = first_body; body < sandbox->flip.rigid->body_slots; body += UPDATES_PER_RESHAPE)
        sandbox_reshape_if_carved(sandbox, body);
}
