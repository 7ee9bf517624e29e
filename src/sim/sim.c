/* Turns presses, moves and arrow keys into the Controls of each tick, and owns a mode's state. */
#include "slosh/sim.h"

#include "builtin.h"
#include "slosh/cpu.h"

#include <string.h>

static const float ARROW_FADE = 0.15f;     /* seconds for an arrow to fall to 1/e */
static const float ARROW_FAINTEST = 0.02f; /* below this it has ended */
static const float HAND_SMOOTHING = 0.05f; /* seconds; reports come in whole cells, in bursts */
static const float HAND_FASTEST = 8;       /* picture heights a second */

double sim_default(const Mode *mode, int scene, int param)
{
    if (scene != SCENE_FILE) {
        const Preset *presets = mode->scenes[scene].presets;
        for (int i = 0; i < PRESET_LIMIT && presets[i].param; i++)
            if (strcmp(presets[i].param, mode->params[param].name) == 0)
                return presets[i].value;
    }
    return mode->params[param].initial;
}

static void settle_params(Sim *sim, int scene)
{
    for (int i = 0; i < sim->mode->param_count; i++)
        sim->params[i] =
            sim->choices.is_set[i] ? sim->choices.values[i] : sim_default(sim->mode, scene, i);
}

static const Drawing *read_builtin(Arena *arena, const char *name, Error *error)
{
    for (const Builtin *builtin = builtin_drawings; builtin->name; builtin++) {
        if (strcmp(builtin->name, name) != 0)
            continue;
        Drawing *drawing = ARENA_NEW(arena, Drawing, 1);
        const bool read = drawing
                              ? drawing_parse(drawing, arena, builtin->text, DRAWING_WALLS, error)
                              : error_memory(error);
        return read ? drawing : NULL;
    }
    error_failure(error, "the drawing '%s' is missing from this build", name);
    return NULL;
}

static void *create_state(Sim *sim, Arena *arena, int scene, Window window, bool carry,
                          Error *error)
{
    Setup setup = {scene, NULL, window, sim->choices.grid, sim->seed, sim->params, carry};
    if (scene == SCENE_FILE) {
        setup.drawing = sim->choices.drawing;
    } else if (sim->mode->scenes[scene].drawing) {
        setup.drawing = read_builtin(arena, sim->mode->scenes[scene].drawing, error);
        if (!setup.drawing)
            return NULL;
    }
    void *state = sim->mode->create(arena, &setup);
    if (state && !arena->failed)
        return state;
    error_memory(error);
    return NULL;
}

/* Builds the new state beside the old one, which is given up only on success. */
static bool replace_state(Sim *sim, int scene, Window window, bool carry, Error *error)
{
    Arena arena = {0};
    settle_params(sim, scene);
    void *state = create_state(sim, &arena, scene, window, carry, error);
    if (!state) {
        arena_free(&arena);
        settle_params(sim, sim->choices.scene);
        return false;
    }
    if (carry)
        sim->mode->carry(state, sim->state);
    arena_free(&sim->arena);
    sim->arena = arena;
    sim->state = state;
    sim->choices.scene = scene;
    sim->window = window;
    sim->controls = (Controls){0};
    sim->held = false;
    sim->stirred = true;
    return true;
}

bool sim_open(Sim *sim, const Mode *mode, const Choices *choices, Window window, uint64_t seed,
              Error *error)
{
    cpu_flush_denormals();
    *sim = (Sim){.mode = mode,
                 .choices = *choices,
                 .window = window,
                 .seed = seed,
                 .brush = 3,
                 .autopilot = true};
    return sim_start(sim, choices->scene, error);
}

void sim_close(Sim *sim)
{
    arena_free(&sim->arena);
    sim->state = NULL;
}

bool sim_start(Sim *sim, int scene, Error *error)
{
    if (!replace_state(sim, scene, sim->window, false, error))
        return false;
    sim->ticks = sim->steps = 0;
    sim->idle = SIM_IDLE_SECONDS;
    return true;
}

bool sim_resize(Sim *sim, Window window, Error *error)
{
    const Window old = sim->window;
    if (window.cells.w == old.cells.w && window.cells.h == old.cells.h &&
        window.aspect == old.aspect)
        return true;
    return replace_state(sim, sim->choices.scene, window, true, error);
}

bool sim_set(Sim *sim, int param, double value, Error *error)
{
    const Choices before = sim->choices;
    const bool restart = sim->mode->params[param].restarts && value != sim->params[param];
    sim->choices.is_set[param] = true;
    sim->choices.values[param] = value;
    const bool done = !restart || sim_start(sim, sim->choices.scene, error);
    if (!done)
        sim->choices = before;
    settle_params(sim, sim->choices.scene);
    sim->stirred = true;
    return done;
}

bool sim_unset(Sim *sim, int param, Error *error)
{
    if (!sim_set(sim, param, sim_default(sim->mode, sim->choices.scene, param), error))
        return false;
    sim->choices.is_set[param] = false;
    return true;
}

