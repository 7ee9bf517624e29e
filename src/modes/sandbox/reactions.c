/* The sandbox mode's chemistry, which is ad hoc and tuned by eye. It runs the table of reactions in
 * the same way over every carrier. Each carrier reads its exposure, which is the heat, wetness and
 * air supply at its place. These give each of its reactions a strength. The reaction's progress,
 * from 0 to 1, then grows by strength * dt / Reaction.duration_seconds, and at 1 the material
 * `from` becomes the material `to`. For a reaction on contact, a carrier looks at a random point
 * near it, and may react with what is there.
 *
 * Lengths are in cells. Heat is about 1 in a flame. Vapour is gaseous fuel, seen as flame. */
#include "world.h"

static const float MIN_AIR_SUPPLY = 0.1f; /* with less, a fire is smothered */
/* Heat has its full effect from 1 up, or from this far above a threshold that is higher. */
static const float MIN_HEAT_RANGE = 0.1f;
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
static const float MIN_FILM_BURN_TIME = 0.05f; /* of a thin film, relative to a deep pool */
static const float BUBBLES_PER_MIST = 0.3f;
static const float SPARK_SPEED = 0.5f; /* stage heights per second */
static const float CONTACT_REACH = 1.2f;

/* A carrier, with its surroundings. */
typedef struct {
    const Carrier *carrier;
    Exposure exposure;
    float air_factor;  /* 1 at a body's surface, and less inside */
    float rate_factor; /* it varies from place to place, so that a burning front is ragged */
} Reactant;

typedef struct {
    Sandbox *sandbox;
    float dt;
} ReactionUpdate;

void sandbox_index_reactions(ReactionIndex *index)
{
    for (int i = sandbox_reaction_count - 1; i >= 0; i--) {
        const Reaction *row = &sandbox_reactions[i];
        if (row->trigger == TRIGGER_CONTACT) {
            index->contacts[row->from][row->with] = (uint8_t)(i + 1);
            index->partners[row->from] |= material_bit((int)row->with);
            continue;
        }
        index->next[i] = index->first[row->from];
        index->first[row->from] = (uint8_t)(i + 1);
        index->reactive |= material_bit((int)row->from);
        index->combustible |=
            material_is_fitting((int)row->from) ? 0 : material_bit((int)row->from);
    }
}

/* How strongly a reaction is driven: 0 for not at all, and 1 for its nominal rate. */
static float trigger_strength(const Reaction *reaction, const Reactant *reactant)
{
    const float heat = maxf(reactant->exposure.heat - reaction->threshold_heat, 0) /
                       maxf(1 - reaction->threshold_heat, MIN_HEAT_RANGE);
    const float air = reactant->exposure.air_supply, wetness = reactant->exposure.wetness;
    const float strengths[] = {[TRIGGER_HEAT] = heat,
                               [TRIGGER_FLAME] = heat * air,
                               [TRIGGER_AIR] = air * reactant->air_factor,
                               [TRIGGER_NO_AIR] = air < MIN_AIR_SUPPLY,
                               [TRIGGER_WATER] = wetness,
                               [TRIGGER_ALWAYS] = 1};
    return strengths[reaction->trigger] * (reaction->needs_dry ? 1 - wetness : 1);
}

static void raise_cell_to(Grid grid, Vec2 point, float value)
{
    float *sample = sandbox_cell_at(grid, point);
    *sample = maxf(*sample, value);
}

static void emit_ongoing_products(const ReactionUpdate *update, const ReactionProducts *products,
                                  const Carrier *carrier)
{
    Sandbox *sandbox = update->sandbox;
    raise_cell_to(sandbox->reaction_fields.emitted_heat, carrier->position, products->heat);
    if (products->fuel_vapour > 0) {
        raise_cell_to(sandbox->reaction_fields.emitted_vapour, carrier->position,
                      products->fuel_vapour);
        sandbox->has_gas = true;
    }
    if (products->spark_rate > 0 &&
        random_unit(&sandbox->random) < products->spark_rate * carrier->area * update->dt)
        embers_spawn(&sandbox->sparks, sandbox_cells_to_heights(sandbox, carrier->position),
                     SPARK_SPEED);
}

