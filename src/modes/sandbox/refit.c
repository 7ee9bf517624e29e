/* After a resize. The cells keep their size, so everything only moves across with the stage. Where
 * the world has grown, the liquid and sand at its old sides go on. */
#include "parts.h"

typedef struct {
    const RigidBody *body;
    Vec2 shift;
} Moved;

static Texel sample_moved(const void *context, Vec2 at)
{
    const Moved *moved = context;
    return rigid_sample(moved->body, vec2_sub(at, moved->shift));
}

/* One that would stick out of a smaller world is pushed in. */
static int move_body(Sandbox *sandbox, const RigidBody *body, Vec2 shift)
{
    const Vec2 far = sandbox->scenery.world.hi;
    const Box box = body->bounds;
    shift = vec2(maxf(minf(shift.x, ceilf(far.x - box.hi.x)), floorf(-box.lo.x)),
                 maxf(minf(0, ceilf(far.y - box.hi.y)), floorf(-box.lo.y)));
    const int index = rigid_add(sandbox->flip.rigid,
                                box_around(vec2_add(box.lo, shift), vec2_add(box.hi, shift), 1),
                                sample_moved, &(Moved){body, shift});
    if (index != RIGID_NONE) {
        sandbox->flip.rigid->bodies[index].velocity = body->velocity;
        sandbox->flip.rigid->bodies[index].friction = body->friction;
    }
    return index;
}

static void move_ropes(Sandbox *sandbox, const Ropes *old, const int *bodies, Vec2 shift)
{
    Ropes *ropes = &sandbox->ropes;
    ropes_copy(ropes, old, shift);
    for (Rope *rope = ropes->all; rope < ropes->all + ropes->count; rope++) {
        for (int end = 0; end < 2; end++) {
            const int was = rope->ends[end].body;
            const int now = was < 0 ? was : bodies[was] == RIGID_NONE ? ROPE_FREE : bodies[was];
            ropes_tie(ropes, rope, end, sandbox->flip.rigid, now);
        }
    }
}

static void move_fittings(Sandbox *sandbox, const Sandbox *old, Vec2 shift)
{
    const Fittings *fittings = &old->fittings;
    for (int i = 0; i < fittings->pin_count; i++)
        fittings_add_pin(sandbox, vec2_add(fittings_pin_at(old, &fittings->pins[i]), shift));
    for (const Tap *tap = fittings->taps; tap < fittings->taps + fittings->tap_count; tap++)
        fittings_add_tap(sandbox, vec2_add(tap->spout.stream.at, shift), tap->aim);
    for (int i = 0; i < fittings->drain_count; i++)
        fittings_add_drain(sandbox, vec2_add(fittings->drains[i], shift));
}

static void move_sand(Sand *sand, const Sand *old, int shift)
{
    for (int y = 0; y < min_int(sand->size.h, old->size.h); y++) {
        for (int x = 0; x < sand->size.w; x++) {
            const uint8_t kind =
                old->cells[y * old->size.w + clamp_int(x - shift, 0, old->size.w - 1)];
            if (kind && !sand_lay(sand, x, y, kind))
                sand_add(sand, (Grain){sandbox_centre(x, y), .kind = kind});
        }
    }
    for (const Grain *grain = old->grains; grain < old->grains + old->count; grain++)
        sand_add(sand,
                 (Grain){vec2(grain->at.x + shift, grain->at.y), grain->velocity, grain->kind});
}

/* A new margin mirrors the liquid beside it. */
static void move_liquid(Flip *flip, const Flip *old, int shift)
{
    for (int i = 0; i < old->count; i++) {
        Particle particle = old->particles[i];
        const float x = particle.at.x, places[] = {x, -x, 2 * old->size.w - x};
        for (int copy = 0; copy < COUNT(places); copy++) {
            particle.at.x = places[copy] + shift;
            flip_add(flip, particle);
        }
    }
}

static void move_grid(Grid to, Grid from, int shift)
{
    for (int y = 0; y < min_int(to.h, from.h); y++)
        for (int x = max_int(shift, 0); x < min_int(to.w, from.w + shift); x++)
            grid_row(to, y)[x] = grid_row(from, y)[x - shift];
}

static void move_air(Sandbox *sandbox, const Sandbox *old, int shift)
{
    for (int gas = 0; gas < AIR_GASES; gas++)
        move_grid(sandbox->air.scalars[gas].value, old->air.scalars[gas].value, shift);
    move_grid(sandbox->air.u, old->air.u, shift);
    move_grid(sandbox->air.v, old->air.v, shift);
    move_grid(sandbox->climate.glow, old->climate.glow, shift);
    move_grid(sandbox->climate.flame, old->climate.flame, shift);
    sandbox->air.resets = old->air.resets;
    sandbox->combustion = old->combustion;
    sandbox->airborne = old->airborne;
    sandbox->climate.hot = old->climate.hot;
}

void sandbox_refit(void *state, const void *old_state)
{
    Sandbox *sandbox = state;
    const Sandbox *old = old_state;
    const Vec2 shift = {roundf(sandbox->stage.lo.x - old->stage.lo.x), 0};
    sandbox->refitting = false;
    sandbox->progress = old->progress;
    int bodies[RIGID_MOST_BODIES];
    for (int i = 0; i < RIGID_MOST_BODIES; i++) {
        const RigidBody *body = &old->flip.rigid->bodies[i];
        bodies[i] = body->present ? move_body(sandbox, body, shift) : RIGID_NONE;
    }
    move_fittings(sandbox, old, shift);
    move_ropes(sandbox, &old->ropes, bodies, shift);
    sandbox->scenery.changed = true;
    tools_catch_up(sandbox);
    move_sand(&sandbox->sand, &old->sand, (int)shift.x);
    ground_publish(sandbox);
    move_liquid(&sandbox->flip, &old->flip, (int)shift.x);
    move_air(sandbox, old, (int)shift.x);
    sandbox->charge_count = old->charge_count;
    for (int i = 0; i < old->charge_count; i++) {
        sandbox->charges[i] = old->charges[i];
        sandbox->charges[i].at.x += shift.x;
    }
    flip_survey(&sandbox->flip);
}
