/* The liquid's particles: passing velocity to and from the grid, and moving among walls. */
#include "work.h"

#include "slosh/cpu.h"

#include <string.h>

static const float WALL_GAP = 0.05f; /* cells that a stopped particle keeps from a wall */

typedef float Float4 __attribute__((vector_size(16)));
typedef float Float2 __attribute__((vector_size(8)));
typedef int Int4 __attribute__((vector_size(16)));

/* A particle lies among four faces of each kind and four centres. */
typedef struct {
    int cell;
    int across, up, centres; /* the lower left one of each four */
    Float4 past;             /* how far past a face it is in x and y, then past a centre */
} Bilinear;

/* Between a wall and the centre of the cell beside it, a particle counts as being at that centre,
 * except for the velocity into the wall. That is a mirror: the liquid slips freely, keeps its
 * density up to the wall, and feels nothing of the other side however thin the wall is. */
static inline Bilinear locate(const uint8_t *walls, int stride, Vec2 at)
{
    const int col = (int)at.x, row = (int)at.y, cell = row * stride + col, near = walls[cell];
    Float4 place = (Float4){at.x, at.y, at.x, at.y} + (Float4){0, 0, 0.5f, 0.5f};
    if (near) {
        place[2] =
            clampf(place[2], col + (near & WALL_LEFT ? 1 : 0), col + (near & WALL_RIGHT ? 1 : 2));
        place[3] =
            clampf(place[3], row + (near & WALL_BELOW ? 1 : 0), row + (near & WALL_ABOVE ? 1 : 2));
    }
    const Int4 whole = __builtin_convertvector(place, Int4);
    const int left = whole[2] - 1, below = (whole[3] - 1) * stride;
    return (Bilinear){cell, below + col, row * stride + left, below + left,
                      place - __builtin_convertvector(whole, Float4)};
}

static inline Float4 read4(const void *from)
{
    Float4 value;
    memcpy(&value, from, sizeof value);
    return value;
}

static inline void add4(void *to, Float4 amount)
{
    amount += read4(to);
    memcpy(to, &amount, sizeof amount);
}

static inline void add2(float *to, Float2 amount)
{
    amount += (Float2){to[0], to[1]};
    memcpy(to, &amount, sizeof amount);
}

static inline void load_faces(Load *first, int stride, float x, float y, float velocity)
{
    const Float4 shares = (Float4){1, 1, 0, 0} + (Float4){-1, -1, 1, 1} * x;
    const Float4 row = shares * (Float4){velocity, 1, velocity, 1}, upper = row * y;
    add4(first, row - upper);
    add4(first + stride, upper);
}

HOT static float spread(const FlipWork *work, const Particle *particles, int count)
{
    const float share = 1.0f / FLIP_PER_CELL;
    const int stride = work->stride;
    const uint8_t *walls = work->walls;
    Load *across = work->across.loads, *up = work->up.loads;
    float *density = work->density, highest = 0;
    for (const Particle *particle = particles; particle < particles + count; particle++) {
        const Bilinear stencil = locate(walls, stride, particle->at);
        const Float4 past = stencil.past;
        highest = maxf(highest, particle->at.y);
        load_faces(across + stencil.across, stride, past[0], past[3], particle->velocity.x);
        load_faces(up + stencil.up, stride, past[2], past[1], particle->velocity.y);
        const Float2 row = (Float2){share, 0} + (Float2){-share, share} * past[2];
        add2(density + stencil.centres, row - row * past[3]);
        add2(density + stencil.centres + stride, row * past[3]);
    }
    return highest;
}

float flip_spread(Flip *flip)
{
    const FlipWork *work = flip->work;
    memset(work->across.loads, 0, (size_t)work->span * sizeof(Load));
    memset(work->up.loads, 0, (size_t)work->span * sizeof(Load));
    memset(work->density, 0, (size_t)work->span * sizeof(float));
    return spread(work, flip->particles, flip->count);
}

/* Moves less than a cell along one axis. `behind` and `ahead` say where there are walls. A stopped
 * particle goes only half way, so that those driven into a corner do not become one. */
static inline void advance(float *position, float *velocity, float step, bool behind, bool ahead)
{
    const float edge = (float)(int)*position, to = *position + step;
    const float allowed =
        clampf(to, behind ? edge + WALL_GAP : edge - 1, ahead ? edge + 1 - WALL_GAP : edge + 2);
    if (allowed == to) {
        *position = to;
    } else {
        *position = (*position + allowed) / 2;
        *velocity = allowed > to ? maxf(*velocity, 0) : minf(*velocity, 0);
    }
}

