/* The two Poisson solves of the FLIP liquid. Lengths are in cells and times are in seconds.
 *
 *     pressure projection:  div(c grad p) = div u / dt,         then u -= dt c grad p
 *     density correction:   div(c grad q) = -density error,     then x -= c grad q
 *
 * They share one matrix. The solution is zero at the free surface, by the ghost fluid method: the
 * coefficient c of a face is 1 / density, or 1 / (density * theta) if the surface lies between its
 * two cells, at theta cells from the centre of the liquid one. The second solve is like that of
 * Kugelstadt et al., "Implicit Density Projection for Volume Conserving Liquids" (2019).
 *
 * The arrays are flat, and face i lies between cells i - cell_offset and i. Loops stop at
 * active_length, which leaves out the air above the liquid. These are floats from 0 to 1:
 *
 *   open                0 for a wall cell and for its faces
 *   passable            0 for a face that a wall or a body closes
 *   uncovered_fraction  the fraction of a face that no body covers
 *   leaving_ceiling     1 for a ceiling's face that the liquid is falling away from
 *   fraction            how full of liquid a cell is
 *   rest_density        the fraction of a cell that walls and bodies leave for liquid
 *
 * Each pocket of trapped air adds one unknown (air_pressure.c). A FaceSet holds the arrays for all
 * the faces that cross one axis.
 * Liquid is separating at a wall's face where leaving_ceiling is 1. HOT also compiles a function
 * for AVX2, and FOR_LANES is a loop that is rounded up to whole SIMD vectors. */
#include "internal.h"

#include "physics/lanes.h"
#include "slosh/base/cpu.h"

#include <string.h>

static const float MIN_SURFACE_DISTANCE = 0.02f; /* cells from a liquid cell's centre */
/* A wall is a ceiling if the cosine between gravity and its outward normal exceeds this. */
static const float MIN_CEILING_COSINE = 0.3f;
/* The divergence that may remain in any cell, per second: a constant, plus a fraction of the
 * highest speed. */
static const float DIVERGENCE_TOLERANCE = 0.02f;
static const float RELATIVE_DIVERGENCE_TOLERANCE = 0.02f;
static const float DENSITY_CORRECTION_GAIN = 0.5f; /* the fraction of an error corrected per step */
static const float DENSITY_TOLERANCE = 0.02f;      /* a fraction of the rest density */
/* Projected speeds are clamped to this multiple of FlipForces.speed_limit. No pressure can satisfy
 * liquid that is being crushed, and without a clamp the error would grow as the steps shrank. */
static const float SPEED_CLAMP_FACTOR = 1.5f;
/* Liquid that a seal shuts in has no surface to fix its pressure. So each of its cells is tied to
 * its last pressure with this weight, and its volume is restored at this rate per second. */
static const float SEALED_LIQUID_WEIGHT = 1e-3f, SEALED_RESTORE_RATE = 2;
static const float MIN_DIVISOR = 1e-9f;
enum { PRESSURE_ITERATIONS = 10 };
enum { COUPLED_ITERATIONS = 24 }; /* for the pressure, with bodies or pockets */
enum { DENSITY_ITERATIONS = 1 };  /* enough, since the next step sees any error that remains */

/* Sets each face's coefficient: 1 between liquid cells, and 1 / theta where the surface lies theta
 * cells from the liquid cell's centre. On a wall it is 0, or 2 if the liquid is separating, which
 * puts the surface on the wall itself. */
HOT static void compute_coefficients(float *restrict coefficient, const FlipSolver *solver,
                                     FaceSet faces, const float *fraction)
{
    const float *is_liquid = solver->is_liquid;
    for (int i = 0, length = solver->active_length, offset = faces.cell_offset; i < length; i++) {
        /* A depth is in cells below the surface, and is negative in the air. */
        const float depth_a = flip_surface_depth(fraction[i - offset]),
                    depth_b = flip_surface_depth(fraction[i]);
        const float depth_difference = fabsf(depth_a - depth_b),
                    liquid_sides = is_liquid[i - offset] + is_liquid[i];
        const float inv_theta =
            depth_difference /
            maxf(maxf(depth_a, depth_b), MIN_SURFACE_DISTANCE * depth_difference + MIN_DIVISOR);
        /* liquid_sides / 2 is 1 inside the liquid, and 0 in the air. */
        const float open_coefficient = liquid_sides == 1 ? inv_theta : liquid_sides / 2;
        coefficient[i] =
            lerp(2 * faces.leaving_ceiling[i] * liquid_sides, open_coefficient, faces.passable[i]);
    }
}

