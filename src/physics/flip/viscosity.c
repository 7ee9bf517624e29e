/* The viscosity of thick liquids in the FLIP solver, by an implicit step for each component u of
 * the velocity:
 *
 *     m (u - u_before) = dt div(viscosity grad u)
 *
 * m is the fraction of a face's cell that liquid fills, so the surface is free of stress. Walls and
 * bodies have no slip. Gravity has already been added to u_before, and the pressure that balances
 * it has not. So the last step's pressure gradient is subtracted first and restored afterwards, or
 * the walls would seem to carry the liquid's weight.
 *
 * Lengths are in cells. The Poisson solver takes face i as its cell i. */
#include "internal.h"

static const float MIN_MASS = 0.02f;    /* a face with less liquid is air */
static const float MIN_APERTURE = 0.5f; /* a face that bodies leave less open is solid */
enum { ITERATIONS = 3 };

typedef struct {
    const Flip *flip;
    FaceSet faces;
    float dt;
    float *masses;    /* m at each face, or 0 if it is not in the solve */
    float *diffusion; /* dt times the viscosity at each face, reduced where it is mostly air */
    int *bodies;      /* 1 + the index of the body that covers each face, or 0 */
} ViscousSolve;

static bool is_u(FaceSet faces)
{
    return faces.cell_offset == 1;
}

static bool is_solid(FaceSet faces, int face)
{
    return faces.open[face] == 0 || faces.uncovered_fraction[face] < MIN_APERTURE;
}

static Vec2 face_centre(const ViscousSolve *solve, int face)
{
    const int stride = solve->flip->solver->stride, x = face % stride, y = face / stride;
    return is_u(solve->faces) ? vec2(x, y + 0.5f) : vec2(x + 0.5f, y);
}

static void find_masses(const ViscousSolve *solve)
{
    const Flip *flip = solve->flip;
    const FaceSet faces = solve->faces;
    const float *viscosity = flip->viscosity.data, *other = flip->other_fraction.data;
    for (int i = 0; i < flip->solver->array_length; i++) {
        solve->masses[i] = solve->diffusion[i] = 0;
        solve->bodies[i] = 0;
        const int before = i - faces.cell_offset;
        if (i >= flip->solver->active_length || viscosity[i] + viscosity[before] == 0)
            continue;
        const float mass = minf(faces.accumulators[i].mass / FLIP_PARTICLES_PER_CELL, 1);
        if (mass < MIN_MASS || is_solid(faces, i))
            continue;
        /* Smoothing spreads the viscosity into any water beside it, and this takes that back. */
        const float purity = maxf(other[i], other[before]);
        solve->masses[i] = mass;
        solve->diffusion[i] =
            solve->dt * maxf(viscosity[i], viscosity[before]) * purity * purity * minf(2 * mass, 1);
    }
}

static void find_bodies(const ViscousSolve *solve)
{
    const FlipSolver *solver = solve->flip->solver;
    const BodyCoverage *coverage = &solver->body_coverage;
    for (int body = 0; coverage->has_bodies && body < coverage->body_slots; body++) {
        const CutCellRange cells = cut_cells_of_body(coverage, body);
        for (const CutCell *cut = cells.first; cut < cells.end; cut++)
            for (int side = 0; side < 2; side++)
                if (cut->face_coverage[(is_u(solve->faces) ? 0 : 2) + side] > 0)
                    solve->bodies[cut_cell_index(solver, cut) + side * solve->faces.cell_offset] =
                        1 + body;
    }
}

static float solid_velocity(const ViscousSolve *solve, int face)
{
    if (solve->bodies[face] == 0)
        return 0;
    const Vec2 velocity = rigid_velocity_at(&solve->flip->rigid->bodies[solve->bodies[face] - 1],
                                            face_centre(solve, face));
    return is_u(solve->faces) ? velocity.x : velocity.y;
}

/* Returns the weight that ties a face to the one at `offset` from it, or 0 if that is not solid. A
 * face that lies inside a wall is half a cell beyond its surface. */
static float solid_weight(const ViscousSolve *solve, int face, int offset)
{
    if (!is_solid(solve->faces, face + offset))
        return 0;
    const float *accessible = solve->flip->solver->accessible + face + offset;
    const bool is_inside_wall =
        !solve->bodies[face + offset] && accessible[0] + accessible[-solve->faces.cell_offset] == 0;
    return solve->diffusion[face] * (is_inside_wall ? 2 : 1);
}

