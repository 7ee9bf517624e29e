/* Sand, as a cellular automaton for resting grains, and as particles for loose ones (grains.c). The
 * rules and their constants are ad hoc. Lengths are in cells and times are in seconds.
 *
 * A resting grain falls if the cell under it is free. It rolls if there is a free cell one row down
 * and within a certain run to the side:
 *
 *     run = cot(angle of repose)
 *
 * The run is rounded up in some rows and down in others, so a pile stands at that angle and not at
 * 45 degrees. Fast liquid picks grains up. Grains that lie on a body add their weight to it, and
 * move with it, as do grains that are wedged in one.
 *
 * For each cell, resting_grain_kinds is 0 if no grain rests there, and solid_ids is SOLID_NONE,
 * SOLID_WALL or 1 + the index of a body. supporting_body_ids gives the body that the grain lies on
 * in the same way. A free cell has no grain and no solid. still_seconds is the time since any grain
 * moved.
 *
 * A SandStep holds the values for one step. Its `flip` is the liquid solver, which also holds the
 * rigid bodies, if there are any. */
#include "internal.h"

static const float ANGLE_OF_REPOSE = 33 * PI_F / 180;
/* A stable slope stays this far from level and from vertical, however gravity tilts. */
static const float SLOPE_MARGIN_RADIANS = 0.1f;
static const float ROLL_SPEED = 40; /* cells per second */
/* Two thresholds of speed, in units of sqrt(gravity * 1 cell): for liquid to pick grains up, and
 * for a body to knock them loose. */
static const float EROSION_THRESHOLD = 1.2f, IMPACT_THRESHOLD = 2.5f;
static const float EROSION_RATE = 6;  /* grains per second from a cell, at twice the threshold */
static const float DRIFT_RATE = 0.5f; /* the same, for the wind */
static const float IMPACT_DISTANCE = 1.5f; /* cells from the body */
/* The ranges of a knocked grain's speed, sideways and up, as fractions of the impact speed. */
static const float MIN_SPLASH_SIDE = 0.2f, MAX_SPLASH_SIDE = 0.7f;
static const float MIN_SPLASH_UP = 0.3f, MAX_SPLASH_UP = 0.8f;
static const float FALL_SCATTER_SPEED = 1; /* cells per second in x, at the start of a fall */
static const float BODY_CLEARANCE = 0.45f; /* cells between a grain and a body */
static const float PATH_SAMPLES_PER_CELL = 2;

static void move_resting(Sand *sand, int x, int y, int to_x, int to_y)
{
    const Grain grain = sand_resting_grain(sand, x, y);
    sand_remove_resting(sand, x, y);
    sand_add_resting(sand, to_x, to_y, grain);
}

/* Returns the body that a value of Sand.solid_ids or Sand.supporting_body_ids stands for, or
 * NULL. */
static RigidBody *body_of(const SandStep *step, SolidId solid)
{
    if (solid == SOLID_NONE || solid == SOLID_WALL || !step->flip->rigid)
        return NULL;
    RigidBody *body = &step->flip->rigid->bodies[solid - 1];
    return body->present ? body : NULL;
}

/* Returns where a grain ends up on its way from `from` to `to`. It is pushed out of any body on the
 * side that it came from, and it stops before any wall. */
static Vec2 move_clear_of_bodies(const Sand *sand, const SandStep *step, Vec2 from, Vec2 to)
{
    const Rigid *rigid = step->flip->rigid;
    Vec2 velocity = {0, 0};
    if (rigid) {
        rigid_collide_moving_point(rigid, from, &to, &velocity);
        const int near_body = rigid_nearest_body(rigid, to, BODY_CLEARANCE, RIGID_NONE);
        if (near_body != RIGID_NONE)
            to = vec2_add(to,
                          vec2_scale(rigid_normal(&rigid->bodies[near_body], to), BODY_CLEARANCE));
    }
    const int samples = (int)(PATH_SAMPLES_PER_CELL * vec2_distance(from, to)) + 1;
    for (int i = 1; i <= samples; i++) {
        const Vec2 point = vec2_lerp(from, to, (float)i / samples);
        const int x = floor_int(point.x), y = floor_int(point.y);
        if (!sand_in_bounds(sand, x, y) || sand->solid_ids[y * sand->size.w + x] == SOLID_WALL)
            return vec2_lerp(from, to, (i - 1.0f) / samples);
    }
    return to;
}

/* Moves a resting grain whose cell has been taken by a wall or a body. */
static void move_out_of_solid(Sand *sand, const SandStep *step, int x, int y)
{
    Grain grain = sand_resting_grain(sand, x, y);
    grain.position = move_clear_of_bodies(sand, step, grain.position, grain.position);
    sand_remove_resting(sand, x, y);
    sand_deposit(sand, grain);
}

