/* The private types and functions of the FLIP liquid solver. Lengths are in cells and times are in
 * seconds. flip.c describes the method. A Twist has a linear and an angular part, and holds either
 * a body's velocity or a force and a torque. flip_ratio blends the update of a particle's velocity,
 * from PIC at 0 to FLIP at 1.
 *
 * The files form four layers, and none calls a higher layer. From the top they are create.c,
 * flip.c, pressure.c, and a bottom layer of all the other files. */
#ifndef SLOSH_PHYSICS_FLIP_INTERNAL_H
#define SLOSH_PHYSICS_FLIP_INTERNAL_H

#include "physics/poisson/poisson.h"
#include "physics/regions.h"
#include "physics/rigid/coupling.h"
#include "slosh/physics/flip.h"

static const float MIN_POCKET_VOLUME = 5; /* cells; a smaller bubble dissolves */

/* Flags for which of a cell's neighbours are walls, and whether the cell itself is one. */
enum { WALL_LEFT = 1, WALL_RIGHT = 2, WALL_BELOW = 4, WALL_ABOVE = 8, WALL_HERE = 16 };

typedef enum { WALLS_ONLY, WALLS_AND_BODIES } Barriers;

/* The sums for one face in the particle-to-grid transfer. It is a pair of floats, so that one
 * 4-float vector holds two adjacent faces. */
typedef struct {
    float momentum, mass;
} FaceAccumulator;

/* What a face gives to particles in the grid-to-particle transfer. Like a FaceAccumulator, it is a
 * pair of floats. */
typedef struct {
    float displacement;    /* how far a particle at the face moves in this step */
    float velocity_change; /* the face's velocity - flip_ratio * its old_velocity */
} FaceUpdate;

/* The faces of the staggered grid for one velocity component, u or v. Face i lies between cells
 * i - cell_offset and i. */
typedef struct {
    int cell_offset;           /* 1 for u, and the stride for v */
    float *open;               /* 1 if neither of its cells is a wall, else 0 */
    float *uncovered_fraction; /* the fraction of the face that no body covers */
    float *passable;           /* like `open`, but also 0 where bodies cover the whole face */
    /* The open faces that wall friction acts on, because a wall beside them is parallel to their
     * velocity. A face between two such walls is listed twice. */
    int *faces_along_walls;
    int along_wall_count;
    /* 1 on the face of a ceiling that the liquid is falling away from, else 0. Such a face is
     * treated as a free surface, so that the liquid does not hang from it. */
    float *leaving_ceiling;
    /* Multiplies the pressure difference across the face: 1 inside water, more at the surface, and
     * 0 away from the liquid. */
    float *pressure_coefficient;
    FaceAccumulator *accumulators;
    float *old_velocity; /* as transferred from the particles */
    float *velocity;     /* after forces and projection */
    /* What each face gives back to the particles. */
    FaceUpdate *updates;
} FaceSet;

/* The elements first <= i < end of the grid's arrays. */
typedef struct {
    int first, end;
} IndexRange;

/* A cell that the surface of a body cuts, or passes close to. For the pressure solve, one that lies
 * in a pocket takes the position of the pocket's first cell. */
typedef struct {
    int16_t x, y;
    /* The fractions of its left, right, lower and upper faces that the body covers. */
    float face_coverage[4];
    Twist jacobian; /* the force and torque on the body from a unit of pressure in this cell */
    bool has_seal;  /* the body seals a gap at one of its faces */
} CutCell;

/* Where the rigid bodies lie on the grid. */
typedef struct {
    CutCell *cut_cells; /* grouped by body */
    int capacity;
    int body_slots;                      /* no body with cut cells has an index this high */
    int cut_cell_ends[RIGID_MAX_BODIES]; /* the index after each body's last cut cell */
    bool has_bodies, has_seals;
    IndexRange affected_range; /* whole rows; outside them no body affects the grid's arrays */
    /* How each body will move in the step, and respond to pressure. */
    BodyPrediction predictions[RIGID_MAX_BODIES];
} BodyCoverage;

