/* Draws the blaze mode's solid fuel: logs, straw, cord and powder. Lengths are in world heights.
 * The shading is tuned by eye, and each `light` is a position from 0 to 1 in a gradient of colours.
 *
 * A bed is a grid of fuel cells. A cell's depth_from_edge is 0 at the edge of the log or cord that
 * it is part of, and 1 on the centre line. Its ignition_progress rises from 0 to 1 as it warms. Its
 * unburnt_fraction is 1 until it ignites, and then falls to 0. */
#include "state.h"

#include "slosh/base/cpu.h"
#include "slosh/kit/flame.h"
#include "slosh/kit/gradient.h"

/* The fuel's outline is the zero contour of a level that is interpolated between the bed's cells.
 * The level is EDGE_DEPTH + min(depth_from_edge, EDGE_DEPTH) in a cell with fuel, and EMPTY_LEVEL
 * in an empty cell. */
static const float EDGE_DEPTH = 0.15f, EMPTY_LEVEL = -0.25f;

typedef struct {
    const Blaze *blaze;
    const FuelBed *bed;
} FuelShaderContext;

/* The fuel at a point, with its shape smoothed between the bed's cells. */
typedef struct {
    const FuelCell *cell; /* the nearest cell with fuel; NULL outside the fuel */
    float depth;          /* the interpolated depth_from_edge */
    float upward;         /* how far its surface faces up, from -1 to 1 */
} FuelSample;

/* Letters are drawn as characters, by views.c, and the paper between them is invisible. */
static bool is_visible(const FuelCell *cell)
{
    return cell->unburnt_fraction > 0 && cell->kind != FUEL_LETTER &&
           cell->kind != FUEL_INVISIBLE_PAPER;
}

static inline float cell_depth(const FuelCell *cell)
{
    return is_visible(cell) ? cell->depth_from_edge : -EDGE_DEPTH;
}

static inline float cell_level(const FuelCell *cell)
{
    return is_visible(cell) ? EDGE_DEPTH + minf(cell->depth_from_edge, EDGE_DEPTH) : EMPTY_LEVEL;
}

/* The surface faces up where the depth falls with height, and most so near the edge. */
static inline FuelSample make_sample(const FuelCell *cell, float depth, float depth_drop_upward)
{
    const float slope_gain = 4; /* converts a drop in depth across one cell to FuelSample.upward */
    return (FuelSample){.cell = cell,
                        .depth = saturate(depth),
                        .upward = clampf(slope_gain * depth_drop_upward, -1, 1) * (1 - depth)};
}

/* Interpolates bilinearly between four cells: lower left, lower right, upper left, upper right. */
static inline FuelSample sample_fuel(const FuelBed *bed, Vec2 point)
{
    const Vec2 bed_fraction = box_fraction(bed->bounds, point);
    const float x = clampf(bed_fraction.x * bed->size.w - 0.5f, 0, bed->size.w - 1);
    const float y = clampf(bed_fraction.y * bed->size.h - 0.5f, 0, bed->size.h - 1);
    const Vec2 fraction = {x - (int)x, y - (int)y};
    float depths[4], max_weight = 0, depth = 0, level = 0;
    FuelSample sample = {0};
    for (int i = 0; i < 4; i++) {
        const FuelCell *cell = fuel_bed_cell(bed, min_int((int)x + i % 2, bed->size.w - 1),
                                             min_int((int)y + i / 2, bed->size.h - 1));
        const float weight =
            (i % 2 ? fraction.x : 1 - fraction.x) * (i / 2 ? fraction.y : 1 - fraction.y);
        depths[i] = cell_depth(cell);
        depth += weight * depths[i];
        level += weight * cell_level(cell);
        if (is_visible(cell) && weight > max_weight) {
            max_weight = weight;
            sample.cell = cell;
        }
    }
    const float depth_drop_upward = lerp(depths[0] - depths[2], depths[1] - depths[3], fraction.x);
    return level <= 0 ? (FuelSample){0} : make_sample(sample.cell, depth, depth_drop_upward);
}

/* For a zoomed picture, where bilinear interpolation would show the bed's cells as steps and
 * facets. A quadratic B-spline over nine cells has a continuous slope. */
