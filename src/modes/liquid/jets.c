/* How --levels drives the liquid mode: with a row of jets, each of which rises as high as its
 * level. They stand at the surface of the pool on the floor. Lengths are in world heights. */
#include "state.h"

static const float MAX_NOZZLE_HEIGHT = 0.6f;
static const float TOP_HEIGHT = 0.95f; /* of a jet at full strength */
static const float MIN_STRENGTH = 0.02f;
static const float WIDTH_PER_SHARE = 0.16f, MAX_WIDTH = 0.04f;
/* A jet's particles have this user_value. That of any other is less. */
static const float JET_MARK = 1;
static const float BREAKUP_SPEED = 0.4f; /* upward, in world heights per second */
static const float DROPS_PER_PARTICLE = 0.12f;
static const float CLEARANCE_CELLS = 1.5f, SIDE_OFFSET = 0.05f;
static const uint32_t NOZZLE_COLOR = 0x9e9e9e;
enum { MIN_JETS = 3 };

/* Returns the height up to which a column is all liquid or wall. */
static float surface_height(const Liquid *liquid, float x)
{
    const float scale = liquid->cells_per_height;
    Vec2 point = {clampf(x * scale, 0.5f, liquid->flip.size.w - 0.5f), 0.5f};
    while (point.y < MAX_NOZZLE_HEIGHT * scale &&
           (liquid_fraction_at(liquid, point) > FLIP_SURFACE_FRACTION ||
            !liquid_is_clear_of_walls(liquid, point)))
        point.y++;
    return point.y / scale;
}

/* A nozzle in the pool would throw the pool's liquid about, so it stands just above it. The surface
 * is measured beside the jet. */
static float nozzle_height(const Liquid *liquid, float x, float width)
{
    return maxf(surface_height(liquid, x - SIDE_OFFSET), surface_height(liquid, x + SIDE_OFFSET)) +
           width / 2 + CLEARANCE_CELLS / liquid->cells_per_height;
}

/* A jet turns into spray near its top. In two dimensions it would otherwise fall back on itself and
 * its neighbours. This also leaves the tank with the liquid that it had. */
static void break_up_jets(Liquid *liquid)
{
    Flip *flip = &liquid->flip;
    for (int i = flip->particle_count - 1; i >= 0; i--) {
        const Particle particle = flip->particles[i];
        const Vec2 velocity = liquid_to_world(liquid, particle.velocity);
        if (particle.user_value < JET_MARK || velocity.y > BREAKUP_SPEED)
            continue;
        flip->particles[i] = flip->particles[--flip->particle_count];
        if (random_unit(&liquid->random) < DROPS_PER_PARTICLE)
            liquid_add_spray(liquid, liquid_to_world(liquid, particle.position), vec2(0, 0),
                             /* count */ 1);
    }
}

bool liquid_run_jets(Liquid *liquid, const Levels *levels)
{
    Flip *flip = &liquid->flip;
    const float width = flip->size.w / liquid->cells_per_height;
    const LevelSources sources = levels_to_sources(levels, width, MIN_JETS, LIQUID_MAX_JETS);
    break_up_jets(liquid);
    liquid->jet_count = sources.count;
    const int old_count = flip->particle_count;
    for (int i = 0; i < sources.count; i++) {
        const LevelSource source = sources.items[i];
        LiquidSource *jet = &liquid->jets[i];
        jet->width = minf(WIDTH_PER_SHARE * source.width, MAX_WIDTH);
        const float y = nozzle_height(liquid, source.x, jet->width);
        const float rise = source.strength * maxf(TOP_HEIGHT - y, 0);
        const float speed = sqrtf(2 * liquid_param(liquid, GRAVITY_PARAM) * rise);
        jet->position = vec2(source.x, y);
        jet->velocity = vec2(0, hypotf(speed, BREAKUP_SPEED));
        if (source.strength >= MIN_STRENGTH)
            liquid_run_source(liquid, jet, /* width_factor */ 1);
    }
    for (int i = old_count; i < flip->particle_count; i++)
        flip->particles[i].user_value = JET_MARK;
    return flip->particle_count > old_count;
}

void liquid_draw_nozzles(const Liquid *liquid, Picture *picture)
{
    for (const LiquidSource *jet = liquid->jets; jet < liquid->jets + liquid->jet_count; jet++) {
        const Vec2 mouth = vec2_sub(jet->position, vec2(0, jet->width / 2));
        const float length = (CLEARANCE_CELLS + 1) / liquid->cells_per_height;
        picture_draw_capsule(picture, vec2_sub(mouth, vec2(0, length)), mouth, jet->width / 2,
                             paint_hex(NOZZLE_COLOR));
    }
}
