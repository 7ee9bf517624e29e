/* What stands where, as areas and points, and back. Walls stay the strokes that drew them.
 *
 * A body is its outline, in its commonest material, and then any others as areas within that. */
#include "parts.h"

static const float TUCK = 0.9f; /* cells that a tied end is saved inside what it is tied to */
static const float INLAID =
    0.5f; /* the share of an area that lies in a body, if it is part of it */
enum { KNOTS_PER_POINT = 2 };

static Grid scratch_of(const Sandbox *sandbox, Size size)
{
    return (Grid){sandbox->scratch.at, size.w, size.h, size.w};
}

static void add_point(Sketch *sketch, Vec2 at)
{
    sketch_add(sketch, (SketchPoint){at});
}

/* All of a body for TOOL_COUNT, and else the part that a tool made. */
static void describe_part(const Sandbox *sandbox, const RigidBody *body, int part, int tool,
                          Sketch *sketch)
{
    const Size fine = {sandbox->scratch.w, sandbox->scratch.h};
    const Span span = span_touching(sandbox->scenery.world, fine,
                                    box_around(body->bounds.lo, body->bounds.hi, 1));
    const Grid field = scratch_of(sandbox, (Size){span.x1 - span.x0, span.y1 - span.y0});
    const Box where = {vec2_scale(vec2(span.x0, span.y0), RIGID_TEXEL),
                       vec2_scale(vec2(span.x1, span.y1), RIGID_TEXEL)};
    for (int y = 0; y < field.h; y++) {
        for (int x = 0; x < field.w; x++) {
            const Texel texel =
                rigid_sample(body, cell_centre(where, (Size){field.w, field.h}, x, y));
            const bool other =
                part != TOOL_COUNT && texel.kind && sandbox_materials[texel.kind].tool != part;
            grid_row(field, y)[x] = other ? -RIGID_TEXEL / 2 : minf(-texel.distance, RIGID_TEXEL);
        }
    }
    sketch_add_area(sketch, tool, field, where, 0);
}

static void describe_body(const Sandbox *sandbox, const RigidBody *body, Sketch *sketch)
{
    int texels[TOOL_COUNT] = {0}, commonest = TOOL_WOOD;
    for (int i = 0; i < body->size.w * body->size.h; i++)
        if (body->texels[i].kind)
            texels[sandbox_materials[body->texels[i].kind].tool]++;
    for (int tool = 0; tool < TOOL_COUNT; tool++)
        commonest = texels[tool] > texels[commonest] ? tool : commonest;
    describe_part(sandbox, body, TOOL_COUNT, commonest, sketch);
    for (int tool = 0; tool < TOOL_COUNT; tool++)
        if (texels[tool] > 0 && tool != commonest)
            describe_part(sandbox, body, tool, tool, sketch);
}

static float share_in_cell(const Sandbox *sandbox, MaterialId material, int x, int y)
{
    const int cell = y * sandbox->sand.size.w + x;
    if (sandbox_materials[material].phase == PHASE_GRAINS)
        return sandbox->sand.cells[cell] == material;
    if (sandbox->ground[cell] != GROUND_OPEN)
        return 0;
    const float oil = grid_row(sandbox->flip.oil, y)[x];
    return minf(grid_row(sandbox->flip.fullness, y)[x], material == MATERIAL_OIL ? oil : 1 - oil);
}

/* What reaches a side of the world goes on beyond it, for a wider window. */
static void describe_loose(const Sandbox *sandbox, MaterialId material, Sketch *sketch)
{
    const Size size = sandbox->sand.size;
    const int margin = size.w / 2;
    const Grid field = scratch_of(sandbox, (Size){size.w + 2 * margin, size.h});
    for (int y = 0; y < size.h; y++)
        for (int x = 0; x < size.w; x++)
            grid_row(field, y)[margin + x] = share_in_cell(sandbox, material, x, y);
    for (const Grain *grain = sandbox->sand.grains;
         grain < sandbox->sand.grains + sandbox->sand.count; grain++)
        if (grain->kind == material)
            *sandbox_cell(field, vec2(grain->at.x + margin, grain->at.y)) = 1;
    for (int y = 0; y < size.h; y++) {
        float *row = grid_row(field, y);
        for (int x = 0; x < margin; x++) {
            row[x] = row[margin];
            row[field.w - 1 - x] = row[field.w - 1 - margin];
        }
    }
    sketch_add_area(sketch, sandbox_materials[material].tool, field,
                    (Box){{-margin, 0}, {size.w + margin, size.h}}, 0.5f);
}

