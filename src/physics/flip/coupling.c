/* Rigid bodies in the FLIP liquid, by the variational coupling of Batty, Bertails and Bridson
 * (2007). Lengths are in cells.
 *
 * A body with velocity V covers a fraction s of each face, and the flux through the face is
 * (1 - s) u + s V. The outflow that the body causes in a cell is then J V, and by the same J a
 * pressure p pushes the body with the force J^T p. With A the liquid's own matrix and M the
 * bodies' mass matrix, one solve,
 *
 *     (A + J M^-1 J^T) p = -(div u + J V) / dt
 *
 * serves both liquid and bodies, so a body of any density is stable.
 *
 * J is nonzero only in a body's cut cells, which are those on or next to its surface. A Twist holds
 * a linear and an angular velocity, or a force and a torque. A cut cell's `jacobian` is its row of
 * J, whose linear part points into the body and is as long as the surface in that cell.
 *
 * A body's prediction holds the velocity that it would reach without any pressure, and gives its
 * response M^-1 to a force. A FaceSet is the grid's faces for one component of velocity. */
#include "internal.h"

static const float MIN_DIVISOR = 1e-12f;

/* Returns J^T p for one body. */
static Twist pressure_force(CutCellRange cells, Grid pressure)
{
    Twist force = {0};
    for (const CutCell *cut = cells.first; cut < cells.end; cut++)
        force = twist_mul_add(force, cut->jacobian, grid_row(pressure, cut->y)[cut->x]);
    return force;
}

/* Adds factor * J V to `sum`, for one body. */
static void add_outflow(CutCellRange cells, Twist velocity, float factor, Grid sum)
{
    for (const CutCell *cut = cells.first; cut < cells.end; cut++)
        grid_row(sum, cut->y)[cut->x] += factor * twist_dot(cut->jacobian, velocity);
}

/* Adds factor * J M^-1 J^T p to `sum`, for all bodies. */
void flip_coupling_add_term(const Flip *flip, Grid pressure, float factor, Grid sum)
{
    const BodyCoverage *coverage = &flip->solver->body_coverage;
    for (int body_index = 0; body_index < coverage->body_slots; body_index++) {
        const CutCellRange cells = cut_cells_of_body(coverage, body_index);
        if (cells.first < cells.end)
            add_outflow(cells,
                        prediction_velocity_change(&coverage->predictions[body_index],
                                                   pressure_force(cells, pressure)),
                        factor, sum);
    }
}

/* Removes the cut cells that have no pressure. Those in a pocket move to the cell that holds the
 * pocket's pressure. */
static void keep_cells_in_solve(const Flip *flip)
{
    FlipSolver *solver = flip->solver;
    BodyCoverage *coverage = &solver->body_coverage;
    for (int body_index = 0, kept = 0, i = 0; body_index < coverage->body_slots; body_index++) {
        for (; i < coverage->cut_cell_ends[body_index]; i++) {
            CutCell cut = coverage->cut_cells[i];
            const int cell = cut_cell_index(solver, &cut);
            const int pocket = flip->air_labels[cell] - FLIP_FIRST_POCKET;
            if (pocket >= 0 && solver->air.states[pocket].is_in_solve) {
                cut.x = (int16_t)(solver->air.states[pocket].cell % solver->stride);
                cut.y = (int16_t)(solver->air.states[pocket].cell / solver->stride);
            } else if (solver->is_liquid[cell] == 0) {
                continue;
            }
            coverage->cut_cells[kept++] = cut;
        }
        coverage->cut_cell_ends[body_index] = kept;
    }
}

/* Adds -J V / dt to the right-hand side, with V as predicted without any pressure. */
bool flip_coupling_begin_solve(Flip *flip, const RigidForces *forces, float dt)
{
    FlipSolver *solver = flip->solver;
    BodyCoverage *coverage = &solver->body_coverage;
    keep_cells_in_solve(flip);
    if (all_cut_cells(coverage).first == all_cut_cells(coverage).end)
        return false;
    rigid_predict_motion(flip->rigid, forces, dt, coverage->predictions);
    const Grid rhs = flip_array_as_grid(flip, solver->rhs);
    for (int body_index = 0; body_index < coverage->body_slots; body_index++)
        add_outflow(cut_cells_of_body(coverage, body_index),
                    coverage->predictions[body_index].velocity, -1 / dt, rhs);
    return true;
}

