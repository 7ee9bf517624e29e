/* The walls of the FLIP liquid's tank: the masks and distances that the solver reads, moving liquid
 * out of new walls, and wall friction. Lengths are in cells.
 *
 * The arrays are flat, and face i lies between cells i - cell_offset and i. The masks `open` are 0
 * at walls and 1 elsewhere, and `accessible` and `passable` are also 0 where bodies close a cell or
 * a face. A porous cell, such as sand, is a wall that buried liquid can escape through. A
 * compartment is a connected open space. It is stored as runs of cells along the rows, and is
 * identified by its first run, the root. A cell's clearance is its distance to the nearest wall. */
#include "internal.h"

#include <string.h>

/* In the search for where displaced liquid goes: a cell that it may not enter, and one that it has
 * not reached yet. */
enum { BLOCKED = -2, UNREACHED = -1 };
enum { MAX_CLEARANCE = 255 }; /* cells; it must fit in a byte */
/* If it can, displaced liquid moves to a compartment of at least this many cells. Liquid in a
 * smaller one, such as a pore in sand, is moved out too. */
enum { MIN_COMPARTMENT_CELLS = 12 };
/* A displaced particle lands at random between these fractions of its new cell. */
static const float SCATTER_LO = 0.1f, SCATTER_HI = 0.9f;
static const float PATH_SAMPLES_PER_CELL = 2;

static void mark_open(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    flip->open_cell_count = 0;
    for (int y = 0; y < flip->size.h; y++) {
        for (int x = 0; x < flip->size.w; x++) {
            const bool open = solver->new_cell_types[y * flip->size.w + x] == FLIP_CELL_OPEN;
            solver->open[y * solver->stride + x] = open;
            flip->open_cell_count += open;
        }
    }
    for (int i = 0; i < solver->array_length; i++) {
        solver->u_faces.open[i] = solver->open[i] * solver->open[i - 1];
        solver->v_faces.open[i] = solver->open[i] * solver->open[i - solver->stride];
    }
}

void flip_walls_find_compartments(FlipSolver *solver, Size size, Barriers barriers)
{
    const bool with_bodies = barriers == WALLS_AND_BODIES;
    const float *cells = with_bodies ? solver->accessible : solver->open;
    const float *joins_left = with_bodies ? solver->u_faces.passable : solver->u_faces.open;
    const float *joins_below = with_bodies ? solver->v_faces.passable : solver->v_faces.open;
    Regions *regions = &solver->compartments;
    solver->compartment_barriers = barriers;
    regions_clear(regions);
    for (int row = 0; row < size.h * solver->stride; row += solver->stride)
        regions_add_row(regions, cells + row, joins_left + row, joins_below + row, size.w);
    regions_finish(regions);
    for (const RowRun *run = regions->runs; run < regions->runs + regions->run_count; run++)
        for (int x = run->x0; x < run->x1; x++)
            solver->compartment_of_cell[run->y * solver->stride + x] = run->root;
}

/* A breadth-first search through all cells that are not BLOCKED. It starts from every open cell
 * that has no destination yet and lies in a compartment of at least min_cells. Each cell that it
 * reaches gets the starting cell as its destination. */
static void search_from_open_cells(const FlipSolver *solver, int min_cells)
{
    const int offsets[] = {solver->stride, -1, 1, -solver->stride};
    int *destination = solver->scratch_ints, queued = 0;
    for (int i = 0; i < solver->array_length; i++)
        if (solver->open[i] > 0 && destination[i] == UNREACHED &&
            solver->compartments.runs[solver->compartment_of_cell[i]].region_cell_count >=
                min_cells)
            destination[i] = solver->queue[queued++] = i;
    for (int next = 0; next < queued; next++) {
        for (int side = 0; side < 4; side++) {
            const int from = solver->queue[next], to = from + offsets[side];
            if (to >= 0 && destination[to] == UNREACHED) {
                destination[to] = destination[from];
                solver->queue[queued++] = to;
            }
        }
    }
}

/* Fills scratch_ints with the open cell that each cell's liquid should move to, or with a negative
 * number if there is none. cell_types still holds the old walls, so the liquid may cross new walls
 * and porous cells, but no wall that was already there. */
static void find_destinations(const FlipSolver *solver, Size size)
{
    for (int i = 0; i < solver->array_length; i++)
        solver->scratch_ints[i] = BLOCKED;
    for (int y = 0; y < size.h; y++)
        for (int x = 0; x < size.w; x++)
            if (solver->cell_types[y * size.w + x] != FLIP_CELL_WALL)
                solver->scratch_ints[y * solver->stride + x] = UNREACHED;
    search_from_open_cells(solver, MIN_COMPARTMENT_CELLS);
    search_from_open_cells(solver, 1); /* for what is left, a compartment of any size will do */
}

/* Moves the particles that are in new walls or in tiny compartments, and deletes any that have
 * nowhere to go. */
static void displace_particles(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    flip_walls_find_compartments(solver, flip->size, WALLS_ONLY);
    find_destinations(solver, flip->size);
    for (int i = flip->particle_count - 1; i >= 0; i--) {
        Particle *particle = &flip->particles[i];
        const int cell = flip_cell_index(solver, particle->position),
                  destination = solver->scratch_ints[cell];
        if (destination < 0) {
            *particle = flip->particles[--flip->particle_count];
        } else if (destination != cell) {
            const int col = destination % solver->stride, row = destination / solver->stride;
            particle->position.x = col + random_between(&solver->random, SCATTER_LO, SCATTER_HI);
            particle->position.y = row + random_between(&solver->random, SCATTER_LO, SCATTER_HI);
        }
    }
}

