/* Tests the playing of puzzles with keys and the mouse: what the screen shows, going back to the
 * start, and that no other input reaches a run. */
#include "headless.h"

#include "slosh/base/design_lock.h"
#include "slosh/base/random.h"
#include "slosh/base/text.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

/* With a script, the player's stored work is not opened. */
static Session *start(Size window, const char *puzzle)
{
    char arguments[64] = "";
    text_append(arguments, sizeof arguments, "--puzzle %s --script -", puzzle);
    Session *session = headless_start_sized(window, arguments);
    headless_draw();
    return session;
}

static void drag(int col, int row, int to_col, int to_row)
{
    headless_mouse(EVENT_PRESS, col, row);
    headless_mouse(EVENT_DRAG, to_col, to_row);
    headless_mouse(EVENT_RELEASE, to_col, to_row);
}

static void bridge_the_gap(void)
{
    drag(21, 11, 43, 14);
}

static int material_used(void)
{
    return sim_puzzle_progress(headless_sim())->material_used;
}

static void assert_shows_task_and_budget(void)
{
    const Sim *sim = headless_sim();
    const Puzzle *puzzle = sim_puzzle(sim);
    assert_int_equal(headless_find(puzzle->task).h, 0);
    for (int i = 0; i < puzzle->allowance_count; i++) {
        char label[32] = "";
        text_append(label, sizeof label, "%s %d", sim->mode->tools[puzzle->allowances[i].tool].name,
                    sim_allowance_left(sim, i));
        assert_int_equal(headless_find(label).h, 1);
    }
}

/* Each kind of goal has one of these in its label. */
static bool shows_goal_label(void)
{
    static const char *const words[] = {"goal", "needs", "at most", "keep"};
    for (int row = 2; row < 23; row++)
        for (int i = 0; i < COUNT(words); i++)
            if (strstr(headless_row(row), words[i]))
                return true;
    return false;
}

static void the_task_the_target_and_the_budget_always_show_at_80x24(void **state)
{
    (void)state;
    start((Size){80, 24}, "1");
    for (int i = 0; i < puzzles_table().count; i++) {
        assert_int_equal(sim_built_in_puzzle(headless_sim()), i);
        assert_shows_task_and_budget();
        assert_true(shows_goal_label());
        assert_true(!sim_puzzle(headless_sim())->tip ||
                    headless_shows(sim_puzzle(headless_sim())->tip));
        for (const char *key = "!!!mmiIz"; *key; key++) {
            headless_press((Key)*key);
            assert_shows_task_and_budget();
        }
        headless_type("ZIIi+");
    }
}

static void the_bar_hides_none_of_the_world(void **state)
{
    (void)state;
    static const Size windows[] = {{80, 24}, {200, 50}, {40, 30}, {20, 8}};
    for (int i = 0; i < COUNT(windows); i++) {
        const Session *session = start(windows[i], "siphon");
        const Sim *sim = headless_sim();
        const float top = box_fraction(sim_viewport(sim).visible, sim_world(sim).hi).y;
        assert_true(sim->camera.covered_top_rows >= 2);
        assert_true((1 - top) * session->picture_window.cells.h >
                    sim->camera.covered_top_rows - 0.01);
        assert_true(headless_shows("Space run"));
        headless_stop(NULL);
    }
}

static void a_puzzle_is_played_with_clicks_alone(void **state)
{
    (void)state;
    Session *session = headless_start(80, "fire");
    headless_click_text("m menu");
    headless_click_text("puzzle");
    headless_click_text("1 gap");
    assert_true(session->paused);
    headless_click_text("! hint");
    assert_true(headless_shows("hint 1 of"));
    headless_click_text("close");
    bridge_the_gap();
    headless_click_text("Space run");
    headless_run(7);
    char score[64] = "";
    text_append(score, sizeof score, "Material used: %d. Par: %g.", material_used(),
                sim_puzzle(headless_sim())->par);
    assert_true(headless_shows(score));
    headless_click_text("next puzzle");
    assert_int_equal(sim_built_in_puzzle(headless_sim()), 1);
    assert_true(session->paused);
    headless.render_options.charset = CHARSET_ASCII;
    headless_click_text("m menu");
    assert_true(headless_shows("1 gap *") && !headless_shows("spout *"));
}

