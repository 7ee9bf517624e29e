/* In the sandbox mode, a body's entry in the design is a pose and a list of parts, each a shape of
 * one material. One entry can fall into several rigid bodies, its pieces, which have its id as
 * their user_id. This file gives each piece an entry of its own, so that it can have its own start
 * pose. A part that lies in one piece moves to that piece's entry as it is. A part that lies in
 * several is copied, and each copy gets a clip: an outline, outside which it is removed.
 *
 * An entry is damaged if fire, heat or a blast has changed its pieces. A texel is one sample of a
 * body's raster, and is half a cell wide. */
#include "edit.h"

#include "slosh/base/contour.h"

/* A part is clipped to a piece only if it reaches farther than this outside the piece. */
static const float OUTSIDE_DISTANCE = 0.2f; /* cells */
/* The clip round an undamaged piece lies this far outside it, so that the drawn surface is kept. */
static const float CLIP_MARGIN = 0.24f; /* cells */
/* How far a traced outline may be off, in texels. */
static const float CLIP_TOLERANCE = 0.2f;     /* for an undamaged piece's clip, which is not seen */
static const float SURFACE_TOLERANCE = 0.04f; /* for an outline that becomes a body's surface */

enum { MAX_TRACED_KINDS = 2 * MATERIAL_COUNT };
enum { UNASSIGNED_ID = -1 }; /* the body_id of the original parts, while they are being copied */

/* Whether the user's own parts are of this material. Others, such as charred wood, arise only from
 * reactions. */
static bool is_drawn_material(int material)
{
    return sandbox_materials[material].tool != TOOL_GRAB || material_is_fitting(material);
}

/* Appends a copy of the part at `index` for the entry `body_id`, with its clips and its cuts
 * (shapes that are erased from it). */
static void copy_part(Design *design, int index, int body_id)
{
    for (int i = index, end = design_index_after_part(design, index); i < end; i++) {
        DesignPart copy = design->parts[i];
        copy.body_id = body_id;
        copy.shape = design_copy_shape(design, design, copy.shape, (Transform){.angle = 0});
        design_add_part(design, copy);
    }
    design->parts[index].id = 0; /* the first copy keeps the id, and later ones get new ids */
}

/* Copies the part at `index` to a piece's entry, if any of it lies in that piece. `raster` holds
 * that part. Its scratch grid gets the distance to the piece, from which the clip is traced. */
static void assign_part(Sandbox *sandbox, const PartRaster *raster, int index,
                        const RigidBody *piece, bool is_damaged)
{
    Design *design = sandbox->design;
    bool is_partly_inside = false, is_partly_outside = false;
    for (int y = 0; y < raster->distance.h; y++) {
        for (int x = 0; x < raster->distance.w; x++) {
            const float distance = rigid_distance(
                piece, rigid_local_to_tank(piece, part_raster_texel_centre(raster, x, y)));
            grid_row(raster->scratch, y)[x] = is_damaged ? distance : distance - CLIP_MARGIN;
            is_partly_inside |= grid_row(raster->distance, y)[x] < 0 && distance < 0;
            is_partly_outside |=
                grid_row(raster->distance, y)[x] < 0 && distance > OUTSIDE_DISTANCE;
        }
    }
    if (!is_partly_inside)
        return;
    const int copy_index = design->part_count;
    copy_part(design, index, piece->user_id);
    /* `overflowed` means that one of the design's lists was full, so the copy may be missing. */
    if (!is_partly_outside || design->overflowed)
        return;
    const DesignShape clip = contour_trace(design, raster->scratch, raster->bounds,
                                           is_damaged ? SURFACE_TOLERANCE : CLIP_TOLERANCE);
    design_add_cut_or_clip(design, copy_index, PART_CLIP, clip);
}

/* Replaces the parts of the entry `original` with copies for its pieces. A damaged entry's parts of
 * charred or burning wood are dropped, because sandbox_split_damaged_entry traces them afresh. */