static inline FuelSample sample_fuel_smoothly(const FuelBed *bed, Vec2 point)
{
    /* The spline alone would thin a cord that is one cell wide to nothing. */
    const float level_bias = 0.05f;
    const Vec2 uv = box_fraction(bed->bounds, point), at = {uv.x * bed->size.w, uv.y * bed->size.h};
    const int col = floor_int(at.x), row = floor_int(at.y);
    const Vec2 fraction = {at.x - col, at.y - row};
    const float slope_weights[3] = {1 - fraction.y, 2 * fraction.y - 1, -fraction.y};
    const FuelCell *nearest = NULL;
    float max_weight = 0, depth = 0, depth_drop_upward = 0, level = level_bias;
    for (int dy = -1; dy <= 1; dy++) {
        for (int dx = -1; dx <= 1; dx++) {
            const FuelCell *cell = fuel_bed_cell(bed, clamp_int(col + dx, 0, bed->size.w - 1),
                                                 clamp_int(row + dy, 0, bed->size.h - 1));
            const float x_weight = spline_weight(dx, fraction.x),
                        weight = x_weight * spline_weight(dy, fraction.y);
            depth += weight * cell_depth(cell);
            depth_drop_upward += x_weight * slope_weights[dy + 1] * cell_depth(cell);
            level += weight * cell_level(cell);
            if (is_visible(cell) && weight > max_weight) {
                max_weight = weight;
                nearest = cell;
            }
        }
    }
    return level <= 0 ? (FuelSample){0} : make_sample(nearest, depth, depth_drop_upward);
}

/* Bark darkens as it burns, and then opens in cracks whose glow slowly pulses. */
static inline Paint wood_paint(const Blaze *blaze, const Picture *picture, FuelSample sample,
                               Vec2 point)
{
    const float grain_length = 0.05f, grain_width = 0.018f;
    /* The bark's light is a sum with these weights, and falls as the wood burns. */
    const float ambient = 0.25f, depth_gain = 0.4f, upward_gain = 0.55f, grain_gain = 0.35f;
    const float charring_gain = 1.6f, min_charred_light = 0.45f, bark_density = 0.2f;
    /* Cracks open where the grain's noise passes a threshold that falls as the wood burns. */
    const float crack_threshold = 0.42f, crack_growth = 0.6f, crack_edge_fade = 3;
    const float glow_gain = 1.3f, min_glow_tone = 0.15f, glow_opacity_gain = 8;
    const float shadow_edge = -0.4f; /* in FuelSample.upward */
    const float pulse_length = 0.12f;
    const double pulse_rate = 0.8; /* noise features a second */
    static const uint32_t bark[] = {0x140804, 0x50100a, 0x80280c, 0xac5414, 0xd08838};
    const Combustion *combustion = &blaze->combustion;
    const float burnt = 1 - sample.cell->unburnt_fraction;
    const float grain =
        random_noise(combustion->seed, point.x / grain_length, point.y / grain_width);
    const float light =
        ambient + depth_gain * sample.depth + upward_gain * sample.upward - grain_gain * grain;
    Paint paint = gradient_paint(bark, COUNT(bark),
                                 light * maxf(1 - charring_gain * burnt, min_charred_light));
    /* A theme has no brown, and its reds and yellows would be lost among the flames. The
     * black undersides part the logs. */
    if (picture_uses_theme_colors(picture))
        paint = paint_hex(sample.upward > shadow_edge ? THEME_DARK_GREY : 0x000000);
    const float crack = (grain - crack_threshold + crack_growth * sqrtf(burnt)) *
                        minf(crack_edge_fade * sample.depth, 1);
    paint.density = bark_density;
    if (burnt == 0 || crack <= 0)
        return paint;
    const float pulse =
        random_noise(combustion->seed, point.x / pulse_length, pulse_rate * combustion->time);
    const float glow = glow_gain * crack * (1 + pulse);
    paint = paint_mix(paint, picture_palette_paint(picture, min_glow_tone + glow),
                      saturate(glow_opacity_gain * glow));
    paint.density = bark_density + glow;
    return paint;
}

/* Straw is speckled and darkens as it warms, powder is shaded like a cylinder, and cord has
 * diagonal stripes. The weights give a position in each one's gradient. */
static Paint unlit_paint(FuelSample sample, float speckle, Vec2 point)
{
    const float twist_length = 0.05f;
    static const uint32_t straw[] = {0x875f00, 0xaf8700, 0xd7af5f, 0xffd787};
    static const uint32_t powder[] = {0x5f0000, 0x870000, 0xd70000, 0xff0000, 0xff8787};
    static const uint32_t cord[] = {0xaf875f, 0xd7af87, 0xffd7af};
    const float twist = 2 * fabsf(remainderf((point.x + point.y) / twist_length, 1));
    switch (sample.cell->kind) {
    case FUEL_STRAW:
        return gradient_paint(straw, COUNT(straw),
                              0.25f + 0.55f * speckle + 0.2f * sample.upward -
                                  0.6f * sample.cell->ignition_progress);
    case FUEL_GUNPOWDER:
        return gradient_paint(powder, COUNT(powder),
                              0.05f + 0.8f * sample.depth + 0.4f * sample.upward);
    case FUEL_FUSE:
        return gradient_paint(cord, COUNT(cord), twist);
    default:
        return paint_hex(0x3a3a3a); /* coal */
    }
}

