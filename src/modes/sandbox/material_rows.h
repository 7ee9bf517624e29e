/* The sandbox mode's materials and their reactions. A material is added by adding rows at the end
 * of this file, and by nothing else: its id, tool, probe and saved name are all made from its row.
 * materials.h explains the fields.
 *
 * There are five kinds of row, which material_list.h expands:
 *
 *   DRAWN(ID, name, FORM, help, menu colour, fields...)
 *       A material with a tool and a probe. FORM is SOLID, FITTING, LIQUID or GRAINS.
 *   RELEASED(...)
 *       The same, but release 1.1 has fixed the places of its tool and its probe.
 *   PRODUCT(ID, name, FORM, COUNTED_AS, fields...)
 *       A material that arises in other ways. FORM may also be ROPE, PLANT or GAS. The probe of
 *       COUNTED_AS includes it.
 *   REACTION(FROM, TRIGGER, TO, seconds, fields...)
 *       A change that the surroundings drive, with its duration at full strength.
 *   CONTACT(FROM, WITH, TO, WITH_BECOMES, seconds, fields...)
 *       A change of two materials that touch, with the mean wait for it.
 *
 * Specific heats and most temperatures are close to the real ones. Conductivities are scaled up, so
 * that things happen in seconds, and the rest is tuned by eye. Any two materials differ in
 * lightness or in pattern, and not in hue alone, so that they can be told apart with colour
 * blindness. */
/* clang-format off */

/* Water. Its colours come from a palette. */
RELEASED(WATER, "water", LIQUID, "pour water", 0x0880d4,
    .density = 1, .specific_heat = 4.19f, .conductivity = 2.5f, .surface_conductance = 2.5f,
    .expansion = 6e-4f, .densest_at = 4, .cold = {0, MATERIAL_ICE}, .hot = {100, MATERIAL_STEAM},
    .ascii_char = '~')
PRODUCT(STEAM, "steam", GAS, STEAM,
    .specific_heat = GAS_SPECIFIC_HEAT, .latent_heat = 2476, .cold = {100, MATERIAL_WATER})
PRODUCT(FUMES, "fumes", GAS, FUMES, .specific_heat = GAS_SPECIFIC_HEAT, .latent_heat = 1500)

RELEASED(OIL, "oil", LIQUID, "pour oil: it floats and burns", 0x5f5f00,
    .density = 0.8f, .specific_heat = 2, .conductivity = 0.8f, .surface_conductance = 0.3f,
    .colors = {0x444400, 0x505000, 0x5f5f00, 0xb8b820}, .ascii_char = 'o',
    .speckle = {'~', 0xd7d700, 0.4f},
    .theme_colors = {THEME_GREEN, THEME_GREEN, THEME_GREEN, THEME_GREEN})
REACTION(OIL, FLAME, NONE, 3.5f, .threshold_heat = 0.3f,
    .products = {.fuel_vapour = 1.3f, .heat = 0.8f, .smoke = 2})

RELEASED(SAND, "sand", GRAINS, "pour sand", 0xffe4a0,
    .density = 1.6f, .specific_heat = 0.8f, .conductivity = 1, .surface_conductance = 0.5f,
    .hot = {860, MATERIAL_MOLTEN_GLASS}, .mechanics = SOFT, .is_soil = true,
    .colors = {0xd7b878, 0xecd088, 0xffe4a0, 0xfff4c8}, .ascii_char = ':',
    .theme_colors = {THEME_YELLOW, THEME_BRIGHT_YELLOW, THEME_BRIGHT_YELLOW, THEME_BRIGHT_YELLOW})

RELEASED(WOOD, "wood", SOLID, "draw wood: it floats and burns", 0xb4681c, WOODEN(0.5f),
    .mechanics = {0.5f, 0.35f, 20, .strength = 230, .burst_stress = 8},
    .colors = {0x502408, 0xa05810, 0xc07c38, 0xd8a060},
    .pattern = PATTERN_WOOD_GRAIN, .ascii_char = '=',
    .theme_colors = {THEME_YELLOW, THEME_YELLOW, THEME_YELLOW, 0xcd8c00})
