/* The liquid mode's three experiments: a floating block (the scene `float`), a siphon, and a jet
 * from a hole in a tank. The bore is the width of the pipe or the hole. The apparatus is built on
 * whole solver cells, so that a bore has the same width all along. Lengths are in world heights
 * unless they say cells. The stage is the part of the world that the apparatus stands in.
 *
 * The siphon and the jet each drain an upper tank into a pool on the floor. The flow meter measures
 * that flow, as metered_outflow, in the column of cells of the upper tank's right wall. It measures
 * the upper tank's level in its level_region. */
#include "state.h"

static const float MAX_STAGE_WIDTH = 1.6f;
static const float POOL_DEPTH = 0.07f; /* of the pool that the stream falls into */
static const float POOL_DRAG = 6;      /* per second */
static const float WALL_THICKNESS = 0.025f;
static const float MIN_PIPE_WALL_CELLS = 1.5f; /* a thinner curved wall would leak */

enum { MIN_BORE_CELLS = 3 };
enum { BEVEL_SLOPE = 4 }; /* the jet's hole flares by this many cells for each cell of wall */
static const float TRACER_FRACTION = 0.25f; /* of the particles, which turn white in the pipe */
static const float MIN_OUTFLOW = 0.002f;    /* area per second; less does not count as running */
static const uint32_t PIPE_COLOR = 0xd7875f;
static const float PIPE_WALL_MARGIN = 0.1f; /* cells added to the thinnest wall */
enum { MIN_BEND_CELLS = 2 };                /* the radius of the inside of the pipe's bend */
/* The pool is damped only below this fraction of the outlet's height. */
static const float MAX_DAMPED_HEIGHT = 0.8f;

/* The siphon's upper tank and pipe. `left` and `right` are the tank's sides, as fractions of the
 * stage's width. `bend` is the radius of the pipe's bend. The rest are heights: of the tank's
 * floor, of its water at the start, of its rim, and of the pipe's inlet. */
static const struct {
    float left, right, floor, level, rim, mouth, bend;
} SIPHON = {.left = 0.02f,
            .right = 0.45f,
            .floor = 0.38f,
            .level = 0.68f,
            .rim = 0.72f,
            .mouth = 0.45f,
            .bend = 0.15f};

/* The jet's tank. `right` is its side with the hole, as a fraction of the stage's width. The rest
 * are heights: of the tank's floor, of the hole's centre, of the water at the start, and of the
 * rim. */
static const struct {
    float right, floor, hole, level, rim;
} JET = {.right = 0.38f, .floor = 0.16f, .hole = 0.4f, .level = 0.92f, .rim = 0.96f};

/* Gives the liquid's starting level at x, which is the same everywhere. */
static LiquidColumn still_profile(const Liquid *liquid, float x)
{
    (void)x;
    return (LiquidColumn){.level = liquid_param(liquid, DEPTH_PARAM)};
}

void liquid_init_float(void *state, const Setup *setup)
{
    (void)setup;
    liquid_add_block(state, liquid_param(state, DEPTH_PARAM));
    liquid_fill_profile(state, still_profile);
}

static int to_whole_cells(const Liquid *liquid, float length)
{
    return (int)lroundf(length * liquid->cells_per_height);
}

static float to_world_length(const Liquid *liquid, float cells)
{
    return cells / liquid->cells_per_height;
}

/* The column of cells at a fraction of the stage's width. */
static int column_at(const Liquid *liquid, float fraction)
{
    return to_whole_cells(liquid, fraction * liquid->stage.hi.x);
}

static int bore_in_cells(const Liquid *liquid)
{
    return max_int(to_whole_cells(liquid, liquid_param(liquid, BORE_PARAM)), MIN_BORE_CELLS);
}

static void set_stage(Liquid *liquid)
{
    liquid->stage = box_sized(minf(liquid->world.hi.x, MAX_STAGE_WIDTH), 1);
}

/* Builds a tank on a plinth at the left, and returns its inside in world coordinates. */
static Box build_tank(Liquid *liquid, CellRange inside)
{
    SceneMap *scene_map = &liquid->scene_map;
    const int wall = max_int(to_whole_cells(liquid, WALL_THICKNESS), 1);
    scene_map_fill(scene_map, (CellRange){0, 0, inside.x1 + wall, inside.y1}, CONTENT_WALL);
    scene_map_fill(scene_map, inside, CONTENT_EMPTY);
    return (Box){liquid_to_world(liquid, vec2(inside.x0, inside.y0)),
                 liquid_to_world(liquid, vec2(inside.x1, inside.y1))};
}

