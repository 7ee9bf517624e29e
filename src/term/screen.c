/* The only file that draws with curses. curses chooses the cursor moves and erases that update the
 * screen. Because it is slow to change colour pair, it is mostly given placeholders, and the output
 * filter then puts the real colours and characters back. A cell placeholder is a private-use
 * character that holds the cell's index. A pair placeholder is a colour pair whose "colours" are
 * two digits of its own number. filter.h has the details.
 *
 * An entry is a terminfo entry. The derived entry is our copy of the terminal's, in which a pair
 * placeholder is quicker to write. */
#define NCURSES_WIDECHAR 1
#include "screen.h"

#include "filter.h"
#include "terminfo.h"

#include <curses.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <wchar.h>

#if NCURSES_VERSION_MAJOR * 100 + NCURSES_VERSION_MINOR < 601
#error "slosh needs ncurses 6.1 or later"
#endif

/* The colour pairs must suffice for every cell on the screen, for every cell that replaces one, and
 * for as many again. SPARE_PAIRS are added so that even a tiny screen has enough. */
enum { PAIRS_PER_CELL = 3, SPARE_PAIRS = 256 };

enum { CURSES_DEFAULT_COLOR = -1 };

struct Screen {
    FILE *file; /* in memory; curses writes to it */
    SCREEN *curses;
    /* is_ansi means that the terminal takes ANSI escape sequences, and is_filtered that curses's
     * output goes through `filter`. */
    bool is_ansi, has_color, is_filtered;
    Size margin;    /* blank cells that curses has to the right of the picture, and below it */
    bool was_reset; /* no frame has been drawn since screen_reset */
    /* Its `pairs` and `cells` are NULL if that kind of placeholder is not used. */
    OutputFilter filter;
    Bytes curses_output;

    Arena arena;       /* holds the members below, which depend on the size */
    Cells drawn;       /* what curses has been given, with real colours and characters */
    int *pair_numbers; /* for each cell */
    bool *uses_second_placeholder; /* for each cell, which of its two placeholders it had last */
    ColorPairs pairs;
    int last_defined_pair; /* the highest pair number that has been defined as a placeholder */
};

/* Returns the name of an entry that suits the terminal and has 256 colours, as pair placeholders
 * need. */
static const char *choose_256_color_entry(const char *term, TerminfoSummary entry)
{
    if (entry.exists && entry.colors == 256)
        return term;
    /* The fallback is xterm's entry, but GNU screen and tmux lack some of its sequences for
     * erasing. */
    const bool screen_like = strncmp(term, "screen", strlen("screen")) == 0 ||
                             strncmp(term, "tmux", strlen("tmux")) == 0;
    return screen_like && terminfo_look_up("screen-256color").exists ? "screen-256color"
                                                                     : TERMINFO_FALLBACK;
}

static FILE *open_memory_file(void)
{
#ifdef MFD_CLOEXEC
    const int descriptor = memfd_create("slosh", MFD_CLOEXEC);
    if (descriptor >= 0)
        return fdopen(descriptor, "w+");
#endif
    return tmpfile();
}

/* Moves what curses has written from the file into screen->curses_output. */
static void collect_output(Screen *screen)
{
    const int descriptor = fileno(screen->file);
    const off_t size = lseek(descriptor, 0, SEEK_CUR);
    screen->curses_output.size = 0;
    char *tail = size > 0 ? bytes_reserve(&screen->curses_output, (size_t)size) : NULL;
    if (tail && pread(descriptor, tail, (size_t)size, 0) == size)
        screen->curses_output.size = (size_t)size;
    if (size > 0)
        lseek(descriptor, 0, SEEK_SET);
}

/* Passes the derived entry to ncurses as the value of TERMINFO, and then restores that variable.
 * Returns NULL where ncurses has been built to ignore TERMINFO, as some builds do for root. */
static SCREEN *start_with_derived_entry(const char *term, FILE *file)
{
    Bytes entry = {0};
    SCREEN *curses = NULL;
    const char *terminfo = getenv("TERMINFO");
    char *saved_terminfo = terminfo ? strdup(terminfo) : NULL;
    if (terminfo_derive(term, PAIR_PLACEHOLDER_FORMAT, &entry) &&
        !setenv("TERMINFO", entry.data, 1) && terminfo_look_up(TERMINFO_DERIVED_NAME).exists)
        curses = newterm(TERMINFO_DERIVED_NAME, file, file);
    if (saved_terminfo)
        setenv("TERMINFO", saved_terminfo, 1);
    else
        unsetenv("TERMINFO");
    free(saved_terminfo);
    bytes_free(&entry);
    return curses;
}

