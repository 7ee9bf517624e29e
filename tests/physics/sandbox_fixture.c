/* Helpers for the sandbox mode's tests. Positions are in the world's cells. */
#include "sandbox_fixture.h"

#include "support/check.h"

#include <string.h>

int fixture_setup(void **state)
{
    *state = harness_open("sandbox none grid=120x72");
    return 0;
}

int fixture_teardown(void **state)
{
    const bool had_no_resets = harness_probe(*state, "resets") == 0;
    harness_close(*state);
    return had_no_resets ? 0 : -1;
}

static void select_tool(Sim *sim, const char *tool, ShapeKind shape)
{
    sim->tool = table_find(TABLE(sim->mode->tools, sim->mode->tool_count), tool);
    sim->next_stroke_shape = shape;
    assert_true(sim->tool >= 0);
}

void fixture_draw_shape(Sim *sim, const char *tool, ShapeKind shape, Vec2 from, Vec2 to)
{
    select_tool(sim, tool, shape);
    sim_press(sim, from, false);
    sim_move(sim, to);
    sim_release(sim);
    sim_limit_undo(sim, 0);
}

void fixture_draw_box(Sim *sim, const char *tool, float left, float bottom, float right, float top)
{
    fixture_draw_shape(sim, tool, SHAPE_BOX, vec2(left, bottom), vec2(right, top));
}

void fixture_draw_line(Sim *sim, const char *tool, float x0, float y0, float x1, float y1)
{
    fixture_draw_shape(sim, tool, SHAPE_LINE, vec2(x0, y0), vec2(x1, y1));
}

void fixture_draw_disc(Sim *sim, const char *tool, float x, float y, float radius)
{
    fixture_draw_shape(sim, tool, SHAPE_DISC, vec2(x, y), vec2(x + radius, y));
}

void fixture_draw_cart(Sim *sim, const char *joint_tool, float x)
{
    fixture_draw_box(sim, "wood", x - 2, 6, x + 18, 8);
    for (int wheel = 0; wheel < 2; wheel++)
        fixture_draw_disc(sim, "rubber", x + 16.0f * wheel, 4.3f, 4);
    for (int wheel = 0; wheel < 2; wheel++)
        fixture_hold(sim, joint_tool, x + 16.0f * wheel, 4.3f, 0);
}

void fixture_drag_in_pause(Sim *sim, Vec2 from, Vec2 to)
{
    select_tool(sim, "grab", SHAPE_FREEHAND);
    sim->paused = true;
    sim_press(sim, from, false);
    sim_move(sim, to);
    sim_release(sim);
    sim->paused = false;
}

void fixture_select(Sim *sim, float x, float y)
{
    fixture_drag_in_pause(sim, vec2(x, y), vec2(x, y));
}

static Vec2 random_point(Random *random, Box box)
{
    const float x = random_unit(random);
    return box_point(box, vec2(x, random_unit(random)));
}

void fixture_random_edit(Sim *sim, Random *random, Box box)
{
    Vec2 point = random_point(random, box);
    for (int try = 0; try < 30 && !sim_describe_selection(sim); try++) {
        point = random_point(random, box);
        fixture_drag_in_pause(sim, point,
                              random_below(random, 8) ? point : random_point(random, box));
    }
    Setting settings[MAX_SETTINGS];
    const int count = sim_list_settings(sim, settings), choice = random_below(random, 10);
    if (choice <= COMMAND_FIX && (choice == COMMAND_FIX || sim_describe_selection(sim))) {
        sim_run_selection_command(sim, (SelectionCommand)choice);
    } else if (choice < 8 && count > 0) {
        const Param *param = settings[random_below(random, count)].param;
        sim_change_setting(sim, param, param_from_fraction(param, random_unit(random)));
    } else {
        fixture_drag_in_pause(sim, point, random_point(random, box));
    }
    sim_limit_undo(sim, 0);
}

void fixture_set(Sim *sim, const char *setting, double value)
{
    Setting settings[MAX_SETTINGS];
    const int count = sim_list_settings(sim, settings);
    int i = 0;
    while (i < count && strcmp(settings[i].param->name, setting) != 0)
        i++;
    assert_true(i < count);
    sim_change_setting(sim, settings[i].param, value);
    sim_limit_undo(sim, 0);
}

