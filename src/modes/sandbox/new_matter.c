/* Makes the sandbox mode's carriers as its tools and taps add them, at their usual temperatures. */
#include "world.h"

/* A thermostat's setting is one byte: whole degrees below zero, and tens above. */
enum { THERMOSTAT_ZERO = 100, THERMOSTAT_STEP = 10 };

static uint8_t thermostat_byte(float temperature)
{
    const float steps = temperature < 0 ? temperature : temperature / THERMOSTAT_STEP;
    return (uint8_t)clampf(roundf(THERMOSTAT_ZERO + steps), 0, UINT8_MAX);
}

float sandbox_thermostat_of(const Texel *texel)
{
    const int steps = texel->user_state[TEXEL_THERMOSTAT] - THERMOSTAT_ZERO;
    return steps < 0 ? steps : steps * THERMOSTAT_STEP;
}

Texel sandbox_make_texel(const Sandbox *sandbox, MaterialId material, float temperature)
{
    const Material *row = &sandbox_materials[material];
    Texel texel = {.material = (uint8_t)material};
    if (material_is_fitting((int)material)) {
        texel.user_state[TEXEL_THERMOSTAT] =
            thermostat_byte(isnan(temperature) ? row->thermostat.temperature : temperature);
        temperature = row->thermostat.power != 0 ? sandbox_thermostat_of(&texel) : NAN;
    }
    texel.user_value =
        isnan(temperature)
            ? sandbox_new_enthalpy(sandbox, material)
            : material_enthalpy((int)material, minf(temperature, material_max_temperature(row)));
    return texel;
}

float sandbox_new_enthalpy(const Sandbox *sandbox, MaterialId material)
{
    return material_enthalpy(
        (int)material, material_new_temperature(material, sandbox_param(sandbox, AMBIENT_PARAM)));
}

Particle sandbox_make_particle(MaterialId material, float enthalpy)
{
    return (Particle){.kind = (uint8_t)material,
                      .user_value = enthalpy,
                      .viscosity = material_viscosity(material, enthalpy)};
}

/* Thermal.materials misses what has been drawn since the last update. */
MaterialSet sandbox_find_materials(const Sandbox *sandbox)
{
    MaterialSet materials = sandbox->thermal.materials;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        materials |= sandbox->flip.rigid->bodies[i].material_bits;
    return materials;
}

/* Matter that has no reason to change, such as water from a tap, leaves the heat alone. */
void sandbox_note_material(Sandbox *sandbox, MaterialId material)
{
    const float ambient = sandbox_param(sandbox, AMBIENT_PARAM);
    if (!(sandbox->thermal.materials & material_bit((int)material)) ||
        material_new_temperature(material, ambient) != ambient)
        sandbox_wake_heat(sandbox);
    sandbox->thermal.materials |= material_bit((int)material);
}
