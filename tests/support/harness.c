/* Runs a mode as the program does, for tests, validation and benchmarks. */
#include "harness.h"

#include "slosh/formats/artwork_io.h"
#include "slosh/formats/textfile.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct {
    Sim sim; /* must be first, so that a Sim * can be cast to a Harness * */
    Arena arena;
    Artwork artwork;
} Harness;

static _Noreturn void die(const char *why)
{
    (void)fprintf(stderr, "harness: %s\n", why);
    abort();
}

static int find_row(Table table, const char *name, const char *kind)
{
    Error error;
    int row = 0;
    if (!table_lookup(table, name, "the mode", kind, &row, &error))
        die(error.text);
    return row;
}

static Size read_size(const char *text)
{
    char *end;
    const int w = (int)strtol(text, &end, 10);
    if (*end != 'x')
        die("a size is WxH");
    return (Size){w, (int)strtol(end + 1, NULL, 10)};
}

Window harness_window(int cols, int rows)
{
    return (Window){{cols, rows}, cols / (2.0f * rows)};
}

/* `text` is the user's drawing, or NULL. `spec` is as for harness_open, and is modified. */
static Sim *open_from_spec(const char *text, char *spec)
{
    Harness *harness = calloc(1, sizeof *harness);
    Error error;
    ModeChoices choices = {0};
    Size size = {80, 24};
    uint64_t seed = 1;
    bool autopilot = false;
    int index;
    if (!harness || !mode_lookup(strtok(spec, " "), &index, &error))
        die(harness ? error.text : "out of memory");
    const Mode *mode = mode_at(index);
    for (char *name; (name = strtok(NULL, " "));) {
        char *value = strchr(name, '=');
        if (!value) {
            choices.scene = find_row(TABLE(mode->scenes, mode->scene_count), name, "scene");
            continue;
        }
        *value++ = '\0';
        if (strcmp(name, "grid") == 0) {
            choices.requested_grid = read_size(value);
        } else if (strcmp(name, "size") == 0) {
            size = read_size(value);
        } else if (strcmp(name, "seed") == 0) {
            seed = strtoull(value, NULL, 10);
        } else if (strcmp(name, "auto") == 0) {
            autopilot = *value == '1';
        } else if (strcmp(name, "view") == 0) {
            choices.view = find_row(TABLE(mode->views, mode->view_count), value, "view");
        } else {
            const int row = find_row(TABLE(mode->params, mode->param_count), name, "parameter");
            choices.config_params.is_set[row] = true;
            if (!param_parse(&mode->params[row], value, &choices.config_params.values[row], &error))
                die(error.text);
        }
    }
    if (text) {
        if (!artwork_parse(&harness->artwork, &harness->arena, text, ARTWORK_DEFAULT_WALLS, &error))
            die(error.text);
        choices.artwork = &harness->artwork;
        choices.scene = SCENE_USER_ARTWORK;
    }
    if (!sim_open(&harness->sim, mode, &choices, harness_window(size.w, size.h), seed, &error))
        die(error.text);
    harness->sim.autopilot_enabled = autopilot;
    return &harness->sim;
}

