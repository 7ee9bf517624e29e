/* Finds the best alignment of a query in a text by dynamic programming, with a bonus for each
 * matched character and a penalty for each skipped one. */
#include "fuzzy.h"

#include "slosh/base/geometry.h"

#include <string.h>
#include <strings.h>

enum { MAX_TEXT_BYTES = 64 }; /* the rest of a longer text is ignored */
enum { RUN_BONUS = 200, WORD_START_BONUS = 160 };
enum {
    INNER_GAP_PENALTY = 2,
    OUTER_GAP_PENALTY = 1
}; /* outer gaps come before or after the match */

/* Adds to a score, unless it stands for no match. */
static int add_to_score(int score, int amount)
{
    return score == FUZZY_NO_MATCH ? score : score + amount;
}

int fuzzy_score(const char *query, const char *text)
{
    const int length = (int)strnlen(text, MAX_TEXT_BYTES);
    /* The best scores of the query so far within the first n bytes of the text: in `ending[n]` its
     * last character is the last of those bytes, and in `within[n]` it may be any. */
    int ending[MAX_TEXT_BYTES + 1], within[MAX_TEXT_BYTES + 1];
    for (int n = 0; n <= length; n++) {
        ending[n] = FUZZY_NO_MATCH;
        within[n] = -OUTER_GAP_PENALTY * n;
    }
    for (; *query; query++) {
        /* This goes backwards, so that each entry is made from the previous character's. */
        for (int n = length; n > 0; n--) {
            const bool starts_word = n == 1 || strchr(" -_./", text[n - 2]);
            ending[n] =
                strncasecmp(query, &text[n - 1], 1) != 0
                    ? FUZZY_NO_MATCH
                    : max_int(add_to_score(within[n - 1], starts_word ? WORD_START_BONUS : 0),
                              add_to_score(ending[n - 1], RUN_BONUS));
        }
        const int gap_penalty = query[1] ? INNER_GAP_PENALTY : OUTER_GAP_PENALTY;
        within[0] = FUZZY_NO_MATCH;
        for (int n = 1; n <= length; n++)
            within[n] = max_int(ending[n], add_to_score(within[n - 1], -gap_penalty));
    }
    return within[length];
}