static void assign_parts(Sandbox *sandbox, DesignBody original, const int *pieces, int count,
                         bool is_damaged)
{
    Design *design = sandbox->design;
    const int end = design->part_count;
    for (int i = 0; i < end; i++)
        if (design->parts[i].body_id == original.id)
            design->parts[i].body_id = UNASSIGNED_ID;
    for (int i = 0; i < end; i = design_index_after_part(design, i)) {
        if (design->parts[i].body_id != UNASSIGNED_ID ||
            (is_damaged && !is_drawn_material(design->parts[i].material)))
            continue;
        PartRaster raster;
        if (part_raster_create(&raster, sandbox, &original, i))
            for (int piece = 0; piece < count; piece++)
                assign_part(sandbox, &raster, i, &sandbox->flip.rigid->bodies[pieces[piece]],
                            is_damaged);
        part_raster_free(&raster);
    }
    int kept = 0;
    for (int i = 0; i < design->part_count; i++)
        if (design->parts[i].body_id != UNASSIGNED_ID)
            design->parts[kept++] = design->parts[i];
    design->part_count = kept;
}

/* Returns the piece, other than `except`, that is nearest to a point of the local frame that all
 * the pieces share. */
static int nearest_piece(const Sandbox *sandbox, Vec2 local, const int *pieces, int count,
                         int except)
{
    int nearest = pieces[0];
    float min_distance = INFINITY;
    for (int i = 0; i < count; i++) {
        const RigidBody *piece = &sandbox->flip.rigid->bodies[pieces[i]];
        const float distance = rigid_distance(piece, rigid_local_to_tank(piece, local));
        if (distance < min_distance && pieces[i] != except) {
            min_distance = distance;
            nearest = pieces[i];
        }
    }
    return nearest;
}

/* Moves the ends of joints and ropes from the entry `id` to the entry of the nearest piece. A joint
 * with both ends on that entry gets a different piece for each end. */
static void assign_anchors(Sandbox *sandbox, int id, const int *pieces, int count)
{
    const Design *design = sandbox->design;
    int previous_piece = RIGID_NONE;
    Anchor *anchor;
    for (int i = 0; (anchor = design_nth_anchor(design, i)); i++) {
        /* Anchors are numbered in pairs: first the joints' two ends, and then the ropes'. */
        const bool is_second_end_of_joint = i % 2 == 1 && i / 2 < design->joint_count;
        int piece = RIGID_NONE;
        if (anchor->body_id == id) {
            piece = nearest_piece(
                sandbox, vec2_scale(anchor->position, sandbox_cells_per_unit(sandbox)), pieces,
                count, is_second_end_of_joint ? previous_piece : RIGID_NONE);
            anchor->body_id = sandbox->flip.rigid->bodies[piece].user_id;
        }
        previous_piece = piece;
    }
}

/* Splits the entry `id`, lists the indices of its pieces, and returns how many there are. The
 * largest piece keeps the entry. An entry with no pieces is removed. */
static int split(Sandbox *sandbox, int id, bool is_damaged, int pieces[RIGID_MAX_BODIES])
{
    Design *design = sandbox->design;
    const DesignBody *entry = design_find_body(design, id);
    const int count = entry ? sandbox_find_pieces(sandbox, id, pieces) : 0;
    if (count == 0)
        design_remove_body(design, id);
    if (count == 0 || (count == 1 && !is_damaged))
        return count;
    const DesignBody original = *entry;
    for (int i = 1; i < count; i++) {
        const DesignBody *added =
            design_add_body(design, (DesignBody){.pose = original.pose,
                                                 .strength = original.strength,
                                                 .is_fixed = original.is_fixed});
        if (!added)
            return 0;
        sandbox->flip.rigid->bodies[pieces[i]].user_id = added->id;
    }
    assign_parts(sandbox, original, pieces, count, is_damaged);
    assign_anchors(sandbox, id, pieces, count);
    return count;
}

void sandbox_split_entry(Sandbox *sandbox, int id)
{
    int pieces[RIGID_MAX_BODIES];
    split(sandbox, id, /*is_damaged=*/false, pieces);
}

/* Whether one part could hold both texels. */
static bool are_alike(const Texel *a, const Texel *b)
{
    return a->material == b->material && (!material_is_fitting(a->material) ||
                                          sandbox_thermostat_of(a) == sandbox_thermostat_of(b));
}

/* Adds a part to a body's entry. Its shape is the outline of the body's texels that are like
 * `sample`, or of the whole body if `covers_whole_body` is set. */
