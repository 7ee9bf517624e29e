/* The tools that act on the model, and what they leave. That is told under the tool `move`: first
 * the model's centre; then, if it is worn, the area that is kept, as it lies when the model is at
 * home and level. */
#include "state.h"

static const float STIR_SPEED = 1.5f, STIR_STRENGTH = 0.5f;   /* of the pointer */
static const float GUST_RADIUS = 0.15f, GUST_STRENGTH = 0.3f; /* of the arrows, in heights */

/* A press on the model holds it there; a press elsewhere calls it over. */
void work_grab(void *state, const Hand *hand)
{
    Tunnel *tunnel = state;
    Model *model = &tunnel->model;
    const FluidBody *body = &tunnel->domain.fluid.body;
    if (!tunnel_has_loose_model(tunnel))
        return;
    if (hand->began) {
        const Box near = box_around(body->bounds.lo, body->bounds.hi, hand->radius);
        const bool on_it = box_contains(near, fluid_body_frame(body, hand->at));
        model->grip = on_it ? vec2_sub(body->centre, hand->at) : vec2(0, 0);
    }
    model->target = model_within_reach(tunnel, vec2_add(hand->at, model->grip));
}

void work_stir(Tunnel *tunnel, const Controls *controls)
{
    Fluid *fluid = &tunnel->domain.fluid;
    const Hand *hand = &controls->hand;
    if (hand->down && hand->tool == TUNNEL_MOVE)
        fluid_push(fluid, (Splat){hand->from, hand->at, 2 * hand->radius, STIR_STRENGTH},
                   vec2_limit(hand->velocity, STIR_SPEED));
    const float strength = vec2_length(controls->arrows);
    const Vec2 middle = box_point(tunnel->section, vec2(0.5f, 0.5f));
    if (strength > 0)
        fluid_push(fluid, (Splat){middle, middle, GUST_RADIUS, GUST_STRENGTH * strength},
                   vec2_scale(controls->arrows, 1 / strength));
}

static void follow_wear(Tunnel *tunnel)
{
    Model *model = &tunnel->model;
    model->worn = grids_sum(model->kept) < model->kept.w * model->kept.h;
    model->revision++;
    fluid_disturb(&tunnel->domain.fluid);
}

void work_erase(void *state, const Hand *hand)
{
    Tunnel *tunnel = state;
    Model *model = &tunnel->model;
    const FluidBody *body = &tunnel->domain.fluid.body;
    tools_erase(state, hand);
    if (!model->shape)
        return;
    const Size size = {model->kept.w, model->kept.h};
    const Vec2 from = fluid_body_frame(body, hand->from), to = fluid_body_frame(body, hand->at);
    const Vec2 nib = nib_gapless(hand->nib, model->bounds, size);
    const Span span = span_touching(model->bounds, size, box_around(from, to, maxf(nib.x, nib.y)));
    bool changed = false;
    for (int y = span.y0; y < span.y1; y++) {
        for (int x = span.x0; x < span.x1; x++) {
            float *kept = &grid_row(model->kept, y)[x];
            if (*kept > 0 &&
                nib_distance(cell_centre(model->bounds, size, x, y), from, to, nib) <= 1) {
                *kept = 0;
                changed = true;
            }
        }
    }
    if (changed)
        follow_wear(tunnel);
}

static Box bounds_at_home(const Model *model)
{
    return (Box){vec2_add(model->home, model->bounds.lo), vec2_add(model->home, model->bounds.hi)};
}

/* Strokes of the eraser come back while the model is at home, where they may never have met it. So
 * once there is any stroke, the model is described even if it is as it came. */
void work_describe(const void *state, Sketch *sketch)
{
    const Model *model = &((const Tunnel *)state)->model;
    sketch_remove_tool(sketch, TUNNEL_MOVE);
    if (!model->shape)
        return;
    sketch_begin(sketch, TUNNEL_MOVE, SHAPE_POINTS, vec2(0, 0));
    sketch_add(sketch, (SketchPoint){model->target});
    if (!model->worn)
        return;
    const int strokes = sketch->count;
    sketch_add_area(sketch, TUNNEL_MOVE, model->kept, bounds_at_home(model), 0.5f);
    if (sketch->count == strokes) { /* nothing is left */
        sketch_begin(sketch, TUNNEL_MOVE, SHAPE_AREA, vec2(0, 0));
        for (int i = 0; i < 4; i++)
            sketch_add(sketch, (SketchPoint){model->home});
    }
}

static void restore_place(Tunnel *tunnel, const Sketch *sketch, const Stroke *stroke)
{
    const Vec2 centre = sketch_point(sketch, stroke, 0).at;
    const bool at_home = vec2_distance(centre, tunnel->model.home) < tunnel->model.cell / 2;
    model_place(tunnel, at_home ? tunnel->model.home : model_within_reach(tunnel, centre), 0);
}

void work_restore(void *state, const Sketch *sketch, const Stroke *stroke)
{
    Tunnel *tunnel = state;
    Model *model = &tunnel->model;
    if (!model->shape || stroke->tool != TUNNEL_MOVE)
        return;
    if (stroke->shape == SHAPE_AREA)
        sketch_fill_area(sketch, stroke, model->kept, bounds_at_home(model));
    else
        grid_fill(model->kept, 1);
    if (stroke->shape == SHAPE_POINTS && stroke->count > 0 && tunnel_has_loose_model(tunnel))
        restore_place(tunnel, sketch, stroke);
    follow_wear(tunnel);
}

/* The model keeps its place among the user's walls, which is its offset from home. */
void work_refit(Tunnel *tunnel, const Tunnel *old)
{
    Model *model = &tunnel->model;
    if (!model->shape || model->shape != old->model.shape)
        return;
    const float scale = model->size / old->model.size;
    const Vec2 offset = vec2_scale(vec2_sub(old->model.target, old->model.home), scale);
    const Vec2 centre = vec2_add(model->home, offset);
    model_place(tunnel, vec2_length(offset) > 0 ? model_within_reach(tunnel, centre) : centre,
                (float)old->model.trim);
    tunnel->domain.fluid.body.angle = old->domain.fluid.body.angle;
    grid_resample(model->kept, old->model.kept);
    follow_wear(tunnel);
    model->revision = old->model.revision;
}
