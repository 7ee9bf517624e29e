/* The state of the liquid mode, and the functions that its files share. The mode is a closed tank
 * of water, run by the FLIP solver.
 *
 * World coordinates are in world heights: the origin is the tank's lower left corner, and the tank
 * is 1 high. The solver and its particles use cells, of which cells_per_height make one world
 * height. Lengths here are in world heights unless a comment says cells. The liquid fraction of a
 * cell is 1 in the liquid and 0 in the air.
 *
 * A particle's user_value is a fixed random number from 0 to 1, except that it is exactly 1 in the
 * jets of --levels.
 *
 * A paddle is the moving disc that the stir tool drags the liquid with. The suffix _file, as in
 * liquid_file_scene, refers to the scene for an artwork that the user opens. */
#ifndef SLOSH_MODES_LIQUID_H
#define SLOSH_MODES_LIQUID_H

#include "slosh/kit/fx_particles.h"
#include "slosh/kit/placement.h"
#include "slosh/kit/plumbing.h"
#include "slosh/kit/sleep.h"
#include "slosh/kit/solid_cells.h"
#include "slosh/kit/solver_grid.h"
#include "slosh/kit/tools.h"
#include "slosh/kit/water_light.h"
#include "slosh/physics/flip.h"

#define LIQUID_TICK_SECONDS (1.0 / 60)       /* seconds */
static const float PARTICLE_SPACING = 0.5f;  /* cells between particles at rest */
static const float SMALLEST_DISC_RADIUS = 0; /* picture_draw_disc enlarges it until it shows */

/* Rows of the mode's tables of parameters and of tools. */
enum {
    GRAVITY_PARAM,   /* world heights per second squared */
    TILT_PARAM,      /* degrees by which gravity points to the right */
    VISCOSITY_PARAM, /* how fast neighbouring particles even out their velocities */
    FRICTION_PARAM,  /* a drag on deep liquid */
    SETTLE_PARAM,    /* seconds that undisturbed liquid takes to come to rest */
    FLOW_PARAM,      /* how far the taps and jets are open */
    WIDTH_PARAM,     /* of the starting column of liquid, or of the floating block */
    HEIGHT_PARAM,    /* of the same column or block */
    DEPTH_PARAM,     /* of the liquid at rest */
    AMPLITUDE_PARAM, /* of the standing wave in the scene `slosh` */
    DENSITY_PARAM,   /* of the block, over that of the liquid */
    BORE_PARAM,      /* the width of the siphon, or of the jet's hole */
    OUTLET_PARAM,    /* the height of the siphon's outlet */
    AIR_PARAM,       /* 1 if pockets of air can be trapped */
    METRES_PARAM     /* the tank's real height, which sets the friction of walls */
};
enum { TOOL_STIR, TOOL_POUR, TOOL_WALL, TOOL_ERASE, TOOL_TAP, TOOL_DRAIN };
/* The materials that a saved scene may name. */
enum { LIQUID_WATER, LIQUID_AIR, LIQUID_FLOATER, LIQUID_MATERIAL_COUNT };
enum { LIQUID_SCENE_COUNT = 12, MAX_SPRAY_PARTICLES = 1500 };

/* An opening that lets out a steady stream: one of a scene's own taps, or the pour tool. */
typedef struct {
    Vec2 position, velocity;
    float width;
    float rest_angle;           /* radians; the autopilot sways a tap about this direction */
    float extra_width_fraction; /* a fraction of the width, which the autopilot adds to it */
    float unemitted_length;     /* cells of stream that are due, but not yet emitted */
} LiquidSource;

enum { LIQUID_MAX_JETS = 16 };

/* The one rigid body that a scene may have: a beach ball or a block. */
typedef struct {
    enum { FLOATER_NONE, FLOATER_BALL, FLOATER_BLOCK } kind;
    int body_index;        /* its index in the rigid solver */
    Vec2 size;             /* in cells */
    bool is_erased;        /* by the user */
    bool is_grabbed;       /* the pointer has grabbed it */
    int grab_joint;        /* the rigid joint, while it is held */
    float grabbed_seconds; /* since it was grabbed */
    Vec2 grab_point;       /* where it was grabbed, in cells */
} Floater;

