/* The state of the ink mode, coloured dye in a closed tank of water, and the functions that its
 * files share. The tank is 1 high, with its origin at the lower left. Lengths are in world heights,
 * times in seconds and angles in radians. */
#ifndef SLOSH_MODES_INK_H
#define SLOSH_MODES_INK_H

#include "slosh/base/random.h"
#include "slosh/kit/domain.h"
#include "slosh/kit/placement.h"

#define INK_TICK_SECONDS (1.0 / 60)
#define INK_DT ((float)INK_TICK_SECONDS) /* the tick as a float, for the solver */
/* The golden angle as a fraction of a turn. Repeated steps of it spread most evenly round a
 * cycle. */
#define GOLDEN_ANGLE_TURNS 0.382f
#define DYE_MIN_VISIBLE 0.05f         /* a smaller amount of dye is not drawn */
#define INK_TEXT_READING_SECONDS 0.6f /* the autopilot leaves new text alone for this long */

enum { INK_SCENE_COUNT = 5, INK_VIEW_COUNT = 4 };
/* Indices into the mode's table of parameters. CURL is the vorticity confinement, FADE how fast dye
 * disappears, WEIGHT how hard it sinks, FORCE the strength of strokes and jets, and CELLS the
 * number of rows of vortices in the scene `vortices`. */
enum { INK_VISCOSITY, INK_CURL, INK_FADE, INK_DRAG, INK_WEIGHT, INK_FORCE, INK_CELLS };

/* The fluid's scalars. It carries a cool ink and a warm one. Their sum is the amount of dye, and
 * their ratio picks its hue from the palette, so every mixture is one of the palette's colours and
 * none is muddy or white. */
enum { DYE_COOL, DYE_WARM, DYE_BASIC_SCALARS };
/* A coloured artwork adds four scalars: the amount of dye that has the artwork's RGB colour instead
 * of a hue, and that colour's channels times that amount. */
enum { DYE_RGB_AMOUNT = DYE_BASIC_SCALARS, DYE_RED, DYE_GREEN, DYE_BLUE, DYE_MAX_SCALARS };

#define DYE_HUE_PERIOD 2.0f /* the period of Dye.hue */

typedef struct {
    float amount; /* 0 to 1 */
    /* A place in the palette, which runs forward from 0 to 1, back from 1 to 2, and repeats. */
    float hue;
    Rgb color; /* used instead of the hue, unless it is 0 */
} Dye;

/* A source that ejects water and dye along its heading. */
typedef struct {
    Vec2 position;
    float heading;
    float jet_speed; /* of the water that it ejects */
    float radius, hue;
    float wobble_phase; /* of a jet's swing from side to side, or a sheet's ripple */
} Nozzle;

/* A jet, a drop or a sheet (a layer of dye along the top of the tank) that the autopilot is making
 * with a nozzle. */
typedef struct {
    Nozzle nozzle;
    float travel_speed; /* of the nozzle itself */
    float turn_rate;    /* of its heading, in radians per second */
    float max_radius;   /* of the nozzle, which opens and closes gradually */
    float age, duration;
    bool dye_only; /* it releases dye without pushing the water */
} NozzleMove;

/* A circular vortex. */
typedef struct {
    Vec2 centre;
    float radius;
    float peak_speed; /* positive for anticlockwise */
} InkVortex;

/* A vortex that the autopilot is spinning up. If it has dye, a thread of dye is released on each
 * side for it to wind in. */
typedef struct {
    InkVortex vortex;
    /* thread_angle is the direction from the centre in which a thread is being released. */
    float thread_angle, hue;
    float age, duration;
    bool has_dye;
} VortexMove;

enum { INK_MAX_NOZZLE_MOVES = 6, INK_MAX_VORTEX_MOVES = 5 };

