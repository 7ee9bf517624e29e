/* The state of the fire mode, and the functions that its files share. The world is 1 high, with its
 * origin at the lower left. The hearth is a source of heat along the whole bottom edge. */
#ifndef SLOSH_MODES_FIRE_H
#define SLOSH_MODES_FIRE_H

#include "slosh/base/random.h"
#include "slosh/kit/candle.h"
#include "slosh/kit/fx_particles.h"
#include "slosh/kit/scroller.h"
#include "slosh/kit/solver_grid.h"
#include "slosh/kit/tools.h"
#include "slosh/physics/heat.h"

enum { FIRE_SCENE_COUNT = 5, FIRE_VIEW_COUNT = 2, FIRE_MAX_PARTICLES = 96, FIRE_MAX_CANDLES = 9 };

/* Indices of the parameters, and of the tools. */
enum { FIRE_COOLING, FIRE_INTENSITY, FIRE_WIND, FIRE_TURBULENCE, FIRE_SPARK_RATE };
enum { FIRE_TOOL_PAINT, FIRE_TOOL_ERASE };

static const float FIRE_TICK_SECONDS = 1 / 60.0f;

typedef struct {
    SceneMap scene_map; /* its CONTENT_MATERIAL cells are sources of heat */
    Box stage;          /* the box round what burns; strokes keep their place in it on a resize */
    const double *params;
    const char **notice; /* a message put here shows in the status line */
    Random random;

    /* The hearth needs tall flames, and a burning shape needs short ones that do not hide it. Each
     * kind has a buffer of its own. */
    HeatBuffer tall_flames, short_flames;
    /* Source strength from 0 to 1 in each cell. An extra row at the top is no part of the picture,
     * and holds the hearth's strength in each column. */
    Grid heat_sources;
    int first_occupied_row, last_occupied_row; /* the range of rows with any source or wall */
    bool has_hearth;
    bool has_burning_shape; /* the scene began with one, such as the ring or a text */
    Grid heat;              /* both buffers combined, which is what is drawn */
    float step_remainder;   /* the fraction of a solver step left over from the last tick */
    double time;            /* simulated seconds */
    float wind;             /* the parameter `wind` plus the arrows' gusts, smoothed */
    float arrow_y;          /* the up and down arrows in the last tick, from -1 to 1 */

    Placement placement;   /* of the user's artwork; placement.artwork is NULL if there is none */
    TextScroller scroller; /* scrolls the lines from an open pipe; zeroed if there is none */
    Grid near_letter_mask; /* for each terminal cell, 1 on or beside a letter */
    Candle candles[FIRE_MAX_CANDLES];
    int candle_count;
    FxPool sparks_and_steam; /* a pool of particles */
    /* For a moment after a press, the paint tool makes a ball of flame there, and the eraser keeps
     * the flames there out. */
    Pointer last_press;
    float press_effect_seconds_left;
} Fire;

static inline bool fire_has_piped_lines(const Fire *fire)
{
    return fire->scroller.row_ages != NULL;
}

static inline float *fire_hearth_strengths(const Fire *fire)
{
    return grid_row(fire->heat_sources, fire->heat.h);
}

/* fire_file_scene is the scene for the user's artwork. */
extern const Scene fire_scenes[FIRE_SCENE_COUNT], fire_file_scene;

/* flames.c */
HeatParams fire_heat_params(const Fire *fire);
float fire_source_intensity(const Fire *fire);
/* Returns the strength, from 0 to 1, with which a cell of one of the buffers is a source. */
float fire_source_strength(const Fire *fire, const HeatBuffer *buffer, int x, int y);
/* Fills heat_sources from the scene map, if that has changed. */
void fire_update_sources(void *state);
void fire_step_buffers(Fire *fire);
/* Fills Fire.heat from the two buffers. */
void fire_combine_buffers(Fire *fire);

/* levels.c: changes heat_sources for one tick. */
void fire_apply_levels(Fire *fire, const Levels *levels);

/* pointer.c */
/* Applies one tick of the tools' short-lived effects: sparks, steam and balls of flame. */
void fire_apply_pointer(Fire *fire, const Pointer *pointer);
/* Cools `heat` along the path from the pointer's previous position to its present one. */
void fire_douse(const Fire *fire, Grid heat, const Pointer *pointer);
/* Adds a spark that flies upward at a random angle. */
void fire_spawn_spark(Fire *fire, Vec2 position, float speed);

/* artwork.c */
void fire_init_artwork(void *state, const Setup *setup);
/* Takes one new line of text from an open pipe. */
void fire_receive_line(void *state, const ArtworkCell *cells, int count);
/* Advances the lines from a pipe by `dt`, and adds their burning letters to the sources. */
void fire_burn_piped_lines(Fire *fire, float dt);
/* Returns a factor on the heat that is drawn, which is small near letters so that they can be read.
 * `world_fraction` runs from 0 to 1 across the world. */
float fire_dimming_near_text(const Fire *fire, Vec2 world_fraction);
void fire_draw_user_artwork(const Fire *fire, Picture *picture);

/* view_cells.c */
void fire_draw_cells(const void *state, Picture *picture);
extern const SolverInspector fire_inspector;

/* views.c */
extern const View fire_views[FIRE_VIEW_COUNT];

#endif
