/* A key press or mouse action, from the terminal or from a script. */
#ifndef SLOSH_TERM_EVENT_H
#define SLOSH_TERM_EVENT_H

#include "slosh/base/geometry.h"

#include <stdint.h>

/* A Unicode code point, a control character, or one of the KEY_ constants. */
typedef uint32_t Key;

enum {
    KEY_NONE = 0,
    KEY_TAB = '\t',
    KEY_ENTER = '\r',
    KEY_ESCAPE = 0x1b,
    KEY_BACKSPACE = 0x7f,
    KEY_LEFT = 0x110000, /* above all code points; the order matches the modes' enum Arrow */
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_SHIFT_TAB,
    KEY_SHIFT_LEFT, /* in the same order as the arrows */
    KEY_SHIFT_RIGHT,
    KEY_SHIFT_UP,
    KEY_SHIFT_DOWN,
    KEY_UNUSED, /* stands for any key that this program has no use for */
};

#define KEY_CONTROL(letter) ((letter)&0x1f)

typedef enum {
    EVENT_KEY,
    EVENT_PRESS,   /* a mouse button went down */
    EVENT_DRAG,    /* the mouse moved with a button down */
    EVENT_RELEASE, /* a mouse button came up */
    EVENT_WHEEL,
    EVENT_HOVER /* the mouse moved with no button down */
} EventKind;

typedef struct {
    EventKind kind;
    Key key;
    int col, row; /* the mouse's cell, from 0 at the top left */
    bool is_right_button, is_middle_button;
    bool has_control;  /* Ctrl was held during a mouse event */
    int wheel_notches; /* positive is upward */
} Event;

/* Takes libtermkey's name for a key, such as "Left", "C-l" or "q". Returns KEY_NONE if there is no
 * such key. */
Key event_parse_key_name(const char *name);

#endif
