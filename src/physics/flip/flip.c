/* One time step of a liquid with a free surface, by the fluid-implicit-particle method (FLIP), as
 * in Zhu and Bridson, "Animating Sand as a Fluid" (2005). It solves
 *
 *     Du/Dt = g - grad p,    div u = 0,    p = 0 at the surface
 *
 * 1. Particles transfer their velocity and density to a staggered (MAC) grid. The surface lies
 *    where the blurred density crosses 1/2.
 * 2. Forces act on the grid, and a pressure projection removes the divergence (pressure.c).
 * 3. Such steps lose volume, so a second solve finds a displacement that restores the density.
 *    It changes only positions, and so adds no kinetic energy.
 * 4. Particles take back the change in velocity, and move with the grid's velocity.
 *
 * Bodies (coupling.c), trapped air (air.c) and other liquids (mixture.c) only change the matrix of
 * the solves. Thick liquids add a solve of their own (viscosity.c). None of these costs anything
 * when it is absent.
 *
 * Units are cells and seconds, and the density is 1. A step is stable while it resolves the
 * shortest surface wave, g dt^2 < 1, and is accurate while the liquid crosses only a few cells.
 *
 * The arrays are flat. u[i] is on the left face of cell i and v[i] is on its lower face, so face i
 * lies between cells i - offset and i. Loops stop at active_length, which leaves out the air above
 * the liquid. Masks are floats: `open` is 0 at walls, and `accessible` is also 0 inside bodies. A
 * face's uncovered_fraction is the part that no body covers. */
#include "internal.h"

#include "slosh/base/cpu.h"

#include <string.h>

static const float CFL_NUMBER = 2.5f;        /* cells that the liquid may cross in a step */
static const float MAX_G_DT_SQUARED = 0.25f; /* cells; resolves the shortest surface wave */
static const float MAX_SHIFT = 0.5f;         /* cells per step, for the density correction */
static const float NEIGHBOUR_WEIGHT = 1e-4f; /* matters only for a face with no particles near */
/* The paddle is a disc that drags the liquid along. It has its full effect within this fraction of
 * its radius. */
static const float PADDLE_CORE_FRACTION = 0.5f;
static const float MIN_DIVISOR = 1e-9f;
enum { STEPS_PER_SORT = 24 }; /* steps between sorts of the particles */
/* The rows above the highest particle that splatting, blurring and extrapolation can affect. */
enum { HEADROOM_ROWS = 5 };

HOT static void mark_liquid_cells(float *restrict is_liquid, const float *liquid_fraction,
                                  const float *open, int length)
{
    for (int i = 0; i < length; i++)
        is_liquid[i] = liquid_fraction[i] > FLIP_SURFACE_FRACTION ? open[i] : 0;
}

/* Divides momentum by mass. A face with no particles near takes the velocity of the faces above
 * and below it. */
HOT static void compute_face_velocities(float *restrict velocity, const FaceAccumulator *sums,
                                        int stride, int length)
{
    for (int i = 0; i < length; i++) {
        const FaceAccumulator below = sums[i - stride], above = sums[i + stride];
        velocity[i] =
            (sums[i].momentum + NEIGHBOUR_WEIGHT * (below.momentum + above.momentum)) /
            maxf(sums[i].mass + NEIGHBOUR_WEIGHT * (below.mass + above.mass), MIN_DIVISOR);
    }
}

/* Finds the liquid cells, and the faces' old_velocity (before forces and pressure), from the
 * particles. Returns the active_length that the liquid needs now. dirty_length is the length that
 * the previous step wrote to. This step's loops go on to it if it is greater, to clear what was
 * left there. */
