/* The cloth mode: its tables and its tick. A mass-spring lattice (see physics/lattice.c) can be
 * dragged, pinned, cut and torn. Units are SI, and the world is one metre high.
 *
 * A thread is a structural spring. A chain is a lattice of one column: a pendulum with a few bobs.
 * The tracked node is a free corner, or a chain's last bob, and the trail is its recent path. The
 * autopilot repairs a cut or torn cloth by gliding it back to its initial state. */
#include "state.h"

#include <string.h>

static const float REST_SPEED = 0.002f; /* m/s */
/* In each tick of a repair, a node moves this fraction of the way to its initial position. */
static const float REPAIR_BLEND = 0.09f;
/* A hanging cloth runs for this long before the first frame, so that the wind has filled it. */
static const int WARM_UP_TICKS = CLOTH_TICKS_PER_SECOND;

/* One tick of the autopilot's repair. The nodes glide to their initial positions, and only then are
 * the threads restored. `finish_now` skips the rest of the glide, when the user presses the
 * button. */
static void advance_repair(Cloth *cloth, bool finish_now)
{
    const Lattice *lattice = &cloth->lattice;
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec3 position = vec3_array_get(lattice->position, node),
                   offset = vec3_sub(cloth->initial_positions[node], position);
        vec3_array_set(lattice->position, node,
                       vec3_add(position, vec3_scale(offset, REPAIR_BLEND)));
    }
    cloth->run_state.repair_ticks_left = finish_now ? 0 : cloth->run_state.repair_ticks_left - 1;
    if (cloth->run_state.repair_ticks_left == 0)
        cloth_reset(cloth);
}

/* Runs one tick, and returns how many solver steps it took. */
static int step(void *state, const Controls *controls)
{
    Cloth *cloth = state;
    Lattice *lattice = &cloth->lattice;
    ClothRunState *run = &cloth->run_state;
    int substeps = 1;
    run->moved_by_user |= !cloth->controls_are_autopilots &&
                          (vec2_length(controls->arrow_axes) > 0 ||
                           (controls->pointer.down && controls->pointer.tool == CLOTH_TOOL_GRAB));
    /* A press of the grab tool also makes the cloth bulge, so that a mere click sends out
     * ripples. */
    const bool poked = !cloth->controls_are_autopilots && controls->pointer.just_pressed &&
                       controls->pointer.tool == CLOTH_TOOL_GRAB;
    /* The autopilot sets this again before each tick in which it supplies the controls. */
    cloth->controls_are_autopilots = false;
    lattice->material = cloth_material_from_params(cloth);
    if (run->repair_ticks_left > 0) {
        advance_repair(cloth, controls->pointer.down);
        run->still_ticks = 0;
    } else {
        cloth_apply_forces(cloth);
        if (poked)
            cloth_poke(cloth, controls->pointer.position);
        cloth_update_grab(cloth, &controls->pointer);
        cloth_pull_tracked_node(cloth, controls->arrow_axes);
        substeps = lattice_step(lattice, CLOTH_TICK_SECONDS);
        if (cloth->params[CLOTH_TEAR_STRAIN] > 0)
            cloth_tear(cloth, (float)cloth->params[CLOTH_TEAR_STRAIN]);
        run->still_ticks = lattice_max_speed(lattice) < REST_SPEED
                               ? min_int(run->still_ticks + 1, CLOTH_TRAIL_TICKS)
                               : 0;
    }
    run->tracked_node_trail[++run->ticks % CLOTH_TRAIL_TICKS] =
        cloth_project_node(cloth, cloth->tracked_node);
    return substeps;
}

/* A chain rests only once its whole trail has stopped changing. */
static bool at_rest(const void *state)
{
    const Cloth *cloth = state;
    const int required_ticks =
        cloth->spec->kind == CLOTH_PENDULUM_CHAIN ? CLOTH_TRAIL_TICKS : CLOTH_TICKS_PER_SECOND;
    return cloth->run_state.still_ticks >= required_ticks && cloth->params[CLOTH_WIND] == 0;
}

