/* Contract tests for editing: in every mode, the user's edits can be undone and saved, and survive
 * resizes, changes of parameter and the autopilot. */
#include "modes/cloth/state.h"
#include "slosh/base/random.h"
#include "slosh/base/text.h"
#include "slosh/formats/scenefile.h"
#include "support/check.h"
#include "support/harness.h"

#include <stdlib.h>
#include <string.h>

static Sim *open_scene(const Mode *mode, int scene, const char *options)
{
    if (scene == SCENE_USER_ARTWORK)
        return harness_open_artwork(" hi \u6728 \n# ~~~ #\n ##### \n", "%s size=40x12 %s",
                                    mode->name, options);
    return harness_open("%s %s size=40x12 %s", mode->name, mode->scenes[scene].name, options);
}

/* `from` and `to` run from 0 to 1 across the world. */
static void stroke(Sim *sim, int tool, ShapeKind shape, Vec2 from, Vec2 to)
{
    sim->next_stroke_shape = shape;
    harness_press(sim, sim->mode->tools[tool].name, from.x, from.y);
    harness_drag(sim, to.x, to.y, 2 * sim->mode->tick_seconds);
    sim_release(sim);
}

static void random_stroke(Sim *sim, Random *random, int tool)
{
    const Vec2 from = {random_unit(random), random_unit(random)};
    const Vec2 offset = vec2_polar(0.15f, random_between(random, 0, 2 * PI_F));
    stroke(sim, tool, (ShapeKind)random_below(random, DRAWABLE_SHAPE_COUNT), from,
           vec2_add(from, offset));
}

static void random_stroke_with_each_tool(Sim *sim)
{
    Random random = {5};
    for (int tool = 0; tool < sim->mode->tool_count; tool++)
        random_stroke(sim, &random, tool);
}

static void assert_saves_as(const Sim *sim, const char *text)
{
    char *now = harness_save(sim);
    assert_string_equal(now, text);
    free(now);
}

static void thirty_strokes_are_undone_and_redone_exactly(void **state)
{
    enum { DEPTH = 30 };
    const Mode *mode = *state;
    Sim *sim = harness_open("%s size=120x40", mode->name);
    Random random = {1};
    uint64_t digests[DEPTH + 1];
    for (int i = 0; i < DEPTH; i++) {
        digests[i] = harness_digest(sim);
        random_stroke(sim, &random, i % mode->tool_count);
    }
    digests[DEPTH] = harness_digest(sim);
    assert_between(sim_undo_bytes(sim), 1, SIM_MAX_UNDO_BYTES);
    for (int i = DEPTH - 1; i >= 0; i--) {
        assert_non_null(sim_undo(sim));
        assert_int_equal(harness_digest(sim), digests[i]);
    }
    assert_null(sim_undo(sim));
    assert_false(sim_is_unsaved(sim));
    for (int i = 1; i <= DEPTH; i++) {
        assert_non_null(sim_redo(sim));
        assert_int_equal(harness_digest(sim), digests[i]);
    }
    assert_null(sim_redo(sim));
    harness_close(sim);
}

static void undo_reaches_across_a_restart_a_scene_a_clearing_and_a_resize(void **state)
{
    const Mode *mode = *state;
    Sim *sim = open_scene(mode, 0, "");
    Error error;
    random_stroke_with_each_tool(sim);
    const bool unsaved = sim_is_unsaved(sim);
    char *drawn = harness_save(sim);
    assert_true(sim_start(sim, 0, &error));
    assert_false(sim_is_unsaved(sim));
    assert_true(sim_start(sim, mode->scene_count - 1, &error));
    harness_resize(sim, 70, 14);
    assert_true(sim_clear(sim, &error));
    assert_string_equal(sim_undo(sim), "clearing");
    assert_non_null(sim_undo(sim));
    assert_string_equal(sim_undo(sim), "reset");
    if (unsaved) /* a world without edits is rebuilt to fit the window */
        assert_saves_as(sim, drawn);
    assert_int_equal(sim_design_window(sim).cells.w, unsaved ? 40 : 70);
    assert_int_equal(sim->window.cells.w, 70);
    assert_int_equal(sim_is_unsaved(sim), unsaved);
    harness_run(sim, 0.2);
    harness_digest(sim);
    free(drawn);
    harness_close(sim);
}

