/* Tests that the manuals mention everything in the program's tables. */
#include "slosh/base/text.h"
#include "slosh/cli/options.h"
#include "slosh/formats/textfile.h"
#include "slosh/sim/puzzles.h"
#include "slosh/ui/keys.h"
#include "support/check.h"
#include "support/harness.h"

#include <ctype.h>
#include <string.h>

static Arena arena;

/* Returns a manual's source without roff's backslashes, so that \-\-fps reads --fps. */
static char *read_manual(const char *path)
{
    Error error;
    char *text = textfile_read(&arena, path, &error);
    assert_non_null(text);
    for (char *slash = text; (slash = strchr(slash, '\\'));)
        memmove(slash, slash + 1, strlen(slash));
    return text;
}

static void assert_mentions(const char *text, const char *before, const char *word)
{
    char phrase[64] = "";
    text_append(phrase, sizeof phrase, "%s%s", before, word);
    for (const char *match = text; (match = strstr(match, phrase)); match++)
        if ((*before || !isalnum((unsigned char)match[-1])) &&
            !isalnum((unsigned char)match[strlen(phrase)]))
            return;
    fail_msg("the manual lacks '%s'", phrase);
}

static void assert_lists(const char *text, Table table)
{
    for (int i = 0; i < table.count; i++)
        assert_mentions(text, "", table_row_name(table, i));
}

/* Each key in a label of the help must be in the tag of some paragraph under KEYS. */
static void assert_keys_have_paragraphs(const char *manual, const char *label)
{
    char tags[1024] = " ";
    const char *section = strstr(manual, ".SH KEYS"), *end = strstr(section + 1, "\n.SH");
    for (const char *tag = section; (tag = strstr(tag, ".TP\n.B ")) && tag < end;) {
        tag += strlen(".TP\n.B ");
        text_append(tags, sizeof tags, "%.*s ", (int)strcspn(tag, "\n"), tag);
    }
    for (int length; *label; label += length + (label[length] == ' ')) {
        char word[32] = "";
        length = (int)strcspn(label, " ");
        text_append(word, sizeof word, " %.*s ", length, label);
        assert_contains(tags, word);
    }
}

static void options_keys_and_palettes(void **state)
{
    (void)state;
    const char *user_manual = read_manual("man/slosh.1"), *file_manual = read_manual("man/slosh.5");
    for (int i = 0; i < options_table().count; i++) {
        const Option *option = options_at(i);
        assert_mentions(user_manual, " --", option->name);
        if (option->negatable)
            assert_mentions(user_manual, " --no-", option->name);
        if (option->config_scope != SCOPE_COMMAND_LINE_ONLY)
            assert_mentions(strstr(file_manual, ".SH CONFIG"), " ", option->name);
    }
    for (int i = 0; i < keys_count(); i++)
        if (keys_at(i)->label)
            assert_keys_have_paragraphs(user_manual, keys_at(i)->label);
    assert_lists(strstr(user_manual, "--palette"), palette_table());
}

static void modes_and_what_they_have(void **state)
{
    (void)state;
    const char *physics = read_manual("man/slosh.7");
    for (int i = 0; i < mode_count(); i++) {
        const Mode *mode = mode_at(i);
        char heading[32] = "", section[32] = "";
        text_append(heading, sizeof heading, ".B %c %s\n", mode_key(i), mode->name);
        char *entry = strstr(read_manual("man/slosh.1"), heading);
        assert_non_null(entry);
        *strstr(entry, ".TP") = '\0';
        assert_lists(entry, TABLE(mode->scenes, mode->scene_count));
        assert_lists(entry, TABLE(mode->views, mode->view_count));
        assert_lists(entry, TABLE(mode->tools, mode->tool_count));
        assert_mentions(entry, ".BR ", mode->tools[mode->right_button_tool].name);
        for (int j = 0; mode->name[j]; j++)
            section[j] = (char)toupper(mode->name[j]);
        assert_mentions(physics, ".SH ", section);
    }
}

static void the_saved_scene_opens_whole(void **state)
{
    (void)state;
    char *text = strstr(read_manual("man/slosh.5"), "slosh scene 2\n");
    *strstr(text, ".EE") = '\0';
    Sim *sim = harness_open_saved(text, 80, 24);
    assert_near(harness_probe(sim, "bodies") + harness_probe(sim, "pins") +
                    harness_probe(sim, "ropes"),
                4, 0);
    assert_int_equal(sim->warnings.count, 0);
    harness_close(sim);
}

static void the_puzzle_is_solved_by_its_hint_and_not_otherwise(void **state)
{
    (void)state;
    char *text = strstr(strstr(read_manual("man/slosh.5"), ".SH PUZZLES"), "slosh scene 2\n");
    *strstr(text, ".EE") = '\0';
    for (int has_wall = 0; has_wall <= 1; has_wall++) {
        Sim *sim = harness_open_saved(text, 80, 24);
        if (has_wall) {
            harness_press(sim, "wall", 0.17f, 0.6f);
            sim_move(sim, vec2(66, 30));
        }
        harness_run(sim, 8);
        assert_near(harness_probe(sim, "solved"), has_wall, 0);
        assert_between(harness_probe(sim, "used"), 0, sim_puzzle(sim)->par);
        harness_close(sim);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_keys_and_palettes),
        cmocka_unit_test(modes_and_what_they_have),
        cmocka_unit_test(the_saved_scene_opens_whole),
        cmocka_unit_test(the_puzzle_is_solved_by_its_hint_and_not_otherwise),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&arena);
    return failures;
}
