/* Allocates a FLIP liquid and its solver's arrays. The masks `open` are 1 at each cell or face that
 * has no wall. The masks `passable` (for faces) and `accessible` (for cells) are also 0 where rigid
 * bodies close the way, and rest_density is the particle density of a full cell, less what bodies
 * take up. In a tank without bodies, all three are aliases of `open`. */
#include "internal.h"

#include "physics/lanes.h"

/* A cut cell records one body's surface crossing one cell. Several bodies may cross the same cell,
 * so the pool of records has this many for each cell of the grid. */
enum { MAX_CUT_CELLS_PER_CELL = 2 };
enum { MARGIN_ROWS = 2 }; /* of zeros, before and after each array */
/* A face's flow may run along two walls, one on each side. faces_along_walls lists the face's index
 * once for each, for wall friction. */
enum { MAX_WALLS_PER_FACE = 2 };

/* Allocates an array with an element for each cell. Its margins let loops read any neighbour. */
static void *array_create(Arena *arena, const FlipSolver *solver, size_t element_size)
{
    const size_t margin = MARGIN_ROWS * (size_t)solver->stride;
    char *memory = arena_alloc(arena, (size_t)solver->array_length + 2 * margin, element_size);
    return memory ? memory + margin * element_size : NULL;
}

static float *floats_create(Arena *arena, const FlipSolver *solver)
{
    return array_create(arena, solver, sizeof(float));
}

/* Allocates the faces for u or for v. Face i lies between cells i - offset and i. */
static FaceSet faces_create(Arena *arena, const FlipSolver *solver, int offset)
{
    float *open = floats_create(arena, solver);
    return (FaceSet){.cell_offset = offset,
                     .open = open,
                     .uncovered_fraction = floats_create(arena, solver), /* by bodies */
                     .passable = open,
                     .faces_along_walls =
                         ARENA_NEW(arena, int, MAX_WALLS_PER_FACE * solver->array_length),
                     /* 1 where liquid pulls away from a wall above the face. */
                     .leaving_ceiling = floats_create(arena, solver),
                     /* The factor on the pressure difference across the face. */
                     .pressure_coefficient = floats_create(arena, solver),
                     /* The particles' momentum and mass, summed at the face. */
                     .accumulators = array_create(arena, solver, sizeof(FaceAccumulator)),
                     /* As transferred from the particles, before forces and projection. */
                     .old_velocity = floats_create(arena, solver),
                     .velocity = floats_create(arena, solver),
                     /* The displacement and change of velocity that the face gives to particles. */
                     .updates = array_create(arena, solver, sizeof(FaceUpdate))};
}

static void air_init(TrappedAir *air, Arena *arena, const FlipSolver *solver)
{
    air->regions = regions_create(arena, solver->array_length);
    air->run_labels = ARENA_NEW(arena, int, solver->array_length);
    air->largest_region = ARENA_NEW(arena, int, solver->array_length);
    /* There are two faces for each cell. */
    air->surface_faces = ARENA_NEW(arena, SurfaceFace, 2 * solver->array_length);
    air->drain_open_until = array_create(arena, solver, sizeof(unsigned));
    air->source_until = array_create(arena, solver, sizeof(unsigned));
    air->is_atmosphere = floats_create(arena, solver);
}

