/* Plays each built-in puzzle's solution, tests/puzzles/NAME.script, and plays it with nothing
 * built. The sanitized build leaves this program out, since its time all goes to the solvers. */
#include "headless.h"

#include "slosh/base/text.h"

/* Runs until the outcome is decided, and returns it. */
static PuzzleOutcome run_to_outcome(void)
{
    const Sim *sim = headless_sim();
    const double end = sim_puzzle(sim)->time_limit + 1;
    while (sim_puzzle_progress(sim)->outcome == OUTCOME_UNDECIDED &&
           headless.session.total_sim_time < end)
        dispatch_tick(&headless.session);
    return sim_puzzle_progress(sim)->outcome;
}

static Session *start(const char *name, Size window, int seed)
{
    char arguments[64] = "";
    text_append(arguments, sizeof arguments, "--puzzle %s --seed %d --script -", name, seed);
    return headless_start_sized(window, arguments);
}

/* A player has no `set`, and a mouse at 80x24 reaches only the middles of its cells. */
static void assert_is_what_a_player_can_do(Script script)
{
    enum { COLS = 80, PICTURE_ROWS = 21 };
    for (const ScriptEvent *event = script.events; event < script.events + script.count; event++) {
        assert_int_not_equal(event->kind, SCRIPT_EVENT_SET_PARAM);
        if (event->kind == SCRIPT_EVENT_INPUT &&
            (event->input.kind == EVENT_PRESS || event->input.kind == EVENT_DRAG)) {
            assert_near(fmodf(event->position.x * COLS, 1), 0.5, 0.01);
            assert_near(fmodf(event->position.y * PICTURE_ROWS, 1), 0.5, 0.01);
        }
    }
}

static void assert_solves(const char *name, Size window, int seed)
{
    char path[64] = "";
    Error error;
    Session *session = start(name, window, seed);
    text_append(path, sizeof path, "tests/puzzles/%s.script", name);
    assert_true(script_load(&session->script, &headless.settings.arena, path, headless_sim()->mode,
                            /* follow_pipe */ false, &error));
    assert_is_what_a_player_can_do(session->script);
    const PuzzleOutcome outcome = run_to_outcome();
    if (session->shown_warnings.count > 0)
        fail_msg("%s: %s", name, session->shown_warnings.lines[0]);
    if (outcome != OUTCOME_SOLVED)
        fail_msg("%s is not solved at %dx%d with seed %d", name, window.w, window.h, seed);
    assert_between(sim_puzzle_progress(headless_sim())->material_used, 1,
                   sim_puzzle(headless_sim())->par);
    headless_stop(NULL);
}

static void each_solution_makes_par_in_any_window_and_with_any_seed(void **state)
{
    (void)state;
    static const Size windows[] = {{80, 24}, {200, 50}, {50, 40}, {80, 24}};
    assert_true(puzzles_table().count >= 16);
    for (int i = 0; i < puzzles_table().count; i++)
        for (int run = 0; run < COUNT(windows); run++)
            assert_solves(puzzles_at(i)->name, windows[run], run + 1);
}

static void doing_nothing_fails(void **state)
{
    (void)state;
    for (int i = 0; i < puzzles_table().count; i++) {
        start(puzzles_at(i)->name, (Size){80, 24}, 1);
        headless_press(' ');
        const PuzzleOutcome outcome = run_to_outcome();
        if (outcome != OUTCOME_OUT_OF_TIME && outcome != OUTCOME_STOPPED &&
            outcome != OUTCOME_DAMAGED)
            fail_msg("%s ends with the outcome %d", puzzles_at(i)->name, outcome);
        headless_stop(NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(each_solution_makes_par_in_any_window_and_with_any_seed,
                                  headless_stop),
        cmocka_unit_test_teardown(doing_nothing_fails, headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
