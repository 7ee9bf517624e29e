/* Loose grains of sand: their flight through air and liquid, and where they come to rest. Lengths
 * are in cells, y is up, and times are in seconds.
 *
 * A loose grain is a moving point, and a resting grain fills one cell, where resting_grain_kinds is
 * then nonzero. solid_ids is nonzero in a cell that a wall or a body fills. A free cell has
 * neither.
 *
 * A point is open if no wall or resting grain fills its cell. Bodies are ignored there, since loose
 * grains collide with their exact shapes. `flip` is the liquid solver, and a cell counts as liquid
 * if its liquid fraction is over FLIP_SURFACE_FRACTION. */
#include "internal.h"

static const float LIQUID_DRAG = 10; /* per second, towards the liquid's velocity */
/* Viscosity adds this times itself to that drag. */
static const float DRAG_PER_VISCOSITY = 0.3f;
static const float FLUTTER_SPEED = 45;     /* cells per second; the random gusts on a flake */
static const float MAX_FLOATING_SPEED = 2; /* cells per second; a slower floating grain is still */
static const float SLIDE_FRACTION = 0.7f;  /* of x velocity, kept on hitting a floor or ceiling */
static const float MAX_LANDING_SPEED = 25; /* cells per second in x; a faster grain skids on */
static const float MAX_SUBMOVE = 0.9f;     /* cells; a step's path is cut into such submoves */
static const float MIN_REST_NORMAL_Y = 0.5f; /* a grain slides off a steeper surface of a body */
static const float LANDING_OFFSET = 0.5f;    /* cells from the surface of a body that it lands on */
static const float WEDGED_DISTANCE = 0.01f;  /* cells; a grain that moves less in a step is stuck */
enum { MAX_SUBMOVES = 16 };
enum { NO_CELL = -1 };

/* A breadth-first search. From inside a solid it finds the nearest cell with no solid. From
 * anywhere else it finds the nearest free cell, and passes only through sand, so that no grain
 * crosses a solid. Returns the cell's index, or NO_CELL. */
static int search_for_cell(Sand *sand, int start)
{
    static const int dx[] = {0, -1, 1, 0}, dy[] = {1, 0, 0, -1};
    const int width = sand->size.w;
    const bool escaping = sand->solid_ids[start] != SOLID_NONE;
    int queued = 0, found = NO_CELL;
    sand->queue[queued++] = start;
    sand->visited[start] = true;
    for (int next = 0; next < queued && found == NO_CELL; next++) {
        const int from = sand->queue[next];
        for (int side = 0; side < 4 && found == NO_CELL; side++) {
            const int x = from % width + dx[side], y = from / width + dy[side];
            const int to = y * width + x;
            if (!sand_in_bounds(sand, x, y) || sand->visited[to] ||
                (sand->solid_ids[to] && !escaping))
                continue;
            found =
                !sand->solid_ids[to] && (escaping || !sand->resting_grain_kinds[to]) ? to : NO_CELL;
            sand->visited[to] = true;
            sand->queue[queued++] = to;
        }
    }
    while (queued > 0)
        sand->visited[sand->queue[--queued]] = false;
    return found;
}

/* Returns a free cell for a grain at (x, y), or NO_CELL. It first looks straight up through the
 * pile, which is quick, and only then searches. */
static int find_free_cell(Sand *sand, int x, int y)
{
    const int width = sand->size.w, cells = width * sand->size.h;
    int start = clamp_int(y, 0, sand->size.h - 1) * width + clamp_int(x, 0, width - 1);
    if (sand->solid_ids[start])
        start = search_for_cell(sand, start);
    if (start == NO_CELL)
        return NO_CELL;
    int top = start;
    while (top < cells && sand->resting_grain_kinds[top] && !sand->solid_ids[top])
        top += width;
    return top < cells && !sand->solid_ids[top] ? top : search_for_cell(sand, start);
}

/* Puts a grain to rest in a nearby free cell, or keeps it as a loose grain if there is none. */
void sand_deposit(Sand *sand, Grain grain)
{
    const int cell = find_free_cell(sand, floor_int(grain.position.x), floor_int(grain.position.y));
    if (cell != NO_CELL)
        sand_add_resting(sand, cell % sand->size.w, cell / sand->size.w, grain);
    else
        sand->loose_grains[sand->loose_count++] = grain;
}

/* Puts a loose grain to rest. It rolls all the way downhill at once, because otherwise a stream
 * would build a tower faster than the tower could collapse. */
static void land(Sand *sand, const SandStep *step, int index)
{
    const Grain grain = sand->loose_grains[index];
    const int cell = find_free_cell(sand, (int)grain.position.x, (int)grain.position.y);
    if (cell == NO_CELL) { /* it stays loose, and still, until a cell becomes free */
        sand->loose_grains[index].velocity = vec2(0, 0);
        return;
    }
    sand_remove_loose(sand, index);
    int x = cell % sand->size.w, y = cell / sand->size.w;
    for (int moves = 0; moves < sand->size.w && !sand_is_cell_free(sand, x, y - 1); moves++) {
        const int direction = sand_roll_direction(sand, step, x, y);
        if (direction == 0)
            break;
        x += direction;
        if (sand_is_cell_free(sand, x, y - 1))
            y--;
    }
    sand_add_resting(sand, x, y, grain);
}

