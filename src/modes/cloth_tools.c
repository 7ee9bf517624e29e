/* What hands do to cloth: the user's, and autopilot's. They work on it as it is seen. */
#include "cloth.h"

#include <string.h>

static const float HAND_LAG = 0.035f;   /* s: smooths a pointer that jumps from cell to cell */
static const float HAND_FASTEST = 5;    /* m/s */
static const float LIFT = 0.12f;        /* m: how far a hand raises a lying cloth */
static const float PIN_REACH = 0.045f;  /* m: a press this near a pin takes it out */
static const float CORNER_SIZE = 0.16f; /* m */
static const float CORNER_PULL = 4.5f, BOB_PULL = 5; /* m/s^2 that arrows give the whole mass */

enum { MEND_AFTER = 6 * CLOTH_RATE, MENDING = 5 * CLOTH_RATE / 4 }; /* ticks */
enum { STROKES_PER_CUT = 9 };

static int nearest_node(const Cloth *cloth, Vec2 at)
{
    int nearest = cloth->corner;
    float least = INFINITY;
    for (int node = 0; node < cloth->lattice.count; node++) {
        const float distance = vec2_distance(cloth_seen(cloth, node), at);
        const bool is_anchor = cloth->pose == POSE_CHAIN && cloth->home_pins[node];
        if (cloth->lattice.share[node] > 0 && !is_anchor && distance < least) {
            least = distance;
            nearest = node;
        }
    }
    return nearest;
}

static bool grip_holds(const Grip *grip, int node)
{
    for (int i = 0; i < grip->count; i++)
        if (grip->nodes[i] == node)
            return true;
    return false;
}

/* Takes a node and what is tied to it within a radius: one piece, never a layer behind it too. */
static void take_hold(Cloth *cloth, int first, float radius)
{
    Lattice *lattice = &cloth->lattice;
    Grip *grip = &cloth->run.grip;
    cloth_let_go(cloth);
    *grip = (Grip){.count = 1, .nodes = {first}, .at = cloth_seen(cloth, first)};
    for (int i = 0; i < grip->count; i++) {
        const int node = grip->nodes[i];
        lattice_hold(lattice, node, true);
        for (int way = 0; way < 2 * lattice->thread_kinds; way++) {
            const int offset = lattice->links[way / 2].offset;
            const int other = way % 2 ? node + offset : node - offset;
            if (grip->count == CLOTH_GRIP_LIMIT ||
                !lattice_tied(lattice, way / 2, min_int(node, other)))
                continue;
            const Vec3 apart =
                vec3_sub(vectors_get(lattice->at, other), vectors_get(lattice->at, first));
            if (vec3_length(apart) < radius && !cloth->pins[other] && !grip_holds(grip, other))
                grip->nodes[grip->count++] = other;
        }
    }
}

void cloth_let_go(Cloth *cloth)
{
    Grip *grip = &cloth->run.grip;
    for (int i = 0; i < grip->count; i++)
        lattice_hold(&cloth->lattice, grip->nodes[i], cloth->pins[grip->nodes[i]]);
    *grip = (Grip){0};
}

void cloth_follow_hand(Cloth *cloth, const Hand *hand)
{
    const Lattice *lattice = &cloth->lattice;
    const Grip *grip = &cloth->run.grip;
    const Vec2 pointer = box_clamp(cloth->world, hand->at);
    if (!hand->down || hand->tool == CLOTH_CUT)
        cloth_let_go(cloth);
    else if (hand->tool == CLOTH_GRAB && (hand->began || grip->count == 0))
        take_hold(cloth, nearest_node(cloth, pointer),
                  cloth->pose == POSE_CHAIN ? 0 : hand->radius);
    if (grip->count == 0)
        return;
    const int first = grip->nodes[0];
    const bool lifts = cloth->pose == POSE_LYING && !cloth->pins[first];
    const float rise = lifts ? (LIFT - lattice->at.z[first]) / (4 * HAND_LAG) : 0;
    const Vec2 way = vec2_sub(pointer, cloth_seen(cloth, first));
    const Vec2 seen = vec2_limit(vec2_scale(way, 1 / HAND_LAG), HAND_FASTEST);
    const Vec2 flat = vec2_sub(seen, cloth_project((Vec3){0, 0, rise}));
    for (int i = 0; i < grip->count; i++)
        vectors_set(lattice->velocity, grip->nodes[i], (Vec3){flat.x, flat.y, rise});
}

