/* The liquid mode's scene `waves`: a reef, a beach, and the swell that breaks on them. The forcing
 * is ad hoc and tuned by eye. Lengths are in world heights: the tank is 1 high. */
#include "state.h"

/* A wave is raised as a storm raises one, by a Gaussian patch of low air pressure that travels to
 * the right with the wave. The patch's centre is at run_state.swell_x. Its push is the same at
 * every depth, so unlike a moving board it leaves no eddies. DEPTH_PARAM is the sea's depth at
 * rest. */
static const float PATCH_HALF_WIDTH = 0.33f;
static const float PATCH_START_OFFSET = 0.4f; /* how far behind the left wall it starts */
static const float FIRST_WAVE_X = 0.3f;       /* the patch's x when the scene begins */
static const float PATCH_LIFT = 0.8f;         /* how high it would raise still water, in depths */
static const float LIFT_VARIATION = 0.45f;    /* range between waves, as a fraction of the lift */
/* The patch travels about this many widths of the tank before the next one begins. */
static const float WAVE_SPACING = 1.3f;
static const float SPACING_VARIATION = 0.3f;  /* range between waves, in tank widths */
static const float MAX_WIDTH_FOR_SPACING = 2; /* a wider tank counts as this wide */
static const float PUSH_END = 0.55f;       /* tank widths, after which the patch no longer pushes */
static const float MAX_WIDTH_FOR_PUSH = 3; /* a wider tank counts as this wide */
static const float PUSH_FADE_START = 0.6f; /* a fraction of the distance to PUSH_END */
static const float WAVE_SPEED_FACTOR = 1.15f; /* a tall wave is faster than sqrt(g depth) */

static const float BEACH_DRAG = 1.5f; /* per second; the top of the beach soaks up a wave */
static const float BREEZE_ACCELERATION = 0.9f; /* world heights/s^2; blows the beach ball left */
/* BEACH_DRAG grows from nothing at this fraction of the tank's width to its full value at the right
 * wall. */
static const float BEACH_DRAG_START = 0.8f;
/* The breeze grows between these two fractions of the width. */
static const float BREEZE_START = 0.3f;
static const float BREEZE_FULL = 0.8f;

/* The profile of the bed, in three terms: a flat base, a reef that rises smoothly from the left,
 * and a parabolic beach over the last 40% of the width. */
static float seabed_height(const Liquid *liquid, float x)
{
    const float fraction_across = x / liquid->world.hi.x,
                fraction_up_beach = maxf(fraction_across - 0.6f, 0) / 0.4f;
    return 0.04f + 0.15f * smoothstep(0.1f, 0.68f, fraction_across) +
           0.28f * fraction_up_beach * fraction_up_beach;
}

static float wave_speed(const Liquid *liquid)
{
    return WAVE_SPEED_FACTOR *
           sqrtf(liquid_param(liquid, GRAVITY_PARAM) * liquid_param(liquid, DEPTH_PARAM));
}

/* The sea at the start: a Gaussian crest with a steeper front, and a shallow trough ahead of it.
 * `ahead` is the distance in front of the crest, in half widths of the patch. The coefficients of
 * `rise` are fractions of the depth. */
static LiquidColumn swell_profile(const Liquid *liquid, float x)
{
    const float depth = liquid_param(liquid, DEPTH_PARAM),
                ahead = (x - FIRST_WAVE_X) / PATCH_HALF_WIDTH;
    const float crest = expf(-ahead * ahead * (ahead < 0 ? 1 : 2));
    const float trough = expf(-(ahead - 1.5f) * (ahead - 1.5f));
    const float rise = depth * (0.5f * crest - 0.12f * trough - 0.06f);
    /* The water moves as it does under a long travelling wave, but is at rest at the left wall. */
    const float speed = wave_speed(liquid) * rise / (depth + rise) * smoothstep(0, FIRST_WAVE_X, x);
    return (LiquidColumn){.level = depth + rise, .speed = speed};
}

void liquid_build_beach(Liquid *liquid)
{
    const Size size = liquid->flip.size;
    for (int y = 0; y < size.h; y++) {
        for (int x = 0; x < size.w; x++) {
            const Vec2 point = cell_centre(liquid->world, size, x, y);
            if (point.y < seabed_height(liquid, point.x))
                liquid->scene_map.contents[y * size.w + x] = CONTENT_WALL;
        }
    }
    flip_set_walls(&liquid->flip, &liquid->scene_map);
    liquid_fill_profile(liquid, swell_profile);
    liquid->run_state.swell_x = FIRST_WAVE_X;
}

static float gaussian_slope(float x)
{
    return -2 * x * expf(-x * x);
}

