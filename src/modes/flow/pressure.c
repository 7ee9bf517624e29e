/* The flow mode's sources of pressure: how the pointer and the arrow keys press, and how each press
 * rises and decays. Lengths are in world heights.
 *
 * A source's pressure is the sum of two parts. The sustained part rises while the source is held,
 * towards target_pressure_scale times the parameter `pressure`. The kick is a brief pulse at the
 * start of a press, without which a click would be over before the fluid had moved. The sum falls
 * off as exp(-distance / radius), and that falloff is cached until the source moves. */
#include "state.h"

/* Time constants: the sustained part's while it is held and after release, and the kick's. */
static const float RISE_SECONDS = 0.3f, FALL_SECONDS = 0.1f, KICK_SECONDS = 0.08f;
static const float MIN_PRESSURE = 1e-4f; /* a released source below this is switched off */
/* With a brush of this radius, a source's radius is exactly the parameter `radius`. */
static const float REFERENCE_BRUSH_RADIUS = 0.045f;
static const float ARROW_SPEED = 0.9f; /* of the arrow keys' source, world heights a second */
/* A moving source presses harder by this fraction, for each world height a second of its speed. */
static const float MOTION_GAIN = 1.2f;

/* Starts a press with a kick. `strength` scales the kick, and is negative for suction. FLOW_KICK
 * indexes the parameter for the kick's size, as a multiple of the parameter `pressure`. */
void flow_begin_press(const Flow *flow, PressureSource *source, float strength)
{
    source->sustained_pressure = 0;
    source->kick_pressure =
        strength * (float)(flow->params[FLOW_KICK] * flow->params[FLOW_PRESSURE]);
}

/* Must be called in every tick of a press. `strength` scales the sustained part, and `speed` is how
 * fast the source is moving. A moving source has less time to act on any one place, so it presses
 * harder. */
void flow_hold_press(const Flow *flow, PressureSource *source, Vec2 position, float strength,
                     float speed)
{
    const float max_speed = 3; /* world heights a second */
    source->position = box_clamp(flow->world, position);
    source->target_pressure_scale = strength * (1 + MOTION_GAIN * minf(speed, max_speed));
    source->is_held = true;
}

static void apply_pointer(Flow *flow, Pointer pointer)
{
    if (!pointer.down || (pointer.tool != FLOW_TOOL_PRESS && pointer.tool != FLOW_TOOL_SUCK))
        return;
    const float sign = pointer.tool == FLOW_TOOL_SUCK ? -1 : 1;
    PressureSource *source = &flow->run_state.sources[FLOW_POINTER_SOURCE];
    if (pointer.just_pressed)
        flow_begin_press(flow, source, sign);
    flow_hold_press(flow, source, pointer.position, sign, vec2_length(pointer.velocity));
    source->radius = (float)flow->params[FLOW_RADIUS] *
                     sqrtf(pointer.radius / (REFERENCE_BRUSH_RADIUS * flow->world.hi.y));
    /* The arrow keys carry on from where the pointer last pressed. */
    flow->run_state.sources[FLOW_ARROW_SOURCE].position = source->position;
}

static void apply_arrows(Flow *flow, Vec2 arrows)
{
    const float kick_strength = 0.7f, hold_strength = 1;
    if (arrows.x == 0 && arrows.y == 0)
        return;
    PressureSource *source = &flow->run_state.sources[FLOW_ARROW_SOURCE];
    const Vec2 velocity = vec2_scale(arrows, ARROW_SPEED);
    const bool was_released = source->target_pressure_scale == 0;
    if (was_released)
        flow_begin_press(flow, source, kick_strength);
    flow_hold_press(flow, source,
                    vec2_add(source->position, vec2_scale(velocity, FLOW_TICK_SECONDS)),
                    hold_strength, vec2_length(velocity));
    source->radius = (float)flow->params[FLOW_RADIUS];
}

static void add_pressure(Flow *flow, FalloffCache *falloff, Vec2 position, float radius, float peak)
{
    if (falloff->radius != radius || vec2_distance(falloff->position, position) > 0) {
        *falloff = (FalloffCache){falloff->weights, position, radius};
        forced_flow_compute_falloff(&flow->fluid, position, radius, falloff->weights);
    }
    forced_flow_add_pressure(&flow->fluid, falloff->weights, peak);
}

/* Advances a source by one tick, and adds it to the pressure field. */
static void add_source_pressure(Flow *flow, PressureSource *source, FalloffCache *falloff)
{
    if (!source->is_held)
        source->target_pressure_scale = 0;
    const float target = source->target_pressure_scale * (float)flow->params[FLOW_PRESSURE];
    const float time_constant = source->is_held ? RISE_SECONDS : FALL_SECONDS;
    source->sustained_pressure =
        lerp(target, source->sustained_pressure, expf(-FLOW_TICK_SECONDS / time_constant));
    source->kick_pressure *= expf(-FLOW_TICK_SECONDS / KICK_SECONDS);
    source->is_held = false;
    if (fabsf(source->sustained_pressure) + fabsf(source->kick_pressure) < MIN_PRESSURE &&
        target == 0) {
        source->sustained_pressure = source->kick_pressure = 0;
        return;
    }
    add_pressure(flow, falloff, source->position, source->radius,
                 source->sustained_pressure + source->kick_pressure);
}

/* Per second. Without it the flow from the sources of --levels would fill the window and linger. */
static const float LEVELS_DAMPING = 3;

/* The sources stand in a row near the floor, so that a stronger one sends its flow higher. */
static void apply_levels(Flow *flow, const Levels *levels)
{
    enum { MIN_SOURCES = 3 };
    const float height = 0.1f, radius_per_width = 0.45f, min_radius = 0.06f;
    const float gain = 14; /* of the parameter `pressure`, at full strength */
    const LevelSources sources =
        levels_to_sources(levels, flow->world.hi.x, MIN_SOURCES, FLOW_MAX_LEVEL_SOURCES);
    for (int i = 0; i < sources.count; i++) {
        const LevelSource source = sources.items[i];
        add_pressure(flow, &flow->level_falloffs[i], vec2(source.x, height),
                     clampf(radius_per_width * source.width, min_radius,
                            (float)flow->params[FLOW_RADIUS] + min_radius),
                     gain * source.strength * source.strength * (float)flow->params[FLOW_PRESSURE]);
    }
}

void flow_update_pressure(Flow *flow, const Controls *controls)
{
    apply_pointer(flow, controls->pointer);
    apply_arrows(flow, controls->arrow_axes);
    grid_fill(flow->fluid.pressure, 0);
    for (int i = 0; i < FLOW_SOURCE_COUNT; i++)
        add_source_pressure(flow, &flow->run_state.sources[i], &flow->source_falloffs[i]);
    flow->extra_damping = controls->levels ? LEVELS_DAMPING : 0;
    if (controls->levels)
        apply_levels(flow, controls->levels);
}
