/* Tests that pictures agree with their legends, and of the ring that a press makes in the flow
 * mode. */
#include "slosh/render/renderer.h"
#include "support/check.h"
#include "support/harness.h"

static Picture *draw_view(Arena *arena, const Sim *sim, Style style, ScaleRange range)
{
    const RenderOptions options = {.depth = DEPTH_TRUECOLOR, .charset = CHARSET_UNICODE};
    Picture *picture = renderer_begin(renderer_create(arena, sim->window), options, style,
                                      sim_palette(sim), sim_world(sim));
    picture->user_scale_range = range;
    sim->mode->views[sim->choices.view].draw(sim->state, picture);
    return picture;
}

/* Returns the fraction of the pixels that have the legend's colour for their value, among those
 * where the quantity is visible. */
static double fraction_matching_legend(const Sim *sim, const Picture *picture)
{
    const View *view = &sim->mode->views[sim->choices.view];
    int shown = 0, agreeing = 0;
    for (int y = 0; y < picture->size.h; y++) {
        for (int x = 0; x < picture->size.w; x++) {
            const Vec2 position = picture_pixel_centre(picture, x, y);
            const double value = mode_value_at(sim->mode, sim->state, view, (Inspection){position});
            const Paint expected = picture_legend_paint(
                picture, saturate(picture_scale_fraction(picture, (float)value)));
            if (isnan(value) || expected.alpha < 0.2f || !box_contains(sim_world(sim), position))
                continue;
            shown++;
            agreeing +=
                paint_difference(expected, picture->coarse_pixels[y * picture->size.w + x]) < 0.1f;
        }
    }
    assert_true(shown > 200);
    return (double)agreeing / shown;
}

static void a_field_has_the_colours_of_its_legend_in_any_range(void **state)
{
    (void)state;
    static const struct {
        const char *run;
        Style style;
        float top; /* the top of a fixed range to try */
    } cases[] = {
        {"fire", STYLE_HALF, 400},
        {"water view=velocity", STYLE_HALF, 20},
        {"flow", STYLE_DENSITY, 0.3f},
        {"flow", STYLE_HALF, 0.3f},
        {"flow view=hue", STYLE_HALF, 2},
        {"tunnel view=speed gauges=0 grid=96x48", STYLE_HALF, 3},
        {"tunnel wing view=pressure gauges=0 grid=96x48", STYLE_HALF, 2},
        {"tunnel view=vorticity gauges=0 grid=96x48", STYLE_HALF, 9},
        {"blaze convection", STYLE_HALF, 2},
        {"blaze fuse view=temperature", STYLE_HALF, 0.2f},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        Arena arena = {0};
        Sim *sim = harness_open("%s auto=1", cases[i].run);
        harness_run(sim, 2);
        const ScaleRange ranges[] = {{RANGE_DEFAULT}, {RANGE_AUTO}, {RANGE_FIXED, 0, cases[i].top}};
        for (int range = 0; range < COUNT(ranges); range++) {
            const double fraction = fraction_matching_legend(
                sim, draw_view(&arena, sim, cases[i].style, ranges[range]));
            if (fraction < 0.8) /* props and particles cover the rest */
                fail_msg("%s, range %d: %.2f agree", cases[i].run, range, fraction);
        }
        arena_free(&arena);
        harness_close(sim);
    }
}

static void every_view_with_a_scale_reports_its_value(void **state)
{
    (void)state;
    for (int i = 0; i < mode_count(); i++) {
        Sim *sim = harness_open("%s", mode_at(i)->name);
        for (sim->choices.view = 0; sim->choices.view < sim->mode->view_count;
             sim->choices.view++) {
            Arena arena = {0};
            const View *view = &sim->mode->views[sim->choices.view];
            if (draw_view(&arena, sim, view->style, (ScaleRange){RANGE_DEFAULT})->legend.name) {
                const Vec2 position = box_point(sim_world(sim), vec2(0.5f, 0.3f));
                assert_true(
                    isfinite(mode_value_at(sim->mode, sim->state, view, (Inspection){position})));
            }
            arena_free(&arena);
        }
        harness_close(sim);
    }
}

typedef struct {
    float radius, density; /* of the densest pixel to the right of the centre */
    float inner_density;   /* at half that radius */
} Crest;

static Crest find_crest(const Sim *sim)
{
    Arena arena = {0};
    const Picture *picture = draw_view(&arena, sim, STYLE_DENSITY, (ScaleRange){RANGE_DEFAULT});
    const Paint *ray = &picture->coarse_pixels[(picture->size.h + 1) * picture->size.w / 2];
    int densest = 0;
    for (int x = 0; x < picture->size.w / 2; x++)
        densest = ray[x].density > ray[densest].density ? x : densest;
    const Crest crest = {densest * picture->pixel_size.x, ray[densest].density,
                         ray[densest / 2].density};
    arena_free(&arena);
    return crest;
}

static void a_tap_in_flow_is_a_ring_that_spreads_and_fades(void **state)
{
    (void)state;
    Sim *sim = harness_open("flow");
    harness_press(sim, "press", 0.5f, 0.5f);
    harness_run(sim, 0.05);
    sim_release(sim);
    Crest before = find_crest(sim);
    assert_true(before.density > 0.9f);
    for (int i = 0; i < 3; i++) {
        harness_run(sim, 0.5);
        const Crest now = find_crest(sim);
        assert_true(now.radius > before.radius && now.density < before.density);
        assert_true(now.inner_density < now.density / 2);
        before = now;
    }
    harness_close(sim);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_has_the_colours_of_its_legend_in_any_range),
        cmocka_unit_test(every_view_with_a_scale_reports_its_value),
        cmocka_unit_test(a_tap_in_flow_is_a_ring_that_spreads_and_fades),
    };
    return cmocka_run_group_tests_name("scales", tests, NULL, NULL);
}
