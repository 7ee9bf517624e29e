/* Draws the toolbar, the map, the status line, and whichever overlay is open over the picture: the
 * panel of parameters, the help, the menu or a dialog. To find what a click hits, it draws them
 * again into scratch cells, and each button checks whether it covers the click. An Action is what a
 * button runs: a handler and its argument. */
#include "slosh/ui/overlays.h"

#include "indicators.h"
#include "slosh/ui/dialogs.h"
#include "slosh/ui/graph_box.h"
#include "slosh/ui/puzzle_ui.h"
#include "slosh/ui/rule_box.h"
#include "slosh/ui/zoom.h"

void overlays_draw(const UiContext *ui, const Session *session)
{
    rule_box_draw_buttons(ui, session);
    graph_box_draw_buttons(ui, session);
    const InfoBox *info = session->drawn_info_box;
    if (session->shows_info_box && info && info->mode == session_const_sim(session)->mode)
        info_box_add_click_areas(ui, info);
    toolbar_draw(ui, session);
    puzzle_bar_draw(ui, session);
    zoom_map_draw(ui, session);
    indicators_draw_cursors(ui, session);
    if (session->overlay.kind == OVERLAY_PANEL)
        panel_draw(ui, session);
    if (session->overlay.kind == OVERLAY_HELP)
        help_draw(ui, session);
    if (session->overlay.kind == OVERLAY_FINDER)
        finder_draw(ui, session);
    if (session->overlay.kind == OVERLAY_SAVE)
        save_dialog_draw(ui, session);
    if (session->overlay.kind == OVERLAY_OPEN)
        open_dialog_draw(ui, session);
    if (session->overlay.kind == OVERLAY_HINT)
        puzzle_hint_draw(ui, session);
    if (session->overlay.kind == OVERLAY_SOLVED)
        puzzle_card_draw(ui, session);
    status_draw(ui, session);
    /* The menu comes last, so that a notice above the status line cannot hide its tabs. */
    if (session->overlay.kind == OVERLAY_MENU)
        menu_draw(ui, session);
}

/* Returns the action of the button at a cell. Its handler is NULL if there is no button there. */
Action overlays_hit_test(const Session *session, int col, int row)
{
    HitTest hit_test = {.col = col, .row = row};
    Arena arena = {0};
    const UiContext ui = {.cells = cells_create(&arena, session->screen_size),
                          .can_use_unicode = session->can_use_unicode,
                          .hit_test = &hit_test};
    if (!arena.failed)
        overlays_draw(&ui, session);
    arena_free(&arena);
    return hit_test.action;
}

bool overlays_is_modal(OverlayKind kind)
{
    return kind != OVERLAY_NONE && kind != OVERLAY_PANEL;
}

bool overlays_cover_cell(const Session *session, int col, int row)
{
    return overlays_is_modal(session->overlay.kind) || row >= session->picture_window.cells.h ||
           ui_rect_contains(panel_rect(session), col, row) ||
           overlays_hit_test(session, col, row).handler;
}

/* Whether an overlay stays open after a click that runs this action. */
bool overlays_stay_open_for(OverlayKind kind, Action action)
{
    return kind == OVERLAY_MENU
               ? menu_owns_action(action)
               : action.handler == help_scroll ||
                     (kind == OVERLAY_HINT && action.handler == puzzle_show_hint) ||
                     save_dialog_owns_action(action) || open_dialog_owns_action(action);
}
