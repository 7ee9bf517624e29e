/* Any terminal type, locale and background gets a fire made only of what it can show. */
#include "session.h"

#include "slosh/table.h"

typedef struct {
    Depth depth; /* the deepest in use */
    bool unicode;
    int dark; /* cells with a dark background */
} Seen;

static Depth depth_of(Ink ink)
{
    const Ink index = ink & INK_VALUE;
    return ink == INK_DEFAULT ? DEPTH_MONO
           : ink & INK_RGB    ? DEPTH_TRUE
           : index >= 16      ? DEPTH_256
           : index >= 8       ? DEPTH_16
                              : DEPTH_8;
}

static Seen play(Session session, const char *environment, const char *options)
{
    session_start(&session, "exec env %s slosh --seed 1 %s", environment, options);
    session_until(&session, session_status_is(&session, "fire hearth"));
    session_type(&session, "\033[C ");
    session_until(&session, session_shows(&session, "paused"));
    session_settle(&session);
    assert_between(session_inked(&session), 300, 80 * 23);
    Seen seen = {0};
    for (int i = 0; i < 80 * 23; i++) {
        const Cell cell = emulator_cell(&session.emulator, i % 80, i / 80);
        const Rgb area = color_of_ink(cell.pen.bg, 0xffffff);
        seen.depth = max_int(seen.depth, max_int(depth_of(cell.pen.fg), depth_of(cell.pen.bg)));
        seen.dark += rgb_red(area) < 128;
    }
    for (size_t i = 0; i < session.output.size; i++)
        seen.unicode |= (uint8_t)session.output.at[i] >= 0x80;
    session_type(&session, "q");
    assert_int_equal(session_wait(&session), 0);
    session_assert_restored(&session);
    session_close(&session);
    return seen;
}

static void each_gets_what_it_can_show(void **state)
{
    (void)state;
    static const struct {
        const char *environment, *options;
        Depth depth;
        bool unicode;
    } cases[] = {
        {"", "", DEPTH_256, true},
        {"-u TERM", "", DEPTH_256, true},
        {"TERM=never-heard-of-it", "", DEPTH_256, true},
        {"TERM=xterm-kitty", "", DEPTH_TRUE, true},
        {"TERM=xterm-ghostty", "", DEPTH_TRUE, true},
        {"TERM=foot", "", DEPTH_TRUE, true},
        {"TERM=linux", "", DEPTH_8, true},
        {"TERM=vt100", "", DEPTH_MONO, false},
        {"TERM=screen", "", DEPTH_8, true},
        {"TERM=tmux-256color", "", DEPTH_256, true},
        {"COLORTERM=truecolor", "", DEPTH_TRUE, true},
        {"LC_ALL=C", "", DEPTH_256, false},
        {"LANG=xx_XX.UTF-8", "", DEPTH_256, true},
        {"LC_TIME=xx_XX.UTF-8 LINES=5 COLUMNS=9", "", DEPTH_256, true},
        {"NO_COLOR=1", "", DEPTH_MONO, true},
        {"NO_COLOR=1 TERM=xterm", "--colors 16", DEPTH_16, true},
        {"", "--glyphs ascii", DEPTH_256, false},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        const Seen seen = play((Session){0}, cases[i].environment, cases[i].options);
        if (seen.depth != cases[i].depth || seen.unicode != cases[i].unicode)
            fail_msg("%s %s: depth %d, unicode %d", cases[i].environment, cases[i].options,
                     seen.depth, seen.unicode);
    }
}

static void one_that_answers_nothing_still_plays(void **state)
{
    (void)state;
    assert_int_equal(play((Session){.mute = true}, "", "").depth, DEPTH_256);
}

static void a_light_background_gets_no_dark_halo(void **state)
{
    (void)state;
    assert_int_equal(play((Session){.background = "ffff/ffff/ffff"}, "", "").dark, 0);
    assert_between(play((Session){.background = "0000/0000/0000"}, "", "").dark, 5, 400);
    assert_between(play((Session){.background = "ff/ff/ff"}, "", "--background black").dark, 400,
                   80 * 23);
}

static void a_dumb_one_gets_a_sentence(void **state)
{
    (void)state;
    Session session = {.size = {200, 24}};
    session_start(&session, "TERM=dumb exec slosh");
    assert_int_equal(session_wait(&session), 1);
    session_assert_restored(&session);
    assert_true(session_shows(&session, "slosh: a terminal of type 'dumb' cannot move its cursor"));
    assert_false(session_was_sent(&session, "\033"));
    session_close(&session);
}

static void under_a_multiplexer_over_ssh_the_cap_is_shown(void **state)
{
    (void)state;
    Session session = {0};
    session_start(&session, "TMUX=x SSH_TTY=x exec slosh");
    session_until(&session, session_status_is(&session, "fire"));
    session_type(&session, "i");
    session_until(&session, session_shows(&session, "multiplexer cap 2.0 Mbit/s"));
    session_close(&session);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gets_what_it_can_show),
        cmocka_unit_test(one_that_answers_nothing_still_plays),
        cmocka_unit_test(a_light_background_gets_no_dark_halo),
        cmocka_unit_test(a_dumb_one_gets_a_sentence),
        cmocka_unit_test(under_a_multiplexer_over_ssh_the_cap_is_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
