/* Creates the cloth mode's lattice of nodes and springs for a scene, and resets it. cloth->spec
 * describes the scene. A cloth lies on a table, hangs above a floor, or is a chain: a pendulum of a
 * few bobs. A thread is a structural spring. Lengths are in metres, and the world is one metre
 * high, with x = 0 in its middle. */
#include "state.h"

#include <string.h>

static const float MIN_WORLD_WIDTH = 1, MAX_WORLD_WIDTH = 2.4f;
static const float FAR_BOUND = 50; /* where falling bobs and torn scraps finally stop */
static const float FLOOR_HEIGHT = 0.03f;
static const float TABLE_MARGIN = 0.18f; /* round the world, so that a sheet has room to turn */
static const float MAX_CLOTH_SPEED = 8, MAX_BOB_SPEED = 100; /* m/s */

LatticeMaterial cloth_material_from_params(const Cloth *cloth)
{
    const double *params = cloth->params;
    const bool is_chain = cloth->spec->kind == CLOTH_PENDULUM_CHAIN;
    return (LatticeMaterial){
        .stiffness = (float)params[CLOTH_STIFFNESS],
        .shear_stiffness_ratio = (float)params[CLOTH_SHEAR],
        .bend_stiffness = (float)(params[CLOTH_BEND] * params[CLOTH_STIFFNESS]),
        .rest_length_ratio = (float)params[CLOTH_REST_LENGTH],
        .node_mass = (float)params[CLOTH_MASS] / (is_chain ? 1 : cloth->lattice.node_count),
        .damping_rate = (float)params[CLOTH_DAMPING],
        .speed_limit = is_chain ? MAX_BOB_SPEED : MAX_CLOTH_SPEED,
        /* A dashpot is a damper beside each spring, which calms the shortest vibrations. */
        .has_dashpots = !is_chain};
}

static Box node_bounds(const Cloth *cloth)
{
    if (cloth->spec->kind == CLOTH_ON_TABLE)
        return box_around(cloth->world.lo, cloth->world.hi, TABLE_MARGIN);
    return (Box){{-FAR_BOUND, cloth->spec->kind == CLOTH_HANGING ? FLOOR_HEIGHT : -FAR_BOUND},
                 {FAR_BOUND, FAR_BOUND}};
}

/* A cloth may have a pattern in two colours. This marks the triangles that have the second (accent)
 * colour, by testing their centroids. Each node's cell has two consecutive triangles: its lower
 * left half, and then its upper right half. */
static void compute_pattern(Cloth *cloth)
{
    const Size nodes = cloth->lattice.size;
    for (int triangle = 0;
         cloth->spec->has_accent_color_at && triangle < 2 * cloth->lattice.node_count; triangle++) {
        const int col = triangle / 2 % nodes.w, row = triangle / 2 / nodes.w;
        const float centroid = (triangle % 2 ? 2 : 1) / 3.0f;
        cloth->triangle_has_accent[triangle] =
            cloth->spec->has_accent_color_at(vec2(col + centroid, row + centroid), nodes);
    }
}

/* Returns false if memory ran out. */
bool cloth_create_lattice(Cloth *cloth, const Setup *setup)
{
    Arena *arena = setup->arena;
    const ClothSpec *spec = cloth->spec;
    /* The option --grid sets the number of nodes and the shape of the world. */
    const bool has_grid_option = setup->requested_grid.w > 0,
               is_chain = spec->kind == CLOTH_PENDULUM_CHAIN;
    const Size nodes = has_grid_option && !is_chain ? setup->requested_grid : spec->lattice_size;
    const float aspect = has_grid_option ? (float)setup->requested_grid.w / setup->requested_grid.h
                                         : setup->window.aspect;
    const float width = clampf(aspect, MIN_WORLD_WIDTH, MAX_WORLD_WIDTH);
    /* spec->bounds is the box that the cloth starts in. Its x is in widths of the world. */
    Box bounds = spec->bounds;
    bounds.lo.x *= width;
    bounds.hi.x *= width;
    const float row_spacing = box_size(bounds).y / (nodes.h - 1);
    cloth->world = (Box){{-width / 2, 0}, {width / 2, 1}};
    cloth->node_spacing =
        vec2(is_chain ? row_spacing : box_size(bounds).x / (nodes.w - 1), row_spacing);
    /* The springs' rest width is larger than the nodes' spacing by extra_width_fraction, so that
     * the cloth hangs in pleats. */
    cloth->lattice =
        lattice_create(arena, spec->topology, nodes,
                       vec2(cloth->node_spacing.x * (1 + spec->extra_width_fraction), row_spacing));
    cloth->lattice.bounds = node_bounds(cloth);

    const int count = cloth->lattice.node_count;
    cloth->initial_positions = ARENA_NEW(arena, Vec3, count);
    cloth->initially_pinned = ARENA_NEW(arena, bool, count);
    cloth->pinned = ARENA_NEW(arena, bool, count);
    cloth->triangle_has_accent = ARENA_NEW(arena, bool, 2 * count);
    /* The rest is scratch memory for the forces and for drawing. */
    cloth->normals = vec3_array_create(arena, nodes);
    cloth->projected_positions = ARENA_NEW(arena, Vec2, count);
    cloth->node_brightness = ARENA_NEW(arena, float, count);
    /* The wind's eddies along z, from -1 to 1, at each node of one row. */
    cloth->wind_eddy_z_velocities = ARENA_NEW(arena, float, nodes.w);
    /* The links of the lists that sort the lattice's cells by depth. */
    cloth->next_in_depth_bucket = ARENA_NEW(arena, int, count);
    if (arena->failed)
        return false;
    spec->arrange_nodes(cloth, bounds);
    compute_pattern(cloth);
    return true;
}

Mesh cloth_project_mesh(const Cloth *cloth)
{
    for (int node = 0; node < cloth->lattice.node_count; node++)
        cloth->projected_positions[node] = cloth_project_node(cloth, node);
    /* A sheet with no pins shrinks until its springs have their rest length. */
    const float spacing_scale =
        cloth->spec->is_free_sheet ? cloth->lattice.material.rest_length_ratio : 1;
    return (Mesh){.lattice = &cloth->lattice,
                  .positions = cloth->projected_positions,
                  .node_spacing = vec2_scale(cloth->node_spacing, spacing_scale),
                  .full_scale_strain = cloth->spec->full_scale_strain};
}

void cloth_set_pin(Cloth *cloth, int node, bool pinned)
{
    cloth->pinned[node] = pinned;
    lattice_set_fixed(&cloth->lattice, node, pinned);
}

void cloth_reset(Cloth *cloth)
{
    Lattice *lattice = &cloth->lattice;
    for (int node = 0; node < lattice->node_count; node++) {
        vec3_array_set(lattice->position, node, cloth->initial_positions[node]);
        vec3_array_set(lattice->velocity, node, (Vec3){0});
        cloth_set_pin(cloth, node, cloth->initially_pinned[node]);
    }
    lattice_connect_all(lattice);
    cloth->initial_thread_count = lattice_count_structural_springs(lattice);
}

/* A cloth is altered if it has lost a thread, or if its pins differ from the scene's. */
bool cloth_is_altered(const Cloth *cloth)
{
    return lattice_count_structural_springs(&cloth->lattice) < cloth->initial_thread_count ||
           memcmp(cloth->pinned, cloth->initially_pinned,
                  (size_t)cloth->lattice.node_count * sizeof(bool)) != 0;
}
