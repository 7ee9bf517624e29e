/* A FluidDomain is an incompressible fluid and its walls. This file has the parts of the modes ink,
 * tunnel and blaze that depend only on those. Each of those modes' states begins with a
 * FluidDomain, so `state` can be cast to one. The fluid's density is 1. */
#include "slosh/kit/domain.h"

/* These limit the solver steps in one tick. CELL_STEPS_PER_TICK counts steps times grid cells, and
 * is about half of what one core does in 1/60 s. */
enum { CELL_STEPS_PER_TICK = 500000, MIN_STEPS = 8, MAX_STEPS = 64 };

/* A full-scale value is the one at the end of a view's colour scale. These defaults are in world
 * heights and seconds. */
static const float DEFAULT_FULL_SCALE_SPEED = 2, DEFAULT_FULL_SCALE_VORTICITY = 20,
                   DEFAULT_FULL_SCALE_PRESSURE = 1;

/* The automatic full-scale values (recent_full_scale_*) move smoothly towards these targets. They
 * rise faster than they fall. */
static const float AUTO_PRESSURE_DEVIATIONS = 3; /* standard deviations of the pressure */
static const float AUTO_SPEED_FRACTION = 0.7f;   /* of the greatest speed */
static const float SCALE_RISE_SECONDS = 0.15f, SCALE_FALL_SECONDS = 1.5f; /* time constants */
/* The pressure's standard deviation is measured at cells this far apart. */
enum { PRESSURE_SAMPLE_STRIDE = 8 };

/* `height` is the world's height, and `scalar_count` is the number of quantities, such as dye or
 * heat, that the flow carries. Check arena->failed. */
FluidDomain domain_create(Arena *arena, const Setup *setup, Size size, float height,
                          int scalar_count)
{
    Fluid fluid = fluid_create(arena, size, height, scalar_count);
    const int affordable_steps =
        clamp_int(CELL_STEPS_PER_TICK / (size.w * size.h), MIN_STEPS, MAX_STEPS);
    /* With --grid, accuracy comes before speed. */
    const bool user_chose_grid = setup->requested_grid.w > 0;
    fluid.max_steps_per_advance = user_chose_grid ? MAX_STEPS : affordable_steps;
    return (FluidDomain){.fluid = fluid,
                         .scene_map = scene_map_create(arena, fluid.world, size),
                         .scratch = grid_create(arena, size),
                         .full_scale_speed = DEFAULT_FULL_SCALE_SPEED,
                         .full_scale_vorticity = DEFAULT_FULL_SCALE_VORTICITY,
                         .full_scale_pressure = DEFAULT_FULL_SCALE_PRESSURE};
}

static void update_walls(FluidDomain *domain)
{
    if (domain->scene_map.changed)
        fluid_set_walls(&domain->fluid, &domain->scene_map);
    domain->scene_map.changed = false;
}

/* Makes the flow incompressible round the current walls, without advancing time. */
void domain_project(FluidDomain *domain)
{
    update_walls(domain);
    fluid_apply_changes(&domain->fluid);
}

/* Stretches the flow of `old` over a domain whose grid may have another size. */
void domain_transfer(FluidDomain *domain, const FluidDomain *old)
{
    fluid_resample(&domain->fluid, &old->fluid);
    domain->recent_full_scale_speed = old->recent_full_scale_speed;
    domain->recent_full_scale_pressure = old->recent_full_scale_pressure;
    domain_project(domain);
}

static float smooth_scale(float scale, float target, float seconds)
{
    return lerp(scale, target,
                1 - expf(-seconds / (target > scale ? SCALE_RISE_SECONDS : SCALE_FALL_SECONDS)));
}

/* Walls that the user draws can make the pressure and the speed many times what the scene expects,
 * so scales that follow the flow are kept for the views that need them. */
static void update_auto_scales(FluidDomain *domain, float seconds)
{
    const Fluid *fluid = &domain->fluid;
    const CellRange whole = {0, 0, fluid->size.w, fluid->size.h};
    const float deviation = fluid_pressure_stats(fluid, whole, PRESSURE_SAMPLE_STRIDE).deviation;
    domain->recent_full_scale_pressure = smooth_scale(
        domain->recent_full_scale_pressure, AUTO_PRESSURE_DEVIATIONS * deviation, seconds);
    domain->recent_full_scale_speed = smooth_scale(domain->recent_full_scale_speed,
                                                   AUTO_SPEED_FRACTION * fluid->max_speed, seconds);
}

