/* The sandbox mode's walls. Lengths are in cells.
 *
 * The scene map says which cells are wall, which is what liquid, sand and gas need. A slope of
 * cells is a staircase, though, so bodies, ropes and the picture use wall_surface instead: the
 * signed distance to the strokes themselves, sampled twice per cell along each axis. */
#include "world.h"

#include "slosh/kit/solver_grid.h"
#include "slosh/kit/tools.h"

#include <string.h>

/* The surface stays this near to that of the cells. So a sliver that the eraser has left, too thin
 * to fill any cell, stops no body. */
static const float MAX_DISTANCE_FROM_CELLS = 0.75f;
/* Walls from a file have no strokes, so their cells are blurred, by no more than this. */
static const float MAX_BLUR_SHIFT = 0.3f;
enum { BLUR_PASSES = 6 };

static Vec2 sample_position(int x, int y)
{
    return vec2_scale(sandbox_cell_centre(x, y), RIGID_TEXEL_SIZE);
}

static CellRange samples_in(const Sandbox *sandbox, Box box)
{
    return cell_range_touching(sandbox->scene_map.world, grid_size(sandbox->wall_surface), box);
}

static size_t cell_count(const SceneMap *scene_map)
{
    return (size_t)scene_map->size.w * (size_t)scene_map->size.h;
}

static void pass_cells_to_solvers(Sandbox *sandbox)
{
    const SceneMap *scene_map = &sandbox->scene_map;
    for (int i = 0; i < scene_map->size.w * scene_map->size.h; i++)
        sandbox->wall_mask.data[i] = sandbox->scratch_bytes[i] =
            scene_map->contents[i] == CONTENT_WALL;
    rigid_set_walls(sandbox->flip.rigid, sandbox->scratch_bytes);
    sandbox->wall_bounds = solver_grid_bounds_above(sandbox->wall_mask, 0);
    sandbox->scene_map.changed = false;
}

/* Averages each cell with its neighbours in the ratio 1:2:1, along the rows or the columns. */
static void blur_once(Grid to, Grid from, int step_x, int step_y)
{
    for (int y = 0; y < to.h; y++)
        for (int x = 0; x < to.w; x++)
            grid_row(to, y)[x] =
                (grid_row(from, max_int(y - step_y, 0))[max_int(x - step_x, 0)] +
                 2 * grid_row(from, y)[x] +
                 grid_row(from, min_int(y + step_y, to.h - 1))[min_int(x + step_x, to.w - 1)]) /
                4;
}

static void set_surface_from_cells(Sandbox *sandbox)
{
    const Rigid *rigid = sandbox->flip.rigid;
    const Grid surface = sandbox->wall_surface;
    const Grid blurred = sandbox->reaction_fields.scratch,
               half_blurred = sandbox->view_grids.scratch;
    for (int y = 0; y < blurred.h; y++)
        for (int x = 0; x < blurred.w; x++)
            grid_row(blurred, y)[x] = rigid_wall_cell_distance(rigid, sandbox_cell_centre(x, y));
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        blur_once(half_blurred, blurred, 1, 0);
        blur_once(blurred, half_blurred, 0, 1);
    }
    for (int y = 0; y < surface.h; y++) {
        for (int x = 0; x < surface.w; x++) {
            const float sharp = rigid_wall_cell_distance(rigid, sample_position(x, y));
            grid_row(surface, y)[x] = clampf(sandbox_interpolate(blurred, sample_position(x, y)),
                                             sharp - MAX_BLUR_SHIFT, sharp + MAX_BLUR_SHIFT);
        }
    }
}

void sandbox_reset_walls(Sandbox *sandbox)
{
    SceneMap *scene_map = &sandbox->scene_map;
    const size_t cells = cell_count(scene_map);
    memset(scene_map->contents, CONTENT_EMPTY, cells);
    if (sandbox->placement.artwork)
        placement_write_to_scene_map(&sandbox->placement, scene_map);
    pass_cells_to_solvers(sandbox);
    if (memchr(scene_map->contents, CONTENT_WALL, cells))
        set_surface_from_cells(sandbox);
    else
        grid_fill(sandbox->wall_surface, RIGID_DISTANCE_BAND);
    rigid_wake_in_box(sandbox->flip.rigid, scene_map->world);
}

void sandbox_redraw_walls(Sandbox *sandbox)
{
    sandbox_reset_walls(sandbox);
    sandbox->stroke_player.draw_all(sandbox->stroke_player.mode, sandbox, sandbox->design);
}

/* Adds the brush's mark to the surface, or cuts it out. This is constructive solid geometry: a
 * union is a minimum of distances, and a cut is a maximum. Returns whether the surface has moved.
 */