/* The private part of a Pocket. */
typedef struct {
    int cell;              /* its first cell, which holds its pressure in the solve */
    float measured_volume; /* from the grid; this is noisy, and Gas.volume follows it slowly */
    int surviving_cells;   /* how many of its cells were air in both this step and the last */
    bool touches_liquid, touches_seal, has_source;
    bool has_moving_wall; /* a body can change its volume */
    bool is_dissolving;   /* it holds no gas, and shrinks away */
    bool is_in_solve;
    float leak_conductance; /* the flow that leaks out for each further unit of pressure */
} PocketState;

/* A face between a pocket and a cell of liquid. */
typedef struct {
    int pocket, air_cell, liquid_cell;
    float weight; /* in the matrix of the pressure solve */
} SurfaceFace;

/* The faces through which gas leaks between two regions of air. */
typedef struct {
    int labels[2];
    Vec2 open_widths; /* summed over the u faces, and over the v faces */
    Vec2 outward;     /* the same, with the sign of the way to the region with the lower label */
    Vec2 moment;      /* the sum of width times position */
} Leak;

/* How many cells had one label in the last step, and have another now. */
typedef struct {
    int old_label, new_label, cell_count;
} LabelOverlap;

enum { NO_REGION = -1 };
enum { MAX_LEAK_FACES = 1024, MAX_LEAKS = 64, MAX_OVERLAPS = 4 * FLIP_MAX_POCKETS };

/* The air in the tank. A run is a stretch of connected cells along a row, and a compartment is a
 * connected part of the tank. */
typedef struct {
    Regions regions;     /* the connected regions of air */
    int *run_labels;     /* the label of each run in `regions` */
    int *largest_region; /* for each compartment, the root run of its largest region of air */
    PocketState states[FLIP_MAX_POCKETS];
    bool was_tracked; /* pockets were also found in the previous step */

    /* The previous step's pockets. */
    Pocket old_pockets[FLIP_MAX_POCKETS];
    PocketState old_states[FLIP_MAX_POCKETS];
    int old_count;
    LabelOverlap overlaps[MAX_OVERLAPS];
    int overlap_count;

    SurfaceFace *surface_faces;
    int surface_face_count;
    int leak_faces[MAX_LEAK_FACES][2]; /* the two cells of each */
    int leak_face_count;
    Leak leaks[MAX_LEAKS];
    int leak_count;

    /* Each mark lasts until FlipSolver.step_count reaches it. */
    unsigned *drain_open_until; /* for each cell: a drain makes it atmosphere */
    unsigned *source_until;     /* for each cell: gas is made or used there */
    unsigned any_source_until, nozzle_until[RIGID_MAX_BODIES];

    CellRange lid;
    float *is_atmosphere; /* for each cell: 1 in the atmosphere, else 0 */
} TrappedAir;

/* All arrays of cells and of faces share one layout, indexed by y * stride + x, with a margin of
 * wall round the tank. Most passes are therefore a single loop. Masks are floats, 0 or 1, so that
 * those loops vectorise. */