Sim *harness_open(const char *format, ...)
{
    char spec[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(spec, sizeof spec, format, arguments);
    va_end(arguments);
    return open_from_spec(NULL, spec);
}

Sim *harness_open_artwork(const char *text, const char *format, ...)
{
    char spec[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(spec, sizeof spec, format, arguments);
    va_end(arguments);
    return open_from_spec(text, spec);
}

Sim *harness_open_saved(const char *bytes, int cols, int rows)
{
    Harness *harness = calloc(1, sizeof *harness);
    Error error = {.text = "out of memory"};
    const char *text =
        harness ? textfile_decode(&harness->arena, bytes, strlen(bytes), &error) : NULL;
    const LoadedScene *loaded = text ? sim_load(&harness->arena, text, NULL, &error) : NULL;
    if (!loaded || !sim_open(&harness->sim, loaded->mode, &loaded->choices,
                             harness_window(cols, rows), 1, &error))
        die(error.text);
    harness->sim.autopilot_enabled = false;
    return &harness->sim;
}

char *harness_save(const Sim *sim)
{
    Bytes text = {0};
    sim_save(sim, NULL, &text);
    bytes_append(&text, "", 1);
    if (text.failed)
        die("out of memory");
    return text.data;
}

void harness_close(Sim *sim)
{
    Harness *harness = (Harness *)sim;
    sim_close(sim);
    arena_free(&harness->arena);
    free(harness);
}

void harness_run(Sim *sim, double seconds)
{
    for (long ticks = lround(seconds / sim->mode->tick_seconds); ticks > 0; ticks--)
        sim_tick(sim);
}

void harness_resize(Sim *sim, int cols, int rows)
{
    Error error;
    if (!sim_resize(sim, harness_window(cols, rows), &error))
        die(error.text);
}

void harness_set(Sim *sim, const char *param, double value)
{
    Error error;
    const int row = find_row(TABLE(sim->mode->params, sim->mode->param_count), param, "parameter");
    if (!sim_set_param(sim, row, value, &error))
        die(error.text);
}

double harness_probe(const Sim *sim, const char *name)
{
    const Mode *mode = sim->mode;
    const int row = find_row(TABLE(mode->probes, mode->probe_count), name, "probe");
    return mode_read_probe(mode, sim->state, row);
}

void harness_press(Sim *sim, const char *tool, float x, float y)
{
    sim->tool = find_row(TABLE(sim->mode->tools, sim->mode->tool_count), tool, "tool");
    sim_press(sim, box_point(sim_world(sim), vec2(x, y)), false);
}

void harness_drag(Sim *sim, float x, float y, double seconds)
{
    const Vec2 from = sim->controls.pointer.position, to = box_point(sim_world(sim), vec2(x, y));
    const int ticks = max_int((int)lround(seconds / sim->mode->tick_seconds), 1);
    for (int tick = 1; tick <= ticks; tick++) {
        sim_move(sim, vec2_lerp(from, to, (float)tick / ticks));
        sim_tick(sim);
    }
}

static void store_sample(void *context, double x, double y, double value)
{
    FieldSamples *samples = context;
    if (samples->items)
        samples->items[samples->count] = (FieldSample){x, y, value};
    samples->count++;
}

FieldSamples harness_field(const Sim *sim, const char *name)
{
    const Mode *mode = sim->mode;
    const Field *field =
        &mode->fields[find_row(TABLE(mode->fields, mode->field_count), name, "field")];
    FieldSamples counted = {0};
    mode_emit_field(sim->mode, sim->state, field, (SampleSink){store_sample, &counted});
    FieldSamples samples = {calloc((size_t)counted.count + 1, sizeof(FieldSample)), 0};
    if (!samples.items)
        die("out of memory");
    mode_emit_field(sim->mode, sim->state, field, (SampleSink){store_sample, &samples});
    return samples;
}

static void hash_sample(void *context, double x, double y, double value)
{
    uint64_t bits, *digest = context;
    if (!isfinite(x + y + value))
        die("a field has a value that is not finite");
    memcpy(&bits, &value, sizeof bits);
    *digest = (*digest ^ bits ^ bits >> 32) * 0x9e3779b97f4a7c15u;
}

uint64_t harness_digest(const Sim *sim)
{
    uint64_t digest = 0;
    for (int i = 0; i < sim->mode->probe_count; i++) {
        const double value = mode_read_probe(sim->mode, sim->state, i);
        if (!isfinite(value))
            die(sim->mode->probes[i].name);
        hash_sample(&digest, 0, 0, value);
    }
    for (int i = 0; i < sim->mode->field_count; i++)
        mode_emit_field(sim->mode, sim->state, &sim->mode->fields[i],
                        (SampleSink){hash_sample, &digest});
    return digest;
}

double harness_cpu_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool harness_report(const char *check, double measured, double reference, double lo, double hi)
{
    const bool in_range = measured >= lo && measured <= hi;
    printf("%-4s %-58s measured %-10.5g reference %-10.5g allowed %.5g to %.5g\n",
           in_range ? "ok" : "FAIL", check, measured, reference, lo, hi);
    (void)fflush(stdout);
    return in_range;
}

void harness_keep_worst(double *worst, double ratio)
{
    if (isnan(ratio) || fabs(ratio - 1) > fabs(*worst - 1))
        *worst = ratio;
}