/* Takes out the pins under the pointer. If there are none it puts one in, which a drag carries. */
void cloth_stroke_pin(void *state, const Hand *hand)
{
    Cloth *cloth = state;
    if (!hand->began)
        return;
    cloth_let_go(cloth);
    const int nearest = nearest_node(cloth, hand->at);
    bool unpinned = false;
    for (int node = 0; node < cloth->lattice.count; node++) {
        const bool under = vec2_distance(cloth_seen(cloth, node), hand->at) < PIN_REACH;
        if (cloth->pins[node] && (under || node == nearest)) {
            cloth->pins[node] = false;
            lattice_hold(&cloth->lattice, node, false);
            unpinned = true;
        }
    }
    if (!unpinned) {
        take_hold(cloth, nearest, 0);
        cloth->pins[nearest] = true;
    }
}

static bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d)
{
    const Vec2 ab = vec2_sub(b, a), cd = vec2_sub(d, c);
    return (vec2_cross(ab, vec2_sub(c, a)) > 0) != (vec2_cross(ab, vec2_sub(d, a)) > 0) &&
           (vec2_cross(cd, vec2_sub(a, c)) > 0) != (vec2_cross(cd, vec2_sub(b, c)) > 0);
}

/* The blade parts what it crosses, and what comes near its tip. */
void cloth_stroke_cut(void *state, const Hand *hand)
{
    Cloth *cloth = state;
    Lattice *lattice = &cloth->lattice;
    const float reach = hand->radius * (cloth->pose == POSE_CHAIN ? 1 : hand->began ? 0.4f : 0.1f);
    for (int kind = 0; kind < lattice->thread_kinds; kind++) {
        for (int node = 0; node < lattice->count; node++) {
            if (!lattice_tied(lattice, kind, node))
                continue;
            const Vec2 a = cloth_seen(cloth, node);
            const Vec2 b = cloth_seen(cloth, node + lattice->links[kind].offset);
            if (segments_cross(a, b, hand->from, hand->at) ||
                segment_distance(hand->at, a, b) < reach)
                lattice_cut(lattice, kind, node);
        }
    }
}

/* How much of a pull at the corner a node takes. One node alone would be torn off. */
static float near_corner(const Cloth *cloth, int node)
{
    const float distance = vec3_length(vec3_sub(cloth->home[node], cloth->home[cloth->corner]));
    return cloth->lattice.share[node] * smoothstep(CORNER_SIZE, 0, distance);
}

void cloth_pull_corner(Cloth *cloth, Vec2 arrows)
{
    const Lattice *lattice = &cloth->lattice;
    if (arrows.x == 0 && arrows.y == 0)
        return;
    float total = 0;
    for (int node = 0; node < lattice->count; node++)
        total += near_corner(cloth, node);
    const float pull = cloth->pose == POSE_CHAIN ? BOB_PULL : CORNER_PULL * lattice->count / total;
    for (int node = 0; node < lattice->count; node++)
        vectors_add_flat(lattice->push, node, vec2_scale(arrows, pull * near_corner(cloth, node)));
}

static Vec2 random_offset(Random *random, float shortest, float longest)
{
    const float angle = random_between(random, 0, 2 * PI_F);
    return vec2_polar(random_between(random, shortest, longest), angle);
}

/* A loose sheet is tugged by a corner, out past where that corner belongs, which also keeps it in
 * the middle. A flying flag is left to the wind. Anything else is plucked and let go. */
