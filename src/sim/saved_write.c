/* Lines are short and end in no blank, so that a mail leaves them alone. */
#include "slosh/saved.h"

#include "run.h"
#include "saved_words.h"
#include "slosh/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { WIDEST_LINE = 72 };

PRINTF_LIKE(2) static void put(Bytes *out, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bytes_add_string(out, text);
}

/* Adding zero turns -0 into 0. */
static double tidy(float number)
{
    return round(number * 1e4) / 1e4 + 0.0;
}

static void write_stroke(const Mode *mode, const Sketch *sketch, const Stroke *stroke, Bytes *out)
{
    static const char *const reaches[] = SAVED_REACHES;
    put(out, "stroke %s %s", mode->tools[stroke->tool].name,
        table_name(sketch_shape_names(), (int)stroke->shape));
    if (stroke->shape < SHAPES_DRAWN || stroke->nib.x > 0 || stroke->nib.y > 0)
        put(out, " %.8gx%.8g", tidy(stroke->nib.x), tidy(stroke->nib.y));
    size_t column = WIDEST_LINE;
    for (int i = 0; i < stroke->count; i++) {
        const SketchPoint point = sketch->points[stroke->first + i];
        char word[WIDEST_LINE] = "";
        text_append(word, sizeof word, " %.8g,%.8g", tidy(point.at.x), tidy(point.at.y));
        for (int bit = 0; bit < COUNT(reaches); bit++)
            if (point.reach & 1 << bit)
                text_append(word, sizeof word, ",%s", reaches[bit]);
        if (column + strlen(word) > WIDEST_LINE) {
            put(out, "\n ");
            column = 1;
        }
        put(out, "%s", word);
        column += strlen(word);
    }
    put(out, "\n");
}

/* What a pipe brings is passing, so the strokes on it are saved as on the blank page. */
static const Scene *scene_to_save(const Sim *sim)
{
    for (int row = 0; sim_is_following(sim) && row < sim->mode->scene_count; row++)
        if (sim->mode->scenes[row].blank)
            return &sim->mode->scenes[row];
    return sim_scene(sim);
}

void saved_write(const Sim *sim, const char *palette, Bytes *out)
{
    const Mode *mode = sim->mode;
    const Choices *choices = &sim->choices;
    const Work *work = sim->work;
    const bool own = scene_to_save(sim) == mode->file_scene;
    put(out, SAVED_HEADER " %d\nmode %s\nscene %s\n", SAVED_VERSION, mode->name,
        own ? SAVED_OWN_DRAWING : scene_to_save(sim)->name);
    put(out, "size %dx%d\nseed %llu\n", work->first.w, work->first.h,
        (unsigned long long)work->seed);
    if (choices->grid.w > 0)
        put(out, "grid %dx%d\n", choices->grid.w, choices->grid.h);
    put(out, "view %s\n", mode->views[choices->view].name);
    if (palette)
        put(out, "palette %s\n", palette);
    for (int i = 0; i < mode->param_count; i++)
        if (sim_is_tuned(sim, i))
            put(out, "set %s %0*.12g\n", mode->params[i].name, mode->params[i].digits,
                sim_value(sim, i));
    if (own) {
        put(out, "drawing\n");
        drawing_write(&sim->run->drawing, out);
        put(out, "end drawing\n");
    }
    for (int i = 0; i < work->sketch.count; i++)
        write_stroke(mode, &work->sketch, &work->sketch.strokes[i], out);
    put(out, "end\n");
}
