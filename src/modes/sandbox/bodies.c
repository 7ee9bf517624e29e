/* Bodies as the user makes them: drawn, welded to what they overlap, carved and broken up. */
#include "parts.h"

static const float FAR = 4;          /* cells: the draft's distance where nothing is drawn */
static const float WELDING = 0.1f;   /* how far inside both a point must lie */
static const float SLIPPERY = 0.02f; /* a coefficient of friction */

static Vec2 texel_centre(int x, int y)
{
    return vec2_scale(sandbox_centre(x, y), RIGID_TEXEL);
}

static Span texels_within(const Sandbox *sandbox, Box box)
{
    const Grid distance = sandbox->draft.distance;
    return span_touching(sandbox->scenery.world, (Size){distance.w, distance.h}, box);
}

void bodies_draw(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, MaterialId material)
{
    Draft *draft = &sandbox->draft;
    radius = maxf(radius, 0.55f * RIGID_THINNEST);
    const Box box = box_around(from, to, radius + 1);
    if (draft->solid == MATERIAL_NONE)
        grid_fill(draft->distance, FAR);
    draft->bounds = draft->solid == MATERIAL_NONE ? box : boxes_join(draft->bounds, box);
    draft->solid = material;
    const Span span = texels_within(sandbox, box);
    for (int y = span.y0; y < span.y1; y++) {
        float *row = grid_row(draft->distance, y);
        for (int x = span.x0; x < span.x1; x++)
            row[x] = minf(row[x], segment_distance(texel_centre(x, y), from, to) - radius);
    }
}

/* The draft, and the bodies that are to become part of it. */
typedef struct {
    const Sandbox *sandbox;
    int bodies[RIGID_MOST_BODIES];
    int count;
} Casting;

static Texel sample_casting(const void *context, Vec2 at)
{
    const Casting *casting = context;
    const Sandbox *sandbox = casting->sandbox;
    const float drawn =
        maxf(*sandbox_cell(sandbox->draft.distance, vec2_scale(at, 1 / RIGID_TEXEL)),
             RIGID_GAP - ground_wall_distance(sandbox, at));
    Texel texel = {.distance = drawn, .kind = (uint8_t)sandbox->draft.solid};
    for (int i = 0; i < casting->count; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[casting->bodies[i]];
        if (!boxes_meet(body->bounds, box_around(at, at, 1)))
            continue;
        const Texel old = rigid_sample(body, at);
        const float distance = minf(texel.distance, old.distance);
        if (drawn >= 0 && old.kind)
            texel = old;
        texel.distance = distance;
    }
    return texel;
}

/* In texels. */
static int overlap(const Sandbox *sandbox, const RigidBody *body)
{
    if (!body->present || !boxes_meet(body->bounds, sandbox->draft.bounds))
        return 0;
    const Span span = texels_within(sandbox, body->bounds);
    int count = 0;
    for (int y = span.y0; y < span.y1; y++)
        for (int x = span.x0; x < span.x1; x++)
            count += grid_row(sandbox->draft.distance, y)[x] < -WELDING &&
                     rigid_distance(body, texel_centre(x, y)) < -WELDING;
    return count;
}

static Casting gather(const Sandbox *sandbox, Weld weld)
{
    Casting casting = {sandbox};
    for (int i = 0, least = 1; weld != WELD_NONE && i < RIGID_MOST_BODIES; i++) {
        const int texels = overlap(sandbox, &sandbox->flip.rigid->bodies[i]);
        if (texels < least)
            continue;
        if (weld == WELD_DEEPEST) {
            least = texels;
            casting.count = 0;
        }
        casting.bodies[casting.count++] = i;
    }
    return casting;
}

static void before_change(Sandbox *sandbox)
{
    fittings_note_pins(sandbox);
    ropes_slacken(&sandbox->ropes, sandbox->flip.rigid);
}

static void after_change(Sandbox *sandbox, const Box *made)
{
    Grip *grip = &sandbox->grip;
    if (grip->joint != RIGID_NONE && sandbox->flip.rigid->joints[grip->joint].kind == JOINT_NONE)
        grip->joint = RIGID_NONE;
    fittings_mend_pins(sandbox, made);
}

void bodies_cast(Sandbox *sandbox, Weld weld)
{
    Rigid *rigid = sandbox->flip.rigid;
    Draft *draft = &sandbox->draft;
    if (draft->solid == MATERIAL_NONE)
        return;
    const Casting casting = gather(sandbox, weld);
    Box bounds = draft->bounds;
    for (int i = 0; i < casting.count; i++)
        bounds = boxes_join(bounds, rigid->bodies[casting.bodies[i]].bounds);
    const bool had_room = rigid_has_room(rigid, bounds);
    const int made = had_room ? rigid_add(rigid, bounds, sample_casting, &casting) : RIGID_NONE;
    if (made != RIGID_NONE && casting.count == 0 && sandbox_materials[draft->solid].slippery)
        rigid->bodies[made].friction = SLIPPERY;
    draft->solid = MATERIAL_NONE;
    if (!had_room || rigid->body_count - casting.count == RIGID_MOST_BODIES)
        *sandbox->notice = "128 bodies, or three screens of them, is the limit: erase some";
    if (made == RIGID_NONE)
        return;
    before_change(sandbox);
    for (int i = 0; i < casting.count; i++) {
        rigid_remove(rigid, casting.bodies[i]);
        sandbox->carved[casting.bodies[i]] = false;
    }
    for (int i = 0; i < casting.count; i++)
        rigging_retie(sandbox, casting.bodies[i]);
    after_change(sandbox, &bounds);
    if (weld == WELD_ALL)
        rigging_catch(sandbox, draft->bounds);
}

void bodies_carve(Sandbox *sandbox, Box where, Carver *carver, const void *context)
{
    for (int i = 0; i < RIGID_MOST_BODIES; i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[i];
        if (!body->present || !boxes_meet(body->bounds, where))
            continue;
        for (int y = 0; y < body->size.h; y++) {
            for (int x = 0; x < body->size.w; x++) {
                Texel *texel = &body->texels[y * body->size.w + x];
                if (!texel->kind)
                    continue;
                const Vec2 at = rigid_to_tank(body, rigid_texel_centre(body, x, y));
                if (box_contains(where, at) && carver(context, at, texel->kind)) {
                    texel->kind = MATERIAL_NONE;
                    sandbox->carved[i] = true;
                }
            }
        }
    }
}

void bodies_reshape(Sandbox *sandbox, int body)
{
    if (!sandbox->carved[body])
        return;
    sandbox->carved[body] = false;
    before_change(sandbox);
    rigid_reshape(sandbox->flip.rigid, body);
    rigging_retie(sandbox, body);
    after_change(sandbox, NULL);
}

void bodies_reshape_all(Sandbox *sandbox)
{
    for (int i = 0; i < RIGID_MOST_BODIES; i++)
        bodies_reshape(sandbox, i);
}

void bodies_remove(Sandbox *sandbox, int body)
{
    before_change(sandbox);
    rigid_remove(sandbox->flip.rigid, body);
    sandbox->carved[body] = false;
    rigging_retie(sandbox, body);
    after_change(sandbox, NULL);
}
