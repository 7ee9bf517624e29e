/* The state of the sandbox mode, in which liquid, sand, rigid bodies, ropes and burning gas share
 * one world.
 *
 * World coordinates are the solvers' cells, from the lower left corner with y up. The gas solver
 * measures in stage heights instead, and the design in design units. A texel is one sample of a
 * rigid body's raster, and is half a cell wide. Each body, joint and rope has an entry, which is
 * its record in the design. */
#ifndef SLOSH_MODES_SANDBOX_H
#define SLOSH_MODES_SANDBOX_H

#include "matter_state.h"
#include "slosh/base/design_edit.h"
#include "slosh/kit/fx_particles.h"
#include "slosh/kit/gesture.h"
#include "slosh/kit/placement.h"
#include "slosh/kit/plumbing.h"
#include "slosh/kit/sleep.h"
#include "slosh/kit/water_light.h"
#include "slosh/physics/combustion.h"
#include "slosh/physics/rope.h"
#include "slosh/physics/sand.h"

#define SANDBOX_TICK_SECONDS (1.0 / 60)
#define POUR_BRUSH_SCALE 0.8f   /* the radius of a pouring tool, as a fraction of the brush's */
#define SOLID_BRUSH_SCALE 0.42f /* the radius that a solid is drawn with, in brush radii */
#define MIN_SOLID_RADIUS (0.55f * RIGID_WATERTIGHT_THICKNESS) /* cells; a thinner body leaks */
#define MIN_FITTING_RADIUS 2.2f                               /* cells */
#define MIN_GRAB_RADIUS 2.0f /* cells; the grab tool searches at least this far for a body */
/* These distances are in cells. A new joint takes hold of a body within ATTACH_DISTANCE, and of a
 * second one within HINGE_DISTANCE. */
#define ATTACH_DISTANCE 2.0f
#define HINGE_DISTANCE 1.5f
#define TIE_DISTANCE 2.0f   /* from a new rope's end to what it is tied to */
#define MAX_GEAR_GAP 2.0f   /* between the rims of two wheels that turn as gears */
#define OVERLAP_DEPTH 0.25f /* a shallower overlap counts as touching */

/* The stage's size in design units. A design unit is one cell, unless --grid asks for another
 * resolution. */
enum { STAGE_WIDTH = 120, STAGE_HEIGHT = 72 };
/* The largest size, in design units, that a world grows to in order to fill a window. */
enum { MAX_WORLD_WIDTH = 200, MAX_WORLD_HEIGHT = 112 };

/* Rows of the mode's table of parameters. */
enum { GRAVITY_PARAM, WIND_PARAM, FLOW_PARAM, BURN_PARAM, STRENGTH_PARAM, AMBIENT_PARAM };
/* The sandbox adds steam to the gases that combustion has. */
enum { GAS_STEAM = GAS_COUNT, SANDBOX_GAS_COUNT };
/* The meanings of the bytes of Texel.user_state. Its user_value is its enthalpy, as is that of a
 * particle or a grain. */
enum {
    TEXEL_REACTION_PROGRESS, /* how far it has burnt, from 0 to 255 */
    TEXEL_THERMOSTAT,        /* the setting of a fitting; see sandbox_thermostat_of */
    TEXEL_DYE,               /* the artwork's colour as RGB in 3, 3 and 2 bits, or 0 for none */
};
/* The meanings of the state bytes of a rope's node: a MaterialId, and how far it has burnt. */
enum { ROPE_NODE_MATERIAL, ROPE_NODE_BURN_PROGRESS };
/* The two anchors of the grab tool's joint. */
enum { GRAB_ANCHOR_BODY, GRAB_ANCHOR_POINTER };

enum { MAX_PLACED_JOINTS = 256, MAX_EXPLOSIVE_CHARGES = 24, MAX_PENDING_EDIT_PATH_POINTS = 2048 };
_Static_assert(MAX_PLACED_JOINTS + ROPE_MAX_ROPES < RIGID_MAX_JOINTS,
               "each of these and each rope needs a joint, and so does the grab tool");

/* One move of the eraser, or of the wall tool, through a body. It has been carved out of the rigid
 * body, but is not yet in the design. */
typedef struct {
    int body_id;    /* in the design */
    Transform pose; /* the body's pose at the time */
    Vec2 from, to;  /* the move, in cells */
    float radius;
} PendingCut;

