/* A liquid with a free surface, by the fluid-implicit-particle method (FLIP).
 *
 * Method. Particles spread their velocity and their number over a staggered grid. There, gravity
 * acts and a pressure removes the divergence; it is zero at the surface, which lies between cells
 * where the blurred density crosses 1/2 (a ghost fluid). Particles take back the change in
 * velocity and move with the grid's. Such steps lose volume, so a second solve with the same
 * matrix finds the displacement that restores the density. It moves particles without speeding
 * them up, and so adds no motion of its own.
 *
 * Units are cells and seconds, with a density of 1. u[i] is on the left face of cell i and v[i]
 * on its lower face. The step is stable while the shortest surface wave is resolved in time,
 * g dt^2 < 1, and accurate while the liquid crosses no more than a few cells in it. */
#include "work.h"

#include "physics/lanes.h"
#include "slosh/cpu.h"

#include <string.h>

static const float COURANT = 2.5f;       /* cells that the liquid may cross in a step */
static const float WAVE_LIMIT = 0.25f;   /* g dt^2 */
static const float LONGEST_SHIFT = 0.5f; /* cells in a step */
enum { STEPS_PER_SORT = 24 };
enum { HEADROOM = 5 }; /* rows that spreading, blurring and extending reach above a particle */

/* An array in the shared layout, with zeros before and after it. */
static void *array_create(Arena *arena, const FlipWork *work, size_t size)
{
    const size_t margin = 2 * (size_t)work->stride;
    char *memory = arena_alloc(arena, (size_t)work->total + 2 * margin, size);
    return memory ? memory + margin * size : NULL;
}

static float *field_create(Arena *arena, const FlipWork *work)
{
    return array_create(arena, work, sizeof(float));
}

static FaceSet faces_create(Arena *arena, const FlipWork *work, int next)
{
    return (FaceSet){.next = next,
                     .open = field_create(arena, work),
                     .loose = field_create(arena, work),
                     .conductance = field_create(arena, work),
                     .loads = array_create(arena, work, sizeof(Load)),
                     .brought = field_create(arena, work),
                     .velocity = field_create(arena, work),
                     .updates = array_create(arena, work, sizeof(FaceUpdate))};
}

static void work_create(FlipWork *work, Arena *arena, Size size)
{
    work->stride = whole_lanes(size.w + 1);
    work->total = work->stride * (size.h + 1);
    work->across = faces_create(arena, work, 1);
    work->up = faces_create(arena, work, work->stride);
    float **const fields[] = {&work->density, &work->open,  &work->wet,     &work->source,
                              &work->shift,   &work->known, &work->scratch, &work->travel};
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        *fields[i] = field_create(arena, work);
    work->poisson = poisson_create(arena, size);
    work->walls = array_create(arena, work, sizeof(uint8_t));
    work->clearance = array_create(arena, work, sizeof(uint8_t));
    work->tally = array_create(arena, work, sizeof(int));
    work->queue = array_create(arena, work, sizeof(int));
}

Flip flip_create(Arena *arena, Size size)
{
    Flip flip = {.size = size, .capacity = FLIP_PER_CELL * size.w * size.h};
    FlipWork *work = flip.work = ARENA_NEW(arena, FlipWork, 1);
    if (!work)
        return flip;
    work_create(work, arena, size);
    flip.particles = ARENA_NEW(arena, Particle, flip.capacity);
    work->spare = ARENA_NEW(arena, Particle, flip.capacity);
    flip.fullness = (Grid){field_create(arena, work), size.w, size.h, work->stride};
    flip.pressure = (Grid){field_create(arena, work), size.w, size.h, work->stride};
    flip.u = (Grid){work->across.velocity, size.w + 1, size.h, work->stride};
    flip.v = (Grid){work->up.velocity, size.w, size.h + 1, work->stride};
    if (!arena->failed)
        flip_set_walls(&flip, NULL);
    return flip;
}

