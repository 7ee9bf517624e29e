/* Rasterises a body of the sandbox mode's design. A body is the union of its solid parts. Each part
 * may be followed by cuts, which remove what is inside their shapes, and clips, which remove what
 * is outside. This is constructive solid geometry on signed distances: a union is a minimum, and a
 * cut or a clip is a maximum.
 *
 * The raster's texels are half a solver cell wide and aligned to the body's local frame, so a body
 * gets the same raster wherever it starts. A part with SHAPE_FROM_SCENE takes its shape from the
 * user's text or picture. In the functions below, `local_in_design_units` is a point in the body's
 * frame, in cells. */
#include "edit.h"

#include "slosh/base/contour.h"

static const float DISTANCE_BAND = 1; /* cells from a surface within which distances are exact */
static const float WORLD_MARGIN = 2;  /* design units beyond the world that are rasterised */

/* Returns the transform from the user's artwork to the body's frame, for a SHAPE_FROM_SCENE. */
static Transform artwork_to_body(const Design *design, DesignShape shape)
{
    return (Transform){design_point(design, shape, 0), shape.angle};
}

static Vec2 mirror(DesignShape shape, Vec2 point)
{
    return vec2(shape.is_mirrored ? -point.x : point.x, point.y);
}

static Box bounds_of_part(const Sandbox *sandbox, int index)
{
    const Design *design = sandbox->design;
    const DesignShape shape = design->parts[index].shape;
    const Box artwork = design_box_from_world(design, sandbox->placement.bounds);
    Box bounds =
        shape.kind == SHAPE_FROM_SCENE
            ? transform_box(artwork_to_body(design, shape),
                            box_around(mirror(shape, artwork.lo), mirror(shape, artwork.hi), 0))
            : design_shape_bounds(design, shape);
    for (int i = index + 1, end = design_index_after_part(design, index); i < end; i++)
        if (design->parts[i].role == PART_CLIP)
            bounds = box_intersection(bounds, design_shape_bounds(design, design->parts[i].shape));
    return bounds;
}

/* Whether the part at `index` is one that `part` selects. `part` is an index or ALL_PARTS. */
static bool is_selected_part(const Design *design, const DesignBody *body, int part, int index)
{
    const DesignPart *entry = &design->parts[index];
    return entry->role == PART_SOLID &&
           (part == ALL_PARTS ? entry->body_id == body->id : index == part);
}

Box part_raster_bounds(const Sandbox *sandbox, const DesignBody *body, int part)
{
    if (part != ALL_PARTS)
        return bounds_of_part(sandbox, part);
    Box bounds = {{0, 0}, {0, 0}};
    for (int i = 0, found = 0; i < sandbox->design->part_count; i++)
        if (is_selected_part(sandbox->design, body, part, i))
            bounds = found++ ? box_union(bounds, bounds_of_part(sandbox, i))
                             : bounds_of_part(sandbox, i);
    return bounds;
}

Vec2 part_raster_texel_centre(const PartRaster *raster, int x, int y)
{
    return vec2_scale(sandbox_cell_centre(raster->range.x0 + x, raster->range.y0 + y),
                      RIGID_TEXEL_SIZE);
}

/* The texels that cover a box in design units, with a border. */
static CellRange texels_covering(const Sandbox *sandbox, Box box)
{
    const float texels_per_unit = sandbox_cells_per_unit(sandbox) / RIGID_TEXEL_SIZE;
    const int border = (int)(DISTANCE_BAND / RIGID_TEXEL_SIZE);
    return (CellRange){floor_int(box.lo.x * texels_per_unit) - border,
                       floor_int(box.lo.y * texels_per_unit) - border,
                       floor_int(box.hi.x * texels_per_unit) + 1 + border,
                       floor_int(box.hi.y * texels_per_unit) + 1 + border};
}

/* Returns the box in design units that a range of texels covers. The range is counted from the
 * lower left corner of `within`. */
