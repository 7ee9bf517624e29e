/* Tests the view `cells`. The equations are read off the screen, worked out, and compared with the
 * solver's own arrays after one step. */
#include "headless.h"
#include "modes/cloth/state.h"
#include "modes/fire/state.h"
#include "modes/flow/state.h"
#include "modes/pool/state.h"
#include "slosh/base/text.h"
#include "support/expression.h"
#include "support/harness.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const MODES[] = {"fire", "water", "flow", "cloth", "pool"};

typedef struct {
    int x, y; /* of the cell, from the title */
    int count;
    char equations[RULE_MAX_EQUATIONS][400];
} ShownRule;

/* An equation's name is in column 1, and its further rows are indented. */
static ShownRule read_rule(void)
{
    headless_draw();
    const int end = headless.session.picture_window.cells.h - 1; /* the note's row */
    const int title_row = end + 1 - headless.session.rule_box.rows;
    ShownRule rule = {0};
    char *after_x;
    const char *title = headless_row(title_row);
    rule.x = (int)strtol(title + strcspn(title, "0123456789"), &after_x, 10);
    rule.y = isdigit((unsigned char)after_x[1]) ? (int)strtol(after_x + 1, NULL, 10) : 0;
    for (int row = title_row + 1; row < end; row++) {
        const char *line = headless_row(row);
        rule.count += *line && line[1] != ' ';
        if (*line)
            text_append(rule.equations[rule.count - 1], sizeof *rule.equations, "%s ",
                        line + strspn(line, " "));
    }
    assert_true(rule.count > 0);
    return rule;
}

/* Returns how far a printed number may be from the value that it stands for. */
static double rounding_error(const char *number)
{
    char *end;
    (void)strtod(number, &end);
    const char *point = memchr(number, '.', (size_t)(end - number));
    if (!point)
        return 0;
    const char *digits_end = point + 1 + strspn(point + 1, "0123456789");
    const double exponent = digits_end < end ? strtod(digits_end + 1, NULL) : 0;
    return 0.5 * pow(10, exponent + (double)(point + 1 - digits_end));
}

/* Such a number is exact, however few digits it has. */
static bool is_named_parameter(const char *equation, const char *number)
{
    const Sim *sim = headless_sim();
    char *end;
    const double value = strtod(number, &end);
    for (int i = 0; i < sim->mode->param_count; i++)
        if (strstr(equation, sim->mode->params[i].name) && value == sim->params[i] &&
            end[-1] != '0')
            return true;
    return false;
}

static const char *result_of(const char *equation)
{
    return strrchr(equation, '=') + 2;
}

/* The numbers must give the result, to within what their rounding explains. */
static void assert_arithmetic_is_right(const char *equation)
{
    char numbers[400] = "";
    const char *result = result_of(equation), *formula = strchr(equation, '=') + 2;
    const char *start = strchr(formula, '=');
    if (!start || start + 2 == result) /* it is a constant, or a single symbol */
        return;
    text_append(numbers, sizeof numbers, "%.*s", (int)(result - start - 4), start + 2);
    const double value = expression_evaluate(numbers, 0, 0);
    double tolerance = rounding_error(result);
    char *next = numbers;
    for (int index = 0; *(next += strcspn(next, "0123456789")); index++) {
        if (!is_named_parameter(equation, next))
            tolerance += fabs(expression_evaluate(numbers, index, rounding_error(next)) - value);
        (void)strtod(next, &next);
    }
    if (!(fabs(value - strtod(result, NULL)) <= 1.1 * tolerance))
        fail_msg("%s: it comes to %g", equation, value);
}

static double field_value(const char *name, int index)
{
    const FieldSamples samples = harness_field(headless_sim(), name);
    assert_between(index, 0, samples.count - 1);
    const double value = samples.items[index].value;
    free(samples.items);
    return value;
}

static double node_value(const Lattice *lattice, const ShownRule *rule, char name, int component)
{
    const int node = rule->y * lattice->size.w + rule->x;
    const Vec3 value = vec3_array_get(name == 'v' ? lattice->velocity : lattice->position, node);
    return component == 0 ? value.y : component == 1 ? value.x : value.z;
}

/* Returns the present value of the quantity whose name begins with this letter. */
static double solver_value(const ShownRule *rule, char name)
{
    const Sim *sim = headless_sim();
    const int component = headless.session.rule_box.components[headless.session.mode_index];
    if (strcmp(sim->mode->name, "water") == 0)
        return field_value(name == 'h' ? "height" : "velocity", rule->x);
    if (strcmp(sim->mode->name, "flow") == 0) {
        const ForcedFlow *fluid = &((const Flow *)sim->state)->fluid;
        return grid_row(name == 'u' ? fluid->u : fluid->v, rule->y)[rule->x];
    }
    if (strcmp(sim->mode->name, "cloth") == 0)
        return node_value(&((const Cloth *)sim->state)->lattice, rule, name, component);
    if (strcmp(sim->mode->name, "pool") == 0)
        return node_value(&((const Pool *)sim->state)->basin.lattice, rule, name, component);
    const Fire *fire = sim->state;
    const bool is_tall = (component == 0) == fire->has_hearth;
    return grid_row((is_tall ? fire->tall_flames : fire->short_flames).grid, rule->y)[rule->x];
}

typedef struct {
    int values, changed, corrected; /* `corrected` have the term for a constraint */
} Tally;