HOT static Paint shade_fuel(const void *context, const Picture *picture, Vec2 point)
{
    const float scorch_darkening = 0.6f;
    const float min_glow = 0.2f;
    const float glow_speckle = 0.2f;
    const float cord_flash = 0.2f; /* a burning cord is brighter by this tone */
    const FuelShaderContext *shader = context;
    const FuelSample sample = picture->zoom > 1 ? sample_fuel_smoothly(shader->bed, point)
                                                : sample_fuel(shader->bed, point);
    const FuelCell *cell = sample.cell;
    if (!cell)
        return (Paint){0};
    if (cell->kind == FUEL_WOOD)
        return wood_paint(shader->blaze, picture, sample, point);
    const float speckle = random_hash(0, (uint32_t)(cell - shader->bed->cells), 0);
    /* Fuel made from the user's artwork keeps the artwork's colours. That fuel is in the bed
     * scene_fuel, and the colours are in the stencil, an image of the artwork as it is placed. */
    const Placement *placement = &shader->blaze->user_artwork.placement;
    const Rgb no_color = 0;
    const Rgb artwork_color = placement->stencil && shader->bed == &shader->blaze->scene_fuel
                                  ? placement_color_at(placement, point, no_color)
                                  : no_color;
    if (cell->unburnt_fraction == 1)
        return artwork_color != no_color
                   ? paint_scale_brightness(paint_hex(artwork_color),
                                            1 - scorch_darkening * cell->ignition_progress)
                   : unlit_paint(sample, speckle, point);
    const float flame =
        flame_tone(combustion_scalar_at(&shader->blaze->domain.fluid, GAS_VAPOUR, point));
    const float glow =
        minf(cell->unburnt_fraction / FUEL_SMOULDER_LEVEL, 1) * (min_glow + glow_speckle * speckle);
    const float flash = cell->kind == FUEL_FUSE ? cell->unburnt_fraction + cord_flash : 0;
    return picture_emissive_palette_paint(picture, maxf(maxf(flame, glow), flash));
}

static bool has_visible_fuel(const FuelBed *bed, CellRange range)
{
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (is_visible(fuel_bed_cell(bed, x, y)))
                return true;
    return false;
}

/* Draws in small blocks of terminal cells, since most of a bed is empty, and a cord could fall
 * between the samples of one large box. */
void blaze_draw_fuel(const Blaze *blaze, const FuelBed *bed, Picture *picture)
{
    const float max_smooth_row_height = 4.5f; /* half cells of the bed */
    enum { BLOCK_COLS = 8, BLOCK_ROWS = 4 };
    /* A zoomed cord is thick enough for larger blocks, which take fewer samples. */
    const Size block_cells = {BLOCK_COLS * picture->zoom, BLOCK_ROWS * picture->zoom};
    const Vec2 block_size = {block_cells.w * picture->cell_size.x,
                             block_cells.h * picture->cell_size.y};
    const Size cells = picture->window.cells;
    const float half_bed_cell = box_size(bed->bounds).y / bed->size.h / 2;
    /* picture_shade_smooth is cheaper, but takes only four samples in a terminal cell. That is
     * enough in a large window, where few of the bed's cells fit in a row of text. */
    const bool use_smooth_shading = picture->cell_size.y < max_smooth_row_height * half_bed_cell;
    for (int row = 0; row * block_cells.h < cells.h; row++) {
        for (int col = 0; col * block_cells.w < cells.w; col++) {
            const Vec2 lo =
                vec2_add(picture->visible.lo, vec2(col * block_size.x, row * block_size.y));
            const Box block = {box_clamp(bed->bounds, lo),
                               box_clamp(bed->bounds, vec2_add(lo, block_size))};
            if (has_visible_fuel(
                    bed, cell_range_touching(bed->bounds, bed->size,
                                             box_around(block.lo, block.hi, half_bed_cell))))
                (use_smooth_shading ? picture_shade_smooth : picture_shade)(
                    picture, block, shade_fuel, &(FuelShaderContext){blaze, bed});
        }
    }
}