static void one_key_or_a_click_goes_back_to_the_start(void **state)
{
    (void)state;
    const Session *session = start((Size){80, 24}, "gap");
    bridge_the_gap();
    const uint64_t at_start = harness_digest(headless_sim());
    static const Key keys[] = {'r', 'R', KEY_NONE};
    for (int i = 0; i < COUNT(keys); i++) {
        headless_press(' ');
        headless_run(1);
        if (keys[i] == KEY_NONE)
            headless_click(40, 6);
        else
            headless_press(keys[i]);
        assert_true(session->paused);
        assert_int_equal(harness_digest(headless_sim()), at_start);
    }
    /* A drag also builds, and undo skips the runs. */
    const int used = material_used();
    headless_press(' ');
    headless_run(1);
    drag(40, 6, 44, 6);
    assert_true(session->paused && material_used() > used);
    headless_type(" ");
    headless_run(1);
    headless_type("uuU");
    assert_true(session->paused);
    assert_int_equal(harness_digest(headless_sim()), at_start);
}

static void a_failure_says_why(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"seesaw", "outside the goal"},
                                           {"anvil", "left the goal too soon"},
                                           {"dam", "too much water"},
                                           {"siphon", "too little water"}};
    for (int i = 0; i < COUNT(cases); i++) {
        start((Size){80, 24}, cases[i][0]);
        headless_press(' ');
        while (sim_puzzle_progress(headless_sim())->outcome == OUTCOME_UNDECIDED)
            headless_run(0.5);
        assert_true(headless_shows("failed") && headless_shows(cases[i][1]));
        drag(40, 6, 44, 6);
        assert_false(headless_shows("not solved"));
        headless_stop(NULL);
    }
}

static double speed_of_motors(void)
{
    const Design *design = &headless_sim()->document->design;
    double sum = 0;
    for (int i = 0; i < design->joint_count; i++)
        if (design->joints[i].kind == DESIGN_MOTOR)
            sum += design->joints[i].settings.values[SETTING_SPEED];
    return sum;
}

static void a_motor_is_reversed_by_f_and_set_without_selecting_it(void **state)
{
    (void)state;
    start((Size){80, 24}, "tractor");
    headless_type("bbb");
    drag(59, 19, 62, 19);
    drag(71, 19, 74, 19);
    headless_press('t'); /* in the bar's order, which is not the mode's */
    headless_click(59, 19);
    headless_press('f');
    assert_true(headless_shows("anticlockwise"));
    headless_click(71, 19);
    assert_near(speed_of_motors(), -60, 0);
    headless_press(KEY_ESCAPE);
    headless_press('o');
    headless_press(KEY_RIGHT);
    assert_near(speed_of_motors(), -50, 0);
}

static void clearing_keeps_the_tool_and_the_shape(void **state)
{
    (void)state;
    start((Size){80, 24}, "boiler");
    headless_type("tb");
    const int tool = headless_sim()->tool;
    drag(20, 6, 24, 6);
    headless_press('c');
    assert_int_equal(material_used(), 0);
    assert_int_equal(headless_sim()->tool, tool);
    assert_int_equal(headless_sim()->next_stroke_shape, SHAPE_LINE);
}

static void the_help_has_only_what_applies_to_a_puzzle(void **state)
{
    (void)state;
    start((Size){80, 24}, "gap");
    headless_press('?');
    assert_true(headless_shows("rewind to the start") && headless_shows("red crosses"));
    assert_false(headless_shows("autopilot") || headless_shows("arrow keys"));
}

static void leaving_a_puzzle_ends_its_pause_and_keeps_the_work(void **state)
{
    (void)state;
    const Session *session = start((Size){80, 24}, "gap");
    bridge_the_gap();
    const int used = material_used();
    static const char *const round_trips[][2] = {{"1", "0"}, {"0", "u"}, {"0", "!"}};
    for (int i = 0; i < COUNT(round_trips); i++) {
        headless_type(round_trips[i][0]);
        assert_true(!session->paused && !sim_puzzle(headless_sim()));
        headless_type(round_trips[i][1]);
        assert_true(session->paused);
        assert_int_equal(material_used(), used);
    }
    headless_type("/none\r");
    assert_true(!sim_puzzle(headless_sim()));
    headless_type("/gap\r/gap\r++--");
    assert_int_equal(material_used(), used);
    headless_press('c');
    assert_int_equal(material_used(), 0);
    headless_press('u');
    assert_int_equal(material_used(), used);
}

