/* Helpers for tests that build and measure things in the sandbox mode, with the user's own tools.
 * Positions are in the world's cells. */
#ifndef SLOSH_TESTS_PHYSICS_SANDBOX_FIXTURE_H
#define SLOSH_TESTS_PHYSICS_SANDBOX_FIXTURE_H

#include "modes/sandbox/world.h"
#include "support/harness.h"

/* Declares a test whose state is a Sim of the sandbox's blank scene, 120 by 72 cells. The test
 * fails if a solver had to be reset. */
#define SANDBOX_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_setup, fixture_teardown)
int fixture_setup(void **state);
int fixture_teardown(void **state);

void fixture_draw_shape(Sim *sim, const char *tool, ShapeKind shape, Vec2 from, Vec2 to);
void fixture_draw_box(Sim *sim, const char *tool, float left, float bottom, float right, float top);
void fixture_draw_line(Sim *sim, const char *tool, float x0, float y0, float x1, float y1);
void fixture_draw_disc(Sim *sim, const char *tool, float x, float y, float radius);
/* Draws a cart on the floor, with wheels of radius 4 at `x` and 16 cells to the right of it, and
 * puts a joint of the named tool on each. */
void fixture_draw_cart(Sim *sim, const char *joint_tool, float x);
/* These use the grab tool in a pause, and keep the undo history. */
void fixture_select(Sim *sim, float x, float y);
void fixture_drag_in_pause(Sim *sim, Vec2 from, Vec2 to);
/* Selects something at random within a box, and makes a random edit to it. */
void fixture_random_edit(Sim *sim, Random *random, Box box);
/* Changes a setting of what is selected, as a new joint is. */
void fixture_set(Sim *sim, const char *setting, double value);
/* Draws a U with square corners, in one stroke. */
void fixture_draw_cup(Sim *sim, const char *tool, float left, float bottom, float right, float top);
/* Holds a tool at one place while time passes. */
void fixture_hold(Sim *sim, const char *tool, float x, float y, double seconds);
void fixture_press(Sim *sim, const char *tool, float x, float y);
void fixture_drag(Sim *sim, float x, float y, double seconds);
/* Makes random strokes with every tool, shape and brush, and random edits. It checks that all
 * values stay finite. */
void fixture_random_strokes(Sim *sim, uint64_t seed, int strokes);

const Sandbox *fixture_state(const Sim *sim);
/* The rigid body at a point, which must exist. The pointer stays valid as the body moves, but not
 * after an edit before the first tick, which rebuilds the world. */
const RigidBody *fixture_body_at(const Sim *sim, float x, float y);
/* The value of a probe that measures an area, in cells. */
double fixture_probe_cells(const Sim *sim, const char *probe);
/* How many cells of a box hold a material. */
int fixture_count_cells(const Sim *sim, MaterialId material, float left, float bottom, float right,
                        float top);
/* The sum of a gas over a box. */
double fixture_sum_gas(const Sim *sim, int gas, float left, float bottom, float right, float top);
/* Runs until the world sleeps, and returns how many seconds that took, or INFINITY if it is still
 * awake after `max_seconds`. */
double fixture_run_until_asleep(Sim *sim, double max_seconds);

#endif
