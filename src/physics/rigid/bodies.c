/* Creates, splits and removes rigid bodies, and manages the pools that hold their shapes.
 *
 * A body's shape is a raster of texels, each RIGID_TEXEL_SIZE cells wide, in the body's local
 * frame. A texel holds a signed distance, and a material that is 0 outside the body. The raster has
 * RASTER_MARGIN empty texels on each side. The outline is its surface as arcs and edges.
 *
 * A region is a connected set of solid texels. It is stored as runs along the rows, and is
 * identified by its first run, the root. When a body comes apart, each region becomes a body of its
 * own, called a piece. An anchor is a point where a joint holds a body. */
#include "internal.h"

#include <string.h>

enum { MIN_BODY_TEXELS = 12 }; /* a smaller piece is deleted */
/* A joint lets go if reshaping moves the surface this many cells further from its anchor. */
static const float ANCHOR_TOLERANCE = 0.5f;
static const Texel EMPTY_TEXEL = {.signed_distance = 1};

/* Returns the texels, counted from the tank's corner, that a body within `bounds` needs. */
static CellRange raster_range(Size tank, Box bounds)
{
    const Size tank_texels = {(int)(tank.w / RIGID_TEXEL_SIZE), (int)(tank.h / RIGID_TEXEL_SIZE)};
    const CellRange range = cell_range_touching(box_sized(tank.w, tank.h), tank_texels, bounds);
    return (CellRange){range.x0 - RASTER_MARGIN, range.y0 - RASTER_MARGIN,
                       max_int(range.x1, range.x0) + RASTER_MARGIN,
                       max_int(range.y1, range.y0) + RASTER_MARGIN};
}

static Size range_size(CellRange range)
{
    return (Size){range.x1 - range.x0, range.y1 - range.y0};
}

/* Returns the size of the pool of texels. All the rasters together may cover
 * RIGID_TEXEL_POOL_IN_TANKS times the tank's area, besides the margins of as many small bodies as
 * there may be. */
int rigid_texel_capacity(Size tank)
{
    enum { TEXELS_IN_SMALL_MARGIN = 256 };
    return RIGID_MAX_BODIES * TEXELS_IN_SMALL_MARGIN +
           RIGID_TEXEL_POOL_IN_TANKS *
               padded_texel_count(range_size(raster_range(tank, box_sized(tank.w, tank.h))));
}

Rigid *rigid_create(Arena *arena, Size size)
{
    Rigid *rigid = ARENA_NEW(arena, Rigid, 1);
    RigidSolver *solver = ARENA_NEW(arena, RigidSolver, 1);
    if (!rigid || !solver)
        return NULL;
    rigid->size = size;
    rigid->solver = solver;
    const RigidMaterial plain = {.density = 1, .friction = 0.5f, .compliance = 1};
    for (int material = 0; material < RIGID_MAX_MATERIALS; material++)
        rigid->materials[material] = plain;
    rigid->wall_material = rigid->grain_material = plain;
    rigid->strength_factor = 1;
    rigid->allows_sleep = true;
    const int capacity = solver->texel_capacity = rigid_texel_capacity(size);
    solver->texels = ARENA_NEW(arena, Texel, capacity);
    solver->arcs = ARENA_NEW(arena, OutlineArc, capacity / TEXELS_PER_OUTLINE_SLOT);
    solver->edges = ARENA_NEW(arena, OutlineEdge, capacity / TEXELS_PER_OUTLINE_SLOT);
    solver->is_traced = ARENA_NEW(arena, uint8_t, capacity);
    solver->is_vertex = ARENA_NEW(arena, uint8_t, capacity);
    solver->loop_points = ARENA_NEW(arena, Vec2, capacity);
    solver->loop_vertices = ARENA_NEW(arena, int, capacity);
    /* An empty texel follows each run, which limits the number of runs. Every raster has at least
     * the rows of its two margins, which limits its width. */
    const int max_runs = solver->texel_capacity / 2;
    const int max_raster_width = solver->texel_capacity / (2 * RASTER_MARGIN);
    solver->regions = regions_create(arena, max_runs);
    solver->scratch_row = ARENA_NEW(arena, float, max_raster_width);
    solver->bins = rigid_bins_create(arena, size);
    solver->walls = cell_field_create(arena, size);
    solver->grain_cells = cell_field_create(arena, size);
    solver->slices = fracture_create_slices(arena, size);
    contacts_create(solver, arena);
    return arena->failed ? NULL : rigid;
}

