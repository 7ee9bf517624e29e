/* The sandbox mode's tables of materials and reactions. All the numbers are tuned by eye, except
 * for the densities of water, oil, wood and ice. Any two materials differ in lightness or in
 * pattern, and not in hue alone, so that they can be told apart with colour blindness. */
#include "materials.h"

#include "slosh/kit/gradient.h"
#include "slosh/physics/sand.h"

_Static_assert((int)MATERIAL_COUNT <= (int)RIGID_MAX_MATERIALS,
               "the rigid solver has a density for each");

/* The columns are friction, restitution, compliance and strength. The friction between two
 * materials is the geometric mean of theirs, so that of rubber on a wall is 1, and that of ice on
 * anything but rubber is 0.1. */
static const Mechanics WOOD = {0.5f, 0.35f, 20, 230};
static const Mechanics BURNT_WOOD = {0.5f, 0.1f, 20, 150};
static const Mechanics IRON = {0.5f, 0.97f, 1};
static const Mechanics ICE = {0.02f, 0.25f, 20, 70};
static const Mechanics RUBBER = {2, 0.85f, 1e3f};
static const Mechanics SOFT = {0.5f, 0, 1e7f}; /* sand and rope, on which nothing bounces */
const Mechanics sandbox_wall_mechanics = {0.5f, 0.3f, 4};

/* clang-format off */
/* These begin a row. They give the material's name in a saved scene, the solver that moves it, and
 * the tool that draws it. A solid also names its mechanics, and may
 * be drawn in any shape except separate points. */
#define SOLID(saved_name, drawing_tool, mechanics_row) .mechanics = &(mechanics_row), \
    .design_material = {saved_name, .allowed_part_shapes = ~(1u << SHAPE_POINTS)}, \
    .phase = PHASE_BODY, .drawn_by_tool = (drawing_tool)
#define GRAINS(saved_name, drawing_tool) .mechanics = &SOFT, \
    .design_material = {saved_name, .is_loose_matter = true}, \
    .phase = PHASE_GRAINS, .drawn_by_tool = (drawing_tool)
#define LIQUID(saved_name, drawing_tool) \
    .design_material = {saved_name, .is_loose_matter = true}, \
    .phase = PHASE_LIQUID, .drawn_by_tool = (drawing_tool)
#define ROPE(saved_name) \
    .design_material = {saved_name}, .phase = PHASE_ROPE, .drawn_by_tool = TOOL_ROPE

/* Heat has no unit: it is 0 in the cold and about 1 in a flame.
 *
 *   density          relative to water
 *   emitted_heat     the heat that it gives its cell all the time, because it is burning
 *   max_stored_heat  the most heat that it can take up from its cell and pass on to the next
 *   conduction_rate  how fast it takes that heat up, per second
 *   is_brittle       a blast shatters it
 *   colors           0xRRGGBB, from dark to light
 *   pattern          how those colours are arranged on a body
 *   ascii_char       stands for it in the glyph styles that draw only outlines
 *   speckle          in the other styles, a character on the fraction `coverage` of its area */