PRODUCT(BURNING_WOOD, "burning-wood", SOLID, WOOD, WOODEN(0.5f), .emitted_heat = 0.75f,
    .mechanics = {0.5f, 0.35f, 20, .strength = 230, .burst_stress = 8},
    .colors = {0x241008, 0x5f1400, 0xd74000, 0xffa020}, .pattern = PATTERN_COALS, .ascii_char = '&')
PRODUCT(EMBERS, "embers", SOLID, WOOD, WOODEN(0.4f), .emitted_heat = 0.7f,
    .mechanics = {0.5f, 0.1f, 20, .strength = 150, .burst_stress = 6},
    .colors = {0x400400, 0x870000, 0xe02800, 0xff7000}, .pattern = PATTERN_COALS, .ascii_char = '&')
PRODUCT(CHAR, "char", SOLID, WOOD, WOODEN(0.5f), .viscosity = 1000,
    .mechanics = {0.5f, 0.1f, 20, .strength = 150, .burst_stress = 6},
    .colors = {0x302824, 0x3a3230, 0x484040, 0x585050}, .ascii_char = 'x',
    .theme_colors = {THEME_DARK_GREY, THEME_DARK_GREY, THEME_DARK_GREY, THEME_DARK_GREY})
REACTION(WOOD, FLAME, BURNING_WOOD, 0.55f, IGNITES_AT(0.35f))
REACTION(BURNING_WOOD, AIR, EMBERS, 4.2f, .accumulates_progress = true,
    .products = {.fuel_vapour = 1.05f, .spark_rate = 0.1f})
REACTION(BURNING_WOOD, WATER, CHAR, 0.1f, .products = {.mist = 2.5f})
REACTION(BURNING_WOOD, NO_AIR, CHAR, 1.5f, .products = {.smoke = 0.5f})
REACTION(EMBERS, AIR, NONE, 1.4f, .accumulates_progress = true,
    .products = {.fuel_vapour = 0.45f, .spark_rate = 0.12f, .smoke = 0.6f})
REACTION(EMBERS, WATER, CHAR, 0.1f, .products = {.mist = 2.5f})
REACTION(EMBERS, NO_AIR, CHAR, 1.5f, .products = {.smoke = 0.5f})
REACTION(CHAR, FLAME, EMBERS, 2.2f, IGNITES_AT(0.35f))

/* Iron has a third of its true density, so that a cup with walls thick enough to see floats. */
RELEASED(IRON, "iron", SOLID, "draw iron: heavy, gets hot", 0x98a4c8,
    .density = 2.6f, .specific_heat = 0.45f, .conductivity = 20, .surface_conductance = 0.5f,
    .hot = {1538, MATERIAL_MOLTEN_IRON}, .viscosity = 2000,
    .mechanics = {0.5f, 0.97f, 1, .burst_stress = 20},
    .colors = {0x687498, 0x8790b8, 0xa8b4d8, 0xd0d8f0}, .ascii_char = 'H',
    .theme_colors = {THEME_LIGHT_GREY, THEME_LIGHT_GREY, THEME_LIGHT_GREY, THEME_LIGHT_GREY})
PRODUCT(MOLTEN_IRON, "molten-iron", LIQUID, IRON,
    .density = 2.6f, .specific_heat = 0.45f, .latent_heat = 250, .conductivity = 10,
    .surface_conductance = 0.2f, .cold = {1538, MATERIAL_IRON}, .new_temperature = 1700,
    .colors = {0xffaf5f, 0xffd787, 0xffffaf, 0xffffff}, .ascii_char = 'H')