/* The siphon's centre line goes up the inlet leg, over a half circle, and down the outlet leg.
 * Returns INFINITY below the ends of the legs. */
static float distance_to_centre_line(const Siphon *pipe, Vec2 point)
{
    const Vec2 offset = vec2_sub(point, pipe->bend_centre);
    if (point.y < (offset.x < 0 ? pipe->inlet_height : pipe->outlet_height))
        return INFINITY;
    return fabsf((offset.y > 0 ? vec2_length(offset) : fabsf(offset.x)) - pipe->bend_radius);
}

static bool is_pipe_wall(const void *context, Vec2 point)
{
    const Siphon *pipe = &((const Liquid *)context)->siphon;
    const float distance = distance_to_centre_line(pipe, point);
    return distance > pipe->inner_radius && distance < pipe->outer_radius;
}

/* The liquid starts in the pool, in the upper tank, and all through the pipe. */
static bool is_in_siphon_liquid(const void *context, Vec2 point)
{
    const Liquid *liquid = context;
    const Box tank = {liquid->flow_meter.level_region.lo,
                      {liquid->siphon.bend_centre.x, SIPHON.level}};
    return point.y < POOL_DEPTH || box_contains(tank, point) ||
           distance_to_centre_line(&liquid->siphon, point) <
               liquid->siphon.outer_radius - to_world_length(liquid, MIN_PIPE_WALL_CELLS / 2);
}

void liquid_init_siphon(void *state, const Setup *setup)
{
    (void)setup;
    Liquid *liquid = state;
    set_stage(liquid);
    const int right = column_at(liquid, SIPHON.right), rim = to_whole_cells(liquid, SIPHON.rim);
    const int bore = bore_in_cells(liquid);
    const int inner_bend = max_int(to_whole_cells(liquid, SIPHON.bend) - bore / 2, MIN_BEND_CELLS);
    Box tank = build_tank(liquid, (CellRange){column_at(liquid, SIPHON.left),
                                              to_whole_cells(liquid, SIPHON.floor), right, rim});
    Siphon *pipe = &liquid->siphon;
    *pipe = (Siphon){.bend_centre = liquid_to_world(liquid, vec2(right, rim)),
                     .bend_radius = to_world_length(liquid, inner_bend + bore / 2.0f),
                     .inlet_height = to_world_length(liquid, to_whole_cells(liquid, SIPHON.mouth)),
                     .outlet_height = to_world_length(
                         liquid, to_whole_cells(liquid, liquid_param(liquid, OUTLET_PARAM))),
                     .inner_radius = to_world_length(liquid, bore / 2.0f),
                     .outer_radius = to_world_length(
                         liquid, bore / 2.0f + maxf(to_whole_cells(liquid, WALL_THICKNESS),
                                                    MIN_PIPE_WALL_CELLS + PIPE_WALL_MARGIN))};
    scene_map_fill_region(&liquid->scene_map, is_pipe_wall, liquid, CONTENT_WALL);
    flip_set_walls(&liquid->flip, &liquid->scene_map);
    /* The level is measured to the left of the pipe, where the pipe does not disturb it. */
    tank.hi.x = pipe->bend_centre.x - pipe->bend_radius - pipe->outer_radius;
    liquid->flow_meter = (FlowMeter){.column = right,
                                     .bore_cells = bore,
                                     .level_region = tank,
                                     .outlet_height = pipe->outlet_height};
    liquid_fill_region(liquid, is_in_siphon_liquid, liquid);
}

/* Damps motion in the pool that the stream falls into, as if the pool were wide. Otherwise the
 * stream would throw the pool's water about. There is no damping while the user holds a button
 * down, or while nothing flows. */
void liquid_damp_pool(void *state, const Controls *controls)
{
    const Liquid *liquid = state;
    const Flip *flip = &liquid->flip;
    const float damping = expf(-POOL_DRAG * (float)LIQUID_TICK_SECONDS),
                outlet_y = liquid->flow_meter.outlet_height * liquid->cells_per_height;
    if (controls->pointer.down || fabsf(liquid->run_state.metered_outflow) < MIN_OUTFLOW)
        return;
    for (Particle *particle = flip->particles; particle < flip->particles + flip->particle_count;
         particle++) {
        const Vec2 point = particle->position;
        const bool deep = point.y < POOL_DEPTH * liquid->cells_per_height ||
                          liquid_fraction_at(liquid, point) > WATER_DEEP_FRACTION;
        if (deep && point.x > liquid->flow_meter.column && point.y < MAX_DAMPED_HEIGHT * outlet_y)
            particle->velocity = vec2_scale(particle->velocity, damping);
    }
}