static void check_one_step(Tally *tally)
{
    const ShownRule rule = read_rule();
    double before[RULE_MAX_EQUATIONS] = {0};
    for (int i = 0; i < rule.count; i++) {
        assert_arithmetic_is_right(rule.equations[i]);
        if (strcspn(rule.equations[i], "'") < strcspn(rule.equations[i], "="))
            before[i] = solver_value(&rule, *rule.equations[i]);
    }
    const long long steps = headless_sim()->steps;
    headless_press('.');
    assert_int_equal(headless_sim()->steps, steps + 1);
    for (int i = 0; i < rule.count; i++) {
        const char *equation = rule.equations[i], *result = result_of(equation);
        if (strcspn(equation, "'") > strcspn(equation, "="))
            continue;
        const double value = solver_value(&rule, *equation);
        const double tolerance = 1.1 * rounding_error(result);
        if (!(fabs(value - strtod(result, NULL)) <= tolerance))
            fail_msg("%s %s: %s, but the solver has %.7g", headless_sim()->mode->name,
                     sim_scene(headless_sim())->name, equation, value);
        tally->values++;
        tally->changed += fabs(value - before[i]) > tolerance;
        tally->corrected += strstr(equation, "fix") != NULL;
    }
}

/* Most of a fire is cold, so this tries a few times for a cell whose next value is not 0. */
static void point_at_random_cell(Random *random)
{
    for (int tries = 0; tries < 6; tries++) {
        headless_mouse(EVENT_HOVER, 10 + random_below(random, 60), random_below(random, 17));
        const ShownRule rule = read_rule();
        if (strtod(result_of(rule.equations[rule.count - 1]), NULL) != 0)
            return;
    }
}

static void start_cells(const char *mode, const char *options)
{
    char arguments[100] = "";
    text_append(arguments, sizeof arguments, "%s --view cells --seed 3%s", mode, options);
    headless_start(80, arguments);
}

static void the_rule_as_shown_gives_the_next_value(void **state)
{
    Random random = {5};
    for (int i = 0; i < COUNT(MODES); i++) {
        start_cells(MODES[i], "");
        Tally tally = {0};
        for (int scene = 0; scene < headless_sim()->mode->scene_count; scene++) {
            assert_true(session_start_scene(&headless.session, scene));
            headless.session.paused = false;
            headless_run(0.7);
            headless_press(KEY_RIGHT);
            headless_click(40, 8);
            headless_run(0.2);
            headless_press(' ');
            for (int trial = 0; trial < 50; trial++) {
                if (sim_view(headless_sim())->inspector->component_count > 1)
                    headless_press('C');
                point_at_random_cell(&random);
                check_one_step(&tally);
            }
        }
        /* The rule must have had something to predict, and must seldom need a correction. */
        assert_between(tally.changed, 0.2 * tally.values, tally.values);
        assert_between(tally.corrected, 0, 0.05 * tally.values);
        headless_stop(state);
    }
}

static void a_step_leaves_the_clock_alone_and_elsewhere_takes_a_tick(void **state)
{
    (void)state;
    start_cells("cloth", "");
    headless_type("...");
    assert_true(headless.session.paused);
    assert_int_equal(headless_sim()->ticks, 0);
    headless_type("v.");
    assert_int_equal(headless_sim()->ticks, 1);
}

static int count_digits_above_rule(void)
{
    const int rows = headless_draw().size.h - 1 - headless.session.rule_box.rows;
    int count = 0;
    for (int row = 0; row < rows; row++)
        for (const char *next = headless_row(row); *next; next++)
            count += isdigit((unsigned char)*next) != 0;
    return count;
}

static void cells_get_their_numbers_when_zoomed(void **state)
{
    for (int i = 0; i < COUNT(MODES); i++) {
        start_cells(MODES[i], "");
        headless_run(0.5);
        assert_between(count_digits_above_rule(), 0, 6);
        headless_mouse(EVENT_HOVER, 40, 8);
        headless_type("zzzzzzz");
        assert_int_equal(camera_zoom(headless_sim()->camera), 16);
        assert_between(count_digits_above_rule(), 20, 1000);
        headless_press('v');
        assert_int_equal(camera_zoom(headless_sim()->camera), 8);
        headless_stop(state);
    }
}

static void zooming_in_on_the_sky_shows_the_waters_surface(void **state)
{
    (void)state;
    start_cells("water", "");
    headless_draw();
    headless_mouse(EVENT_HOVER, 40, 0);
    headless_type("zzzzz");
    const ShownRule rule = read_rule();
    const Box visible = sim_viewport(headless_sim()).visible;
    const float covered = headless.session.rule_box.rows / 23.0f;
    assert_between(solver_value(&rule, 'h'), box_point(visible, vec2(0, covered)).y, visible.hi.y);
}

static void the_help_points_to_the_physics(void **state)
{
    (void)state;
    start_cells("fire", "");
    headless_press('?');
    assert_true(headless_shows("slosh(7)"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_rule_as_shown_gives_the_next_value, headless_stop),
        cmocka_unit_test_teardown(a_step_leaves_the_clock_alone_and_elsewhere_takes_a_tick,
                                  headless_stop),
        cmocka_unit_test_teardown(cells_get_their_numbers_when_zoomed, headless_stop),
        cmocka_unit_test_teardown(zooming_in_on_the_sky_shows_the_waters_surface, headless_stop),
        cmocka_unit_test_teardown(the_help_points_to_the_physics, headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
