/* The tunnel mode, a wind tunnel: its tables of views, tools, parameters and probes. The inflow, or
 * the lid of the closed cavity, has speed 1 in every scene, so the Reynolds number sets the
 * viscosity. The object under test is "the model" in the code and "the body" on the screen. Its
 * size, reference_length, is its diameter or chord. It starts at start_position, which every scene
 * sets, even one with no model. */
#include "state.h"

static const float WAKE_PROBE_DISTANCE = 2; /* model sizes behind the model's centre */

/* Returns the area that the overlay of probes should not cover. */
static Box area_to_keep_visible(const void *state)
{
    const float fixed_radius = 0.25f; /* model sizes, where there is no movable model */
    const Tunnel *tunnel = state;
    return tunnel_has_movable_model(tunnel)
               ? tunnel_model_bounds(tunnel)
               : box_around(tunnel->model.start_position, tunnel->model.start_position,
                            fixed_radius * tunnel->model.reference_length);
}

static int step(void *state, const Controls *controls)
{
    Tunnel *tunnel = state;
    tunnel_model_update(tunnel, controls, TUNNEL_TICK_SECONDS);
    if (!tunnel_has_movable_model(tunnel))
        tunnel_stir(tunnel, controls);
    const int steps = tunnel_advance(tunnel, TUNNEL_TICK_SECONDS);
    tunnel_update_gauges(&tunnel->gauges, tunnel);
    return steps;
}

/* Returns the upward velocity behind the model, or at start_position if the scene has no movable
 * model. */
static double read_wake_velocity(const void *state)
{
    const Tunnel *tunnel = state;
    const Fluid *fluid = &tunnel->domain.fluid;
    const float behind =
        tunnel_has_movable_model(tunnel) ? WAKE_PROBE_DISTANCE * tunnel->model.reference_length : 0;
    return fluid_velocity_at(fluid, vec2_add(fluid->body.centre, vec2(behind, 0))).y;
}

static double read_drag(const void *state)
{
    return tunnel_force_coefficients(state).x;
}

static double read_lift(const void *state)
{
    return tunnel_force_coefficients(state).y;
}

/* Returns 1 if the wing is in the range for which the turbulence model has been checked. */
static double read_calibrated(const void *state)
{
    return tunnel_is_calibrated(state);
}

static double read_pitch(const void *state)
{
    return tunnel_model_pitch(state);
}

static double read_strouhal(const void *state)
{
    const Tunnel *tunnel = state;
    return tunnel->gauges.lift_frequency * tunnel->model.reference_length;
}

static double read_separation(const void *state)
{
    return tunnel_separated_fraction(state);
}

static double read_reattachment(const void *state)
{
    return tunnel_reattachment_length(state);
}

static double read_pressure_drop(const void *state)
{
    return tunnel_pressure_drop(state);
}

/* Drag and lift are shown for every movable model except a turbulent wing outside its checked
 * range. */
static bool shows_forces(const void *state)
{
    return tunnel_has_movable_model(state) && tunnel_can_show_forces(state);
}

/* True for a wing at so high a Reynolds number that the turbulence model is in use. */
static bool has_turbulent_wing(const void *state)
{
    return tunnel_has_turbulent_wing(state);
}

static bool has_movable_model(const void *state)
{
    return tunnel_has_movable_model(state);
}

static bool has_bluff_body(const void *state)
{
    return has_movable_model(state) && ((const Tunnel *)state)->model.shape != &tunnel_shape_wing;
}

static bool has_pitch(const void *state)
{
    return has_movable_model(state) && !((const Tunnel *)state)->model.shape->is_cylinder;
}

static bool has_wing_or_plate(const void *state)
{
    return has_movable_model(state) &&
           ((const Tunnel *)state)->model.shape->wing_or_plate_point != NULL;
}

static bool has_backward_facing_step(const void *state)
{
    return ((const Tunnel *)state)->model.shape == &tunnel_shape_step;
}

/* A duct is the pipe, the venturi, the backward-facing step, or a passage from the user's file.
 * Only these scenes have the duct's instruments. */
