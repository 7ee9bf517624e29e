/* The pool mode's view `cells`, which follows the lattice one substep at a time. Its numbers are in
 * the basin's frame. */
#include "state.h"

#include "slosh/kit/mesh_cells.h"

/* Takes a substep on a basin that is the pool's own or a copy of it. Returns its plan. */
static SubstepPlan take_substep(const Pool *pool, Basin *basin)
{
    basin->lattice.material = pool_material_from_params(pool);
    basin_apply_motion(basin, pool_basin_motion(pool));
    const SubstepPlan plan = basin_plan_step(basin, POOL_TICK_SECONDS);
    basin_substep(basin, plan);
    return plan;
}

static bool try_substep(const void *state, Arena *arena, MeshStep *step)
{
    const Pool *pool = state;
    Basin copy = pool->basin;
    copy.lattice = lattice_copy_motion(arena, &pool->basin.lattice);
    if (arena->failed)
        return false;
    const SubstepPlan plan = take_substep(pool, &copy);
    const Vec2 x_axis = vec2_polar(1, pool->run_state.angle.value);
    *step = (MeshStep){.mesh = pool_build_mesh(pool),
                       .after = copy.lattice,
                       .plan = plan,
                       .has_pressure = copy.contents == BASIN_WATER,
                       .axes = {x_axis, {-x_axis.y, x_axis.x}}};
    return true;
}

void pool_draw_cells(const Pool *pool, Picture *picture)
{
    mesh_cells_draw(try_substep, pool, picture);
}

static void describe(const void *state, Inspection inspection, UpdateRule *rule)
{
    mesh_cells_describe(try_substep, state, inspection, rule);
}

static void step(void *state)
{
    Pool *pool = state;
    take_substep(pool, &pool->basin);
}

const SolverInspector pool_inspector = {.component_count = 2, step, describe};
