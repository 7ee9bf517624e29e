/* Tests the calibrated drag and lift of the tunnel mode's wing, and that the screen shows no
 * numbers outside the checked range. validate_wing.c checks more wings. */
#include "modes/tunnel/state.h"
#include "slosh/base/text.h"
#include "slosh/formats/textfile.h"
#include "support/check.h"
#include "support/viewer.h"
#include "wing_checks.h"

#include <stdlib.h>
#include <string.h>

static void the_forces_are_near_xfoils_up_to_the_stall(void **state)
{
    (void)state;
    static const WingCase wings[] = {{"4418", 200000, .angle_step = 5},
                                     {"2409", 200000, "size=200x50", .angle_step = 6},
                                     {"clark_y.dat", 500000, .angle_step = 6}};
    for (int i = 0; i < COUNT(wings); i++) {
        const PolarErrors errors = wing_check_polar(wings[i]);
        assert_between(errors.lift.value, 0, 1);
        assert_between(errors.drag.value, 1, MAX_WING_DRAG_RATIO);
        assert_between(errors.shortfall, 0, MAX_WING_SHORTFALL);
    }
}

/* Allen and Vincenti's formulas are linearised, so the tunnel's result may differ from them by the
 * square of the correction. */
static void on_the_centre_line_the_walls_are_corrected_for_as_in_the_textbook(void **state)
{
    (void)state;
    const double drag = 0.02, lift = 1, shape_factor = 0.237; /* for a NACA 0012 */
    for (int tenths = 1; tenths <= 4; tenths++) {
        const float chord = 0.1f * tenths;
        const double sigma = PI * PI / 48 * chord * chord;
        const double solid = shape_factor * sigma, wake = chord / 4 * drag;
        const double angle = sigma / (2 * PI) * lift;
        const double expected = lift * (1 - sigma - 2 * (solid + wake)) - 2 * PI * angle;
        /* The members are chord, height, from_inlet, to_outlet, area, thickness and
         * attached_fraction. */
        const WingMounting mounting = {chord, 0.5f, 5, 5, 0.0822f, 0.12f, 1};
        const Vec2 corrected =
            tunnel_correct_to_free_air(vec2((float)drag, (float)lift), &mounting);
        assert_near(corrected.y, expected, (lift - expected) * (lift - expected));
        assert_near(corrected.x / drag, 1 - 3 * solid - 2 * wake, 6 * solid * solid + 1e-4);
    }
}

static void the_correction_is_bounded_anywhere_and_alike_at_floor_and_ceiling(void **state)
{
    (void)state;
    static const Vec2 forces[] = {{0.02f, 1.5f}, {3, 0.2f}, {0.8f, -1.3f}, {-2, 8}};
    for (int i = 0; i < COUNT(forces) * 11 * 4; i++) {
        const Vec2 force = forces[i / 44];
        const float height = (i % 11) / 10.0f, chord = i % 2 ? 0.1f : 0.8f, x = 0.5f * (i % 4);
        const WingMounting upright = {chord, height, x, 1.5f - x, 0.123f, 0.18f, 1};
        WingMounting inverted = upright;
        inverted.height = 1 - height;
        const Vec2 one = tunnel_correct_to_free_air(force, &upright);
        const Vec2 other = tunnel_correct_to_free_air(vec2(force.x, -force.y), &inverted);
        assert_near(one.y, -other.y, 1e-4);
        /* Even a wing of 0.8 tunnel heights, broadside on, does not double or halve the wind's
         * speed. */
        assert_between(one.x / force.x, 0.25, 4);
        assert_between(one.y / force.y, 0.25, 4);
    }
}

static const char *top_row_text(TestViewer *viewer)
{
    static char text[256];
    const Cells cells = viewer_draw(viewer, viewer_default_style(viewer));
    text[0] = '\0';
    for (int x = 0; x < cells.size.w; x++)
        text_append(text, sizeof text, "%c",
                    cells.data[x].code >= ' ' && cells.data[x].code <= '~' ? cells.data[x].code
                                                                           : ' ');
    return text;
}

static bool is_probe_shown(const Sim *sim, const char *name)
{
    const Probe *probe = sim->mode->probes;
    while (strcmp(probe->name, name) != 0)
        probe++;
    return !probe->is_shown || probe->is_shown(sim->state);
}

static double number_after(const char *text, const char *word)
{
    assert_contains(text, word);
    return strtod(strstr(text, word) + strlen(word), NULL);
}

static void the_screen_the_graph_and_the_probes_agree(void **state)
{
    (void)state;
    TestViewer viewer = viewer_open(harness_open("tunnel wing angle=4"), DEPTH_256);
    harness_run(viewer.sim, 2);
    const double drag = harness_probe(viewer.sim, "drag"), lift = harness_probe(viewer.sim, "lift");
    const Vec2 plotted =
        tunnel_polar(viewer.sim->state).points[4 - POLAR_MIN_ANGLE].force_coefficients;
    const char *text = top_row_text(&viewer);
    assert_contains(text, " calibrated ");
    assert_true(is_probe_shown(viewer.sim, "drag") && is_probe_shown(viewer.sim, "lift"));
    /* The tolerances are one unit of the last digit that is shown. */
    assert_near(number_after(text, "drag"), drag, 0.001);
    assert_near(number_after(text, "lift"), lift, 0.01);
    assert_near(plotted.x, drag, 0.001);
    assert_near(plotted.y, lift, 0.01);
    viewer_close(&viewer);
}

