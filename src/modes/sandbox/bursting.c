/* Breaks the sandbox mode's bodies into several pieces at once: a vessel bursts under pressure, and
 * glass shatters when it is knocked. Lengths are in cells, and pressures are in atmospheres.
 *
 * A vessel is a body whose outline has pressure on it from the inside. Barlow's formula gives the
 * hoop stress in its wall, with the radius of a circle of the same area:
 *
 *     stress = pressure * radius / thickness */
#include "world.h"

static const float MIN_PRESSURE = 0.25f; /* less bursts nothing */
static const float PANEL_LENGTH = 2, SAMPLE_OFFSET = 0.8f;
static const float MAX_THICKNESS = 16;
static const float MIN_VESSEL_AREA = 20;
enum { VESSEL_CRACKS = 5, GLASS_CRACKS = 7 };
static const float CRACK_WIDTH = 0.9f;
static const float CRACK_WAVE_AMPLITUDE = 0.12f; /* radians that a crack wanders to each side */
static const float CRACK_WAVENUMBER = 0.9f; /* of that wandering, in radians per cell outward */
/* Glass shatters if a body that touches it, or its own body, changes speed by this much in a step,
 * in stage heights per second. A fall of a third of the stage is enough. */
static const float SHATTERING_SPEED = 0.95f;
static const float MIN_STRIKING_MASS = 15, MIN_SHATTERING_AREA = 30;
static const float STRIKE_DISTANCE = 2;

bool sandbox_is_on_crack(Vec2 offset, float first_angle, int crack_count)
{
    const float distance = vec2_length(offset);
    const float angle = atan2f(offset.y, offset.x) - first_angle +
                        CRACK_WAVE_AMPLITUDE * sinf(CRACK_WAVENUMBER * distance);
    return fabsf(distance * remainderf(angle, 2 * PI_F / crack_count)) < CRACK_WIDTH / 2;
}

/* Cracks that radiate from a point. */
typedef struct {
    Sandbox *sandbox;
    Vec2 centre;
    float first_angle;
    int count;
} Cracks;

static void remove_if_on_crack(void *context, const Carrier *carrier)
{
    const Cracks *cracks = context;
    if (sandbox_is_on_crack(vec2_sub(carrier->position, cracks->centre), cracks->first_angle,
                            cracks->count))
        sandbox_convert(cracks->sandbox, carrier, MATERIAL_NONE, NAN);
}

static void crack_body(Cracks cracks, int body, MaterialSet materials)
{
    carriers_visit_body(cracks.sandbox->flip.rigid, body, materials, remove_if_on_crack, &cracks);
    sandbox_reshape_if_carved(cracks.sandbox, body);
}

static float pressure_on(const Sandbox *sandbox, SurfacePanel panel)
{
    return sandbox_pressure_at(sandbox, vec2_mul_add(panel.centre, panel.normal, SAMPLE_OFFSET));
}

/* A straight path through a body, inward from a panel. */
typedef struct {
    float thickness;
    float strength; /* the sum of burst_stress times thickness */
    MaterialSet materials;
    Vec2 near_side, far_side; /* just outside the body */
} WallSection;

static WallSection section_at(const RigidBody *body, SurfacePanel panel)
{
    WallSection section = {.thickness = RIGID_TEXEL_SIZE / 2};
    for (; section.thickness < MAX_THICKNESS; section.thickness += RIGID_TEXEL_SIZE) {
        const int material =
            rigid_sample_shape(body, vec2_mul_add(panel.centre, panel.normal, -section.thickness))
                .material;
        const float stress = sandbox_materials[material].mechanics.burst_stress;
        if (material == MATERIAL_NONE)
            break;
        section.strength += RIGID_TEXEL_SIZE * (stress > 0 ? stress : INFINITY);
        section.materials |= material_bit(material);
    }
    section.near_side = vec2_mul_add(panel.centre, panel.normal, SAMPLE_OFFSET);
    section.far_side = vec2_mul_add(panel.centre, panel.normal, -section.thickness - SAMPLE_OFFSET);
    return section;
}

/* Returns the pressure across the wall at a panel, over the wall's strength. A sharp corner
 * measures as thinner than any wall is, and is left out. */
static float load_at(const Sandbox *sandbox, const RigidBody *body, SurfacePanel panel)
{
    const WallSection section = section_at(body, panel);
    const float difference = sandbox_pressure_at(sandbox, section.near_side) -
                             sandbox_pressure_at(sandbox, section.far_side);
    return section.thickness > RIGID_WATERTIGHT_THICKNESS / 2 ? difference / section.strength : 0;
}

static int air_label_at(const Flip *flip, Vec2 point)
{
    return flip
        ->air_labels[sandbox_cell_at(flip->liquid_fraction, point) - flip->liquid_fraction.data];
}

/* Fabric is porous, and a burning wall is full of cracks. So the air in a balloon or a burning
 * house neither bursts it nor runs out. */
static void vent_porous_walls(const Sandbox *sandbox, int index, MaterialSet porous)
{
    const Rigid *rigid = sandbox->flip.rigid;
    SurfacePanel panels[MAX_PANELS];
    for (int i = rigid_list_panels(rigid, index, PANEL_LENGTH, panels, MAX_PANELS) - 1; i >= 0;
         i--) {
        const Vec2 near_side = vec2_mul_add(panels[i].centre, panels[i].normal, SAMPLE_OFFSET);
        if (air_label_at(&sandbox->flip, near_side) < FLIP_FIRST_POCKET)
            continue;
        const WallSection section = section_at(&rigid->bodies[index], panels[i]);
        if (section.materials & porous &&
            air_label_at(&sandbox->flip, section.far_side) == FLIP_ATMOSPHERE)
            flip_open_to_air(&sandbox->flip, near_side, 1);
    }
}