static bool has_capacity(const Rigid *rigid, Size raster)
{
    return rigid->body_count < RIGID_MAX_BODIES &&
           rigid->solver->live_texel_count + padded_texel_count(raster) <=
               rigid->solver->texel_capacity;
}

/* Gives a body's raster and outline the space at the end of the used part of the pools. */
static void assign_pool_space(Rigid *rigid, int index)
{
    RigidSolver *solver = rigid->solver;
    rigid->bodies[index].texels = solver->texels + solver->texels_end;
    solver->bodies[index].arcs = solver->arcs + solver->texels_end / TEXELS_PER_OUTLINE_SLOT;
    solver->bodies[index].edges = solver->edges + solver->texels_end / TEXELS_PER_OUTLINE_SLOT;
    solver->texels_end += padded_texel_count(rigid->bodies[index].raster_size);
}

/* Closes the holes that removed bodies left in the pools. Bodies are moved down in order of
 * address, so that none overwrites another. */
static void compact_pool(Rigid *rigid)
{
    RigidSolver *solver = rigid->solver;
    solver->texels_end = 0;
    for (int moved = 0; moved < rigid->body_count; moved++) {
        int lowest = RIGID_NONE;
        for (int i = 0; i < rigid->body_slots; i++) {
            const RigidBody *body = &rigid->bodies[i];
            if (body->present && body->texels >= solver->texels + solver->texels_end &&
                (lowest == RIGID_NONE || body->texels < rigid->bodies[lowest].texels))
                lowest = i;
        }
        const RigidBody old = rigid->bodies[lowest];
        const SolverBody old_solver_body = solver->bodies[lowest];
        assign_pool_space(rigid, lowest);
        memmove(rigid->bodies[lowest].texels, old.texels,
                (size_t)padded_texel_count(old.raster_size) * sizeof(Texel));
        memmove(solver->bodies[lowest].arcs, old_solver_body.arcs,
                (size_t)old_solver_body.arc_count * sizeof(OutlineArc));
        memmove(solver->bodies[lowest].edges, old_solver_body.edges,
                (size_t)old_solver_body.edge_count * sizeof(OutlineEdge));
    }
}

/* Adds a copy of `prototype` with a new, unfilled raster, which covers the given range of the
 * prototype's texels. Returns its index, or RIGID_NONE if a limit is reached. over_limit_count
 * counts such failures, so that the caller can warn the user. */
static int allocate_body(Rigid *rigid, RigidBody prototype, CellRange raster)
{
    RigidSolver *solver = rigid->solver;
    prototype.raster_size = range_size(raster);
    prototype.raster_origin =
        vec2_add(prototype.raster_origin, vec2_scale(vec2(raster.x0, raster.y0), RIGID_TEXEL_SIZE));
    if (!has_capacity(rigid, prototype.raster_size)) {
        rigid->over_limit_count++;
        return RIGID_NONE;
    }
    if (solver->texels_end + padded_texel_count(prototype.raster_size) > solver->texel_capacity)
        compact_pool(rigid);
    int index = 0;
    while (rigid->bodies[index].present)
        index++;
    rigid->bodies[index] = prototype;
    solver->bodies[index] = (SolverBody){0};
    assign_pool_space(rigid, index);
    rigid->body_count++;
    rigid->body_slots = max_int(rigid->body_slots, index + 1);
    solver->live_texel_count += padded_texel_count(prototype.raster_size);
    return index;
}

/* Call after a body's shape or pose has been set directly, so that it does not count as motion. It
 * also enters the body in the broad phase's bins, and restarts still_seconds, the time since any
 * body moved. Whatever lay on the body wakes up. */
static void reset_motion_history(Rigid *rigid, int index)
{
    rigid->solver->bodies[index].previous_pose = rigid->bodies[index].pose;
    rigid->solver->bodies[index].distance_moved = 0;
    rigid->solver->bodies[index].stress = (BodyStress){0};
    rigid_bins_insert(rigid, index);
    rigid_wake_in_box(rigid, rigid->bodies[index].bounds);
    rigid->still_seconds = 0;
}

static void free_body(Rigid *rigid, int index)
{
    rigid->solver->live_texel_count -= padded_texel_count(rigid->bodies[index].raster_size);
    contacts_forget_body(rigid, index);
    rigid->bodies[index] = (RigidBody){.present = false};
    rigid->body_count--;
    rigid->still_seconds = 0;
}

