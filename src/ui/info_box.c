/* The info box that `i` shows: the colour scale and the value under the pointer, the mode's probes,
 * and statistics of the terminal and the link to it. */
#include "slosh/ui/overlays.h"
#include "slosh/ui/rule_box.h"

#include "slosh/app/pointer_input.h"
#include "slosh/ui/graph_box.h"
#include "slosh/ui/zoom.h"

#include <stdarg.h>
#include <stdio.h>

static const double REFRESH_SECONDS = 0.25; /* slow enough for the numbers to be read */
/* So that the box does not jump about, it moves only if it now covers more than this many times as
 * much of the area to keep visible as it would in another corner. */
enum { MIN_OVERLAP_RATIO_TO_MOVE = 2 };

/* The corners, in order of preference. */
enum { TOP_LEFT, TOP_RIGHT, BOTTOM_LEFT, BOTTOM_RIGHT, CORNER_COUNT };

/* Returns the view's quantity at the keyboard cursor if that is shown, and otherwise at the mouse.
 */
static double value_under_pointer(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const View *view = &sim->mode->views[sim->choices.view];
    return mode_value_at(sim->mode, sim->state, view, rule_box_inspection(session));
}

/* Returns the part of the picture that should be left uncovered, such as a wing or the graph, in
 * cells from the top left. */
static Box find_area_to_keep_visible(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const UiRect graph = graph_box_rect(session);
    if (graph.height > 0)
        return (Box){{graph.col, graph.row}, {graph.col + graph.width, graph.row + graph.height}};
    if (!sim->mode->area_to_keep_visible)
        return (Box){0};
    const Size cells = session->picture_window.cells;
    const Box visible = sim_viewport(sim).visible,
              subject = sim->mode->area_to_keep_visible(sim->state);
    const Vec2 lo = box_fraction(visible, subject.lo), hi = box_fraction(visible, subject.hi);
    return (Box){{lo.x * cells.w, (1 - hi.y) * cells.h}, {hi.x * cells.w, (1 - lo.y) * cells.h}};
}

/* Returns the area under the toolbar. It is beside the parameter panel or the map if the box fits
 * there, and otherwise under that too. */
static UiRect find_free_area(const Session *session)
{
    const Size cells = session->picture_window.cells;
    const UiRect panel = panel_rect(session),
                 side = panel.width > 0 ? panel : zoom_map_rect(session);
    const bool fits_beside = side.width == 0 || cells.w - side.width >= INFO_BOX_WIDTH;
    const int row = fits_beside ? toolbar_rows_at(session, 0) : side.row + side.height;
    return (UiRect){0, row, cells.w - (fits_beside ? side.width : 0),
                    cells.h - session->rule_box.rows - row};
}

/* Samples the values that the box shows. While the simulation moves, it does so only every
 * REFRESH_SECONDS. */
void info_box_update(InfoBox *info, const Session *session, TerminalStats stats)
{
    const Sim *sim = session_const_sim(session);
    const bool moving = session_seconds_until_change(session) == 0,
               same_mode = info->mode == sim->mode;
    info->free_area = find_free_area(session);
    if (same_mode && moving && session->now < info->sample_time + REFRESH_SECONDS)
        return;
    /* At rest the statistics are frozen. Otherwise each frame that showed them would change them,
     * and need another frame. */
    const bool keep_stats = !moving && info->sample_time > 0;
    *info = (InfoBox){.sample_time = session->now,
                      .mode = sim->mode,
                      .sim_time = sim_time(sim),
                      .value_under_pointer = value_under_pointer(session),
                      .area_to_keep_visible = find_area_to_keep_visible(session),
                      .free_area = info->free_area,
                      .corner = same_mode ? info->corner : TOP_LEFT,
                      .stats = keep_stats ? info->stats : stats};
    if (sim->mode->describe_point)
        sim->mode->describe_point(sim->state, pointer_world_point(session).position,
                                  &info->under_pointer);
    for (int i = 0; i < sim->mode->probe_count; i++) {
        info->probe_shown[i] = mode_shows_probe(sim->mode, sim->state, i);
        info->probes[i] = info->probe_shown[i] ? mode_read_probe(sim->mode, sim->state, i) : 0;
    }
}

/* Writes the box's lines from top to bottom. `row` is that of the last line written. */
typedef struct {
    const UiContext *ui;
    UiRect rect;
    int row;
} LineWriter;

/* Moves down a row. Returns false if that is past the bottom of the box. */
static bool next_row(LineWriter *writer)
{
    return ++writer->row < ui_bottom_border(writer->rect);
}

