/* Tests reading saved scenes of format 2: optional words, error messages and limits. */
#include "slosh/base/text.h"
#include "support/check.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

#define SANDBOX "slosh scene 2\nmode sandbox\nscene none\n"
#define BLOCK "body 1 at 60,30\npart wood box -5,-2 5,2\n"

static void assert_refused(const char *text, const char *message)
{
    Error error;
    assert_null(sim_check_saved(text, &error));
    assert_contains(error.text, message);
    assert_int_equal(error.status, STATUS_BAD_INPUT);
}

static void a_scene_typed_by_hand_needs_no_ids_poses_or_amounts(void **state)
{
    (void)state;
    Sim *sim = harness_open_saved(SANDBOX "# a float\n"
                                          "Body\n\tPART Wood box 50,40 70,44  # the hull\n"
                                          "body 7 at 20,50\npart iron disc 0,0\n3,0\n"
                                          "rope world 20,72 body 7 0,3 20,72 20,53\n"
                                          "fill water box 0,0 120,10\nend  # of it\n",
                                  80, 24);
    /* The probes give areas in squared stage heights, and the stage is 72 design units tall. */
    const double cells = 72 * 72;
    assert_near(harness_probe(sim, "wood") * cells, 80, 2);
    assert_near(harness_probe(sim, "iron") * cells, 9 * PI_F, 1);
    assert_near(harness_probe(sim, "water") * cells, 1200, 1);
    assert_near(harness_probe(sim, "ropes"), 1, 0);
    assert_int_equal(sim->warnings.count, 0);
    char *text = harness_save(sim);
    assert_contains(text, "body 7 at 20,50\n");
    assert_contains(text, "fill water amount 1200 box");
    free(text);
    harness_close(sim);
}

static void an_error_is_reported_with_its_line(void **state)
{
    (void)state;
    static const char *const faults[][2] = {
        {"part wood box 0,0 1,1", "4: a part has to follow the line of its body"},
        {"body\npart wod box 0,0 1,1", "did you mean 'wood'"},
        {"body\npart water box 0,0 1,1", "5: a part cannot be made of water"},
        {"fill iron box 0,0 1,1", "4: a fill cannot be made of iron"},
        {"body\ncut box 0,0 1,1", "5: a cut or a clip has to follow its part"},
        {"body\npart wood box 0,0", "5: this needs two points"},
        {"body\npart wood scene", "needs a drawing"},
        {"body at 1;2", "4: "},
        {"body at 1, 2", "4: write a point as X,Y, with no blank"},
        {"drawing\n|text wrap 0 walls #|\n|a|\nend drawing\ndrawing",
         "8: a saved scene has only one"},
        {"body at 1,2 turn nan", "4: "},
        {"body at 1e9,2", "4: "},
        {BLOCK "body 1", "6: the id 1 is already used on line 4"},
        {BLOCK "pin body 2 0,0", "6: there is no body 2"},
        {BLOCK "pin free", "6: a pin names its body first"},
        {BLOCK "rope body 1 0,0 60,30 60,70", "6: write an end as"},
        {"tap 10,10", "4: "},
        {"stroke torch free 1 0,0", "leaves no strokes"},
        {"world 10x10", "4: "},
        {"end\nbody 1", "5: this body comes after the line 'end'"},
    };
    for (int i = 0; i < COUNT(faults); i++) {
        char text[256] = "";
        text_append(text, sizeof text, SANDBOX "%s\nend\n", faults[i][0]);
        assert_refused(text, faults[i][1]);
    }
    assert_refused("slosh scene 2\nmode fire\nbody\nend\n", "3: a scene of fire has no bodies");
    assert_refused("slosh scene 1\nmode sandbox\nbody\nend\n", "3: ");
}

static Bytes scene_with_repeated_line(const char *first, const char *line, int count)
{
    Bytes text = {0};
    bytes_append_string(&text, SANDBOX);
    bytes_append_string(&text, first);
    for (int i = 0; i < count; i++)
        bytes_append_string(&text, line);
    bytes_append(&text, "end\n", sizeof "end\n");
    return text;
}

static void each_limit_can_be_reached_but_not_exceeded(void **state)
{
    (void)state;
    static const struct {
        const char *first, *line;
        int limit;
        const char *why;
    } limits[] = {
        {"", "stroke wall free 1 5,5\n", 10000, "10000 strokes"},
        {"", "body\n", 1000, "1000 bodies"},
        {"body\n", "part wood disc 5,5 6,6\n", 20000, "20000 parts"},
        {"", "pin world 5,5\n", 5000, "5000 joints"},
        {"", "rope free free 5,5 9,9\n", 1000, "1000 ropes"},
        {"", "drain at 5,5\n", 1000, "1000 taps and drains"},
        {"", "fill water box 5,5 6,6\n", 10000, "10000 fills"},
        {"stroke wall free 1\n", "5,5\n", 200000, "200000 points"},
    };
    for (int i = 0; i < COUNT(limits); i++) {
        Error error;
        Bytes full = scene_with_repeated_line(limits[i].first, limits[i].line, limits[i].limit);
        Bytes over = scene_with_repeated_line(limits[i].first, limits[i].line, limits[i].limit + 1);
        if (!sim_check_saved(full.data, &error))
            fail_msg("%s", error.text);
        assert_refused(over.data, limits[i].why);
        bytes_free(&full);
        bytes_free(&over);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_typed_by_hand_needs_no_ids_poses_or_amounts),
        cmocka_unit_test(an_error_is_reported_with_its_line),
        cmocka_unit_test(each_limit_can_be_reached_but_not_exceeded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
