/* Explosions. Powder that catches is gathered into a charge for a moment, so that a heap goes off
 * as one. The blast is a kick that falls off with distance and stops at walls: it is tuned by eye,
 * as the air is incompressible and can carry no shock. */
#include "parts.h"

static const float GATHERING = 12; /* cells from a charge, for powder to join it */
static const float LONGEST_WAIT = 0.25f, LONGEST_IDLE = 0.07f; /* seconds */
static const float PRIMING = 3.5f;             /* cells round a grain that catch from it */
static const float WIDEST = 32, FASTEST = 210; /* cells, and cells a second */
static const float CRATER = 0.3f, CRACKS = 0.75f, FIREBALL = 0.55f; /* shares of the radius */
static const float SHATTERING = 8; /* cells of powder; less only scorches */
static const float CRACK_WIDTH = 0.9f;
static const float LOFT = 0.6f; /* what is thrown goes up as well as out */
static const float SHOVE = 5;   /* cells of water whose momentum a body takes on each of its face */
static const float SWELLING = 14;  /* per second, in the fireball */
static const float FLASH_FADE = 4; /* per second */
enum { CRACK_COUNT = 7, MOST_SPARKS = 120 };

typedef struct {
    const Sandbox *sandbox;
    Vec2 at;
    float radius, speed;
    float turn; /* of the cracks */
} Blast;

void blast_feed(Sandbox *sandbox, Vec2 at, float amount)
{
    climate_heat(sandbox, at, at, PRIMING, 1);
    Charge *charge = sandbox->charges;
    const Charge *end = charge + sandbox->charge_count;
    while (charge < end && vec2_distance(charge->at, at) > GATHERING)
        charge++;
    if (charge == end && sandbox->charge_count == MOST_CHARGES)
        return;
    if (charge == end)
        sandbox->charges[sandbox->charge_count++] = (Charge){.at = at};
    charge->amount += amount;
    charge->at = vec2_lerp(charge->at, at, amount / charge->amount);
    charge->idle = 0;
}

static Vec2 kick_at(const Blast *blast, Vec2 at)
{
    const Vec2 out = vec2_sub(at, blast->at);
    const float distance = vec2_length(out), share = distance / blast->radius;
    if (share >= 1 || !ground_in_sight(blast->sandbox, blast->at, at))
        return vec2(0, 0);
    const Vec2 way = vec2_add(vec2_scale(out, 1 / maxf(distance, 1)), vec2(0, LOFT));
    return vec2_scale(way, blast->speed * (1 - share * share) / (1 + LOFT));
}

static bool is_shattered(const void *context, Vec2 at, MaterialId material)
{
    const Blast *blast = context;
    const Vec2 out = vec2_sub(at, blast->at);
    const float distance = vec2_length(out);
    if (!sandbox_materials[material].brittle || distance > CRACKS * blast->radius)
        return false;
    const float angle = atan2f(out.y, out.x) + blast->turn + 0.12f * sinf(0.9f * distance);
    const float aside = distance * remainderf(angle, 2 * PI_F / CRACK_COUNT);
    const bool broken = distance < CRATER * blast->radius || fabsf(aside) < CRACK_WIDTH / 2;
    return broken && ground_in_sight(blast->sandbox, blast->at, at);
}

/* A pressure on the side that faces the blast, so light things fly and heavy ones hop. */
static void throw_body(Sandbox *sandbox, const Blast *blast, int index)
{
    Rigid *rigid = sandbox->flip.rigid;
    RigidBody *body = &rigid->bodies[index];
    const float swiftest = rigid->swiftest;
    for (int y = 0; y < body->size.h; y++) {
        for (int x = 0; x < body->size.w; x++) {
            const float distance = body->texels[y * body->size.w + x].distance;
            if (distance < 0 || distance >= RIGID_TEXEL)
                continue;
            const Vec2 at = rigid_to_tank(body, rigid_texel_centre(body, x, y));
            const Vec2 kick = kick_at(blast, at), out = vec2_sub(at, blast->at);
            const float facing = -vec2_dot(rigid_normal(body, at), out) / maxf(vec2_length(out), 1);
            if (facing > 0)
                rigid_push(rigid, index, at, vec2_scale(kick, facing * SHOVE * RIGID_TEXEL));
        }
    }
    const float speed =
        vec2_length(body->velocity.linear) + fabsf(body->velocity.angular) * body->radius;
    const float share = minf(blast->speed / maxf(speed, 1), 1);
    body->velocity =
        (Twist){vec2_scale(body->velocity.linear, share), body->velocity.angular * share};
    rigid->swiftest = maxf(swiftest, speed * share);
}

