/* The user's artwork in the flow mode, where it is an obstacle to the fluid. */
#include "state.h"

static const Rgb DEFAULT_ARTWORK_COLOR = 0xffaf00;
/* The least width of an artwork's lines, in rows of text. The flow mode's views may have only two
 * pixels to a row, and a line must not fall between them. */
static const float MIN_LINE_WIDTH_ROWS = 0.62f;

void flow_init_artwork(void *state, const Setup *setup)
{
    Flow *flow = state;
    const Box world = flow->world;
    /* Margins are fractions of the world's size. An artwork with walls is a container for the
     * fluid. Any other artwork stands in the fluid, and so needs more room round it. */
    const Vec2 margin = setup->artwork->has_walls ? vec2(0.08f, 0.12f) : vec2(0.1f, 0.22f);
    const PlacementOptions options = {
        .area = {box_point(world, margin), box_point(world, vec2_sub(vec2(1, 1), margin))},
        /* A headline is short text that is set in a large font. It gets this area instead. */
        .headline_area = {box_point(world, vec2(0.06f, 0.07f)),
                          box_point(world, vec2(0.94f, 0.93f))},
        .vertical_align = 0.5f,    /* midway up the area */
        .line_width_scale = 0.65f, /* a factor on the usual width of lines */
        /* No line is made thinner than this. */
        .solver_cell_size = box_size(world).y * maxf(1.0f / flow->scene_map.size.h,
                                                     MIN_LINE_WIDTH_ROWS / setup->window.cells.h),
        /* The window's box lets text be shown as it is, at one letter to a terminal cell. An
         * artwork of walls alone gets an empty box instead, so that it is always scaled to fit the
         * area. */
        .window_box_for_letters = setup->artwork->has_material ? world : box_sized(0, 0)};
    flow->placement = placement_create(setup, setup->artwork, options);
    if (!setup->arena->failed)
        placement_write_to_scene_map(&flow->placement, &flow->scene_map);
}

/* Draws the walls and the artwork. */
void flow_draw_obstacles(const Flow *flow, Picture *picture)
{
    picture_draw_walls(picture, &flow->scene_map);
    if (flow->placement.artwork)
        placement_draw(&flow->placement, &flow->scene_map, picture,
                       paint_hex(DEFAULT_ARTWORK_COLOR));
}
