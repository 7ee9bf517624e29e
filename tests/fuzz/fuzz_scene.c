/* A scene file's bytes, as far as walls on a grid. */
#include "fuzz.h"
#include "slosh/scenery.h"
#include "slosh/text.h"
#include "slosh/textfile.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Error error;
    Drawing drawing;
    const char *text = textfile_decode(&arena, (const char *)data, size, &error);
    if (text && drawing_parse(&drawing, &arena, text, "#\u2588", &error)) {
        require(drawing.cols <= DRAWING_SIDE_LIMIT && drawing.rows <= DRAWING_SIDE_LIMIT);
        require(drawing.has_walls || drawing.has_material);
        for (int i = 0; i < drawing.cols * drawing.rows; i++)
            require(drawing.marks[i].code == 0 || !text_is_control(drawing.marks[i].code));
        const Box world = box_sized(1.5f, 1);
        Scenery scenery = scenery_create(&arena, world, (Size){1 + size % 31, 1 + size % 17});
        scenery_place(&scenery, &drawing, drawing_fit(&drawing, world, 1));
    } else {
        require_clean(&error);
    }
    arena_free(&arena);
    return 0;
}
