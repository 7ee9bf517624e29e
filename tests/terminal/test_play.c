/* Tests the real program, driven by keys and mouse reports on a pty. */
#include "pty_session.h"
#include "slosh/base/text.h"

#include "slosh/mode.h"

#include <stdio.h>
#include <string.h>

/* Button codes in mouse reports. */
enum { LEFT = 0, MIDDLE = 1, RIGHT = 2, CONTROL = 16, DRAG = 32, HOVER = 35, WHEEL_UP = 64 };

static void quit(PtySession *session)
{
    pty_type(session, "q");
    assert_int_equal(pty_wait_for_job(session), 0);
    pty_assert_restored(session);
    pty_close(session);
}

static void number_keys_switch_modes(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "exec slosh");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire hearth"));
    for (int i = mode_count() - 1; i >= 0; i--) {
        pty_type(&session, (char[]){mode_key(i), 0});
        pty_wait_until(&session, pty_status_starts_with(&session, mode_at(i)->name));
        pty_wait_until(&session, pty_count_drawn_cells(&session) > 20);
        const uint64_t first = pty_screen_digest(&session);
        pty_wait_until(&session, pty_screen_digest(&session) != first);
    }
    pty_type(&session, "\t+");
    pty_wait_until(&session, pty_status_starts_with(&session, "water ramp"));
    pty_type(&session, "\033[Z");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire hearth"));
    pty_type(&session, "2");
    pty_wait_until(&session, pty_status_starts_with(&session, "water ramp"));
    quit(&session);
}

static bool is_drawn(const PtySession *session, int col, int row)
{
    const Cell cell = emulator_cell(&session->emulator, col, row);
    return cell.code != ' ' || cell.pen.bg != SGR_DEFAULT;
}

/* Any digit of these mouse reports would switch modes if it were taken for a key. */
static void a_click_lands_on_its_cell(void **state)
{
    (void)state;
    PtySession session = {.size = {240, 60}};
    pty_start_slosh(&session, "fire", "none --set cooling=8 --set sparks=0 --set turbulence=0");
    pty_type(&session, "[[[");
    pty_wait_until(&session, pty_shows(&session, "brush 1"));
    pty_wait_until(&session,
                   !pty_shows(&session, "brush 1") && pty_count_drawn_cells(&session) == 0);
    pty_send_mouse(&session, LEFT, 231, 42, 'M');
    pty_send_mouse(&session, LEFT, 231, 42, 'm');
    /* What is painted stays when the click's ring and flare have gone. */
    pty_wait_until(&session, is_drawn(&session, 231, 42) && !is_drawn(&session, 231, 44) &&
                                 !is_drawn(&session, 228, 42) && !is_drawn(&session, 234, 42));
    pty_type(&session, "\r"); /* the cursor appears where the pointer was */
    pty_wait_until(&session, emulator_cell(&session.emulator, 231, 42).code == '+');
    pty_send_mouse(&session, RIGHT, 231, 42, 'M');
    pty_send_mouse(&session, RIGHT, 231, 42, 'm');
    pty_wait_until(&session, pty_count_drawn_cells(&session) == 0);
    assert_true(pty_status_starts_with(&session, "fire none"));
    quit(&session);
}

static bool corner_is_drawn(const PtySession *session)
{
    for (int row = 0; row < 3; row++)
        for (int col = 2; col < 9; col++)
            if (is_drawn(session, col, row))
                return true;
    return false;
}

static void a_drag_moves_the_cloth(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "cloth", "sheet --no-auto");
    pty_wait_until(&session, pty_count_drawn_cells(&session) > 100);
    assert_false(corner_is_drawn(&session));
    pty_send_mouse(&session, LEFT, 35, 10, 'M');
    for (int step = 1; step <= 10; step++)
        pty_send_mouse(&session, LEFT + DRAG, 35 - 3 * step, 10 - 9 * step / 10, 'M');
    pty_wait_until(&session, corner_is_drawn(&session));
    quit(&session);
}

