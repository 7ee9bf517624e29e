/* Warnings for what the command line asks in vain. */
#ifndef SLOSH_APP_IGNORED_H
#define SLOSH_APP_IGNORED_H

#include "settings.h"

/* For an option that was given, once all the settings are known. */
void ignored_check(Settings *settings, const char *option, const char *value);

#endif