void flip_coupling_apply_pressure(const Flip *flip)
{
    for (int body_index = 0; body_index < flip->solver->body_coverage.body_slots; body_index++) {
        const CutCellRange cells = cut_cells_of_body(&flip->solver->body_coverage, body_index);
        if (cells.first == cells.end)
            continue;
        rigid_keep_awake(flip->rigid, body_index);
        Twist *force = &flip->rigid->bodies[body_index].external_force;
        *force = twist_add(*force, pressure_force(cells, flip->pressure));
    }
}

/* Where a body covers a whole face of a liquid cell, blends the face's velocity towards the body's.
 * It does the same to `displacement`, which is how far a particle at the face moves in this step.
 * The weight is the squared component of the surface normal along the face's axis, so the liquid
 * still slips along the surface. */
void flip_coupling_set_solid_faces(const Flip *flip, FaceSet faces, float dt)
{
    const FlipSolver *solver = flip->solver;
    const bool is_u = faces.cell_offset == 1; /* for v it is the stride */
    for (int body_index = 0; body_index < flip->solver->body_coverage.body_slots; body_index++) {
        const CutCellRange cells = cut_cells_of_body(&solver->body_coverage, body_index);
        for (const CutCell *cut = cells.first; cut < cells.end; cut++) {
            const Vec2 inward = cut->jacobian.linear;
            const float component = is_u ? inward.x : inward.y;
            const int cell = cut_cell_index(solver, cut),
                      face = cell + (component > 0 ? faces.cell_offset : 0);
            if (solver->is_liquid[cell] == 0 || faces.uncovered_fraction[face] > 0)
                continue;
            const float weight =
                component * component / maxf(vec2_dot(inward, inward), MIN_DIVISOR);
            const Vec2 velocity =
                rigid_velocity_at(&flip->rigid->bodies[body_index], cut_cell_centre(cut));
            const float speed = is_u ? velocity.x : velocity.y;
            faces.velocity[face] = lerp(faces.velocity[face], speed, weight);
            solver->displacement[face] = lerp(solver->displacement[face], speed * dt, weight);
        }
    }
}

/* Applies equal and opposite shear forces to a body and to the liquid in one of its cut cells.
 * flip_wall_drag gives the shear stress for each unit of slip speed. */
static void apply_cell_friction(const FlipSolver *solver, RigidBody *body, const CutCell *cut,
                                float viscosity, float dt)
{
    const int cell = cut_cell_index(solver, cut);
    const Vec2 point = cut_cell_centre(cut), inward = cut->jacobian.linear;
    const float surface_length = vec2_length(inward);
    if (solver->is_liquid[cell] == 0 || surface_length == 0)
        return;
    const Vec2 tangent = {-inward.y / surface_length, inward.x / surface_length};
    const Vec2 flow = {
        (solver->u_faces.old_velocity[cell] + solver->u_faces.old_velocity[cell + 1]) / 2,
        (solver->v_faces.old_velocity[cell] + solver->v_faces.old_velocity[cell + solver->stride]) /
            2};
    const float slip = vec2_dot(vec2_sub(flow, rigid_velocity_at(body, point)), tangent);
    const Vec2 force =
        vec2_scale(tangent, surface_length * slip * flip_wall_drag(fabsf(slip), viscosity));
    body->external_force = twist_add(body->external_force,
                                     twist_from_force(force, vec2_sub(point, body->pose.position)));
    for (int side = 0; side < 2; side++) {
        solver->u_faces.velocity[cell + side] -= force.x * dt / 2;
        solver->v_faces.velocity[cell + side * solver->stride] -= force.y * dt / 2;
    }
}

void flip_coupling_apply_friction(const Flip *flip, float viscosity, float dt)
{
    for (int body_index = 0; body_index < flip->solver->body_coverage.body_slots; body_index++) {
        const CutCellRange cells = cut_cells_of_body(&flip->solver->body_coverage, body_index);
        for (const CutCell *cut = cells.first; cut < cells.end; cut++)
            apply_cell_friction(flip->solver, &flip->rigid->bodies[body_index], cut, viscosity, dt);
    }
}