static bool is_duct(const void *state)
{
    return ((const Tunnel *)state)->layout->instruments == INSTRUMENTS_DUCT;
}

/* The columns are name, help, default glyph style, default palette and drawing function. value_at
 * gives the quantity that the colours stand for. */
static const View views[] = {
    {"smoke", "streaks of smoke, coloured by spin", STYLE_BRAILLE, &tunnel_smoke_palette,
     tunnel_draw_smoke, .value_at = domain_vorticity_at},
    {"vorticity", "spin: warm is anticlockwise", STYLE_FINE, &palette_diverging,
     tunnel_draw_vorticity, .value_at = domain_vorticity_at},
    {"speed", "how fast the air moves", STYLE_FINE, &tunnel_speed_palette, tunnel_draw_speed,
     .value_at = domain_speed_at},
    {"pressure", "warm colours high, cool low", STYLE_FINE, &palette_diverging,
     tunnel_draw_pressure, .value_at = domain_pressure_at},
};

static void draw_wall(void *state, const Pointer *pointer)
{
    Tunnel *tunnel = state;
    tools_draw_wall(&tunnel->domain.scene_map, pointer);
}

/* The columns are name, help, the callback for a stroke, and the kind of edit. EDIT_WITH_SHAPES can
 * also draw lines, boxes and discs. The autopilot may go on running after an edit by a tool that is
 * autopilot_safe. */
static const Tool tools[] = {
    [TUNNEL_TOOL_MOVE] = {"move", "drag the body", tunnel_drag_model, .hides_brush = true},
    [TUNNEL_TOOL_WALL] = {"wall", "draw walls", draw_wall, EDIT_WITH_SHAPES, .brush_scale = 0.5f,
                          .autopilot_safe = true, .on_stroke_end = tunnel_end_stroke},
    [TUNNEL_TOOL_ERASE] = TOOLS_ERASE("rub out walls, or carve the body", tunnel_erase,
                                      .autopilot_safe = true, .on_stroke_end = tunnel_end_stroke),
};

/* The columns are name, unit, help, default, minimum, maximum, step and kind. */
static const Param params[] = {
    [TUNNEL_REYNOLDS] = {"re", "", "Reynolds number, by the body's size or the duct's height",
                         100000, 10, 1000000, 1.25, PARAM_LOGARITHMIC},
    [TUNNEL_DIAMETER] = {"diameter", "", "cylinder's width; the tunnel is 1 high, the channel 0.41",
                         0.1, 0.02, 0.4, 0.01},
    [TUNNEL_SPIN] = {"spin", "", "the cylinder's clockwise surface speed, over the wind's", 0, -3,
                     3, 0.25},
    [TUNNEL_CHORD] = {"chord", "heights", "length of the wing or the plate", 0.44, 0.1, 0.8, 0.02},
    [TUNNEL_ANGLE] = {"angle", "degrees", "nose-up pitch of the wing, the plate or a drawing", 0,
                      -TUNNEL_MAX_PITCH_DEGREES, TUNNEL_MAX_PITCH_DEGREES, 2},
    [TUNNEL_RUNUP_SECONDS] = {"runup", "s", "how long the wind has blown when the scene starts",
                              2.5, 0, 5, 0.5, .restarts_scene = true},
    [TUNNEL_STREAKS] = {"streaks", "", "number of smoke lines; 0 chooses it to suit the window", 0,
                        0, 64, 1, PARAM_INTEGER, .restarts_scene = true},
    [TUNNEL_GAUGES] = {"gauges", "", "0 for none, 1 for readings and arrows, 2 for a graph too", 2,
                       0, 2, 1, PARAM_INTEGER},
    [TUNNEL_NACA] = {"naca", "", "wing digits: camber %, its position in tenths, thickness %", 4418,
                     0, 9999, 1, PARAM_INTEGER, .min_digits = 4},
    [TUNNEL_THROAT] = {"throat", "heights", "the venturi's narrowest width", 0.5, 0.3, 0.9, 0.05},
    [TUNNEL_DEVELOPED_INFLOW] = {"developed", "",
                                 "the pipe's inflow profile: 1 parabolic, 0 uniform", 1, 0, 1, 1,
                                 PARAM_INTEGER},
};

