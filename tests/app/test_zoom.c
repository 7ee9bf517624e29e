/* Tests zooming and panning, without a terminal. */
#include "headless.h"
#include "slosh/app/pointer_input.h"
#include "slosh/base/random.h"
#include "slosh/ui/zoom.h"
#include "support/harness.h"

#include <stdio.h>
#include <string.h>

/* Returns the part of the world that is in view, in fractions of the world. */
static Box visible_fraction(void)
{
    const Viewport viewport = sim_viewport(headless_sim());
    return (Box){box_fraction(viewport.world, viewport.visible.lo),
                 box_fraction(viewport.world, viewport.visible.hi)};
}

static Vec2 world_point_at(int col, int row)
{
    pointer_track(&headless.session, &(Event){.col = col, .row = row});
    return pointer_world_point(&headless.session).position;
}

/* Returns the cells of the picture alone. The caller frees the display. */
static Cells draw_picture(Display *display)
{
    Error error;
    assert_true(display_draw(display, &headless.session, headless.render_options, NULL, &error));
    return display->cells;
}

/* Labels stay where they are on the screen, and so do the speckles that give an area a texture. */
static bool belongs_to_screen(const Cell *cell)
{
    const Sim *sim = headless_sim();
    const bool is_speckle = sim->mode->views[sim->choices.view].style == STYLE_FINE &&
                            cell->kind == CELL_SHAPE_GLYPH && !glyph_is_braille(cell->code);
    return cell->kind == CELL_LETTER || is_speckle;
}

/* Returns the share of cells that differ from the cell `cols` columns further left in `after`. A
 * few may, through rounding. */
static double share_not_shifted(Cells before, Cells after, int cols)
{
    const Size size = headless.session.picture_window.cells;
    int count = 0;
    for (int row = 0; row < size.h; row++) {
        for (int col = cols; col < size.w; col++) {
            const Cell *old = &cells_row(before, row)[col],
                       *shifted = &cells_row(after, row)[col - cols];
            count +=
                !cell_equal(old, shifted) && !belongs_to_screen(old) && !belongs_to_screen(shifted);
        }
    }
    return (double)count / (size.h * (size.w - cols));
}

static void assert_pan_shifts_picture(void)
{
    enum { COLS = 12 }; /* a multiple of the spacing of the water's arrows */
    Display before = {0}, after = {0};
    headless_sim()->camera = (Camera){.level = 2, .centre = {0.45f, 0.4f}};
    /* The pointer stays at one place in the world, as the view `cells` marks what is under it. */
    session_move_pointer(&headless.session, 40, 5);
    draw_picture(&before);
    zoom_pan_by_cells(&headless.session, COLS, 0);
    session_move_pointer(&headless.session, 40 - COLS, 5);
    const double share = share_not_shifted(before.cells, draw_picture(&after), COLS);
    if (share > 0.02)
        fail_msg("%s %s, view %d: %.2f of the cells did not pan", headless_sim()->mode->name,
                 sim_scene(headless_sim())->name, headless_sim()->choices.view, share);
    display_free(&before);
    display_free(&after);
}

static void every_scene_and_view_pans_as_one_picture(void **state)
{
    (void)state;
    Session *session = headless_start(80, "--seed 1");
    for (int mode = 0; mode < mode_count(); mode++) {
        assert_true(session_switch_mode(session, mode));
        for (int scene = 0; scene < mode_at(mode)->scene_count; scene++) {
            assert_true(session_start_scene(session, scene));
            session->paused = false;
            headless_run(0.1);
            session->paused = true;
            if (strcmp(mode_at(mode)->name, "tunnel") == 0)
                harness_set(headless_sim(), "gauges",
                            1); /* without the graph, which does not pan */
            for (int view = 0; view < mode_at(mode)->view_count; view++) {
                headless_sim()->choices.view = view;
                assert_pan_shifts_picture();
            }
        }
    }
}

