/* Pins, taps and drains. */
#include "parts.h"

static const float PIN_REACH = 2;       /* cells from a body, for a pin to take hold of it */
static const float HINGE_REACH = 1.5f;  /* and from each of two, for it to join them */
static const float HANDLE_REACH = 3.5f; /* from the middle of a tap or a drain, to be on it */
static const float TAP_SPEED = 0.5f;    /* heights a second */

static bool has_room(const Sandbox *sandbox, int count, int most, const char *notice)
{
    if (count == most)
        *sandbox->notice = notice;
    return count < most;
}

Vec2 fittings_pin_at(const Sandbox *sandbox, const Pin *pin)
{
    return pin->joint == RIGID_NONE ? pin->at : rigid_joint_end(sandbox->flip.rigid, pin->joint, 1);
}

static void fasten(Sandbox *sandbox, Pin *pin, float reach)
{
    Rigid *rigid = sandbox->flip.rigid;
    const int body = rigid_body_at(rigid, pin->at, reach, RIGID_NONE);
    if (body == RIGID_NONE)
        return;
    const int other = rigid_body_at(rigid, pin->at, HINGE_REACH, body);
    pin->hinge = other != RIGID_NONE;
    pin->joint = rigid_pin(rigid, body, other, pin->at);
}

bool fittings_add_pin(Sandbox *sandbox, Vec2 at)
{
    Fittings *fittings = &sandbox->fittings;
    if (!has_room(sandbox, fittings->pin_count, MOST_PINS, "48 pins is the limit: erase one"))
        return false;
    Pin *pin = &fittings->pins[fittings->pin_count++];
    *pin = (Pin){box_clamp(sandbox->scenery.world, at), RIGID_NONE};
    fasten(sandbox, pin, PIN_REACH);
    return true;
}

static Vec2 inside(const Sandbox *sandbox, Vec2 at)
{
    const Box world = sandbox->scenery.world;
    return box_clamp(box_around(world.lo, world.hi, -1), at);
}

/* The nearest place that is clear of walls and bodies, so that a tap set on one can run. */
static Vec2 in_the_open(const Sandbox *sandbox, Vec2 at)
{
    enum { WAYS = 8, RINGS = 12 };
    for (int i = WAYS - 1; i < WAYS * RINGS; i++) {
        const int ring = i / WAYS;
        const Vec2 place =
            inside(sandbox, vec2_add(at, vec2_rotate(vec2(0, -ring), 2 * PI_F * i / WAYS)));
        if (sandbox_sample(sandbox->walls, place) == 0 &&
            rigid_body_at(sandbox->flip.rigid, place, 1, RIGID_NONE) == RIGID_NONE)
            return place;
    }
    return inside(sandbox, at);
}

bool fittings_add_tap(Sandbox *sandbox, Vec2 at, Vec2 aim)
{
    Fittings *fittings = &sandbox->fittings;
    if (!has_room(sandbox, fittings->tap_count, MOST_TAPS, "16 taps is the limit: erase one"))
        return false;
    fittings->taps[fittings->tap_count++] = (Tap){aim, {.stream.at = in_the_open(sandbox, at)}};
    return true;
}

bool fittings_add_drain(Sandbox *sandbox, Vec2 at)
{
    Fittings *fittings = &sandbox->fittings;
    if (!has_room(sandbox, fittings->drain_count, MOST_DRAINS, "32 drains is the limit: erase one"))
        return false;
    fittings->drains[fittings->drain_count++] = inside(sandbox, at);
    return true;
}

Tap *fittings_tap_at(Sandbox *sandbox, Vec2 at)
{
    Fittings *fittings = &sandbox->fittings;
    for (Tap *tap = fittings->taps; tap < fittings->taps + fittings->tap_count; tap++)
        if (vec2_distance(vec2_sub(tap->spout.stream.at, vec2_scale(tap->aim, 2)), at) <
            HANDLE_REACH)
            return tap;
    return NULL;
}

