/* Drawing for the views named `cells`, which show a solver's own cells unsmoothed. The inspected
 * cell is the one under the pointer, and its neighbours are the cells that its next value depends
 * on. */
#ifndef SLOSH_KIT_CELL_VIEW_H
#define SLOSH_KIT_CELL_VIEW_H

#include "slosh/mode.h"

/* Colours that can be read on black and on white. The last four are for forces. */
enum {
    INSPECTED_COLOR = 0xd700af,
    NEIGHBOUR_COLOR = 0x00875f,
    INTERNAL_FORCE_COLOR = 0x00af87, /* from the neighbours */
    PRESSURE_FORCE_COLOR = 0x5f87ff,
    EXTERNAL_FORCE_COLOR = 0xd78700,
    MINOR_FORCE_COLOR = 0x949494,
};

enum { MAX_CELL_MARKS = 8 };

typedef struct {
    int x, y;
    const char *label; /* its symbol in the update rule */
} CellMark;

typedef struct {
    Box bounds; /* in the world */
    Grid values;
    int min_decimals, max_decimals; /* a cell's number has as many as fit */
    /* Returns a cell's colour. It may use the picture's colour scale. */
    Paint (*paint)(const void *context, const Picture *picture, int x, int y);
    const void *context;
    CellMark marks[MAX_CELL_MARKS]; /* the inspected cell, and then its neighbours */
    int mark_count;
} CellGrid;

/* Returns the cell that contains a point, or else the nearest one. */
CellMark cell_view_locate(Box bounds, Size size, Vec2 point);
/* Draws the cells and their marks, and their numbers if those fit. */
void cell_view_draw_grid(Picture *picture, const CellGrid *grid);

/* Returns whether text can be written on filled areas. If not, a cell with text is left empty. */
bool cell_view_has_backgrounds(const Picture *picture);
/* Returns the most decimals, up to `max_decimals`, with which a number that has `whole_cols`
 * columns before its point leaves a blank in a width of the world. It is negative if none does. */
int cell_view_fitting_decimals(const Picture *picture, float width, int whole_cols,
                               int max_decimals);
/* Writes text that is centred on a point, in a colour that stands out from the cell's paint. */
void cell_view_write(Picture *picture, Vec2 centre, const char *text, Paint cell_paint);
void cell_view_write_number(Picture *picture, Vec2 centre, double value, int decimals,
                            Paint cell_paint);

typedef struct {
    Vec2 origin, force;
    Rgb color;
} ForceArrow;

/* Draws the forces to one scale, at which the largest is `length` long. */
void cell_view_draw_forces(Picture *picture, const ForceArrow *arrows, int count, float length);

#endif
