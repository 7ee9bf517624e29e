/* A material is added to the sandbox mode by rows alone. This program is linked with a sandbox that
 * is built from added_material_rows.h, which adds a liquid, a solid and a powder. */
#include "support/check.h"
#include "support/harness.h"
#include "support/viewer.h"

#include <stdlib.h>

static const struct {
    const char *name;
    char ascii_char;
    float x; /* of its middle, as a fraction of the world */
} ADDED[] = {{"vinegar", 'v', 0.2f}, {"chalk", 'K', 0.5f}, {"sugar", 'g', 0.8f}};

static void draw_box(Sim *sim, const char *tool, float x, float bottom, float top)
{
    sim->next_stroke_shape = SHAPE_BOX;
    harness_press(sim, tool, x - 0.08f, bottom);
    harness_drag(sim, x + 0.08f, top, 0);
    sim_release(sim);
}

static Sim *open_with_all_three(void)
{
    Sim *sim = harness_open("sandbox none grid=120x72");
    for (int i = 0; i < COUNT(ADDED); i++)
        draw_box(sim, ADDED[i].name, ADDED[i].x, 0.35f, 0.65f);
    return sim;
}

static void they_are_drawn(void **state)
{
    (void)state;
    TestViewer viewer = viewer_open(open_with_all_three(), DEPTH_MONO);
    for (int i = 0; i < COUNT(ADDED); i++) {
        const Vec2 point = box_point(sim_world(viewer.sim), vec2(ADDED[i].x, 0.5f));
        const Cells cells = viewer_draw(&viewer, STYLE_ASCII);
        const float x = box_fraction(viewer.picture->visible, point).x;
        assert_int_equal(cells.data[cells.size.h / 2 * cells.size.w + (int)(x * cells.size.w)].code,
                         ADDED[i].ascii_char);
    }
    viewer_close(&viewer);
}

static void they_are_counted_and_saved(void **state)
{
    (void)state;
    Sim *sim = open_with_all_three();
    char *text = harness_save(sim);
    Sim *copy = harness_open_saved(text, 80, 24);
    for (int i = 0; i < COUNT(ADDED); i++) {
        const double area = harness_probe(sim, ADDED[i].name), box = 0.16 * 120 / 72 * 0.3;
        assert_between(area, 0.95 * box, 1.6 * box); /* the brush adds a margin */
        assert_contains(text, ADDED[i].name);
        assert_near(harness_probe(copy, ADDED[i].name), area, 0.01 * area);
    }
    free(text);
    harness_close(copy);
    harness_close(sim);
}

static void they_react(void **state)
{
    (void)state;
    Sim *sim = harness_open_saved("slosh scene 2\nmode sandbox\nscene none\n"
                                  "stroke wall line 2 30,0 30,40\n"
                                  "body at 4,0.3\npart chalk box 0,0 20,6\n"
                                  "fill vinegar box 2,8 26,14\n"
                                  "body at 80,0.3 fixed\npart burner temperature 180 box 0,0 30,3\n"
                                  "fill sugar box 90,4 100,7\nend\n",
                                  80, 24);
    const double chalk = harness_probe(sim, "chalk"), vinegar = harness_probe(sim, "vinegar"),
                 sugar = harness_probe(sim, "sugar");
    harness_run(sim, 6);
    assert_between(harness_probe(sim, "chalk"), 0, 0.7 * chalk);
    assert_near(harness_probe(sim, "water"), vinegar - harness_probe(sim, "vinegar"),
                0.02 * vinegar);
    assert_between(harness_probe(sim, "honey"), 0.2 * sugar, sugar);
    assert_near(harness_probe(sim, "honey") + harness_probe(sim, "sugar"), sugar, 0.03 * sugar);
    harness_close(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(they_are_drawn),
        cmocka_unit_test(they_are_counted_and_saved),
        cmocka_unit_test(they_react),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
