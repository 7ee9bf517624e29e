/* Finds the spaces that are nearly closed, such as a pot under a loose lid, so that they can be
 * leaky pockets. That is done only where the caller has marked a source of gas. Elsewhere the air
 * between bodies stays open, and a pile of boxes is not cushioned by it. Lengths are in cells.
 *
 * A core is a connected region of the air that is not next to any body, so gaps of under about two
 * cells divide the cores. Each core then grows over the remaining air. Where a core with a source
 * meets another one, the faces between them are a leak. The hollow of a body with a nozzle is a
 * core of its own. Masks are floats, 0 or 1. */
#include "internal.h"

#include "slosh/base/cpu.h"

#include <string.h>

enum { SOURCE_STEPS = 30 }; /* for which a mark lasts */
enum { SOURCE_REACH = 2 };  /* cells; enough to reach a core, and too few to cross a body */
enum { MIN_CORE_CELLS = 12 };
enum { NO_OWNER = -1 };
/* The values of the array `kinds`. Neighbouring cells join only if theirs are equal. */
enum { NOT_CORE, CORE, HOLLOW };
/* What is known about a core, in run_labels at its root run. */
enum { HAS_NO_SOURCE, HAS_SOURCE, TOUCHES_LID };

void flip_mark_gas_source(Flip *flip, Vec2 point, int nozzle_body)
{
    FlipSolver *solver = flip->solver;
    const unsigned until = solver->air.any_source_until = solver->step_count + SOURCE_STEPS;
    const CellRange range = cell_range_touching(box_sized(flip->size.w, flip->size.h), flip->size,
                                                box_around(point, point, SOURCE_REACH));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            solver->air.source_until[y * solver->stride + x] = until;
    if (nozzle_body != RIGID_NONE)
        solver->air.nozzle_until[nozzle_body] = until;
}

/* Marks as HOLLOW the core cells along one line of `count` cells that have the body on both
 * sides. */
static void mark_hollow_along(const FlipSolver *solver, const RigidBody *body, float *kinds,
                              int first, int step, int count)
{
    int start = count, end = 0;
    for (int i = 0; i < count; i++) {
        const int cell = first + i * step, x = cell % solver->stride, y = cell / solver->stride;
        if (kinds[cell] == NOT_CORE && rigid_distance(body, vec2(x + 0.5f, y + 0.5f)) < 0) {
            start = min_int(start, i);
            end = i;
        }
    }
    for (int i = start; i < end; i++)
        if (kinds[first + i * step] == CORE)
            kinds[first + i * step] = HOLLOW;
}

static void mark_hollow(const Flip *flip, const RigidBody *body, float *kinds)
{
    const FlipSolver *solver = flip->solver;
    const int stride = solver->stride;
    const CellRange range =
        cell_range_touching(box_sized(flip->size.w, flip->size.h), flip->size, body->bounds);
    for (int y = range.y0; y < range.y1; y++)
        mark_hollow_along(solver, body, kinds, y * stride + range.x0, 1, range.x1 - range.x0);
    for (int x = range.x0; x < range.x1; x++)
        mark_hollow_along(solver, body, kinds, range.y0 * stride + x, stride, range.y1 - range.y0);
}

HOT static void mark_joins(float *restrict joins, const float *kinds, int offset, int count)
{
    for (int i = 0; i < count; i++)
        joins[i] = kinds[i] == kinds[i - offset] ? kinds[i] : 0;
}

static void find_cores(const Flip *flip)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    float *kinds = solver->scratch_mask;
    float *joins_left = solver->rhs, *joins_below = solver->rhs + solver->stride; /* a row each */
    memcpy(kinds, air->is_atmosphere, (size_t)solver->array_length * sizeof(float));
    const CutCellRange cells = all_cut_cells(&solver->body_coverage);
    for (const CutCell *cut = cells.first; cut < cells.end; cut++)
        kinds[cut_cell_index(solver, cut)] = NOT_CORE;
    for (int i = 0; i < flip->rigid->body_slots; i++)
        if (air->nozzle_until[i] > solver->step_count && flip->rigid->bodies[i].present)
            mark_hollow(flip, &flip->rigid->bodies[i], kinds);
    regions_clear(&air->regions);
    for (int row = 0; row < flip->size.h * solver->stride; row += solver->stride) {
        mark_joins(joins_left, kinds + row, 1, flip->size.w);
        mark_joins(joins_below, kinds + row, solver->stride, flip->size.w);
        regions_add_row(&air->regions, kinds + row, joins_left, joins_below, flip->size.w);
    }
    regions_finish(&air->regions);
}

