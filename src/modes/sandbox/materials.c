/* Makes the sandbox mode's tables of materials and reactions from material_rows.h. */
#include "materials.h"

#include "slosh/kit/gradient.h"
#include "slosh/physics/rigid.h"

_Static_assert((int)MATERIAL_COUNT <= (int)RIGID_MAX_MATERIALS && RIGID_MAX_MATERIALS <= 64,
               "the rigid solver has a row for each, and a MaterialSet has a bit for each");

/* The friction between two materials is the geometric mean of theirs, so that of rubber on a wall
 * is 1, and that of ice on anything but rubber is about 0.1. */
const Mechanics sandbox_wall_mechanics = {.friction = 0.5f, .restitution = 0.3f, .compliance = 4};

/* clang-format off */
/* What each form of material may be in a design, and the solver that moves it. */
#define FORM_SOLID(name) \
    .design_material = {name, .allowed_part_shapes = ~(1u << SHAPE_POINTS)}, .phase = PHASE_BODY
#define FORM_FITTING FORM_SOLID
#define FORM_GRAINS(name) .design_material = {name, .is_loose_matter = true}, .phase = PHASE_GRAINS
#define FORM_LIQUID(name) .design_material = {name, .is_loose_matter = true}, .phase = PHASE_LIQUID
#define FORM_ROPE(name) .design_material = {name}, .phase = PHASE_ROPE
#define FORM_PLANT(name) .design_material = {name}, .phase = PHASE_PLANT
#define FORM_GAS(name) .design_material = {name}, .phase = PHASE_GAS, .density = GAS_DENSITY

/* Groups of fields that several rows share. Nothing bounces on what is SOFT. */
#define SOFT {.friction = 0.5f, .compliance = 1e7f}
#define WOODEN(its_density) .density = (its_density), .specific_heat = 1.7f, .conductivity = 0.4f, \
    .surface_conductance = 0.5f, .is_brittle = true
#define FITTED .density = 0.4f, .specific_heat = 2.5f, .conductivity = 15, \
    .surface_conductance = 0.3f, .mechanics = {0.5f, 0.3f, 4}, .pattern = PATTERN_RINGS
#define IGNITES_AT(heat) .threshold_heat = (heat), .needs_dry = true, .accumulates_progress = true
#define SMOULDERS .products = {.smoke = 1.5f}
#define FIZZES .products = {.gas = 0.3f}

const Material sandbox_materials[MATERIAL_COUNT] = {
    [MATERIAL_NONE] = {.design_material = {"air"}},
#define DRAWN(id, name, form, help, menu_color, ...) [MATERIAL_##id] = \
    {FORM_##form(name), .tool = TOOL_##id, .counted_as = MATERIAL_##id, __VA_ARGS__},
#define PRODUCT(id, name, form, probe, ...) [MATERIAL_##id] = \
    {FORM_##form(name), .counted_as = MATERIAL_##probe, __VA_ARGS__},
#include "material_list.h"
};

const Reaction sandbox_reactions[] = {
#define REACTION(reactant, cause, product, ...) \
    {MATERIAL_##reactant, TRIGGER_##cause, MATERIAL_##product, __VA_ARGS__},
#define CONTACT(reactant, other, product, other_product, ...) \
    {MATERIAL_##reactant, TRIGGER_CONTACT, MATERIAL_##product, __VA_ARGS__, \
     .with = MATERIAL_##other, .with_becomes = MATERIAL_##other_product},
#include "material_list.h"
};
/* clang-format on */

const int sandbox_reaction_count = COUNT(sandbox_reactions);
_Static_assert(COUNT(sandbox_reactions) <= MAX_REACTIONS, "a byte holds the index of each");

MaterialId material_of_tool(int tool)
{
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT && tool != TOOL_GRAB; id++)
        if (sandbox_materials[id].tool == tool)
            return id;
    return MATERIAL_NONE;
}

Paint material_paint(MaterialId material, float lightness)
{
    return gradient_paint(sandbox_materials[material].colors, MATERIAL_COLOR_COUNT, lightness);
}

Paint material_picture_paint(const Picture *picture, MaterialId material, float lightness)
{
    const uint32_t *theme_colors = sandbox_materials[material].theme_colors;
    return picture_uses_theme_colors(picture) && theme_colors[0] != 0
               ? gradient_paint(theme_colors, MATERIAL_COLOR_COUNT, lightness)
               : material_paint(material, lightness);
}

float material_new_temperature(MaterialId material, float ambient)
{
    const Material *row = &sandbox_materials[material];
    if (row->new_temperature != 0)
        return row->new_temperature;
    if (row->thermostat.power != 0)
        return row->thermostat.temperature;
    return clampf(ambient, material_min_temperature(row),
                  row->hot.into ? row->hot.temperature : INFINITY);
}

uint16_t material_viscosity(MaterialId material, float enthalpy)
{
    const float max_viscosity = 3000;
    const Material *row = &sandbox_materials[material];
    if (row->thickening_degrees == 0)
        return (uint16_t)row->viscosity;
    const float cooling = material_new_temperature(material, ROOM_TEMPERATURE) -
                          material_temperature((int)material, enthalpy);
    return (uint16_t)clampf(row->viscosity * exp2f(cooling / row->thickening_degrees), 1,
                            max_viscosity);
}
