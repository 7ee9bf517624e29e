/* The ink mode, coloured dye in a closed tank of water: its life cycle, and its tables of tools,
 * parameters and probes. The dye is two of the fluid's scalars, a cool ink and a warm one, and a
 * coloured artwork adds more scalars for its colours. A hue is a position along the palette, whose
 * length is 1; it runs forward and then back, repeating every DYE_HUE_PERIOD.
 *
 * A nozzle is a source of a jet of dye. The pointer has one, and the arrow keys steer another. A
 * move is one timed action of the autopilot's, with a nozzle or a vortex. The FluidDomain holds the
 * fluid solver and its scene map. A splat blends a value into the fluid along a segment. */
#include "state.h"

enum { TOOL_STIR, TOOL_WALL, TOOL_ERASE };

static const float SPEED_LIMIT = 5;      /* world heights per second */
static const float TYPICAL_SPEED = 0.8f; /* sets the views' colour scales, unless the scene does */
static const float STILL_SPEED = 0.004f; /* slower water takes several seconds to cross a pixel */
static const float HUE_DRIFT_RATE = 1 / 25.0f; /* palette lengths per second */
/* The autopilot's strokes and vortices are full size in a window of up to this many rows of text,
 * and shrink in a larger one. */
static const float FULL_SCALE_ROWS = 30.0f, MIN_MOVE_SCALE = 0.65f;
/* When a pipe sends new text, this fraction of the old dye stays. */
static const float OLD_SCREENFUL_DYE_FRACTION = 0.15f;

static void apply_params(InkTank *tank)
{
    Fluid *fluid = &tank->domain.fluid;
    fluid->viscosity = (float)tank->params[INK_VISCOSITY];
    fluid->vorticity_confinement = (float)tank->params[INK_CURL];
    fluid->drag_rate = (float)tank->params[INK_DRAG];
    for (int i = 0; i < fluid->scalar_count; i++) {
        const bool is_ink = i < DYE_BASIC_SCALARS; /* the other scalars only record colour */
        fluid->scalars[i].buoyancy = is_ink ? -(float)tank->params[INK_WEIGHT] : 0;
        fluid->scalars[i].decay_rate = (float)tank->params[INK_FADE];
    }
}

static void create(void *state, const Setup *setup)
{
    InkTank *tank = state;
    Arena *arena = setup->arena;
    const Size size = ink_choose_grid(setup);
    FluidDomain *domain = &tank->domain;
    const bool has_color = setup->artwork && setup->artwork->has_color;
    const float world_height = 1;
    *domain = domain_create(arena, setup, size, world_height,
                            has_color ? DYE_MAX_SCALARS : DYE_BASIC_SCALARS);
    tank->artwork_coverage = grid_create(arena, size); /* the covered fraction of each cell */
    tank->optical_depth = grid_create(arena, size);    /* scratch: how dense the dye looks */
    tank->row_points = ARENA_NEW(arena, Vec2, size.w); /* scratch: a point for each cell of a row */
    if (arena->failed)
        return;
    tank->params = setup->params;
    tank->scene = setup->scene;
    tank->stage = domain->fluid.world;
    tank->autopilot_move_scale =
        clampf(sqrtf(FULL_SCALE_ROWS / setup->window.cells.h), MIN_MOVE_SCALE, 1);
    tank->sources.random = (Random){setup->seed};
    /* New dye gets hues near base_hue. */
    tank->sources.base_hue = random_between(&tank->sources.random, 0, DYE_HUE_PERIOD);
    /* The user's dye starts half a period from the scene's. */
    tank->sources.pointer_nozzle.hue = tank->sources.arrow_nozzle.hue =
        tank->sources.base_hue + DYE_HUE_PERIOD / 2;
    tank->sources.arrow_nozzle.position = box_point(domain->fluid.world, vec2(0.5f, 0.5f));

    domain->fluid.speed_limit = SPEED_LIMIT;
    ink_set_view_scales(tank, TYPICAL_SPEED);
    apply_params(tank);
    if (tank->scene->init)
        tank->scene->init(tank, setup);
}

static void transfer_on_resize(void *state, const void *old_state)
{
    InkTank *tank = state;
    const InkTank *old = old_state;
    const float width_ratio = tank->domain.scene_map.world.hi.x / old->domain.scene_map.world.hi.x;
    domain_transfer(&tank->domain, &old->domain);
    tank->sources = old->sources;
    tank->sources.arrow_nozzle.position.x *= width_ratio;
    for (int i = 0; i < INK_MAX_NOZZLE_MOVES; i++)
        tank->sources.nozzle_moves[i].nozzle.position.x *= width_ratio;
    for (int i = 0; i < INK_MAX_VORTEX_MOVES; i++)
        tank->sources.vortex_moves[i].vortex.centre.x *= width_ratio;
}

/* Called when a pipe delivers a new screenful of text. The old one stays faintly, for the water to
 * carry away. */
static void transfer_on_new_screenful(void *state, const void *old_state)
{
    InkTank *tank = state;
    const InkTank *old = old_state;
    Fluid *fluid = &tank->domain.fluid;
    if (fluid->scalar_count != old->domain.fluid.scalar_count)
        return;
    transfer_on_resize(tank, old);
    for (int i = 0; i < fluid->scalar_count; i++)
        for (int y = 0; y < fluid->size.h; y++)
            for (int x = 0; x < fluid->size.w; x++)
                grid_row(fluid->scalars[i].value, y)[x] *= OLD_SCREENFUL_DYE_FRACTION;
    /* Dye the new text at full strength. */
    ink_dye_artwork(tank, 1);
    /* End the vortices, which would tear the text up before it was read. */
    for (int i = 0; i < INK_MAX_VORTEX_MOVES; i++)
        tank->sources.vortex_moves[i].age = tank->sources.vortex_moves[i].duration;
    tank->sources.seconds_to_next_move = INK_TEXT_READING_SECONDS;
}

