/* The state of the tunnel mode, a wind tunnel, and the functions that its files share.
 *
 * The air flows to the right at speed 1 and has density 1. The origin is the lower left corner of
 * the inlet, y is up, and the tunnel is 1 high in most scenes. "The model" is the object under
 * test, and the fluid solver's body is its pose and surface. A flow is "turbulent" when its
 * Reynolds number is too high for the grid, so that turbulence.c stands in for the missing detail;
 * the screen calls this "modelled". */
#ifndef SLOSH_MODES_TUNNEL_H
#define SLOSH_MODES_TUNNEL_H

#include "shapes.h"
#include "slosh/kit/domain.h"
#include "slosh/physics/streaks.h"
#include "timelines.h"

enum { TUNNEL_TICKS_PER_SECOND = 60 };
enum { TUNNEL_MAX_PITCH_DEGREES = 180 }; /* nose up or down */
#define TUNNEL_TICK_SECONDS (1.0f / TUNNEL_TICKS_PER_SECOND)
#define TUNNEL_PUFF_PERIOD 0.5f /* seconds between puffs of denser smoke */
static const float RADIANS_PER_DEGREE = PI_F / 180;

enum { TUNNEL_TOOL_MOVE, TUNNEL_TOOL_WALL, TUNNEL_TOOL_ERASE };

/* Indices into the mode's table of parameters, in mode.c. */
enum {
    TUNNEL_REYNOLDS,
    TUNNEL_DIAMETER,         /* of the cylinder */
    TUNNEL_SPIN,             /* the cylinder's surface speed, over the wind's */
    TUNNEL_CHORD,            /* of the wing or the plate */
    TUNNEL_ANGLE,            /* of attack, in degrees */
    TUNNEL_RUNUP_SECONDS,    /* how long the wind has blown before time 0 */
    TUNNEL_STREAKS,          /* the number of smoke lines */
    TUNNEL_GAUGES,           /* how many of the instruments are drawn */
    TUNNEL_NACA,             /* the four digits of the wing's section */
    TUNNEL_THROAT,           /* the venturi's narrowest width */
    TUNNEL_DEVELOPED_INFLOW, /* 1 if the pipe's inflow is parabolic, and 0 if it is uniform */
};

/* The model's colour. On a slow link the smoke has it too, since every change of colour costs
 * bytes. */
enum { TUNNEL_MODEL_COLOR = 0xb2b2b2 };

/* A wall that is drawn with moving marks: the road under the car, or the cavity's lid. */
typedef enum { MOVING_WALL_NONE, MOVING_WALL_ROAD, MOVING_WALL_LID } MovingWall;

/* Which instruments a scene shows. */
typedef enum {
    INSTRUMENTS_NONE,
    INSTRUMENTS_FORCE_HISTORY, /* a graph of the forces against time */
    INSTRUMENTS_POLAR,         /* a graph of the forces against the angle of attack */
    INSTRUMENTS_DUCT,          /* manometers and velocity profiles */
} InstrumentSet;

/* The fixed description of one scene. */
typedef struct {
    const ModelShape *shape;      /* of the model; NULL for none */
    Vec2 model_position;          /* where the model's centre starts */
    float height;                 /* of the tunnel */
    float min_length, max_length; /* within these limits, the length follows the window's shape */
    int max_grid_rows;            /* of fluid cells */
    FluidBoundary boundaries[FLUID_SIDES];

    /* The viewport is the rectangle that is shown. This is its lower left corner, which may leave
     * out some of the inflow. */
    Vec2 viewport_origin;
    float viewport_height;
    float min_viewport_aspect; /* width over height; a narrower window gets margins */
    bool draws_floor_and_ceiling;
    bool has_timelines; /* lines of markers cross the duct, since steady smoke looks still */
    MovingWall moving_wall;
    InstrumentSet instruments;
    /* The values at the ends of the views' colour scales. */
    float full_scale_speed, full_scale_vorticity, full_scale_pressure;
} TunnelLayout;

enum { FORCE_HISTORY_TICKS = 3 * TUNNEL_TICKS_PER_SECOND };
enum { POLAR_MIN_ANGLE = -10, POLAR_MAX_ANGLE = 30 }; /* degrees */
enum { POLAR_POINTS = POLAR_MAX_ANGLE - POLAR_MIN_ANGLE + 1 };

