/* The table of options. One row serves the command line, the config file, --help and completion. */
#ifndef SLOSH_CLI_OPTIONS_H
#define SLOSH_CLI_OPTIONS_H

#include "slosh/cli/settings.h"

/* Flags for where an option may also appear in the config file. */
typedef enum {
    SCOPE_COMMAND_LINE_ONLY = 0,
    SCOPE_CONFIG_TOP = 1,     /* before the first section */
    SCOPE_CONFIG_SECTION = 2, /* in a mode's section */
} OptionScope;

/* What shell completion offers as an option's value. */
typedef enum {
    COMPLETE_WORDS, /* Option.value_words, if there are any */
    COMPLETE_FILES,
    COMPLETE_PALETTES,
    COMPLETE_PUZZLES,
    COMPLETE_VIEWS,
    COMPLETE_PARAMS,
    COMPLETE_FIELDS, /* the mode's fields, and Option.value_words */
    COMPLETE_PROBES, /* the mode's probes, and Option.value_words */
} CompletionKind;

typedef struct Option Option;

/* One occurrence of an option, on the command line or in the config file. */
typedef struct {
    Settings *settings;
    const Option *option;
    const char *value;         /* outlives the settings; "yes" or "no" for an on/off option */
    int mode_index;            /* of the mode that it applies to */
    bool applies_to_all_modes; /* for --palette, when the user named no mode */
} OptionUse;

struct Option {
    const char *name;
    const char *value_name; /* what --help calls the value; NULL if the option takes none */
    const char *help;
    bool (*apply)(const OptionUse *use, Error *error); /* parses the value into the settings */
    OptionScope config_scope;
    bool negatable; /* it has a --no- form, which takes no value */
    CompletionKind completion;
    const char *const *value_words; /* the allowed or suggested values, ending with NULL */
    size_t settings_offset;         /* in Settings, of the member that a simple option sets */
    Param bounds;                   /* the range of a numeric value; only its min and max are set */
};

Table options_table(void);
const Option *options_at(int row);
/* Finds an option by its name without the dashes; "no-NAME" finds a negatable NAME. Returns NULL if
 * there is none. */
const Option *options_find(const char *name, bool *negated);
/* Accepts yes, on, true and 1, and their opposites. `name` is for the error message. */
bool options_parse_switch(const char *name, const char *text, bool *on, Error *error);
/* Returns the name that --glyphs uses for a glyph style, or for STYLE_AUTO, which means the view's
 * default style. */
const char *options_style_name(int style);

#endif
