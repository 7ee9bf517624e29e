/* Tests the parsing of config files and scripts, in the many ways that people type them. */
#include "cli/config.h"
#include "slosh/app/script.h"
#include "slosh/formats/textfile.h"
#include "support/check.h"

#include <string.h>

static Error error;

static bool read_config(Settings *settings, const char *bytes)
{
    *settings = settings_default();
    const char *text = textfile_decode(&settings->arena, bytes, strlen(bytes), &error);
    return config_parse(settings, text, "config", &error);
}

static void a_config_means_the_same_however_it_is_typed(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "fps=12.5\nmouse=no\n[fire]\nscene=ring\nwind=-0.5\npalette=#000,#ff8800\n",
        "\ufefffps = 12.5\r\nmouse = off\r\n\r\n[fire]\r\nscene = ring\r\nwind = -0.5\r\n"
        "palette = #000000, #f80",
        "  FPS\t=\t12,5  \n  Mouse: False\n  [ Fire ]\n    Scene = RING\n    WIND = -0,5\n"
        "    Palette = #000 #F80\n",
        "# mine\nfps = \"12.5\" # slow\nno-mouse = yes ; ssh\n[fire] # first\n; x\n"
        "scene = 'ring'\nwind = -.5 # left\npalette = \"#000,#f80\"  # warm\n",
        "[general]\rfps=12.5\rmouse=0\r[1]\rscene=\u201cring\u201d\rwind=-5e-1\r"
        "palette=#000,#f80 # warm\r",
    };
    for (int i = 0; i < COUNT(forms); i++) {
        Settings settings;
        if (!read_config(&settings, forms[i]))
            fail_msg("form %d: %s", i, error.text);
        const ModeSettings *fire = &settings.modes[0];
        const int wind = table_find(TABLE(mode_at(0)->params, mode_at(0)->param_count), "wind");
        assert_near(settings.terminal.max_fps, 12.5, 0);
        assert_false(settings.terminal.report_mouse);
        assert_string_equal(mode_at(0)->scenes[fire->choices.scene].name, "ring");
        assert_near(fire->choices.config_params.values[wind], -0.5, 0);
        assert_int_equal(fire->palette.rgb[1].color, 0xff8800);
        assert_int_equal(fire->palette.rgb[1].tone, 255);
        assert_null(settings.modes[1].palette_text);
        settings_free(&settings);
    }
}

static void a_config_error_names_its_line_and_the_fix(void **state)
{
    (void)state;
    /* Each case is a config, the place that its error names, and some more of the error. */
    static const char *const cases[][3] = {
        {"\n\nfsp = 3\n", "config:3: ", "did you mean 'fps'"},
        {"fps = 900\n", "config:1: ", "1 to 240"},
        {"fps = 12 frames\n", "config:1: ", "'12 frames'"},
        {"mouse = maybe\n", "config:1: ", "yes or no"},
        {"cooling = 2\n", "config:1: ", "[fire]"},
        {"# x\n[fyre]\n", "config:2: ", "did you mean 'fire'"},
        {"[fire\n", "config:1: ", "]"},
        {"[water]\nviscocity = 1\n", "config:2: ", "did you mean 'viscosity'"},
        {"[water]\nfps = 3\n", "config:2: ", "above the first section"},
        {"[tunnel]\nre = 1,000\n", "config:2: ", "ambiguous"},
        {"fps = 3\njust words\nfps = 0\n", "config:2: ", "NAME = VALUE"},
        {"palette = \"#000,#fff\n", "config:1: ", "quotes"},
        {"print = frame\n", "config:1: ", "command line"},
        {"\033[31m = 1\n", "config:1: ", "\\x1b"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        Settings settings;
        assert_false(read_config(&settings, cases[i][0]));
        assert_int_equal(error.status, STATUS_BAD_INPUT);
        assert_contains(error.text, cases[i][1]);
        assert_contains(error.text, cases[i][2]);
        settings_free(&settings);
    }
}

static void a_quoted_value_may_hold_what_would_start_a_comment(void **state)
{
    (void)state;
    Settings settings;
    assert_true(read_config(&settings, "walls = \"| ; #\" ; three\n"));
    assert_string_equal(settings.wall_chars, "| ; #");
    settings_free(&settings);
}

static bool read_script(Script *script, Arena *arena, const char *bytes)
{
    return script_parse(script, arena, textfile_decode(arena, bytes, strlen(bytes), &error),
                        mode_at(0), &error);
}

static void a_script_means_the_same_however_it_is_typed(void **state)
{
    (void)state;
    static const char *const forms[] = {
        "0.5 down 0.25 1 right\n0.5 move 0 0\n1 up\n2 key Left\n",
        "\ufeff# a stroke\r\n\t0,5\tDOWN  0,25 1.0 Right # here\r\n\r\n.5 Move 0 0\r\n1 UP\r\n2 "
        "key left",
    };
    for (int i = 0; i < COUNT(forms); i++) {
        Arena arena = {0};
        Script script;
        assert_true(read_script(&script, &arena, forms[i]));
        assert_int_equal(script.count, 4);
        assert_near(script.events[0].time, 0.5, 0);
        assert_near(script.events[0].position.x, 0.25, 0);
        assert_true(script.events[0].input.is_right_button &&
                    script.events[0].input.kind == EVENT_PRESS);
        assert_int_equal(script.events[1].input.kind, EVENT_DRAG);
        assert_int_equal(script.events[2].input.kind, EVENT_RELEASE);
        assert_int_equal(script.events[3].input.key, KEY_LEFT);
        arena_free(&arena);
    }
}

static void a_script_error_names_its_line_and_the_fix(void **state)
{
    (void)state;
    /* Each case is a script with an error in its second line, and some of that error's text. */
    static const char *const cases[][2] = {
        {"0 up\nnan up", "the time"},
        {"0 up\n1 dwon 0 0", "did you mean 'down'"},
        {"0 up\n1 down 0.5", "X Y"},
        {"0 up\n1 move 40 12", "0 to 1"},
        {"0 up\n1 key Lfet", "'Left'"},
        {"2 up\n1 up", "in order"},
        {"0 up\n1 tool pant", "did you mean 'paint'"},
        {"0 up\n1 set wind 9", "-2 to 2"},
        {"0 up\n1 set re 300", "fire has no"},
        {"0 up\nnow set wind", "NAME VALUE"},
        {"0 up\n1 down 0 0 middle", "right"},
        {"0 up\n1", "up, key, tool, shape or set"},
        {"0 up\n1 shape dsic", "did you mean 'disc'"},
        {"0 up\n1 shape area", "no shape 'area'"},
        {"0 up\n1 shape holow box", "did you mean 'hollow'"},
        {"0 up\n1 shape hollow line", "only a box or a disc"},
    };
    for (int i = 0; i < COUNT(cases); i++) {
        Arena arena = {0};
        Script script;
        assert_false(read_script(&script, &arena, cases[i][0]));
        assert_memory_equal(error.text, "2: ", 3);
        assert_contains(error.text, cases[i][1]);
        arena_free(&arena);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_config_means_the_same_however_it_is_typed),
        cmocka_unit_test(a_config_error_names_its_line_and_the_fix),
        cmocka_unit_test(a_quoted_value_may_hold_what_would_start_a_comment),
        cmocka_unit_test(a_script_means_the_same_however_it_is_typed),
        cmocka_unit_test(a_script_error_names_its_line_and_the_fix),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
