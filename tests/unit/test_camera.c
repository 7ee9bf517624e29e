/* Tests the geometry of zooming and panning, and the outlines of zoomed walls. */
#include "slosh/base/random.h"
#include "slosh/base/table.h"
#include "slosh/render/renderer.h"
#include "slosh/render/wall_coverage.h"
#include "support/check.h"

static const Box WORLD = {{-1, 0}, {3, 2.3f}}; /* the shape of the window */
static const Window WINDOW = {{80, 23}, 40.0f / 23};

static void zooming_keeps_the_anchor_within_half_a_cell(void **state)
{
    (void)state;
    for (int col = 0; col < WINDOW.cells.w; col += 7) {
        const Vec2 anchor = cell_centre(box_sized(1, 1), WINDOW.cells, col, col % WINDOW.cells.h);
        const Vec2 point = box_point(WORLD, anchor);
        Camera camera = {0};
        for (int i = 0; i < 2 * CAMERA_MAX_LEVELS; i++) {
            camera = camera_zoom_by(camera, WINDOW, WORLD, i < CAMERA_MAX_LEVELS ? 1 : -1, anchor);
            const Vec2 shown = box_fraction(camera_visible_box(camera, WINDOW, WORLD), point);
            assert_near(shown.x * WINDOW.cells.w, anchor.x * WINDOW.cells.w, 0.52);
            assert_near(shown.y * WINDOW.cells.h, anchor.y * WINDOW.cells.h, 0.52);
            if (i == CAMERA_MAX_LEVELS - 1)
                assert_int_equal(camera_zoom(camera), 16);
        }
        assert_int_equal(camera_zoom(camera), 1);
    }
}

static void a_pan_stops_at_the_edge_and_comes_straight_back(void **state)
{
    (void)state;
    const float cell_width = box_size(WORLD).x / WINDOW.cells.w / 4;
    Camera camera = camera_pan_by((Camera){.level = 3}, WINDOW, WORLD, vec2(100, -100));
    assert_near(camera_visible_box(camera, WINDOW, WORLD).hi.x, WORLD.hi.x, 1e-5);
    assert_near(camera_visible_box(camera, WINDOW, WORLD).lo.y, WORLD.lo.y, 1e-5);
    camera = camera_pan_by(camera, WINDOW, WORLD, vec2(-cell_width, 0));
    assert_near(camera_visible_box(camera, WINDOW, WORLD).hi.x, WORLD.hi.x - cell_width, 1e-5);
}

static void a_narrow_world_stays_centred_until_it_fills_the_window(void **state)
{
    (void)state;
    const Box tower = box_sized(0.5f, 1);
    const Box at_2x = camera_visible_box((Camera){.level = 1}, WINDOW, tower),
              at_8x = camera_visible_box((Camera){.level = 5}, WINDOW, tower);
    assert_near(at_2x.lo.x + at_2x.hi.x, tower.hi.x, 1e-5);
    /* The left edge shows, with just enough margin for its border. */
    assert_between(-at_8x.lo.x / box_size(at_8x).x * WINDOW.cells.w, 0.99, 2);
}

static void every_pane_shows_the_same_part_of_the_world(void **state)
{
    (void)state;
    const Box visible = camera_visible_box((Camera){2, {0.3f, 0.6f}}, WINDOW, WORLD);
    const Viewport viewport = {WORLD, visible, .pane_count = 2};
    for (int pane = 0; pane < viewport.pane_count; pane++) {
        const Box box = viewport_pane_box(viewport, pane);
        assert_near(box_point(box, vec2(0, pane / 2.0f)).y, visible.lo.y, 1e-5);
        assert_near(box_point(box, vec2(0, (pane + 1) / 2.0f)).y, visible.hi.y, 1e-5);
        assert_int_equal(viewport_pane_at(viewport, vec2(0, 0.49f + 0.02f * pane)), pane);
    }
}