static Gesture plan_tug(Cloth *cloth)
{
    Random *random = &cloth->run.random;
    const Size size = cloth->lattice.size;
    Gesture tug = {.tool = CLOTH_GRAB, .ticks = CLOTH_RATE, .pause = CLOTH_RATE * 3 / 2};
    if (cloth->scene == CLOTH_SHEET) {
        const int col = random_below(random, 2) * (size.w - 1);
        const int corner = random_below(random, 2) * (size.h - 1) * size.w + col;
        const Vec2 home = cloth_project(cloth->home[corner]);
        tug.from = cloth_seen(cloth, corner);
        tug.via = vec2_add(home, random_offset(random, 0.25f, 0.45f));
        tug.to = vec2_add(home, random_offset(random, 0, 0.08f));
        tug.ticks = CLOTH_RATE * 3 / 2;
        tug.pause = CLOTH_RATE * 2 / 3;
        return tug;
    }
    if (cloth->scene == CLOTH_FLAG && cloth->params[CLOTH_WIND] > 1)
        return (Gesture){.pause = 4 * CLOTH_RATE};
    const Vec2 spot = {random_between(random, 0.2f, 0.8f), random_between(random, 0.25f, 0.6f)};
    tug.from = cloth_seen(cloth, nearest_node(cloth, box_point(cloth->world, spot)));
    tug.via = vec2_add(tug.from, random_offset(random, 0.1f, 0.2f));
    tug.to = vec2_add(tug.from, random_offset(random, 0.15f, 0.24f));
    if (cloth->pose == POSE_HANGING) {
        tug.via.y = maxf(tug.via.y, tug.from.y);
        tug.to.y = maxf(tug.to.y, tug.from.y + 0.08f);
        tug.pause *= 2;
    }
    return tug;
}

static Gesture plan_cut(Cloth *cloth)
{
    Random *random = &cloth->run.random;
    const Vec2 from = {random_between(random, 0.25f, 0.4f), random_between(random, 0.45f, 0.75f)};
    const Vec2 to = {random_between(random, 0.6f, 0.8f), random_between(random, 0.45f, 0.75f)};
    Gesture cut = {.tool = CLOTH_CUT, .ticks = CLOTH_RATE * 2 / 3, .pause = CLOTH_RATE};
    cut.from = box_point(cloth->world, from);
    cut.to = box_point(cloth->world, to);
    cut.via = vec2_add(vec2_lerp(cut.from, cut.to, 0.5f), random_offset(random, 0, 0.2f));
    return cut;
}

static Vec2 gesture_point(const Gesture *gesture, int tick)
{
    const float t = smoothstep(0, gesture->ticks, tick);
    return vec2_lerp(vec2_lerp(gesture->from, gesture->via, t),
                     vec2_lerp(gesture->via, gesture->to, t), t);
}

static bool is_damaged(const Cloth *cloth)
{
    return lattice_thread_count(&cloth->lattice) < cloth->threads ||
           memcmp(cloth->pins, cloth->home_pins, (size_t)cloth->lattice.count * sizeof(bool)) != 0;
}

void cloth_autopilot(void *state, Controls *controls)
{
    Cloth *cloth = state;
    ClothRun *run = &cloth->run;
    Gesture *gesture = &run->gesture;
    if (run->mending > 0)
        return;
    run->damaged = is_damaged(cloth) ? run->damaged + 1 : 0;
    if (run->damaged > MEND_AFTER) {
        cloth_let_go(cloth);
        run->mending = MENDING;
        gesture->tick = gesture->ticks;
        return;
    }
    if (gesture->tick >= gesture->ticks + gesture->pause) {
        const int strokes = gesture->strokes + 1;
        *gesture = strokes % STROKES_PER_CUT == 0 ? plan_cut(cloth) : plan_tug(cloth);
        gesture->strokes = strokes;
    }
    const int tick = gesture->tick++;
    controls->hand = (Hand){.down = tick < gesture->ticks,
                            .began = tick == 0,
                            .tool = gesture->tool,
                            .from = gesture_point(gesture, tick - 1),
                            .at = gesture_point(gesture, tick),
                            .radius = controls->hand.radius};
    if (controls->hand.down && gesture->tool == CLOTH_CUT)
        cloth_stroke_cut(cloth, &controls->hand);
}
