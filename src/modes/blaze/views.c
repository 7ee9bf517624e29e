/* Blaze's pictures, from the back: the ground, smoke and flame, fuel, walls, embers and letters. */
#include "state.h"

static const float FULL_HEAT = 1.0f;
static const float FAINTEST_FLAME = 0.015f, FAINTEST_SMOKE = 0.05f;

/* clang-format off */
const Palette blaze_thermal_palette = {
    "thermal",
    .smooth = {{0, 0x000000}, {14, 0x08085c}, {48, 0x4808a4}, {92, 0xa81090}, {136, 0xec3848},
               {176, 0xff8410}, {216, 0xffd428}, {255, 0xffffe0}},
    .cube = {{0, 16}, {14, 17}, {30, 18}, {48, 55}, {70, 91}, {92, 126}, {114, 161}, {136, 197},
             {158, 202}, {178, 208}, {198, 214}, {218, 220}, {238, 228}, {255, 230}},
    .ansi = {{0, 0}, {35, 4}, {90, 5}, {140, 9}, {210, 11}, {255, 15}},
};
/* clang-format on */

static Paint from_ramp(const uint32_t *ramp, int count, float level)
{
    return paint_hex(ramp[(int)clampf(level * count, 0, count - 1)]);
}

/* It rises steeply from nothing, so that a flame has an edge, and only slowly nears white. */
static float flame_tone(float vapour)
{
    const float tone = 0.1f * smoothstep(0, 0.05f, vapour) + 0.78f * vapour, knee = 0.72f;
    return tone < knee ? tone : knee + 0.4f * (tone - knee) / (0.4f + tone - knee);
}

static Paint shade_gas(const void *context, const Picture *picture, Vec2 at)
{
    const Fluid *fluid = context;
    const Vec2 cell = {at.x / fluid->cell - 0.5f, at.y / fluid->cell - 0.5f};
    const float vapour = grid_lerp(fluid->scalars[GAS_VAPOUR].value, cell.x, cell.y);
    if (vapour > FAINTEST_FLAME)
        return picture_glow(picture, flame_tone(vapour));
    float soot = grid_lerp(fluid->scalars[GAS_SOOT].value, cell.x, cell.y);
    if (soot > FAINTEST_SMOKE) /* it shows as it cools, so it stands clear of the flame */
        soot *= smoothstep(0.6f, 0.15f, grid_lerp(fluid->scalars[GAS_HEAT].value, cell.x, cell.y));
    if (soot <= FAINTEST_SMOKE)
        return (Paint){0};
    /* In a few steps, so that drifting smoke changes few cells. */
    const float thickness = floorf(10 * sqrtf(soot - FAINTEST_SMOKE)) / 10;
    Paint smoke = paint_fade(paint_hex(0x808080), 0.22f + 0.8f * thickness);
    smoke.density *= 0.5f;
    return smoke;
}

typedef struct {
    const Blaze *blaze;
    const Bed *bed;
} BedView;

static Paint bark(float light)
{
    static const uint32_t ramp[] = {0x1c1c1c, 0x5f0000, 0x5f0000, 0x870000, 0xaf5f00};
    return from_ramp(ramp, COUNT(ramp), light);
}

/* Char, with cracks that glow and slowly breathe. */
static Paint burning_wood(const Blaze *blaze, const Picture *picture, const Tinder *tinder, Vec2 at)
{
    const Combustion *combustion = &blaze->combustion;
    const float crack = random_noise(combustion->seed, at.x / 0.05f, at.y / 0.02f);
    const float breath = random_noise(combustion->seed, at.x / 0.12f, 0.8 * combustion->time);
    const float age = 1 - tinder->left;
    const float glow =
        1.2f * (crack - 0.4f + 0.55f * sqrtf(age)) * (1 + breath) * minf(3 * tinder->shade, 1);
    Paint paint = glow > 0.12f ? picture_tone(picture, glow)
                               : bark(minf(1.1f * tinder->shade, maxf(1 - 4 * age, 0.55f)));
    paint.density = 0.2f + maxf(glow, 0);
    return paint;
}

