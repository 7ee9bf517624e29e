/* The state of the cloth mode, and the functions that its files share. A cloth is a mass-spring
 * lattice (see physics/lattice.c), and a thread is one of its structural springs. Units are SI. The
 * world is one metre high, with x = 0 in its middle, y = 0 at its bottom and z towards the
 * viewer. */
#ifndef SLOSH_MODES_CLOTH_H
#define SLOSH_MODES_CLOTH_H

#include "slosh/base/random.h"
#include "slosh/kit/gesture.h"
#include "slosh/kit/mesh.h"

enum { CLOTH_SCENE_COUNT = 6, CLOTH_VIEW_COUNT = 4 };
/* Indices of the tools, and of the parameters. */
enum { CLOTH_TOOL_GRAB, CLOTH_TOOL_PIN, CLOTH_TOOL_CUT };
enum {
    CLOTH_STIFFNESS,
    CLOTH_DAMPING,
    CLOTH_REST_LENGTH,
    CLOTH_MASS,
    CLOTH_GRAVITY,
    CLOTH_TEAR_STRAIN,
    CLOTH_WIND,
    CLOTH_SHEAR,
    CLOTH_BEND,
};

enum { CLOTH_TICKS_PER_SECOND = 60 };
/* For how long the trail shows where Cloth.tracked_node has been. */
enum { CLOTH_TRAIL_TICKS = 7 * CLOTH_TICKS_PER_SECOND };
enum { CLOTH_MAX_GRABBED_NODES = 64 };

static const float CLOTH_TICK_SECONDS = 1.0f / CLOTH_TICKS_PER_SECOND;

typedef enum {
    CLOTH_ON_TABLE,       /* on a table, seen from above */
    CLOTH_HANGING,        /* seen from the front, over a floor */
    CLOTH_PENDULUM_CHAIN, /* a pendulum: a few bobs joined by springs */
} ClothKind;

/* A cloth's palette holds two colours, the main one and an accent for its pattern. Each takes a
 * range of the palette's tones, from shadow to highlight. */
typedef struct {
    float dark, bright;
} ToneRange;

static const ToneRange CLOTH_MAIN_TONES = {0.02f, 0.57f}, CLOTH_ACCENT_TONES = {0.64f, 1};

/* The nodes that the pointer holds. The first is the one nearest to the pointer. */
typedef struct {
    int count;
    int nodes[CLOTH_MAX_GRABBED_NODES];
} GrabbedNodes;

/* The cut tool's blade. Its tip is at the pointer, and its tail is dragged along behind. */
typedef struct {
    Vec2 tip, tail;
    bool is_visible;
} Blade;

/* All that changes in a run, apart from the lattice and its pins. */
typedef struct {
    Random random;
    long long ticks;
    int still_ticks;       /* since anything moved */
    int repair_ticks_left; /* until the autopilot has restored the cloth; 0 if it is not doing so */
    int ticks_since_altered; /* since the autopilot found the cloth cut, torn or repinned */
    int overstretched_ticks; /* how long a grab has kept a thread past the tear strain */
    int recoil_ticks_left;   /* in which the cloth may still be springing back from a grab */
    float billow_strength;   /* 0 to 1: how strongly a lying cloth ripples after being dragged */
    bool moved_by_user;      /* with the grab tool or the arrows */
    GrabbedNodes grabbed_nodes;
    Blade cut_blade;
    Gesture autopilot_gesture;                  /* its current stroke */
    int gesture_count;                          /* strokes that the autopilot has begun */
    Vec2 tracked_node_trail[CLOTH_TRAIL_TICKS]; /* ring buffer of projected positions */
} ClothRunState;

typedef struct Cloth Cloth;

/* A scene's cloth: its shape, its wind and its pattern. */
typedef struct {
    ClothKind kind;
    LatticeTopology topology;   /* square or hexagonal */
    Size lattice_size;          /* columns and rows */
    Box bounds;                 /* x in widths of the world, and y in metres */
    float extra_width_fraction; /* fraction by which the cloth is wider than `bounds`, for pleats */
    bool is_free_sheet;         /* nothing holds it, so it shrinks to its rest length */
    bool is_flag;               /* in a strong wind, the autopilot does not grab it */
    float tear_delay_seconds;   /* how long a grab must overstretch it before it tears */
    float full_scale_strain;    /* the strain at the top of the colour scale */
    Vec3 wind_direction;        /* multiplied by the parameter `wind` */
    float eddy_strength;        /* an eddy's speed along z, as a fraction of the wind's */
    float eddy_count;           /* eddies (ripples in the wind) along the cloth's width */
    float bob_radius;           /* m */
    float trail_scroll_speed;   /* m/s at which a bob's trail moves left, as on a chart recorder */
    /* Sets the initial positions and pins, and tracked_node. Here `bounds` is in metres. */
    void (*arrange_nodes)(Cloth *cloth, Box bounds);
    /* Whether the pattern has its accent colour at a point, given in columns and rows. */
    bool (*has_accent_color_at)(Vec2 grid_point, Size nodes);
} ClothSpec;

