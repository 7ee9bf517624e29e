/* One step of a solver at one cell, written out for a reader: each equation is given in symbols,
 * then with the present numbers, and then as its result. */
#ifndef SLOSH_BASE_UPDATE_RULE_H
#define SLOSH_BASE_UPDATE_RULE_H

#include "slosh/base/color.h"

enum { RULE_MAX_EQUATIONS = 12, RULE_MAX_SYMBOLS = 40 };
/* In place of a number of decimals: four significant digits, for a constant of any size. */
enum { RULE_ANY_SIZE = -1 };

typedef struct {
    const char *name; /* a name that ends in ' is a value after the step */
    char formula[80], numbers[200], result[24];
    int typical_width; /* of `numbers` and `result`; it stays the same as the values change */
    Rgb color;         /* of the arrow that shows this term in the picture, or 0 */
} Equation;

typedef struct {
    const char *name;
    char value[24];
    int typical_width;
    Rgb color; /* as for an Equation */
} RuleSymbol;

typedef struct {
    char title[48];             /* names the cell */
    const char *component_name; /* NULL if there is only one component */
    char note[160];             /* explains the symbols */
    Equation equations[RULE_MAX_EQUATIONS];
    int equation_count;
    RuleSymbol symbols[RULE_MAX_SYMBOLS];
    int symbol_count;
} UpdateRule;

/* Gives a symbol its value, or a new one, for the equations that follow. */
void rule_set(UpdateRule *rule, const char *name, double value, int decimals);
/* Gives a symbol that has a value the colour of its arrow. */
void rule_set_color(UpdateRule *rule, const char *name, Rgb color);
/* Returns the length of the symbol, or the one other character, that a formula starts with. It sets
 * `color` if that is a symbol with a colour. */
int rule_next_token(const UpdateRule *rule, const char *formula, Rgb *color);
/* Adds the equation `name` = `formula`, and sets the symbol `name` to its result. The formula may
 * have symbols, numbers, + - * / ^, brackets, max and min. */
Equation *rule_add(UpdateRule *rule, const char *name, const char *formula, double result,
                   int decimals);

#endif
