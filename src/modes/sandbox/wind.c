/* The wind on the sandbox mode's bodies, and the lift of hot air under fabric. Both are only good
 * enough for a toy, and are tuned by eye. Lengths are in cells.
 *
 * The wind is level. It grows with height, so that a mill with plain vanes turns, and it drops to
 * nothing behind an obstacle. A panel of a body's outline that faces the relative wind u gets
 * Newton's impact pressure, density (u . n)^2. A panel in a hollow throws the air back instead of
 * turning it aside, so cups turn a rotor.
 *
 * The air under a fabric envelope has one temperature, which flames raise and which then falls
 * back. It lifts the body by Archimedes' principle, at its centroid. */
#include "world.h"

static const float WIND_DENSITY = 0.03f;
static const float SHEAR_EXPONENT = 0.35f; /* the wind has its set speed half way up the stage */
static const float SHELTER_LENGTH = 24;    /* over which the wind recovers behind an obstacle */
static const float GUST_SPEED = 0.7f;      /* of an arrow key, in stage heights per second */
static const float MIN_WIND = 0.02f;       /* stage heights per second */
static const float PANEL_LENGTH = 3, SAMPLE_OFFSET = 1.2f;
/* A panel is in a hollow if the air that slides along it meets the body within this distance. */
static const float HOLLOW_DISTANCE = 4;
/* A gain of 1 would only stop the air. The rim of a drawn cup is so thick that it needs far more.
 */
static const float HOLLOW_GAIN = 7;

/* For lift, air is this dense. With its usual density no basket could be drawn light enough. */
static const float LIFTING_DENSITY = 0.45f;
/* A cell of flame in or under an envelope warms a cell of its air by this much in a second. */
static const float ENVELOPE_HEATING = 3000;
static const float ENVELOPE_COOLING_RATE = 0.25f;      /* per second */
static const float MIN_HOT_AIR = 1, MAX_HOT_AIR = 400; /* degrees above the ambient */
static const float MOUTH_DEPTH = 10; /* flames this far under the mouth still fill it */
/* The drag on an envelope for each cell of its air, per second, against moving and turning. */
static const float ENVELOPE_DRAG = 0.6f;

/* A rocket's exhaust damps its turning, per second. This is far more than real jet damping, since a
 * drawn rocket has no fins, and its nozzle is only as true as the cells. */
static const float JET_DAMPING_RATE = 30;

static bool blocks_wind(const Sandbox *sandbox, int x, int y)
{
    const int cell = y * sandbox->sand.size.w + x;
    return sandbox->sand.solid_ids[cell] || sandbox->sand.resting_grain_kinds[cell] ||
           grid_row(sandbox->flip.liquid_fraction, y)[x] > FLIP_SURFACE_FRACTION ||
           flip_pocket_at(&sandbox->flip, x, y);
}

void sandbox_update_wind(Sandbox *sandbox, Vec2 arrows)
{
    SandboxRunState *run = &sandbox->run_state;
    const Grid wind = sandbox->wind;
    const float speed = sandbox_param(sandbox, WIND_PARAM) + GUST_SPEED * arrows.x;
    const bool had_wind = run->has_wind;
    run->has_wind = fabsf(speed) > MIN_WIND;
    if (had_wind && !run->has_wind)
        grid_fill(wind, 0);
    for (int y = 0; y < wind.h && run->has_wind; y++) {
        const float profile = powf(2 * (y + 0.5f) / sandbox->cells_per_height, SHEAR_EXPONENT);
        float strength = 1;
        for (int i = 0; i < wind.w; i++) {
            const int x = speed > 0 ? i : wind.w - 1 - i;
            strength = blocks_wind(sandbox, x, y) ? 0 : minf(strength + 1 / SHELTER_LENGTH, 1);
            grid_row(wind, y)[x] = strength * profile * speed * sandbox->cells_per_height;
        }
    }
}

