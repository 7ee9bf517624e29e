/* Trapped air in the FLIP liquid. A bubble joins the pressure solve as a light fluid, with
 *
 *     div u = VOLUME_RESTORE_RATE * (rest volume - volume) / number of cells
 *
 * so that it keeps its volume. The method is ad hoc, and lengths are in cells.
 *
 * Each step divides the air into connected regions. A region is open to the atmosphere, and has
 * zero pressure, if it touches the lid (the uppermost side of the tank) or a drain, or if it is the
 * largest in a compartment that does not reach the lid. A compartment is a part of the tank that
 * walls and bodies enclose. Every other region is a bubble, and inherits its rest volume from the
 * previous step's bubbles that it overlaps.
 *
 * A region is stored as runs of cells along the rows, and is identified by its first run, the root.
 * Masks are floats, 0 or 1. A face is `passable` unless a wall or a body closes it, and a cell is
 * `accessible` if it has a passable face. A cell's rest_density is the fraction that no solid
 * fills. */
#include "internal.h"

#include "slosh/base/cpu.h"

#include <string.h>

static const float VOLUME_RESTORE_RATE = 5;   /* per second */
static const float MIN_BUBBLE_VOLUME = 5;     /* cells; a smaller bubble dissolves */
static const float MAX_REST_VOLUME_RATIO = 2; /* a bubble's rest volume over its actual volume */

/* The labels of cells and of runs. Bubble i has the label FIRST_BUBBLE + i. */
enum { LIQUID, ATMOSPHERE, FIRST_BUBBLE };
enum { ENCLOSED = -1 }; /* a temporary label, for a region that has no bubble yet */
enum { NO_REGION = -1 };
_Static_assert(FIRST_BUBBLE + MAX_BUBBLES <= UINT8_MAX, "a label is a byte");

/* Returns the cells along the side of the tank that is uppermost for this gravity. */
static CellRange find_lid(Size size, Vec2 gravity)
{
    const CellRange left = {.x1 = 1, .y1 = size.h}, bottom = {.x1 = size.w, .y1 = 1};
    const CellRange right = {.x0 = size.w - 1, .x1 = size.w, .y1 = size.h};
    const CellRange top = {.y0 = size.h - 1, .x1 = size.w, .y1 = size.h};
    if (fabsf(gravity.x) > fabsf(gravity.y))
        return gravity.x > 0 ? left : right;
    return gravity.y > 0 ? bottom : top;
}

/* Makes masks of the air cells, and of those that connect to the air on their left and below. */
HOT static void mark_air(float *restrict air, float *restrict joins_left,
                         float *restrict joins_below, const FlipSolver *solver)
{
    const float *accessible = solver->accessible, *is_liquid = solver->is_liquid;
    const float *u_passable = solver->u_faces.passable, *v_passable = solver->v_faces.passable;
    const int length = solver->array_length, stride = solver->stride;
    for (int i = 0; i < length; i++)
        air[i] = accessible[i] - is_liquid[i];
    for (int i = 0; i < length; i++) {
        joins_left[i] = air[i] * air[i - 1] * u_passable[i];
        joins_below[i] = air[i] * air[i - stride] * v_passable[i];
    }
}

/* Finds the regions of air. It sets is_atmosphere in all air; mark_cells clears it in bubbles. */
static void find_regions(FlipSolver *solver, Size size)
{
    TrappedAir *air = &solver->air;
    float *joins_left = solver->scratch, *joins_below = solver->second_scratch;
    mark_air(air->is_atmosphere, joins_left, joins_below, solver);
    regions_clear(&air->regions);
    for (int row = 0; row < size.h * solver->stride; row += solver->stride)
        regions_add_row(&air->regions, air->is_atmosphere + row, joins_left + row,
                        joins_below + row, size.w);
    regions_finish(&air->regions);
}

static int compartment_of(const FlipSolver *solver, const RowRun *run)
{
    return solver->compartment_of_cell[run->y * solver->stride + run->x0];
}

