/* Resamples a row of levels to the sources that a mode has room for. */
#include "slosh/base/levels.h"

#include "slosh/base/geometry.h"

bool levels_are_all_zero(const Levels *levels)
{
    for (int i = 0; i < levels->count; i++)
        if (levels->values[i] > 0)
            return false;
    return true;
}

float levels_mean(const Levels *levels, float from, float to)
{
    const float min_overlap = 1e-3f; /* of a number's share; less is a rounding error */
    const float lo = saturate(from) * levels->count, hi = saturate(to) * levels->count;
    const int first = min_int((int)lo, levels->count - 1);
    float sum = 0, total_weight = 0;
    for (int i = first; i < levels->count && i < hi; i++) {
        const float overlap = minf(hi, i + 1) - maxf(lo, i);
        sum += overlap > min_overlap ? overlap * levels->values[i] : 0;
        total_weight += overlap > min_overlap ? overlap : 0;
    }
    return total_weight > 0 ? sum / total_weight : levels->values[first];
}

LevelSources levels_to_sources(const Levels *levels, float width, int min_count, int max_count)
{
    const int sources_per_number = (min_count + levels->count - 1) / levels->count;
    LevelSources sources = {
        clamp_int(sources_per_number * levels->count, 1, min_int(max_count, MAX_LEVEL_SOURCES))};
    const float share = 1.0f / sources.count;
    for (int i = 0; i < sources.count; i++)
        sources.items[i] = (LevelSource){(i + 0.5f) * share * width, share * width,
                                         levels_mean(levels, i * share, (i + 1) * share)};
    return sources;
}