/* Writes the name at the left, and the formatted value at the right. */
PRINTF_LIKE(3) static void add_line(LineWriter *writer, const char *name, const char *format, ...)
{
    char value[INFO_BOX_WIDTH];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    const int start_col = writer->rect.col + UI_TEXT_INSET,
              end_col = writer->rect.col + writer->rect.width - UI_TEXT_INSET;
    if (next_row(writer)) {
        ui_print(writer->ui, start_col, writer->row, end_col - length - 1, writer->ui->dim_pen,
                 "%s", name);
        ui_print(writer->ui, max_int(end_col - length, start_col), writer->row, end_col,
                 writer->ui->plain_pen, "%s", value);
    }
}

static void add_bit_rate(LineWriter *writer, const char *name, double bits_per_second)
{
    if (bits_per_second == INFINITY)
        add_line(writer, name, "none");
    else if (bits_per_second < 1e6)
        add_line(writer, name, "%.0f kbit/s", bits_per_second / 1e3);
    else
        add_line(writer, name, "%.1f Mbit/s", bits_per_second / 1e6);
}

/* Writes the picture's legend: its quantity and range on one line, and a bar of its colours on the
 * next. */
static void add_color_scale(LineWriter *writer, const Picture *picture, Renderer *renderer)
{
    static const char density_chars[] = ".:-=+*%#@"; /* for terminals without colour */
    const Legend legend = picture->legend;
    add_line(writer, legend.name,
             maxf(fabsf(legend.lo), fabsf(legend.hi)) < 1000 ? "%.3g to %.3g" : "%.4g to %.4g",
             legend.lo, legend.hi);
    if (!next_row(writer))
        return;
    const int width = writer->rect.width - 2 * UI_TEXT_INSET;
    for (int i = 0; i < width; i++) {
        const float tone = (i + 0.5f) / width;
        const SgrColor color =
            renderer_nearest_color(renderer, picture_legend_paint(picture, tone));
        const bool colorless = writer->ui->accent_pen.fg == SGR_DEFAULT;
        const char fallback_char =
            colorless ? density_chars[(int)(tone * (sizeof density_chars - 1))] : ' ';
        cells_put_char(writer->ui->cells, writer->rect.col + UI_TEXT_INSET + i, writer->row,
                       color == SGR_DEFAULT ? (uint32_t)fallback_char : ' ',
                       color == SGR_DEFAULT ? writer->ui->dim_pen : (Pen){.bg = color});
    }
}

/* Writes wrapped text, indented by a column under the line that it explains. `note` may be NULL. */
static void add_note(LineWriter *writer, const char *note)
{
    const int start_col = writer->rect.col + UI_TEXT_INSET + 1,
              end_col = ui_right_border(writer->rect);
    for (int length; note && (length = ui_wrap_byte_count(note, end_col - start_col)) > 0;) {
        if (next_row(writer))
            ui_print(writer->ui, start_col, writer->row, end_col, writer->ui->dim_pen, "%.*s",
                     length, note);
        note += length + (note[length] == ' ');
    }
}

static void add_terminal_stats(LineWriter *writer, const TerminalStats *stats)
{
    /* For each reason why the bit rate is limited: the label of that line, and advice to show under
     * it. */
    static const struct {
        const char *name, *note;
    } limits[] = {
        [RATE_LIMIT_NONE] = {"cap"},
        [RATE_LIMIT_USER] = {"cap"},
        [RATE_LIMIT_MEASURED_SSH] = {"link speed"},
        [RATE_LIMIT_DEFAULT_SSH] = {"SSH cap", "raise it with --bandwidth"},
        [RATE_LIMIT_MULTIPLEXER] = {"multiplexer cap",
                                    "the link's speed is not known; set --bandwidth"},
        [RATE_LIMIT_MOSH] = {"mosh cap", "the link's speed is not known; set --bandwidth"},
        [RATE_LIMIT_NO_REPLIES] = {"default cap",
                                   "the terminal does not reply; raise it with --bandwidth"},
    };
    static const char *const depths[] = {[DEPTH_MONO] = "no",
                                         [DEPTH_8] = "8",
                                         [DEPTH_16] = "16",
                                         [DEPTH_256] = "256",
                                         [DEPTH_TRUECOLOR] = "24-bit"};
    add_line(writer, "frames", "%.0f fps", stats->fps);
    add_bit_rate(writer, "sending", stats->bits_per_second);
    add_bit_rate(writer, limits[stats->rate_limit.kind].name, stats->rate_limit.bits_per_second);
    add_note(writer, limits[stats->rate_limit.kind].note);
    if (isnan(stats->latency))
        add_line(writer, "lag", "no replies");
    else
        add_line(writer, "lag", "%.0f ms", 1000 * stats->latency);
    /* This line reads "xterm  256 colours", or "colours  256" if the terminal's name is unknown. */
    add_line(writer, stats->emulator_name ? stats->emulator_name : "colours", "%s%s",
             depths[stats->color_depth],
             stats->emulator_name && stats->color_depth != DEPTH_TRUECOLOR ? " colours" : "");
    /* Each piece of advice says why the colours, characters or background are not the best
     * possible, or is NULL. */
    add_note(writer, stats->color_advice);
    add_note(writer, stats->glyph_advice);
    add_note(writer, stats->background_advice);
}

