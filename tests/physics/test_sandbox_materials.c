/* The sandbox mode's materials: their rows, what each does, and that any mixture of them is stable
 * and keeps its accounts. */
#include "matter_experiments.h"
#include "support/check.h"
#include "support/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *name_of(MaterialId material)
{
    return sandbox_materials[material].design_material.name;
}

static bool fills_areas(MaterialId material)
{
    return sandbox_materials[material].tool != TOOL_GRAB &&
           sandbox_materials[material].phase != PHASE_ROPE;
}

static void the_rows_are_consistent(void **state)
{
    (void)state;
    int gradual[MATERIAL_COUNT] = {0};
    for (const Reaction *row = sandbox_reactions; row < sandbox_reactions + sandbox_reaction_count;
         row++) {
        gradual[row->from] += row->accumulates_progress;
        assert_between(gradual[row->from], 0, 1);
        assert_between(row->duration_seconds, 0.01, INFINITY);
    }
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++) {
        const Material *material = &sandbox_materials[id];
        if (material->phase == PHASE_ROPE || material->phase == PHASE_PLANT)
            continue;
        assert_between(material->density * material->specific_heat, 0.01, 10);
        /* What has just melted must not be cold enough to freeze again. */
        const PhaseChange back = sandbox_materials[material->hot.into].cold;
        if (material->hot.into && back.into)
            assert_between(material->hot.temperature, back.temperature, INFINITY);
    }
}

static void each_has_its_own_character(void **state)
{
    Sim *sim = *state;
    char seen[MATERIAL_COUNT + 2] = "# ";
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++) {
        if (!fills_areas(id))
            continue;
        assert_true(sim_clear(sim, &(Error){0}));
        fixture_draw_box(sim, name_of(id), 50, 26, 70, 46);
        TestViewer viewer = viewer_open(sim, DEPTH_MONO);
        const Cells cells = viewer_draw(&viewer, STYLE_ASCII);
        const uint32_t code = cells.data[cells.size.h / 2 * cells.size.w + cells.size.w / 2].code;
        assert_int_equal(code, sandbox_materials[id].ascii_char);
        assert_null(strchr(seen, (int)code));
        seen[strlen(seen)] = (char)code;
        arena_free(&viewer.arena);
    }
}

static void a_screen_full_of_any_is_stable(void **state)
{
    (void)state;
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++) {
        if (!fills_areas(id))
            continue;
        /* In the cold, ice and snow last too. */
        Sim *sim = matter_open("set ambient %d\n%s %s box 0.3,0.3 119.7,71.7",
                               sandbox_materials[id].latent_heat < 0 ? -10 : 20,
                               sandbox_materials[id].phase == PHASE_BODY ? "body\npart" : "fill",
                               name_of(id));
        const double area = fixture_probe_cells(sim, name_of(id));
        assert_between(area, 0.94 * 120 * 72, 120 * 72);
        sim_arrow(sim, ARROW_LEFT);
        fixture_hold(sim, "grab", 60, 60, 0.5);
        assert_near(fixture_probe_cells(sim, name_of(id)), area, 1e-6);
        fixture_hold(sim, "torch", 60, 69, 1);
        harness_digest(sim);
        matter_close(sim);
    }
}

static MatterTotals all_matter(const Sim *sim)
{
    const MatterTotals held = sandbox_total_matter(fixture_state(sim));
    const MatterTotals escaped = sandbox_escaped_matter(fixture_state(sim));
    return (MatterTotals){held.mass + escaped.mass, held.energy + escaped.energy};
}

static void describe_layer(char *text, size_t size, MaterialId material, int bottom)
{
    (void)snprintf(text, size,
                   sandbox_materials[material].phase == PHASE_BODY
                       ? "body at 0,0.4\npart %s box 20,%d 100,%d"
                       : "fill %s box 0,%d 120,%d",
                   name_of(material), bottom, bottom + 20);
}