static void add_force(RigidBody *body, Vec2 point, Vec2 force)
{
    body->external_force.linear = vec2_add(body->external_force.linear, force);
    body->external_force.angular += vec2_cross(vec2_sub(point, body->pose.position), force);
}

static bool is_in_hollow(const RigidBody *body, SurfacePanel panel, Vec2 air)
{
    const Vec2 tangent = vec2_perpendicular(panel.normal);
    const Vec2 start = vec2_mul_add(panel.centre, panel.normal, RIGID_TEXEL_SIZE);
    return rigid_distance(body, vec2_mul_add(start, tangent,
                                             copysignf(HOLLOW_DISTANCE, vec2_dot(air, tangent)))) <
           0;
}

/* The forces are scaled as an implicit step would scale them, so that a light body is stable. */
static void push_body(const Sandbox *sandbox, int index, float dt)
{
    RigidBody *body = &sandbox->flip.rigid->bodies[index];
    SurfacePanel panels[MAX_PANELS];
    const int count =
        rigid_list_panels(sandbox->flip.rigid, index, PANEL_LENGTH, panels, MAX_PANELS);
    Twist total = {0};
    float damping = 0;
    for (const SurfacePanel *panel = panels; panel < panels + count; panel++) {
        const Vec2 outside = vec2_mul_add(panel->centre, panel->normal, SAMPLE_OFFSET);
        const Vec2 air = vec2_sub(vec2(*sandbox_cell_at(sandbox->wind, outside), 0),
                                  rigid_velocity_at(body, panel->centre));
        const float speed = -vec2_dot(air, panel->normal);
        const ptrdiff_t cell = sandbox_cell_index(sandbox, outside);
        if (speed <= 0 ||
            blocks_wind(sandbox, (int)(cell % sandbox->wind.w), (int)(cell / sandbox->wind.w)))
            continue;
        const Vec2 lost_velocity = is_in_hollow(body, *panel, air)
                                       ? vec2_scale(air, HOLLOW_GAIN)
                                       : vec2_scale(panel->normal, -speed);
        const Vec2 force = vec2_scale(lost_velocity, WIND_DENSITY * speed * panel->length);
        total.linear = vec2_add(total.linear, force);
        total.angular += vec2_cross(vec2_sub(panel->centre, body->pose.position), force);
        damping += 2 * WIND_DENSITY * vec2_length(lost_velocity) * panel->length;
    }
    const float factor = 1 / (1 + damping * dt / body->mass);
    body->external_force.linear = vec2_mul_add(body->external_force.linear, total.linear, factor);
    body->external_force.angular += factor * total.angular;
}

static void lift_body(const Sandbox *sandbox, int index, float dt)
{
    RigidBody *body = &sandbox->flip.rigid->bodies[index];
    const BodyMatter *matter = &sandbox->body_matter[index];
    const float kelvins = sandbox_param(sandbox, AMBIENT_PARAM) - ABSOLUTE_ZERO;
    const float displaced =
        LIFTING_DENSITY * matter->envelope_volume * matter->hot_air / (kelvins + matter->hot_air);
    const Vec2 centre = rigid_local_to_tank(body, matter->envelope_centre);
    const float drag = ENVELOPE_DRAG * matter->envelope_volume;
    const float rate = drag / (body->mass + drag * dt);
    /* The body shelters one of its sides. */
    const float left =
        *sandbox_cell_at(sandbox->wind, vec2(body->bounds.lo.x - SAMPLE_OFFSET, centre.y));
    const float right =
        *sandbox_cell_at(sandbox->wind, vec2(body->bounds.hi.x + SAMPLE_OFFSET, centre.y));
    const Vec2 wind = {fabsf(left) > fabsf(right) ? left : right, 0};
    add_force(body, centre, vec2_scale(sandbox->gravity, -displaced));
    add_force(body, body->pose.position,
              vec2_scale(vec2_sub(wind, body->velocity.linear), rate * body->mass));
    body->external_force.angular -= rate * body->inertia * body->velocity.angular;
}

