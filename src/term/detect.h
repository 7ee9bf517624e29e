/* What the environment says about the terminal. */
#ifndef SLOSH_TERM_DETECT_H
#define SLOSH_TERM_DETECT_H

#include "slosh/renderer.h"

/* getenv, or a test's stand-in. */
typedef char *Environment(const char *name);

/* `colors` is terminfo's count, for the entry in use. */
Depth detect_depth(Environment *environment, int colors);
/* Also sets LC_CTYPE, alone: ssh forwards locale variables that the server may lack. */
Charset detect_charset(Environment *environment);
bool detect_ssh(Environment *environment);
/* tmux and its kind answer our queries themselves, and so hide the link behind them. */
bool detect_multiplexer(Environment *environment);
/* False for terminals that would print an OSC string. */
bool detect_takes_osc(Environment *environment);

#endif
