/* Tests a puzzle's lines in a saved scene, its goals, and the rules that bind its player. */
#include "slosh/base/design_lock.h"
#include "slosh/base/text.h"
#include "slosh/sim/puzzles.h"
#include "support/check.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

#define HEAD "slosh scene 2\nmode sandbox\nscene none\nworld 120x72\n"
#define NAMED HEAD "puzzle test\ntask Do it.\n"
#define BALL "body 1 at 60,5\npart 2 iron disc 0,0 4,0\n"
#define FAR_GOAL "goal body 1 in 100,50 110,60\n"

static Sim *open_puzzle(const char *lines)
{
    char text[2048] = "";
    text_append(text, sizeof text, NAMED "%send\n", lines);
    return harness_open_saved(text, 80, 24);
}

/* The points are in design units, which here are those of the world. */
static void draw(Sim *sim, const char *tool, ShapeKind shape, Vec2 from, Vec2 to)
{
    sim->warnings.count = 0;
    sim->next_stroke_shape = shape;
    sim_choose_tool(sim, table_find(TABLE(sim->mode->tools, sim->mode->tool_count), tool));
    sim_press(sim, from, /* right_button */ false);
    sim_move(sim, to);
    sim_release(sim);
}

static void click(Sim *sim, const char *tool, Vec2 point)
{
    draw(sim, tool, SHAPE_FREEHAND, point, point);
}

static void assert_refused(const Sim *sim, uint64_t hash_before, const char *reason)
{
    assert_int_equal(sim->warnings.count, 1);
    assert_contains(sim->warnings.lines[0], reason);
    assert_int_equal(design_hash(&sim->document->design), hash_before);
}

static uint64_t hash_of(const Sim *sim)
{
    return design_hash(&sim->document->design);
}

static void mistakes_are_reported_with_their_line(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {HEAD "task Do it.\nallow wood 5\n" BALL FAR_GOAL, "5: this puzzle needs a line 'puzzle"},
        {HEAD "puzzle a\nallow wood 5\n" BALL FAR_GOAL, "5: this puzzle needs a line 'task"},
        {NAMED "allow wood 5\n", "5: this puzzle needs a line 'goal"},
        {NAMED BALL FAR_GOAL, "5: this puzzle needs a line 'allow"},
        {HEAD "puzzle two words\n", "5: a puzzle's name is one word"},
        {HEAD "puzzle ../up\n", "5: a puzzle's name is one word"},
        {NAMED "task Again.\n", "7: a puzzle has only one line 'task'"},
        {NAMED "hint A\033]0;x\007\n", "7: the sentence has a control character"},
        {NAMED "hint\n", "7: write a sentence after 'hint'"},
        {NAMED "hint a\nhint b\nhint c\nhint d\n", "10: a puzzle has at most 3 lines 'hint'"},
        {NAMED "allow wod 5\n", "7: sandbox has no tool 'wod'; did you mean 'wood'"},
        {NAMED "allow torch 1\n", "7: the tool torch builds nothing"},
        {NAMED "allow wood\n", "7: the amount is missing"},
        {NAMED "allow pin 1.5\n", "7: the amount must be a whole number"},
        {NAMED "allow wood 5\nallow wood 6\n", "8: wood is allowed twice"},
        {NAMED "goal water 5 in 0,0 9,9\n", "7: write 'over' or 'under'"},
        {NAMED "goal water over 5 0,0 9,9\n", "7: write 'over' or 'under'"},
        {NAMED "goal water over 5 in 0,0\n", "7: write a region as two corners"},
        {NAMED "goal water over 5 in 0,0 0,9\n", "7: the region has no area"},
        {NAMED "goal steam over 5 in 0,0 9,9\n", "7: a goal cannot measure steam"},
        {NAMED "goal body 1 near 0,0\n", "7: write 'in', 'intact' or 'turning'"},
        {NAMED "goal body 1 intact 150\n", "7: the percentage must be"},
        {NAMED "goal body 1 intact 90 for 2 s\n", "7: unexpected 's'"},
        {NAMED "allow wood 5\ngoal body 7 intact 90\n" BALL,
         "8: no locked body or part has the id 7"},
        {NAMED "allow wood 5\n" FAR_GOAL "unlocked " BALL,
         "8: no locked body or part has the id 1"},
        {NAMED "allow wood 5\ngoal body 1 intact 90 for 70\n" BALL,
         "8: this goal must hold for 70"},
        {NAMED "allow wood 5\ngoal body 1 in 0,90 9,99\n" BALL, "8: this goal's region is outside"},
        {NAMED "unlocked par 5\n", "7: 'par' cannot be unlocked"},
        {HEAD "unlocked " BALL, "5: 'unlocked' is only for a puzzle"},
        {"slosh scene 2\nmode ink\ntask Stir.\n", "3: a scene of ink cannot be a puzzle"},
        {NAMED "goal ball in 0,0 9,9\n", "7: a goal needs 'body ID', 'part ID' or a material"},
        {NAMED "stroke wall free 8,2 8,1\n", "7: the brush's radius, such as 1.5, is missing"},
        {NAMED "allow wood 5\n" BALL "end\n" FAR_GOAL, "11: this line 'goal' comes after"},
        {NAMED "allow wood 5\n" BALL FAR_GOAL "end\npar 5\n", "12: this line 'par' comes after"},
        {HEAD BALL "end\n" FAR_GOAL, "8: this line 'goal' comes after the line 'end'"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        char text[512] = "";
        Error error;
        text_append(text, sizeof text, "%send\n", cases[i][0]);
        assert_null(sim_check_saved(text, &error));
        if (strncmp(error.text, cases[i][1], strlen(cases[i][1])) != 0)
            fail_msg("'%s' is not '%s'", error.text, cases[i][1]);
    }
}