/* Moves a grain along one axis at a time, so that it cannot slip between diagonal cells. Returns
 * whether it hit the ground. */
static bool move_among_cells(const Sand *sand, Grain *grain, Vec2 path)
{
    const int submoves = min_int((int)(vec2_length(path) / MAX_SUBMOVE) + 1, MAX_SUBMOVES);
    Vec2 submove = vec2_clamp_length(vec2_scale(path, 1.0f / submoves), MAX_SUBMOVE);
    bool grounded = false;
    for (int i = 0; i < submoves; i++) {
        if (sand_is_point_open(sand, grain->position.x + submove.x, grain->position.y))
            grain->position.x += submove.x;
        else
            grain->velocity.x = submove.x = 0;
        if (sand_is_point_open(sand, grain->position.x, grain->position.y + submove.y)) {
            grain->position.y += submove.y;
        } else {
            grounded |= submove.y < 0;
            grain->velocity = vec2(SLIDE_FRACTION * grain->velocity.x, 0);
            submove.y = 0;
        }
    }
    return grounded;
}

static bool is_floating(const Sand *sand, const Flip *flip, const Grain *grain)
{
    const int x = (int)grain->position.x, y = (int)grain->position.y;
    return grid_row(flip->liquid_fraction, y)[x] > FLIP_SURFACE_FRACTION / 2 &&
           sand->kinds[grain->kind].density < 1 + grid_row(flip->excess_density, y)[x];
}

/* Applies gravity, buoyancy and drag. Returns the velocity of any liquid round the grain. */
static Vec2 accelerate(Sand *sand, const SandStep *step, Grain *grain)
{
    const Flip *flip = step->flip;
    const GrainKind *kind = &sand->kinds[grain->kind];
    const int x = (int)grain->position.x, y = (int)grain->position.y;
    const bool floats = is_floating(sand, flip, grain);
    Vec2 liquid_velocity = {0, 0}, flow = {sand->wind.data ? grid_row(sand->wind, y)[x] : 0, 0};
    float drag = kind->air_drag, weight = 1;
    if (floats || grid_row(flip->liquid_fraction, y)[x] > FLIP_SURFACE_FRACTION) {
        flow = liquid_velocity = flip_velocity_at(flip, grain->position);
        drag = LIQUID_DRAG + DRAG_PER_VISCOSITY * grid_row(flip->viscosity, y)[x];
        const float fraction =
            grid_lerp(flip->liquid_fraction, grain->position.x - 0.5f, grain->position.y - 0.5f);
        weight = floats ? 1 - fraction / FLIP_SURFACE_FRACTION : SUBMERGED_WEIGHT_RATIO;
    } else if (kind->drift_speed > 0) {
        flow.x += random_between(&sand->random, -FLUTTER_SPEED, FLUTTER_SPEED);
    }
    /* The drag is implicit, so that it may be as strong as that of honey. */
    const Vec2 relative =
        vec2_mul_add(vec2_sub(grain->velocity, flow), step->gravity, weight * step->dt);
    grain->velocity = vec2_mul_add(flow, relative, 1 / (1 + drag * step->dt));
    return liquid_velocity;
}

/* Moves a loose grain for one step. Returns whether it should now come to rest. */
static bool move_grain(Sand *sand, const SandStep *step, Grain *grain)
{
    const Flip *flip = step->flip;
    const Vec2 from = grain->position;
    if (!sand_is_point_open(sand, from.x, from.y)) /* sand or a wall has covered it */
        return true;
    const Vec2 flow = accelerate(sand, step, grain);
    Vec2 to = vec2_add(from, vec2_scale(grain->velocity, step->dt));
    const int hit_body = flip->rigid
                             ? rigid_collide_moving_point(flip->rigid, from, &to, &grain->velocity)
                             : RIGID_NONE;
    const bool grounded = move_among_cells(sand, grain, vec2_sub(to, from));
    if (hit_body == RIGID_NONE) /* liquid that is faster than erosion_speed keeps it moving */
        return grounded && fabsf(grain->velocity.x) < MAX_LANDING_SPEED &&
               vec2_length(flow) < step->erosion_speed;
    const Vec2 normal = rigid_normal(&flip->rigid->bodies[hit_body], grain->position);
    const Vec2 landing = vec2_add(grain->position, vec2_scale(normal, LANDING_OFFSET));
    const bool wedged = vec2_distance(from, grain->position) < WEDGED_DISTANCE;
    if (normal.y < MIN_REST_NORMAL_Y && !grounded && !wedged)
        return false;
    grain->position = sand_is_point_open(sand, landing.x, landing.y) ? landing : grain->position;
    return true;
}

void sand_move_loose_grains(Sand *sand, const SandStep *step)
{
    for (int i = sand->loose_count - 1; i >= 0; i--) {
        Grain *grain = &sand->loose_grains[i];
        if (move_grain(sand, step, grain))
            land(sand, step, i);
        else if (!is_floating(sand, step->flip, grain) ||
                 vec2_length(grain->velocity) > MAX_FLOATING_SPEED)
            sand->still_seconds = 0; /* the time since any grain last moved */
    }
}
