/* The flow mode's views. By default their colour scales are fixed, so that motion is seen to fade.
 * A colour map takes a `fraction` of the way along its scale, from 0 to 1. A ring is the circular
 * wave of speed that spreads from a press, and a node is a point of the solver's grid. Lengths are
 * in world heights. */
#include "state.h"

#include "slosh/base/cpu.h"

/* clang-format off */
/* Each stop is a tone from 0 to 255, and a colour: 0xRRGGBB in `rgb`, and a terminal's colour index
 * in the others. */
static const Palette flow_palette = {
    "flow",
    .rgb = {{0, 0x000000}, {14, 0x200870}, {44, 0x4028e0}, {84, 0x0878ff}, {125, 0x00c8f0},
            {165, 0x00ffc0}, {210, 0x90ffb0}, {255, 0xffffff}},
    .xterm256 = {{0, 16}, {14, 17}, {32, 18}, {46, 19}, {58, 26}, {70, 27}, {84, 33}, {106, 39},
                 {128, 45}, {150, 50}, {170, 49}, {190, 85}, {210, 121}, {234, 157}, {255, 231}},
    .ansi16 = {{0, 0}, {25, 4}, {75, 12}, {120, 6}, {170, 14}, {255, 15}},
};

const Palette flow_neon_palette = {
    "neon",
    .rgb = {{0, 0x000000}, {14, 0x200870}, {50, 0x6020e0}, {100, 0xb020f0}, {150, 0xff20a0},
            {195, 0xff5048}, {228, 0xffa870}, {255, 0xfff8e0}},
    .xterm256 = {{0, 16}, {14, 17}, {32, 55}, {56, 57}, {80, 93}, {104, 165}, {128, 199},
                 {150, 198}, {172, 197}, {196, 203}, {214, 209}, {232, 216}, {255, 230}},
    .ansi16 = {{0, 0}, {25, 4}, {80, 5}, {130, 13}, {180, 9}, {225, 11}, {255, 15}},
};
/* clang-format on */

static const float FULL_SCALE_SPEED = 0.7f;    /* world heights a second, at the top of the scale */
static const float FULL_SCALE_PRESSURE = 0.3f; /* at the ends of the scale */
static const uint32_t LABEL_COLOR = 0x9e9e9e, DIVIDER_COLOR = 0x444444;
static const float MIN_VISIBLE_FRACTION = 0.06f; /* of the full scale; anything less is black */
/* A node is on a wave's front if it is faster than the fluid this far ahead of it and behind it. */
static const float FRONT_DISTANCE = 0.06f;
static const float MAX_GLOW_TONE = 0.15f; /* of the glow behind the characters */

/* Maps a fraction of FULL_SCALE_SPEED to a tone. The curve brightens low speeds, since a ring is
 * slow for most of its life. */
static float speed_tone(float fraction)
{
    const float initial_slope = 2.1f;
    const float curvature = 1.1f; /* initial_slope - 1, so that 1 maps to 1 */
    const float shown = saturate((fraction - MIN_VISIBLE_FRACTION) / (1 - MIN_VISIBLE_FRACTION));
    return shown * initial_slope / (1 + curvature * shown);
}

static Paint area_color_map(const Picture *picture, float fraction)
{
    return picture_emissive_palette_paint(picture, speed_tone(fraction));
}

/* A small character needs a brighter colour than an area does. */
static Paint character_color_map(const Picture *picture, float fraction)
{
    const float min_tone = 0.15f;
    const float tone = speed_tone(fraction);
    Paint paint = picture_emissive_palette_paint(picture, tone > 0 ? lerp(min_tone, 1, tone) : 0);
    paint.density = tone;
    return paint;
}

static Paint hue_color_map(const Picture *picture, float fraction)
{
    const float opaque_tone = 0.1f; /* darker tones fade out */
    const float tone = speed_tone(fraction);
    Paint paint = paint_fade(picture_palette_paint(picture, tone), saturate(tone / opaque_tone));
    paint.density = tone;
    return paint;
}

