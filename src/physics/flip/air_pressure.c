/* The pressure in the FLIP liquid's pockets of air. Lengths are in cells. A pressure p is measured
 * from the atmosphere's, P0, and P = P0 + p.
 *
 * Boyle's law gives P V = P0 rest_volume. Each pocket is one unknown in the pressure solve, stored
 * at its first cell. With p0 the pressure at its present volume, its equation is
 *
 *     V (p - p0) / (P dt^2) + sum of weight (p - p_liquid) = inflow / dt
 *
 * The sum is over its surface, and the inflow is that of liquid and bodies. So the gas is implicit,
 * and a small pocket under a light lid is stable. A pocket that is incompressible has no first
 * term, and is returned to its rest volume at VOLUME_RESTORE_RATE.
 *
 * Gas leaks through a gap of width a at a speed that Bernoulli's equation gives:
 *
 *     outflow of rest volume = a sqrt(2 (p - p_outside) P / (P0 density)) */
#include "internal.h"

static const float VOLUME_RESTORE_RATE = 5;   /* per second */
static const float MAX_REST_VOLUME_RATIO = 2; /* over its volume, for an incompressible pocket */
static const float INFLOW_SECONDS = 0.1f;     /* the time constant of Pocket.inflow */
/* Limits on P / P0. Floats could not resolve the liquid's flow under a higher pressure. */
static const float MIN_COMPRESSION = 0.05f, MAX_COMPRESSION = 25;
static const float MIN_VOLUME = 0.5f;
/* A body is a moving wall if the pocket's pressure acts on this much more of one side of it than
 * of the other. */
static const float MIN_PISTON_WIDTH = 0.5f;
/* A pocket with a wider leak is a nozzle, whose mouth moves along with its walls. */
static const float MIN_NOZZLE_AREA = 2.5f;

static void find_walls(const Flip *flip)
{
    FlipSolver *solver = flip->solver;
    const BodyCoverage *coverage = &solver->body_coverage;
    Vec2 pushes[FLIP_MAX_POCKETS] = {0};
    for (int body = 0; coverage->has_bodies && body < coverage->body_slots; body++) {
        const CutCellRange cells = cut_cells_of_body(coverage, body);
        int first = FLIP_MAX_POCKETS, last = -1;
        for (const CutCell *cut = cells.first; cut < cells.end; cut++) {
            const int pocket = flip->air_labels[cut_cell_index(solver, cut)] - FLIP_FIRST_POCKET;
            if (pocket < 0)
                continue;
            pushes[pocket] = vec2_add(pushes[pocket], cut->jacobian.linear);
            solver->air.states[pocket].touches_seal |= cut->has_seal;
            first = min_int(first, pocket);
            last = max_int(last, pocket);
        }
        for (int i = first; i <= last; i++) {
            solver->air.states[i].has_moving_wall |=
                !flip->rigid->bodies[body].is_fixed && vec2_length(pushes[i]) > MIN_PISTON_WIDTH;
            pushes[i] = vec2(0, 0);
        }
    }
}

/* Sums the leaking faces for each pair of regions. The two axes are summed apart, so that a slanted
 * mouth is not measured along its stairs. */
