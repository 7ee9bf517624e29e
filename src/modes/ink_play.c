/* Nozzles, and the two that the user aims: one by the pointer and one by the arrows. */
#include "ink.h"

/* From a stroke to the nearest wall, or `most` if none is that near. */
static float clearance(const Fluid *fluid, Vec2 from, Vec2 to, float most)
{
    const Span span = span_touching(fluid->world, fluid->size, box_around(from, to, most));
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            if (grid_row(fluid->room, y)[x] == 0) {
                const Vec2 wall = cell_centre(fluid->world, fluid->size, x, y);
                most = minf(most, segment_distance(wall, from, to));
            }
        }
    }
    return most;
}

void ink_squirt(InkTank *tank, Nozzle nozzle, Vec2 from, float strength)
{
    Fluid *fluid = &tank->chamber.fluid;
    const float speed = nozzle.speed * (float)tank->params[INK_FORCE];
    /* Narrowed beside a wall, so as not to reach through it. */
    nozzle.radius = clearance(fluid, from, nozzle.at, nozzle.radius);
    fluid_push(fluid, (Splat){from, nozzle.at, nozzle.radius, strength},
               vec2_polar(speed, nozzle.heading));
    /* The dye goes into the shear layer on each flank, because that is what rolls up. */
    for (int side = -1; side <= 1; side += 2) {
        const Vec2 flank = vec2_polar(0.35f * nozzle.radius, nozzle.heading + side * PI_F / 2);
        const Splat splat = {vec2_add(from, flank), vec2_add(nozzle.at, flank),
                             0.45f * nozzle.radius, 0.5f * strength};
        dye_pour(fluid, splat, (Dye){1, nozzle.hue + 0.07f * side});
    }
}

void ink_stir(InkTank *tank, const Hand *hand)
{
    const float gentlest = 0.7f, hardest = 1.8f, resting = 0.1f;
    Nozzle *nozzle = &tank->play.hand;
    if (hand->began) {
        nozzle->hue += INK_GOLDEN;
        nozzle->heading = random_between(&tank->play.random, 0, 2 * PI_F);
    }
    /* At rest it turns like a sprinkler. */
    const float speed = vec2_length(hand->velocity);
    nozzle->heading = speed > resting ? atan2f(hand->velocity.y, hand->velocity.x)
                                      : remainderf(nozzle->heading + 1.5f * INK_DT, 2 * PI_F);
    nozzle->speed = clampf(1.5f * speed, gentlest, hardest);
    nozzle->at = hand->at;
    nozzle->radius = 2 * hand->radius;
    nozzle->hue = fmodf(nozzle->hue + 0.2f * (INK_DT + vec2_distance(hand->from, hand->at)), 2);
    ink_squirt(tank, *nozzle, hand->from, 0.9f);
}

void ink_steer(InkTank *tank, Vec2 arrows)
{
    const float pace = 0.45f, margin = 0.1f;
    const float strength = saturate(2 * vec2_length(arrows));
    if (strength == 0)
        return;
    const Box world = chamber_world(tank);
    const Box room = {box_point(world, vec2(margin, margin)),
                      box_point(world, vec2(1 - margin, 1 - margin))};
    Nozzle *jet = &tank->play.jet;
    const Vec2 from = jet->at;
    jet->at = box_clamp(room, vec2_add(from, vec2_scale(arrows, pace * INK_DT)));
    jet->heading = atan2f(arrows.y, arrows.x);
    jet->speed = 1.1f;
    jet->radius = 0.09f;
    jet->hue = fmodf(jet->hue + 0.25f * strength * INK_DT, 2);
    ink_squirt(tank, *jet, from, 0.8f * strength);
}