static void the_keyboard_alone_can_paint(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "fire", "none --no-mouse --set sparks=0");
    assert_false(session.emulator.mouse_reporting);
    pty_type(&session, "dLLLd");
    pty_wait_until(&session, is_drawn(&session, 42, 11) && is_drawn(&session, 60, 11));
    assert_false(is_drawn(&session, 20, 11));
    quit(&session);
}

static void paused_it_sends_nothing_and_sleeps(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "fire", "");
    pty_type(&session, "i ");
    pty_wait_until(&session, pty_shows(&session, "paused") && pty_shows(&session, "fps"));
    pty_wait_for_silence(&session);
    const size_t sent = session.output.size;
    const long wakes = pty_read_proc_status(&session, "voluntary_ctxt_switches");
    const uint64_t still = pty_screen_digest(&session);
    pty_run_for(&session, 0.5);
    assert_int_equal(session.output.size, sent);
    assert_int_equal(pty_read_proc_status(&session, "voluntary_ctxt_switches"), wakes);
    pty_type(&session, ".");
    pty_wait_until(&session, pty_screen_digest(&session) != still);
    quit(&session);
}

static uint64_t picture_when_paused(const char *options)
{
    PtySession session = {0};
    command_write_file("pause", "0.5 key Space\n");
    pty_start(&session, "exec slosh --seed 7 --script pause %s", options);
    pty_wait_until(&session, pty_shows(&session, "paused"));
    pty_wait_for_silence(&session);
    const uint64_t digest = pty_screen_digest(&session);
    quit(&session);
    return digest;
}

static void neither_link_nor_frame_rate_changes_the_final_picture(void **state)
{
    (void)state;
    const uint64_t exact = picture_when_paused("");
    assert_int_equal(picture_when_paused("--bandwidth 100k"), exact);
    assert_int_equal(picture_when_paused("--fps 5"), exact);
    assert_int_not_equal(picture_when_paused("--seed 8"), exact);
}

static void help_names_every_mode_and_escape_only_closes_it(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "fire", "--bandwidth 64k");
    pty_type(&session, "?");
    for (int i = 0; i < mode_count(); i++) {
        char label[32] = "";
        text_append(label, sizeof label, "%c %s", mode_key(i), mode_at(i)->name);
        pty_wait_until(&session, pty_shows(&session, label));
    }
    pty_type(&session, "\033");
    pty_wait_until(&session, !pty_shows(&session, "slosh help"));
    pty_type(&session, "\033");
    pty_run_for(&session, 0.2);
    assert_false(session.has_status);
    quit(&session);
}

static void changes_in_the_panel_are_printed_as_a_command(void **state)
{
    (void)state;
    PtySession session = {.size = {64, 16}};
    pty_start_slosh(&session, "fire", "ring");
    pty_type(&session, "o\033[C\033[C\033[B\033[D");
    pty_wait_until(&session, pty_shows(&session, "0.95"));
    pty_send_mouse(&session, WHEEL_UP, 50, 3, 'M');
    pty_wait_until(&session, pty_shows(&session, "> wind"));
    pty_resize(&session, 100, 16);
    pty_type(&session, "q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_wait_until(&session, pty_shows(&session, "slosh fire ring --set cooling=1.2 "
                                                 "--set intensity=0.95 --set wind=0.1"));
    pty_close(&session);
}

static void a_resize_keeps_what_was_painted(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "fire", "none --set sparks=0");
    pty_send_mouse(&session, LEFT, 20, 18, 'M');
    pty_send_mouse(&session, LEFT, 20, 18, 'm');
    pty_wait_until(&session, is_drawn(&session, 20, 18));
    pty_resize(&session, 1, 1);
    pty_run_for(&session, 0.2);
    pty_resize(&session, 160, 47);
    pty_wait_until(&session,
                   pty_status_starts_with(&session, "fire none") && is_drawn(&session, 41, 37));
    assert_false(is_drawn(&session, 120, 37));
    quit(&session);
}

