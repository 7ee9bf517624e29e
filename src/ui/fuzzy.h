/* Fuzzy matching of a typed query against a name, in the manner of fzy. */
#ifndef SLOSH_UI_FUZZY_H
#define SLOSH_UI_FUZZY_H

enum { FUZZY_NO_MATCH = -1000000 };

/* Returns how well the query matches, or FUZZY_NO_MATCH unless its characters all occur in the text
 * in order. Runs of characters, the starts of words and short texts score higher. The case of ASCII
 * letters is ignored. */
int fuzzy_score(const char *query, const char *text);

#endif
