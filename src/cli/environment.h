/* Clears a kiosk's environment, much of which an SSH client may be allowed to set. */
#ifndef SLOSH_CLI_ENVIRONMENT_H
#define SLOSH_CLI_ENVIRONMENT_H

/* Keeps only TERM, LANG, LC_ALL and LC_CTYPE, and only if their values are plain names, since
 * libraries build paths from them. */
void environment_keep_only_term_and_locale(void);

#endif
