/* Writes a solver's equations with numbers in place of their symbols. */
#include "slosh/base/update_rule.h"

#include "slosh/base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* The columns that a number typically has besides its decimals, such as "255." or "(-0.)". */
enum { TYPICAL_WHOLE_WIDTH = 4 };

/* Returns the index of the symbol whose name is the first `length` bytes, or else the count. */
static int find_symbol(const UpdateRule *rule, const char *name, size_t length)
{
    int index = 0;
    while (index < rule->symbol_count && (strlen(rule->symbols[index].name) != length ||
                                          strncmp(rule->symbols[index].name, name, length) != 0))
        index++;
    return index;
}

void rule_set(UpdateRule *rule, const char *name, double value, int decimals)
{
    const int index = find_symbol(rule, name, strlen(name));
    if (index == RULE_MAX_SYMBOLS)
        return;
    RuleSymbol *symbol = &rule->symbols[index];
    rule->symbol_count += index == rule->symbol_count;
    symbol->name = name;
    if (decimals == RULE_ANY_SIZE)
        (void)snprintf(symbol->value, sizeof symbol->value, "%.4g", value);
    else
        (void)snprintf(symbol->value, sizeof symbol->value, "%.*f", decimals, value);
    symbol->typical_width =
        decimals == RULE_ANY_SIZE ? (int)strlen(symbol->value) : TYPICAL_WHOLE_WIDTH + decimals;
    /* A value that rounds to zero loses its sign. */
    if (symbol->value[0] == '-' && !symbol->value[strspn(symbol->value, "-0.")])
        memmove(symbol->value, symbol->value + 1, strlen(symbol->value));
}

/* Returns the length of the name that the text starts with, or 0. */
static size_t name_length(const char *text)
{
    size_t length = 0;
    while (isalpha((unsigned char)*text) &&
           (isalnum((unsigned char)text[length]) || text[length] == '\''))
        length++;
    return length;
}

void rule_set_color(UpdateRule *rule, const char *name, Rgb color)
{
    const int index = find_symbol(rule, name, strlen(name));
    if (index < rule->symbol_count)
        rule->symbols[index].color = color;
}

int rule_next_token(const UpdateRule *rule, const char *formula, Rgb *color)
{
    const size_t length = name_length(formula);
    const int index = find_symbol(rule, formula, length);
    if (index < rule->symbol_count && rule->symbols[index].color)
        *color = rule->symbols[index].color;
    return length > 0 ? (int)length : 1;
}

/* A negative number changes the sign before it, so that "a + b" reads "1 - 2". After any other
 * operator it gets brackets. */
static void append_number(Equation *equation, const char *value)
{
    char *numbers = equation->numbers;
    const size_t length = strlen(numbers);
    char *sign = length >= 2 && numbers[length - 1] == ' ' ? &numbers[length - 2] : NULL;
    if (*value == '-' && sign && (*sign == '+' || *sign == '-')) {
        *sign = *sign == '+' ? '-' : '+';
        value++;
    }
    const bool needs_brackets = *value == '-' && length > 0 && numbers[length - 1] != '(';
    text_append(numbers, sizeof equation->numbers, needs_brackets ? "(%s)" : "%s", value);
}

static void substitute(const UpdateRule *rule, Equation *equation)
{
    for (const char *next = equation->formula; *next;) {
        const size_t length = name_length(next) > 0 ? name_length(next) : 1;
        const int index = find_symbol(rule, next, length);
        if (index < rule->symbol_count)
            append_number(equation, rule->symbols[index].value);
        else
            text_append(equation->numbers, sizeof equation->numbers, "%.*s", (int)length, next);
        equation->typical_width +=
            index < rule->symbol_count ? rule->symbols[index].typical_width : (int)length;
        next += length;
    }
}

Equation *rule_add(UpdateRule *rule, const char *name, const char *formula, double result,
                   int decimals)
{
    rule->equation_count += rule->equation_count < RULE_MAX_EQUATIONS;
    Equation *equation = &rule->equations[rule->equation_count - 1];
    *equation = (Equation){name};
    text_append(equation->formula, sizeof equation->formula, "%s", formula);
    substitute(rule, equation);
    rule_set(rule, name, result, decimals);
    const int index = find_symbol(rule, name, strlen(name));
    if (index < rule->symbol_count) {
        text_append(equation->result, sizeof equation->result, "%s", rule->symbols[index].value);
        equation->typical_width += rule->symbols[index].typical_width;
    }
    return equation;
}
