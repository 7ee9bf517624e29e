/* Runs the lessons of slosh(7), and compares what they print with what it says they print. */
#include "slosh/base/table.h"
#include "slosh/base/text.h"
#include "slosh/formats/textfile.h"
#include "support/check.h"
#include "terminal/command.h"
#include "terminal/manual.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 1024, MAX_LESSONS = 32 };
static const double RELATIVE_TOLERANCE = 0.03; /* or 1 in the last digit that is shown */

/* A shell command in the manual, and the output that is shown after it. */
typedef struct {
    char command[MAX_TEXT_BYTES], output[MAX_TEXT_BYTES];
} Example;

static char preamble[MAX_TEXT_BYTES]; /* what the commands before the first lesson define */

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const char *next_line(const char *text)
{
    text += strcspn(text, "\n");
    return text + (*text == '\n');
}

/* Reads the next example in this subsection, if there is one. A command follows "$ ", and continues
 * on indented lines. */
static bool read_example(const char **text, Example *example)
{
    const char *line = *text;
    while (*line && !starts_with(line, "$ ") && !starts_with(line, ".S"))
        line = next_line(line);
    if (!starts_with(line, "$ "))
        return false;
    *example = (Example){0};
    manual_append_line(example->command, MAX_TEXT_BYTES, line + 2);
    for (line = next_line(line); starts_with(line, "    "); line = next_line(line))
        manual_append_line(example->command, MAX_TEXT_BYTES, line);
    for (; *line && *line != '.' && *line != '$'; line = next_line(line))
        manual_append_line(example->output, MAX_TEXT_BYTES, line);
    *text = line;
    return true;
}

static bool words_agree(const char *shown, const char *printed)
{
    char *shown_end, *printed_end;
    const double expected = strtod(shown, &shown_end), value = strtod(printed, &printed_end);
    if (*shown_end || *printed_end)
        return strcmp(shown, printed) == 0;
    const char *point = strchr(shown, '.');
    const double last_digit = point ? pow(10, (double)(point + 1 - shown_end)) : 1;
    return fabs(value - expected) <= fmax(RELATIVE_TOLERANCE * fabs(expected), 1.001 * last_digit);
}

static bool outputs_agree(const char *shown, const char *printed)
{
    for (;;) {
        char expected_word[64], word[64];
        int expected_length, length;
        const bool more_shown = sscanf(shown, "%63s%n", expected_word, &expected_length) == 1;
        const bool more_printed = sscanf(printed, "%63s%n", word, &length) == 1;
        if (!more_shown || !more_printed)
            return more_shown == more_printed;
        if (!words_agree(expected_word, word))
            return false;
        shown += expected_length;
        printed += length;
    }
}

static void a_lesson_prints_what_it_shows(void **state)
{
    static CommandOutput printed;
    const char *text = *state;
    int results = 0;
    for (Example example; read_example(&text, &example);) {
        char script[2 * MAX_TEXT_BYTES] = "";
        text_append(script, sizeof script, "%s%s", preamble, example.command);
        command_write_file("lesson", script);
        assert_int_equal(command_run(&printed, "sh lesson"), 0);
        assert_string_equal(printed.err, "");
        if (!outputs_agree(example.output, printed.out))
            fail_msg("%sprints\n%s", example.command, printed.out);
        results += *example.output != '\0';
    }
    assert_true(results > 0);
}

static void a_wrong_number_would_be_noticed(void **state)
{
    (void)state;
    assert_true(outputs_agree("0.50\n1.2\n", "0.509\n1.29\n"));
    assert_false(outputs_agree("0.50\n", "0.52\n"));
    assert_false(outputs_agree("0.50\n", "nan\n"));
    assert_false(outputs_agree("0.50\n0.60\n", "0.50\n"));
}

int main(void)
{
    static char titles[MAX_LESSONS][64];
    Arena arena = {0};
    Error error;
    char *manual = textfile_read(&arena, "man/slosh.7", &error);
    const char *text = manual ? strstr(manual, ".SH LESSONS\n") : NULL;
    if (!text)
        return 1;
    text = next_line(text);
    for (Example example; read_example(&text, &example);)
        text_append(preamble, sizeof preamble, "%s", example.command);

    struct CMUnitTest tests[1 + MAX_LESSONS] = {cmocka_unit_test(a_wrong_number_would_be_noticed)};
    int count = 0;
    for (; *text && !starts_with(text, ".SH") && count < MAX_LESSONS; text = next_line(text)) {
        if (!starts_with(text, ".SS "))
            continue;
        text_append(titles[count], sizeof titles[count], "%.*s", (int)strcspn(text + 4, "\n"),
                    text + 4);
        tests[1 + count] =
            (struct CMUnitTest){titles[count], a_lesson_prints_what_it_shows,
                                .initial_state = manual + (next_line(text) - manual)};
        count++;
    }
    const int failures = _cmocka_run_group_tests("lessons", tests, 1 + count, NULL, NULL);
    arena_free(&arena);
    return failures > 0 || count == 0;
}
