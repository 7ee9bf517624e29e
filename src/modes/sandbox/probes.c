/* The sandbox mode's probes, which the user can show or print. The solvers work in
 * cells, and the results are converted to stage heights. */
#include "world.h"

#include "slosh/kit/solver_grid.h"

static int count_bytes(const uint8_t *bytes, int count, uint8_t wanted)
{
    int found = 0;
    for (int i = 0; i < count; i++)
        found += bytes[i] == wanted;
    return found;
}

/* Returns the area of a material in all the bodies, in cells. A body's shape is a raster of texels,
 * each with a material. Its `area` is more accurate than a count of the texels, so the count gives
 * only the material's proportion, unless texels have gone since the area was computed. */
static double cells_in_bodies(const Sandbox *sandbox, MaterialId material)
{
    const Rigid *rigid = sandbox->flip.rigid;
    double cells = 0;
    for (const RigidBody *body = rigid->bodies; body < rigid->bodies + rigid->body_slots; body++) {
        if (!(body->material_bits & material_bit((int)material)))
            continue;
        int total = 0, wanted = 0;
        for (int i = 0; i < body->raster_size.w * body->raster_size.h; i++) {
            total += body->texels[i].material != MATERIAL_NONE;
            wanted += body->texels[i].material == material;
        }
        cells += sandbox->needs_reshape[body - rigid->bodies]
                     ? wanted * TEXEL_AREA
                     : (double)body->area * wanted / max_int(total, 1);
    }
    return cells;
}

/* A solid may also be frozen particles. A grain fills one cell. */
static double cells_of_material(const Sandbox *sandbox, MaterialId material)
{
    const Sand *sand = &sandbox->sand;
    int count = 0;
    if (sandbox_materials[material].phase == PHASE_GRAINS) {
        for (int i = 0; i < sand->loose_count; i++)
            count += sand->loose_grains[i].kind == material;
        return count + count_bytes(sand->resting_grain_kinds, sand->size.w * sand->size.h,
                                   (uint8_t)material);
    }
    for (int i = 0; i < sandbox->flip.particle_count; i++)
        count += sandbox->flip.particles[i].kind == material;
    return count * PARTICLE_AREA + cells_in_bodies(sandbox, material);
}

static double area_in_heights(const Sandbox *sandbox, double cells)
{
    return cells / pow(sandbox->cells_per_height, 2);
}

/* The area includes the other forms of the material, such as burning or charred wood. */
static double area_counted_as(const Sandbox *sandbox, MaterialId material)
{
    double sum = 0;
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++)
        sum += sandbox_materials[id].counted_as == material ? cells_of_material(sandbox, id) : 0;
    return area_in_heights(sandbox, sum);
}

