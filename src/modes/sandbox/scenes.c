/* The sandbox mode's scenes. Each is built from a saved scene, NAME.slosh in this folder. A scene's
 * story is a script of strokes and arrow keys, which the autopilot plays as a user would. When it
 * is over, the scene begins again. */
#include "world.h"

enum { MAX_STORY_STROKES = 8, MAX_STORY_KEYS = 6 };

/* Positions run from 0 to 1 across the stage, from its lower left corner. */
typedef struct {
    float start_seconds, duration_seconds;
    int tool;
    Vec2 from, to;
} StoryStroke;

/* An arrow key that is held down. */
typedef struct {
    float start_seconds, duration_seconds;
    Vec2 direction;
} StoryKey;

typedef struct {
    float seconds; /* until the scene begins again */
    StoryStroke strokes[MAX_STORY_STROKES];
    StoryKey keys[MAX_STORY_KEYS];
} Story;

static const float TORCH_RADIUS = 0.04f, POUR_RADIUS = 0.03f; /* stage heights */
/* These three are for the scene in which the autopilot burns the user's text. */
static const float TEXT_WAIT_SECONDS = 2;     /* before it is lit */
static const float MAX_TEXT_SECONDS = 90;     /* the scene restarts after this time at the latest */
static const float TEXT_TORCH_RADIUS = 0.08f; /* stage heights */

/* Sets the pointer from a stroke, if the stroke is under way at this tick. */
static void play_stroke(const Sandbox *sandbox, StoryStroke stroke, Pointer *pointer)
{
    const int tick =
        sandbox->run_state.autopilot_ticks - (int)(stroke.start_seconds / SANDBOX_TICK_SECONDS);
    const Vec2 from = box_point(sandbox->stage, stroke.from),
               to = box_point(sandbox->stage, stroke.to);
    Gesture gesture = {.tool = stroke.tool,
                       .from = from,
                       .control_point = vec2_lerp(from, to, 0.5f),
                       .to = to,
                       .stroke_ticks = (int)(stroke.duration_seconds / SANDBOX_TICK_SECONDS),
                       .brush_radius = (stroke.tool == TOOL_TORCH ? TORCH_RADIUS : POUR_RADIUS) *
                                       sandbox->cells_per_height,
                       .elapsed_ticks = tick};
    if (tick >= 0 && !gesture_is_done(&gesture))
        gesture_step(&gesture, pointer);
}

/* An autopilot callback: plays this tick of the scene's story. */
static void play_story(void *state, Controls *controls)
{
    Sandbox *sandbox = state;
    const Story *story = sandbox->scene->data;
    for (int i = 0; i < MAX_STORY_STROKES; i++)
        play_stroke(sandbox, story->strokes[i], &controls->pointer);
    const double time = sandbox->run_state.autopilot_ticks * SANDBOX_TICK_SECONDS;
    for (const StoryKey *key = story->keys; key < story->keys + MAX_STORY_KEYS; key++)
        if (time >= key->start_seconds && time < key->start_seconds + key->duration_seconds)
            controls->arrow_axes = key->direction;
    controls->restart_scene =
        ++sandbox->run_state.autopilot_ticks * SANDBOX_TICK_SECONDS > story->seconds;
}

/* Places the user's text in the lower part of the stage. The corners of `area` are fractions of the
 * stage. */
static void init_text(void *state, const Setup *setup)
{
    Sandbox *sandbox = state;
    const Box area = {box_point(sandbox->stage, vec2(0.04f, 0)),
                      box_point(sandbox->stage, vec2(0.96f, 0.8f))};
    sandbox->placement =
        placement_create(setup, setup->artwork,
                         (PlacementOptions){.area = area,
                                            .solver_cell_size = RIGID_WATERTIGHT_THICKNESS,
                                            .line_width_scale = 1.3f});
}

/* Whenever nothing is hot, a torch touches the first wood from the left. The scene restarts once no
 * body is left and everything has come to rest. */
static void burn_text(void *state, Controls *controls)
{
    Sandbox *sandbox = state;
    const Rigid *rigid = sandbox->flip.rigid;
    const float time = (float)(++sandbox->run_state.autopilot_ticks * SANDBOX_TICK_SECONDS);
    const bool has_burnt_away = time > TEXT_WAIT_SECONDS && rigid->body_count == 0 &&
                                sandbox->run_state.sleep.still_seconds > 0;
    controls->restart_scene = time > MAX_TEXT_SECONDS || has_burnt_away;
    if (time < TEXT_WAIT_SECONDS || sandbox->reaction_fields.has_flame)
        return;
    for (int x = 0; x < sandbox->sand.size.w; x++) {
        for (int y = 0; y < sandbox->sand.size.h; y++) {
            const Vec2 point = sandbox_cell_centre(x, y);
            if (sandbox_materials[sandbox_coarse_material_at(sandbox, point)].counted_as !=
                MATERIAL_WOOD)
                continue;
            controls->pointer = (Pointer){.down = true,
                                          .just_pressed = true,
                                          .tool = TOOL_TORCH,
                                          .previous = point,
                                          .position = point,
                                          .radius = TEXT_TORCH_RADIUS * sandbox->cells_per_height};
            return;
        }
    }
}

/* clang-format off */
/* A story is its length, and strokes of the form {start, duration, tool, from, to}, and keys of
 * the form {start, duration, direction}. Times are in seconds. */
