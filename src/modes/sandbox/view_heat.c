/* The sandbox mode's heat view. Cold matter is drawn in dim greys, to show where the heat is. Heat
 * runs from 0 in the cold to about 1 in a flame. */
#include "world.h"

static const float MIN_VISIBLE_HEAT = 0.02f;
static const float OPAQUE_HEAT = 0.08f; /* from this heat on, its colour hides the grey */

/* Returns the greater of the air's heat and the heat that matter gives off. has_gas is false while
 * the air holds no flame, smoke or steam, and has_heat is false while no cell is hot. */
static float heat_at(const Sandbox *sandbox, Vec2 point)
{
    const float gas =
        sandbox->has_gas ? sandbox_interpolate(sandbox->air.scalars[GAS_HEAT].value, point) : 0;
    return maxf(gas, sandbox->reaction_fields.has_heat
                         ? sandbox_interpolate(sandbox->reaction_fields.emitted_heat, point)
                         : 0);
}

double sandbox_heat_at(const void *state, Vec2 point)
{
    return heat_at(state, point);
}

static Paint shade_heat(const void *context, const Picture *picture, Vec2 point)
{
    static const uint32_t greys[] = {
        [PHASE_BODY] = 0x585858, [PHASE_GRAINS] = 0x444444, [PHASE_LIQUID] = 0x303030};
    const Sandbox *sandbox = context;
    const Phase phase = sandbox_materials[sandbox_material_at(sandbox, point)].phase;
    const Paint cold = phase == PHASE_NONE ? (Paint){0} : paint_hex(greys[phase]);
    const float heat = heat_at(sandbox, point);
    return paint_mix(cold, picture_value_paint(picture, heat),
                     smoothstep(MIN_VISIBLE_HEAT, OPAQUE_HEAT, heat));
}

void sandbox_draw_heat(const void *state, Picture *picture)
{
    const Sandbox *sandbox = state;
    /* The scale runs from 0 to 1 unless the user asks for an automatic range. That range is fitted
     * to reaction_fields.heat, which also combines the air's heat and the heat that matter gives
     * off. */
    picture_auto_range_add_grid(picture, sandbox->reaction_fields.heat, /* unit factor */ 1);
    picture_set_color_scale(picture, (Legend){.name = "heat", .lo = 0, .hi = 1});
    picture_shade(picture, sandbox->scene_map.world, shade_heat, sandbox);
    sandbox_draw_walls(sandbox, picture, /*is_lit=*/false);
    sandbox_draw_ropes(sandbox, picture);
    plumbing_draw(&sandbox->plumbing, picture); /* the taps and drains */
    sandbox_draw_joints(sandbox, picture);
}