static void a_puzzle_and_its_locks_survive_saving(void **state)
{
    (void)state;
    Sim *sim =
        open_puzzle("tip Look.\nhint One.\nhint Two: 100% \"sure\".\nallow wood 90\n"
                    "allow wall 90\nallow pin 1\nno-build 0,60 20,72\npar 70\nwithin 9.5\n" BALL
                    "goal part 2 in 0,0 9,9 for 0\ngoal body 1 turning 2.5\n"
                    "goal oil under 3 in 1,2 3,4 for 2\ngoal body 1 intact 80\n"
                    "stroke wall line 1 0,30 20,30\nunlocked stroke wall line 2 90,30 99,30\n");
    draw(sim, "wood", SHAPE_LINE, vec2(60, 7), vec2(60, 25));
    click(sim, "pin", vec2(60, 25));
    char *text = harness_save(sim);
    assert_contains(text, "\nstroke wall line 1 0,30");
    assert_contains(text, "\nunlocked stroke wall line 2 90,30");
    assert_contains(text, "\n  unlocked part ");
    assert_contains(text, "\nunlocked pin ");
    assert_contains(text, "\nhint Two: 100% \"sure\".\n");
    Sim *again = harness_open_saved(text, 200, 50);
    char *text_again = harness_save(again);
    assert_string_equal(text, text_again);
    assert_int_equal(hash_of(again), hash_of(sim));
    assert_memory_equal(sim_puzzle(again)->goals, sim_puzzle(sim)->goals,
                        sizeof sim_puzzle(sim)->goals);
    free(text);
    free(text_again);
    harness_close(again);
    harness_close(sim);
}

static void an_ordinary_scene_has_nothing_locked(void **state)
{
    (void)state;
    Sim *sim = harness_open_saved(HEAD BALL "stroke wall line 1 0,30 20,30\nend\n", 80, 24);
    click(sim, "remove", vec2(60, 5));
    draw(sim, "remove", SHAPE_FREEHAND, vec2(10, 50), vec2(10, 20));
    assert_true(design_is_empty(&sim->document->design));
    assert_near(harness_probe(sim, "bodies") + harness_probe(sim, "solved"), 0, 0);
    harness_close(sim);
}

