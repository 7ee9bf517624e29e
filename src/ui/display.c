/* Composes the screen from back to front: the mode's picture, the marks that show the user's input,
 * and then the overlays such as the menu and the status line. */
#include "slosh/ui/display.h"

#include "indicators.h"
#include "slosh/app/cycle.h"

void display_free(Display *display)
{
    arena_free(&display->arena);
    preview_free(&display->file_preview);
    *display = (Display){0};
}

/* Reallocates the cells and the renderer if the window's size or shape has changed. Returns false
 * if memory runs out. */
static bool resize_to_session(Display *display, const Session *session)
{
    const Size size = display->cells.size;
    if (display->renderer && size.w == session->screen_size.w && size.h == session->screen_size.h &&
        display->window.aspect == session->picture_window.aspect)
        return true;
    display_free(display);
    display->window = session->picture_window;
    display->cells = cells_create(&display->arena, session->screen_size);
    display->renderer = renderer_create(&display->arena, session->picture_window);
    return display->renderer != NULL;
}

static void draw_overlays(Display *display, const Session *session, const Picture *picture,
                          RenderOptions render_options, TerminalStats stats)
{
    UiContext ui = ui_make_context(display->cells, render_options);
    ui.renderer = display->renderer;
    /* The info box shows measurements of the simulation, the terminal and the link. */
    if (session->shows_info_box) {
        info_box_update(&display->info_box, session, stats);
        info_box_draw(&ui, &display->info_box, picture, display->renderer);
    }
    overlays_draw(&ui, session);
    /* The dialog for opening a file shows a picture of the selected scene. */
    if (session->overlay.kind == OVERLAY_OPEN)
        preview_draw(&display->file_preview, &ui, session, render_options);
}

/* `stats` is NULL when there is no terminal, as for --print. Only the picture is drawn then. */
bool display_draw(Display *display, const Session *session, RenderOptions render_options,
                  const TerminalStats *stats, Error *error)
{
    if (!resize_to_session(display, session))
        return error_out_of_memory(error);
    const bool is_interactive = stats != NULL;
    render_options.background_fill = session->settings->background_fill;
    Picture *picture = session_paint(session, display->renderer, render_options);
    if (is_interactive)
        indicators_paint(picture, session, color_is_light(renderer_background(render_options)));
    /* --cycle changes the scene on a timer, and fades the picture out and in as it does. */
    renderer_to_cells(display->renderer, cycle_fade_opacity(session), display->cells);
    if (is_interactive)
        draw_overlays(display, session, picture, render_options, *stats);
    return true;
}
