/* Tests pictures in the 16 colours of the terminal's theme, as `--palette terminal` draws them. */
#include "support/check.h"
#include "support/viewer.h"

#include <string.h>

enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, LIGHT_GREY, DARK_GREY, WHITE = 15 };
enum { BRIGHT = 8, BACKGROUND = 16 };
enum { DARK = 0x282828, LIGHT = 0xeff1f5, SOLARIZED_DARK = 0x002b36, SOLARIZED_LIGHT = 0xfdf6e3 };

static int theme_index(SgrColor color)
{
    if (color == SGR_DEFAULT)
        return BACKGROUND;
    assert_in_range(color, SGR_INDEXED, SGR_INDEXED | WHITE);
    return (int)(color & SGR_VALUE_MASK);
}

/* Returns a colour's place on the circle of six hues, or -1 for a grey. */
static int hue_of(int index)
{
    static const int hues[BRIGHT] = {-1, 0, 2, 1, 4, 5, 3, -1};
    return hues[index % BRIGHT];
}

static Cells draw(TestViewer *viewer, Rgb background, bool in_theme)
{
    viewer->options.background = background;
    viewer->options.uses_theme_colors = in_theme;
    viewer->options.is_still = true;
    return viewer_draw(viewer, viewer_default_style(viewer));
}

/* Mud is a hue mixed with a grey, or with a hue that is not next to it. */
static bool is_mud(const Cell *cell)
{
    const int a = theme_index(cell->pen.fg), b = theme_index(cell->pen.bg);
    if (!glyph_is_shade(cell->code) || (hue_of(a) < 0 && hue_of(b) < 0))
        return false;
    if (hue_of(a) >= 0 && hue_of(b) >= 0)
        return abs(hue_of(a) - hue_of(b)) > 1 && abs(hue_of(a) - hue_of(b)) < 5;
    const int grey = hue_of(a) < 0 ? a : b;
    return grey == LIGHT_GREY || grey == DARK_GREY;
}

/* Solarized has greys in the places of bright green, yellow, blue and cyan, and its dark grey is
 * its dark background. A cell's ideal colours say whether it should have a hue. */
static bool is_wrong_in_solarized(const Cell *cell)
{
    const int index = theme_index(cell->pen.bg);
    const Lab ideal = color_oklab(cell->ideal_inside);
    const bool is_vivid = cell->kind == CELL_COLOR_AREA &&
                          cell->ideal_inside == cell->ideal_outside &&
                          hypotf(ideal.a, ideal.b) > 0.12f;
    return index == DARK_GREY ||
           (is_vivid && index > BRIGHT + RED && index < WHITE && index != BRIGHT + MAGENTA);
}

static bool is_blank(const Cell *cell)
{
    return cell->code == ' ' && cell->pen.bg == SGR_DEFAULT;
}

static int count_cells(Cells cells, bool (*test)(const Cell *))
{
    int count = 0;
    for (int i = 0; i < cells.size.w * cells.size.h; i++)
        count += test(&cells.data[i]);
    return count;
}

/* Returns whether a cell in 24-bit colour is filled with something that stands out from black. */
static bool is_plainly_filled(const Cell *cell)
{
    const int min_level = 64;
    return cell->kind == CELL_COLOR_AREA &&
           rgb_max_difference(cell->ideal_inside, 0x000000) > min_level &&
           rgb_max_difference(cell->ideal_outside, 0x000000) > min_level;
}

static void check_picture(const char *mode, const char *scene, const char *view)
{
    enum { CELLS = 80 * 24 };
    TestViewer viewer =
        viewer_open(harness_open("%s %s view=%s auto=1", mode, scene, view), DEPTH_TRUECOLOR);
    harness_run(viewer.sim, 0.5);
    bool is_filled[CELLS];
    const Cells reference = draw(&viewer, 0x000000, /* in_theme */ false);
    /* The pool's springs are meant to lose the colour behind them. */
    const bool keeps_areas = strcmp(mode, "pool") != 0 || strcmp(view, "mesh") != 0;
    for (int i = 0; i < CELLS; i++)
        is_filled[i] = keeps_areas && is_plainly_filled(&reference.data[i]);
    static const Rgb backgrounds[] = {DARK, LIGHT, SOLARIZED_DARK, SOLARIZED_LIGHT};
    for (int b = 0; b < COUNT(backgrounds); b++) {
        const Cells cells = draw(&viewer, backgrounds[b], /* in_theme */ true);
        const bool is_solarized = backgrounds[b] != DARK && backgrounds[b] != LIGHT;
        const int wrong = count_cells(cells, is_solarized ? is_wrong_in_solarized : is_mud);
        int lost = 0;
        for (int i = 0; i < CELLS; i++)
            lost += is_filled[i] && is_blank(&cells.data[i]);
        if (wrong > 0 || lost > CELLS / 100)
            fail_msg("%s %s, view %s, on %06x: %d cells have wrong colours, and %d are lost", mode,
                     scene, view, backgrounds[b], wrong, lost);
    }
    viewer_close(&viewer);
}

