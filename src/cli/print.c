/* Runs --print: the simulation runs as fast as it can, with no terminal, and the result is written
 * to standard output as characters, an image, a video, a saved scene or CSV. */
#include "slosh/cli/tasks.h"

#include "exporter.h"
#include "slosh/app/dispatch.h"
#include "slosh/base/clock.h"
#include "slosh/base/text.h"
#include "slosh/ui/layout.h"

#include <stdio.h>
#include <unistd.h>

/* The progress line on standard error first appears after the delay, and is then updated at the
 * interval. */
static const double PROGRESS_DELAY_SECONDS = 1, PROGRESS_INTERVAL_SECONDS = 0.25;
enum { PROGRESS_MAX_COLS = 40 };
static const float CELL_ASPECT = 0.5f; /* a cell's width divided by its height */

/* A pen is a cell's colours and attributes. This prints the escape sequence that changes to
 * `pen`. */
static void print_pen(Pen *current, Pen pen)
{
    char sequence[PEN_MAX_SGR_BYTES];
    (void)fwrite(sequence, 1, (size_t)pen_write_sgr(*current, pen, sequence), stdout);
    *current = pen;
}

static bool print_frame(const Session *session, Error *error)
{
    Display display = {0};
    const RenderOptions options = terminal_stdout_render_options(&session->settings->terminal);
    const bool drawn = display_draw(&display, session, options, /* stats */ NULL, error);
    for (int row = 0; drawn && row < display.cells.size.h; row++) {
        Pen current = {0};
        for (int col = 0; col < display.cells.size.w; col++) {
            const Cell *cell = &cells_row(display.cells, row)[col];
            char bytes[UTF8_MAX_BYTES];
            print_pen(&current, pen_minimize_change(current, cell->pen, cell->code));
            if (cell->code != CODEPOINT_WIDE_RIGHT_HALF)
                (void)fwrite(bytes, 1, (size_t)text_encode_utf8(cell->code, bytes), stdout);
            for (int i = 0; i < CELL_MAX_ACCENTS && cell->accents[i]; i++)
                (void)fwrite(bytes, 1, (size_t)text_encode_utf8(cell->accents[i], bytes), stdout);
        }
        print_pen(&current, (Pen){0});
        putchar('\n');
    }
    display_free(&display);
    return drawn;
}

/* Prints the design as a saved scene. */
static bool print_scene(Session *session, Error *error)
{
    Bytes text = {0};
    sim_release(session_sim(session)); /* a script may have left a stroke unfinished */
    session_show_sim_notices(session);
    session_write_scene(session, session->mode_index, &text);
    const bool ok = !text.failed;
    if (ok)
        (void)fwrite(text.data, 1, text.size, stdout);
    bytes_free(&text);
    return ok || error_out_of_memory(error);
}

/* Adding zero turns -0 into 0. */
static void print_sample(void *context, double x, double y, double value)
{
    const bool *one_dimensional = context;
    if (*one_dimensional)
        printf("%.9g,%.9g\n", x, value + 0.0);
    else
        printf("%.7g,%.7g,%.9g\n", x, y, value + 0.0);
}

static void print_field(const Sim *sim, const Field *field)
{
    bool one_dimensional = field->one_dimensional;
    printf("%s,%s\n", one_dimensional ? "x" : "x,y", field->name);
    mode_emit_field(sim->mode, sim->state, field, (SampleSink){print_sample, &one_dimensional});
}

static void print_probe_names(const Mode *mode)
{
    printf("time,steps");
    for (int i = 0; i < mode->probe_count; i++)
        printf(",%s", mode->probes[i].name);
    putchar('\n');
}

static void print_probes(const Sim *sim, double time)
{
    printf("%.9g,%lld", time, sim->steps);
    for (int i = 0; i < sim->mode->probe_count; i++)
        printf(",%.9g", mode_read_probe(sim->mode, sim->state, i) + 0.0);
    putchar('\n');
}

/* `context` points to the time. */
static void print_body(void *context, const BodyReport *body)
{
    const double *time = context;
    printf("%.9g,%d,%.7g,%.7g,%.7g,%.7g,%.7g,%.7g,%.7g\n", *time, body->id, body->position.x,
           body->position.y, body->angle + 0.0, body->velocity.x + 0.0, body->velocity.y + 0.0,
           body->spin + 0.0, body->area);
}

/* Prints the rows of probes or bodies for one moment. */
static void print_rows(const Sim *sim, int target, double time)
{
    if (target == PRINT_PROBES)
        print_probes(sim, time);
    else
        sim->mode->emit_bodies(sim->state, (BodySink){print_body, &time});
}

typedef struct {
    bool is_enabled, is_shown;
    double next_time;
} ProgressLine;

static void show_progress(ProgressLine *progress, double done_seconds, double total_seconds)
{
    if (!progress->is_enabled || clock_now() < progress->next_time)
        return;
    (void)fprintf(stderr, "\rslosh: %.1f of %g s", done_seconds, total_seconds);
    progress->is_shown = true;
    progress->next_time = clock_now() + PROGRESS_INTERVAL_SECONDS;
}