/* `term` is the terminal's type, as in TERM. `setup` says whether to try the derived entry, and
 * whether to filter the output. */
static bool start_curses(Screen *screen, const char *term, ColorDepth max_depth, ScreenSetup setup,
                         Error *error)
{
    const TerminfoSummary entry = terminfo_look_up(term);
    if (entry.exists && !entry.can_move_cursor)
        return error_failure(error,
                             "a terminal of type '%.60s' cannot move its cursor; "
                             "set TERM to your terminal's type, or use --print frame",
                             term);
    screen->file = open_memory_file();
    if (!screen->file)
        return error_failure(error, "cannot create a temporary file; check /tmp");
    /* An entry may give no size, and the user's variables may be absurd. screen_reset sets the real
     * size. */
    setenv("LINES", "24", 1);
    setenv("COLUMNS", "80", 1);
    setenv("NCURSES_NO_PADDING", "1", 1);
    const bool entry_suffices =
        entry.exists && max_depth <= DEPTH_8 && (max_depth == DEPTH_MONO || entry.colors > 0);
    if (setup == SCREEN_DERIVED_TERMINFO && entry.is_ansi && max_depth != DEPTH_MONO)
        screen->curses = start_with_derived_entry(
            entry.exists ? term : choose_256_color_entry(term, entry), screen->file);
    if (!screen->curses)
        screen->curses = newterm(entry_suffices ? term : choose_256_color_entry(term, entry),
                                 screen->file, screen->file);
    if (!screen->curses)
        return error_failure(error,
                             "no terminfo entry for '%.60s' or for " TERMINFO_FALLBACK
                             "; install ncurses-base",
                             term);
    screen->has_color = max_depth != DEPTH_MONO;
    if (screen->has_color) {
        start_color();
        use_default_colors();
    }
    typeahead(-1);         /* curses must not look for input, or cut a frame short for it */
    leaveok(stdscr, TRUE); /* the cursor is hidden, so it may stay wherever drawing ends */
    idcok(stdscr, FALSE);  /* do not shift a row by inserting or deleting characters */
    /* Until it has been through endwin once, curses flushes its output at every move of the
     * cursor. */
    endwin();
    refresh();
    collect_output(screen); /* to discard it */
    /* "cup" moves the cursor, which an ANSI terminal does with ESC [. */
    screen->is_ansi = strncmp(terminfo_string("cup"), "\033[", 2) == 0;
    screen->is_filtered = screen->is_ansi && setup != SCREEN_UNFILTERED;
    if (screen->is_filtered && screen->has_color && COLORS >= 256)
        screen->filter.pairs = &screen->pairs;
    return true;
}

Screen *screen_open(const char *term, ColorDepth max_depth, ScreenSetup setup, Error *error)
{
    Screen *screen = calloc(1, sizeof *screen);
    if (!screen) {
        error_out_of_memory(error);
        return NULL;
    }
    if (start_curses(screen, term, max_depth, setup, error))
        return screen;
    screen_close(screen);
    return NULL;
}

/* Returns whether ncurses accepted the derived entry, whose "setaf" (set the foreground) writes a
 * pair placeholder. */
bool screen_has_derived_terminfo(const Screen *screen)
{
    return screen->has_color && strcmp(terminfo_string("setaf"), PAIR_PLACEHOLDER_FORMAT) == 0;
}

void screen_close(Screen *screen)
{
    if (!screen)
        return;
    if (screen->curses) {
        endwin();
        delscreen(screen->curses);
    }
    if (screen->file)
        (void)fclose(screen->file);
    bytes_free(&screen->curses_output);
    arena_free(&screen->arena);
    free(screen);
}

bool screen_is_ansi(const Screen *screen)
{
    return screen->is_ansi;
}

