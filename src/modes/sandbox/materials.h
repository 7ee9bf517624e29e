/* The types of the sandbox mode's materials and reactions, and the ids of its tools. The materials
 * themselves are in material_rows.h.
 *
 * A temperature is in degrees Celsius. A cell of water has a mass of 1, and an enthalpy is in kJ
 * for each unit of mass, taken as a kilogram. Reactions that burn something are driven by `heat`,
 * which is 0 at room temperature and 1 in a flame. */
#ifndef SLOSH_MODES_SANDBOX_MATERIALS_H
#define SLOSH_MODES_SANDBOX_MATERIALS_H

#include "slosh/mode.h"

/* A test builds the mode with more rows than these. */
#ifndef MATERIAL_ROWS
#define MATERIAL_ROWS "material_rows.h"
#endif

/* Rows of the mode's table of tools. */
enum {
    TOOL_GRAB,
    TOOL_WATER,
    TOOL_OIL,
    TOOL_SAND,
    TOOL_WOOD,
    TOOL_IRON,
    TOOL_ICE,
    TOOL_POWDER,
    TOOL_ROPE,
    TOOL_PIN,
    TOOL_WALL,
    TOOL_TAP,
    TOOL_DRAIN,
    TOOL_TORCH,
    TOOL_ERASE,
    TOOL_AXLE,
    TOOL_MOTOR,
    TOOL_SPRING,
    TOOL_BELT,
    TOOL_REMOVE,
#define RELEASED(...)
#define DRAWN(id, ...) TOOL_##id,
#include "material_list.h"
    TOOL_COUNT,
};

/* The colours that these tools have both in the menu and in the picture. */
enum {
    ROPE_COLOR = 0xe8d8b0,
    PIN_COLOR = 0xffffff,
    AXLE_COLOR = 0x5fd7ff,
    MOTOR_COLOR = 0xff5f5f,
    SPRING_COLOR = 0xffd75f,
    BELT_COLOR = 0xd787ff,
};

/* A MaterialId is also what the solvers store for each texel of a rigid body, particle of liquid,
 * grain and node of a rope. */
typedef enum {
    MATERIAL_NONE,
#define DRAWN(id, ...) MATERIAL_##id,
#define PRODUCT DRAWN
#include "material_list.h"
    MATERIAL_COUNT,
} MaterialId;

/* A set of materials, with a bit for each id. */
typedef uint64_t MaterialSet;

/* Which solver moves a material. A solid that has just frozen is particles in the liquid, until
 * there is enough of it to make a body. */
typedef enum {
    PHASE_NONE,
    PHASE_BODY,
    PHASE_GRAINS,
    PHASE_LIQUID,
    PHASE_ROPE,
    PHASE_PLANT,
    PHASE_GAS,
} Phase;

enum { MATERIAL_COLOR_COUNT = 4 };

/* All gases have the same density, at room temperature and pressure, and the same specific heat. */
#define GAS_DENSITY 0.025f
#define GAS_SPECIFIC_HEAT 2.0f
#define ROOM_TEMPERATURE 20.0f
#define ABSOLUTE_ZERO (-273.15f)
#define DEGREES_PER_HEAT 800.0f
#define MIN_HEAT 0.03f /* less counts as none */
#define FLAME_TEMPERATURE (ROOM_TEMPERATURE + DEGREES_PER_HEAT)

/* How the colours of a body are arranged. */
typedef enum {
    PATTERN_PLAIN,
    PATTERN_WOOD_GRAIN,
    PATTERN_FACETS,
    PATTERN_COALS,
    PATTERN_BANDS,
    PATTERN_MOTTLED,
    PATTERN_CLEAR,
    PATTERN_DRIPS,
    PATTERN_STRIPES,
    PATTERN_RINGS,
} MaterialPattern;

/* How a material behaves under contact and load. RigidMaterial explains the first three. */
typedef struct {
    float friction, restitution, compliance;
    float strength;     /* the stress that snaps it, in stage heights^2/s^2, or 0 if none does */
    float burst_stress; /* the hoop stress that bursts a vessel of it, in atmospheres, or 0 */
    bool seals;         /* it closes a narrow gap */
} Mechanics;

/* A change of phase. It takes the latent heat by which the two materials' enthalpies differ. */
typedef struct {
    float temperature;
    MaterialId into; /* MATERIAL_NONE if there is no such change */
} PhaseChange;

