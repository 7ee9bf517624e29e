/* The ink mode's nozzles, which eject water and dye, and the two that the user steers with the
 * pointer and the arrow keys. All the constants are tuned by eye. Lengths are in world heights,
 * times in seconds and angles in radians. A hue is a position along the palette, whose length is 1.
 * A strength is the weight, from 0 to 1, with which a splat (a brush stroke on the fluid) is
 * blended in. Each function covers one tick. */
#include "state.h"

/* The dye leaves in two streams, one on each side of the jet. Lengths are in nozzle radii. */
static const float STREAM_OFFSET = 0.35f, STREAM_RADIUS = 0.45f;
static const float STREAM_STRENGTH = 0.5f, STREAM_HUE_OFFSET = 0.07f;

/* A moving nozzle swings from side to side, once in every 2 pi / SWING_PHASE_PER_RADIUS radii of
 * travel, and its hue changes. Nozzle.wobble_phase is the phase of that swing. Hues repeat after
 * DYE_HUE_PERIOD. */
static const float SWING_ANGLE = 1.15f, SWING_PHASE_PER_RADIUS = 1.3f;
static const float HUE_PER_DISTANCE = 0.3f, HUE_PER_SECOND = 0.15f;

static const float USER_STRENGTH = 0.9f; /* of the splats from the pointer and the arrow keys */
static const float POINTER_BRUSH_RADII = 2.8f; /* the radius of the pointer's nozzle */
/* The water leaves at half the pointer's speed, within these limits. */
static const float MIN_POINTER_JET_SPEED = 0.65f, MAX_POINTER_JET_SPEED = 1.5f;
/* A pointer slower than this counts as resting, and its nozzle rotates like a sprinkler. */
static const float RESTING_SPEED = 0.1f, RESTING_TURN_RATE = 1.5f;

static const float ARROW_TRAVEL_SPEED = 0.9f, ARROW_JET_SPEED = 0.8f, ARROW_JET_RADIUS = 0.11f;
static const float ARROW_GAIN = 3; /* keeps the jet at full strength while a key's input decays */
/* The arrow keys' nozzle stays this far from the sides, as a fraction of the tank. */
static const float ARROW_MARGIN = 0.12f;

/* Returns the distance from a segment to the nearest wall, or `limit` if none is that near. */
static float wall_distance(const Fluid *fluid, Vec2 from, Vec2 to, float limit)
{
    const CellRange range =
        cell_range_touching(fluid->world, fluid->size, box_around(from, to, limit));
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            if (grid_row(fluid->open_cells, y)[x] == 0) {
                const Vec2 wall = cell_centre(fluid->world, fluid->size, x, y);
                limit = minf(limit, segment_distance(wall, from, to));
            }
        }
    }
    return limit;
}

/* Ejects water and dye along the nozzle's path, which began at `from`. */
void ink_emit_jet(InkTank *tank, Nozzle nozzle, Vec2 from, float strength)
{
    Fluid *fluid = &tank->domain.fluid;
    /* The parameter `force` scales the speed of every jet. */
    const float speed = nozzle.jet_speed * (float)tank->params[INK_FORCE];
    /* The jet narrows near a wall, so that it does not reach through it. */
    nozzle.radius = wall_distance(fluid, from, nozzle.position, nozzle.radius);
    fluid_splat_velocity(
        fluid,
        (Splat){.from = from, .to = nozzle.position, .radius = nozzle.radius, .strength = strength},
        vec2_polar(speed, nozzle.heading));
    /* The dye goes into the shear layer on each side, because those layers roll up into
     * vortices. */
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 offset =
            vec2_polar(STREAM_OFFSET * nozzle.radius, nozzle.heading + side * PI_F / 2);
        const Splat splat = {.from = vec2_add(from, offset),
                             .to = vec2_add(nozzle.position, offset),
                             .radius = STREAM_RADIUS * nozzle.radius,
                             .strength = STREAM_STRENGTH * strength};
        ink_splat_dye(fluid, splat,
                      (Dye){.amount = 1, .hue = nozzle.hue + STREAM_HUE_OFFSET * side});
    }
}

static void splat_dye_only(InkTank *tank, Nozzle nozzle, Vec2 from, float strength)
{
    Fluid *fluid = &tank->domain.fluid;
    const float radius = wall_distance(fluid, from, nozzle.position, nozzle.radius);
    const Splat splat = {
        .from = from, .to = nozzle.position, .radius = radius, .strength = strength};
    ink_splat_dye(fluid, splat, (Dye){.amount = 1, .hue = nozzle.hue});
}

/* A straight push would gather all its dye into one pair of vortices at the front. Swinging the
 * heading from side to side leaves a row of vortices along the path. */
