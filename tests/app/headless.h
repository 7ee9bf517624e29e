/* Runs the interactive program inside a test, with no terminal. The test sends keys and mouse
 * events, and reads the screen as cells. */
#ifndef SLOSH_TESTS_APP_HEADLESS_H
#define SLOSH_TESTS_APP_HEADLESS_H

#include "slosh/app/dispatch.h"
#include "slosh/ui/display.h"
#include "support/check.h"

typedef struct {
    Settings settings;
    Session session;
    Display display;
    RenderOptions render_options;
    char command[200], line[CELLS_MAX_COLS + 1];
} HeadlessApp;

extern HeadlessApp headless;

/* `arguments` is the command line after "slosh", with single blanks between its words. */
Session *headless_start_sized(Size size, const char *arguments);
/* Starts it with a screen of 24 rows. */
Session *headless_start(int cols, const char *arguments);
/* This can also serve as a cmocka teardown. */
int headless_stop(void **state);

/* Returns the current mode's Sim. */
Sim *headless_sim(void);

void headless_press(Key key);
void headless_type(const char *keys);
void headless_mouse(EventKind kind, int col, int row);
/* Presses and releases the left button. */
void headless_click(int col, int row);
/* Clicks on some text, first paging down to it if necessary. */
void headless_click_text(const char *text);
/* Runs for some simulated seconds. The clock for notices, `session.now`, does not advance. */
void headless_run(double seconds);

Cells headless_draw(void);
/* Returns a row as it was last drawn, with a byte for each cell. The four arrows become L, U, R and
 * D, and any other character outside ASCII becomes 0x7f. */
const char *headless_row(int row);
/* The remaining functions draw the screen first. */
const char *headless_status_line(void);
int headless_count_drawn_cells(void);
/* Returns the column (w) and row (h) where the text first appears, or -1 for both. */
Size headless_find(const char *text);
bool headless_shows(const char *text);

#endif