/* Returns the time at which the outcome was decided, after checking what it is. */
static double time_of_outcome(const char *lines, PuzzleOutcome expected)
{
    char text[1024] = "";
    text_append(text, sizeof text, "allow wood 5\nwithin 6\n%s", lines);
    Sim *sim = open_puzzle(text);
    while (sim_puzzle_progress(sim)->outcome == OUTCOME_UNDECIDED) {
        /* The main loop would stop ticking a world that claimed to be at rest. */
        assert_true(sim_seconds_until_change(sim) == 0);
        sim_tick(sim);
    }
    const double time = sim_time(sim);
    assert_int_equal(sim_puzzle_progress(sim)->outcome, expected);
    assert_near(harness_probe(sim, "solved"), expected == OUTCOME_SOLVED, 0);
    harness_close(sim);
    return time;
}

#define WHEEL "body 1 at 60,30\npart iron disc 0,0 6,0\nmotor body 1 0,0\nwith speed -20\n"
#define POOL "fill water box 0,0 120,5\n"
#define LOG_ON_FIRE                                                                \
    "body 1 at 60,8 fixed\npart wood line 1.2 -4,0 4,0\nbody at 60,3 fixed\npart " \
    "burner line 2.2 -4,0 4,0\n"

static void each_kind_of_goal_must_hold_for_its_time(void **state)
{
    (void)state;
    assert_near(time_of_outcome(BALL "goal body 1 in 50,0 70,9 for 5\n", OUTCOME_SOLVED), 5, 0.1);
    assert_between(time_of_outcome(BALL FAR_GOAL, OUTCOME_STOPPED), 1, 5);
    assert_near(time_of_outcome(WHEEL "goal body 1 turning 19 for 2\n", OUTCOME_SOLVED), 2, 0.3);
    assert_near(time_of_outcome(WHEEL "goal body 1 turning 21 for 2\n", OUTCOME_OUT_OF_TIME), 4,
                0.1);
    time_of_outcome(POOL "goal water over 280 in 0,0 60,20\n", OUTCOME_SOLVED);
    time_of_outcome(POOL "goal water under 320 in 0,0 60,20\n", OUTCOME_SOLVED);
    time_of_outcome(POOL "goal water over 320 in 0,0 60,20 for 6\n", OUTCOME_OUT_OF_TIME);
    time_of_outcome(POOL "goal water under 280 in 0,0 60,20 for 6\n", OUTCOME_OUT_OF_TIME);
    time_of_outcome(BALL "goal body 1 intact 100 for 2\n", OUTCOME_SOLVED);
    time_of_outcome(LOG_ON_FIRE "goal body 1 intact 80 for 6\n", OUTCOME_DAMAGED);
}

static void a_ball_that_only_falls_through_does_not_count(void **state)
{
    (void)state;
#define FALLING "body 1 at 60,60\npart wax disc 0,0 3,0\n"
    time_of_outcome(FALLING "goal body 1 in 50,20 70,40 for 0\n", OUTCOME_SOLVED);
    time_of_outcome(FALLING "goal body 1 in 50,20 70,40 for 1\n", OUTCOME_STOPPED);
}

static void all_goals_must_hold_together(void **state)
{
    (void)state;
    time_of_outcome(FALLING "goal body 1 in 50,40 70,70 for 0\ngoal body 1 in 50,0 70,9 for 0\n",
                    OUTCOME_STOPPED);
}

static void what_is_welded_to_a_subject_is_not_part_of_it(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow iron 900\ngoal body 1 in 70,0 120,30 for 0\nwithin 1\n" BALL);
    draw(sim, "iron", SHAPE_BOX, vec2(63, 2), vec2(115, 10));
    assert_near(harness_probe(sim, "bodies"), 1, 0);
    harness_run(sim, 1.5);
    assert_near(harness_probe(sim, "solved"), 0, 0);
    harness_close(sim);
}

