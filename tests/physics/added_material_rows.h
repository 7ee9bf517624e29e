/* The sandbox's materials, and three more for test_added_materials.c. */
#include "modes/sandbox/material_rows.h"

/* clang-format off */
DRAWN(VINEGAR, "vinegar", LIQUID, "pour vinegar", 0xff00ff,
    .density = 1, .specific_heat = 4, .conductivity = 2, .surface_conductance = 1,
    .colors = {0xff00ff, 0xff00ff, 0xff00ff, 0xff00ff}, .ascii_char = 'v')
DRAWN(CHALK, "chalk", SOLID, "draw chalk", 0x00ff00,
    .density = 2, .specific_heat = 1, .conductivity = 1, .surface_conductance = 0.5f,
    .mechanics = {0.8f, 0.1f, 5}, .colors = {0x00ff00, 0x00ff00, 0x00ff00, 0x00ff00},
    .ascii_char = 'K')
DRAWN(SUGAR, "sugar", GRAINS, "pour sugar", 0x0000ff,
    .density = 1.4f, .specific_heat = 1.2f, .conductivity = 1, .surface_conductance = 0.5f,
    .hot = {60, MATERIAL_HONEY}, .mechanics = SOFT,
    .colors = {0x0000ff, 0x0000ff, 0x0000ff, 0x0000ff}, .ascii_char = 'g')
CONTACT(VINEGAR, CHALK, WATER, NONE, 0.2f, FIZZES)
