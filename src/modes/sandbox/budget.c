/* Measures the player's part of a puzzle's design, which is its unlocked entries, and checks it
 * against the allowances and the no-build zones. Lengths and areas are in design units. */
#include "puzzle.h"

#include "slosh/base/contour.h"
#include "slosh/kit/solver_grid.h"

/* A wall holds anything however thin it is, so a thinner one costs as much as one of this radius.
 */
static const float MIN_CHARGED_WALL_RADIUS = 1.5f;
static const float ITEM_COST = 10;     /* of a joint, a tap or a drain, towards the par */
static const float ZONE_TOLERANCE = 1; /* how far a thing may reach into a no-build zone */

typedef struct {
    const Sandbox *sandbox;
    float by_tool[TOOL_COUNT];
    bool enters_zone, has_hidden_part;
} DesignCost;

static bool is_counted_by_number(int tool)
{
    return tool != TOOL_WALL && tool != TOOL_ROPE && material_of_tool(tool) == MATERIAL_NONE;
}

bool sandbox_can_allow_tool(int tool)
{
    return tool != TOOL_GRAB && tool != TOOL_TORCH && tool != TOOL_ERASE && tool != TOOL_REMOVE;
}

static void note_point(DesignCost *cost, Vec2 point)
{
    const Puzzle *puzzle = cost->sandbox->puzzle;
    for (int i = 0; i < puzzle->no_build_zone_count; i++)
        cost->enters_zone |= box_distance(puzzle->no_build_zones[i], point) < -ZONE_TOLERANCE;
}

/* Returns the area inside a grid of signed distances. The grid covers `bounds`, in `frame`. */
static float measure_inside(DesignCost *cost, Grid distance, Box bounds, Transform frame)
{
    int count = 0;
    for (int y = 0; y < distance.h; y++) {
        for (int x = 0; x < distance.w; x++) {
            if (grid_row(distance, y)[x] >= 0)
                continue;
            count++;
            note_point(cost,
                       transform_apply(frame, cell_centre(bounds, grid_size(distance), x, y)));
        }
    }
    return count * TEXEL_AREA / powf(sandbox_cells_per_unit(cost->sandbox), 2);
}

static float measure_shape(DesignCost *cost, DesignShape shape)
{
    const Sandbox *sandbox = cost->sandbox;
    const Design *design = sandbox->design;
    const Box world = design_box_from_world(design, sandbox->scene_map.world);
    const Size size = grid_size(sandbox->scratch);
    const CellRange range = cell_range_touching(world, size, design_shape_bounds(design, shape));
    if (range.x1 <= range.x0 || range.y1 <= range.y0)
        return 0;
    const Grid distance = grid_subgrid(sandbox->scratch, range);
    const Box bounds = cell_range_to_box(world, size, range);
    contour_rasterize(design, shape, distance, bounds, /* any max_distance */ 1);
    return measure_inside(cost, distance, bounds, (Transform){.angle = 0});
}

static void add_strokes_and_fills(DesignCost *cost)
{
    const Design *design = cost->sandbox->design;
    for (int i = 0; i < design->stroke_count; i++) {
        const Stroke *stroke = &design->strokes[i];
        DesignShape shape = sandbox_stroke_shape(stroke);
        shape.brush_radii = vec2(maxf(shape.brush_radii.x, MIN_CHARGED_WALL_RADIUS),
                                 maxf(shape.brush_radii.y, MIN_CHARGED_WALL_RADIUS));
        if (!stroke->is_locked)
            cost->by_tool[stroke->tool] += measure_shape(cost, shape);
    }
    for (const DesignFill *fill = design->fills; fill < design->fills + design->fill_count;
         fill++) {
        if (fill->is_locked)
            continue;
        const float area = measure_shape(cost, fill->shape);
        cost->by_tool[sandbox_materials[fill->material].tool] +=
            fill->amount > 0 ? fill->amount : area;
    }
}

