/* Parses a line of levels. It may end with separators, as cava's lines and a spreadsheet's short
 * rows do, and its numbers may be in quotes. */
#include "slosh/formats/level_line.h"

#include "slosh/base/geometry.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\""
#define MARKS ",;"

/* A spreadsheet's error must not pass for a comment. */
static bool is_end(const char *text)
{
    static const char *const errors[] = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"};
    bool is_comment = *text == '#';
    for (size_t i = 0; i < sizeof errors / sizeof *errors; i++)
        is_comment &= strncmp(text, errors[i], strlen(errors[i])) != 0;
    return *text == '\0' || *text == '\n' || is_comment;
}

/* Returns false if the word is not a finite decimal number. */
static bool parse_number(const char *word, size_t length, double *value)
{
    char *end;
    *value = strtod(word, &end);
    return end == word + length && strspn(word, "0123456789+-.eE") >= length && isfinite(*value);
}

bool level_line_parse(const char *line, double full_scale, Levels *levels, const char **warning,
                      Error *error)
{
    const double min_visible_level = 0.01;
    bool has_comma_between_digits = false, has_other_separator = false, has_fraction = false;
    double highest = 0;
    levels->count = 0;
    for (const char *next = line + strspn(line, BLANKS);
         !is_end(next + strspn(next, BLANKS MARKS));) {
        const size_t length = strcspn(next, *next == '#' ? BLANKS MARKS "\n" : BLANKS MARKS "\n#");
        double value;
        if (length == 0)
            return error_bad_input(error, "number %d of the line is missing", levels->count + 1);
        if (!parse_number(next, length, &value))
            return error_bad_input(error, "'%.*s' is not a number", min_int((int)length, 40), next);
        if (levels->count == MAX_LEVELS)
            return error_bad_input(error, "a line may have at most %d numbers", MAX_LEVELS);
        levels->values[levels->count++] = (float)fmin(fmax(value / full_scale, 0), 1);
        highest = fmax(highest, value);
        has_fraction |= value != floor(value);
        next += length;
        const bool is_tight_comma = *next == ',' && isdigit((unsigned char)next[1]);
        next += strspn(next, BLANKS);
        next += *next == ',' || *next == ';';
        next += strspn(next, BLANKS);
        has_comma_between_digits |= is_tight_comma;
        has_other_separator |= !is_tight_comma && !is_end(next);
    }
    if (has_comma_between_digits && has_other_separator)
        *warning = "in --levels a comma always parts two numbers; write a half as 0.5, not 0,5";
    else if (has_fraction && highest <= 1 && 1 / full_scale < min_visible_level)
        *warning = "these levels are too small to see; if 1 is full strength, add --levels-max 1";
    return true;
}
