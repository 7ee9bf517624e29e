/* Liquid that comes and goes: the pour tool, the taps of a scene, and their drain. */
#include "liquid.h"

static const float FULLEST = 0.75f; /* the part of the open cells at which pouring stops */
static const float DRAIN_RATE = 3;  /* pools a second, for each pool of excess */
static const float POOL_DRAG = 5;   /* per second */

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
    const float speed = vec2_length(spout->velocity), width = spout->width * flow;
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

/* In two dimensions a jet would dig a shallow pool out to the floor, so the pool takes up motion
 * as a deep one would. Each half of it leaks in proportion to what it holds above the brim. */
static bool drain(Liquid *liquid)
{
    Flip *flip = &liquid->flip;
    const int before = flip->count;
    const float brim = liquid->brim * liquid->scale, half = flip->size.w / 2.0f;
    const float keep = expf(-POOL_DRAG * (float)LIQUID_TICK);
    int held[2] = {0};
    for (int i = 0; i < flip->count; i++) {
        Particle *particle = &flip->particles[i];
        held[particle->at.x > half] += particle->at.y < 1.5f * brim;
        if (particle->at.y < brim)
            particle->velocity = vec2_scale(particle->velocity, keep);
    }
    for (int side = 0; side < 2; side++) {
        const float excess = held[side] / (FLIP_PER_CELL * half * brim) - 1;
        flip_thin(flip, (Box){{side * half, 0}, {(side + 1) * half, brim}},
                  DRAIN_RATE * maxf(excess, 0) * (float)LIQUID_TICK);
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