static Paint unlit_paint(const Tinder *tinder, float speckle)
{
    static const uint32_t straw[] = {0x875f00, 0xaf8700, 0xd7af5f};
    static const uint32_t powder[] = {0x870000, 0xaf0000, 0xd70000, 0xff5f5f};
    switch (tinder->kind) {
    case FUEL_WOOD:
        return bark(0.2f + 1.2f * tinder->shade - 0.2f * speckle - 0.2f * tinder->warmth);
    case FUEL_STRAW:
        return from_ramp(straw, COUNT(straw), 0.25f + 0.75f * speckle - 0.6f * tinder->warmth);
    case FUEL_POWDER:
        return from_ramp(powder, COUNT(powder), tinder->shade + 0.1f);
    case FUEL_CORD:
        return paint_hex(speckle < 0.6f ? 0xaf875f : 0xd7af87);
    default:
        return paint_hex(0x3a3a3a);
    }
}

static Paint shade_fuel(const void *context, const Picture *picture, Vec2 at)
{
    const BedView *view = context;
    const Tinder *tinder = bed_under(view->bed, at);
    if (tinder->left == 0 || tinder->kind == FUEL_LETTER || tinder->kind == FUEL_PAPER)
        return (Paint){0};
    const float speckle = random_at(0, (uint32_t)(tinder - view->bed->cells), 0);
    const Placement *placed = &view->blaze->page.placed;
    const Rgb own =
        placed->points && view->bed == &view->blaze->stack ? placement_color(placed, at, 0) : 0;
    if (tinder->left == 1)
        return own ? paint_lit(paint_hex(own), 1 - 0.6f * tinder->warmth)
                   : unlit_paint(tinder, speckle);
    if (tinder->kind == FUEL_WOOD)
        return burning_wood(view->blaze, picture, tinder, at);
    const float flame = flame_tone(combustion_gas(&view->blaze->domain.fluid, GAS_VAPOUR, at));
    const float glow = minf(tinder->left / TINDER_SPENT, 1) * (0.2f + 0.2f * speckle);
    const float flash = tinder->kind == FUEL_CORD ? tinder->left + 0.2f : 0;
    return picture_glow(picture, maxf(maxf(flame, glow), flash));
}

/* A letter yellows as it warms, stands black in its flame, and then glows until it is gone. */
static Paint letter_paint(const Picture *picture, const Tinder *tinder, Mark mark, float flame)
{
    static const uint32_t scorch[] = {0xd0d0d0, 0xffd7af, 0xffaf5f, 0xff8700};
    if (flame > 0.3f)
        return paint_hex(0x5f0000);
    if (tinder->left == 1 && mark.color && tinder->warmth < 0.75f)
        return paint_hex(placement_mark_color(mark, 0));
    if (tinder->left == 1)
        return from_ramp(scorch, COUNT(scorch), tinder->warmth);
    return picture_tone(picture, 0.14f + 0.8f * minf(tinder->left / (2 * TINDER_SPENT), 1));
}

static void draw_letters(const Blaze *blaze, Picture *picture)
{
    const Bed *bed = &blaze->stack;
    for (int y = 0; y < bed->size.h; y++) {
        for (int x = 0; x < bed->size.w; x++) {
            const Tinder *tinder = bed_at(bed, x, y);
            if (tinder->left == 0 || !tinder->code)
                continue;
            const Vec2 at = cell_centre(bed->where, bed->size, x, y);
            const float flame = flame_tone(combustion_gas(&blaze->domain.fluid, GAS_VAPOUR, at));
            Mark mark = drawing_mark(blaze->page.placed.drawing, x, y);
            mark.behind = tinder->left < 1 ? SGR_DEFAULT : mark.behind;
            placement_draw_mark(picture, at, mark, letter_paint(picture, tinder, mark, flame));
        }
    }
}

