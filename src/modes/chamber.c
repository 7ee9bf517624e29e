/* The parts of a mode that depend only on its fluid and its walls. */
#include "chamber.h"

/* Steps times cells: about half of what one core does in a sixtieth of a second. */
enum { TICK_BUDGET = 500000, FEWEST_STEPS = 8, MOST_STEPS = 64 };

Chamber chamber_create(Arena *arena, const Setup *setup, Size size, float height, int scalar_count)
{
    Fluid fluid = fluid_create(arena, size, height, scalar_count);
    const int affordable = clamp_int(TICK_BUDGET / (size.w * size.h), FEWEST_STEPS, MOST_STEPS);
    fluid.step_limit = setup->grid.w > 0 ? MOST_STEPS : affordable;
    return (Chamber){.fluid = fluid,
                     .scenery = scenery_create(arena, fluid.world, size),
                     .scratch = grid_create(arena, size),
                     .full_speed = 2,
                     .full_vorticity = 20,
                     .full_pressure = 1};
}

static void update_walls(Chamber *chamber)
{
    if (chamber->scenery.changed)
        fluid_set_walls(&chamber->fluid, &chamber->scenery);
    chamber->scenery.changed = false;
}

void chamber_settle(Chamber *chamber)
{
    update_walls(chamber);
    fluid_settle(&chamber->fluid);
}

void chamber_carry(Chamber *chamber, const Chamber *old)
{
    scenery_carry(&chamber->scenery, &old->scenery);
    fluid_carry(&chamber->fluid, &old->fluid);
    chamber_settle(chamber);
}

int chamber_advance(Chamber *chamber, float seconds)
{
    update_walls(chamber);
    return fluid_advance(&chamber->fluid, seconds);
}

static const Fluid *fluid_of(const void *state)
{
    return &((const Chamber *)state)->fluid;
}

Box chamber_world(const void *state)
{
    return fluid_of(state)->world;
}

void chamber_wall(void *state, const Hand *hand)
{
    Chamber *chamber = state;
    scenery_stroke(&chamber->scenery, hand->from, hand->at, hand->radius / 2, STUFF_WALL);
}

void chamber_erase(void *state, const Hand *hand)
{
    Chamber *chamber = state;
    scenery_stroke(&chamber->scenery, hand->from, hand->at, hand->radius, STUFF_EMPTY);
}

void chamber_draw_speed(const void *state, Picture *picture)
{
    const Chamber *chamber = state;
    fluid_speed(&chamber->fluid, chamber->scratch);
    picture_field(picture, chamber->fluid.world, chamber->scratch, chamber->full_speed);
    picture_walls(picture, &chamber->scenery);
    picture->legend = (Legend){"speed", 0, chamber->full_speed};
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

static void draw_signed(const Chamber *chamber, Picture *picture, const char *name, Grid field,
                        float full)
{
    const Box world = chamber->fluid.world;
    const SignedField shown = {field, {1 / world.hi.x, 1 / world.hi.y}, 1 / full};
    picture_shade(picture, world, shade_signed, &shown);
    picture_walls(picture, &chamber->scenery);
    picture->legend = (Legend){name, -full, full};
}

void chamber_draw_vorticity(const void *state, Picture *picture)
{
    const Chamber *chamber = state;
    fluid_vorticity(&chamber->fluid, chamber->scratch);
    draw_signed(chamber, picture, "vorticity", chamber->scratch, chamber->full_vorticity);
}

/* Only differences matter, and without its mean a jolt does not light up the whole picture. */
void chamber_draw_pressure(const void *state, Picture *picture)
{
    const Chamber *chamber = state;
    const Grid pressure = chamber->fluid.pressure, room = chamber->fluid.room;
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
            grid_row(chamber->scratch, y)[x] =
                grid_row(pressure, y)[x] - mean * grid_row(room, y)[x];
    draw_signed(chamber, picture, "pressure", chamber->scratch, chamber->full_pressure);
}

double chamber_kinetic(const void *state)
{
    return fluid_kinetic(fluid_of(state));
}

double chamber_divergence(const void *state)
{
    return fluid_divergence(fluid_of(state));
}

double chamber_resets(const void *state)
{
    return fluid_of(state)->resets;
}

double chamber_lost(const void *state)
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

void chamber_emit_u(const void *state, Sink sink)
{
    emit(sink, fluid_of(state), fluid_of(state)->u, vec2(0, 0.5f));
}

void chamber_emit_v(const void *state, Sink sink)
{
    emit(sink, fluid_of(state), fluid_of(state)->v, vec2(0.5f, 0));
}

void chamber_emit_pressure(const void *state, Sink sink)
{
    emit(sink, fluid_of(state), fluid_of(state)->pressure, vec2(0.5f, 0.5f));
}

void chamber_emit_vorticity(const void *state, Sink sink)
{
    const Chamber *chamber = state;
    fluid_vorticity(&chamber->fluid, chamber->scratch);
    emit(sink, &chamber->fluid, chamber->scratch, vec2(0.5f, 0.5f));
}
