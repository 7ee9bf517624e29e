/* The sandbox mode's main view. From the back, it draws smoke, flames, ropes, liquid, grains,
 * bodies, walls, and then the small details. Points are in the solvers' cells. A texel is one
 * sample of a body's raster, and is half a cell wide. The shaders read Sandbox.view_grids, which
 * hold each cell's fraction of liquid and of sand, its gases, and its light. Those grids are
 * scratch memory, which is written even through a const Sandbox.
 *
 * A lightness runs from 0 for a material's darkest colour to 1 for its lightest. The picture's own
 * palette is the fire palette by default, and colours flames and whatever glows. The unnamed
 * numbers in the shaders are colours and proportions, all chosen by eye. */
#include "world.h"

#include "slosh/base/cpu.h"
#include "slosh/kit/flame.h"
#include "slosh/kit/sampler.h"
#include "slosh/kit/solver_grid.h"
#include "slosh/kit/sunlight.h"

/* The surface of sand is drawn where it takes up this fraction of a cell. */
static const float GRAIN_EDGE_FRACTION = 0.42f;
static const float CLEAR_OPACITY = 0.35f; /* of the inside of glass */
static const float WET_DARKENING = 0.22f; /* of the lightness of soil */
/* A texel is sunlit if the point at this offset from it, in cells, is outside its body. */
static const Vec2 SUN_OFFSET = {-0.3f, 1.1f};
/* Liquid's surface is drawn where it takes up WATER_EDGE_FRACTION of a cell. To anti-alias the
 * surface, liquid is drawn down to a fraction that is lower by this much. */
static const float LIQUID_EDGE_SOFTNESS = 0.1f;
/* For anti-aliasing, the depth in cells inside an edge is estimated as
 *   DEPTH_PER_FRACTION * (fraction - fraction at the edge) */
static const float LIQUID_DEPTH_PER_FRACTION = 3, GRAIN_DEPTH_PER_FRACTION = 1.5f;
/* A cell is well inside liquid or sand if it has this many times the fraction at the edge. */
static const float INTERIOR_FACTOR = 1.5f;
static const float MIN_GLOSSY_TONE = 0.6f; /* darker water, which is deeper, mirrors no fire */
/* How strongly each kind of surface mirrors a fire; see add_firelight. */
static const float SMOKE_GLOSS = 0.25f, LIQUID_GLOSS = 1.8f, GRAIN_GLOSS = 0.1f;

enum { LIGHTNESS_LEVELS = 64 };

/* The context of the shaders. */
typedef struct {
    const Sandbox *sandbox;
    Paint paints[MATERIAL_COUNT][LIGHTNESS_LEVELS];
    bool has_speckles;         /* some material in the world has them */
    bool shows_firelight;      /* in a theme's colours, a tint would be a change of hue */
    const RigidBody *body;     /* the one that is being drawn */
    int sun_columns, sun_rows; /* SUN_OFFSET in that body's texels */
} MaterialPainter;

static inline Paint lookup_paint(const MaterialPainter *painter, int material, float lightness)
{
    return painter->paints[material][(int)(saturate(lightness) * (LIGHTNESS_LEVELS - 1) + 0.5f)];
}

/* Returns the four cells round a point, with the weights for interpolating between them. */
static inline SampleQuad quad_at(const MaterialPainter *painter, Vec2 point)
{
    return quad_locate(painter->sandbox->scene_map.size, vec2(point.x - 0.5f, point.y - 0.5f));
}

/* Firelight tints a surface orange. A glossy surface also mirrors the flame's own colour; `gloss`
 * is 0 for none. */
static inline Paint add_firelight(const MaterialPainter *painter, Paint paint, SampleQuad quad,
                                  float gloss)
{
    if (!painter->shows_firelight)
        return paint;
    const float light = painter->sandbox->view_grids.firelight.data[quad_nearest_index(quad)];
    const Paint flame = {.r = 1, .g = 0.62f, .b = 0.25f, .alpha = 1, .density = paint.density};
    const float max_reflection = 0.6f;
    paint.r = minf(paint.r * (1 + 0.3f * light), 1);
    paint.g *= 1 - 0.12f * light;
    paint.b *= 1 - 0.3f * light;
    return paint_mix(paint, flame, minf(gloss * light, max_reflection));
}

