/* Reads the lines of a saved scene that hold its design: strokes, bodies and their parts, taps,
 * drains and fills. saved_joints.c reads its joints and ropes. slosh(5) gives the syntax. A cut or
 * a clip is a shape that trims the part before it. Each entries_read_ function reads the rest of a
 * line, after its keyword. The old format 1 has only strokes. */
#include "saved_syntax.h"

#include <stdlib.h>

#define DIGITS "0123456789"

enum { MIN_SHAPE_POINTS = 1 };
enum {
    MAX_IDS = DESIGN_MAX_BODIES + DESIGN_MAX_PARTS + DESIGN_MAX_JOINTS + DESIGN_MAX_ROPES +
              DESIGN_MAX_TAPS_AND_DRAINS
};

/* This has a bit for each ShapeKind that is given by its own points. */
static const unsigned ALL_BUT_SCENE_SHAPE = ~(1u << SHAPE_FROM_SCENE);

/* Scans the file for its largest id, so that entries with no id can be given larger ones. */
static int largest_id(const char *text)
{
    static const char *const keywords[] = {"body", "part",    "pin",  "axle", "motor", "spring",
                                           "belt", "overlap", "rope", "tap",  "drain"};
    long long largest = 0;
    for (const char *line = text; line; line = strchr(line, '\n')) {
        line += strspn(line, BLANKS "\n");
        if (starts_with_word(line, SAVED_UNLOCKED)) {
            line += strlen(SAVED_UNLOCKED);
            line += strspn(line, BLANKS);
        }
        for (int i = 0; i < COUNT(keywords); i++) {
            if (!starts_with_word(line, keywords[i]))
                continue;
            const char *word = line + strlen(keywords[i]);
            word += strspn(word, BLANKS);
            const long long id = strchr(DIGITS, *word) ? strtoll(word, NULL, 10) : 0;
            largest = id > largest && id < DESIGN_MAX_ID ? id : largest;
        }
    }
    return (int)largest;
}

bool entries_begin(SceneReader *reader)
{
    Design *design = reader_design(reader);
    *design = design_create(reader->arena, mode_design_stage_size(reader->saved->mode));
    design->last_id = reader_is_format_1(reader) ? 0 : largest_id(reader->remaining_lines);
    /* An id is noted before its entry is added, so the entry that overflows a list needs a slot. */
    reader->ids = ARENA_NEW(reader->arena, IdUse, MAX_IDS + 1);
    return !reader->arena->failed || error_out_of_memory(reader->error);
}

/* In a mode with machines, the right button's tool is the eraser. */
static bool read_local_flag(SceneReader *reader, Stroke *stroke)
{
    const Mode *mode = reader->saved->mode;
    const Design *design = reader_design(reader);
    const Stroke *previous =
        design->stroke_count > 0 ? &design->strokes[design->stroke_count - 1] : NULL;
    stroke->is_local = mode->design_rules.has_machines && !reader_is_format_1(reader) &&
                       stroke->tool == mode->right_button_tool &&
                       reader_accept_word(reader, "local");
    return !stroke->is_local ||
           (previous && (previous->is_local || previous->tool != stroke->tool)) ||
           error_bad_input(reader->error, "a local eraser must follow the wall that it cuts");
}

bool entries_read_stroke(SceneReader *reader)
{
    const Mode *mode = reader->saved->mode;
    Stroke stroke = {.is_locked = reader->locks_entry};
    if (!reader_lookup_word(reader, TABLE(mode->tools, mode->tool_count), "tool", &stroke.tool) ||
        !read_local_flag(reader, &stroke) || !reader_shape_kind(reader, &stroke.shape))
        return false;
    const Tool *tool = &mode->tools[stroke.tool];
    const int kind = (int)stroke.shape.kind;
    /* A drawn stroke is one that is replayed with its tool. The kinds below DRAWABLE_SHAPE_COUNT
     * are those that the mouse can draw. */
    const bool is_drawn =
        kind < DRAWABLE_SHAPE_COUNT || (kind == SHAPE_AREA && !reader_is_format_1(reader));
    /* In format 1, areas and points may describe objects, which the mode's importer converts. */
    const bool is_imported = kind != SHAPE_FROM_SCENE && reader_is_format_1(reader) &&
                             mode->design_rules.format1_importer.convert_stroke;
    if (is_drawn ? tool->edit_kind == EDIT_NONE : !is_imported)
        return error_bad_input(reader->error, "the tool %s leaves no %s behind", tool->name,
                               is_drawn ? "strokes" : table_row_name(design_shape_names(), kind));
    /* A tool that adds its own entries, such as bodies, is saved as those entries and not as
     * strokes. */
    if (tool->adds_own_design_entries && !tool->accepts_saved_strokes &&
        !reader_is_format_1(reader))
        return error_bad_input(reader->error,
                               "in format 2, the tool %s is not saved as strokes; see slosh(5)",
                               tool->name);
    const bool needs_brush_size =
        reader_is_format_1(reader) ? is_drawn : shape_needs_brush_size(stroke.shape.kind);
    if (!reader_brush_radii(reader, needs_brush_size, &stroke.shape.brush_radii) ||
        (kind == SHAPE_BOX && !reader_is_format_1(reader) &&
         !reader_optional_angle(reader, "turn", &stroke.shape.angle)))
        return false;
    Stroke *added = design_add_stroke(reader_design(reader), stroke);
    return added ? reader_begin_points(reader, &added->shape, MIN_SHAPE_POINTS)
                 : reader_error_over_limit(reader, DESIGN_MAX_STROKES, "strokes");
}

