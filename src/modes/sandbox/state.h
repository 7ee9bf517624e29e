/* What the files of the sandbox share. Its world is measured in the solvers' cells, but for the
 * air, which combustion wants in heights of the stage. */
#ifndef SLOSH_MODES_SANDBOX_H
#define SLOSH_MODES_SANDBOX_H

#include "materials.h"
#include "slosh/combustion.h"
#include "slosh/kit/gesture.h"
#include "slosh/kit/specks.h"
#include "slosh/rope.h"
#include "slosh/sand.h"

#define SANDBOX_TICK (1.0 / 60)

enum { GRAVITY, WIND, FLOW, BURN, STRENGTH };
enum { GAS_STEAM = GAS_COUNT, AIR_GASES };
/* The bytes of a texel's state, and of a knot's. A dye is 0 for none, or RGB in 3, 3 and 2 bits. */
enum { TEXEL_PROGRESS, TEXEL_WARMTH, TEXEL_DYE };
enum { KNOT_MATERIAL, KNOT_PROGRESS };

enum { MOST_PINS = 48, MOST_TAPS = 16, MOST_DRAINS = 16, MOST_CHARGES = 24, MOST_LINE = 2048 };
_Static_assert(MOST_PINS + ROPE_MOST < RIGID_MOST_JOINTS, "a joint for each, and for the hand");

static const float LIQUID_EDGE = 0.4f; /* the fullness drawn as surface; low, for thin sheets */
static const float DRAIN_RADIUS = 2.2f, TAP_WIDTH = 2.5f; /* cells */

/* What is being drawn, and has yet to become part of the world. */
typedef struct {
    MaterialId solid; /* of the body, or MATERIAL_NONE */
    Grid distance;    /* to its surface, for each texel of the world */
    Box bounds;
    Vec2 pointer, pen; /* the second trails the first */
    float nib;
    uint8_t *poured; /* for each cell: a material, and above that a bit for each quarter to fill */
    bool pouring;
    Vec2 line[MOST_LINE]; /* of a rope */
    int line_count;
} Draft;

typedef struct {
    Vec2 at;    /* while it holds nothing */
    int joint;  /* or RIGID_NONE */
    bool hinge; /* between two bodies, and so not fixed to the world */
} Pin;

typedef struct {
    Vec2 aim; /* of unit length */
    FlipTap spout;
} Tap;

typedef struct {
    Pin pins[MOST_PINS];
    Tap taps[MOST_TAPS];
    Vec2 drains[MOST_DRAINS];
    int pin_count, tap_count, drain_count;
    bool aiming;  /* the last tap is still in the hand, */
    Vec2 pressed; /* which set it here */
} Fittings;

/* Where matter meets what acts on it. Each field reaches one cell into a solid. */
typedef struct {
    Grid heat, wet, air;
    Grid glow;  /* the heat that matter gives off, for the next round */
    Grid flame; /* the vapour that it gives off, until the next round */
    Grid spare;
    bool hot; /* anywhere */
} Climate;

typedef struct {
    float heat, wet, air;
} Exposure;

/* Powder that has caught, and goes off together. */
typedef struct {
    Vec2 at;
    float amount;    /* cells */
    float age, idle; /* seconds since it first grew, and last */
} Charge;

typedef struct {
    int joint; /* on a body, or RIGID_NONE */
    bool yanking;
    Paddle paddle; /* when it holds nothing */
} Grip;

/* The views' scratch space, on the solvers' cells. */
typedef struct {
    Grid open, soil, liquid, oil, tone, grains, flame, smoke, steam, firelight, spare;
    Paint *texels;  /* of one body, as many as the largest may have */
    uint8_t *kinds; /* of the grains in or beside each cell */
} Canvas;

/* Where things stood a while ago. */
typedef struct {
    float age; /* seconds */
    double height;
    RigidPose poses[RIGID_MOST_BODIES];
} Landmark;

/* What a resize carries over whole. */
typedef struct {
    long long ticks;
    int story;        /* ticks of it that the autopilot has told */
    float alone;      /* seconds since anything stirred the world up */
    float quiet;      /* and since anything moved visibly */
    float unrest;     /* the recent peak of the liquid's root mean square speed */
    float oil_height; /* its mean, a moment ago */
    float flash;      /* the light of the last blast, from 1 down to 0 */
    Vec2 flash_at;
    float flow;  /* the parameter, as it last was */
    bool waited; /* the last tick left its motion to this one */
    int drawn;   /* strokes of solid, since it began to run */
    int resets;
} Progress;

