/* The parts of the sandbox mode's state that concern heat, changes of matter, wind and plants.
 * Lengths are in cells. materials.h gives the other units. */
#ifndef SLOSH_MODES_SANDBOX_MATTER_STATE_H
#define SLOSH_MODES_SANDBOX_MATTER_STATE_H

#include "materials.h"
#include "slosh/physics/conduction.h"
#include "slosh/physics/flip.h"

/* In the units of Flip.pressure: that of a column of water 79 cells high, at the usual gravity. */
#define ATMOSPHERIC_PRESSURE 10000.0f

enum { TICKS_PER_MATTER_UPDATE = 3 };
#define SOIL_UPDATE_SECONDS 0.5f

/* The meanings of Gas.user_amounts. Each is the cells that it would fill at room temperature and
 * pressure, and the oxygen is counted as the fresh air that would hold it. */
enum { POCKET_AMOUNT, POCKET_OXYGEN, POCKET_STEAM };

typedef struct {
    float mass, energy;
} MatterAmount;

typedef struct {
    double mass, energy;
} MatterTotals;

/* Matter that a conversion has made, and that is still to be put in the world. */
typedef struct {
    MaterialId material;
    float enthalpy;
    Vec2 position, velocity;
} Spawn;

enum { MAX_SPAWNS = 2048 };

/* The accounts of all conversions. With them, mass and energy add up. */
typedef struct {
    /* For each material, what is due but is less than a whole particle or grain, or has found no
     * room. */
    MatterAmount due[MATERIAL_COUNT];
    /* For each liquid, the latent heat that it has taken up towards boiling its next particle. */
    float boiling_energy[MATERIAL_COUNT];
    /* What has gone to the surroundings, less what has come from them: the open air, flames,
     * fittings, smoke and dust. */
    double escaped_mass, escaped_energy;
    float airborne_steam; /* the mass that has escaped lately, and so can still condense */
    Spawn spawns[MAX_SPAWNS];
    int spawn_count;
} MatterLedger;

typedef struct {
    Conduction conduction;
    /* These are for each cell, as of the last update. */
    Grid area;                /* that matter fills */
    Grid surface_conductance; /* summed over that area */
    Grid hot_matter;          /* the heat of the hottest matter that does not burn */
    Grid is_air;
    int *particle_indices;             /* 1 + the index of one of its particles, or 0 */
    int *surface_cells, surface_count; /* a list of the cells of matter that the air touches */

    MaterialSet materials; /* includes all that are in the world */
    bool has_hot_matter;
    bool is_uneven;          /* some matter is not at the ambient temperature */
    bool is_flowing;         /* heat flowed in the last update */
    float quiet_seconds;     /* since it last flowed or was woken; the updates soon stop */
    float awake_rest_volume; /* of all pockets' gas, when the world was last awake */
} Thermal;

/* Finds a material's reactions. Each entry is 1 + an index into sandbox_reactions, or 0. */
typedef struct {
    uint8_t first[MATERIAL_COUNT], next[MAX_REACTIONS]; /* a list for each material */
    uint8_t contacts[MATERIAL_COUNT][MATERIAL_COUNT];
    MaterialSet partners[MATERIAL_COUNT]; /* that each material reacts with on contact */
    MaterialSet reactive, combustible;    /* those that have a list, and those that burn */
} ReactionIndex;

/* The materials that have each of these properties. */
typedef struct {
    MaterialSet catching_air, shattering, fuelling_wicks, seeds, fittings, burning;
} MaterialSets;

/* What the sandbox keeps for each rigid body, besides what the solver does. */
typedef struct {
    bool is_frozen_in_place;   /* it is fixed only because it has set against a wall */
    long long thrust_end_tick; /* until then it counts as a burning rocket */
    Vec2 last_velocity;        /* before the last step */
    float hot_air;             /* the degrees above the ambient of the air under its fabric */
    /* That air's volume, and its centroid in the body's local frame. */
    float envelope_volume;
    Vec2 envelope_centre;
} BodyMatter;

typedef enum { PLANT_STEM, PLANT_LEAF, PLANT_FLOWER } PlantOrgan;

/* One straight part of a plant. It grows once its parent is full grown. */
typedef struct {
    PlantOrgan organ;
    int parent; /* an earlier segment, or -1 for the ground */
    uint8_t material, burn_progress;
    float rest_angle; /* from its parent's direction */
    float full_length, growth;
    float angle; /* anticlockwise from straight up */
    Vec2 base, tip;
} PlantSegment;

enum { MAX_PLANTS = 40, MAX_PLANT_SEGMENTS = 28 };

typedef struct {
    Vec2 root;
    PlantSegment segments[MAX_PLANT_SEGMENTS];
    int segment_count;
    int variety;               /* chooses the colour of its flowers */
    MaterialId seed;           /* what it drops */
    float seconds_left;        /* until it withers */
    float dry_seconds, thirst; /* how long it has had no water, and the cells that it owes */
    float bend, bend_rate;     /* radians at each joint, and per second */
} Plant;

typedef struct {
    Plant plants[MAX_PLANTS];
    int count, seed_count;
    Grid moisture;    /* of the soil in each cell, from 0 to 1 */
    bool is_changing; /* a seed is about to sprout or rot, or water is soaking towards one */
} Garden;

#endif