struct Cloth {
    Lattice lattice;
    const double *params;
    const Scene *scene;
    const ClothSpec *spec;
    uint32_t noise_seed;
    Box world;
    Vec2 node_spacing; /* the typical distance between projected nodes */
    int tracked_node;  /* the free corner or last bob, which arrows pull and probes follow */
    int initial_thread_count;
    Vec3 *initial_positions;         /* for each node */
    bool *initially_pinned, *pinned; /* for each node */
    bool *triangle_has_accent;       /* for each triangle; there are two for each node */
    ClothRunState run_state;
    Design *design;
    Warnings *warnings;
    const char **notice;          /* a message put here shows in the status line */
    long long ticks_at_build;     /* run_state.ticks when the cloth was built from the design */
    int new_pin_node;             /* the node that the pin tool is placing, or -1 */
    bool controls_are_autopilots; /* the controls of the coming tick are the autopilot's */

    /* Scratch, with an entry for each node unless it says otherwise. */
    Vec3Array normals;
    Vec2 *projected_positions;
    float *node_brightness;        /* from 0 to 1 */
    float *wind_eddy_z_velocities; /* for each column */
    int *next_in_depth_bucket;     /* links the lattice's cells by depth, to draw the far first */
};
/* Asserts that `lattice` is the first member, since the probes in kit/mesh.h take the state as a
 * pointer to a Lattice. */
STATE_BEGINS_WITH(Cloth, Lattice, lattice);

/* An oblique projection, from a little above and to the right, so that depth shows along a hem. */
static inline Vec2 cloth_project(Vec3 point)
{
    const float x_per_depth = 0.12f, y_per_depth = 0.36f;
    return vec2(point.x - x_per_depth * point.z, point.y - y_per_depth * point.z);
}

static inline Vec2 cloth_project_node(const Cloth *cloth, int node)
{
    return cloth_project(vec3_array_get(cloth->lattice.position, node));
}

/* scenes.c */
extern const Scene cloth_scenes[CLOTH_SCENE_COUNT];

/* setup.c */
/* Allocates the lattice and arranges it for the scene. Returns false if the arena fails. */
bool cloth_create_lattice(Cloth *cloth, const Setup *setup);
LatticeMaterial cloth_material_from_params(const Cloth *cloth);
/* Projects the nodes into projected_positions, and describes them as a Mesh. */
Mesh cloth_project_mesh(const Cloth *cloth);
void cloth_set_pin(Cloth *cloth, int node, bool pinned);
/* Restores the initial positions, pins and threads, at rest. */
void cloth_reset(Cloth *cloth);
/* Whether the cloth has been cut, torn, pinned or unpinned since cloth_reset. */
bool cloth_is_altered(const Cloth *cloth);

/* forces.c */
/* Applies one tick of the floor's friction, and sets the lattice's external_accel. */
void cloth_apply_forces(Cloth *cloth);
/* Only sets external_accel, which is scratch, from the present state. */
void cloth_compute_external_accel(const Cloth *cloth);

/* tools.c */
/* Returns the node whose projection is nearest to `point`. A chain's fixed top is never chosen. */
int cloth_nearest_node(const Cloth *cloth, Vec2 point);
/* The callbacks of the tools pin and cut. A press of the pin tool removes the pins under it, or
 * else adds one, which goes into the design when the stroke ends. */
void cloth_stroke_pin(void *state, const Pointer *pointer);
void cloth_end_pin_stroke(void *state, const Pointer *pointer);
void cloth_stroke_cut(void *state, const Pointer *pointer);
/* Twists the cloth round `point` and makes it bulge, so that a click sends out ripples. */
void cloth_poke(Cloth *cloth, Vec2 point);
/* Grabs, drags or releases nodes to follow the pointer for one tick. */
void cloth_update_grab(Cloth *cloth, const Pointer *pointer);
void cloth_release_grab(Cloth *cloth);
void cloth_pull_tracked_node(Cloth *cloth, Vec2 arrows);
/* Breaks the threads that are stretched past `max_strain`. */
void cloth_tear(Cloth *cloth, float max_strain);

/* design.c. The first four functions build the cloth from the design, store its present state in
 * the design, say whether the two differ, and convert a stroke of a saved scene of file format
 * 1. */
void cloth_build_from_design(void *state);
void cloth_capture_design(void *state);
bool cloth_has_moved(const void *state);
void cloth_convert_format1(void *state, const Design *old, const Stroke *stroke);
/* Adds a cut thread to the design: the one that leaves `node` in that direction. */
void cloth_record_cut(Cloth *cloth, SpringDirection direction, int node);
/* Updates the design with whether the node is pinned, and where. */
void cloth_record_pin(Cloth *cloth, int node);

/* autopilot.c */
void cloth_autopilot(void *state, Controls *controls);

/* draw_chain.c */
/* A pendulum's springs are left out, or drawn as coils, coloured by their strain or like steel. */
typedef enum { CHAIN_BOBS_ONLY, CHAIN_STRAIN_COILS, CHAIN_STEEL_COILS } ChainStyle;
void cloth_draw_chain(const Cloth *cloth, Picture *picture, ChainStyle style);

/* view_cells.c */
void cloth_draw_cells(const Cloth *cloth, Picture *picture);
extern const SolverInspector cloth_inspector;

/* views.c */
extern const View cloth_views[CLOTH_VIEW_COUNT];
extern const Palette cloth_satin_palette, cloth_bunting_palette, cloth_emerald_palette,
    cloth_orchid_palette;

#endif
