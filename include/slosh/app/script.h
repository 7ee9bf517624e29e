/* Scripts for --script: timed input, read from a file or followed from a pipe that stays open. */
#ifndef SLOSH_APP_SCRIPT_H
#define SLOSH_APP_SCRIPT_H

#include "slosh/app/pipe.h"
#include "slosh/mode.h"
#include "slosh/term/event.h"

/* An event is a key or mouse input, a choice of tool or shape, or the setting of a parameter. */
typedef enum {
    SCRIPT_EVENT_INPUT,
    SCRIPT_EVENT_TOOL,
    SCRIPT_EVENT_SHAPE,
    SCRIPT_EVENT_SET_PARAM
} ScriptEventKind;

typedef struct {
    double time; /* simulated seconds */
    ScriptEventKind kind;
    int line_number; /* its line number in the script */
    Event input;     /* for SCRIPT_EVENT_INPUT */
    Vec2 position;   /* of the mouse, from 0 to 1 across the world; used in place of input's cell */
    /* For SCRIPT_EVENT_SHAPE. The interior is for the current tool, and is that tool's usual one
     * unless the line says "solid" or "hollow". */
    ShapeKind shape;
    ShapeInterior interior;
    /* The tool or parameter, and the parameter's value. They are kept as text, because their
     * meaning depends on the mode that is current when the event is played. */
    char name[32], value[32];
} ScriptEvent;

/* Where a script comes from. A Script is passed by value, and its copies share this. */
typedef struct {
    const char *name;     /* the file's name, for messages */
    Error playback_error; /* an error found while playing a script file, which ends the run */
    bool is_open_pipe;    /* the source is a pipe that is still being read */
    Pipe pipe;
    Bytes piped_bytes;  /* bytes read from the pipe */
    size_t parsed_size; /* how many of piped_bytes have been parsed */
    int line_number;    /* the number of the last line parsed from the pipe */
} ScriptSource;

/* Events in order of time. A zeroed Script is empty. */
typedef struct {
    ScriptEvent *events;
    int count, capacity;
    ScriptSource *source;
} Script;

/* Reads and checks a script. `mode` is the starting mode. With `follow_pipe`, a pipe that stays
 * open is left to script_read_next_line. Call script_close even on failure. */
bool script_load(Script *script, Arena *arena, const char *path, const Mode *mode, bool follow_pipe,
                 Error *error);
void script_close(Script *script);
/* Parses a whole script, and overwrites `text` in doing so. The text must be UTF-8 with LF line
 * ends, as textfile_decode gives it. An error starts with the line's number. */
bool script_parse(Script *script, Arena *arena, char *text, const Mode *mode, Error *error);

/* Looks up the tool or parameter that an event names, in a mode. It sets `index` to that of the
 * tool or parameter, and `value` to the parameter's new value. */
bool script_look_up_event(const ScriptEvent *event, const Mode *mode, int *index, double *value,
                          Error *error);

/* Whether the events from index `first` on are printable keys, or none, followed by Enter. This
 * tells whether the script goes on to answer a dialog that it has opened. */
bool script_types_text_then_enter(const Script *script, int first);

/* What reading a line gave. SCRIPT_LINE_INCOMPLETE means that no whole line has arrived yet. */
typedef enum {
    SCRIPT_LINE_INCOMPLETE,
    SCRIPT_LINE_BLANK,
    SCRIPT_LINE_EVENT,
    SCRIPT_LINE_ERROR
} ScriptLineKind;

/* Parses one line, and overwrites it in doing so. A line starts with its time, and if that is the
 * word "now", event->time is left as it is. */
ScriptLineKind script_parse_line(char *line, ScriptEvent *event, Error *error);

/* Whether the script comes from an open pipe, so that more lines may come. */
bool script_may_have_more(const Script *script);
/* Parses the next line from an open pipe, without waiting. The time "now" gives 0. */
ScriptLineKind script_read_next_line(Script *script, ScriptEvent *event, Error *error);
/* Removes the played events, which are those before `*next`, and sets `*next` to 0. */
void script_drop_played(Script *script, int *next);
bool script_is_full(const Script *script);
/* Inserts an event in order of time. The script must not be full. */
void script_insert(Script *script, const ScriptEvent *event);

#endif