static void a_piped_scene_is_legible_and_restarts(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "printf '\\033]0;title\\007\\033[31mhello   there\\n' | slosh fire -");
    pty_wait_until(&session, pty_shows(&session, "hello   there"));
    pty_send_mouse(&session, RIGHT, 30, 16, 'M');
    pty_send_mouse(&session, RIGHT + DRAG, 50, 16, 'M');
    pty_wait_until(&session, !pty_shows(&session, "hello"));
    pty_type(&session, "r");
    pty_wait_until(&session, pty_shows(&session, "hello   there"));
    assert_false(pty_was_sent(&session, "title"));
    quit(&session);
}

static void a_file_name_stays_text(void **state)
{
    (void)state;
    PtySession session = {0};
    command_write_file("\033]0;x\a.txt", "hi\n");
    pty_start(&session, "exec slosh fire ./?]0*.txt");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire \\x1b]0;x\\x07.txt"));
    assert_false(pty_was_sent(&session, "\033]0;"));
    quit(&session);
}

static void a_screensaver_cycles_until_any_key(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "exec slosh --cycle 1");
    pty_wait_until(&session, pty_status_starts_with(&session, "flow"));
    quit(&session);

    session = (PtySession){0};
    pty_start(&session, "exec slosh --screensaver");
    pty_wait_until(&session, pty_count_drawn_cells(&session) > 100);
    assert_false(pty_shows(&session, "help"));
    pty_type(&session, "x");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_assert_restored(&session);
    pty_close(&session);
}

static void moving_the_mouse_ends_a_screensaver(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "exec slosh --screensaver");
    pty_wait_until(&session, pty_was_sent(&session, "\033[?1003h"));
    /* A first report only gives the mouse's position, as when the window opens under it. */
    pty_send_mouse(&session, HOVER, 5, 5, 'M');
    pty_send_mouse(&session, HOVER, 5, 5, 'M');
    pty_run_for(&session, 0.5);
    assert_false(pty_was_sent(&session, "\033[?1003l"));
    pty_send_mouse(&session, HOVER, 6, 5, 'M');
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_assert_restored(&session);
    pty_close(&session);
}

static void the_tunnel_says_what_is_modelled_but_not_in_a_screensaver(void **state)
{
    (void)state;
    static CommandOutput printed;
    assert_int_equal(command_run(&printed, "slosh tunnel wing --seconds 0 --print frame"), 0);
    assert_contains(printed.out, "calibrated  drag");
    assert_int_equal(command_run(&printed, "slosh tunnel car --seconds 0 --print frame"), 0);
    assert_contains(printed.out, "modelled");
    assert_int_equal(
        command_run(&printed, "slosh tunnel wing --set re=1000 --seconds 0 --print frame"), 0);
    assert_contains(printed.out, "Re 1000  drag");

    PtySession session = {0};
    pty_start(&session, "exec slosh --screensaver tunnel wing");
    pty_wait_until(&session, pty_count_drawn_cells(&session) > 300);
    pty_run_for(&session, 0.3);
    assert_false(pty_shows(&session, "drag"));
    pty_close(&session);
}

static void the_info_box_follows_the_pointer_and_avoids_the_body(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "tunnel", "--view speed --set gauges=0");
    pty_type(&session, " i");
    pty_wait_until(&session, pty_was_sent(&session, "\033[?1003h"));
    pty_send_mouse(&session, HOVER, 11, 11, 'M'); /* on the cylinder */
    pty_wait_until(&session, pty_shows(&session, "at the pointer           -"));
    pty_send_mouse(&session, HOVER, 0, 1, 'M');
    pty_wait_until(&session, pty_shows(&session, "at the pointer        1.0"));
    assert_true(pty_shows(&session, "                    ┌"));
    pty_type(&session, "i "); /* a pause needs hover too */
    pty_wait_until(&session, pty_was_sent(&session, "\033[?1003l\033[?1000h"));
    pty_type(&session, "iq");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_assert_restored(&session);
    pty_close(&session);
}