/* Turns a carrier into the reaction's product, and emits what the reaction gives off once. */
static void complete_reaction(Sandbox *sandbox, const Reaction *reaction, const Carrier *carrier)
{
    const ReactionProducts *products = &reaction->products;
    const Vec2 point = carrier->position;
    if (products->smoke > 0)
        sandbox_emit_gas(sandbox, GAS_SOOT, point, products->smoke * carrier->area);
    if (products->blast_powder > 0)
        sandbox_add_ignited_powder(sandbox, point, products->blast_powder * carrier->area);
    if (products->mist > 0) {
        sandbox_emit_gas(sandbox, GAS_STEAM, point, products->mist * carrier->area);
        sandbox_add_bubble(sandbox, point, BUBBLES_PER_MIST * products->mist * carrier->area);
    }
    if (products->gas > 0) {
        /* The gas is part of the mass that the reactants lose. */
        const float mass = products->gas * carrier->area;
        const float enthalpy = sandbox_new_enthalpy(sandbox, MATERIAL_FUMES);
        sandbox_escape(sandbox, -mass, -mass * enthalpy);
        sandbox_spawn(sandbox, MATERIAL_FUMES, mass, enthalpy, point, vec2(0, 0));
    }
    sandbox_convert(sandbox, carrier, reaction->to,
                    reaction->product_temperature != 0 ? reaction->product_temperature : NAN);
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
    if (!reaction->accumulates_progress || !reactant->carrier->progress)
        return random_unit(random) < added_progress;
    const int progress = *reactant->carrier->progress +
                         round_randomly(random, minf(added_progress, 1) * (UINT8_MAX + 1));
    *reactant->carrier->progress = (uint8_t)min_int(progress, UINT8_MAX);
    return progress > UINT8_MAX;
}

/* A texel feels the air at its body's surface, and the water on either side of a thin beam. */
static void expose_texel(const Sandbox *sandbox, Reactant *reactant)
{
    const Carrier *carrier = reactant->carrier;
    const Texel *texel = carrier->texel;
    const RigidBody *body = &sandbox->flip.rigid->bodies[carrier->index];
    const ReactionFields *fields = &sandbox->reaction_fields;
    const int stride = body->raster_size.w;
    /* The gradient of the signed distance, over two texels, points out of the body. */
    const Vec2 gradient = {texel[1].signed_distance - texel[-1].signed_distance,
                           texel[stride].signed_distance - texel[-stride].signed_distance};
    const Vec2 outward = rigid_rotate(
        vec2_scale(vec2_clamp_length(gradient, 2 * RIGID_TEXEL_SIZE), 1 / (2 * RIGID_TEXEL_SIZE)),
        body->pose.rotation);
    const float own_heat = reactant->exposure.heat;
    reactant->exposure =
        sandbox_exposure_at(sandbox, vec2_mul_add(carrier->position, outward, SAMPLE_OFFSET));
    reactant->exposure.heat = maxf(reactant->exposure.heat, own_heat);
    if (reactant->exposure.heat + sandbox_materials[texel->material].emitted_heat == 0)
        return;
    reactant->exposure.wetness = maxf(
        reactant->exposure.wetness,
        *sandbox_cell_at(fields->wetness, vec2_mul_add(carrier->position, outward, -SOAK_DEPTH)));
    reactant->air_factor =
        lerp(1, INTERIOR_AIR_FACTOR, saturate(-texel->signed_distance / SKIN_DEPTH));
    reactant->rate_factor =
        1 + RATE_NOISE * sandbox_material_noise(rigid_tank_to_local(body, carrier->position));
}

