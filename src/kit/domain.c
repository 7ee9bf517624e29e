/* The parts of a mode that depend only on its fluid and its walls. */
#include "slosh/kit/domain.h"

/* Steps times cells: about half of what one core does in a sixtieth of a second. */
enum { TICK_BUDGET = 500000, FEWEST_STEPS = 8, MOST_STEPS = 64 };

Domain domain_create(Arena *arena, const Setup *setup, Size size, float height, int scalar_count)
{
    Fluid fluid = fluid_create(arena, size, height, scalar_count);
    const int affordable = clamp_int(TICK_BUDGET / (size.w * size.h), FEWEST_STEPS, MOST_STEPS);
    fluid.step_limit = setup->grid.w > 0 ? MOST_STEPS : affordable;
    return (Domain){.fluid = fluid,
                    .scenery = scenery_create(arena, fluid.world, size),
                    .scratch = grid_create(arena, size),
                    .full_speed = 2,
                    .full_vorticity = 20,
                    .full_pressure = 1};
}

static void update_walls(Domain *domain)
{
    if (domain->scenery.changed)
        fluid_set_walls(&domain->fluid, &domain->scenery);
    domain->scenery.changed = false;
}

void domain_settle(Domain *domain)
{
    update_walls(domain);
    fluid_settle(&domain->fluid);
}

void domain_refit(Domain *domain, const Domain *old)
{
    fluid_resample(&domain->fluid, &old->fluid);
    domain_settle(domain);
}

int domain_advance(Domain *domain, float seconds)
{
    update_walls(domain);
    return fluid_advance(&domain->fluid, seconds);
}

static const Fluid *fluid_of(const void *state)
{
    return &((const Domain *)state)->fluid;
}

void domain_draw_speed(const void *state, Picture *picture)
{
    const Domain *domain = state;
    fluid_speed(&domain->fluid, domain->scratch);
    picture_field(picture, domain->fluid.world, domain->scratch, domain->full_speed);
    picture_walls(picture, &domain->scenery);
    picture->legend = (Legend){"speed", 0, domain->full_speed};
}

typedef struct {
    Grid field;
    Vec2 per_length;
    float per_value;
} SignedField;

static Paint shade_signed(const void *context, const Picture *picture, Vec2 at)
{
    const SignedField *shown = context;
    const Vec2 unit = {at.x * shown->per_length.x, at.y * shown->per_length.y};
    return picture_signed(picture,
                          clampf(grid_sample(shown->field, unit) * shown->per_value, -1, 1));
}

static void draw_signed(const Domain *domain, Picture *picture, const char *name, Grid field,
                        float full)
{
    const Box world = domain->fluid.world;
    const SignedField shown = {field, {1 / world.hi.x, 1 / world.hi.y}, 1 / full};
    picture_shade(picture, world, shade_signed, &shown);
    picture_walls(picture, &domain->scenery);
    picture->legend = (Legend){name, -full, full};
}

void domain_draw_vorticity(const void *state, Picture *picture)
{
    const Domain *domain = state;
    fluid_vorticity(&domain->fluid, domain->scratch);
    draw_signed(domain, picture, "vorticity", domain->scratch, domain->full_vorticity);
}

/* Only differences matter, and without its mean a jolt does not light up the whole picture. */
void domain_draw_pressure(const void *state, Picture *picture)
{
    const Domain *domain = state;
    const Grid pressure = domain->fluid.pressure, room = domain->fluid.room;
    double sum = 0, cells = 0;
    for (int y = 0; y < room.h; y++) {
        for (int x = 0; x < room.w; x++) {
            sum += grid_row(pressure, y)[x];
            cells += grid_row(room, y)[x];
        }
    }
    const float mean = (float)(sum / fmax(cells, 1));
    for (int y = 0; y < room.h; y++)
        for (int x = 0; x < room.w; x++)
            grid_row(domain->scratch, y)[x] =
                grid_row(pressure, y)[x] - mean * grid_row(room, y)[x];
    draw_signed(domain, picture, "pressure", domain->scratch, domain->full_pressure);
}

double domain_kinetic(const void *state)
{
    return fluid_kinetic(fluid_of(state));
}

double domain_divergence(const void *state)
{
    return fluid_divergence(fluid_of(state));
}

double domain_resets(const void *state)
{
    return fluid_of(state)->resets;
}

double domain_lost(const void *state)
{
    return fluid_of(state)->lost;
}

/* Sample (0, 0) lies at `first`, in cells. */
static void emit(Sink sink, const Fluid *fluid, Grid grid, Vec2 first)
{
    const double cell = (double)fluid->world.hi.y / fluid->size.h;
    for (int y = 0; y < grid.h; y++)
        for (int x = 0; x < grid.w; x++)
            sink.put(sink.context, (x + first.x) * cell, (y + first.y) * cell,
                     grid_row(grid, y)[x]);
}

void domain_emit_u(const void *state, Sink sink)
{
    emit(sink, fluid_of(state), fluid_of(state)->u, vec2(0, 0.5f));
}

void domain_emit_v(const void *state, Sink sink)
{
    emit(sink, fluid_of(state), fluid_of(state)->v, vec2(0.5f, 0));
}

void domain_emit_pressure(const void *state, Sink sink)
{
    emit(sink, fluid_of(state), fluid_of(state)->pressure, vec2(0.5f, 0.5f));
}

void domain_emit_vorticity(const void *state, Sink sink)
{
    const Domain *domain = state;
    fluid_vorticity(&domain->fluid, domain->scratch);
    emit(sink, &domain->fluid, domain->scratch, vec2(0.5f, 0.5f));
}
