/* The gas in the sandbox mode's pockets: its pressure, the oxygen that fires use, and how its steam
 * and its leaks show. The liquid solver finds the pockets. Lengths are in cells. */
#include "world.h"

/* In a second, a fire uses the oxygen of this many cells of air, times the square root of its area.
 * A candle is drawn far too small for its jar, so a small flame is given more than its share. */
static const float OXYGEN_USE_RATE = 16;
/* A fire goes out once the air has less than this fraction of its usual oxygen. */
static const float MIN_OXYGEN = 0.5f;
/* A leaky pocket that is smaller than this is a gap in the fire itself, which in three dimensions
 * would be open to the air. */
static const float MIN_SMOTHERING_VOLUME = 100;
static const float MIN_MARKING_VAPOUR = 0.2f, MIN_MARKING_HEAT = 0.6f;
enum { MARKING_STRIDE = 3 }; /* cells between the flames that are marked as sources */
/* In each update, the steam that shows in a pocket goes this far towards its true density. */
static const float STEAM_BLEND = 0.15f, SHOWN_STEAM = 0.7f;
static const float MIN_SHOWN_STEAM = 0.05f, MIN_PUFF_STEAM = 20;
static const float MIN_DISTURBED_PRESSURE = 0.01f; /* atmospheres */
static const float MIN_WAKING_CHANGE = 0.02f, MIN_WAKING_VOLUME = 100;
static const float FULL_JET_PRESSURE = 0.5f,
                   MIN_JET_STRENGTH = 0.05f; /* the first in atmospheres */
static const float JET_LENGTH = 4, JET_RADIUS = 0.5f /* widths of the gap */, JET_VAPOUR = 1.8f;

static float fraction_of(const Pocket *pocket, int ingredient)
{
    const float amount = pocket->gas.user_amounts[POCKET_AMOUNT];
    return amount > 0 ? pocket->gas.user_amounts[ingredient] / amount : 0;
}

float sandbox_steam_pressure(const Pocket *pocket)
{
    return fraction_of(pocket, POCKET_STEAM) * (1 + pocket->pressure / ATMOSPHERIC_PRESSURE);
}

float sandbox_pressure_at(const Sandbox *sandbox, Vec2 point)
{
    const Flip *flip = &sandbox->flip;
    const int x = (int)clampf(point.x, 0, flip->size.w - 1);
    const int y = (int)clampf(point.y, 0, flip->size.h - 1);
    const Pocket *pocket = flip_pocket_at(flip, x, y);
    const bool is_liquid = grid_row(flip->liquid_fraction, y)[x] > FLIP_SURFACE_FRACTION;
    const float pressure = pocket      ? pocket->pressure
                           : is_liquid ? grid_row(flip->pressure, y)[x]
                                       : 0;
    return pressure / ATMOSPHERIC_PRESSURE;
}

float sandbox_air_temperature(const Sandbox *sandbox, int x, int y)
{
    const Pocket *pocket = flip_pocket_at(&sandbox->flip, x, y);
    const float flame = grid_row(sandbox->air.scalars[GAS_HEAT].value, y)[x];
    return DEGREES_PER_HEAT * flame +
           (pocket ? sandbox_gas_temperature(pocket->gas) : sandbox_param(sandbox, AMBIENT_PARAM));
}

bool sandbox_has_oxygen(const Pocket *pocket)
{
    return fraction_of(pocket, POCKET_OXYGEN) >= MIN_OXYGEN ||
           (pocket->leak_area > 0 && pocket->gas.volume < MIN_SMOTHERING_VOLUME);
}

bool sandbox_needs_dry_pockets(const Sandbox *sandbox)
{
    const Flip *flip = &sandbox->flip;
    bool is_needed = sandbox->run_state.has_wind || sandbox->has_gas || sandbox->thermal.is_flowing;
    for (int i = 0; i < flip->rigid->body_slots && !is_needed; i++)
        is_needed = flip->rigid->bodies[i].has_sealing_material &&
                    !rigid_is_disc(flip->rigid, i, &(Vec2){0});
    for (const Pocket *pocket = flip->pockets; pocket < flip->pockets + flip->pocket_count;
         pocket++)
        is_needed |= pocket->gas.volume > MIN_SMOTHERING_VOLUME &&
                     (fabsf(pocket->pressure) > MIN_DISTURBED_PRESSURE * ATMOSPHERIC_PRESSURE ||
                      !sandbox_has_oxygen(pocket));
    return is_needed;
}

/* A fire is marked as a source, so that a jar over it counts as closed. So is what still glows
 * once its flame has gone, or fresh air would rush in and relight it. */