typedef struct FlipSolver {
    int stride, array_length;
    int active_length; /* loops stop at this index, which leaves out the air above the liquid */
    int dirty_length;  /* elements before this index may be nonzero, so the next step covers them */
    FaceSet u_faces, v_faces;
    float *particle_density; /* 1 means FLIP_PARTICLES_PER_CELL in the cell */
    float *open;             /* 1 for a cell that is not a wall, else 0 */
    float *rest_density;     /* particle_density when full: 1, less what bodies take up */
    float *accessible;       /* like `open`, but also 0 where bodies close all four faces */
    float *is_liquid;        /* 1 for a cell of liquid, else 0 */
    float *rhs;              /* the right-hand side of a solve; scratch at other times */
    /* Its negative gradient is the displacement that spreads out crowded particles. */
    float *density_shift_potential;
    float *scratch_mask; /* such as the faces whose velocity is known */
    float *scratch;
    union {
        float *displacement;   /* at the end of a step: how far particles move, at each face */
        float *second_scratch; /* at other times */
    };
    Poisson poisson;
    BodyCoverage body_coverage;
    TrappedAir air;
    /* These are false only if no particle is of a kind other than the main one, or is viscous. */
    bool has_other_kinds, has_viscosity;
    bool is_dry; /* the last step had no particles, and so has left the grids empty */

    /* A FlipCellType for each cell, in rows with no margin: those in use, and those being set. */
    uint8_t *cell_types, *new_cell_types;
    Regions compartments; /* the connected parts of the tank */
    /* For each open cell, the index in compartments.runs of its compartment's first run, which is
     * the root of that set in a union-find. */
    int *compartment_of_cell;
    Barriers compartment_barriers; /* what divided them when they were last found */
    uint8_t *wall_flags;           /* for each cell: WALL_LEFT and so on */
    uint8_t *wall_clearance;       /* for each cell: the Chebyshev distance to the nearest wall */
    /* Scratch, for each cell: a lower bound on the distance in cells to any wall or body. A
     * particle whose step fits within it skips the collision tests. */
    uint8_t *wall_or_body_clearance;
    int *scratch_ints, *queue; /* scratch, with an element for each cell */
    Particle *sort_buffer;
    unsigned step_count;
    float last_dt; /* the length of the previous step */
    Random random;
} FlipSolver;

/* particles.c */
/* Fills particle_density and the faces' accumulators. Returns the highest particle's y. */
float flip_particles_to_grid(Flip *flip);
/* Scales each particle's velocity by flip_ratio, and then adds the faces' updates to its velocity
 * and position. */
void flip_grid_to_particles(Flip *flip, float flip_ratio);
/* Sorts the particles by cell, so that the transfers use the cache well. */
void flip_sort_particles(Flip *flip);
/* Adds the particles that are not of the main kind to three arrays, weighted by 1, by their excess
 * density and by their viscosity. It also sets has_other_kinds and has_viscosity. */
void flip_splat_other_kinds(const Flip *flip, float *amount, float *excess_density,
                            float *viscosity);
/* Applies a 1-2-1 filter along both axes, but not through walls or bodies. It uses `scratch`. */
void flip_blur(const FlipSolver *solver, float *to, const float *from, IndexRange range);

/* walls.c */
/* Switches to new_cell_types, and recomputes everything that depends on the walls. */
void flip_walls_update(Flip *flip);
/* Finds the compartments into which these barriers divide the tank. */
void flip_walls_find_compartments(FlipSolver *solver, Size size, Barriers barriers);
void flip_walls_apply_friction(const FlipSolver *solver, float viscosity, float dt);

/* coverage.c */
/* Sets the cut cells, `uncovered_fraction`, `passable`, rest_density and `accessible` from the
 * bodies. */
void flip_coverage_update(Flip *flip);
/* Divides Flip.liquid_fraction by the space that bodies leave, so that it is 1 in a full cell. */
void flip_coverage_correct_fraction(Flip *flip);

/* coupling.c */
void flip_coupling_apply_friction(const Flip *flip, float viscosity, float dt);
/* Adds the flux of the bodies' predicted motion to `rhs`. Returns whether any of them feels the
 * pressure. */
bool flip_coupling_begin_solve(Flip *flip, const RigidForces *forces, float dt);
/* Adds `factor` times the bodies' part of the matrix, times `pressure`, to `sum`. */
void flip_coupling_add_term(const Flip *flip, Grid pressure, float factor, Grid sum);
/* Adds the pressure's force on each body to its external_force. */
void flip_coupling_apply_pressure(const Flip *flip);
/* Gives a body's velocity to those faces of liquid cells that the body closes. */
void flip_coupling_set_solid_faces(const Flip *flip, FaceSet faces, float dt);

