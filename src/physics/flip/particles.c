/* The particles of the FLIP liquid: the transfers to and from the staggered grid, with bilinear
 * weights, and moving the particles among walls and bodies. Lengths are in cells. The arrays are
 * flat, and loops stop at active_length, which leaves out the air above the liquid.
 *
 * A cell's wall_flags say which of its neighbours are walls, and its clearance is the Chebyshev
 * distance to the nearest solid cell. Bins are squares of BROAD_PHASE_BIN_SIZE cells, each with the
 * set of bodies that are within BROAD_PHASE_MARGIN of it. A step is a particle's displacement in
 * one time step, and a face's `updates` entry holds the displacement and the velocity change that
 * it gives to particles. */
#include "internal.h"

#include "slosh/base/cpu.h"

#include <string.h>

static const float WALL_GAP = 0.05f;         /* cells that a stopped particle keeps from a wall */
static const float SUBMOVES_PER_CELL = 1.1f; /* over 1, so that each submove is less than a cell */
/* Cells added to a step's length: 1, since a particle may be at the edge of its cell, and a little
 * more for rounding. */
static const float CLEARANCE_MARGIN = 1.01f;

typedef float Float4 __attribute__((vector_size(16)));
typedef float Float2 __attribute__((vector_size(8)));
typedef int Int4 __attribute__((vector_size(16)));

/* The elements of a Float4 that holds a particle's x relative to the u faces, its y relative to the
 * v faces, and its x and y relative to the cell centres. */
enum { FACE_X, FACE_Y, CENTRE_X, CENTRE_Y };

/* The four u faces, four v faces and four cell centres round a particle. */
typedef struct {
    int cell;                           /* the index of the particle's own cell */
    int u_index, v_index, centre_index; /* the lower left one of each set of four */
    Float4 fraction; /* bilinear weights from 0 to 1, indexed by FACE_X and so on */
} BilinearStencil;

/* A particle between a wall and the centre of its cell counts as being at the centre, except for
 * the velocity component into the wall. This is a mirror condition: the liquid slips freely, keeps
 * its density up to the wall, and is unaffected by what is behind even the thinnest wall. */
