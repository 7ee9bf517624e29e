/* The sandbox mode's tools that set a burner or a chiller. A fitting is a part of a body like any
 * other, so it is drawn as a freehand solid is. A click on one switches it off or on instead, with
 * any like it on the same body. Positions are in cells. */
#include "edit.h"

static const float CLICK_REACH = 1; /* from a click to the fitting that it switches */

static void switch_texel(void *context, const Carrier *carrier)
{
    (void)context;
    *carrier->material = (uint8_t)sandbox_materials[*carrier->material].thermostat.switched;
}

/* Switches all of a body's fittings of one material. */
static void switch_fittings(Sandbox *sandbox, int index, MaterialId material)
{
    const Design *design = sandbox->design;
    const Rigid *rigid = sandbox->flip.rigid;
    const int entry_id = rigid->bodies[index].user_id;
    for (DesignPart *part = design->parts; part < design->parts + design->part_count; part++)
        if (part->body_id == entry_id && part->material == (int)material)
            part->material = (int)sandbox_materials[material].thermostat.switched;
    for (int i = 0; i < rigid->body_slots; i++) {
        const bool is_piece = entry_id != NO_ENTRY_ID && rigid->bodies[i].user_id == entry_id;
        if (!rigid->bodies[i].present || (i != index && !is_piece))
            continue;
        carriers_visit_body(rigid, i, material_bit((int)material), switch_texel, NULL);
        sandbox->needs_reshape[i] = true;
    }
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
    switch_fittings(sandbox, index, material);
    return true;
}

void sandbox_stroke_fitting(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    if (pointer->just_pressed)
        sandbox->pending_edit.is_switching_click = switch_fitting_at(sandbox, pointer);
    if (!sandbox->pending_edit.is_switching_click)
        sandbox_stroke_solid(sandbox, pointer);
}

void sandbox_end_fitting(void *state, const Pointer *pointer)
{
    Sandbox *sandbox = state;
    sandbox->pending_edit.touched_wall = false; /* it needs no pins, so that hint is not for it */
    if (!sandbox->pending_edit.is_switching_click)
        sandbox_end_solid(sandbox, pointer);
}