/* A map of 64x32 cells, each one unit square, of which a zoomed picture shows the middle. */
static WallCoverage cover(Arena *arena, SceneMap *map, RegionTest *is_wall, const void *context,
                          int level)
{
    const Window window = {{64, 16}, 2};
    *map = scene_map_create(arena, box_sized(64, 32), (Size){64, 32});
    scene_map_fill_region(map, is_wall, context, CONTENT_WALL);
    Picture *picture =
        renderer_begin(renderer_create(arena, window),
                       (RenderOptions){DEPTH_256, CHARSET_UNICODE, .camera = {level, {0.5f, 0.5f}}},
                       STYLE_FINE, &palette_fire, map->world);
    return wall_coverage_compute(picture, map);
}

static bool is_covered(const WallCoverage *walls, Vec2 point)
{
    return wall_coverage_at(walls, vec2_sub(point, vec2(0.5f, 0.5f))) > 0.5f;
}

static float slope_height(float slope, float x)
{
    return 16 + slope * (x - 32);
}

static bool is_under_slope(const void *slope, Vec2 point)
{
    return point.y < slope_height(*(const float *)slope, point.x);
}

/* Returns the range of the drawn outline's height above the true one, in cells. */
static float waviness(float slope, int level)
{
    Arena arena = {0};
    SceneMap map;
    const WallCoverage walls = cover(&arena, &map, is_under_slope, &slope, level);
    float lowest = INFINITY, highest = -INFINITY;
    for (int i = 0; i < 200; i++) {
        Vec2 point = {22 + 0.1f * i, slope_height(slope, 22 + 0.1f * i) - 2};
        while (is_covered(&walls, point))
            point.y += 0.01f;
        lowest = minf(lowest, point.y - slope_height(slope, point.x));
        highest = maxf(highest, point.y - slope_height(slope, point.x));
    }
    arena_free(&arena);
    return highest - lowest;
}

static void a_zoomed_staircase_becomes_a_straight_slope(void **state)
{
    (void)state;
    static const float slopes[] = {1 / 12.0f, -1 / 7.0f, 1 / 4.0f};
    for (int i = 0; i < COUNT(slopes); i++) {
        assert_between(waviness(slopes[i], /* level */ 0), 0.7, 1);
        assert_between(waviness(slopes[i], /* level */ 1), 0, 0.2);
    }
}

static bool is_in_box(const void *box, Vec2 point)
{
    return box_contains(*(const Box *)box, point);
}

static void a_zoomed_box_keeps_its_sides_straight(void **state)
{
    (void)state;
    const Box box = {{24, 12}, {40, 20}};
    Arena arena = {0};
    SceneMap map;
    const WallCoverage walls = cover(&arena, &map, is_in_box, &box, /* level */ 1);
    for (int x = 25; x < 40; x++) {
        assert_true(is_covered(&walls, vec2(x, box.hi.y - 0.02f)));
        assert_false(is_covered(&walls, vec2(x, box.hi.y + 0.02f)));
    }
    arena_free(&arena);
}

static bool is_in_noise(const void *context, Vec2 point)
{
    (void)context;
    return random_hash(1, (uint32_t)point.x, (uint32_t)point.y) < 0.4f;
}

static void smoothing_loses_no_wall_and_no_gap(void **state)
{
    (void)state;
    Arena arena = {0};
    SceneMap map;
    const WallCoverage walls = cover(&arena, &map, is_in_noise, NULL, /* level */ 1);
    assert_non_null(walls.smoothed.data);
    for (int y = walls.range.y0; y < walls.range.y1; y++)
        for (int x = walls.range.x0; x < walls.range.x1; x++)
            assert_int_equal(is_covered(&walls, vec2(x + 0.5f, y + 0.5f)),
                             scene_map_cell(&map, x, y) == CONTENT_WALL);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zooming_keeps_the_anchor_within_half_a_cell),
        cmocka_unit_test(a_pan_stops_at_the_edge_and_comes_straight_back),
        cmocka_unit_test(a_narrow_world_stays_centred_until_it_fills_the_window),
        cmocka_unit_test(every_pane_shows_the_same_part_of_the_world),
        cmocka_unit_test(a_zoomed_staircase_becomes_a_straight_slope),
        cmocka_unit_test(a_zoomed_box_keeps_its_sides_straight),
        cmocka_unit_test(smoothing_loses_no_wall_and_no_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
