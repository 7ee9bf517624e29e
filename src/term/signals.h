/* Signals as news for the loop. Only a crash is dealt with in its handler. */
#ifndef SLOSH_TERM_SIGNALS_H
#define SLOSH_TERM_SIGNALS_H

#include "tty.h"

typedef struct {
    bool resized, suspended, continued;
} SignalNews;

/* A crash will give this tty back before the process dies. */
bool signals_catch(Tty *tty, Error *error);
void signals_release(void);
/* Readable when there is news. */
int signals_descriptor(void);
SignalNews signals_take(void);
/* The signal that has asked the process to end, or 0. */
int signals_ending(void);
/* Stops the process, or its whole job as Ctrl-Z would, until it is continued. */
void signals_stop(bool whole_job);

#endif