/* Fills run_labels, and returns whether any core has a source. */
static bool label_cores(const FlipSolver *solver, CellRange lid)
{
    const TrappedAir *air = &solver->air;
    const RowRun *runs = air->regions.runs;
    const int count = air->regions.run_count;
    for (int i = 0; i < count; i++)
        air->run_labels[i] = HAS_NO_SOURCE;
    for (int i = 0; i < count; i++)
        if (run_overlaps(&runs[i], lid))
            air->run_labels[runs[i].root] = TOUCHES_LID;
    bool any = false;
    for (int i = 0; i < count; i++) {
        const int root = runs[i].root;
        if (air->run_labels[root] == HAS_NO_SOURCE &&
            runs[root].region_cell_count >= MIN_CORE_CELLS &&
            run_has_mark(solver, &runs[i], air->source_until)) {
            air->run_labels[root] = HAS_SOURCE;
            any = true;
        }
    }
    return any;
}

/* Gives each air cell the root run of the nearest core, in scratch_ints. The search is breadth
 * first, from the cores' cells that lie beside the remaining air. */
static void grow_cores(const FlipSolver *solver, const float *joins_left, const float *joins_below)
{
    const TrappedAir *air = &solver->air;
    const int stride = solver->stride, offsets[] = {-1, 1, -stride, stride};
    int *owners = solver->scratch_ints, queued = 0;
    for (int i = 0; i < solver->array_length; i++)
        owners[i] = NO_OWNER;
    for (const RowRun *run = air->regions.runs; run < air->regions.runs + air->regions.run_count;
         run++) {
        if (air->regions.runs[run->root].region_cell_count < MIN_CORE_CELLS)
            continue;
        for (int cell = run->y * stride + run->x0; cell < run->y * stride + run->x1; cell++) {
            const float *kind = solver->scratch_mask + cell;
            owners[cell] = run->root;
            if (kind[-1] * kind[1] * kind[-stride] * kind[stride] == NOT_CORE)
                solver->queue[queued++] = cell;
        }
    }
    for (int next = 0; next < queued; next++) {
        const int cell = solver->queue[next];
        const float joins[] = {joins_left[cell], joins_left[cell + 1], joins_below[cell],
                               joins_below[cell + stride]};
        for (int side = 0; side < 4; side++) {
            if (joins[side] > 0 && owners[cell + offsets[side]] == NO_OWNER) {
                owners[cell + offsets[side]] = owners[cell];
                solver->queue[queued++] = cell + offsets[side];
            }
        }
    }
}

static void cut_between_owners(FlipSolver *solver, float *joins, int offset)
{
    TrappedAir *air = &solver->air;
    const int *owners = solver->scratch_ints;
    for (int i = 0; i < solver->array_length; i++) {
        if (joins[i] == 0 || owners[i] == owners[i - offset] ||
            (air->run_labels[owners[i]] != HAS_SOURCE &&
             air->run_labels[owners[i - offset]] != HAS_SOURCE) ||
            air->leak_face_count == MAX_LEAK_FACES)
            continue;
        joins[i] = 0;
        air->leak_faces[air->leak_face_count][0] = i - offset;
        air->leak_faces[air->leak_face_count++][1] = i;
    }
}

void flip_air_cut_at_gaps(Flip *flip, CellRange lid, float *joins_left, float *joins_below)
{
    FlipSolver *solver = flip->solver;
    solver->air.leak_face_count = 0;
    if (solver->air.any_source_until <= solver->step_count || !solver->body_coverage.has_bodies)
        return;
    find_cores(flip);
    if (!label_cores(solver, lid))
        return;
    grow_cores(solver, joins_left, joins_below);
    cut_between_owners(solver, joins_left, 1);
    cut_between_owners(solver, joins_below, solver->stride);
}
