/* Draws everything in the liquid mode's picture but the liquid: the tank's frame, the walls, the
 * floater (a beach ball or a block), the taps and drains, the stirring paddle and an arrow for
 * gravity. The picture is in world heights, and the floater's size and pose are in solver cells. */
#include "state.h"

static const uint32_t MARKER_COLOR = 0xffaf00, FRAME_COLOR = 0x9e9e9e;
/* The beach ball has three coloured panels, or six if its radius is over this many columns of
 * text. */
static const float MIN_RADIUS_FOR_SIX_PANELS = 3.8f;
static const float PLANK_WIDTH = 0.07f;       /* of the block, in world heights */
static const float FRAME_GAP_COLUMNS = 0.6f;  /* between the tank and its frame */
static const float PADDLE_RING_RADIUS = 0.7f; /* a fraction of the paddle's radius */

/* A glyph style with thin lines, such as braille, fills in only paint whose density marks it as a
 * solid body. */
static Paint body_paint(const Picture *picture, uint32_t color, float brightness)
{
    Paint paint = paint_scale_brightness(paint_hex(color), brightness);
    paint.density = picture->has_thin_lines ? PAINT_SOLID_DENSITY : 1;
    return paint;
}

static Paint shade_ball(const void *context, const Picture *picture, Vec2 point)
{
    static const uint32_t colors[] = {0xff0000, 0xffffff, 0xffd700};
    const Liquid *liquid = context;
    const RigidBody *ball = liquid_floater_body(liquid);
    const float radius = liquid->floater.size.x / 2;
    const Vec2 offset =
        vec2_scale(vec2_sub(liquid_to_cells(liquid, point), ball->pose.position), 1 / radius);
    if (vec2_dot(offset, offset) > 1)
        return (Paint){0};
    const Vec2 local = rigid_inv_rotate(offset, ball->pose.rotation);
    const int panel_count =
        COUNT(colors) *
        (radius > MIN_RADIUS_FOR_SIX_PANELS * picture->cell_size.x * liquid->cells_per_height ? 2
                                                                                              : 1);
    const int panel =
        (int)((atan2f(local.y, local.x) / (2 * PI_F) + 1) * panel_count) % COUNT(colors);
    /* The ball darkens with the distance from a highlight at its upper left, in radii of the
     * ball. */
    const Vec2 highlight = {-0.35f, 0.4f};
    const float shadow_start = 0.7f, shadow_full = 1.6f, max_darkening = 0.35f;
    const float shadow = smoothstep(shadow_start, shadow_full, vec2_distance(offset, highlight));
    return body_paint(picture, colors[panel], 1 - max_darkening * shadow);
}

/* The block looks like cork, pine, oak or iron, according to its density over that of the
 * liquid. */
typedef struct {
    float max_density;
    uint32_t plank_colors[2], rim_color; /* the planks alternate */
} BlockLook;

static const BlockLook BLOCK_LOOKS[] = {{0.3f, {0xffd787, 0xd7af5f}, 0xaf875f},
                                        {0.7f, {0xffaf5f, 0xd78700}, 0xaf5f00},
                                        {1, {0xd78700, 0xaf5f00}, 0x875f00},
                                        {INFINITY, {0xafafd7, 0x8787af}, 0x5f5f87}};
/* In a theme's colours, all wood is yellow, with some red mixed into the planks. */
static const BlockLook THEME_BLOCK_LOOKS[] = {
    {1, {0xcd8c00, 0xcd7000}, THEME_YELLOW},
    {INFINITY, {THEME_LIGHT_GREY, THEME_LIGHT_GREY}, THEME_DARK_GREY}};

