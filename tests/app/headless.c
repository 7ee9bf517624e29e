/* The interactive program without a terminal, for tests. */
#include "headless.h"

#include "slosh/ui/layout.h"

#include <stdio.h>
#include <string.h>

HeadlessApp headless;

int headless_stop(void **state)
{
    (void)state;
    display_free(&headless.display);
    session_close(&headless.session);
    settings_free(&headless.settings);
    headless = (HeadlessApp){0};
    return 0;
}

Session *headless_start_sized(Size size, const char *arguments)
{
    (void)snprintf(headless.command, sizeof headless.command, "slosh %s%s",
                   strstr(arguments, "--config") ? "" : "--no-config ", arguments);
    char *argv[16] = {0}, *rest = headless.command;
    int argc = 0;
    while (rest)
        argv[argc++] = strsep(&rest, " ");
    Error error;
    headless.render_options = (RenderOptions){.depth = DEPTH_256, .charset = CHARSET_UNICODE};
    assert_true(settings_load(&headless.settings, argc, argv, &error));
    assert_true(
        session_open(&headless.session, &headless.settings, (Script){0}, size, 0.5f, &error));
    headless.session.drawn_info_box = &headless.display.info_box;
    return &headless.session;
}

Session *headless_start(int cols, const char *arguments)
{
    return headless_start_sized((Size){cols, 24}, arguments);
}

Sim *headless_sim(void)
{
    return session_sim(&headless.session);
}

void headless_press(Key key)
{
    dispatch_event(&headless.session, &(Event){.kind = EVENT_KEY, .key = key});
}

void headless_mouse(EventKind kind, int col, int row)
{
    dispatch_event(&headless.session, &(Event){.kind = kind, .col = col, .row = row});
}

void headless_click(int col, int row)
{
    headless_mouse(EVENT_PRESS, col, row);
    headless_mouse(EVENT_RELEASE, col, row);
}

void headless_run(double seconds)
{
    for (const double end = headless.session.total_sim_time + seconds;
         headless.session.total_sim_time < end;)
        dispatch_tick(&headless.session);
}

Cells headless_draw(void)
{
    Error error;
    const RenderOptions render_options = headless.render_options;
    session_note_terminal(&headless.session, render_options);
    layout_update(&headless.session);
    assert_true(display_draw(&headless.display, &headless.session, render_options,
                             &(TerminalStats){0}, &error));
    return headless.display.cells;
}

const char *headless_row(int row)
{
    const Cell *cells = cells_row(headless.display.cells, row);
    int length = 0;
    for (int col = 0; col < headless.display.cells.size.w; col++) {
        const uint32_t code = cells[col].code;
        headless.line[col] = code >= U'\u2190' && code <= U'\u2193'
                                 ? "LURD"[code - U'\u2190']
                                 : (char)min_int((int)code, 0x7f);
        length = code == ' ' ? length : col + 1;
    }
    headless.line[length] = '\0';
    return headless.line;
}

const char *headless_status_line(void)
{
    return headless_row(headless_draw().size.h - 1);
}

int headless_count_drawn_cells(void)
{
    const Cells cells = headless_draw();
    int count = 0;
    for (int i = 0; i < cells.size.w * (cells.size.h - 1); i++)
        count += cells.data[i].code != ' ' || cells.data[i].pen.bg != SGR_DEFAULT;
    return count;
}

void headless_type(const char *keys)
{
    for (; *keys; keys++)
        headless_press((Key)*keys);
}

Size headless_find(const char *text)
{
    for (int row = 0, rows = headless_draw().size.h; row < rows; row++) {
        const char *line = headless_row(row), *found = strstr(line, text);
        if (found)
            return (Size){(int)(found - line), row};
    }
    return (Size){-1, -1};
}

bool headless_shows(const char *text)
{
    return headless_find(text).w >= 0;
}

void headless_click_text(const char *text)
{
    headless.session.notice_end_time = 0;
    Size cell = headless_find(text);
    for (; cell.w < 0; cell = headless_find(text)) {
        const Size more = headless_find("v more");
        if (more.w < 0)
            fail_msg("there is no '%s' to tap", text);
        headless_mouse(EVENT_PRESS, more.w, more.h);
    }
    headless_click(cell.w + 1, cell.h);
}
