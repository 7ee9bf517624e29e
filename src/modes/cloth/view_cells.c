/* The cloth mode's view `cells`, which follows the lattice one substep at a time. */
#include "state.h"

#include "slosh/kit/mesh_cells.h"

/* Takes a substep on a lattice that is the cloth's own or a copy of it. Returns its plan. */
static SubstepPlan take_substep(const Cloth *cloth, Lattice *lattice)
{
    lattice->material = cloth_material_from_params(cloth);
    cloth_compute_external_accel(cloth);
    const SubstepPlan plan = lattice_plan_step(lattice, CLOTH_TICK_SECONDS);
    lattice_substep(lattice, plan);
    return plan;
}

static bool try_substep(const void *state, Arena *arena, MeshStep *step)
{
    const Cloth *cloth = state;
    *step = (MeshStep){.mesh = cloth_project_mesh(cloth),
                       .after = lattice_copy_motion(arena, &cloth->lattice),
                       .axes = {cloth_project((Vec3){1, 0, 0}), cloth_project((Vec3){0, 1, 0}),
                                cloth_project((Vec3){0, 0, 1})}};
    if (!arena->failed)
        step->plan = take_substep(cloth, &step->after);
    return !arena->failed;
}

void cloth_draw_cells(const Cloth *cloth, Picture *picture)
{
    mesh_cells_draw(try_substep, cloth, picture);
}

static void describe(const void *state, Inspection inspection, UpdateRule *rule)
{
    mesh_cells_describe(try_substep, state, inspection, rule);
}

static void step(void *state)
{
    Cloth *cloth = state;
    take_substep(cloth, &cloth->lattice);
}

const SolverInspector cloth_inspector = {.component_count = 3, step, describe};
