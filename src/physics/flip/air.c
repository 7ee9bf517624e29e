/* Finds the pockets of trapped air in the FLIP liquid's tank. Lengths are in cells.
 *
 * Each step divides the air into connected regions. A region is open to the atmosphere, and has
 * zero pressure, if it touches the lid (the uppermost side of the tank) or a drain. Every other
 * region is a pocket, and inherits its gas from the previous step's pockets. If air is
 * incompressible, nothing fixes the pressure in a compartment that does not reach the lid, so its
 * largest region counts as atmosphere too. A compartment is a part of the tank that walls and
 * bodies enclose.
 *
 * A region is stored as runs of cells along the rows, and is identified by its first run, the root.
 * Masks are floats, 0 or 1. A face is `passable` unless a wall or a body closes it, and a cell is
 * `accessible` if it has a passable face. A cell's rest_density is the fraction that no solid
 * fills. */
#include "internal.h"

#include "slosh/base/cpu.h"

#include <string.h>

enum { ENCLOSED = -1 }; /* a temporary label, for a region that has no pocket yet */
_Static_assert(FLIP_FIRST_POCKET + FLIP_MAX_POCKETS <= UINT8_MAX, "a label is a byte");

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

/* Finds the regions of air. It sets is_atmosphere in all air; write_labels clears it in pockets. */
static void find_regions(Flip *flip, CellRange lid)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    float *joins_left = solver->scratch, *joins_below = solver->second_scratch;
    mark_air(air->is_atmosphere, joins_left, joins_below, solver);
    flip_air_cut_at_gaps(flip, lid, joins_left, joins_below);
    regions_clear(&air->regions);
    for (int row = 0; row < flip->size.h * solver->stride; row += solver->stride)
        regions_add_row(&air->regions, air->is_atmosphere + row, joins_left + row,
                        joins_below + row, flip->size.w);
    regions_finish(&air->regions);
}

static int compartment_of(const FlipSolver *solver, const RowRun *run)
{
    return solver->compartment_of_cell[run->y * solver->stride + run->x0];
}

/* Fills largest_region. A compartment that reaches the lid gets NO_REGION, as does one without
 * air. */
static void find_largest_regions(const FlipSolver *solver, CellRange lid)
{
    const TrappedAir *air = &solver->air;
    const RowRun *runs = air->regions.runs;
    for (int i = 0; i < solver->compartments.run_count; i++)
        air->largest_region[i] = NO_REGION;
    for (int i = 0; i < air->regions.run_count; i++) {
        int *largest = &air->largest_region[compartment_of(solver, &runs[i])];
        if (*largest == NO_REGION || runs[i].region_cell_count > runs[*largest].region_cell_count)
            *largest = i;
    }
    for (int y = lid.y0; y < lid.y1; y++)
        for (int i = y * solver->stride + lid.x0; i < y * solver->stride + lid.x1; i++)
            if (solver->accessible[i] > 0)
                air->largest_region[solver->compartment_of_cell[i]] = NO_REGION;
}

/* The regions must be up to date. */
static void find_compartments(const Flip *flip)
{
    flip_walls_find_compartments(flip->solver, flip->size, WALLS_AND_BODIES);
    find_largest_regions(flip->solver, flip->solver->air.lid);
}

/* Labels the root run of each region as FLIP_ATMOSPHERE or ENCLOSED. */
static void label_open_regions(const FlipSolver *solver, CellRange lid, bool is_compressible)
{
    const TrappedAir *air = &solver->air;
    const RowRun *runs = air->regions.runs;
    const int count = air->regions.run_count;
    for (int i = 0; i < count; i++)
        air->run_labels[i] = ENCLOSED;
    for (int i = 0; i < count; i++)
        if (run_overlaps(&runs[i], lid) ||
            (!is_compressible && air->largest_region[compartment_of(solver, &runs[i])] == i))
            air->run_labels[runs[i].root] = FLIP_ATMOSPHERE;
    for (int i = 0; i < count; i++)
        if (air->run_labels[runs[i].root] == ENCLOSED &&
            run_has_mark(solver, &runs[i], air->drain_open_until))
            air->run_labels[runs[i].root] = FLIP_ATMOSPHERE;
}

/* flip_volume_fraction gives the fraction of a cell that is under the surface. */
static float air_volume_in(const Flip *flip, int cell)
{
    return flip->solver->rest_density[cell] *
           (1 - flip_volume_fraction(flip->liquid_fraction.data[cell]));
}

/* Adds a cell's air to a pocket, with that of the liquid cells next to it, and lists the faces to
 * those. */
static void measure_cell(const Flip *flip, int pocket, int cell)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    PocketState *state = &air->states[pocket];
    if (flip->liquid_fraction.data[cell] == 0) {
        state->measured_volume += solver->rest_density[cell];
        return;
    }
    const int offsets[] = {-1, 1, -solver->stride, solver->stride};
    state->measured_volume += air_volume_in(flip, cell);
    for (int side = 0; side < 4; side++) {
        const int other = cell + offsets[side];
        if (solver->is_liquid[other] == 0 ||
            flip_faces_between(solver, cell, other)->passable[max_int(cell, other)] == 0)
            continue;
        state->measured_volume += air_volume_in(flip, other);
        state->touches_liquid = true;
        air->surface_faces[air->surface_face_count++] = (SurfaceFace){pocket, cell, other};
    }
}

