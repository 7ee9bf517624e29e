/* Draws the sandbox mode's walls from their smooth surface, in the greys that the other modes'
 * walls have. Points are in the solvers' cells. The colours and proportions are chosen by eye. */
#include "world.h"

#include "slosh/kit/sampler.h"

static const float WALL_GREY = 0.42f, TOP_GREY = 0.62f;
static const float TOP_ROWS = 0.375f; /* the thickness of the paler top, in rows of text */
static const float MAX_TOP_THICKNESS = 2;
/* The thinnest wall has this radius. It is drawn wider if need be, to be half a row thick. */
static const float MIN_WALL_RADIUS = 0.71f;

typedef struct {
    const Sandbox *sandbox;
    float growth; /* how far beyond its surface a wall is drawn */
    float top_thickness;
    bool is_lit;
} SurfacePainter;

/* The shadow deepens inward from the surface. */
static Paint add_light(const Sandbox *sandbox, Paint paint, Vec2 point)
{
    const SampleQuad quad =
        quad_locate(sandbox->scene_map.size, vec2(point.x - 0.5f, point.y - 0.5f));
    const float shadow =
        0.5f * saturate(1 - 1.6f * quad_interpolate(quad, sandbox->view_grids.daylight));
    const float light = 0.6f * quad_interpolate(quad, sandbox->view_grids.firelight);
    const float grey = paint.r * (1 - minf(shadow + light, 1));
    paint.r = grey + light;
    paint.g = grey + 0.55f * light;
    paint.b = grey + 0.2f * light;
    return paint;
}

static Paint shade_wall(const void *context, const Picture *picture, Vec2 point)
{
    const SurfacePainter *painter = context;
    const Sandbox *sandbox = painter->sandbox;
    const float depth = painter->growth - sandbox_wall_distance(sandbox, point);
    const float coverage =
        picture->tile_raster ? saturate(0.5f + depth / picture->pixel_size.y) : (float)(depth > 0);
    if (coverage == 0)
        return (Paint){0};
    const bool is_top =
        depth < painter->top_thickness &&
        sandbox_wall_distance(sandbox, vec2(point.x, point.y + painter->top_thickness)) >
            painter->growth;
    const float grey = is_top ? TOP_GREY : WALL_GREY;
    const Paint paint = {grey, grey, grey, .alpha = 1, .density = PAINT_SOLID_DENSITY};
    return paint_fade(painter->is_lit ? add_light(sandbox, paint, point) : paint, coverage);
}

void sandbox_draw_walls(const Sandbox *sandbox, Picture *picture, bool is_lit)
{
    const SurfacePainter painter = {
        .sandbox = sandbox,
        .growth = clampf(picture->cell_size.y / 4 - MIN_WALL_RADIUS, RIGID_CONTACT_GAP / 2,
                         RIGID_DISTANCE_BAND - 1),
        .top_thickness = minf(TOP_ROWS * picture->cell_size.y, MAX_TOP_THICKNESS),
        .is_lit = is_lit};
    const Box bounds = box_expand(sandbox->wall_bounds, painter.growth + 1);
    if (box_size(sandbox->wall_bounds).x > 0)
        picture_shade(picture, box_intersection(sandbox->scene_map.world, bounds), shade_wall,
                      &painter);
}