/* Measures the flow to the right through the opening in the scenes `siphon` and `jet`. In `jet`, a
 * tank drains through a hole. */
typedef struct {
    int column, bore_cells; /* the opening's column and its width, in cells; 0 if there is none */
    Box level_region;       /* where the upper tank's level is measured */
    float outlet_height;    /* the head of water is measured down to this height */
} FlowMeter;

/* The siphon's pipe. Its centre line goes up one leg, over a half circle, and down the other
 * leg. */
typedef struct {
    Vec2 bend_centre;
    float bend_radius, inlet_height, outlet_height;
    float inner_radius, outer_radius; /* from the centre line to the faces of the pipe's wall */
} Siphon;

/* The range of the pressure view's colour scale, which follows the liquid in round steps. */
typedef struct {
    float recent_max;    /* the highest recent pressure, apart from a few outlying cells */
    float suction_score; /* 0 to 1; it rises while part of the liquid is below air pressure */
    float upper_limit;   /* recent_max, rounded up */
    bool shows_suction;  /* the scale starts at -upper_limit instead of 0 */
} PressureScale;

/* The rest shape is where the particles of an artwork start, in cells and sorted from left to
 * right. The autopilot can take the particles out of the solver, fly them back to these places, and
 * hold them there. */
typedef struct {
    Vec2 *targets, *starts; /* a held particle moves from its start to its target */
    int count;
    int held_particle_count;    /* those of the last targets; flying back or at rest */
    float seconds_since_gather; /* since the particles began to fly back */
    int *column_offsets; /* scratch for sorting, with one element more than there are columns */
} RestShape;

/* What the swell of the scene `waves` does to the particles in one column of cells, in one tick. */
typedef struct {
    float added_velocity; /* along x, in cells per second */
    float damping_factor; /* the velocity is multiplied by it */
} SwellForce;

/* Scratch space on the solver's cells, for the views and for building from the design. */
typedef struct {
    Grid liquid_fraction; /* including held particles */
    Grid foam;            /* the amount of foam */
    Grid color_values;    /* what the view colours the liquid by: a tone or a pressure */
    Grid non_solid_mask;  /* 0 in walls and in the floater, and 1 elsewhere */
    SolidId *solid_ids;   /* what fills each cell */
    uint8_t *cell_bytes;  /* one for each cell */
    float *lookup_table;  /* as long as the grid's width and height together */
} LiquidScratch;

typedef struct {
    SceneMap scene_map; /* the walls */
    const Scene *scene;
    const Artwork *artwork;
    Placement placement; /* where the user's artwork lies, if that is the scene */
    const double *params;
    Box world;
    Box stage; /* the part of the world that the scene's artwork or apparatus stands in */
    float cells_per_height; /* cells per world height */
    Flip flip;
    LiquidScratch scratch;
    Random random;
    uint32_t noise_seed; /* of the autopilot's noise */
    RestShape rest_shape;
    FxPool spray; /* spray and bubbles, in cells */
    Floater floater;
    const char **notice;      /* a string that is stored here is shown in the status line */
    SwellForce *swell_forces; /* one for each column of cells */
    Warnings *warnings;
    Design *design;
    Grid stroke_liquid_amounts; /* poured or erased by the stroke in progress */
    double start_time;     /* run_state.time when the world was built, which is after any warm-up */
    bool has_scene_liquid; /* the scene provides liquid that the design does not list */
    bool autopilot_acted;  /* the autopilot has acted just before this tick */

    /* The part of the state that a resize copies unchanged. */
    struct LiquidRunState {
        double time;                 /* seconds */
        bool is_upside_down;         /* gravity points upward, or is turning that way */
        float gravity_turn_progress; /* from 0 for downward to 1 for upward */
        Vec2 gravity;                /* world heights per second squared */
        SleepState sleep;
        double last_autopilot_time; /* of its last timed action */
        float swell_x;              /* how far the wave that is being raised has travelled */
        float metered_outflow;      /* area per second, smoothed */
        bool was_stirred;           /* the user has stirred the liquid or tilted the tank */
        PressureScale pressure_scale;
    } run_state;

    LiquidSource scene_taps[4], pour_source;
    LiquidSource jets[LIQUID_MAX_JETS]; /* for --levels */
    int scene_tap_count, jet_count;
    Plumbing plumbing; /* the user's taps and drains */
    FlowMeter flow_meter;
    Siphon siphon;
    float drain_level;     /* a scene with its own taps drains down to this height */
    Paddle stir_paddle;    /* stirs the liquid in the coming tick */
    Paddle visible_paddle; /* the last tick's paddle, for drawing; its radius is 0 if none */
} Liquid;

