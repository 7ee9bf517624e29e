/* Measures what a zoomed frame costs to paint and to fit to cells, against an unzoomed one, for
 * each view at 120x40. The camera visits a grid of places. The arguments are modes, each with any
 * settings that harness_open takes; the default is all modes, and some with a large --grid. */
#include "support/viewer.h"

#include <stdio.h>

enum {
    PLACES_PER_SIDE = 3,
    ROUNDS = 15
}; /* the best round counts, as other processes disturb it */
static const double WARM_UP_SECONDS = 2;
static const int LEVELS[] = {1, 3, 5}; /* 2x, 4x and 8x */

static double best_frame_seconds(TestViewer *viewer, Camera camera)
{
    double best = INFINITY;
    viewer->options.camera = camera;
    for (int round = 0; round < ROUNDS; round++) {
        const double start = harness_cpu_seconds();
        viewer_draw(viewer, viewer_default_style(viewer));
        best = fmin(best, harness_cpu_seconds() - start);
    }
    return best;
}

static void print_view(TestViewer *viewer, const char *settings)
{
    const Sim *sim = viewer->sim;
    const Size places = {PLACES_PER_SIDE, PLACES_PER_SIDE};
    const double unzoomed = best_frame_seconds(viewer, (Camera){0});
    double worst = 0;
    printf("%-22s %-12s %7.2f", settings, sim->mode->views[sim->choices.view].name, 1e3 * unzoomed);
    for (int i = 0; i < COUNT(LEVELS); i++) {
        double sum = 0;
        for (int place = 0; place < places.w * places.h; place++) {
            const Vec2 centre =
                cell_centre(box_sized(1, 1), places, place % places.w, place / places.w);
            const double seconds = best_frame_seconds(viewer, (Camera){LEVELS[i], centre});
            sum += seconds;
            worst = fmax(worst, seconds);
        }
        printf(" %7.2f", sum / (places.w * places.h) / unzoomed);
    }
    printf(" %7.2f\n", worst / unzoomed);
}

static void print_mode(const char *settings)
{
    TestViewer viewer = viewer_open(harness_open("%s size=120x39 auto=1", settings), DEPTH_256);
    viewer.options.has_sextants = true;
    harness_run(viewer.sim, WARM_UP_SECONDS);
    for (int view = 0; view < viewer.sim->mode->view_count; view++) {
        viewer.sim->choices.view = view;
        print_view(&viewer, settings);
    }
    viewer_close(&viewer);
}

int main(int argc, char **argv)
{
    static const char *const large_worlds[] = {"fire grid=480x312", "ink grid=480x312",
                                               "liquid grid=240x156"};
    printf("%-35s %7s %7s %7s %7s %7s\n", "ms a frame, and ratios to it", "1x", "2x", "4x", "8x",
           "worst");
    for (int i = 1; i < argc; i++)
        print_mode(argv[i]);
    for (int i = 0; argc == 1 && i < mode_count(); i++)
        print_mode(mode_at(i)->name);
    for (int i = 0; argc == 1 && i < COUNT(large_worlds); i++)
        print_mode(large_worlds[i]);
    return 0;
}