/* 1-2-1 along one axis, and not through walls. */
HOT static void blur(float *restrict to, const float *from, FaceSet faces, int span)
{
    const int next = faces.next;
    for (int i = 0; i < span; i++)
        to[i] = from[i] + 0.25f * (faces.open[i] * (from[i - next] - from[i]) +
                                   faces.open[i + next] * (from[i + next] - from[i]));
}

HOT static void mark_wet(float *restrict wet, const float *fullness, const float *open, int span)
{
    for (int i = 0; i < span; i++)
        wet[i] = fullness[i] > FLIP_SURFACE ? open[i] : 0;
}

/* A face that no particle is near takes the velocity of those above and below it. */
HOT static void average(float *restrict velocity, const Load *loads, int stride, int span)
{
    const float borrowed = 1e-4f;
    for (int i = 0; i < span; i++) {
        const Load below = loads[i - stride], above = loads[i + stride];
        velocity[i] = (loads[i].momentum + borrowed * (below.momentum + above.momentum)) /
                      maxf(loads[i].mass + borrowed * (below.mass + above.mass), 1e-9f);
    }
}

/* Finds the surface and the velocities that the particles bring. The first blur goes a row further,
 * because the second reads that row. Returns how many elements the liquid reaches now. */
static int gather_liquid(Flip *flip)
{
    FlipWork *work = flip->work;
    const int reached = min_int(((int)flip_spread(flip) + HEADROOM) * work->stride, work->total);
    work->span = work->uncleared = max_int(reached, work->uncleared);
    blur(work->scratch, work->density, work->across, work->span + work->stride);
    blur(flip->fullness.at, work->scratch, work->up, work->span);
    mark_wet(work->wet, flip->fullness.at, work->open, work->span);
    average(work->across.brought, work->across.loads, work->stride, work->span);
    average(work->up.brought, work->up.loads, work->stride, work->span);
    return reached;
}

HOT static void accelerate(float *restrict velocity, const float *brought, int span, float keep,
                           float gain, float fastest)
{
    for (int i = 0; i < span; i++)
        velocity[i] = clampf(brought[i] * keep + gain, -fastest, fastest);
}

/* `offset` is where sample (0, 0) lies. */
static void apply_paddle(Grid velocity, Vec2 offset, const Paddle *paddle, float speed, float dt)
{
    const Size size = {velocity.w, velocity.h};
    const Vec2 at = vec2_sub(paddle->at, offset);
    const Span span =
        span_touching(box_sized(size.w, size.h), size, box_around(at, at, paddle->radius));
    const float grip = 1 - expf(-paddle->grip * dt);
    for (int y = span.y0; y < span.y1; y++) {
        float *row = grid_row(velocity, y);
        for (int x = span.x0; x < span.x1; x++) {
            const float distance = vec2_distance(vec2(x, y), at) / paddle->radius;
            row[x] = lerp(row[x], speed, grip * smoothstep(1, 0.5f, distance));
        }
    }
}

HOT static void find_travel(float *restrict travel, const float *shift, FaceSet faces, int span,
                            float dt)
{
    for (int i = 0, next = faces.next; i < span; i++) {
        const float push = faces.open[i] * faces.conductance[i] * (shift[i - next] - shift[i]);
        travel[i] = faces.velocity[i] * dt + clampf(push, -LONGEST_SHIFT, LONGEST_SHIFT);
    }
}

HOT static void mark_known(float *restrict known, const float *wet, int next, int span)
{
    for (int i = 0; i < span; i++)
        known[i] = maxf(wet[i], wet[i - next]);
}

/* Particles at the surface reach one face beyond the liquid, which must move as the liquid does. */
HOT static void extend(float *restrict extended, const float *field, const FlipWork *work,
                       FaceSet faces)
{
    const float *known = work->known;
    for (int i = 0, span = work->span, stride = work->stride; i < span; i++) {
        const float count = known[i - 1] + known[i + 1] + known[i - stride] + known[i + stride];
        const float sum = known[i - 1] * field[i - 1] + known[i + 1] * field[i + 1] +
                          known[i - stride] * field[i - stride] +
                          known[i + stride] * field[i + stride];
        const float own = field[i], borrowed = faces.open[i] * sum / maxf(count, 1);
        extended[i] = count * (1 - known[i]) > 0 ? borrowed : own;
    }
}