/* The columns are name, help and reading function. The screen shows a probe only if it applies.
 * DOMAIN_PROBES, like DOMAIN_FIELDS below, is the rows that the modes of this fluid solver
 * share. */
static const Probe probes[] = {
    DOMAIN_PROBES,
    {"wake_v", "upward velocity two diameters behind the body's centre", read_wake_velocity,
     .is_shown = has_bluff_body},
    {"drag", "drag coefficient: 2 force / size, at density 1 and speed 1", read_drag,
     .is_shown = shows_forces},
    {"lift", "lift coefficient", read_lift, .is_shown = shows_forces},
    {"strouhal", "the lift's frequency times the body's size; 0 when steady", read_strouhal,
     .is_shown = has_bluff_body},
    {"pitch", "the body's nose-up angle, in degrees", read_pitch, .is_shown = has_pitch},
    {"separation", "fraction of a wing's leeward side where the flow runs backward",
     read_separation, .is_shown = has_wing_or_plate},
    {"reattachment", "length of the eddy behind the step, in step heights", read_reattachment,
     .is_shown = has_backward_facing_step},
    {"pressure_drop", "from the inlet to the outlet, or to the venturi's throat",
     read_pressure_drop, .is_shown = is_duct},
    {"calibrated", "1 while a wing with the turbulence model is in its checked range",
     read_calibrated, .is_shown = has_turbulent_wing},
};

/* In a design, the model is one part of this material, with the shape that the scene provides. */
static const DesignMaterial materials[] = {
    {"model", .allowed_part_shapes = 1u << SHAPE_FROM_SCENE}};

static const Field fields[] = {DOMAIN_FIELDS};

/* In format 1, the user's own shape had another default Reynolds number. */
static ParamDefault param_for_old_file(const Design *old, bool has_user_artwork)
{
    (void)old;
    return has_user_artwork ? (ParamDefault){"re", 100000} : (ParamDefault){0};
}

const Mode mode_tunnel = {
    .name = "tunnel",
    .help = "a wind tunnel: vortex streets, wings, drag and lift",
    .arrows_help = "move the body, or pitch it",
    .shows_arrow_key_feedback = true,
    .tick_seconds = 1.0 / TUNNEL_TICKS_PER_SECOND,
    .user_artwork_scene = &tunnel_file_scene,
    .grid_min = {8, 8},
    .grid_max = {1280, 1024},
    .state_size = sizeof(Tunnel),
    .collected_data_size = sizeof(KeptPolars),
    .world = MEMBER(Tunnel, viewport), /* only this part of the tunnel is shown */
    .stage = MEMBER(Tunnel, stage),
    MODE_TABLES(tunnel_scenes, views, tools, params, probes, fields),
    .right_button_tool = TUNNEL_TOOL_WALL,
    .arrow_key_param_offset = MEMBER(Tunnel, model.arrow_pitch_offset),
    .arrow_key_param = TUNNEL_ANGLE,
    .check_artwork = tunnel_check_file,
    .create = tunnel_create,
    .transfer_on_resize = tunnel_transfer,
    /* This keeps the flow when a pipe delivers a new screenful of artwork. */
    .transfer_on_new_screenful = tunnel_transfer,
    .area_to_keep_visible = area_to_keep_visible,
    .step = step,
    .min_brush_radius = domain_min_brush_radius,
    .scene_graph = {tunnel_has_graph, tunnel_graph_corner, tunnel_describe_graph},
    .design_rules = {.materials = {materials, sizeof *materials, COUNT(materials)},
                     .max_bodies = 1,
                     .build = tunnel_build_design,
                     .capture_state = tunnel_capture_design,
                     .has_moved = tunnel_model_has_moved,
                     .format1_importer = {.convert_stroke = tunnel_convert_format1,
                                          .param_for_old_file = param_for_old_file}},
};