#define DRAWN(id, ...)                                \
    static double read_##id(const void *state)        \
    {                                                 \
        return area_counted_as(state, MATERIAL_##id); \
    }
#include "material_list.h"

/* A segment is taken to be one cell wide. */
static double read_plant(const void *state)
{
    const Garden *garden = &((const Sandbox *)state)->garden;
    double cells = 0;
    for (const Plant *plant = garden->plants; plant < garden->plants + garden->count; plant++)
        for (int i = 0; i < plant->segment_count; i++)
            if (plant->segments[i].material != MATERIAL_NONE)
                cells += plant->segments[i].growth * plant->segments[i].full_length;
    return area_in_heights(state, cells);
}

typedef struct {
    double mass, weighted_temperature;
} TemperatureSums;

static void add_temperature(void *context, const Carrier *carrier)
{
    TemperatureSums *sums = context;
    sums->mass += carrier_mass(carrier);
    sums->weighted_temperature +=
        carrier_mass(carrier) * material_temperature(*carrier->material, *carrier->enthalpy);
}

static double read_temperature(const void *state)
{
    const Sandbox *sandbox = state;
    TemperatureSums sums = {0};
    carriers_visit(sandbox, ALL_MATERIALS & ~sandbox->material_sets.fittings, add_temperature,
                   &sums);
    return sums.mass > 0 ? sums.weighted_temperature / sums.mass
                         : sandbox_param(sandbox, AMBIENT_PARAM);
}

/* Returns the pocket with the most gas, or an empty one if there is none. */
static Pocket main_pocket(const Sandbox *sandbox)
{
    Pocket largest = {0};
    for (int i = 0; i < sandbox->flip.pocket_count; i++)
        if (sandbox->flip.pockets[i].gas.rest_volume > largest.gas.rest_volume)
            largest = sandbox->flip.pockets[i];
    return largest;
}

static double read_pressure(const void *state)
{
    return main_pocket(state).pressure / ATMOSPHERIC_PRESSURE;
}

static double read_gas(const void *state)
{
    return area_in_heights(state, main_pocket(state).gas.volume);
}

/* `gas` is the GAS_ index of a scalar that the air carries. Flame is burning vapour. */
static double sum_gas(const Sandbox *sandbox, int gas)
{
    return solver_grid_sum(sandbox->air.scalars[gas].value) / pow(sandbox->cells_per_height, 2);
}

static double read_flame(const void *state)
{
    return sum_gas(state, GAS_VAPOUR);
}

static double read_steam(const void *state)
{
    return sum_gas(state, GAS_STEAM);
}

static double read_bodies(const void *state)
{
    const Sandbox *sandbox = state;
    return sandbox->flip.rigid->body_count;
}

static double kinetic_energy(const Sandbox *sandbox)
{
    double energy = flip_kinetic_energy(&sandbox->flip) + rigid_kinetic_energy(sandbox->flip.rigid);
    for (const Grain *grain = sandbox->sand.loose_grains;
         grain < sandbox->sand.loose_grains + sandbox->sand.loose_count; grain++)
        energy +=
            sandbox_materials[grain->kind].density * vec2_dot(grain->velocity, grain->velocity) / 2;
    return energy;
}

/* Counts the times that the liquid or the air was stopped because its velocity was not finite. */
static double read_resets(const void *state)
{
    const Sandbox *sandbox = state;
    return sandbox->run_state.liquid_reset_count + sandbox->air.nan_reset_count;
}

static double read_ropes(const void *state)
{
    const Sandbox *sandbox = state;
    return sandbox->ropes.count;
}

static double read_pins(const void *state)
{
    const Sandbox *sandbox = state;
    int count = 0;
    for (int i = 0; i < sandbox->joint_count; i++)
        count += sandbox->joints[i].kind == DESIGN_PIN && !sandbox->joints[i].is_broken;
    return count;
}

static double read_joints(const void *state)
{
    const Sandbox *sandbox = state;
    int count = 0;
    for (int i = 0; i < sandbox->joint_count; i++)
        count += placed_joint_is_visible(&sandbox->joints[i]);
    return count;
}

/* Heights are measured from the floor, along the direction of gravity when no arrow key tilts
 * it. */
double sandbox_mechanical_energy(const Sandbox *sandbox)
{
    const Flip *flip = &sandbox->flip;
    const Sand *sand = &sandbox->sand;
    const float gravity = sandbox_param(sandbox, GRAVITY_PARAM) * sandbox->cells_per_height;
    double moment = 0; /* the sum of mass times height, for liquid and sand */
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++)
        moment += sandbox_materials[particle->kind].density * particle->position.y /
                  FLIP_PARTICLES_PER_CELL;
    for (int y = 0; y < sand->size.h; y++)
        for (int x = 0; x < sand->size.w; x++)
            moment += sandbox_materials[sand->resting_grain_kinds[y * sand->size.w + x]].density *
                      (y + 0.5);
    for (int i = 0; i < sand->loose_count; i++)
        moment += sandbox_materials[sand->loose_grains[i].kind].density *
                  sand->loose_grains[i].position.y;
    const double potential =
        gravity * moment + rigid_potential_energy(flip->rigid, vec2(0, -gravity));
    return kinetic_energy(sandbox) + potential;
}

