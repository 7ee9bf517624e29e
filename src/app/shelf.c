#include "shelf.h"

#include <string.h>

static void remove_at(Shelf *shelf, int index)
{
    bytes_free(&shelf->at[index].text);
    shelf->count--;
    memmove(shelf->at + index, shelf->at + index + 1,
            (size_t)(shelf->count - index) * sizeof(Shelved));
}

void shelf_drop(Shelf *shelf, int mode, int revision)
{
    for (int i = shelf->count - 1; i >= 0; i--)
        if (shelf->at[i].mode == mode && shelf->at[i].revision == revision)
            remove_at(shelf, i);
}

static int least_missed(const Shelf *shelf)
{
    for (int i = 0; i < shelf->count; i++)
        if (shelf->at[i].outlived)
            return i;
    return 0;
}

void shelf_put(Shelf *shelf, Shelved work)
{
    shelf_drop(shelf, work.mode, work.revision);
    if (shelf->count == SHELF_LIMIT)
        remove_at(shelf, least_missed(shelf));
    shelf->at[shelf->count++] = work;
}

void shelf_free(Shelf *shelf)
{
    while (shelf->count > 0)
        remove_at(shelf, shelf->count - 1);
}