static void react(void *context, const Carrier *carrier)
{
    const ReactionUpdate *update = context;
    Sandbox *sandbox = update->sandbox;
    const ReactionIndex *index = &sandbox->reactions;
    Reactant reactant = {carrier, sandbox_exposure_at(sandbox, carrier->position), 1, 1};
    if (carrier->kind == CARRIER_TEXEL)
        expose_texel(sandbox, &reactant);
    if (reactant.exposure.heat + sandbox_materials[*carrier->material].emitted_heat == 0)
        return;
    /* A thin film has fewer particles to feed the same flame, so each burns faster. */
    if (carrier->kind == CARRIER_PARTICLE) {
        const float fraction = *sandbox_cell_at(sandbox->flip.other_fraction, carrier->position);
        reactant.rate_factor = 1 / maxf(fraction * fraction, MIN_FILM_BURN_TIME);
    }
    for (int entry = index->first[*carrier->material]; entry; entry = index->next[entry - 1]) {
        const Reaction *row = &sandbox_reactions[entry - 1];
        const float strength = trigger_strength(row, &reactant);
        if (strength > MIN_PRODUCING_STRENGTH)
            emit_ongoing_products(update, &row->products, carrier);
        if (strength > 0 && advance_reaction(update, row, &reactant, strength)) {
            complete_reaction(sandbox, row, carrier);
            break;
        }
    }
    raise_cell_to(sandbox->reaction_fields.emitted_heat, carrier->position,
                  sandbox_materials[*carrier->material].emitted_heat);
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

void sandbox_run_reactions(Sandbox *sandbox, float dt)
{
    ReactionUpdate update = {sandbox, dt};
    carriers_visit(sandbox, sandbox->reactions.reactive, react, &update);
    carriers_visit_thin(sandbox, sandbox->reactions.reactive, react, &update);
    shape_flames(sandbox);
}

/* A carrier reacts with a larger one less often, so that equal areas are used up. */
static void try_contact(const ReactionUpdate *update, const Carrier *carrier, const Carrier *other)
{
    Sandbox *sandbox = update->sandbox;
    const int entry = sandbox->reactions.contacts[*carrier->material][*other->material];
    if (!entry || !sandbox_has_line_of_sight(sandbox, carrier->position, other->position))
        return;
    const Reaction *row = &sandbox_reactions[entry - 1];
    sandbox_wake_heat(sandbox);
    if (random_unit(&sandbox->random) >= update->dt / row->duration_seconds)
        return;
    if (random_unit(&sandbox->random) < carrier->area / other->area)
        sandbox_convert(sandbox, other, row->with_becomes, NAN);
    complete_reaction(sandbox, row, carrier);
}

static Carrier random_neighbour(Sandbox *sandbox, const Carrier *carrier)
{
    const float x = random_between(&sandbox->random, -CONTACT_REACH, CONTACT_REACH);
    const float y = random_between(&sandbox->random, -CONTACT_REACH, CONTACT_REACH);
    return carrier_at(sandbox, vec2_add(carrier->position, vec2(x, y)));
}

static void react_with_neighbour(void *context, const Carrier *carrier)
{
    const ReactionUpdate *update = context;
    const Carrier other = random_neighbour(update->sandbox, carrier);
    if (other.material && other.material != carrier->material)
        try_contact(update, carrier, &other);
}

/* No search finds a rope or a plant, so each looks for what might react with it. */
static void expose_to_neighbour(void *context, const Carrier *carrier)
{
    const ReactionUpdate *update = context;
    const Carrier other = random_neighbour(update->sandbox, carrier);
    if (other.material)
        try_contact(update, &other, carrier);
}

/* Returns the materials that have a partner in the world. */
static MaterialSet materials_with_partners(const Sandbox *sandbox)
{
    MaterialSet present = sandbox->thermal.materials, found = 0;
    if (sandbox->ropes.count > 0)
        present |= material_bit(MATERIAL_ROPE);
    if (sandbox->garden.count > 0)
        present |= material_bit(MATERIAL_PLANT);
    for (int id = 0; id < MATERIAL_COUNT; id++)
        found |= sandbox->reactions.partners[id] & present ? material_bit(id) & present : 0;
    return found;
}

bool sandbox_can_react_on_contact(const Sandbox *sandbox)
{
    return materials_with_partners(sandbox) != 0;
}

void sandbox_run_contact_reactions(Sandbox *sandbox, float dt)
{
    ReactionUpdate update = {sandbox, dt};
    const MaterialSet materials = materials_with_partners(sandbox);
    if (!materials)
        return;
    carriers_visit(sandbox, materials, react_with_neighbour, &update);
    carriers_visit_thin(sandbox, ALL_MATERIALS, expose_to_neighbour, &update);
}
