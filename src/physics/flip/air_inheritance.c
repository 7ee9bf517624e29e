/* Carries the gas in the FLIP liquid's pockets from one step to the next. The pockets are found
 * afresh in each step, so they inherit gas from the old pockets whose cells they have taken over.
 * Volumes are in cells.
 *
 * Only cells that are air in both steps count, and these are called surviving cells. The border
 * between two regions flickers as bodies move, so an overlap is ignored unless it holds at least
 * half of the surviving cells of its old region or of its new one. */
#include "internal.h"

static const float MAX_SPLASH_FRACTION = 0.1f; /* of the volume of the pocket above */

static void count_overlap(TrappedAir *air, int old_label, int new_label, int cell_count)
{
    if (old_label >= FLIP_FIRST_POCKET)
        air->old_states[old_label - FLIP_FIRST_POCKET].surviving_cells += cell_count;
    if (new_label >= FLIP_FIRST_POCKET)
        air->states[new_label - FLIP_FIRST_POCKET].surviving_cells += cell_count;
    for (int i = air->overlap_count - 1; i >= 0; i--) {
        if (air->overlaps[i].old_label == old_label && air->overlaps[i].new_label == new_label) {
            air->overlaps[i].cell_count += cell_count;
            return;
        }
    }
    if (air->overlap_count < MAX_OVERLAPS)
        air->overlaps[air->overlap_count++] = (LabelOverlap){old_label, new_label, cell_count};
}

static void find_overlaps(const Flip *flip)
{
    TrappedAir *air = &flip->solver->air;
    air->overlap_count = 0;
    for (int i = 0; i < air->old_count; i++)
        air->old_states[i].surviving_cells = 0;
    for (int i = 0; i < air->regions.run_count; i++) {
        const RowRun run = air->regions.runs[i];
        const uint8_t *labels = flip->air_labels + run.y * flip->solver->stride;
        for (int x = run.x0, end; x < run.x1; x = end) {
            for (end = x + 1; end < run.x1 && labels[end] == labels[x];)
                end++;
            if (labels[x] != FLIP_NO_AIR &&
                max_int(labels[x], air->run_labels[i]) > FLIP_ATMOSPHERE)
                count_overlap(air, labels[x], air->run_labels[i], end - x);
        }
    }
}

/* Returns the first run of air that a bubble would rise into from a cell, other than one with the
 * label `own`. Returns NO_REGION if it would meet a solid first. */
static int run_above(const FlipSolver *solver, int cell, int own)
{
    const TrappedAir *air = &solver->air;
    const int x = cell % solver->stride;
    int y = cell / solver->stride;
    for (int i = 0; i < air->regions.run_count; i++) {
        const RowRun run = air->regions.runs[i];
        if (run.y < y || x < run.x0 || x >= run.x1 || air->run_labels[i] == own)
            continue;
        while (y < run.y && solver->v_faces.passable[(y + 1) * solver->stride + x] > 0)
            y++;
        return y == run.y ? i : NO_REGION;
    }
    return NO_REGION;
}

/* Whether a new pocket is too small to last, or is a bubble under a much larger pocket. */
static bool is_splash(const FlipSolver *solver, int pocket)
{
    const TrappedAir *air = &solver->air;
    const PocketState *state = &air->states[pocket];
    if (state->measured_volume < MIN_POCKET_VOLUME)
        return true;
    const int run = run_above(solver, state->cell, FLIP_FIRST_POCKET + pocket);
    const int above = run == NO_REGION ? -1 : air->run_labels[run] - FLIP_FIRST_POCKET;
    return above >= 0 &&
           state->measured_volume < MAX_SPLASH_FRACTION * air->states[above].measured_volume;
}

/* A splash takes no gas from the pocket that it breaks off. Otherwise the liquid would carry the
 * pocket away, a bubble at a time. */
static bool is_significant(const FlipSolver *solver, LabelOverlap overlap)
{
    const TrappedAir *air = &solver->air;
    const int old = overlap.old_label - FLIP_FIRST_POCKET;
    const int pocket = overlap.new_label - FLIP_FIRST_POCKET;
    if (old >= 0 && 2 * overlap.cell_count >= air->old_states[old].surviving_cells)
        return true;
    return pocket >= 0 && 2 * overlap.cell_count >= air->states[pocket].surviving_cells &&
           (old < 0 || !is_splash(solver, pocket));
}