/* Whether a part lies wholly under the locked parts of its body, which always cover it. */
static bool is_hidden(const Sandbox *sandbox, const DesignBody *body, const PartRaster *part)
{
    const Design *design = sandbox->design;
    for (int i = 0; i < part->distance.w * part->distance.h; i++)
        part->scratch.data[i] = part->distance.data[i] < 0; /* 1 while the texel shows */
    for (int other = 0; other < design->part_count; other++) {
        PartRaster cover = {0};
        if (design->parts[other].body_id == body->id && design->parts[other].is_locked &&
            part_raster_create(&cover, sandbox, body, other))
            for (int i = 0; i < part->distance.w * part->distance.h; i++)
                part->scratch.data[i] *=
                    part_raster_sample(&cover, part_raster_texel_centre(part, i % part->distance.w,
                                                                        i / part->distance.w))
                        .signed_distance >= 0;
        part_raster_free(&cover);
    }
    return solver_grid_sum(part->scratch) == 0;
}

/* A knot counts as rope, and a burner that is switched off as a burner. */
static void add_parts(DesignCost *cost)
{
    const Design *design = cost->sandbox->design;
    for (int i = 0; i < design->part_count; i++) {
        const DesignPart *part = &design->parts[i];
        if (part->is_locked || part->role != PART_SOLID)
            continue;
        const DesignBody *body = design_find_body(design, part->body_id);
        const int tool = part->material == MATERIAL_KNOT
                             ? TOOL_ROPE
                             : sandbox_materials[sandbox_materials[part->material].counted_as].tool;
        PartRaster raster;
        if (part_raster_create(&raster, cost->sandbox, body, i)) {
            cost->by_tool[tool] += measure_inside(cost, raster.distance, raster.bounds, body->pose);
            cost->has_hidden_part |= body->is_locked && is_hidden(cost->sandbox, body, &raster);
        }
        part_raster_free(&raster);
    }
}

static void note_ends(DesignCost *cost, const Anchor ends[2])
{
    for (int end = 0; end < 2; end++)
        if (ends[end].body_id != ANCHOR_FREE)
            note_point(cost, design_anchor_position(cost->sandbox->design, ends[end]));
}

/* Gears get a belt without the belt tool, so one between wheels that touch is free. */
static bool is_free_joint(const Design *design, const DesignJoint *joint)
{
    const float *settings = joint->settings.values;
    if (joint->kind != DESIGN_BELT)
        return joint->kind == DESIGN_OVERLAP;
    return vec2_distance(design_anchor_position(design, joint->ends[0]),
                         design_anchor_position(design, joint->ends[1])) <
           settings[SETTING_FIRST_RADIUS] + settings[SETTING_SECOND_RADIUS] + MAX_GEAR_GAP;
}

static void add_connections(DesignCost *cost)
{
    static const int joint_tools[DESIGN_JOINT_KIND_COUNT] = {[DESIGN_PIN] = TOOL_PIN,
                                                             [DESIGN_AXLE] = TOOL_AXLE,
                                                             [DESIGN_MOTOR] = TOOL_MOTOR,
                                                             [DESIGN_SPRING] = TOOL_SPRING,
                                                             [DESIGN_BELT] = TOOL_BELT};
    const Design *design = cost->sandbox->design;
    for (const DesignJoint *joint = design->joints; joint < design->joints + design->joint_count;
         joint++) {
        if (joint->is_locked || is_free_joint(design, joint))
            continue;
        cost->by_tool[joint_tools[joint->kind]]++;
        note_ends(cost, joint->ends);
    }
    for (const DesignRope *rope = design->ropes; rope < design->ropes + design->rope_count;
         rope++) {
        if (rope->is_locked)
            continue;
        cost->by_tool[TOOL_ROPE] +=
            rope->length > 0 ? rope->length : design_path_length(design, rope->path);
        note_ends(cost, rope->ends);
    }
    for (int i = 0; i < design->tap_and_drain_count; i++) {
        const DesignTapOrDrain *entry = &design->taps_and_drains[i];
        if (entry->is_locked)
            continue;
        cost->by_tool[entry->kind == DESIGN_TAP ? TOOL_TAP : TOOL_DRAIN]++;
        note_point(cost, entry->pose.origin);
    }
}

