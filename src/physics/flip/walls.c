/* The liquid's walls: the tables that the solver reads, and displacing what new ones cover. */
#include "work.h"

enum { NOWHERE = -1, FAR = 255 };

static void mark_open(Flip *flip, const Scenery *scenery)
{
    FlipWork *work = flip->work;
    flip->room = 0;
    for (int y = 0; y < flip->size.h; y++) {
        for (int x = 0; x < flip->size.w; x++) {
            const bool open = !scenery || scenery_at(scenery, x, y) != STUFF_WALL;
            work->open[y * work->stride + x] = open;
            flip->room += open;
        }
    }
    for (int i = 0; i < work->total; i++) {
        work->across.open[i] = work->open[i] * work->open[i - 1];
        work->up.open[i] = work->open[i] * work->open[i - work->stride];
    }
}

/* Leaves in `tally` the nearest open cell to each cell that was open before, searching outward
 * from all of them at once. `walls` still holds the old walls. */
static void find_refuges(const FlipWork *work)
{
    const int steps[] = {work->stride, -1, 1, -work->stride};
    int *refuge = work->tally, queued = 0;
    for (int i = 0; i < work->total; i++) {
        refuge[i] = NOWHERE;
        if (work->open[i] > 0 && !(work->walls[i] & WALL_HERE))
            refuge[i] = work->queue[queued++] = i;
    }
    for (int next = 0; next < queued; next++) {
        for (int side = 0; side < 4; side++) {
            const int from = work->queue[next], to = from + steps[side];
            if (to >= 0 && !(work->walls[to] & WALL_HERE) && refuge[to] == NOWHERE) {
                refuge[to] = refuge[from];
                work->queue[queued++] = to;
            }
        }
    }
}

static void displace(Flip *flip)
{
    FlipWork *work = flip->work;
    find_refuges(work);
    for (int i = flip->count - 1; i >= 0; i--) {
        Particle *particle = &flip->particles[i];
        const int cell = flip_cell(work, particle->at), refuge = work->tally[cell];
        if (refuge == NOWHERE) {
            *particle = flip->particles[--flip->count];
        } else if (refuge != cell) {
            const int col = refuge % work->stride, row = refuge / work->stride;
            particle->at.x = col + random_between(&work->random, 0.1f, 0.9f);
            particle->at.y = row + random_between(&work->random, 0.1f, 0.9f);
        }
    }
}

static void mark_sides(const FlipWork *work)
{
    const float *open = work->open;
    for (int i = 0; i < work->total; i++)
        work->walls[i] =
            (uint8_t)((open[i - 1] == 0) * WALL_LEFT | (open[i + 1] == 0) * WALL_RIGHT |
                      (open[i - work->stride] == 0) * WALL_BELOW |
                      (open[i + work->stride] == 0) * WALL_ABOVE | (open[i] == 0) * WALL_HERE);
}

/* One half of a distance transform: `way` is 1 to sweep from the first cell, -1 from the last. */
static void sweep_clearance(const FlipWork *work, int way)
{
    uint8_t *clearance = work->clearance;
    for (int n = 0; n < work->total; n++) {
        const int i = way > 0 ? n : work->total - 1 - n, back = i - way * work->stride;
        if (clearance[i] == 0)
            continue;
        const int nearest = min_int(min_int(clearance[i - way], clearance[back]),
                                    min_int(clearance[back - 1], clearance[back + 1]));
        clearance[i] = (uint8_t)min_int(clearance[i], nearest + 1);
    }
}

void flip_set_walls(Flip *flip, const Scenery *scenery)
{
    const FlipWork *work = flip->work;
    mark_open(flip, scenery);
    if (flip->count > 0)
        displace(flip);
    mark_sides(work);
    for (int i = 0; i < work->total; i++)
        work->clearance[i] = work->open[i] > 0 ? FAR : 0;
    sweep_clearance(work, 1);
    sweep_clearance(work, -1);
}

static bool is_open(const Flip *flip, Vec2 at)
{
    const bool inside = at.x >= 0 && at.x < flip->size.w && at.y >= 0 && at.y < flip->size.h;
    return inside && !(flip->work->walls[flip_cell(flip->work, at)] & WALL_HERE);
}

bool flip_is_clear(const Flip *flip, Vec2 a, Vec2 b)
{
    if (!is_open(flip, b))
        return false;
    const int looks = (int)(2 * vec2_distance(a, b)) + 1;
    for (int i = 0; i < looks; i++)
        if (!is_open(flip, vec2_lerp(a, b, (float)i / looks)))
            return false;
    return true;
}
