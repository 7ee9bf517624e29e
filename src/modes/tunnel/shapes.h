/* The tunnel mode's model, which is the object under test, and the shapes that it can have. A shape
 * is a signed distance function in the model's local frame, negative inside. Lengths are in world
 * units unless they are said to be in chords. */
#ifndef SLOSH_MODES_TUNNEL_SHAPES_H
#define SLOSH_MODES_TUNNEL_SHAPES_H

#include "slosh/base/aerofoil.h"
#include "slosh/kit/placement.h"

typedef struct Model Model;

/* The two surfaces of a wing or a plate. The values are used as signs. */
enum { UPPER_SIDE = 1, LOWER_SIDE = -1 };
enum { NOT_NACA = -1 }; /* WingSection.naca when the section was not made from NACA digits */

typedef struct {
    float (*distance)(const Model *model, Vec2 point);
    Box (*bounds)(const Model *model);
    /* Only for a wing or a plate: returns a point on the surface. `along` runs from 0 at the
     * leading edge to 1 at the trailing edge. `side` is UPPER_SIDE or LOWER_SIDE. */
    Vec2 (*wing_or_plate_point)(const Model *model, float along, float side);
    bool is_cylinder;      /* it can spin, and its boundary layer is always laminar */
    bool is_streamlined;   /* a turbulent boundary layer keeps the flow attached to it */
    bool is_part_of_walls; /* it cannot be moved */
} ModelShape;

/* One element of a wing, such as the main aerofoil, a slat or a flap. Its local frame has the
 * leading edge at the origin and the trailing edge at x = 1. */
typedef struct {
    Vec2 leading_edge,
        chord_direction; /* the local frame's origin and unit x axis, in the section's frame */
    float chord;         /* as a fraction of the section's chord */
    Aerofoil aerofoil;
    Box sdf_bounds;   /* the outline's bounds, with a margin */
    Grid sdf;         /* the signed distance, sampled over sdf_bounds */
    Grid camber_line; /* one row: the height halfway between the surfaces, along the chord */
} WingElement;

/* A wing's cross-section, in chords from its foremost leading edge. The chord spans all the
 * elements. */
typedef struct {
    WingElement elements[MAX_AEROFOIL_ELEMENTS]; /* the main element is first */
    int element_count;
    int naca; /* the four digits that it was made from, or NOT_NACA */
    Box bounds;
    /* These describe the main element, in its own chords. The thickness and camber are the largest
     * along the chord, and the camber is negative if the element arches downward. */
    float thickness, camber, area;
    float max_thickness_x, max_camber_x;
} WingSection;

/* A model in the shape of an artwork. */
typedef struct {
    Placement placement; /* the artwork as laid out in the model's local frame */
    Box grid_bounds;     /* the artwork's bounds with a margin; the grids cover this */
    /* Parts below this, such as a car's wheels, are drawn but do not block the air. */
    float lowest_blocking_y;
    Grid silhouette;         /* 1 in the artwork and in the holes that it encloses, else 0 */
    Grid blurred_silhouette; /* `silhouette` after a box blur */
    int smoothing_cells;     /* the width of the blur */
} Cutout;

/* The object under test. The fluid's FluidBody.shape points to it. */
struct Model {
    const ModelShape *shape;
    /* The diameter, chord or height: the reference length of the Reynolds number and the force
     * coefficients. */
    float reference_length;
    float cell_size;          /* of the fluid's grid */
    float min_half_thickness; /* thinner parts are thickened to this, so that they do not leak */
    /* A wing's trailing edge has this limit in place of min_half_thickness. */
    float min_trailing_half_thickness;
    float throat_fraction; /* a venturi's narrowest width, as a fraction of the tunnel's height */
    Box bounds;

    /* Positions of the model's centre, which moves towards the target. */
    Vec2 start_position, target_position;
    Vec2 grab_offset;          /* from the pointer to the centre, during a drag */
    double arrow_pitch_offset; /* degrees that the arrow keys have added to the parameter `angle` */

    Grid unerased_mask; /* covers `bounds`: 0 where the user has erased the model, else 1 */
    bool is_partly_erased;
    Grid scratch; /* the same size as unerased_mask */

    WingSection wing;
    struct {
        float upper, lower;
    } separation_x; /* where the flow is made to separate, in chords from the leading edge */
    Cutout cutout;
};

extern const ModelShape tunnel_shape_cylinder, tunnel_shape_plate, tunnel_shape_wing,
    tunnel_shape_cutout, tunnel_shape_step, tunnel_shape_venturi;

/* Returns the signed distance to what is left of the model after the user's erasing. It serves as
 * FluidBody.distance. */
float tunnel_model_distance(const void *model, Vec2 point);
/* Given the signed distance from a point to the whole model, returns the distance to what is left
 * after the user's erasing. */
float tunnel_model_apply_carving(const Model *model, Vec2 point, float distance);

/* Allocates a section with the given number of elements. Check arena->failed. */
WingSection tunnel_wing_create(Arena *arena, int element_count);
/* `set` must have as many elements as the section was created with. */
void tunnel_wing_set_outline(WingSection *section, const AerofoilSet *set, int naca);
/* Returns the rearmost trailing edge in the model's frame, and sets `direction` to the unit vector
 * along the camber line there. */
Vec2 tunnel_wing_trailing_edge(const Model *model, Vec2 *direction);
/* Returns how firmly the flow is held to the wing's surface at a point in the model's frame: 1
 * upstream of the separation point, falling to 0 behind it. It serves as the fluid solver's
 * callback FluidBody.attachment, and `wing` is a Model. */
float tunnel_wing_attachment(const void *wing, Vec2 model_point);

/* Makes a model as large as the placed artwork, sampled on cells of side `cell_size`. Check
 * arena->failed. */
Cutout tunnel_cutout_create(Arena *arena, Placement placement, float cell_size);
/* Returns the signed distance to the whole artwork, including the parts below lowest_blocking_y. */
float tunnel_cutout_outline_distance(const Model *model, Vec2 point);

#endif