/* Moves the patch and pushes the sea, for one tick. */
void liquid_drive_swell(Liquid *liquid)
{
    struct LiquidRunState *run = &liquid->run_state;
    const float dt = (float)LIQUID_TICK_SECONDS, width = liquid->world.hi.x;
    /* The variation is from -0.5 to 0.5. It depends on last_autopilot_time, which here is when the
     * wave began, so no two waves are alike. */
    const float variation = random_noise(liquid->noise_seed, run->last_autopilot_time, 0);
    run->swell_x += wave_speed(liquid) * dt;
    if (run->swell_x >
        (WAVE_SPACING + SPACING_VARIATION * variation) * minf(width, MAX_WIDTH_FOR_SPACING)) {
        run->swell_x = -PATCH_START_OFFSET;
        run->last_autopilot_time = run->time;
    }
    const float push_end_x = PUSH_END * minf(width, MAX_WIDTH_FOR_PUSH);
    const float lift = liquid_param(liquid, DEPTH_PARAM) * PATCH_LIFT *
                       (1 + LIFT_VARIATION * variation) *
                       smoothstep(-PATCH_START_OFFSET, PATCH_HALF_WIDTH, run->swell_x) *
                       smoothstep(push_end_x, PUSH_FADE_START * push_end_x, run->swell_x);
    /* The acceleration is gravity times the slope that the patch would give the surface. */
    const float velocity_per_slope = liquid_param(liquid, GRAVITY_PARAM) * lift / PATCH_HALF_WIDTH *
                                     liquid->cells_per_height * dt;
    const Flip *flip = &liquid->flip;
    for (int col = 0; col < flip->size.w; col++) {
        const float x = (col + 0.5f) / liquid->cells_per_height;
        /* The second term is the patch's mirror image in the left wall. */
        const float slope = gaussian_slope((x - run->swell_x) / PATCH_HALF_WIDTH) +
                            gaussian_slope((x + run->swell_x) / PATCH_HALF_WIDTH);
        liquid->swell_forces[col] = (SwellForce){
            .added_velocity = velocity_per_slope * slope,
            .damping_factor = 1 - BEACH_DRAG * dt * smoothstep(BEACH_DRAG_START, 1, x / width)};
    }
    for (int i = 0; i < flip->particle_count; i++) {
        Particle *particle = &flip->particles[i];
        const SwellForce force = liquid->swell_forces[(int)particle->position.x];
        particle->velocity = vec2_scale(particle->velocity, force.damping_factor);
        particle->velocity.x += force.added_velocity;
    }
    RigidBody *ball = liquid_floater_body(liquid);
    if (ball)
        ball->velocity.linear.x -=
            BREEZE_ACCELERATION * liquid->cells_per_height * dt *
            smoothstep(BREEZE_START, BREEZE_FULL, ball->pose.position.x / flip->size.w);
    liquid_wake(liquid);
}

/* Interpolates the bed's height in scratch.lookup_table, where liquid_draw_beach has tabulated it
 * for the middle of each column. */
static float cached_seabed_height(const Liquid *liquid, float x)
{
    const Grid bed = {.data = liquid->scratch.lookup_table, .w = liquid->flip.size.w, .h = 1};
    return grid_lerp(bed, x * liquid->cells_per_height - 0.5f, 0);
}

static bool is_beach(const void *context, Vec2 point)
{
    return point.y < cached_seabed_height(context, point.x);
}

/* The solver's bed is a staircase of cells. This draws the smooth bed, except where the user has
 * erased it. The sand gets darker with depth, which is in world heights. */
static Paint shade_sand(const void *context, const Picture *picture, Vec2 point)
{
    const uint32_t top_color = 0xffd787, middle_color = 0xd7af5f, deep_color = 0xaf875f;
    const float top_thickness = 0.035f, darkening_start = 0.08f, darkening_end = 0.2f;
    const Liquid *liquid = context;
    const float bed = cached_seabed_height(liquid, point.x), depth = bed - point.y;
    /* Erasure is tested at least a cell down, because the staircase may lie below the smooth
     * bed. */
    if (depth < 0 ||
        scene_map_at_point(&liquid->scene_map,
                           vec2(point.x, minf(point.y, bed - 1 / liquid->cells_per_height))) !=
            CONTENT_WALL)
        return (Paint){0};
    if (picture_uses_theme_colors(picture))
        return paint_solid_hex(depth < darkening_start ? THEME_BRIGHT_YELLOW : THEME_YELLOW);
    if (depth < top_thickness)
        return paint_solid_hex(top_color);
    return paint_mix(paint_solid_hex(middle_color), paint_solid_hex(deep_color),
                     smoothstep(darkening_start, darkening_end, depth));
}

void liquid_draw_beach(const void *state, Picture *picture)
{
    const Liquid *liquid = state;
    const float width = liquid->world.hi.x;
    for (int x = 0; x < liquid->flip.size.w; x++)
        liquid->scratch.lookup_table[x] =
            seabed_height(liquid, (x + 0.5f) / liquid->cells_per_height);
    const Box beach = box_sized(width, seabed_height(liquid, width));
    const SceneMap other_walls = liquid_walls_outside_region(liquid, beach, is_beach);
    picture_draw_walls(picture, &other_walls);
    picture_shade(picture, beach, shade_sand, liquid);
}