static bool is_submerged(const SandStep *step, int x, int y)
{
    return grid_row(step->flip->liquid_fraction, y)[x] > FLIP_SURFACE_FRACTION;
}

/* Adds a resting grain's weight to the body under it. In liquid, buoyancy leaves only
 * SUBMERGED_WEIGHT_RATIO of that weight. */
static void add_weight_to_body(const SandStep *step, RigidBody *body, float density, int x, int y)
{
    const float mass = is_submerged(step, x, y) ? density * SUBMERGED_WEIGHT_RATIO : density;
    const Vec2 weight = vec2_scale(step->gravity, mass);
    body->external_force.linear = vec2_add(body->external_force.linear, weight);
    body->external_force.angular +=
        vec2_cross(vec2_sub(sand_cell_centre(x, y), body->pose.position), weight);
}

/* Lets the liquid above a resting grain pick it up, by chance. Returns whether it did. */
static bool try_erode(Sand *sand, const SandStep *step, int x, int y)
{
    if (!sand_is_cell_free(sand, x, y + 1) || !is_submerged(step, x, y + 1))
        return false;
    const Vec2 flow = flip_velocity_at(step->flip, sand_cell_centre(x, y + 1));
    /* What is lighter than water floats off even in still water. */
    const bool floats = sand->kinds[sand->resting_grain_kinds[y * sand->size.w + x]].density < 1;
    const float speed = vec2_length(flow), excess = floats ? 1 : speed / step->erosion_speed - 1;
    if (excess <= 0 || random_unit(&sand->random) >= EROSION_RATE * excess * step->dt)
        return false;
    /* The grain starts in the free cell above, and is thrown upward as fast as the liquid flows. */
    sand_loosen(sand, x, y, vec2(flow.x, speed));
    sand->loose_grains[sand->loose_count - 1].position.y++;
    return true;
}

/* Lets the wind pick up a light grain from the surface, by chance. Returns whether it did. */
static bool try_blow_away(Sand *sand, const SandStep *step, const GrainKind *kind, int x, int y)
{
    if (kind->drift_speed == 0 || !sand->wind.data || !sand_is_cell_free(sand, x, y + 1))
        return false;
    const float wind = grid_row(sand->wind, y + 1)[x], excess = fabsf(wind) / kind->drift_speed - 1;
    if (excess <= 0 || random_unit(&sand->random) >= DRIFT_RATE * excess * step->dt)
        return false;
    sand_loosen(sand, x, y, vec2(wind, fabsf(wind)));
    sand->loose_grains[sand->loose_count - 1].position.y++;
    return true;
}

/* Lets an approaching body knock a resting grain loose. Returns whether one did. */
static bool try_knock_loose(Sand *sand, const SandStep *step, int x, int y)
{
    const Vec2 point = sand_cell_centre(x, y);
    const Rigid *rigid = step->flip->rigid;
    const float min_speed = IMPACT_THRESHOLD / EROSION_THRESHOLD * step->erosion_speed;
    if (!rigid || rigid->max_speed < min_speed)
        return false;
    const int index = rigid_nearest_body(rigid, point, IMPACT_DISTANCE, RIGID_NONE);
    if (index == RIGID_NONE)
        return false;
    const RigidBody *body = &rigid->bodies[index];
    const float impact_speed = vec2_dot(rigid_velocity_at(body, point), rigid_normal(body, point));
    if (impact_speed < min_speed || !sand_is_cell_free(sand, x, y + 1))
        return false;
    const float side = copysignf(random_between(&sand->random, MIN_SPLASH_SIDE, MAX_SPLASH_SIDE),
                                 point.x - body->pose.position.x);
    const float up = random_between(&sand->random, MIN_SPLASH_UP, MAX_SPLASH_UP);
    sand_loosen(sand, x, y, vec2(side * impact_speed, up * impact_speed));
    return true;
}