bool reader_id_number(SceneReader *reader, int *id)
{
    static const Param range = {"an id", .min = 1, .max = DESIGN_MAX_ID - 1, .kind = PARAM_INTEGER};
    double value;
    if (!param_parse(&range, reader_next_word(reader), &value, reader->error))
        return false;
    *id = (int)value;
    return true;
}

/* If the line gives no id, `id` stays 0, and the entry gets a new one when it is added. */
bool reader_optional_id(SceneReader *reader, int *id)
{
    if (!*reader->remaining_words || !strchr(DIGITS, *reader->remaining_words))
        return true;
    if (!reader_id_number(reader, id))
        return false;
    reader->ids[reader->id_count++] = (IdUse){*id, reader->line};
    return true;
}

bool reader_check_mode_has(const SceneReader *reader, bool mode_has_them, const char *things)
{
    return mode_has_them || error_bad_input(reader->error, "a scene of %s has no %s",
                                            reader->saved->mode->name, things);
}

static bool read_body_settings(SceneReader *reader, DesignBody *body)
{
    const Param *range = &design_joint_settings[SETTING_STRENGTH];
    if (!reader_optional_number(reader, "strength", range->min, range->max, &body->strength))
        return false;
    body->strength = design_round_number(body->strength);
    body->is_fixed = reader_accept_word(reader, "fixed");
    return true;
}

bool entries_read_body(SceneReader *reader)
{
    const int limit = reader->saved->mode->design_rules.max_bodies;
    DesignBody body = {.is_locked = reader->locks_entry};
    if (!reader_check_mode_has(reader, limit > 0, "bodies") ||
        !reader_optional_id(reader, &body.id) ||
        (reader_accept_word(reader, "at") && !reader_position(reader, &body.pose.origin)) ||
        !reader_optional_angle(reader, "turn", &body.pose.angle) ||
        (reader->saved->mode->design_rules.has_machines && !read_body_settings(reader, &body)))
        return false;
    return (reader_design(reader)->body_count < limit &&
            design_add_body(reader_design(reader), body)) ||
           reader_error_over_limit(reader, limit, limit == 1 ? "body" : "bodies");
}

const DesignMaterial *reader_material(SceneReader *reader, int *index)
{
    const Table materials = reader->saved->mode->design_rules.materials;
    if (!reader_check_mode_has(reader, materials.count > 0, "materials") ||
        !reader_lookup_word(reader, materials, "material", index))
        return NULL;
    return (const DesignMaterial *)((const char *)materials.rows +
                                    (size_t)*index * materials.stride);
}

static bool add_part_and_read_points(SceneReader *reader, DesignPart part)
{
    DesignPart *added = design_add_part(reader_design(reader), part);
    return added ? reader_begin_points(reader, &added->shape, MIN_SHAPE_POINTS)
                 : reader_error_over_limit(reader, DESIGN_MAX_PARTS, "parts, cuts and clips");
}

static bool read_part_temperature(SceneReader *reader, DesignPart *part)
{
    part->has_temperature = reader->saved->mode->design_rules.has_matter_settings &&
                            starts_with_word(reader->remaining_words, "temperature");
    if (part->has_temperature &&
        !reader_optional_number(reader, "temperature", DESIGN_MIN_TEMPERATURE,
                                DESIGN_MAX_TEMPERATURE, &part->temperature))
        return false;
    part->temperature = design_round_number(part->temperature);
    return true;
}

bool entries_read_part(SceneReader *reader)
{
    const Design *design = reader_design(reader);
    if (design->body_count == 0)
        return error_bad_input(reader->error, "a part has to follow the line of its body");
    const DesignBody *body = &design->bodies[design->body_count - 1];
    DesignPart part = {.body_id = body->id, .is_locked = reader->locks_entry && body->is_locked};
    const DesignMaterial *material =
        reader_optional_id(reader, &part.id) ? reader_material(reader, &part.material) : NULL;
    if (material && material->allowed_part_shapes == 0)
        return error_bad_input(reader->error, "a part cannot be made of %s", material->name);
    return material && read_part_temperature(reader, &part) &&
           reader_shape_header(reader, material->name, material->allowed_part_shapes,
                               &part.shape) &&
           add_part_and_read_points(reader, part);
}

