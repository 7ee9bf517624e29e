/* Timed input from a file. */
#ifndef SLOSH_APP_SCRIPT_H
#define SLOSH_APP_SCRIPT_H

#include "slosh/arena.h"
#include "slosh/error.h"
#include "slosh/event.h"

typedef struct {
    double time; /* simulated seconds */
    Event event;
    Vec2 at; /* from 0 to 1 across the world, in place of the event's cell */
} Cue;

/* In the order of time. Zeroed, it is empty. */
typedef struct {
    Cue *cues;
    int count;
} Script;

bool script_load(Script *script, Arena *arena, const char *path, Error *error);
/* `text` is as textfile_decode leaves it, and is cut up. An error starts with the line's number. */
bool script_parse(Script *script, Arena *arena, char *text, Error *error);

#endif