static int transfer_to_grid(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    flip_coverage_update(flip); /* finds what bodies cover of each cell and face */
    const float highest_particle = flip_particles_to_grid(flip);
    const int liquid_length =
        min_int(((int)highest_particle + HEADROOM_ROWS) * solver->stride, solver->array_length);
    solver->active_length = solver->dirty_length = max_int(liquid_length, solver->dirty_length);
    flip_blur(solver, flip->liquid_fraction.data, solver->particle_density,
              (IndexRange){0, solver->active_length});
    flip_mixture_update(flip);
    /* Beside a body, the fraction must be of the space that the body leaves. */
    if (solver->body_coverage.has_bodies)
        flip_coverage_correct_fraction(flip);
    mark_liquid_cells(solver->is_liquid, flip->liquid_fraction.data, solver->accessible,
                      solver->active_length);
    compute_face_velocities(solver->u_faces.old_velocity, solver->u_faces.accumulators,
                            solver->stride, solver->active_length);
    compute_face_velocities(solver->v_faces.old_velocity, solver->v_faces.accumulators,
                            solver->stride, solver->active_length);
    return liquid_length;
}

/* The drag takes away `drag_fraction` of a velocity, but no more than max_loss. A thick liquid has
 * none, since its viscosity is solved. */
HOT static void accelerate(float *restrict velocity, const float *old_velocity,
                           const float *viscosity, int length, float drag_fraction, float max_loss,
                           float velocity_gain, float speed_limit)
{
    for (int i = 0; i < length; i++) {
        const float loss =
            clampf(old_velocity[i] * (viscosity[i] > 0 ? 0 : drag_fraction), -max_loss, max_loss);
        velocity[i] = clampf(old_velocity[i] - loss + velocity_gain, -speed_limit, speed_limit);
    }
}

/* Blends one velocity component towards the paddle's `speed`. `offset` is the position of the
 * grid's sample (0, 0). */
static void apply_paddle(Grid velocity, Vec2 offset, const Paddle *paddle, float speed, float dt)
{
    const Size size = {velocity.w, velocity.h};
    const Vec2 centre = vec2_sub(paddle->position, offset);
    const CellRange range = cell_range_touching(box_sized(size.w, size.h), size,
                                                box_around(centre, centre, paddle->radius));
    const float blend = 1 - expf(-paddle->drag_rate * dt);
    for (int y = range.y0; y < range.y1; y++) {
        float *row = grid_row(velocity, y);
        for (int x = range.x0; x < range.x1; x++) {
            const float distance = vec2_distance(vec2(x, y), centre) / paddle->radius;
            row[x] = lerp(row[x], speed, blend * smoothstep(1, PADDLE_CORE_FRACTION, distance));
        }
    }
}

/* Computes how far particles move at each face: with the velocity, plus the density correction,
 * which is down the gradient of `potential`. pressure_coefficient is the face's weight in the
 * matrix of the pressure solve. */
HOT static void compute_displacement(float *restrict displacement, const float *potential,
                                     FaceSet faces, int length, float dt)
{
    for (int i = 0, offset = faces.cell_offset; i < length; i++) {
        const float shift =
            faces.open[i] * faces.pressure_coefficient[i] * (potential[i - offset] - potential[i]);
        displacement[i] = faces.velocity[i] * dt + clampf(shift, -MAX_SHIFT, MAX_SHIFT);
    }
}

/* Marks the faces whose velocity the projection has set: the uncovered faces of liquid cells. */
HOT static void mark_known(float *restrict known, const float *is_liquid, FaceSet faces, int length)
{
    for (int i = 0, offset = faces.cell_offset; i < length; i++) {
        const float beside_liquid = maxf(is_liquid[i], is_liquid[i - offset]);
        known[i] = faces.uncovered_fraction[i] > 0 ? beside_liquid : 0;
    }
}

/* Extrapolates values by one face into the air, because particles at the surface interpolate from
 * those faces too. scratch_mask must hold the result of mark_known. */
HOT static void extrapolate(float *restrict result, const float *values, const FlipSolver *solver,
                            FaceSet faces)
{
    const float *known = solver->scratch_mask;
    for (int i = 0, length = solver->active_length, stride = solver->stride; i < length; i++) {
        const float count = known[i - 1] + known[i + 1] + known[i - stride] + known[i + stride];
        const float sum = known[i - 1] * values[i - 1] + known[i + 1] * values[i + 1] +
                          known[i - stride] * values[i - stride] +
                          known[i + stride] * values[i + stride];
        const float value = values[i], neighbour_mean = faces.open[i] * sum / maxf(count, 1);
        result[i] = count * (1 - known[i]) > 0 ? neighbour_mean : value;
    }
}