/* Removing an end of a joint removes the joint. A rope survives the loss of an anchor between its
 * ends, which is a pulley. */
static void remove_anchor(Rigid *rigid, int joint_index, int anchor)
{
    Joint *joint = &rigid->joints[joint_index];
    if (anchor == 0 || anchor == joint->anchor_count - 1) {
        rigid_remove_joint(rigid, joint_index);
        return;
    }
    joint->anchor_count--;
    for (int i = anchor; i < joint->anchor_count; i++) {
        joint->bodies[i] = joint->bodies[i + 1];
        joint->anchors[i] = joint->anchors[i + 1];
    }
}

void rigid_remove(Rigid *rigid, int body_index)
{
    for (int joint_index = 0; joint_index < rigid->joint_slots; joint_index++) {
        const Joint *joint = &rigid->joints[joint_index];
        for (int anchor = joint->anchor_count - 1; anchor >= 0 && joint->kind != JOINT_NONE;
             anchor--)
            if (joint->bodies[anchor] == body_index)
                remove_anchor(rigid, joint_index, anchor);
    }
    free_body(rigid, body_index);
}

/* Finds the connected regions of a body's raster, after clearing its margin. Returns the root run
 * of the largest, or RIGID_NONE if all have fewer than MIN_BODY_TEXELS. */
static int find_largest_region(RigidSolver *solver, const RigidBody *body)
{
    Regions *regions = &solver->regions;
    float *is_solid = solver->scratch_row;
    regions_clear(regions);
    for (int y = 0; y < body->raster_size.h; y++) {
        const bool in_margin = y < RASTER_MARGIN || y >= body->raster_size.h - RASTER_MARGIN;
        for (int x = 0; x < body->raster_size.w; x++) {
            Texel *texel = &body->texels[y * body->raster_size.w + x];
            if (in_margin || x < RASTER_MARGIN || x >= body->raster_size.w - RASTER_MARGIN)
                texel->material = 0;
            is_solid[x] = texel->material;
        }
        /* Solid texels that share a side are always connected, so is_solid also serves as the masks
         * of connections to the left and below. */
        regions_add_row(regions, is_solid, is_solid, is_solid, body->raster_size.w);
    }
    regions_finish(regions);
    int largest = RIGID_NONE;
    for (int i = 0, max_texels = MIN_BODY_TEXELS - 1; i < regions->run_count; i++) {
        if (regions->runs[i].region_cell_count > max_texels) {
            max_texels = regions->runs[i].region_cell_count;
            largest = i;
        }
    }
    return largest;
}

void rigid_visit_crumbs(Rigid *rigid, int body_index, TexelVisitor *visit, void *context)
{
    const RigidBody *body = &rigid->bodies[body_index];
    const Regions *regions = &rigid->solver->regions;
    find_largest_region(rigid->solver, body);
    for (const RowRun *run = regions->runs; run < regions->runs + regions->run_count; run++)
        if (regions->runs[run->root].region_cell_count < MIN_BODY_TEXELS)
            for (int x = run->x0; x < run->x1; x++)
                visit(context, &body->texels[run->y * body->raster_size.w + x],
                      rigid_local_to_tank(body, rigid_texel_centre(body, x, run->y)));
}

/* Clears the texels of every region except `root`. The regions were found in the raster of the
 * unsplit body, and `range` is the part of that raster which this body's raster covers. */
static void keep_region(const RigidBody *body, CellRange range, const Regions *regions, int root)
{
    for (const RowRun *run = regions->runs; run < regions->runs + regions->run_count; run++)
        if (run->root != root && run->y >= range.y0 && run->y < range.y1)
            for (int x = max_int(run->x0, range.x0); x < min_int(run->x1, range.x1); x++)
                body->texels[(run->y - range.y0) * body->raster_size.w + x - range.x0] =
                    EMPTY_TEXEL;
}

