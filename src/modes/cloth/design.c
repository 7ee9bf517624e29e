/* How the cloth mode records the user's edits in the Design, and builds a cloth from one.
 *
 * In the design the cloth is a single body, which is a list of parts. The body's frame runs from 0
 * to 1 along the lattice's rows and up its columns. A grid point is the same position counted in
 * columns and rows.
 *   - The first part is solid. Its shape is the scene's own, until the key S captures the
 *     cloth's state. It then lists the position at which each node starts.
 *   - A cut part lists the midpoint of each missing thread (structural spring), and the node of
 *     each of the scene's own pins that has been removed.
 *   - A joint is a pin. Its first end is a node, and its second is a place in the world.
 *
 * The lattice is the cloth's mass-spring solver, which is 3D. cloth_project_node gives a node's
 * position as it is seen in the 2D world. */
#include "state.h"

/* When a cloth is built, each pinned node glides to its pin in this time. */
enum { PIN_GLIDE_TICKS = CLOTH_TICKS_PER_SECOND };
static const float PIN_GLIDE_DAMPING = 8;  /* 1/s */
static const float PIN_TOLERANCE = 0.002f; /* m; a node this near to its pin need not glide */
static const float MAX_DEPTH = 2;          /* m; limits the z that is read from a design */

/* From a thread's first node to its midpoint, in columns and rows. */
static const Vec2 THREAD_MIDPOINTS[] = {
    [SPRING_EAST] = {0.5f, 0}, [SPRING_NORTH] = {0, 0.5f}, [SPRING_NORTHWEST] = {-0.5f, 0.5f}};

/* The columns and rows from the first node to the last. A pendulum, which has one column, counts as
 * 1 wide, to avoid dividing by zero. */
static Vec2 lattice_extent(const Lattice *lattice)
{
    return vec2(max_int(lattice->size.w - 1, 1), lattice->size.h - 1);
}

/* Converts a point `grid_offset` columns and rows from a node to the body's frame. */
static Vec2 node_to_body_frame(const Cloth *cloth, int node, Vec2 grid_offset)
{
    const Lattice *lattice = &cloth->lattice;
    const Vec2 extent = lattice_extent(lattice);
    const int col = node % lattice->size.w, row = node / lattice->size.w;
    return design_round_point(
        cloth->design, vec2((col + grid_offset.x) / extent.x, (row + grid_offset.y) / extent.y));
}

/* Converts from the body's frame to columns and rows, rounded to the nearest half. */
static Vec2 body_frame_to_grid(const Cloth *cloth, Vec2 point)
{
    const Vec2 extent = lattice_extent(&cloth->lattice);
    return vec2(roundf(2 * point.x * extent.x) / 2, roundf(2 * point.y * extent.y) / 2);
}

/* Returns the node at exactly that grid point, or -1 if there is none. */
static int node_at(const Lattice *lattice, Vec2 grid_point)
{
    const Box extent = box_sized(lattice->size.w - 1, lattice->size.h - 1);
    if (grid_point.x != floorf(grid_point.x) || grid_point.y != floorf(grid_point.y) ||
        !box_contains(extent, grid_point))
        return -1;
    const int node = (int)grid_point.y * lattice->size.w + (int)grid_point.x;
    /* A node without mass has been left out of the cloth's shape. */
    return lattice->mass_fraction[node] > 0 ? node : -1;
}

/* Returns the node that a joint pins, or -1. */
static int pinned_node(const Cloth *cloth, const DesignJoint *joint)
{
    const Anchor end = joint->ends[0];
    const bool is_on_body = end.body_id != ANCHOR_WORLD && end.body_id != ANCHOR_FREE;
    return is_on_body ? node_at(&cloth->lattice, body_frame_to_grid(cloth, end.position)) : -1;
}

/* Returns the id of the cloth's body, first adding the body and its solid part if they are missing.
 * Returns 0 if the design is full. */
static int ensure_body(Design *design)
{
    if (design->body_count == 0 && !design_add_body(design, (DesignBody){0}))
        return 0;
    if (design->part_count == 0) {
        DesignShape shape = {.kind = SHAPE_FROM_SCENE};
        design_add_rounded_point(design, &shape, vec2(0, 0)); /* the shape's origin */
        design_add_part(design, (DesignPart){.body_id = design->bodies[0].id, .shape = shape});
    }
    return design->overflowed ? 0 : design->bodies[0].id;
}