/* Mass is an area here, so energy has the fourth power of length. */
static double energy_in_heights(const Sandbox *sandbox, double energy)
{
    return energy / pow(sandbox->cells_per_height, 4);
}

static double read_kinetic(const void *state)
{
    return energy_in_heights(state, kinetic_energy(state));
}

static double read_energy(const void *state)
{
    return energy_in_heights(state, sandbox_mechanical_energy(state));
}

static double read_solved(const void *state)
{
    return ((const Sandbox *)state)->puzzle_progress.outcome == OUTCOME_SOLVED;
}

_Static_assert(RIGID_MAX_BODIES == 512 && ROPE_MAX_ROPES == 64 && MAX_PLACED_JOINTS == 256,
               "the help gives these limits");

/* Each row starts with a name, a help text and the function that reads the probe. */
const Probe sandbox_probes[SANDBOX_PROBE_COUNT] = {
    [PROBE_FLAME] = {"flame", "burning vapour, summed over the area", read_flame,
                     .hidden_at_zero = true},
    [PROBE_STEAM] = {"steam", "steam, summed over the area", read_steam, .hidden_at_zero = true},
    [PROBE_BODIES] = {"bodies", "how many; the limit is 512", read_bodies, .hidden_at_zero = true},
    [PROBE_KINETIC] = {"kinetic", "kinetic energy of liquid, sand and bodies", read_kinetic},
    [PROBE_RESETS] = {"resets", "how often a solver had to be stopped; normally 0", read_resets,
                      .hidden_at_zero = true},
    [PROBE_ROPES] = {"ropes", "how many; the limit is 64", read_ropes, .hidden_at_zero = true},
    [PROBE_PINS] = {"pins", "how many of the joints are pins", read_pins, .hidden_at_zero = true},
    [PROBE_JOINTS] = {"joints", "how many, of all kinds; the limit is 256", read_joints,
                      .hidden_at_zero = true},
    [PROBE_ENERGY] = {"energy", "kinetic energy, plus that of heights and springs", read_energy},
    [PROBE_PLANT] = {"plant", "area of the plants", read_plant, .hidden_at_zero = true},
    [PROBE_TEMPERATURE] = {"temperature", "mean of all matter but fittings, in degrees Celsius",
                           read_temperature},
    [PROBE_PRESSURE] = {"pressure", "of the most trapped gas, in atmospheres above the outside",
                        read_pressure, .hidden_at_zero = true},
    [PROBE_GAS] = {"gas", "area of that gas", read_gas, .hidden_at_zero = true},
    [PROBE_SOLVED] = {"solved", "1 once a puzzle's goals are met, and else 0", read_solved,
                      .hidden_at_zero = true},
    [PROBE_USED] = {"used", "the material that a puzzle's player has used",
                    .member = MEMBER(Sandbox, puzzle_progress.material_used),
                    .hidden_at_zero = true},
#define DRAWN(id, name, ...) \
    [PROBE_##                \
        id] = {name, "area of the " name ", in all its forms", read_##id, .hidden_at_zero = true},
#include "material_list.h"
};

/* Of several pieces with one entry, only the first has its id. A body without an id is numbered by
 * its place in the solver, which it keeps for as long as it exists. */
void sandbox_emit_bodies(const void *state, BodySink sink)
{
    const Sandbox *sandbox = state;
    const Rigid *rigid = sandbox->flip.rigid;
    IdSet used_ids = {0};
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidBody *body = &rigid->bodies[i];
        if (!body->present)
            continue;
        const BodyReport report = {
            .id = id_set_add(&used_ids, body->user_id) ? body->user_id : -1 - i,
            .position = sandbox_cells_to_heights(sandbox, body->pose.position),
            .velocity = sandbox_cells_to_heights(sandbox, body->velocity.linear),
            .angle = rigid_angle(body),
            .spin = body->velocity.angular,
            .area = body->area / powf(sandbox->cells_per_height, 2)};
        sink.put(sink.context, &report);
    }
}
