/* A mode is a const record of tables and a few callbacks. It knows no terminal, key or clock:
 * its options, help, panel, completion and contract tests all come from this record. */
#ifndef SLOSH_MODE_H
#define SLOSH_MODE_H

#include "slosh/param.h"
#include "slosh/picture.h"
#include "slosh/table.h"

enum { SCENE_FILE = -1, PRESET_LIMIT = 8 };
enum { MODE_LIMIT = 9 }; /* one for each number key */

/* What a run starts from. The pointers stay valid for as long as the state lives. */
typedef struct {
    int scene;              /* a row of the mode's scenes, or SCENE_FILE */
    const Drawing *drawing; /* the user's file or the scene's own drawing; else NULL */
    Window window;
    Size grid; /* from --grid, which then also fixes the world's shape; else 0x0 */
    uint64_t seed;
    const double *params; /* in the order of the mode's table; they change between steps */
    bool carried;         /* `carry` comes next, so any warming up would be wasted */
} Setup;

/* The pointer, in world coordinates. It may lie outside the world. */
typedef struct {
    bool down;  /* true for at least one tick of every press */
    bool began; /* the first tick, or first stroke, of a press */
    int tool;
    Vec2 from, at; /* where it was at the last tick, or last stroke, and where it is */
    Vec2 velocity; /* smoothed and capped, per second */
    float radius;  /* of the brush */
} Hand;

typedef enum { ARROW_LEFT, ARROW_RIGHT, ARROW_UP, ARROW_DOWN, ARROW_COUNT } Arrow;

/* What the user is doing during one tick. */
typedef struct {
    Hand hand;
    Vec2 arrows;              /* each axis jumps to 1 or -1 at a key, and fades in about 0.3 s */
    bool tapped[ARROW_COUNT]; /* keys that arrived since the last tick */
    int view;
} Controls;

typedef struct {
    const char *param;
    double value;
} Preset;

typedef struct {
    const char *name, *help;
    bool manual;                  /* an experiment or a blank page: it has no autopilot */
    const char *drawing;          /* NAME for NAME.txt in a mode's folder */
    Preset presets[PRESET_LIMIT]; /* this scene's defaults, where they differ from the mode's */
    const Palette *palette;       /* if it has a colour of its own, for the views that are `dyed` */
} Scene;

typedef struct {
    const char *name, *help;
    Style style;
    const Palette *palette; /* a shared one, or the mode's own */
    void (*draw)(const void *state, Picture *picture);
    bool dyed; /* a scene's palette takes the place of this one's */
} View;

typedef struct {
    const char *name;
    const char *help; /* follows the status line's "mouse: ", so a few words */
    /* Optional: called at once for the press and for each move, even while paused. Tools that
     * edit use this; tools that push read Controls.hand in their step. */
    void (*stroke)(void *state, const Hand *hand);
} Tool;

typedef struct {
    const char *name, *help;
    double (*read)(const void *state);
} Probe;

typedef struct {
    void (*put)(void *context, double x, double y, double value);
    void *context;
} Sink;

typedef struct {
    const char *name, *help;
    /* Puts each sample, bottom row first, where the solver keeps it, in the scene's units. */
    void (*emit)(const void *state, Sink sink);
    bool one_dimensional; /* printed without y */
} Field;

typedef struct {
    const char *name, *help;
    const char *arrows_help; /* follows the status line's "arrows: " */
    double tick;             /* seconds that one step covers */
    bool takes_drawing;
    Size grid_min, grid_max; /* what --grid may ask for */

    const Scene *scenes;
    const View *views;
    const Tool *tools;
    const Param *params;
    const Probe *probes;
    const Field *fields;
    int scene_count, view_count, tool_count, param_count, probe_count, field_count;
    int right_tool; /* the row of tools that the right button uses */

    /* Takes all the memory that the run will need; NULL if the arena fails. */
    void *(*create)(Arena *arena, const Setup *setup);
    /* After a resize: moves the run from the old state into one just created. */
    void (*carry)(void *state, const void *old);
    /* The part of the plane to show; fixed for the life of the state. */
    Box (*world)(const void *state);
    /* Advances one tick, and returns how many solver steps that took. */
    int (*step)(void *state, const Controls *controls);
    /* Optional: called before each step while nobody plays, to act on the state or the controls. */
    void (*autopilot)(void *state, Controls *controls);
    /* Optional: true when further steps would change nothing that shows, so the loop may sleep. */
    bool (*at_rest)(const void *state);
} Mode;

/* For a Mode's initialiser: the six tables, from arrays that have the members' own names. */
#define MODE_TABLE(row) .row##s = row##s, .row##_count = COUNT(row##s)
#define MODE_TABLES                                                                              \
    MODE_TABLE(scene), MODE_TABLE(view), MODE_TABLE(tool), MODE_TABLE(param), MODE_TABLE(probe), \
        MODE_TABLE(field)

/* The modes, in the order of their number keys. */
int mode_count(void);
const Mode *mode_at(int index);
/* By name or by number. */
bool mode_choose(const char *name, int *index, Error *error);

/* The grid that --grid asked for, or else one of square cells in the window's shape: `per_row`
 * cells to a row of text, but no more than about `most` in all, and no side under `least`. */
Size mode_grid(const Setup *setup, float per_row, int least, int most);
/* For probes: the sum of a grid's samples. */
double mode_sum_grid(Grid grid);
/* For fields: puts every sample of a grid whose cells cover `where`. */
void mode_emit_grid(Sink sink, Grid grid, Box where);

#endif
