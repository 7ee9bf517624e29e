/* The state of the flow mode, and the functions that its files share. The user presses on a fluid,
 * which flows away from the pressure (see physics/forced_flow.c). Lengths are in world heights. A
 * node is a point of the solver's grid. */
#ifndef SLOSH_MODES_FLOW_H
#define SLOSH_MODES_FLOW_H

#include "slosh/base/random.h"
#include "slosh/kit/placement.h"
#include "slosh/kit/solver_grid.h"
#include "slosh/kit/tools.h"
#include "slosh/physics/forced_flow.h"

enum { FLOW_SCENE_COUNT = 3, FLOW_VIEW_COUNT = 5 };
enum { FLOW_TICKS_PER_SECOND = 60 };
enum { FLOW_MAX_LEVEL_SOURCES = 16 };
/* Indices of the tools, and of the parameters. FLOW_RADIUS is a source's radius, and FLOW_KICK
 * scales its kick_pressure. */
enum { FLOW_TOOL_PRESS, FLOW_TOOL_SUCK, FLOW_TOOL_WALL, FLOW_TOOL_ERASE };
enum { FLOW_VISCOSITY, FLOW_DENSITY, FLOW_DAMPING, FLOW_PRESSURE, FLOW_RADIUS, FLOW_KICK };

static const float FLOW_TICK_SECONDS = 1.0f / FLOW_TICKS_PER_SECOND;

/* A point where the pressure is raised or lowered. The pressure there is sustained_pressure +
 * kick_pressure, and it falls off as exp(-distance / radius). */
typedef struct {
    Vec2 position;
    float radius;
    bool is_held; /* in the current tick */
    /* What sustained_pressure tends to, as a multiple of the parameter `pressure`. */
    float target_pressure_scale;
    float sustained_pressure; /* rises while the source is held, and then decays */
    float kick_pressure;      /* brief, at the start of a press */
} PressureSource;

/* An imaginary finger, with which the autopilot presses and drags one source. */
typedef struct {
    float wait_seconds;       /* from the end of this press until the next */
    float hold_seconds;       /* left in this press */
    float heading, turn_rate; /* rad, rad/s */
    float speed;              /* world heights a second */
    float pressure_scale;     /* a multiple of the parameter `pressure` */
} AutopilotFinger;

/* A source's falloff, exp(-distance / radius), at each node, and the position and radius for which
 * it was computed. */
typedef struct {
    Grid weights;
    Vec2 position;
    float radius; /* 0 when out of date */
} FalloffCache;

/* Indices of the sources: one for each of the autopilot's fingers, then the user's two. */
enum {
    FLOW_AUTO_FINGER_COUNT = 5,
    FLOW_POINTER_SOURCE = FLOW_AUTO_FINGER_COUNT,
    FLOW_ARROW_SOURCE,
    FLOW_SOURCE_COUNT
};

typedef struct {
    SceneMap scene_map; /* walls and material both block the fluid */
    const double *params;
    Box world, stage;
    /* Where and in what form the user's artwork lies; its `artwork` may be NULL. */
    Placement placement;
    bool has_obstacles; /* the scene map has any wall or material */
    /* The view `speed` shows the fluid as characters, which are heaviest where a wave of motion is
     * arriving (its front). Elsewhere, a character's density is this factor times its tone. */
    float char_density_per_tone;
    ForcedFlow fluid;
    FalloffCache source_falloffs[FLOW_SOURCE_COUNT];
    FalloffCache level_falloffs[FLOW_MAX_LEVEL_SOURCES]; /* for the sources of --levels */
    float extra_damping;                                 /* per second, for --levels */
    Grid speed, char_density;                            /* scratch for the views */

    /* State that does not depend on the grid, and so is copied whole on a resize. */
    struct FlowRunState {
        Random random;
        PressureSource sources[FLOW_SOURCE_COUNT];
        AutopilotFinger fingers[FLOW_AUTO_FINGER_COUNT];
    } run_state;
} Flow;

static inline ForcedFlowParams flow_fluid_params(const Flow *flow)
{
    return (ForcedFlowParams){.viscosity = (float)flow->params[FLOW_VISCOSITY],
                              .density = (float)flow->params[FLOW_DENSITY],
                              .damping_rate =
                                  (float)flow->params[FLOW_DAMPING] + flow->extra_damping};
}

/* scenes.c */
Size flow_choose_grid(const Setup *setup);
extern const Scene flow_scenes[FLOW_SCENE_COUNT], flow_file_scene;

/* pressure.c */
/* Starts a press with a kick. `strength` scales the kick, and is negative for suction. */
void flow_begin_press(const Flow *flow, PressureSource *source, float strength);
/* Keeps a source pressed for this tick. It is released in any tick without this call. `strength`
 * scales the sustained pressure. `speed` is how fast the source is moving, in world heights a
 * second; a moving source presses harder. */
void flow_hold_press(const Flow *flow, PressureSource *source, Vec2 position, float strength,
                     float speed);
/* Applies the controls, and rebuilds the pressure field from all the sources for one tick. */
void flow_update_pressure(Flow *flow, const Controls *controls);

/* autopilot.c */
void flow_autopilot(void *state, Controls *controls);

/* artwork.c */
void flow_init_artwork(void *state, const Setup *setup);
/* Draws the walls and the user's artwork. */
void flow_draw_obstacles(const Flow *flow, Picture *picture);

/* view_cells.c */
void flow_draw_cells(const void *state, Picture *picture);
extern const SolverInspector flow_inspector;

/* views.c */
extern const View flow_views[FLOW_VIEW_COUNT];
extern const Palette flow_neon_palette;

#endif
