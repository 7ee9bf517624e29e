/* Divides a body of the sandbox mode in two for an axle or a motor. Parts that overlap are welded
 * as they are drawn, so a cart starts as one body, and each axle must free a wheel from it.
 *
 * The rotor is the set of parts that will turn, and the frame is the rest. The parts under the axle
 * decide the matter: the rotor is those that are best balanced about it. If all of them are
 * balanced, they are a wheel with its spokes, and nothing is divided, unless one is a thick box.
 * Every other part goes with what it is welded to. Lengths are in cells, in the body's local frame.
 */
#include "edit.h"

static const float COVER_DISTANCE = 0.75f;   /* a part this near to the axle is under it */
static const float BALANCE_TOLERANCE = 1.2f; /* from the axle to the centroid of balanced parts */
/* A part that touches a wheel and stays within this multiple of its radius is a blade or a tooth.
 */
static const float BLADE_REACH = 1.6f;
static const float MIN_CHASSIS_THICKNESS = 4.5f; /* a thinner box may be a blade */
enum { MAX_PARTS = 400 }; /* a body with more is never divided, which would be slow */

/* The sums that give the centroid of some parts. */
typedef struct {
    float area;
    Vec2 moment; /* about the axle */
} Balance;

static float imbalance(Balance balance)
{
    return vec2_length(balance.moment) / maxf(balance.area, 1e-3f);
}

static void measure(UnweldPart *part, Vec2 axle)
{
    const Grid distance = part->raster.distance;
    const float texel_area = RIGID_TEXEL_SIZE * RIGID_TEXEL_SIZE;
    for (int y = 0; y < distance.h; y++) {
        for (int x = 0; x < distance.w; x++) {
            if (grid_row(distance, y)[x] >= 0)
                continue;
            const Vec2 arm = vec2_sub(part_raster_texel_centre(&part->raster, x, y), axle);
            part->area += texel_area;
            part->moment = vec2_mul_add(part->moment, arm, texel_area);
            part->reach = maxf(part->reach, vec2_length(arm));
        }
    }
}

/* Rasterises and measures the solid parts of a body's entry. Returns false if it has no entry that
 * matches it, or too few or too many parts. */
static bool list_parts(Unweld *plan, const Sandbox *sandbox, int body, Vec2 point)
{
    const Design *design = sandbox->design;
    const RigidBody *rigid_body = &sandbox->flip.rigid->bodies[body];
    const DesignBody *entry = design_find_body(design, rigid_body->user_id);
    *plan = (Unweld){.body = body, .axle = rigid_tank_to_local(rigid_body, point)};
    int count = 0;
    for (int i = 0; entry && i < design->part_count; i++)
        count += design->parts[i].body_id == entry->id && design->parts[i].role == PART_SOLID;
    if (count < 2 || count > MAX_PARTS || sandbox_is_entry_damaged(sandbox, entry->id))
        return false;
    plan->parts = ARENA_NEW(&plan->arena, UnweldPart, count);
    for (int i = 0; plan->parts && i < design->part_count; i++) {
        if (design->parts[i].body_id != entry->id || design->parts[i].role != PART_SOLID)
            continue;
        UnweldPart *part = &plan->parts[plan->count++];
        Vec2 centre;
        float radius;
        part->index = i;
        part->is_disc = sandbox_is_disc_part(sandbox, i, &centre, &radius);
        part->is_hub = part->is_disc && vec2_distance(centre, plan->axle) < BALANCE_TOLERANCE;
        if (part_raster_create(&part->raster, sandbox, entry, i))
            measure(part, plan->axle);
    }
    return plan->parts != NULL;
}

static float distance_to_part(const UnweldPart *part, Vec2 local)
{
    return part->area > 0 ? part_raster_sample(&part->raster, local).signed_distance : INFINITY;
}

static bool parts_touch(const UnweldPart *a, const UnweldPart *b)
{
    if (a->area == 0 || !box_overlaps(a->raster.bounds, b->raster.bounds))
        return false;
    for (int y = 0; y < a->raster.distance.h; y++)
        for (int x = 0; x < a->raster.distance.w; x++)
            if (grid_row(a->raster.distance, y)[x] < 0 &&
                distance_to_part(b, part_raster_texel_centre(&a->raster, x, y)) < RIGID_TEXEL_SIZE)
                return true;
    return false;
}

