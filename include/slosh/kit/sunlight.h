/* How water looks from the side: its palette, and the sunlight under its surface. Rays refract at
 * the surface, so each wave crest focuses a shaft of light (a caustic). */
#ifndef SLOSH_KIT_SUNLIGHT_H
#define SLOSH_KIT_SUNLIGHT_H

#include "slosh/base/arena.h"
#include "slosh/render/picture.h"

/* The water is divided into this many vertical strips, each with one SurfacePoint. */
enum { SUNLIGHT_COLUMNS = 160 };

/* The water's surface at one x. */
typedef struct {
    float height, slope; /* its y in the world, and dy/dx */
    float foam;          /* from 0 to 1 */
} SurfacePoint;

static inline SurfacePoint surface_point_mix(SurfacePoint a, SurfacePoint b, float t)
{
    return (SurfacePoint){lerp(a.height, b.height, t), lerp(a.slope, b.slope, t),
                          lerp(a.foam, b.foam, t)};
}

typedef struct {
    Box bounds;            /* of the water, in the world */
    float world_height;    /* in the world's units; it sets how deep the light reaches */
    SurfacePoint *surface; /* one per column; the mode fills it in before sunlight_cast_rays */
    Grid tones;            /* the palette's tone, from 0 to 1, over `bounds` */
    Vec2 inv_cell_size;    /* columns and rows of `tones` per world unit */
} Sunlight;

/* This palette runs from deep water, through daylight at about two thirds, to foam. */
extern const Palette palette_water;

/* Returns the palette's tone at a depth in world heights. `focus` is 0 in plain daylight, nearly 1
 * in the brightest shaft, and negative between shafts. The curve is empirical. */
static inline float sunlight_tone(float depth, float focus)
{
    const float fade_depth = 0.3f, surface_tone = 0.66f;
    const float shaft_gain = 0.26f, deep_shaft_weight = 0.3f, daylight_shaft_weight = 2;
    const float light_left = fade_depth / (fade_depth + depth * (1 + depth / fade_depth));
    return surface_tone * light_left +
           shaft_gain * focus * (deep_shaft_weight + daylight_shaft_weight * light_left);
}

/* The caller checks arena->failed. */
Sunlight sunlight_create(Arena *arena, Box bounds, float world_height);
/* Returns the x of a column's centre. */
float sunlight_column_x(const Sunlight *light, int column);
/* Returns the height and slope to add at x, for ripples that are too fine for a solver. `clock` is
 * a time, which moves them along. */
SurfacePoint sunlight_ripples(const Sunlight *light, float x, double clock);
/* Computes light->tones from light->surface. `tilt` is the angle, in radians, by which the water's
 * box is turned on the screen, which changes the slant of the rays in it. */
void sunlight_cast_rays(const Sunlight *light, float tilt);
/* Returns the water's paint at a position, given the surface above it. A band under the surface is
 * brighter, and foam widens it. Above the surface the paint is transparent. */
Paint sunlight_paint(const Sunlight *light, const Picture *picture, SurfacePoint surface,
                     Vec2 position);

#endif