static void add_all_lines(LineWriter *writer, InfoBox *info, const Picture *picture,
                          Renderer *renderer)
{
    if (picture->legend.name) {
        add_color_scale(writer, picture, renderer);
        if (isnan(info->value_under_pointer))
            add_line(writer, "at the pointer", "-");
        else
            add_line(writer, "at the pointer",
                     fabs(info->value_under_pointer) < 1000 ? "%.3g" : "%.4g",
                     info->value_under_pointer + 0.0); /* makes -0 into 0 */
    }
    const PointReport *report = &info->under_pointer;
    if (info->mode->describe_point && isfinite(report->temperature) && report->material)
        add_line(writer, "here", "%s, %.0f C", report->material, roundf(report->temperature) + 0.0);
    else if (info->mode->describe_point)
        add_line(writer, "here", "%s", report->material ? report->material : "-");
    add_line(writer, "time", "%.1f s", info->sim_time);
    info->first_probe_row = writer->row + 1;
    for (int i = 0; i < info->mode->probe_count; i++)
        if (info->probe_shown[i])
            add_line(writer, info->mode->probes[i].name, "%.4g", info->probes[i]);
    add_terminal_stats(writer, &info->stats);
}

static UiRect rect_in_corner(int corner, Size size, UiRect area)
{
    const bool right = corner == TOP_RIGHT || corner == BOTTOM_RIGHT;
    const bool bottom = corner == BOTTOM_LEFT || corner == BOTTOM_RIGHT;
    return (UiRect){area.col + (right ? area.width - size.w : 0),
                    area.row + (bottom ? area.height - size.h : 0), size.w, size.h};
}

static float overlap_area(UiRect rect, Box box)
{
    const Box covered = {{rect.col, rect.row}, {rect.col + rect.width, rect.row + rect.height}};
    const Vec2 size = vec2_sub(box_clamp(covered, box.hi), box_clamp(covered, box.lo));
    return size.x * size.y;
}

/* Chooses a corner where the box hides little of `area_to_keep_visible`, and returns the box's
 * rectangle there. */
static UiRect place_box(InfoBox *info, Size size, UiRect area)
{
    for (int corner = 0; corner < CORNER_COUNT; corner++)
        if (MIN_OVERLAP_RATIO_TO_MOVE *
                overlap_area(rect_in_corner(corner, size, area), info->area_to_keep_visible) <
            overlap_area(rect_in_corner(info->corner, size, area), info->area_to_keep_visible))
            info->corner = corner;
    return rect_in_corner(info->corner, size, area);
}

void info_box_draw(const UiContext *ui, InfoBox *info, const Picture *picture, Renderer *renderer)
{
    /* The first pass has a rectangle of no height, so it only counts the lines. */
    const UiRect area = info->free_area;
    LineWriter writer = {.ui = ui, .rect = {.width = min_int(INFO_BOX_WIDTH, area.width)}};
    add_all_lines(&writer, info, picture, renderer);
    const int height = min_int(writer.row + 2 * UI_BORDER, area.height);
    const UiRect rect = place_box(info, (Size){writer.rect.width, height}, area);
    writer = (LineWriter){.ui = ui, .rect = rect, .row = rect.row};
    ui_draw_box(ui, rect, "measurements");
    add_all_lines(&writer, info, picture, renderer);
    ui_print(ui, rect.col + UI_BORDER, ui_bottom_border(rect), ui_right_border(rect), ui->dim_pen,
             " click one to graph it ");
    info->rect = rect;
}

void info_box_add_click_areas(const UiContext *ui, const InfoBox *info)
{
    const UiRect rect = info->rect;
    const int end_col = rect.col + rect.width;
    for (int i = 0, row = info->first_probe_row; i < info->mode->probe_count; i++)
        if (info->probe_shown[i] && row < ui_bottom_border(rect))
            ui_add_click_area(ui, rect.col, row++, end_col, (Action){graph_box_select_probe, i});
}