RELEASED(ICE, "ice", SOLID, "draw ice: it melts", 0xc8f0ff,
    .density = 0.9f, .specific_heat = 2.1f, .latent_heat = -334, .conductivity = 9,
    .surface_conductance = 0.25f, .hot = {0, MATERIAL_WATER}, .is_brittle = true,
    .mechanics = {0.02f, 0.25f, 20, .strength = 70, .burst_stress = 6},
    .colors = {0x87c8ff, 0xafdcff, 0xd7f8ff, 0xffffff}, .pattern = PATTERN_FACETS, .ascii_char = '/')

RELEASED(POWDER, "powder", GRAINS, "pour powder: it explodes", 0xb8005f,
    .density = 1.6f, .specific_heat = 0.8f, .conductivity = 1, .surface_conductance = 0.5f,
    .mechanics = SOFT, .colors = {0x870040, 0xa00050, 0xb8005f, 0xd7005f}, .ascii_char = '%',
    .speckle = {U'\u282a' /* braille dots */, 0xffd7d7, 1},
    .theme_colors = {THEME_MAGENTA, THEME_MAGENTA, THEME_MAGENTA, THEME_MAGENTA})
REACTION(POWDER, HEAT, NONE, 0.02f, .threshold_heat = 0.35f,
    .products = {.fuel_vapour = 2, .heat = 1.5f, .blast_powder = 1})

/* A knot is the small body that joins ropes to one another. */
PRODUCT(ROPE, "rope", ROPE, ROPE, .tool = TOOL_ROPE,
    .colors = {0x5f4020, 0xaf875f, 0xd7c09c, 0xe0d0b0},
    .theme_colors = {THEME_DARK_GREY, THEME_LIGHT_GREY, THEME_LIGHT_GREY, THEME_LIGHT_GREY})
PRODUCT(BURNING_ROPE, "burning-rope", ROPE, ROPE, .emitted_heat = 0.7f,
    .colors = {0x870000, 0xff5f00, 0xffaf00, 0xffe070})
PRODUCT(KNOT, "knot", SOLID, ROPE,
    .density = 2, .specific_heat = 0.5f, .conductivity = 0.3f, .surface_conductance = 0.5f,
    .mechanics = SOFT, .colors = {0xaf875f, 0xd7c09c, 0xe0d0b0, 0xe0d0b0}, .ascii_char = '*',
    .theme_colors = {THEME_LIGHT_GREY, THEME_LIGHT_GREY, THEME_LIGHT_GREY, THEME_LIGHT_GREY})
REACTION(ROPE, FLAME, BURNING_ROPE, 0.12f, IGNITES_AT(0.35f))
REACTION(BURNING_ROPE, AIR, NONE, 2.2f, .accumulates_progress = true,
    .products = {.fuel_vapour = 0.7f, .spark_rate = 0.5f})
REACTION(BURNING_ROPE, WATER, ROPE, 0.1f, .products = {.mist = 1})
REACTION(BURNING_ROPE, NO_AIR, ROPE, 1)
REACTION(KNOT, FLAME, BURNING_WOOD, 0.3f, IGNITES_AT(0.35f))

DRAWN(RUBBER, "rubber", SOLID, "draw rubber: it grips, bounces, seals", 0x00d7af,
    .density = 1.1f, .specific_heat = 1.8f, .conductivity = 0.3f, .surface_conductance = 0.5f,
    .mechanics = {2, 0.85f, 1e3f, .burst_stress = 12, .seals = true},
    .colors = {0x00af87, 0x00d7af, 0x20f0c0, 0xafffe0}, .pattern = PATTERN_BANDS, .ascii_char = '@',
    .theme_colors = {THEME_GREEN, THEME_GREEN, THEME_BRIGHT_GREEN, THEME_WHITE})
REACTION(RUBBER, FLAME, NONE, 2.5f, IGNITES_AT(0.45f),
    .products = {.fuel_vapour = 0.9f, .heat = 0.8f, .smoke = 5})