/* The square root shows the weak pressure far from a source as well as the peak at its centre. */
static Paint pressure_color_map(const Picture *picture, float fraction)
{
    const float cutoff_scale = 1.5f; /* factor on MIN_VISIBLE_FRACTION */
    const float value = 2 * fraction - 1;
    return picture_signed_paint(
        picture,
        copysignf(maxf(sqrtf(fabsf(value)) - cutoff_scale * MIN_VISIBLE_FRACTION, 0), value));
}

/* Speed in the negative half of a palette that has a cool half and a warm one. */
static Paint cool_color_map(const Picture *picture, float fraction)
{
    return picture_signed_paint(picture, -speed_tone(fraction));
}

static Grid compute_speed(const Flow *flow)
{
    for (int y = 0; y < flow->speed.h; y++) {
        const float *u = grid_row(flow->fluid.u, y), *v = grid_row(flow->fluid.v, y);
        float *speed = grid_row(flow->speed, y);
        for (int x = 0; x < flow->speed.w; x++)
            speed[x] = vec2_length(vec2(u[x], v[x]));
    }
    return flow->speed;
}

static void set_speed_scale(const Flow *flow, Picture *picture)
{
    /* The speed is recorded in case the user has asked for the scale to fit the data. */
    picture_auto_range_add_grid(picture, compute_speed(flow), 1);
    picture_set_color_scale(picture, (Legend){"speed", 0, FULL_SCALE_SPEED, character_color_map});
}

static Vec2 velocity_at(const Flow *flow, Vec2 point)
{
    const Vec2 world_fraction = box_fraction(flow->world, point);
    return vec2(grid_sample(flow->fluid.u, world_fraction),
                grid_sample(flow->fluid.v, world_fraction));
}

static double speed_at(const void *state, Vec2 point)
{
    return vec2_length(velocity_at(state, point));
}

static inline float nearest_value(Grid grid, Vec2 grid_point)
{
    const float *row = grid_row(grid, (int)clampf(grid_point.y + 0.5f, 0, grid.h - 1));
    return row[(int)clampf(grid_point.x + 0.5f, 0, grid.w - 1)];
}

/* Computes the paint's density at each node. Off a wave's front it is char_density_per_tone times
 * the speed's tone, and on a front it is higher. If it followed the speed alone, a ring would look
 * like a blot. */
static void compute_char_densities(const Flow *flow, const Picture *picture)
{
    const float behind_weight = 0.4f; /* in the mean of the speeds ahead and behind */
    /* `excess` is the fraction of a node's speed by which it exceeds that mean. A front fades in
     * between these two values. */
    const float min_excess = 0.02f, full_excess = 0.25f;
    const float front_fade_in = 4;     /* fronts fade out below a tone of 1 / front_fade_in */
    const float front_density = 1.15f; /* of a character on a front at full speed */
    const float distance_in_nodes = FRONT_DISTANCE * flow->speed.h / flow->world.hi.y;
    const CellRange shown =
        picture_visible_cells(picture, flow->world, grid_size(flow->speed), /* margin */ 2);
    for (int y = shown.y0; y < shown.y1; y++) {
        const float *u = grid_row(flow->fluid.u, y), *v = grid_row(flow->fluid.v, y);
        float *density = grid_row(flow->char_density, y);
        for (int x = shown.x0; x < shown.x1; x++) {
            const float speed = grid_row(flow->speed, y)[x];
            const float tone = density[x] = speed_tone(picture_scale_fraction(picture, speed));
            if (tone == 0 || speed == 0)
                continue;
            const Vec2 offset = vec2_scale(vec2(u[x], v[x]), distance_in_nodes / speed);
            const Vec2 ahead = vec2_add(vec2(x, y), offset), behind = vec2_sub(vec2(x, y), offset);
            /* A wall ahead does not count as slower fluid. */
            const float speed_ahead = lerp(speed, nearest_value(flow->speed, ahead),
                                           nearest_value(flow->fluid.open_nodes, ahead));
            const float excess =
                1 - lerp(speed_ahead, nearest_value(flow->speed, behind), behind_weight) / speed;
            const float front_weight =
                smoothstep(min_excess, full_excess, excess) * saturate(front_fade_in * tone);
            density[x] =
                lerp(flow->char_density_per_tone * tone, front_density * sqrtf(tone), front_weight);
        }
    }
}

