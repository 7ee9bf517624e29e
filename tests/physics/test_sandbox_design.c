/* Properties of the sandbox mode's design, the document that its world is built from. They are
 * checked over random builds and edits with fixed seeds. */
#include "sandbox_fixture.h"
#include "slosh/base/text.h"
#include "support/check.h"

#include <stdlib.h>
#include <string.h>

enum { SEEDS = 4 };

/* Regions of a world of 120 by 72 cells. One test puts a wall between LEFT and RIGHT. */
static const Box WHOLE = {{0, 0}, {120, 72}}, LEFT = {{6, 3}, {60, 62}},
                 RIGHT = {{88, 4}, {114, 62}};

static const char *const LOOSE_MATERIALS[] = {"water", "oil", "sand", "powder"};

static const int BUILD_TOOLS[] = {TOOL_WOOD,   TOOL_WOOD,  TOOL_WOOD, TOOL_IRON, TOOL_ICE,
                                  TOOL_RUBBER, TOOL_PIN,   TOOL_PIN,  TOOL_AXLE, TOOL_MOTOR,
                                  TOOL_SPRING, TOOL_BELT,  TOOL_ROPE, TOOL_ROPE, TOOL_ERASE,
                                  TOOL_WALL,   TOOL_WATER, TOOL_OIL,  TOOL_SAND, TOOL_POWDER};
enum { SOLID_TOOL_COUNT = 16 }; /* the first of BUILD_TOOLS, which add no loose matter */

static Vec2 random_point(Random *random, Box box)
{
    return box_point(box, vec2(random_unit(random), random_unit(random)));
}

static Vec2 random_step(Random *random, Vec2 from, float max_distance, Box box)
{
    const Vec2 offset =
        vec2_polar(max_distance * random_unit(random), 2 * PI_F * random_unit(random));
    return box_clamp(box, vec2_add(from, offset));
}

/* Half of the time it looks for a point on a body, so that joints hold something and parts meet. */
static Vec2 random_point_near_body(const Sim *sim, Random *random, Box box)
{
    Vec2 point = random_point(random, box);
    for (int try = random_below(random, 2) * 40; try > 0; try--)
        if (rigid_nearest_body(fixture_state(sim)->flip.rigid, point, 0, RIGID_NONE) == RIGID_NONE)
            point = random_point(random, box);
    return point;
}

/* No time passes during the stroke. */
static void random_stroke(Sim *sim, Random *random, int tool, Box box)
{
    sim->tool = tool;
    sim->next_stroke_shape = (ShapeKind)random_below(random, DRAWABLE_SHAPE_COUNT);
    sim->brush_size = random_below(random, 5);
    Vec2 point = random_point_near_body(sim, random, box);
    sim_press(sim, point, false);
    for (int moves = tool == TOOL_PIN ? 0 : 1 + random_below(random, 2); moves > 0; moves--)
        sim_move(sim, point = random_step(random, point,
                                          sim->next_stroke_shape == SHAPE_DISC ? 3 : 20, box));
    sim_release(sim);
    sim_limit_undo(sim, 0);
}

static void random_build(Sim *sim, Random *random, int strokes, Box box)
{
    for (int i = 0; i < strokes; i++)
        random_stroke(sim, random, BUILD_TOOLS[random_below(random, COUNT(BUILD_TOOLS))], box);
}

static Sim *open_blank_scene(void)
{
    return harness_open("sandbox none size=80x24");
}

static void rerun(Sim *sim)
{
    Error error;
    assert_true(sim_rerun(sim, &error));
}

static Sim *reopen(const Sim *sim, Random *random)
{
    char *text = harness_save(sim);
    Sim *opened =
        harness_open_saved(text, 20 + random_below(random, 200), 8 + random_below(random, 60));
    free(text);
    return opened;
}

static void random_play(Sim *sim, Random *random, Box box)
{
    const Vec2 point = random_point_near_body(sim, random, box),
               to = random_step(random, point, 25, box);
    harness_run(sim, sim->mode->tick_seconds);
    fixture_press(sim, random_below(random, 2) ? "torch" : "grab", point.x, point.y);
    fixture_drag(sim, to.x, to.y, 0.3);
    sim_release(sim);
    sim_arrow(sim, (Arrow)random_below(random, ARROW_COUNT));
    harness_run(sim, 0.2);
    sim_limit_undo(sim, 0);
}