void fixture_press(Sim *sim, const char *tool, float x, float y)
{
    select_tool(sim, tool, SHAPE_FREEHAND);
    sim_press(sim, vec2(x, y), false);
}

void fixture_draw_cup(Sim *sim, const char *tool, float left, float bottom, float right, float top)
{
    fixture_press(sim, tool, left, top);
    sim_move(sim, vec2(left, bottom));
    sim_move(sim, vec2(right, bottom));
    sim_move(sim, vec2(right, top));
    sim_release(sim);
}

void fixture_hold(Sim *sim, const char *tool, float x, float y, double seconds)
{
    fixture_press(sim, tool, x, y);
    harness_run(sim, seconds);
    sim_release(sim);
}

void fixture_drag(Sim *sim, float x, float y, double seconds)
{
    const Vec2 fraction = box_fraction(sim_world(sim), vec2(x, y));
    harness_drag(sim, fraction.x, fraction.y, seconds);
}

void fixture_random_strokes(Sim *sim, uint64_t seed, int strokes)
{
    Random random = {seed};
    for (int i = 0; i < strokes; i++) {
        const Vec2 world_size = sim_world(sim).hi;
        Vec2 point = {world_size.x * random_unit(&random), world_size.y * random_unit(&random)};
        sim->tool = random_below(&random, TOOL_COUNT);
        sim->next_stroke_shape = (ShapeKind)random_below(&random, DRAWABLE_SHAPE_COUNT);
        sim->brush_size = random_below(&random, SIM_BRUSH_SIZES - 2);
        sim->tool_interiors[sim->tool] = (ShapeInterior)random_below(&random, INTERIOR_COUNT);
        sim_press(sim, point, false);
        for (int move = random_below(&random, 4); move > 0; move--) {
            point = vec2_add(
                point, vec2_polar(25 * random_unit(&random), 2 * PI_F * random_unit(&random)));
            fixture_drag(sim, point.x, point.y, 0.07);
        }
        sim_release(sim);
        sim_limit_undo(sim, 0);
        while (random_below(&random, 3) == 0)
            fixture_random_edit(sim, &random, sim_world(sim));
        if (random_below(&random, 4) == 0)
            sim_arrow(sim, (Arrow)random_below(&random, ARROW_COUNT));
        harness_run(sim, 0.1);
        harness_digest(sim);
        /* A tick may take two solver steps, so this keeps time at a third of its speed or more. */
        const Sandbox *sandbox = fixture_state(sim);
        assert_between(flip_max_time_step(&sandbox->flip, sandbox->gravity),
                       SANDBOX_TICK_SECONDS / 6, 1);
    }
}

const Sandbox *fixture_state(const Sim *sim)
{
    return sim->state;
}

const RigidBody *fixture_body_at(const Sim *sim, float x, float y)
{
    const Rigid *rigid = fixture_state(sim)->flip.rigid;
    const int body = rigid_nearest_body(rigid, vec2(x, y), 0, RIGID_NONE);
    assert_int_not_equal(body, RIGID_NONE);
    return &rigid->bodies[body];
}

double fixture_probe_cells(const Sim *sim, const char *probe)
{
    return harness_probe(sim, probe) * pow(fixture_state(sim)->cells_per_height, 2);
}

int fixture_count_cells(const Sim *sim, MaterialId material, float left, float bottom, float right,
                        float top)
{
    int count = 0;
    for (int y = (int)bottom; y < (int)top; y++)
        for (int x = (int)left; x < (int)right; x++)
            count += sandbox_material_at(sim->state, sandbox_cell_centre(x, y)) == material;
    return count;
}

double fixture_sum_gas(const Sim *sim, int gas, float left, float bottom, float right, float top)
{
    double sum = 0;
    for (int y = (int)bottom; y < (int)top; y++)
        for (int x = (int)left; x < (int)right; x++)
            sum += grid_row(fixture_state(sim)->air.scalars[gas].value, y)[x];
    return sum;
}

double fixture_run_until_asleep(Sim *sim, double max_seconds)
{
    const double start = sim_time(sim);
    do
        sim_tick(sim);
    while (sim_seconds_until_change(sim) == 0 && sim_time(sim) - start < max_seconds);
    return sim_seconds_until_change(sim) > 0 ? sim_time(sim) - start : INFINITY;
}
