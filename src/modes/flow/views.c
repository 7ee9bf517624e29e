/* How flow looks. The scales are fixed, so that fading motion is seen to fade. */
#include "state.h"

/* clang-format off */
const Palette flow_palette = {
    "flow",
    .smooth = {{0, 0x000000}, {16, 0x08045c}, {48, 0x0820c0}, {84, 0x0078e8}, {125, 0x00c8e0},
               {165, 0x00ffc0}, {210, 0x90ffb0}, {255, 0xffffff}},
    .cube = {{0, 16}, {14, 17}, {28, 18}, {42, 19}, {56, 20}, {70, 26}, {90, 32}, {110, 38},
             {130, 44}, {150, 50}, {170, 49}, {190, 85}, {208, 121}, {226, 157}, {242, 194}, {255, 231}},
    .ansi = {{0, 0}, {25, 4}, {75, 12}, {120, 6}, {170, 14}, {255, 15}},
};
/* clang-format on */

static const float FULL_SPEED = 0.7f; /* heights a second */
static const float FULL_PRESSURE = 0.3f;
static const uint32_t LABEL_COLOR = 0x9e9e9e, RULE_COLOR = 0x444444;
static const float DARKEST = 0.08f; /* the part of the full scale that does not show */

/* From a part of the full speed to a tone. The curve lifts the slow, which is most of a ring's
 * life. */
static inline float brightness(float part)
{
    const float shown = maxf(part - DARKEST, 0) / (1 - DARKEST);
    return shown * 2.4f / (1 + 1.4f * shown);
}

/* Fills flow->speed with the speed's brightness. */
static Grid measure_speed(const Flow *flow)
{
    for (int y = 0; y < flow->speed.h; y++) {
        const float *u = grid_row(flow->fluid.u, y), *v = grid_row(flow->fluid.v, y);
        float *speed = grid_row(flow->speed, y);
        for (int x = 0; x < flow->speed.w; x++)
            speed[x] = brightness(vec2_length(vec2(u[x], v[x])) / FULL_SPEED);
    }
    return flow->speed;
}

static void finish(const Flow *flow, Picture *picture)
{
    picture_walls(picture, &flow->scenery);
    flow_text_draw(flow, picture, flow->world);
    picture->legend = (Legend){"speed", 0, FULL_SPEED};
}

/* A grid laid over part of the picture. */
typedef struct {
    Grid grid;
    Box where;
} Panel;

static float panel_value(const Panel *panel, Vec2 at)
{
    return grid_sample(panel->grid, box_unit(panel->where, at));
}

/* A small character needs a brighter colour than an area does. */
static Paint shade_speed(const void *context, const Picture *picture, Vec2 at)
{
    const float speed = panel_value(context, at), lift = picture->shows_areas ? 0 : 0.3f;
    Paint paint = picture_glow(picture, speed > 0 ? lerp(lift, 1, speed) : 0);
    paint.density = saturate(speed);
    return paint;
}

void flow_draw_speed(const void *state, Picture *picture)
{
    const Flow *flow = state;
    picture_shade(picture, flow->world, shade_speed, &(Panel){measure_speed(flow), flow->world});
    if (picture->backdrop)
        picture_field(picture->backdrop, flow->world, flow->speed, 2);
    finish(flow, picture);
}

static Paint shade_hue(const void *context, const Picture *picture, Vec2 at)
{
    const float speed = panel_value(context, at);
    /* Past the end of the palette it pales, so that a fresh ring is not one flat colour. */
    const Paint hue = paint_mix(picture_tone(picture, 1.05f * speed - 0.04f), paint_hex(0xffffff),
                                0.7f * saturate(3 * (speed - 1)));
    Paint paint = paint_fade(hue, saturate(speed / 0.1f));
    paint.density = saturate(speed);
    return paint;
}

void flow_draw_hue(const void *state, Picture *picture)
{
    const Flow *flow = state;
    picture_shade(picture, flow->world, shade_hue, &(Panel){measure_speed(flow), flow->world});
    finish(flow, picture);
}

static Paint shade_cool_speed(const void *context, const Picture *picture, Vec2 at)
{
    return picture_signed(picture, -saturate(panel_value(context, at)));
}