/* A drain that covers a cell keeps it open to the atmosphere until the solver step in
 * drain_open_until. */
static bool touches_drain(const FlipSolver *solver, const RowRun *run)
{
    const unsigned *vented_until = solver->air.drain_open_until + run->y * solver->stride;
    for (int x = run->x0; x < run->x1; x++)
        if (vented_until[x] > solver->step_count)
            return true;
    return false;
}

static bool run_overlaps(const RowRun *run, CellRange range)
{
    return run->y >= range.y0 && run->y < range.y1 && run->x1 > range.x0 && run->x0 < range.x1;
}

/* Labels the root run of each region as ATMOSPHERE or ENCLOSED. */
static void label_open_regions(const FlipSolver *solver, CellRange lid)
{
    const TrappedAir *air = &solver->air;
    const RowRun *runs = air->regions.runs;
    const int count = air->regions.run_count;
    /* Find the largest region in each compartment. largest_region holds its root run, by
     * compartment. */
    for (int i = 0; i < count; i++) {
        air->run_labels[i] = ENCLOSED;
        air->largest_region[compartment_of(solver, &runs[i])] = NO_REGION;
    }
    for (int i = 0; i < count; i++) {
        int *largest = &air->largest_region[compartment_of(solver, &runs[i])];
        if (*largest == NO_REGION || runs[i].region_cell_count > runs[*largest].region_cell_count)
            *largest = i;
    }
    /* A compartment that reaches the lid is open there, so its largest region is not made
     * atmosphere merely for being the largest. */
    for (int y = lid.y0; y < lid.y1; y++)
        for (int i = y * solver->stride + lid.x0; i < y * solver->stride + lid.x1; i++)
            if (solver->accessible[i] > 0)
                air->largest_region[solver->compartment_of_cell[i]] = NO_REGION;
    for (int i = 0; i < count; i++)
        if (run_overlaps(&runs[i], lid) ||
            air->largest_region[compartment_of(solver, &runs[i])] == i)
            air->run_labels[runs[i].root] = ATMOSPHERE;
    for (int i = 0; i < count; i++)
        if (air->run_labels[runs[i].root] == ENCLOSED && touches_drain(solver, &runs[i]))
            air->run_labels[runs[i].root] = ATMOSPHERE;
}

/* Returns the volume of air in a cell and in the liquid cells next to it. Sets *touches_liquid if
 * there is such a cell. flip_volume_fraction gives the fraction of a cell that is under the
 * surface. */
static float air_volume_around(const Flip *flip, int cell, bool *touches_liquid)
{
    const FlipSolver *solver = flip->solver;
    const int stride = solver->stride, offsets[] = {-1, 1, -stride, stride};
    const float passable[] = {solver->u_faces.passable[cell], solver->u_faces.passable[cell + 1],
                              solver->v_faces.passable[cell],
                              solver->v_faces.passable[cell + stride]};
    float volume =
        solver->rest_density[cell] * (1 - flip_volume_fraction(flip->liquid_fraction.data[cell]));
    for (int side = 0; side < 4; side++) {
        const int neighbour = cell + offsets[side];
        if (passable[side] * solver->is_liquid[neighbour] > 0) {
            volume += solver->rest_density[neighbour] *
                      (1 - flip_volume_fraction(flip->liquid_fraction.data[neighbour]));
            *touches_liquid = true;
        }
    }
    return volume;
}

/* Makes a bubble of each enclosed region, measures its volume, and labels its runs. Regions beyond
 * MAX_BUBBLES count as atmosphere. Returns the number of bubbles. */