/* A point that leads from an end into what it is tied to. */
static void describe_tie(const Sandbox *sandbox, const Rope *rope, int end, Sketch *sketch)
{
    const Vec2 at = ropes_knot(&sandbox->ropes, rope_end_knot(rope, end));
    if (rope->ends[end].body != ROPE_FREE)
        add_point(sketch, rigging_mooring_point(sandbox, rope->ends[end].body, at, TUCK));
}

static void describe_rope(const Sandbox *sandbox, const Rope *rope, Sketch *sketch)
{
    sketch_begin(sketch, TOOL_ROPE, SHAPE_POINTS, vec2(0, 0));
    describe_tie(sandbox, rope, 0, sketch);
    for (int i = 0; i < rope->count; i++)
        if (i % KNOTS_PER_POINT == 0 || i == rope->count - 1 ||
            sandbox->ropes.near[rope->first + i])
            add_point(sketch, ropes_knot(&sandbox->ropes, rope->first + i));
    describe_tie(sandbox, rope, 1, sketch);
}

static void describe_fittings(const Sandbox *sandbox, Sketch *sketch)
{
    const Fittings *fittings = &sandbox->fittings;
    if (fittings->pin_count > 0)
        sketch_begin(sketch, TOOL_PIN, SHAPE_POINTS, vec2(0, 0));
    for (int i = 0; i < fittings->pin_count; i++)
        add_point(sketch, fittings_pin_at(sandbox, &fittings->pins[i]));
    if (fittings->drain_count > 0)
        sketch_begin(sketch, TOOL_DRAIN, SHAPE_POINTS, vec2(0, 0));
    for (int i = 0; i < fittings->drain_count; i++)
        add_point(sketch, fittings->drains[i]);
    for (const Tap *tap = fittings->taps; tap < fittings->taps + fittings->tap_count; tap++) {
        sketch_begin(sketch, TOOL_TAP, SHAPE_POINTS, vec2(0, 0));
        add_point(sketch, tap->spout.stream.at);
        add_point(sketch,
                  vec2_add(tap->spout.stream.at, vec2_scale(tap->aim, 0.1f * sandbox->scale)));
    }
}

void sandbox_describe(const void *state, Sketch *sketch)
{
    static const MaterialId loose[] = {MATERIAL_SAND, MATERIAL_POWDER, MATERIAL_WATER,
                                       MATERIAL_OIL};
    const Sandbox *sandbox = state;
    for (int tool = 0; tool < TOOL_COUNT; tool++)
        if (tool != TOOL_WALL && tool != TOOL_ERASE)
            sketch_remove_tool(sketch, tool);
    for (int i = 0; i < RIGID_MOST_BODIES; i++)
        if (sandbox->flip.rigid->bodies[i].present)
            describe_body(sandbox, &sandbox->flip.rigid->bodies[i], sketch);
    describe_fittings(sandbox, sketch);
    for (int i = 0; i < sandbox->ropes.count; i++)
        describe_rope(sandbox, &sandbox->ropes.all[i], sketch);
    for (int i = 0; i < COUNT(loose); i++)
        describe_loose(sandbox, loose[i], sketch);
}

/* Leaves the area in the draft, with its distance right beside the outline. Returns whether it
 * lies within a body. */