const Material sandbox_materials[MATERIAL_COUNT] = {
    [MATERIAL_NONE] = {.design_material = {"air"}},
    [MATERIAL_WOOD] = {SOLID("wood", TOOL_WOOD, WOOD), .density = 0.5f, .is_brittle = true,
        .colors = {0x502408, 0xa05810, 0xc07c38, 0xd8a060},
        .pattern = PATTERN_WOOD_GRAIN, .ascii_char = '='},
    [MATERIAL_BURNING_WOOD] = {SOLID("burning-wood", TOOL_WOOD, WOOD), .density = 0.5f,
        .emitted_heat = 0.75f, .is_brittle = true,
        .colors = {0x241008, 0x5f1400, 0xd74000, 0xffa020},
        .pattern = PATTERN_COALS, .ascii_char = '&'},
    [MATERIAL_EMBERS] = {SOLID("embers", TOOL_WOOD, BURNT_WOOD), .density = 0.4f,
        .emitted_heat = 0.7f, .is_brittle = true,
        .colors = {0x400400, 0x870000, 0xe02800, 0xff7000},
        .pattern = PATTERN_COALS, .ascii_char = '&'},
    [MATERIAL_CHAR] = {SOLID("char", TOOL_WOOD, BURNT_WOOD), .density = 0.5f, .is_brittle = true,
        .colors = {0x302824, 0x3a3230, 0x484040, 0x585050}, .ascii_char = 'x'},
    /* Iron has a third of its true density, so that a cup with walls thick enough to see still
     * floats. */
    [MATERIAL_IRON] = {SOLID("iron", TOOL_IRON, IRON), .density = 2.6f,
        .max_stored_heat = 1, .conduction_rate = 2.5f,
        .colors = {0x687498, 0x8790b8, 0xa8b4d8, 0xd0d8f0}, .ascii_char = 'H'},
    [MATERIAL_ICE] = {SOLID("ice", TOOL_ICE, ICE), .density = 0.9f,
        .is_brittle = true, .colors = {0x87c8ff, 0xafdcff, 0xd7f8ff, 0xffffff},
        .pattern = PATTERN_FACETS, .ascii_char = '/'},
    [MATERIAL_SAND] = {GRAINS("sand", TOOL_SAND), .density = SAND_DENSITY,
        .colors = {0xd7b878, 0xecd088, 0xffe4a0, 0xfff4c8}, .ascii_char = ':'},
    [MATERIAL_POWDER] = {GRAINS("powder", TOOL_POWDER), .density = SAND_DENSITY,
        .colors = {0x870040, 0xa00050, 0xb8005f, 0xd7005f}, .ascii_char = '%',
        .speckle = {.codepoint = U'\u282a' /* braille dots */, .color = 0xffd7d7, .coverage = 1}},
    /* Water stores less heat than the threshold at which it boils. So hot water melts ice, but only
     * something hotter, such as a flame or iron, boils water. Its colours come from a palette. */
    [MATERIAL_WATER] = {LIQUID("water", TOOL_WATER), .density = 1,
        .max_stored_heat = 0.2f, .conduction_rate = 2, .ascii_char = '~'},
    [MATERIAL_OIL] = {LIQUID("oil", TOOL_OIL), .density = 0.8f,
        .colors = {0x444400, 0x505000, 0x5f5f00, 0xb8b820}, .ascii_char = 'o',
        .speckle = {.codepoint = '~', .color = 0xd7d700, .coverage = 0.4f}},
    [MATERIAL_ROPE] = {ROPE("rope"), .colors = {0x5f4020, 0xaf875f, 0xd7c09c, 0xe0d0b0}},
    [MATERIAL_BURNING_ROPE] = {ROPE("burning-rope"), .emitted_heat = 0.7f,
        .colors = {0x870000, 0xff5f00, 0xffaf00, 0xffe070}},
    [MATERIAL_RUBBER] = {SOLID("rubber", TOOL_RUBBER, RUBBER), .density = 1.1f,
        .colors = {0x00af87, 0x00d7af, 0x20f0c0, 0xafffe0},
        .pattern = PATTERN_BANDS, .ascii_char = '@'},
    [MATERIAL_KNOT] = {SOLID("knot", TOOL_ROPE, SOFT), .density = 2,
        .colors = {0xaf875f, 0xd7c09c, 0xe0d0b0, 0xe0d0b0}, .ascii_char = '*'},
};

/* Each row begins with the material, the trigger, what the material becomes, and the seconds that
 * this takes with the trigger at full strength. TRIGGER_FLAME is heat and air together.
 *
 *   threshold_heat        heat drives the reaction only above this
 *   needs_dry             water stops it
 *   accumulates_progress  it advances steadily; otherwise it happens all at once, at a random time
 *
 * These products are given off for as long as the reaction goes on:
 *   fuel_vapour           the concentration of burning gas in its cell; a flame has about 1
 *   heat                  the heat of its cell
 *   spark_rate            sparks per second, for each cell of material
 * These are given off when it is complete, for each cell of material:
 *   steam, smoke          enough for a concentration of 1 in this many cells
 *   blast_powder          cells of powder that are added to a blast */
