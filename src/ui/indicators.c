/* Draws the marks over the picture that show the user's input: the tool's preview, the short
 * animations after a click or an arrow key, the first of two taps, and the keyboard cursor, which
 * stands in for the mouse. */
#include "indicators.h"

#include "slosh/app/pointer_input.h"
#include "slosh/ui/actions.h"
#include "tool_preview.h"

enum { STREAK_COLOR = 0x87d7d7 };
enum { RIPPLE_COLOR_ON_DARK = 0xffffff, RIPPLE_COLOR_ON_LIGHT = 0x303030 };
/* Indices in xterm's palette. Those below ANSI_COLORS are the theme's colours. */
enum { ANSI_MAGENTA = 5, ANSI_WHITE = 7, ANSI_COLORS = 16, XTERM_MAGENTA = 162, XTERM_WHITE = 231 };

/* The ripple's radius in its first frame, and its growth in each frame, in cell heights. */
static const float RIPPLE_START_RADIUS = 1.8f, RIPPLE_GROWTH = 0.45f;

/* Streaks are long arrows that cross the picture after an arrow key, in scenes where the key's real
 * effect may be hard to see. */
enum { STREAK_COUNT = 12, STREAK_LENGTH_COLS = 8, STREAK_LENGTH_ROWS = 3 };
/* The range in which streaks start, measured from the picture's centre along the arrow, and how far
 * they move in each frame. Both are fractions of the picture's size. */
static const float STREAK_START_MIN = -0.4f, STREAK_START_MAX = 0.2f, STREAK_STEP = 0.07f;
static const float INVERSE_GOLDEN_RATIO = 0.618f;

/* The line is two thirds of a cell wide. */
static void paint_thick_line(Picture *picture, Vec2 a, Vec2 b, Paint paint)
{
    picture_draw_capsule(picture, a, b, picture->cell_size.x / 3, paint);
}

/* Paints a ring that spreads from a click, thick at first and then thin. `frame` counts the
 * animation's FEEDBACK_FRAMES frames from 0. */
static void paint_ripple(Picture *picture, InputFeedback click, int frame, Rgb color)
{
    const float radius = (RIPPLE_START_RADIUS + RIPPLE_GROWTH * frame) * picture->cell_size.y;
    const Vec2 centre = box_point(picture->visible, click.position);
    if (frame <= FEEDBACK_FRAMES / 2)
        picture_draw_ring(picture, centre, radius, paint_thick_line, paint_solid_hex(color));
    else
        picture_draw_ring(picture, centre, radius, picture_draw_hairline, paint_hex(color));
}

static void paint_streak(Picture *picture, Vec2 head, Vec2 direction)
{
    const bool sideways = direction.x != 0;
    const int length = sideways ? STREAK_LENGTH_COLS : STREAK_LENGTH_ROWS;
    const Vec2 back = {-direction.x * picture->cell_size.x, -direction.y * picture->cell_size.y};
    const Paint paint = paint_hex(STREAK_COLOR);
    picture_draw_arrow_symbol(picture, head, direction, paint);
    for (int i = 1; i < length; i++)
        /* The shaft is made of box-drawing lines, or of their ASCII stand-ins. They are drawn over
         * the picture's colours, and left out of any cell where they would hide a sharp edge. */
        picture_draw_symbol_over_area(picture, vec2_add(head, vec2_scale(back, i)),
                                      sideways ? U'\u2500' : U'\u2502', sideways ? '-' : '|',
                                      paint);
}

static void paint_streaks(Picture *picture, Arrow arrow, int frame)
{
    static const Vec2 directions[ARROW_COUNT] = {[ARROW_LEFT] = {-1, 0},
                                                 [ARROW_RIGHT] = {1, 0},
                                                 [ARROW_UP] = {0, 1},
                                                 [ARROW_DOWN] = {0, -1}};
    const Vec2 direction = directions[arrow], across_direction = {direction.y, direction.x};
    for (uint32_t i = 0; i < STREAK_COUNT; i++) {
        /* The fractional parts of multiples of the golden ratio scatter the streaks evenly. */
        const float along =
            lerp(STREAK_START_MIN, STREAK_START_MAX, fmodf(INVERSE_GOLDEN_RATIO * i, 1)) +
            frame * STREAK_STEP;
        const float across = (i + 0.5f) / STREAK_COUNT - 0.5f;
        const Vec2 offset =
            vec2_add(vec2_scale(direction, along), vec2_scale(across_direction, across));
        paint_streak(picture, box_point(picture->visible, vec2_add(vec2(0.5f, 0.5f), offset)),
                     direction);
    }
}

/* `on_light` says that the terminal's background is light. */
void indicators_paint(Picture *picture, const Session *session, bool on_light)
{
    const Sim *sim = session_const_sim(session);
    tool_preview_paint(picture, session);
    const int click_frame = session_feedback_frame(session, session->click_feedback);
    if (click_frame >= 0)
        paint_ripple(picture, session->click_feedback, click_frame,
                     on_light ? RIPPLE_COLOR_ON_LIGHT : RIPPLE_COLOR_ON_DARK);
    const int arrow_frame = session_feedback_frame(session, session->arrow_feedback);
    const bool has_streaks =
        sim->mode->shows_arrow_key_feedback || sim_scene(sim)->shows_arrow_key_feedback;
    if (arrow_frame >= 0 && has_streaks && !session->paused && !action_current_arrows_help(sim))
        paint_streaks(picture, session->arrow_feedback.arrow, arrow_frame);
}

/* The marks are on magenta, a colour that fire, water and foam do not have. */
static Pen cursor_pen(const UiContext *ui)
{
    /* The interface's accent colour tells how many colours the terminal has. With none, reverse
     * video is used. */
    if (ui->accent_pen.fg == SGR_DEFAULT)
        return (Pen){.bold = true, .reverse = true};
    const bool has_256_colors = (ui->accent_pen.fg & SGR_VALUE_MASK) >= ANSI_COLORS;
    return (Pen){.fg = SGR_INDEXED | (has_256_colors ? XTERM_WHITE : ANSI_WHITE),
                 .bg = SGR_INDEXED | (has_256_colors ? XTERM_MAGENTA : ANSI_MAGENTA),
                 .bold = true};
}

/* A first tap is a "1", and the keyboard cursor is ">+<". */
void indicators_draw_cursors(const UiContext *ui, const Session *session)
{
    const Pen pen = cursor_pen(ui);
    if (session->first_tap.phase == TAP_AWAITS_SECOND) {
        int col, row;
        pointer_first_tap_cell(session, &col, &row);
        if (row < session->picture_window.cells.h)
            cells_put_char(ui->cells, col, row, '1', pen);
    }
    const KeyboardCursor cursor = session->keyboard_cursor;
    if (!cursor.visible)
        return;
    cells_put_char(ui->cells, cursor.col - 1, cursor.row, '>', pen);
    cells_put_char(ui->cells, cursor.col, cursor.row, cursor.button_held ? '*' : '+', pen);
    cells_put_char(ui->cells, cursor.col + 1, cursor.row, '<', pen);
}
