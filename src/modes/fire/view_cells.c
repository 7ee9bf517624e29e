/* The fire mode's view `cells`, and its update rule. The components are the two heat buffers. One
 * is shown at a time, with the other in grey behind it. */
#include "state.h"

#include "slosh/base/text.h"
#include "slosh/kit/cell_view.h"

enum { BUFFER_COUNT = 2, DECIMALS = 1, WEIGHT_DECIMALS = 3 };
enum { WALL_COLOR = 0x6c6c6c };
static const float OTHER_BUFFER_BRIGHTNESS = 0.3f;

/* The cells that the two means are taken of, as offsets from the left mean's column. */
enum { CELL_A, CELL_B, CELL_C, CELL_E, CELL_D, CELL_F, NEIGHBOUR_COUNT, FIRST_MEAN_CELLS = CELL_D };
static const CellMark NEIGHBOURS[NEIGHBOUR_COUNT] = {
    [CELL_A] = {-1, -1, "a"}, [CELL_B] = {0, -1, "b"}, [CELL_C] = {1, -1, "c"},
    [CELL_D] = {2, -1, "d"},  [CELL_E] = {0, -2, "e"}, [CELL_F] = {1, -2, "f"}};

typedef struct {
    const Fire *fire;
    const HeatBuffer *buffer, *other_buffer;
    CellMark cell;
    HeatCellStep step;
} InspectedCell;

/* The first component is the buffer that has most of the scene's flames. */
static InspectedCell inspect(const Fire *fire, Inspection inspection)
{
    const bool is_tall = (inspection.component == 0) == fire->has_hearth;
    const HeatBuffer *buffer = is_tall ? &fire->tall_flames : &fire->short_flames;
    const CellMark cell =
        cell_view_locate(fire->scene_map.world, fire->scene_map.size, inspection.point);
    return (InspectedCell){fire, buffer, is_tall ? &fire->short_flames : &fire->tall_flames, cell,
                           heat_inspect_cell(buffer, fire_heat_params(fire), cell.x, cell.y)};
}

static int count_neighbours(const InspectedCell *inspected)
{
    return inspected->step.right_weight > 0 ? NEIGHBOUR_COUNT : FIRST_MEAN_CELLS;
}

/* A cell beyond a side repeats the one at that side. */
static CellMark neighbour(const InspectedCell *inspected, int index)
{
    return (CellMark){
        clamp_int(inspected->step.left + NEIGHBOURS[index].x, 0, inspected->buffer->grid.w - 1),
        inspected->cell.y + NEIGHBOURS[index].y, NEIGHBOURS[index].label};
}

static Paint paint_cell(const void *context, const Picture *picture, int x, int y)
{
    const InspectedCell *inspected = context;
    if (scene_map_cell(&inspected->fire->scene_map, x, y) == CONTENT_WALL)
        return paint_hex(WALL_COLOR);
    const float grey =
        OTHER_BUFFER_BRIGHTNESS * grid_row(inspected->other_buffer->grid, y)[x] / HEAT_MAX;
    return paint_over(picture_value_paint(picture, grid_row(inspected->buffer->grid, y)[x]),
                      paint_emissive(grey, grey, grey));
}

void fire_draw_cells(const void *state, Picture *picture)
{
    const Fire *fire = state;
    const InspectedCell inspected = inspect(fire, picture->inspection);
    picture_auto_range_add_grid(picture, inspected.buffer->grid, 1);
    picture_set_color_scale(picture, (Legend){"heat", 0, HEAT_MAX, picture_emissive_palette_paint});
    CellGrid grid = {.bounds = fire->scene_map.world,
                     .values = inspected.buffer->grid,
                     .max_decimals = DECIMALS,
                     .paint = paint_cell,
                     .context = &inspected,
                     .marks = {{inspected.cell.x, inspected.cell.y, "heat"}},
                     .mark_count = 1};
    for (int i = 0; i < count_neighbours(&inspected); i++)
        grid.marks[grid.mark_count++] = neighbour(&inspected, i);
    cell_view_draw_grid(picture, &grid);
}