/* Fills in `updates`, which is what each face gives to the particles: a distance to move, and a
 * velocity to add to flip_ratio times their own. Returns the liquid's highest speed. That is found
 * as a maximum of bit patterns, because non-negative floats sort as their bits do, and the compiler
 * can vectorise a maximum of integers. */
HOT static float fill_face_updates(FaceUpdate *restrict updates, const FlipSolver *solver,
                                   FaceSet faces, float flip_ratio)
{
    union {
        float speed;
        int32_t bits;
    } face, max = {0};
    for (int i = 0, length = solver->active_length; i < length; i++) {
        updates[i].displacement = solver->displacement[i];
        updates[i].velocity_change = faces.velocity[i] - flip_ratio * faces.old_velocity[i];
        face.speed = fabsf(faces.velocity[i]) * solver->scratch_mask[i];
        max.bits = max_int(max.bits, face.bits);
    }
    return max.speed;
}

static void apply_forces(Flip *flip, const FlipForces *forces, float dt)
{
    const FlipSolver *solver = flip->solver;
    const float drag_fraction = 1 - expf(-forces->drag_rate * dt);
    const float max_loss =
        forces->max_drag_deceleration > 0 ? forces->max_drag_deceleration * dt : INFINITY;
    accelerate(flip->u.data, solver->u_faces.old_velocity, flip->viscosity.data,
               solver->active_length, drag_fraction, max_loss, forces->gravity.x * dt,
               forces->speed_limit);
    accelerate(flip->v.data, solver->v_faces.old_velocity, flip->viscosity.data,
               solver->active_length, drag_fraction, max_loss, forces->gravity.y * dt,
               forces->speed_limit);
    if (forces->wall_viscosity > 0)
        flip_walls_apply_friction(solver, forces->wall_viscosity, dt);
    if (forces->wall_viscosity > 0 && solver->body_coverage.has_bodies)
        flip_coupling_apply_friction(flip, forces->wall_viscosity, dt);
    if (forces->paddle.drag_rate > 0) {
        apply_paddle(flip->u, vec2(0, 0.5f), &forces->paddle, forces->paddle.velocity.x, dt);
        apply_paddle(flip->v, vec2(0.5f, 0), &forces->paddle, forces->paddle.velocity.y, dt);
    }
    if (solver->has_viscosity) {
        flip_apply_viscosity(flip, solver->u_faces, dt);
        flip_apply_viscosity(flip, solver->v_faces, dt);
    }
}

/* Prepares the grid-to-particle transfer for u or for v, and returns its highest speed. */
static float prepare_face_updates(const Flip *flip, FaceSet faces, float flip_ratio, float dt)
{
    const FlipSolver *solver = flip->solver;
    mark_known(solver->scratch_mask, solver->is_liquid, faces, solver->active_length);
    compute_displacement(solver->scratch, solver->density_shift_potential, faces,
                         solver->active_length, dt);
    extrapolate(solver->displacement, solver->scratch, solver, faces);
    memcpy(solver->scratch, faces.velocity, (size_t)solver->active_length * sizeof(float));
    extrapolate(faces.velocity, solver->scratch, solver, faces);
    if (solver->body_coverage.has_bodies)
        flip_coupling_set_solid_faces(flip, faces, dt);
    return fill_face_updates(faces.updates, solver, faces, flip_ratio);
}

static void step_bodies_alone(Flip *flip, const FlipForces *forces, float dt)
{
    const RigidForces body_forces = flip_body_forces(forces);
    rigid_step(flip->rigid, &body_forces, dt);
}