/* Makes an empty pocket of each enclosed region, measures it, and labels its runs. Regions beyond
 * FLIP_MAX_POCKETS count as atmosphere. */
static void create_pockets(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    flip->pocket_count = air->surface_face_count = 0;
    for (int i = 0; i < air->regions.run_count; i++) {
        const RowRun run = air->regions.runs[i];
        const int row = run.y * solver->stride;
        if (run.root == i && air->run_labels[i] == ENCLOSED &&
            flip->pocket_count < FLIP_MAX_POCKETS) {
            flip->pockets[flip->pocket_count] = (Pocket){0};
            air->states[flip->pocket_count] = (PocketState){.cell = row + run.x0};
            air->run_labels[i] = FLIP_FIRST_POCKET + flip->pocket_count++;
        }
        const int root_label = air->run_labels[run.root];
        air->run_labels[i] = root_label == ENCLOSED ? FLIP_ATMOSPHERE : root_label;
        const int pocket = air->run_labels[i] - FLIP_FIRST_POCKET;
        if (pocket < 0)
            continue;
        air->states[pocket].has_source |= air->any_source_until > solver->step_count &&
                                          run_has_mark(solver, &run, air->source_until);
        for (int x = run.x0; x < run.x1; x++)
            measure_cell(flip, pocket, row + x);
    }
}

static void write_labels(const Flip *flip)
{
    const FlipSolver *solver = flip->solver;
    const TrappedAir *air = &solver->air;
    memset(flip->air_labels, FLIP_NO_AIR, (size_t)solver->array_length);
    for (int i = 0; i < air->regions.run_count; i++) {
        const RowRun run = air->regions.runs[i];
        const int first = run.y * solver->stride + run.x0;
        const size_t length = (size_t)(run.x1 - run.x0);
        memset(flip->air_labels + first, air->run_labels[i], length);
        if (air->run_labels[i] != FLIP_ATMOSPHERE)
            memset(air->is_atmosphere + first, 0, length * sizeof(float));
    }
}

void flip_air_find_pockets(Flip *flip, const FlipForces *forces)
{
    FlipSolver *solver = flip->solver;
    TrappedAir *air = &solver->air;
    const CellRange lid = air->lid = find_lid(flip->size, forces->gravity);
    if (!air->was_tracked)
        memset(flip->air_labels, FLIP_ATMOSPHERE, (size_t)solver->array_length);
    air->was_tracked = true;
    air->old_count = flip->pocket_count;
    memcpy(air->old_pockets, flip->pockets, (size_t)air->old_count * sizeof(Pocket));
    memcpy(air->old_states, air->states, (size_t)air->old_count * sizeof(PocketState));
    find_regions(flip, lid);
    find_compartments(flip);
    label_open_regions(solver, lid, forces->atmospheric_pressure > 0);
    create_pockets(flip);
    flip_air_inherit_gas(flip);
    write_labels(flip);
}

void flip_air_forget_pockets(Flip *flip)
{
    TrappedAir *air = &flip->solver->air;
    if (air->was_tracked)
        memset(flip->air_labels, FLIP_ATMOSPHERE, (size_t)flip->solver->array_length);
    for (int i = 0; i < flip->pocket_count; i++) {
        gas_add(&flip->vented_gas, flip->pockets[i].gas, 1);
        gas_add(&flip->vented_gas, flip->pockets[i].inflow, 1);
    }
    flip->pocket_count = air->surface_face_count = air->leak_face_count = 0;
    air->was_tracked = false;
}

/* Gas rises straight up through liquid. If it meets a solid, it is taken to find its way to the
 * largest region of air in its compartment. If there is none, it seeps on upward. */
Pocket *flip_pocket_above(const Flip *flip, Vec2 point, Vec2 *surface)
{
    const FlipSolver *solver = flip->solver;
    const TrappedAir *air = &solver->air;
    const int top_row = (flip->size.h - 1) * solver->stride;
    *surface = box_clamp(box_expand(box_sized(flip->size.w, flip->size.h), -0.5f), point);
    int cell = flip_cell_index(solver, *surface);
    if (!air->was_tracked)
        return NULL;
    if (solver->compartment_barriers !=
        WALLS_AND_BODIES) /* the walls have changed since the step */
        find_compartments(flip);
    const int beside[] = {0, solver->stride, -1, 1, -solver->stride};
    for (int i = 0; i < 5 && solver->accessible[cell] == 0; i++)
        cell += solver->accessible[cell + beside[i]] > 0 ? beside[i] : 0;
    while (flip->air_labels[cell] == FLIP_NO_AIR && cell < top_row) {
        const bool is_blocked = solver->v_faces.passable[cell + solver->stride] == 0;
        const int region = is_blocked ? flip_air_largest_region_round(solver, cell) : NO_REGION;
        cell = region == NO_REGION
                   ? cell + solver->stride
                   : air->regions.runs[region].y * solver->stride + air->regions.runs[region].x0;
    }
    const int x = cell % solver->stride, y = cell / solver->stride;
    *surface = vec2(x + 0.5f, y + 0.5f);
    return flip_pocket_at(flip, x, y);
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
