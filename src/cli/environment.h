/* Clears a kiosk's environment, much of which an SSH client may be allowed to set. */
#ifndef SLOSH_CLI_ENVIRONMENT_H
#define SLOSH_CLI_ENVIRONMENT_H

/* Even those are removed unless they are plain names, as the libraries look for files by them. */
void environment_keep_only_term_and_locale(void);

#endif
