/* How --levels drives the liquid mode: with a row of jets, each of which rises as high as its
 * level. They stand at the surface of the pool on the floor, and pump their liquid out of that
 * pool. In a dry tank they first fill a shallow one. Lengths are in world heights. */
#include "state.h"

static const float MIN_POOL_DEPTH = 0.12f, MAX_NOZZLE_HEIGHT = 0.5f, INTAKE_HEIGHT = 0.08f;
static const float TOP_HEIGHT = 0.92f; /* of a jet at full strength */
static const float MIN_STRENGTH = 0.02f;
static const float WIDTH_PER_SHARE = 0.16f, MAX_WIDTH = 0.04f;
enum { MIN_JETS = 3, DEPTH_SAMPLES = 16 };

/* Returns the median over some columns, so that the jets do not count. */
static float pool_depth(const Liquid *liquid)
{
    const Grid fraction = liquid->flip.liquid_fraction;
    bool is_wet[DEPTH_SAMPLES];
    for (int y = 0; y < fraction.h; y++) {
        int wet_count = 0;
        for (int i = 0; i < DEPTH_SAMPLES; i++) {
            const int x = (2 * i + 1) * fraction.w / (2 * DEPTH_SAMPLES);
            is_wet[i] =
                (y == 0 || is_wet[i]) && (grid_row(fraction, y)[x] > FLIP_SURFACE_FRACTION ||
                                          scene_map_cell(&liquid->scene_map, x, y) == CONTENT_WALL);
            wet_count += is_wet[i];
        }
        if (wet_count < DEPTH_SAMPLES / 2)
            return y / liquid->cells_per_height;
    }
    return 1;
}

static void pump_from_pool(Liquid *liquid, int count)
{
    Flip *flip = &liquid->flip;
    const Box intake = box_sized(flip->size.w, INTAKE_HEIGHT * liquid->cells_per_height);
    int available = 0;
    for (int i = 0; i < flip->particle_count; i++)
        available += box_contains(intake, flip->particles[i].position);
    if (available > 0)
        flip_remove_fraction(flip, intake, (float)count / available);
}

bool liquid_run_jets(Liquid *liquid, const Levels *levels)
{
    const float width = liquid->flip.size.w / liquid->cells_per_height, depth = pool_depth(liquid);
    const float y = minf(depth, MAX_NOZZLE_HEIGHT) + 1 / liquid->cells_per_height;
    const LevelSources sources = levels_to_sources(levels, width, MIN_JETS, LIQUID_MAX_JETS);
    const int old_count = liquid->flip.particle_count;
    for (int i = 0; i < sources.count; i++) {
        const LevelSource source = sources.items[i];
        const float rise = source.strength * (TOP_HEIGHT - y);
        LiquidSource *jet = &liquid->jets[i];
        jet->position = vec2(source.x, y);
        jet->velocity = vec2(0, sqrtf(2 * liquid_param(liquid, GRAVITY_PARAM) * rise));
        jet->width = minf(WIDTH_PER_SHARE * source.width, MAX_WIDTH);
        if (source.strength >= MIN_STRENGTH && jet->velocity.y > 0)
            liquid_run_source(liquid, jet, /* width_factor */ 1);
    }
    const int added = liquid->flip.particle_count - old_count;
    if (depth >= MIN_POOL_DEPTH && added > 0)
        pump_from_pool(liquid, added);
    return added > 0;
}