/* The mean force coefficients of a wing at one whole number of degrees. */
typedef struct {
    Vec2 force_coefficients; /* drag in x, lift in y */
    int sample_count;
} PolarPoint;

/* The polar of one wing in one set of conditions. */
typedef struct {
    uint64_t conditions; /* a hash of the wing, the Reynolds number and the walls */
    PolarPoint points[POLAR_POINTS];
} Polar;

/* The mode's collected data. The polar that last got a sample is first. */
enum { MAX_KEPT_POLARS = 16 };
typedef struct {
    Polar polars[MAX_KEPT_POLARS];
} KeptPolars;

/* The readings that the instruments show. They never affect the flow. */
typedef struct {
    Vec2 force_coefficients;  /* drag in x and lift in y, lightly smoothed */
    float pressure_drop;      /* lightly smoothed */
    float separated_fraction; /* of the suction side, with reversed flow; heavily smoothed */
    float lift_frequency;     /* of the lift's oscillation, per second; 0 when it is steady */
    /* The value that the top of the history graph must reach for recent coefficients to fit. */
    float graph_peak;
    long long tick_count;                    /* one reading is taken in each tick */
    Vec2 force_history[FORCE_HISTORY_TICKS]; /* a ring buffer of unsmoothed coefficients */
    uint64_t polar_conditions;               /* as in Polar, in the last tick */
    int model_still_ticks; /* since the model last moved, or the conditions changed */
} Gauges;

typedef struct {
    FluidDomain domain; /* the fluid and its walls */
    const double *params;
    const TunnelLayout *layout;
    Design *design;
    Box viewport;             /* the rectangle that is shown */
    Box stage;                /* round the model; saved strokes keep their place relative to it */
    Box visible_fluid_bounds; /* the part of the fluid that is inside the viewport */
    Model model;
    Streaks streaks;          /* the lines of smoke */
    Timelines timelines;      /* lines of markers that are released across a duct */
    float seconds_since_puff; /* seconds, modulo TUNNEL_PUFF_PERIOD */
    Gauges gauges;
    KeptPolars *kept_polars;
    /* True in the coarse copy that warms up the flow before time 0, if the real grid resolves that
     * flow. The real tunnel then has no stall model, so the copy must not use one either, even if
     * its own grid is too coarse for the flow. */
    bool is_runup_to_resolved_flow;
} Tunnel;
STATE_BEGINS_WITH(Tunnel, FluidDomain, domain);

/* Returns the angle of attack in degrees, nose up. Near 180 degrees it has the sign that the user
 * asked for, with the parameter and the arrow keys (arrow_pitch_offset) together. */
static inline float tunnel_model_pitch(const Tunnel *tunnel)
{
    const float angle = tunnel->domain.fluid.body.angle;
    if (angle == 0 || tunnel->model.shape->is_cylinder)
        return 0;
    const float pitch = -angle / RADIANS_PER_DEGREE;
    const float requested =
        (float)(tunnel->params[TUNNEL_ANGLE] + tunnel->model.arrow_pitch_offset);
    const float nearly_reversed = 179.5f;
    return fabsf(pitch) > nearly_reversed ? copysignf(pitch, requested) : pitch;
}

/* Returns the side of the model that faces away from the wind: UPPER_SIDE or LOWER_SIDE. */
static inline float tunnel_suction_side(const Tunnel *tunnel)
{
    return tunnel_model_pitch(tunnel) < 0 ? LOWER_SIDE : UPPER_SIDE;
}

/* Returns whether the scene is the lid-driven cavity, which has no outlet. */
static inline bool tunnel_is_cavity(const Tunnel *tunnel)
{
    return tunnel->layout->boundaries[FLUID_RIGHT].kind != BOUNDARY_OPEN;
}

static inline bool tunnel_has_movable_model(const Tunnel *tunnel)
{
    return tunnel->model.shape && !tunnel->model.shape->is_part_of_walls;
}

static inline Vec2 tunnel_model_to_world(const Tunnel *tunnel, Vec2 local)
{
    const FluidBody *body = &tunnel->domain.fluid.body;
    return vec2_add(body->centre, vec2_rotate(local, body->angle));
}