/* Returns the liquid's highest speed. Floats of one sign are ordered as their bits are, and a
 * maximum of integers is one that the compiler may vectorise. */
HOT static float find_updates(FaceUpdate *restrict updates, const FlipWork *work, FaceSet faces,
                              float memory)
{
    union {
        float speed;
        int32_t bits;
    } face, highest = {0};
    for (int i = 0, span = work->span; i < span; i++) {
        updates[i].travel = work->travel[i];
        updates[i].change = faces.velocity[i] - memory * faces.brought[i];
        face.speed = fabsf(faces.velocity[i]) * work->known[i];
        highest.bits = max_int(highest.bits, face.bits);
    }
    return highest.speed;
}

static void apply_forces(Flip *flip, const FlipForces *forces, float dt)
{
    const FlipWork *work = flip->work;
    const float keep = expf(-forces->drag * dt);
    accelerate(flip->u.at, work->across.brought, work->span, keep, forces->gravity.x * dt,
               forces->fastest);
    accelerate(flip->v.at, work->up.brought, work->span, keep, forces->gravity.y * dt,
               forces->fastest);
    if (forces->paddle.grip > 0) {
        apply_paddle(flip->u, vec2(0, 0.5f), &forces->paddle, forces->paddle.velocity.x, dt);
        apply_paddle(flip->v, vec2(0.5f, 0), &forces->paddle, forces->paddle.velocity.y, dt);
    }
}

/* Works out what the particles take from one kind of face, and returns the highest speed there. */
static float prepare_updates(const FlipWork *work, FaceSet faces, float memory, float dt)
{
    mark_known(work->known, work->wet, faces.next, work->span);
    find_travel(work->scratch, work->shift, faces, work->span, dt);
    extend(work->travel, work->scratch, work, faces);
    memcpy(work->scratch, faces.velocity, (size_t)work->span * sizeof(float));
    extend(faces.velocity, work->scratch, work, faces);
    return find_updates(faces.updates, work, faces, memory);
}

void flip_step(Flip *flip, const FlipForces *forces, float dt)
{
    FlipWork *work = flip->work;
    /* The part of its difference from the grid that a particle keeps: 1 is FLIP, and 0 is PIC. */
    const float memory = expf(-forces->viscosity * dt);
    work->unsorted_steps = (work->unsorted_steps + 1) % STEPS_PER_SORT;
    if (work->unsorted_steps == 0)
        flip_sort(flip);
    work->uncleared = gather_liquid(flip);
    apply_forces(flip, forces, dt);
    flip_project(flip, forces->gravity, dt);
    flip_find_shift(flip);
    const float across = prepare_updates(work, work->across, memory, dt);
    flip->swiftest = maxf(across, prepare_updates(work, work->up, memory, dt));
    flip_from_grid(flip, memory);
}

void flip_survey(Flip *flip)
{
    const FlipWork *work = flip->work;
    gather_liquid(flip);
    memcpy(flip->u.at, work->across.brought, (size_t)work->span * sizeof(float));
    memcpy(flip->v.at, work->up.brought, (size_t)work->span * sizeof(float));
}

float flip_longest_step(const Flip *flip, Vec2 gravity)
{
    return minf(COURANT / maxf(flip->swiftest, 1e-9f),
                sqrtf(WAVE_LIMIT / maxf(vec2_length(gravity), 1e-9f)));
}

Vec2 flip_velocity(const Flip *flip, Vec2 at)
{
    return vec2(grid_lerp(flip->u, at.x, at.y - 0.5f), grid_lerp(flip->v, at.x - 0.5f, at.y));
}

double flip_volume(const Flip *flip)
{
    double cells = 0;
    for (int i = 0; i < flip->work->span; i++)
        cells += flip->work->open[i] * saturate(0.5f + flip_depth(flip->fullness.at[i]));
    return cells;
}