/* The sources of dye and motion, and the autopilot's state. A resize keeps all of this. */
typedef struct {
    Random random;
    double time;                /* since the scene began */
    float base_hue;             /* drifts slowly; new dye has hues near it */
    float seconds_to_next_move; /* a move is one NozzleMove or VortexMove by the autopilot */
    unsigned move_count;        /* how many moves the autopilot has begun */
    NozzleMove nozzle_moves[INK_MAX_NOZZLE_MOVES];
    VortexMove vortex_moves[INK_MAX_VORTEX_MOVES];
    Nozzle pointer_nozzle, arrow_nozzle; /* steered by the pointer, and by the arrow keys */
} InkSources;

typedef struct {
    /* The fluid solver, its walls and a scratch grid. */
    FluidDomain domain;
    const double *params;
    const Scene *scene;
    Box stage;               /* saved strokes keep their place relative to this */
    bool has_permanent_jets; /* the scene has jets that never stop, so it never rests */
    /* A factor on the size of the autopilot's moves. It is below 1 in a large window, where most
     * moves are smaller and more frequent. */
    float autopilot_move_scale;
    InkSources sources;
    Placement placement;   /* of the user's artwork, if there is one */
    Grid artwork_coverage; /* the fraction of each cell that the artwork covers */
    Grid optical_depth;    /* scratch: how dense the dye looks */
    Vec2 *row_points;      /* scratch: a point for each cell of one row */
} InkTank;
/* Asserts that `domain` is the first member, since shared callbacks cast the state to it. */
STATE_BEGINS_WITH(InkTank, FluidDomain, domain);

/* dye.c */
/* Blends the dye under a splat, which is a soft brush stroke with round ends, towards `dye`. */
void ink_splat_dye(Fluid *fluid, Splat splat, Dye dye);
/* Blends the dye in cell (x, y) towards `dye`, by a weight from 0 to 1. */
void ink_blend_cell(Fluid *fluid, int x, int y, Dye dye, float weight);
/* Returns the amount of dye in every cell, in the domain's scratch grid. */
Grid ink_compute_dye_amount(const FluidDomain *domain);

/* stream_function.c: both functions add `weight` times a flow to the fluid's velocity. */
/* The flow runs along a stream function's contours, with higher values on its left. */
typedef float StreamFunction(const void *context, Vec2 point);
void ink_add_stream_function(Fluid *fluid, StreamFunction *psi, const void *context, float weight);
void ink_add_vortex(Fluid *fluid, InkVortex vortex, float weight);

/* scenes.c */
/* Returns the size of the solver's grid for the window and the scene. */
Size ink_choose_grid(const Setup *setup);
/* Sets the views' colour scales from the scene's typical speed. The scales are fixed, so that the
 * flow can be seen to die down. */
void ink_set_view_scales(InkTank *tank, float typical_speed);
extern const Scene ink_scenes[INK_SCENE_COUNT], ink_file_scene;

/* artwork.c */
void ink_place_artwork(InkTank *tank, const Setup *setup);
/* Blends the dye under the artwork's characters towards their colours. A `weight` below 1 applies
 * only where the water is calm; 1 replaces the dye everywhere. */
void ink_dye_artwork(InkTank *tank, float weight);

/* nozzles.c: each function covers one tick. */
/* Ejects water and dye along the nozzle's path, which began at `from`. `strength` runs from 0 to
 * 1. */
void ink_emit_jet(InkTank *tank, Nozzle nozzle, Vec2 from, float strength);
/* Moves a nozzle to `to`, ejecting water and dye on the way. */
void ink_move_nozzle(InkTank *tank, Nozzle *nozzle, Vec2 to, float strength);
void ink_apply_pointer(InkTank *tank, const Pointer *pointer);
void ink_apply_arrows(InkTank *tank, Vec2 arrows);
void ink_apply_levels(InkTank *tank, const Levels *levels);

/* autopilot.c: each of these three begins its scene's next move when that is due. */
void ink_autopilot_swirl(void *state);
void ink_autopilot_drop(void *state);
void ink_autopilot_artwork(void *state);
/* Advances the moves in progress by one tick. */
void ink_advance_auto_moves(InkTank *tank);

/* views.c */
extern const View ink_views[INK_VIEW_COUNT];

#endif
