/* Draws the thin and small things of the sandbox mode: ropes, taps and drains, the edit in
 * progress, drops, spray and sparks. Lengths are in the solvers' cells, except for those that are
 * named _ROWS, which are in rows of text. A lightness runs from 0 for a material's darkest colour
 * to 1 for its lightest. All the sizes and colours are chosen by eye. */
#include "selection.h"

static const float DRAWN_ROPE_RADIUS = 0.42f;
static const float MIN_ROPE_RADIUS_ROWS = 0.14f; /* a terminal blurs a thinner line */
/* A rope's node that is this far off a straight line starts a new segment. */
static const float MAX_ROPE_DEVIATION = 0.12f;
static const float PENDING_EDIT_LIGHTNESS = 0.6f;

/* A particle is drawn as a drop only if its cell's fraction of liquid is at least this far below
 * the fraction that is drawn as the liquid's surface. */
static const float DROP_FRACTION_MARGIN = 0.1f;
static const float MIN_DROP_SPEED =
    0.1f; /* stage heights per second; a slower thin one is not drawn */
/* A drop is a disc of CLUMP_RADIUS where the fraction of liquid is above this, and else a point. */
static const float MIN_CLUMP_FRACTION = 0.17f;
static const float CLUMP_RADIUS = 0.5f, DROP_LIGHTNESS = 0.9f;
/* A flying grain is drawn by itself only where the fraction of sand is under this. */
static const float MAX_LONE_GRAIN_FRACTION = 0.6f;
static const float GRAIN_RADIUS = 0.55f, GRAIN_LIGHTNESS = 0.7f;
static const float MIN_BUBBLE_SIZE = 0.5f; /* sizes go up to 1; a smaller bubble is not drawn */
static const float MAX_BUBBLE_RADIUS_ROWS = 0.24f; /* at a size of 1 */
/* A spark is not drawn inside a flame, where the fuel vapour is above this. */
static const float MAX_VAPOUR_AT_SPARK = 0.1f;
static const float DARK_SPARK_TONE = 0.3f, SPARK_TONE_PER_GLOW = 0.65f;

/* A node darkens as it burns. Its burn progress is a byte, from 0 to 255. */
static Paint node_paint(const Picture *picture, const Ropes *ropes, int node)
{
    return material_picture_paint(picture, ropes->node_bytes[node][ROPE_NODE_MATERIAL],
                                  1 - ropes->node_bytes[node][ROPE_NODE_BURN_PROGRESS] / 255.0f);
}

static void draw_rope_segment(Picture *picture, Vec2 from, Vec2 to, Paint paint)
{
    /* The ASCII glyph style shows shapes by their outlines, so a plain line suits it. */
    if (picture->style_draws_outlines)
        picture_draw_line(picture, from, to, paint);
    else
        picture_draw_capsule(picture, from, to,
                             maxf(DRAWN_ROPE_RADIUS, MIN_ROPE_RADIUS_ROWS * picture->cell_size.y),
                             paint);
}

/* Nodes of one material that lie nearly in a line are drawn as a single segment. */
static void draw_rope(const Ropes *ropes, const Rope *rope, Picture *picture)
{
    enum { MAX_NODES_PER_SEGMENT = 6 };
    const int last = rope_end_node(rope, /* end */ 1);
    for (int from = rope->first_node, to; from < last; from = to) {
        for (to = from + 1; to < last && to - from < MAX_NODES_PER_SEGMENT; to++)
            if (ropes->node_bytes[to][ROPE_NODE_MATERIAL] !=
                    ropes->node_bytes[from][ROPE_NODE_MATERIAL] ||
                segment_distance(ropes_node_position(ropes, (from + to + 1) / 2),
                                 ropes_node_position(ropes, from),
                                 ropes_node_position(ropes, to + 1)) > MAX_ROPE_DEVIATION)
                break;
        draw_rope_segment(picture, ropes_node_position(ropes, from), ropes_node_position(ropes, to),
                          node_paint(picture, ropes, from));
    }
}

void sandbox_draw_ropes(const Sandbox *sandbox, Picture *picture)
{
    for (int i = 0; i < sandbox->ropes.count; i++)
        draw_rope(&sandbox->ropes, &sandbox->ropes.items[i], picture);
}

/* The pending edit is the stroke in progress. It holds a solid as a grid of signed distances, whose
 * samples (texels) are RIGID_TEXEL_SIZE cells apart. */
static Paint shade_pending_edit(const void *context, const Picture *picture, Vec2 point)
{
    const PendingEdit *pending_edit = context;
    const float distance =
        sandbox_interpolate(pending_edit->solid_distance, vec2_scale(point, 1 / RIGID_TEXEL_SIZE));
    return paint_fade(
        material_picture_paint(picture, pending_edit->solid_material, PENDING_EDIT_LIGHTNESS),
        saturate(0.5f - distance / picture->pixel_size.y));
}

/* Shows the solid or the rope that the user is drawing. */
static void draw_pending_edit(const Sandbox *sandbox, Picture *picture)
{
    const PendingEdit *pending_edit = &sandbox->pending_edit;
    const Box world = sandbox->scene_map.world;
    if (pending_edit->solid_material != MATERIAL_NONE)
        picture_shade(picture,
                      (Box){box_clamp(world, pending_edit->solid_bounds.lo),
                            box_clamp(world, pending_edit->solid_bounds.hi)},
                      shade_pending_edit, pending_edit);
    else
        for (int i = 1; i < pending_edit->path_count; i++)
            draw_rope_segment(picture, pending_edit->path[i - 1], pending_edit->path[i],
                              paint_hex(ROPE_COLOR));
}

