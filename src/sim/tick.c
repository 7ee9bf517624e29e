/* Advances a Sim (a running mode) by one tick: updates the pointer and arrow keys, runs the
 * autopilot if the user is idle, and steps the mode. It also tells the caller when the simulation
 * may sleep.
 *
 * A terminal does not report the release of a key. So the arrow keys act as a joystick: a key sets
 * the strength of its axis to 1 or -1, which then decays. arrow_impulse marks a fresh press, as
 * opposed to auto-repeat, for one tick. */
#include "slosh/sim/puzzles.h"
#include "strokes.h"

#include <string.h>

static const float ARROW_DECAY_SECONDS = 0.15f; /* for an arrow axis to fall to 1/e */
static const float MIN_ARROW_STRENGTH = 0.02f;  /* a weaker arrow axis is set to 0 */
/* A key that arrives while its axis is still above this strength is taken to be auto-repeat. */
static const float AUTO_REPEAT_STRENGTH = 0.4f;
/* The pointer's velocity is smoothed, because mouse reports come in whole cells and in bursts. */
static const float POINTER_SMOOTHING_SECONDS = 0.05f;
static const float MAX_POINTER_SPEED = 8; /* world heights per second */
enum { MAX_ARROW_COUNT = 1000 }; /* of one key between two ticks, which are far apart when paused */

/* Returns NULL unless there are levels, and the mode has sources for them. */
static const Levels *active_levels(const Sim *sim)
{
    return sim->levels && sim->levels->count > 0 && sim->mode->has_level_sources ? sim->levels
                                                                                 : NULL;
}

/* A scene that runs undisturbed, such as a measurement, has an autopilot only if it sets
 * autopilot_control, and never under --print, where is_interactive is false. The document, which
 * holds the design, blocks an autopilot that could damage the user's edits. Levels take its place.
 */
bool sim_has_autopilot(const Sim *sim)
{
    const Scene *scene = sim_scene(sim);
    const bool exists =
        scene->runs_undisturbed
            ? scene->autopilot_control && sim->is_interactive
            : sim->mode->autopilot || scene->autopilot_maintain || scene->autopilot_control;
    return sim->autopilot_enabled && exists && !sim->document->blocks_autopilot &&
           !active_levels(sim) && !sim_puzzle(sim);
}

/* Returns the idle seconds before the autopilot starts. In a scene that runs undisturbed, the
 * autopilot only keeps things moving, so it starts sooner. */
static double autopilot_delay(const Sim *sim)
{
    return sim_scene(sim)->runs_undisturbed ? SIM_AUTOPILOT_SHORT_WAIT_SECONDS
                                            : SIM_AUTOPILOT_WAIT_SECONDS;
}

/* Returns how long the caller may sleep: 0 while anything moves, the wait for the autopilot while
 * at rest, or INFINITY if only input can end the rest. needs_step means that something has changed
 * since the mode was last stepped. */
double sim_seconds_until_change(const Sim *sim)
{
    const Controls *controls = &sim->controls;
    const bool has_input = controls->pointer.down || vec2_length(controls->arrow_axes) > 0 ||
                           (active_levels(sim) && !levels_are_all_zero(sim->levels));
    if (sim->needs_step || has_input || !sim->mode->is_at_rest ||
        !sim->mode->is_at_rest(sim->state))
        return 0;
    return sim_has_autopilot(sim) ? fmax(autopilot_delay(sim) - sim->idle_seconds, 0) : INFINITY;
}

void sim_add_idle_time(Sim *sim, double seconds)
{
    sim->idle_seconds += seconds;
}

static float decay_arrow(float strength, float dt)
{
    return fabsf(strength) > MIN_ARROW_STRENGTH ? strength * expf(-dt / ARROW_DECAY_SECONDS) : 0;
}

static void update_pointer(Sim *sim, float dt)
{
    Pointer *pointer = &sim->controls.pointer;
    const float max_speed = MAX_POINTER_SPEED * box_size(sim_world(sim)).y;
    const Vec2 velocity = vec2_scale(vec2_sub(pointer->position, pointer->previous), 1 / dt);
    pointer->velocity = vec2_clamp_length(
        vec2_lerp(pointer->velocity, velocity, 1 - expf(-dt / POINTER_SMOOTHING_SECONDS)),
        max_speed);
    pointer->radius = sim_brush_radius(sim);
    pointer->zoom = camera_zoom(sim->camera);
}