/* Keeps the panels that have pressure on them. Returns the area that they enclose, by the
 * divergence theorem, and gives their centre. It is negative for a body that is pressed from
 * outside. */
static float find_vessel(const Sandbox *sandbox, SurfacePanel *panels, int *count, Vec2 *centre)
{
    int kept = 0;
    float length = 0, area = 0;
    Vec2 moment = {0, 0};
    for (int i = 0; i < *count; i++) {
        if (pressure_on(sandbox, panels[i]) < MIN_PRESSURE)
            continue;
        panels[kept++] = panels[i];
        length += panels[i].length;
        moment = vec2_mul_add(moment, panels[i].centre, panels[i].length);
    }
    *count = kept;
    *centre = vec2_scale(moment, 1 / maxf(length, 1));
    for (int i = 0; i < kept; i++)
        area -=
            vec2_dot(panels[i].normal, vec2_sub(panels[i].centre, *centre)) * panels[i].length / 2;
    return area;
}

static void burst_if_overloaded(Sandbox *sandbox, int index)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const RigidBody *body = &rigid->bodies[index];
    SurfacePanel panels[MAX_PANELS];
    int count = rigid_list_panels(rigid, index, PANEL_LENGTH, panels, MAX_PANELS);
    Vec2 centre;
    const float area = find_vessel(sandbox, panels, &count, &centre);
    if (area < MIN_VESSEL_AREA)
        return;
    float max_load =
        sandbox_param(sandbox, STRENGTH_PARAM) * body->strength_factor / sqrtf(area / PI_F);
    const SurfacePanel *weakest = NULL;
    for (const SurfacePanel *panel = panels; panel < panels + count; panel++) {
        const float load = load_at(sandbox, body, *panel);
        weakest = load > max_load ? panel : weakest;
        max_load = maxf(load, max_load);
    }
    if (!weakest)
        return;
    const Vec2 offset = vec2_sub(weakest->centre, centre);
    if (body->user_id != NO_ENTRY_ID) /* and not lava that has set round a drop of water */
        sandbox_report_breakage(sandbox,
                                "a vessel burst; R restores it, and thicker walls hold more");
    /* The cracks are narrow, and the gas must go on pushing the pieces apart. */
    Vec2 surface;
    flip_pocket_above(&sandbox->flip, centre, &surface);
    flip_mark_gas_source(&sandbox->flip, surface, RIGID_NONE);
    crack_body((Cracks){sandbox, centre, atan2f(offset.y, offset.x), VESSEL_CRACKS}, index,
               ALL_MATERIALS);
}

void sandbox_burst_vessels(Sandbox *sandbox)
{
    const Flip *flip = &sandbox->flip;
    const MaterialSet porous = sandbox->material_sets.burning | sandbox->material_sets.catching_air;
    bool has_pressure = false;
    for (int i = 0; i < flip->pocket_count; i++)
        has_pressure |= flip->pockets[i].pressure > MIN_PRESSURE * ATMOSPHERIC_PRESSURE &&
                        flip->pockets[i].gas.rest_volume > MIN_VESSEL_AREA;
    for (int i = 0, slots = flip->rigid->body_slots; flip->pocket_count > 0 && i < slots; i++) {
        const RigidBody *body = &flip->rigid->bodies[i];
        if (body->material_bits & porous)
            vent_porous_walls(sandbox, i, porous);
        if (has_pressure && body->present)
            burst_if_overloaded(sandbox, i);
    }
}

/* Returns the point of a body that lies farthest in a direction. */
static Vec2 leading_point(const Rigid *rigid, int index, Vec2 direction)
{
    SurfacePanel panels[MAX_PANELS];
    Vec2 point = rigid->bodies[index].pose.position;
    for (int i = rigid_list_panels(rigid, index, PANEL_LENGTH, panels, MAX_PANELS) - 1; i >= 0; i--)
        if (vec2_dot(panels[i].centre, direction) > vec2_dot(point, direction))
            point = panels[i].centre;
    return point;
}

static void knock(Sandbox *sandbox, int index, Vec2 point, float speed)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const RigidBody *body = &rigid->bodies[index];
    const float limit = SHATTERING_SPEED * sandbox->cells_per_height *
                        sqrtf(rigid->strength_factor * body->strength_factor);
    if (body->material_bits & sandbox->material_sets.shattering && speed > limit &&
        body->area > MIN_SHATTERING_AREA)
        crack_body(
            (Cracks){sandbox, point, random_between(&sandbox->random, 0, 2 * PI_F), GLASS_CRACKS},
            index, sandbox->material_sets.shattering);
}

void sandbox_shatter_knocked_bodies(Sandbox *sandbox)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const float min_speed = SHATTERING_SPEED * sandbox->cells_per_height / 4;
    const bool can_shatter = sandbox->thermal.materials & sandbox->material_sets.shattering;
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidBody *body = &rigid->bodies[i];
        Vec2 *last_velocity = &sandbox->body_matter[i].last_velocity;
        const Vec2 change = vec2_sub(*last_velocity, body->velocity.linear);
        /* A rebound does not count, nor does being set in motion. */
        const float speed =
            can_shatter ? minf(vec2_length(change), vec2_length(*last_velocity)) : 0;
        *last_velocity = body->velocity.linear;
        if (!body->present || body->is_fixed || speed < min_speed || body->mass < MIN_STRIKING_MASS)
            continue;
        const Vec2 point = leading_point(rigid, i, change);
        const int other = rigid_nearest_body(rigid, point, STRIKE_DISTANCE, i);
        if (other != RIGID_NONE)
            knock(sandbox, other, point, speed);
        knock(sandbox, i, point, speed);
    }
}