/* The height of the surface at one x, and the liquid's speed to the right there. */
typedef struct {
    float level, speed;
} LiquidColumn;

typedef LiquidColumn SurfaceProfile(const Liquid *liquid, float x);

extern const Scene liquid_scenes[LIQUID_SCENE_COUNT], liquid_file_scene;

/* step.c */
int liquid_step(void *state, const Controls *controls);
/* Runs the pour tool for one tick. */
void liquid_pour(Liquid *liquid, const Pointer *pointer);
/* Sets run_state.gravity from the parameters and the arrow keys. */
void liquid_update_gravity(Liquid *liquid, const Controls *controls);
bool liquid_at_rest(const void *state);

/* scene_experiments.c: the scenes `float`, `siphon` and `jet`. */
void liquid_init_float(void *state, const Setup *setup);
void liquid_init_siphon(void *state, const Setup *setup);
void liquid_init_jet(void *state, const Setup *setup);
/* Slows the pool that the stream of the jet or the siphon falls into. */
void liquid_damp_pool(void *state, const Controls *controls);
void liquid_update_siphon(void *state, const Controls *controls);
void liquid_draw_jet(const void *state, Picture *picture);
void liquid_draw_siphon(const void *state, Picture *picture);

/* scene_slosh.c: the scene `slosh`, which is the tank's first standing wave. */
void liquid_init_slosh(void *state, const Setup *setup);
void liquid_autopilot_slosh(void *state, Controls *controls);
void liquid_draw_slosh(const void *state, Picture *picture);

/* probes.c */
enum { LIQUID_PROBE_COUNT = 9, LIQUID_FIELD_COUNT = 4 };
extern const Probe liquid_probes[LIQUID_PROBE_COUNT];
extern const Field liquid_fields[LIQUID_FIELD_COUNT];

/* fill.c */
/* `position` is in cells, and `velocity` in world heights per second. */
void liquid_add_particle(Liquid *liquid, Vec2 position, Vec2 velocity);
/* Fills the tank from the floor up to a surface. */
void liquid_fill_profile(Liquid *liquid, SurfaceProfile *profile);
void liquid_fill_region(Liquid *liquid, RegionTest *region, const void *context);
/* Fills an empty tank with the liquid of another, stretched to fit. */
void liquid_transfer_particles(Liquid *liquid, const Liquid *old);

/* design.c */
extern const DesignMaterial liquid_materials[LIQUID_MATERIAL_COUNT];
void liquid_build_from_design(void *state);
/* Stores the present state in the design, as its new start. */
void liquid_capture_design(void *state);
/* Whether the present state differs visibly from the start. */
bool liquid_has_moved(const void *state);
/* Converts one stroke of a saved scene in the old format 1. */
void liquid_convert_format1(void *state, const Design *old, const Stroke *stroke);
/* Adds the particles whose index is `first_particle` or more to Liquid.stroke_liquid_amounts. */
void liquid_tally_poured(Liquid *liquid, int first_particle);
/* Adds the particles near a segment to Liquid.stroke_liquid_amounts. Lengths are in cells. */
void liquid_tally_erased(Liquid *liquid, Vec2 from, Vec2 to, float radius);
/* These two end a stroke, by recording Liquid.stroke_liquid_amounts in the design. */
void liquid_record_pour(void *state, const Pointer *pointer);
void liquid_record_erased(void *state, const Pointer *pointer);

