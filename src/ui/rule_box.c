/* Lays out and paints the update rule. The box has a row for its title and buttons, then the
 * equations, and then a note on their symbols. An equation is "name = formula = numbers = result",
 * and is broken before its numbers if it is too long for one row. */
#include "slosh/ui/rule_box.h"

#include "slosh/app/pointer_input.h"
#include "slosh/base/text.h"
#include "slosh/ui/zoom.h"

#include <string.h>

/* The renderer darkens these on a light background. */
enum { TEXT_COLOR = 0xe4e4e4, DIM_COLOR = 0x949494, NEW_VALUE_COLOR = 0xff5fd7 };
enum { MARGIN_COLS = 1, NOTE_ROWS = 1 };
enum { BUTTON_COLS = 42, MAX_CONTINUATION_INDENT = 3 };
static const char EQUALS[] = " = ";
enum { EQUALS_COLS = sizeof EQUALS - 1 };

Inspection rule_box_inspection(const Session *session)
{
    return (Inspection){pointer_world_point(session).position,
                        session->rule_box.components[session->mode_index]};
}

static void describe(const Session *session, UpdateRule *rule)
{
    const Sim *sim = session_const_sim(session);
    *rule = (UpdateRule){0};
    sim_view(sim)->inspector->describe(sim->state, rule_box_inspection(session), rule);
}

static int name_cols(const UpdateRule *rule)
{
    int cols = 0;
    for (int i = 0; i < rule->equation_count; i++)
        cols = max_int(cols, (int)strlen(rule->equations[i].name));
    return cols;
}

/* Writes the equations from left to right and from top to bottom. It only counts their rows if
 * `picture` is NULL. */
typedef struct {
    Picture *picture;
    const UpdateRule *rule;
    int cols, indent; /* a continued equation starts at `indent` */
    int col, row;     /* from the top left of the window */
} RuleWriter;

static void write_text(RuleWriter *writer, const char *text, int length, Rgb color)
{
    char part[sizeof((Equation *)0)->numbers] = "";
    text_append(part, sizeof part, "%.*s", length, text);
    Picture *picture = writer->picture;
    if (picture)
        picture_draw_label(
            picture,
            picture_cell_centre(picture, writer->col, picture->window.cells.h - 1 - writer->row),
            part, paint_hex(color));
    writer->col += length;
}

static void start_row(RuleWriter *writer, int col)
{
    writer->row++;
    writer->col = col;
}

/* Writes " = " and the text, which is wrapped at its blanks. */
static void write_side(RuleWriter *writer, const char *text, Rgb color)
{
    if (writer->col + EQUALS_COLS + (int)strcspn(text, " ") > writer->cols)
        start_row(writer, writer->indent);
    write_text(writer, EQUALS, EQUALS_COLS, DIM_COLOR);
    while (*text) {
        const int fitting = ui_wrap_byte_count(text, writer->cols - writer->col);
        const int length = fitting > 0 ? fitting : (int)strcspn(text, " ");
        for (int done = 0, token_length; done < length; done += token_length) {
            Rgb token_color = color;
            token_length = rule_next_token(writer->rule, text + done, &token_color);
            write_text(writer, text + done, token_length, token_color);
        }
        text += length + strspn(text + length, " ");
        if (*text)
            start_row(writer, writer->indent + EQUALS_COLS);
    }
}

/* The break depends on typical widths, so that the rows keep still while the numbers change. */
static void write_equation(RuleWriter *writer, const Equation *equation)
{
    const bool is_new_value = strchr(equation->name, '\'') != NULL;
    const Rgb color = is_new_value      ? NEW_VALUE_COLOR
                      : equation->color ? equation->color
                                        : TEXT_COLOR;
    start_row(writer, MARGIN_COLS);
    write_text(writer, equation->name, (int)strlen(equation->name), color);
    writer->col = writer->indent;
    write_side(writer, equation->formula, TEXT_COLOR);
    if (strcmp(equation->numbers, equation->formula) == 0) /* it is a constant */
        return;
    if (writer->col + 2 * EQUALS_COLS + equation->typical_width > writer->cols)
        start_row(writer, min_int(writer->indent, MAX_CONTINUATION_INDENT));
    if (strcmp(equation->numbers, equation->result) != 0)
        write_side(writer, equation->numbers, DIM_COLOR);
    write_side(writer, equation->result, color);
}

/* Returns the row after the last equation. */
static int write_equations(Picture *picture, const UpdateRule *rule, int cols, int title_row)
{
    RuleWriter writer = {picture, rule, cols, MARGIN_COLS + name_cols(rule), .row = title_row};
    for (int i = 0; i < rule->equation_count; i++)
        write_equation(&writer, &rule->equations[i]);
    return writer.row + 1;
}

int rule_box_wanted_rows(const Session *session)
{
    if (!sim_view(session_const_sim(session))->inspector || session->settings->screensaver)
        return 0;
    UpdateRule rule;
    describe(session, &rule);
    return write_equations(/* picture */ NULL, &rule, session->picture_window.cells.w,
                           /* title_row */ 0) +
           NOTE_ROWS;
}

static UiRect box_rect(const Session *session)
{
    const Size window = session->picture_window.cells;
    return (UiRect){0, window.h - session->rule_box.rows, window.w, session->rule_box.rows};
}

void rule_box_paint(Picture *picture, const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const UiRect rect = box_rect(session);
    if (rect.height == 0 || !sim_view(sim)->inspector)
        return;
    UpdateRule rule;
    describe(session, &rule);
    picture_clear_cells(picture, ui_rect_to_picture_cells(rect, picture));
    char title[2 * sizeof rule.title] = "";
    text_append(title, sizeof title, "%s, step %lld", rule.title, sim->steps);
    RuleWriter writer = {picture, .col = MARGIN_COLS, .row = rect.row};
    write_text(&writer, title, (int)strlen(title), NEW_VALUE_COLOR);
    if (write_equations(picture, &rule, rect.width, rect.row) > ui_bottom_border(rect))
        return;
    writer = (RuleWriter){picture, .col = MARGIN_COLS, .row = ui_bottom_border(rect)};
    write_text(&writer, rule.note, ui_wrap_byte_count(rule.note, rect.width - MARGIN_COLS),
               DIM_COLOR);
}

void rule_box_draw_buttons(const UiContext *ui, const Session *session)
{
    const UiRect rect = box_rect(session);
    if (rect.height == 0 || !sim_view(session_const_sim(session))->inspector)
        return;
    UpdateRule rule;
    describe(session, &rule);
    ui_add_click_rect(ui, rect, (Action){action_ignore});
    const KeyButton buttons[] = {
        {".", session->paused ? "step" : "pause", {action_single_step}},
        {"z", "in", {zoom_at_pointer, 1}},
        {"Z", "out", {zoom_at_pointer, -1}},
        {"C", rule.component_name, {rule_box_step_component}},
    };
    const int title_cols = MARGIN_COLS + (int)strlen(rule.title) + (int)strlen(", step 9999999 ");
    ui_draw_key_buttons(ui, max_int(rect.width - BUTTON_COLS, title_cols), rect.row, rect.width,
                        buttons, COUNT(buttons));
}

void rule_box_step_component(Session *session, int argument)
{
    (void)argument;
    const SolverInspector *inspector = sim_view(session_const_sim(session))->inspector;
    int *component = &session->rule_box.components[session->mode_index];
    if (!inspector)
        session_notify(session, "C is for the view cells, in fire, water, flow, cloth and pool");
    else if (inspector->component_count == 1)
        session_notify(session, "this rule has only one component");
    else
        *component = (*component + 1) % inspector->component_count;
}
