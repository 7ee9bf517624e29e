/* Draws the sandbox mode's plants. Lengths are in cells, and are chosen by eye. */
#include "world.h"

static const float STEM_RADIUS = 0.55f, LEAF_RADIUS = 1.05f;
static const float MIN_RADIUS_ROWS = 0.16f; /* a terminal blurs a thinner line */
static const float STEM_LIGHTNESS = 0.35f, LEAF_LIGHTNESS = 0.72f;
/* As fractions of a flower's length. */
static const float PETAL_DISTANCE = 0.72f, PETAL_RADIUS = 0.55f, HEART_RADIUS = 0.5f;
enum { PETAL_COUNT = 5 };

static const struct {
    uint32_t petals, heart;
} FLOWERS[] = {{0xff5f87, 0xffffaf}, {0xffd700, 0x874800}, {0xffffff, 0xffaf00},
               {0xaf87ff, 0xffffd7}, {0xff5f30, 0x5f0000}, {0x5fafff, 0xffffff}};

static void draw_flower(Picture *picture, const Plant *plant, const PlantSegment *flower)
{
    const int variety = plant->variety % COUNT(FLOWERS);
    const bool is_fresh = flower->material == sandbox_materials[plant->seed].sprouts_into;
    const Paint withered = material_picture_paint(picture, flower->material, STEM_LIGHTNESS);
    const float size = flower->growth * flower->full_length;
    const Vec2 centre = vec2_lerp(flower->base, flower->tip, 0.5f);
    for (int i = 0; i < PETAL_COUNT && is_fresh; i++) {
        const float angle = PI_F / 2 + flower->angle + 2 * PI_F * i / PETAL_COUNT;
        picture_draw_disc(picture, vec2_add(centre, vec2_polar(PETAL_DISTANCE * size, angle)),
                          PETAL_RADIUS * size, paint_hex(FLOWERS[variety].petals));
    }
    picture_draw_disc(picture, centre, HEART_RADIUS * size,
                      is_fresh ? paint_hex(FLOWERS[variety].heart) : withered);
}

static void draw_segment(Picture *picture, const Plant *plant, const PlantSegment *segment)
{
    const float min_radius = MIN_RADIUS_ROWS * picture->cell_size.y;
    if (segment->organ == PLANT_FLOWER) {
        draw_flower(picture, plant, segment);
        return;
    }
    const bool is_leaf = segment->organ == PLANT_LEAF;
    const Paint paint = material_picture_paint(picture, segment->material,
                                               is_leaf ? LEAF_LIGHTNESS : STEM_LIGHTNESS);
    if (picture->style_draws_outlines) {
        picture_draw_line(picture, segment->base, segment->tip, paint);
        return;
    }
    picture_draw_capsule(picture, segment->base, segment->tip, maxf(STEM_RADIUS, min_radius),
                         paint);
    if (is_leaf)
        picture_draw_capsule(picture, vec2_lerp(segment->base, segment->tip, 0.45f),
                             vec2_lerp(segment->base, segment->tip, 0.75f),
                             LEAF_RADIUS * segment->growth, paint);
}

void sandbox_draw_plants(const Sandbox *sandbox, Picture *picture)
{
    const Garden *garden = &sandbox->garden;
    for (PlantOrgan organ = PLANT_STEM; organ <= PLANT_FLOWER; organ++)
        for (const Plant *plant = garden->plants; plant < garden->plants + garden->count; plant++)
            for (const PlantSegment *segment = plant->segments;
                 segment < plant->segments + plant->segment_count; segment++)
                if (segment->organ == organ && segment->material && segment->growth > 0)
                    draw_segment(picture, plant, segment);
}