/* Stops all flow into walls. Spray (particles in a cell that counts as air) may move away from a
 * wall, but liquid may do so only where it is separating. wall_normal is 1 or -1 on a wall's face,
 * pointing out of the wall, and 0 elsewhere. */
HOT static void apply_wall_condition(float *restrict velocity, const FlipSolver *solver,
                                     FaceSet faces)
{
    const float *is_liquid = solver->is_liquid, *open = solver->open;
    for (int i = 0, length = solver->active_length, offset = faces.cell_offset; i < length; i++) {
        const float wall_normal = open[i] - open[i - offset], speed = velocity[i];
        const float leaving =
            wall_normal * maxf(wall_normal * speed, 0) * (1 - is_liquid[i - offset] - is_liquid[i]);
        const bool is_open_or_separating = faces.open[i] + faces.pressure_coefficient[i] > 0;
        velocity[i] = is_open_or_separating ? speed : leaving;
    }
}

/* Computes each face's weight in the matrix. */
HOT static void compute_weights(float *restrict weights, const FlipSolver *solver, FaceSet faces)
{
    for (int i = 0, length = solver->active_length + solver->stride; i < length; i++)
        weights[i] = faces.uncovered_fraction[i] * faces.pressure_coefficient[i];
}

/* Fills in the Poisson matrix. A face between two cells of liquid couples them. A face to any
 * other cell is a boundary where the solution is zero, and adds to the diagonal. */
HOT static void build_matrix(const FlipSolver *solver, const float *u_weights,
                             const float *v_weights)
{
    const Poisson *poisson = &solver->poisson;
    const int stride = solver->stride, width = poisson->dirichlet_weight.w;
    for (int y = 0; y < min_int(solver->active_length / stride, poisson->dirichlet_weight.h); y++) {
        float *restrict left = grid_row(poisson->left_weight, y);
        float *restrict below = grid_row(poisson->lower_weight, y);
        float *restrict dirichlet = grid_row(poisson->dirichlet_weight, y);
        const float *in = solver->is_liquid + y * stride;
        const float *u = u_weights + y * stride, *v = v_weights + y * stride;
        for (int x = 0; x < width; x++)
            left[x] = u[x] * in[x] * in[x - 1];
        for (int x = 0; x < width; x++)
            below[x] = v[x] * in[x] * in[x - stride];
        for (int x = 0; x < width; x++)
            dirichlet[x] =
                in[x] * (u[x] * (1 - in[x - 1]) + u[x + 1] * (1 - in[x + 1]) +
                         v[x] * (1 - in[x - stride]) + v[x + stride] * (1 - in[x + stride]));
    }
}

static void copy_rows(Grid to, Grid from)
{
    for (int y = 0; y < to.h; y++)
        memcpy(grid_row(to, y), grid_row(from, y), (size_t)to.w * sizeof(float));
}

/* Only faces of liquid cells carry flux. Trapped air has no velocity of its own, and any velocity
 * on its faces is that of spray. */
HOT static void compute_flux(float *restrict flux, const FlipSolver *solver, FaceSet faces)
{
    const float *is_liquid = solver->is_liquid;
    for (int i = 0, length = solver->active_length + solver->stride, offset = faces.cell_offset;
         i < length; i++)
        flux[i] = faces.uncovered_fraction[i] * faces.velocity[i] *
                  maxf(is_liquid[i - offset], is_liquid[i]);
}

/* `u` and `v` are the fluxes through the faces. This also zeroes the pressure outside the solve,
 * since the previous pressure is the initial guess. */
HOT static void compute_pressure_rhs(const FlipSolver *solver, const float *u, const float *v,
                                     float *restrict pressure, float dt)
{
    float *restrict rhs = solver->rhs;
    const float *is_liquid = solver->is_liquid;
    const float inv_dt = 1 / dt;
    FOR_LANES (i, solver->active_length) {
        const float inflow = u[i] - u[i + 1] + v[i] - v[i + solver->stride];
        rhs[i] = is_liquid[i] * inflow * inv_dt;
        pressure[i] *= is_liquid[i];
    }
}

/* Sets the Dirichlet weight of the cells that scratch_mask marks. */
static void tie_sealed_liquid(Flip *flip, float weight)
{
    FlipSolver *solver = flip->solver;
    for (int y = 0; y < flip->size.h; y++)
        for (int x = 0; x < flip->size.w; x++)
            if (solver->scratch_mask[y * solver->stride + x] > 0)
                grid_row(solver->poisson.dirichlet_weight, y)[x] = weight;
    poisson_prepare(&solver->poisson);
}

/* Lets shut-in liquid carry any pressure, as in a hydraulic press. The density correction cannot
 * push a piston back, so the mean error of the density is corrected here. Returns whether there is
 * any such liquid. */