static void mark_flames(Sandbox *sandbox)
{
    const Grid vapour = sandbox->air.scalars[GAS_VAPOUR].value,
               heat = sandbox->reaction_fields.flame;
    const int offset = (int)(sandbox->run_state.ticks / TICKS_PER_MATTER_UPDATE % MARKING_STRIDE);
    for (int y = offset; y < vapour.h; y += MARKING_STRIDE)
        for (int x = 0; x < vapour.w; x++)
            if (grid_row(vapour, y)[x] > MIN_MARKING_VAPOUR ||
                grid_row(heat, y)[x] > MIN_MARKING_HEAT) {
                flip_mark_gas_source(&sandbox->flip, sandbox_cell_centre(x, y), RIGID_NONE);
                x += MARKING_STRIDE;
            }
}

/* Shows the gas that rushes out of a nozzle or a crack, as flame or as steam. */
static void show_jet(Sandbox *sandbox, const Pocket *pocket)
{
    const float width = vec2_length(pocket->leak_vector);
    const float strength = saturate(pocket->pressure / (FULL_JET_PRESSURE * ATMOSPHERIC_PRESSURE));
    const bool is_flame = sandbox_gas_temperature(pocket->gas) > FLAME_TEMPERATURE;
    if (strength < MIN_JET_STRENGTH || width < pocket->leak_area / 2 || width == 0)
        return;
    const Vec2 direction = vec2_scale(pocket->leak_vector, 1 / width);
    const Vec2 end =
        vec2_mul_add(pocket->leak_position, direction, strength * (JET_LENGTH + width));
    const Splat jet = {sandbox_cells_to_heights(sandbox, pocket->leak_position),
                       sandbox_cells_to_heights(sandbox, end),
                       JET_RADIUS * width / sandbox->cells_per_height, strength};
    fluid_splat_velocity(&sandbox->air, jet, direction);
    if (is_flame)
        fluid_splat_scalar(&sandbox->air, GAS_VAPOUR, jet, JET_VAPOUR);
    else
        fluid_splat_scalar(&sandbox->air, GAS_STEAM, jet, fraction_of(pocket, POCKET_STEAM));
    sandbox->has_gas = true;
}

/* Returns whether any steam shows in the cell. */
static bool show_steam(Sandbox *sandbox, const Pocket *pocket, int x, int y)
{
    const float density = pocket->gas.user_amounts[POCKET_STEAM] / maxf(pocket->gas.volume, 1);
    if (density < MIN_SHOWN_STEAM || grid_row(sandbox->air.open_cells, y)[x] == 0)
        return false;
    float *shown = &grid_row(sandbox->air.scalars[GAS_STEAM].value, y)[x];
    *shown = lerp(*shown, SHOWN_STEAM * density / (1 + density), STEAM_BLEND);
    return true;
}

/* Heat can change a pocket's pressure while all else sleeps. */
static void wake_if_gas_has_changed(Sandbox *sandbox)
{
    float rest_volume = 0, *last = &sandbox->thermal.awake_rest_volume;
    for (int i = 0; i < sandbox->flip.pocket_count; i++)
        rest_volume +=
            sandbox->flip.pockets[i].gas.rest_volume + sandbox->flip.pockets[i].inflow.rest_volume;
    if (!sandbox->run_state.sleep.is_asleep)
        *last = rest_volume;
    else if (fabsf(rest_volume - *last) > MIN_WAKING_CHANGE * maxf(*last, MIN_WAKING_VOLUME))
        sandbox_wake(sandbox);
}

void sandbox_update_pockets(Sandbox *sandbox, float dt)
{
    const Flip *flip = &sandbox->flip;
    /* The steam that shows fades at this rate at least, and so does what could condense. */
    sandbox->ledger.airborne_steam *= expf(-sandbox->air.scalars[GAS_STEAM].decay_rate * dt);
    wake_if_gas_has_changed(sandbox);
    /* A pocket of steam that opens all at once gives a puff. */
    const Gas vented = sandbox_collect_vented_gas(sandbox);
    if (vented.user_amounts[POCKET_STEAM] > MIN_PUFF_STEAM && vented.rest_volume > vented.volume)
        sandbox_expand_steam(sandbox, vented.rest_volume - vented.volume);
    for (int i = 0; i < flip->pocket_count; i++)
        show_jet(sandbox, &flip->pockets[i]);
    if (sandbox->has_gas || sandbox->reaction_fields.has_flame)
        mark_flames(sandbox);
    float flame_areas[FLIP_MAX_POCKETS] = {0};
    for (int y = 0; y < flip->size.h && flip->pocket_count > 0; y++) {
        for (int x = 0; x < flip->size.w; x++) {
            const int index = flip_pocket_index_at(flip, x, y);
            if (index < 0)
                continue;
            flame_areas[index] += grid_row(sandbox->air.scalars[GAS_VAPOUR].value, y)[x];
            sandbox->has_gas |= show_steam(sandbox, &flip->pockets[index], x, y);
        }
    }
    for (int i = 0; i < flip->pocket_count; i++) {
        float *oxygen = &flip->pockets[i].gas.user_amounts[POCKET_OXYGEN];
        *oxygen = maxf(*oxygen - OXYGEN_USE_RATE * sqrtf(flame_areas[i]) * dt, 0);
    }
}