/* Shows the grab tool as a line to the body that it holds, or as a ring of dots while it stirs. */
static void draw_grab(const Sandbox *sandbox, Picture *picture)
{
    enum { RING_DOTS = 10 };
    const float held_point_radius = 1, dot_radius = 0.3f;
    const Paint paint = paint_hex(0xffd75f);
    const Grab *grab = &sandbox->grab;
    if (grab->joint != RIGID_NONE) {
        const Vec2 held = rigid_anchor_position(sandbox->flip.rigid, grab->joint, GRAB_ANCHOR_BODY);
        picture_draw_line(
            picture, held,
            rigid_anchor_position(sandbox->flip.rigid, grab->joint, GRAB_ANCHOR_POINTER), paint);
        picture_draw_disc(picture, held, held_point_radius, paint);
    }
    /* The paddle is a disc that drags the liquid along. A drag_rate of 0 turns it off. */
    const bool is_stirring = grab->paddle.drag_rate > 0;
    const float ring_radius = 0.7f * grab->paddle.radius;
    for (int dot = 0; dot < RING_DOTS && is_stirring; dot++)
        picture_draw_drop(
            picture,
            vec2_add(grab->paddle.position, vec2_polar(ring_radius, 2 * PI_F * dot / RING_DOTS)),
            dot_radius, paint);
}

/* Draws the particles and grains that are too far apart to make a surface. */
static void draw_flying_matter(const Sandbox *sandbox, Picture *picture)
{
    const Flip *flip = &sandbox->flip;
    const Paint water = paint_hex(0x87e8ff);
    const float min_speed = MIN_DROP_SPEED * sandbox->cells_per_height;
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++) {
        const float fraction =
            grid_row(flip->liquid_fraction, (int)particle->position.y)[(int)particle->position.x];
        const bool is_water = particle->kind == MATERIAL_WATER;
        if (fraction > WATER_EDGE_FRACTION - DROP_FRACTION_MARGIN ||
            (particle->viscosity == 0 &&
             vec2_dot(particle->velocity, particle->velocity) < min_speed * min_speed))
            continue;
        const Paint paint =
            is_water
                ? water
                : sandbox_add_glow(sandbox, picture,
                                   material_picture_paint(picture, particle->kind, DROP_LIGHTNESS),
                                   particle->kind, particle->user_value, /*crust=*/0);
        if (fraction > MIN_CLUMP_FRACTION)
            picture_draw_disc(picture, particle->position, CLUMP_RADIUS, paint);
        else
            picture_draw_point(picture, particle->position, paint);
    }
    const Sand *sand = &sandbox->sand;
    for (const Grain *grain = sand->loose_grains; grain < sand->loose_grains + sand->loose_count;
         grain++) {
        if (*sandbox_cell_at(sandbox->view_grids.grain_fraction, grain->position) >=
            MAX_LONE_GRAIN_FRACTION)
            continue;
        const Paint paint = material_picture_paint(picture, grain->kind, GRAIN_LIGHTNESS);
        if (sandbox_materials[grain->kind].drift_speed > 0) /* a flake is drawn as a star */
            picture_draw_spark(picture, grain->position, /* brightness */ 1, paint);
        else
            picture_draw_disc(picture, grain->position, GRAIN_RADIUS, paint);
    }
}

/* A spark's position is in world heights, and its `glow` is how bright it is. */
static void draw_spray_and_sparks(const Sandbox *sandbox, Picture *picture)
{
    const Paint paint = paint_hex(0xc8f8ff);
    for (const FxParticle *drop = sandbox->spray.items;
         drop < sandbox->spray.items + sandbox->spray.count; drop++) {
        if (drop->kind == FX_BUBBLE && drop->size > MIN_BUBBLE_SIZE)
            picture_draw_bubble(picture, drop->position,
                                MAX_BUBBLE_RADIUS_ROWS * drop->size * picture->cell_size.y, paint);
        else if (drop->kind != FX_BUBBLE)
            picture_draw_point(picture, drop->position, paint);
    }
    for (const Ember *spark = sandbox->sparks.items;
         spark < sandbox->sparks.items + sandbox->sparks.count; spark++)
        if (combustion_scalar_at(&sandbox->air, GAS_VAPOUR, spark->position) < MAX_VAPOUR_AT_SPARK)
            picture_draw_spark(picture, vec2_scale(spark->position, sandbox->cells_per_height),
                               spark->glow,
                               picture_palette_paint(
                                   picture, DARK_SPARK_TONE + SPARK_TONE_PER_GLOW * spark->glow));
}

void sandbox_draw_foreground(const Sandbox *sandbox, Picture *picture)
{
    sandbox_draw_player_marks(sandbox, picture);
    plumbing_draw(&sandbox->plumbing, picture);
    sandbox_draw_selection(sandbox, picture);
    sandbox_draw_joints(sandbox, picture);
    draw_pending_edit(sandbox, picture);
    draw_grab(sandbox, picture);
    draw_flying_matter(sandbox, picture);
    draw_spray_and_sparks(sandbox, picture);
}