static bool prepare_sealed_liquid(Flip *flip, float dt)
{
    FlipSolver *solver = flip->solver;
    if (!solver->body_coverage.has_seals ||
        !poisson_mark_sealed(&solver->poisson, flip_array_as_grid(flip, solver->scratch_mask)))
        return false;
    const Grid error = flip_array_as_grid(flip, solver->scratch);
    for (int i = 0; i < solver->active_length; i++)
        error.data[i] = solver->particle_density[i] - solver->rest_density[i];
    poisson_subtract_sealed_means(&solver->poisson, error);
    for (int i = 0; i < solver->active_length; i++) {
        if (solver->is_liquid[i] == 0 || solver->scratch_mask[i] == 0)
            continue;
        const float mean = solver->particle_density[i] - solver->rest_density[i] - error.data[i];
        solver->rhs[i] +=
            SEALED_LIQUID_WEIGHT * flip->pressure.data[i] + SEALED_RESTORE_RATE * mean / dt;
    }
    tie_sealed_liquid(flip, SEALED_LIQUID_WEIGHT);
    return true;
}

/* The part of the matrix that does not fit the grid: how bodies and pockets yield. */
static void add_coupling_term(const void *context, Grid pressure, float factor, Grid sum)
{
    flip_coupling_add_term(context, pressure, factor, sum);
    flip_air_add_term(context, pressure, factor, sum);
}

static void solve_pressure(Flip *flip, const FlipForces *forces, float dt)
{
    FlipSolver *solver = flip->solver;
    Poisson *poisson = &solver->poisson;
    const RigidForces body_forces = flip_body_forces(forces);
    compute_flux(solver->scratch, solver, solver->u_faces);
    compute_flux(solver->second_scratch, solver, solver->v_faces);
    compute_pressure_rhs(solver, solver->scratch, solver->second_scratch, flip->pressure.data, dt);
    flip_air_add_to_rhs(flip, forces, dt);
    const bool has_sealed_liquid = prepare_sealed_liquid(flip, dt);
    const bool moves_bodies =
        solver->body_coverage.has_bodies && flip_coupling_begin_solve(flip, &body_forces, dt);
    copy_rows(poisson->rhs, flip_array_as_grid(flip, solver->rhs));
    copy_rows(poisson->solution, flip->pressure);
    const bool is_coupled = moves_bodies || solver->air.surface_face_count > 0;
    const float tolerance = DIVERGENCE_TOLERANCE + RELATIVE_DIVERGENCE_TOLERANCE * flip->max_speed;
    poisson_solve_warm_with_term(
        poisson, (PoissonTerm){is_coupled ? add_coupling_term : NULL, flip}, tolerance / dt,
        is_coupled ? COUPLED_ITERATIONS : PRESSURE_ITERATIONS);
    poisson_zero_sealed_minima(poisson); /* in a full, sealed vessel the lowest pressure is 0 */
    copy_rows(flip->pressure, poisson->solution);
    flip_air_store_pressures(flip);
    if (has_sealed_liquid)
        tie_sealed_liquid(flip, 0);
}

/* Subtracts the pressure gradient, and updates `leaving_ceiling`. Where liquid pulls on a ceiling,
 * that face becomes a free surface until the liquid presses on it again. `down` is the component of
 * gravity's unit vector along this axis. */
HOT static void apply_pressure(float *restrict velocity, float *restrict leaving_ceiling,
                               const Flip *flip, FaceSet faces, float down, float speed_limit,
                               float dt)
{
    const float *open = flip->solver->open, *pressure = flip->pressure.data;
    for (int i = 0, length = flip->solver->active_length, offset = faces.cell_offset; i < length;
         i++) {
        const float wall_normal = open[i] - open[i - offset],
                    coefficient = faces.pressure_coefficient[i];
        const float speed = velocity[i] - dt * coefficient * (pressure[i] - pressure[i - offset]);
        const float suction = -(pressure[i] + pressure[i - offset]);
        /* A wall's face has a coefficient only if it is already separating. */
        const float pull = coefficient > 0 ? wall_normal * speed : suction;
        /* Both must be positive: the wall is a ceiling, and the liquid pulls away from it. */
        leaving_ceiling[i] = minf(wall_normal * down - MIN_CEILING_COSINE, pull) > 0 ? 1 : 0;
        velocity[i] = wall_normal * speed < 0 ? 0 : clampf(speed, -speed_limit, speed_limit);
    }
}

/* Liquid separates from a ceiling only where air can take its place. `is_ventilated` is 1 in the
 * cells that air from the atmosphere can enter. */