/* Gives a fraction of a pocket's gas to the region with this label. */
static void give_gas(Flip *flip, Pocket from, int label, float fraction)
{
    if (label == FLIP_ATMOSPHERE) {
        gas_add(&flip->vented_gas, from.gas, fraction);
        gas_add(&flip->vented_gas, from.inflow, fraction);
        return;
    }
    Pocket *to = &flip->pockets[label - FLIP_FIRST_POCKET];
    gas_add(&to->gas, from.gas, fraction);
    gas_add(&to->inflow, from.inflow, fraction);
}

/* The gas of a bubble that has vanished goes to the air above it, or else to the largest region in
 * its compartment. Otherwise a shaken vessel would lose its air. */
static int heir_of_vanished(const FlipSolver *solver, const PocketState *state, int own)
{
    int run = run_above(solver, state->cell, own);
    if (run == NO_REGION)
        run = flip_air_largest_region_round(solver, state->cell);
    return run == NO_REGION ? FLIP_ATMOSPHERE : solver->air.run_labels[run];
}

static void share_old_pockets(Flip *flip)
{
    const TrappedAir *air = &flip->solver->air;
    int inherited_cells[FLIP_FIRST_POCKET + FLIP_MAX_POCKETS] = {0};
    for (const LabelOverlap *overlap = air->overlaps; overlap < air->overlaps + air->overlap_count;
         overlap++)
        inherited_cells[overlap->old_label] +=
            is_significant(flip->solver, *overlap) * overlap->cell_count;
    for (const LabelOverlap *overlap = air->overlaps; overlap < air->overlaps + air->overlap_count;
         overlap++) {
        if (!is_significant(flip->solver, *overlap))
            continue;
        const int pocket = overlap->new_label - FLIP_FIRST_POCKET;
        if (overlap->old_label == FLIP_ATMOSPHERE) {
            const PocketState *state = &air->states[pocket];
            const float volume =
                state->measured_volume * overlap->cell_count / state->surviving_cells;
            gas_add(&flip->pockets[pocket].gas, flip->atmosphere, volume);
            gas_add(&flip->vented_gas, flip->atmosphere, -volume);
            continue;
        }
        const Pocket old = air->old_pockets[overlap->old_label - FLIP_FIRST_POCKET];
        give_gas(flip, old, overlap->new_label,
                 (float)overlap->cell_count / inherited_cells[overlap->old_label]);
        if (pocket >= 0)
            flip->pockets[pocket].pressure = old.pressure; /* the solve's first guess */
    }
    for (int i = 0; i < air->old_count; i++)
        if (inherited_cells[FLIP_FIRST_POCKET + i] == 0)
            give_gas(flip, air->old_pockets[i],
                     heir_of_vanished(flip->solver, &air->old_states[i], FLIP_NO_AIR), 1);
}

void flip_air_shed_gas(Flip *flip, int index, float fraction)
{
    Pocket *pocket = &flip->pockets[index];
    const Pocket old = *pocket;
    gas_add(&pocket->gas, old.gas, -fraction);
    gas_add(&pocket->inflow, old.inflow, -fraction);
    give_gas(
        flip, old,
        heir_of_vanished(flip->solver, &flip->solver->air.states[index], FLIP_FIRST_POCKET + index),
        fraction);
}

void flip_air_inherit_gas(Flip *flip)
{
    TrappedAir *air = &flip->solver->air;
    if (air->old_count + flip->pocket_count == 0)
        return;
    find_overlaps(flip);
    share_old_pockets(flip);
    for (int i = 0; i < flip->pocket_count; i++) {
        const Pocket *pocket = &flip->pockets[i];
        PocketState *state = &air->states[i];
        const float rest_volume = pocket->gas.rest_volume + pocket->inflow.rest_volume;
        if (rest_volume >= MIN_POCKET_VOLUME)
            continue;
        const int heir = heir_of_vanished(flip->solver, state, FLIP_FIRST_POCKET + i);
        state->is_dissolving = heir != FLIP_FIRST_POCKET + i || rest_volume == 0;
        flip_air_shed_gas(flip, i, 1);
    }
}