static uint64_t hash_shape(uint64_t hash, const Design *design, DesignShape shape)
{
    const float numbers[] = {(float)shape.kind, shape.brush_radii.x, shape.brush_radii.y,
                             shape.angle};
    hash = bytes_hash(hash, numbers, sizeof numbers);
    return bytes_hash(hash, design->points + shape.first_point,
                      (size_t)shape.point_count * sizeof(DesignPoint));
}

/* Hashes the shapes and the attachments of all entries with ids up to `last_id`. A file groups
 * parts by body, so the hash does not depend on their order. */
static uint64_t hash_entries(const Design *design, int last_id)
{
    uint64_t hash = 0;
    for (int i = 0, id = 0; i < design->part_count; i++) {
        const DesignPart *part = &design->parts[i];
        id = part->role == PART_SOLID ? part->id : id;
        const int numbers[] = {id, part->body_id, (int)part->role, part->material};
        if (id <= last_id)
            hash += hash_shape(bytes_hash(0, numbers, sizeof numbers), design, part->shape);
    }
    for (int i = 0; i < design->joint_count; i++)
        if (design->joints[i].id <= last_id)
            hash = bytes_hash(hash, &design->joints[i], sizeof(DesignJoint));
    for (int i = 0; i < design->rope_count; i++)
        if (design->ropes[i].id <= last_id)
            hash = bytes_hash(hash, design->ropes[i].ends, sizeof design->ropes[i].ends);
    return hash;
}

static Sim *random_event(Sim *sim, Random *random)
{
    switch (random_below(random, 7)) {
    case 0:
        harness_run(sim, 0.3);
        break;
    case 1:
        random_play(sim, random, LEFT);
        break;
    case 2:
        rerun(sim);
        break;
    case 3:
        harness_resize(sim, 20 + random_below(random, 200), 8 + random_below(random, 60));
        break;
    case 4: {
        Sim *opened = reopen(sim, random);
        harness_close(sim);
        return opened;
    }
    default:
        random_stroke(sim, random, BUILD_TOOLS[random_below(random, SOLID_TOOL_COUNT)], RIGHT);
    }
    return sim;
}

static void untouched_things_keep_their_shapes_attachments_and_amounts(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Sim *sim = open_blank_scene();
        fixture_draw_box(sim, "wall", 72, 0, 76, 72);
        random_build(sim, &random, 25, LEFT);
        /* Opening a file frees the ids of entries that have been deleted, and they may be reused.
         */
        Sim *opened = reopen(sim, &(Random){seed});
        const int last_id = opened->document->design.last_id;
        harness_close(opened);
        const uint64_t entries = hash_entries(&sim->document->design, last_id);
        assert_between(sim->document->design.part_count, 1, 100);
        double amounts[COUNT(LOOSE_MATERIALS)];
        for (int i = 0; i < COUNT(LOOSE_MATERIALS); i++)
            amounts[i] = harness_probe(sim, LOOSE_MATERIALS[i]);
        for (int event = 0; event < 40; event++) {
            sim = random_event(sim, &random);
            assert_int_equal(hash_entries(&sim->document->design, last_id), entries);
        }
        rerun(sim);
        for (int i = 0; i < COUNT(LOOSE_MATERIALS); i++)
            assert_near(harness_probe(sim, LOOSE_MATERIALS[i]), amounts[i], 0.01 * amounts[i]);
        harness_close(sim);
    }
}

