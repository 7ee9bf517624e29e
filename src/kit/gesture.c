#include "slosh/kit/gesture.h"

static Vec2 point_at(const Gesture *gesture, int tick)
{
    const float t = smoothstep(0, gesture->ticks, tick);
    return vec2_lerp(vec2_lerp(gesture->from, gesture->via, t),
                     vec2_lerp(gesture->via, gesture->to, t), t);
}

void gesture_play(Gesture *gesture, Hand *hand)
{
    const int tick = gesture->tick;
    const float radius = gesture->radius > 0 ? gesture->radius : hand->radius;
    gesture->tick += !gesture_done(gesture);
    *hand = (Hand){.down = tick < gesture->ticks,
                   .began = tick == 0,
                   .tool = gesture->tool,
                   .from = point_at(gesture, tick - 1),
                   .at = point_at(gesture, tick),
                   .radius = radius};
}