double sim_time(const Sim *sim)
{
    return (double)sim->ticks * sim->mode->tick;
}

Box sim_world(const Sim *sim)
{
    return sim->mode->world(sim->state);
}

float sim_brush_radius(const Sim *sim)
{
    static const float heights[SIM_BRUSH_SIZES] = {0.012f, 0.02f, 0.03f, 0.045f, 0.06f,
                                                   0.08f,  0.11f, 0.15f, 0.2f};
    return heights[sim->brush] * box_size(sim_world(sim)).y;
}

const Palette *sim_palette(const Sim *sim)
{
    const View *view = &sim->mode->views[sim->choices.view];
    const int scene = sim->choices.scene;
    const Palette *dye = scene == SCENE_FILE ? NULL : sim->mode->scenes[scene].palette;
    return view->dyed && dye ? dye : view->palette;
}

bool sim_has_autopilot(const Sim *sim)
{
    const int scene = sim->choices.scene;
    const bool manual = scene != SCENE_FILE && sim->mode->scenes[scene].manual;
    return sim->autopilot && sim->mode->autopilot && !manual;
}

double sim_rest(const Sim *sim)
{
    const Controls *controls = &sim->controls;
    const bool touched = controls->hand.down || vec2_length(controls->arrows) > 0;
    if (sim->stirred || touched || !sim->mode->at_rest || !sim->mode->at_rest(sim->state))
        return 0;
    return sim_has_autopilot(sim) ? fmax(SIM_IDLE_SECONDS - sim->idle, 0) : INFINITY;
}

void sim_sleep(Sim *sim, double seconds)
{
    sim->idle += seconds;
}

static float fade_arrow(float strength, float dt)
{
    return fabsf(strength) > ARROW_FAINTEST ? strength * expf(-dt / ARROW_FADE) : 0;
}

static void track_hand(Sim *sim, float dt)
{
    Hand *hand = &sim->controls.hand;
    const float fastest = HAND_FASTEST * box_size(sim_world(sim)).y;
    const Vec2 velocity = vec2_scale(vec2_sub(hand->at, hand->from), 1 / dt);
    hand->velocity =
        vec2_limit(vec2_lerp(hand->velocity, velocity, 1 - expf(-dt / HAND_SMOOTHING)), fastest);
    hand->radius = sim_brush_radius(sim);
}

void sim_tick(Sim *sim)
{
    const float dt = (float)sim->mode->tick;
    Controls *controls = &sim->controls;
    track_hand(sim, dt);
    controls->view = sim->choices.view;
    sim->idle = controls->hand.down ? 0 : sim->idle + dt;

    Controls played = *controls;
    if (sim_has_autopilot(sim) && sim->idle >= SIM_IDLE_SECONDS)
        sim->mode->autopilot(sim->state, &played);
    sim->steps += sim->mode->step(sim->state, &played);
    sim->ticks++;

    sim->stirred = controls->hand.down; /* a release needs a step of its own */
    controls->hand.down = sim->held;
    controls->hand.began = false;
    controls->hand.from = controls->hand.at;
    controls->arrows = vec2(fade_arrow(controls->arrows.x, dt), fade_arrow(controls->arrows.y, dt));
    memset(controls->tapped, 0, sizeof controls->tapped);
}

static void stroke(Sim *sim, Vec2 from, bool began)
{
    Hand hand = sim->controls.hand;
    hand.from = from;
    hand.began = began;
    if (sim->mode->tools[hand.tool].stroke)
        sim->mode->tools[hand.tool].stroke(sim->state, &hand);
}

void sim_press(Sim *sim, Vec2 at, bool right)
{
    sim->controls.hand = (Hand){.down = true,
                                .began = true,
                                .tool = right ? sim->mode->right_tool : sim->tool,
                                .from = at,
                                .at = at,
                                .radius = sim_brush_radius(sim)};
    sim->held = true;
    sim->idle = 0;
    stroke(sim, at, true);
}

void sim_move(Sim *sim, Vec2 at)
{
    if (!sim->held)
        return;
    const Vec2 from = sim->controls.hand.at;
    sim->controls.hand.at = at;
    stroke(sim, from, false);
}

void sim_release(Sim *sim)
{
    Hand *hand = &sim->controls.hand;
    sim->held = false;
    /* A press or a move that no tick has seen yet still counts. */
    hand->down &= hand->began || vec2_distance(hand->from, hand->at) > 0;
}

void sim_arrow(Sim *sim, Arrow arrow)
{
    Controls *controls = &sim->controls;
    if (arrow == ARROW_LEFT || arrow == ARROW_RIGHT)
        controls->arrows.x = arrow == ARROW_RIGHT ? 1 : -1;
    else
        controls->arrows.y = arrow == ARROW_UP ? 1 : -1;
    controls->tapped[arrow] = true;
    sim->idle = 0;
}
