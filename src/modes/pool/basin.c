/* Describes the pool's basin for the solver, as a material and a motion, and for the views, as a
 * mesh. */
#include "state.h"

static const float JELLY_SHEAR_RATIO = 0.5f; /* shear springs' stiffness over the others' */
/* The strains at the top of the colour scale. */
static const float WATER_FULL_SCALE_STRAIN = 0.7f, JELLY_FULL_SCALE_STRAIN = 0.3f;

LatticeMaterial pool_material_from_params(const Pool *pool)
{
    const double *params = pool->params;
    const Size nodes = pool->basin.lattice.size;
    return (LatticeMaterial){
        .stiffness = (float)params[POOL_STIFFNESS],
        .shear_stiffness_ratio = pool->basin.contents == BASIN_JELLY ? JELLY_SHEAR_RATIO : 0,
        .bend_stiffness = (float)params[POOL_BEND],
        .rest_length_ratio = (float)params[POOL_REST],
        .node_mass = (float)params[POOL_MASS] / ((nodes.w - 1) * (nodes.h - 1)),
        .damping_rate = (float)params[POOL_DAMPING],
        .speed_limit = POOL_MAX_NODE_SPEED,
        .has_dashpots = true}; /* a damper beside each spring */
}

Vec2 pool_gravity_in_basin_frame(const Pool *pool)
{
    return vec2_rotate(vec2(0, (float)-pool->params[POOL_GRAVITY]), -pool->run_state.angle.value);
}

BasinMotion pool_basin_motion(const Pool *pool)
{
    const PoolRunState *run = &pool->run_state;
    const Vec2 acceleration = {run->origin_x.acceleration, run->origin_y.acceleration};
    return (BasinMotion){.effective_gravity =
                             vec2_sub(pool_gravity_in_basin_frame(pool),
                                      vec2_rotate(acceleration, -run->angle.value)),
                         .angular_velocity = run->angle.velocity,
                         .angular_accel = run->angle.acceleration};
}

Mesh pool_build_mesh(const Pool *pool)
{
    const Lattice *lattice = &pool->basin.lattice;
    for (int node = 0; node < lattice->node_count; node++)
        pool->world_positions[node] =
            pool_basin_to_world(pool, vec3_array_get_xy(lattice->position, node));
    const bool is_jelly = pool->basin.contents == BASIN_JELLY;
    return (Mesh){.lattice = lattice,
                  .positions = pool->world_positions,
                  .node_spacing = pool->basin.node_spacing,
                  .full_scale_strain =
                      is_jelly ? JELLY_FULL_SCALE_STRAIN : WATER_FULL_SCALE_STRAIN};
}
