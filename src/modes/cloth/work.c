/* The user's work on cloth. It moves with the cloth, so it is told by places in the weave: from 0
 * to 1 along the rows and up the columns. `cut` lists the middle of each thread that is gone, and
 * the node of each of the scene's pins that is. `pin` lists pairs: a node, and where it is pinned.
 */
#include "state.h"

enum { GLIDE = CLOTH_RATE }; /* ticks in which pins that are restored pull the cloth into place */
static const float GLIDE_DAMPING = 8; /* 1/s */
static const float MOVED = 0.002f;    /* m from its home, for a pin of the scene's */

static const Vec2 THREADS[] = {
    [LINK_EAST] = {0.5f, 0}, [LINK_NORTH] = {0, 0.5f}, [LINK_NORTHWEST] = {-0.5f, 0.5f}};

static Vec2 weave_extent(const Lattice *lattice)
{
    return vec2(max_int(lattice->size.w - 1, 1), lattice->size.h - 1);
}

/* Begins the stroke with its first point, so that none is empty. */
static void put(Sketch *sketch, int tool, Vec2 at)
{
    if (sketch->count == 0 || sketch->strokes[sketch->count - 1].tool != tool)
        sketch_begin(sketch, tool, SHAPE_POINTS, vec2(0, 0));
    sketch_add(sketch, (SketchPoint){at});
}

static Vec2 in_weave(const Cloth *cloth, int node, Vec2 beside)
{
    const Lattice *lattice = &cloth->lattice;
    const Vec2 extent = weave_extent(lattice);
    const int col = node % lattice->size.w, row = node / lattice->size.w;
    return box_point(cloth->world, vec2((col + beside.x) / extent.x, (row + beside.y) / extent.y));
}

static bool was_woven(const Lattice *lattice, LinkKind kind, int node)
{
    const int col = node % lattice->size.w + (int)(2 * THREADS[kind].x);
    const int other = node + lattice->links[kind].offset;
    return col >= 0 && col < lattice->size.w && other < lattice->count &&
           lattice->share[node] > 0 && lattice->share[other] > 0;
}

void cloth_describe(const void *state, Sketch *sketch)
{
    const Cloth *cloth = state;
    const Lattice *lattice = &cloth->lattice;
    sketch->count = sketch->point_count = 0;
    for (int node = 0; node < lattice->count; node++) {
        for (int kind = 0; kind < lattice->thread_kinds; kind++)
            if (was_woven(lattice, kind, node) && !lattice_tied(lattice, kind, node))
                put(sketch, CLOTH_CUT, in_weave(cloth, node, THREADS[kind]));
        if (cloth->home_pins[node] && !cloth->pins[node])
            put(sketch, CLOTH_CUT, in_weave(cloth, node, vec2(0, 0)));
    }
    for (int node = 0; node < lattice->count; node++) {
        const Vec2 at = cloth_seen(cloth, node);
        const bool as_it_came =
            cloth->home_pins[node] && vec2_distance(at, cloth_project(cloth->home[node])) < MOVED;
        if (!cloth->pins[node] || as_it_came)
            continue;
        put(sketch, CLOTH_PIN, in_weave(cloth, node, vec2(0, 0)));
        put(sketch, CLOTH_PIN, at);
    }
}

/* In columns and rows. */
static Vec2 weave_place(const Cloth *cloth, Vec2 at)
{
    const Vec2 unit = box_unit(cloth->world, at), extent = weave_extent(&cloth->lattice);
    return vec2(roundf(2 * unit.x * extent.x) / 2, roundf(2 * unit.y * extent.y) / 2);
}

/* -1 unless a node lies just there. */
static int node_at(const Lattice *lattice, Vec2 place)
{
    const Box all = box_sized(lattice->size.w - 1, lattice->size.h - 1);
    if (place.x != floorf(place.x) || place.y != floorf(place.y) ||
        vec2_distance(place, box_clamp(all, place)) > 0)
        return -1;
    const int node = (int)place.y * lattice->size.w + (int)place.x;
    return lattice->share[node] > 0 ? node : -1;
}

static void restore_cut(Cloth *cloth, Vec2 place)
{
    Lattice *lattice = &cloth->lattice;
    if (node_at(lattice, place) >= 0)
        cloth_set_pin(cloth, node_at(lattice, place), false);
    for (int kind = 0; kind < lattice->thread_kinds; kind++) {
        const int node = node_at(lattice, vec2_sub(place, THREADS[kind]));
        if (node >= 0)
            lattice_cut(lattice, kind, node);
    }
}

/* A pin that jumped to its place would rip the cloth. */
static void restore_pins(Cloth *cloth, const Sketch *sketch, const Stroke *stroke)
{
    Lattice *lattice = &cloth->lattice;
    lattice->fabric.damping = GLIDE_DAMPING;
    for (int left = GLIDE; left >= 0; left--) {
        for (int i = 0; i + 1 < stroke->count; i += 2) {
            const int node =
                node_at(lattice, weave_place(cloth, sketch_point(sketch, stroke, i).at));
            if (node < 0)
                continue;
            const Vec2 to = box_clamp(cloth->world, sketch_point(sketch, stroke, i + 1).at);
            const Vec2 way = vec2_sub(to, cloth_seen(cloth, node));
            cloth_set_pin(cloth, node, true);
            if (left > 0)
                vectors_add_flat(lattice->velocity, node,
                                 vec2_scale(way, (float)CLOTH_RATE / left));
        }
        if (left > 0)
            lattice_step(lattice, CLOTH_TICK);
    }
}

void cloth_restore(void *state, const Sketch *sketch, const Stroke *stroke)
{
    if (stroke->tool == CLOTH_PIN)
        restore_pins(state, sketch, stroke);
    for (int i = 0; stroke->tool == CLOTH_CUT && i < stroke->count; i++)
        restore_cut(state, weave_place(state, sketch_point(sketch, stroke, i).at));
}