static void any_pair_is_stable_and_accounted_for(void **state)
{
    (void)state;
    for (MaterialId lower = MATERIAL_NONE + 1; lower < MATERIAL_COUNT; lower++) {
        for (MaterialId upper = MATERIAL_NONE + 1; upper < MATERIAL_COUNT; upper++) {
            /* Each pair is tried once, and either of them may be on top. */
            if (!fills_areas(lower) || !fills_areas(upper) || lower == upper ||
                (lower < upper) == ((lower + upper) % 2 == 0))
                continue;
            char layers[2][100];
            describe_layer(layers[0], sizeof layers[0], lower, 0);
            describe_layer(layers[1], sizeof layers[1], upper, 22);
            Sim *sim = matter_open("grid 30x18\n%s\n%s", layers[0], layers[1]);
            const MatterTotals before = all_matter(sim);
            harness_run(sim, 3);
            harness_digest(sim);
            assert_near(all_matter(sim).mass, before.mass, 0.01);
            assert_near(all_matter(sim).energy, before.energy, 20);
            matter_close(sim);
        }
    }
}

/* Tools, taps and drains add and remove matter outside the accounts, so they are stopped first. */
static void whatever_random_play_leaves_is_accounted_for(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Sim *sim = matter_open("set flow 0");
        fixture_random_strokes(sim, seed, 50);
        Plumbing *plumbing = &((Sandbox *)sim->state)->plumbing;
        for (int i = 0; i < plumbing->count; i++)
            plumbing->items[i].is_shut = true;
        const double mass = all_matter(sim).mass;
        harness_run(sim, 4);
        assert_near(all_matter(sim).mass, mass, 0.002 * fabs(mass));
        matter_close(sim);
    }
}

static Sim *pour_acid_on(const char *solid)
{
    return matter_open("stroke wall free 1.5 45,40 45,0 75,0 75,40\n"
                       "body at 47,2\npart %s box 0,0 26,12\nfill acid box 47,15 73,19",
                       solid);
}

static void acid_eats_its_own_area_but_not_glass(void **state)
{
    static const char *const solids[] = {"iron", "stone", "wood", "glass"};
    (void)state;
    for (int i = 0; i < COUNT(solids); i++) {
        Sim *sim = pour_acid_on(solids[i]);
        const double acid = fixture_probe_cells(sim, "acid");
        const double solid = fixture_probe_cells(sim, solids[i]);
        harness_run(sim, 10);
        const double used = acid - fixture_probe_cells(sim, "acid");
        assert_near(used, i < 3 ? acid : 0, i < 3 ? 0.2 * acid : 1e-6);
        assert_near(solid - fixture_probe_cells(sim, solids[i]), used, 0.35 * used + 1e-6);
        matter_close(sim);
    }
}

static void acid_gives_off_gas(void **state)
{
    (void)state;
    Sim *sim = matter_open("stroke wall hollow box 1.5 45,0 75,40\n"
                           "body at 47,2\npart stone box 0,0 26,12\nfill acid box 47,15 73,19");
    harness_run(sim, 5);
    assert_between(harness_probe(sim, "pressure"), 0.3, 5);
    matter_close(sim);
}

static void lava_makes_glass_of_sand_and_lights_wood(void **state)
{
    (void)state;
    Sim *sim = matter_open("fill sand box 0,0 120,6\nfill lava box 50,8 70,18\n"
                           "body at 73,6.4\npart wood box 0,0 8,8");
    harness_run(sim, 5);
    assert_between(fixture_probe_cells(sim, "glass"), 15, 300);
    assert_between(harness_probe(sim, "flame"), 0.001, 1);
    matter_close(sim);
}

static void glass_shatters_if_it_falls_far(void **state)
{
    (void)state;
    for (int height = 3; height <= 43; height += 40) {
        Sim *sim = matter_open("body at 50,%d\npart glass box 0,0 20,12", height);
        harness_run(sim, 2);
        assert_int_equal(harness_probe(sim, "bodies") > 2, height > 3);
        matter_close(sim);
    }
}

