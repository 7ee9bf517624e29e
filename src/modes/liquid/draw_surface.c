/* What the liquid mode's water and pressure views share: a grid that says where the liquid is, and
 * the drawing of particles that are too sparse to show in that grid.
 *
 * The grid holds each solver cell's liquid fraction, which is 1 in the liquid and 0 in the air. The
 * surface is drawn where the fraction is WATER_EDGE_FRACTION. A bead is a particle that is drawn
 * as a disc of its own. */
#include "state.h"

#include "slosh/base/cpu.h"

/* The floater is the ball or block that some scenes put in the water. Its outermost quarter of a
 * cell counts as open, so that the water is drawn right up to it. for_empty_cell is the margin for
 * cells without sand, which in this mode is all of them. */
static const BodyMargin FLOATER_MARGIN = {.for_empty_cell = -0.25f};
static const float MIN_CLUMP_FRACTION = 0.22f; /* the liquid fraction of a few particles together */
enum { FEW_PARTICLES = 100 };                  /* fewer than this in all are each drawn as a bead */
static const float LARGE_BEAD_RADIUS = 0.4f;   /* rows of text */
static const float SMALL_BEAD_RADIUS = 0.2f;   /* rows of text */
static const float BEAD_LIFT = 0.7f; /* radii that a bead is raised by, to sit on its wall */

static void add_to_cell(Grid grid, int x, int y, float amount)
{
    grid_row(grid, clamp_int(y, 0, grid.h - 1))[clamp_int(x, 0, grid.w - 1)] += amount;
}

/* Sets scratch.non_solid_mask, which is 0 in walls and in the floater, and scratch.liquid_fraction.
 * The fraction is extended into the walls, so that no gap shows between them and the water. */
void liquid_prepare_view_grids(const Liquid *liquid)
{
    const Grid fractions = liquid->scratch.liquid_fraction;
    solid_cells_rasterize(liquid->scratch.solid_ids, &liquid->scene_map, liquid->flip.rigid,
                          /* sand */ NULL, FLOATER_MARGIN);
    solid_cells_find_open(liquid->scratch.non_solid_mask, liquid->scratch.solid_ids,
                          /* sand */ NULL);
    solid_cells_extrapolate(fractions, liquid->flip.liquid_fraction,
                            liquid->scratch.non_solid_mask);
    /* The particles after the solver's own are those that the autopilot holds in an artwork's
     * shape. The solver's fractions leave them out, so each is shared among its four nearest cells
     * here. */
    for (int i = liquid->flip.particle_count; i < liquid_particle_count(liquid); i++) {
        const Vec2 point = vec2_sub(liquid_particle(liquid, i).position, vec2(0.5f, 0.5f));
        const int x = floor_int(point.x), y = floor_int(point.y);
        const float right = (point.x - x) / FLIP_PARTICLES_PER_CELL,
                    left = 1.0f / FLIP_PARTICLES_PER_CELL - right;
        const float upper = point.y - y;
        add_to_cell(fractions, x, y, left * (1 - upper));
        add_to_cell(fractions, x + 1, y, right * (1 - upper));
        add_to_cell(fractions, x, y + 1, left * upper);
        add_to_cell(fractions, x + 1, y + 1, right * upper);
    }
}

HOT static bool is_dry_row(Grid fractions, int y)
{
    int wet = 0;
    for (int x = 0; x < fractions.w; x++)
        wet += grid_row(fractions, y)[x] > WATER_EDGE_FRACTION;
    return wet == 0;
}

/* Returns a box, in world heights, that has the tank's width and covers every wet row and one more
 * on each side. */
Box liquid_wet_bounds(const Liquid *liquid)
{
    const Grid fractions = liquid->scratch.liquid_fraction;
    int bottom_row = 0, end_row = fractions.h;
    while (end_row > 0 && is_dry_row(fractions, end_row - 1))
        end_row--;
    while (bottom_row < end_row && is_dry_row(fractions, bottom_row))
        bottom_row++;
    return (Box){{0, maxf((bottom_row - 1) / liquid->cells_per_height, 0)},
                 {liquid->world.hi.x, minf((end_row + 1) / liquid->cells_per_height, 1)}};
}

/* `point` is in cells. */
static bool is_next_to_surface(Grid fractions, Vec2 point)
{
    const int x = (int)point.x, y = (int)point.y;
    for (int row = max_int(y - 1, 0); row <= min_int(y + 1, fractions.h - 1); row++)
        for (int col = max_int(x - 1, 0); col <= min_int(x + 1, fractions.w - 1); col++)
            if (grid_row(fractions, row)[col] > WATER_EDGE_FRACTION)
                return true;
    return false;
}

/* Draws the particles that are not part of any surface, in the colours that the callback `paint`
 * gives. One that lies on a wall is drawn as a bead, since a film thinner than a cell would not
 * show, and so are all if there are few. Otherwise a clump is drawn as drops half a cell in radius,
 * and a lone particle as a point. */
void liquid_draw_drops(const Liquid *liquid, Picture *picture, DropPaint *paint)
{
    const Grid fractions = liquid->scratch.liquid_fraction;
    const Vec2 down = liquid_downward(liquid);
    const bool are_few = liquid_particle_count(liquid) < FEW_PARTICLES;
    const float bead_radius =
        maxf((are_few ? LARGE_BEAD_RADIUS : SMALL_BEAD_RADIUS) * picture->cell_size.y,
             0.5f / liquid->cells_per_height);
    for (int i = 0; i < liquid_particle_count(liquid); i++) {
        const Particle particle = liquid_particle(liquid, i);
        const float fraction =
            grid_row(fractions, (int)particle.position.y)[(int)particle.position.x];
        if (fraction > WATER_EDGE_FRACTION || is_next_to_surface(fractions, particle.position))
            continue;
        const Vec2 point = liquid_to_world(liquid, particle.position),
                   under = vec2_add(particle.position, down);
        const bool lies_on_wall = !liquid_is_clear_of_walls(liquid, under);
        if (are_few || lies_on_wall)
            picture_draw_disc(picture, vec2_sub(point, vec2_scale(down, BEAD_LIFT * bead_radius)),
                              bead_radius, paint(picture, &particle));
        else if (fraction > MIN_CLUMP_FRACTION)
            picture_draw_drop(picture, point, 0.5f / liquid->cells_per_height,
                              paint(picture, &particle));
        else
            picture_draw_point(picture, point, paint(picture, &particle));
    }
}