/* Building among things that have moved changes where they start, but never how much there is. */
static void building_in_loose_matter_keeps_its_amount(void **state)
{
    (void)state;
    static const int tools[] = {TOOL_WOOD, TOOL_IRON, TOOL_ROPE, TOOL_PIN, TOOL_WALL};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Sim *sim = open_blank_scene();
        double amounts[COUNT(LOOSE_MATERIALS)];
        for (int i = 0; i < COUNT(LOOSE_MATERIALS); i++) {
            const Vec2 point = {30.0f * i + 2, 25 * random_unit(&random)};
            fixture_draw_box(sim, LOOSE_MATERIALS[i], point.x, point.y, point.x + 22,
                             point.y + 3 + 12 * random_unit(&random));
            amounts[i] = harness_probe(sim, LOOSE_MATERIALS[i]);
        }
        for (int round = 0; round < 16; round++) {
            harness_run(sim, 0.4 * random_below(&random, 2));
            random_stroke(sim, &random, tools[random_below(&random, COUNT(tools))], WHOLE);
            if (random_below(&random, 3) == 0)
                rerun(sim);
        }
        rerun(sim);
        for (int i = 0; i < COUNT(LOOSE_MATERIALS); i++)
            assert_near(harness_probe(sim, LOOSE_MATERIALS[i]), amounts[i], 0.01 * amounts[i]);
        harness_close(sim);
    }
}

static uint64_t digest_after(Sim *sim, double seconds)
{
    harness_run(sim, seconds);
    return harness_digest(sim);
}

static void a_build_runs_the_same_after_a_rerun_and_from_its_file(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Sim *sim = open_blank_scene();
        for (int round = 0; round < 10; round++) {
            random_build(sim, &random, 3, WHOLE);
            fixture_random_edit(sim, &random, WHOLE);
        }
        const uint64_t start = harness_digest(sim), later = digest_after(sim, 0.7);
        assert_int_not_equal(later, start);
        Sim *opened = reopen(sim, &random);
        rerun(sim);
        assert_int_equal(harness_digest(sim), start);
        assert_int_equal(digest_after(sim, 0.7), later);
        assert_int_equal(digest_after(opened, 0.7), later);
        harness_close(sim);
        harness_close(opened);
    }
}

static void a_build_made_while_time_ran_runs_the_same_from_its_file(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Sim *sim = open_blank_scene();
        fixture_random_strokes(sim, seed, 25);
        Sim *opened = reopen(sim, &random);
        rerun(sim);
        assert_int_equal(digest_after(opened, 0.5), digest_after(sim, 0.5));
        harness_close(sim);
        harness_close(opened);
    }
}

static int tag_of(const Sandbox *sandbox, int body)
{
    return body < 0 ? body : sandbox->flip.rigid->bodies[body].user_id;
}

/* Hashes what each joint and rope holds in the running world, in any order. */
static uint64_t hash_attachments(const Sandbox *sandbox)
{
    uint64_t sum = 0;
    for (int i = 0; i < sandbox->joint_count; i++) {
        const PlacedJoint *joint = &sandbox->joints[i];
        int held[3] = {RIGID_NONE, RIGID_NONE, joint->entry_id};
        for (int end = 0; end < 2; end++)
            held[end] = tag_of(sandbox, sandbox_joint_body(sandbox, joint, end));
        sum += bytes_hash(
            0, (const int[]){min_int(held[0], held[1]), max_int(held[0], held[1]), held[2]},
            sizeof held);
    }
    for (int i = 0; i < sandbox->ropes.count; i++) {
        const Rope *rope = &sandbox->ropes.items[i];
        const int held[] = {tag_of(sandbox, rope->ends[0].body),
                            tag_of(sandbox, rope->ends[1].body), rope->user_id};
        sum += bytes_hash(0, held, sizeof held);
    }
    return sum;
}

static void joints_and_ropes_hold_the_same_things_after_a_rerun(void **state)
{
    (void)state;
    static const int tools[] = {TOOL_WOOD,  TOOL_WOOD,   TOOL_WOOD, TOOL_PIN,  TOOL_AXLE,
                                TOOL_MOTOR, TOOL_SPRING, TOOL_BELT, TOOL_ROPE, TOOL_ERASE};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Sim *sim = open_blank_scene();
        harness_set(sim, "strength", sim->mode->params[STRENGTH_PARAM].max);
        for (int round = 0; round < 30; round++) {
            harness_run(sim, 0.2 * random_below(&random, 2));
            random_stroke(sim, &random, tools[random_below(&random, COUNT(tools))], LEFT);
            if (random_below(&random, 3) == 0)
                fixture_random_edit(sim, &random, LEFT);
            if (round % 3 != 2)
                continue;
            const uint64_t attachments = hash_attachments(fixture_state(sim));
            rerun(sim);
            if (hash_attachments(fixture_state(sim)) != attachments)
                fail_msg("seed %d, round %d", (int)seed, round);
        }
        assert_between(harness_probe(sim, "joints") + harness_probe(sim, "ropes"), 1, 60);
        harness_close(sim);
    }
}