/* Something must show at one of the places, which reach every corner of the world. */
static void assert_draws_when_zoomed(int level)
{
    const Size places = {3, 3};
    Display display = {0};
    int drawn = 0;
    for (int i = 0; i < places.w * places.h; i++) {
        headless_sim()->camera = (Camera){level, {i % 3 / 2.0f, (int)(i / 3) / 2.0f}};
        const Cells cells = draw_picture(&display);
        for (int k = 0; k < cells.size.w * cells.size.h; k++)
            drawn += cells.data[k].code != ' ' || cells.data[k].pen.bg != SGR_DEFAULT;
    }
    assert_true(drawn > 0);
    display_free(&display);
}

static void every_view_draws_zoomed_in_every_glyph_style(void **state)
{
    (void)state;
    Session *session = headless_start_sized((Size){41, 14}, "--seed 1");
    for (int mode = 0; mode < mode_count(); mode++) {
        assert_true(session_switch_mode(session, mode));
        headless_run(1);
        for (int view = 0; view < mode_at(mode)->view_count; view++) {
            headless_sim()->choices.view = view;
            for (session->glyph_style = 0; session->glyph_style < STYLE_COUNT;
                 session->glyph_style++)
                assert_draws_when_zoomed(1 + session->glyph_style % (CAMERA_LEVELS - 1));
        }
    }
}

static void looking_closer_does_not_change_any_simulation(void **state)
{
    for (int mode = 0; mode < mode_count(); mode++) {
        uint64_t digests[2];
        for (int is_zoomed = 0; is_zoomed <= 1; is_zoomed++) {
            char arguments[40];
            (void)snprintf(arguments, sizeof arguments, "%s --seed 1", mode_at(mode)->name);
            headless_start_sized((Size){40, 12}, arguments);
            headless_type(is_zoomed ? "zzz" : "");
            headless_run(3);
            digests[is_zoomed] = harness_digest(headless_sim());
            headless_stop(state);
        }
        assert_int_equal(digests[0], digests[1]);
    }
}

static void the_first_tool_of_every_mode_still_acts_at_full_zoom(void **state)
{
    for (int mode = 0; mode < mode_count(); mode++) {
        uint64_t digests[2];
        for (int drags = 0; drags <= 1; drags++) {
            char arguments[40];
            (void)snprintf(arguments, sizeof arguments, "%s --seed 1 --no-auto",
                           mode_at(mode)->name);
            headless_start(80, arguments);
            headless_sim()->camera = (Camera){CAMERA_LEVELS - 1, {0.5f, 0.35f}};
            for (int col = 20; col < 60; col += 4) {
                if (drags)
                    headless_mouse(col == 20 ? EVENT_PRESS : EVENT_DRAG, col, 12);
                headless_run(0.03);
            }
            digests[drags] = harness_digest(headless_sim());
            headless_stop(state);
        }
        assert_int_not_equal(digests[0], digests[1]);
    }
}

static void ctrl_wheel_zooms_at_the_mouse_and_the_plain_wheel_does_not(void **state)
{
    (void)state;
    Session *session = headless_start(80, "ink none");
    const Vec2 point = world_point_at(60, 5);
    Event wheel = {.kind = EVENT_WHEEL, .col = 60, .row = 5, .wheel_notches = 1};
    dispatch_event(session, &wheel);
    const int brush_size = headless_sim()->brush_size;
    assert_int_equal(headless_sim()->camera.level, 0);
    wheel.has_control = true;
    for (int i = 0; i < 10; i++)
        dispatch_event(session, &wheel);
    assert_int_equal(headless_sim()->brush_size, brush_size);
    assert_between(vec2_distance(world_point_at(60, 5), point) /
                       box_size(sim_world(headless_sim())).y,
                   0, 1.0 / 23 / 8);
    session->now += 10;
    assert_contains(headless_status_line(), "zoom 8x");
    assert_contains(headless_status_line(), "m menu");
    headless_type("ZZZZZ");
    assert_null(strstr(headless_status_line(), "zoom 1x"));
    assert_int_equal(camera_zoom(headless_sim()->camera), 1);
}

