/* Where each mode's processor time goes, at 120x40 and 30 frames a second on an unlimited link. */
#include "slosh/budget.h"
#include "support/film.h"
#include "term/screen.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEP, DRAW, BUDGET, CURSES, STAGES };
/* The same frames are played again, and the best time counts, since other work disturbs each. */
enum { FRAMES = 150, ROUNDS = 3 };

static void lap(double *best, double *since)
{
    const double now = rig_cpu_seconds();
    *best = *best > 0 ? fmin(*best, now - *since) : now - *since;
    *since = now;
}

static void play(const Mode *mode, double best[FRAMES][STAGES])
{
    Film film = film_open(rig_open("%s size=120x39 auto=1", mode->name), DEPTH_256);
    Error error;
    Screen *screen = screen_open("xterm-256color", DEPTH_256, SCREEN_OWN_ENTRY, &error);
    Budget *budget = budget_create(&film.arena, film.cells.size);
    if (!screen || !screen_reset(screen, film.cells.size))
        abort();
    Bytes out = {0};
    for (int frame = 0; frame < FRAMES; frame++) {
        double since = rig_cpu_seconds();
        while (sim_time(film.sim) < (frame + 0.9) / 30)
            sim_tick(film.sim);
        lap(&best[frame][STEP], &since);
        film_draw(&film, mode->views[0].style);
        lap(&best[frame][DRAW], &since);
        budget_fit(budget, film.cells, 0, 1 << 24);
        lap(&best[frame][BUDGET], &since);
        out.size = 0;
        screen_draw(screen, budget_shown(budget), &out);
        lap(&best[frame][CURSES], &since);
    }
    bytes_free(&out);
    screen_close(screen);
    film_close(&film);
}

int main(void)
{
    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        return 1;
    printf("%-12s %8s %8s %8s %8s %8s\n", "% of a core", "step", "draw", "budget", "curses", "all");
    for (int i = 0; i < mode_count(); i++) {
        double best[FRAMES][STAGES] = {{0}}, all = 0;
        for (int round = 0; round < ROUNDS; round++)
            play(mode_at(i), best);
        printf("%-12s", mode_at(i)->name);
        for (int stage = 0; stage < STAGES; stage++) {
            double share = 0;
            for (int frame = 0; frame < FRAMES; frame++)
                share += 100 * best[frame][stage] * 30 / FRAMES;
            printf(" %8.1f", share);
            all += share;
        }
        printf(" %8.1f\n", all);
    }
    return 0;
}
