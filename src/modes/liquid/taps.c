/* Liquid that comes and goes: the pour tool, the taps of a scene, and their drain. */
#include "state.h"

static const float FULLEST = 0.75f;   /* the part of the open cells at which pouring stops */
static const float DRAIN_RATE = 1.5f; /* pools a second, at the most */
static const float POOL_DRAG = 5;     /* per second */

/* Whatever liquid has come to lie in the mouth is blown out of it, or a jet would drown. */
static void clear_mouth(Liquid *liquid, Vec2 mouth, float radius, Vec2 velocity)
{
    const Flip *flip = &liquid->flip;
    for (Particle *particle = flip->particles; particle < flip->particles + flip->count;
         particle++) {
        const Vec2 offset = vec2_sub(particle->at, mouth);
        if (vec2_dot(offset, offset) < radius * radius)
            particle->velocity = velocity;
    }
}

bool liquid_spout(Liquid *liquid, Spout *spout, float flow)
{
    const int before = liquid->flip.count;
    const int limit = (int)(FULLEST * FLIP_PER_CELL * liquid->flip.room);
    const float speed = vec2_length(spout->velocity),
                width = spout->width * flow * (1 + spout->gush);
    if (speed * width == 0)
        return false;
    const Vec2 along = vec2_scale(spout->velocity, 1 / speed), across = {-along.y, along.x};
    const int abreast = (int)ceilf(width * liquid->scale / SPACING);
    const Vec2 mouth = liquid_to_cells(liquid, spout->at);
    spout->owed += speed * liquid->scale * (float)LIQUID_TICK;
    clear_mouth(liquid, mouth, width * liquid->scale / 2 + 1,
                liquid_to_cells(liquid, spout->velocity));
    while (spout->owed >= SPACING) {
        spout->owed -= SPACING;
        const Vec2 middle = vec2_add(mouth, vec2_scale(along, spout->owed));
        for (int i = 0; i < abreast && liquid->flip.count < limit; i++)
            liquid_add(liquid,
                       vec2_add(middle, vec2_scale(across, (i - (abreast - 1) / 2.0f) * SPACING)),
                       spout->velocity);
    }
    return liquid->flip.count > before;
}

/* How much of the open space in a box is liquid. */
static float share_filled(const Liquid *liquid, Box box)
{
    const Flip *flip = &liquid->flip;
    const Span span = span_touching(box_sized(flip->size.w, flip->size.h), flip->size, box);
    int open = 0, wet = 0;
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const bool is_open = scenery_at(&liquid->scenery, x, y) != STUFF_WALL;
            open += is_open;
            wet += is_open && grid_row(flip->fullness, y)[x] > FLIP_SURFACE;
        }
    }
    return (float)wet / max_int(open, 1);
}

/* Each half of the pool leaks in proportion to what stands just above the brim, but for the little
 * that a falling stream accounts for. The pool also takes up motion, as a deep one would. */
static bool drain(Liquid *liquid)
{
    Flip *flip = &liquid->flip;
    const int before = flip->count;
    const float brim = liquid->brim * liquid->scale, half = flip->size.w / 2.0f, stream = 0.05f;
    const float keep = expf(-POOL_DRAG * (float)LIQUID_TICK);
    for (Particle *particle = flip->particles; particle < flip->particles + before; particle++)
        if (particle->at.y < brim)
            particle->velocity = vec2_scale(particle->velocity, keep);
    for (int side = 0; side < 2; side++) {
        const float left = side * half, right = left + half;
        const float excess = share_filled(liquid, (Box){{left, brim}, {right, 1.5f * brim}});
        flip_thin(flip, (Box){{left, 0}, {right, brim}},
                  DRAIN_RATE * maxf(excess - stream, 0) * (float)LIQUID_TICK);
    }
    return flip->count < before;
}

bool liquid_plumb(Liquid *liquid)
{
    const float flow = liquid_param(liquid, FLOW);
    if (liquid->tap_count == 0 || flow == 0 || liquid->run.overturned)
        return false;
    bool flowed = drain(liquid);
    for (int i = 0; i < liquid->tap_count; i++)
        flowed |= liquid_spout(liquid, &liquid->taps[i], flow);
    return flowed;
}