/* The square root shows the long skirt of a press as well as its peak. */
static Paint shade_pressure(const void *context, const Picture *picture, Vec2 at)
{
    const float pressure = panel_value(context, at) / FULL_PRESSURE;
    return picture_signed(picture, copysignf(maxf(sqrtf(fabsf(pressure)) - DARKEST, 0), pressure));
}

static void draw_panel(const Flow *flow, Picture *picture, Panel panel, Shader *shader,
                       const char *title)
{
    picture_shade(picture, panel.where, shader, &panel);
    Scenery squeezed = flow->scenery;
    squeezed.world = panel.where;
    picture_walls(picture, &squeezed);
    flow_text_draw(flow, picture, panel.where);
    for (int i = 0; title[i]; i++) {
        const Vec2 inset = {(i + 1.5f) * picture->cell.x, -picture->cell.y};
        const Vec2 at = vec2_add(box_point(panel.where, vec2(0, 1)), inset);
        picture_letter(picture, at, (uint8_t)title[i], paint_hex(LABEL_COLOR));
    }
}

void flow_draw_split(const void *state, Picture *picture)
{
    const Flow *flow = state;
    const Vec2 left = box_point(flow->world, vec2(0, 0.5f));
    const Vec2 right = box_point(flow->world, vec2(1, 0.5f));
    draw_panel(flow, picture, (Panel){measure_speed(flow), {left, flow->world.hi}},
               shade_cool_speed, "speed");
    draw_panel(flow, picture, (Panel){flow->fluid.pressure, {flow->world.lo, right}},
               shade_pressure, "pressure");
    picture_line(picture, left, right, paint_hex(RULE_COLOR));
    picture->legend = (Legend){"pressure", -FULL_PRESSURE, FULL_PRESSURE};
}

static Vec2 velocity_at(const Flow *flow, Vec2 at)
{
    const Vec2 unit = box_unit(flow->world, at);
    return vec2(grid_sample(flow->fluid.u, unit), grid_sample(flow->fluid.v, unit));
}

/* A piece of the streamline from `at`, brighter towards its head, and at most `longest`. */
static void draw_arrow(const Flow *flow, Picture *picture, Vec2 at, float longest)
{
    enum { PIECES = 4 };
    const float barb_angle = 2.5f, barb = 0.75f * picture->cell.y, still_tone = 0.2f;
    Vec2 velocity = velocity_at(flow, at);
    const float speed = saturate(brightness(vec2_length(velocity) / FULL_SPEED));
    const float length = longest * sqrtf(saturate(2 * speed));
    Paint paint = picture_tone(picture, still_tone);
    if (speed == 0) {
        picture_dot(picture, at, 0, paint);
        return;
    }
    Vec2 heading = {0};
    for (int i = 1; i <= PIECES; i++) {
        /* It ends at a wall, and where it meets an opposing stream. */
        if (vec2_length(velocity) < DARKEST * FULL_SPEED / 4 || vec2_dot(velocity, heading) < 0)
            return;
        heading = vec2_scale(velocity, 1 / vec2_length(velocity));
        const Vec2 next = vec2_add(at, vec2_scale(heading, length / PIECES));
        paint = picture_tone(picture, lerp(0.3f, 0.4f + speed, (float)i / PIECES));
        picture_line(picture, at, next, paint);
        at = next;
        velocity = velocity_at(flow, at);
    }
    if (length < 2.4f * barb)
        return;
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 back = vec2_rotate(vec2_scale(heading, barb), side * barb_angle);
        picture_line(picture, at, vec2_add(at, back), paint);
    }
}

void flow_draw_vectors(const void *state, Picture *picture)
{
    const Flow *flow = state;
    const Vec2 size = box_size(flow->world);
    const float gap = picture->cell.y * (picture->window.cells.h < 32 ? 2.5f : 3);
    const Size lattice = {(int)clampf(size.x / gap, 1, 200), (int)clampf(size.y / gap, 1, 200)};
    if (picture->backdrop)
        picture_field(picture->backdrop, flow->world, measure_speed(flow), 4);
    for (int y = 0; y < lattice.h; y++) {
        for (int x = 0; x < lattice.w; x++) {
            Vec2 at = cell_centre(flow->world, lattice, x, y);
            at.x += y % 2 ? gap / 4 : -gap / 4;
            draw_arrow(flow, picture, at, 1.15f * gap);
        }
    }
    finish(flow, picture);
}