/* autopilot.c: the mode's autopilot, and its part for each scene, by the scene's name. */
void liquid_autopilot(void *state, Controls *controls);
void liquid_autopilot_waves(void *state);
void liquid_autopilot_fountain(void *state);
void liquid_autopilot_hourglass(void *state);
void liquid_autopilot_cascade(void *state);
void liquid_autopilot_cup(void *state);
void liquid_autopilot_tube(void *state, Controls *controls);
void liquid_autopilot_file(void *state, Controls *controls);

/* scene_waves.c */
/* Builds the seabed, and fills the sea with its first wave. */
void liquid_build_beach(Liquid *liquid);
/* Pushes the sea for one tick, to raise one wave after another. */
void liquid_drive_swell(Liquid *liquid);
void liquid_draw_beach(const void *state, Picture *picture);

/* rest_shape.c */
/* Fills an empty tank with the artwork's material, and stores that as the rest shape. Check
 * arena->failed. */
void liquid_create_rest_shape(Liquid *liquid, Arena *arena);
/* Holds this fraction of the rest shape's particles at their targets. */
void liquid_hold_particles(Liquid *liquid, float fraction);
/* Takes all the liquid out of the solver, and starts its flight back to the rest shape. */
void liquid_gather_particles(Liquid *liquid);
/* Runs for one tick. It gives the solver the particles that have been held for long enough, or all
 * of them if the user acts. */
void liquid_release_held_particles(Liquid *liquid, const Controls *controls);
/* The held particle that belongs to the target at an index. */
Particle liquid_held_particle(const Liquid *liquid, int index);
/* Draws the part of a coloured artwork that is still held, in the artwork's colours. */
void liquid_draw_held_colors(const Liquid *liquid, Picture *picture);

/* foam.c */
void liquid_update_foam(Liquid *liquid);
/* Flings spray, or under water bubbles, from a point of the world. It adds no liquid. */
void liquid_add_spray(Liquid *liquid, Vec2 position, Vec2 velocity, int count);

/* floater.c */
/* Sets the ball on the topmost liquid at `x`, if there is space for it to float there. */
void liquid_add_ball(Liquid *liquid, float x);
/* Sets the block just above a level, from where it drops. */
void liquid_add_block(Liquid *liquid, float water_level);
/* Returns NULL if there is no floater. */
RigidBody *liquid_floater_body(const Liquid *liquid);
/* Lets the pointer grab, move or release the floater. Returns true while it is held. */
bool liquid_update_floater(Liquid *liquid, const Pointer *pointer);
/* Lets the stirring paddle knock the ball along, if it touches it. */
void liquid_push_ball(const Liquid *liquid, Paddle paddle);
void liquid_erase_floater(Liquid *liquid);
void liquid_erase_floater_if_touched(Liquid *liquid, const Pointer *pointer);
/* Copies the floater from the state before a resize. */
void liquid_transfer_floater(Liquid *liquid, const Liquid *old);

/* jets.c */
/* Applies --levels for one tick, and returns whether anything flowed. */
bool liquid_run_jets(Liquid *liquid, const Levels *levels);
void liquid_draw_nozzles(const Liquid *liquid, Picture *picture);

/* sources.c: both functions run for one tick, and return whether anything flowed. */
/* The source's width is multiplied by `width_factor`. */
bool liquid_run_source(Liquid *liquid, LiquidSource *source, float width_factor);
bool liquid_run_taps_and_drains(Liquid *liquid);

/* old_taps.c: older saved scenes hold their taps and drains as strokes. */
/* Replays a press or a move of such a stroke, and records its result in the design. */
void liquid_replay_old_tap_stroke(Liquid *liquid, const Pointer *pointer, TapOrDrainKind kind);
/* Removes the taps and drains that a saved stroke of the eraser passes over. */
void liquid_replay_old_tap_erasure(Liquid *liquid, const Pointer *pointer);
/* Removes the strokes of the tap and drain tools from a design, once they have been replayed. */
void liquid_remove_old_tap_strokes(Design *design);