/* Appends the point to the last part if that is a cut, and otherwise to a new cut part. */
static void add_cut(Design *design, Vec2 body_point)
{
    const int body_id = ensure_body(design);
    if (!body_id)
        return;
    DesignPart *last = &design->parts[design->part_count - 1];
    if (last->role == PART_CUT && last->shape.kind == SHAPE_POINTS) {
        design_add_rounded_point(design, &last->shape, body_point);
        return;
    }
    DesignPart cut = {.body_id = body_id, .role = PART_CUT, .shape.kind = SHAPE_POINTS};
    design_add_rounded_point(design, &cut.shape, body_point);
    design_add_part(design, cut);
}

static void add_pin(Design *design, Vec2 body_point, Vec2 stage_point)
{
    const int body_id = ensure_body(design);
    const Anchor on_cloth = {.body_id = body_id, .position = body_point};
    const Anchor in_world = {.body_id = ANCHOR_WORLD,
                             .position = design_round_point(design, stage_point)};
    design_add_joint(design, (DesignJoint){.ends = {on_cloth, in_world},
                                           .settings = design_joint_default_settings()});
}

void cloth_record_cut(Cloth *cloth, SpringDirection direction, int node)
{
    add_cut(cloth->design, node_to_body_frame(cloth, node, THREAD_MIDPOINTS[direction]));
}

/* Replaces what the design says about the node's pin with its present state. */
void cloth_record_pin(Cloth *cloth, int node)
{
    Design *design = cloth->design;
    for (int i = design->joint_count - 1; i >= 0; i--)
        if (pinned_node(cloth, &design->joints[i]) == node)
            design_remove_joint(design, design->joints[i].id);
    const Vec2 body_point = node_to_body_frame(cloth, node, vec2(0, 0));
    if (cloth->pinned[node])
        add_pin(design, body_point, design_from_world(design, cloth_project_node(cloth, node)));
    else if (cloth->initially_pinned[node])
        add_cut(design, body_point);
}

static bool had_thread_initially(const Lattice *lattice, SpringDirection direction, int node)
{
    const int col = node % lattice->size.w + (int)(2 * THREAD_MIDPOINTS[direction].x);
    const int other = node + lattice->springs[direction].second_node_offset;
    return col >= 0 && col < lattice->size.w && other < lattice->node_count &&
           lattice->mass_fraction[node] > 0 && lattice->mass_fraction[other] > 0;
}

/* Rewrites the design so that the cloth starts as it is now. There is nothing to do if no tick has
 * run since the cloth was built. */
void cloth_capture_design(void *state)
{
    Cloth *cloth = state;
    Design *design = cloth->design;
    const Lattice *lattice = &cloth->lattice;
    if (cloth->run_state.ticks == cloth->ticks_at_build)
        return;
    design->part_count = design->joint_count = 0;
    if (!ensure_body(design))
        return;
    DesignShape *start_positions = &design->parts[0].shape;
    *start_positions = (DesignShape){.kind = SHAPE_POINTS};
    for (int node = 0; node < lattice->node_count; node++) {
        const Vec2 point = design_from_world(design, vec3_array_get_xy(lattice->position, node));
        design_add_point(design, start_positions,
                         (DesignPoint){.position = point, .depth = lattice->position.z[node]});
    }
    for (int node = 0; node < lattice->node_count; node++) {
        for (int direction = 0; direction < lattice->structural_direction_count; direction++)
            if (had_thread_initially(lattice, direction, node) &&
                !lattice_has_spring(lattice, direction, node))
                cloth_record_cut(cloth, direction, node);
        if (cloth->pinned[node] || cloth->initially_pinned[node])
            cloth_record_pin(cloth, node);
    }
}

static void warn_of_unusable_entry(const Cloth *cloth)
{
    warnings_add(cloth->warnings, "a shape or a pin does not fit this cloth, and is left out");
}

static void place_nodes(Cloth *cloth, DesignShape start_positions)
{
    const Design *design = cloth->design;
    Lattice *lattice = &cloth->lattice;
    for (int node = 0; node < lattice->node_count; node++) {
        const DesignPoint point = design->points[start_positions.first_point + node];
        const Vec2 position = box_clamp(lattice->bounds, design_to_world(design, point.position));
        vec3_array_set(lattice->position, node,
                       (Vec3){position.x, position.y, clampf(point.depth, -MAX_DEPTH, MAX_DEPTH)});
        vec3_array_set(lattice->velocity, node, (Vec3){0});
    }
    /* The trail of a pendulum's last bob starts again from the new position. */
    for (int i = 0; i < CLOTH_TRAIL_TICKS; i++)
        cloth->run_state.tracked_node_trail[i] = cloth_project_node(cloth, cloth->tracked_node);
}