/* Returns a copy of a text as e-mail might deliver it: with a byte order mark, CRLF, trailing
 * blanks and a signature. The caller frees it. */
static char *mangle_like_email(const char *text)
{
    Bytes bytes = {0};
    bytes_append_string(&bytes, "\xef\xbb\xbf");
    for (; *text; text++)
        bytes_append(&bytes, *text == '\n' ? " \t\r\n" : text, *text == '\n' ? 4 : 1);
    bytes_append(&bytes, "-- \r\nAda\r\n", sizeof "-- \r\nAda\r\n");
    return bytes.data;
}

static void every_scene_is_saved_and_opens_as_the_same_file_at_any_size(void **state)
{
    const Mode *mode = *state;
    for (int scene = mode->user_artwork_scene ? SCENE_USER_ARTWORK : 0; scene < mode->scene_count;
         scene++) {
        Sim *sim = open_scene(mode, scene, "seed=7");
        harness_set(sim, mode->params[0].name, param_step(&mode->params[0], sim->params[0], 1));
        random_stroke_with_each_tool(sim);
        char *text = harness_save(sim), *mangled = mangle_like_email(text);
        Sim *narrow = harness_open_saved(text, 21, 17), *wide = harness_open_saved(mangled, 90, 11);
        assert_near(narrow->params[0], sim->params[0], 1e-9);
        assert_false(sim_is_unsaved(narrow));
        harness_run(narrow, 0.1);
        harness_digest(narrow);
        assert_saves_as(narrow, text);
        assert_saves_as(wide, text);
        harness_close(sim);
        harness_close(narrow);
        harness_close(wide);
        free(text);
        free(mangled);
    }
}

static int find_tool(const Mode *mode, const char *name)
{
    return table_find(TABLE(mode->tools, mode->tool_count), name);
}

/* Returns the first point of the design's last stroke with a tool. */
static Vec2 first_point(const Sim *sim, int tool)
{
    const Design *design = &sim->document->design;
    int last = design->stroke_count - 1;
    while (design->strokes[last].tool != tool)
        last--;
    return design_to_world(design, design_point(design, design->strokes[last].shape, 0));
}

/* Returns the part of a saved scene's text that follows the view and the parameters. */
static const char *design_text(const char *text)
{
    text = strchr(strstr(text, "\nview ") + 1, '\n');
    while (strncmp(text, "\nset ", strlen("\nset ")) == 0)
        text = strchr(text + 1, '\n');
    return text;
}

static void edits_survive_the_autopilot_parameters_and_resizes(void **state)
{
    const Mode *mode = *state;
    const int wall = find_tool(mode, "wall");
    for (int scene = 0; scene < mode->scene_count; scene++) {
        Sim *sim = open_scene(mode, scene, "auto=1");
        random_stroke_with_each_tool(sim);
        if (wall >= 0)
            stroke(sim, wall, SHAPE_FREEHAND, vec2(0.55f, 0.6f), vec2(0.6f, 0.7f));
        char *before = harness_save(sim);
        const bool edited = sim->document->has_edits;
        sim_add_idle_time(sim, SIM_AUTOPILOT_WAIT_SECONDS);
        harness_run(sim, scene == 0 ? 8 : 0.5);
        for (int i = 0; i < mode->param_count; i++)
            if (mode->params[i].restarts_scene)
                harness_set(sim, mode->params[i].name,
                            param_step(&mode->params[i], sim->params[i], 1));
        harness_resize(sim, 12, 20);
        harness_resize(sim, 60, 15);
        char *after = harness_save(sim);
        if (edited)
            assert_string_equal(design_text(after), design_text(before));
        if (wall >= 0)
            assert_int_equal(scene_map_at_point(sim->state, first_point(sim, wall)), CONTENT_WALL);
        free(before);
        free(after);
        harness_close(sim);
    }
}

