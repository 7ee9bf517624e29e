/* Bodies that the air slides along: the wing, and drawings at a high Reynolds number. */
#include "support/check.h"
#include "tunnel_checks.h"

static Shedding pitch_up(Sim *sim, int presses)
{
    for (; presses > 0; presses--) {
        sim_arrow(sim, ARROW_UP);
        rig_run(sim, 0.1);
    }
    rig_run(sim, 2);
    return tunnel_watch(sim, 1, 1.5);
}

static void the_wing_lifts_until_it_stalls(void **state)
{
    (void)state;
    Sim *sim = rig_open("tunnel wing angle=0 size=50x24");
    const Shedding level = pitch_up(sim, 0), climbing = pitch_up(sim, 4);
    const double thin_aerofoil_slope = 2 * PI * PI / 180;
    assert_near(rig_probe(sim, "pitch"), 8, 0.1);
    assert_near((climbing.mean_lift - level.mean_lift) / 8 / thin_aerofoil_slope, 1, 0.15);
    assert_between(level.mean_drag, 0.005, 0.03);
    assert_between(climbing.mean_drag, level.mean_drag, 0.06);
    assert_near(climbing.separation, 0, 0.01);

    const Shedding steep = pitch_up(sim, 4), stalled = pitch_up(sim, 3);
    assert_between(steep.separation, 0, 0.1);
    assert_between(stalled.separation, 0.2, 1);
    assert_between(stalled.mean_lift / steep.mean_lift, 0.5, 0.97);
    assert_between(stalled.mean_drag / steep.mean_drag, 3, 15);
    rig_close(sim);
}

static double drag_of(const char *drawing)
{
    Sim *sim = rig_open_drawing(drawing, "tunnel");
    const double drag = tunnel_watch(sim, 1, 5).mean_drag;
    rig_close(sim);
    return drag;
}

static void a_streamlined_drawing_has_less_drag_than_a_brick(void **state)
{
    (void)state;
    const double drop = drag_of("      ##########\n"
                                "  ######################\n"
                                "##################################\n"
                                "  ######################\n"
                                "      ##########\n");
    const double brick = drag_of("oooooooooooooooooooooooooooooooooo\n"
                                 "o                                o\n"
                                 "o                                o\n"
                                 "o                                o\n"
                                 "oooooooooooooooooooooooooooooooooo\n");
    assert_between(brick, 0.5, 3);
    assert_between(drop / brick, 0.01, 0.7);
}

static void a_resize_keeps_the_pitch_and_the_lift(void **state)
{
    (void)state;
    Sim *sim = rig_open("tunnel wing angle=4");
    const double lift = pitch_up(sim, 1).mean_lift;
    rig_resize(sim, 132, 33);
    assert_near(rig_probe(sim, "pitch"), 6, 0.1);
    rig_run(sim, 1);
    assert_near(tunnel_watch(sim, 1, 0.5).mean_lift / lift, 1, 0.15);
    rig_close(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_wing_lifts_until_it_stalls),
        cmocka_unit_test(a_streamlined_drawing_has_less_drag_than_a_brick),
        cmocka_unit_test(a_resize_keeps_the_pitch_and_the_lift),
    };
    return cmocka_run_group_tests_name("tunnel wing", tests, NULL, NULL);
}