enum { MAX_PENDING_CUTS = 2 * RIGID_MAX_BODIES + 512 };

/* The edit in progress, which is recorded in the design when it ends. */
typedef struct {
    MaterialId solid_material; /* of the solid that is being drawn, or MATERIAL_NONE */
    Grid solid_distance;       /* signed, from each texel of the world to that solid, in cells */
    Box solid_bounds;          /* of that solid */
    Vec2 pointer_position, brush_position; /* the brush trails the pointer, to smooth the line */
    float brush_radius;
    bool is_switching_click; /* it switches a burner or fills a tap, and adds nothing */
    bool touched_wall;       /* the stroke has met a wall, so a hint is due */
    Vec2 path[MAX_PENDING_EDIT_PATH_POINTS]; /* the path of the rope or the brush */
    int path_count;

    /* For each quarter of a cell, the material that sandbox_pour_marked_cells is to put there. */
    uint8_t *liquid_to_pour, *grains_to_pour;
    bool has_matter_to_pour;             /* some quarters are marked */
    Grid poured_amounts;                 /* by this stroke, into each cell */
    bool poured_on_fire;                 /* the stroke has poured water over a fire */
    Grid erased_amounts[MATERIAL_COUNT]; /* of each loose material, from each cell */

    PendingCut pending_cuts[MAX_PENDING_CUTS];
    int pending_cut_count;
    bool changed_walls; /* this stroke of the eraser has removed some wall */
} PendingEdit;

/* The bodies that fire, heat or a blast has changed. The design keeps them as they were drawn. */
typedef struct {
    int entry_ids[DESIGN_MAX_BODIES]; /* of the entries that the world no longer matches */
    int count;
    /* For each rigid body, its area before it was damaged, or 0 if it is undamaged. */
    float undamaged_areas[RIGID_MAX_BODIES];
} BodyDamage;

/* The user_id of a rigid body or a rope is the id of its entry, or this value if it has none. A
 * rigid body with no entry, such as a piece that a blast has broken off, is called debris. */
enum { NO_ENTRY_ID = 0 };
enum { NEW_BODY_ID = -1 };  /* for a moment, that of the bodies which replace others */
enum { MAX_PANELS = 1024 }; /* of one body's outline, that are looked at */

/* A joint that the user has placed. joints.c describes the kinds. */
typedef struct {
    DesignJointKind kind;
    JointSettings settings;
    int entry_id;          /* NO_ENTRY_ID until it is recorded in the design */
    int index;             /* in the rigid solver, or RIGID_NONE while it holds nothing */
    Vec2 position;         /* valid while it holds nothing; see sandbox_joint_end */
    bool joins_two_bodies; /* and is not fixed to the background */
    bool is_broken;        /* it now only lets its bodies overlap, until they have come apart */
} PlacedJoint;

/* What a new joint holds. A body may be RIGID_NONE for the background, and the points are in the
 * world. */
typedef struct {
    int bodies[2];
    Vec2 points[2];
} JointEnds;

/* What the user has selected for editing. */
typedef struct {
    DesignSelection entries;
    /* Rigid bodies that do not match the design, such as debris. Moving them changes only the
     * world. */
    bool has_world_only_body[RIGID_MAX_BODIES];
    /* For each end, the ropes that are tied there to a selected wall or free joint. */
    IdSet tied_ropes[2];
    IdSet rebuildable_ropes; /* those of them that still match their entries */
    bool is_turning;         /* its last edit was a turn */
    Vec2 turning_centre;     /* of that turn, in design units */
    bool is_copy;            /* it was made by duplicating */
    Vec2 source_centre;      /* of what it is a copy of, in design units */
} Selection;

/* The conditions that drive reactions, for each cell. They extend one cell into solids, so that a
 * body's surface feels them. */
typedef struct {
    Grid heat, wetness, air_supply; /* each from 0 to about 1 */
    Grid flame;          /* the part of `heat` that comes from fire, and not from hot matter */
    Grid emitted_heat;   /* the heat that matter gives off, for the next update of `heat` */
    Grid emitted_vapour; /* the gaseous fuel that matter feeds to the flames */
    Grid scratch;
    bool has_flame; /* something burns, or the air is still hot from it */
} ReactionFields;

