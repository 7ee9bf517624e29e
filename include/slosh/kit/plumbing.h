/* The taps and drains that the user places in a mode with the FLIP solver: their tools, their flow,
 * their picture, and their entries in the design. Lengths are in the mode's world coordinates.
 *
 * A press on an empty place adds a tap or a drain, according to the tool. From there on the two
 * tools act alike: a click on an existing one shuts or opens it, a drag from a tap aims it, and a
 * drag from a drain lays a row of drains. Only the eraser removes them. */
#ifndef SLOSH_KIT_PLUMBING_H
#define SLOSH_KIT_PLUMBING_H

#include "slosh/mode.h"
#include "slosh/physics/flip.h"

enum { PLUMBING_MAX_TAPS = 24, PLUMBING_MAX_DRAINS = 32 };

typedef struct {
    TapOrDrainKind kind;
    int id; /* of its entry in the design; 0 until it is recorded */
    bool is_shut;
    Vec2 position; /* the middle of its mouth */
    float width;   /* of its mouth */

    /* Only a tap uses these. */
    Vec2 direction; /* of its stream, as a unit vector */
    float speed;    /* of its stream, per second */
    int material;   /* as DesignTapOrDrain.material */
    /* Cells of stream that are due, but too few for a row of particles. */
    float unpoured_stream_cells;
} TapOrDrain;

/* What a mode tells the module. The pointers must stay valid for as long as its state lives. */
typedef struct {
    Flip *flip;
    const SceneMap *walls; /* on the solver's cells; its `world` starts at the origin */
    Design *design;
    Warnings *warnings;      /* collects messages for the user, such as that a limit is reached */
    const char **notice;     /* where a message for the status line is put */
    float world_edge_margin; /* the least distance from a mouth to the edge of the world */
    /* Icons are drawn in units of at least this length. A tap's icon is about 6 units across. */
    float min_icon_unit;
    /* These apply unless the design, the brush or the drag gives another value. */
    float tap_width, drain_width, tap_speed;
    bool uses_brush_size; /* the brush sets the width of a new tap or drain */
    /* Optional: the length of the drag that aims a tap, times this, sets its speed. */
    float speed_per_drag_length;
    /* Gives each poured particle a random Particle.user_value, by which a view can pick a sample of
     * the particles to draw. */
    bool random_user_values;
    /* Optional: takes the place of flip_pour, for a mode whose taps pour several materials. */
    int (*pour)(void *context, const TapOrDrain *item, FlipTap *tap, float dt, int max_particles);
    void *context;
    /* For such a mode: the colour of the pipe of a tap that has a material. */
    Paint (*material_paint)(int material);
} PlumbingSetup;

typedef struct {
    PlumbingSetup setup;
    TapOrDrain items[PLUMBING_MAX_TAPS + PLUMBING_MAX_DRAINS];
    int count;

    /* The stroke in progress. */
    struct {
        TapOrDrain *target; /* what the press found or added, or NULL */
        Vec2 anchor;        /* where it was pressed, or where the last drain of a row was laid */
        bool toggles_on_release; /* it is still a click, which shuts or opens the target */
    } stroke;
} Plumbing;

/* Rows for a mode's table of tools. `stroke` is the mode's callback that calls plumbing_stroke, and
 * `end` is the one that calls plumbing_end_stroke. adds_own_design_entries means that the design
 * stores the taps and drains, and not the strokes that made them. */
// clang-format off
#define PLUMBING_TAP_TOOL(stroke, end, ...) \
    {"tap", "set a tap; drag aims, click shuts", stroke, EDIT_FREEHAND, .on_stroke_end = (end), \
     .adds_own_design_entries = true, .hides_brush = true, __VA_ARGS__}
#define PLUMBING_DRAIN_TOOL(stroke, end, ...) \
    {"drain", "set a drain or a row; click shuts", stroke, EDIT_FREEHAND, .on_stroke_end = (end), \
     .adds_own_design_entries = true, .hides_brush = true, __VA_ARGS__}
// clang-format on

enum { PLUMBING_TAP_COLOR = 0x30d8c0, PLUMBING_DRAIN_COLOR = 0x875faf };

/* Editing. These three change both the running world and the design. */

/* Handles a press or a move of the tool that adds things of this kind. */
void plumbing_stroke(Plumbing *plumbing, const Pointer *pointer, TapOrDrainKind kind);
void plumbing_end_stroke(Plumbing *plumbing);
/* Removes what an eraser of this radius touches on its way between two points. */
void plumbing_erase(Plumbing *plumbing, Vec2 from, Vec2 to, float radius);

/* Single taps and drains. */

/* Adds a tap or drain to the running world only. A width or speed of 0 stands for the mode's
 * default, and a direction of 0,0 for downward. If there are too many already, it warns and returns
 * NULL. */
TapOrDrain *plumbing_add(Plumbing *plumbing, TapOrDrain item);
/* Removes one from the running world and from the design. Later items move down by one. */
void plumbing_remove(Plumbing *plumbing, TapOrDrain *item);
/* Returns the nearest one whose icon covers a point, or NULL. */
TapOrDrain *plumbing_find_at(Plumbing *plumbing, Vec2 point);
/* Returns the nearest place to a point that is clear of walls and bodies, so that a tap there can
 * run. */
Vec2 plumbing_nearest_clear_point(const Plumbing *plumbing, Vec2 point);
int plumbing_count(const Plumbing *plumbing, TapOrDrainKind kind);

/* The design. */

/* Writes a tap or drain into its entry in the design, which is added if it has none. */
void plumbing_write_to_design(Plumbing *plumbing, TapOrDrain *item);
/* Replaces all the taps and drains of the running world with those of the design. */
void plumbing_build_from_design(Plumbing *plumbing);
/* Returns whether any tap or drain lies farther than `tolerance` from where the design has it. */
bool plumbing_has_moved(const Plumbing *plumbing, float tolerance);

/* Running and drawing. */

typedef struct {
    float width_factor, speed_factor; /* on every tap, from the mode's parameter `flow` */
    int max_particles;                /* the taps stop while the solver has this many */
} TapSupply;

/* Numbers of particles. */
typedef struct {
    int poured, drained;
} PlumbingFlow;

/* Runs every open tap and drain for `dt` seconds. */
PlumbingFlow plumbing_run(Plumbing *plumbing, TapSupply supply, float dt);
void plumbing_draw(const Plumbing *plumbing, Picture *picture);

#endif