/* Anti-aliases an edge: goes from 0 to 1 over one pixel, for a point `depth` cells inside it. */
static inline float edge_coverage(const Picture *picture, float depth)
{
    return saturate(0.5f + depth / picture->pixel_size.y);
}

/* Smoke is mid grey and steam is white. Their opacity rises quickly at first, and then levels
 * off. */
HOT static Paint shade_smoke_and_steam(const void *context, const Picture *picture, Vec2 point)
{
    (void)picture;
    const MaterialPainter *painter = context;
    const SandboxViewGrids *grids = &painter->sandbox->view_grids;
    const SampleQuad quad = quad_at(painter, point);
    const float steam = quad_interpolate(quad, grids->steam),
                haze = steam + quad_interpolate(quad, grids->smoke);
    if (haze <= FLAME_MIN_VISIBLE_SMOKE)
        return (Paint){0};
    const float grey = lerp(0.5f, 1, steam / haze),
                thickness = 1.6f * sqrtf(haze - FLAME_MIN_VISIBLE_SMOKE);
    const Paint unlit = {.r = grey, .g = grey, .b = grey, .alpha = 1, .density = 0.3f};
    const Paint paint = add_firelight(painter, unlit, quad, SMOKE_GLOSS);
    return paint_fade(paint, minf(thickness / (1 + 0.5f * thickness), 1));
}

HOT static Paint shade_flame(const void *context, const Picture *picture, Vec2 point)
{
    const MaterialPainter *painter = context;
    const float vapour =
        quad_interpolate(quad_at(painter, point), painter->sandbox->view_grids.fuel_vapour);
    return vapour > FLAME_MIN_VISIBLE_VAPOUR
               ? picture_emissive_palette_paint(picture, flame_tone(vapour))
               : (Paint){0};
}

static Paint interpolate_paints(const Paint *paints, SampleQuad quad)
{
    return paint_mix(
        paint_mix(paints[quad.lower_left], paints[quad.lower_left + 1], quad.fraction.x),
        paint_mix(paints[quad.upper_left], paints[quad.upper_left + 1], quad.fraction.x),
        quad.fraction.y);
}

/* The cells' paints have the daylight in them already, but the rim is finer than a cell. */
static Paint shade_other_liquid(Paint paint, float tone)
{
    const float rim = smoothstep(0.72f, WATER_RIM_TONE, tone);
    return paint_mix(paint, paint_scale_brightness(paint, 1.5f), rim);
}

HOT static Paint shade_liquid(const void *context, const Picture *picture, Vec2 point)
{
    const MaterialPainter *painter = context;
    const SandboxViewGrids *grids = &painter->sandbox->view_grids;
    const SampleQuad quad = quad_at(painter, point);
    const float fraction = quad_interpolate(quad, grids->liquid_fraction);
    if (fraction <= WATER_EDGE_FRACTION - LIQUID_EDGE_SOFTNESS)
        return (Paint){0};
    /* The rim is the bright line along a surface in daylight, and has the tone WATER_RIM_TONE. */
    const float tone = water_light_add_rim(quad_interpolate(quad, grids->water_tone), fraction);
    Paint paint = lookup_paint(painter, MATERIAL_WATER, tone);
    /* Where about half of the liquid is not water, the colour changes over. */
    if (grids->other_fraction.data[quad_nearest_index(quad)] > 0) {
        const Paint sum = interpolate_paints(grids->liquid_paints, quad);
        if (sum.alpha > 0)
            paint =
                paint_mix(paint, shade_other_liquid(paint_fade(sum, 1 / sum.alpha), tone),
                          smoothstep(0.35f, 0.55f, quad_interpolate(quad, grids->other_fraction)));
    }
    paint = add_firelight(painter, paint, quad,
                          tone > MIN_GLOSSY_TONE
                              ? LIQUID_GLOSS * smoothstep(MIN_GLOSSY_TONE, WATER_RIM_TONE, tone)
                              : 0);
    /* A cell fuller than WATER_DEEP_FRACTION is well under the surface, so has no edge. */
    return fraction < WATER_DEEP_FRACTION
               ? paint_fade(paint, edge_coverage(picture, LIQUID_DEPTH_PER_FRACTION *
                                                              (fraction - WATER_EDGE_FRACTION)))
               : paint;
}