/* Returns the number of solver steps. */
int domain_advance(FluidDomain *domain, float seconds)
{
    update_walls(domain);
    const int steps = fluid_advance(&domain->fluid, seconds);
    update_auto_scales(domain, seconds);
    return steps;
}

static const Fluid *fluid_of(const void *state)
{
    return &((const FluidDomain *)state)->fluid;
}

/* Draws a field on a colour scale, with the walls over it. A Legend is the scale's name, its two
 * ends, and the function that gives a value its paint. */
void domain_draw_field(const FluidDomain *domain, Picture *picture, FluidField *compute_field,
                       Legend legend)
{
    compute_field(&domain->fluid, domain->scratch);
    picture_draw_field(picture, domain->fluid.world, domain->scratch, legend);
    picture_draw_walls(picture, &domain->scene_map);
}

void domain_draw_speed(const void *state, Picture *picture)
{
    const FluidDomain *domain = state;
    domain_draw_field(
        domain, picture, fluid_compute_speed,
        (Legend){"speed", 0, domain->full_scale_speed, picture_emissive_palette_paint});
}

void domain_draw_vorticity(const void *state, Picture *picture)
{
    const float full_scale = ((const FluidDomain *)state)->full_scale_vorticity;
    domain_draw_field(state, picture, fluid_compute_vorticity,
                      (Legend){"vorticity", -full_scale, full_scale, picture_diverging_paint});
}

/* Only differences of pressure matter, so fluid_compute_pressure subtracts the mean. A sudden rise
 * of pressure everywhere then does not light up the whole picture. */
void domain_draw_pressure(const void *state, Picture *picture)
{
    const FluidDomain *domain = state;
    const float full_scale = maxf(domain->full_scale_pressure, domain->recent_full_scale_pressure);
    domain_draw_field(domain, picture, fluid_compute_pressure,
                      (Legend){"pressure", -full_scale, full_scale, picture_diverging_paint});
}

/* Returns NAN outside the world, in a wall, and inside the fluid's moving body if it has one. */
static double value_at(const FluidDomain *domain, FluidField *compute_field, Vec2 position)
{
    const Fluid *fluid = &domain->fluid;
    const FluidBody *body = &fluid->body;
    if (!box_contains(fluid->world, position) ||
        scene_map_at_point(&domain->scene_map, position) == CONTENT_WALL ||
        (body->distance && body->distance(body->shape, fluid_body_to_local(body, position)) < 0))
        return NAN;
    compute_field(fluid, domain->scratch);
    return grid_sample(domain->scratch, box_fraction(fluid->world, position));
}

double domain_speed_at(const void *state, Vec2 position)
{
    return value_at(state, fluid_compute_speed, position);
}

double domain_vorticity_at(const void *state, Vec2 position)
{
    return value_at(state, fluid_compute_vorticity, position);
}

double domain_pressure_at(const void *state, Vec2 position)
{
    return value_at(state, fluid_compute_pressure, position);
}

float domain_min_brush_radius(const void *state)
{
    const FluidDomain *domain = state;
    return scene_map_min_brush_radius(&domain->scene_map);
}

double domain_kinetic_energy(const void *state)
{
    return fluid_kinetic_energy(fluid_of(state));
}

double domain_divergence(const void *state)
{
    return fluid_rms_divergence(fluid_of(state));
}

/* Sends every sample of a grid to the sink, with its position in the world. `offset` is the
 * position of sample (0, 0), in cells, since the velocity is on a staggered grid. */
static void emit_grid(SampleSink sink, const Fluid *fluid, Grid grid, Vec2 offset)
{
    const double cell_size = (double)fluid->world.hi.y / fluid->size.h;
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            sink.put(sink.context, (x + offset.x) * cell_size, (y + offset.y) * cell_size,
                     grid_row(grid, y)[x]);
}

void domain_emit_u(const void *state, SampleSink sink)
{
    emit_grid(sink, fluid_of(state), fluid_of(state)->u, vec2(0, 0.5f));
}

void domain_emit_v(const void *state, SampleSink sink)
{
    emit_grid(sink, fluid_of(state), fluid_of(state)->v, vec2(0.5f, 0));
}

void domain_emit_pressure(const void *state, SampleSink sink)
{
    emit_grid(sink, fluid_of(state), fluid_of(state)->pressure, vec2(0.5f, 0.5f));
}

void domain_emit_vorticity(const void *state, SampleSink sink)
{
    const FluidDomain *domain = state;
    fluid_compute_vorticity(&domain->fluid, domain->scratch);
    emit_grid(sink, &domain->fluid, domain->scratch, vec2(0.5f, 0.5f));
}
