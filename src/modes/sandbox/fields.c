/* The sandbox mode's fields, which --print can write out, and what it says about one point. */
#include "world.h"

#include "slosh/kit/solver_grid.h"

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

Grid sandbox_map_cells(const Sandbox *sandbox, PointValue *value)
{
    const Grid grid = sandbox_scratch_cells(sandbox, 0);
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            grid_row(grid, y)[x] = value(sandbox, sandbox_cell_centre(x, y));
    return grid;
}

static float density_at(const Sandbox *sandbox, Vec2 point)
{
    const MaterialId material = sandbox_coarse_material_at(sandbox, point);
    return sandbox_materials[material].density +
           (material == MATERIAL_WATER ? *sandbox_cell_at(sandbox->flip.excess_density, point) : 0);
}

static void emit_density(const void *state, SampleSink sink)
{
    emit_grid(state, sink, sandbox_map_cells(state, density_at));
}

static void emit_temperature(const void *state, SampleSink sink)
{
    emit_grid(state, sink, sandbox_temperature_map(state));
}

static void emit_pressure(const void *state, SampleSink sink)
{
    emit_grid(state, sink, sandbox_map_cells(state, sandbox_pressure_at));
}

const Field sandbox_fields[SANDBOX_FIELD_COUNT] = {
    {"density", "of what lies there: 1 for water, 0 for air and walls", emit_density},
    {"fullness", "1 in liquid, 0 in the air, 1/2 at the surface", emit_fullness},
    {"heat", "0 in the cold, about 1 in a flame", emit_heat},
    {"soot", "smoke, from 0 to 1", emit_soot},
    {"temperature", "of matter or else the air, in degrees Celsius", emit_temperature},
    {"pressure", "of liquid and trapped gas, in atmospheres above the outside", emit_pressure},
};

/* Ropes and plants are thin, so anything within this many cells of one names it. */
static const float THIN_REACH = 1.5f;

static MaterialId thin_material_at(const Sandbox *sandbox, Vec2 point)
{
    const Ropes *ropes = &sandbox->ropes;
    const Garden *garden = &sandbox->garden;
    for (int node = 0; node < ropes->nodes.node_count; node++)
        if (vec2_distance(ropes_node_position(ropes, node), point) < THIN_REACH)
            return ropes->node_bytes[node][ROPE_NODE_MATERIAL];
    for (const Plant *plant = garden->plants; plant < garden->plants + garden->count; plant++)
        for (const PlantSegment *segment = plant->segments;
             segment < plant->segments + plant->segment_count; segment++)
            if (segment->material &&
                segment_distance(point, segment->base, segment->tip) < THIN_REACH)
                return segment->material;
    return MATERIAL_NONE;
}

static const char *name_of_air(const Sandbox *sandbox, Vec2 point)
{
    const float min_concentration = 0.1f;
    static const struct {
        int gas;
        const char *name;
    } gases[] = {{GAS_VAPOUR, "flame"}, {GAS_STEAM, "steam"}, {GAS_SOOT, "smoke"}};
    for (int i = 0; i < COUNT(gases); i++)
        if (*sandbox_cell_at(sandbox->air.scalars[gases[i].gas].value, point) > min_concentration)
            return gases[i].name;
    return sandbox_materials[MATERIAL_NONE].design_material.name;
}

void sandbox_describe_point(const void *state, Vec2 point, PointReport *report)
{
    const Sandbox *sandbox = state;
    if (!box_contains(sandbox->scene_map.world, point))
        return;
    if (*sandbox_cell_at(sandbox->wall_mask, point) > 0) {
        *report = (PointReport){"wall", NAN};
        return;
    }
    MaterialId material = sandbox_material_at(sandbox, point);
    if (material == MATERIAL_NONE)
        material = thin_material_at(sandbox, point);
    *report =
        (PointReport){material == MATERIAL_NONE ? name_of_air(sandbox, point)
                                                : sandbox_materials[material].design_material.name,
                      *sandbox_cell_at(sandbox_temperature_map(sandbox), point)};
}
