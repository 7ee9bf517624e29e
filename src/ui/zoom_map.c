/* The map of a zoomed picture: a small box that stands for the world, with a block for the part in
 * view. It shows nothing of the world itself, which would mean painting what is out of view. A
 * click or a drag on it pans, and its border has buttons that zoom. */
#include "slosh/ui/zoom.h"

#include "slosh/ui/overlays.h"

#include <string.h>

enum { WINDOW_TO_MAP_RATIO = 6 }; /* of their widths, and at most of their heights */
enum { MIN_MAP_COLS = 10, MAX_MAP_COLS = 24, MIN_MAP_ROWS = 2 }; /* inside the border */
enum { MIN_WINDOW_COLS = 30, MIN_WINDOW_ROWS = 9 };              /* a smaller window has no map */
enum { HALVES_PER_ROW = 2 }; /* the block is made of half blocks */

UiRect zoom_map_rect(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const Window window = session->picture_window;
    if (sim->camera.level == 0 || session->settings->screensaver ||
        window.cells.w < MIN_WINDOW_COLS || window.cells.h < MIN_WINDOW_ROWS)
        return (UiRect){0};
    const Vec2 world = box_size(sim_world(sim));
    const float cell_aspect = window.aspect * window.cells.h / window.cells.w;
    const int cols = clamp_int(window.cells.w / WINDOW_TO_MAP_RATIO, MIN_MAP_COLS, MAX_MAP_COLS);
    const int max_rows = max_int(window.cells.h / WINDOW_TO_MAP_RATIO + 1, MIN_MAP_ROWS);
    const int rows =
        (int)clampf(cols * cell_aspect * world.y / world.x + 0.5f, MIN_MAP_ROWS, max_rows);
    const int width = cols + 2 * UI_BORDER, col = window.cells.w - width;
    /* The top row is left for the toolbar, and for the readings that some views put there. */
    return (UiRect){col, max_int(toolbar_rows_at(session, col), 1), width, rows + 2 * UI_BORDER};
}

static UiRect inside_border(UiRect rect)
{
    return (UiRect){rect.col + UI_BORDER, rect.row + UI_BORDER, rect.width - 2 * UI_BORDER,
                    rect.height - 2 * UI_BORDER};
}

typedef struct {
    int first, end;
} Span;

/* Returns which of `count` steps stand for the fractions `lo` to `hi` of the world. The span keeps
 * its length as it moves, and is never empty. */
static Span steps_in_view(float lo, float hi, int count)
{
    const float shown = saturate(hi) - saturate(lo);
    const int length = max_int((int)(shown * count + 0.5f), 1);
    const int first = shown < 1 ? (int)(saturate(lo / (1 - shown)) * (count - length) + 0.5f) : 0;
    return (Span){first, first + length};
}

static bool span_contains(Span span, int step)
{
    return step >= span.first && step < span.end;
}

static void draw_block(const UiContext *ui, UiRect inside, Viewport viewport)
{
    const Vec2 lo = box_fraction(viewport.world, viewport.visible.lo),
               hi = box_fraction(viewport.world, viewport.visible.hi);
    const Span cols = steps_in_view(lo.x, hi.x, inside.width),
               halves = steps_in_view(lo.y, hi.y, HALVES_PER_ROW * inside.height);
    for (int y = 0; y < inside.height; y++) {
        const bool has_lower = span_contains(halves, HALVES_PER_ROW * y),
                   has_upper = span_contains(halves, HALVES_PER_ROW * y + 1);
        /* A whole cell is a space in reverse video, as a font's full block may leave seams. */
        Pen pen = ui->accent_pen;
        pen.reverse = has_lower == has_upper || !ui->can_use_unicode;
        const uint32_t code = pen.reverse ? ' '
                              : has_lower ? CODEPOINT_LOWER_HALF
                                          : CODEPOINT_UPPER_HALF;
        for (int x = cols.first; x < cols.end && (has_lower || has_upper); x++)
            cells_put_char(ui->cells, inside.col + x, inside.row + inside.height - 1 - y, code,
                           pen);
    }
}

void zoom_map_draw(const UiContext *ui, const Session *session)
{
    const UiRect rect = zoom_map_rect(session);
    if (rect.width == 0)
        return;
    const Sim *sim = session_const_sim(session);
    ui_draw_dialog(ui, rect, /* title */ NULL, (Action){action_ignore});
    draw_block(ui, inside_border(rect), sim_viewport(sim));
    /* The top border reads " - 4x + ". Each half of it is a button. */
    const int middle = rect.col + rect.width / 2, end_col = rect.col + rect.width;
    ui_print(ui, middle - (int)strlen(" - 4"), rect.row, end_col, ui->bold_pen, " - %dx + ",
             camera_zoom(sim->camera));
    ui_add_click_area(ui, rect.col, rect.row, middle, (Action){zoom_at_centre, -1});
    ui_add_click_area(ui, middle, rect.row, end_col, (Action){zoom_at_centre, 1});
}

/* Returns the fraction of the world that a cell of the map stands for. The first and last cells
 * stand for its edges, so that a tap can reach them at any zoom. */
static float map_fraction(int index, int count)
{
    return index <= 0 ? 0 : index >= count - 1 ? 1 : (index + 0.5f) / count;
}

bool zoom_map_handle_event(Session *session, const Event *event)
{
    const UiRect rect = zoom_map_rect(session), inside = inside_border(rect);
    const bool starts = event->kind == EVENT_PRESS &&
                        ui_rect_contains(rect, event->col, event->row) && event->row > rect.row;
    const bool continues = event->kind == EVENT_DRAG && session->mouse_drag.kind == DRAG_ON_MAP;
    if (rect.width == 0 || !(starts || continues))
        return false;
    session->mouse_drag.kind = DRAG_ON_MAP;
    session_sim(session)->camera.centre =
        vec2(map_fraction(event->col - inside.col, inside.width),
             1 - map_fraction(event->row - inside.row, inside.height));
    return true;
}