/* The reaction fields at one point. */
typedef struct {
    float heat, wetness, air_supply;
} Exposure;

/* Powder that has ignited, and is about to explode as one blast. */
typedef struct {
    Vec2 position;
    float powder_area;               /* in cells */
    float age_seconds, idle_seconds; /* since its first grain ignited, and since its latest */
} ExplosiveCharge;

/* What the grab tool holds. A rope's node is held through Ropes.grabbed_node instead. */
typedef struct {
    int joint;                /* the rigid joint on a held body, or RIGID_NONE */
    bool holds_fixed_body;    /* which is fixed again when it is let go */
    bool is_yanking;          /* the pointer is far from what it holds, so things may break */
    TapOrDrain *tap_or_drain; /* or NULL */
    Paddle paddle;            /* drags the liquid along while nothing is held */
} Grab;

/* The grids that the main view computes for each frame, with a sample for each of the solvers'
 * cells. */
typedef struct {
    Grid non_solid_mask;        /* 0 in walls, bodies and sand, and 1 elsewhere */
    Grid daylight;              /* about 1 at the surface of walls and sand, and 0 deep in them */
    uint8_t *daylit_cell_types; /* Sandbox.flip_cell_types, as of the last update of daylight */
    Grid liquid_fraction, grain_fraction; /* the fraction of the cell that each fills */
    Grid other_fraction;                  /* the fraction of the liquid that is not water */
    Grid water_tone;                      /* a position in the water's palette, from 0 to 1 */
    Grid fuel_vapour, smoke, steam;       /* amounts of gas */
    Grid firelight;                       /* from 0 to 1 */
    Grid scratch;
    /* The sprite of the body that is being drawn. */
    Paint *texel_paints;
    float *texel_depths;
    uint32_t *texel_scratch;
    /* For each cell, the sum of the paints of its particles that are not water. */
    Paint *liquid_paints;
    uint8_t *liquid_kinds; /* the material of one of those, or MATERIAL_NONE */
    uint8_t *grain_kinds;  /* the material of the grains in or beside each cell */
} SandboxViewGrids;

/* Where things stood a few seconds ago, for telling a world that only trembles from one that still
 * changes. */
typedef struct {
    float age_seconds;
    RigidPose poses[RIGID_MAX_BODIES];
    double min_energy;   /* the lowest since the world was disturbed */
    float noise_seconds; /* for which all motion has seemed to be numerical noise */

    /* These cover the time since it was taken. */
    float max_shifts[RIGID_MAX_BODIES], max_liquid_speed;
    bool had_running_motor;
} SleepSnapshot;

/* A drag of the grab tool in a pause, which moves the selection or draws a box to select with. */
typedef struct {
    Vec2 press_point, point;
    bool is_box;
    bool is_click_on_selection, has_moved;
    bool has_overlapped; /* it has laid the selection over another body */
} SelectionDrag;

enum { MAX_SUBJECT_SAMPLES = 96 };

/* Points that are spread over the body or the part that a puzzle's goal is about. */
typedef struct {
    int entry_id;
    Vec2 points[MAX_SUBJECT_SAMPLES];       /* in the body's local frame */
    uint8_t materials[MAX_SUBJECT_SAMPLES]; /* that they start with */
    int count;
    Vec2 last_centre; /* in the world, at the last check */
} GoalSubject;

/* The part of the state that a resize copies unchanged. */
typedef struct {
    long long ticks;
    int autopilot_ticks; /* since the autopilot began its routine for this scene */
    SleepState sleep;
    float mean_liquid_height;     /* see measure_liquid_speed */
    float blast_flash_brightness; /* fades from at most 1 to 0 */
    Vec2 blast_flash_position;
    float last_params[AMBIENT_PARAM + 1]; /* in the last tick */
    bool has_wind;
    bool motion_is_deferred;    /* the last tick did not move the liquid, so this one covers both */
    bool drew_solid_since_tick; /* a stroke of a solid has ended since the last tick */
    int unpaused_stroke_count;  /* solids drawn while time ran, for a hint about pausing */
    bool has_broken;            /* a load has broken something */
    int liquid_reset_count;     /* times that the liquid was stopped for a non-finite speed */
} SandboxRunState;