/* Appends a terminfo string without its requests for padding, such as $<5>. */
static void append_capability(Bytes *out, const char *name)
{
    for (const char *next = terminfo_string(name); *next; next++) {
        const char *end = strncmp(next, "$<", 2) == 0 ? strchr(next, '>') : NULL;
        if (end)
            next = end;
        else
            bytes_append(out, next, 1);
    }
}

void screen_append_enter(Bytes *out)
{
    append_capability(out, "smcup"); /* switch to the alternate screen */
    append_capability(out, "civis"); /* hide the cursor */
}

void screen_append_leave(Bytes *out)
{
    append_capability(out, "sgr0");  /* reset the colours and attributes */
    append_capability(out, "smam");  /* restore wrapping, which curses ends for the last cell */
    append_capability(out, "clear"); /* the alternate screen may be missing, or switched off */
    append_capability(out, "rmcup"); /* leave the alternate screen */
    /* Show the cursor. This comes last, as leaving the alternate screen may hide it again. */
    append_capability(out, "cnorm");
}

void screen_set_margin(Screen *screen, Size margin)
{
    screen->margin = margin;
}

/* Makes the next frame start from a cleared screen of this size. Returns false on failure. */
bool screen_reset(Screen *screen, Size size)
{
    const int count = size.w * size.h;
    const int capacity = clamp_int(min_int(PAIRS_PER_CELL * count + SPARE_PAIRS, COLOR_PAIRS), 1,
                                   TERMINFO_MAX_PAIRS);
    arena_free(&screen->arena);
    screen->drawn = cells_create(&screen->arena, size);
    screen->pair_numbers = ARENA_NEW(&screen->arena, int, count);
    screen->uses_second_placeholder = ARENA_NEW(&screen->arena, bool, count);
    /* curses needs the C library to give both of a cell's placeholders a width of one column. */
    const bool can_use_placeholders =
        screen->filter.pairs && count <= MAX_PLACEHOLDER_CELLS &&
        wcwidth((wchar_t)cell_placeholder(0, /* alternate */ false)) == 1 &&
        wcwidth((wchar_t)cell_placeholder(0, /* alternate */ true)) == 1;
    screen->filter.cells = can_use_placeholders ? screen->drawn.data : NULL;
    screen->pairs = pairs_create(&screen->arena, capacity);
    screen->last_defined_pair = 0;
    screen->was_reset = true;
    if (screen->arena.failed ||
        resize_term(size.h + screen->margin.h, size.w + screen->margin.w) != OK)
        return false;
    if (screen->has_color) {
        reset_color_pairs();
        use_default_colors(); /* otherwise curses now treats pair 0 as black on black */
    }
    erase();
    clearok(curscr, TRUE);
    return true;
}

static int curses_color(SgrColor color)
{
    return color == SGR_DEFAULT ? CURSES_DEFAULT_COLOR : (int)(color & SGR_VALUE_MASK);
}

/* Returns the number of the pen's colour pair, defining it if need be, or -1 if none is free. A pen
 * is a cell's colours and attributes. */
static int pair_number_for(Screen *screen, Pen pen)
{
    bool is_new;
    const int number = pairs_find_or_add(&screen->pairs, pen.fg, pen.bg, &is_new);
    if (is_new && !screen->filter.pairs)
        init_extended_pair(number, curses_color(pen.fg), curses_color(pen.bg));
    /* A placeholder depends only on the number, so a recycled number is not defined again. */
    if (is_new && screen->filter.pairs && number > screen->last_defined_pair) {
        const int low = 1 + number % PAIR_PLACEHOLDER_BASE,
                  high = 1 + number / PAIR_PLACEHOLDER_BASE;
        if (COLORS > 256) /* the derived entry, whose foreground holds one digit in each byte */
            init_extended_pair(number, 256 * high + low, CURSES_DEFAULT_COLOR);
        else
            init_extended_pair(number, low, high);
        screen->last_defined_pair = number;
    }
    return number;
}

