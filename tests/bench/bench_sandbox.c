/* Measures how the cost of the sandbox's tick grows with the cells and the bodies, and what it is
 * under random use of the tools. */
#include "physics/sandbox_fixture.h"

#include <stdio.h>

/* Runs are short and take turns, so that other processes disturb all of them alike. */
enum { ROUNDS = 20, RANDOM_STROKES = 150 };
static const double ROUND_SECONDS = 0.2;

/* Blocks of wood, iron and ice that fall into a pool beside a fire. */
static Sim *open_pile(int bodies)
{
    static const char *const materials[] = {"wood", "iron", "ice"};
    Sim *sim = harness_open("sandbox none grid=120x72");
    sim->brush_size = 0;
    for (int i = 0; i < bodies; i++) {
        const int column = i % 12, row = i / 12;
        const Vec2 position = {6 + 9.5f * column, 21 + 5 * row};
        fixture_draw_box(sim, materials[i % COUNT(materials)], position.x, position.y,
                         position.x + 3, position.y + 1);
    }
    fixture_draw_box(sim, "water", 0, 0, 120, 18);
    fixture_press(sim, "torch", 60, 40);
    return sim;
}

/* A dry pile of boxes, ten deep. The world is only as wide as the pile. */
static Sim *open_dry_pile(int bodies)
{
    enum { ROWS = 10, PITCH = 9 };
    const int columns = bodies / ROWS;
    Sim *sim = harness_open("sandbox none grid=%dx100", PITCH * columns + 14);
    sim_tick(sim); /* or the world would be rebuilt after each box */
    sim->brush_size = 0;
    for (int i = 0; i < bodies; i++) {
        const int column = i % columns, row = i / columns;
        const Vec2 position = {8 + PITCH * column + 2 * (row % 2), 8 + 8 * row};
        fixture_draw_box(sim, "wood", position.x, position.y, position.x + 4.8f, position.y + 2.8f);
    }
    return sim;
}

/* Prints the cost of a tick in each simulation, and their ratio. */
static void compare(const char *what, Sim *small, Sim *large)
{
    Sim *const sims[] = {small, large};
    double seconds[2] = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        const double start = harness_cpu_seconds();
        sim_arrow(sims[round % 2], ARROW_DOWN); /* changes gravity, so that no body sleeps */
        harness_run(sims[round % 2], ROUND_SECONDS);
        seconds[round % 2] += harness_cpu_seconds() - start;
    }
    printf("%-44s %6.2f %6.2f %6.1f\n", what, 1e3 * seconds[0] / (double)small->ticks,
           1e3 * seconds[1] / (double)large->ticks, seconds[1] / seconds[0]);
    harness_close(small);
    harness_close(large);
}

int main(void)
{
    printf("%-44s %13s %6s\n", "sandbox (target: a ratio of 15 or less)", "ms a tick", "ratio");
    compare("harbour at 120x72 and 380x228 cells",
            harness_open("sandbox harbour auto=1 grid=120x72"),
            harness_open("sandbox harbour auto=1 grid=380x228"));
    compare("12 and 120 bodies", open_pile(12), open_pile(120));
    compare("50 and 500 dry boxes (target: 12)", open_dry_pile(50), open_dry_pile(500));

    Sim *sim = harness_open("sandbox harbour size=120x40");
    const double start = harness_cpu_seconds();
    fixture_random_strokes(sim, 1, RANDOM_STROKES);
    printf("%-44s %6.2f\n", "random play with every tool",
           1e3 * (harness_cpu_seconds() - start) / (double)sim->ticks);
    harness_close(sim);
    return 0;
}
