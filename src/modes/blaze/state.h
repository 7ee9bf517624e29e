/* The state of the blaze mode, and the functions that its files share. Blaze is fire in a simulated
 * gas: the incompressible solver carries heat, fuel vapour and soot (see physics/combustion.h). A
 * fuel bed is a grid of solid fuel. The world is 1 high, with its origin at the lower left. */
#ifndef SLOSH_MODES_BLAZE_H
#define SLOSH_MODES_BLAZE_H

#include "slosh/kit/candle.h"
#include "slosh/kit/domain.h"
#include "slosh/kit/scroller.h"
#include "slosh/physics/combustion.h"

#define BLAZE_TICK_SECONDS (1.0 / 60)
#define BLAZE_MAX_FIRELESS_SECONDS 0.6f /* then the autopilot relights the fuel */

enum {
    BLAZE_SCENE_COUNT = 6,
    BLAZE_VIEW_COUNT = 2,
    BLAZE_MAX_CANDLES = 5,
    BLAZE_MAX_TRACERS = 160
};
/* Indices of the parameters. */
enum {
    BLAZE_BUOYANCY,
    BLAZE_FLAME,   /* the seconds for which vapour burns */
    BLAZE_FLICKER, /* the unevenness of burning */
    BLAZE_SWIRL,   /* vorticity confinement */
    BLAZE_VISCOSITY,
    BLAZE_WIND,
    BLAZE_SPREAD,  /* a factor on how fast fuel catches */
    BLAZE_BURN,    /* a factor on how fast fuel is used up */
    BLAZE_SMOKE,   /* the soot that a flame leaves */
    BLAZE_EMBERS,  /* a factor on how many embers fly */
    BLAZE_RAYLEIGH /* the Rayleigh number of the convection scene */
};

typedef struct {
    Candle wax;               /* its size, its place and the strength of its flame */
    float full_height;        /* to which the autopilot regrows it */
    float smoke_seconds_left; /* for which a snuffed wick still smokes */
    bool is_lit, is_regrowing;
} BlazeCandle;

/* The burst of flame at a press of the torch, which is the tool that lights fuel. */
typedef struct {
    Vec2 position;
    float radius;
    int ticks_left;
} TorchFlare;

/* A position in a text, counted from its top left. */
typedef struct {
    int line, col;
} TextPosition;

/* The user's artwork, as fuel. A long text is burnt one page at a time. */
typedef struct {
    const Artwork *source; /* NULL in built-in scenes */
    Artwork page;          /* the part that is shown, if shows_letters */
    Placement placement;   /* how it is fitted into Blaze.scene_fuel's box */
    TextScroller scroller; /* lines from an open pipe; zeroed if there is none */
    bool shows_letters;    /* it is shown as text, at one character to a terminal cell */
    TextPosition page_start, next_page_start;
} BlazeArtwork;

/* The autopilot's progress in supplying a scene with new fuel. */
typedef struct {
    int refuel_count;           /* of logs added, fuses laid or pages turned */
    float seconds_since_refuel; /* counted only while the autopilot runs */
    float seconds_without_fire;
} RefuelState;

/* What distinguishes a scene's physics and surroundings. */
typedef struct {
    bool is_convection_box;     /* closed, unlike the open room of other scenes */
    bool has_ground;            /* the ground is drawn, lit by the fire */
    float autopilot_gust_accel; /* world heights/s^2 */
    bool has_gentle_arrow_wind; /* one press only bends a candle's flame */
    /* Optional: after a resize, lays the fuel that belongs to the current refuel_count. */
    void (*rebuild_fuel)(void *state);
} BlazeSpec;

