/* The water mode's view `cells`, which draws each column as a bar, and its update rule. A column
 * has the height h and the velocity v. Its neighbours are W, on the left, and E. */
#include "state.h"

#include "slosh/base/text.h"
#include "slosh/kit/cell_view.h"

enum { HEIGHT_DECIMALS = 3, VELOCITY_DECIMALS = 4 };
enum { WHOLE_COLS = 3 }; /* before the point, in a height of 100 or a velocity of -10 */
enum { WEST, EAST, SIDE_COUNT };
static const float BAR_TONES[2] = {0.42f,
                                   0.52f}; /* they alternate, so that columns look separate */
static const float MIN_COLS_TO_ALTERNATE = 0.99f, MIN_COLS_FOR_LABELS = 1.9f;
static const float ARROW_ROWS = 4;

typedef struct {
    int index, neighbours[SIDE_COUNT]; /* a wall acts as a neighbour that equals the column */
    double pulls[SIDE_COUNT];          /* what each neighbour adds to the velocity */
} InspectedColumn;

static Size grid_of_columns(const Water *water)
{
    return (Size){water->columns.count, 1};
}

static InspectedColumn inspect(const Water *water, Vec2 point)
{
    const WaterColumns *columns = &water->columns;
    const ColumnParams params = water_column_params(water);
    const int i = cell_view_locate(water->sunlight.bounds, grid_of_columns(water), point).x;
    InspectedColumn column = {i, {max_int(i - 1, 0), min_int(i + 1, columns->count - 1)}};
    for (int side = 0; side < SIDE_COUNT; side++) {
        const int j = column.neighbours[side];
        column.pulls[side] =
            params.gravity * (columns->height[j] - columns->height[i] +
                              params.viscosity * (columns->velocity[j] - columns->velocity[i]));
    }
    return column;
}

static Box bar_of_column(const Water *water, int index)
{
    Box bar = cell_box(water->sunlight.bounds, grid_of_columns(water), index, 0);
    bar.hi.y = (float)water->columns.height[index];
    return bar;
}

/* The text is in the window's top rows, where it keeps still and is in view at any zoom. */
static void write_above_bar(Picture *picture, const Water *water, int index, const char *label,
                            Paint paint)
{
    const Box bar = bar_of_column(water, index);
    const float width = box_size(bar).x, row = picture->cell_size.y;
    const int decimals = cell_view_fitting_decimals(picture, width, WHOLE_COLS, VELOCITY_DECIMALS);
    Vec2 at = {(bar.lo.x + bar.hi.x) / 2, picture->visible.hi.y - row / 2};
    const Paint behind = bar.hi.y > at.y - row ? paint : (Paint){0};
    if (decimals > 0) {
        cell_view_write_number(picture, at, water->columns.height[index],
                               min_int(decimals, HEIGHT_DECIMALS), behind);
        at.y -= row;
        cell_view_write_number(picture, at, water->columns.velocity[index], decimals, behind);
        at.y -= row;
    }
    if (label && (width >= MIN_COLS_FOR_LABELS * picture->cell_size.x || *label == '+'))
        cell_view_write(picture, at, label, behind);
}

static void draw_column(Picture *picture, const Water *water, int index, const char *label,
                        Paint paint)
{
    Box bar = bar_of_column(water, index);
    const bool has_numbers =
        cell_view_fitting_decimals(picture, box_size(bar).x, WHOLE_COLS, VELOCITY_DECIMALS) > 0;
    write_above_bar(picture, water, index, label, paint);
    /* The sides fall between characters, so that they are sharp. */
    const float half_col = picture->cell_size.x / 2;
    bar.lo.x = picture_cell_at(picture, vec2(bar.lo.x + half_col, 0)).lo.x;
    bar.hi.x = picture_cell_at(picture, vec2(bar.hi.x + half_col, 0)).lo.x;
    if (has_numbers && !cell_view_has_backgrounds(picture))
        picture_draw_line(picture, vec2(bar.lo.x + half_col, bar.hi.y),
                          vec2(bar.hi.x - half_col, bar.hi.y), paint);
    else
        picture_fill(picture, bar, paint);
}

