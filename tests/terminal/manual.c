/* Finds the examples in a manual's source, which are between the lines .EX and .EE. */
#include "manual.h"

#include "slosh/base/table.h"
#include "slosh/base/text.h"
#include "slosh/formats/textfile.h"
#include "support/check.h"

#include <string.h>

void manual_append_line(char *out, size_t size, const char *line)
{
    static const struct {
        const char *escape;
        char plain;
    } escapes[] = {{"\\-", '-'}, {"\\e", '\\'}, {"\\(aq", '\''}, {"\\(ti", '~'}, {"\\(ha", '^'}};
    for (const char *end = line + strcspn(line, "\n"); line < end;) {
        int i = 0;
        while (i < COUNT(escapes) &&
               strncmp(line, escapes[i].escape, strlen(escapes[i].escape)) != 0)
            i++;
        text_append(out, size, "%c", i < COUNT(escapes) ? escapes[i].plain : *line);
        line += i < COUNT(escapes) ? strlen(escapes[i].escape) : 1;
    }
    text_append(out, size, "\n");
}

const char *manual_example(const char *text)
{
    static char example[2048];
    Arena arena = {0};
    Error error;
    const char *line = textfile_read(&arena, "man/slosh.1", &error);
    assert_non_null(line);
    *example = '\0';
    while (!strstr(example, text) && (line = strstr(line, "\n.EX\n"))) {
        *example = '\0';
        for (line += strlen("\n.EX\n"); strncmp(line, ".EE", strlen(".EE")) != 0;
             line = strchr(line, '\n') + 1)
            manual_append_line(example, sizeof example, line);
    }
    arena_free(&arena);
    assert_contains(example, text);
    return example;
}
