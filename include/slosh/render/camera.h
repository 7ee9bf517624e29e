/* Zoom and pan: which part of the world a window shows, and where a point of the world appears.
 *
 * A zoom is a whole number and a pan is a whole number of character cells. A zoomed picture is
 * therefore exactly a part of the picture that a larger window would show, and edges and letters
 * keep their shapes while it pans. A "window fraction" runs from 0 to 1 across the window, with y
 * up. */
#ifndef SLOSH_RENDER_CAMERA_H
#define SLOSH_RENDER_CAMERA_H

#include "slosh/base/geometry.h"

/* The part of the terminal that a picture fills. */
typedef struct {
    Size cells;
    float aspect; /* physical width over height */
} Window;

/* The zooms are 1, 2, 3, 4, 6 and 8. A view that writes numbers in a solver's cells also has 12 and
 * 16. */
enum { CAMERA_LEVELS = 6, CAMERA_MAX_LEVELS = 8 };

/* A zeroed Camera shows the whole world. */
typedef struct {
    int level;   /* from 0 to CAMERA_MAX_LEVELS - 1 */
    Vec2 centre; /* in fractions of the world, so that it outlasts a resize; unused at level 0 */
    /* A graph or the like hides this many rows at the bottom of the window. The whole world is then
     * shrunk to fit above them, and a zoomed one can be panned clear of them. */
    int covered_rows;
    int covered_top_rows; /* the same at the top, for a puzzle's task and tools */
} Camera;

/* Returns the box that a window shows when `world` is fitted into it with its aspect ratio kept. */
Box picture_visible_box(Window window, Box world);

/* Returns how many times the picture is magnified. */
int camera_zoom(Camera camera);
/* Returns the box that the window shows. It goes as little beyond the world as it can. */
Box camera_visible_box(Camera camera, Window window, Box world);
/* Changes the level by `steps`, keeping still what is at the window fraction `anchor`. The caller
 * keeps the level within the limit of its view. */
Camera camera_zoom_by(Camera camera, Window window, Box world, int steps, Vec2 anchor);
/* Moves the camera by a distance in world units. */
Camera camera_pan_by(Camera camera, Window window, Box world, Vec2 distance);

/* How a window shows a world. Some views show it several times, squeezed into panes one above
 * another. Each pane then shows the same part of the world. Pane 0 is at the bottom. */
typedef struct {
    Box world;
    Box visible; /* what the window would show if it had one pane */
    int pane_count;
} Viewport;

/* Returns the pane at a window fraction. */
int viewport_pane_at(Viewport viewport, Vec2 fraction);
/* Returns the y, as a window fraction, at which a pane begins. Pane `pane_count` begins at 1. */
float viewport_pane_bottom(Viewport viewport, int pane);
/* Returns the box of world coordinates that a pane would show if it went on over the whole window.
 * box_point then turns a window fraction into a point of the world, and box_fraction does the
 * reverse. */
Box viewport_pane_box(Viewport viewport, int pane);

#endif