void ink_move_nozzle(InkTank *tank, Nozzle *nozzle, Vec2 to, float strength)
{
    const Vec2 from = nozzle->position;
    const float moved = vec2_distance(from, to), radii_moved = moved / nozzle->radius;
    nozzle->position = to;
    nozzle->wobble_phase =
        remainderf(nozzle->wobble_phase + SWING_PHASE_PER_RADIUS * radii_moved, 2 * PI_F);
    nozzle->hue =
        fmodf(nozzle->hue + HUE_PER_DISTANCE * moved + HUE_PER_SECOND * INK_DT, DYE_HUE_PERIOD);
    Nozzle swung = *nozzle;
    swung.heading += SWING_ANGLE * sinf(nozzle->wobble_phase);
    /* A fast nozzle spends few ticks in each place, so it adds dye in proportion to its travel. */
    splat_dye_only(tank, swung, from, strength * radii_moved);
    ink_emit_jet(tank, swung, from, strength);
}

void ink_apply_pointer(InkTank *tank, const Pointer *pointer)
{
    const float speed = vec2_length(pointer->velocity);
    Nozzle *nozzle = &tank->sources.pointer_nozzle;
    nozzle->position = pointer->previous;
    nozzle->radius = POINTER_BRUSH_RADII * pointer->radius;
    nozzle->jet_speed = clampf(speed / 2, MIN_POINTER_JET_SPEED, MAX_POINTER_JET_SPEED);
    if (pointer->just_pressed) {
        nozzle->hue += GOLDEN_ANGLE_TURNS; /* so that successive strokes differ in colour */
        nozzle->heading = random_between(&tank->sources.random, 0, 2 * PI_F);
        nozzle->wobble_phase = 0;
        const float full_strength = 1; /* so that the briefest click shows */
        splat_dye_only(tank, *nozzle, nozzle->position, full_strength);
    }
    nozzle->heading = speed > RESTING_SPEED
                          ? atan2f(pointer->velocity.y, pointer->velocity.x)
                          : remainderf(nozzle->heading + RESTING_TURN_RATE * INK_DT, 2 * PI_F);
    ink_move_nozzle(tank, nozzle, pointer->position, USER_STRENGTH);
}

/* `arrows` is the arrow keys as a joystick, from -1 to 1 on each axis. */
void ink_apply_arrows(InkTank *tank, Vec2 arrows)
{
    const float strength = saturate(ARROW_GAIN * vec2_length(arrows));
    if (strength == 0)
        return;
    const Box world = tank->domain.scene_map.world;
    const Box allowed = {box_point(world, vec2(ARROW_MARGIN, ARROW_MARGIN)),
                         box_point(world, vec2(1 - ARROW_MARGIN, 1 - ARROW_MARGIN))};
    Nozzle *nozzle = &tank->sources.arrow_nozzle;
    nozzle->heading = atan2f(arrows.y, arrows.x);
    nozzle->jet_speed = ARROW_JET_SPEED;
    nozzle->radius = ARROW_JET_RADIUS;
    const Vec2 to = vec2_add(nozzle->position, vec2_scale(arrows, ARROW_TRAVEL_SPEED * INK_DT));
    ink_move_nozzle(tank, nozzle, box_clamp(allowed, to), USER_STRENGTH * strength);
}

/* A row of jets along the floor, in colours that run through the palette from left to right. Each
 * swings a little, so that it sheds vortices. */
void ink_apply_levels(InkTank *tank, const Levels *levels)
{
    enum { MIN_JETS = 3, MAX_JETS = 16 };
    const float height = 0.04f, radius_per_width = 0.5f, max_radius = 0.09f;
    const float full_speed = 1.3f, full_strength_level = 0.4f;
    const float swing_angle = 0.2f, swing_phase_step = 2.4f; /* from one jet to the next */
    const double swing_frequency = 4;
    const float width = tank->domain.fluid.world.hi.x;
    const LevelSources sources = levels_to_sources(levels, width, MIN_JETS, MAX_JETS);
    for (int i = 0; i < sources.count; i++) {
        const LevelSource source = sources.items[i];
        const float swing = (float)sin(swing_frequency * tank->sources.time + swing_phase_step * i);
        const Nozzle nozzle = {.position = {source.x, height},
                               .heading = PI_F / 2 + swing_angle * swing,
                               .jet_speed = full_speed * source.strength,
                               .radius = minf(radius_per_width * source.width, max_radius),
                               .hue = source.x / width};
        if (source.strength > 0)
            ink_emit_jet(tank, nozzle, nozzle.position,
                         saturate(source.strength / full_strength_level));
    }
}