/* Sand is lightest at its surface, and each cell has a fixed random lightness added. */
HOT static Paint shade_grains(const void *context, const Picture *picture, Vec2 point)
{
    const MaterialPainter *painter = context;
    const SandboxViewGrids *grids = &painter->sandbox->view_grids;
    const SampleQuad quad = quad_at(painter, point);
    const int cell = quad_nearest_index(quad);
    if (!grids->grain_kinds[cell])
        return (Paint){0};
    const float noise = random_hash(0, (uint32_t)cell, 0) - 0.5f;
    const Sandbox *sandbox = painter->sandbox;
    const int kind = grids->grain_kinds[cell];
    Paint paint =
        lookup_paint(painter, kind, minf(1.2f * grids->daylight.data[cell], 0.75f) + 0.16f * noise);
    const float dry = 1 - WET_DARKENING * sqrtf(sandbox->garden.moisture.data[cell]);
    paint = (Paint){paint.r * sqrtf(dry), paint.g * dry, paint.b * dry, 1, paint.density};
    if (sandbox->thermal.has_hot_matter && sandbox->sand.resting_grain_kinds[cell])
        paint = sandbox_add_glow(sandbox, picture, paint, kind,
                                 sandbox->sand.resting_user_values[cell], /*crust=*/0);
    return paint_fade(add_firelight(painter, paint, quad, GRAIN_GLOSS),
                      edge_coverage(picture, GRAIN_DEPTH_PER_FRACTION *
                                                 (quad_interpolate(quad, grids->grain_fraction) -
                                                  GRAIN_EDGE_FRACTION)));
}

/* A triangle wave, from 0 to 1 and back in each unit. */
static float triangle_wave(float x)
{
    return 2 * fabsf(x - floor_int(x + 0.5f));
}

/* The lightness of a body's pattern at a point of its local frame, so that the pattern turns with
 * the body. `depth` is the distance under the surface, and `sunlight` runs from 0 to 1. */
ALWAYS_INLINE static inline float pattern_lightness(const Texel *texel, Vec2 local, float depth,
                                                    float sunlight)
{
    const float progress =
        texel->user_state[TEXEL_REACTION_PROGRESS] / 255.0f; /* how far it has burnt */
    switch (sandbox_materials[texel->material].pattern) {
    case PATTERN_WOOD_GRAIN: {
        /* Fine stripes cover the wood, and broad wavy bands only its interior. It darkens as it
         * catches fire. */
        const float stripe = triangle_wave(0.3f * local.y);
        const float interior = smoothstep(1.3f, 2.1f, depth);
        const float band = smoothstep(
            0.15f, 0.5f, triangle_wave(0.17f * local.y + 0.4f * triangle_wave(0.05f * local.x)));
        return (0.3f + 0.2f * sunlight + 0.14f * stripe + 0.6f * interior * band) * (1 - progress);
    }
    case PATTERN_FACETS: {
        const float diagonal_glint =
            smoothstep(0.55f, 0.8f, triangle_wave(0.09f * (local.x - local.y)));
        return 0.1f + 0.7f * sunlight + 0.55f * diagonal_glint;
    }
    case PATTERN_BANDS: /* they show a wheel turning */
        return 0.15f + 0.3f * sunlight +
               0.5f * smoothstep(0.6f, 0.8f, triangle_wave(0.16f * local.x));
    case PATTERN_MOTTLED:
        return 0.35f + 0.35f * sunlight + 0.9f * random_noise(1, local.x / 2.2f, local.y / 1.8f);
    case PATTERN_CLEAR: { /* a bright edge, and a few glints across the inside */
        const float glint = smoothstep(0.8f, 0.92f, triangle_wave(0.07f * (local.x - local.y)));
        return maxf(smoothstep(1.1f, 0.5f, depth), 0.55f * glint);
    }
    case PATTERN_DRIPS:
        return 0.3f + 0.45f * sunlight +
               0.3f * smoothstep(0.5f, 0.9f, triangle_wave(0.22f * local.x));
    case PATTERN_STRIPES:
        return 0.15f +
               0.8f * smoothstep(0.4f, 0.6f, triangle_wave(0.11f * (local.y + 0.4f * local.x)));
    case PATTERN_RINGS:
        return 0.15f + 0.85f * smoothstep(0.3f, 1.9f, depth);
    case PATTERN_COALS:
        return 0.28f + 1.3f * sandbox_material_noise(local) + 0.3f * progress;
    default:
        return 0.2f + 0.8f * sunlight;
    }
}