static void draw_ember(const Blaze *blaze, Picture *picture, const Ember *ember)
{
    const float tone = 0.25f + 0.7f * ember->glow;
    const float flame = flame_tone(combustion_gas(&blaze->domain.fluid, GAS_VAPOUR, ember->at));
    const Paint paint = picture_tone(picture, tone);
    if (tone < flame + 0.15f)
        return;
    if (ember->code)
        picture_letter(picture, ember->at, ember->code, paint);
    else if (flame == 0 && (blaze->page.legible || bed_under(&blaze->stack, ember->at)->left == 0))
        picture_spark(picture, ember->at, ember->glow, paint);
    else
        picture_dot(picture, ember->at, 0, paint);
}

/* A pool of light on the ground, round the campfire. */
static Paint shade_ground(const void *context, const Picture *picture, Vec2 at)
{
    const Blaze *blaze = context;
    const Box stack = blaze->stack.where;
    const float size = box_size(stack).y;
    const Vec2 off = {(at.x - (stack.lo.x + stack.hi.x) / 2) / (1.65f * size),
                      (at.y - stack.lo.y - 0.04f * size) / (0.17f * size)};
    const float light = blaze->firelight * (1 - vec2_length(off));
    return picture_glow(picture, 0.2f * light);
}

static void draw_solids(const Blaze *blaze, Picture *picture)
{
    const BedView stack = {blaze, &blaze->stack}, strewn = {blaze, &blaze->strewn};
    if (!blaze->page.legible)
        picture_shade(picture, blaze->stack.where, shade_fuel, &stack);
    for (int i = 0; i < blaze->candle_count; i++)
        candle_draw(&blaze->candles[i].wax, picture);
    picture_shade(picture, blaze->strewn.where, shade_fuel, &strewn);
    for (int i = 0; i < blaze->mote_count; i++)
        picture_spark(picture, blaze->motes[i], 0, paint_hex(0xffffff));
    picture_walls(picture, &blaze->domain.scenery);
    for (int i = 0; i < blaze->embers.count; i++)
        draw_ember(blaze, picture, &blaze->embers.all[i]);
    if (blaze->page.legible)
        draw_letters(blaze, picture);
}

/* In the box, the palette's dark end is the cold wall, and not empty air. */
static Paint box_ramp(const Picture *picture, float share)
{
    Paint paint = picture_tone(picture, share);
    paint.density = share;
    return paint;
}

static void draw_heat(const Blaze *blaze, Picture *picture)
{
    const Fluid *fluid = &blaze->domain.fluid;
    Ramp *ramp = blaze_plan(blaze)->boxed ? box_ramp : picture_glow;
    picture_chart(picture, fluid->world, fluid->scalars[GAS_HEAT].value,
                  (Legend){"temperature", 0, FULL_HEAT, ramp});
}

double blaze_temperature_at(const void *state, Vec2 at)
{
    const Fluid *fluid = &((const Blaze *)state)->domain.fluid;
    return grid_sample(fluid->scalars[GAS_HEAT].value, box_unit(fluid->world, at));
}

void blaze_draw_flame(const void *state, Picture *picture)
{
    const Blaze *blaze = state;
    const Fluid *fluid = &blaze->domain.fluid;
    if (blaze_plan(blaze)->boxed) {
        draw_heat(blaze, picture);
    } else {
        if (blaze_plan(blaze)->camp)
            picture_shade(picture, box_sized(fluid->world.hi.x, 0.15f), shade_ground, blaze);
        picture_shade(picture, fluid->world, shade_gas, fluid);
    }
    draw_solids(blaze, picture);
}

void blaze_draw_temperature(const void *state, Picture *picture)
{
    draw_heat(state, picture);
    draw_solids(state, picture);
}
