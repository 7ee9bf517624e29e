/* Collects a wing's polar: a table of its force coefficients at each whole degree of angle of
 * attack. Each wing has a polar for each Reynolds number. They are kept outside the mode's state,
 * so that they are still there after a restart or a visit to another scene. */
#include "state.h"

#include "slosh/base/bytes.h"

#include <string.h>

/* The polar takes no samples until the wing has been still for one second. In that time the air
 * travels two or three chords, and the wing's circulation settles. */
enum { SETTLING_TICKS = TUNNEL_TICKS_PER_SECOND };
/* Past this many samples, a point of the polar becomes a moving average. */
enum { MAX_POLAR_SAMPLES = 8 * TUNNEL_TICKS_PER_SECOND };

/* Nothing here depends on the window, unless the user has edited the scene, which fixes its size.
 */
static uint64_t hash_conditions(const Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    const SceneMap *walls = &tunnel->domain.scene_map;
    const double params[] = {tunnel->params[TUNNEL_REYNOLDS], tunnel->params[TUNNEL_CHORD]};
    uint64_t hash = bytes_hash(0, params, sizeof params);
    for (int i = 0; i < model->wing.element_count; i++)
        hash = bytes_hash(hash, &model->wing.elements[i].aerofoil, sizeof(Aerofoil));
    for (int y = 0; model->is_partly_erased && y < model->unerased_mask.h; y++)
        hash = bytes_hash(hash, grid_row(model->unerased_mask, y),
                          sizeof(float) * (size_t)model->unerased_mask.w);
    const size_t cell_count = (size_t)walls->size.w * (size_t)walls->size.h;
    return memchr(walls->contents, CONTENT_WALL, cell_count)
               ? bytes_hash(hash, walls->contents, cell_count)
               : hash;
}

/* Returns the index of the polar for these conditions, or else of the oldest one. */
static int find_polar(const KeptPolars *kept, uint64_t conditions)
{
    int index = 0;
    while (index < MAX_KEPT_POLARS - 1 && kept->polars[index].conditions != conditions)
        index++;
    return index;
}

Polar tunnel_polar(const Tunnel *tunnel)
{
    const uint64_t conditions = hash_conditions(tunnel);
    const Polar *polar = &tunnel->kept_polars->polars[find_polar(tunnel->kept_polars, conditions)];
    return polar->conditions == conditions ? *polar : (Polar){conditions};
}

void tunnel_update_polar(Gauges *gauges, const Tunnel *tunnel, Vec2 coefficients)
{
    const FluidBody *body = &tunnel->domain.fluid.body;
    Polar polar = tunnel_polar(tunnel);
    const bool is_steady = body->angular_velocity == 0 && vec2_length(body->velocity) == 0 &&
                           gauges->polar_conditions == polar.conditions;
    gauges->polar_conditions = polar.conditions;
    gauges->model_still_ticks =
        is_steady ? min_int(gauges->model_still_ticks + 1, SETTLING_TICKS) : 0;

    const long index = lroundf(tunnel_model_pitch(tunnel)) - POLAR_MIN_ANGLE;
    if (gauges->model_still_ticks < SETTLING_TICKS || index < 0 || index >= POLAR_POINTS ||
        !tunnel_can_show_forces(tunnel))
        return;
    PolarPoint *point = &polar.points[index];
    point->sample_count = min_int(point->sample_count + 1, MAX_POLAR_SAMPLES);
    point->force_coefficients =
        vec2_lerp(point->force_coefficients, coefficients, 1.0f / point->sample_count);
    Polar *kept = tunnel->kept_polars->polars;
    memmove(kept + 1, kept,
            sizeof *kept * (size_t)find_polar(tunnel->kept_polars, polar.conditions));
    kept[0] = polar;
}