static void grabbing_and_burning_leave_the_design_alone(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Sim *sim = open_blank_scene();
        harness_set(sim, "burn", 10);
        random_build(sim, &random, 25, LEFT);
        const uint64_t start = harness_digest(sim);
        const int revision = sim->document->revision;
        char *before = harness_save(sim);
        for (int round = 0; round < 5; round++)
            random_play(sim, &random, LEFT);
        char *after = harness_save(sim);
        assert_string_equal(after, before);
        assert_int_equal(sim->document->revision, revision);
        assert_true(sim_has_moved(sim));
        rerun(sim);
        assert_false(sim_has_moved(sim));
        assert_int_equal(harness_digest(sim), start);
        free(before);
        free(after);
        harness_close(sim);
    }
}

/* With no fire and no ice nothing is damaged, so a capture changes only poses and loose matter. */
static void a_capture_keeps_the_present_state_and_the_same_parts(void **state)
{
    (void)state;
    static const int tools[] = {TOOL_WOOD, TOOL_IRON, TOOL_PIN, TOOL_WATER, TOOL_OIL, TOOL_SAND};
    static const char *const probes[] = {"water", "oil", "sand", "wood", "iron", "bodies", "pins"};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Random random = {seed};
        Sim *sim = open_blank_scene();
        harness_set(sim, "strength", sim->mode->params[STRENGTH_PARAM].max);
        for (int i = 0; i < 18; i++)
            random_stroke(sim, &random, tools[i % COUNT(tools)], WHOLE);
        const uint64_t entries = hash_entries(&sim->document->design, DESIGN_MAX_ID);
        double values[COUNT(probes)];
        for (int i = 0; i < COUNT(probes); i++)
            values[i] = harness_probe(sim, probes[i]);
        for (int round = 0; round < 8; round++) {
            Error error;
            bool changed;
            harness_run(sim, 0.2);
            const Vec2 on = random_point_near_body(sim, &random, WHOLE);
            const MaterialId there = sandbox_material_at(sim->state, on);
            assert_true(sim_capture_state(sim, &changed, &error) && changed);
            assert_false(sim_has_moved(sim));
            assert_int_equal(sim->warnings.count, 0);
            if (there == MATERIAL_WOOD || there == MATERIAL_IRON)
                assert_int_not_equal(
                    rigid_nearest_body(fixture_state(sim)->flip.rigid, on, 0.1f, RIGID_NONE),
                    RIGID_NONE);
        }
        assert_int_equal(hash_entries(&sim->document->design, DESIGN_MAX_ID), entries);
        for (int i = 0; i < COUNT(probes); i++)
            assert_near(harness_probe(sim, probes[i]), values[i], 0.01 * values[i]);
        harness_close(sim);
    }
}

static void fire_changes_the_design_only_when_captured(void **state)
{
    Sim *sim = *state;
    Error error;
    bool changed;
    harness_set(sim, "burn", 10);
    fixture_draw_box(sim, "wood", 30, 0, 40, 6);
    const double wood = harness_probe(sim, "wood");
    for (int round = 0; round < 2; round++) {
        rerun(sim);
        assert_near(harness_probe(sim, "wood"), wood, 0);
        fixture_hold(sim, "torch", 35, 5, 2);
        harness_run(sim, 8);
        assert_between(harness_probe(sim, "wood"), 0, wood / 4);
        fixture_draw_box(sim, "iron", 80 + 15.0f * round, 0, 86 + 15.0f * round, 5);
    }
    assert_true(sim_capture_state(sim, &changed, &error) && changed);
    assert_between(harness_probe(sim, "wood"), 0, wood / 4);
    assert_string_equal(sim_undo(sim), "new start");
    rerun(sim);
    assert_near(harness_probe(sim, "wood"), wood, 0);
}