/* air_gaps.c */
/* Cuts off the spaces that hold a source of gas at their narrow gaps, by clearing those faces in
 * the two masks of connections between air cells. It lists them in leak_faces. */
void flip_air_cut_at_gaps(Flip *flip, CellRange lid, float *joins_left, float *joins_below);

/* air_inheritance.c */
/* Passes a fraction of a pocket's gas to the air that its bubbles would rise to. */
void flip_air_shed_gas(Flip *flip, int index, float fraction);
/* Shares the gas of the previous step's pockets among the new ones. Flip.air_labels must still
 * hold the old labels. */
void flip_air_inherit_gas(Flip *flip);

/* air.c */
/* Updates the pockets, and Flip.air_labels. */
void flip_air_find_pockets(Flip *flip, const FlipForces *forces);
/* Forgets all pockets, so that all air counts as atmosphere. */
void flip_air_forget_pockets(Flip *flip);
/* Sets `is_ventilated` to 1 in each cell that outside air can enter, and to 0 elsewhere. Those are
 * the cells of the atmosphere, their neighbours even if liquid, and the cells along the tank's
 * lid. */
void flip_air_mark_ventilated(const Flip *flip, Vec2 gravity, float *is_ventilated);

/* air_pressure.c */
/* Lets gas flow in and leak out, and chooses the pockets for the solve. Returns the active_length
 * that covers their first cells, or 0 if there are none. */
int flip_air_prepare_pockets(Flip *flip, const FlipForces *forces, float dt);
/* Adds the pockets' diagonal to the matrix, from the faces' weights. */
void flip_air_add_to_matrix(Flip *flip, const FlipForces *forces, const float *u_weights,
                            const float *v_weights, float dt);
/* Adds their right-hand side to `rhs`, and their first guess to Flip.pressure. */
void flip_air_add_to_rhs(Flip *flip, const FlipForces *forces, float dt);
/* Adds `factor` times the rest of their matrix, times `pressure`, to `sum`. */
void flip_air_add_term(const Flip *flip, Grid pressure, float factor, Grid sum);
/* Reads their solved pressures, and writes them to the air cells beside the liquid. */
void flip_air_store_pressures(Flip *flip);
/* Changes their volumes by how far the liquid and the bodies have moved. */
void flip_air_advance_volumes(Flip *flip, float dt);

/* mixture.c */
/* Updates other_fraction, excess_density and viscosity. */
void flip_mixture_update(Flip *flip);
/* Divides each face's pressure coefficient by the density of the mixture there. */
void flip_mixture_scale_coefficients(const Flip *flip, FaceSet faces);
/* Moves particles of different densities past each other, so that a mixture separates. */
void flip_mixture_separate(Flip *flip, Vec2 gravity, float dt);

/* viscosity.c */
void flip_apply_viscosity(Flip *flip, FaceSet faces, float dt);

/* pressure.c */
/* Sets the faces' coefficients, makes their velocity divergence-free, and steps the bodies. */
void flip_project(Flip *flip, const FlipForces *forces, float dt);
/* Solves for density_shift_potential, using the matrix that flip_project has set up. */
void flip_solve_density_correction(Flip *flip);

/* Converts a smoothed liquid fraction to a depth below the surface, in cells. The cubic
 * approximates the inverse of the profile that splatting and blurring give a flat surface. */
static inline float flip_surface_depth(float liquid_fraction)
{
    const float excess = liquid_fraction - FLIP_SURFACE_FRACTION;
    return excess * (2 + 4.8f * excess * excess);
}

/* Converts a smoothed liquid fraction to the fraction of the cell that is under the surface. */
static inline float flip_volume_fraction(float liquid_fraction)
{
    return saturate(0.5f + flip_surface_depth(liquid_fraction));
}