const Reaction sandbox_reactions[] = {
    {MATERIAL_WOOD, TRIGGER_FLAME, MATERIAL_BURNING_WOOD, 0.55f, .threshold_heat = 0.35f,
        .needs_dry = true, .accumulates_progress = true},
    {MATERIAL_BURNING_WOOD, TRIGGER_AIR, MATERIAL_EMBERS, 4.2f, .accumulates_progress = true,
        .products = {.fuel_vapour = 1.05f, .spark_rate = 0.1f}},
    {MATERIAL_BURNING_WOOD, TRIGGER_WATER, MATERIAL_CHAR, 0.1f, .products = {.steam = 2.5f}},
    {MATERIAL_BURNING_WOOD, TRIGGER_NO_AIR, MATERIAL_CHAR, 1.5f, .products = {.smoke = 0.5f}},
    {MATERIAL_EMBERS, TRIGGER_AIR, MATERIAL_NONE, 1.4f, .accumulates_progress = true,
        .products = {.fuel_vapour = 0.45f, .spark_rate = 0.12f, .smoke = 0.6f}},
    {MATERIAL_EMBERS, TRIGGER_WATER, MATERIAL_CHAR, 0.1f, .products = {.steam = 2.5f}},
    {MATERIAL_EMBERS, TRIGGER_NO_AIR, MATERIAL_CHAR, 1.5f, .products = {.smoke = 0.5f}},
    {MATERIAL_CHAR, TRIGGER_FLAME, MATERIAL_EMBERS, 2.2f, .threshold_heat = 0.35f,
        .needs_dry = true, .accumulates_progress = true},
    {MATERIAL_ICE, TRIGGER_HEAT, MATERIAL_WATER, 0.35f, .threshold_heat = 0.04f,
        .accumulates_progress = true},
    {MATERIAL_POWDER, TRIGGER_HEAT, MATERIAL_NONE, 0.02f, .threshold_heat = 0.35f,
        .products = {.fuel_vapour = 2, .heat = 1.5f, .blast_powder = 1}},
    {MATERIAL_WATER, TRIGGER_HEAT, MATERIAL_NONE, 1.3f, .threshold_heat = 0.22f,
        .products = {.steam = 5}},
    {MATERIAL_OIL, TRIGGER_FLAME, MATERIAL_NONE, 3.5f, .threshold_heat = 0.3f,
        .products = {.fuel_vapour = 1.3f, .heat = 0.8f, .smoke = 2}},
    {MATERIAL_ROPE, TRIGGER_FLAME, MATERIAL_BURNING_ROPE, 0.12f, .threshold_heat = 0.35f,
        .needs_dry = true, .accumulates_progress = true},
    {MATERIAL_BURNING_ROPE, TRIGGER_AIR, MATERIAL_NONE, 2.2f, .accumulates_progress = true,
        .products = {.fuel_vapour = 0.7f, .spark_rate = 0.5f}},
    {MATERIAL_BURNING_ROPE, TRIGGER_WATER, MATERIAL_ROPE, 0.1f, .products = {.steam = 1}},
    {MATERIAL_BURNING_ROPE, TRIGGER_NO_AIR, MATERIAL_ROPE, 1},
    {MATERIAL_RUBBER, TRIGGER_FLAME, MATERIAL_NONE, 2.5f, .threshold_heat = 0.45f,
        .needs_dry = true, .accumulates_progress = true,
        .products = {.fuel_vapour = 0.9f, .heat = 0.8f, .smoke = 5}},
    {MATERIAL_KNOT, TRIGGER_FLAME, MATERIAL_BURNING_WOOD, 0.3f, .threshold_heat = 0.35f,
        .needs_dry = true, .accumulates_progress = true},
    {.from = MATERIAL_NONE}, /* the end of the table */
};
/* clang-format on */

/* Returns the first material with this tool. That is the one that the tool draws, such as wood, and
 * not one that it turns into, such as char. */
MaterialId material_of_tool(int tool)
{
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++)
        if (sandbox_materials[id].drawn_by_tool == tool)
            return id;
    return MATERIAL_NONE;
}

Paint material_paint(MaterialId material, float lightness)
{
    return gradient_paint(sandbox_materials[material].colors, MATERIAL_COLOR_COUNT, lightness);
}
