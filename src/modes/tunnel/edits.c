/* The tunnel mode's tools, and how the model (the object under test) is stored in the design.
 *
 * The model is the design's only body. Its pose there is its offset from Model.start_position, the
 * place that the scene gives it. Model.target_position is where the user has dragged it, and the
 * fluid's body follows that smoothly. To carve the model is to erase some of it, which sets cells
 * of its unerased_mask to 0. Its one part in the design then has a clip shape that outlines what is
 * left, in a frame that runs from 0 to 1 across the model's bounds. The unerased_mask is also
 * called the carve mask. Model.shape is NULL in a scene with no model. */
#include "state.h"

#include "slosh/base/contour.h"

static const float MAX_RASTER_DISTANCE = 1e-3f; /* small, since only a distance's sign is used */
/* Stirring with the pointer, and gusts from the arrow keys. The inflow's speed is 1. A strength is
 * the weight with which the new velocity is blended in, in each tick. */
static const float MAX_STIR_SPEED = 1.5f, STIR_STRENGTH = 0.5f, STIR_BRUSH_RADII = 2;
static const float GUST_RADIUS = 0.15f, GUST_STRENGTH = 0.3f; /* the radius is in world units */
static const float DOWNSTREAM_GUST_SPEED = 2.5f;              /* other gusts have speed 1 */

/* A press on the model drags it by that point. A press elsewhere moves its centre to the
 * pointer. */
void tunnel_drag_model(void *state, const Pointer *pointer)
{
    Tunnel *tunnel = state;
    Model *model = &tunnel->model;
    const FluidBody *body = &tunnel->domain.fluid.body;
    if (!tunnel_has_movable_model(tunnel))
        return;
    if (pointer->just_pressed) {
        const Box grab_bounds =
            box_around(body->local_bounds.lo, body->local_bounds.hi, pointer->radius);
        const bool on_model =
            box_contains(grab_bounds, fluid_body_to_local(body, pointer->position));
        model->grab_offset = on_model ? vec2_sub(body->centre, pointer->position) : vec2(0, 0);
    }
    model->target_position =
        tunnel_clamp_model_position(tunnel, vec2_add(pointer->position, model->grab_offset));
}

/* In a scene with no movable model, the pointer and the arrow keys push the air instead. */
void tunnel_stir(Tunnel *tunnel, const Controls *controls)
{
    Fluid *fluid = &tunnel->domain.fluid;
    const Pointer *pointer = &controls->pointer;
    if (pointer->down && pointer->tool == TUNNEL_TOOL_MOVE)
        fluid_splat_velocity(fluid,
                             (Splat){.from = pointer->previous,
                                     .to = pointer->position,
                                     .radius = STIR_BRUSH_RADII * pointer->radius,
                                     .strength = STIR_STRENGTH},
                             vec2_clamp_length(pointer->velocity, MAX_STIR_SPEED));
    const float strength = vec2_length(controls->arrow_axes);
    const Vec2 centre = box_point(tunnel->visible_fluid_bounds, vec2(0.5f, 0.5f));
    if (strength == 0)
        return;
    Vec2 gust = vec2_scale(controls->arrow_axes, 1 / strength);
    /* A gust downstream at speed 1 would only match the stream. The cavity, a closed box, has no
     * stream. */
    if (gust.x > 0 && !tunnel_is_cavity(tunnel))
        gust.x *= DOWNSTREAM_GUST_SPEED;
    const Splat splat = {
        .from = centre, .to = centre, .radius = GUST_RADIUS, .strength = GUST_STRENGTH * strength};
    fluid_splat_velocity(fluid, splat, gust);
}

/* Call after changing the carve mask. */
static void apply_carve_mask(Tunnel *tunnel)
{
    Model *model = &tunnel->model;
    model->is_partly_erased =
        solver_grid_sum(model->unerased_mask) < model->unerased_mask.w * model->unerased_mask.h;
    fluid_mark_changed(&tunnel->domain.fluid);
}

/* Erases walls, and carves the model. A replayed stroke does not carve, since the design holds the
 * carving as a clip shape. */