Vec2 *fittings_place_at(Sandbox *sandbox, Vec2 at)
{
    Fittings *fittings = &sandbox->fittings;
    for (Vec2 *drain = fittings->drains; drain < fittings->drains + fittings->drain_count; drain++)
        if (vec2_distance(*drain, at) < HANDLE_REACH)
            return drain;
    Tap *tap = fittings_tap_at(sandbox, at);
    return tap ? &tap->spout.stream.at : NULL;
}

void fittings_move(const Sandbox *sandbox, Vec2 *place, Vec2 to)
{
    *place = in_the_open(sandbox, to);
}

void fittings_note_pins(Sandbox *sandbox)
{
    Fittings *fittings = &sandbox->fittings;
    for (Pin *pin = fittings->pins; pin < fittings->pins + fittings->pin_count; pin++)
        pin->at = fittings_pin_at(sandbox, pin);
}

void fittings_mend_pins(Sandbox *sandbox, const Box *made)
{
    Fittings *fittings = &sandbox->fittings;
    for (Pin *pin = fittings->pins; pin < fittings->pins + fittings->pin_count; pin++)
        if (pin->joint != RIGID_NONE && sandbox->flip.rigid->joints[pin->joint].kind == JOINT_NONE)
            pin->joint = RIGID_NONE;
    for (int i = fittings->pin_count - 1; i >= 0; i--) {
        Pin *pin = &fittings->pins[i];
        const bool was_hinge = pin->hinge;
        if (pin->joint == RIGID_NONE && made && box_contains(*made, pin->at))
            fasten(sandbox, pin, 1);
        if (!was_hinge || (pin->hinge && pin->joint != RIGID_NONE))
            continue;
        if (pin->joint != RIGID_NONE) /* its two bodies have become one */
            rigid_release(sandbox->flip.rigid, pin->joint);
        *pin = fittings->pins[--fittings->pin_count];
    }
}

static bool pull_pins(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    Fittings *fittings = &sandbox->fittings;
    const int before = fittings->pin_count;
    for (int i = before - 1; i >= 0; i--) {
        Pin *pin = &fittings->pins[i];
        if (segment_distance(fittings_pin_at(sandbox, pin), from, to) > radius)
            continue;
        if (pin->joint != RIGID_NONE)
            rigid_release(sandbox->flip.rigid, pin->joint);
        *pin = fittings->pins[--fittings->pin_count];
    }
    return fittings->pin_count < before;
}

bool fittings_pull_pin(Sandbox *sandbox, Vec2 at)
{
    return pull_pins(sandbox, at, at, PIN_REACH);
}

void fittings_erase(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    Fittings *fittings = &sandbox->fittings;
    radius += 1;
    pull_pins(sandbox, from, to, radius);
    for (int i = fittings->tap_count - 1; i >= 0; i--)
        if (segment_distance(fittings->taps[i].spout.stream.at, from, to) <= radius + 1)
            fittings->taps[i] = fittings->taps[--fittings->tap_count];
    for (int i = fittings->drain_count - 1; i >= 0; i--)
        if (segment_distance(fittings->drains[i], from, to) <= radius + 1)
            fittings->drains[i] = fittings->drains[--fittings->drain_count];
}

bool fittings_run(Sandbox *sandbox, float dt)
{
    Fittings *fittings = &sandbox->fittings;
    const float flow = sandbox_param(sandbox, FLOW);
    bool flowed = false;
    for (Tap *tap = fittings->taps; flow > 0 && tap < fittings->taps + fittings->tap_count; tap++) {
        tap->spout.width = TAP_WIDTH * sqrtf(flow);
        tap->spout.stream.velocity = vec2_scale(tap->aim, TAP_SPEED * sqrtf(flow) * sandbox->scale);
        flowed |= flip_pour(&sandbox->flip, &tap->spout, dt, loose_liquid_limit(sandbox)) > 0;
    }
    if (flowed && sandbox->flip.count >= loose_liquid_limit(sandbox))
        *sandbox->notice = "full: the taps have stopped";
    for (int i = 0; i < fittings->drain_count; i++) {
        const Vec2 at = fittings->drains[i];
        flip_drain(&sandbox->flip, at, DRAIN_RADIUS);
        loose_take_grains(sandbox, at, at, DRAIN_RADIUS);
    }
    return flowed;
}