DRAWN(STONE, "stone", SOLID, "draw stone: heavy, melts to lava", 0xaf9070,
    .density = 2, .specific_heat = 1, .conductivity = 2.5f, .surface_conductance = 0.5f,
    .hot = {950, MATERIAL_LAVA}, .viscosity = 2000, .is_brittle = true,
    .mechanics = {0.8f, 0.15f, 2, .strength = 700, .burst_stress = 12},
    .colors = {0x4a3428, 0x785c48, 0xaf9070, 0xd7c0a0}, .pattern = PATTERN_MOTTLED, .ascii_char = '8',
    .theme_colors = {THEME_DARK_GREY, THEME_DARK_GREY, THEME_LIGHT_GREY, THEME_LIGHT_GREY})
DRAWN(LAVA, "lava", LIQUID, "pour lava: it burns, and sets to stone", 0xff5f00,
    .density = 2, .specific_heat = 1, .latent_heat = 400, .conductivity = 6,
    .surface_conductance = 0.12f, .cold = {950, MATERIAL_STONE}, .new_temperature = 1250,
    .viscosity = 30, .thickening_degrees = 110,
    .colors = {0x5f0000, 0xaf2000, 0xff5f00, 0xffaf00}, .ascii_char = '$',
    .speckle = {U'\u00b7' /* a middle dot */, 0x5f0000, 0.45f})
CONTACT(LAVA, SAND, LAVA, GLASS, 0.8f)
/* What lava covers has no air to burn in, and so it smoulders away. */
CONTACT(LAVA, WOOD, LAVA, CHAR, 1, SMOULDERS)
CONTACT(LAVA, CHAR, LAVA, NONE, 1, SMOULDERS)
CONTACT(LAVA, RUBBER, LAVA, NONE, 0.6f, SMOULDERS)
CONTACT(LAVA, FABRIC, LAVA, NONE, 0.1f, SMOULDERS)
CONTACT(LAVA, SEED, LAVA, NONE, 0.2f, SMOULDERS)
CONTACT(LAVA, ROPE, LAVA, NONE, 0.5f, SMOULDERS)
CONTACT(LAVA, PLANT, LAVA, NONE, 0.5f, SMOULDERS)
CONTACT(LAVA, DRY_PLANT, LAVA, NONE, 0.5f, SMOULDERS)

DRAWN(GLASS, "glass", SOLID, "draw glass: it shatters, resists acid", 0xd7ffff,
    .density = 1.6f, .specific_heat = 0.8f, .conductivity = 1.5f, .surface_conductance = 0.5f,
    .hot = {850, MATERIAL_MOLTEN_GLASS}, .viscosity = 2000, .is_brittle = true, .shatters = true,
    .mechanics = {0.08f, 0.6f, 2, .strength = 200, .burst_stress = 8},
    .colors = {0x204848, 0x408080, 0x98d8d8, 0xf0ffff}, .pattern = PATTERN_CLEAR, .ascii_char = '"',
    .theme_colors = {THEME_CYAN, THEME_CYAN, THEME_CYAN, THEME_WHITE})
PRODUCT(MOLTEN_GLASS, "molten-glass", LIQUID, GLASS,
    .density = 1.6f, .specific_heat = 0.8f, .latent_heat = 80, .conductivity = 1.5f,
    .surface_conductance = 0.2f, .cold = {850, MATERIAL_GLASS}, .new_temperature = 1050,
    .viscosity = 60, .thickening_degrees = 120,
    .colors = {0xd78700, 0xffaf5f, 0xffd787, 0xffffd7}, .ascii_char = '"')

DRAWN(WAX, "wax", SOLID, "draw wax; with a rope it is a candle", 0xffafd7,
    .density = 0.9f, .specific_heat = 2.1f, .conductivity = 2, .surface_conductance = 0.5f,
    .hot = {58, MATERIAL_MOLTEN_WAX}, .viscosity = 1000, .is_brittle = true, .fuels_wick = true,
    .mechanics = {0.3f, 0.05f, 100, .strength = 120, .burst_stress = 3},
    .colors = {0xd787af, 0xffafd7, 0xffd7e8, 0xfff0f8}, .pattern = PATTERN_DRIPS, .ascii_char = 'w',
    .theme_colors = {THEME_BRIGHT_MAGENTA, THEME_BRIGHT_MAGENTA, THEME_BRIGHT_MAGENTA, THEME_WHITE})