HOT static void restrict_to_ventilated(float *restrict leaving_ceiling, const float *is_ventilated,
                                       int offset, int length)
{
    for (int i = 0; i < length; i++)
        leaving_ceiling[i] *= maxf(is_ventilated[i - offset], is_ventilated[i]);
}

static void prepare_faces(const Flip *flip, const FlipForces *forces, FaceSet faces)
{
    const FlipSolver *solver = flip->solver;
    if (forces->traps_air)
        restrict_to_ventilated(faces.leaving_ceiling, solver->scratch_mask, faces.cell_offset,
                               solver->active_length);
    compute_coefficients(faces.pressure_coefficient, solver, faces, flip->liquid_fraction.data);
    if (solver->has_other_kinds)
        flip_mixture_scale_coefficients(flip, faces);
    apply_wall_condition(faces.velocity, solver, faces);
}

/* Makes the velocity divergence-free. The pressure also pushes the bodies, so this steps them. */
void flip_project(Flip *flip, const FlipForces *forces, float dt)
{
    FlipSolver *solver = flip->solver;
    const FaceSet u_faces = solver->u_faces, v_faces = solver->v_faces;
    const Vec2 down =
        vec2_scale(forces->gravity, 1 / maxf(vec2_length(forces->gravity), MIN_DIVISOR));
    const RigidForces body_forces = flip_body_forces(forces);
    if (forces->traps_air) /* prepare_faces reads is_ventilated from scratch_mask */
        flip_air_mark_ventilated(flip, forces->gravity, solver->scratch_mask);
    prepare_faces(flip, forces, u_faces);
    prepare_faces(flip, forces, v_faces);
    compute_weights(solver->scratch, solver, u_faces);
    compute_weights(solver->second_scratch, solver, v_faces);
    build_matrix(solver, solver->scratch, solver->second_scratch);
    flip_air_add_to_matrix(flip, forces, solver->scratch, solver->second_scratch, dt);
    poisson_prepare(&solver->poisson);
    const float limit = SPEED_CLAMP_FACTOR * forces->speed_limit;
    if (flip->max_speed >= limit) /* after clamping, the previous pressure is a poor first guess */
        grid_fill(flip->pressure, 0);
    solve_pressure(flip, forces, dt);
    apply_pressure(u_faces.velocity, u_faces.leaving_ceiling, flip, u_faces, down.x, limit, dt);
    apply_pressure(v_faces.velocity, v_faces.leaving_ceiling, flip, v_faces, down.y, limit, dt);
    if (solver->body_coverage.has_bodies)
        flip_coupling_apply_pressure(flip);
    if (flip->rigid)
        rigid_step(flip->rigid, &body_forces, dt);
    flip_air_advance_volumes(flip, dt);
}

/* Computes the density error to correct. Near the surface, two kinds of error are faded out. A low
 * density there only means that the cell is partly air. A high density next to a body only means
 * that a film of liquid lies on it, and a film that was lifted off would fall back, without end. */
HOT static void compute_density_rhs(const FlipSolver *solver, const float *fraction)
{
    float *restrict rhs = solver->rhs;
    const float *u_passable = solver->u_faces.passable, *v_passable = solver->v_faces.passable;
    const float *density = solver->particle_density, *is_liquid = solver->is_liquid,
                *rest_density = solver->rest_density;
    const int stride = solver->stride;
    FOR_LANES (i, solver->active_length) {
        const float air_x =
            maxf(u_passable[i] * (1 - fraction[i - 1]), u_passable[i + 1] * (1 - fraction[i + 1]));
        const float air_y = maxf(v_passable[i] * (1 - fraction[i - stride]),
                                 v_passable[i + stride] * (1 - fraction[i + stride]));
        /* This is 0 if a neighbour is at least half air, and 1 if all are under a quarter air. */
        const float submerged = saturate(2 - 4 * maxf(air_x, air_y));
        const float density_error = clampf(density[i] - rest_density[i], -1, 1);
        const float compression = maxf(density_error - (1 - rest_density[i]) * (1 - submerged), 0);
        rhs[i] = is_liquid[i] * DENSITY_CORRECTION_GAIN *
                 (density_error > 0 ? compression : density_error * submerged * submerged);
    }
}

/* Solves for q, which is density_shift_potential, with the matrix that flip_project has built. */
void flip_solve_density_correction(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    compute_density_rhs(solver, flip->liquid_fraction.data);
    copy_rows(solver->poisson.rhs, flip_array_as_grid(flip, solver->rhs));
    poisson_solve(&solver->poisson, DENSITY_TOLERANCE, DENSITY_ITERATIONS);
    copy_rows(flip_array_as_grid(flip, solver->density_shift_potential), solver->poisson.solution);
}