typedef struct {
    SceneMap scene_map; /* the walls */
    const Scene *scene;
    const double *params;
    const char **notice; /* a message put here shows in the status line */
    Warnings *warnings;
    Design *design;
    StrokePlayer stroke_player;
    Placement placement;         /* where the user's text or picture lies, if that is the scene */
    bool needs_artwork_bodies;   /* the design does not list the bodies of that artwork yet */
    bool omits_design_entries;   /* a body, joint or rope was left out of the world */
    bool is_converting_format_1; /* the world is being built from a file of that format */
    Box stage;
    float cells_per_height; /* cells per stage height */
    Random random;
    Vec2 gravity; /* cells per second squared */

    Flip flip; /* the liquid, and through flip.rigid the rigid bodies */
    Sand sand;
    Ropes ropes;
    Fluid air;
    Combustion combustion;
    Embers sparks;
    FxPool spray; /* drops and bubbles */

    Grid wall_surface;        /* the signed distance to the walls; see walls.c */
    Box wall_bounds;          /* all zero if there are none */
    Box changed_wall_area;    /* valid while scene_map.changed is set */
    Grid wall_mask;           /* 1 in walls, and 0 elsewhere */
    uint8_t *flip_cell_types; /* the FlipCellType that the liquid solver has for each cell */
    SceneMap air_obstacles;   /* the walls that the gas solver has */
    bool has_gas;             /* there is flame, smoke or steam, so the gas solver runs */
    /* For each rigid body, whether it has lost texels since its shape was last updated. */
    bool needs_reshape[RIGID_MAX_BODIES];

    Thermal thermal;
    MatterLedger ledger;
    bool has_spent_carriers; /* carriers_remove_spent has work to do */
    MaterialSets material_sets;
    ReactionIndex reactions;
    BodyMatter body_matter[RIGID_MAX_BODIES];
    Garden garden;
    Grid wind; /* its speed to the right in each cell, in cells per second */
    ReactionFields reaction_fields;
    ExplosiveCharge explosive_charges[MAX_EXPLOSIVE_CHARGES];
    int explosive_charge_count;
    PlacedJoint joints[MAX_PLACED_JOINTS];
    int joint_count;
    Plumbing plumbing; /* the taps and drains */
    PendingEdit pending_edit;
    Grab grab;
    int last_grabbed_body; /* or RIGID_NONE */
    Selection selection;
    SelectionDrag selection_drag;
    int edit_count; /* of edits to the selection */
    SandboxRunState run_state;
    SleepSnapshot sleep_snapshot;
    BodyDamage body_damage;
    const Puzzle *puzzle; /* NULL unless this is one */
    PuzzleProgress puzzle_progress;
    GoalSubject goal_subjects[PUZZLE_MAX_GOALS];
    int puzzle_ticks; /* unlike run_state.ticks, these go on while the world is at rest */
    /* The most liquid particles to add while building the design's fills. */
    int build_particle_limit;

    SandboxViewGrids view_grids;
    Grid scratch;           /* it has two samples per cell along each axis */
    uint8_t *scratch_bytes; /* one for each cell */
} Sandbox;

/* Returns the size in design units of the smallest world that holds the stage and has this ratio of
 * width to height, as far as the limits allow. The width is even, so that the stage is centred. */
static inline Size sandbox_world_for_aspect(float aspect)
{
    const float half_width = roundf(STAGE_HEIGHT * aspect / 2);
    return (Size){2 * (int)clampf(half_width, STAGE_WIDTH / 2.0f, MAX_WORLD_WIDTH / 2.0f),
                  (int)clampf(roundf(STAGE_WIDTH / aspect), STAGE_HEIGHT, MAX_WORLD_HEIGHT)};
}

static inline float sandbox_param(const Sandbox *sandbox, int param)
{
    return (float)sandbox->params[param];
}

/* Whether the `body` of a joint or a rope's end is an index, and not RIGID_NONE or ROPE_UNTIED. */
static inline bool sandbox_is_body_index(int body)
{
    return body >= 0;
}

static inline PlacedJoint placed_joint_make(DesignJointKind kind)
{
    return (PlacedJoint){.kind = kind, .settings = design_joint_default_settings()};
}

static inline bool placed_joint_is_visible(const PlacedJoint *joint)
{
    return joint->kind != DESIGN_OVERLAP && !joint->is_broken;
}