static void throw_loose(Sandbox *sandbox, const Blast *blast)
{
    Sand *sand = &sandbox->sand;
    const Span span = sandbox_span(sandbox, box_around(blast->at, blast->at, blast->radius));
    for (int y = span.y0; y < span.y1; y++)
        for (int x = span.x0; x < span.x1; x++)
            if (sand->cells[y * sand->size.w + x] &&
                vec2_length(kick_at(blast, sandbox_centre(x, y))) > 0.1f * blast->speed)
                sand_loosen(sand, x, y, vec2(0, 0));
    for (Grain *grain = sand->grains; grain < sand->grains + sand->count; grain++)
        grain->velocity =
            vec2_add(grain->velocity, vec2_scale(kick_at(blast, grain->at),
                                                 random_between(&sandbox->random, 0.6f, 1.3f)));
    const Flip *flip = &sandbox->flip;
    for (Particle *particle = flip->particles; particle < flip->particles + flip->count;
         particle++) {
        const Vec2 kick = kick_at(blast, particle->at);
        particle->velocity = vec2_add(particle->velocity, kick);
        particle->foam = maxf(particle->foam, minf(vec2_length(kick) / blast->speed, 1));
    }
    Lattice *knots = &sandbox->ropes.knots;
    for (int knot = 0; knot < knots->count; knot++)
        vectors_add_flat(knots->velocity, knot, kick_at(blast, vectors_flat(knots->at, knot)));
}

static void light_up(Sandbox *sandbox, const Blast *blast, float amount)
{
    const float radius = FIREBALL * blast->radius;
    const Span span = sandbox_span(sandbox, box_around(blast->at, blast->at, radius));
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            const float share = 1 - vec2_distance(sandbox_centre(x, y), blast->at) / radius;
            float *flame = &grid_row(sandbox->climate.flame, y)[x];
            if (share > 0 && ground_in_sight(sandbox, blast->at, sandbox_centre(x, y))) {
                *flame = maxf(*flame, 3 * sqrtf(share));
                grid_row(sandbox->air.expansion, y)[x] = SWELLING;
            }
        }
    }
    const Vec2 at = sandbox_to_air(sandbox, blast->at);
    for (int i = 0; i < (int)minf(2 * amount + 2, MOST_SPARKS); i++)
        embers_throw(&sandbox->embers, at, 1.3f * blast->speed / sandbox->scale)->vapour =
            i % 6 == 0 ? 1.2f : 0;
    const float flash = saturate(blast->radius / WIDEST);
    if (flash > sandbox->progress.flash) {
        sandbox->progress.flash = flash;
        sandbox->progress.flash_at = blast->at;
    }
    sandbox->airborne = true;
}

static void detonate(Sandbox *sandbox, Charge charge)
{
    const float size = sqrtf(charge.amount);
    const Blast blast = {sandbox, charge.at, minf(2 + 2.6f * size, WIDEST),
                         minf(25 + 18 * size, FASTEST),
                         random_between(&sandbox->random, 0, 2 * PI_F)};
    const Box reach = box_around(blast.at, blast.at, blast.radius);
    if (charge.amount >= SHATTERING) {
        bodies_carve(sandbox, reach, is_shattered, &blast);
        bodies_reshape_all(sandbox);
        rigging_cut(sandbox, blast.at, blast.at, CRATER * blast.radius);
    }
    for (int i = 0; i < RIGID_MOST_BODIES; i++)
        if (sandbox->flip.rigid->bodies[i].present &&
            boxes_meet(sandbox->flip.rigid->bodies[i].bounds, reach))
            throw_body(sandbox, &blast, i);
    throw_loose(sandbox, &blast);
    light_up(sandbox, &blast, charge.amount);
    ground_find_solids(sandbox);
    ground_publish(sandbox);
    sandbox_wake(sandbox);
}

void blast_step(Sandbox *sandbox, float dt)
{
    sandbox->progress.flash = maxf(sandbox->progress.flash - FLASH_FADE * dt, 0);
    for (int i = sandbox->charge_count - 1; i >= 0; i--) {
        Charge *charge = &sandbox->charges[i];
        charge->age += dt;
        charge->idle += dt;
        if (charge->age < LONGEST_WAIT && charge->idle < LONGEST_IDLE)
            continue;
        detonate(sandbox, *charge);
        *charge = sandbox->charges[--sandbox->charge_count];
    }
}