static Box texels_to_box(const Sandbox *sandbox, CellRange range, CellRange within)
{
    const float unit = RIGID_TEXEL_SIZE / sandbox_cells_per_unit(sandbox);
    return (Box){{(within.x0 + range.x0) * unit, (within.y0 + range.y0) * unit},
                 {(within.x0 + range.x1) * unit, (within.y0 + range.y1) * unit}};
}

/* Returns the texels of `limit` that cover a box. Both ranges are counted from the raster's
 * corner. */
static CellRange texels_covering_within(const Sandbox *sandbox, const PartRaster *raster, Box box,
                                        CellRange limit)
{
    const CellRange range = texels_covering(sandbox, box_intersection(raster->bounds, box));
    const int x0 = clamp_int(range.x0 - raster->range.x0, limit.x0, limit.x1);
    const int y0 = clamp_int(range.y0 - raster->range.y0, limit.y0, limit.y1);
    return (CellRange){x0, y0, clamp_int(range.x1 - raster->range.x0, x0, limit.x1),
                       clamp_int(range.y1 - raster->range.y0, y0, limit.y1)};
}

/* The point of the user's artwork, in world coordinates, that a texel of a SHAPE_FROM_SCENE part
 * shows. */
static Vec2 texel_in_artwork(const Sandbox *sandbox, const PartRaster *raster, DesignShape shape,
                             int x, int y)
{
    const Vec2 local_in_design_units =
        vec2_scale(part_raster_texel_centre(raster, x, y), 1 / sandbox_cells_per_unit(sandbox));
    const Transform inverse = transform_invert(artwork_to_body(sandbox->design, shape));
    return design_to_world(sandbox->design,
                           mirror(shape, transform_apply(inverse, local_in_design_units)));
}

/* Packs a colour into 3, 3 and 2 bits, for a texel's user_state[TEXEL_DYE]. The dye makes wood show
 * the colour of the artwork that it came from. */
static uint8_t color_to_dye(Rgb color)
{
    return (uint8_t)((rgb_red(color) & 0xe0) | (rgb_green(color) & 0xe0) >> 3 |
                     rgb_blue(color) >> 6);
}

/* Sets a range of a grid to the signed distances from a shape, in cells. */
static void rasterize(const Sandbox *sandbox, const PartRaster *raster, DesignShape shape,
                      Grid grid, CellRange range)
{
    const float cells_per_unit = sandbox_cells_per_unit(sandbox);
    if (shape.kind != SHAPE_FROM_SCENE)
        contour_rasterize(sandbox->design, shape, grid_subgrid(grid, range),
                          texels_to_box(sandbox, range, raster->range),
                          DISTANCE_BAND / cells_per_unit);
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            float *distance = &grid_row(grid, y)[x];
            if (shape.kind != SHAPE_FROM_SCENE)
                *distance *= cells_per_unit;
            else if (sandbox->placement.artwork) /* its coverage is 0.5 on its edge */
                *distance =
                    0.5f - placement_coverage(&sandbox->placement,
                                              texel_in_artwork(sandbox, raster, shape, x, y));
            else /* there is no artwork, so the shape is empty */
                *distance = DISTANCE_BAND;
        }
    }
}

static void apply_cut_or_clip(const Sandbox *sandbox, const PartRaster *raster,
                              const DesignPart *modifier, Grid part_distance, CellRange range)
{
    const float sign = modifier->role == PART_CUT ? -1 : 1;
    if (modifier->role == PART_CUT)
        range = texels_covering_within(
            sandbox, raster, design_shape_bounds(sandbox->design, modifier->shape), range);
    rasterize(sandbox, raster, modifier->shape, raster->scratch, range);
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            grid_row(part_distance, y)[x] =
                maxf(grid_row(part_distance, y)[x], sign * grid_row(raster->scratch, y)[x]);
}

/* Adds the solid part at `index` to the raster, with `part_distance` as scratch. Returns whether
 * any texel is inside the part. */
