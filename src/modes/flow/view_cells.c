/* The flow mode's view `cells`, and its update rule. The components are the velocities u, to the
 * right, and v, upward. A node's neighbours are W, E, S and N, as on a compass. Each term of the
 * rule is a force for each unit of mass. */
#include "state.h"

#include "slosh/base/text.h"
#include "slosh/kit/cell_view.h"

enum { COMPONENT_U, COMPONENT_V, COMPONENT_COUNT };
enum { WEST, EAST, SOUTH, NORTH, NEIGHBOUR_COUNT };
enum { VISCOUS, ADVECTION, PRESSURE, DAMPING, TERM_COUNT };
enum { DECIMALS = 4, PRESSURE_DECIMALS = 6, MIN_DECIMALS = 2 };
enum { WALL_COLOR = 0x6c6c6c };

static const float FULL_SCALE_VELOCITY = 0.3f; /* world heights a second */
static const float ARROW_NODES = 2;            /* the length of the largest force's arrow */

static const CellMark NEIGHBOURS[NEIGHBOUR_COUNT] = {
    {-1, 0, "W"}, {1, 0, "E"}, {0, -1, "S"}, {0, 1, "N"}};
static const struct {
    const char *name;
    Rgb color;
} TERMS[TERM_COUNT] = {{"viscous", INTERNAL_FORCE_COLOR},
                       {"advect", EXTERNAL_FORCE_COLOR},
                       {"push", PRESSURE_FORCE_COLOR},
                       {"damp", MINOR_FORCE_COLOR}};

/* One component of the velocity at a node, and all that its next value depends on. */
typedef struct {
    float value, neighbours[NEIGHBOUR_COUNT];
    Vec2 velocity;
    float pressure_behind, pressure_ahead; /* along the component; a wall has the node's own */
    float terms[TERM_COUNT];
} NodeStencil;

static Grid component_grid(const Flow *flow, int component)
{
    return component == COMPONENT_U ? flow->fluid.u : flow->fluid.v;
}

/* The solver's grids have a border of wall, so every node has four neighbours. */
static float neighbour_value(Grid grid, CellMark node, int side)
{
    return grid_row(grid, node.y + NEIGHBOURS[side].y)[node.x + NEIGHBOURS[side].x];
}

static float pressure_towards(const ForcedFlow *fluid, CellMark node, int side)
{
    return neighbour_value(fluid->open_nodes, node, side) > 0
               ? neighbour_value(fluid->pressure, node, side)
               : grid_row(fluid->pressure, node.y)[node.x];
}

static NodeStencil read_stencil(const Flow *flow, CellMark node, int component)
{
    const ForcedFlow *fluid = &flow->fluid;
    const ForcedFlowParams params = flow_fluid_params(flow);
    const Grid grid = component_grid(flow, component);
    NodeStencil s = {
        .value = grid_row(grid, node.y)[node.x],
        .velocity = {grid_row(fluid->u, node.y)[node.x], grid_row(fluid->v, node.y)[node.x]},
        .pressure_behind = pressure_towards(fluid, node, component == COMPONENT_U ? WEST : SOUTH),
        .pressure_ahead = pressure_towards(fluid, node, component == COMPONENT_U ? EAST : NORTH)};
    float sum = 0;
    for (int side = 0; side < NEIGHBOUR_COUNT; side++)
        sum += s.neighbours[side] = neighbour_value(grid, node, side);
    const float dx = fluid->node_spacing, u = s.velocity.x, v = s.velocity.y;
    s.terms[VISCOUS] = params.viscosity * (sum - 4 * s.value) / (dx * dx);
    s.terms[ADVECTION] = (fabsf(u) * (s.neighbours[u > 0 ? WEST : EAST] - s.value) +
                          fabsf(v) * (s.neighbours[v > 0 ? SOUTH : NORTH] - s.value)) /
                         dx;
    s.terms[PRESSURE] = (s.pressure_behind - s.pressure_ahead) / (2 * dx * params.density);
    s.terms[DAMPING] = -params.damping_rate * s.value;
    return s;
}

static bool is_wall(const Flow *flow, int x, int y)
{
    return grid_row(flow->fluid.open_nodes, y)[x] == 0;
}

typedef struct {
    const Flow *flow;
    Grid values;
} NodePainter;

static Paint paint_node(const void *context, const Picture *picture, int x, int y)
{
    const NodePainter *painter = context;
    return is_wall(painter->flow, x, y)
               ? paint_hex(WALL_COLOR)
               : picture_value_paint(picture, grid_row(painter->values, y)[x]);
}

static void draw_forces(const Flow *flow, Picture *picture, CellMark node)
{
    const NodeStencil u = read_stencil(flow, node, COMPONENT_U),
                      v = read_stencil(flow, node, COMPONENT_V);
    const Vec2 centre = cell_centre(flow->world, flow->scene_map.size, node.x, node.y);
    ForceArrow arrows[TERM_COUNT];
    for (int i = 0; i < TERM_COUNT; i++)
        arrows[i] = (ForceArrow){centre, vec2(u.terms[i], v.terms[i]), TERMS[i].color};
    cell_view_draw_forces(picture, arrows, TERM_COUNT, ARROW_NODES * flow->fluid.node_spacing);
}