static int create_bubbles(const Flip *flip, Bubble *bubbles)
{
    const FlipSolver *solver = flip->solver;
    const TrappedAir *air = &solver->air;
    int count = 0;
    for (int i = 0; i < air->regions.run_count; i++) {
        const RowRun run = air->regions.runs[i];
        if (run.root == i && air->run_labels[i] == ENCLOSED && count < MAX_BUBBLES) {
            bubbles[count] = (Bubble){.cell_count = run.region_cell_count};
            air->run_labels[i] = FIRST_BUBBLE + count++;
        }
        const int root_label = air->run_labels[run.root];
        air->run_labels[i] = root_label == ENCLOSED ? ATMOSPHERE : root_label;
        if (air->run_labels[i] == ATMOSPHERE)
            continue;
        Bubble *bubble = &bubbles[air->run_labels[i] - FIRST_BUBBLE];
        for (int x = run.x0; x < run.x1; x++)
            bubble->volume +=
                air_volume_around(flip, run.y * solver->stride + x, &bubble->touches_liquid);
    }
    return count;
}

/* A fragment too small to last takes no air from the bubble that it breaks off. Otherwise every
 * splash would shrink a pocket of air for good. */
static bool inherits_air(const Regions *regions, const RowRun *run)
{
    return regions->runs[run->root].region_cell_count >= MIN_BUBBLE_VOLUME;
}

/* Counts, for each of the previous step's bubbles, how many of its cells are still air. */
static void count_surviving_cells(const FlipSolver *solver, Bubble *old_bubbles)
{
    const Regions *regions = &solver->air.regions;
    for (const RowRun *run = regions->runs; run < regions->runs + regions->run_count; run++) {
        const uint8_t *labels = solver->air.cell_labels + run->y * solver->stride;
        for (int x = run->x0; x < run->x1; x++)
            if (labels[x] >= FIRST_BUBBLE && inherits_air(regions, run))
                old_bubbles[labels[x] - FIRST_BUBBLE].surviving_cell_count++;
    }
}

/* Divides each old bubble's rest volume equally among its surviving cells, and gives each part to
 * the new bubble that holds the cell. */
static void inherit_rest_volumes(const FlipSolver *solver, Bubble *bubbles,
                                 const Bubble *old_bubbles)
{
    const TrappedAir *air = &solver->air;
    for (int i = 0; i < air->regions.run_count; i++) {
        const RowRun run = air->regions.runs[i];
        if (air->run_labels[i] == ATMOSPHERE || !inherits_air(&air->regions, &run))
            continue;
        const uint8_t *labels = air->cell_labels + run.y * solver->stride;
        Bubble *bubble = &bubbles[air->run_labels[i] - FIRST_BUBBLE];
        for (int x = run.x0; x < run.x1; x++) {
            const Bubble *source =
                labels[x] >= FIRST_BUBBLE ? &old_bubbles[labels[x] - FIRST_BUBBLE] : NULL;
            bubble->rest_volume += source ? source->rest_volume / source->surviving_cell_count : 0;
            bubble->was_atmosphere |= labels[x] == ATMOSPHERE;
        }
    }
}

/* A bubble that has just been cut off from the atmosphere, or that touches no liquid, takes its
 * current volume as its rest volume. A tiny one gets a rest volume of 0, and so shrinks away. */
static void finish_rest_volume(Bubble *bubble)
{
    bubble->rest_volume = bubble->was_atmosphere || !bubble->touches_liquid
                              ? bubble->volume
                              : minf(bubble->rest_volume, MAX_REST_VOLUME_RATIO * bubble->volume);
    if (bubble->rest_volume < MIN_BUBBLE_VOLUME)
        bubble->rest_volume = 0;
}

static void clear_bubbles(const FlipSolver *solver)
{
    if (solver->air.bubble_count > 0) {
        memset(solver->air.is_bubble, 0, (size_t)solver->array_length * sizeof(float));
        memset(solver->air.target_divergence, 0, (size_t)solver->array_length * sizeof(float));
    }
}

/* Writes the labels and the bubbles into the arrays of cells. A bubble that touches no liquid is
 * left out of the solve. Returns the number of rows up to the top of the highest bubble. */
