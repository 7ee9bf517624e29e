/* The sandbox mode's tools, its materials, and the reactions that turn one material into another.
 * Heat is on a scale from 0 in the cold to 1 in a flame. */
#ifndef SLOSH_MODES_SANDBOX_MATERIALS_H
#define SLOSH_MODES_SANDBOX_MATERIALS_H

#include "slosh/mode.h"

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
    TOOL_RUBBER,
    TOOL_AXLE,
    TOOL_MOTOR,
    TOOL_SPRING,
    TOOL_BELT,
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

/* A MaterialId is also what the solvers store for each sample of a rigid body (Texel.material),
 * each grain (Grain.kind) and each node of a rope. */
typedef enum {
    MATERIAL_NONE,
    MATERIAL_WOOD,
    MATERIAL_BURNING_WOOD,
    MATERIAL_EMBERS,
    MATERIAL_CHAR,
    MATERIAL_IRON,
    MATERIAL_ICE,
    MATERIAL_SAND,
    MATERIAL_POWDER,
    MATERIAL_WATER,
    MATERIAL_OIL,
    MATERIAL_ROPE,
    MATERIAL_BURNING_ROPE,
    MATERIAL_RUBBER,
    MATERIAL_KNOT, /* the small body that joins ropes to one another */
    MATERIAL_COUNT,
} MaterialId;

/* Which solver moves a material. */
typedef enum { PHASE_NONE, PHASE_BODY, PHASE_GRAINS, PHASE_LIQUID, PHASE_ROPE } Phase;

enum { MATERIAL_COLOR_COUNT = 4 };

/* How the colours of a body are arranged. */
typedef enum {
    PATTERN_PLAIN,
    PATTERN_WOOD_GRAIN,
    PATTERN_FACETS,
    PATTERN_COALS,
    PATTERN_BANDS
} MaterialPattern;

/* How a material behaves under contact and load. RigidMaterial explains the first three. */
typedef struct {
    float friction, restitution, compliance;
    float strength; /* the stress that snaps it, in stage heights^2/s^2, or 0 if none does */
} Mechanics;

typedef struct {
    DesignMaterial design_material; /* its saved name, and what a design may use it for */
    Phase phase;
    int drawn_by_tool;          /* a TOOL_ value; the probes add up the materials of each tool */
    float density;              /* that of water is 1 */
    float emitted_heat;         /* the heat that it gives off by itself, as burning matter does */
    float max_stored_heat;      /* the most heat that it can store and pass on, or 0 */
    float conduction_rate;      /* per second; how fast it takes up the heat beside it */
    const Mechanics *mechanics; /* of a body or of grains */
    bool is_brittle;            /* a blast shatters it */
    uint32_t colors[MATERIAL_COLOR_COUNT]; /* from dark to light; water has its own palette */
    MaterialPattern pattern;
    char ascii_char; /* stands for it in the glyph styles that draw only outlines */
    struct {
        uint32_t codepoint, color;
        float coverage; /* the fraction of the material's character cells that show it */
    } speckle;          /* optional: a character that is scattered over its colour */
} Material;

/* The condition that drives a reaction. */
typedef enum {
    TRIGGER_HEAT,
    TRIGGER_FLAME, /* heat and air together */
    TRIGGER_AIR,
    TRIGGER_NO_AIR,
    TRIGGER_WATER,
} ReactionTrigger;

/* What a reaction gives off. */
typedef struct {
    /* While the reaction goes on: */
    float fuel_vapour; /* gaseous fuel, which burns as flame; about 1 in an ordinary flame */
    float heat;
    float spark_rate; /* per second, for each cell of material */
    /* When it is complete, for each cell of material: */
    float steam, smoke; /* enough for a concentration of 1 in this many cells */
    float blast_powder; /* cells of powder that are added to a blast */
} ReactionProducts;

typedef struct {
    MaterialId from;
    ReactionTrigger trigger;
    MaterialId to;
    float duration_seconds; /* how long it takes with the trigger at full strength */
    float threshold_heat;   /* heat drives the reaction only above this */
    bool needs_dry;         /* water stops it */
    /* Its progress builds up steadily. Otherwise it happens at random, with `duration_seconds` as
     * the mean wait. A material may have only one reaction with this flag, since there is one byte
     * for the progress. */
    bool accumulates_progress;
    ReactionProducts products;
} Reaction;

extern const Material sandbox_materials[MATERIAL_COUNT];
extern const Mechanics sandbox_wall_mechanics;
/* The reactions of one material are adjacent. A row whose `from` is MATERIAL_NONE ends the
 * table. */
extern const Reaction sandbox_reactions[];

/* The material that a tool adds, or MATERIAL_NONE. */
MaterialId material_of_tool(int tool);
/* The material's colour, from its darkest at a lightness of 0 to its lightest at 1. */
Paint material_paint(MaterialId material, float lightness);

#endif