/* Returns whether open cells connect the left edge to the right, even diagonally. */
static bool is_open_across(const SceneMap *scene_map)
{
    const Size size = scene_map->size;
    bool *seen = calloc((size_t)(size.w * size.h), sizeof(bool)), across = false;
    int *queue = calloc((size_t)(size.w * size.h), sizeof(int)), count = 1;
    seen[queue[0] = size.h / 2 * size.w] = true;
    for (int next = 0; next < count; next++) {
        for (int neighbour = 0; neighbour < 9; neighbour++) {
            const int x = clamp_int(queue[next] % size.w + neighbour % 3 - 1, 0, size.w - 1);
            const int y = clamp_int(queue[next] / size.w + neighbour / 3 - 1, 0, size.h - 1);
            if (seen[y * size.w + x] || scene_map_cell(scene_map, x, y) == CONTENT_WALL)
                continue;
            seen[queue[count++] = y * size.w + x] = true;
            across |= x == size.w - 1;
        }
    }
    free(seen);
    free(queue);
    return across;
}

static void the_thinnest_wall_seals_against_the_edges_at_any_size(void **state)
{
    const Mode *mode = *state;
    for (ShapeKind shape = SHAPE_FREEHAND; shape <= SHAPE_LINE; shape++) {
        Sim *sim = harness_open("%s none size=80x23", mode->name);
        sim->brush_size = 0;
        assert_true(is_open_across(sim->state));
        stroke(sim, find_tool(mode, "wall"), shape, vec2(0.4f, 22.5f / 23), vec2(0.5f, 0.5f / 23));
        assert_false(is_open_across(sim->state));
        char *text = harness_save(sim);
        static const Size sizes[] = {{200, 49}, {40, 11}, {60, 40}};
        for (int i = 0; i < COUNT(sizes); i++) {
            Sim *opened = harness_open_saved(text, sizes[i].w, sizes[i].h);
            harness_resize(sim, sizes[i].w, sizes[i].h);
            assert_false(is_open_across(opened->state) || is_open_across(sim->state));
            harness_close(opened);
        }
        free(text);
        harness_close(sim);
    }
}

/* The remaining tests are for particular modes. */

static void resize_often(Sim *sim, Size last)
{
    for (int round = 0; round < 10; round++) {
        harness_resize(sim, 170 - 9 * round, 21);
        harness_resize(sim, 30 + round, 27);
    }
    harness_resize(sim, last.w, last.h);
}

static void resizing_keeps_the_fuel(void **state)
{
    (void)state;
    static const char *const scenes[] = {"campfire", "candle", "fuse", "kettle", "none"};
    for (int i = 0; i < 4 * COUNT(scenes); i++) {
        const bool drawn = i % 2;
        Sim *sim = harness_open("blaze %s size=50x20", scenes[i / 4]);
        if (drawn) {
            stroke(sim, find_tool(sim->mode, "fuel"), SHAPE_LINE, vec2(0.1f, 0.7f),
                   vec2(0.9f, 0.7f));
            stroke(sim, find_tool(sim->mode, "torch"), SHAPE_FREEHAND, vec2(0.1f, 0.7f),
                   vec2(0.3f, 0.7f));
        }
        harness_run(sim, i % 4 < 2 ? 1 : 5);
        const double fuel = harness_probe(sim, "fuel");
        resize_often(sim, (Size){50, 20});
        assert_near(harness_probe(sim, "fuel"), fuel, drawn ? 0 : 0.01 * fuel);
        harness_close(sim);
    }
}

/* The scene's own liquid stretches with the window, so it is compared at the first size. */
static void resizing_keeps_a_scenes_own_liquid(void **state)
{
    (void)state;
    static const char *const scenes[][2] = {
        {"liquid waves", "particles"},     {"liquid dam", "particles"},
        {"liquid hourglass", "particles"}, {"liquid cup", "particles"},
        {"liquid tube", "particles"},      {"liquid float", "particles"},
        {"water calm", "volume"},          {"sandbox bridge", "oil"},
        {"sandbox harbour", "water"},      {"sandbox harbour", "sand"},
        {"sandbox quarry", "water"}};
    for (int i = 0; i < COUNT(scenes); i++) {
        Sim *sim = harness_open("%s size=80x24", scenes[i][0]);
        harness_run(sim, 1);
        const double amount = harness_probe(sim, scenes[i][1]);
        resize_often(sim, (Size){80, 24});
        assert_near(harness_probe(sim, scenes[i][1]), amount, 0.01 * amount);
        harness_close(sim);
    }
}