static void create(void *state, const Setup *setup)
{
    Cloth *cloth = state;
    cloth->params = setup->params;
    cloth->scene = setup->scene;
    cloth->design = setup->design;
    cloth->warnings = setup->warnings;
    cloth->notice = setup->notice;
    cloth->spec = setup->scene->data; /* the scene's description of its cloth or chain */
    cloth->run_state.random = (Random){setup->seed};
    cloth->noise_seed = random_next(&cloth->run_state.random);
    if (!cloth_create_lattice(cloth, setup))
        return;
    cloth->lattice.material = cloth_material_from_params(cloth);
    cloth_reset(cloth);
    for (int i = 0; i < CLOTH_TRAIL_TICKS; i++)
        cloth->run_state.tracked_node_trail[i] = cloth_project_node(cloth, cloth->tracked_node);
    for (int i = 0; i < WARM_UP_TICKS && cloth->spec->kind == CLOTH_HANGING && !setup->skip_warm_up;
         i++)
        step(cloth, &(Controls){0});
}

/* The lattice has the same nodes in any window, so every cut and pin survives. Each node keeps its
 * offset from its initial position. If the cloth shrinks then so does the offset, so that no thread
 * is stretched further than it was. */
static void transfer_on_resize(void *state, const void *old_state)
{
    Cloth *cloth = state;
    const Cloth *old = old_state;
    Lattice *lattice = &cloth->lattice;
    const float scale = minf(cloth->node_spacing.x / old->node_spacing.x, 1);
    lattice_copy(lattice, &old->lattice);
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec3 offset =
            vec3_sub(vec3_array_get(lattice->position, node), old->initial_positions[node]);
        const Vec3 velocity = vec3_array_get(lattice->velocity, node);
        vec3_array_set(lattice->position, node,
                       vec3_add(cloth->initial_positions[node], vec3_scale(offset, scale)));
        vec3_array_set(lattice->velocity, node, vec3_scale(velocity, scale));
    }
    memcpy(cloth->pinned, old->pinned, (size_t)lattice->node_count * sizeof *cloth->pinned);
    cloth->run_state = old->run_state;
    cloth->run_state.still_ticks = 0;
    cloth_release_grab(cloth);
}

static double read_potential(const void *state)
{
    const Cloth *cloth = state;
    return lattice_potential_energy(&cloth->lattice, vec2(0, (float)-cloth->params[CLOTH_GRAVITY]));
}

static double read_tracked_x(const void *state)
{
    const Cloth *cloth = state;
    return cloth->lattice.position.x[cloth->tracked_node];
}

static double read_tracked_y(const void *state)
{
    const Cloth *cloth = state;
    return cloth->lattice.position.y[cloth->tracked_node];
}

static double read_broken(const void *state)
{
    const Cloth *cloth = state;
    return cloth->initial_thread_count - lattice_count_structural_springs(&cloth->lattice);
}

static double read_pins(const void *state)
{
    const Cloth *cloth = state;
    int pins = 0;
    for (int node = 0; node < cloth->lattice.node_count; node++)
        pins += cloth->pinned[node];
    return pins;
}