/* Wood that was made from a coloured artwork keeps the artwork's colour as a dye, which is RGB in
 * 3, 3 and 2 bits. */
static Paint dye_paint(uint8_t dye)
{
    return paint_rgb((dye >> 5) / 7.0f, (dye >> 2 & 7) / 7.0f, (dye & 3) / 3.0f);
}

/* Returns the paint of the texel in column x and row y of the body that is being drawn. */
ALWAYS_INLINE static inline Paint texel_paint(const MaterialPainter *painter,
                                              const Picture *picture, int x, int y)
{
    const RigidBody *body = painter->body;
    const Size size = body->raster_size;
    const Texel *texel = &body->texels[y * size.w + x];
    const Texel *sunward = &body->texels[clamp_int(y + painter->sun_rows, 0, size.h - 1) * size.w +
                                         clamp_int(x + painter->sun_columns, 0, size.w - 1)];
    const float sunlight = smoothstep(-0.4f, 0.4f, sunward->signed_distance);
    const Vec2 local = rigid_texel_centre(body, x, y), point = rigid_local_to_tank(body, local);
    const float lightness = pattern_lightness(texel, local, -texel->signed_distance, sunlight);
    Paint paint = lookup_paint(painter, texel->material, lightness);
    /* The dye fades as the wood catches fire. */
    if (texel->material == MATERIAL_WOOD && texel->user_state[TEXEL_DYE])
        paint = paint_mix(dye_paint(texel->user_state[TEXEL_DYE]), paint,
                          texel->user_state[TEXEL_REACTION_PROGRESS] / 255.0f);
    /* A material that gives off heat itself is not lit by other fires. */
    if (sandbox_materials[texel->material].emitted_heat == 0)
        paint = add_firelight(painter, paint, quad_at(painter, point), 0.05f + 0.35f * sunlight);
    if (sandbox_materials[texel->material].pattern == PATTERN_CLEAR)
        paint = paint_fade(paint, lerp(CLEAR_OPACITY, 1, lightness));
    return sandbox_add_glow(painter->sandbox, picture, paint, texel->material, texel->user_value,
                            /*crust=*/0);
}

/* The outline passes between texels, so an empty one beside it takes a neighbour's paint. */
static Paint paint_beside(const RigidBody *body, const Paint *paints, int index)
{
    const int width = body->raster_size.w, count = width * body->raster_size.h;
    const int offsets[] = {-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1};
    for (int i = 0; i < COUNT(offsets); i++) {
        const int other = index + offsets[i];
        if (other >= 0 && other < count && body->texels[other].material)
            return paints[other];
    }
    return (Paint){0};
}