static const Story HARBOUR = {30, {
    {0, 0.3f, TOOL_TORCH, {0.71f, 0.86f}, {0.67f, 0.88f}},
}};
static const Story MILL = {40, {
    {16, 0.1f, TOOL_TORCH, {0.88f, 0.61f}, {0.88f, 0.61f}},
    {18, 0.5f, TOOL_WATER, {0.85f, 0.48f}, {0.89f, 0.48f}},
    {18.5f, 1.2f, TOOL_WATER, {0.95f, 0.7f}, {0.83f, 0.75f}},
    {19.7f, 2.5f, TOOL_WATER, {0.83f, 0.75f}, {0.95f, 0.7f}},
}};
static const Story BRIDGE = {26, {
    {0, 0.3f, TOOL_TORCH, {0.54f, 0.60f}, {0.55f, 0.57f}},
}};
static const Story KETTLE = {30, {
    {0, 0.8f, TOOL_TORCH, {0.34f, 0.21f}, {0.66f, 0.21f}},
}};
static const Story QUARRY = {24, {
    {1.5f, 0.3f, TOOL_TORCH, {0.78f, 0.37f}, {0.78f, 0.29f}},
}};
static const Story RACE = {16};
static const Story CRANE = {22, .keys = {
    {0, 2.4f, {0, 1}},
    {3, 2.2f, {1, 0}},
    {7.5f, 1.5f, {-1, 0}},
    {9, 1.4f, {0, -1}},
    {11, 2.3f, {1, 0}},
    {16, 2.8f, {-1, 0}},
}};
/* Before each pull, a hand steadies the middle ball. */
static const Story CRADLE = {36, {
    {10, 2, TOOL_GRAB, {0.5f, 0.3f}, {0.5f, 0.3f}},
    {12.2f, 1.5f, TOOL_GRAB, {0.407f, 0.3f}, {0.25f, 0.36f}},
    {23, 2, TOOL_GRAB, {0.5f, 0.3f}, {0.5f, 0.3f}},
    {25.2f, 1.5f, TOOL_GRAB, {0.5f, 0.3f}, {0.657f, 0.36f}},
}};
static const Story CLOCKWORK = {42, {
    {22, 3, TOOL_TORCH, {0.66f, 0.87f}, {0.67f, 0.52f}},
}};
/* Powder that is thrown into the crater makes it erupt. */
static const Story VOLCANO = {28, {
    {0, 0.25f, TOOL_POWDER, {0.23f, 0.68f}, {0.25f, 0.68f}},
    {9, 0.4f, TOOL_POWDER, {0.22f, 0.75f}, {0.27f, 0.75f}},
    {20, 0.4f, TOOL_POWDER, {0.27f, 0.75f}, {0.22f, 0.75f}},
}};
static const Story REGATTA = {18};
static const Story WINTER = {60, {
    {35, 3, TOOL_TORCH, {0.58f, 0.16f}, {0.66f, 0.16f}},
}};

/* A row for a scene with a story. C requires an argument for the `...`, so a scene with nothing to
 * add restates a default: skip_in_cycle = false, which only means that --cycle shows the scene. */
#define STORY(name, help, story, ...) \
    {name, help, .saved_scene_name = (name), .data = &(story), .autopilot_control = play_story, \
     __VA_ARGS__}

#define KEEPS_ICE .param_defaults = {{"ambient", 0}} /* for a machine with slippery parts */

const Scene sandbox_scenes[SANDBOX_SCENE_COUNT] = {
    STORY("harbour", "a ship catches fire, blows up and sinks", HARBOUR,
        .param_defaults = {{"wind", 0.1}}),
    STORY("mill", "a wheel works a hammer, and a roof fire is put out", MILL,
        .skip_in_cycle = false),
    STORY("bridge", "a rope bridge burns through and drops its load", BRIDGE,
        .skip_in_cycle = false),
    STORY("kettle", "ice melts over a fire, and the water boils away", KETTLE,
        .param_defaults = {{"burn", 0.45}}),
    STORY("quarry", "a blast lets the water through a dam of sand", QUARRY,
        .skip_in_cycle = false),
    /* `m` is the key for the menu. The hint appears after the first stroke with the suggested
     * tool. */
    SCENE_BLANK("a blank page; m has more to build with", .suggested_tool = "wood",
        .next_step_hint = "m and the top row have water, axles, a torch, and more"),
    STORY("race", "the heavy car leads, until it comes to the bridge", RACE,
        KEEPS_ICE),
    STORY("crane", "a wrecking crane, which the arrow keys drive", CRANE,
        KEEPS_ICE),
    STORY("cradle", "Newton's cradle, with one ball, then two, then three", CRADLE,
        .skip_in_cycle = false),
    STORY("clockwork", "a weight drives a clock, until its escapement burns", CLOCKWORK,
        KEEPS_ICE),
    STORY("volcano", "lava burns a hut, and turns to stone in the sea", VOLCANO,
        .skip_in_cycle = false),
    {"engine", "a steam engine turns a flywheel", .saved_scene_name = "engine",
        .runs_undisturbed = true},
    STORY("regatta", "two boats sail before the wind", REGATTA,
        .param_defaults = {{"wind", 0.75}}),
    {"garden", "flowers grow, seed and wither beside a pond", .saved_scene_name = "garden",
        .runs_undisturbed = true, .param_defaults = {{"wind", 0.15}}},
    STORY("winter", "snow drifts round a hut, and the pond ices over", WINTER,
        .param_defaults = {{"wind", 0.15}, {"ambient", -25}}),
};
/* clang-format on */

const Scene sandbox_file_scene = {"file", "your text, in wood", .init = init_text,
                                  .autopilot_control = burn_text};
