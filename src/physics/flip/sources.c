/* Adds and removes particles of the FLIP liquid: singly, and through taps and drains. Lengths are
 * in cells. A tap's particle_template holds the centre of the opening and the velocity of the jet.
 * A particle's user_value is a number for the caller, and does not affect the motion. */
#include "internal.h"

static const float PARTICLE_SPACING = 0.5f; /* cells between particles at rest */
static const float JITTER = 0.1f; /* cells; a perfectly regular pattern would shear into stripes */
static const float OPENING_MARGIN = 1; /* cells round a tap's opening in which liquid is pushed */
/* How many solver steps a drain's cells count as atmosphere. It is more than any caller takes
 * between two calls of flip_drain. */
enum { DRAIN_OPEN_STEPS = 24 };

/* Returns false if there is no room, or if the particle is in a wall or a body. */
bool flip_add(Flip *flip, Particle particle)
{
    const Vec2 point = particle.position;
    if (flip->particle_count == flip->particle_capacity || !flip_is_path_clear(flip, point, point))
        return false;
    if (flip->rigid && rigid_body_covering(flip->rigid, point) != RIGID_NONE)
        return false;
    flip->solver->has_other_kinds |= particle.kind != flip->main_kind;
    flip->particles[flip->particle_count++] = particle;
    return true;
}

/* Removes the particles within `radius` of the segment ab. */
void flip_remove(Flip *flip, Vec2 a, Vec2 b, float radius)
{
    for (int i = flip->particle_count - 1; i >= 0; i--)
        if (segment_distance(flip->particles[i].position, a, b) <= radius)
            flip->particles[i] = flip->particles[--flip->particle_count];
}

/* Picks the given fraction of all particles at random, and removes the picks that lie in the box.
 * The number of picks is rounded at random, so that even a tiny fraction is right on average. */
void flip_remove_fraction(Flip *flip, Box box, float fraction)
{
    Random *random = &flip->solver->random;
    const int tries =
        min_int((int)(fraction * flip->particle_count + random_unit(random)), flip->particle_count);
    for (int i = 0; i < tries; i++) {
        Particle *particle = &flip->particles[random_below(random, flip->particle_count)];
        if (box_contains(box, particle->position))
            *particle = flip->particles[--flip->particle_count];
    }
}

/* Gives the stream's velocity to any liquid in a tap's opening. Otherwise a jet would be smothered
 * by the liquid that falls back on it. */
static void push_liquid_in_opening(const Flip *flip, const FlipTap *tap)
{
    const float radius = tap->width / 2 + OPENING_MARGIN;
    for (Particle *particle = flip->particles; particle < flip->particles + flip->particle_count;
         particle++) {
        const Vec2 offset = vec2_sub(particle->position, tap->particle_template.position);
        if (vec2_dot(offset, offset) < radius * radius)
            particle->velocity = tap->particle_template.velocity;
    }
}

/* Emits a row of particles across the opening for each PARTICLE_SPACING of stream, and carries the
 * rest of the length over in unemitted_length. Returns how many particles it added. It adds none
 * once the tank holds `max_count`. */
int flip_pour(Flip *flip, FlipTap *tap, float seconds, int max_count)
{
    Random *random = &flip->solver->random;
    const float speed = vec2_length(tap->particle_template.velocity);
    if (!(speed * tap->width > 0))
        return 0;
    const Vec2 along = vec2_scale(tap->particle_template.velocity, 1 / speed),
               across = {-along.y, along.x};
    const int old_count = flip->particle_count, per_row = (int)ceilf(tap->width / PARTICLE_SPACING);
    push_liquid_in_opening(flip, tap);
    for (tap->unemitted_length += speed * seconds; tap->unemitted_length >= PARTICLE_SPACING;) {
        tap->unemitted_length -= PARTICLE_SPACING;
        for (int i = 0; i < per_row && flip->particle_count < max_count; i++) {
            const float side_offset = (i - (per_row - 1) / 2.0f) * PARTICLE_SPACING;
            Particle particle = tap->particle_template;
            particle.position =
                vec2_add(particle.position, vec2_scale(along, tap->unemitted_length));
            particle.position = vec2_add(particle.position, vec2_scale(across, side_offset));
            particle.position.x += random_between(random, -JITTER, JITTER);
            particle.position.y += random_between(random, -JITTER, JITTER);
            particle.user_value =
                tap->random_user_values ? random_unit(random) : particle.user_value;
            flip_add(flip, particle);
        }
    }
    return flip->particle_count - old_count;
}

void flip_open_to_air(const Flip *flip, Vec2 centre, float radius)
{
    const FlipSolver *solver = flip->solver;
    const Size size = flip->size;
    const CellRange range =
        cell_range_touching(box_sized(size.w, size.h), size, box_around(centre, centre, radius));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (vec2_distance(vec2(x + 0.5f, y + 0.5f), centre) <= radius)
                solver->air.drain_open_until[y * solver->stride + x] =
                    solver->step_count + DRAIN_OPEN_STEPS;
}

/* The hole that a drain leaves counts as atmosphere and not as a trapped bubble, so the liquid runs
 * in as it would through a real hole. Returns how many particles it removed. */
int flip_drain(Flip *flip, Vec2 centre, float radius)
{
    flip_open_to_air(flip, centre, radius);
    const int old_count = flip->particle_count;
    for (int i = old_count - 1; i >= 0; i--) {
        const Vec2 offset = vec2_sub(flip->particles[i].position, centre);
        if (vec2_dot(offset, offset) < radius * radius)
            flip->particles[i] = flip->particles[--flip->particle_count];
    }
    return old_count - flip->particle_count;
}
