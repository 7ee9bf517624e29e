/* The state of the water mode, and the functions that its files share. The water is a row of
 * columns (see physics/columns.c). Lengths are in tank units, from the tank's lower left corner. */
#ifndef SLOSH_MODES_WATER_H
#define SLOSH_MODES_WATER_H

#include "slosh/base/random.h"
#include "slosh/kit/fx_particles.h"
#include "slosh/kit/sunlight.h"
#include "slosh/mode.h"
#include "slosh/physics/columns.h"

/* The tank has this size in any window, so that no result depends on the window's shape. The world,
 * which is drawn, has the same height and is stretched sideways to fill the window. */
#define WATER_TANK_WIDTH 170.0f
#define WATER_TANK_HEIGHT 100.0f
#define WATER_MAX_LEVEL 88.0f /* drops add no water once the mean height is this */

#define WATER_TYPICAL_AMPLITUDE 10.0f /* of the waves that the scene `rain` starts with */

#define WATER_TICK_SECONDS 0.02f

enum { WATER_MAX_AIRBORNE_DROPS = 400, WATER_MAX_BUBBLES = 80, WATER_MAX_FISH = 3 };

/* A patch of pressure that crosses the tank at about a wave's speed, and so raises a wave. */
typedef struct {
    float progress; /* from 0 to 1 across the tank; negative while it waits to start */
    float strength; /* peak pressure, as a height of water; negative if it moves left */
} Gust;

typedef struct {
    Vec2 position, velocity;
    float facing;     /* -1 for left, 1 for right, and between those while it turns */
    float tail_phase; /* radians */
} Fish;

/* What the views need to know about one column. Speeds are in tank units a second. */
typedef struct {
    SurfacePoint surface;      /* its height, slope and foam */
    float rise_speed;          /* upward speed of the surface */
    float smoothed_rise_speed; /* the part of rise_speed that comes from long waves */
    float horizontal_velocity; /* averaged over the depth */
} ColumnSample;

typedef struct {
    const double *params;
    const Scene *scene;
    /* The scene `ramp` runs the plain spring-column water of 2D games: one solver step a tick, and
     * no limit on the heights. */
    bool uses_classic_rule;
    float world_x_scale;   /* the world's width divided by the tank's */
    double steps_per_tick; /* solver steps; may be fractional */
    WaterColumns columns;
    double *foam; /* 0 to 1, for each column */
    FxPool fish_bubbles;
    uint32_t noise_seed;
    Sunlight sunlight;            /* scratch: the light under the water */
    ColumnSample *column_samples; /* scratch for the views, one for each column */
    /* `airborne_drops` holds rain and drops, which add to the volume when they land, and spray,
     * which does not. */
    FxPool airborne_drops, bubbles;

    /* State that does not depend on the number of columns, and so is copied whole on a resize. */
    struct WaterRunState {
        Random random;
        long long ticks;
        double step_remainder; /* the fraction of a step left over from the last tick */
        double ripple_time;    /* seconds; animates the light, and slows to a stop in calm water */
        float push_pressure_head;      /* the push tool's, as a height of water */
        float seconds_to_next_drop;    /* while the drop tool is held */
        bool is_driving_standing_wave; /* the autopilot is building the wave up again */
        Gust gust;
        Fish fish[WATER_MAX_FISH];
        int fish_count;
        bool fish_are_moving;
    } run_state;
} Water;

static inline float water_surface_height(const Water *water, float x)
{
    return (float)columns_sample(&water->columns, water->columns.height, x / WATER_TANK_WIDTH);
}

/* Takes an x in world coordinates. It has the type HeightFunction, so `water` is a void pointer. */
static inline float water_surface_height_in_world(const void *water, float x)
{
    return water_surface_height(water, x / ((const Water *)water)->world_x_scale);
}

static inline Vec2 water_tank_to_world(const Water *water, Vec2 point)
{
    return vec2(point.x * water->world_x_scale, point.y);
}

/* A Gaussian patch of the surface, from a centre and a standard deviation in tank units. */
static inline SurfacePatch water_gaussian_patch(float x, float sigma)
{
    return (SurfacePatch){x / WATER_TANK_WIDTH, sigma / WATER_TANK_WIDTH};
}

/* Converts a column's velocity to tank units a second. A step adds half the velocity to the
 * height. */
static inline float water_rise_speed_per_velocity(const Water *water)
{
    return (float)water->steps_per_tick / (2 * WATER_TICK_SECONDS);
}

/* Indices of the parameters. */
enum {
    WATER_GRAVITY,
    WATER_VISCOSITY,
    WATER_DAMPING,
    WATER_DEPTH,
    WATER_RAINFALL,
    WATER_HARMONIC, /* half wavelengths of the standing wave across the tank */
    WATER_AMPLITUDE
};
enum { WATER_SCENE_COUNT = 4, WATER_VIEW_COUNT = 3 };

static inline ColumnParams water_column_params(const Water *water)
{
    const double *params = water->params;
    return (ColumnParams){.gravity = params[WATER_GRAVITY],
                          .viscosity = params[WATER_VISCOSITY],
                          .velocity_retention =
                              pow(params[WATER_DAMPING], 1 / water->steps_per_tick)};
}

/* scenes.c */
extern const Scene water_scenes[WATER_SCENE_COUNT];

/* particles.c */
/* Returns a random x that is clear of the tank's walls. */
float water_random_x(Water *water);
void water_drop_from_sky(Water *water, float radius);
void water_add_airborne_drop(Water *water, FxParticle drop);
/* Gives the surface at x a vertical velocity, in tank units a second, and makes spray, foam and
 * bubbles there. */
void water_splash(Water *water, float x, float radius, float velocity);
/* Advances the drops, spray, bubbles and foam by one tick. */
void water_update_particles(Water *water);

/* fish.c */
void water_add_fish(Water *water);
void water_startle_fish(Water *water, Vec2 point);
/* Steers the fish for one tick of the autopilot. */
void water_steer_fish(Water *water);
/* Moves the fish by one tick. Returns false once they are all still. */
bool water_move_fish(Water *water);
void water_draw_fish(const void *state, Picture *picture);

/* view_cells.c */
void water_draw_cells(const void *state, Picture *picture);
extern const SolverInspector water_inspector;

/* views.c */
extern const View water_views[WATER_VIEW_COUNT];

#endif