static DesignCost measure_cost(const Sandbox *sandbox)
{
    DesignCost cost = {sandbox};
    add_strokes_and_fills(&cost);
    add_parts(&cost);
    add_connections(&cost);
    for (int tool = 0; tool < TOOL_COUNT; tool++)
        cost.by_tool[tool] = ceilf(cost.by_tool[tool]);
    return cost;
}

static bool check_cost(const DesignCost *cost, Error *error)
{
    const Puzzle *puzzle = cost->sandbox->puzzle;
    for (int tool = 0; tool < TOOL_COUNT; tool++) {
        const int allowance = puzzle_find_allowance(puzzle, tool);
        const char *name = sandbox_tools[tool].name;
        if (allowance < 0 && cost->by_tool[tool] > 0)
            return error_bad_input(error, "this puzzle allows no %s", name);
        if (allowance >= 0 && cost->by_tool[tool] > puzzle->allowances[allowance].amount)
            return error_bad_input(error, "there is not enough %s left", name);
    }
    if (cost->has_hidden_part)
        return error_bad_input(error, "locked things cannot be drawn over; build on their edges");
    return !cost->enters_zone ||
           error_bad_input(error, "nothing may be built where the crosses are");
}

bool sandbox_check_puzzle_design(const void *state, Error *error)
{
    const DesignCost cost = measure_cost(state);
    return check_cost(&cost, error);
}

void sandbox_measure_budget(Sandbox *sandbox)
{
    const DesignCost cost = measure_cost(sandbox);
    PuzzleProgress *progress = &sandbox->puzzle_progress;
    Error ignored;
    for (int i = 0; i < sandbox->puzzle->allowance_count; i++) {
        const int tool = sandbox->puzzle->allowances[i].tool;
        progress->used[i] = (int)cost.by_tool[tool];
        progress->material_used +=
            (int)(cost.by_tool[tool] * (is_counted_by_number(tool) ? ITEM_COST : 1));
    }
    if (!check_cost(&cost, &ignored)) {
        progress->outcome = OUTCOME_ILLEGAL;
        warnings_add(sandbox->warnings,
                     "what is unlocked passes the budget or lies in a no-build zone, so it cannot "
                     "solve the puzzle");
    }
}

float sandbox_estimate_stroke(const Pointer *pointer, float path_length)
{
    if (is_counted_by_number(pointer->tool))
        return 0;
    const float radius =
        maxf(pointer->brush_radii.y, pointer->tool == TOOL_WALL ? MIN_CHARGED_WALL_RADIUS : 0);
    const Vec2 sides = box_size(box_around(pointer->previous, pointer->position, 0));
    const float span = vec2_length(sides);
    const float lengths[DRAWABLE_SHAPE_COUNT] = {[SHAPE_FREEHAND] = path_length,
                                                 [SHAPE_LINE] = span,
                                                 [SHAPE_BOX] = 2 * (sides.x + sides.y),
                                                 [SHAPE_DISC] = 2 * PI_F * span};
    if (pointer->tool == TOOL_ROPE)
        return lengths[pointer->shape];
    if (pointer->is_filled && pointer->shape == SHAPE_DISC)
        return PI_F * powf(maxf(span, radius), 2);
    if (pointer->is_filled)
        return sides.x * sides.y + radius * lengths[SHAPE_BOX] + PI_F * radius * radius;
    return 2 * radius * lengths[pointer->shape] +
           (pointer->shape <= SHAPE_LINE ? PI_F * radius * radius : 0);
}