static bool touches_side(const Unweld *plan, const UnweldPart *part, UnweldSide side)
{
    for (const UnweldPart *other = plan->parts; other < plan->parts + plan->count; other++)
        if (other->side == side && parts_touch(part, other))
            return true;
    return false;
}

static Balance balance_of_side(const Unweld *plan, UnweldSide side)
{
    Balance sum = {0};
    for (const UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++)
        if (part->side == side)
            sum = (Balance){sum.area + part->area, vec2_add(sum.moment, part->moment)};
    return sum;
}

/* Of the parts under the axle, which are all in the rotor so far, returns the one to take out so
 * that the rest are best balanced. A tie goes to the one that is not a disc, and then to the one
 * drawn first. */
static UnweldPart *choose_frame_part(const Unweld *plan)
{
    const Balance all = balance_of_side(plan, SIDE_ROTOR);
    UnweldPart *best = NULL;
    float min_score = INFINITY;
    for (UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++) {
        if (part->side != SIDE_ROTOR)
            continue;
        const Balance rest = {all.area - part->area, vec2_sub(all.moment, part->moment)};
        const float score = maxf(imbalance(rest), BALANCE_TOLERANCE) + (part->is_hub ? 0.1f : 0);
        best = score < min_score ? part : best;
        min_score = minf(score, min_score);
    }
    return best;
}

/* Returns the only thick box among the parts under the axle, or NULL. It is a hull or a chassis,
 * even if the wheel is at its very middle. */
static UnweldPart *find_chassis(const Unweld *plan, const Design *design)
{
    UnweldPart *chassis = NULL;
    int count = 0;
    for (UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++) {
        if (part->side == SIDE_ROTOR && design->parts[part->index].shape.kind == SHAPE_BOX &&
            part->area > 2 * part->reach * MIN_CHASSIS_THICKNESS) {
            chassis = part;
            count++;
        }
    }
    return count == 1 ? chassis : NULL;
}

/* If the rotor is a wheel, gives it the rims and blades that touch it. */
static void add_blades(Unweld *plan)
{
    float radius = 0;
    for (const UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++)
        radius = part->side == SIDE_ROTOR ? maxf(radius, part->reach) : radius;
    if (imbalance(balance_of_side(plan, SIDE_ROTOR)) > BALANCE_TOLERANCE)
        return;
    for (UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++)
        if (part->side == SIDE_UNDECIDED && part->reach < BLADE_REACH * radius &&
            touches_side(plan, part, SIDE_ROTOR))
            part->side = SIDE_ROTOR;
}

/* Gives the frame every part that is welded to it other than through the rotor, and the rotor the
 * rest. Returns whether there is a frame. */
static bool assign_remaining_parts(Unweld *plan)
{
    for (bool grew = true; grew;) {
        grew = false;
        for (UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++) {
            if (part->side == SIDE_UNDECIDED && touches_side(plan, part, SIDE_FRAME)) {
                part->side = SIDE_FRAME;
                grew = true;
            }
        }
    }
    for (UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++)
        part->side = part->side == SIDE_UNDECIDED ? SIDE_ROTOR : part->side;
    return balance_of_side(plan, SIDE_FRAME).area > 0;
}

/* Handles a wheel whose frame does not reach its hub, as on a cart with a high chassis. Whatever
 * else touches the wheel is its frame, unless it is balanced, as long spokes are. If that is only
 * other discs, they are gears, and each gets an axle on the background. */
static void find_frame_beside_wheel(Unweld *plan)
{
    if (imbalance(balance_of_side(plan, SIDE_UNDECIDED)) < BALANCE_TOLERANCE)
        return;
    plan->frees_gear = true;
    for (UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++) {
        if (part->side == SIDE_UNDECIDED && touches_side(plan, part, SIDE_ROTOR)) {
            part->side = SIDE_FRAME;
            plan->frees_gear &= part->is_disc;
        }
    }
}