static bool mark_surface(Sandbox *sandbox, const Pointer *pointer, bool cuts)
{
    const SceneMap *scene_map = &sandbox->scene_map;
    const Vec2 radii = gapless_brush_radii(pointer->brush_radii, scene_map->world, scene_map->size);
    const Box box = box_around(pointer->previous, pointer->position,
                               maxf(radii.x, radii.y) + RIGID_DISTANCE_BAND);
    const CellRange range = samples_in(sandbox, box);
    bool moved = false;
    for (int y = range.y0; y < range.y1; y++) {
        float *row = grid_row(sandbox->wall_surface, y);
        for (int x = range.x0; x < range.x1; x++) {
            const float distance =
                radii.y * (oval_segment_distance(sample_position(x, y), pointer->previous,
                                                 pointer->position, radii) -
                           1);
            const float old = row[x];
            row[x] = clampf(cuts ? maxf(old, -distance) : minf(old, distance), -RIGID_DISTANCE_BAND,
                            RIGID_DISTANCE_BAND);
            if (pointer->is_local)
                row[x] = minf(row[x], grid_row(sandbox->scratch, y)[x]);
            moved |= (old < 0) != (row[x] < 0);
        }
    }
    if (moved) {
        sandbox->changed_wall_area =
            scene_map->changed ? box_union(sandbox->changed_wall_area, box) : box;
        sandbox->scene_map.changed = true;
    }
    return moved;
}

/* A local eraser must leave the earlier walls as they are, so they are kept in the scratch arrays
 * from the start of its wall. */
void sandbox_add_wall(Sandbox *sandbox, const Pointer *pointer)
{
    const Grid surface = sandbox->wall_surface;
    if (pointer->has_local_erasers && pointer->just_pressed) {
        memcpy(sandbox->scratch.data, surface.data,
               (size_t)surface.w * (size_t)surface.h * sizeof(float));
        memcpy(sandbox->scratch_bytes, sandbox->scene_map.contents,
               cell_count(&sandbox->scene_map));
    }
    mark_surface(sandbox, pointer, /*cuts=*/false);
    tools_draw_wall(&sandbox->scene_map, pointer);
}

bool sandbox_erase_wall(Sandbox *sandbox, const Pointer *pointer)
{
    bool erased = mark_surface(sandbox, pointer, /*cuts=*/true);
    /* The flag is cleared for a moment, to see whether this move erases any cell. */
    const bool had_changed = sandbox->scene_map.changed;
    sandbox->scene_map.changed = false;
    tools_erase(&sandbox->scene_map, pointer);
    for (size_t i = 0; pointer->is_local && i < cell_count(&sandbox->scene_map); i++)
        if (sandbox->scratch_bytes[i] == CONTENT_WALL)
            sandbox->scene_map.contents[i] = CONTENT_WALL;
    erased |= sandbox->scene_map.changed;
    sandbox->scene_map.changed |= had_changed;
    return erased;
}

void sandbox_update_walls(Sandbox *sandbox)
{
    Rigid *rigid = sandbox->flip.rigid;
    const CellRange range = samples_in(sandbox, sandbox->changed_wall_area);
    pass_cells_to_solvers(sandbox);
    for (int y = range.y0; y < range.y1; y++) {
        float *row = grid_row(sandbox->wall_surface, y);
        for (int x = range.x0; x < range.x1; x++) {
            const float to_cells = rigid_wall_cell_distance(rigid, sample_position(x, y));
            row[x] = clampf(row[x], to_cells - MAX_DISTANCE_FROM_CELLS,
                            to_cells + MAX_DISTANCE_FROM_CELLS);
        }
    }
    rigid_wake_in_box(rigid, sandbox->changed_wall_area);
}

float sandbox_wall_distance(const Sandbox *sandbox, Vec2 point)
{
    return sandbox_interpolate(sandbox->wall_surface, vec2_scale(point, 1 / RIGID_TEXEL_SIZE));
}

/* Interpolating wall_mask gives 0.5 on the surface of the cells, and changes by 1 for each cell. */
float sandbox_lenient_wall_distance(const Sandbox *sandbox, Vec2 point)
{
    return maxf(sandbox_wall_distance(sandbox, point),
                0.5f - sandbox_interpolate(sandbox->wall_mask, point));
}

/* A file of format 1 was made when bodies met the walls' cells, and must lose nothing. */
float sandbox_trimming_distance(const Sandbox *sandbox, Vec2 point)
{
    return sandbox->is_converting_format_1 ? sandbox_lenient_wall_distance(sandbox, point)
                                           : sandbox_wall_distance(sandbox, point);
}
