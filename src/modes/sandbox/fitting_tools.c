/* The sandbox mode's tools that set a burner or a chiller. A fitting is a part of a body like any
 * other, so it is drawn as a solid is. A click on one switches it off or on instead. Positions are
 * in cells. */
#include "edit.h"

static const float CLICK_REACH = 1; /* from a click to the fitting that it switches */

/* The texels of one material within a box of a body's local frame. */
typedef struct {
    const RigidBody *body;
    Box local_bounds;
} FittingSwitch;

static void switch_texel(void *context, const Carrier *carrier)
{
    const FittingSwitch *fitting = context;
    if (!box_contains(fitting->local_bounds, rigid_tank_to_local(fitting->body, carrier->position)))
        return;
    *carrier->material = (uint8_t)sandbox_materials[*carrier->material].thermostat.switched;
}

static Box local_bounds_of(const Sandbox *sandbox, int part)
{
    const Box bounds = part_raster_bounds(sandbox, /* body */ NULL, part);
    const float scale = sandbox_cells_per_unit(sandbox);
    return box_around(vec2_scale(bounds.lo, scale), vec2_scale(bounds.hi, scale), RIGID_TEXEL_SIZE);
}

/* Switches the parts of a body that are made of a fitting and lie under a point. Debris has no
 * parts, so all of it is switched. */
static void switch_fitting(Sandbox *sandbox, int index, MaterialId material, Vec2 point)
{
    const Design *design = sandbox->design;
    const RigidBody *body = &sandbox->flip.rigid->bodies[index];
    FittingSwitch fitting = {body, box_expand(rigid_local_bounds(body), RIGID_TEXEL_SIZE)};
    for (int i = 0, found = 0; i < design->part_count; i++) {
        DesignPart *part = &design->parts[i];
        if (part->body_id != body->user_id || part->material != (int)material ||
            box_distance(local_bounds_of(sandbox, i), rigid_tank_to_local(body, point)) >
                CLICK_REACH)
            continue;
        part->material = (int)sandbox_materials[material].thermostat.switched;
        fitting.local_bounds = found++
                                   ? box_union(fitting.local_bounds, local_bounds_of(sandbox, i))
                                   : local_bounds_of(sandbox, i);
    }
    carriers_visit_body(sandbox->flip.rigid, index, material_bit((int)material), switch_texel,
                        &fitting);
    sandbox->needs_reshape[index] = true;
    *sandbox->notice =
        sandbox_materials[material].thermostat.power != 0 ? "switched off" : "switched on";
}

/* Returns whether a fitting of the tool's own kind was under the pointer. */
static bool switch_fitting_at(Sandbox *sandbox, const Pointer *pointer)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const int index = rigid_nearest_body(rigid, pointer->position, CLICK_REACH, RIGID_NONE);
    if (index == RIGID_NONE)
        return false;
    const RigidBody *body = &rigid->bodies[index];
    const Vec2 inside =
        vec2_mul_add(pointer->position, rigid_normal(body, pointer->position),
                     -maxf(rigid_distance(body, pointer->position) + RIGID_TEXEL_SIZE, 0));
    const MaterialId material = rigid_sample_shape(body, inside).material;
    if (sandbox_materials[material].counted_as != material_of_tool(pointer->tool))
        return false;
    switch_fitting(sandbox, index, material, inside);
    return true;
}

void sandbox_stroke_fitting(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    if (pointer->just_pressed)
        sandbox->pending_edit.is_click_on_fitting =
            pointer->shape == SHAPE_FREEHAND && switch_fitting_at(sandbox, pointer);
    if (!sandbox->pending_edit.is_click_on_fitting)
        sandbox_stroke_solid(sandbox, pointer);
}

void sandbox_end_fitting(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    sandbox->pending_edit.touched_wall = false; /* it needs no pins, so that hint is not for it */
    if (!sandbox->pending_edit.is_click_on_fitting)
        sandbox_end_solid(sandbox, pointer);
}