typedef struct {
    Scenery scenery; /* the walls */
    const Scene *scene;
    const double *params;
    const char **notice;
    Box stage;
    float scale; /* cells to its height */
    Random random;
    Vec2 gravity;

    Flip flip;
    Sand sand;
    Ropes ropes;
    Fluid air;
    Combustion combustion;
    Embers embers;
    Specks specks;

    Grid walls;                     /* 1 in them, and else 0 */
    uint8_t *ground;                /* as the liquid last took it */
    Scenery obstacles;              /* as the air last took them */
    bool airborne;                  /* there is flame, smoke or steam, so the air has to move */
    bool carved[RIGID_MOST_BODIES]; /* it has lost texels, and has yet to be reshaped */

    Climate climate;
    Charge charges[MOST_CHARGES];
    int charge_count;
    Fittings fittings;
    Draft draft;
    Grip grip;
    Progress progress;
    Landmark landmark;
    bool refitting; /* only walls are to be drawn: all else will come from the old state */
    bool lettered;  /* the bodies are those of the user's text, and nothing has restated them */

    Canvas canvas;
    Grid scratch;   /* two samples a cell each way */
    uint8_t *tally; /* scratch, for each cell */
} Sandbox;

/* ground.c: what stands in each cell. */
void ground_take_walls(Sandbox *sandbox);
void ground_find_solids(Sandbox *sandbox);
/* Hands the walls and the firm sand to the liquid and the bodies. */
void ground_publish(Sandbox *sandbox);
/* Right only within half a cell of a wall. */
float ground_wall_distance(const Sandbox *sandbox, Vec2 at);
/* Walls are no material. */
MaterialId ground_material_at(const Sandbox *sandbox, Vec2 at);
/* Whether no wall lies between two points. */
bool ground_in_sight(const Sandbox *sandbox, Vec2 from, Vec2 to);

/* fittings.c */
Vec2 fittings_pin_at(const Sandbox *sandbox, const Pin *pin);
/* False, with a notice, at the limit. */
bool fittings_add_pin(Sandbox *sandbox, Vec2 at);
bool fittings_add_tap(Sandbox *sandbox, Vec2 at, Vec2 aim);
bool fittings_add_drain(Sandbox *sandbox, Vec2 at);
/* False if there is none near. */
bool fittings_pull_pin(Sandbox *sandbox, Vec2 at);
/* Around a change to the bodies: notes where the pins are, and then finds what they still hold.
 * Idle ones take hold of what has just been made within `made`, which may be NULL. */
