/* Fuzzes saved scenes: one that opens must give the same text each time it is opened and saved. The
 * first byte may choose valid opening lines, so that the rest reaches deeper into the reader. */
#include "fuzz.h"
#include "slosh/base/text.h"
#include "slosh/formats/saved_scene.h"
#include "slosh/formats/textfile.h"
#include "slosh/sim/sim.h"

#include <string.h>

/* Larger scenes are not run, since they would only slow the search. */
enum { MAX_CELLS = 64 * 64, MAX_WORLD_CELLS = 200 * 112 };
enum { READS_PER_RUN = 16 }; /* running a scene costs a thousand times as much as reading it */

static const Mode *find_mode(const char *name, Error *error)
{
    int index;
    return mode_lookup(name, &index, error) ? mode_at(index) : NULL;
}

static bool is_small(const SavedScene *saved)
{
    const Size grid = saved->choices.requested_grid, world = saved->design.header.world_size;
    return grid.w * grid.h <= MAX_CELLS && world.w * world.h <= MAX_WORLD_CELLS;
}

/* Returns the text that the scene saves as, which is empty if it was refused or not run. */
static Bytes open_and_save(const char *bytes, size_t size, bool should_run)
{
    Arena arena = {0};
    Error error;
    SavedScene saved;
    Sim sim = {0};
    Bytes saved_again = {0};
    const char *text = textfile_decode(&arena, bytes, size, &error);
    if (!text || !saved_scene_read(&saved, &arena, text, (ModeLookup){NULL, find_mode}, &error)) {
        require_clean_error(&error);
    } else if (should_run && is_small(&saved)) {
        const LoadedScene *loaded = sim_load(&arena, text, NULL, &error);
        require(loaded);
        require(sim_open(&sim, loaded->mode, &loaded->choices, (Window){{12, 4}, 1.5f}, 1, &error));
        sim_tick(&sim);
        sim_save(&sim, loaded->palette, &saved_again);
        sim_close(&sim);
    }
    arena_free(&arena);
    return saved_again;
}

/* Half of the starts are the sandbox's, which has the most kinds of line. */
static void add_valid_start(Bytes *text, int choice, size_t size)
{
    static const char puzzle[] = "puzzle p\ntask t\nallow wall 90\nbody 1 at 9,9\n"
                                 "part ice disc 0,0 4,0\ngoal body 1 intact 9\n";
    static const char *const entries[] = {"",
                                          puzzle,
                                          "body 1 at 60,30\npart wood box 1 -9,-2 9,2\n",
                                          "body 1\npart iron ",
                                          "fill water ",
                                          "body 1 at 9,9\npart ice disc 0,0 4,0\nrope body 1 0,0 "};
    const bool is_sandbox = choice / 4 % 2;
    const Mode *mode = mode_at(is_sandbox ? mode_count() - 1 : choice / 8 % mode_count());
    const int version = choice % 4 == 1 ? 1 : SAVED_SCENE_VERSION;
    char head[256] = "";
    text_append(head, sizeof head, "slosh scene %d\nmode %s\nscene %s\n", version, mode->name,
                mode->scenes[mode->scene_count - 1].name);
    if (choice % 4 < 3 && size % 3 != 0)
        text_append(head, sizeof head, "stroke %s ",
                    mode->tools[size % (size_t)mode->tool_count].name);
    else if (is_sandbox && version > 1)
        text_append(head, sizeof head, "%s", entries[choice / 8 % COUNT(entries)]);
    bytes_append_string(text, head);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes text = {0};
    const bool has_valid_start = size > 0 && data[0] % 4 != 0;
    if (has_valid_start)
        add_valid_start(&text, data[0], size);
    bytes_append(&text, (const char *)data + (size > 0), size - (size > 0));
    bytes_append_string(&text, has_valid_start ? "\nend\n" : "\n");
    Bytes first = open_and_save(text.data, text.size, size % READS_PER_RUN == READS_PER_RUN - 1);
    Bytes second = first.size > 0 ? open_and_save(first.data, first.size, true) : (Bytes){0};
    require(second.size == first.size &&
            (first.size == 0 || memcmp(first.data, second.data, first.size) == 0));
    bytes_free(&text);
    bytes_free(&first);
    bytes_free(&second);
    return 0;
}
