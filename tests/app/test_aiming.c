/* Tests the previews of what a click will do, and strokes that are made with two taps. */
#include "headless.h"
#include "slosh/app/pointer_input.h"

#include <string.h>

static int stroke_count(void)
{
    return headless_sim()->document->design.stroke_count;
}

/* Stops the session, and returns its design's hash. */
static uint64_t finish(void)
{
    const uint64_t hash = design_hash(&headless_sim()->document->design);
    assert_true(sim_is_unsaved(headless_sim()));
    assert_int_equal(headless_sim()->undo_stack.count, 1);
    headless_stop(NULL);
    return hash;
}

static void drag(int from_col, int from_row, int to_col, int to_row)
{
    headless_mouse(EVENT_PRESS, from_col, from_row);
    headless_mouse(EVENT_DRAG, to_col, to_row);
    headless_mouse(EVENT_RELEASE, to_col, to_row);
}

static void start(const char *arguments, const char *keys)
{
    headless_start(80, arguments);
    headless_type(keys);
}

static void two_taps_make_what_a_drag_makes_as_one_stroke(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"ink none", "tb"},
                                           {"ink none", "tbb"},
                                           {"ink none", "tbbb"},
                                           {"sandbox none", " bb"},
                                           {"sandbox none", " /rope\r"}};
    for (int i = 0; i < COUNT(cases); i++) {
        start(cases[i][0], cases[i][1]);
        drag(20, 15, 36, 10);
        const uint64_t dragged = finish();
        start(cases[i][0], cases[i][1]);
        headless_click(20, 15);
        assert_int_equal(headless_sim()->undo_stack.count, 0);
        assert_true(headless_shows("now tap the"));
        assert_int_equal(cells_row(headless_draw(), 15)[20].code, '1');
        headless_click(36, 10);
        assert_false(headless_shows("now tap the"));
        assert_int_equal(finish(), dragged);
    }
}

static void a_second_tap_on_the_same_cell_is_a_single_click(void **state)
{
    (void)state;
    start("ink none", "tb");
    sim_press(headless_sim(),
              cell_centre(sim_viewport(headless_sim()).visible, (Size){80, 23}, 20, 7), false);
    sim_release(headless_sim());
    const uint64_t clicked = finish();
    start("ink none", "tb");
    headless_click(20, 15);
    headless_click(20, 15);
    assert_int_equal(finish(), clicked);
}

static void the_keyboard_cursor_marks_both_points(void **state)
{
    (void)state;
    start("ink none", "tbdLLkd");
    const uint64_t dragged = finish();
    start("ink none", "tb\rLLk\r");
    assert_int_equal(finish(), dragged);
}

static void the_first_point_stays_in_the_world_through_a_zoom_and_a_pan(void **state)
{
    (void)state;
    start("ink none", "tb");
    headless_click(20, 15);
    const Vec2 first = pointer_world_point(&headless.session).position;
    headless_type("zzz");
    for (int i = 0; i < 12; i++)
        headless_press(KEY_SHIFT_RIGHT);
    headless_click(20, 15);
    const Design *design = &headless_sim()->document->design;
    assert_int_equal(design->stroke_count, 1);
    const DesignPoint *points = &design->points[design->strokes[0].shape.first_point];
    assert_near(vec2_distance(design_to_world(design, points[0].position), first), 0, 1e-3);
    assert_near(points[1].position.x - points[0].position.x, 12 / 8.0 / 4, 0.01);
}

static void a_first_tap_is_cancelled_without_a_trace(void **state)
{
    static const char *const keys[] = {"\033", "u", "tT", "+-t", "16", "bbbb", "r"};
    for (int i = 0; i < COUNT(keys); i++) {
        start("ink none", "tb");
        drag(5, 5, 15, 5);
        headless_click(20, 15);
        assert_true(pointer_wants_hover(&headless.session));
        headless_type(keys[i]);
        assert_int_equal(headless.session.first_tap.phase, TAP_NONE);
        assert_false(pointer_wants_hover(&headless.session));
        assert_false(headless_shows("now tap the"));
        assert_int_equal(stroke_count(), strpbrk(keys[i], "+r") ? 0 : 1);
        headless_stop(state);
    }
}