void fittings_note_pins(Sandbox *sandbox);
void fittings_mend_pins(Sandbox *sandbox, const Box *made);
void fittings_erase(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
/* Runs the taps and drains, and says whether any tap flowed. */
bool fittings_run(Sandbox *sandbox, float dt);

/* rigging.c: ropes as the user makes them. */
/* Ties it wherever it passes through something. An end is tied to what lies within `reach`. */
void rigging_lay(Sandbox *sandbox, const Vec2 *line, int count, float reach);
/* After a body has changed: ties what was tied to it to whatever is there now. */
void rigging_retie(Sandbox *sandbox, int body);
/* Ties the free ends within a box to the bodies that they touch. */
void rigging_catch(Sandbox *sandbox, Box made);
/* A point this far inside what an end is tied to. */
Vec2 rigging_mooring_point(const Sandbox *sandbox, int body, Vec2 end, float depth);
void rigging_cut(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
void rigging_snap(Sandbox *sandbox);

/* bodies.c */
void bodies_draw(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, MaterialId material);
/* Makes the draft a body. Of those that it overlaps, these become part of it. */
typedef enum { WELD_NONE, WELD_DEEPEST, WELD_ALL } Weld;
void bodies_cast(Sandbox *sandbox, Weld weld);
/* A body as it stands now, for making another from. */
Texel bodies_sample(const RigidBody *body, Vec2 at);
/* Takes away the texels for which a test holds, and leaves the bodies to be reshaped. */
typedef bool Carver(const void *context, Vec2 at, MaterialId material);
void bodies_carve(Sandbox *sandbox, Box where, Carver *carver, const void *context);
void bodies_reshape(Sandbox *sandbox, int body);
void bodies_reshape_all(Sandbox *sandbox);
void bodies_remove(Sandbox *sandbox, int body);

/* loose.c: liquids and grains. */
void loose_mark(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, MaterialId material);
/* The quarters of cells where a grid of two samples a cell each way is not 0. */
void loose_mark_quarters(Sandbox *sandbox, Grid quarters, MaterialId material);
/* Tops up the cells that are marked. */
void loose_fill(Sandbox *sandbox, Vec2 velocity);
void loose_take_grains(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
int loose_liquid_limit(const Sandbox *sandbox);
/* One tick of foam, spray and bubbles. */
void loose_froth(Sandbox *sandbox, float dt);

/* air.c */
void air_open(Sandbox *sandbox);
void air_step(Sandbox *sandbox, Vec2 arrows, float dt);
/* Adds gas at a point, or if that is under liquid or in a solid, where it can get out. */
void air_vent(Sandbox *sandbox, int gas, Vec2 at, float amount);

/* climate.c */
/* Finds the fields for a round of reactions. False if it is cold everywhere. */
bool climate_survey(Sandbox *sandbox);
/* Heats a stroke for the next round. */
void climate_heat(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, float heat);

/* blast.c */
void blast_feed(Sandbox *sandbox, Vec2 at, float amount);
void blast_step(Sandbox *sandbox, float dt);

/* reactions.c */
void reactions_step(Sandbox *sandbox, float dt);

/* rest.c */
bool sandbox_at_rest(const void *state);
float rest_drag(const Sandbox *sandbox);
void rest_watch(Sandbox *sandbox, float dt);

/* tools.c */
extern const Tool sandbox_tools[TOOL_COUNT];
void tools_catch_up(void *state);
/* What the hand does in a tick, besides drawing. */
void tools_hold(Sandbox *sandbox, const Hand *hand);

/* saving.c and refit.c */
void sandbox_describe(const void *state, Sketch *sketch);
void sandbox_restore(void *state, const Sketch *sketch, const Stroke *stroke);
void sandbox_refit(void *state, const void *old);

/* probes.c */
enum { SANDBOX_PROBES = 14, SANDBOX_FIELDS = 4 };
extern const Probe sandbox_probes[SANDBOX_PROBES];
extern const Field sandbox_fields[SANDBOX_FIELDS];

/* scenes.c */
enum { SANDBOX_SCENES = 6 };
extern const Scene sandbox_scenes[SANDBOX_SCENES], sandbox_file_scene;

/* canvas.c, props.c, views.c and thermal.c */
void canvas_survey(const Sandbox *sandbox);
/* The box round the cells that exceed a value; all zero if there are none. */
Box canvas_extent(Grid grid, float least);
void props_draw_ropes(const Sandbox *sandbox, Picture *picture);
void props_draw_fittings(const Sandbox *sandbox, Picture *picture);
/* The fittings, and all else that lies in front. */
void props_draw(const Sandbox *sandbox, Picture *picture);
void sandbox_draw_materials(const void *state, Picture *picture);
void sandbox_draw_heat(const void *state, Picture *picture);
double sandbox_heat_at(const void *state, Vec2 at);

static inline float sandbox_param(const Sandbox *sandbox, int param)
{
    return (float)sandbox->params[param];
}

static inline void sandbox_wake(Sandbox *sandbox)
{
    sandbox->progress.quiet = sandbox->progress.alone = 0;
}

static inline Vec2 sandbox_to_air(const Sandbox *sandbox, Vec2 at)
{
    return vec2_scale(at, 1 / sandbox->scale);
}

static inline Span sandbox_span(const Sandbox *sandbox, Box box)
{
    return span_touching(sandbox->scenery.world, sandbox->scenery.size, box);
}

static inline Vec2 sandbox_centre(int x, int y)
{
    return vec2(x + 0.5f, y + 0.5f);
}

/* The sample of the cell that holds a point; beyond the edge, that at the edge. */
static inline float *sandbox_cell(Grid grid, Vec2 at)
{
    return &grid_row(grid, (int)clampf(at.y, 0, grid.h - 1))[(int)clampf(at.x, 0, grid.w - 1)];
}

static inline Exposure climate_at(const Climate *climate, Vec2 at)
{
    const ptrdiff_t cell = sandbox_cell(climate->heat, at) - climate->heat.at;
    return (Exposure){climate->heat.at[cell], climate->wet.at[cell], climate->air.at[cell]};
}

static inline float sandbox_sample(Grid grid, Vec2 at)
{
    return grid_lerp(grid, at.x - 0.5f, at.y - 0.5f);
}

/* From -0.5 to 0.5, in patches, so that wood burns through unevenly. */
static inline float sandbox_knottiness(Vec2 own)
{
    const float patch = 3;
    return random_noise(0, own.x / patch, own.y / patch);
}

static inline bool boxes_meet(Box a, Box b)
{
    return a.lo.x <= b.hi.x && b.lo.x <= a.hi.x && a.lo.y <= b.hi.y && b.lo.y <= a.hi.y;
}

static inline Box boxes_join(Box a, Box b)
{
    return (Box){box_around(a.lo, b.lo, 0).lo, box_around(a.hi, b.hi, 0).hi};
}

#endif
