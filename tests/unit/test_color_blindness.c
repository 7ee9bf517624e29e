/* Tests that materials, gauges and colour scales can be told apart with colour blindness. */
#include "modes/tunnel/instruments.h"
#include "physics/drag_tool.h"
#include "support/check.h"
#include "support/color_blindness.h"
#include "support/viewer.h"

/* These are in Oklab, where about 0.02 is the smallest difference that can be seen side by side. */
static const float MIN_DISTANCE = 0.09f, MIN_LIGHTNESS_DIFFERENCE = 0.08f,
                   MIN_ROUGHNESS_DIFFERENCE = 0.02f;

typedef struct {
    Rgb mean;
    float lightness, roughness; /* the mean of Oklab's L, and its standard deviation */
    uint32_t texture;           /* a character that is scattered over the area, or 0 */
} Appearance;

static Appearance measure_appearance(const TestViewer *viewer, CellRange cells)
{
    Arena arena = {0};
    const Bitmap bitmap = bitmap_create(&arena, viewer->cells.size);
    bitmap_draw_cells(bitmap, viewer->cells, 0);
    double sum[3] = {0}, lightness_sum = 0, squares = 0, count = 0;
    Appearance appearance = {0};
    for (int y = cells.y0 * BITMAP_CELL_H; y < cells.y1 * BITMAP_CELL_H; y++) {
        for (int x = cells.x0 * BITMAP_CELL_W; x < cells.x1 * BITMAP_CELL_W; x++, count++) {
            const Rgb rgb = bitmap_row(bitmap, y)[x];
            const uint32_t code =
                cells_row(viewer->cells, y / BITMAP_CELL_H)[x / BITMAP_CELL_W].code;
            if ((code > ' ' && code < 0x80) || (code > 0x2800 && code <= 0x28ff))
                appearance.texture = code;
            sum[0] += rgb_red(rgb);
            sum[1] += rgb_green(rgb);
            sum[2] += rgb_blue(rgb);
            lightness_sum += color_oklab(rgb).l;
            squares += pow(color_oklab(rgb).l, 2);
        }
    }
    for (int i = 0; i < 3; i++)
        appearance.mean = appearance.mean << 8 | (Rgb)(sum[i] / count);
    appearance.lightness = (float)(lightness_sum / count);
    appearance.roughness = (float)sqrt(fmax(squares / count - pow(lightness_sum / count, 2), 0));
    arena_free(&arena);
    return appearance;
}

static Appearance appearance_of(const char *tool, ColorDepth depth)
{
    TestViewer viewer = viewer_open(harness_open("sandbox none"), depth);
    viewer.sim->next_stroke_shape = SHAPE_DISC;
    drag_tool(viewer.sim, tool, vec2(0.5f, 0.5f), vec2(0.5f, 0.8f), 0);
    harness_run(viewer.sim, 0.05);
    viewer_draw(&viewer, viewer_default_style(&viewer));
    const Appearance appearance = measure_appearance(&viewer, (CellRange){33, 9, 47, 15});
    viewer_close(&viewer);
    return appearance;
}

static void materials_differ_without_their_hues(void **state)
{
    (void)state;
    static const char *const tools[] = {"water", "oil", "sand", "powder", "wood",
                                        "iron",  "ice", "wall", "rubber"};
    for (ColorDepth depth = DEPTH_256; depth <= DEPTH_TRUECOLOR; depth++) {
        Appearance appearance[COUNT(tools)];
        for (int i = 0; i < COUNT(tools); i++) {
            const Appearance a = appearance[i] = appearance_of(tools[i], depth);
            for (int k = 0; k < i; k++) {
                const Appearance b = appearance[k];
                for (ColorBlindness kind = 0; kind < COLOR_BLINDNESS_COUNT; kind++)
                    if (color_blindness_distance(kind, a.mean, b.mean) < MIN_DISTANCE)
                        fail_msg("%s and %s are alike to the colour-blind", tools[i], tools[k]);
                if (fabsf(a.lightness - b.lightness) < MIN_LIGHTNESS_DIFFERENCE &&
                    a.texture == b.texture &&
                    fabsf(a.roughness - b.roughness) < MIN_ROUGHNESS_DIFFERENCE)
                    fail_msg("%s and %s differ by hue alone", tools[i], tools[k]);
            }
        }
    }
}

static void drag_and_lift_differ_to_the_colour_blind(void **state)
{
    (void)state;
    for (ColorBlindness kind = 0; kind < COLOR_BLINDNESS_COUNT; kind++)
        assert_between(color_blindness_distance(kind, TUNNEL_DRAG_COLOR, TUNNEL_LIFT_COLOR),
                       2 * MIN_DISTANCE, 1);
}

static void the_two_ends_of_every_scale_differ_to_the_colour_blind(void **state)
{
    (void)state;
    for (int index = 0; index < mode_count(); index++) {
        const Mode *mode = mode_at(index);
        for (const View *view = mode->views; view < mode->views + mode->view_count; view++) {
            TestViewer viewer = viewer_open(
                harness_open("%s view=%s size=20x8", mode->name, view->name), DEPTH_TRUECOLOR);
            viewer_draw(&viewer, view->style);
            for (int step = 1; viewer.picture->legend.name && step <= 2; step++) {
                Rgb ends[2];
                for (int end = 0; end < 2; end++) {
                    const float fraction = 0.5f + (end ? 0.22f : -0.22f) * step;
                    const Paint paint = picture_legend_paint(viewer.picture, fraction);
                    ends[end] = color_from_sgr(renderer_nearest_color(viewer.renderer, paint), 0);
                }
                for (ColorBlindness kind = 0; kind < COLOR_BLINDNESS_COUNT; kind++)
                    if (color_blindness_distance(kind, ends[0], ends[1]) < MIN_DISTANCE)
                        fail_msg("%s %s: the ends of its scale are alike", mode->name, view->name);
            }
            viewer_close(&viewer);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(materials_differ_without_their_hues),
        cmocka_unit_test(drag_and_lift_differ_to_the_colour_blind),
        cmocka_unit_test(the_two_ends_of_every_scale_differ_to_the_colour_blind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
