/* Levels: a row of numbers from --levels, which set the strength of a mode's sources from left to
 * right. Each number has an equal share of the width. */
#ifndef SLOSH_BASE_LEVELS_H
#define SLOSH_BASE_LEVELS_H

#include <stdbool.h>

enum { MAX_LEVELS = 1024, MAX_LEVEL_SOURCES = 128 };

typedef struct {
    int count;
    float values[MAX_LEVELS]; /* from 0 to 1 */
} Levels;

typedef struct {
    float x, width; /* the middle and the width of its share */
    float strength; /* from 0 to 1 */
} LevelSource;

typedef struct {
    int count;
    LevelSource items[MAX_LEVEL_SOURCES];
} LevelSources;

bool levels_are_all_zero(const Levels *levels);
/* Returns the mean level between two fractions of the width. */
float levels_mean(const Levels *levels, float from, float to);
/* Spreads sources evenly from x = 0 to `width`. There is one for each number, if that gives from
 * `min_count` to `max_count`. Fewer numbers get several sources each, and more share a source. */
LevelSources levels_to_sources(const Levels *levels, float width, int min_count, int max_count);

#endif