static void grab_moves_the_start_only_in_a_pause(void **state)
{
    Sim *sim = *state;
    fixture_draw_box(sim, "wall", 90, 0, 110, 30);
    fixture_draw_box(sim, "wood", 20, 40, 30, 44);
    fixture_draw_box(sim, "iron", 32.6f, 40, 40, 44);
    fixture_hold(sim, "pin", 31.3f, 42, 0);
    fixture_hold(sim, "drain", 10, 10, 0);
    const uint64_t entries = hash_entries(&sim->document->design, DESIGN_MAX_ID);
    const Vec2 iron = fixture_body_at(sim, 36, 42)->pose.position;
    fixture_drag_in_pause(sim, vec2(25, 42), vec2(45, 22));
    assert_near(
        vec2_distance(fixture_body_at(sim, 56, 22)->pose.position, vec2_add(iron, vec2(20, -20))),
        0, 0.02);
    fixture_drag_in_pause(sim, vec2(45, 22), vec2(95, 22)); /* it stops at the wall */
    assert_between(fixture_body_at(sim, 84, 22)->bounds.hi.x, 87, 90);
    fixture_drag_in_pause(sim, vec2(10, 10), vec2(15, 60));
    assert_near(sim->document->design.taps_and_drains[0].pose.origin.y, 60, 0.01);
    assert_int_equal(hash_entries(&sim->document->design, DESIGN_MAX_ID), entries);
    assert_int_equal(sim->warnings.count, 0);
    const int revision = sim->document->revision;
    harness_run(sim, sim->mode->tick_seconds);
    fixture_draw_line(sim, "grab", 84, 22, 60, 50);
    assert_int_equal(sim->document->revision, revision);
}

static void what_the_start_has_to_leave_out_is_reported(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"stroke wall box 50,20 70,40\nbody\npart wood box 55,25 80,30", "starts in a wall"},
        {"body at 600,50\npart wood disc 0,0 5,0", "outside the world"},
        {"fill water box 220,0 320,15", "a fill is outside"}};
    for (int i = 0; i < COUNT(cases); i++) {
        char text[256] = "";
        text_append(text, sizeof text, "slosh scene 2\nmode sandbox\nscene none\n%s\nend\n",
                    cases[i][0]);
        Sim *sim = harness_open_saved(text, 80, 24);
        assert_int_equal(sim->warnings.count, 1);
        assert_contains(sim->warnings.lines[0], cases[i][1]);
        harness_close(sim);
    }
    static const Size windows[] = {{80, 24}, {80, 23}, {300, 20}, {40, 60}};
    for (int scene = 0; scene < SANDBOX_SCENE_COUNT; scene++) {
        for (int i = 0; i < COUNT(windows); i++) {
            Sim *sim = harness_open("sandbox %s size=%dx%d", sandbox_scenes[scene].name,
                                    windows[i].w, windows[i].h);
            assert_int_equal(sim->warnings.count, 0);
            harness_close(sim);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untouched_things_keep_their_shapes_attachments_and_amounts),
        cmocka_unit_test(building_in_loose_matter_keeps_its_amount),
        cmocka_unit_test(a_build_runs_the_same_after_a_rerun_and_from_its_file),
        cmocka_unit_test(a_build_made_while_time_ran_runs_the_same_from_its_file),
        cmocka_unit_test(joints_and_ropes_hold_the_same_things_after_a_rerun),
        cmocka_unit_test(grabbing_and_burning_leave_the_design_alone),
        cmocka_unit_test(a_capture_keeps_the_present_state_and_the_same_parts),
        SANDBOX_TEST(fire_changes_the_design_only_when_captured),
        SANDBOX_TEST(grab_moves_the_start_only_in_a_pause),
        cmocka_unit_test(what_the_start_has_to_leave_out_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