static void shift_arrows_and_a_middle_drag_pan_without_touching_the_world(void **state)
{
    (void)state;
    Session *session = headless_start(80, "fire none");
    headless_type("z");
    headless_press(KEY_SHIFT_RIGHT);
    assert_near(visible_fraction().lo.x, 0.25 + 0.5 / 8, 1e-4);
    const Vec2 held = world_point_at(40, 10);
    dispatch_event(session,
                   &(Event){.kind = EVENT_PRESS, .col = 40, .row = 10, .is_middle_button = true});
    headless_mouse(EVENT_DRAG, 45, 12);
    headless_mouse(EVENT_DRAG, 52, 14);
    headless_mouse(EVENT_RELEASE, 52, 14);
    assert_near(vec2_distance(world_point_at(52, 14), held), 0, 1e-4);
    assert_int_equal(headless_sim()->undo_stack.count, 0);
    assert_int_equal(headless_sim()->controls.arrow_key_counts[ARROW_RIGHT], 0);
}

static void the_keyboard_cursor_pushes_the_view_at_an_edge(void **state)
{
    (void)state;
    headless_start(80, "fire none");
    headless_type("zLLLL");
    assert_near(visible_fraction().lo.x, 0.25, 1e-4);
    headless_type("LLLLLLLLJJJJJJJJ");
    assert_near(visible_fraction().hi.x, 1, 1e-4);
    assert_near(visible_fraction().lo.y, 0, 1e-4);
}

static void the_map_pans_and_zooms_by_taps_and_drags(void **state)
{
    (void)state;
    const Session *session = headless_start(80, "fire none");
    assert_int_equal(zoom_map_rect(session).width, 0);
    headless_type("zzzzz");
    const UiRect map = zoom_map_rect(session);
    headless_mouse(EVENT_PRESS, map.col + 1, map.row + 1);
    assert_near(visible_fraction().lo.x, 0, 1e-4);
    assert_near(visible_fraction().hi.y, 1, 1e-4);
    assert_int_equal(cells_row(headless_draw(), map.row + 1)[map.col + 1].code,
                     CODEPOINT_UPPER_HALF);
    headless_mouse(EVENT_DRAG, 79, 20);
    headless_mouse(EVENT_RELEASE, 79, 20);
    assert_near(visible_fraction().hi.x, 1, 1e-4);
    assert_near(visible_fraction().lo.y, 0, 1e-4);
    headless_click_text(" - 8x");
    assert_true(headless_shows("- 6x +"));
    assert_int_equal(headless_sim()->undo_stack.count, 0);
    /* A drag that began in the picture goes on drawing under the map. */
    const Box before = visible_fraction();
    headless_mouse(EVENT_PRESS, 30, 3);
    headless_mouse(EVENT_DRAG, map.col + 2, 3);
    assert_near(visible_fraction().lo.x, before.lo.x, 0);
    assert_true(headless_sim()->button_down);
}

static const DesignShape *last_stroke(void)
{
    const Design *design = &headless_sim()->document->design;
    return &design->strokes[design->stroke_count - 1].shape;
}

static int edges_of_click(int col, int row)
{
    headless_click(col, row);
    return headless_sim()->document->design.points[last_stroke()->first_point].extends_to_edges;
}