HOT static Paint shade_characters(const void *context, const Picture *picture, Vec2 point)
{
    const Flow *flow = context;
    const Vec2 world_fraction = box_fraction(flow->world, point);
    const float density = grid_sample(flow->char_density, world_fraction);
    if (density == 0)
        return (Paint){0};
    Paint paint = picture_value_paint(picture, grid_sample(flow->speed, world_fraction));
    paint.density = density;
    return paint;
}

/* A glow behind the characters, dim enough to leave them their contrast. */
HOT static Paint shade_background_glow(const void *context, const Picture *background_glow,
                                       Vec2 point)
{
    const Flow *flow = context;
    const float density = grid_sample(flow->char_density, box_fraction(flow->world, point));
    return picture_emissive_palette_paint(background_glow, MAX_GLOW_TONE * density * density);
}

/* Also computes the densities that shade_characters needs. Only glyph styles that show the fluid as
 * dots or single characters have a background glow. */
static void draw_background_glow(const Flow *flow, Picture *picture)
{
    compute_char_densities(flow, picture);
    if (picture->background_glow)
        picture_shade(picture->background_glow, flow->world, shade_background_glow, flow);
}

static void draw_speed(const void *state, Picture *picture)
{
    const Flow *flow = state;
    if (picture->style_fills_areas) {
        picture_draw_field(picture, flow->world, compute_speed(flow),
                           (Legend){"speed", 0, FULL_SCALE_SPEED, area_color_map});
    } else {
        set_speed_scale(flow, picture);
        draw_background_glow(flow, picture);
        /* The density is shown as round dots of three sizes. */
        picture->density_as_dots = true;
        picture_shade_smooth(picture, flow->world, shade_characters, flow);
    }
    flow_draw_obstacles(flow, picture);
}

static void draw_hue(const void *state, Picture *picture)
{
    const Flow *flow = state;
    picture_draw_field(picture, flow->world, compute_speed(flow),
                       (Legend){"speed", 0, FULL_SCALE_SPEED, hue_color_map});
    flow_draw_obstacles(flow, picture);
}

enum { PRESSURE_PANE, SPEED_PANE, PANE_COUNT };

static void draw_pane(const Flow *flow, Picture *picture, int pane, Grid field, Legend legend)
{
    picture_select_pane(picture, pane, PANE_COUNT);
    picture_draw_field(picture, flow->world, field, legend);
    flow_draw_obstacles(flow, picture);
    /* The label goes just inside the top left corner. */
    const Box shown = box_intersection(flow->world, picture->viewport.visible);
    const Vec2 corner = {shown.lo.x + 1.5f * picture->cell_size.x,
                         shown.hi.y - picture->cell_size.y};
    picture_draw_label(picture, corner, legend.name, paint_hex(LABEL_COLOR));
}

/* The legend shows the pressure, so any range that the user has set for the colour scale applies
 * only to the lower pane. */
static void draw_split(const void *state, Picture *picture)
{
    const Flow *flow = state;
    const ScaleRange range = picture->user_scale_range;
    picture->user_scale_range = (ScaleRange){RANGE_DEFAULT};
    draw_pane(flow, picture, SPEED_PANE, compute_speed(flow),
              (Legend){"speed", 0, FULL_SCALE_SPEED, cool_color_map});
    picture->user_scale_range = range;
    draw_pane(flow, picture, PRESSURE_PANE, flow->fluid.pressure,
              (Legend){"pressure", -FULL_SCALE_PRESSURE, FULL_SCALE_PRESSURE, pressure_color_map});
    picture_select_pane(picture, 0, 1);
    const Box shown = box_intersection(flow->world, picture->visible);
    picture_draw_line(picture, box_point(shown, vec2(0, 0.5f)), box_point(shown, vec2(1, 0.5f)),
                      paint_hex(DIVIDER_COLOR));
}