HOT static void draw_body(MaterialPainter *painter, Picture *picture, const RigidBody *body)
{
    const SandboxViewGrids *grids = &painter->sandbox->view_grids;
    const Vec2 sun =
        vec2_scale(rigid_inv_rotate(SUN_OFFSET, body->pose.rotation), 1 / RIGID_TEXEL_SIZE);
    const BodySampler frame = body_sampler_create(body);
    /* The body is drawn larger by half of the gap that contacts keep, so that bodies seem to
     * touch. */
    const float growth = RIGID_CONTACT_GAP / 2;
    const Sprite sprite = {.size = frame.size,
                           .depths = grids->texel_depths,
                           .paints = grids->texel_paints,
                           .min_depth = growth - RIGID_TEXEL_SIZE,
                           .scratch = grids->texel_scratch,
                           .origin = frame.origin,
                           .rotation = frame.rotation};
    painter->sun_columns = floor_int(sun.x + 0.5f);
    painter->sun_rows = floor_int(sun.y + 0.5f);
    painter->body = body;
    for (int y = 0, i = 0; y < frame.size.h; y++) {
        for (int x = 0; x < frame.size.w; x++, i++) {
            grids->texel_depths[i] = growth - body->texels[i].signed_distance;
            if (body->texels[i].material)
                grids->texel_paints[i] = texel_paint(painter, picture, x, y);
        }
    }
    for (int i = 0; i < frame.size.w * frame.size.h; i++)
        if (sprite.depths[i] >= sprite.min_depth && !body->texels[i].material)
            grids->texel_paints[i] = paint_beside(body, grids->texel_paints, i);
    picture_draw_sprite(picture, body->bounds, &sprite);
}

static MaterialId liquid_in_cell(const Sandbox *sandbox, int cell)
{
    const SandboxViewGrids *grids = &sandbox->view_grids;
    return grids->other_fraction.data[cell] > 0.5f && grids->liquid_kinds[cell]
               ? grids->liquid_kinds[cell]
               : MATERIAL_WATER;
}

/* The liquid or grain that is painted at a point, if the point is well inside its edge. */
static MaterialId loose_matter_at(const MaterialPainter *painter, Vec2 point)
{
    const Sandbox *sandbox = painter->sandbox;
    const SandboxViewGrids *grids = &sandbox->view_grids;
    const int cell = quad_nearest_index(quad_at(painter, point));
    if (!box_contains(sandbox->scene_map.world, point) || sandbox->wall_mask.data[cell] > 0)
        return MATERIAL_NONE;
    if (sand_grain_count(&sandbox->sand) > 0 &&
        grids->grain_fraction.data[cell] > INTERIOR_FACTOR * GRAIN_EDGE_FRACTION)
        return grids->grain_kinds[cell];
    if (sandbox->flip.particle_count > 0 &&
        grids->liquid_fraction.data[cell] > INTERIOR_FACTOR * WATER_EDGE_FRACTION)
        return liquid_in_cell(sandbox, cell);
    return MATERIAL_NONE;
}

/* In the glyph styles that draw only outlines, each material is filled in with its own
 * character. */
static void draw_ascii_chars(const MaterialPainter *painter, Picture *picture)
{
    const Sandbox *sandbox = painter->sandbox;
    const Size window_size = picture->window.cells;
    for (int row = 0; row < window_size.h; row++) {
        for (int col = 0; col < window_size.w; col++) {
            const Vec2 point = cell_centre(picture->visible, window_size, col, row);
            MaterialId material = sandbox_coarse_material_at(sandbox, point);
            if (material == MATERIAL_WATER)
                material = liquid_in_cell(sandbox, (int)sandbox_cell_index(sandbox, point));
            if (material == MATERIAL_NONE)
                material = loose_matter_at(painter, point); /* grains that are not at rest */
            const float lightness =
                sandbox_materials[material].phase == PHASE_LIQUID
                    ? 0.3f + *sandbox_cell_at(sandbox->view_grids.water_tone, point) / 2
                    : 0.6f;
            if (material != MATERIAL_NONE)
                picture_draw_char(picture, point, (uint32_t)sandbox_materials[material].ascii_char,
                                  lookup_paint(painter, material, lightness));
        }
    }
}

/* Gives some liquids and grains a texture, by scattering characters over them. The characters stay
 * in fixed terminal cells, since loose matter has no frame for a pattern to move with. */