static void find_leaks(const Flip *flip)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    air->leak_count = 0;
    for (int i = 0; i < air->leak_face_count; i++) {
        const int before = air->leak_faces[i][0], face = air->leak_faces[i][1];
        const int low = min_int(flip->air_labels[before], flip->air_labels[face]);
        const int high = max_int(flip->air_labels[before], flip->air_labels[face]);
        Leak *leak = air->leaks;
        while (leak < air->leaks + air->leak_count &&
               (leak->labels[0] != low || leak->labels[1] != high))
            leak++;
        if (low == high || leak == air->leaks + MAX_LEAKS)
            continue;
        if (leak == air->leaks + air->leak_count)
            air->leaks[air->leak_count++] = (Leak){{low, high}};
        const float width = flip_faces_between(solver, before, face)->uncovered_fraction[face];
        const Vec2 normal = face - before == 1 ? vec2(1, 0) : vec2(0, 1);
        const int x = face % solver->stride, y = face / solver->stride;
        leak->open_widths = vec2_mul_add(leak->open_widths, normal, width);
        leak->outward =
            vec2_mul_add(leak->outward, normal, flip->air_labels[face] == low ? width : -width);
        leak->moment = vec2_mul_add(leak->moment, vec2(x + 0.5f, y + 0.5f), width);
    }
    for (const Leak *leak = air->leaks; leak < air->leaks + air->leak_count; leak++) {
        Pocket *pocket = &flip->pockets[leak->labels[1] - FLIP_FIRST_POCKET];
        pocket->leak_area += vec2_length(leak->open_widths);
        if (leak->labels[0] == FLIP_ATMOSPHERE) {
            pocket->leak_position =
                vec2_scale(leak->moment, 1 / (leak->open_widths.x + leak->open_widths.y));
            pocket->leak_vector = leak->outward;
        } else {
            flip->pockets[leak->labels[0] - FLIP_FIRST_POCKET].leak_area +=
                vec2_length(leak->open_widths);
        }
    }
}

/* Returns P / P0. */
static float compression_of(const Gas *gas)
{
    return clampf(gas->rest_volume / gas->volume, MIN_COMPRESSION, MAX_COMPRESSION);
}

/* Moves gas from one quantity to another. Their volumes stay as they are. */
static void move_gas(Gas *from, Gas *to, float rest_volume)
{
    Gas moved = *from;
    moved.volume = 0;
    const float fraction = rest_volume / from->rest_volume;
    gas_add(to, moved, fraction);
    gas_add(from, moved, -fraction);
}

/* Returns the rest volume that passes in one step, by an implicit step of Bernoulli's equation.
 * `difference` is that of P / P0, `stiffness` is its fall for each unit that passes, and the flow
 * is `gain` times its square root. */
static float leak_amount(float difference, float stiffness, float gain)
{
    const float half = stiffness * gain / 2;
    return gain * difference / (half + sqrtf(half * half + difference));
}

/* A loose lid holds pressure but no vacuum, so air comes in from outside freely. */
static void run_leak(Flip *flip, const Leak *leak, const FlipForces *forces, float dt)
{
    const int inner = leak->labels[1] - FLIP_FIRST_POCKET;
    const bool is_to_outside = leak->labels[0] == FLIP_ATMOSPHERE;
    Gas *from = &flip->pockets[inner].gas;
    Gas *to =
        is_to_outside ? &flip->vented_gas : &flip->pockets[leak->labels[0] - FLIP_FIRST_POCKET].gas;
    float difference =
        from->rest_volume / from->volume - (is_to_outside ? 1 : to->rest_volume / to->volume);
    const float stiffness = 1 / from->volume + (is_to_outside ? 0 : 1 / to->volume);
    if (difference < 0 && is_to_outside) {
        Gas outside = flip->atmosphere;
        outside.volume = 0;
        gas_add(to, outside, difference * from->volume);
        gas_add(from, outside, -difference * from->volume);
        return;
    }
    if (difference < 0) {
        Gas *const higher = to;
        to = from;
        from = higher;
        difference = -difference;
    }
    const float pressure = forces->atmospheric_pressure;
    const float density_factor = sqrtf(1 + maxf(flip->pockets[inner].pressure, 0) / pressure);
    const float gain = dt * vec2_length(leak->open_widths) * density_factor *
                       sqrtf(2 * pressure / forces->gas_density);
    if (!(difference * gain > 0))
        return;
    const float amount = leak_amount(difference, stiffness, gain);
    move_gas(from, to, amount);
    /* This is the slope of the flow against the pressure, at the flow just found. */
    flip->solver->air.states[inner].leak_conductance +=
        gain * gain / (2 * maxf(amount, 0.01f * gain) * pressure * dt);
}

/* Bodies that overlap, such as a rod and its crank, seem to enclose air that in three dimensions
 * they do not. So dry air does not resist a body unless a seal or a source of gas is there. */
static bool is_open_in_depth(const PocketState *state)
{
    return state->has_moving_wall && !state->touches_liquid && !state->touches_seal &&
           !state->has_source;
}