static bool read_cut_or_clip(SceneReader *reader, PartRole role)
{
    const Design *design = reader_design(reader);
    const int last_body = design->body_count > 0 ? design->bodies[design->body_count - 1].id : 0;
    if (design->part_count == 0 || design->parts[design->part_count - 1].body_id != last_body)
        return error_bad_input(reader->error, "a cut or a clip has to follow its part");
    DesignPart part = {.body_id = last_body, .role = role};
    return reader_shape_header(reader, "a cut or a clip", ALL_BUT_SCENE_SHAPE, &part.shape) &&
           add_part_and_read_points(reader, part);
}

bool entries_read_cut(SceneReader *reader)
{
    return read_cut_or_clip(reader, PART_CUT);
}

bool entries_read_clip(SceneReader *reader)
{
    return read_cut_or_clip(reader, PART_CLIP);
}

static bool read_poured_material(SceneReader *reader, DesignTapOrDrain *tap)
{
    if (tap->kind != DESIGN_TAP || !reader->saved->mode->design_rules.has_matter_settings ||
        !reader_accept_word(reader, "pours"))
        return true;
    const DesignMaterial *material = reader_material(reader, &tap->material);
    return material && (material->is_loose_matter ||
                        error_bad_input(reader->error, "a tap cannot pour %s", material->name));
}

static bool read_tap_or_drain(SceneReader *reader, DesignTapOrDrain entry)
{
    if (!reader_check_mode_has(reader, reader->saved->mode->design_rules.has_taps_and_drains,
                               "such line; write a stroke") ||
        !reader_optional_id(reader, &entry.id))
        return false;
    if (!reader_accept_word(reader, "at"))
        return error_bad_input(reader->error, "write its place as 'at X,Y'");
    if (!reader_position(reader, &entry.pose.origin) ||
        (entry.kind == DESIGN_TAP && (!reader_optional_angle(reader, "aim", &entry.pose.angle) ||
                                      !reader_optional_magnitude(reader, "speed", &entry.speed))) ||
        !reader_optional_magnitude(reader, "width", &entry.width) ||
        !read_poured_material(reader, &entry))
        return false;
    entry.is_shut = reader_accept_word(reader, "shut");
    entry.is_locked = reader->locks_entry;
    return design_add_tap_or_drain(reader_design(reader), entry) ||
           reader_error_over_limit(reader, DESIGN_MAX_TAPS_AND_DRAINS, "taps and drains");
}

bool entries_read_tap(SceneReader *reader)
{
    return read_tap_or_drain(reader,
                             (DesignTapOrDrain){.kind = DESIGN_TAP, .pose.angle = TAP_DEFAULT_AIM});
}

bool entries_read_drain(SceneReader *reader)
{
    return read_tap_or_drain(reader, (DesignTapOrDrain){.kind = DESIGN_DRAIN});
}

bool entries_read_fill(SceneReader *reader)
{
    const Vec2 stage_size = reader_design(reader)->stage_size;
    DesignFill fill = {.is_locked = reader->locks_entry};
    const DesignMaterial *material = reader_material(reader, &fill.material);
    if (material && !material->is_loose_matter)
        return error_bad_input(reader->error, "a fill cannot be made of %s", material->name);
    /* "amount" is the area of the loose matter, in square design units. 0 means as much as fits. */
    if (!material ||
        !reader_optional_number(reader, "amount", 0,
                                DESIGN_MAX_STAGE_WIDTHS * stage_size.x * stage_size.y,
                                &fill.amount) ||
        !reader_shape_header(reader, "a fill", ALL_BUT_SCENE_SHAPE, &fill.shape))
        return false;
    DesignFill *added = design_add_fill(reader_design(reader), fill);
    return added ? reader_begin_points(reader, &added->shape, MIN_SHAPE_POINTS)
                 : reader_error_over_limit(reader, DESIGN_MAX_FILLS, "fills");
}

static int compare_id_then_line(const void *a, const void *b)
{
    const IdUse *first = a, *second = b;
    return first->id != second->id ? first->id - second->id : first->line - second->line;
}

bool entries_check_ids(SceneReader *reader)
{
    qsort(reader->ids, (size_t)reader->id_count, sizeof(IdUse), compare_id_then_line);
    for (const IdUse *use = reader->ids + 1; use < reader->ids + reader->id_count; use++) {
        if (use->id == use[-1].id) {
            reader->line = use->line;
            return error_bad_input(reader->error, "the id %d is already used on line %d", use->id,
                                   use[-1].line);
        }
    }
    return true;
}
