/* Paints the brush at the pointer, or the line, box or disc that is being made, as wide as its mark
 * will be. A tool with Tool.draw_preview paints its own. */
#include "tool_preview.h"

#include "slosh/app/pointer_input.h"

enum { PREVIEW_COLOR = 0xff5fd7 }; /* a colour that fire, water and walls do not have */
/* A mark with a larger radius than this, in rows of text, is shown so that what lies under it can
 * be seen: a brush as a ring, and a shape in translucent paint. */
static const float MAX_OPAQUE_RADIUS_ROWS = 0.8f;
static const float TRANSLUCENT_OPACITY = 0.45f;

static bool is_wide(const Picture *picture, float radius)
{
    return radius > MAX_OPAQUE_RADIUS_ROWS * picture->cell_size.y;
}

/* The ring's outer edge is the edge of the mark. */
static void paint_outline(Picture *picture, Vec2 centre, float radius)
{
    picture_draw_ring(picture, centre, maxf(radius - picture->line_width / 2, 0), picture_draw_line,
                      paint_solid_hex(PREVIEW_COLOR));
}

static void paint_brush(Picture *picture, const Pointer *pointer)
{
    const float radius = pointer->brush_radii.y;
    if (is_wide(picture, radius))
        paint_outline(picture, pointer->position, radius);
    else
        picture_draw_disc(picture, pointer->position, radius, paint_solid_hex(PREVIEW_COLOR));
}

static void paint_mark(Picture *picture, Vec2 a, Vec2 b, float radius)
{
    const Paint paint = paint_solid_hex(PREVIEW_COLOR);
    /* The thinnest capsule would be too faint to follow. */
    if (radius < picture->cell_size.x / 3)
        picture_draw_line(picture, a, b, paint);
    else
        picture_draw_capsule(picture, a, b, radius,
                             paint_fade(paint, is_wide(picture, radius) ? TRANSLUCENT_OPACITY : 1));
}

typedef struct {
    Box box;
    float radius; /* of the mark round its sides */
    bool is_filled;
} BoxMark;

static Paint shade_box(const void *context, const Picture *picture, Vec2 position)
{
    (void)picture;
    const BoxMark *mark = context;
    const float distance = box_distance(mark->box, position);
    const bool is_marked = (mark->is_filled ? distance : fabsf(distance)) < mark->radius;
    return paint_fade(paint_solid_hex(PREVIEW_COLOR), is_marked ? TRANSLUCENT_OPACITY : 0);
}

/* Translucent paint goes on in one pass, or it would be denser where the sides overlap. */
static void paint_box(Picture *picture, Box box, float radius, bool is_filled)
{
    const Vec2 corners[] = {box.lo, {box.hi.x, box.lo.y}, box.hi, {box.lo.x, box.hi.y}};
    if (is_filled || is_wide(picture, radius))
        picture_shade(picture, box_expand(box, radius), shade_box,
                      &(BoxMark){box, radius, is_filled});
    for (int i = 0; i < COUNT(corners) && !is_wide(picture, radius); i++)
        paint_mark(picture, corners[i], corners[(i + 1) % COUNT(corners)], radius);
}

/* A filled disc ends at the pointer, but is no smaller than the brush. */
static void paint_disc(Picture *picture, Vec2 centre, Vec2 rim, float mark_radius, bool is_filled)
{
    const Paint paint = paint_solid_hex(PREVIEW_COLOR);
    const float radius = maxf(vec2_distance(centre, rim), mark_radius);
    if (is_filled)
        picture_draw_disc(picture, centre, radius, paint_fade(paint, TRANSLUCENT_OPACITY));
    paint_outline(picture, centre, radius);
}

/* What joins two points, such as a rope, does not take its width from the brush. */
static void paint_shape(Picture *picture, const Tool *tool, const Pointer *pointer)
{
    const float radius = tool->joins_two_points ? 0 : pointer->brush_radii.y;
    if (pointer->shape == SHAPE_BOX)
        paint_box(picture, box_around(pointer->previous, pointer->position, 0), radius,
                  pointer->is_filled);
    else if (pointer->shape == SHAPE_DISC)
        paint_disc(picture, pointer->previous, pointer->position, radius, pointer->is_filled);
    else
        paint_mark(picture, pointer->previous, pointer->position, radius);
}

static bool is_brush_size_shown(const Session *session)
{
    return session->notice_shows_brush && session_has_notice(session);
}

/* Whether the user is aiming. On a touch screen there is no pointer between taps. */
static bool has_visible_pointer(const Session *session)
{
    return session->mouse_is_hovering || session->keyboard_cursor.visible;
}

static Pointer make_pointer(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const FirstTap *tap = &session->first_tap;
    const Vec2 position = pointer_world_point(session).position;
    if (sim->button_down)
        return sim_stroke_preview(sim);
    if (tap->phase == TAP_NONE) {
        /* In a pause, a click that no tick has seen yet is still down. */
        const Pointer *click = &sim->controls.pointer;
        return click->down && !has_visible_pointer(session)
                   ? sim_click_preview(sim, click->tool, click->position)
                   : sim_click_preview(sim, sim->tool, position);
    }
    Pointer pointer =
        sim_click_preview(sim, sim_button_tool(sim, tap->is_right_button),
                          has_visible_pointer(session) ? position : tap->point.position);
    pointer.down = true;
    pointer.previous = tap->point.position;
    return pointer;
}

static void paint_in_pane(Picture *picture, const Session *session, const Pointer *pointer)
{
    const Sim *sim = session_const_sim(session);
    const Tool *tool = &sim->mode->tools[pointer->tool];
    /* In a view of the solver's cells, the brush would hide the one under the pointer. */
    const bool has_brush =
        !tool->hides_brush && !tool->joins_two_points && !sim_view(sim)->inspector;
    /* A freehand stroke shows itself as it is drawn, unless only its ends count. */
    const bool is_drawn_live = pointer->shape == SHAPE_FREEHAND && sim->button_down &&
                               !(tool->joins_two_points && tool->edit_kind == EDIT_FREEHAND);
    /* While time runs, a brush would only hide what a drag is doing. */
    const bool is_brush_wanted = !pointer->down || session->paused || has_visible_pointer(session);
    if (tool->draw_preview)
        tool->draw_preview(sim->state, pointer, picture);
    else if (pointer->down && !is_drawn_live)
        paint_shape(picture, tool, pointer);
    else if ((has_brush && is_brush_wanted) || is_brush_size_shown(session))
        paint_brush(picture, pointer);
}

void tool_preview_paint(Picture *picture, const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const Pointer pointer = make_pointer(session);
    const bool has_paused_click = session->paused && sim->controls.pointer.down;
    if (!pointer.down && !has_paused_click && !has_visible_pointer(session) &&
        !is_brush_size_shown(session))
        return;
    const int pane_count = sim_viewport(sim).pane_count;
    for (int pane = 0; pane < pane_count; pane++) {
        picture_select_pane(picture, pane, pane_count);
        paint_in_pane(picture, session, &pointer);
    }
    picture_select_pane(picture, 0, 1);
}