static void solver_init(FlipSolver *solver, Arena *arena, Size size)
{
    /* The extra column and row hold the right and top faces. Rows are whole SIMD vectors. */
    solver->stride = lanes_round_up(size.w + 1);
    solver->array_length = solver->stride * (size.h + 1);
    solver->u_faces = faces_create(arena, solver, 1);
    solver->v_faces = faces_create(arena, solver, solver->stride);
    /* rhs is the Poisson equation's right-hand side. The gradient of density_shift_potential moves
     * particles to even out their density. `displacement` is how far particles move in a step, at
     * each face. */
    float **const arrays[] = {&solver->particle_density,
                              &solver->open,
                              &solver->is_liquid,
                              &solver->rhs,
                              &solver->density_shift_potential,
                              &solver->scratch_mask,
                              &solver->scratch,
                              &solver->displacement};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++)
        *arrays[i] = floats_create(arena, solver);
    solver->rest_density = solver->accessible = solver->open;
    air_init(&solver->air, arena, solver);
    /* Each cell's FlipCellType: open, wall or porous. New types are compared with the old ones, to
     * find whether anything has changed. */
    solver->cell_types = ARENA_NEW(arena, uint8_t, size.w * size.h);
    solver->new_cell_types = ARENA_NEW(arena, uint8_t, size.w * size.h);
    /* A compartment is a connected part of the tank. */
    solver->compartments = regions_create(arena, solver->array_length);
    solver->compartment_of_cell = array_create(arena, solver, sizeof(int));
    solver->poisson = poisson_create(arena, size);
    /* For each cell: which of it and its neighbours are walls, and the distance to the nearest
     * wall. */
    solver->wall_flags = array_create(arena, solver, sizeof(uint8_t));
    solver->wall_clearance = array_create(arena, solver, sizeof(uint8_t));
    solver->scratch_ints = array_create(arena, solver, sizeof(int));
    solver->queue = array_create(arena, solver, sizeof(int)); /* for a search of cells */
}

static Flip allocate(Arena *arena, Size size)
{
    Flip flip = {.size = size, .particle_capacity = FLIP_PARTICLES_PER_CELL * size.w * size.h};
    FlipSolver *solver = flip.solver = ARENA_NEW(arena, FlipSolver, 1);
    if (!solver)
        return flip;
    solver_init(solver, arena, size);
    flip.particles = ARENA_NEW(arena, Particle, flip.particle_capacity);
    solver->sort_buffer = ARENA_NEW(arena, Particle, flip.particle_capacity);
    flip.liquid_fraction = flip_array_as_grid(&flip, floats_create(arena, solver));
    flip.other_fraction = flip_array_as_grid(&flip, floats_create(arena, solver));
    flip.excess_density = flip_array_as_grid(&flip, floats_create(arena, solver));
    flip.viscosity = flip_array_as_grid(&flip, floats_create(arena, solver));
    flip.kind_densities = ARENA_NEW(arena, float, UINT8_MAX + 1);
    for (int kind = 0; flip.kind_densities && kind <= UINT8_MAX; kind++)
        flip.kind_densities[kind] = 1;
    flip.atmosphere = (Gas){.volume = 1, .rest_volume = 1};
    flip.pockets = ARENA_NEW(arena, Pocket, FLIP_MAX_POCKETS);
    flip.air_labels = array_create(arena, solver, sizeof(uint8_t));
    flip.pressure = flip_array_as_grid(&flip, floats_create(arena, solver));
    flip.u = flip_array_as_grid(&flip, solver->u_faces.velocity);
    flip.u.w++;
    flip.v = flip_array_as_grid(&flip, solver->v_faces.velocity);
    flip.v.h++;
    return flip;
}

Flip flip_create(Arena *arena, Size size)
{
    Flip flip = allocate(arena, size);
    if (!arena->failed)
        flip_walls_update(&flip);
    return flip;
}

Flip flip_create_with_bodies(Arena *arena, Size size)
{
    Flip flip = allocate(arena, size);
    FlipSolver *solver = flip.solver;
    if (arena->failed)
        return flip;
    flip.rigid = rigid_create(arena, size);
    solver->u_faces.passable = floats_create(arena, solver);
    solver->v_faces.passable = floats_create(arena, solver);
    solver->rest_density = floats_create(arena, solver);
    solver->accessible = floats_create(arena, solver);
    solver->wall_or_body_clearance = array_create(arena, solver, sizeof(uint8_t));
    solver->body_coverage.capacity = MAX_CUT_CELLS_PER_CELL * size.w * size.h;
    solver->body_coverage.cut_cells = ARENA_NEW(arena, CutCell, solver->body_coverage.capacity);
    if (!arena->failed)
        flip_walls_update(&flip);
    return flip;
}