typedef struct {
    FluidDomain domain; /* the gas and its walls */
    const double *params;
    const Scene *scene;
    const BlazeSpec *spec;
    Design *design;
    Box stage;             /* the box round the scene's fuel, which keeps its shape in any window */
    Combustion combustion; /* the settings and the clock of the burning */
    FuelBed scene_fuel;    /* covers only the scene's logs, fuse or text */
    FuelBed painted_fuel;  /* covers the whole world; also holds the bed of coals under text */
    Embers embers;
    TorchFlare torch_flare;
    RefuelState refuel;
    BlazeArtwork user_artwork;
    BlazeCandle candles[BLAZE_MAX_CANDLES];
    int candle_count;
    Vec2 dust_tracers[BLAZE_MAX_TRACERS]; /* they show the flow of convection */
    int dust_tracer_count;
    float autopilot_wind;   /* added to the parameter `wind` */
    float ground_firelight; /* from the campfire, 0 to 1 */
} Blaze;
/* The probes and fields in kit/domain.h take the state as a pointer to a FluidDomain. */
STATE_BEGINS_WITH(Blaze, FluidDomain, domain);

static inline bool blaze_has_piped_lines(const Blaze *blaze)
{
    return blaze->user_artwork.scroller.row_ages != NULL;
}

/* scenes.c. The file scene is the one for an artwork that the user opens. */
extern const Scene blaze_scenes[BLAZE_SCENE_COUNT], blaze_file_scene;
void blaze_autopilot(void *state, Controls *controls);

/* air.c */
/* Sets the fluid's boundaries and initial state. */
void blaze_init_air(Blaze *blaze);
/* Copies the parameters and the arrow keys' wind into the solvers, for one tick. */
void blaze_apply_params(Blaze *blaze, Vec2 arrows);

/* burners.c: applies --levels for one tick. */
void blaze_apply_levels(Blaze *blaze, const Levels *levels);

/* fuel.c */
/* Creates an empty fuel bed whose cells are no larger than the fluid's. */
FuelBed blaze_create_fuel_bed(const Blaze *blaze, Arena *arena, Box bounds);
/* Adds burning vapour and heat along a segment, for one tick. */
void blaze_add_flame(Blaze *blaze, Vec2 from, Vec2 to, float radius, float vapour);
/* Finds the lowest unlit cell of scene_fuel. Returns false if there is none. */
bool blaze_find_lowest_unlit(const Blaze *blaze, Vec2 *position);
/* Ignites the lowest unlit cell of scene_fuel. */
void blaze_relight(Blaze *blaze);
/* After a resize, marks the fresh fuel in `bed` as burnt wherever the fuel in `old` was. A point in
 * `stage` corresponds to the same fraction of `old_stage`. */
void blaze_transfer_fuel(const FuelBed *bed, Box stage, const FuelBed *old, Box old_stage);

/* torch.c. Each of these acts for one tick. */
void blaze_apply_torch(Blaze *blaze, const Pointer *pointer);
void blaze_update_torch_flare(Blaze *blaze);

/* artwork.c. Here and below, a transfer function copies the state of `old` after a resize. */
void blaze_init_artwork(void *state, const Setup *setup);
void blaze_transfer_artwork(Blaze *blaze, const Blaze *old);
/* The autopilot: lights the text, turns its pages, and lights a bed of coals at the end. */
void blaze_autopilot_artwork(void *state);

/* piped_lines.c: lines of text that arrive through an open pipe, scroll up the window and burn. */
void blaze_init_piped_lines(Blaze *blaze, const Setup *setup);
void blaze_receive_line(void *state, const ArtworkCell *cells, int count);
void blaze_burn_piped_lines(Blaze *blaze);
void blaze_transfer_piped_lines(Blaze *blaze, const Blaze *old);

/* candles.c */
void blaze_init_candles(void *state, const Setup *setup);
void blaze_transfer_candles(Blaze *blaze, const Blaze *old);
void blaze_burn_candles(Blaze *blaze, float dt);
/* Cuts down and snuffs any candle that the eraser touches. */
void blaze_cut_candles(Blaze *blaze, const Pointer *pointer);
/* The autopilot: regrows candles that have burnt down, and relights them. */
void blaze_autopilot_candles(void *state);
double blaze_candle_wax_area(const Blaze *blaze);

/* draw_fuel.c */
void blaze_draw_fuel(const Blaze *blaze, const FuelBed *bed, Picture *picture);

/* views.c */
extern const View blaze_views[BLAZE_VIEW_COUNT];

#endif