static void use_is_counted_and_refunded(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow wood 100\nallow wall 200\nallow rope 50\nallow pin 1\n"
                           "allow water 300\n" BALL FAR_GOAL);
    const PuzzleProgress *progress;
    draw(sim, "wood", SHAPE_DISC, vec2(20, 40), vec2(25, 40));
    sim->brush_size = 0; /* a thin wall costs as much as one that is 3 thick */
    draw(sim, "wall", SHAPE_LINE, vec2(70, 30), vec2(100, 30));
    draw(sim, "rope", SHAPE_LINE, vec2(20, 60), vec2(60, 60));
    click(sim, "pin", vec2(20, 40));
    draw(sim, "water", SHAPE_DISC, vec2(20, 15), vec2(28, 15));
    progress = sim_puzzle_progress(sim);
    assert_near(progress->used[0], PI_F * 25, 3);
    assert_near(progress->used[1], 30 * 3 + PI_F * 1.5 * 1.5, 3);
    assert_near(progress->used[2], 40, 1);
    assert_int_equal(progress->used[3], 1);
    assert_near(progress->used[4], PI_F * 64, 10);
    assert_int_equal(progress->material_used, progress->used[0] + progress->used[1] +
                                                  progress->used[2] + 10 + progress->used[4]);
    draw(sim, "remove", SHAPE_FREEHAND, vec2(20, 70), vec2(20, 5));
    click(sim, "remove", vec2(80, 30));
    assert_near(harness_probe(sim, "used"), 0, 0);
    assert_near(harness_probe(sim, "bodies"), 1, 0);
    harness_close(sim);
}

static void the_budget_falls_during_a_stroke(void **state)
{
    (void)state;
    static const char *const tools[] = {"wood", "wall", "water", "rope"};
    for (int i = 0; i < COUNT(tools) * DRAWABLE_SHAPE_COUNT; i++) {
        Sim *sim = open_puzzle("allow wood 2000\nallow wall 2000\nallow water 2000\n"
                               "allow rope 2000\n" BALL FAR_GOAL);
        const int allowance = i / DRAWABLE_SHAPE_COUNT;
        sim->next_stroke_shape = (ShapeKind)(i % DRAWABLE_SHAPE_COUNT);
        harness_press(sim, tools[allowance], 0.4f, 0.6f);
        sim_move(sim, vec2(66, 52));
        const int estimate = 2000 - sim_allowance_left(sim, allowance);
        sim_release(sim);
        const int used = 2000 - sim_allowance_left(sim, allowance);
        assert_near(estimate, used, 0.08 * used);
        harness_close(sim);
    }
}

static void a_stroke_is_cut_short_where_it_would_break_a_rule(void **state)
{
    (void)state;
    static const struct {
        const char *tool, *reason;
        ShapeKind shape;
        Vec2 from, to;
        int min_used, max_used;
    } cases[] = {
        {"wood", "not enough wood", SHAPE_LINE, {10, 30}, {70, 30}, 95, 100},
        {"wood", "not enough wood", SHAPE_FREEHAND, {10, 30}, {70, 30}, 95, 100},
        {"wood", "not enough wood", SHAPE_BOX, {10, 20}, {70, 40}, 88, 100},
        {"wood", "not enough wood", SHAPE_DISC, {70, 40}, {90, 40}, 70, 100},
        {"water", "not enough water", SHAPE_LINE, {10, 30}, {70, 30}, 85, 100},
        {"rope", "not enough rope", SHAPE_LINE, {10, 30}, {70, 30}, 29, 30},
        /* These walls are about 3 wide, and have 20 and 40 units of room. */
        {"wall", "nothing may be built", SHAPE_LINE, {30, 30}, {30, 65}, 55, 75},
        {"wall", "locked", SHAPE_FREEHAND, {60, 49}, {60, 5}, 110, 135},
        {"wood", "locked", SHAPE_LINE, {60, 5}, {80, 5}, 35, 55},
    };
    Sim *sim = open_puzzle("allow wood 100\nallow wall 900\nallow water 100\nallow rope 30\n"
                           "no-build 0,50 40,72\n" BALL FAR_GOAL
                           "body 3 at 80,5\npart ice disc 0,0 4,0\n");
    const uint64_t hash = hash_of(sim), locked = design_locked_hash(&sim->document->design);
    for (int i = 0; i < COUNT(cases); i++) {
        draw(sim, cases[i].tool, cases[i].shape, cases[i].from, cases[i].to);
        assert_int_equal(sim->warnings.count, 1);
        assert_contains(sim->warnings.lines[0], "cut short: ");
        assert_contains(sim->warnings.lines[0], cases[i].reason);
        assert_between(sim_puzzle_progress(sim)->material_used, cases[i].min_used,
                       cases[i].max_used);
        assert_int_equal(design_locked_hash(&sim->document->design), locked);
        assert_non_null(sim_undo(sim));
        assert_int_equal(hash_of(sim), hash);
        assert_int_equal(sim->undo_stack.count, 0);
    }
    harness_close(sim);
}