/* One axis and one cell at a time, which leaves no way through a wall or between two that only
 * touch at a corner. */
static inline void walk(const FlipWork *work, Particle *particle, Vec2 step, float reach)
{
    const int pieces = (int)(reach * 1.1f) + 1;
    const Vec2 piece = vec2_scale(step, 1.0f / pieces);
    for (int i = 0; i < pieces; i++) {
        int walls = work->walls[flip_cell(work, particle->at)];
        advance(&particle->at.x, &particle->velocity.x, piece.x, walls & WALL_LEFT,
                walls & WALL_RIGHT);
        walls = work->walls[flip_cell(work, particle->at)];
        advance(&particle->at.y, &particle->velocity.y, piece.y, walls & WALL_BELOW,
                walls & WALL_ABOVE);
    }
}

/* The updates of two faces side by side, between their row and the one above. */
static inline Float4 read_faces(const FaceUpdate *first, int stride, float y)
{
    const Float4 lower = read4(first);
    return lower + (read4(first + stride) - lower) * y;
}

HOT static void from_grid(const FlipWork *work, Particle *particles, int count, float memory)
{
    const int stride = work->stride;
    const uint8_t *walls = work->walls, *clearance = work->clearance;
    const FaceUpdate *across = work->across.updates, *up = work->up.updates;
    for (Particle *particle = particles; particle < particles + count; particle++) {
        const Bilinear stencil = locate(walls, stride, particle->at);
        const Float4 past = stencil.past;
        const Float4 u = read_faces(across + stencil.across, stride, past[3]);
        const Float4 v = read_faces(up + stencil.up, stride, past[1]);
        const Float4 left = {u[0], v[0], u[1], v[1]}, right = {u[2], v[2], u[3], v[3]};
        const Float4 update = left + (right - left) * (Float4){past[0], past[2], past[0], past[2]};
        const Vec2 step = {update[0], update[1]};
        particle->velocity =
            vec2_add(vec2_scale(particle->velocity, memory), vec2(update[2], update[3]));
        const float reach = maxf(fabsf(step.x), fabsf(step.y));
        if ((int)(reach + 1.01f) < clearance[stencil.cell])
            particle->at = vec2_add(particle->at, step);
        else
            walk(work, particle, step, reach);
    }
}

void flip_from_grid(Flip *flip, float memory)
{
    from_grid(flip->work, flip->particles, flip->count, memory);
}

void flip_sort(Flip *flip)
{
    FlipWork *work = flip->work;
    memset(work->tally, 0, (size_t)work->total * sizeof *work->tally);
    for (int i = 0; i < flip->count; i++)
        work->tally[flip_cell(work, flip->particles[i].at)]++;
    for (int cell = 0, first = 0; cell < work->total; cell++) {
        const int here = work->tally[cell];
        work->tally[cell] = first;
        first += here;
    }
    Particle *sorted = work->spare;
    for (int i = 0; i < flip->count; i++)
        sorted[work->tally[flip_cell(work, flip->particles[i].at)]++] = flip->particles[i];
    work->spare = flip->particles;
    flip->particles = sorted;
}

bool flip_add(Flip *flip, Particle particle)
{
    if (flip->count == flip->capacity || !flip_is_clear(flip, particle.at, particle.at))
        return false;
    flip->particles[flip->count++] = particle;
    return true;
}

void flip_remove(Flip *flip, Vec2 a, Vec2 b, float radius)
{
    for (int i = flip->count - 1; i >= 0; i--)
        if (segment_distance(flip->particles[i].at, a, b) <= radius)
            flip->particles[i] = flip->particles[--flip->count];
}

void flip_thin(Flip *flip, Box where, float share)
{
    Random *random = &flip->work->random;
    const int tries = min_int((int)(share * flip->count + random_unit(random)), flip->count);
    for (int i = 0; i < tries; i++) {
        Particle *particle = &flip->particles[random_below(random, flip->count)];
        if (box_contains(where, particle->at))
            *particle = flip->particles[--flip->count];
    }
}

double flip_energy(const Flip *flip)
{
    double sum = 0;
    for (int i = 0; i < flip->count; i++)
        sum += vec2_dot(flip->particles[i].velocity, flip->particles[i].velocity);
    return sum / (2 * FLIP_PER_CELL);
}