void sandbox_apply_air_forces(const Sandbox *sandbox, float dt)
{
    const Rigid *rigid = sandbox->flip.rigid;
    for (int i = 0; i < rigid->body_slots; i++) {
        RigidBody *body = &sandbox->flip.rigid->bodies[i];
        if (sandbox->run_state.ticks < sandbox->body_matter[i].thrust_end_tick)
            body->external_force.angular -=
                body->inertia * body->velocity.angular * minf(JET_DAMPING_RATE, 1 / dt);
        const bool catches_air = body->material_bits & sandbox->material_sets.catching_air;
        if (!body->present || body->is_fixed || !(catches_air || sandbox->run_state.has_wind))
            continue;
        push_body(sandbox, i, dt);
        if (catches_air && sandbox->body_matter[i].hot_air > MIN_HOT_AIR)
            lift_body(sandbox, i, dt);
    }
}

/* Sums over the cells of an envelope. */
typedef struct {
    float volume, flame;
    Vec2 moment;
} EnvelopeSums;

/* Air is held in a cell that has the body on both sides, and held air or a roof above it. A roof is
 * fabric, or any part of the body under that. depths[x] counts the cells since column x last had
 * roof or held air, and flames count down to MOUTH_DEPTH. */
static void scan_envelope_row(const Sandbox *sandbox, SolidId id, CellRange range, int y,
                              float *depths, EnvelopeSums *sums)
{
    const SolidId *solids = sandbox->sand.solid_ids + y * sandbox->sand.size.w;
    int left = range.x0, right = range.x1 - 1;
    while (left < range.x1 && solids[left] != id)
        left++;
    while (right > left && solids[right] != id)
        right--;
    for (int x = range.x0; x < range.x1; x++) {
        const bool is_roof =
            solids[x] == id &&
            (sandbox_materials[sandbox_coarse_material_at(sandbox, sandbox_cell_centre(x, y))]
                 .catches_air ||
             depths[x] == 0);
        const bool is_held = depths[x] == 0 && x > left && x < right && !blocks_wind(sandbox, x, y);
        depths[x] = is_roof || is_held ? 0 : depths[x] + 1;
        if (depths[x] < MOUTH_DEPTH)
            sums->flame += grid_row(sandbox->air.scalars[GAS_HEAT].value, y)[x];
        sums->volume += is_held;
        sums->moment = vec2_mul_add(sums->moment, sandbox_cell_centre(x, y), is_held);
    }
}

void sandbox_update_envelopes(Sandbox *sandbox, float dt)
{
    const Rigid *rigid = sandbox->flip.rigid;
    for (int i = 0; i < rigid->body_slots; i++) {
        const RigidBody *body = &rigid->bodies[i];
        if (!(body->material_bits & sandbox->material_sets.catching_air))
            continue;
        const CellRange range = sandbox_cells_in(sandbox, body->bounds);
        float *depths = sandbox->scratch.data;
        for (int x = range.x0; x < range.x1; x++)
            depths[x] = MOUTH_DEPTH;
        EnvelopeSums sums = {0};
        for (int y = range.y1 - 1; y >= max_int(range.y0 - (int)MOUTH_DEPTH, 0); y--)
            scan_envelope_row(sandbox, (SolidId)(i + 1), range, y, depths, &sums);
        BodyMatter *matter = &sandbox->body_matter[i];
        const float volume = maxf(sums.volume, 1);
        matter->envelope_volume = sums.volume;
        matter->envelope_centre = rigid_tank_to_local(body, vec2_scale(sums.moment, 1 / volume));
        matter->hot_air = minf(matter->hot_air + dt * (ENVELOPE_HEATING * sums.flame / volume -
                                                       ENVELOPE_COOLING_RATE * matter->hot_air),
                               MAX_HOT_AIR);
        if (sums.volume > 0 && matter->hot_air > MIN_HOT_AIR)
            sandbox_wake(sandbox);
    }
}