static void a_first_tap_can_be_cancelled_by_tapping(void **state)
{
    (void)state;
    static const char *const buttons[] = {"2nd point?", "cancel point"};
    start("sandbox none", "b");
    for (int i = 0; i < COUNT(buttons); i++) {
        headless_click(20, 15);
        headless_click_text(buttons[i]);
        assert_int_equal(headless.session.first_tap.phase, TAP_NONE);
        assert_false(headless_shows(buttons[i]));
    }
    assert_int_equal(headless_sim()->undo_stack.count, 0);
}

static void a_script_draws_at_once_and_so_does_a_freehand_tool(void **state)
{
    (void)state;
    start("ink none", "t");
    headless_click(20, 15);
    assert_int_equal(stroke_count(), 1);
    headless_type("b");
    dispatch_script_event(&headless.session,
                          &(ScriptEvent){.input.kind = EVENT_PRESS, .position = {0.5f, 0.5f}});
    dispatch_script_event(&headless.session, &(ScriptEvent){.input.kind = EVENT_RELEASE});
    assert_int_equal(stroke_count(), 2);
}

/* Returns how many cells of a row are drawn on, once notices and animations are over. */
static int drawn_width(int row)
{
    headless.session.now += 10;
    const Cells cells = headless_draw();
    int count = 0;
    for (int col = 0; col < 60; col++) /* left of the map */
        count += cells_row(cells, row)[col].code != ' ' ||
                 cells_row(cells, row)[col].pen.bg != SGR_DEFAULT;
    return count;
}

/* Returns the columns from the first drawn cell of a row to the last. */
static int drawn_span(int row)
{
    headless.session.now += 10;
    const Cell *line = cells_row(headless_draw(), row);
    int first = -1, last = -2;
    for (int col = 0; col < 60; col++) {
        if (line[col].code != ' ' || line[col].pen.bg != SGR_DEFAULT) {
            first = first < 0 ? col : first;
            last = col;
        }
    }
    return last - first + 1;
}

static void the_hovering_brush_is_as_wide_as_its_mark_at_any_zoom(void **state)
{
    static const char *const keys[] = {" t]]]]", " t]]]]zz",
                                       " t[[[zzzzz" /* finer than the grid */};
    for (int i = 0; i < COUNT(keys); i++) {
        start("ink none --grid 320x184", keys[i]);
        assert_int_equal(drawn_span(11), 0);
        headless_mouse(EVENT_HOVER, 30, 11);
        const int previewed = drawn_span(11);
        assert_between(previewed, 3, 9);
        headless_click(30, 11);
        headless_type(" ");
        assert_near(drawn_span(11), previewed, 2);
        headless_stop(state);
    }
}

static void a_dragged_line_is_as_thick_as_it_will_be(void **state)
{
    (void)state;
    start("ink none", "t]]]]b");
    headless_mouse(EVENT_PRESS, 30, 4);
    headless_mouse(EVENT_DRAG, 30, 18);
    const int previewed = drawn_width(11);
    assert_between(previewed, 6, 9);
    headless_mouse(EVENT_RELEASE, 30, 18);
    assert_near(drawn_width(11), previewed, 1);
}

static void hover_is_wanted_and_shown_only_when_it_helps(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "tunnel none --view vorticity --set gauges=0");
    assert_false(pointer_wants_hover(session));
    headless_type(" ");
    assert_true(pointer_wants_hover(session));
    const int without_brush = headless_count_drawn_cells();
    headless_mouse(EVENT_HOVER, 30, 11);
    assert_true(headless_count_drawn_cells() > without_brush);
    headless_type("T"); /* the tool that moves the body has no brush */
    headless.session.now += 10;
    assert_int_equal(headless_count_drawn_cells(), without_brush);
    headless_type("t  "); /* the mouse may have moved, unreported, while time ran */
    assert_int_equal(headless_count_drawn_cells(), without_brush);
}

