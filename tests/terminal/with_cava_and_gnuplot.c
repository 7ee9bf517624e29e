/* Runs the manual's recipes for music, for the load on each core and for a lift curve. */
#include "manual.h"
#include "pty_session.h"
#include "slosh/base/text.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static CommandOutput printed;

/* Writes a tone to the FIFO at the speed of sound playing, in cava's default format. */
static void play_tone(int fifo, double hertz)
{
    enum { RATE = 44100, MAX_SAMPLES = 512 };
    static double start_time, played;
    start_time = start_time > 0 ? start_time : clock_now();
    while (played + MAX_SAMPLES < (clock_now() - start_time) * RATE) {
        int16_t samples[MAX_SAMPLES][2];
        for (int i = 0; i < MAX_SAMPLES; i++)
            samples[i][0] = samples[i][1] =
                (int16_t)(12000 * sin(2 * M_PI * hertz * played++ / RATE));
        (void)!write(fifo, samples, sizeof samples);
    }
}

static int count_lit_cells(PtySession *session, int first_col, int end_col)
{
    int count = 0;
    for (int row = 0; row < 18; row++)
        for (int col = first_col; col < end_col; col++)
            count += emulator_cell(&session->emulator, col, row).pen.bg != SGR_DEFAULT;
    return count;
}

static bool burns_only_on_side(PtySession *session, int fifo, double hertz, bool is_right)
{
    play_tone(fifo, hertz);
    const int left = count_lit_cells(session, 0, 40), right = count_lit_cells(session, 40, 80);
    return (is_right ? right : left) > 20 && (is_right ? left : right) == 0;
}

static bool is_empty(int fifo)
{
    int unread_bytes = 0;
    assert_int_equal(ioctl(fifo, FIONREAD, &unread_bytes), 0);
    return unread_bytes == 0;
}

/* On a busy machine cava sometimes starts without ever reading its FIFO, and prints only zeros.
 * This runs the command again until cava has read a sample. */
static void start_until_cava_reads(PtySession *session, const char *command, int fifo)
{
    enum { MAX_STARTS = 10, SECONDS_TO_START = 10 };
    const int16_t silence[2] = {0};
    assert_int_equal(write(fifo, silence, sizeof silence), sizeof silence);
    for (int i = 0; i < MAX_STARTS; i++) {
        *session = (PtySession){0};
        pty_start(session, "%s", command);
        const double deadline = clock_now() + SECONDS_TO_START;
        pty_wait_until(session, is_empty(fifo) || clock_now() > deadline);
        if (is_empty(fifo))
            return;
        pty_close(session);
    }
    fail_msg("cava never read its FIFO");
}

static void real_cava_puts_bass_on_the_left_and_treble_on_the_right(void **state)
{
    (void)state;
    char path[256] = "";
    command_write_file("config", manual_example("data_format"));
    command_assert_succeeds(&printed, "mkfifo sound && mkdir -p .config/cava && "
                                      "printf '[input]\\nmethod = fifo\\nsource = sound\\n' | "
                                      "cat config - >.config/cava/config");
    text_append(path, sizeof path, "%s/sound", command_folder());
    const int fifo = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
    command_write_file("recipes", manual_example("cava | slosh"));
    PtySession session = {0};
    start_until_cava_reads(&session, "head -n 1 recipes >first; sh first", fifo);
    pty_wait_until(&session, burns_only_on_side(&session, fifo, 150, /* is_right */ false));
    pty_wait_until(&session, burns_only_on_side(&session, fifo, 4000, /* is_right */ true));
    pty_type(&session, "q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_close(&session);

    session = (PtySession){0};
    pty_start(&session, "tail -n 1 recipes >second; sh second");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire candles"));
    pty_close(&session);
    close(fifo);
}

static void the_load_recipe_gives_a_level_for_each_core(void **state)
{
    (void)state;
    command_write_file("recipe", manual_example("/proc/stat"));
    command_assert_succeeds(
        &printed, "yes >/dev/null & sed 's/| slosh.*/| head -n 3 | tail -n 1/' recipe | sh;"
                  "kill $!; grep -c '^cpu[0-9]' /proc/stat");
    char *next = printed.out;
    int count = 0;
    double sum = 0;
    for (; next[1] != '\n'; count++) {
        const double level = strtod(next, &next);
        assert_between(level, 0, 1000);
        sum += level;
    }
    assert_int_equal(count, strtol(next, NULL, 10));
    assert_between(sum, 100, 1000 * count);

    PtySession session = {0};
    pty_start(&session, "sh recipe");
    pty_wait_until(&session, pty_status_starts_with(&session, "fire"));
    pty_type(&session, "q");
    assert_int_equal(pty_wait_for_job(&session), 0);
    pty_close(&session);
}

static void gnuplot_plots_the_lift_curve(void **state)
{
    (void)state;
    command_write_file("recipe", manual_example("gnuplot"));
    command_assert_succeeds(&printed, "sh -e recipe && grep -q 'lift coefficient' lift.svg");
    assert_string_equal(printed.err, "");
    /* `set table` has gnuplot print the points in place of drawing them. */
    command_assert_succeeds(
        &printed, "sed -n '/^gnuplot/,$p' recipe | sed 's/^set terminal.*/set table/' | sh |"
                  "awk '$3 == \"i\" { print $1, $2 }'");
    static const double lifts[] = {0.45, 0.82, 1.2, 1.39, 1.46};
    char *next = printed.out;
    for (int i = 0; i < 5; i++) {
        const double angle = strtod(next, &next), lift = strtod(next, &next);
        assert_near(angle, 3 * i, 0.05);
        assert_near(lift, lifts[i], 0.04);
    }
    assert_string_equal(next, "\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_cava_puts_bass_on_the_left_and_treble_on_the_right),
        cmocka_unit_test(the_load_recipe_gives_a_level_for_each_core),
        cmocka_unit_test(gnuplot_plots_the_lift_curve),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