/* Copies a region of a body into a new body. Returns its index, or RIGID_NONE at a limit. */
static int copy_region_to_body(Rigid *rigid, int index, int root)
{
    const Regions *regions = &rigid->solver->regions;
    const RigidBody *whole = &rigid->bodies[index];
    /* Find the region's bounds. Its runs are in order of y, and the root is the first. */
    const RowRun *first = &regions->runs[root];
    CellRange range = {.x0 = first->x0, .y0 = first->y, .x1 = first->x1, .y1 = first->y + 1};
    for (const RowRun *run = first; run < regions->runs + regions->run_count; run++) {
        if (run->root == root) {
            range.x0 = min_int(range.x0, run->x0);
            range.x1 = max_int(range.x1, run->x1);
            range.y1 = run->y + 1;
        }
    }
    range = (CellRange){range.x0 - RASTER_MARGIN, range.y0 - RASTER_MARGIN,
                        range.x1 + RASTER_MARGIN, range.y1 + RASTER_MARGIN};
    const int piece_index = allocate_body(rigid, *whole, range);
    if (piece_index == RIGID_NONE)
        return RIGID_NONE;
    RigidBody *piece = &rigid->bodies[piece_index];
    piece->external_force = (Twist){0}; /* no force and no torque */
    piece->is_fixed = false;
    for (int y = 0; y < piece->raster_size.h; y++)
        memcpy(piece->texels + y * piece->raster_size.w,
               whole->texels + (range.y0 + y) * whole->raster_size.w + range.x0,
               (size_t)piece->raster_size.w * sizeof(Texel));
    keep_region(piece, range, regions, root);
    return piece_index;
}

/* Splits a body into its connected pieces. Lists their indices, starting with `index` itself
 * for the largest, and returns how many there are. */
static int split_into_pieces(Rigid *rigid, int index, int pieces[RIGID_MAX_BODIES])
{
    const Regions *regions = &rigid->solver->regions;
    const RigidBody *body = &rigid->bodies[index];
    const int largest = find_largest_region(rigid->solver, body);
    if (largest == RIGID_NONE)
        return 0;
    int count = 0;
    pieces[count++] = index;
    for (int root = 0; root < regions->run_count; root++) {
        if (root == largest || regions->runs[root].region_cell_count < MIN_BODY_TEXELS)
            continue;
        if (rigid->body_count == RIGID_MAX_BODIES) {
            rigid->over_limit_count++; /* once for all the pieces that remain */
            break;
        }
        const int piece = copy_region_to_body(rigid, index, root);
        if (piece != RIGID_NONE)
            pieces[count++] = piece;
    }
    keep_region(body, (CellRange){0, 0, body->raster_size.w, body->raster_size.h}, regions,
                largest);
    for (int i = 0; i < count; i++) {
        rigid_shape_rebuild(rigid, pieces[i]);
        reset_motion_history(rigid, pieces[i]);
    }
    return count;
}

static int nearest_piece(const Rigid *rigid, const int *pieces, int count, Vec2 local_point,
                         float max_distance)
{
    int nearest = RIGID_NONE;
    for (int i = 0; i < count; i++) {
        const float distance =
            rigid_body_sample_sdf(&rigid->bodies[pieces[i]], local_point).distance;
        if (distance < max_distance) {
            max_distance = distance;
            nearest = pieces[i];
        }
    }
    return nearest;
}

/* Splits a body whose texels have changed, and moves each of its anchors to the nearest piece.
 * Returns the number of pieces. If there are none, the body is removed. */
int rigid_update_shape(Rigid *rigid, int body_index)
{
    /* Measure the anchors first, while the distance field is still that of the old shape. */
    float max_distances[RIGID_MAX_JOINTS][RIGID_MAX_ANCHORS] = {{0}};
    for (int joint_index = 0; joint_index < rigid->joint_slots; joint_index++) {
        const Joint *joint = &rigid->joints[joint_index];
        for (int i = 0; i < joint->anchor_count; i++)
            if (joint->bodies[i] == body_index)
                max_distances[joint_index][i] =
                    ANCHOR_TOLERANCE +
                    maxf(rigid_body_sample_sdf(&rigid->bodies[body_index], joint->anchors[i])
                             .distance,
                         0);
    }
    rigid_wake_in_box(rigid, rigid->bodies[body_index].bounds);
    int pieces[RIGID_MAX_BODIES];
    const int count = split_into_pieces(rigid, body_index, pieces);
    for (int joint_index = 0; joint_index < rigid->joint_slots; joint_index++) {
        Joint *joint = &rigid->joints[joint_index];
        for (int i = joint->anchor_count - 1; i >= 0 && joint->kind != JOINT_NONE; i--) {
            if (joint->bodies[i] != body_index)
                continue;
            joint->bodies[i] = nearest_piece(rigid, pieces, count, joint->anchors[i],
                                             max_distances[joint_index][i]);
            if (joint->bodies[i] == RIGID_NONE)
                remove_anchor(rigid, joint_index, i);
        }
    }
    if (count == 0)
        free_body(rigid, body_index);
    return count;
}