static inline BilinearStencil make_stencil(const uint8_t *wall_flags, int stride, Vec2 position)
{
    const int col = (int)position.x, row = (int)position.y, cell = row * stride + col,
              flags = wall_flags[cell];
    /* Adding 0.5 puts the centre of cell n at n + 1, so that truncating rounds down. */
    Float4 coords =
        (Float4){position.x, position.y, position.x, position.y} + (Float4){0, 0, 0.5f, 0.5f};
    if (flags) {
        coords[CENTRE_X] = clampf(coords[CENTRE_X], col + (flags & WALL_LEFT ? 1 : 0),
                                  col + (flags & WALL_RIGHT ? 1 : 2));
        coords[CENTRE_Y] = clampf(coords[CENTRE_Y], row + (flags & WALL_BELOW ? 1 : 0),
                                  row + (flags & WALL_ABOVE ? 1 : 2));
    }
    const Int4 whole = __builtin_convertvector(coords, Int4);
    const int left_col = whole[CENTRE_X] - 1, lower_row_start = (whole[CENTRE_Y] - 1) * stride;
    return (BilinearStencil){.cell = cell,
                             .u_index = lower_row_start + col,
                             .v_index = row * stride + left_col,
                             .centre_index = lower_row_start + left_col,
                             .fraction = coords - __builtin_convertvector(whole, Float4)};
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

/* Adds a particle's momentum and mass to four faces. x and y are its fractional coordinates. Each
 * Float4 is the (momentum, mass) of a left face, followed by that of a right face. */
static inline void splat_faces(FaceAccumulator *first, int stride, float x, float y, float velocity)
{
    const Float4 weights = (Float4){1, 1, 0, 0} + (Float4){-1, -1, 1, 1} * x;
    const Float4 row = weights * (Float4){velocity, 1, velocity, 1}, upper = row * y;
    add4(first, row - upper);
    add4(first + stride, upper);
}

static inline void splat_density(float *density, int stride, BilinearStencil stencil, float weight)
{
    const float mass = weight / FLIP_PARTICLES_PER_CELL;
    const Float2 row = (Float2){mass, 0} + (Float2){-mass, mass} * stencil.fraction[CENTRE_X];
    add2(density + stencil.centre_index, row - row * stencil.fraction[CENTRE_Y]);
    add2(density + stencil.centre_index + stride, row * stencil.fraction[CENTRE_Y]);
}

/* Returns the height of the highest particle. */
HOT static float splat_particles(const FlipSolver *solver, const Particle *particles, int count)
{
    const int stride = solver->stride;
    const uint8_t *wall_flags = solver->wall_flags;
    FaceAccumulator *u_faces = solver->u_faces.accumulators,
                    *v_faces = solver->v_faces.accumulators;
    float *density = solver->particle_density, max_y = 0;
    for (const Particle *particle = particles; particle < particles + count; particle++) {
        const BilinearStencil stencil = make_stencil(wall_flags, stride, particle->position);
        const Float4 fraction = stencil.fraction;
        max_y = maxf(max_y, particle->position.y);
        splat_faces(u_faces + stencil.u_index, stride, fraction[FACE_X], fraction[CENTRE_Y],
                    particle->velocity.x);
        splat_faces(v_faces + stencil.v_index, stride, fraction[CENTRE_X], fraction[FACE_Y],
                    particle->velocity.y);
        splat_density(density, stride, stencil, 1);
    }
    return max_y;
}

/* Returns the height of the highest particle. */
float flip_particles_to_grid(Flip *flip)
{
    const FlipSolver *solver = flip->solver;
    memset(solver->u_faces.accumulators, 0,
           (size_t)solver->active_length * sizeof(FaceAccumulator));
    memset(solver->v_faces.accumulators, 0,
           (size_t)solver->active_length * sizeof(FaceAccumulator));
    memset(solver->particle_density, 0, (size_t)solver->active_length * sizeof(float));
    return splat_particles(solver, flip->particles, flip->particle_count);
}

void flip_splat_other_kinds(const Flip *flip, float *amount, float *excess_density,
                            float *viscosity)
{
    FlipSolver *solver = flip->solver;
    const int stride = solver->stride;
    solver->has_other_kinds = solver->has_viscosity = false;
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++) {
        if (particle->kind == flip->main_kind)
            continue;
        const BilinearStencil stencil =
            make_stencil(solver->wall_flags, stride, particle->position);
        splat_density(amount, stride, stencil, 1);
        splat_density(excess_density, stride, stencil, flip->kind_densities[particle->kind] - 1);
        solver->has_other_kinds = true;
        if (particle->viscosity > 0) {
            splat_density(viscosity, stride, stencil, particle->viscosity);
            solver->has_viscosity = true;
        }
    }
}

/* Applies a 1-2-1 filter along the axis of `faces`. `passable` is 0 for a face that a wall or a
 * body closes, and otherwise 1, so nothing is blurred through such a face. Face i lies between
 * cells i - offset and i. */
HOT static void blur_axis(float *restrict to, const float *from, FaceSet faces, IndexRange range)
{
    const int offset = faces.cell_offset;
    for (int i = range.first; i < range.end; i++)
        to[i] = from[i] + 0.25f * (faces.passable[i] * (from[i - offset] - from[i]) +
                                   faces.passable[i + offset] * (from[i + offset] - from[i]));
}

/* The first pass covers an extra row on each side, because the second pass reads those rows. */
void flip_blur(const FlipSolver *solver, float *to, const float *from, IndexRange range)
{
    blur_axis(solver->scratch, from, solver->u_faces,
              (IndexRange){range.first - solver->stride, range.end + solver->stride});
    blur_axis(to, solver->scratch, solver->v_faces, range);
}