static int mark_cells(const FlipSolver *solver, const Bubble *bubbles)
{
    const TrappedAir *air = &solver->air;
    int rows = 0;
    memset(air->cell_labels, LIQUID, (size_t)solver->array_length);
    for (int i = 0; i < air->regions.run_count; i++) {
        const RowRun run = air->regions.runs[i];
        const int first = run.y * solver->stride + run.x0, end = first + run.x1 - run.x0;
        memset(air->cell_labels + first, air->run_labels[i], (size_t)(end - first));
        if (air->run_labels[i] == ATMOSPHERE ||
            !bubbles[air->run_labels[i] - FIRST_BUBBLE].touches_liquid)
            continue;
        const Bubble *bubble = &bubbles[air->run_labels[i] - FIRST_BUBBLE];
        const float divergence =
            VOLUME_RESTORE_RATE * (bubble->rest_volume - bubble->volume) / bubble->cell_count;
        for (int cell = first; cell < end; cell++) {
            air->is_bubble[cell] = 1;
            air->is_atmosphere[cell] = 0;
            air->target_divergence[cell] = divergence;
        }
        rows = run.y + 1;
    }
    return rows;
}

/* Updates the bubbles for one step. Returns the active_length that covers them all: the solver's
 * loops over the cells stop at that index, to leave out the air above the liquid. */
int flip_air_find_bubbles(Flip *flip, Vec2 gravity)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    Bubble *old_bubbles = air->bubbles[air->current_buffer],
           *bubbles = air->bubbles[!air->current_buffer];
    if (!air->was_tracked)
        memset(air->cell_labels, ATMOSPHERE, (size_t)solver->array_length);
    flip_walls_find_compartments(solver, flip->size, WALLS_AND_BODIES);
    find_regions(solver, flip->size);
    label_open_regions(solver, find_lid(flip->size, gravity));
    const int count = create_bubbles(flip, bubbles);
    if (air->bubble_count > 0 && count > 0)
        count_surviving_cells(solver, old_bubbles);
    inherit_rest_volumes(solver, bubbles, old_bubbles);
    for (int i = 0; i < count; i++)
        finish_rest_volume(&bubbles[i]);
    clear_bubbles(solver);
    air->bubble_count = count;
    air->current_buffer = !air->current_buffer;
    air->was_tracked = true;
    const int rows = mark_cells(solver, bubbles) + 1; /* one more for the top row's upper faces */
    return rows * solver->stride;
}

/* Makes all air count as atmosphere, for a step that does not trap air. */
void flip_air_forget_bubbles(FlipSolver *solver)
{
    clear_bubbles(solver);
    solver->air.bubble_count = 0;
    solver->air.was_tracked = false;
}

HOT static void mark_near_atmosphere(float *restrict is_ventilated, const FlipSolver *solver)
{
    const float *air = solver->air.is_atmosphere, *u_passable = solver->u_faces.passable,
                *v_passable = solver->v_faces.passable;
    for (int i = 0, length = solver->active_length, stride = solver->stride; i < length; i++)
        is_ventilated[i] =
            minf(air[i] + u_passable[i] * air[i - 1] + u_passable[i + 1] * air[i + 1] +
                     v_passable[i] * air[i - stride] + v_passable[i + stride] * air[i + stride],
                 1);
}

/* Marks the cells that outside air can enter: those in or next to the atmosphere, or on the lid. */
void flip_air_mark_ventilated(const Flip *flip, Vec2 gravity, float *is_ventilated)
{
    const FlipSolver *solver = flip->solver;
    const CellRange lid = find_lid(flip->size, gravity);
    mark_near_atmosphere(is_ventilated, solver);
    for (int y = lid.y0; y < min_int(lid.y1, solver->active_length / solver->stride); y++)
        for (int x = lid.x0; x < lid.x1; x++)
            is_ventilated[y * solver->stride + x] = 1;
}