/* scenes.c */
enum { TUNNEL_SCENE_COUNT = 10 };
extern const Scene tunnel_scenes[TUNNEL_SCENE_COUNT], tunnel_file_scene;
/* Returns the scene's layout. For the user's file, the layout depends on the contents. */
const TunnelLayout *tunnel_choose_layout(const Setup *setup);

/* simulation.c */
void tunnel_create(void *state, const Setup *setup);
/* Copies the flow, the smoke, the model's pose and the gauges into a new tunnel of another size. */
void tunnel_transfer(void *state, const void *old_state);
/* Advances the air and the smoke, and returns the number of solver steps. */
int tunnel_advance(Tunnel *tunnel, float seconds);

/* polar.c */
/* Returns the polar that has been collected for the present wing and conditions. */
Polar tunnel_polar(const Tunnel *tunnel);
/* Averages one tick's force coefficients into it. */
void tunnel_update_polar(Gauges *gauges, const Tunnel *tunnel, Vec2 coefficients);

/* graphs.c: the callbacks of the mode's SceneGraph. */
bool tunnel_has_graph(const void *state);
InsetCorner tunnel_graph_corner(const void *state);
void tunnel_describe_graph(const void *state, bool is_inset, Plot *plot);

/* turbulence.c */
/* Returns the strength of the turbulence model: 0 where the grid resolves the flow, up to 1. */
float tunnel_turbulence_strength(const Tunnel *tunnel);
/* Sets the fluid's viscosity and turbulence model from the present parameters. */
void tunnel_update_turbulence(Tunnel *tunnel);

/* stall.c */
/* Returns the Reynolds number divided by the reference one at which the wing's empirical terms were
 * fitted (see calibration.c below). It is clamped to the range that they were fitted in. */
float tunnel_relative_reynolds(const Tunnel *tunnel);
/* Returns the stall angle as a positive number of degrees: nose up for UPPER_SIDE, and nose down
 * for LOWER_SIDE. */
float tunnel_stall_angle(const Tunnel *tunnel, float side);
/* Returns the angle of attack divided by the stall angle. Above 1, the wing is made to stall. */
float tunnel_angle_over_stall_angle(const Tunnel *tunnel);
/* Sets a wing's separation points and its Kutta condition. `strength` is that of the turbulence
 * model. */
void tunnel_update_stall(Tunnel *tunnel, float strength);

/* profile_drag.c: returns a wing's drag coefficient in attached flow, before wall corrections. */
float tunnel_profile_drag(const Tunnel *tunnel);

/* calibration.c. A turbulent wing's forces have terms that are fitted to the aerofoil analysis
 * program XFOIL, and are checked against it for a certain range of wings and conditions. */
/* In chords: the thickness that the fitted terms are relative to, and the least that is checked. */
#define WING_REFERENCE_THICKNESS 0.12f
#define WING_MIN_CHECKED_THICKNESS 0.088f
/* Returns whether the model is a wing and the flow is turbulent, so that the fitted terms act. */
bool tunnel_has_turbulent_wing(const Tunnel *tunnel);
/* Returns the largest angle of attack at which the forces are trusted, as a positive number of
 * degrees: nose up for UPPER_SIDE, and nose down for LOWER_SIDE. */
float tunnel_max_calibrated_angle(const Tunnel *tunnel, float side);
/* For a turbulent wing, returns a word or two that names what is outside the checked range, or NULL
 * if nothing is. */
const char *tunnel_uncalibrated_reason(const Tunnel *tunnel);
/* Returns whether the wing, turbulent or not, has stalled. */
bool tunnel_is_stalled(const Tunnel *tunnel);
/* Returns whether there is a turbulent wing that is within the checked range and not stalled. */
bool tunnel_is_calibrated(const Tunnel *tunnel);
/* Returns whether drag and lift may be shown as numbers, which is so for every model except an
 * uncalibrated turbulent wing. */
bool tunnel_can_show_forces(const Tunnel *tunnel);

/* force_coefficients.c */
/* What the wall corrections need to know about a wing. */
typedef struct {
    float chord;                         /* in tunnel heights */
    float height, from_inlet, to_outlet; /* of the quarter-chord point, in tunnel heights */
    float area, thickness;               /* in square chords, and chords */
    float attached_fraction;             /* of the suction side */
} WingMounting;