static void update_gas(Flip *flip, Pocket *pocket, const PocketState *state, float dt)
{
    Gas *gas = &pocket->gas;
    const float measured = maxf(state->measured_volume, MIN_VOLUME);
    if (is_open_in_depth(state) && gas->volume > 0) {
        const float change = measured / gas->volume - 1;
        gas_add(&flip->vented_gas, *gas, -change);
        gas_add(gas, *gas, change);
    }
    const bool follows_flux = (state->touches_liquid || state->has_moving_wall) &&
                              pocket->leak_area < MIN_NOZZLE_AREA && gas->volume > 0;
    gas->volume =
        follows_flux ? lerp(gas->volume, measured, minf(VOLUME_RESTORE_RATE * dt, 1)) : measured;
    const Gas inflow = pocket->inflow;
    const float fraction = minf(dt / INFLOW_SECONDS, 1);
    gas_add(gas, inflow, fraction);
    gas_add(&pocket->inflow, inflow, -fraction);
}

int flip_air_prepare_pockets(Flip *flip, const FlipForces *forces, float dt)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    const bool is_compressible = forces->atmospheric_pressure > 0;
    if (is_compressible && flip->pocket_count > 0) {
        find_walls(flip);
        find_leaks(flip);
        for (int i = 0; i < flip->pocket_count; i++)
            update_gas(flip, &flip->pockets[i], &air->states[i], dt);
        for (const Leak *leak = air->leaks; leak < air->leaks + air->leak_count; leak++)
            run_leak(flip, leak, forces, dt);
    }
    int length = 0;
    for (int i = 0; i < flip->pocket_count; i++) {
        Pocket *pocket = &flip->pockets[i];
        PocketState *state = &air->states[i];
        const float max_rest_volume = MAX_REST_VOLUME_RATIO * state->measured_volume;
        if (!is_compressible && !state->touches_liquid)
            pocket->gas.rest_volume = state->measured_volume;
        else if (!is_compressible && pocket->gas.rest_volume > max_rest_volume)
            flip_air_shed_gas(flip, i, 1 - max_rest_volume / pocket->gas.rest_volume);
        state->is_in_solve =
            state->touches_liquid ||
            (state->has_moving_wall && !state->is_dissolving && !is_open_in_depth(state));
        if (state->is_in_solve)
            length = (state->cell / solver->stride + 1) * solver->stride;
        else if (is_compressible && !state->is_dissolving)
            pocket->pressure = forces->atmospheric_pressure * (compression_of(&pocket->gas) - 1);
        else
            pocket->pressure = 0;
    }
    return length;
}

/* Returns the factor on p - p0 in a pocket's equation. */
static float compliance_of(const Flip *flip, const FlipForces *forces, int index, float dt)
{
    const Gas *gas = &flip->pockets[index].gas;
    const PocketState *state = &flip->solver->air.states[index];
    if (forces->atmospheric_pressure == 0)
        return 0;
    const float pressure =
        forces->atmospheric_pressure * (state->is_dissolving ? 1 : compression_of(gas));
    return gas->volume / (pressure * dt * dt) + state->leak_conductance / dt;
}

void flip_air_add_to_matrix(Flip *flip, const FlipForces *forces, const float *u_weights,
                            const float *v_weights, float dt)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    const Grid diagonal = solver->poisson.dirichlet_weight;
    for (int i = 0; i < flip->pocket_count; i++)
        if (air->states[i].is_in_solve)
            *flip_grid_element(solver, diagonal, air->states[i].cell) =
                compliance_of(flip, forces, i, dt);
    for (SurfaceFace *face = air->surface_faces;
         face < air->surface_faces + air->surface_face_count; face++) {
        const bool is_u =
            flip_faces_between(solver, face->air_cell, face->liquid_cell) == &solver->u_faces;
        face->weight = (is_u ? u_weights : v_weights)[max_int(face->air_cell, face->liquid_cell)];
        *flip_grid_element(solver, diagonal, air->states[face->pocket].cell) += face->weight;
    }
}

