/* The sandbox mode's reaction fields: grids of how hot each cell is, how wet, and how much air it
 * has. Reactions read their surroundings only from these grids, so any material can act on any
 * other, whichever solvers move them. Heat is about 1 in a flame, and the other two run from 0 to
 * 1. */
#include "world.h"

#include "slosh/base/cpu.h"

#include <string.h>

/* Wetness rises from 0 to 1 as the fraction of water in a cell goes between these. */
static const float DRY_FRACTION = 0.08f, WET_FRACTION = 0.25f;
/* The air supply falls from 1 to 0 as the fraction of any liquid goes between these. */
static const float FULL_AIR_FRACTION = 0.35f, NO_AIR_FRACTION = 0.6f;

/* Replaces each sample with the largest in the 3 by 3 block round it. */
HOT static void dilate(Grid grid, Grid scratch)
{
    const int last = grid.w - 1;
    for (int y = 0; y < grid.h; y++) {
        const float *row = grid_row(grid, y);
        float *restrict out = grid_row(scratch, y);
        out[0] = maxf(row[0], row[1]);
        out[last] = maxf(row[last - 1], row[last]);
        for (int x = 1; x < last; x++)
            out[x] = maxf(row[x], maxf(row[x - 1], row[x + 1]));
    }
    for (int y = 0; y < grid.h; y++) {
        const float *below = grid_row(scratch, max_int(y - 1, 0)), *here = grid_row(scratch, y);
        const float *above = grid_row(scratch, min_int(y + 1, grid.h - 1));
        float *restrict out = grid_row(grid, y);
        for (int x = 0; x <= last; x++)
            out[x] = maxf(here[x], maxf(below[x], above[x]));
    }
}

/* Returns how many of the row's cells have flame. */
HOT static int update_flame_row(const Sandbox *sandbox, int y)
{
    const ReactionFields *fields = &sandbox->reaction_fields;
    const float *gas_heat = grid_row(sandbox->air.scalars[GAS_HEAT].value, y);
    const float *emitted_heat = grid_row(fields->emitted_heat, y);
    float *restrict flame = grid_row(fields->flame, y);
    int hot_cells = 0;
    for (int x = 0, width = fields->flame.w; x < width; x++) {
        const float hottest_source = maxf(gas_heat[x], emitted_heat[x]);
        flame[x] = hottest_source > MIN_HEAT ? hottest_source : 0;
        hot_cells += hottest_source > MIN_HEAT;
    }
    return hot_cells;
}

/* This then clears emitted_heat and emitted_vapour, which collect what burning matter gives off
 * between calls. */
void sandbox_update_flame_field(Sandbox *sandbox)
{
    ReactionFields *fields = &sandbox->reaction_fields;
    if (!fields->has_flame && !sandbox->has_gas)
        return;
    int hot_cells = 0;
    for (int y = 0; y < fields->flame.h; y++)
        hot_cells += update_flame_row(sandbox, y);
    dilate(fields->flame, fields->scratch);
    grid_fill(fields->emitted_heat, 0);
    grid_fill(fields->emitted_vapour, 0);
    fields->has_flame = hot_cells > 0;
}

HOT static void update_row(const Sandbox *sandbox, int y)
{
    const ReactionFields *fields = &sandbox->reaction_fields;
    const int width = fields->heat.w;
    const float *liquid = grid_row(sandbox->flip.liquid_fraction, y),
                *other = grid_row(sandbox->flip.other_fraction, y);
    const SolidId *solids = sandbox->sand.solid_ids + y * width;
    const uint8_t *grains = sandbox->sand.resting_grain_kinds + y * width;
    float *restrict wetness = grid_row(fields->wetness, y);
    float *restrict air = grid_row(fields->air_supply, y);
    for (int x = 0; x < width; x++) {
        const float open = (solids[x] | grains[x]) == 0;
        wetness[x] = open * smoothstep(DRY_FRACTION, WET_FRACTION, liquid[x] * (1 - other[x]));
        air[x] = open * smoothstep(NO_AIR_FRACTION, FULL_AIR_FRACTION, liquid[x]);
    }
}

static void smother_pockets(const Sandbox *sandbox)
{
    const Flip *flip = &sandbox->flip;
    for (int y = 0; y < flip->size.h && flip->pocket_count > 0; y++) {
        for (int x = 0; x < flip->size.w; x++) {
            const Pocket *pocket = flip_pocket_at(flip, x, y);
            if (pocket && !sandbox_has_oxygen(pocket))
                grid_row(sandbox->reaction_fields.air_supply, y)[x] = 0;
        }
    }
}

HOT static void raise_to(float *restrict values, const float *others, int count)
{
    for (int i = 0; i < count; i++)
        values[i] = maxf(values[i], others[i]);
}

/* Each field spreads by one cell, so that it reaches the surface of a body or a heap. Burning
 * matter in a saved scene has no flame yet, so it counts as hot by its material. */
bool sandbox_update_reaction_fields(Sandbox *sandbox)
{
    ReactionFields *fields = &sandbox->reaction_fields;
    const int cells = fields->heat.w * fields->heat.h;
    memcpy(fields->heat.data, sandbox->thermal.hot_matter.data, (size_t)cells * sizeof(float));
    if (sandbox->thermal.materials & sandbox->material_sets.burning)
        fields->has_flame = true;
    if (!fields->has_flame && !sandbox->thermal.has_hot_matter)
        return false;
    for (int y = 0; y < fields->heat.h; y++)
        update_row(sandbox, y);
    smother_pockets(sandbox);
    dilate(fields->heat, fields->scratch);
    raise_to(fields->heat.data, fields->flame.data, cells);
    dilate(fields->wetness, fields->scratch);
    dilate(fields->air_supply, fields->scratch);
    return true;
}

/* Raises the emitted heat to at least `heat` in the cells within `radius` of a segment, except
 * those that a wall hides from `to`. */
void sandbox_add_heat(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, float heat)
{
    const CellRange range = sandbox_cells_in(sandbox, box_around(from, to, radius));
    for (int y = range.y0; y < range.y1; y++) {
        float *emitted = grid_row(sandbox->reaction_fields.emitted_heat, y);
        for (int x = range.x0; x < range.x1; x++)
            if (emitted[x] < heat &&
                segment_distance(sandbox_cell_centre(x, y), from, to) <= radius &&
                grid_row(sandbox->wall_mask, y)[x] == 0 &&
                sandbox_has_line_of_sight(sandbox, to, sandbox_cell_centre(x, y)))
                emitted[x] = heat;
    }
    sandbox->reaction_fields.has_flame = true;
}
