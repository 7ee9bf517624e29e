/* Any text as a scene: a rectangle of characters, each a wall, material or nothing. */
#ifndef SLOSH_DRAWING_H
#define SLOSH_DRAWING_H

#include "slosh/arena.h"
#include "slosh/error.h"
#include "slosh/geometry.h"

#include <stdint.h>

enum { DRAWING_SIDE_LIMIT = 2000 };

#define DRAWING_WALLS "#"

typedef enum { STUFF_EMPTY, STUFF_WALL, STUFF_MATERIAL } Stuff;

typedef struct {
    uint32_t code : 24; /* 0 in the right half of a wide character */
    uint32_t stuff : 8;
} Mark;

/* Trimmed on all four sides to what is drawn. */
typedef struct {
    int cols, rows;
    Mark *marks; /* bottom row first */
    bool has_walls, has_material;
} Drawing;

/* `text` is UTF-8 with \n line ends, as textfile_decode leaves it. */
bool drawing_parse(Drawing *drawing, Arena *arena, const char *text, const char *walls,
                   Error *error);

static inline Mark drawing_mark(const Drawing *drawing, int col, int row)
{
    return drawing->marks[row * drawing->cols + col];
}

/* Where the drawing stands when it is scaled to fit `room` with characters twice as tall as wide.
 * It is centred across; `lift` is 0 to stand on the floor, 1 to hang from the ceiling. */
Box drawing_fit(const Drawing *drawing, Box room, float lift);
/* Where it stands at one character a cell, when `cells` cells show `world`; false if too big. */
bool drawing_fit_cells(const Drawing *drawing, Box world, Size cells, float lift, Box *where);

#endif