static void the_mouse_zooms_pans_and_draws_with_two_taps(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start_slosh(&session, "ink", "none");
    pty_send_mouse(&session, CONTROL + WHEEL_UP, 40, 12, 'M');
    pty_wait_until(&session, pty_shows(&session, "zoom 2x"));
    pty_type(&session, "tb");
    pty_wait_until(&session, pty_shows(&session, "shape line"));
    assert_false(pty_was_sent(&session, "\033[?1003h"));
    pty_send_mouse(&session, LEFT, 30, 12, 'M');
    pty_send_mouse(&session, LEFT, 30, 12, 'm');
    pty_wait_until(&session, pty_was_sent(&session, "\033[?1003h"));
    pty_send_mouse(&session, MIDDLE, 30, 16, 'M');
    pty_send_mouse(&session, DRAG + MIDDLE, 35, 16, 'M');
    pty_send_mouse(&session, MIDDLE, 35, 16, 'm');
    pty_type(&session, "\033[1;2C");
    /* The drag has moved the first point right by 5 columns, and Shift-Right left by 10. */
    pty_wait_until(&session, emulator_cell(&session.emulator, 25, 12).code == '1');
    pty_send_mouse(&session, LEFT, 60, 12, 'M');
    pty_send_mouse(&session, LEFT, 60, 12, 'm');
    pty_wait_until(&session, pty_was_sent(&session, "\033[?1003l\033[?1000h"));
    pty_type(&session, "u");
    pty_wait_until(&session, pty_shows(&session, "undid the stroke"));
    quit(&session);
}

static void under_timeout_in_a_script_it_plays_and_gives_the_terminal_back(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "timeout 100 slosh; echo back; read word; echo got $word");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire"));
    pty_type(&session, "q");
    pty_wait_until(&session, pty_shows(&session, "back"));
    pty_type(&session, "this\n");
    pty_wait_until(&session, pty_shows(&session, "got this"));
    pty_close(&session);
}

/* su -c starts its command in a session of its own, which no SIGWINCH reaches. */
static void a_resize_is_seen_without_a_signal(void **state)
{
    (void)state;
    PtySession session = {0};
    pty_start(&session, "exec setsid -w slosh fire none --seconds 100");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire"));
    pty_wait_for_silence(&session);
    pty_resize(&session, 100, 30);
    pty_wait_until(&session, pty_status_starts_with(&session, "fire"));
    quit(&session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(number_keys_switch_modes),
        cmocka_unit_test(a_click_lands_on_its_cell),
        cmocka_unit_test(a_drag_moves_the_cloth),
        cmocka_unit_test(the_keyboard_alone_can_paint),
        cmocka_unit_test(paused_it_sends_nothing_and_sleeps),
        cmocka_unit_test(neither_link_nor_frame_rate_changes_the_final_picture),
        cmocka_unit_test(help_names_every_mode_and_escape_only_closes_it),
        cmocka_unit_test(changes_in_the_panel_are_printed_as_a_command),
        cmocka_unit_test(a_resize_keeps_what_was_painted),
        cmocka_unit_test(a_piped_scene_is_legible_and_restarts),
        cmocka_unit_test(a_file_name_stays_text),
        cmocka_unit_test(a_screensaver_cycles_until_any_key),
        cmocka_unit_test(moving_the_mouse_ends_a_screensaver),
        cmocka_unit_test(the_tunnel_says_what_is_modelled_but_not_in_a_screensaver),
        cmocka_unit_test(the_mouse_zooms_pans_and_draws_with_two_taps),
        cmocka_unit_test(the_info_box_follows_the_pointer_and_avoids_the_body),
        cmocka_unit_test(under_timeout_in_a_script_it_plays_and_gives_the_terminal_back),
        cmocka_unit_test(a_resize_is_seen_without_a_signal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
