/* The sandbox's pictures, from the back: smoke, flames, ropes, liquid, grains, bodies, walls, and
 * the small things. */
#include "state.h"

#include "slosh/kit/flame.h"
#include "slosh/kit/sunlight.h"

static const float GRAIN_EDGE = 0.42f;
static const float RIM = 0.85f; /* the tone of water's surface */

enum { SHADES = 64 };

typedef struct {
    const Sandbox *sandbox;
    Paint shades[MATERIAL_COUNT][SHADES];
    const RigidBody *body;
} Painter;

static Paint tint(const Painter *painter, int material, float lightness)
{
    return painter->shades[material][(int)(saturate(lightness) * (SHADES - 1) + 0.5f)];
}

/* Firelight warms a surface in its own colour, and a glossy one mirrors the flame's. */
static Paint firelit(const Painter *painter, Paint paint, Vec2 at, float gloss)
{
    const float light = sandbox_sample(painter->sandbox->canvas.firelight, at);
    paint.r = minf(paint.r * (1 + 0.3f * light), 1);
    paint.g *= 1 - 0.12f * light;
    paint.b *= 1 - 0.3f * light;
    return paint_mix(paint, (Paint){1, 0.62f, 0.25f, 1, paint.density}, minf(gloss * light, 0.9f));
}

/* From nothing to all over about a point, for a field that changes by 1 in a cell. */
static float coverage(const Picture *picture, float inside)
{
    return saturate(0.5f + inside / picture->point.y);
}

static Paint shade_haze(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    const Painter *painter = context;
    const Canvas *canvas = &painter->sandbox->canvas;
    const float smoke = sandbox_sample(canvas->smoke, at),
                steam = sandbox_sample(canvas->steam, at);
    const float haze = smoke + steam;
    if (haze <= SMOKE_FAINTEST)
        return (Paint){0};
    const float grey = lerp(0.5f, 1, steam / haze);
    Paint paint = firelit(painter, paint_solid(grey, grey, grey), at, 0.25f);
    paint.density = 0.3f;
    return paint_fade(paint, minf(1.2f * sqrtf(haze + steam / 2 - SMOKE_FAINTEST), 0.92f));
}

static Paint shade_flame(const void *context, const Picture *picture, Vec2 at)
{
    const Painter *painter = context;
    const float vapour = sandbox_sample(painter->sandbox->canvas.flame, at);
    return vapour > FLAME_FAINTEST ? picture_glow(picture, flame_tone(vapour)) : (Paint){0};
}

static Paint shade_liquid(const void *context, const Picture *picture, Vec2 at)
{
    const Painter *painter = context;
    const Canvas *canvas = &painter->sandbox->canvas;
    const float fullness = sandbox_sample(canvas->liquid, at);
    if (fullness <= LIQUID_EDGE - 0.1f)
        return (Paint){0};
    const float rim = smoothstep(0.92f, 0.6f, fullness), deep = sandbox_sample(canvas->tone, at);
    const float tone = lerp(deep, maxf(deep, RIM), rim * smoothstep(0.3f, 0.5f, deep));
    const float oil = smoothstep(0.35f, 0.55f, sandbox_sample(canvas->oil, at));
    Paint paint = tint(painter, MATERIAL_WATER, tone);
    if (oil > 0)
        paint = paint_mix(paint, tint(painter, MATERIAL_OIL, 1.8f * tone - 0.6f), oil);
    paint = firelit(painter, paint, at, 1.8f * smoothstep(0.6f, RIM, tone));
    return paint_fade(paint, coverage(picture, 3 * (fullness - LIQUID_EDGE)));
}

static Paint shade_grains(const void *context, const Picture *picture, Vec2 at)
{
    const Painter *painter = context;
    const Canvas *canvas = &painter->sandbox->canvas;
    const float grains = sandbox_sample(canvas->grains, at);
    const ptrdiff_t cell = sandbox_cell(canvas->grains, at) - canvas->grains.at;
    if (grains <= GRAIN_EDGE - 0.2f || !canvas->kinds[cell])
        return (Paint){0};
    const float speckle = random_at(0, (uint32_t)cell, 0) - 0.5f;
    const Paint paint = tint(painter, canvas->kinds[cell],
                             minf(1.2f * canvas->soil.at[cell], 0.8f) + 0.25f * speckle);
    return paint_fade(firelit(painter, paint, at, 0.1f),
                      coverage(picture, 1.5f * (grains - GRAIN_EDGE)));
}

/* A triangle wave, from 0 to 1 and back in each unit. */
static float zigzag(float x)
{
    return 2 * fabsf(x - floor_int(x + 0.5f));
}

/* From 0 to 1 along a material's colours. The pattern turns with the body. */
static float lightness_of(const Texel *texel, Vec2 own, float depth, float sunny)
{
    const float progress = texel->state[TEXEL_PROGRESS] / 255.0f;
    switch (sandbox_materials[texel->kind].pattern) {
    case PATTERN_GRAIN:
        return (0.3f + 0.2f * sunny + 0.14f * zigzag(0.3f * own.y + 0.5f * zigzag(0.05f * own.x)) +
                0.5f * smoothstep(1.3f, 2.1f, depth)) *
               (1 - progress);
    case PATTERN_FACETS:
        return 0.1f + 0.7f * sunny +
               0.55f * smoothstep(0.55f, 0.8f, zigzag(0.09f * (own.x - own.y)));
    case PATTERN_COALS:
        return 0.28f + 1.3f * sandbox_knottiness(own) + 0.3f * progress;
    default:
        return 0.2f + 0.8f * sunny;
    }
}