static void the_autopilot_does_not_burn_the_users_fuel(void **state)
{
    (void)state;
    Sim *sim = harness_open("blaze size=40x12 auto=1");
    sim->brush_size = SIM_BRUSH_SIZES - 1;
    stroke(sim, find_tool(sim->mode, "erase"), SHAPE_BOX, vec2(0, 0), vec2(1, 1));
    harness_run(sim, 2);
    sim->brush_size = 2;
    stroke(sim, find_tool(sim->mode, "fuel"), SHAPE_BOX, vec2(0.3f, 0.1f), vec2(0.7f, 0.5f));
    const double fuel = harness_probe(sim, "fuel");
    harness_run(sim, SIM_AUTOPILOT_WAIT_SECONDS + 15);
    assert_between(fuel, 0.02, 1);
    assert_near(harness_probe(sim, "fuel"), fuel, 0);
    harness_close(sim);
}

static void an_eraser_stroke_in_the_air_stays_clear_of_the_hourglass(void **state)
{
    (void)state;
    Sim *erased = harness_open("liquid hourglass size=160x24"),
        *untouched = harness_open("liquid hourglass size=160x24");
    stroke(erased, find_tool(erased->mode, "erase"), SHAPE_FREEHAND, vec2(0.3f, 0.1f),
           vec2(0.3f, 0.9f));
    harness_resize(erased, 50, 24);
    const SceneMap *one = erased->state, *other = untouched->state;
    assert_memory_equal(one->contents, other->contents, (size_t)(one->size.w * one->size.h));
    harness_close(erased);
    harness_close(untouched);
}

static void a_fast_eraser_removes_the_block_and_explains_that_wax_stays(void **state)
{
    (void)state;
    Sim *liquid = harness_open("liquid float"), *fire = harness_open("fire candles");
    harness_run(liquid, 1);
    assert_between(harness_probe(liquid, "draught"), 0.05, 1);
    stroke(liquid, find_tool(liquid->mode, "erase"), SHAPE_LINE, vec2(0.1f, 0.44f),
           vec2(0.9f, 0.44f));
    assert_near(harness_probe(liquid, "draught"), 0, 0);
    stroke(fire, find_tool(fire->mode, "erase"), SHAPE_LINE, vec2(0.1f, 0.9f), vec2(0.9f, 0.9f));
    assert_null(fire->notice);
    stroke(fire, find_tool(fire->mode, "erase"), SHAPE_LINE, vec2(0.1f, 0.1f), vec2(0.9f, 0.1f));
    assert_contains(fire->notice, "wax cannot be erased");
    harness_close(liquid);
    harness_close(fire);
}

static void poured_liquid_is_saved_where_it_stands(void **state)
{
    (void)state;
    Sim *sim = harness_open("liquid none");
    harness_press(sim, "pour", 0.5f, 0.5f);
    harness_run(sim, 2);
    sim_release(sim);
    char *text = harness_save(sim);
    Sim *opened = harness_open_saved(text, 160, 48);
    assert_near(harness_probe(opened, "volume") / harness_probe(sim, "volume"), 1, 0.1);
    free(text);
    harness_close(sim);
    harness_close(opened);
}

static void erasing_moved_liquid_removes_as_much_from_the_design(void **state)
{
    (void)state;
    Sim *sim = harness_open("liquid dam");
    Error error;
    const double before = harness_probe(sim, "particles");
    harness_run(sim, 2);
    stroke(sim, find_tool(sim->mode, "erase"), SHAPE_LINE, vec2(0.67f, 0.05f), vec2(0.92f, 0.05f));
    const double after = harness_probe(sim, "particles");
    assert_between(after, 0.5 * before, 0.95 * before);
    assert_true(sim_rerun(sim, &error));
    assert_near(harness_probe(sim, "particles"), after, 0.002 * after);
    harness_close(sim);
}