static inline bool placed_joint_is_working_motor(const PlacedJoint *joint)
{
    return joint->kind == DESIGN_MOTOR && joint->index != RIGID_NONE && !joint->is_broken;
}

/* Converts the strength of a joint or a body in the design to a factor on its breaking load. */
static inline float sandbox_strength_factor(float strength)
{
    return strength >= DESIGN_UNBREAKABLE ? INFINITY : strength > 0 ? strength : 1;
}

static inline void sandbox_wake(Sandbox *sandbox)
{
    sleep_wake(&sandbox->run_state.sleep);
}

/* Call this when heat may begin to flow. */
static inline void sandbox_wake_heat(Sandbox *sandbox)
{
    sandbox->thermal.quiet_seconds = 0;
}

static inline bool sandbox_is_heat_flowing(const Sandbox *sandbox)
{
    const float delay_seconds = 1;
    return sandbox->thermal.quiet_seconds < delay_seconds;
}

/* Returns one of the four grids of cells that fit in Sandbox.scratch. */
static inline Grid sandbox_scratch_cells(const Sandbox *sandbox, int index)
{
    const Size size = sandbox->sand.size;
    return (Grid){.data = sandbox->scratch.data + index * size.w * size.h,
                  .w = size.w,
                  .h = size.h,
                  .stride = size.w};
}

/* Cells per design unit. A rigid body's local frame is the same as its entry's in the design, but
 * for this factor. */
static inline float sandbox_cells_per_unit(const Sandbox *sandbox)
{
    return sandbox->cells_per_height / STAGE_HEIGHT;
}

/* A rigid body's present pose, in the form that the design stores. */
static inline Transform sandbox_design_pose_of(const Sandbox *sandbox, const RigidBody *body)
{
    return (Transform){design_from_world(sandbox->design, rigid_local_to_tank(body, vec2(0, 0))),
                       radians_to_degrees(rigid_angle(body))};
}

/* The position and rotation in the world of a body's local frame, for a pose of the design. */
static inline RigidPose sandbox_pose_to_world(const Sandbox *sandbox, Transform pose)
{
    return (RigidPose){design_to_world(sandbox->design, pose.origin),
                       vec2_polar(1, degrees_to_radians(pose.angle))};
}

/* Converts a point or a velocity from cells to the gas solver's stage heights. */
static inline Vec2 sandbox_cells_to_heights(const Sandbox *sandbox, Vec2 point)
{
    return vec2_scale(point, 1 / sandbox->cells_per_height);
}

/* The cells that a box touches. */
static inline CellRange sandbox_cells_in(const Sandbox *sandbox, Box box)
{
    return cell_range_touching(sandbox->scene_map.world, sandbox->scene_map.size, box);
}

static inline Vec2 sandbox_cell_centre(int x, int y)
{
    return vec2(x + 0.5f, y + 0.5f);
}

/* The element of a grid for the cell that holds a point. A point outside gets the nearest cell. */
static inline float *sandbox_cell_at(Grid grid, Vec2 point)
{
    return &grid_row(grid,
                     (int)clampf(point.y, 0, grid.h - 1))[(int)clampf(point.x, 0, grid.w - 1)];
}

/* The index of the cell that holds a point, for any array with one element for each cell. */
static inline ptrdiff_t sandbox_cell_index(const Sandbox *sandbox, Vec2 point)
{
    return sandbox_cell_at(sandbox->wall_mask, point) - sandbox->wall_mask.data;
}

static inline Exposure sandbox_exposure_at(const Sandbox *sandbox, Vec2 point)
{
    const ReactionFields *fields = &sandbox->reaction_fields;
    const ptrdiff_t cell = sandbox_cell_index(sandbox, point);
    return (Exposure){fields->heat.data[cell], fields->wetness.data[cell],
                      fields->air_supply.data[cell]};
}

/* Interpolates a grid whose samples lie at the cells' centres. */
static inline float sandbox_interpolate(Grid grid, Vec2 point)
{
    return grid_lerp(grid, point.x - 0.5f, point.y - 0.5f);
}

/* Smooth noise from -0.5 to 0.5 over a body's local frame, which makes wood burn unevenly. */
static inline float sandbox_material_noise(Vec2 local)
{
    const float patch_size = 3; /* cells */
    return random_noise(0, local.x / patch_size, local.y / patch_size);
}

#endif