/* Draws the start of the streamline from `point`, coloured by the speed there. A slower flow has a
 * shorter arrow, and still fluid has a dot. */
static void draw_arrow(const Flow *flow, Picture *picture, Vec2 point, float max_length)
{
    const float length_gain = 2; /* the arrow has its full length from a tone of 1 / length_gain */
    enum { SEGMENTS = 3 };
    const float still_tone = 0.15f;
    Vec2 velocity = velocity_at(flow, point), heading = {0};
    Paint paint = picture_value_paint(picture, vec2_length(velocity));
    const float length = max_length * sqrtf(saturate(length_gain * paint.density));
    if (length == 0)
        picture_draw_disc(picture, point, 0, picture_palette_paint(picture, still_tone));
    paint.density = 1;
    const float min_speed = MIN_VISIBLE_FRACTION * picture->legend.hi / 4; /* well into the black */
    for (int i = 1; i <= SEGMENTS && length > 0; i++) {
        /* An arrow ends early at a wall, or where it meets an opposing stream. */
        if (vec2_length(velocity) < min_speed || vec2_dot(velocity, heading) < 0)
            return;
        heading = vec2_scale(velocity, 1 / vec2_length(velocity));
        const Vec2 next = vec2_add(point, vec2_scale(heading, length / SEGMENTS));
        picture_draw_line(picture, point, next, paint);
        if (i == SEGMENTS)
            picture_draw_arrow(picture, vec2_sub(next, vec2_scale(heading, length / 2)), next,
                               paint);
        point = next;
        velocity = velocity_at(flow, point);
    }
}

static void draw_vectors(const void *state, Picture *picture)
{
    const int tall_window_rows = 32;
    /* The rows of text between arrows, in a short window and in a tall one. */
    const float short_gap_rows = 2.5f, tall_gap_rows = 3;
    const float max_arrows_per_side = 200.0f * picture->zoom;
    const Flow *flow = state;
    const Vec2 size = box_size(flow->world);
    const float arrow_spacing =
        picture->cell_size.y *
        (picture->window.cells.h < tall_window_rows ? short_gap_rows : tall_gap_rows);
    const Size arrow_grid = {(int)clampf(size.x / arrow_spacing, 1, max_arrows_per_side),
                             (int)clampf(size.y / arrow_spacing, 1, max_arrows_per_side)};
    set_speed_scale(flow, picture);
    draw_background_glow(flow, picture);
    const int arrow_reach = 2; /* in cells of arrow_grid */
    const CellRange shown = picture_visible_cells(picture, flow->world, arrow_grid, arrow_reach);
    for (int y = shown.y0; y < shown.y1; y++) {
        for (int x = shown.x0; x < shown.x1; x++) {
            Vec2 point = cell_centre(flow->world, arrow_grid, x, y);
            point.x += y % 2 ? arrow_spacing / 4 : -arrow_spacing / 4; /* staggers alternate rows */
            draw_arrow(flow, picture, point, arrow_spacing);
        }
    }
    flow_draw_obstacles(flow, picture);
}

/* The columns are name, help, default glyph style, default palette and drawing function. value_at
 * or value_grid gives the quantity that the colours stand for. */
const View flow_views[] = {
    {"speed", "characters that grow and brighten with speed", STYLE_DENSITY, &flow_palette,
     draw_speed, .uses_scene_palette = true, .value_at = speed_at},
    {"hue", "speed as a rainbow", STYLE_FINE, &palette_rainbow, draw_hue, .value_at = speed_at},
    {"split", "speed above, pressure below; the mouse works in both", STYLE_FINE,
     &palette_diverging, draw_split, .pane_count = PANE_COUNT,
     .value_grid = MEMBER(Flow, fluid.pressure)},
    {"vectors", "arrows that bend with the flow", STYLE_BRAILLE, &flow_palette, draw_vectors,
     .uses_scene_palette = true, .value_at = speed_at},
    {"cells", "the solver's nodes and its rule; zoom in for numbers", STYLE_HALF,
     &palette_diverging, flow_draw_cells, .inspector = &flow_inspector},
};