/* Returns the shear stress on a smooth wall, divided by the speed at y = 0.5 cells from it. It is
 * the greater of the laminar value, viscosity / y, and the turbulent one from Prandtl's one-seventh
 * power law, u / u* = 8.74 (y u* / viscosity)^(1/7). The factor 0.0225 is 8.74^(-7/4). */
static inline float flip_wall_drag(float speed, float viscosity)
{
    const float wall_distance = 0.5f, power_law_factor = 0.0225f;
    const float laminar = viscosity / wall_distance;
    return maxf(laminar, power_law_factor * sqrtf(sqrtf(speed * speed * speed * laminar)));
}

static inline int cut_cell_index(const FlipSolver *solver, const CutCell *cut)
{
    return cut->y * solver->stride + cut->x;
}

static inline Vec2 cut_cell_centre(const CutCell *cut)
{
    return vec2(cut->x + 0.5f, cut->y + 0.5f);
}

/* The elements first <= p < end of BodyCoverage.cut_cells. */
typedef struct {
    CutCell *first, *end;
} CutCellRange;

static inline CutCellRange cut_cells_of_body(const BodyCoverage *coverage, int body_index)
{
    return (CutCellRange){coverage->cut_cells +
                              (body_index > 0 ? coverage->cut_cell_ends[body_index - 1] : 0),
                          coverage->cut_cells + coverage->cut_cell_ends[body_index]};
}

static inline CutCellRange all_cut_cells(const BodyCoverage *coverage)
{
    const int count =
        coverage->body_slots > 0 ? coverage->cut_cell_ends[coverage->body_slots - 1] : 0;
    return (CutCellRange){coverage->cut_cells, coverage->cut_cells + count};
}

static inline RigidForces flip_body_forces(const FlipForces *forces)
{
    return (RigidForces){.gravity = forces->gravity,
                         .drag_rate = forces->body_drag_rate,
                         .speed_limit = forces->speed_limit};
}

/* Returns the element of a grid of any stride for a cell of the solver's arrays. */
static inline float *flip_grid_element(const FlipSolver *solver, Grid grid, int cell)
{
    return &grid_row(grid, cell / solver->stride)[cell % solver->stride];
}

/* Returns the faces that lie between two neighbouring cells. Theirs has the higher of their two
 * indices. */
static inline const FaceSet *flip_faces_between(const FlipSolver *solver, int cell, int other)
{
    return cell - other == 1 || other - cell == 1 ? &solver->u_faces : &solver->v_faces;
}

static inline bool run_overlaps(const RowRun *run, CellRange range)
{
    return run->y >= range.y0 && run->y < range.y1 && run->x1 > range.x0 && run->x0 < range.x1;
}

/* Whether any cell of a run has a mark that has not expired. */
static inline bool run_has_mark(const FlipSolver *solver, const RowRun *run, const unsigned *until)
{
    for (int x = run->x0; x < run->x1; x++)
        if (until[run->y * solver->stride + x] > solver->step_count)
            return true;
    return false;
}

/* Returns the root run of the largest region of air in a cell's compartment, or NO_REGION if that
 * compartment reaches the lid or has no air. */
static inline int flip_air_largest_region_round(const FlipSolver *solver, int cell)
{
    const int compartment = solver->compartment_of_cell[cell];
    if (solver->accessible[cell] == 0 || compartment >= solver->compartments.run_count)
        return NO_REGION;
    const int region = solver->air.largest_region[compartment];
    return region < solver->air.regions.run_count ? region : NO_REGION;
}

/* Returns a view of one of the solver's arrays of cells. */
static inline Grid flip_array_as_grid(const Flip *flip, float *array)
{
    return (Grid){
        .data = array, .w = flip->size.w, .h = flip->size.h, .stride = flip->solver->stride};
}

static inline int flip_cell_index(const FlipSolver *solver, Vec2 point)
{
    return (int)point.y * solver->stride + (int)point.x;
}

#endif