/* Gives curses the cell's real character, with a colour pair. */
static void draw_literal(Screen *screen, int col, int row, const Cell *cell)
{
    const int index = row * screen->drawn.size.w + col;
    int number = pair_number_for(screen, cell->pen);
    screen->drawn.data[index] = *cell;
    if (number < 0) {
        /* No pair is free, so borrow the previous cell's. Recording a wrong colour in `drawn` makes
         * the next frame try again. */
        number = screen->pair_numbers[max_int(index - 1, 0)];
        screen->drawn.data[index].pen.fg = ~cell->pen.fg;
    }
    screen->pair_numbers[index] = number;
    if (cell->code == CODEPOINT_WIDE_RIGHT_HALF)
        return;
    const wchar_t text[] = {(wchar_t)cell->code, cell->accents[0], cell->accents[1], 0};
    const attr_t attributes = (cell->pen.bold ? A_BOLD : 0) | (cell->pen.reverse ? A_REVERSE : 0);
    cchar_t character;
    setcchar(&character, text, attributes, 0, &number);
    mvadd_wchnstr(row, col, &character, 1);
}

/* Gives curses the other of the cell's two placeholders, so that it sees a change. Placeholders
 * have pair 0, the default colours. */
static void draw_placeholder(Screen *screen, int col, int row, const Cell *cell)
{
    const int index = row * screen->drawn.size.w + col;
    screen->drawn.data[index] = *cell;
    screen->pair_numbers[index] = 0;
    screen->uses_second_placeholder[index] = !screen->uses_second_placeholder[index];
    const wchar_t text[] = {
        (wchar_t)cell_placeholder(index, screen->uses_second_placeholder[index]), 0};
    cchar_t character;
    setcchar(&character, text, 0, 0, NULL);
    mvadd_wchnstr(row, col, &character, 1);
}

/* Text goes to curses as itself. So do spaces on the default background and long runs of equal
 * spaces, so that curses can erase them. Every other cell goes as a placeholder. A cell is text if
 * it is meant to be read, as the kinds from CELL_LETTER up are. */
static bool should_use_placeholder(const Cell *line, int col, int width)
{
    enum { MIN_ERASE_RUN = 12 }; /* cells */
    const Cell *cell = &line[col];
    const bool is_text = cell->kind >= CELL_LETTER || cell->code == CODEPOINT_WIDE_RIGHT_HALF;
    if (is_text) /* the filter would mistake text in the placeholders' range for a placeholder */
        return cell->code >= FIRST_CELL_PLACEHOLDER;
    if (cell->code != ' ')
        return true;
    int first = col, end = col + 1;
    while (first > 0 && end - first < MIN_ERASE_RUN && cell_equal(&line[first - 1], cell))
        first--;
    while (end < width && end - first < MIN_ERASE_RUN && cell_equal(&line[end], cell))
        end++;
    return end - first < MIN_ERASE_RUN && cell->pen.bg != SGR_DEFAULT;
}

static void draw_row(Screen *screen, int row, const Cell *line)
{
    const int width = screen->drawn.size.w;
    for (int col = 0; col < width; col++) {
        if (cell_equal(&line[col], &cells_row(screen->drawn, row)[col]))
            continue;
        const bool as_placeholder =
            screen->filter.cells && should_use_placeholder(line, col, width);
        (as_placeholder ? draw_placeholder : draw_literal)(screen, col, row, &line[col]);
    }
}

/* Appends to `out` the bytes that change the terminal's screen from the previous frame to
 * `cells`. */
void screen_draw(Screen *screen, Cells cells, Bytes *out)
{
    const int count = cells.size.w * cells.size.h;
    /* Unused pairs are freed when fewer remain than the cells, or than a third of the table. They
     * are freed only between frames: during one, curses may still have a freed number in a cell
     * that it has yet to replace. */
    const int free_pairs = screen->pairs.capacity - screen->pairs.used_count;
    if (free_pairs < min_int(count, screen->pairs.capacity / PAIRS_PER_CELL))
        pairs_keep_only(&screen->pairs, screen->pair_numbers, count);
    for (int row = 0; row < cells.size.h; row++)
        draw_row(screen, row, cells_row(cells, row));
    refresh();
    collect_output(screen);

    if (screen->was_reset) { /* another program may have changed the terminal's colours */
        append_capability(out, "sgr0");
        screen->filter.terminal_pen = (Pen){0};
        screen->was_reset = false;
    }
    if (screen->is_filtered)
        filter_run(&screen->filter, screen->curses_output.data, screen->curses_output.size, out);
    else if (screen->curses_output.size > 0)
        bytes_append(out, screen->curses_output.data, screen->curses_output.size);
    out->failed |= screen->curses_output.failed;
}
