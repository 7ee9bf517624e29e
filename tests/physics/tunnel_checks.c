/* Measures the tunnel through its fields and probes, as a user would. */
#include "tunnel_checks.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROWS = 20, COLUMN_LIMIT = 20, LINE_LIMIT = 512 };

typedef struct {
    double at[MOST_ROWS][COLUMN_LIMIT];
    int rows;
} Numbers;

/* The rows of a table that start with a digit. */
static Numbers read_numbers(const char *name)
{
    char line[LINE_LIMIT];
    (void)snprintf(line, sizeof line, "tests/physics/data/%s.csv", name);
    FILE *file = fopen(line, "r");
    if (!file) {
        perror(line);
        abort();
    }
    Numbers numbers = {0};
    while (numbers.rows < MOST_ROWS && fgets(line, sizeof line, file)) {
        if (line[0] < '0' || line[0] > '9')
            continue;
        char *next = line;
        for (int column = 0; column < COLUMN_LIMIT; column++) {
            numbers.at[numbers.rows][column] = strtod(next, &next);
            if (*next++ != ',')
                break;
        }
        numbers.rows++;
    }
    (void)fclose(file);
    return numbers;
}

/* A velocity along a centre line: one sample a cell, between the values at the two walls. */
typedef struct {
    double at[LINE_LIMIT], value[LINE_LIMIT];
    int count;
} Profile;

static Profile centre_line(const Sim *sim, const char *field, bool upright, double last)
{
    const Samples samples = rig_field(sim, field);
    Profile profile = {.count = 1};
    for (const Sample *s = samples.at; s < samples.at + samples.count; s++) {
        if (fabs((upright ? s->x : s->y) - 0.5) < 1e-6 && profile.count < LINE_LIMIT - 1) {
            profile.at[profile.count] = upright ? s->y : s->x;
            profile.value[profile.count++] = s->value;
        }
    }
    profile.at[profile.count] = 1;
    profile.value[profile.count++] = last;
    free(samples.at);
    return profile;
}

static double largest_error(const Profile *profile, const char *table, int column)
{
    const Numbers ghia = read_numbers(table);
    double largest = ghia.rows > 0 ? 0 : NAN;
    for (int row = 0; row < ghia.rows; row++) {
        int i = 0;
        while (i + 2 < profile->count && profile->at[i + 1] < ghia.at[row][0])
            i++;
        const double t = (ghia.at[row][0] - profile->at[i]) / (profile->at[i + 1] - profile->at[i]);
        const double value = profile->value[i] + t * (profile->value[i + 1] - profile->value[i]);
        const double error = fabs(value - ghia.at[row][column]);
        largest = error <= largest ? largest : error;
    }
    return largest;
}

/* The peak of the parabola through the most extreme sample and its neighbours. */
static double extreme(const Profile *profile, double sign)
{
    const double *value = profile->value;
    int best = 1;
    for (int i = 2; i + 1 < profile->count; i++)
        best = sign * value[i] > sign * value[best] ? i : best;
    const double slope = (value[best + 1] - value[best - 1]) / 2;
    return value[best] -
           slope * slope / (2 * (value[best + 1] - 2 * value[best] + value[best - 1]));
}

CavityResult tunnel_check_cavity(int re, int cells, double seconds)
{
    Sim *sim = rig_open("tunnel cavity re=%d grid=%dx%d", re, cells, cells);
    rig_run(sim, seconds);
    const Profile u = centre_line(sim, "u", true, 1), v = centre_line(sim, "v", false, 0);
    rig_close(sim);

    const int which = re == 1000;
    const Numbers botella = read_numbers("botella1998_extrema");
    const double *published = botella.at[which];
    const double u_error = largest_error(&u, "ghia1982_u", 1 + which);
    const double v_error = largest_error(&v, "ghia1982_v", 1 + which);
    return (CavityResult){u_error > v_error ? u_error : v_error,
                          {extreme(&u, -1), extreme(&v, 1), extreme(&v, -1)},
                          {published[1], published[2], published[3]}};
}

Shedding tunnel_watch(Sim *sim, double diameter, double seconds)
{
    const double tick = sim->mode->tick;
    const long ticks = lround(seconds / tick);
    Shedding seen = {.peak_drag = -INFINITY, .peak_lift = -INFINITY};
    double wake = rig_probe(sim, "wake_v"), first = 0, last = 0;
    int rises = 0;
    for (long i = 0; i < ticks; i++) {
        sim_tick(sim);
        const double before = wake, drag = rig_probe(sim, "drag"), lift = rig_probe(sim, "lift");
        wake = rig_probe(sim, "wake_v");
        if (before < 0 && wake >= 0) {
            last = sim_time(sim) - tick * wake / (wake - before);
            first = rises++ == 0 ? last : first;
        }
        seen.mean_drag += drag / ticks;
        seen.mean_lift += lift / ticks;
        seen.separation += rig_probe(sim, "separation") / ticks;
        seen.peak_drag = fmax(seen.peak_drag, drag);
        seen.peak_lift = fmax(seen.peak_lift, lift);
    }
    seen.strouhal = rises > 1 ? diameter * (rises - 1) / (last - first) : 0;
    return seen;
}

ChannelTable tunnel_channel_table(void)
{
    enum { STROUHAL = 9, DRAG = 11, LIFT = 13 }; /* each has a lower and an upper column */
    const Numbers numbers = read_numbers("schaefer_turek_2d2");
    const double *row = numbers.at[0];
    return (ChannelTable){row[STROUHAL], row[STROUHAL + 1], (row[DRAG] + row[DRAG + 1]) / 2,
                          (row[LIFT] + row[LIFT + 1]) / 2};
}