/* Adds a body, fills its raster from `shape`, and splits it into connected pieces. */
static int add_from_shape(Rigid *rigid, RigidBody prototype, CellRange raster, RigidShape *shape,
                          const void *context)
{
    prototype.present = true;
    prototype.strength_factor = 1;
    const int index = allocate_body(rigid, prototype, raster);
    if (index == RIGID_NONE)
        return RIGID_NONE;
    const RigidBody *body = &rigid->bodies[index];
    for (int y = 0; y < body->raster_size.h; y++) {
        for (int x = 0; x < body->raster_size.w; x++) {
            Texel texel = shape(context, rigid_texel_centre(body, x, y));
            texel.material = texel.signed_distance < 0 ? texel.material : 0;
            body->texels[y * body->raster_size.w + x] = texel;
        }
    }
    return rigid_update_shape(rigid, index) > 0 ? index : RIGID_NONE;
}

/* A shape that is clipped to the tank. A RigidShape is a callback that gives the texel at a
 * point. */
typedef struct {
    Box tank;
    RigidShape *shape;
    const void *context;
} ShapeInTank;

static Texel sample_in_tank(const void *context, Vec2 point)
{
    const ShapeInTank *clipped = context;
    Texel texel = clipped->shape(clipped->context, point);
    texel.signed_distance =
        maxf(texel.signed_distance, box_distance(clipped->tank, point) + RIGID_CONTACT_GAP);
    return texel;
}

/* Adds a body from the part of `shape` that is within `bounds` and in the tank. Returns the index
 * of its largest piece, or RIGID_NONE. */
int rigid_add(Rigid *rigid, Box bounds, RigidShape *shape, const void *context)
{
    const ShapeInTank clipped = {box_sized(rigid->size.w, rigid->size.h), shape, context};
    const RigidPose identity = {.rotation = vec2(1, 0)}; /* the cosine and sine of 0 */
    return add_from_shape(rigid, (RigidBody){.pose = identity}, raster_range(rigid->size, bounds),
                          sample_in_tank, &clipped);
}

/* As rigid_add, but `bounds` and `shape` are in a local frame with the pose `frame`, and are not
 * clipped to the tank. `user_id` is the caller's tag for the body, which its pieces inherit. */
int rigid_add_in_frame(Rigid *rigid, RigidPose frame, int user_id, Box bounds, RigidShape *shape,
                       const void *context)
{
    const CellRange raster = {floor_int(bounds.lo.x / RIGID_TEXEL_SIZE) - RASTER_MARGIN,
                              floor_int(bounds.lo.y / RIGID_TEXEL_SIZE) - RASTER_MARGIN,
                              floor_int(bounds.hi.x / RIGID_TEXEL_SIZE) + 1 + RASTER_MARGIN,
                              floor_int(bounds.hi.y / RIGID_TEXEL_SIZE) + 1 + RASTER_MARGIN};
    return add_from_shape(rigid, (RigidBody){.pose = frame, .user_id = user_id}, raster, shape,
                          context);
}

Box rigid_local_bounds(const RigidBody *body)
{
    return (Box){rigid_texel_centre(body, RASTER_MARGIN, RASTER_MARGIN),
                 rigid_texel_centre(body, body->raster_size.w - 1 - RASTER_MARGIN,
                                    body->raster_size.h - 1 - RASTER_MARGIN)};
}

void rigid_set_pose(Rigid *rigid, int body_index, Vec2 position, float angle)
{
    rigid->bodies[body_index].pose = (RigidPose){position, vec2_polar(1, angle)};
    outline_update_bounds(rigid, body_index);
    contacts_forget_body(rigid, body_index);
    reset_motion_history(rigid, body_index);
}

void rigid_set_fixed(Rigid *rigid, int body_index, bool is_fixed)
{
    RigidBody *body = &rigid->bodies[body_index];
    body->is_fixed = is_fixed;
    body->velocity = rigid->solver->bodies[body_index].mean_velocity = (Twist){0};
    reset_motion_history(rigid, body_index);
}