static void trace_part(Sandbox *sandbox, const RigidBody *body, const Texel *sample,
                       bool covers_whole_body)
{
    const int material = sample->material;
    Design *design = sandbox->design;
    Arena arena = {0};
    const Grid distance = grid_create(&arena, body->raster_size);
    for (int i = 0; distance.data && i < distance.w * distance.h; i++) {
        const Texel *texel = &body->texels[i];
        /* Between two materials, the outline passes half way between their texels. */
        if (covers_whole_body || texel->material == MATERIAL_NONE)
            distance.data[i] = texel->signed_distance;
        else if (are_alike(texel, sample))
            distance.data[i] = maxf(texel->signed_distance, -RIGID_TEXEL_SIZE / 2);
        else
            distance.data[i] = RIGID_TEXEL_SIZE / 2;
    }
    const float units_per_cell = 1 / sandbox_cells_per_unit(sandbox);
    const Vec2 extent = vec2_scale(vec2(distance.w, distance.h), RIGID_TEXEL_SIZE);
    const Box bounds = {vec2_scale(body->raster_origin, units_per_cell),
                        vec2_scale(vec2_add(body->raster_origin, extent), units_per_cell)};
    design->overflowed |= arena.failed;
    const bool is_fitting = material_is_fitting(material);
    if (distance.data)
        design_add_part(
            design,
            (DesignPart){.body_id = body->user_id,
                         .has_temperature = is_fitting,
                         .temperature = is_fitting ? sandbox_thermostat_of(sample) : 0,
                         .role = PART_SOLID,
                         .material = material,
                         .shape = contour_trace(design, distance, bounds, SURFACE_TOLERANCE)});
    arena_free(&arena);
}

/* The kinds of texel in a body, by are_alike, with the commonest first. */
typedef struct {
    const Texel *samples[MAX_TRACED_KINDS];
    int count;
} TexelKinds;

static TexelKinds find_kinds(const RigidBody *body)
{
    TexelKinds kinds = {0};
    int texel_counts[MAX_TRACED_KINDS] = {0}, commonest = 0;
    for (const Texel *texel = body->texels;
         texel < body->texels + body->raster_size.w * body->raster_size.h; texel++) {
        int kind = 0;
        while (kind < kinds.count && !are_alike(texel, kinds.samples[kind]))
            kind++;
        if (texel->material == MATERIAL_NONE || kind == MAX_TRACED_KINDS)
            continue;
        kinds.samples[kind] = texel;
        kinds.count = max_int(kinds.count, kind + 1);
        texel_counts[kind]++;
        commonest = texel_counts[kind] > texel_counts[commonest] ? kind : commonest;
    }
    const Texel *first = kinds.samples[0];
    kinds.samples[0] = kinds.samples[commonest];
    kinds.samples[commonest] = first;
    return kinds;
}

/* Splits a damaged entry, so that the design matches what is left of it. The drawn parts are
 * clipped to what is left of them. What has charred or is burning is then added on top, as parts
 * that are traced from the texels. */
void sandbox_split_damaged_entry(Sandbox *sandbox, int id)
{
    int pieces[RIGID_MAX_BODIES];
    for (int i = split(sandbox, id, /*is_damaged=*/true, pieces) - 1; i >= 0; i--) {
        const RigidBody *piece = &sandbox->flip.rigid->bodies[pieces[i]];
        const TexelKinds kinds = find_kinds(piece);
        for (int kind = 0; kind < kinds.count; kind++)
            if (!is_drawn_material(kinds.samples[kind]->material))
                trace_part(sandbox, piece, kinds.samples[kind], /*covers_whole_body=*/false);
    }
}

/* Debris is a rigid body with no entry, so its shape has to be traced. Its commonest material
 * covers all of it and the others lie on top, which leaves no gaps between them. */
void sandbox_add_entry_for_debris(Sandbox *sandbox, int body)
{
    RigidBody *debris = &sandbox->flip.rigid->bodies[body];
    const float strength = minf(debris->strength_factor, DESIGN_UNBREAKABLE);
    const DesignBody *entry =
        design_add_body(sandbox->design, (DesignBody){.strength = strength == 1 ? 0 : strength});
    if (!entry)
        return;
    debris->user_id = entry->id;
    const TexelKinds kinds = find_kinds(debris);
    for (int kind = 0; kind < kinds.count; kind++)
        trace_part(sandbox, debris, kinds.samples[kind], /*covers_whole_body=*/kind == 0);
}

/* The entry `from_id` is removed, so any pieces that it still has become debris. */
void sandbox_merge_entries(Sandbox *sandbox, int into_id, int from_id)
{
    sandbox_unlink_pieces(sandbox, from_id);
    if (sandbox_is_entry_damaged(sandbox, from_id))
        sandbox_mark_entry_damaged(sandbox, into_id);
    design_merge_bodies(sandbox->design, into_id, from_id);
}