static void mark_wall_flags(const FlipSolver *solver)
{
    const float *open = solver->open;
    for (int i = 0; i < solver->array_length; i++)
        solver->wall_flags[i] =
            (uint8_t)((open[i - 1] == 0) * WALL_LEFT | (open[i + 1] == 0) * WALL_RIGHT |
                      (open[i - solver->stride] == 0) * WALL_BELOW |
                      (open[i + solver->stride] == 0) * WALL_ABOVE | (open[i] == 0) * WALL_HERE);
}

/* One of the two passes of a Chebyshev distance transform. `direction` is 1 to sweep from the first
 * cell, and -1 to sweep from the last. */
static void sweep_clearance(const FlipSolver *solver, int direction)
{
    uint8_t *clearance = solver->wall_clearance;
    for (int n = 0; n < solver->array_length; n++) {
        const int i = direction > 0 ? n : solver->array_length - 1 - n,
                  previous_row = i - direction * solver->stride;
        if (clearance[i] == 0)
            continue;
        const int nearest =
            min_int(min_int(clearance[i - direction], clearance[previous_row]),
                    min_int(clearance[previous_row - 1], clearance[previous_row + 1]));
        clearance[i] = (uint8_t)min_int(clearance[i], nearest + 1);
    }
}

/* Lists the open faces whose flow runs along a wall, once for each such wall. side_offset is the
 * index offset at right angles to the flow. */
static void list_wall_faces(const FlipSolver *solver, FaceSet *faces, int side_offset)
{
    const float *open = solver->open;
    faces->along_wall_count = 0;
    for (int i = 0; i < solver->array_length; i++)
        for (int side = -side_offset; side <= side_offset && faces->open[i] > 0;
             side += 2 * side_offset)
            if (open[i + side] + open[i + side - faces->cell_offset] == 0)
                faces->faces_along_walls[faces->along_wall_count++] = i;
}

/* Porous cells are left out, since bodies meet those as grains; see rigid_set_grains. The array
 * new_cell_types is free for use as scratch here. */
static void pass_walls_to_bodies(const Flip *flip)
{
    const FlipSolver *solver = flip->solver;
    for (int i = 0; i < flip->size.w * flip->size.h; i++)
        solver->new_cell_types[i] = solver->cell_types[i] == FLIP_CELL_WALL;
    rigid_set_walls(flip->rigid, solver->new_cell_types);
}

/* Switches from cell_types to new_cell_types, and recomputes all that depends on the walls. */
void flip_walls_update(Flip *flip)
{
    FlipSolver *solver = flip->solver;
    mark_open(flip);
    if (flip->particle_count > 0)
        displace_particles(flip);
    memcpy(solver->cell_types, solver->new_cell_types, (size_t)(flip->size.w * flip->size.h));
    mark_wall_flags(solver);
    for (int i = 0; i < solver->array_length; i++)
        solver->wall_clearance[i] = solver->open[i] > 0 ? MAX_CLEARANCE : 0;
    sweep_clearance(solver, 1);
    sweep_clearance(solver, -1);
    list_wall_faces(solver, &solver->u_faces, solver->stride);
    list_wall_faces(solver, &solver->v_faces, 1);
    if (flip->rigid)
        pass_walls_to_bodies(flip);
    /* Make the next update of which faces the bodies cover go over the whole grid. */
    solver->body_coverage.affected_range = (IndexRange){0, solver->array_length};
}

static void update_if_changed(Flip *flip)
{
    const FlipSolver *solver = flip->solver;
    if (memcmp(solver->cell_types, solver->new_cell_types, (size_t)(flip->size.w * flip->size.h)) !=
        0)
        flip_walls_update(flip);
}

void flip_set_cell_types(Flip *flip, const uint8_t *cell_types)
{
    memcpy(flip->solver->new_cell_types, cell_types, (size_t)(flip->size.w * flip->size.h));
    update_if_changed(flip);
}

void flip_set_walls(Flip *flip, const SceneMap *scene_map)
{
    for (int i = 0; i < flip->size.w * flip->size.h; i++)
        flip->solver->new_cell_types[i] =
            scene_map && scene_map->contents[i] == CONTENT_WALL ? FLIP_CELL_WALL : FLIP_CELL_OPEN;
    update_if_changed(flip);
}

/* flip_wall_drag gives the rate, per second, at which a wall slows the flow beside it. The drag is
 * applied implicitly, so it is stable for any time step. */
static void apply_friction(FaceSet faces, float viscosity, float dt)
{
    for (const int *i = faces.faces_along_walls;
         i < faces.faces_along_walls + faces.along_wall_count; i++) {
        if (faces.accumulators[*i].mass == 0)
            continue;
        float *velocity = &faces.velocity[*i];
        *velocity /= 1 + dt * flip_wall_drag(fabsf(*velocity), viscosity);
    }
}

void flip_walls_apply_friction(const FlipSolver *solver, float viscosity, float dt)
{
    apply_friction(solver->u_faces, viscosity, dt);
    apply_friction(solver->v_faces, viscosity, dt);
}

static bool is_open(const Flip *flip, Vec2 point)
{
    const bool inside =
        point.x >= 0 && point.x < flip->size.w && point.y >= 0 && point.y < flip->size.h;
    return inside && !(flip->solver->wall_flags[flip_cell_index(flip->solver, point)] & WALL_HERE);
}

bool flip_is_path_clear(const Flip *flip, Vec2 a, Vec2 b)
{
    if (!is_open(flip, b))
        return false;
    const int samples = (int)(PATH_SAMPLES_PER_CELL * vec2_distance(a, b)) + 1;
    for (int i = 0; i < samples; i++)
        if (!is_open(flip, vec2_lerp(a, b, (float)i / samples)))
            return false;
    return true;
}
