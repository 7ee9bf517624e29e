#include "slosh/kit/tools.h"

Box tools_world(const void *state)
{
    return ((const Scenery *)state)->world;
}

void tools_wall(void *state, const Hand *hand)
{
    scenery_stroke(state, hand->from, hand->at, hand->nib, STUFF_WALL);
}

void tools_erase(void *state, const Hand *hand)
{
    scenery_stroke(state, hand->from, hand->at, hand->nib, STUFF_EMPTY);
}