static void the_brush_and_the_margin_for_edges_follow_the_zoom(void **state)
{
    (void)state;
    headless_start(80, "ink none --grid 320x184");
    headless_type("t");
    assert_int_equal(edges_of_click(1, 10), WORLD_EDGE_LEFT);
    const float radius = last_stroke()->brush_radii.y;
    headless_type("zzz");
    headless_press(KEY_SHIFT_LEFT);
    assert_int_equal(edges_of_click(1, 10), WORLD_EDGE_LEFT);
    assert_int_equal(edges_of_click(3, 10), 0);
    assert_near(last_stroke()->brush_radii.y, radius / 4, radius / 50);
    assert_near(headless_sim()->controls.pointer.zoom, 4, 0);
    /* The window's edge is not the world's. */
    headless_press(KEY_SHIFT_RIGHT);
    assert_int_equal(edges_of_click(0, 22), 0);
}

static void each_mode_keeps_its_zoom_and_neither_undo_nor_saving_does(void **state)
{
    (void)state;
    Session *session = headless_start(80, "fire none");
    Bytes unzoomed = {0}, zoomed = {0};
    headless_click(30, 10);
    session_write_scene(session, 0, &unzoomed);
    headless_type("zz2z1uUR");
    assert_int_equal(camera_zoom(headless_sim()->camera), 3);
    assert_int_equal(camera_zoom(session->sims[1].camera), 2);
    session_write_scene(session, 0, &zoomed);
    assert_int_equal(zoomed.size, unzoomed.size);
    assert_memory_equal(zoomed.data, unzoomed.data, zoomed.size);
    headless_type("+");
    assert_int_equal(camera_zoom(headless_sim()->camera), 1);
    bytes_free(&unzoomed);
    bytes_free(&zoomed);
}

static void the_positions_of_a_script_stay_fractions_of_the_world(void **state)
{
    (void)state;
    Session *session = headless_start(80, "fire none");
    headless_type("zzz");
    dispatch_script_event(session,
                          &(ScriptEvent){.input.kind = EVENT_PRESS, .position = {0.1f, 0.8f}});
    headless_press(KEY_SHIFT_RIGHT);
    const Vec2 fraction =
        box_fraction(sim_world(headless_sim()), headless_sim()->controls.pointer.position);
    assert_near(vec2_distance(fraction, vec2(0.1f, 0.8f)), 0, 1e-5);
}

static void both_zoomed_panes_give_the_value_at_the_same_point(void **state)
{
    (void)state;
    headless_start_sized((Size){80, 25}, "flow none --view split --no-auto");
    headless_type("zzi");
    headless_mouse(EVENT_PRESS, 50, 8);
    headless_run(0.3);
    headless_type(" ");
    const Sim *sim = headless_sim();
    const double pressure =
        mode_value_at(sim->mode, sim->state, &sim->mode->views[sim->choices.view],
                      (Inspection){sim->controls.pointer.position});
    assert_true(pressure > 0.01);
    headless_mouse(EVENT_RELEASE, 50, 8);
    headless_mouse(EVENT_HOVER, 50, 8 + 12);
    headless_draw();
    assert_near(headless.display.info_box.value_under_pointer, pressure, 1e-4);
    headless_type("i");
    assert_true(headless_shows("speed") && headless_shows("pressure"));
}

static void zoomed_text_is_spaced_out_and_then_drawn_large(void **state)
{
    (void)state;
    headless_start(80, "flow tests/app/data/paragraphs.txt --no-auto");
    assert_true(headless_shows("quick brown fox"));
    headless_type("z");
    assert_true(headless_shows("q u i c k   b r o w n   f o x"));
    headless_type("zz");
    assert_false(headless_shows("q   u"));
    assert_between(headless_count_drawn_cells(), 400, 1600);
}

/* The solver's cells are a little wider than the letters here. */
static void no_letter_is_lost_on_a_coarse_grid(void **state)
{
    (void)state;
    Session *session = headless_start(80, "flow tests/app/data/paragraphs.txt --no-auto");
    session_resize(session, (Size){80, 24}, 8.0f / 17);
    for (int line = 1; line <= 12; line++) {
        char text[80];
        (void)snprintf(text, sizeof text, "Line %d: a quick brown fox jumps over the lazy dog.",
                       line);
        assert_true(headless_shows(text));
    }
}