/* The autopilot has three optional parts: the mode's autopilot, the scene's autopilot_maintain,
 * which changes the state directly, and the scene's autopilot_control, which generates input. If
 * any of them presses the pointer, the pointer's tool draws as it would for the user. */
static void run_autopilot(Sim *sim, Controls *controls)
{
    /* What the autopilot does must not depend on where the user is looking. */
    controls->pointer.radius = sim_unzoomed_brush_radius(sim);
    controls->pointer.zoom = 1;
    if (sim->mode->autopilot)
        sim->mode->autopilot(sim->state, controls);
    if (sim_scene(sim)->autopilot_maintain)
        sim_scene(sim)->autopilot_maintain(sim->state);
    if (sim_scene(sim)->autopilot_control)
        sim_scene(sim)->autopilot_control(sim->state, controls);
    const Pointer *pointer = &controls->pointer;
    if (!pointer->down || !sim->mode->tools[pointer->tool].on_stroke)
        return;
    ToolBrush brush = tool_brush_make(sim->mode, sim->state, pointer->tool, pointer->radius);
    brush.pointer.just_pressed = pointer->just_pressed;
    tool_brush_draw_line(&brush, (DesignPoint){.position = pointer->previous},
                         (DesignPoint){.position = pointer->position});
    strokes_pass_changes_to_solver(sim->mode, sim->state);
}

void sim_tick(Sim *sim)
{
    const float dt = (float)sim->mode->tick_seconds;
    Controls *controls = &sim->controls;
    /* A stroke that edits the selection ends as soon as time runs. So does any in a puzzle, whose
     * run gets no input at all. */
    if (sim_puzzle(sim) ||
        (sim->stroke.changes_design && sim->mode->tools[controls->pointer.tool].selects_in_pause))
        sim_release(sim);
    if (sim_puzzle(sim))
        *controls = (Controls){0};
    update_pointer(sim, dt);
    sim->idle_seconds = controls->pointer.down || sim->button_down ? 0 : sim->idle_seconds + dt;

    Controls step_controls = *controls;
    step_controls.levels = active_levels(sim);
    if (sim_has_autopilot(sim) && sim->idle_seconds >= autopilot_delay(sim))
        run_autopilot(sim, &step_controls);
    /* The mode returns the number of solver steps that it took. */
    sim->steps += sim->mode->step(sim->state, &step_controls);
    sim->ticks++;

    sim->needs_step = controls->pointer.down; /* the release of the button needs one more step */
    /* A line, box or disc is drawn on release, so the mode does not see that button as down. */
    controls->pointer.down = sim->button_down && sim->stroke.shape == SHAPE_FREEHAND;
    controls->pointer.just_pressed = false;
    controls->pointer.previous = controls->pointer.position;
    controls->arrow_axes =
        vec2(decay_arrow(controls->arrow_axes.x, dt), decay_arrow(controls->arrow_axes.y, dt));
    controls->arrow_impulse = vec2(0, 0);
    memset(controls->arrow_key_counts, 0, sizeof controls->arrow_key_counts);
    if (step_controls.restart_scene)
        sim_auto_restart(sim);
}

void sim_single_step(Sim *sim)
{
    if (!sim_view(sim)->inspector) {
        sim_tick(sim);
        return;
    }
    sim_view(sim)->inspector->step(sim->state);
    sim->steps++;
    sim->needs_step = true;
}

void sim_arrow(Sim *sim, Arrow arrow)
{
    Controls *controls = &sim->controls;
    const bool sideways = arrow == ARROW_LEFT || arrow == ARROW_RIGHT;
    const float sign = arrow == ARROW_RIGHT || arrow == ARROW_UP ? 1 : -1;
    float *strength = sideways ? &controls->arrow_axes.x : &controls->arrow_axes.y;
    if (*strength * sign < AUTO_REPEAT_STRENGTH)
        *(sideways ? &controls->arrow_impulse.x : &controls->arrow_impulse.y) = sign;
    *strength = sign;
    controls->arrow_key_counts[arrow] =
        min_int(controls->arrow_key_counts[arrow] + 1, MAX_ARROW_COUNT);
    sim->idle_seconds = 0;
}
