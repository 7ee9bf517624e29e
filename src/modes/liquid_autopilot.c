/* What keeps each of the liquid's scenes moving while nobody plays. */
#include "liquid.h"

static const float SEEPAGE = 0.25f; /* square heights a second, while a scene is emptied */

static float since_cue(const Liquid *liquid)
{
    return (float)(liquid->run.time - liquid->run.cued);
}

/* A wide paddle at the left wall heaves one wave after another, no two alike. It waits for the
 * backwash to pile up there and turn, as one pushes a swing. */
static void make_waves(Liquid *liquid)
{
    const float stroke = 0.65f, soonest = 2, latest = 3.5f; /* seconds */
    const float depth = liquid_param(liquid, DEPTH);
    const Vec2 gauge = liquid_to_cells(liquid, vec2(0.25f, 0.3f * depth));
    const bool turning = grid_lerp(liquid->flip.u, gauge.x, gauge.y) > 0;
    if (since_cue(liquid) > (turning ? soonest : latest))
        liquid->run.cued = liquid->run.time;
    const float phase = since_cue(liquid) / stroke;
    if (liquid->run.cued == 0 || phase >= 1)
        return;
    const float strength = 0.55f + 0.33f * random_noise(2, liquid->run.cued, 0);
    liquid->paddle = (Paddle){.at = {0.1f, 0.6f * depth},
                              .velocity = {strength * sqrtf(liquid_param(liquid, GRAVITY)), 0},
                              .radius = 0.5f,
                              .grip = 10 * sinf(PI_F * phase)};
}

/* A pair of jets opens and closes, and leans as one. */
static void sway_taps(Liquid *liquid)
{
    const float lean = 0.15f * random_noise(1, liquid->run.time / 3, 0); /* radians */
    const float spread = 0.06f * (float)sin(1.3 * liquid->run.time);
    for (int i = 0; i < liquid->tap_count; i++) {
        Spout *tap = &liquid->taps[i];
        tap->velocity =
            vec2_polar(vec2_length(tap->velocity), tap->aim + lean + (i ? -spread : spread));
    }
}

/* True once each time that the liquid's speed has fallen to `calm`, or has had long enough to. */
static bool is_cue(Liquid *liquid, float calm)
{
    const float soonest = 4, latest = 24; /* seconds */
    if (since_cue(liquid) < (liquid->run.unrest < calm ? soonest : latest))
        return false;
    liquid->run.cued = liquid->run.time;
    return true;
}

/* Lets the liquid seep away, and fills the drawing again. */
static void replay(Liquid *liquid)
{
    struct LiquidRun *run = &liquid->run;
    run->emptying |= is_cue(liquid, 0.08f);
    if (!run->emptying)
        return;
    Flip *flip = &liquid->flip;
    const float leaving =
        SEEPAGE * liquid->scale * liquid->scale * FLIP_PER_CELL * (float)LIQUID_TICK;
    flip_thin(flip, box_sized(flip->size.w, flip->size.h), leaving / max_int(flip->count, 1));
    if (flip->count == 0) {
        liquid_fill_drawing(liquid);
        run->emptying = false;
        run->cued = run->time;
    }
    liquid_wake(liquid);
}

/* Rocks the tank to and fro for a second, too gently to spill much. */
static void rock(Liquid *liquid, Controls *controls)
{
    is_cue(liquid, 0.02f);
    if (since_cue(liquid) < 1)
        controls->arrows.x = 0.15f * sinf(2 * PI_F * since_cue(liquid));
}

void liquid_autopilot(void *state, Controls *controls)
{
    Liquid *liquid = state;
    if (liquid->scene == HOURGLASS) {
        liquid->run.overturned ^= is_cue(liquid, 0.17f);
        return;
    }
    liquid->run.overturned = false;
    if (liquid->scene == WAVES)
        make_waves(liquid);
    else if (liquid->tap_count > 0)
        sway_taps(liquid);
    else if (liquid->scene != SCENE_FILE || !liquid->drawing->has_walls)
        replay(liquid);
    else
        rock(liquid, controls);
}