/* Does the stages that the head of this file lists. flip_project also moves the bodies. */
static void take_step(Flip *flip, const FlipForces *forces, bool stays_dry, float dt)
{
    FlipSolver *solver = flip->solver;
    /* The fraction of its difference from the grid that a particle keeps: 1 is FLIP, 0 is PIC. */
    const float flip_ratio = expf(-forces->pic_blend_rate * dt);
    if (++solver->step_count % STEPS_PER_SORT == 0)
        flip_sort_particles(flip);
    solver->dirty_length = transfer_to_grid(flip);
    if (forces->traps_air)
        flip_air_find_pockets(flip, forces);
    else
        flip_air_forget_pockets(flip);
    const int pocket_length = flip_air_prepare_pockets(flip, forces, dt);
    solver->dirty_length = max_int(solver->dirty_length, pocket_length);
    solver->active_length = max_int(solver->active_length, solver->dirty_length);
    if (stays_dry && pocket_length == 0) {
        solver->dirty_length = solver->active_length; /* this step clears nothing */
        step_bodies_alone(flip, forces, dt);
        return;
    }
    if (solver->has_other_kinds)
        flip_mixture_separate(flip, forces->gravity, dt);
    apply_forces(flip, forces, dt);
    flip_project(flip, forces, dt);
    flip_solve_density_correction(flip);
    const float max_u = prepare_face_updates(flip, solver->u_faces, flip_ratio, dt);
    flip->max_speed = maxf(max_u, prepare_face_updates(flip, solver->v_faces, flip_ratio, dt));
    flip_grid_to_particles(flip, flip_ratio);
}

/* Velocities are those at the middle of a step (leapfrog), so gravity acts for half of the previous
 * step and half of this one. That is skipped if there are bodies, because their ropes and contacts
 * would feel the varying gravity as a jolt. */
void flip_step(Flip *flip, const FlipForces *forces, float dt)
{
    FlipSolver *solver = flip->solver;
    const bool was_dry = solver->is_dry;
    solver->is_dry = flip->particle_count == 0;
    const bool stays_dry = was_dry && solver->is_dry && flip->rigid;
    if (stays_dry && !forces->tracks_dry_air) {
        flip_air_forget_pockets(flip);
        step_bodies_alone(flip, forces, dt);
        solver->last_dt = dt;
        return;
    }
    const bool has_bodies = flip->rigid && flip->rigid->body_count > 0;
    const float gravity_scale = has_bodies ? 1 : (solver->last_dt + dt) / (2 * dt);
    FlipForces scaled = *forces;
    scaled.gravity = vec2_scale(forces->gravity, gravity_scale);
    take_step(flip, &scaled, stays_dry, dt);
    /* Undo the scaling in the pressure, so that it does not vary with the lengths of the steps. */
    for (int i = 0; gravity_scale != 1 && i < solver->active_length; i++)
        flip->pressure.data[i] /= gravity_scale;
    solver->last_dt = dt;
}

/* Brings the grids up to date with the particles, without taking a step. */
void flip_update_grids(Flip *flip)
{
    const FlipSolver *solver = flip->solver;
    transfer_to_grid(flip);
    memcpy(flip->u.data, solver->u_faces.old_velocity,
           (size_t)solver->active_length * sizeof(float));
    memcpy(flip->v.data, solver->v_faces.old_velocity,
           (size_t)solver->active_length * sizeof(float));
}

float flip_max_time_step(const Flip *flip, Vec2 gravity)
{
    const float max_speed = maxf(flip->max_speed, flip->rigid ? flip->rigid->max_speed : 0);
    return minf(CFL_NUMBER / maxf(max_speed, MIN_DIVISOR),
                sqrtf(MAX_G_DT_SQUARED / maxf(vec2_length(gravity), MIN_DIVISOR)));
}

Vec2 flip_velocity_at(const Flip *flip, Vec2 point)
{
    return vec2(grid_lerp(flip->u, point.x, point.y - 0.5f),
                grid_lerp(flip->v, point.x - 0.5f, point.y));
}

/* rest_density is the fraction of a cell that walls and bodies leave for liquid.
 * flip_volume_fraction converts a blurred liquid_fraction to the fraction that is under the
 * surface. */
double flip_volume(const Flip *flip)
{
    double volume = 0;
    for (int i = 0; i < flip->solver->active_length; i++)
        volume +=
            flip->solver->rest_density[i] * flip_volume_fraction(flip->liquid_fraction.data[i]);
    return volume;
}
