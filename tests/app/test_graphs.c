/* Tests the graph of a probe, and the tunnel's lift curve. */
#include "headless.h"
#include "slosh/app/graph.h"
#include "slosh/base/text.h"
#include "slosh/ui/graph_box.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

/* In a wing's graph, the last curve is the lift. */
static const PlotCurve *last_curve(void)
{
    static Plot plot;
    plot = (Plot){0};
    graph_describe(&headless.session, &plot);
    return &plot.curves[plot.curve_count - 1];
}

static void every_probe_of_every_mode_is_graphed_with_its_value(void **state)
{
    (void)state;
    Session *session = headless_start(80, "--seed 1");
    for (int mode = 0; mode < mode_count(); mode++) {
        assert_true(session_switch_mode(session, mode));
        const Sim *sim = headless_sim();
        for (int i = 0; i < sim->mode->probe_count; i++) {
            graph_box_select_probe(session, i);
            headless_run(1.5 * sim->mode->tick_seconds);
            const PlotCurve *curve = last_curve();
            assert_between(curve->point_count, 1, 3);
            const Vec2 last = curve->points[curve->point_count - 1];
            const double value = mode_read_probe(sim->mode, sim->state, i);
            assert_near(last.x, sim_time(sim), 1e-5);
            assert_true(last.y == (float)value || (isnan(last.y) && isnan(value)));
            char title[64] = "";
            text_append(title, sizeof title, "%s: ", sim->mode->probes[i].name);
            assert_true(headless_shows(title) && headless_shows("time, s"));
        }
    }
}

static void a_long_span_keeps_the_peaks_of_an_oscillation(void **state)
{
    (void)state;
    headless_start(80, "cloth spring --set damping=0 --graph y");
    headless_type("XX");
    double lowest = INFINITY, lowest_shown = INFINITY;
    for (int i = 0; i < 1200; i++) {
        dispatch_tick(&headless.session);
        lowest = fmin(lowest, harness_probe(headless_sim(), "y"));
    }
    const PlotCurve *curve = last_curve();
    for (int i = 0; i < curve->point_count; i++)
        lowest_shown = fmin(lowest_shown, curve->points[i].y);
    assert_between(curve->point_count, 20, 200);
    assert_near(lowest_shown, lowest, 1e-6);
    assert_true(headless_shows("240 s"));
}

static void the_tunnels_graph_is_enlarged_with_labelled_axes(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "tunnel wing");
    headless_run(1.5);
    assert_false(headless_shows("angle of attack"));
    headless_click_text("I ");
    assert_true(headless_shows("angle of attack") && headless_shows("coefficient"));
    assert_int_equal(graph_box_rect(session).height, 11);
    headless_press('I');
    assert_int_equal(graph_box_rect(session).height, 23);
    headless_press(KEY_ESCAPE);
    assert_int_equal(graph_box_rect(session).height, 0);
}

static void a_lift_curve_survives_other_scenes_but_belongs_to_one_wing(void **state)
{
    (void)state;
    headless_start(80, "tunnel wing --set angle=0");
    for (int angle = 0; angle <= 6; angle += 3) {
        harness_set(headless_sim(), "angle", angle);
        headless_run(1.8);
    }
    const PlotCurve collected = *last_curve();
    assert_int_equal(collected.point_count, 3);
    assert_between(collected.points[2].y - collected.points[0].y, 0.5, 0.9);

    headless_press('+');
    headless_run(0.2);
    headless_type("17-r");
    assert_int_equal(last_curve()->point_count, 3);
    assert_memory_equal(last_curve()->points, collected.points, 3 * sizeof(Vec2));

    harness_set(headless_sim(), "naca", 12);
    headless_run(0.1);
    assert_int_equal(last_curve()->point_count, 0);
    harness_set(headless_sim(), "naca", 4418);
    headless_run(0.1);
    assert_int_equal(last_curve()->point_count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(every_probe_of_every_mode_is_graphed_with_its_value,
                                  headless_stop),
        cmocka_unit_test_teardown(a_long_span_keeps_the_peaks_of_an_oscillation, headless_stop),
        cmocka_unit_test_teardown(the_tunnels_graph_is_enlarged_with_labelled_axes, headless_stop),
        cmocka_unit_test_teardown(a_lift_curve_survives_other_scenes_but_belongs_to_one_wing,
                                  headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