/* Removes the pin at a node, or the thread at a midpoint. */
static void cut_at(Cloth *cloth, Vec2 grid_point)
{
    Lattice *lattice = &cloth->lattice;
    if (node_at(lattice, grid_point) >= 0)
        cloth_set_pin(cloth, node_at(lattice, grid_point), /* pinned */ false);
    for (int direction = 0; direction < lattice->structural_direction_count; direction++) {
        const int node = node_at(lattice, vec2_sub(grid_point, THREAD_MIDPOINTS[direction]));
        if (node >= 0)
            lattice_cut_spring(lattice, direction, node);
    }
}

/* The vector from a pinned node to the position of its pin. A pin with no place of its own holds
 * the node wherever it starts. */
static Vec2 offset_to_pin(const Cloth *cloth, const DesignJoint *joint, int node)
{
    if (joint->ends[1].body_id != ANCHOR_WORLD)
        return vec2(0, 0);
    const Vec2 pin = design_to_world(cloth->design, joint->ends[1].position);
    return vec2_sub(box_clamp(cloth->lattice.bounds, pin), cloth_project_node(cloth, node));
}

/* Pins the nodes, and then simulates them gliding to their pins. A jump would rip the cloth. */
static void build_pins(Cloth *cloth)
{
    const Design *design = cloth->design;
    const DesignJoint *end = design->joints + design->joint_count;
    Lattice *lattice = &cloth->lattice;
    bool needs_glide = false;
    for (const DesignJoint *joint = design->joints; joint < end; joint++) {
        const int node = pinned_node(cloth, joint);
        if (node < 0) {
            warn_of_unusable_entry(cloth);
            continue;
        }
        cloth_set_pin(cloth, node, /* pinned */ true);
        needs_glide |= vec2_length(offset_to_pin(cloth, joint, node)) > PIN_TOLERANCE;
    }
    lattice->material.damping_rate = PIN_GLIDE_DAMPING;
    /* The last pass, with no ticks left, only stops the pinned nodes. */
    for (int ticks_left = PIN_GLIDE_TICKS; needs_glide && ticks_left >= 0; ticks_left--) {
        for (const DesignJoint *joint = design->joints; joint < end; joint++) {
            const int node = pinned_node(cloth, joint);
            if (node < 0)
                continue;
            const Vec2 velocity =
                vec2_scale(offset_to_pin(cloth, joint, node),
                           ticks_left ? (float)CLOTH_TICKS_PER_SECOND / ticks_left : 0);
            vec3_array_set(lattice->velocity, node, (Vec3){velocity.x, velocity.y, 0});
        }
        if (ticks_left > 0)
            lattice_step(lattice, CLOTH_TICK_SECONDS);
    }
}

void cloth_build_from_design(void *state)
{
    Cloth *cloth = state;
    const Design *design = cloth->design;
    for (const DesignPart *part = design->parts; part < design->parts + design->part_count;
         part++) {
        const bool is_points = part->shape.kind == SHAPE_POINTS;
        if (is_points && part->role == PART_SOLID &&
            part->shape.point_count == cloth->lattice.node_count)
            place_nodes(cloth, part->shape);
        else if (is_points && part->role == PART_CUT)
            for (int i = 0; i < part->shape.point_count; i++)
                cut_at(cloth, body_frame_to_grid(cloth, design_point(design, part->shape, i)));
        else if (part->shape.kind != SHAPE_FROM_SCENE)
            warn_of_unusable_entry(cloth);
    }
    build_pins(cloth);
    cloth->ticks_at_build = cloth->run_state.ticks;
}

bool cloth_has_moved(const void *state)
{
    return ((const Cloth *)state)->run_state.moved_by_user;
}

/* Converts a stroke from `old`, a saved scene of the older format 1. There, a stroke of the cut
 * tool lists the points of the cut part. A stroke of the pin tool lists pairs of points: a node,
 * and where it is pinned. */
void cloth_convert_format1(void *state, const Design *old, const Stroke *stroke)
{
    Design *design = ((Cloth *)state)->design;
    const DesignShape shape = stroke->shape;
    const bool is_recorded_state = shape.kind >= DRAWABLE_SHAPE_COUNT; /* not drawn by hand */
    for (int i = 0; is_recorded_state && i < shape.point_count; i++) {
        if (stroke->tool == CLOTH_TOOL_CUT)
            add_cut(design, design_point(old, shape, i));
        else if (stroke->tool == CLOTH_TOOL_PIN && i % 2 == 1)
            add_pin(design, design_point(old, shape, i - 1),
                    box_clamp(box_sized(1, 1), design_point(old, shape, i)));
    }
}
