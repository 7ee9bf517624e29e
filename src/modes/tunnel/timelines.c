/* The tunnel mode's timelines: lines of markers that are released at intervals from a wire across a
 * duct, as in the hydrogen bubble method. The flow bends each line into the shape of the velocity
 * profile. */
#include "timelines.h"

static const float RELEASE_PERIOD = 0.55f; /* seconds */
/* A segment that is stretched beyond this fraction of the wire's length is not drawn. */
static const float MAX_SEGMENT_FRACTION = 0.15f;
static const float LINE_RADIUS_ROWS = 0.22f; /* of text */

/* The wire runs from wire.lo to wire.hi. The lines are kept in a ring buffer, and `age` is the
 * seconds since the newest was released. */
void tunnel_timelines_advance(Timelines *timelines, const Fluid *fluid, Box wire, float seconds)
{
    timelines->age += seconds;
    if (timelines->count == 0 || timelines->age >= RELEASE_PERIOD) {
        timelines->newest = timelines->count == 0 ? 0 : (timelines->newest + 1) % MAX_TIMELINES;
        timelines->count = min_int(timelines->count + 1, MAX_TIMELINES);
        timelines->age = 0;
        timelines->wire_length = vec2_distance(wire.lo, wire.hi);
        for (int i = 0; i < TIMELINE_MARKERS; i++)
            timelines->markers[timelines->newest][i] =
                vec2_lerp(wire.lo, wire.hi, (i + 0.5f) / TIMELINE_MARKERS);
    }
    /* The lines are contiguous, so one call moves them all. */
    fluid_advect_points(fluid, timelines->markers[0], timelines->count * TIMELINE_MARKERS, seconds);
}

/* Draws the parts of the lines that lie within `bounds`, less its last column of text. */
void tunnel_timelines_draw(const Timelines *timelines, Picture *picture, Box bounds)
{
    /* White and pale green, neither of which is in the smoke's palette. */
    /* In a light theme, a thin white line would not show. */
    const uint32_t colors[] = {picture_uses_theme_colors(picture) ? THEME_LIGHT_GREY : 0xffffff,
                               0x87ffaf};
    const Box inside = {bounds.lo, {bounds.hi.x - picture->cell_size.x, bounds.hi.y}};
    for (int index = 0; index < timelines->count; index++) {
        const Vec2 *line = timelines->markers[index];
        const Paint paint = paint_solid_hex(colors[index % COUNT(colors)]);
        for (int i = 0; i + 1 < TIMELINE_MARKERS; i++)
            if (box_contains(inside, line[i]) && box_contains(inside, line[i + 1]) &&
                vec2_distance(line[i], line[i + 1]) < MAX_SEGMENT_FRACTION * timelines->wire_length)
                picture_draw_capsule(picture, line[i], line[i + 1],
                                     LINE_RADIUS_ROWS * picture->cell_size.y, paint);
    }
}