static void a_stroke_that_is_cut_short_keeps_its_shape_and_width(void **state)
{
    (void)state;
    uint64_t hashes[2];
    for (int changes = 0; changes <= 1; changes++) {
        Sim *sim = open_puzzle("allow wall 150\n" BALL FAR_GOAL);
        sim_press(sim, vec2(20, 60), /* right_button */ false);
        sim_move(sim, vec2(20, 30));
        sim->brush_size += 3 * changes;
        sim->next_stroke_shape = changes ? SHAPE_BOX : SHAPE_FREEHAND;
        sim_move(sim, vec2(60, 30));
        sim_move(sim, vec2(60, 5)); /* into the ball, but the wall has run out before that */
        sim_release(sim);
        assert_contains(sim->warnings.lines[0], "cut short: there is not enough wall");
        hashes[changes] = hash_of(sim);
        harness_close(sim);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static void an_edit_that_changes_no_entry_leaves_no_trace(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow wall 150\nfill water box 0,0 40,20\n" BALL FAR_GOAL
                           "unlocked stroke wall line 2 10,40 30,40\n");
    const uint64_t hash = hash_of(sim), digest = harness_digest(sim);
    sim_choose_tool(sim, sim->mode->puzzle_rules.select_tool);
    sim_press(sim, vec2(20, 40), /* right_button */ false);
    for (int step = 0; step <= 60; step++)
        sim_move(sim, vec2(20, 10 + abs(step - 30)));
    sim_release(sim);
    sim_clear_selection(sim);
    assert_int_equal(hash_of(sim), hash);
    assert_int_equal(harness_digest(sim), digest);
    harness_close(sim);
}

static void a_subject_outlasts_what_burns_off_it(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow fabric 400\ngoal body 1 intact 90 for 8\n"
                           "body 1 at 60,1.5\npart iron line 1.1 -9,0 9,0\n"
                           "part burner disc 0,2.6 2.2,2.6\n");
    draw(sim, "fabric", SHAPE_LINE, vec2(55, 2), vec2(58, 30));
    draw(sim, "fabric", SHAPE_LINE, vec2(65, 2), vec2(62, 30));
    const double fabric = harness_probe(sim, "fabric");
    while (sim_puzzle_progress(sim)->outcome == OUTCOME_UNDECIDED)
        sim_tick(sim);
    assert_int_equal(sim_puzzle_progress(sim)->outcome, OUTCOME_SOLVED);
    assert_true(harness_probe(sim, "fabric") < fabric / 4);
    harness_close(sim);
}

static void a_knot_costs_rope(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow rope 100\n" BALL FAR_GOAL
                           "unlocked body at 20,20\npart knot disc 0,0 1.3,0\n");
    assert_between(sim_puzzle_progress(sim)->material_used, 4, 7);
    harness_close(sim);
}

