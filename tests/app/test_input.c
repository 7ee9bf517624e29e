/* Tests input decoding: bytes from the terminal go through the tokenizer and libtermkey, on a
 * simulated clock. */
#include "slosh/base/table.h"
#include "slosh/base/text.h"
#include "support/check.h"
#include "term/input.h"

typedef struct {
    InputDecoder *input;
    char text[256];
} Transcript;

static void describe_token(Transcript *transcript, const Token *token)
{
    static const char *const key_names[] = {"Left",    "Right", "Up",      "Down",
                                            "PgUp",    "PgDn",  "BackTab", "S-Left",
                                            "S-Right", "S-Up",  "S-Down",  "?"};
    static const char *const actions[] = {"", "press", "move", "release", "wheel", "hover"};
    static const char *const replies[] = {"",       "status",  "attributes", "identity",
                                          "cursor", "version", "setting"};
    char *text = transcript->text;
    const size_t size = sizeof transcript->text;
    Event event;
    if (token->kind == TOKEN_BACKGROUND)
        text_append(text, size, "<%06x>", token->background);
    else if (token->kind == TOKEN_DA2 || token->kind == TOKEN_CURSOR_POSITION)
        text_append(text, size, "<%s %d %d %d>", replies[token->kind], token->numbers[0],
                    token->numbers[1], token->numbers[2]);
    else if (token->kind != TOKEN_KEY_OR_MOUSE)
        text_append(text, size, "<%s>", replies[token->kind]);
    else if (!input_decode(transcript->input, token, &event))
        return;
    else if (event.kind != EVENT_KEY)
        text_append(text, size, "<%s %d %d %d>", actions[event.kind], event.col, event.row,
                    event.wheel_notches + 2 * event.is_right_button + 4 * event.is_middle_button +
                        8 * event.has_control);
    else if (event.key >= KEY_LEFT)
        text_append(text, size, "<%s>", key_names[event.key - KEY_LEFT]);
    else
        text_append(text, size, event.key > ' ' && event.key < 127 ? "%c" : "<%x>", event.key);
}

/* In `bytes`, \1 is a pause of 0.2 seconds and \2 a pause of 5 seconds. */
static void assert_reads(const char *term, const char *bytes, const char *expected)
{
    Transcript transcript = {input_open(term), ""};
    Tokenizer tokenizer = {0};
    Token out[2];
    double now = 100;
    for (; *bytes; bytes++) {
        const bool pause = *bytes == 1 || *bytes == 2;
        now += !pause ? 0 : *bytes == 1 ? 0.2 : 5;
        const int count = pause ? tokenizer_expire_escape(&tokenizer, now, out)
                                : tokenizer_feed(&tokenizer, *bytes, now, out);
        for (int i = 0; i < count; i++)
            describe_token(&transcript, &out[i]);
    }
    input_close(transcript.input);
    assert_string_equal(transcript.text, expected);
}

static void bytes_become_the_right_events_under_any_term(void **state)
{
    (void)state;
    static const char *const terms[] = {"xterm-256color", "linux", "screen", "vt100", "unknown"};
    static const char *const cases[][2] = {
        {"q1\r \u00e9\f", "q1<d><20><e9><c>"},
        {"\033[A\033OB\033[1;5C\033[5~\033[Z", "<Up><Down><Right><PgUp><BackTab>"},
        {"\033[<0;123;45M\033[<32;2;3M\033[<0;2;3m", "<press 122 44 0><move 1 2 0><release 1 2 0>"},
        {"\033[<2;1;1M\033[<64;1;1M\033[<65;1;1M", "<press 0 0 2><wheel 0 0 1><wheel 0 0 -1>"},
        {"\033[1;2D\033[1;2C\033[1;2A\033[1;2B", "<S-Left><S-Right><S-Up><S-Down>"},
        {"\033[<1;1;1M\033[<80;1;1M\033[<81;1;1M", "<press 0 0 4><wheel 0 0 9><wheel 0 0 7>"},
        {"\033[M 12x", "<press 16 17 0>x"},
        /* Replies. */
        {"\033[0n\033[?1;2c\033[5;9R\033[?2026;2$y", "<status><attributes><cursor 5 9 0>"},
        {"\033[>41;379;0c\033[>1;011600c", "<identity 41 379 0><identity 1 11600 0>"},
        {"\033P>|foot(1.16)\033\\\033P1$r0;38:2::1:2:3m\033\\", "<version><setting>"},
        {"\033[<35;3;4M\033[<51;3;4M\033[MC12", "<hover 2 3 0><hover 2 3 8><hover 16 17 0>"},
        {"\033[?64;1;2;6;9;15;16;17;18;21;22;28;29;32;42;43;44;45;46;47c", "<attributes>"},
        {"\033]11;rgb:ffff/8080/0000\033\\\033]11;rgb:1/2/3\a", "<ff8000><112233>"},
        /* Split by the link. */
        {"\033[<0;\00112;7\1M", "<press 11 6 0>"},
        {"\033\1[A", "<1b><Up>"},
        {"\033\033[0n", "<1b><status>"},
        {"\033\2[", "<1b>["},
        {"\033[1;\2q", "q"},
        {"\033]11;unfinished\003", "<3>"},
        /* What crashes libtermkey, and stray bytes. */
        {"\033[ A\033[2$A\033[99999999999u\033[1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1;1Ax", "x"},
        {"\x9b\xff\xc0\x80\xe2\x96x", "x"},
        /* Pastes. */
        {"\033[200~q\033[A\033[0n2\033[201~x", "<status>x"},
        {"\033[200~q\2x", "x"},
    };
    for (int term = 0; term < COUNT(terms); term++)
        for (int i = 0; i < COUNT(cases); i++)
            assert_reads(terms[term], cases[i][0], cases[i][1]);
    assert_reads("linux", "\033[[Ax", "<?>x");
}

static void keys_have_libtermkeys_names(void **state)
{
    (void)state;
    assert_int_equal(event_parse_key_name("Left"), KEY_LEFT);
    assert_int_equal(event_parse_key_name("C-l"), KEY_CONTROL('l'));
    assert_int_equal(event_parse_key_name("S-Tab"), KEY_SHIFT_TAB);
    assert_int_equal(event_parse_key_name("+"), '+');
    assert_int_equal(event_parse_key_name("Sideways"), KEY_NONE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bytes_become_the_right_events_under_any_term),
        cmocka_unit_test(keys_have_libtermkeys_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
