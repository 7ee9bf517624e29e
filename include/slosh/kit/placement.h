/* Places an artwork (the user's text or image) in a mode's world. Short text becomes a headline,
 * set large in a font of pen strokes, and line art becomes lines. Block characters and images keep
 * their shapes and colours. Other text with words in it stays at one character per terminal cell,
 * if the mode can show that.
 *
 * In an artwork, "material" is whatever is neither blank nor a wall. Except in PLACEMENT_LETTERS,
 * it is rasterised into a stencil: an image of its coverage and colour. */
#ifndef SLOSH_KIT_PLACEMENT_H
#define SLOSH_KIT_PLACEMENT_H

#include "slosh/mode.h"

typedef enum {
    PLACEMENT_TILES,    /* each character fills its cell, or the part that its block shape covers */
    PLACEMENT_LINES,    /* each character becomes the line that it resembles */
    PLACEMENT_HEADLINE, /* the words are wrapped again, to fill the area */
    PLACEMENT_LETTERS,  /* one character per terminal cell */
} PlacementForm;

/* The Rgb that stands for "no colour of its own". A real colour is never black, since
 * placement_char_color brightens it. */
enum { PLACEMENT_NO_COLOR = 0 };

/* Where and how a mode wants an artwork placed. Lengths are in world units. */
typedef struct {
    Box area;               /* the artwork is fitted inside this */
    Box headline_area;      /* optional: replaces `area` for a headline */
    float vertical_align;   /* 0 for the bottom of the area, 1 for its top */
    float solver_cell_size; /* no line is made thinner than this */
    float line_width_scale; /* optional factor on lines' width; a headline ignores values under 1 */
    /* The part of the world that the window shows, which gives the size of a terminal cell. A mode
     * that cannot draw letters leaves it empty, and then never gets PLACEMENT_LETTERS. */
    Box window_box_for_letters;
} PlacementOptions;

typedef struct {
    const Artwork *artwork;
    PlacementForm form;
    Box bounds;        /* in the world; the mode may move it afterwards */
    Size stencil_size; /* in pixels; the stencil covers `bounds` */
    uint32_t *stencil; /* 0xRRGGBBAA, bottom row first; the colour may be PLACEMENT_NO_COLOR */
} Placement;

/* Chooses the artwork's form and position. The caller checks setup->arena->failed. */
Placement placement_create(const Setup *setup, const Artwork *artwork, PlacementOptions options);
/* Returns a placement of letters that covers exactly `bounds`. It allocates nothing. */
Placement placement_create_letters(const Artwork *artwork, Box bounds);

/* Returns the box that the user's strokes stay aligned with when the window is resized: the
 * artwork's bounds, or the world if there is no artwork or a pipe keeps changing it. */
static inline Box placement_stage(const Placement *placement, Box world)
{
    return placement->artwork && !placement->artwork->is_from_open_pipe ? placement->bounds : world;
}

/* Writes the artwork's walls and material into a scene map. */
void placement_write_to_scene_map(const Placement *placement, SceneMap *scene_map);
/* Returns the artwork's cell at a position. It is valid for tiles and letters. */
ArtworkCell placement_char_at(const Placement *placement, Vec2 position);
/* Returns how much material there is at a position, from 0 to 1. The material's edge is at 0.5. */
float placement_coverage(const Placement *placement, Vec2 position);
/* Returns the mean coverage over one cell of a scene map. */
float placement_cell_coverage(const Placement *placement, const SceneMap *scene_map, int x, int y);
/* Returns the artwork's colour at or near a position, or `fallback` where it has none. */
Rgb placement_color_at(const Placement *placement, Vec2 position, Rgb fallback);

/* Returns a cell's colour, brightened enough to show on a dark screen, or `fallback` if it has
 * none. */
Rgb placement_char_color(ArtworkCell cell, Rgb fallback);
/* Draws one character of an artwork, with its accents and its background colour. `box` is its place
 * in the world, which it fills in a zoomed picture. */
void placement_draw_char(Picture *picture, Box box, ArtworkCell cell, Paint paint);
/* Draws the material as a solid in the artwork's colours, wherever the scene map still has it.
 * Uncoloured parts get the `fallback` paint. */
void placement_draw(const Placement *placement, const SceneMap *scene_map, Picture *picture,
                    Paint fallback);

#endif