/* clang-format off */
/* Columns: name, unit, help, default, minimum, maximum, step. */
static const Param params[] = {
    [CLOTH_STIFFNESS] = {"stiffness", "N/m", "force of a spring for each metre of stretch",
        12, 0.1, 2000, 1.25, PARAM_LOGARITHMIC},
    [CLOTH_DAMPING] = {"damping", "1/s", "how fast motion dies away", 1.5, 0, 20, 0.1},
    [CLOTH_REST_LENGTH] = {"rest", "", "a spring's rest length, relative to its starting length",
        0.9, 0.3, 1.5, 0.05},
    [CLOTH_MASS] = {"mass", "kg", "of the whole cloth, or of each bob",
        1, 0.05, 20, 1.25, PARAM_LOGARITHMIC},
    [CLOTH_GRAVITY] = {"gravity", "m/s^2", "downward; the picture is one metre high",
        0, 0, 20, 0.5},
    [CLOTH_TEAR_STRAIN] = {"tear", "", "strain at which a thread snaps; 0 for never", 0, 0, 5, 0.1},
    [CLOTH_WIND] = {"wind", "m/s", "mean speed of the air", 0, 0, 6, 0.2},
    [CLOTH_SHEAR] = {"shear", "", "stiffness of the diagonals, relative to the threads'",
        0.25, 0, 1, 0.05},
    [CLOTH_BEND] = {"bend", "", "stiffness against bending, relative to the threads'",
        0.08, 0, 0.5, 0.005},
};
/* clang-format on */

/* A row begins with the tool's name, help and stroke callback. EDIT_FREEHAND means that its strokes
 * are edits, and cannot be lines, boxes or discs. A tool with adds_own_design_entries records its
 * change in the design itself, and its stroke is not stored. */
static const Tool tools[] = {
    [CLOTH_TOOL_GRAB] = {"grab", "drag the cloth"},
    [CLOTH_TOOL_PIN] = {"pin", "pin or unpin", cloth_stroke_pin, EDIT_FREEHAND,
                        .on_stroke_end = cloth_end_pin_stroke, .adds_own_design_entries = true,
                        .hides_brush = true},
    [CLOTH_TOOL_CUT] = {"cut", "cut threads", cloth_stroke_cut, EDIT_FREEHAND,
                        .adds_own_design_entries = true, .hides_brush = true},
};

/* In the design, the cloth is one body of this material. Its parts may have the scene's own shape,
 * or be lists of points (see design.c). */
static const DesignMaterial materials[] = {
    {"cloth", .allowed_part_shapes = 1u << SHAPE_FROM_SCENE | 1u << SHAPE_POINTS},
};

static const Probe probes[] = {
    {"kinetic", "energy of motion, J", mesh_kinetic_energy},
    {"potential", "energy of the springs and of height, J", read_potential},
    {"max_strain", "largest change in a thread's length, over its rest length", mesh_max_strain},
    {"x", "of the free corner or last mass, m from the scene's middle", read_tracked_x},
    {"y", "of the free corner or last mass, m from the bottom", read_tracked_y},
    {"broken", "threads cut or torn", read_broken, .hidden_at_zero = true},
    {"pins", "nodes that are pinned", read_pins, .hidden_at_zero = true},
};

static const Field fields[] = {
    {"strain", "at each node, that of its most strained thread", mesh_emit_strain},
};

const Mode mode_cloth = {
    .name = "cloth",
    .help = "a lattice of springs to drag, pin, cut and tear",
    .arrows_help = "pull a corner",
    .tick_seconds = 1.0 / CLOTH_TICKS_PER_SECOND,
    .grid_min = {3, 3},
    .grid_max = {97, 49},
    .state_size = sizeof(Cloth),
    .world = MEMBER(Cloth, world),
    MODE_TABLES(cloth_scenes, cloth_views, tools, params, probes, fields),
    .right_button_tool = CLOTH_TOOL_CUT,
    .create = create,
    .transfer_on_resize = transfer_on_resize,
    .step = step,
    .autopilot = cloth_autopilot,
    .is_at_rest = at_rest,
    .design_rules = {.materials = {materials, sizeof *materials, COUNT(materials)},
                     .max_bodies = 1,
                     .has_pins = true,
                     .build = cloth_build_from_design,
                     .capture_state = cloth_capture_design,
                     .has_moved = cloth_has_moved,
                     /* This converts the strokes in a saved scene of the older file format, 1. */
                     .format1_importer.convert_stroke = cloth_convert_format1},
};