static void honey_spreads_more_slowly_than_water(void **state)
{
    (void)state;
    Sim *sim = matter_open("stroke wall line 1.5 60,0 60,72\n"
                           "fill honey box 0,0 12,12\nfill water box 108,0 120,12");
    harness_run(sim, 1.5);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_HONEY, 32, 0, 58, 72), 0);
    assert_between(fixture_count_cells(sim, MATERIAL_WATER, 62, 0, 88, 72), 20, 144);
    matter_close(sim);
}

static void snow_drifts_in_the_wind_and_melts(void **state)
{
    (void)state;
    Sim *sim = matter_open("set ambient -10\nset wind 1\nfill snow box 10,0 30,8");
    const double snow = fixture_probe_cells(sim, "snow");
    harness_run(sim, 10);
    assert_near(fixture_probe_cells(sim, "snow"), snow, 1e-6);
    assert_between(fixture_count_cells(sim, MATERIAL_SNOW, 44, 0, 120, 72), 0.3 * snow, snow);
    harness_set(sim, "ambient", 80);
    harness_run(sim, 30);
    assert_near(fixture_probe_cells(sim, "water"), 0.3 * snow, 0.03 * snow);
    matter_close(sim);
}

static void a_seed_grows_only_on_wet_sand_and_the_plant_drinks_seeds_and_burns(void **state)
{
    (void)state;
    Sim *sim = matter_open("stroke wall line 1.5 60,0 60,30\nfill sand box 0,0 120,6\n"
                           "fill seed box 20,7 21,8\nfill seed box 90,7 91,8\n"
                           "fill water box 0,6 58,8");
    harness_run(sim, 2);
    const double water = fixture_probe_cells(sim, "water");
    harness_run(sim, 14);
    const Garden *garden = &fixture_state(sim)->garden;
    assert_between(fixture_probe_cells(sim, "plant"), 15, 200);
    assert_between(fixture_probe_cells(sim, "water"), water - 20, water - 1);
    while (garden->count < 2 && sim_time(sim) < 200)
        harness_run(sim, 1);
    assert_between(garden->count, 2, 5);
    for (int i = 0; i < garden->count; i++)
        assert_between(garden->plants[i].root.x, 0, 60);
    const double plant = fixture_probe_cells(sim, "plant");
    const Vec2 root = garden->plants[0].root;
    fixture_hold(sim, "torch", root.x, root.y + 7, 0.5);
    harness_run(sim, 4);
    assert_between(fixture_probe_cells(sim, "plant"), 0, 0.8 * plant);
    matter_close(sim);
}

static void a_tap_pours_any_liquid_or_grain_and_is_saved_so(void **state)
{
    (void)state;
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++) {
        if (!fills_areas(id) || sandbox_materials[id].phase == PHASE_BODY)
            continue;
        Sim *sim = matter_open("tap at 60,50 pours %s", id == MATERIAL_WATER ? "oil" : "water");
        fixture_hold(sim, name_of(id), 60, 52, 0);
        char *text = harness_save(sim);
        Sim *copy = harness_open_saved(text, 80, 24);
        assert_near(fixture_probe_cells(copy, name_of(id)), 0, 0);
        harness_run(copy, 0.5);
        assert_between(fixture_probe_cells(copy, name_of(id)), 10, 60);
        free(text);
        matter_close(copy);
        matter_close(sim);
    }
}

static void capture(Sim *sim)
{
    assert_true(sim_capture_state(sim, &(bool){false}, &(Error){0}));
    assert_true(sim_rerun(sim, &(Error){0}));
}

static void a_captured_plant_starts_again_from_its_seed(void **state)
{
    (void)state;
    Sim *sim = matter_open("fill sand box 0,0 120,6\nfill seed box 20,7 21,8\n"
                           "fill seed box 60,7 61,8\nfill water box 0,6 120,8");
    harness_run(sim, 6);
    assert_int_equal(fixture_state(sim)->garden.count, 2);
    capture(sim);
    assert_near(fixture_probe_cells(sim, "seed"), 2, 1e-6);
    matter_close(sim);
}