static void no_scene_or_view_has_mud_or_holes(void **state)
{
    (void)state;
    for (int m = 0; m < mode_count(); m++) {
        const Mode *mode = mode_at(m);
        for (int scene = 0; scene < mode->scene_count; scene++)
            check_picture(mode->name, mode->scenes[scene].name, mode->views[0].name);
        for (int view = 1; view < mode->view_count; view++)
            check_picture(mode->name, mode->scenes[0].name, mode->views[view].name);
    }
}

/* Returns the fraction of a rectangle of cells whose background is one unmixed colour, normal or
 * bright. */
static double plain_fraction(Cells cells, CellRange range, int color)
{
    int count = 0;
    for (int row = range.y0; row < range.y1; row++)
        for (int col = range.x0; col < range.x1; col++) {
            const Cell *cell = &cells_row(cells, row)[col];
            count += !glyph_is_shade(cell->code) && (theme_index(cell->pen.bg) & ~BRIGHT) == color;
        }
    return (double)count / ((range.x1 - range.x0) * (range.y1 - range.y0));
}

static void the_beach_is_plain_yellow_under_blue_water(void **state)
{
    (void)state;
    TestViewer viewer = viewer_open(harness_open("liquid waves"), DEPTH_TRUECOLOR);
    for (int is_light = 0; is_light <= 1; is_light++) {
        const Cells cells = draw(&viewer, is_light ? LIGHT : DARK, /* in_theme */ true);
        assert_between(plain_fraction(cells, (CellRange){62, 21, 80, 24}, YELLOW), 1, 1);
        assert_between(plain_fraction(cells, (CellRange){0, 20, 15, 22}, BLUE), 0.8, 1);
    }
    viewer_close(&viewer);
}

static bool has_red_area(const Cell *cell)
{
    return !glyph_is_shade(cell->code) && ((theme_index(cell->pen.bg) & ~BRIGHT) == RED ||
                                           (theme_index(cell->pen.fg) & ~BRIGHT) == RED);
}

static bool has_yellow(const Cell *cell)
{
    return theme_index(cell->pen.bg) == YELLOW || theme_index(cell->pen.fg) == YELLOW;
}

static void wood_that_is_not_burning_is_not_red(void **state)
{
    (void)state;
    TestViewer viewer = viewer_open(harness_open("sandbox mill"), DEPTH_TRUECOLOR);
    const Cells cells = draw(&viewer, DARK, /* in_theme */ true);
    assert_in_range(count_cells(cells, has_red_area), 0, 5);
    assert_in_range(count_cells(cells, has_yellow), 200, 1000);
    viewer_close(&viewer);
}

static void the_folds_of_a_curtain_are_not_holes(void **state)
{
    (void)state;
    TestViewer viewer = viewer_open(harness_open("cloth curtain auto=1"), DEPTH_TRUECOLOR);
    harness_run(viewer.sim, 2);
    const Cells cells = draw(&viewer, DARK, /* in_theme */ true);
    int holes = 0, shadows = 0;
    for (int row = 4; row < 16; row++)
        for (int col = 15; col < 65; col++) {
            const Cell *cell = &cells_row(cells, row)[col];
            if (cell->pen.bg == SGR_DEFAULT)
                ++*(glyph_is_shade(cell->code) ? &shadows : &holes);
        }
    assert_in_range(holes, 0, 6);
    assert_in_range(shadows, 30, 300);
    viewer_close(&viewer);
}

static void labels_take_the_readable_version_of_a_hue(void **state)
{
    (void)state;
    TestViewer viewer = viewer_open(harness_open("tunnel wing view=pressure"), DEPTH_TRUECOLOR);
    harness_run(viewer.sim, 0.5);
    for (int is_light = 0; is_light <= 1; is_light++) {
        const Cells cells = draw(&viewer, is_light ? LIGHT : DARK, /* in_theme */ true);
        int colored_count = 0;
        for (const Cell *cell = cells.data; cell < cells.data + cells.size.w; cell++) {
            const int color = theme_index(cell->pen.fg);
            if (cell->kind != CELL_LETTER || color == BACKGROUND || hue_of(color) < 0)
                continue;
            colored_count++;
            assert_true(is_light ? color != CYAN + BRIGHT && color != YELLOW + BRIGHT
                                 : color != RED);
        }
        assert_in_range(colored_count, 20, 80);
    }
    viewer_close(&viewer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_scene_or_view_has_mud_or_holes),
        cmocka_unit_test(the_beach_is_plain_yellow_under_blue_water),
        cmocka_unit_test(wood_that_is_not_burning_is_not_red),
        cmocka_unit_test(labels_take_the_readable_version_of_a_hue),
        cmocka_unit_test(the_folds_of_a_curtain_are_not_holes),
    };
    return cmocka_run_group_tests_name("theme colours", tests, NULL, NULL);
}