static void a_copy_with_other_physics_is_not_the_built_in_puzzle(void **state)
{
    (void)state;
    static const char *const lines[] = {"", "set gravity 1.3\n", "world 150x72\n"};
    const char *original = puzzles_at(0)->text, *rest = strstr(original, "puzzle ");
    for (int i = 0; i < COUNT(lines); i++) {
        char text[4096] = "";
        text_append(text, sizeof text, "%.*s%s%s", (int)(rest - original), original, lines[i],
                    rest);
        Sim *sim = harness_open_saved(text, 80, 24);
        assert_int_equal(sim_built_in_puzzle(sim), i == 0 ? 0 : NO_PUZZLE);
        harness_close(sim);
    }
}

static void a_notice_tells_a_weld_from_a_near_miss(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow wood 200\nallow rope 200\n" BALL FAR_GOAL);
    draw(sim, "wood", SHAPE_LINE, vec2(60, 12), vec2(60, 20));
    assert_contains(sim->notice, "not welded");
    draw(sim, "wood", SHAPE_LINE, vec2(63, 5), vec2(70, 5));
    assert_contains(sim->notice, "welded to");
    draw(sim, "rope", SHAPE_LINE, vec2(40, 16), vec2(80, 16));
    assert_contains(sim->notice, "knotted there too");
    harness_close(sim);
}

static void an_edit_that_breaks_a_rule_is_undone(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow wood 100\nallow wall 900\nallow pin 1\nallow motor 1\n"
                           "no-build 0,50 40,72\n" BALL FAR_GOAL
                           "body 3 at 80,5\npart ice disc 0,0 4,0\npin body 3 0,0\n");
    click(sim, "pin", vec2(100, 40));
    const uint64_t hash = hash_of(sim);
    const int undo_count = sim->undo_stack.count;
    click(sim, "iron", vec2(20, 20));
    assert_refused(sim, hash, "does not allow that tool");
    click(sim, "pin", vec2(100, 20));
    assert_refused(sim, hash, "undone: there is not enough pin left");
    draw(sim, "wall", SHAPE_LINE, vec2(30, 55), vec2(30, 40));
    assert_refused(sim, hash, "undone: nothing may be built");
    draw(sim, "wall", SHAPE_LINE, vec2(60, 6), vec2(60, 20));
    assert_refused(sim, hash, "undone: that would cut or change a locked part");
    click(sim, "motor", vec2(80, 5));
    assert_refused(sim, hash, "locked");
    click(sim, "wood", vec2(60, 5));
    assert_refused(sim, hash, "cannot be drawn over");
    assert_int_equal(sim->undo_stack.count, undo_count);
    harness_close(sim);
}

static void locked_things_cannot_be_moved_removed_or_covered(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow wood 400\n" BALL FAR_GOAL "stroke wall line 2 10,30 40,30\n"
                           "fill water box 90,0 120,9\ntap at 100,40\n"
                           "rope world 10,60 world 40,60 10,60 40,60\npin world 70,50\n");
    static const Vec2 places[] = {{60, 5}, {20, 30}, {100, 4}, {100, 40}, {20, 60}, {70, 50}};
    const uint64_t hash = hash_of(sim);
    const double iron = harness_probe(sim, "iron");
    for (int i = 0; i < COUNT(places); i++) {
        draw(sim, "grab", SHAPE_FREEHAND, places[i], vec2(50, 45));
        assert_null(sim_describe_selection(sim));
        click(sim, "remove", places[i]);
        assert_int_equal(hash_of(sim), hash);
    }
    draw(sim, "wood", SHAPE_BOX, vec2(52, 2), vec2(68, 12));
    assert_true(harness_probe(sim, "wood") > 0);
    assert_near(harness_probe(sim, "iron"), iron, 0.03 * iron);
    click(sim, "remove", vec2(53, 11));
    assert_int_equal(hash_of(sim), hash);
    harness_close(sim);
}