/* A mean whose column is beyond a side is 0. */
static float add_mean(UpdateRule *rule, const char *name, const char *formula, float sum,
                      int column, int width)
{
    const bool is_inside = column >= 0 && column < width;
    rule_add(rule, name, is_inside ? formula : "0", is_inside ? sum / 4 : 0, DECIMALS);
    return is_inside ? sum / 4 : 0;
}

/* Returns the mean that the cell takes, before it cools. */
static float add_means(UpdateRule *rule, const InspectedCell *inspected)
{
    const Grid grid = inspected->buffer->grid;
    const HeatCellStep step = inspected->step;
    float heat[NEIGHBOUR_COUNT];
    for (int i = 0; i < NEIGHBOUR_COUNT; i++) {
        const CellMark cell = neighbour(inspected, i);
        heat[i] = grid_row(grid, cell.y)[cell.x];
        rule_set(rule, cell.label, heat[i], DECIMALS);
    }
    const bool is_shifted = count_neighbours(inspected) == NEIGHBOUR_COUNT;
    const float left =
        add_mean(rule, is_shifted ? "left" : "mean", "(a + b + c + e)/4",
                 heat[CELL_A] + heat[CELL_B] + heat[CELL_C] + heat[CELL_E], step.left, grid.w);
    if (!is_shifted)
        return left;
    const float right =
        add_mean(rule, "right", "(b + c + d + f)/4",
                 heat[CELL_B] + heat[CELL_C] + heat[CELL_D] + heat[CELL_F], step.left + 1, grid.w);
    const float mean = lerp(left, right, step.right_weight);
    rule_set(rule, "t", step.right_weight, WEIGHT_DECIMALS);
    rule_add(rule, "mean", "left + t*(right - left)", mean, DECIMALS);
    return mean;
}

static void describe(const void *state, Inspection inspection, UpdateRule *rule)
{
    const Fire *fire = state;
    const InspectedCell inspected = inspect(fire, inspection);
    const int x = inspected.cell.x, y = inspected.cell.y;
    text_append(rule->title, sizeof rule->title, "cell %d,%d", x, y);
    rule->component_name = inspected.buffer == &fire->tall_flames ? "tall flames" : "short flames";
    if (scene_map_cell(&fire->scene_map, x, y) == CONTENT_WALL) {
        rule_add(rule, "heat'", "0", 0, DECIMALS);
        text_append(rule->note, sizeof rule->note, "a wall holds no heat");
        return;
    }
    const float cooled = maxf(add_means(rule, &inspected) - inspected.step.cooling, 0);
    const float strength = fire_source_strength(fire, inspected.buffer, x, y);
    const float source =
        heat_inspect_source(inspected.buffer, x, y, strength, fire_source_intensity(fire));
    rule_set(rule, "cooling", inspected.step.cooling, DECIMALS);
    rule_set(rule, "source", source, DECIMALS);
    rule_add(rule, "heat'", strength > 0 ? "max(mean - cooling, source)" : "max(mean - cooling, 0)",
             maxf(cooled, source), DECIMALS);
    text_append(rule->note, sizeof rule->note, "%s",
                count_neighbours(&inspected) == NEIGHBOUR_COUNT
                    ? "t is from wind and turbulence; without both, this is the classic rule"
                    : "the classic rule: the mean of four cells below, less some cooling");
}

static void step(void *state)
{
    fire_step_buffers(state);
    fire_combine_buffers(state);
}

static double value_at(const void *state, Inspection inspection)
{
    const InspectedCell inspected = inspect(state, inspection);
    return grid_row(inspected.buffer->grid, inspected.cell.y)[inspected.cell.x];
}

const SolverInspector fire_inspector = {BUFFER_COUNT, step, describe, value_at};