PRODUCT(MOLTEN_WAX, "molten-wax", LIQUID, WAX,
    .density = 0.9f, .specific_heat = 2.1f, .latent_heat = 180, .conductivity = 2,
    .surface_conductance = 2.5f, .cold = {58, MATERIAL_WAX}, .viscosity = 25, .fuels_wick = true,
    .colors = {0xaf2860, 0xd74880, 0xff5f9c, 0xff87b8}, .ascii_char = 'w',
    .speckle = {'~', 0xffd7e8, 0.5f})
REACTION(MOLTEN_WAX, FLAME, NONE, 3, .threshold_heat = 1.1f,
    .products = {.fuel_vapour = 1.1f, .smoke = 1})

/* Fabric is stiff, like a sail on its frame. The tip of a flame does not light it. */
DRAWN(FABRIC, "fabric", SOLID, "draw fabric, for a sail or a balloon", 0xff8787,
    .density = 0.05f, .specific_heat = 4, .conductivity = 0.05f, .surface_conductance = 0.5f,
    .is_brittle = true, .catches_air = true, .mechanics = {0.6f, 0, 1e4f, .burst_stress = 3},
    .colors = {0xd70000, 0xff3030, 0xffe8d7, 0xffffff}, .pattern = PATTERN_STRIPES, .ascii_char = '+')
PRODUCT(BURNING_FABRIC, "burning-fabric", SOLID, FABRIC, .emitted_heat = 1.4f,
    .density = 0.05f, .specific_heat = 4, .conductivity = 0.05f, .surface_conductance = 0.5f,
    .is_brittle = true, .catches_air = true, .mechanics = {0.6f, 0, 1e4f, .burst_stress = 3},
    .colors = {0x241008, 0x5f1400, 0xd74000, 0xffa020}, .pattern = PATTERN_COALS, .ascii_char = '&')
REACTION(FABRIC, FLAME, BURNING_FABRIC, 0.25f, IGNITES_AT(0.9f))
REACTION(BURNING_FABRIC, AIR, NONE, 0.6f, .accumulates_progress = true,
    .products = {.fuel_vapour = 0.9f, .spark_rate = 0.3f, .smoke = 0.5f})
REACTION(BURNING_FABRIC, WATER, FABRIC, 0.1f, .products = {.mist = 1})
REACTION(BURNING_FABRIC, NO_AIR, FABRIC, 1)

DRAWN(HONEY, "honey", LIQUID, "pour honey: it is thick", 0xffd030,
    .density = 1.4f, .specific_heat = 2.4f, .conductivity = 2, .surface_conductance = 0.5f,
    .hot = {190, MATERIAL_CHAR}, .viscosity = 200, .thickening_degrees = 16,
    .colors = {0xc89400, 0xe0ac10, 0xffd030, 0xfff0a0}, .ascii_char = 'u',
    .speckle = {'u', 0x874800, 0.3f},
    .theme_colors = {THEME_YELLOW, THEME_YELLOW, THEME_YELLOW, THEME_BRIGHT_YELLOW})
CONTACT(HONEY, WATER, WATER, WATER, 12)

DRAWN(ACID, "acid", LIQUID, "pour acid: it eats all but glass", 0x87ff00,
    .density = 1, .specific_heat = 3.5f, .conductivity = 2.5f, .surface_conductance = 1,
    .hot = {110, MATERIAL_FUMES}, .colors = {0x3aaf00, 0x5fd700, 0x87ff00, 0xd7ff87},
    .ascii_char = '!', .speckle = {U'\u00b0' /* a small ring */, 0x005f00, 0.5f},
    .theme_colors = {THEME_GREEN, THEME_BRIGHT_GREEN, THEME_BRIGHT_GREEN, THEME_BRIGHT_GREEN})
