/* Removes every variable but the terminal's type and the locale. */
#include "environment.h"

#include "slosh/base/table.h"

#include <ctype.h>
#include <string.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

enum { MAX_NAME_BYTES = 64 };

static bool is_plain_name(const char *name)
{
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) ||
           (length > 0 && name[length] && strchr("._+-@", name[length])))
        length++;
    return name[length] == '\0' && length <= MAX_NAME_BYTES;
}

static bool is_trusted(const char *variable)
{
    static const char *const prefixes[] = {"TERM=", "LANG=", "LC_ALL=", "LC_CTYPE="};
    for (int i = 0; i < COUNT(prefixes); i++)
        if (strncmp(variable, prefixes[i], strlen(prefixes[i])) == 0)
            return is_plain_name(variable + strlen(prefixes[i]));
    return false;
}

void environment_keep_only_term_and_locale(void)
{
    char **kept = environ;
    for (char **variable = environ; *variable; variable++)
        if (is_trusted(*variable))
            *kept++ = *variable;
    *kept = NULL;
}
