/* The shapes of enlarged characters. */
#include "slosh/kit/lineart.h"
#include "support/check.h"

static Drawing parse(Arena *arena, const char *text)
{
    Drawing drawing;
    Error error;
    assert_true(drawing_parse(&drawing, arena, text, DRAWING_WALLS, &error));
    return drawing;
}

/* With characters 1 wide and 2 high, and the lower left corner at (10, 20). */
static float distance(const Drawing *drawing, float x, float y)
{
    const Box where = {{10, 20}, {10 + drawing->cols, 20 + 2 * drawing->rows}};
    return lineart_distance(drawing, where, vec2(10 + x, 20 + y));
}

static void a_box_of_lines_is_closed_and_hollow(void **state)
{
    (void)state;
    Arena arena = {0};
    const Drawing box = parse(&arena, " _ \n|_|\n");
    for (int i = 0; i <= 20; i++) {
        assert_near(distance(&box, 0.5f + 0.1f * i, 0), 0, 1e-5);
        assert_near(distance(&box, 0.5f + 0.1f * i, 2), 0, 1e-5);
        assert_near(distance(&box, 0.5f, 0.1f * i), 0, 1e-5);
        assert_near(distance(&box, 2.5f, 0.1f * i), 0, 1e-5);
    }
    assert_near(distance(&box, 1.5f, -0.3f), 0.3, 1e-5);
    assert_near(distance(&box, 1.5f, 1), 1, 1e-5);
    assert_between(distance(&box, -50, 70), 0.5, INFINITY);
    arena_free(&arena);
}

static void any_other_character_fills_its_cell_but_a_wall_does_not(void **state)
{
    (void)state;
    Arena arena = {0};
    const Drawing row = parse(&arena, "a #\n");
    assert_near(distance(&row, 0.9f, 1.9f), 0, 0);
    assert_between(distance(&row, 1.6f, 1), 0.5, INFINITY);
    assert_between(distance(&row, 2.5f, 1), 0.5, INFINITY);
    arena_free(&arena);
}

static void only_an_outline_suits_lines(void **state)
{
    (void)state;
    static const char *const others[] = {"~~~~~~~~~~~~.", "# _ #\n#|_|#", "plain words, in prose."};
    Arena arena = {0};
    const Drawing outline = parse(&arena, " _ \n|_|\n");
    assert_true(lineart_suits(&outline));
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        const Drawing other = parse(&arena, others[i]);
        assert_false(lineart_suits(&other));
    }
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_of_lines_is_closed_and_hollow),
        cmocka_unit_test(any_other_character_fills_its_cell_but_a_wall_does_not),
        cmocka_unit_test(only_an_outline_suits_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