/* Damps the pool, and keeps a few particles in the pipe white to show that it runs. A particle's
 * `user_value` is a fixed random number from 0 to 1. */
void liquid_update_siphon(void *state, const Controls *controls)
{
    const Liquid *liquid = state;
    const Flip *flip = &liquid->flip;
    liquid_damp_pool(state, controls);
    if (fabsf(liquid->run_state.metered_outflow) < MIN_OUTFLOW)
        return;
    for (Particle *particle = flip->particles; particle < flip->particles + flip->particle_count;
         particle++)
        if (particle->user_value < TRACER_FRACTION &&
            distance_to_centre_line(&liquid->siphon, liquid_to_world(liquid, particle->position)) <
                liquid->siphon.inner_radius)
            particle->foam = 1;
}

/* Draws the pipe with smooth walls, except where the user has erased its cells. */
static Paint shade_pipe(const void *context, const Picture *picture, Vec2 point)
{
    const Liquid *liquid = context;
    if (!is_pipe_wall(liquid, point))
        return (Paint){0};
    const Size size = liquid->flip.size;
    const Vec2 cell = liquid_to_cells(liquid, point);
    const Vec2 centre = cell_centre(liquid->world, size, (int)cell.x, (int)cell.y);
    if (is_pipe_wall(liquid, centre) &&
        scene_map_at_point(&liquid->scene_map, point) != CONTENT_WALL)
        return (Paint){0};
    /* The smooth wall also overlaps cells that were never wall. It is left out there if both
     * diagonals across the neighbouring cells are clear. */
    const bool neighbours_are_erased =
        !is_pipe_wall(liquid, centre) &&
        flip_is_path_clear(&liquid->flip, vec2_sub(cell, vec2(1, 1)), vec2_add(cell, vec2(1, 1))) &&
        flip_is_path_clear(&liquid->flip, vec2_sub(cell, vec2(1, -1)), vec2_add(cell, vec2(1, -1)));
    const uint32_t color = picture_uses_theme_colors(picture) ? THEME_YELLOW : PIPE_COLOR;
    return neighbours_are_erased ? (Paint){0} : paint_solid_hex(color);
}

void liquid_draw_siphon(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    const Siphon *pipe = &liquid->siphon;
    Box bounds =
        box_around(pipe->bend_centre, pipe->bend_centre, pipe->bend_radius + pipe->outer_radius);
    bounds.lo.y = minf(pipe->inlet_height, pipe->outlet_height);
    /* The walls other than the pipe's are drawn as masonry. */
    const SceneMap others = liquid_walls_outside_region(liquid, bounds, is_pipe_wall);
    liquid_draw_masonry(liquid, &others, picture);
    picture_shade(picture, bounds, shade_pipe, liquid);
}

static bool is_in_jet_liquid(const void *context, Vec2 point)
{
    const Liquid *liquid = context;
    return point.y < POOL_DEPTH ||
           (box_contains(liquid->flow_meter.level_region, point) && point.y < JET.level);
}

/* The hole has a sharp edge, as the theory of the jet assumes: it flares towards the outside. */
void liquid_init_jet(void *state, const Setup *setup)
{
    (void)setup;
    Liquid *liquid = state;
    set_stage(liquid);
    const int right = column_at(liquid, JET.right),
              wall = max_int(to_whole_cells(liquid, WALL_THICKNESS), 1);
    const int bore = bore_in_cells(liquid);
    const int hole_bottom = to_whole_cells(liquid, JET.hole) - bore / 2;
    const Box tank = build_tank(liquid, (CellRange){wall, to_whole_cells(liquid, JET.floor), right,
                                                    to_whole_cells(liquid, JET.rim)});
    for (int layer = 0; layer < wall; layer++)
        scene_map_fill(&liquid->scene_map,
                       (CellRange){right + layer, hole_bottom - BEVEL_SLOPE * layer,
                                   right + layer + 1, hole_bottom + bore + BEVEL_SLOPE * layer},
                       CONTENT_EMPTY);
    flip_set_walls(&liquid->flip, &liquid->scene_map);
    liquid->flow_meter =
        (FlowMeter){.column = right,
                    .bore_cells = bore,
                    .level_region = tank,
                    .outlet_height = to_world_length(liquid, hole_bottom + bore / 2.0f)};
    liquid_fill_region(liquid, is_in_jet_liquid, liquid);
}

void liquid_draw_jet(const void *state, Picture *picture)
{
    liquid_draw_masonry(state, &((const Liquid *)state)->scene_map, picture);
}
