/* Places the graph on the screen, and handles its keys and buttons. An open graph has the lower
 * half of the window, or all of it. While it is closed, a scene's own graph is a small inset, and a
 * click on that opens it. */
#include "slosh/ui/graph_box.h"

#include "slosh/app/graph.h"
#include "slosh/base/text.h"

#include <string.h>

/* A smaller window has no inset, and one of twice this size has a larger inset. */
enum { MIN_COLS_FOR_INSET = 60, MIN_ROWS_FOR_INSET = 18 };
/* The inset's scale has three intervals, and these heights put each of its numbers on a row. */
enum { SMALL_INSET_COLS = 28, LARGE_INSET_COLS = 44, SMALL_INSET_ROWS = 5, LARGE_INSET_ROWS = 8 };
enum { MIN_OPEN_ROWS = 10 };
enum { MIN_COLS_BESIDE_INFO_BOX = 48, MAX_X_TITLE_COLS = 26 };

static Graph *current_graph(Session *session)
{
    return &session->graphs[session->mode_index];
}

UiRect graph_box_rect(const Session *session)
{
    const Size window = session->picture_window.cells;
    const GraphSize size = session->graphs[session->mode_index].size;
    if (size == GRAPH_CLOSED)
        return (UiRect){0};
    const int max_rows = window.h - (session_shows_toolbar(session)
                                         ? TOOLBAR_MAX_ROWS
                                         : session_const_sim(session)->camera.covered_top_rows);
    const int rows = size == GRAPH_FULL_HEIGHT
                         ? max_rows
                         : min_int(max_int(window.h / 2, MIN_OPEN_ROWS), max_rows);
    const bool is_beside_info_box =
        session->shows_info_box && window.w - INFO_BOX_WIDTH >= MIN_COLS_BESIDE_INFO_BOX;
    const int col = is_beside_info_box ? INFO_BOX_WIDTH : 0;
    return (UiRect){col, window.h - session->rule_box.rows - rows, window.w - col,
                    max_int(rows, 0)};
}

/* Returns an empty rectangle if there is no inset. The top row is left for a view's readings. */
static UiRect inset_rect(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const Size window = session->picture_window.cells;
    if (session->graphs[session->mode_index].size != GRAPH_CLOSED || !graph_scene_has_own(sim) ||
        session->settings->screensaver || window.w < MIN_COLS_FOR_INSET ||
        window.h < MIN_ROWS_FOR_INSET)
        return (UiRect){0};
    const InsetCorner corner = sim->mode->scene_graph.inset_corner(sim->state);
    const int cols = window.w < 2 * MIN_COLS_FOR_INSET ? SMALL_INSET_COLS : LARGE_INSET_COLS,
              rows = window.h < 2 * MIN_ROWS_FOR_INSET ? SMALL_INSET_ROWS : LARGE_INSET_ROWS;
    return corner == INSET_NONE
               ? (UiRect){0}
               : (UiRect){0, corner == INSET_TOP_LEFT ? 1 : window.h - rows, cols, rows};
}

void graph_box_paint(Picture *picture, const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const UiRect open = graph_box_rect(session), inset = inset_rect(session);
    /* An inset needs braille dots, and a link that is fast enough for them. */
    const bool is_inset = inset.height > 0 && picture->allows_unicode && !picture->slow_link;
    if (open.height == 0 && !is_inset)
        return;
    Plot plot = {0};
    if (is_inset)
        sim->mode->scene_graph.describe(sim->state, is_inset, &plot);
    else
        graph_describe(session, &plot);
    plot_draw(picture, ui_rect_to_picture_cells(is_inset ? inset : open, picture), &plot, is_inset);
}

static void find_probe(Session *session, int argument)
{
    (void)argument;
    session->overlay = (Overlay){OVERLAY_FINDER, .query = "graph "};
}

static void enlarge_inset(Session *session, int argument)
{
    (void)argument;
    current_graph(session)->quantity = GRAPH_OF_SCENE;
    current_graph(session)->size = GRAPH_HALF_HEIGHT;
}

static void close_graph(Session *session, int argument)
{
    (void)argument;
    current_graph(session)->size = GRAPH_CLOSED;
}

static void draw_inset_button(const UiContext *ui, const Session *session)
{
    const UiRect rect = inset_rect(session);
    if (rect.height == 0 || !session->can_show_graph_inset)
        return;
    ui_add_click_rect(ui, rect, (Action){enlarge_inset});
    ui_draw_key_button(ui, rect.col + 1, ui_bottom_border(rect), rect.col + rect.width, "I", "",
                       (Action){enlarge_inset});
}

void graph_box_draw_buttons(const UiContext *ui, const Session *session)
{
    const UiRect rect = graph_box_rect(session);
    draw_inset_button(ui, session);
    if (rect.height == 0 || session->settings->screensaver)
        return;
    ui_add_click_rect(ui, rect, (Action){action_ignore});
    const bool is_full = session->graphs[session->mode_index].size == GRAPH_FULL_HEIGHT,
               is_of_probe = graph_quantity(session) != GRAPH_OF_SCENE;
    char span[16] = "";
    text_append(span, sizeof span, "%d s", graph_span_seconds(session));
    const KeyButton buttons[] = {
        {"I", is_full ? "close" : "larger", {graph_box_step_size}},
        {"Y", "next probe", {graph_box_step_quantity, 1}},
        {"X", is_of_probe ? span : NULL, {graph_box_step_span}},
        {"Esc", is_full ? NULL : "close", {close_graph}},
        {"/", "find probe", {find_probe}},
    };
    const int title_cols = is_of_probe ? (int)strlen(" time, s ") : MAX_X_TITLE_COLS;
    ui_draw_key_buttons(ui, rect.col + 1, ui_bottom_border(rect),
                        rect.col + rect.width - title_cols, buttons, COUNT(buttons));
}

static Graph *open_graph(Session *session)
{
    Graph *graph = current_graph(session);
    graph->size = graph->size == GRAPH_CLOSED ? GRAPH_HALF_HEIGHT : graph->size;
    return graph;
}

void graph_box_step_size(Session *session, int argument)
{
    (void)argument;
    Graph *graph = current_graph(session);
    graph->size = (GraphSize)((graph->size + 1) % GRAPH_SIZE_COUNT);
}

/* These are the scene's own graph, and the probes that the info box lists. */
static bool is_offered(const Sim *sim, int quantity)
{
    return quantity == GRAPH_OF_SCENE ? graph_scene_has_own(sim)
                                      : mode_shows_probe(sim->mode, sim->state, quantity);
}

void graph_box_step_quantity(Session *session, int step)
{
    const Sim *sim = session_const_sim(session);
    const int count = sim->mode->probe_count - GRAPH_OF_SCENE, first = graph_quantity(session);
    int quantity = first;
    do
        quantity = (quantity - GRAPH_OF_SCENE + step + count) % count + GRAPH_OF_SCENE;
    while (quantity != first && !is_offered(sim, quantity));
    if (quantity == first)
        session_notify(session, "this scene has no other probe");
    open_graph(session)->quantity = quantity;
}

void graph_box_step_span(Session *session, int argument)
{
    (void)argument;
    Graph *graph = open_graph(session);
    if (graph_quantity(session) == GRAPH_OF_SCENE)
        session_notify(session, "this graph's axis is fixed; Y graphs a probe against time");
    else
        graph->span = (graph->span + 1) % GRAPH_SPAN_COUNT;
}

void graph_box_select_probe(Session *session, int probe)
{
    open_graph(session)->quantity = probe;
}