static Event random_event(Random *random, Size screen)
{
    static const char keys[] = "zzzZbbtTmM/iouUv \r\r\033\033dehjklHL]+c3678R";
    Event event = {.kind = (EventKind)random_below(random, EVENT_HOVER + 1),
                   .col = random_below(random, screen.w + 2),
                   .row = random_below(random, screen.h - 1)};
    if (event.kind == EVENT_KEY)
        event.key = random_below(random, 6)
                        ? (Key)keys[random_below(random, sizeof keys - 1)]
                        : KEY_SHIFT_LEFT + (Key)random_below(random, ARROW_COUNT);
    event.is_middle_button = random_below(random, 6) == 0;
    event.is_right_button = !event.is_middle_button && random_below(random, 6) == 0;
    event.has_control = random_below(random, 2);
    event.wheel_notches = event.kind == EVENT_WHEEL ? 2 * random_below(random, 2) - 1 : 0;
    return event;
}

static void no_input_or_resize_loses_sight_of_the_world(void **state)
{
    (void)state;
    Random random = {7};
    Session *session = headless_start_sized((Size){50, 16}, "flow --seed 1 --view split");
    for (int i = 0; i < 3000; i++) {
        const Event event = random_event(&random, session->screen_size);
        dispatch_event(session, &event);
        /* The test must not touch any file. */
        if (session->overlay.kind == OVERLAY_SAVE || session->overlay.kind == OVERLAY_OPEN)
            headless_press(KEY_ESCAPE);
        if (i % 200 == 0)
            session_resize(session,
                           (Size){10 + random_below(&random, 60), 4 + random_below(&random, 20)},
                           0.5f);
        if (i % 10 == 0)
            dispatch_tick(session);
        session->wants_quit = false;
        headless_draw();
        const Box shown = box_intersection(box_sized(1, 1), visible_fraction());
        const float max_zoom = sim_view(headless_sim())->inspector ? 16 : 8;
        assert_true(minf(box_size(shown).x, box_size(shown).y) > 0.96f / max_zoom);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(every_scene_and_view_pans_as_one_picture, headless_stop),
        cmocka_unit_test_teardown(every_view_draws_zoomed_in_every_glyph_style, headless_stop),
        cmocka_unit_test_teardown(looking_closer_does_not_change_any_simulation, headless_stop),
        cmocka_unit_test_teardown(the_first_tool_of_every_mode_still_acts_at_full_zoom,
                                  headless_stop),
        cmocka_unit_test_teardown(ctrl_wheel_zooms_at_the_mouse_and_the_plain_wheel_does_not,
                                  headless_stop),
        cmocka_unit_test_teardown(shift_arrows_and_a_middle_drag_pan_without_touching_the_world,
                                  headless_stop),
        cmocka_unit_test_teardown(the_keyboard_cursor_pushes_the_view_at_an_edge, headless_stop),
        cmocka_unit_test_teardown(the_map_pans_and_zooms_by_taps_and_drags, headless_stop),
        cmocka_unit_test_teardown(the_brush_and_the_margin_for_edges_follow_the_zoom,
                                  headless_stop),
        cmocka_unit_test_teardown(each_mode_keeps_its_zoom_and_neither_undo_nor_saving_does,
                                  headless_stop),
        cmocka_unit_test_teardown(the_positions_of_a_script_stay_fractions_of_the_world,
                                  headless_stop),
        cmocka_unit_test_teardown(both_zoomed_panes_give_the_value_at_the_same_point,
                                  headless_stop),
        cmocka_unit_test_teardown(zoomed_text_is_spaced_out_and_then_drawn_large, headless_stop),
        cmocka_unit_test_teardown(no_letter_is_lost_on_a_coarse_grid, headless_stop),
        cmocka_unit_test_teardown(no_input_or_resize_loses_sight_of_the_world, headless_stop),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