/* Returns the volume of liquid that enters a pocket through a face, per second. */
static float liquid_inflow(const FlipSolver *solver, const SurfaceFace *face)
{
    const FaceSet *faces = flip_faces_between(solver, face->air_cell, face->liquid_cell);
    const int index = max_int(face->air_cell, face->liquid_cell);
    return (index == face->air_cell ? 1 : -1) * faces->uncovered_fraction[index] *
           faces->velocity[index];
}

void flip_air_add_to_rhs(Flip *flip, const FlipForces *forces, float dt)
{
    const FlipSolver *solver = flip->solver;
    const TrappedAir *air = &solver->air;
    const float outside = forces->atmospheric_pressure;
    for (int i = 0; i < flip->pocket_count; i++) {
        const Pocket *pocket = &flip->pockets[i];
        const PocketState *state = &air->states[i];
        if (!state->is_in_solve)
            continue;
        const bool is_spring = outside > 0 && !state->is_dissolving;
        const float start = is_spring ? outside * (compression_of(&pocket->gas) - 1)
                                      : maxf(pocket->pressure, (MIN_COMPRESSION - 1) * outside);
        const float growth =
            is_spring ? 0
                      : VOLUME_RESTORE_RATE * (pocket->gas.rest_volume - state->measured_volume);
        solver->rhs[state->cell] = compliance_of(flip, forces, i, dt) * start + growth / dt;
        flip->pressure.data[state->cell] = pocket->pressure;
    }
    for (const SurfaceFace *face = air->surface_faces;
         face < air->surface_faces + air->surface_face_count; face++)
        solver->rhs[air->states[face->pocket].cell] += liquid_inflow(solver, face) / dt;
}

void flip_air_add_term(const Flip *flip, Grid pressure, float factor, Grid sum)
{
    const FlipSolver *solver = flip->solver;
    const TrappedAir *air = &solver->air;
    for (const SurfaceFace *face = air->surface_faces;
         face < air->surface_faces + air->surface_face_count; face++) {
        const int pocket = air->states[face->pocket].cell, liquid = face->liquid_cell;
        *flip_grid_element(solver, sum, pocket) -=
            factor * face->weight * *flip_grid_element(solver, pressure, liquid);
        *flip_grid_element(solver, sum, liquid) -=
            factor * face->weight * *flip_grid_element(solver, pressure, pocket);
    }
}

void flip_air_store_pressures(Flip *flip)
{
    const TrappedAir *air = &flip->solver->air;
    for (int i = 0; i < flip->pocket_count; i++)
        if (air->states[i].is_in_solve)
            flip->pockets[i].pressure = flip->pressure.data[air->states[i].cell];
    for (const SurfaceFace *face = air->surface_faces;
         face < air->surface_faces + air->surface_face_count; face++)
        flip->pressure.data[face->air_cell] = flip->pockets[face->pocket].pressure;
}

void flip_air_advance_volumes(Flip *flip, float dt)
{
    const FlipSolver *solver = flip->solver;
    const TrappedAir *air = &solver->air;
    const BodyCoverage *coverage = &solver->body_coverage;
    if (flip->pocket_count == 0)
        return;
    for (const SurfaceFace *face = air->surface_faces;
         face < air->surface_faces + air->surface_face_count; face++)
        flip->pockets[face->pocket].gas.volume -= dt * liquid_inflow(solver, face);
    for (int body = 0; coverage->has_bodies && body < coverage->body_slots; body++) {
        const CutCellRange cells = cut_cells_of_body(coverage, body);
        for (const CutCell *cut = cells.first; cut < cells.end; cut++) {
            const int pocket = flip_pocket_index_at(flip, cut->x, cut->y);
            if (pocket >= 0)
                flip->pockets[pocket].gas.volume +=
                    dt * twist_dot(cut->jacobian, flip->rigid->bodies[body].velocity);
        }
    }
    for (int i = 0; i < flip->pocket_count; i++)
        flip->pockets[i].gas.volume = maxf(flip->pockets[i].gas.volume, MIN_VOLUME);
}
