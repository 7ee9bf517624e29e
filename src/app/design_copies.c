/* Keeps a kiosk's designs as text, and prints them. */
#include "slosh/app/design_copies.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { MAX_TOTAL_BYTES = 8 << 20 }; /* the newest copy is kept whatever its size */
enum { CHUNK_BYTES = 4096 };

static void remove_copy(DesignCopies *copies, int index)
{
    struct DesignCopy *copy = &copies->items[index];
    bytes_free(&copy->text);
    memmove(copy, copy + 1, (size_t)(--copies->count - index) * sizeof *copy);
}

static size_t total_bytes(const DesignCopies *copies)
{
    size_t bytes = 0;
    for (int i = 0; i < copies->count; i++)
        bytes += copies->items[i].text.size;
    return bytes;
}

void design_copies_update(DesignCopies *copies, const Sim *sim, const char *palette)
{
    if (!sim->document)
        return;
    for (int i = copies->count - 1; i >= 0; i--)
        if (copies->items[i].document_id == sim->document->id)
            remove_copy(copies, i);
    if (!sim_is_unsaved(sim) || design_is_empty(&sim->document->design))
        return;
    struct DesignCopy copy = {sim->document->id, sim->mode};
    sim_save(sim, palette, &copy.text);
    if (copy.text.failed) {
        bytes_free(&copy.text);
        return;
    }
    while (copies->count == MAX_DESIGN_COPIES ||
           (copies->count > 0 && total_bytes(copies) + copy.text.size > MAX_TOTAL_BYTES))
        remove_copy(copies, 0);
    copies->items[copies->count++] = copy;
}

void design_copies_print(const DesignCopies *copies, unsigned timeout_seconds)
{
    for (const struct DesignCopy *copy = copies->items; copy < copies->items + copies->count;
         copy++) {
        (void)fprintf(stderr,
                      "%sslosh: to keep what you made in %s, copy the lines below into a file:\n\n",
                      copy > copies->items ? "\n" : "", copy->mode->name);
        for (size_t done = 0; done < copy->text.size; done += CHUNK_BYTES) {
            const size_t left = copy->text.size - done;
            alarm(timeout_seconds);
            (void)fwrite(copy->text.data + done, 1, left < CHUNK_BYTES ? left : CHUNK_BYTES,
                         stdout);
            (void)fflush(stdout);
        }
    }
}

void design_copies_free(DesignCopies *copies)
{
    while (copies->count > 0)
        remove_copy(copies, copies->count - 1);
}