static Paint dye_paint(uint8_t dye)
{
    return paint_solid((dye >> 5) / 7.0f, (dye >> 2 & 7) / 7.0f, (dye & 3) / 3.0f);
}

static Paint shade_body(const void *context, const Picture *picture, Vec2 at)
{
    const Painter *painter = context;
    const RigidBody *body = painter->body;
    const float distance = rigid_distance(body, at) - RIGID_GAP / 2;
    const float cover = coverage(picture, -distance);
    if (cover == 0)
        return (Paint){0};
    const Texel *texel = rigid_texel_at(body, at);
    if (!texel || !texel->kind)
        texel = rigid_texel_at(body, vec2_sub(at, vec2_scale(rigid_normal(body, at),
                                                             maxf(distance, 0) + RIGID_TEXEL)));
    if (!texel || !texel->kind)
        return (Paint){0};
    const float sunny =
        distance < -1.5f
            ? 0
            : smoothstep(-0.4f, 0.4f, rigid_distance(body, vec2(at.x - 0.3f, at.y + 1.1f)));
    Paint paint =
        tint(painter, texel->kind, lightness_of(texel, rigid_to_own(body, at), -distance, sunny));
    if (texel->kind == MATERIAL_WOOD && texel->state[TEXEL_DYE])
        paint = paint_mix(dye_paint(texel->state[TEXEL_DYE]), paint,
                          texel->state[TEXEL_PROGRESS] / 255.0f);
    const float warmth = texel->state[TEXEL_WARMTH] / 255.0f;
    if (sandbox_materials[texel->kind].glow == 0)
        paint = firelit(painter, paint, at, 0.05f + 0.35f * sunny);
    if (warmth > 0.15f)
        paint = paint_mix(paint, picture_tone(picture, 0.12f + 0.18f * warmth),
                          smoothstep(0.15f, 0.7f, warmth));
    return paint_fade(paint, cover);
}

/* Over the walls' own look: shadow deep inside, and firelight. */
static Paint shade_walls(const void *context, const Picture *picture, Vec2 at)
{
    (void)picture;
    const Sandbox *sandbox = ((const Painter *)context)->sandbox;
    const float inside = smoothstep(0.5f, 0.8f, sandbox_sample(sandbox->walls, at));
    if (inside == 0)
        return (Paint){0};
    const float shadow = 0.5f * saturate(1 - 1.6f * sandbox_sample(sandbox->canvas.soil, at));
    const float light = 0.6f * sandbox_sample(sandbox->canvas.firelight, at);
    return paint_fade((Paint){light, 0.55f * light, 0.2f * light, minf(shadow + light, 1), 0},
                      inside);
}

/* Where characters stand for areas, each material has its own. */
static void draw_glyphs(const Painter *painter, Picture *picture)
{
    const Sandbox *sandbox = painter->sandbox;
    const Size cells = picture->window.cells;
    for (int row = 0; row < cells.h; row++) {
        for (int col = 0; col < cells.w; col++) {
            const Vec2 at = cell_centre(picture->shown, cells, col, row);
            const MaterialId material = ground_material_at(sandbox, at);
            const float tone = sandbox_materials[material].phase == PHASE_LIQUID
                                   ? 0.3f + *sandbox_cell(sandbox->canvas.tone, at) / 2
                                   : 0.6f;
            if (material != MATERIAL_NONE)
                picture_letter(picture, at, (uint32_t)sandbox_materials[material].glyph,
                               tint(painter, material, tone));
        }
    }
}

static void draw_matter(Painter *painter, Picture *picture)
{
    const Sandbox *sandbox = painter->sandbox;
    const Canvas *canvas = &sandbox->canvas;
    if (sandbox->flip.count > 0)
        picture_shade(picture, canvas_extent(canvas->liquid, LIQUID_EDGE), shade_liquid, painter);
    if (sand_total(&sandbox->sand) > 0)
        picture_shade(picture, canvas_extent(canvas->grains, GRAIN_EDGE), shade_grains, painter);
    for (int i = 0; i < RIGID_MOST_BODIES; i++) {
        painter->body = &sandbox->flip.rigid->bodies[i];
        if (painter->body->present)
            picture_shade(picture, painter->body->bounds, shade_body, painter);
    }
    picture_walls(picture, &sandbox->scenery);
    if (picture->shows_areas)
        picture_shade(picture, canvas_extent(sandbox->walls, 0), shade_walls, painter);
    if (picture->shows_outlines)
        draw_glyphs(painter, picture);
}

void sandbox_draw_materials(const void *state, Picture *picture)
{
    const Sandbox *sandbox = state;
    const Canvas *canvas = &sandbox->canvas;
    Painter painter = {sandbox};
    for (MaterialId id = 0; id < MATERIAL_COUNT; id++)
        for (int i = 0; i < SHADES; i++)
            painter.shades[id][i] =
                id == MATERIAL_WATER ? picture_tone_of(picture, &palette_water, i / (SHADES - 1.0f))
                                     : material_paint(id, i / (SHADES - 1.0f));
    canvas_survey(sandbox);
    if (sandbox->airborne) {
        const Box smoke = canvas_extent(canvas->smoke, SMOKE_FAINTEST / 2),
                  steam = canvas_extent(canvas->steam, SMOKE_FAINTEST / 2);
        picture_shade_soft(picture,
                           smoke.hi.x == 0   ? steam
                           : steam.hi.x == 0 ? smoke
                                             : boxes_join(smoke, steam),
                           shade_haze, &painter);
        picture_shade(picture, canvas_extent(canvas->flame, FLAME_FAINTEST), shade_flame, &painter);
    }
    props_draw_ropes(sandbox, picture);
    draw_matter(&painter, picture);
    props_draw(sandbox, picture);
}