typedef struct {
    DesignMaterial design_material; /* its saved name, and what a design may use it for */
    Phase phase;
    int tool;              /* that draws it, or TOOL_GRAB if none does */
    MaterialId counted_as; /* the material whose probe includes it */
    float density;         /* that of water is 1 */

    /* Its enthalpy is latent_heat + specific_heat * temperature. */
    float specific_heat, latent_heat;
    float conductivity;        /* energy per second, through a cell, for each degree */
    float surface_conductance; /* the same, from a cell's side to still air */
    PhaseChange hot, cold;
    float new_temperature; /* optional; otherwise it starts as near to the ambient as it can */
    float emitted_heat;    /* the heat that it gives off by itself, as burning matter does */
    /* A fitting heats or cools itself to this temperature, with at most this power in each cell. */
    struct {
        float temperature, power;
        MaterialId switched; /* what a click makes it; MATERIAL_NONE if it is not a fitting */
    } thermostat;

    /* For a liquid, or a solid's particles. The viscosity is kinematic, in cells^2 per second, at
     * new_temperature or else at room temperature. It doubles for each thickening_degrees colder.
     */
    float viscosity, thickening_degrees;
    float expansion, densest_at; /* it grows by this fraction for each degree from densest_at */

    /* For grains. GrainKind explains the first three. */
    float air_drag, drift_speed;
    bool packs;
    bool is_soil;            /* water soaks through it, and seeds grow on it */
    MaterialId sprouts_into; /* for a seed */

    Mechanics mechanics; /* of a body or of grains */
    bool is_brittle;     /* a blast cracks it */
    bool shatters;       /* so does a hard knock, and it breaks into many pieces */
    bool catches_air;    /* still air slows it, and hot air under it lifts it */
    bool fuels_wick;     /* a rope that is tied to it burns it, as in a candle */

    uint32_t colors[MATERIAL_COLOR_COUNT]; /* 0xRRGGBB, from dark to light */
    /* Optional: replaces `colors` on a terminal with 8 or 16 colours. */
    uint32_t theme_colors[MATERIAL_COLOR_COUNT];
    MaterialPattern pattern;
    char ascii_char; /* stands for it in the glyph styles that draw only outlines */
    struct {
        uint32_t codepoint, color;
        float coverage; /* the fraction of the material's character cells that show it */
    } speckle;          /* optional: a character that is scattered over loose matter */
} Material;

/* The condition that drives a reaction. */
typedef enum {
    TRIGGER_HEAT,
    TRIGGER_FLAME, /* heat and air together */
    TRIGGER_AIR,
    TRIGGER_NO_AIR,
    TRIGGER_WATER,
    TRIGGER_ALWAYS,
    TRIGGER_CONTACT,
} ReactionTrigger;

/* What a reaction gives off. */
typedef struct {
    /* While the reaction goes on: */
    float fuel_vapour; /* gaseous fuel, which burns as flame; about 1 in an ordinary flame */
    float heat;
    float spark_rate; /* per second, for each cell of material */
    /* When it is complete, for each cell of material: */
    float mist, smoke;  /* only for show: enough for a concentration of 1 in this many cells */
    float gas;          /* the mass of fumes, which can build up a pressure */
    float blast_powder; /* cells of powder that are added to a blast */
} ReactionProducts;

typedef struct {
    MaterialId from;
    ReactionTrigger trigger;
    MaterialId to;
    float duration_seconds;        /* how long it takes with the trigger at full strength */
    MaterialId with, with_becomes; /* for TRIGGER_CONTACT */
    float threshold_heat;          /* heat drives the reaction only above this */
    bool needs_dry;                /* water stops it */
    /* Its progress builds up steadily. Otherwise it happens at random, with `duration_seconds` as
     * the mean wait. A material may have only one reaction with this flag, since there is one byte
     * for the progress. */
    bool accumulates_progress;
    float product_temperature; /* optional; otherwise the product is as hot as the reactant */
    ReactionProducts products;
} Reaction;

enum { MAX_REACTIONS = 255 };

extern const Material sandbox_materials[MATERIAL_COUNT];
extern const Mechanics sandbox_wall_mechanics;
extern const Reaction sandbox_reactions[];
extern const int sandbox_reaction_count;

/* The material that a tool adds, or MATERIAL_NONE. */
MaterialId material_of_tool(int tool);
/* The material's colour, from its darkest at a lightness of 0 to its lightest at 1. */
Paint material_paint(MaterialId material, float lightness);
/* The same, but in the material's theme colours if the picture uses those. */
Paint material_picture_paint(const Picture *picture, MaterialId material, float lightness);
/* The temperature that new matter has in surroundings of this temperature. */
float material_new_temperature(MaterialId material, float ambient);
/* The viscosity that a particle has at this enthalpy. */
uint16_t material_viscosity(MaterialId material, float enthalpy);

static inline MaterialSet material_bit(int material)
{
    return (MaterialSet)1 << material;
}

static inline bool material_is_fitting(int material)
{
    return sandbox_materials[material].thermostat.switched != MATERIAL_NONE;
}

static inline float material_enthalpy(int material, float temperature)
{
    return sandbox_materials[material].latent_heat +
           sandbox_materials[material].specific_heat * temperature;
}

/* The temperatures between which a material keeps its phase. A boiling point depends on the
 * pressure, and its latent heat is kept elsewhere, so it sets no limit here. */
static inline float material_min_temperature(const Material *material)
{
    return material->cold.into && material->phase != PHASE_GAS ? material->cold.temperature
                                                               : ABSOLUTE_ZERO;
}

static inline float material_max_temperature(const Material *material)
{
    const float no_limit = 3000;
    const MaterialId into = material->hot.into;
    return into && sandbox_materials[into].phase != PHASE_GAS ? material->hot.temperature
                                                              : no_limit;
}

/* Duperray's fit to the steam tables: the boiling point in degrees Celsius goes as the fourth root
 * of the pressure. */
static inline float boiling_point(float at_one_atmosphere, float atmospheres)
{
    return at_one_atmosphere * sqrtf(sqrtf(maxf(atmospheres, 0)));
}

static inline float material_temperature(int id, float enthalpy)
{
    const Material *material = &sandbox_materials[id];
    return clampf((enthalpy - material->latent_heat) / material->specific_heat,
                  material_min_temperature(material), material_max_temperature(material));
}

#endif
