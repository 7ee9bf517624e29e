/* Zoom and pan. The camera's centre is kept exact, and is rounded to character cells only for
 * drawing, so that rounding errors are not magnified by each further zoom. */
#include "slosh/render/camera.h"

static const int ZOOMS[CAMERA_MAX_LEVELS] = {1, 2, 3, 4, 6, 8, 12, 16};

/* A zoom about the middle of a cell often lands exactly between two cells. Rounding up from a
 * little under a half keeps floating-point noise from deciding which it is. */
static const float ROUNDING_OFFSET = 0.51f;

Box picture_visible_box(Window window, Box world)
{
    /* A solver's grid rarely has exactly the window's shape, and a slight stretch looks better than
     * a margin. */
    const float max_stretch = 1.04f;
    const Vec2 size = box_size(world);
    /* This is over 1 if the window has a wider shape than the world, and under 1 if taller. */
    const float widening = window.aspect / (size.x / size.y);
    const Vec2 margin = {widening > max_stretch ? size.x * (widening - 1) / 2 : 0,
                         1 / widening > max_stretch ? size.y * (1 / widening - 1) / 2 : 0};
    return (Box){vec2_sub(world.lo, margin), vec2_add(world.hi, margin)};
}

int camera_zoom(Camera camera)
{
    return ZOOMS[camera.level];
}

/* Limits the window's offset along one axis. All lengths are in cells of the zoomed picture, and
 * `margin` is the gap between the world and each end of that picture. One cell of the gap may stay
 * in view, to show the world's edge. `covered` is how many cells are hidden at the window's start
 * and at its end. */
static float clamp_offset(float offset, int window_cells, const int covered[2], int zoom,
                          float margin)
{
    const int skipped = max_int((int)margin - 1, 0);
    const int lo = skipped - covered[0], hi = window_cells * (zoom - 1) - skipped + covered[1];
    const int middle = (lo + hi) / 2;
    return lo > hi ? (float)middle : clampf(offset, lo, hi);
}

static Box fit_between_covered_rows(Window window, Box world, Camera camera)
{
    const int rows = window.cells.h - camera.covered_rows - camera.covered_top_rows;
    if (rows == window.cells.h || rows < 1)
        return picture_visible_box(window, world);
    Box box = picture_visible_box(
        (Window){{window.cells.w, rows}, window.aspect * window.cells.h / rows}, world);
    const float height = box_size(box).y;
    box.lo.y -= height * camera.covered_rows / rows;
    box.hi.y += height * camera.covered_top_rows / rows;
    return box;
}

/* Returns the visible box, which is moved to a whole number of cells if `is_rounded`. */
static Box place_window(Camera camera, Window window, Box world, bool is_rounded)
{
    const Box whole = picture_visible_box(window, world);
    const int zoom = camera_zoom(camera);
    if (zoom == 1)
        return fit_between_covered_rows(window, world, camera);
    const Size cells = window.cells;
    const Vec2 size = vec2_scale(box_size(whole), 1.0f / zoom),
               cell = {size.x / cells.w, size.y / cells.h};
    const Vec2 wanted =
        vec2_sub(vec2_sub(box_point(world, camera.centre), vec2_scale(size, 0.5f)), whole.lo);
    const Vec2 margin = vec2_sub(world.lo, whole.lo);
    const int covered_cols[] = {0, 0},
              covered_rows[] = {camera.covered_rows, camera.covered_top_rows};
    Vec2 offset = {clamp_offset(wanted.x / cell.x, cells.w, covered_cols, zoom, margin.x / cell.x),
                   clamp_offset(wanted.y / cell.y, cells.h, covered_rows, zoom, margin.y / cell.y)};
    if (is_rounded)
        offset = vec2(floorf(offset.x + ROUNDING_OFFSET), floorf(offset.y + ROUNDING_OFFSET));
    const Vec2 lo = {whole.lo.x + offset.x * cell.x, whole.lo.y + offset.y * cell.y};
    return (Box){lo, vec2_add(lo, size)};
}

Box camera_visible_box(Camera camera, Window window, Box world)
{
    return place_window(camera, window, world, /* is_rounded */ true);
}

Camera camera_zoom_by(Camera camera, Window window, Box world, int steps, Vec2 anchor)
{
    const Box before = place_window(camera, window, world, /* is_rounded */ false);
    Camera zoomed = camera;
    zoomed.level = clamp_int(camera.level + steps, 0, CAMERA_MAX_LEVELS - 1);
    const float shrinkage =
        box_size(place_window(zoomed, window, world, /* is_rounded */ false)).x /
        box_size(before).x;
    const Vec2 centre = vec2_lerp(anchor, vec2(0.5f, 0.5f), shrinkage);
    zoomed.centre = box_fraction(world, box_point(before, centre));
    return zoomed;
}

Camera camera_pan_by(Camera camera, Window window, Box world, Vec2 distance)
{
    const Vec2 centre = box_point(camera_visible_box(camera, window, world), vec2(0.5f, 0.5f));
    camera.centre = box_fraction(world, vec2_add(centre, distance));
    return camera;
}

/* The panes share the part of the window that the world fills. The lowest and the highest also get
 * any margin beyond it. */
float viewport_pane_bottom(Viewport viewport, int pane)
{
    if (pane == 0 || pane == viewport.pane_count)
        return pane == 0 ? 0 : 1;
    const Box shown = box_intersection(viewport.world, viewport.visible);
    const Vec2 boundary = box_point(shown, vec2(0, (float)pane / viewport.pane_count));
    return box_fraction(viewport.visible, boundary).y;
}

int viewport_pane_at(Viewport viewport, Vec2 fraction)
{
    int pane = 0;
    while (pane + 1 < viewport.pane_count && fraction.y >= viewport_pane_bottom(viewport, pane + 1))
        pane++;
    return pane;
}

Box viewport_pane_box(Viewport viewport, int pane)
{
    Box box = viewport.visible;
    if (viewport.pane_count == 1)
        return box;
    const Box shown = box_intersection(viewport.world, viewport.visible);
    const float origin = shown.lo.y - pane * box_size(shown).y;
    box.lo.y = origin + viewport.pane_count * (box.lo.y - shown.lo.y);
    box.hi.y = origin + viewport.pane_count * (box.hi.y - shown.lo.y);
    return box;
}