/* Converts the drag and lift coefficients measured between the walls to those in free air. */
Vec2 tunnel_correct_to_free_air(Vec2 measured, const WingMounting *mounting);
/* Returns the drag (x) and lift (y) coefficients that all instruments and probes report. */
Vec2 tunnel_force_coefficients(const Tunnel *tunnel);

/* user_file.c: decides what the user's file represents. */
/* Fails if the file looks like a table of aerofoil coordinates but cannot be read as one. */
bool tunnel_check_file(const Artwork *artwork, Error *error);
/* Returns false if the file is not a table of aerofoil coordinates. */
bool tunnel_parse_aerofoil_file(const Artwork *artwork, AerofoilSet *set);
/* Returns whether an artwork shows a passage for the air rather than an object. `window` is in
 * character cells. */
bool tunnel_file_is_duct(const Artwork *artwork, Size window);
/* Stretches an artwork over the whole scene map, making every character a wall. */
void tunnel_place_duct(SceneMap *scene_map, Arena *arena, const Artwork *artwork);

/* model.c */
void tunnel_model_create(Tunnel *tunnel, const Setup *setup);
/* Applies the parameters and the arrow keys, and sets the body's velocity towards its target for
 * the coming tick. */
void tunnel_model_update(Tunnel *tunnel, const Controls *controls, float dt);
enum { NO_PITCH_OFFSET = 0 }; /* for tunnel_model_place */
/* Moves the model at once. `pitch_offset` is in degrees, and is added to the parameter `angle`. */
void tunnel_model_place(Tunnel *tunnel, Vec2 centre, float pitch_offset);
/* Clamps a position for the model's centre to a little inside the viewport. */
Vec2 tunnel_clamp_model_position(const Tunnel *tunnel, Vec2 position);
/* Returns a point just downstream of the model. */
Vec2 tunnel_model_wake_point(const Tunnel *tunnel);
Box tunnel_model_bounds(const Tunnel *tunnel);

/* edits.c: the tools, and the model's entry in the saved design. */
void tunnel_drag_model(void *state, const Pointer *pointer);
void tunnel_erase(void *state, const Pointer *pointer);
/* In a scene with no movable model, the pointer and the arrow keys push the air. */
void tunnel_stir(Tunnel *tunnel, const Controls *controls);
/* Records the model's present position as its start, since the stroke was drawn round it there. */
void tunnel_end_stroke(void *state, const Pointer *pointer);
/* Applies the design's entry for the model to the running tunnel. */
void tunnel_build_design(void *state);
/* Stores the model's present position, and what has been erased of it, in the design. */
void tunnel_capture_design(void *state);
bool tunnel_model_has_moved(const void *state);
/* Converts a stroke from `old`, a saved scene of the older format 1. */
void tunnel_convert_format1(void *state, const Design *old, const Stroke *stroke);
/* After a resize, copies the model's state from the old tunnel. */
void tunnel_transfer_model(Tunnel *tunnel, const Tunnel *old);

/* probes.c */
/* Returns the fraction of a wing's or a plate's suction side along which the flow is reversed. */
float tunnel_separated_fraction(const Tunnel *tunnel);
/* Returns the mean pressure over the tunnel's cross-section at x. */
float tunnel_mean_pressure_at(const Tunnel *tunnel, float x);
/* Returns the fall in pressure from the inlet to the outlet, or to a venturi's throat. */
float tunnel_pressure_drop(const Tunnel *tunnel);
/* In the scene with a backward-facing step, returns the distance behind that step at which the flow
 * reattaches, in step heights. It is 0 in other scenes. */
float tunnel_reattachment_length(const Tunnel *tunnel);

/* gauges.c: call this once in each tick. */
void tunnel_update_gauges(Gauges *gauges, const Tunnel *tunnel);

/* smoke.c */
extern const Palette tunnel_smoke_palette;
void tunnel_draw_smoke(const void *state, Picture *picture);

/* views.c */
extern const Palette tunnel_speed_palette;
void tunnel_draw_vorticity(const void *state, Picture *picture);
void tunnel_draw_speed(const void *state, Picture *picture);
void tunnel_draw_pressure(const void *state, Picture *picture);

/* apparatus.c: draws the model, the casing and the instruments over a view of the flow. */
void tunnel_draw_apparatus(const Tunnel *tunnel, Picture *picture);

#endif