static void captured_crumbs_do_not_come_back_hot(void **state)
{
    (void)state;
    Sim *sim = matter_open("fill water box 0,0 120,10\nfill lava box 20,12 21,13\n"
                           "fill lava box 60,12 62,13");
    harness_run(sim, 10);
    assert_between(fixture_probe_cells(sim, "stone"), 2, 4);
    capture(sim);
    assert_near(harness_probe(sim, "lava"), 0, 0);
    matter_close(sim);
}

static void captured_fittings_keep_their_own_settings(void **state)
{
    (void)state;
    Sim *sim = matter_open("body at 30,0.3\npart wood box 0,0 60,4\n"
                           "part burner-off temperature 100 box 5,3 10,7\n"
                           "part burner-off temperature 1200 box 15,3 20,7");
    fixture_hold(sim, "torch", 88, 4, 0.5);
    capture(sim);
    char *text = harness_save(sim);
    assert_contains(text, "burning-wood");
    assert_contains(text, "burner-off temperature 100 ");
    assert_contains(text, "burner-off temperature 1200 ");
    free(text);
    matter_close(sim);
}

static void fixing_glass_as_it_falls_does_not_shatter_it(void **state)
{
    (void)state;
    Sim *sim = matter_open("body at 50,58\npart glass box 0,0 20,12");
    harness_run(sim, 0.75);
    const Vec2 centre = fixture_state(sim)->flip.rigid->bodies[0].pose.position;
    fixture_select(sim, centre.x, centre.y);
    fixture_set(sim, "fixed", 1);
    harness_run(sim, 1);
    assert_near(harness_probe(sim, "bodies"), 1, 0);
    matter_close(sim);
}

static void snow_floats_up_from_under_water(void **state)
{
    (void)state;
    Sim *sim = matter_open("set ambient 0\nstroke wall free 1.5 45,40 45,0 75,0 75,40\n"
                           "fill snow box 47,2 73,6\nfill water box 47,8 73,22");
    harness_run(sim, 8);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_SNOW, 47, 0, 73, 8), 0);
    matter_close(sim);
}

static void propellant_stays_only_in_a_cup_that_it_fills(void **state)
{
    (void)state;
    Sim *sim = matter_open("body at 0,1.5\npart iron free 1.2 10,0 10,40 24,40 24,0\n"
                           "part iron free 1.2 24,40 54,40 54,0\n"
                           "fill propellant box 11,30 23,38\nfill propellant box 37,30 41,34");
    harness_run(sim, 3);
    assert_between(fixture_count_cells(sim, MATERIAL_PROPELLANT, 10, 25, 24, 40), 80, 100);
    assert_int_equal(fixture_count_cells(sim, MATERIAL_PROPELLANT, 26, 10, 52, 40), 0);
    matter_close(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rows_are_consistent),
        SANDBOX_TEST(each_has_its_own_character),
        SANDBOX_TEST(a_screen_full_of_any_is_stable),
        cmocka_unit_test(any_pair_is_stable_and_accounted_for),
        cmocka_unit_test(whatever_random_play_leaves_is_accounted_for),
        cmocka_unit_test(acid_eats_its_own_area_but_not_glass),
        cmocka_unit_test(acid_gives_off_gas),
        cmocka_unit_test(lava_makes_glass_of_sand_and_lights_wood),
        cmocka_unit_test(glass_shatters_if_it_falls_far),
        cmocka_unit_test(honey_spreads_more_slowly_than_water),
        cmocka_unit_test(snow_drifts_in_the_wind_and_melts),
        cmocka_unit_test(a_seed_grows_only_on_wet_sand_and_the_plant_drinks_seeds_and_burns),
        cmocka_unit_test(a_tap_pours_any_liquid_or_grain_and_is_saved_so),
        cmocka_unit_test(a_captured_plant_starts_again_from_its_seed),
        cmocka_unit_test(captured_crumbs_do_not_come_back_hot),
        cmocka_unit_test(captured_fittings_keep_their_own_settings),
        cmocka_unit_test(fixing_glass_as_it_falls_does_not_shatter_it),
        cmocka_unit_test(snow_floats_up_from_under_water),
        cmocka_unit_test(propellant_stays_only_in_a_cup_that_it_fills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
