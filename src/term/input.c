/* Decodes tokens (whole keys and mouse reports) into events. This is the only file that uses
 * libtermkey, which is never allowed to read or wait. */
#include "input.h"

#include "slosh/base/table.h"

#include <stdlib.h>
#include <string.h>
#include <termkey.h>

/* Hides terminfo's key_mouse (ESC [ <) from libtermkey, which would otherwise read a mouse report
 * in the SGR encoding as one in the older X10 encoding, and turn the rest of its digits into
 * keys. */
static const char *hide_mouse_key(const char *name, const char *value, void *unused)
{
    (void)unused;
    return strcmp(name, "key_mouse") == 0 ? NULL : value;
}

InputDecoder *input_open(const char *term)
{
    TermKey *termkey = termkey_new_abstract(term, TERMKEY_FLAG_UTF8 | TERMKEY_FLAG_NOSTART |
                                                      TERMKEY_FLAG_CONVERTKP);
    if (termkey) {
        termkey_hook_terminfo_getstr(termkey, hide_mouse_key, /* data */ NULL);
        termkey_start(termkey);
    }
    return termkey;
}

void input_close(InputDecoder *input)
{
    if (input)
        termkey_destroy(input);
}

/* Returns KEY_UNUSED for a real key that slosh has no use for, and KEY_NONE for what is not a
 * key. */
static Key convert_key(const TermKeyKey *key)
{
    static const struct {
        TermKeySym symbol;
        Key key;
    } symbols[] = {
        {TERMKEY_SYM_LEFT, KEY_LEFT},
        {TERMKEY_SYM_RIGHT, KEY_RIGHT},
        {TERMKEY_SYM_UP, KEY_UP},
        {TERMKEY_SYM_DOWN, KEY_DOWN},
        {TERMKEY_SYM_PAGEUP, KEY_PAGE_UP},
        {TERMKEY_SYM_PAGEDOWN, KEY_PAGE_DOWN},
        {TERMKEY_SYM_ENTER, KEY_ENTER},
        {TERMKEY_SYM_KPENTER, KEY_ENTER},
        {TERMKEY_SYM_ESCAPE, KEY_ESCAPE},
        {TERMKEY_SYM_SPACE, ' '},
        {TERMKEY_SYM_BACKSPACE, KEY_BACKSPACE},
        {TERMKEY_SYM_DEL, KEY_BACKSPACE},
        {TERMKEY_SYM_DELETE, KEY_BACKSPACE},
    };
    if (key->type == TERMKEY_TYPE_UNICODE) {
        const Key code = (Key)key->code.codepoint;
        if (key->modifiers & TERMKEY_KEYMOD_ALT)
            return KEY_UNUSED;
        if (key->modifiers & TERMKEY_KEYMOD_CTRL)
            return code > '@' && code <= 'z' ? KEY_CONTROL(code) : KEY_UNUSED;
        return code;
    }
    if (key->type != TERMKEY_TYPE_KEYSYM)
        return key->type == TERMKEY_TYPE_FUNCTION ? KEY_UNUSED : KEY_NONE;
    if (key->code.sym == TERMKEY_SYM_TAB)
        return key->modifiers & TERMKEY_KEYMOD_SHIFT ? KEY_SHIFT_TAB : KEY_TAB;
    for (int i = 0; i < COUNT(symbols); i++) {
        const Key plain = symbols[i].key;
        const bool is_shifted_arrow =
            (key->modifiers & TERMKEY_KEYMOD_SHIFT) && plain >= KEY_LEFT && plain <= KEY_DOWN;
        if (symbols[i].symbol == key->code.sym)
            return is_shifted_arrow ? plain - KEY_LEFT + KEY_SHIFT_LEFT : plain;
    }
    return KEY_UNUSED;
}

static bool decode_mouse(TermKey *termkey, const TermKeyKey *key, bool is_hover_report,
                         Event *event)
{
    /* libtermkey's button numbers. */
    enum { MIDDLE = 2, RIGHT = 3, WHEEL_UP = 4, WHEEL_DOWN = 5 };
    TermKeyMouseEvent action;
    int button, line, column;
    termkey_interpret_mouse(termkey, key, &action, &button, &line, &column);
    *event = (Event){.col = column - 1,
                     .row = line - 1,
                     .is_right_button = button == RIGHT,
                     .is_middle_button = button == MIDDLE,
                     .has_control = key->modifiers & TERMKEY_KEYMOD_CTRL};
    if (button == WHEEL_UP || button == WHEEL_DOWN) {
        event->kind = EVENT_WHEEL;
        event->wheel_notches = button == WHEEL_UP ? 1 : -1;
        return action == TERMKEY_MOUSE_PRESS;
    }
    if (is_hover_report) {
        event->kind = EVENT_HOVER;
        return true;
    }
    event->kind = action == TERMKEY_MOUSE_PRESS  ? EVENT_PRESS
                  : action == TERMKEY_MOUSE_DRAG ? EVENT_DRAG
                                                 : EVENT_RELEASE;
    return action != TERMKEY_MOUSE_UNKNOWN;
}

/* libtermkey reports a move with no button down as a release. In the report itself, the button code
 * of such a move is 35, plus bits for the modifier keys. */
static bool is_hover(const Token *token)
{
    enum { MODIFIERS = 0x1c, HOVER = 35 };
    const char *report = token->bytes + strlen("\033[");
    /* The SGR encoding has the code in decimal after <. X10 has it as one byte after M, plus 32. */
    const long code = *report == '<' ? strtol(report + 1, NULL, 10) : (uint8_t)report[1] - ' ';
    return (code & ~MODIFIERS) == HOVER;
}

bool input_decode(InputDecoder *input, const Token *token, Event *event)
{
    TermKeyKey key, extra;
    termkey_push_bytes(input, token->bytes, (size_t)token->size);
    const bool decoded = termkey_getkey_force(input, &key) == TERMKEY_RES_KEY;
    /* A sequence that libtermkey does not know comes apart into keys that nobody pressed. */
    bool is_one_key = true;
    while (termkey_getkey_force(input, &extra) == TERMKEY_RES_KEY)
        is_one_key = false;
    if (!decoded || !is_one_key)
        return false;
    if (key.type == TERMKEY_TYPE_MOUSE)
        return decode_mouse(input, &key, is_hover(token), event);
    *event = (Event){.kind = EVENT_KEY, .key = convert_key(&key)};
    return event->key != KEY_NONE;
}

/* Returns the key with a name such as "Left" or "Ctrl-l", or KEY_NONE. */
Key event_parse_key_name(const char *name)
{
    /* libtermkey crashes when it frees an instance that was never started, so this one is
     * started. With no terminal type, it opens no terminfo file. */
    TermKey *termkey = input_open("");
    if (!termkey)
        return KEY_NONE;
    static const TermKeyFormat formats[] = {0 /* "C-l" */, TERMKEY_FORMAT_LONGMOD /* "Ctrl-l" */};
    Key found = KEY_NONE;
    for (int i = 0; i < COUNT(formats) && found == KEY_NONE; i++) {
        TermKeyKey key;
        const char *rest = termkey_strpkey(termkey, name, &key, formats[i]);
        if (rest && *rest == '\0')
            found = convert_key(&key);
    }
    termkey_destroy(termkey);
    return found;
}