static bool add_part(const Sandbox *sandbox, const PartRaster *raster, int index,
                     Grid part_distance)
{
    const Design *design = sandbox->design;
    const DesignPart *entry = &design->parts[index];
    const CellRange range =
        texels_covering_within(sandbox, raster, bounds_of_part(sandbox, index),
                               (CellRange){0, 0, part_distance.w, part_distance.h});
    rasterize(sandbox, raster, entry->shape, part_distance, range);
    for (int i = index + 1, end = design_index_after_part(design, index); i < end; i++)
        apply_cut_or_clip(sandbox, raster, &design->parts[i], part_distance, range);
    const Texel new_texel = sandbox_make_texel(sandbox, (MaterialId)entry->material,
                                               entry->has_temperature ? entry->temperature : NAN);
    bool has_texels = false;
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const float distance = grid_row(part_distance, y)[x];
            grid_row(raster->distance, y)[x] = minf(grid_row(raster->distance, y)[x], distance);
            if (distance >= 0)
                continue;
            has_texels = true;
            Texel *texel = &raster->texels[y * part_distance.w + x];
            *texel = new_texel;
            if (entry->shape.kind == SHAPE_FROM_SCENE)
                texel->user_state[TEXEL_DYE] = color_to_dye(placement_color_at(
                    &sandbox->placement, texel_in_artwork(sandbox, raster, entry->shape, x, y),
                    /*fallback=*/0));
        }
    }
    return has_texels;
}

/* Rasterises the part with the index `part`, or ALL_PARTS, as far as it lies in the world. Returns
 * whether any texel is inside. If memory runs out, it sets the design's `overflowed`, as if the
 * design were full. */
bool part_raster_create(PartRaster *raster, const Sandbox *sandbox, const DesignBody *body,
                        int part)
{
    Design *design = sandbox->design;
    const Box world =
        box_expand(design_box_from_world(design, sandbox->scene_map.world), WORLD_MARGIN);
    const CellRange range = texels_covering(
        sandbox, box_intersection(transform_box(transform_invert(body->pose), world),
                                  part_raster_bounds(sandbox, body, part)));
    const Size size = {range.x1 - range.x0, range.y1 - range.y0};
    *raster = (PartRaster){.range = range, .bounds = texels_to_box(sandbox, range, (CellRange){0})};
    raster->distance = grid_create(&raster->arena, size);
    raster->scratch = grid_create(&raster->arena, size);
    raster->texels = ARENA_NEW(&raster->arena, Texel, size.w * size.h);
    const Grid one_part = grid_create(&raster->arena, size);
    if (raster->arena.failed) {
        design->overflowed = true;
        return false;
    }
    grid_fill(raster->distance, DISTANCE_BAND);
    if (part != ALL_PARTS)
        return add_part(sandbox, raster, part, one_part);
    bool has_texels = false;
    /* Locked parts come last, so that a puzzle's player cannot replace them with another material.
     */
    for (int is_locked = 0; is_locked <= 1; is_locked++)
        for (int i = 0; i < design->part_count; i++)
            if (design->parts[i].is_locked == is_locked && is_selected_part(design, body, part, i))
                has_texels |= add_part(sandbox, raster, i, one_part);
    return has_texels;
}

void part_raster_free(PartRaster *raster)
{
    arena_free(&raster->arena);
}

/* Returns the texel at a point. `raster` is a PartRaster, untyped so that this can be a
 * callback. */
Texel part_raster_sample(const void *raster, Vec2 local)
{
    const PartRaster *parts = raster;
    const int x = floor_int(local.x / RIGID_TEXEL_SIZE) - parts->range.x0;
    const int y = floor_int(local.y / RIGID_TEXEL_SIZE) - parts->range.y0;
    if (x < 0 || x >= parts->distance.w || y < 0 || y >= parts->distance.h)
        return (Texel){.signed_distance = DISTANCE_BAND};
    Texel texel = parts->texels[y * parts->distance.w + x];
    texel.signed_distance = grid_row(parts->distance, y)[x];
    return texel;
}