/* Moves a particle less than a cell along one axis. The flags say whether its cell has a wall on
 * the side of lower and of higher coordinates. A particle that is stopped moves only half way to
 * the wall, so that those driven into a corner do not end up at the same point. */
static inline void move_along_axis(float *position, float *velocity, float step, bool has_low_wall,
                                   bool has_high_wall)
{
    const float cell_start = (float)(int)*position, to = *position + step;
    const float allowed = clampf(to, has_low_wall ? cell_start + WALL_GAP : cell_start - 1,
                                 has_high_wall ? cell_start + 1 - WALL_GAP : cell_start + 2);
    if (allowed == to) {
        *position = to;
    } else {
        *position = (*position + allowed) / 2;
        *velocity = allowed > to ? maxf(*velocity, 0) : minf(*velocity, 0);
    }
}

/* Moves a particle along one axis and through one cell at a time, so that it cannot pass through a
 * wall, or between two that touch only at a corner. `length` is the step's Chebyshev length. */
static inline void move_among_walls(const FlipSolver *solver, Particle *particle, Vec2 step,
                                    float length)
{
    const int submoves = (int)(length * SUBMOVES_PER_CELL) + 1;
    const Vec2 submove = vec2_scale(step, 1.0f / submoves);
    for (int i = 0; i < submoves; i++) {
        int wall_flags = solver->wall_flags[flip_cell_index(solver, particle->position)];
        move_along_axis(&particle->position.x, &particle->velocity.x, submove.x,
                        wall_flags & WALL_LEFT, wall_flags & WALL_RIGHT);
        wall_flags = solver->wall_flags[flip_cell_index(solver, particle->position)];
        move_along_axis(&particle->position.y, &particle->velocity.y, submove.y,
                        wall_flags & WALL_BELOW, wall_flags & WALL_ABOVE);
    }
}

/* Returns the (displacement, velocity change) of a face and of the face to its right, each
 * interpolated by the fraction y towards the row above. */
static inline Float4 read_faces(const FaceUpdate *first, int stride, float y)
{
    const Float4 lower = read4(first);
    return lower + (read4(first + stride) - lower) * y;
}

static inline float chebyshev_length(Vec2 step)
{
    return maxf(fabsf(step.x), fabsf(step.y));
}

/* Returns whether a step stops short of a solid that is `clearance` cells away. */
static inline bool fits_clearance(Vec2 step, int clearance)
{
    return (int)(chebyshev_length(step) + CLEARANCE_MARGIN) < clearance;
}

static inline void move_with_collisions(const FlipSolver *solver, const Rigid *rigid,
                                        RigidBins bins, Particle *particle, Vec2 step)
{
    Vec2 to = vec2_add(particle->position, step);
    if (rigid && !rigid_bins_are_clear(bins, particle->position, step) &&
        rigid_collide_moving_point(rigid, particle->position, &to, &particle->velocity) !=
            RIGID_NONE)
        step = vec2_sub(to, particle->position);
    if (fits_clearance(step, solver->wall_clearance[flip_cell_index(solver, particle->position)]))
        particle->position = to;
    else
        move_among_walls(solver, particle, step, chebyshev_length(step));
}

/* Combines the walls and the bodies' bins into one clearance, so that most particles need no test
 * against bodies. */
HOT static void combine_clearances(uint8_t *restrict wall_or_body_clearance,
                                   const FlipSolver *solver, RigidBins bins)
{
    /* This allows only steps of under a cell, which cannot reach a body from an empty bin. */
    enum { MAX_CLEARANCE = 2 };
    const uint8_t *clearance = solver->wall_clearance;
    for (int i = 0, length = solver->array_length; i < length; i++)
        wall_or_body_clearance[i] = clearance[i] < MAX_CLEARANCE ? clearance[i] : MAX_CLEARANCE;
    for (int y = 0; y < bins.size.h; y++)
        for (int x = 0; x < bins.size.w; x++)
            if (bins.heads[y * bins.size.w + x])
                for (int row = y * BROAD_PHASE_BIN_SIZE; row < (y + 1) * BROAD_PHASE_BIN_SIZE;
                     row++)
                    memset(wall_or_body_clearance + row * solver->stride + x * BROAD_PHASE_BIN_SIZE,
                           0, BROAD_PHASE_BIN_SIZE);
}