void tunnel_erase(void *state, const Pointer *pointer)
{
    Tunnel *tunnel = state;
    Model *model = &tunnel->model;
    const FluidBody *body = &tunnel->domain.fluid.body;
    tools_erase(&tunnel->domain.scene_map, pointer);
    if (!model->shape || !pointer->is_new_edit)
        return;
    const Size size = {model->unerased_mask.w, model->unerased_mask.h};
    const Vec2 from = fluid_body_to_local(body, pointer->previous),
               to = fluid_body_to_local(body, pointer->position);
    const Vec2 brush_radii = gapless_brush_radii(pointer->brush_radii, model->bounds, size);
    const CellRange range = cell_range_touching(
        model->bounds, size, box_around(from, to, maxf(brush_radii.x, brush_radii.y)));
    bool changed = false;
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            float *mask = &grid_row(model->unerased_mask, y)[x];
            if (*mask > 0 && oval_segment_distance(cell_centre(model->bounds, size, x, y), from, to,
                                                   brush_radii) <= 1) {
                *mask = 0;
                changed = true;
            }
        }
    }
    if (changed)
        apply_carve_mask(tunnel);
}

/* Returns where the design puts the model's centre. */
static Vec2 start_position(const Tunnel *tunnel)
{
    const Design *design = tunnel->design;
    const Vec2 offset = design->body_count > 0 ? design->bodies[0].pose.origin : vec2(0, 0);
    if (vec2_length(offset) > 0 && tunnel_has_movable_model(tunnel))
        return tunnel_clamp_model_position(
            tunnel, vec2_add(tunnel->model.start_position, design_size_to_world(design, offset)));
    return tunnel->model.start_position;
}

bool tunnel_model_has_moved(const void *state)
{
    const Tunnel *tunnel = state;
    return vec2_distance(tunnel->model.target_position, start_position(tunnel)) >
           tunnel->model.cell_size / 2;
}

/* Sets a grid of the carve mask's size to -1 where the model remains, and to 1 where it is
 * erased. */
static void carve_mask_to_signs(const Model *model, Grid signs)
{
    for (int i = 0; i < signs.w * signs.h; i++)
        signs.data[i] = model->unerased_mask.data[i] > 0.5f ? -1 : 1;
}

/* Rewrites the design's parts. A model that is wholly erased has none. Otherwise it has one of the
 * scene's own shape, with a clip if it is carved. */
static void record_carving(Tunnel *tunnel)
{
    enum { NEW_ID = 0, MODEL_PART_INDEX = 0 }; /* design_add_part replaces NEW_ID with a fresh id */
    Design *design = tunnel->design;
    const int id = design->part_count > 0 ? design->parts[MODEL_PART_INDEX].id : NEW_ID;
    DesignPart part = {.id = id, .body_id = design->bodies[0].id, .shape.kind = SHAPE_FROM_SCENE};
    design->part_count = 0;
    if (solver_grid_sum(tunnel->model.unerased_mask) == 0)
        return;
    design_add_rounded_point(design, &part.shape, vec2(0, 0)); /* the shape's origin */
    if (!design_add_part(design, part) || !tunnel->model.is_partly_erased)
        return;
    carve_mask_to_signs(&tunnel->model, tunnel->model.scratch);
    design_add_cut_or_clip(
        design, MODEL_PART_INDEX, PART_CLIP,
        contour_trace(design, tunnel->model.scratch, box_sized(1, 1), CONTOUR_LOSSLESS_TOLERANCE));
}

/* The model gets an entry in the design only once the user has moved or carved it. */
void tunnel_capture_design(void *state)
{
    Tunnel *tunnel = state;
    Design *design = tunnel->design;
    const Model *model = &tunnel->model;
    const bool moved = tunnel_model_has_moved(tunnel);
    const bool has_entry = design->body_count > 0;
    if (!model->shape || !(moved || model->is_partly_erased || has_entry))
        return;
    if (!has_entry && !design_add_body(design, (DesignBody){0}))
        return;
    if (moved)
        design->bodies[0].pose.origin = design_round_point(
            design, design_size_from_world(
                        design, vec2_sub(model->target_position, model->start_position)));
    record_carving(tunnel);
}

