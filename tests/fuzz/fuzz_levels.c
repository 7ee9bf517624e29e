/* A line of --levels. */
#include "fuzz.h"
#include "slosh/formats/level_line.h"
#include "slosh/formats/textfile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error;
    Levels levels;
    const char *warning = NULL, *text = textfile_decode(&arena, (const char *)data, size, &error);
    if (!text || !level_line_parse(text, 1000, &levels, &warning, &error)) {
        require_clean_error(&error);
    } else if (levels.count > 0) {
        const LevelSources sources = levels_to_sources(&levels, 1, 3, 16);
        for (int i = 0; i < sources.count; i++)
            require(sources.items[i].strength >= 0 && sources.items[i].strength <= 1.001f);
    }
    arena_free(&arena);
    return 0;
}