CONTACT(ACID, IRON, NONE, NONE, 0.25f, FIZZES)
CONTACT(ACID, BURNER, NONE, NONE, 0.5f, FIZZES)
CONTACT(ACID, BURNER_OFF, NONE, NONE, 0.5f, FIZZES)
CONTACT(ACID, CHILLER, NONE, NONE, 0.5f, FIZZES)
CONTACT(ACID, CHILLER_OFF, NONE, NONE, 0.5f, FIZZES)
CONTACT(ACID, STONE, NONE, NONE, 0.2f, FIZZES)
CONTACT(ACID, WOOD, NONE, NONE, 0.3f, FIZZES)
CONTACT(ACID, CHAR, NONE, NONE, 0.3f, FIZZES)
CONTACT(ACID, RUBBER, NONE, NONE, 1, FIZZES)
CONTACT(ACID, WAX, NONE, NONE, 1, FIZZES)
CONTACT(ACID, FABRIC, NONE, NONE, 0.1f, FIZZES)
CONTACT(ACID, ROPE, NONE, NONE, 0.2f, FIZZES)
CONTACT(ACID, KNOT, NONE, NONE, 0.2f, FIZZES)
CONTACT(ACID, PLANT, NONE, NONE, 0.1f, FIZZES)
CONTACT(ACID, DRY_PLANT, NONE, NONE, 0.1f, FIZZES)
CONTACT(ACID, SEED, NONE, NONE, 0.2f, FIZZES)
CONTACT(ACID, SAND, NONE, NONE, 1.5f, FIZZES)
CONTACT(ACID, POWDER, NONE, NONE, 0.3f, FIZZES)
CONTACT(ACID, PROPELLANT, NONE, NONE, 0.3f, FIZZES)
CONTACT(ACID, HONEY, NONE, CHAR, 0.8f, FIZZES)
CONTACT(ACID, OIL, NONE, NONE, 2, FIZZES)
CONTACT(ACID, ICE, WATER, WATER, 0.5f)
CONTACT(ACID, SNOW, ACID, WATER, 0.1f)
CONTACT(ACID, WATER, WATER, WATER, 6)

DRAWN(SNOW, "snow", GRAINS, "pour snow: it drifts and melts", 0xffffff,
    .density = 0.3f, .specific_heat = 2.1f, .latent_heat = -334, .conductivity = 0.5f,
    .surface_conductance = 0.4f, .hot = {0, MATERIAL_WATER}, .air_drag = 8, .drift_speed = 10,
    .mechanics = SOFT, .colors = {0xb8c8e8, 0xd7e4ff, 0xf0f8ff, 0xffffff}, .ascii_char = '*',
    .speckle = {'*', 0x87afd7, 0.2f},
    .theme_colors = {THEME_WHITE, THEME_WHITE, THEME_WHITE, THEME_WHITE})

DRAWN(SEED, "seed", GRAINS, "sow seed: it grows on wet sand", 0x87af00,
    .density = 1.1f, .specific_heat = 1.7f, .conductivity = 0.5f, .surface_conductance = 0.5f,
    .air_drag = 3, .sprouts_into = MATERIAL_PLANT, .mechanics = SOFT,
    .colors = {0x3a4a00, 0x4e6400, 0x6c8700, 0x9cb820}, .ascii_char = ',',
    .speckle = {',', 0xffffaf, 1},
    .theme_colors = {THEME_GREEN, THEME_GREEN, THEME_GREEN, THEME_GREEN})
PRODUCT(PLANT, "plant", PLANT, PLANT, .colors = {0x007020, 0x10a030, 0x40d040, 0x98f060})
PRODUCT(DRY_PLANT, "dry-plant", PLANT, PLANT, .colors = {0x5f4400, 0x876c20, 0xaf9440, 0xd7b860})
PRODUCT(BURNING_PLANT, "burning-plant", PLANT, PLANT, .emitted_heat = 0.8f,
    .colors = {0x870000, 0xd74000, 0xff8700, 0xffd040})
