/* The amount, temperature and energy of a quantity of gas in the sandbox mode. The liquid solver
 * knows a gas by its rest volume, which by the ideal gas law is its amount times its absolute
 * temperature, over room temperature. */
#include "world.h"

static const float ROOM_KELVINS = ROOM_TEMPERATURE - ABSOLUTE_ZERO;

Gas sandbox_make_gas(float amount, float temperature, int ingredient)
{
    Gas gas = {.user_amounts[POCKET_AMOUNT] = amount};
    gas.user_amounts[ingredient] = amount;
    sandbox_set_gas_temperature(&gas, temperature);
    return gas;
}

void sandbox_set_gas_temperature(Gas *gas, float temperature)
{
    gas->rest_volume =
        gas->user_amounts[POCKET_AMOUNT] * (temperature - ABSOLUTE_ZERO) / ROOM_KELVINS;
}

float sandbox_gas_temperature(Gas gas)
{
    const float amount = gas.user_amounts[POCKET_AMOUNT];
    return amount > 0 ? ABSOLUTE_ZERO + ROOM_KELVINS * gas.rest_volume / amount : ROOM_TEMPERATURE;
}

float sandbox_gas_energy(Gas gas)
{
    const float amount_times_temperature =
        ROOM_KELVINS * gas.rest_volume + ABSOLUTE_ZERO * gas.user_amounts[POCKET_AMOUNT];
    return GAS_DENSITY *
           (GAS_SPECIFIC_HEAT * amount_times_temperature +
            sandbox_materials[MATERIAL_STEAM].latent_heat * gas.user_amounts[POCKET_STEAM]);
}

void sandbox_update_atmosphere(Sandbox *sandbox)
{
    const float ambient = sandbox_param(sandbox, AMBIENT_PARAM);
    sandbox->flip.atmosphere =
        sandbox_make_gas(ROOM_KELVINS / (ambient - ABSOLUTE_ZERO), ambient, POCKET_OXYGEN);
    sandbox->flip.atmosphere.volume = 1;
}
