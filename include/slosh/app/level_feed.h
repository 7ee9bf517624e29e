/* Reads the lines of --levels. A pipe in an interactive run is *live*: its newest line wins, and
 * the lines before it are dropped. Otherwise each tick takes one line. After the last line, the
 * levels stay as they are. */
#ifndef SLOSH_APP_LEVEL_FEED_H
#define SLOSH_APP_LEVEL_FEED_H

#include "slosh/app/pipe.h"
#include "slosh/base/arena.h"
#include "slosh/base/levels.h"

typedef struct LevelFeed {
    Levels levels;       /* of the latest line; their count is 0 before the first */
    const char *warning; /* the first doubt about a line, or NULL */
    Error error;         /* why a line could not be used; whoever shows it resets its status */

    const char *name; /* for messages */
    double full_scale;
    bool is_live;
    int line_number;
    bool last_end_was_cr;      /* the last line from a pipe ended in a CR */
    const char *unplayed_text; /* the rest of a file; NULL for a pipe */
    Pipe pipe;
    Bytes piped_bytes;  /* read from the pipe */
    size_t played_size; /* how many of those have been used */
} LevelFeed;

/* A file is read and checked whole, and is kept in the arena. Call level_feed_close even on
 * failure.
 */
bool level_feed_open(LevelFeed *feed, Arena *arena, const char *path, double full_scale,
                     bool is_interactive, Error *error);
void level_feed_close(LevelFeed *feed);

/* Whether a file has lines left, so that ticks must go on. */
bool level_feed_has_lines(const LevelFeed *feed);
/* Takes the next line, and waits for it if necessary. It does nothing for a live pipe. */
void level_feed_tick(LevelFeed *feed);
/* Takes the newest line of a live pipe, without waiting. Returns whether more lines may come. */
bool level_feed_poll(LevelFeed *feed);

#endif