static void assert_forces_hidden(Sim *sim, const char *reason)
{
    TestViewer viewer = viewer_open(sim, DEPTH_256);
    sim_tick(sim);
    const char *text = top_row_text(&viewer);
    assert_contains(text, reason);
    assert_null(strstr(text, "drag"));
    assert_null(strstr(text, "lift"));
    assert_false(is_probe_shown(sim, "drag") || is_probe_shown(sim, "lift"));
    assert_near(harness_probe(sim, "calibrated"), 0, 0);
    assert_true(isfinite(harness_probe(sim, "drag")) && harness_probe(sim, "lift") != 0);
    viewer_close(&viewer);
}

static Sim *after_a_stroke(const char *tool, Vec2 from, Vec2 to)
{
    Sim *sim = harness_open("tunnel wing runup=0");
    harness_press(sim, tool, from.x, from.y);
    harness_drag(sim, to.x, to.y, 0.3);
    return sim;
}

static void no_force_is_shown_outside_the_checked_range(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"angle=16", "STALL"},
        {"angle=-14", "STALL"},
        {"angle=180", "STALL"},
        {"angle=-10", "uncalibrated: near stall"},
        {"re=100000", "uncalibrated: Re"},
        {"re=20000", "uncalibrated: Re"},
        {"naca=4406 angle=2", "uncalibrated: thickness"},
        {"naca=4421", "uncalibrated: thickness"},
        {"naca=6412", "uncalibrated: camber"},
        {"naca=4712", "uncalibrated: camber"},
        {"chord=0.7", "uncalibrated: chord"},
        {"grid=72x48", "uncalibrated: grid"},
    };
    for (int i = 0; i < COUNT(cases); i++)
        assert_forces_hidden(harness_open("tunnel wing runup=0 %s", cases[i][0]), cases[i][1]);
    assert_forces_hidden(after_a_stroke("erase", vec2(0.4f, 0.3f), vec2(0.4f, 0.7f)), "carved");
    assert_forces_hidden(after_a_stroke("wall", vec2(0.8f, 0.1f), vec2(0.9f, 0.1f)), "walls");
    assert_forces_hidden(after_a_stroke("move", vec2(0.3f, 0.5f), vec2(0.3f, 0.9f)), "position");
    Arena arena = {0};
    Error error;
    const char *flap = textfile_read(&arena, "tests/app/data/wing-and-flap.dat", &error);
    assert_non_null(flap);
    assert_forces_hidden(harness_open_artwork(flap, "tunnel runup=0"), "uncalibrated: elements");
    arena_free(&arena);
}

static void the_graph_takes_no_point_past_the_stall(void **state)
{
    (void)state;
    Sim *sim = harness_open("tunnel wing angle=20 runup=0");
    harness_run(sim, 1.2);
    assert_int_equal(tunnel_polar(sim->state).points[20 - POLAR_MIN_ANGLE].sample_count, 0);
    harness_close(sim);
}

static void a_file_is_calibrated_with_no_option_set(void **state)
{
    (void)state;
    Arena arena = {0};
    Error error;
    const char *text = textfile_read(&arena, "tests/physics/data/naca23012.dat", &error);
    assert_non_null(text);
    Sim *sim = harness_open_artwork(text, "tunnel runup=0");
    assert_near(harness_probe(sim, "calibrated"), 1, 0);
    harness_close(sim);
    arena_free(&arena);
}

static void a_resolved_flow_has_no_correction(void **state)
{
    (void)state;
    Sim *sim = harness_open("tunnel wing re=1000 runup=0");
    harness_run(sim, 0.2);
    const Tunnel *tunnel = sim->state;
    const Vec2 force =
        vec2_scale(tunnel->domain.fluid.body.force, 2 / tunnel->model.reference_length);
    assert_near(harness_probe(sim, "drag"), force.x, 1e-6);
    assert_near(harness_probe(sim, "lift"), force.y, 1e-6);
    assert_near(tunnel->domain.fluid.body.trailing_edge.kutta_strength, 0, 0);
    harness_close(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forces_are_near_xfoils_up_to_the_stall),
        cmocka_unit_test(on_the_centre_line_the_walls_are_corrected_for_as_in_the_textbook),
        cmocka_unit_test(the_correction_is_bounded_anywhere_and_alike_at_floor_and_ceiling),
        cmocka_unit_test(the_screen_the_graph_and_the_probes_agree),
        cmocka_unit_test(no_force_is_shown_outside_the_checked_range),
        cmocka_unit_test(the_graph_takes_no_point_past_the_stall),
        cmocka_unit_test(a_file_is_calibrated_with_no_option_set),
        cmocka_unit_test(a_resolved_flow_has_no_correction),
    };
    return cmocka_run_group_tests_name("wing calibration", tests, NULL, NULL);
}