/* The change of velocity that the last step's pressure would make. */
static float pressure_change(const ViscousSolve *solve, int face)
{
    const float *pressure = solve->flip->pressure.data;
    return solve->dt * solve->faces.pressure_coefficient[face] *
           (pressure[face - solve->faces.cell_offset] - pressure[face]);
}

static void build_equations(const ViscousSolve *solve)
{
    const FlipSolver *solver = solve->flip->solver;
    const Poisson *poisson = &solver->poisson;
    const int stride = solver->stride, offsets[] = {-1, 1, -stride, stride};
    for (int y = 0; y < solve->flip->size.h; y++) {
        for (int x = 0, i = y * stride; x < solve->flip->size.w; x++, i++) {
            const float mass = solve->masses[i], diffusion = solve->diffusion[i];
            float diagonal = mass, rhs = 0;
            if (mass > 0)
                rhs = mass * (solve->faces.velocity[i] + pressure_change(solve, i));
            for (int side = 0; side < 4 && mass > 0; side++) {
                const float weight = solid_weight(solve, i, offsets[side]);
                diagonal += weight;
                rhs += weight > 0 ? weight * solid_velocity(solve, i + offsets[side]) : 0;
            }
            grid_row(poisson->left_weight, y)[x] = minf(diffusion, solve->diffusion[i - 1]);
            grid_row(poisson->lower_weight, y)[x] = minf(diffusion, solve->diffusion[i - stride]);
            grid_row(poisson->dirichlet_weight, y)[x] = diagonal;
            grid_row(poisson->rhs, y)[x] = rhs;
            grid_row(poisson->solution, y)[x] = mass > 0 ? solve->faces.old_velocity[i] : 0;
        }
    }
}

/* The liquid took each body's velocity as given, so the drag on a light body would overshoot. It is
 * scaled down as an implicit step for that body alone would scale it. */
static void drag_bodies(const ViscousSolve *solve)
{
    const Flip *flip = solve->flip;
    const int stride = flip->solver->stride, offsets[] = {-1, 1, -stride, stride};
    Twist impulses[RIGID_MAX_BODIES] = {0};
    float weights[RIGID_MAX_BODIES] = {0};
    for (int i = 0; i < flip->solver->active_length; i++) {
        for (int side = 0; side < 4 && solve->masses[i] > 0; side++) {
            const int face = i + offsets[side], body = solve->bodies[face] - 1;
            if (body < 0)
                continue;
            const float weight = solid_weight(solve, i, offsets[side]);
            const float impulse =
                weight * (*flip_grid_element(flip->solver, flip->solver->poisson.solution, i) -
                          solid_velocity(solve, face));
            const Vec2 arm =
                vec2_sub(face_centre(solve, face), flip->rigid->bodies[body].pose.position);
            impulses[body] = twist_add(
                impulses[body],
                twist_from_force(is_u(solve->faces) ? vec2(impulse, 0) : vec2(0, impulse), arm));
            weights[body] += weight;
        }
    }
    for (int i = 0; i < flip->rigid->body_slots; i++) {
        RigidBody *body = &flip->rigid->bodies[i];
        if (weights[i] > 0)
            body->external_force =
                twist_mul_add(body->external_force, impulses[i],
                              body->mass / (body->mass + weights[i]) / solve->dt);
    }
}

void flip_apply_viscosity(Flip *flip, FaceSet faces, float dt)
{
    FlipSolver *solver = flip->solver;
    Poisson *poisson = &solver->poisson;
    const ViscousSolve solve = {
        flip, faces, dt, solver->scratch, solver->second_scratch, solver->scratch_ints};
    find_masses(&solve);
    find_bodies(&solve);
    build_equations(&solve);
    poisson_prepare(poisson);
    poisson_solve_warm(poisson, /*tolerance=*/0, ITERATIONS);
    for (int y = 0; y < flip->size.h; y++)
        for (int x = 0, i = y * solver->stride; x < flip->size.w; x++, i++)
            if (solve.masses[i] > 0)
                faces.velocity[i] = grid_row(poisson->solution, y)[x] - pressure_change(&solve, i);
    if (solver->body_coverage.has_bodies)
        drag_bodies(&solve);
}