static Paint shade_block(const void *context, const Picture *picture, Vec2 point)
{
    const Liquid *liquid = context;
    const RigidBody *block = liquid_floater_body(liquid);
    const Vec2 local = vec2_sub(rigid_tank_to_local(block, liquid_to_cells(liquid, point)),
                                block->local_centre_of_mass);
    const Vec2 half_size = vec2_scale(liquid->floater.size, 0.5f);
    const float distance_inside = minf(half_size.x - fabsf(local.x), half_size.y - fabsf(local.y));
    /* The block is drawn larger by the gap that the solver keeps round it, so that it seems to
     * touch what it rests on. */
    if (distance_inside < -RIGID_CONTACT_GAP)
        return (Paint){0};
    const BlockLook *look = picture_uses_theme_colors(picture) ? THEME_BLOCK_LOOKS : BLOCK_LOOKS;
    while (liquid_param(liquid, DENSITY_PARAM) > look->max_density)
        look++;
    const float plank_width = PLANK_WIDTH * liquid->cells_per_height;
    const int plank_count = max_int((int)lroundf(2 * half_size.y / plank_width), 1);
    const float rim_width = plank_width / 3, full_brightness = 1;
    if (distance_inside < rim_width)
        return body_paint(picture, look->rim_color, full_brightness);
    const int plank = (int)((local.y + half_size.y) / (2 * half_size.y) * plank_count);
    return body_paint(picture, look->plank_colors[plank % 2], full_brightness);
}

static void draw_floater(const Liquid *liquid, Picture *picture)
{
    const RigidBody *body = liquid_floater_body(liquid);
    if (body)
        picture_shade(picture,
                      box_around(liquid_to_world(liquid, body->bounds.lo),
                                 liquid_to_world(liquid, body->bounds.hi),
                                 RIGID_CONTACT_GAP / liquid->cells_per_height),
                      liquid->floater.kind == FLOATER_BALL ? shade_ball : shade_block, liquid);
}

/* Draws an arrow in the top left corner of what is in view, unless gravity points nearly straight
 * down. */
static void draw_gravity(Box world, Picture *picture, Vec2 gravity)
{
    const float strength = vec2_length(gravity), min_upright_cosine = 0.99f;
    if (-gravity.y >= min_upright_cosine * strength)
        return;
    /* The arrow's offset from the corner and its half length are in world heights when unzoomed. */
    const Vec2 offset = {0.1f, -0.12f},
               half = vec2_scale(gravity, 0.08f / picture->zoom / strength);
    const Vec2 corner = box_point(box_intersection(world, picture->visible), vec2(0, 1));
    const Vec2 centre = vec2_add(corner, vec2_scale(offset, 1.0f / picture->zoom));
    picture_draw_arrow(picture, vec2_sub(centre, half), vec2_add(centre, half),
                       paint_hex(MARKER_COLOR));
}

/* Draws the sides of the frame that are in view. There are some only where the window is not the
 * tank's shape. */
static void draw_frame(Box world, Picture *picture)
{
    const Box outside = box_around(world.lo, world.hi, FRAME_GAP_COLUMNS * picture->cell_size.x);
    const Vec2 corners[4] = {
        outside.lo, {outside.hi.x, outside.lo.y}, outside.hi, {outside.lo.x, outside.hi.y}};
    const Box unzoomed = picture_visible_box(picture->window, world);
    for (int side = 0; side < 4; side++)
        if (box_contains(unzoomed, vec2_lerp(corners[side], corners[(side + 1) % 4], 0.5f)))
            picture_draw_line(picture, corners[side], corners[(side + 1) % 4],
                              paint_hex(FRAME_COLOR));
}

void liquid_draw_tank(const Liquid *liquid, Picture *picture)
{
    enum { RING_DOTS = 12 }; /* the paddle is shown as a ring of dots */
    draw_frame(liquid->world, picture);
    /* The autopilot may hold the liquid still in an artwork's shape. If the artwork has colours,
     * the held part is drawn in them. */
    liquid_draw_held_colors(liquid, picture);
    if (liquid->scene->draw)
        liquid->scene->draw(liquid, picture);
    else
        picture_draw_walls(picture, &liquid->scene_map);
    liquid_draw_nozzles(liquid, picture);
    draw_floater(liquid, picture);
    plumbing_draw(&liquid->plumbing, picture);
    /* visible_paddle is the disc that stirred the liquid in the last tick. Its radius is 0 if there
     * was none. */
    for (int dot = 0; dot < RING_DOTS && liquid->visible_paddle.radius > 0; dot++) {
        const Vec2 offset = vec2_polar(PADDLE_RING_RADIUS * liquid->visible_paddle.radius,
                                       2 * PI_F * dot / RING_DOTS);
        picture_draw_disc(picture, vec2_add(liquid->visible_paddle.position, offset),
                          SMALLEST_DISC_RADIUS, paint_hex(MARKER_COLOR));
    }
    draw_gravity(liquid->world, picture, liquid->run_state.gravity);
}