/* draw_surface.c */
/* Sets scratch.non_solid_mask and scratch.liquid_fraction, which the other two functions read. */
void liquid_prepare_view_grids(const Liquid *liquid);
/* A box that holds all the liquid which is dense enough to have a surface. */
Box liquid_wet_bounds(const Liquid *liquid);
typedef Paint DropPaint(const Picture *picture, const Particle *particle);
/* Draws the particles that lie too far apart to make a surface. */
void liquid_draw_drops(const Liquid *liquid, Picture *picture, DropPaint *paint);

/* draw_tank.c */
/* Draws everything but the liquid: walls, floater, taps, drains, paddle and gravity's direction. */
void liquid_draw_tank(const Liquid *liquid, Picture *picture);

/* draw_walls.c */
/* A copy of the walls, without those in a region that the scene draws itself. `bounds` must contain
 * the region. The copy lives in scratch.cell_bytes. */
SceneMap liquid_walls_outside_region(const Liquid *liquid, Box bounds, RegionTest *region);
/* Draws `walls` as brickwork. */
void liquid_draw_masonry(const Liquid *liquid, const SceneMap *walls, Picture *picture);
/* Draws the walls of the scene `cascade` as rocks. */
void liquid_draw_rocks(const void *state, Picture *picture);

/* view_water.c */
void liquid_draw_water(const void *state, Picture *picture);
extern const Palette liquid_wine_palette, liquid_amber_palette;

/* views.c */
void liquid_draw_particles(const void *state, Picture *picture);
void liquid_draw_pressure(const void *state, Picture *picture);
/* These two return NAN outside the liquid. */
double liquid_speed_at(const void *state, Vec2 point);
double liquid_pressure_at(const void *state, Vec2 point);
/* Adapts the pressure view's scale, for one tick. */
void liquid_update_pressure_scale(Liquid *liquid);
extern const Palette liquid_speed_palette;

static inline void liquid_wake(Liquid *liquid)
{
    sleep_wake(&liquid->run_state.sleep);
}

static inline float liquid_param(const Liquid *liquid, int param)
{
    return (float)liquid->params[param];
}

static inline Vec2 liquid_to_cells(const Liquid *liquid, Vec2 point)
{
    return vec2_scale(point, liquid->cells_per_height);
}

static inline Vec2 liquid_to_world(const Liquid *liquid, Vec2 point)
{
    return vec2_scale(point, 1 / liquid->cells_per_height);
}

/* The unit vector along gravity. */
static inline Vec2 liquid_downward(const Liquid *liquid)
{
    const float strength = vec2_length(liquid->run_state.gravity);
    return strength > 0 ? vec2_scale(liquid->run_state.gravity, 1 / strength) : vec2(0, -1);
}

/* The liquid fraction of the cell that holds a point. The point is in cells, and must be inside the
 * tank. */
static inline float liquid_fraction_at(const Liquid *liquid, Vec2 point)
{
    return grid_row(liquid->flip.liquid_fraction, (int)point.y)[(int)point.x];
}

/* Whether a point, in cells, is inside the tank and not in a wall. */
static inline bool liquid_is_clear_of_walls(const Liquid *liquid, Vec2 point)
{
    return flip_is_path_clear(&liquid->flip, point, point);
}

/* Interpolates a grid of the solver's size at a point in world coordinates. */
static inline float liquid_sample_grid(const Liquid *liquid, Grid grid, Vec2 point)
{
    return grid_lerp(grid, point.x * liquid->cells_per_height - 0.5f,
                     point.y * liquid->cells_per_height - 0.5f);
}

/* Counts both the solver's particles and the held ones. */
static inline int liquid_particle_count(const Liquid *liquid)
{
    return liquid->flip.particle_count + liquid->rest_shape.held_particle_count;
}

/* The solver's particles have the first indices, and the held ones follow. */
static inline Particle liquid_particle(const Liquid *liquid, int index)
{
    const int held = index - liquid->flip.particle_count;
    return held < 0 ? liquid->flip.particles[index]
                    : liquid_held_particle(liquid, liquid->rest_shape.count - 1 - held);
}

#endif
