/* Tests the key w, --legend and --background white, in the real program. */
#include "slosh/base/text.h"
#include "terminal/manual.h"
#include "terminal/pty_session.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { LEGEND_HEIGHT = 3 * 16 };

static CommandOutput printed;
static struct {
    int width, height;
    uint8_t (*pixels)[3];
} image;

static int free_image(void **state)
{
    (void)state;
    free(image.pixels);
    image.pixels = NULL;
    return 0;
}

static void load_image(const char *name)
{
    char path[256] = "";
    text_append(path, sizeof path, "%s/%s", command_folder(), name);
    png_image png = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&png, path));
    png.format = PNG_FORMAT_RGB;
    free_image(NULL);
    image.width = (int)png.width;
    image.height = (int)png.height;
    image.pixels = malloc(PNG_IMAGE_SIZE(png));
    assert_true(png_image_finish_read(&png, NULL, image.pixels, 0, NULL));
}

static int count_pixels(int top, int bottom, const uint8_t color[3])
{
    int count = 0;
    for (int i = top * image.width; i < bottom * image.width; i++)
        count += memcmp(image.pixels[i], color, 3) == 0;
    return count;
}

static const uint8_t WHITE[3] = {255, 255, 255}, BLACK[3] = {0, 0, 0};

static void w_writes_the_zoomed_picture_to_a_new_file(void **state)
{
    (void)state;
    command_write_file("water-1.png", "mine");
    PtySession session = {.background = "ffff/ffff/ffff"};
    pty_start_slosh(&session, "water", "calm --no-auto");
    pty_wait_for_silence(&session);
    pty_type(&session, "w");
    pty_wait_until(&session, pty_shows(&session, "wrote water-2.png"));
    load_image("water-2.png");
    assert_true(image.width == 80 * 8 && image.height == 23 * 16);
    const int total = image.width * image.height;
    assert_between(count_pixels(0, image.height, WHITE), 0.4 * total, 0.6 * total);

    pty_send_mouse(&session, /* Ctrl-wheel up */ 80, 5, 22, 'M');
    pty_type(&session, "zzw");
    pty_wait_until(&session, pty_shows(&session, "wrote water-3.png"));
    load_image("water-3.png");
    assert_int_equal(count_pixels(0, image.height, WHITE), 0);

    pty_type(&session, "viw");
    pty_wait_until(&session, pty_shows(&session, "wrote water-4.png"));
    load_image("water-4.png");
    assert_int_equal(image.height, 23 * 16 + LEGEND_HEIGHT);
    pty_close(&session);
    command_assert_succeeds(&printed, "test $(cat water-1.png) = mine");
}

static void an_image_can_be_on_white(void **state)
{
    (void)state;
    command_assert_succeeds(&printed,
                            "slosh fire none --background white --seconds 0 --print image >w.png"
                            "&& slosh fire none --seconds 0 --print image >b.png");
    load_image("w.png");
    assert_int_equal(count_pixels(0, image.height, WHITE), image.width * image.height);
    load_image("b.png");
    assert_int_equal(count_pixels(0, image.height, BLACK), image.width * image.height);
}

/* Clipping shows as one colour that is far commoner than the shades beside it. */
static int count_commonest_strong_color(int bottom)
{
    static int counts[1 << 24];
    int most = 0;
    for (int i = 0; i < bottom * image.width; i++) {
        const uint8_t *pixel = image.pixels[i];
        if (abs(pixel[0] - pixel[2]) > 80)
            most = max_int(most, ++counts[pixel[0] << 16 | pixel[1] << 8 | pixel[2]]);
    }
    for (int i = 0; i < bottom * image.width; i++)
        counts[image.pixels[i][0] << 16 | image.pixels[i][1] << 8 | image.pixels[i][2]] = 0;
    return most;
}

static void the_manuals_figure_has_a_scale_and_is_not_clipped(void **state)
{
    (void)state;
    command_write_file("recipe", manual_example("street.png"));
    command_assert_succeeds(
        &printed, "sed '/ffmpeg/d; s/--print/--seconds 0.2 &/' recipe >figure && sh figure &&"
                  "sed 's/-40:40/-5:5/; s/street/clipped/' figure | sh");
    assert_string_equal(printed.err, "");
    const int bottom = 45 * 16;
    load_image("clipped.png");
    const int clipped = count_commonest_strong_color(bottom);
    load_image("street.png");
    assert_int_equal(image.height, bottom + LEGEND_HEIGHT);
    assert_between(count_commonest_strong_color(bottom), 1, 0.1 * clipped);
    const int strip = image.width * LEGEND_HEIGHT;
    assert_between(count_pixels(bottom, image.height, WHITE), 0.5 * strip, 0.9 * strip);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(w_writes_the_zoomed_picture_to_a_new_file),
        cmocka_unit_test(an_image_can_be_on_white),
        cmocka_unit_test(the_manuals_figure_has_a_scale_and_is_not_clipped),
    };
    return cmocka_run_group_tests(tests, NULL, free_image);
}