static bool has_locked_rotor(const Unweld *plan, const Design *design)
{
    for (const UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++)
        if (part->side == SIDE_ROTOR && design->parts[part->index].is_locked)
            return true;
    return false;
}

/* Two parts that cross at their middles may be scissors or a windmill. A motor between them would
 * be of no use, so it turns both. */
bool unweld_plan(Unweld *plan, const Sandbox *sandbox, int body, Vec2 point, DesignJointKind kind)
{
    if (!list_parts(plan, sandbox, body, point))
        return false;
    int under_count = 0, hub_count = 0;
    for (UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++) {
        if (part->is_hub || distance_to_part(part, plan->axle) < COVER_DISTANCE) {
            part->side = SIDE_ROTOR;
            under_count++;
            hub_count += part->is_hub;
        }
    }
    const bool is_balanced = imbalance(balance_of_side(plan, SIDE_ROTOR)) < BALANCE_TOLERANCE;
    const bool is_crossing = kind == DESIGN_AXLE && under_count == 2 && hub_count < 2;
    UnweldPart *chassis = is_balanced ? find_chassis(plan, sandbox->design) : NULL;
    const bool has_frame_under = under_count > 1 && (!is_balanced || is_crossing || chassis);
    if (has_frame_under)
        (chassis ? chassis : choose_frame_part(plan))->side = SIDE_FRAME;
    add_blades(plan);
    if (!has_frame_under && hub_count > 0)
        find_frame_beside_wheel(plan);
    return under_count > 0 && assign_remaining_parts(plan) &&
           !has_locked_rotor(plan, sandbox->design);
}

void unweld_free(Unweld *plan)
{
    for (int i = 0; i < plan->count; i++)
        part_raster_free(&plan->parts[i].raster);
    arena_free(&plan->arena);
}

float unweld_distance(const Unweld *plan, UnweldSide side, Vec2 local)
{
    float distance = INFINITY;
    for (const UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++)
        if (part->side == side)
            distance = minf(distance, distance_to_part(part, local));
    return distance;
}

/* An anchor on both sides stays with the frame, unless it is at the axle and belongs to a belt. One
 * that is on neither, as at the centre of a ring, goes by its distance from the axle. */
static bool belongs_to_rotor(const Unweld *plan, Vec2 local, bool is_belt)
{
    const float to_rotor = unweld_distance(plan, SIDE_ROTOR, local);
    const float to_frame = unweld_distance(plan, SIDE_FRAME, local);
    if (is_belt && vec2_distance(local, plan->axle) < BALANCE_TOLERANCE)
        return true;
    return to_frame > 0 && to_rotor < to_frame;
}

int unweld_apply(const Unweld *plan, Sandbox *sandbox)
{
    Design *design = sandbox->design;
    const int id = sandbox->flip.rigid->bodies[plan->body].user_id;
    DesignBody copy = *design_find_body(design, id);
    copy.id = copy.is_fixed = copy.is_locked = 0;
    const DesignBody *rotor = design_add_body(design, copy);
    if (!rotor)
        return NO_ENTRY_ID;
    for (const UnweldPart *part = plan->parts; part < plan->parts + plan->count; part++)
        for (int i = part->index, end = design_index_after_part(design, i);
             part->side == SIDE_ROTOR && i < end; i++)
            design->parts[i].body_id = rotor->id;
    Anchor *anchor;
    for (int i = 0; (anchor = design_nth_anchor(design, i)); i++) {
        /* Anchors are numbered in pairs: first the joints' two ends, and then the ropes'. */
        const bool is_belt =
            i / 2 < design->joint_count && design->joints[i / 2].kind == DESIGN_BELT;
        if (anchor->body_id == id &&
            belongs_to_rotor(plan, vec2_scale(anchor->position, sandbox_cells_per_unit(sandbox)),
                             is_belt))
            anchor->body_id = rotor->id;
    }
    const int rotor_id = rotor->id;
    sandbox_rebuild_entries(sandbox, &(IdSet){.ids = {id, rotor_id}, .count = 2});
    return rotor_id;
}