static int step(void *state, const Controls *controls)
{
    InkTank *tank = state;
    apply_params(tank);
    if (controls->pointer.down && controls->pointer.tool == TOOL_STIR)
        ink_apply_pointer(tank, &controls->pointer);
    ink_apply_arrows(tank, controls->arrow_axes);
    ink_advance_auto_moves(tank);
    if (controls->levels) /* they take the place of the scene's own jets */
        ink_apply_levels(tank, controls->levels);
    else if (tank->scene->add_sources)
        tank->scene->add_sources(tank, controls);
    tank->sources.time += INK_TICK_SECONDS;
    if (tank->domain.fluid.max_speed > STILL_SPEED) /* so that still letters keep their colours */
        tank->sources.base_hue =
            fmodf(tank->sources.base_hue + HUE_DRIFT_RATE * INK_DT, DYE_HUE_PERIOD);
    return domain_advance(&tank->domain, INK_DT);
}

/* The threshold is halved because the dye view sharpens edges, which can lift faint dye into
 * sight. */
static bool has_visible_dye(Grid amount)
{
    for (int y = 0; y < amount.h; y++)
        for (int x = 0; x < amount.w; x++)
            if (grid_row(amount, y)[x] > DYE_MIN_VISIBLE / 2)
                return true;
    return false;
}

static bool is_at_rest(const void *state)
{
    const InkTank *tank = state;
    if (tank->has_permanent_jets || tank->domain.fluid.max_speed > STILL_SPEED)
        return false;
    const bool dye_is_inert = tank->params[INK_FADE] == 0 && tank->params[INK_WEIGHT] == 0;
    return dye_is_inert || !has_visible_dye(ink_compute_dye_amount(&tank->domain));
}

static void erase(void *state, const Pointer *pointer)
{
    InkTank *tank = state;
    tools_erase(&tank->domain.scene_map, pointer);
    const float radius = 2 * pointer->radius; /* a splat is weak near its edge */
    const Splat splat = {
        .from = pointer->previous, .to = pointer->position, .radius = radius, .strength = 1};
    ink_splat_dye(&tank->domain.fluid, splat, (Dye){.amount = 0});
}

static double read_dye(const void *state)
{
    const Grid amount = ink_compute_dye_amount(state);
    return solver_grid_sum(amount) / (amount.w * amount.h);
}

static void emit_dye(const void *state, SampleSink sink)
{
    const InkTank *tank = state;
    solver_grid_emit(sink, ink_compute_dye_amount(state), tank->domain.scene_map.world);
}

static void draw_wall(void *state, const Pointer *pointer)
{
    InkTank *tank = state;
    tools_draw_wall(&tank->domain.scene_map, pointer);
}

/* The tool `stir` has no callback, since step() reads the pointer. */
static const Tool tools[] = {
    [TOOL_STIR] = {"stir", "throw dye"},
    [TOOL_WALL] = TOOLS_WALL(draw_wall),
    /* autopilot_safe says that the autopilot may go on running after an edit with this tool. */
    [TOOL_ERASE] = TOOLS_ERASE("rub out walls and dye", erase, .autopilot_safe = true),
};

/* The columns are name, unit, help, default, minimum, maximum, step and kind. */
static const Param params[] = {
    [INK_VISCOSITY] = {"viscosity", "heights^2/s", "how strongly the water resists flow", 0.00001,
                       0.000001, 0.02, 2, PARAM_LOGARITHMIC},
    [INK_CURL] = {"curl", "1/s", "vorticity confinement: keeps small eddies spinning", 0.2, 0, 10,
                  0.2},
    [INK_FADE] = {"fade", "1/s", "how fast the dye disappears", 0.2, 0, 3, 0.05},
    [INK_DRAG] = {"drag", "1/s", "how fast the water comes to rest", 0.45, 0, 5, 0.05},
    [INK_WEIGHT] = {"weight", "heights/s^2", "how hard the dye sinks; below 0 it rises", 0, -4, 4,
                    0.2},
    [INK_FORCE] = {"force", "", "strength of strokes and jets", 1, 0.2, 3, 0.1},
    [INK_CELLS] = {"cells", "", "number of rows of vortices, in the scene 'vortices'", 2, 1, 8, 1,
                   PARAM_INTEGER, .restarts_scene = true},
};

static const Probe probes[] = {
    DOMAIN_PROBES,
    {"dye", "mean amount of dye, 0 to 1", read_dye},
};

/* DOMAIN_FIELDS, like DOMAIN_PROBES above, is the rows that every mode with a FluidDomain
 * shares. */
static const Field fields[] = {DOMAIN_FIELDS, {"dye", "amount of dye, 0 to 1", emit_dye}};

const Mode mode_ink = {
    .name = "ink",
    .help = "coloured dye that rolls up into vortices",
    .arrows_help = "steer a jet",
    .has_level_sources = true,
    .tick_seconds = INK_TICK_SECONDS,
    .user_artwork_scene = &ink_file_scene,
    .grid_min = {8, 8},
    .grid_max = {1024, 512},
    .state_size = sizeof(InkTank),
    .world = MEMBER(InkTank, domain.fluid.world),
    .stage = MEMBER(InkTank, stage),
    MODE_TABLES(ink_scenes, ink_views, tools, params, probes, fields),
    .right_button_tool = TOOL_WALL,
    .create = create,
    .transfer_on_resize = transfer_on_resize,
    .transfer_on_new_screenful = transfer_on_new_screenful,
    .step = step,
    .min_brush_radius = domain_min_brush_radius,
    .is_at_rest = is_at_rest,
};