void flow_draw_cells(const void *state, Picture *picture)
{
    const Flow *flow = state;
    const bool is_u = picture->inspection.component == COMPONENT_U;
    const NodePainter painter = {flow, component_grid(flow, picture->inspection.component)};
    const CellMark node =
        cell_view_locate(flow->world, flow->scene_map.size, picture->inspection.point);
    picture_auto_range_add_grid(picture, painter.values, 1);
    picture_set_color_scale(picture, (Legend){is_u ? "u" : "v", -FULL_SCALE_VELOCITY,
                                              FULL_SCALE_VELOCITY, picture_diverging_paint});
    CellGrid grid = {.bounds = flow->world,
                     .values = painter.values,
                     .min_decimals = MIN_DECIMALS,
                     .max_decimals = DECIMALS,
                     .paint = paint_node,
                     .context = &painter,
                     .marks = {{node.x, node.y, is_u ? "u" : "v"}},
                     .mark_count = 1};
    for (const CellMark *side = NEIGHBOURS; side < NEIGHBOURS + NEIGHBOUR_COUNT; side++)
        grid.marks[grid.mark_count++] = (CellMark){node.x + side->x, node.y + side->y, side->label};
    cell_view_draw_grid(picture, &grid);
    if (!is_wall(flow, node.x, node.y))
        draw_forces(flow, picture, node);
}

static float step_seconds(const Flow *flow)
{
    return forced_flow_step_seconds(&flow->fluid, flow_fluid_params(flow), FLOW_TICK_SECONDS);
}

static void set_symbols(UpdateRule *rule, const Flow *flow, const NodeStencil *stencil, bool is_u)
{
    const ForcedFlowParams params = flow_fluid_params(flow);
    rule_set(rule, "viscosity", params.viscosity, RULE_ANY_SIZE);
    rule_set(rule, "density", params.density, RULE_ANY_SIZE);
    rule_set(rule, "damping", params.damping_rate, RULE_ANY_SIZE);
    rule_set(rule, "dx", flow->fluid.node_spacing, RULE_ANY_SIZE);
    rule_set(rule, "dt", step_seconds(flow), RULE_ANY_SIZE);
    rule_set(rule, "u", stencil->velocity.x, DECIMALS);
    rule_set(rule, "v", stencil->velocity.y, DECIMALS);
    rule_set(rule, is_u ? "pW" : "pS", stencil->pressure_behind, PRESSURE_DECIMALS);
    rule_set(rule, is_u ? "pE" : "pN", stencil->pressure_ahead, PRESSURE_DECIMALS);
    for (int side = 0; side < NEIGHBOUR_COUNT; side++)
        rule_set(rule, NEIGHBOURS[side].label, stencil->neighbours[side], DECIMALS);
}

static void describe(const void *state, Inspection inspection, UpdateRule *rule)
{
    const Flow *flow = state;
    const CellMark node = cell_view_locate(flow->world, flow->scene_map.size, inspection.point);
    const bool is_u = inspection.component == COMPONENT_U;
    const char q = is_u ? 'u' : 'v', *next_name = is_u ? "u'" : "v'";
    text_append(rule->title, sizeof rule->title, "node %d,%d", node.x, node.y);
    rule->component_name = is_u ? "u, to the right" : "v, upward";
    if (is_wall(flow, node.x, node.y)) {
        rule_add(rule, next_name, "0", 0, DECIMALS);
        text_append(rule->note, sizeof rule->note, "a wall stays at rest");
        return;
    }
    const NodeStencil stencil = read_stencil(flow, node, inspection.component);
    set_symbols(rule, flow, &stencil, is_u);
    char formulas[TERM_COUNT + 1][sizeof rule->equations->formula] = {0};
    const size_t size = sizeof *formulas;
    text_append(formulas[VISCOUS], size, "viscosity*(W + E + S + N - 4*%c)/dx^2", q);
    /* Each difference is taken on the side that the fluid comes from. */
    text_append(formulas[ADVECTION], size, stencil.velocity.x > 0 ? "(u*(W - %c)" : "(u*(%c - E)",
                q);
    text_append(formulas[ADVECTION], size,
                stencil.velocity.y > 0 ? " + v*(S - %c))/dx" : " + v*(%c - N))/dx", q);
    text_append(formulas[PRESSURE], size, "(%s)/(2*dx*density)", is_u ? "pW - pE" : "pS - pN");
    text_append(formulas[DAMPING], size, "-damping*%c", q);
    text_append(formulas[TERM_COUNT], size, "%c + dt*(viscous + advect + push + damp)", q);
    float sum = 0;
    for (int i = 0; i < TERM_COUNT; i++) {
        rule_add(rule, TERMS[i].name, formulas[i], stencil.terms[i], DECIMALS)->color =
            TERMS[i].color;
        sum += stencil.terms[i];
    }
    rule_add(rule, next_name, formulas[TERM_COUNT], stencil.value + step_seconds(flow) * sum,
             DECIMALS);
    text_append(rule->note, sizeof rule->note,
                "W, E, S and N are the neighbours' %c, and pW and so on are their pressures", q);
}

static void step(void *state)
{
    Flow *flow = state;
    forced_flow_step(&flow->fluid, flow_fluid_params(flow), step_seconds(flow));
}

static double value_at(const void *state, Inspection inspection)
{
    const Flow *flow = state;
    const CellMark node = cell_view_locate(flow->world, flow->scene_map.size, inspection.point);
    return grid_row(component_grid(flow, inspection.component), node.y)[node.x];
}

const SolverInspector flow_inspector = {COMPONENT_COUNT, step, describe, value_at};
