/* Tests the save and open dialogs in the real program, on a 40x12 terminal. */
#include "slosh/base/table.h"
#include "support/check.h"
#include "terminal/pty_session.h"

#include <string.h>

static CommandOutput output;
static PtySession pty;

/* Creates three saved scenes, of which `dam` is the newest and `flame` the oldest. */
static int create_files(void **state)
{
    (void)state;
    return command_run(&output,
                       "rm -rf *.slosh .local; mkdir -p .local/state/slosh; "
                       "save() { slosh $1 --print scene --seconds 0 >$2; touch -d $3 $2; }; "
                       "save fire flame.slosh -3days; save 'liquid dam' dam.slosh -5minutes; "
                       "save flow .local/state/slosh/flow-1.slosh -2hours");
}

static void wait_for_text(const char *text)
{
    pty_wait_until(&pty, pty_shows(&pty, text));
}

static void start(const char *mode, const char *scene)
{
    pty = (PtySession){.size = {40, 12}};
    pty_start(&pty, "exec slosh %s %s", mode, scene);
    pty_wait_until(&pty, pty_status_starts_with(&pty, mode));
}

static bool command_succeeds(const char *command)
{
    return command_run(&output, "%s", command) == 0;
}

static void files_are_listed_newest_first_with_a_preview(void **state)
{
    (void)state;
    static const char *const names[] = {"dam.slosh", "flow-1.slosh", "flame.slosh"};
    start("fire", "none");
    pty_type(&pty, "O");
    wait_for_text("unsaved flow");
    for (int i = 0; i < COUNT(names); i++) {
        wait_for_text(names[i]);
        pty_wait_for_silence(&pty);
        int preview_cells = 0;
        for (int col = 23; col < 38; col++)
            for (int row = 1; row < 8; row++)
                preview_cells += emulator_cell(&pty.emulator, col, row).code != ' ';
        assert_between(preview_cells, 5, 105);
        pty_type(&pty, "j");
    }
    pty_close(&pty);
}

static void clicks_alone_open_a_file_and_undo_goes_back(void **state)
{
    (void)state;
    start("liquid", "cup");
    pty_click_text(&pty, "liquid");
    pty_click_text(&pty, ">"); /* shows the rest of the menu's tabs */
    pty_click_text(&pty, "edit");
    pty_click_text(&pty, "open");
    pty_click_text(&pty, "flame");
    wait_for_text("flame.slosh");
    pty_click_text(&pty, "Enter open");
    pty_wait_until(&pty, pty_status_starts_with(&pty, "fire flame"));
    pty_type(&pty, "O");
    pty_click_text(&pty, "dam ");
    pty_wait_until(&pty, pty_status_starts_with(&pty, "liquid dam"));
    pty_type(&pty, "u");
    pty_wait_until(&pty, pty_status_starts_with(&pty, "liquid cup"));
    pty_close(&pty);
}

static void a_file_is_deleted_only_after_a_yes(void **state)
{
    (void)state;
    start("fire", "none");
    pty_type(&pty, "Ox\rj");
    wait_for_text("flow-1.slosh");
    pty_click_text(&pty, "x delete");
    wait_for_text("Delete flow-1.slosh?");
    assert_true(command_succeeds("test -e .local/state/slosh/flow-1.slosh"));
    pty_click_text(&pty, "y delete");
    wait_for_text("flame.slosh");
    assert_true(command_succeeds("test ! -e .local/state/slosh/flow-1.slosh -a -e dam.slosh"));
    pty_close(&pty);
}

static void a_damaged_file_says_why_and_the_list_stays(void **state)
{
    (void)state;
    assert_true(command_succeeds("head -n 3 dam.slosh >\"$(printf 'cut\\033[7m').slosh\""));
    start("fire", "none");
    pty_type(&pty, "O");
    wait_for_text("short");
    pty_type(&pty, "\rj");
    wait_for_text("dam.slosh");
    assert_false(pty_was_sent(&pty, "cut\033"));
    pty_close(&pty);
}

static void a_typed_name_is_used_and_replaces_a_file_only_after_a_yes(void **state)
{
    (void)state;
    start("fire", "none");
    pty_type(&pty, "\rs");
    wait_for_text("fire-1.slosh");
    pty_type(&pty, "my q\xc3\xa9\r");
    wait_for_text("saved as my q\xc3\xa9.slosh");
    assert_true(command_succeeds("grep -q 'stroke paint' 'my q\xc3\xa9.slosh'"));
    pty_type(&pty, "sdam\r\r");
    wait_for_text("Replace it?");
    pty_type(&pty, "n");
    wait_for_text("Enter save");
    assert_true(command_succeeds("grep -q 'mode liquid' dam.slosh"));
    pty_type(&pty, "\r");
    pty_click_text(&pty, "y replace");
    wait_for_text("saved as dam.slosh");
    assert_true(command_succeeds("grep -q 'stroke paint' dam.slosh"));
    pty_close(&pty);
}

static void saving_warns_that_things_have_moved_and_offers_to_capture_them(void **state)
{
    (void)state;
    command_write_file("high.slosh", "slosh scene 2\nmode sandbox\nscene none\n"
                                     "body 1 at 60,60\npart iron box -5,-5 5,5\nend\n");
    start("sandbox", "high.slosh");
    wait_for_text("still");
    pty_type(&pty, "s");
    wait_for_text("where they began");
    pty_type(&pty, "\r");
    pty_wait_until(&pty, command_succeeds("grep -q 'at 60,60' high-1.slosh"));
    pty_type(&pty, "s\t\r");
    pty_wait_until(&pty, command_succeeds("grep -q 'at [0-9.]*,[45]\\.' high-2.slosh"));
    pty_close(&pty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(files_are_listed_newest_first_with_a_preview, create_files),
        cmocka_unit_test_setup(clicks_alone_open_a_file_and_undo_goes_back, create_files),
        cmocka_unit_test_setup(a_file_is_deleted_only_after_a_yes, create_files),
        cmocka_unit_test_setup(a_damaged_file_says_why_and_the_list_stays, create_files),
        cmocka_unit_test_setup(a_typed_name_is_used_and_replaces_a_file_only_after_a_yes,
                               create_files),
        cmocka_unit_test_setup(saving_warns_that_things_have_moved_and_offers_to_capture_them,
                               create_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