static void draw_speckles(const MaterialPainter *painter, Picture *picture)
{
    const Sandbox *sandbox = painter->sandbox;
    const Size window_size = picture->window.cells;
    for (int row = 0; row < window_size.h; row++) {
        for (int col = 0; col < window_size.w; col++) {
            const Vec2 point = cell_centre(picture->visible, window_size, col, row);
            const Material *material = &sandbox_materials[loose_matter_at(painter, point)];
            if (material->speckle.codepoint &&
                random_hash(0, (uint32_t)col, (uint32_t)row) < material->speckle.coverage &&
                sandbox_materials[sandbox_coarse_material_at(sandbox, point)].phase != PHASE_BODY)
                /* The character goes over the cell's colour, unless the cell has a sharp edge. */
                picture_draw_symbol_over_area(picture, point, material->speckle.codepoint,
                                              material->ascii_char,
                                              paint_hex(material->speckle.color));
        }
    }
}

static void draw_matter(MaterialPainter *painter, Picture *picture)
{
    const Sandbox *sandbox = painter->sandbox;
    const SandboxViewGrids *grids = &sandbox->view_grids;
    if (sandbox->flip.particle_count > 0)
        picture_shade(picture,
                      solver_grid_bounds_above(grids->liquid_fraction, WATER_EDGE_FRACTION),
                      shade_liquid, painter);
    if (sand_grain_count(&sandbox->sand) > 0)
        picture_shade(picture, solver_grid_bounds_above(grids->grain_fraction, GRAIN_EDGE_FRACTION),
                      shade_grains, painter);
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        if (sandbox->flip.rigid->bodies[i].present &&
            box_overlaps(sandbox->flip.rigid->bodies[i].bounds, picture->visible))
            draw_body(painter, picture, &sandbox->flip.rigid->bodies[i]);
    sandbox_draw_walls(sandbox, picture,
                       /*is_lit=*/picture->style_fills_areas && painter->shows_firelight);
    if (picture->style_draws_outlines)
        draw_ascii_chars(painter, picture);
    else if (picture->style_fills_areas && painter->has_speckles)
        draw_speckles(painter, picture);
}

static void prepare_paints(MaterialPainter *painter, const Picture *picture)
{
    const MaterialSet shown =
        sandbox_find_materials(painter->sandbox) | material_bit(MATERIAL_WATER);
    painter->has_speckles = false;
    for (MaterialId id = 0; id < MATERIAL_COUNT; id++) {
        if (!(shown & material_bit((int)id)))
            continue;
        painter->has_speckles |= sandbox_materials[id].speckle.coverage > 0;
        for (int i = 0; i < LIGHTNESS_LEVELS; i++) {
            const float lightness = i / (LIGHTNESS_LEVELS - 1.0f);
            painter->paints[id][i] =
                id == MATERIAL_WATER
                    ? picture_paint_from_palette(picture, &palette_water, lightness)
                    : material_picture_paint(picture, id, lightness);
        }
    }
}

/* Draws the view `materials`. The foreground is the small details, such as pins and sparks. */
void sandbox_draw_materials(const void *state, Picture *picture)
{
    const Sandbox *sandbox = state;
    const SandboxViewGrids *grids = &sandbox->view_grids;
    MaterialPainter painter;
    painter.sandbox = sandbox;
    painter.shows_firelight = !picture_uses_theme_colors(picture);
    prepare_paints(&painter, picture);
    sandbox_update_view_grids(sandbox, picture);
    if (sandbox->has_gas) {
        const Box smoke = solver_grid_bounds_above(grids->smoke, FLAME_MIN_VISIBLE_SMOKE / 2),
                  steam = solver_grid_bounds_above(grids->steam, FLAME_MIN_VISIBLE_SMOKE / 2);
        const bool has_smoke = smoke.hi.x != 0, has_steam = steam.hi.x != 0;
        const Box haze = !has_smoke ? steam : !has_steam ? smoke : box_union(smoke, steam);
        picture_shade_smooth(picture, haze, shade_smoke_and_steam, &painter);
        picture_shade(picture,
                      solver_grid_bounds_above(grids->fuel_vapour, FLAME_MIN_VISIBLE_VAPOUR),
                      shade_flame, &painter);
    }
    sandbox_draw_ropes(sandbox, picture);
    sandbox_draw_plants(sandbox, picture);
    draw_matter(&painter, picture);
    sandbox_draw_foreground(sandbox, picture);
}
