/* Evaluates arithmetic as a reader with a calculator would. */
#ifndef SLOSH_TESTS_SUPPORT_EXPRESSION_H
#define SLOSH_TESTS_SUPPORT_EXPRESSION_H

/* `text` has numbers, + - * / ^, brackets, and max(a, b). `offset` is added to its number of the
 * given index, counted from 0. It fails the test if the text is anything else. */
double expression_evaluate(const char *text, int number_index, double offset);

#endif