/* Runs the ticks, and writes the rows of probes and the video frames that fall due. The exporter is
 * what writes images and video. `first_sim` runs the starting mode, whose probes are printed even
 * if a script switches to another mode. */
static bool run_simulation(Session *session, const Sim *first_sim, Exporter *exporter, Error *error)
{
    const Settings *settings = session->settings;
    const bool prints_rows =
        settings->print_target == PRINT_PROBES || settings->print_target == PRINT_BODIES;
    /* The progress line would be mixed up with rows of probes on the same terminal. */
    ProgressLine progress = {.is_enabled =
                                 isatty(STDERR_FILENO) && !(prints_rows && isatty(STDOUT_FILENO)),
                             .next_time = clock_now() + PROGRESS_DELAY_SECONDS};
    double next_probe_time = 0;
    bool ok = true;
    while (!session->wants_quit && !ferror(stdout)) {
        /* Comparing times with half a tick ahead rounds each of them to the nearest tick. */
        const double half_tick_ahead =
            session->total_sim_time + session_sim(session)->mode->tick_seconds / 2;
        if (prints_rows && half_tick_ahead > next_probe_time) {
            print_rows(first_sim, settings->print_target, session->total_sim_time);
            /* The next multiple of the interval, or 0 so that every tick is printed. */
            next_probe_time = settings->probe_interval_seconds > 0
                                  ? settings->probe_interval_seconds *
                                        ceil(half_tick_ahead / settings->probe_interval_seconds)
                                  : 0;
        }
        const bool is_last = half_tick_ahead > settings->run_seconds;
        layout_update(session);
        ok = exporter_write_due_frames(exporter, session, half_tick_ahead, is_last, error);
        if (is_last || !ok)
            break;
        dispatch_tick(session);
        /* A bad line of levels is only a notice in a terminal, but here it would spoil the result.
         */
        ok = session->levels_error.status == STATUS_OK;
        if (!ok) {
            *error = session->levels_error;
            break;
        }
        show_progress(&progress, session->total_sim_time, settings->run_seconds);
    }
    if (progress.is_shown)
        (void)fprintf(stderr, "\r%*s\r", PROGRESS_MAX_COLS, ""); /* erase it */
    return ok && exporter_write_due_frames(exporter, session, session->total_sim_time,
                                           /* is_last */ true, error);
}

static bool check_request(const Settings *settings, Error *error)
{
    const bool image = settings->print_target == PRINT_IMAGE,
               video = settings->print_target == PRINT_VIDEO;
    if (settings->cycle_seconds > 0 && settings->print_target != PRINT_FRAME && !image && !video)
        return error_bad_input(error,
                               "--%s changes the scene, so it goes only with --print frame, "
                               "image or video",
                               settings->playlist_count > 0 ? "playlist" : "cycle");
    const Mode *mode = mode_at(settings->start_mode);
    if (settings->print_target == PRINT_BODIES && !mode->emit_bodies)
        return error_bad_input(error, "--print bodies is for the sandbox, not for %s", mode->name);
    if (image && isatty(STDOUT_FILENO))
        return error_bad_input(error, "--print image writes PNG, which a terminal cannot show; "
                                      "add '> picture.png'");
    if (video && isatty(STDOUT_FILENO))
        return error_bad_input(error,
                               "--print video writes YUV4MPEG2, which a terminal cannot show; "
                               "add '| ffmpeg -i - film.gif'");
    return true;
}

static bool run_and_print(Session *session, Exporter *exporter, Error *error)
{
    const int target = session->settings->print_target;
    const Sim *first_sim = session_sim(session);
    if (target == PRINT_PROBES)
        print_probe_names(first_sim->mode);
    if (target == PRINT_BODIES)
        puts("time,id,x,y,angle,vx,vy,spin,area");
    if (!run_simulation(session, first_sim, exporter, error))
        return false;
    if (target == PRINT_FRAME)
        return print_frame(session, error);
    if (target == PRINT_SCENE)
        return print_scene(session, error);
    if (target == PRINT_IMAGE)
        return exporter_write_png(exporter, session, error);
    if (target >= 0) /* the index of one of the starting mode's fields */
        print_field(first_sim, &first_sim->mode->fields[target]);
    return true;
}

bool print_run(const Settings *settings, Script script, Error *error)
{
    if (!check_request(settings, error))
        return false;
    Session session;
    bool ok = session_open(&session, settings, script, settings->print_size, CELL_ASPECT, error);
    if (ok) {
        session_show_sim_notices(&session);
        Exporter exporter;
        Error ignored_error;
        ok = exporter_open(&exporter, settings, error) && run_and_print(&session, &exporter, error);
        ok = exporter_close(&exporter, &session, ok ? error : &ignored_error) && ok;
    }
    for (int i = 0; i < session.shown_warnings.count; i++)
        (void)fprintf(stderr, "slosh: %s\n", session.shown_warnings.lines[i]);
    session_close(&session);
    return ok;
}