static void a_wheel_on_a_locked_body_is_the_players(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow rubber 200\nallow motor 1\n" FAR_GOAL
                           "body 1 at 60,20\npart wood box -15,-3 15,3\n");
    const uint64_t locked = design_locked_hash(&sim->document->design);
    Setting settings[MAX_SETTINGS];
    draw(sim, "rubber", SHAPE_DISC, vec2(50, 18), vec2(56, 18));
    click(sim, "motor", vec2(50, 18));
    assert_near(harness_probe(sim, "bodies"), 2, 0);
    assert_int_equal(sim_list_settings(sim, settings), 1);
    assert_string_equal(settings[0].param->name, "speed");
    /* A setting that is changed while it runs sends it back to its start. */
    harness_run(sim, 0.5);
    sim_change_setting(sim, settings[0].param, -10);
    assert_int_equal(sim->ticks, 0);
    click(sim, "remove", vec2(50, 13.5f));
    assert_near(harness_probe(sim, "used"), 0, 0);
    assert_int_equal(design_locked_hash(&sim->document->design), locked);
    harness_close(sim);
}

static void a_file_that_passes_its_budget_cannot_be_won_until_it_is_mended(void **state)
{
    (void)state;
    Sim *sim = open_puzzle("allow wood 20\n" BALL "goal body 1 in 50,0 70,9 for 0\n"
                           "unlocked body at 20,5\npart wood disc 0,0 4,0\n"
                           "unlocked body at 35,5\npart stone disc 0,0 4,0\n");
    for (int i = 0; i <= 2; i++) {
        harness_run(sim, 0.2);
        assert_near(harness_probe(sim, "solved"), i == 2, 0);
        click(sim, "remove", vec2(20.0f + 15 * i, 5));
    }
    harness_close(sim);
}

static void a_changed_copy_is_not_the_built_in_puzzle(void **state)
{
    (void)state;
    for (int i = 0; i < puzzles_table().count; i++) {
        Sim *sim = harness_open_saved(puzzles_at(i)->text, 80, 24);
        char *text = harness_save(sim);
        Sim *saved = harness_open_saved(text, 80, 24);
        char *amount = strpbrk(strstr(text, "\nallow "), "0123456789");
        *amount = *amount == '9' ? '8' : '9';
        Sim *changed = harness_open_saved(text, 80, 24);
        assert_int_equal(sim_built_in_puzzle(saved), i);
        assert_int_equal(sim_built_in_puzzle(changed), NO_PUZZLE);
        assert_string_equal(sim_puzzle(sim)->task, puzzles_at(i)->task);
        assert_true(sim_puzzle(sim)->hint_count > 0);
        assert_int_equal(sim->warnings.count, 0);
        free(text);
        harness_close(sim);
        harness_close(saved);
        harness_close(changed);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_reported_with_their_line),
        cmocka_unit_test(a_puzzle_and_its_locks_survive_saving),
        cmocka_unit_test(an_ordinary_scene_has_nothing_locked),
        cmocka_unit_test(each_kind_of_goal_must_hold_for_its_time),
        cmocka_unit_test(a_ball_that_only_falls_through_does_not_count),
        cmocka_unit_test(all_goals_must_hold_together),
        cmocka_unit_test(what_is_welded_to_a_subject_is_not_part_of_it),
        cmocka_unit_test(use_is_counted_and_refunded),
        cmocka_unit_test(the_budget_falls_during_a_stroke),
        cmocka_unit_test(an_edit_that_breaks_a_rule_is_undone),
        cmocka_unit_test(a_stroke_is_cut_short_where_it_would_break_a_rule),
        cmocka_unit_test(a_notice_tells_a_weld_from_a_near_miss),
        cmocka_unit_test(a_stroke_that_is_cut_short_keeps_its_shape_and_width),
        cmocka_unit_test(an_edit_that_changes_no_entry_leaves_no_trace),
        cmocka_unit_test(a_knot_costs_rope),
        cmocka_unit_test(a_subject_outlasts_what_burns_off_it),
        cmocka_unit_test(a_copy_with_other_physics_is_not_the_built_in_puzzle),
        cmocka_unit_test(locked_things_cannot_be_moved_removed_or_covered),
        cmocka_unit_test(a_wheel_on_a_locked_body_is_the_players),
        cmocka_unit_test(a_file_that_passes_its_budget_cannot_be_won_until_it_is_mended),
        cmocka_unit_test(a_changed_copy_is_not_the_built_in_puzzle),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
