/* The sandbox mode's probes and fields, which the user can show or print. The solvers work in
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
 * only the material's proportion. */
static double cells_in_bodies(const Rigid *rigid, MaterialId material)
{
    double cells = 0;
    for (const RigidBody *body = rigid->bodies; body < rigid->bodies + rigid->body_slots; body++) {
        int total = 0, wanted = 0;
        for (int i = 0; i < body->raster_size.w * body->raster_size.h; i++) {
            total += body->texels[i].material != MATERIAL_NONE;
            wanted += body->texels[i].material == material;
        }
        cells += (double)body->area * wanted / max_int(total, 1);
    }
    return cells;
}

static double cells_of_material(const Sandbox *sandbox, MaterialId material)
{
    const Sand *sand = &sandbox->sand;
    int count = 0;
    switch (sandbox_materials[material].phase) {
    case PHASE_LIQUID:
        for (int i = 0; i < sandbox->flip.particle_count; i++)
            count += sandbox->flip.particles[i].is_oil == (material == MATERIAL_OIL);
        return (double)count / FLIP_PARTICLES_PER_CELL;
    case PHASE_GRAINS:
        /* A grain fills one cell. It is either loose (in flight) or at rest in the grid. */
        for (int i = 0; i < sand->loose_count; i++)
            count += sand->loose_grains[i].kind == material;
        return count + count_bytes(sand->resting_grain_kinds, sand->size.w * sand->size.h,
                                   (uint8_t)material);
    default:
        return cells_in_bodies(sandbox->flip.rigid, material);
    }
}

/* Returns the area of all that a tool has made, in square stage heights. The area includes what the
 * material has turned into while still a body, such as burning or charred wood. */
static double area_drawn_by(const Sandbox *sandbox, int tool)
{
    double sum = 0;
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++)
        sum += sandbox_materials[id].drawn_by_tool == tool ? cells_of_material(sandbox, id) : 0;
    return sum / pow(sandbox->cells_per_height, 2);
}

#define READ_AREA(name, tool)              \
    static double name(const void *state)  \
    {                                      \
        return area_drawn_by(state, tool); \
    }

READ_AREA(read_water, TOOL_WATER)
READ_AREA(read_oil, TOOL_OIL)
READ_AREA(read_sand, TOOL_SAND)
READ_AREA(read_wood, TOOL_WOOD)
READ_AREA(read_ice, TOOL_ICE)
READ_AREA(read_iron, TOOL_IRON)
READ_AREA(read_powder, TOOL_POWDER)
READ_AREA(read_rubber, TOOL_RUBBER)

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
        energy += SAND_DENSITY * vec2_dot(grain->velocity, grain->velocity) / 2;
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
        moment += sandbox_materials[particle->is_oil ? MATERIAL_OIL : MATERIAL_WATER].density *
                  particle->position.y / FLIP_PARTICLES_PER_CELL;
    for (int y = 0; y < sand->size.h; y++)
        for (int x = 0; x < sand->size.w; x++)
            moment +=
                sand->resting_grain_kinds[y * sand->size.w + x] ? SAND_DENSITY * (y + 0.5) : 0;
    for (int i = 0; i < sand->loose_count; i++)
        moment += SAND_DENSITY * sand->loose_grains[i].position.y;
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

_Static_assert(RIGID_MAX_BODIES == 512 && ROPE_MAX_ROPES == 64 && MAX_PLACED_JOINTS == 256,
               "the help gives these limits");

/* Each row starts with a name, a help text and the function that reads the probe. */
const Probe sandbox_probes[SANDBOX_PROBE_COUNT] = {
    {"water", "area of the water", read_water, .hidden_at_zero = true},
    {"oil", "area of the oil", read_oil, .hidden_at_zero = true},
    {"sand", "area of the sand", read_sand, .hidden_at_zero = true},
    {"wood", "area of the wood, burning, charred or whole", read_wood, .hidden_at_zero = true},
    {"ice", "area of the ice", read_ice, .hidden_at_zero = true},
    {"flame", "burning vapour, summed over the area", read_flame, .hidden_at_zero = true},
    {"steam", "steam, summed over the area", read_steam, .hidden_at_zero = true},
    {"bodies", "how many; the limit is 512", read_bodies, .hidden_at_zero = true},
    {"kinetic", "kinetic energy of liquid, sand and bodies", read_kinetic},
    {"resets", "how often a solver had to be stopped; normally 0", read_resets,
     .hidden_at_zero = true},
    {"iron", "area of the iron", read_iron, .hidden_at_zero = true},
    {"powder", "area of the powder", read_powder, .hidden_at_zero = true},
    {"ropes", "how many; the limit is 64", read_ropes, .hidden_at_zero = true},
    {"pins", "how many of the joints are pins", read_pins, .hidden_at_zero = true},
    {"rubber", "area of the rubber", read_rubber, .hidden_at_zero = true},
    {"joints", "how many, of all kinds; the limit is 256", read_joints, .hidden_at_zero = true},
    {"energy", "kinetic energy, plus that of heights and springs", read_energy},
};

static void emit_grid(const Sandbox *sandbox, SampleSink sink, Grid grid)
{
    solver_grid_emit(sink, grid, sandbox->air.world);
}

static void emit_fullness(const void *state, SampleSink sink)
{
    const Sandbox *sandbox = state;
    emit_grid(sandbox, sink, sandbox->flip.liquid_fraction);
}

static void emit_heat(const void *state, SampleSink sink)
{
    const Sandbox *sandbox = state;
    emit_grid(sandbox, sink, sandbox->reaction_fields.heat);
}

static void emit_soot(const void *state, SampleSink sink)
{
    const Sandbox *sandbox = state;
    emit_grid(sandbox, sink, sandbox->air.scalars[GAS_SOOT].value);
}

static void emit_density(const void *state, SampleSink sink)
{
    const Sandbox *sandbox = state;
    const Size size = sandbox->sand.size;
    for (int y = 0; y < size.h; y++) {
        for (int x = 0; x < size.w; x++) {
            const Vec2 point = sandbox_cells_to_heights(sandbox, sandbox_cell_centre(x, y));
            sink.put(
                sink.context, point.x, point.y,
                sandbox_materials[sandbox_material_at(sandbox, sandbox_cell_centre(x, y))].density);
        }
    }
}

const Field sandbox_fields[SANDBOX_FIELD_COUNT] = {
    {"density", "of what lies there: 1 for water, 0 for air and walls", emit_density},
    {"fullness", "1 in liquid, 0 in the air, 1/2 at the surface", emit_fullness},
    {"heat", "0 in the cold, about 1 in a flame", emit_heat},
    {"soot", "smoke, from 0 to 1", emit_soot},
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