/* Does the grid-to-particle transfer, and moves the particles. `rigid` is NULL if there are no
 * bodies. flip_ratio is the FLIP/PIC blend: 1 is pure FLIP, and 0 is pure PIC. A face's velocity
 * change is its new velocity minus flip_ratio times its old one. */
HOT static void update_particles(const FlipSolver *solver, const Rigid *rigid, Particle *particles,
                                 int count, float flip_ratio)
{
    const RigidBins bins = rigid ? rigid_bins(rigid) : (RigidBins){0};
    if (rigid)
        combine_clearances(solver->wall_or_body_clearance, solver, bins);
    const int stride = solver->stride;
    const uint8_t *wall_flags = solver->wall_flags,
                  *clearance = rigid ? solver->wall_or_body_clearance : solver->wall_clearance;
    const FaceUpdate *u_faces = solver->u_faces.updates, *v_faces = solver->v_faces.updates;
    for (Particle *particle = particles; particle < particles + count; particle++) {
        const BilinearStencil stencil = make_stencil(wall_flags, stride, particle->position);
        const Float4 fraction = stencil.fraction;
        const Float4 u = read_faces(u_faces + stencil.u_index, stride, fraction[CENTRE_Y]);
        const Float4 v = read_faces(v_faces + stencil.v_index, stride, fraction[FACE_Y]);
        /* In left, right and update, the elements are the displacement in x and y, and then the
         * velocity change in x and y. */
        const Float4 left = {u[0], v[0], u[1], v[1]}, right = {u[2], v[2], u[3], v[3]};
        const Float4 update =
            left + (right - left) * (Float4){fraction[FACE_X], fraction[CENTRE_X], fraction[FACE_X],
                                             fraction[CENTRE_X]};
        const Vec2 step = {update[0], update[1]};
        particle->velocity =
            vec2_add(vec2_scale(particle->velocity, flip_ratio), vec2(update[2], update[3]));
        if (fits_clearance(step, clearance[stencil.cell]))
            particle->position = vec2_add(particle->position, step);
        else
            move_with_collisions(solver, rigid, bins, particle, step);
    }
}

void flip_grid_to_particles(Flip *flip, float flip_ratio)
{
    update_particles(flip->solver, flip->solver->body_coverage.has_bodies ? flip->rigid : NULL,
                     flip->particles, flip->particle_count, flip_ratio);
}

/* Sorts the particles by cell, so that the transfers use the cache well. It is a counting sort. */
void flip_sort_particles(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    memset(solver->scratch_ints, 0, (size_t)solver->array_length * sizeof *solver->scratch_ints);
    for (int i = 0; i < flip->particle_count; i++)
        solver->scratch_ints[flip_cell_index(solver, flip->particles[i].position)]++;
    for (int cell = 0, first = 0; cell < solver->array_length; cell++) {
        const int cell_count = solver->scratch_ints[cell];
        solver->scratch_ints[cell] = first;
        first += cell_count;
    }
    Particle *sorted = solver->sort_buffer;
    for (int i = 0; i < flip->particle_count; i++)
        sorted[solver->scratch_ints[flip_cell_index(solver, flip->particles[i].position)]++] =
            flip->particles[i];
    solver->sort_buffer = flip->particles;
    flip->particles = sorted;
}

double flip_kinetic_energy(const Flip *flip)
{
    double sum = 0;
    for (int i = 0; i < flip->particle_count; i++)
        sum += vec2_dot(flip->particles[i].velocity, flip->particles[i].velocity);
    return sum / (2 * FLIP_PARTICLES_PER_CELL);
}