static void the_best_solution_can_be_opened_again(void **state)
{
    (void)state;
    start((Size){80, 24}, "gap");
    bridge_the_gap();
    const int best = material_used();
    for (int run = 0; run < 2; run++) {
        headless_press(' ');
        headless_run(7);
        assert_int_equal(headless_shows("best"), run == 1);
        headless_press('R');
        headless_click(40, 4);
    }
    headless_press('m');
    headless_click_text("my best");
    assert_int_equal(material_used(), best);
}

static uint64_t digest_after_keys(const char *keys)
{
    Session *session = start((Size){80, 24}, "pitcher");
    Error error;
    drag(40, 6, 50, 6);
    headless_press(' ');
    for (int i = 0; i < 30; i++) {
        if (keys) {
            headless_press((Key)keys[i % (int)strlen(keys)]);
            headless_press((Key)(KEY_LEFT + i % ARROW_COUNT));
            sim_arrow(headless_sim(), ARROW_LEFT);
            assert_false(sim_set_param(headless_sim(), 0, 3, &error));
            session_resize(session, (Size){60 + i, 20 + i}, 0.5f);
        }
        dispatch_tick(session);
    }
    assert_int_equal(headless_sim()->ticks, 30);
    const uint64_t digest = harness_digest(headless_sim());
    headless_stop(NULL);
    return digest;
}

static void no_other_input_reaches_a_run(void **state)
{
    (void)state;
    assert_int_equal(digest_after_keys("fSoatbF]nyxMvz><hjIi"), digest_after_keys(NULL));
}

static void play_at_random(Random *random)
{
    static const char keys[] = "tttttbbF[]nNfyyxuUoR. Sz";
    const int col = random_below(random, 80), row = 2 + random_below(random, 20);
    const int choice = random_below(random, 8);
    if (choice < 3) {
        headless_press((Key)keys[random_below(random, (int)strlen(keys))]);
    } else if (choice < 7) {
        drag(col, row, clamp_int(col + random_below(random, 17) - 8, 0, 79),
             clamp_int(row + random_below(random, 7) - 3, 2, 22));
    } else {
        headless_click(col, row);
        dispatch_tick(&headless.session);
    }
}

static void random_play_never_breaks_a_rule(void **state)
{
    (void)state;
    static const char *const puzzles[] = {"wagon", "dominoes", "summit", "boiler", "siphon"};
    for (int i = 0; i < COUNT(puzzles); i++) {
        Random random = {(uint64_t)i + 1};
        start((Size){80, 24}, puzzles[i]);
        const Sim *sim = headless_sim();
        const uint64_t locked = design_locked_hash(&sim->document->design);
        int max_used = 0;
        for (int event = 0; event < 80; event++) {
            play_at_random(&random);
            assert_int_equal(design_locked_hash(&sim->document->design), locked);
            assert_int_not_equal(sim_puzzle_progress(sim)->outcome, OUTCOME_ILLEGAL);
            max_used = max_int(max_used, material_used());
        }
        char *text = harness_save(sim);
        Sim *saved = harness_open_saved(text, 80, 24);
        assert_true(max_used > 60);
        assert_int_equal(sim_built_in_puzzle(saved), sim_built_in_puzzle(sim));
        assert_int_equal(sim_puzzle_progress(saved)->material_used, material_used());
        harness_close(saved);
        free(text);
        headless_stop(NULL);
    }
}

int main(void)
{
#define TEST(name) cmocka_unit_test_teardown(name, headless_stop)
    const struct CMUnitTest tests[] = {
        TEST(the_task_the_target_and_the_budget_always_show_at_80x24),
        TEST(the_bar_hides_none_of_the_world),
        TEST(a_puzzle_is_played_with_clicks_alone),
        TEST(one_key_or_a_click_goes_back_to_the_start),
        TEST(a_failure_says_why),
        TEST(a_motor_is_reversed_by_f_and_set_without_selecting_it),
        TEST(clearing_keeps_the_tool_and_the_shape),
        TEST(the_help_has_only_what_applies_to_a_puzzle),
        TEST(leaving_a_puzzle_ends_its_pause_and_keeps_the_work),
        TEST(the_best_solution_can_be_opened_again),
        TEST(no_other_input_reaches_a_run),
        TEST(random_play_never_breaks_a_rule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
