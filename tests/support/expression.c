/* Dijkstra's shunting-yard algorithm. The comma in max(a, b) is taken as an operator, and a unary
 * minus has the symbol ~. */
#include "expression.h"

#include "check.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 32 };

typedef struct {
    double values[MAX_DEPTH];
    char operators[MAX_DEPTH];
    int value_count, operator_count;
} Stacks;

static int precedence(char symbol)
{
    static const char *const levels[] = {"(", ",", "+-", "*/", "~", "^"};
    int level = 0;
    while (level < 6 && !strchr(levels[level], symbol))
        level++;
    assert_between(level, 0, 5);
    return level;
}

static void apply_operators(Stacks *stacks, int min_precedence)
{
    while (stacks->operator_count > 0 &&
           precedence(stacks->operators[stacks->operator_count - 1]) >= min_precedence) {
        const char symbol = stacks->operators[--stacks->operator_count];
        if (stacks->value_count < (symbol == '~' ? 1 : 2)) {
            fail_msg("%c lacks an operand", symbol);
            return;
        }
        const double b = stacks->values[--stacks->value_count];
        const double a = symbol == '~' ? 0 : stacks->values[--stacks->value_count];
        stacks->values[stacks->value_count++] = symbol == '+'   ? a + b
                                                : symbol == '*' ? a * b
                                                : symbol == '/' ? a / b
                                                : symbol == '^' ? pow(a, b)
                                                : symbol == ',' ? fmax(a, b)
                                                                : a - b;
    }
}

double expression_evaluate(const char *text, int number_index, double offset)
{
    Stacks stacks = {0};
    bool expects_value = true;
    while (*(text += strspn(text, " "))) {
        text += strncmp(text, "max(", strlen("max(")) == 0 ? strlen("max") : 0;
        if (isdigit((unsigned char)*text)) {
            char *end;
            stacks.values[stacks.value_count++] =
                strtod(text, &end) + (number_index-- == 0 ? offset : 0);
            text = end;
            expects_value = false;
            continue;
        }
        const char symbol = *text++;
        if (!expects_value)
            apply_operators(&stacks, precedence(symbol == ')' ? ',' : symbol));
        if (symbol == ')')
            stacks.operator_count--;
        else
            stacks.operators[stacks.operator_count++] =
                expects_value && symbol == '-' ? '~' : symbol;
        expects_value = symbol != ')';
    }
    apply_operators(&stacks, precedence(','));
    assert_true(stacks.value_count == 1 && stacks.operator_count == 0);
    return stacks.values[0];
}