static bool draft_area(Sandbox *sandbox, const Sketch *sketch, const Stroke *area)
{
    const Grid distance = sandbox->draft.distance;
    const Size fine = {distance.w, distance.h};
    const Box world = sandbox->scenery.world;
    sketch_fill_area(sketch, area, distance, world);
    int inside = 0, covered = 0;
    for (int y = 0; y < fine.h; y++) {
        for (int x = 0; x < fine.w; x++) {
            float *sample = &grid_row(distance, y)[x];
            inside += *sample > 0;
            covered +=
                *sample > 0 && rigid_body_at(sandbox->flip.rigid, cell_centre(world, fine, x, y), 0,
                                             RIGID_NONE) != RIGID_NONE;
            *sample = *sample > 0 ? -1 : 1;
        }
    }
    for (int i = 1, loop = 0; i < area->count; i++) {
        const Vec2 from = sketch_point(sketch, area, i - 1).at,
                   to = sketch_point(sketch, area, i).at;
        const Span span = span_touching(world, fine, box_around(from, to, 1));
        for (int y = span.y0; y < span.y1; y++) {
            for (int x = span.x0; x < span.x1; x++) {
                float *sample = &grid_row(distance, y)[x];
                *sample =
                    copysignf(clampf(segment_distance(cell_centre(world, fine, x, y), from, to),
                                     1e-3f, fabsf(*sample)),
                              *sample);
            }
        }
        if (vec2_distance(to, sketch_point(sketch, area, loop).at) == 0)
            loop = ++i;
    }
    const Box bounds = sketch_bounds(sketch, area);
    sandbox->draft.bounds = box_around(bounds.lo, bounds.hi, 1);
    return covered > INLAID * inside;
}

static void restore_area(Sandbox *sandbox, const Sketch *sketch, const Stroke *area)
{
    const MaterialId material = material_of_tool(area->tool);
    const Phase phase = sandbox_materials[material].phase;
    if (phase == PHASE_BODY) {
        const bool inlaid = draft_area(sandbox, sketch, area);
        sandbox->draft.solid = material;
        bodies_cast(sandbox, inlaid ? WELD_DEEPEST : WELD_NONE);
        return;
    }
    if (phase != PHASE_LIQUID && phase != PHASE_GRAINS) {
        *sandbox->notice = "only a material can fill an area, so one was left out";
        return;
    }
    tools_catch_up(sandbox);
    sketch_fill_area(sketch, area, sandbox->scratch, sandbox->scenery.world);
    loose_mark_quarters(sandbox, sandbox->scratch, material);
    tools_catch_up(sandbox);
}

static void restore_points(Sandbox *sandbox, const Sketch *sketch, const Stroke *stroke)
{
    Vec2 *points = sandbox->draft.line;
    const int count = min_int(stroke->count, MOST_LINE);
    for (int i = 0; i < count; i++)
        points[i] = sketch_point(sketch, stroke, i).at;
    const Vec2 aim = vec2_sub(points[count - 1], points[0]);
    const float length = vec2_length(aim);
    if (stroke->tool == TOOL_ROPE)
        rigging_lay(sandbox, points, count, 0);
    else if (stroke->tool == TOOL_TAP)
        fittings_add_tap(sandbox, points[0],
                         length > 0 ? vec2_scale(aim, 1 / length) : vec2(0, -1));
    else if (stroke->tool != TOOL_PIN && stroke->tool != TOOL_DRAIN)
        *sandbox->notice = "only ropes, pins, taps and drains have points, so some were left out";
    else
        for (int i = 0; i < count; i++)
            (stroke->tool == TOOL_PIN ? fittings_add_pin : fittings_add_drain)(sandbox, points[i]);
}

void sandbox_restore(void *state, const Sketch *sketch, const Stroke *stroke)
{
    Sandbox *sandbox = state;
    for (int i = 0; sandbox->lettered && i < RIGID_MOST_BODIES; i++)
        if (sandbox->flip.rigid->bodies[i].present)
            bodies_remove(sandbox, i);
    sandbox->lettered = false;
    (stroke->shape == SHAPE_AREA ? restore_area : restore_points)(sandbox, sketch, stroke);
}