static void a_stroke_that_is_not_an_edit_keeps_the_redo_stack(void **state)
{
    (void)state;
    Sim *sim = harness_open("liquid none");
    stroke(sim, find_tool(sim->mode, "wall"), SHAPE_LINE, vec2(0.3f, 0.3f), vec2(0.6f, 0.3f));
    sim_undo(sim);
    stroke(sim, find_tool(sim->mode, "stir"), SHAPE_FREEHAND, vec2(0.3f, 0.5f), vec2(0.6f, 0.5f));
    assert_non_null(sim_redo(sim));
    assert_int_equal(sim->document->design.stroke_count, 1);
    harness_close(sim);
}

static void cuts_and_pins_in_cloth_are_saved(void **state)
{
    (void)state;
    static const char *const scenes[] = {"sheet", "curtain", "hex"};
    for (int i = 0; i < COUNT(scenes); i++) {
        Sim *sim = harness_open("cloth %s tear=0", scenes[i]);
        stroke(sim, find_tool(sim->mode, "cut"), SHAPE_FREEHAND, vec2(0.3f, 0.4f),
               vec2(0.5f, 0.5f));
        harness_press(sim, "pin", 0.7f, 0.3f);
        harness_drag(sim, 0.75f, 0.4f, 0.5);
        harness_run(sim, 0.3);
        sim_release(sim);
        char *text = harness_save(sim);
        Sim *opened = harness_open_saved(text, 130, 30);
        assert_between(harness_probe(sim, "broken"), 5, 100);
        assert_near(harness_probe(opened, "broken"), harness_probe(sim, "broken"), 0);
        assert_near(harness_probe(opened, "pins"), harness_probe(sim, "pins"), 0);
        const Design *design = &opened->document->design;
        const Lattice *lattice = opened->state;
        const Vec2 pin = design_to_world(design, design->joints[0].ends[1].position);
        assert_near(vec2_distance(box_fraction(sim_world(opened), pin), vec2(0.75f, 0.4f)), 0,
                    0.01);
        int pinned_there = 0;
        for (int node = 0; node < lattice->node_count; node++)
            pinned_there += lattice->inv_mass.x[node] == 0 && lattice->mass_fraction[node] > 0 &&
                            vec2_distance(cloth_project_node(opened->state, node), pin) < 0.005f;
        assert_int_equal(pinned_there, 1);
        free(text);
        harness_close(sim);
        harness_close(opened);
    }
}

int main(void)
{
    const struct CMUnitTest cases[] = {
        cmocka_unit_test(resizing_keeps_the_fuel),
        cmocka_unit_test(resizing_keeps_a_scenes_own_liquid),
        cmocka_unit_test(the_autopilot_does_not_burn_the_users_fuel),
        cmocka_unit_test(an_eraser_stroke_in_the_air_stays_clear_of_the_hourglass),
        cmocka_unit_test(a_fast_eraser_removes_the_block_and_explains_that_wax_stays),
        cmocka_unit_test(poured_liquid_is_saved_where_it_stands),
        cmocka_unit_test(erasing_moved_liquid_removes_as_much_from_the_design),
        cmocka_unit_test(a_stroke_that_is_not_an_edit_keeps_the_redo_stack),
        cmocka_unit_test(cuts_and_pins_in_cloth_are_saved),
    };
    int failures = cmocka_run_group_tests(cases, NULL, NULL);
    for (int i = 0; i < mode_count(); i++) {
        Mode mode = *mode_at(i);
        const struct CMUnitTest tests[] = {
            cmocka_unit_test_prestate(thirty_strokes_are_undone_and_redone_exactly, &mode),
            cmocka_unit_test_prestate(undo_reaches_across_a_restart_a_scene_a_clearing_and_a_resize,
                                      &mode),
            cmocka_unit_test_prestate(every_scene_is_saved_and_opens_as_the_same_file_at_any_size,
                                      &mode),
            cmocka_unit_test_prestate(edits_survive_the_autopilot_parameters_and_resizes, &mode),
            cmocka_unit_test_prestate(the_thinnest_wall_seals_against_the_edges_at_any_size, &mode),
        };
        print_message("%s\n", mode.name);
        /* The last test needs a wall tool. */
        const bool has_wall_tool = find_tool(&mode, "wall") >= 0;
        failures +=
            _cmocka_run_group_tests(mode.name, tests, COUNT(tests) - !has_wall_tool, NULL, NULL);
    }
    return failures > 0;
}