/* The user draws walls round the model where it stands, so each stroke also records that position
 * as the model's start. */
void tunnel_end_stroke(void *state, const Pointer *pointer)
{
    (void)pointer;
    tunnel_capture_design(state);
}

/* Erases what lies inside a shape for PART_CUT, or outside it for PART_CLIP. `bounds` is the
 * model's bounds in the shape's coordinates. */
static void carve_shape(Model *model, const Design *design, DesignShape shape, Box bounds,
                        PartRole role)
{
    contour_rasterize(design, shape, model->scratch, bounds, MAX_RASTER_DISTANCE);
    for (int i = 0; i < model->unerased_mask.w * model->unerased_mask.h; i++) {
        const bool is_inside = model->scratch.data[i] < 0;
        const bool is_kept = role == PART_CUT ? !is_inside : is_inside;
        model->unerased_mask.data[i] *= is_kept;
    }
}

/* Carves and places the model as the design says. NO_PITCH_OFFSET adds nothing to the model's angle
 * of attack, whereas the arrow keys may have added some. */
void tunnel_build_design(void *state)
{
    Tunnel *tunnel = state;
    Model *model = &tunnel->model;
    const Design *design = tunnel->design;
    if (!model->shape || design->body_count == 0)
        return;
    grid_fill(model->unerased_mask,
              design->part_count > 0 ? 1 : 0); /* with no part, all is erased */
    for (const DesignPart *part = design->parts; part < design->parts + design->part_count; part++)
        if (part->role != PART_SOLID)
            carve_shape(model, design, part->shape, box_sized(1, 1), part->role);
    if (tunnel_model_has_moved(tunnel))
        tunnel_model_place(tunnel, start_position(tunnel), NO_PITCH_OFFSET);
    apply_carve_mask(tunnel);
}

/* In saved scenes of file format 1, a stroke of the tool `move` is either a point, which is the
 * model's centre, or an area, which is what remains of the model when it is level at its starting
 * position. */
void tunnel_convert_format1(void *state, const Design *old, const Stroke *stroke)
{
    Tunnel *tunnel = state;
    Model *model = &tunnel->model;
    if (!model->shape || stroke->tool != TUNNEL_TOOL_MOVE)
        return;
    const Box home_bounds = {vec2_add(model->start_position, model->bounds.lo),
                             vec2_add(model->start_position, model->bounds.hi)};
    const Vec2 centre = design_to_world(old, design_point(old, stroke->shape, 0));
    grid_fill(model->unerased_mask, 1);
    if (stroke->shape.kind == SHAPE_AREA)
        carve_shape(model, old, stroke->shape, design_box_from_world(old, home_bounds), PART_CLIP);
    else if (tunnel_has_movable_model(tunnel))
        tunnel_model_place(tunnel, tunnel_clamp_model_position(tunnel, centre), NO_PITCH_OFFSET);
    apply_carve_mask(tunnel);
    tunnel_capture_design(tunnel);
}

/* Copies the model's pose and carving from `old`. Its offset from start_position is scaled with its
 * size. */
void tunnel_transfer_model(Tunnel *tunnel, const Tunnel *old)
{
    Model *model = &tunnel->model;
    if (!model->shape || model->shape != old->model.shape)
        return;
    const float scale = model->reference_length / old->model.reference_length;
    const Vec2 offset =
        vec2_scale(vec2_sub(old->model.target_position, old->model.start_position), scale);
    const Vec2 centre = vec2_add(model->start_position, offset);
    tunnel_model_place(
        tunnel, vec2_length(offset) > 0 ? tunnel_clamp_model_position(tunnel, centre) : centre,
        (float)old->model.arrow_pitch_offset);
    tunnel->domain.fluid.body.angle = old->domain.fluid.body.angle;
    grid_resample(model->unerased_mask, old->model.unerased_mask);
    apply_carve_mask(tunnel);
}
