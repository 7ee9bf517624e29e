/* A set of the ids of a design's entries. Bodies, joints, ropes, taps and drains share one range of
 * ids, so a set may mix them. */
#ifndef SLOSH_BASE_ID_SET_H
#define SLOSH_BASE_ID_SET_H

#include <stdbool.h>

enum { ID_SET_CAPACITY = 1024 }; /* more than a running world can hold */

typedef struct {
    int ids[ID_SET_CAPACITY]; /* in the order in which they were added */
    int count;
} IdSet;

static inline bool id_set_has(const IdSet *set, int id)
{
    for (int i = 0; i < set->count; i++)
        if (set->ids[i] == id)
            return true;
    return false;
}

/* Adds an id, unless it is there already, is not that of an entry, or the set is full. Returns
 * whether it did. */
static inline bool id_set_add(IdSet *set, int id)
{
    if (id <= 0 || set->count == ID_SET_CAPACITY || id_set_has(set, id))
        return false;
    set->ids[set->count++] = id;
    return true;
}

static inline void id_set_remove(IdSet *set, int id)
{
    int kept = 0;
    for (int i = 0; i < set->count; i++)
        if (set->ids[i] != id)
            set->ids[kept++] = set->ids[i];
    set->count = kept;
}

#endif