void water_draw_cells(const void *state, Picture *picture)
{
    const Water *water = state;
    const InspectedColumn column = inspect(water, picture->inspection.point);
    const Box top = bar_of_column(water, column.index);
    const bool alternates = box_size(top).x >= MIN_COLS_TO_ALTERNATE * picture->cell_size.x;
    const CellRange shown = picture_visible_cells(picture, water->sunlight.bounds,
                                                  grid_of_columns(water), /* margin */ 1);
    for (int i = shown.x0; i < shown.x1; i++) {
        if (i == column.index)
            draw_column(picture, water, i, "+", paint_hex(INSPECTED_COLOR));
        else if (abs(i - column.index) == 1)
            draw_column(picture, water, i, i < column.index ? "W" : "E",
                        paint_hex(NEIGHBOUR_COLOR));
        else
            draw_column(picture, water, i, /* label */ NULL,
                        picture_palette_paint(picture, BAR_TONES[alternates ? i % 2 : 0]));
    }
    /* The arrows start at the surface, unless zooming may have put that out of view. */
    const float arrow_length = ARROW_ROWS * picture->cell_size.y;
    const float y = picture->zoom == 1
                        ? top.hi.y
                        : clampf(top.hi.y, box_point(picture->visible, vec2(0, 0.5f)).y,
                                 picture->visible.hi.y - 1.5f * arrow_length);
    ForceArrow arrows[SIDE_COUNT];
    for (int side = 0; side < SIDE_COUNT; side++)
        arrows[side] = (ForceArrow){vec2(side == WEST ? top.lo.x : top.hi.x, y),
                                    vec2(0, (float)column.pulls[side]), EXTERNAL_FORCE_COLOR};
    cell_view_draw_forces(picture, arrows, SIDE_COUNT, arrow_length);
}

static void describe(const void *state, Inspection inspection, UpdateRule *rule)
{
    const Water *water = state;
    const InspectedColumn column = inspect(water, inspection.point);
    const ColumnParams params = water_column_params(water);
    const double *h = water->columns.height, *v = water->columns.velocity;
    text_append(rule->title, sizeof rule->title, "column %d", column.index);
    rule_set(rule, "gravity", params.gravity, RULE_ANY_SIZE);
    rule_set(rule, "viscosity", params.viscosity, RULE_ANY_SIZE);
    rule_set(rule, "keep", params.velocity_retention, VELOCITY_DECIMALS);
    rule_set(rule, "h", h[column.index], HEIGHT_DECIMALS);
    rule_set(rule, "hW", h[column.neighbours[WEST]], HEIGHT_DECIMALS);
    rule_set(rule, "hE", h[column.neighbours[EAST]], HEIGHT_DECIMALS);
    rule_set(rule, "v", v[column.index], VELOCITY_DECIMALS);
    rule_set(rule, "vW", v[column.neighbours[WEST]], VELOCITY_DECIMALS);
    rule_set(rule, "vE", v[column.neighbours[EAST]], VELOCITY_DECIMALS);
    rule_add(rule, "W", "gravity*(hW - h + viscosity*(vW - v))", column.pulls[WEST],
             VELOCITY_DECIMALS)
        ->color = EXTERNAL_FORCE_COLOR;
    rule_add(rule, "E", "gravity*(hE - h + viscosity*(vE - v))", column.pulls[EAST],
             VELOCITY_DECIMALS)
        ->color = EXTERNAL_FORCE_COLOR;
    const double next_v =
        (v[column.index] + column.pulls[WEST] + column.pulls[EAST]) * params.velocity_retention;
    rule_add(rule, "v'", "(v + W + E)*keep", next_v, VELOCITY_DECIMALS);
    rule_add(rule, "h'", "h + v'/2", h[column.index] + next_v / 2, HEIGHT_DECIMALS);
    text_append(rule->note, sizeof rule->note,
                "zoomed in, the top rows have each column's height h and velocity v");
}

static void step(void *state)
{
    Water *water = state;
    columns_step(&water->columns, water_column_params(water));
}

static float height_at(const void *state, Inspection inspection)
{
    const Water *water = state;
    return (float)water->columns.height[inspect(water, inspection.point).index];
}

const SolverInspector water_inspector = {
    .component_count = 1, step, describe, .height_at = height_at};