static Pointer previewed_pointer, ended_pointer;

static void record_preview(const void *state, const Pointer *pointer, Picture *picture)
{
    (void)state;
    (void)picture;
    previewed_pointer = *pointer;
}

static void record_end(void *state, const Pointer *pointer)
{
    (void)state;
    ended_pointer = *pointer;
}

static void a_tool_previews_its_own_click_drag_and_second_tap(void **state)
{
    (void)state;
    static const Tool spring = {"spring",
                                "join two points",
                                .edit_kind = EDIT_FREEHAND,
                                .brush_scale = 0.5f,
                                .on_stroke_end = record_end,
                                .adds_own_design_entries = true,
                                .joins_two_points = true,
                                .draw_preview = record_preview};
    static Mode mode;
    start("ink none --grid 320x184", " z");
    mode = *headless_sim()->mode;
    mode.tools = &spring;
    mode.tool_count = 1;
    mode.right_button_tool = 0;
    headless_sim()->mode = &mode;

    headless_mouse(EVENT_HOVER, 20, 15);
    assert_int_equal(drawn_width(15), 0);
    const Vec2 first = previewed_pointer.position;
    assert_false(previewed_pointer.down);
    assert_near(previewed_pointer.zoom, 2, 0);
    assert_near(previewed_pointer.radius, sim_brush_radius(headless_sim()), 0);
    assert_near(previewed_pointer.brush_radii.x, previewed_pointer.radius / 2, 1e-6);
    for (int uses_taps = 0; uses_taps <= 1; uses_taps++) {
        headless_mouse(EVENT_PRESS, 20, 15);
        if (uses_taps)
            headless_mouse(EVENT_RELEASE, 20, 15);
        headless_mouse(uses_taps ? EVENT_HOVER : EVENT_DRAG, 40, 15);
        previewed_pointer = ended_pointer = (Pointer){0};
        headless_draw();
        assert_true(previewed_pointer.down);
        assert_near(vec2_distance(previewed_pointer.previous, first), 0, 0);
        assert_true(previewed_pointer.position.x > first.x);
        if (uses_taps)
            headless_mouse(EVENT_PRESS, 40, 15);
        headless_mouse(EVENT_RELEASE, 40, 15);
        assert_near(vec2_distance(ended_pointer.previous, first), 0, 0);
        assert_near(vec2_distance(ended_pointer.position, previewed_pointer.position), 0, 0);
        assert_near(ended_pointer.zoom, 2, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(two_taps_make_what_a_drag_makes_as_one_stroke, headless_stop),
        cmocka_unit_test_teardown(a_second_tap_on_the_same_cell_is_a_single_click, headless_stop),
        cmocka_unit_test_teardown(the_keyboard_cursor_marks_both_points, headless_stop),
        cmocka_unit_test_teardown(the_first_point_stays_in_the_world_through_a_zoom_and_a_pan,
                                  headless_stop),
        cmocka_unit_test_teardown(a_first_tap_is_cancelled_without_a_trace, headless_stop),
        cmocka_unit_test_teardown(a_first_tap_can_be_cancelled_by_tapping, headless_stop),
        cmocka_unit_test_teardown(a_script_draws_at_once_and_so_does_a_freehand_tool,
                                  headless_stop),
        cmocka_unit_test_teardown(the_hovering_brush_is_as_wide_as_its_mark_at_any_zoom,
                                  headless_stop),
        cmocka_unit_test_teardown(a_dragged_line_is_as_thick_as_it_will_be, headless_stop),
        cmocka_unit_test_teardown(hover_is_wanted_and_shown_only_when_it_helps, headless_stop),
        cmocka_unit_test_teardown(a_tool_previews_its_own_click_drag_and_second_tap, headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