REACTION(SEED, FLAME, NONE, 0.6f, .threshold_heat = 0.3f, .needs_dry = true,
    .products = {.fuel_vapour = 1, .heat = 0.8f, .spark_rate = 2, .smoke = 1})
REACTION(PLANT, FLAME, BURNING_PLANT, 0.12f, IGNITES_AT(0.25f))
REACTION(DRY_PLANT, FLAME, BURNING_PLANT, 0.05f, IGNITES_AT(0.2f))
REACTION(BURNING_PLANT, AIR, NONE, 2, .accumulates_progress = true,
    .products = {.fuel_vapour = 1.3f, .spark_rate = 0.3f, .smoke = 1})
REACTION(BURNING_PLANT, WATER, DRY_PLANT, 0.1f, .products = {.mist = 1})
REACTION(BURNING_PLANT, NO_AIR, DRY_PLANT, 1)
CONTACT(SNOW, PLANT, SNOW, DRY_PLANT, 3)

/* Propellant carries its own oxygen. */
DRAWN(PROPELLANT, "propellant", GRAINS, "pour propellant, to drive a rocket", 0x875fff,
    .density = 1.6f, .specific_heat = 0.8f, .conductivity = 1, .surface_conductance = 0.5f,
    .packs = true, .mechanics = SOFT, .colors = {0x5f3ad7, 0x6c4ce8, 0x875fff, 0xaf87ff},
    .ascii_char = '^', .speckle = {'^', 0xffffff, 1})
PRODUCT(BURNING_PROPELLANT, "burning-propellant", GRAINS, PROPELLANT, .emitted_heat = 0.8f,
    .density = 1.6f, .specific_heat = 0.8f, .conductivity = 1, .surface_conductance = 0.5f,
    .packs = true, .mechanics = SOFT, .colors = {0xff8700, 0xffd75f, 0xffffaf, 0xffffff},
    .ascii_char = '&')
REACTION(PROPELLANT, HEAT, BURNING_PROPELLANT, 0.3f, .threshold_heat = 0.3f, .needs_dry = true)
REACTION(BURNING_PROPELLANT, ALWAYS, FUMES, 0.6f, .product_temperature = 1400,
    .products = {.fuel_vapour = 2, .spark_rate = 1.5f})
CONTACT(PROPELLANT, WATER, SAND, WATER, 6)

/* Fittings are solids that heat or cool themselves. A click switches one off or on. */
DRAWN(BURNER, "burner", FITTING, "set a burner; a click switches it", 0xff5f00, FITTED,
    .thermostat = {700, 3000, MATERIAL_BURNER_OFF},
    .colors = {0xaf0000, 0xff5f00, 0xffd700, 0xffffd7}, .ascii_char = 'B')
PRODUCT(BURNER_OFF, "burner-off", FITTING, BURNER, FITTED, .thermostat = {700, 0, MATERIAL_BURNER},
    .colors = {0x3a1818, 0x5f2828, 0x874040, 0xaf5f5f}, .ascii_char = 'b')
REACTION(BURNER, FLAME, BURNER, INFINITY, .threshold_heat = 0.3f, .products = {.fuel_vapour = 0.9f})
DRAWN(CHILLER, "chiller", FITTING, "set a chiller; a click switches it", 0x0087ff, FITTED,
    .thermostat = {-80, -3000, MATERIAL_CHILLER_OFF},
    .colors = {0x0030d7, 0x0087ff, 0x87ffff, 0xffffff}, .ascii_char = 'C')
PRODUCT(CHILLER_OFF, "chiller-off", FITTING, CHILLER, FITTED,
    .thermostat = {-80, 0, MATERIAL_CHILLER},
    .colors = {0x18203a, 0x28385f, 0x405887, 0x5f78af}, .ascii_char = 'c')
