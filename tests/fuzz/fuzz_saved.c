/* A saved scene's bytes, opened and saved again. The first byte may choose a sound beginning. */
#include "fuzz.h"
#include "slosh/text.h"
#include "slosh/textfile.h"

#include <string.h>

enum { MOST_CELLS = 64 * 64 };   /* more would only make it slow */
enum { READ_FOR_EACH_RUN = 32 }; /* running a scene costs a thousand times as much as reading it */

/* The text that it saves as; empty if it was refused. */
static Bytes reopen(const char *bytes, size_t size, bool runs)
{
    Arena arena = {0};
    Error error;
    Saved saved;
    Sim sim = {0};
    Bytes again = {0};
    const char *text = textfile_decode(&arena, bytes, size, &error);
    if (!text || !saved_parse(&saved, &arena, text, NULL, &error)) {
        require_clean(&error);
    } else if (runs && saved.choices.grid.w * saved.choices.grid.h <= MOST_CELLS) {
        require(sim_open(&sim, saved.mode, &saved.choices, (Window){{12, 4}, 1.5f}, 1, &error));
        sim_tick(&sim);
        saved_write(&sim, saved.palette, &again);
        sim_close(&sim);
    }
    arena_free(&arena);
    return again;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Bytes text = {0};
    const bool framed = size > 0 && data[0] % 4 != 0;
    if (framed) {
        const Mode *mode = mode_at(data[0] / 4 % mode_count());
        char head[200] = "";
        text_append(head, sizeof head, "slosh scene 1\nmode %s\nscene %s\n", mode->name,
                    mode->scenes[mode->scene_count - 1].name);
        if (data[0] % 4 == 1)
            text_append(head, sizeof head, "stroke %s ",
                        mode->tools[size % (size_t)mode->tool_count].name);
        bytes_add_string(&text, head);
    }
    bytes_add(&text, (const char *)data + (size > 0), size - (size > 0));
    bytes_add_string(&text, framed ? "\nend\n" : "\n");
    Bytes first = reopen(text.at, text.size, size % READ_FOR_EACH_RUN == READ_FOR_EACH_RUN - 1);
    Bytes second = first.size > 0 ? reopen(first.at, first.size, true) : (Bytes){0};
    require(second.size == first.size &&
            (first.size == 0 || memcmp(first.at, second.at, first.size) == 0));
    bytes_free(&text);
    bytes_free(&first);
    bytes_free(&second);
    return 0;
}