static void update_resting(Sand *sand, const SandStep *step, int x, int y)
{
    const int cell = y * sand->size.w + x;
    const GrainKind *kind = &sand->kinds[sand->resting_grain_kinds[cell]];
    const SolidId wedge = kind->packs ? sand_wedging_body(sand, x, y) : SOLID_NONE;
    if (body_of(step, wedge)) {
        sand->supporting_body_ids[cell] = wedge;
        add_weight_to_body(step, body_of(step, wedge), kind->density, x, y);
        return;
    }
    if (sand_is_cell_free(sand, x, y - 1)) {
        /* A grain that can fall more than one cell becomes loose, so that it accelerates. */
        if (sand_is_cell_free(sand, x, y - 2))
            sand_loosen(
                sand, x, y,
                vec2(random_between(&sand->random, -FALL_SCATTER_SPEED, FALL_SCATTER_SPEED), 0));
        else
            move_resting(sand, x, y, x, y - 1);
        return;
    }
    sand->supporting_body_ids[cell] = sand_find_support(sand, x, y);
    RigidBody *body = body_of(step, sand->supporting_body_ids[cell]);
    if (body)
        add_weight_to_body(step, body, kind->density, x, y);
    const bool buried = !sand_is_cell_free(sand, x - 1, y) && !sand_is_cell_free(sand, x + 1, y) &&
                        !sand_is_cell_free(sand, x, y + 1);
    if (buried || try_erode(sand, step, x, y) || try_blow_away(sand, step, kind, x, y) ||
        (!body && try_knock_loose(sand, step, x, y)))
        return;
    const int direction = sand_roll_direction(sand, step, x, y);
    if (direction == 0)
        return;
    sand->still_seconds = 0;
    if (random_unit(&sand->random) < ROLL_SPEED * step->dt) {
        const int to_x = x + direction, to_y = sand_is_cell_free(sand, to_x, y - 1) ? y - 1 : y;
        move_resting(sand, x, y, to_x, to_y);
    }
}

/* Moves the sand on each body along with it, by whole cells, and keeps the fractions of a cell in
 * carry_remainders. All of the sand is picked up, as temporary loose grains, before any is put
 * down, so that a pile keeps its shape. */
static void move_with_bodies(Sand *sand, const SandStep *step)
{
    const Rigid *rigid = step->flip->rigid;
    Vec2 moves[RIGID_MAX_BODIES];
    bool any = false;
    for (int i = 0; rigid && i < rigid->body_slots; i++) {
        const Vec2 drift = vec2_add(sand->carry_remainders[i],
                                    vec2_scale(rigid->bodies[i].velocity.linear, step->dt));
        moves[i] = vec2((int)drift.x, (int)drift.y);
        sand->carry_remainders[i] = vec2_sub(drift, moves[i]);
        any |= moves[i].x != 0 || moves[i].y != 0;
    }
    const int first = sand->loose_count;
    for (int cell = 0; any && cell < sand->size.w * sand->size.h; cell++) {
        if (!sand->resting_grain_kinds[cell] || !sand->supporting_body_ids[cell])
            continue;
        const Vec2 move = moves[sand->supporting_body_ids[cell] - 1];
        const int x = cell % sand->size.w, y = cell / sand->size.w;
        if (move.x != 0 || move.y != 0) {
            sand_loosen(sand, x, y, vec2(0, 0));
            Grain *grain = &sand->loose_grains[sand->loose_count - 1];
            grain->position =
                move_clear_of_bodies(sand, step, grain->position, vec2_add(grain->position, move));
        }
    }
    const int end = sand->loose_count;
    sand->loose_count = first;
    for (int i = first; i < end; i++)
        sand_deposit(sand, sand->loose_grains[i]);
}

void sand_step(Sand *sand, const Flip *flip, Vec2 gravity, float dt)
{
    sand->still_seconds += dt;
    if (sand_grain_count(sand) == 0)
        return;
    const float tilt = atan2f(gravity.x, -gravity.y);
    const float left_slope =
        clampf(ANGLE_OF_REPOSE + tilt, SLOPE_MARGIN_RADIANS, PI_F / 2 - SLOPE_MARGIN_RADIANS);
    const float right_slope =
        clampf(ANGLE_OF_REPOSE - tilt, SLOPE_MARGIN_RADIANS, PI_F / 2 - SLOPE_MARGIN_RADIANS);
    const SandStep step = {.flip = flip,
                           .gravity = gravity,
                           .dt = dt,
                           .left_repose_run = 1 / tanf(left_slope),
                           .right_repose_run = 1 / tanf(right_slope),
                           .erosion_speed = EROSION_THRESHOLD * sqrtf(vec2_length(gravity))};
    move_with_bodies(sand, &step);
    const int width = sand->size.w;
    for (int y = 0; y < sand->size.h; y++) {
        /* Each row is scanned in a random direction, so that piles do not lean. */
        const bool backward = random_next(&sand->random) & 1;
        for (int i = 0; i < width; i++) {
            const int x = backward ? width - 1 - i : i;
            if (!sand->resting_grain_kinds[y * width + x])
                continue;
            if (sand->solid_ids[y * width + x])
                move_out_of_solid(sand, &step, x, y);
            else
                update_resting(sand, &step, x, y);
        }
    }
    sand_move_loose_grains(sand, &step);
}
