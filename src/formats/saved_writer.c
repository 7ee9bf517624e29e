/* Writes a saved scene, in the format that slosh(5) describes. Lines are short and have no trailing
 * blanks, so that mail programs leave them alone.
 *
 * An entry is one item of the design, such as a stroke or a body. A body is a list of parts, and a
 * cut or a clip is a shape that trims the part before it. An anchor is one end of a joint or a
 * rope. */
#include "saved_syntax.h"

#include "slosh/base/text.h"
#include "slosh/formats/artwork_io.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_LINE_COLUMNS = 72, MAX_WORD_BYTES = 80, DECIMALS = 4 };
/* These are in columns. A continuation's indent is added to that of its entry. */
enum { PART_INDENT = 2, CUT_OR_CLIP_INDENT = 4, CONTINUATION_INDENT = 3 };
enum { NO_ID = 0 };

typedef struct {
    const Mode *mode;
    const Design *design;
    Bytes *out;
    bool is_puzzle;
    int indent;    /* of the first line of the current entry */
    size_t column; /* where the next character goes */
} SceneWriter;

/* Appends to the current line. */
PRINTF_LIKE(2) static void put(SceneWriter *writer, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bytes_append_string(writer->out, text);
    writer->column += strlen(text);
}

static void new_line(SceneWriter *writer, int indent)
{
    put(writer, "\n%*s", indent, "");
    writer->column = (size_t)indent;
}

static void begin_indented_entry(SceneWriter *writer, int indent, const char *keyword, int id)
{
    new_line(writer, writer->indent = indent);
    put(writer, id == NO_ID ? "%s" : "%s %d", keyword, id);
}

static void begin_entry(SceneWriter *writer, const char *keyword, int id, bool is_locked)
{
    char words[MAX_WORD_BYTES] = "";
    text_append(words, sizeof words, "%s%s",
                writer->is_puzzle && !is_locked ? SAVED_UNLOCKED " " : "", keyword);
    begin_indented_entry(writer, 0, words, id);
}

/* Writes a number with up to four decimals, and returns the end of the text. It avoids printf,
 * which would take most of the time of an autosave. */
static char *format_number(char *out, float number)
{
    const long long scaled = llround(number * 1e4);
    char digits[24]; /* least significant first */
    int count = 0, trailing_zeros = 0;
    for (long long rest = llabs(scaled); rest > 0 || count <= DECIMALS; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (trailing_zeros < DECIMALS && digits[trailing_zeros] == '0')
        trailing_zeros++;
    if (scaled < 0)
        *out++ = '-';
    while (count-- > trailing_zeros) {
        if (count == DECIMALS - 1)
            *out++ = '.';
        *out++ = digits[count];
    }
    *out = '\0';
    return out;
}

static char *format_pair(char *out, Vec2 pair, char separator)
{
    out = format_number(out, pair.x);
    *out++ = separator;
    return format_number(out, pair.y);
}

static void put_number(SceneWriter *writer, const char *prefix, float number)
{
    char word[MAX_WORD_BYTES];
    format_number(word, number);
    put(writer, "%s %s", prefix, word);
}

static void put_pair(SceneWriter *writer, const char *prefix, Vec2 pair, char separator)
{
    char word[MAX_WORD_BYTES];
    format_pair(word, pair, separator);
    put(writer, "%s %s", prefix, word);
}

/* Writes X,Y, then any depth towards the viewer, and then the edges of the world that a stroke is
 * extended to from this point. */
static void put_point(SceneWriter *writer, DesignPoint point)
{
    char word_with_space[MAX_WORD_BYTES] = " ",
         *end = format_pair(word_with_space + 1, point.position, ',');
    if (point.depth != 0) {
        *end++ = ',';
        format_number(end, point.depth);
    }
    for (int bit = 0; bit < COUNT(WORLD_EDGE_NAMES); bit++)
        if (point.extends_to_edges & 1 << bit)
            text_append(word_with_space, sizeof word_with_space, ",%s", WORLD_EDGE_NAMES[bit]);
    if (writer->column + strlen(word_with_space) > MAX_LINE_COLUMNS)
        new_line(writer, writer->indent + CONTINUATION_INDENT);
    bytes_append_string(writer->out, word_with_space);
    writer->column += strlen(word_with_space);
}

/* A list of more than two points starts on a new line. */
static void put_points(SceneWriter *writer, DesignShape shape)
{
    if (shape.point_count > 2)
        writer->column = MAX_LINE_COLUMNS; /* makes the first point wrap */
    for (int i = 0; i < shape.point_count; i++)
        put_point(writer, writer->design->points[shape.first_point + i]);
}

/* A brush of size 0 is left out where the format allows it, except in a stroke. A shape that the
 * scene provides has one point, its position, which is left out if it is 0,0. */
static void put_shape(SceneWriter *writer, DesignShape shape, bool is_stroke)
{
    if (shape.interior != INTERIOR_DEFAULT)
        put(writer, " %s", table_row_name(design_interior_names(), (int)shape.interior));
    put(writer, " %s", table_row_name(design_shape_names(), (int)shape.kind));
    if (shape.brush_radii.x != shape.brush_radii.y)
        put_pair(writer, "", shape.brush_radii, 'x');
    else if (shape.brush_radii.x > 0 || is_stroke || shape_needs_brush_size(shape.kind))
        put_number(writer, "", shape.brush_radii.x);
    if (shape.is_mirrored)
        put(writer, " flipped");
    if (shape.angle != 0)
        put_number(writer, " turn", shape.angle);
    const Vec2 first = design_point(writer->design, shape, 0);
    if (shape.kind != SHAPE_FROM_SCENE || first.x != 0 || first.y != 0)
        put_points(writer, shape);
}

static void put_anchor(SceneWriter *writer, Anchor anchor)
{
    if (anchor.body_id == ANCHOR_FREE) {
        put(writer, " free");
        return;
    }
    put(writer, anchor.body_id == ANCHOR_WORLD ? " world" : " body %d", anchor.body_id);
    put_pair(writer, "", anchor.position, ',');
}

static const char *material_name(const SceneWriter *writer, int material)
{
    return table_row_name(writer->mode->design_rules.materials, material);
}

static void write_body(SceneWriter *writer, const DesignBody *body)
{
    const Design *design = writer->design;
    begin_entry(writer, "body", body->id, body->is_locked);
    if (body->pose.origin.x != 0 || body->pose.origin.y != 0)
        put_pair(writer, " at", body->pose.origin, ',');
    if (body->pose.angle != 0)
        put_number(writer, " turn", body->pose.angle);
    if (body->strength != 0)
        put_number(writer, " strength", body->strength);
    if (body->is_fixed)
        put(writer, " fixed");
    for (const DesignPart *part = design->parts; part < design->parts + design->part_count;
         part++) {
        if (part->body_id != body->id)
            continue;
        if (part->role == PART_SOLID) {
            begin_indented_entry(
                writer, PART_INDENT,
                body->is_locked && !part->is_locked ? SAVED_UNLOCKED " part" : "part", part->id);
            put(writer, " %s", material_name(writer, part->material));
            if (part->has_temperature)
                put_number(writer, " temperature", part->temperature);
        } else {
            begin_indented_entry(writer, CUT_OR_CLIP_INDENT,
                                 part->role == PART_CUT ? "cut" : "clip", NO_ID);
        }
        put_shape(writer, part->shape, /*is_stroke=*/false);
    }
}

/* Each setting that is not at its default gets a line of its own. */
static void write_joint(SceneWriter *writer, const DesignJoint *joint)
{
    begin_entry(writer, table_row_name(design_joint_names(), (int)joint->kind), joint->id,
                joint->is_locked);
    put_anchor(writer, joint->ends[0]);
    if (joint->ends[1].body_id != ANCHOR_FREE)
        put_anchor(writer, joint->ends[1]);
    for (JointSetting setting = 0; setting < JOINT_SETTING_COUNT; setting++) {
        const Param *param = &design_joint_settings[setting];
        const float value = joint->settings.values[setting];
        if (!design_joint_has_setting(joint->kind, setting) || value == (float)param->default_value)
            continue;
        begin_indented_entry(writer, PART_INDENT, "with", NO_ID);
        put(writer, " %s", param->name);
        if (param->value_names)
            put(writer, " %s", param->value_names[(int)value]);
        else
            put_number(writer, "", value);
    }
}

static void write_rope(SceneWriter *writer, const DesignRope *rope)
{
    begin_entry(writer, "rope", rope->id, rope->is_locked);
    put_anchor(writer, rope->ends[0]);
    put_anchor(writer, rope->ends[1]);
    if (rope->length > 0)
        put_number(writer, " length", rope->length);
    if (rope->plastic_strain > 0)
        put_number(writer, " stretch", rope->plastic_strain);
    if (rope->strength > 0)
        put_number(writer, " strength", rope->strength);
    writer->column = MAX_LINE_COLUMNS; /* makes the first point wrap */
    put_points(writer, rope->path);
}

static void write_tap_or_drain(SceneWriter *writer, const DesignTapOrDrain *entry)
{
    begin_entry(writer, entry->kind == DESIGN_TAP ? "tap" : "drain", entry->id, entry->is_locked);
    put_pair(writer, " at", entry->pose.origin, ',');
    if (entry->kind == DESIGN_TAP && entry->pose.angle != TAP_DEFAULT_AIM)
        put_number(writer, " aim", entry->pose.angle);
    if (entry->speed > 0)
        put_number(writer, " speed", entry->speed);
    if (entry->width > 0)
        put_number(writer, " width", entry->width);
    if (entry->material != 0)
        put(writer, " pours %s", material_name(writer, entry->material));
    if (entry->is_shut)
        put(writer, " shut");
}

/* Writes a number with the fewest digits that read back as the same float. */
static void put_exact_float(SceneWriter *writer, const char *prefix, float number)
{
    char word[MAX_WORD_BYTES];
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        (void)snprintf(word, sizeof word, "%.*g", digits, number);
        if ((float)strtod(word, NULL) == number)
            break;
    }
    put(writer, "%s %s", prefix, word);
}

static void write_fill(SceneWriter *writer, const DesignFill *fill)
{
    begin_entry(writer, "fill", NO_ID, fill->is_locked);
    put(writer, " %s", material_name(writer, fill->material));
    /* The amount is an area, and 0 means as much as fits in the shape. */
    if (fill->amount > 0)
        put_exact_float(writer, " amount", fill->amount);
    put_shape(writer, fill->shape, /*is_stroke=*/false);
}

static void write_design(SceneWriter *writer)
{
    const Design *design = writer->design;
    for (int i = 0; i < design->stroke_count; i++) {
        begin_entry(writer, "stroke", NO_ID, design->strokes[i].is_locked);
        put(writer, " %s", writer->mode->tools[design->strokes[i].tool].name);
        if (design->strokes[i].is_local)
            put(writer, " local");
        put_shape(writer, design->strokes[i].shape, /*is_stroke=*/true);
    }
    for (int i = 0; i < design->body_count; i++)
        write_body(writer, &design->bodies[i]);
    for (int i = 0; i < design->joint_count; i++)
        write_joint(writer, &design->joints[i]);
    for (int i = 0; i < design->rope_count; i++)
        write_rope(writer, &design->ropes[i]);
    for (int i = 0; i < design->tap_and_drain_count; i++)
        write_tap_or_drain(writer, &design->taps_and_drains[i]);
    /* The line "emptied" says that the fills replace the liquid that the scene starts with. */
    if (design->header.replaces_scene_liquid)
        put(writer, "\nemptied");
    for (int i = 0; i < design->fill_count; i++)
        write_fill(writer, &design->fills[i]);
}

static void put_region(SceneWriter *writer, const char *prefix, Box region)
{
    put_pair(writer, prefix, region.lo, ',');
    put_pair(writer, "", region.hi, ',');
}

static void write_goal(SceneWriter *writer, const Goal *goal)
{
    static const char *const comparisons[] = {[GOAL_OVER] = " over",
                                              [GOAL_UNDER] = " under",
                                              [GOAL_INTACT] = " intact",
                                              [GOAL_TURNING] = " turning"};
    if (goal_has_subject(goal))
        put(writer, "\ngoal %s %d",
            design_find_body(writer->design, goal->subject_id) ? "body" : "part", goal->subject_id);
    else
        put(writer, "\ngoal %s", material_name(writer, goal->material));
    if (goal->kind != GOAL_INSIDE)
        put_number(writer, comparisons[goal->kind], goal->amount);
    if (goal_has_region(goal))
        put_region(writer, " in", goal->region);
    put_number(writer, " for", goal->seconds);
}

static void write_puzzle(SceneWriter *writer, const Puzzle *puzzle)
{
    put(writer, "\npuzzle %s", puzzle->name);
    put(writer, "\ntask %s", puzzle->task);
    if (puzzle->tip)
        put(writer, "\ntip %s", puzzle->tip);
    for (int i = 0; i < puzzle->hint_count; i++)
        put(writer, "\nhint %s", puzzle->hints[i]);
    for (int i = 0; i < puzzle->goal_count; i++)
        write_goal(writer, &puzzle->goals[i]);
    put_number(writer, "\nwithin", puzzle->time_limit);
    for (int i = 0; i < puzzle->allowance_count; i++)
        put(writer, "\nallow %s %.0f", writer->mode->tools[puzzle->allowances[i].tool].name,
            puzzle->allowances[i].amount);
    for (int i = 0; i < puzzle->no_build_zone_count; i++)
        put_region(writer, "\nno-build", puzzle->no_build_zones[i]);
    if (puzzle->par > 0)
        put(writer, "\npar %.0f", puzzle->par);
}

/* `window` is in character cells. initial_window is the window when the scene began, which shapes a
 * maze, for example. world_size is in design units, and is 0x0 if the mode derives it from the
 * window. */
static void write_header(SceneWriter *writer, DesignHeader header)
{
    put(writer, "\nsize %dx%d", header.window.w, header.window.h);
    if (header.aspect != saved_scene_default_aspect(header.window))
        put_exact_float(writer, "\naspect", header.aspect);
    if (header.initial_window.w != header.window.w || header.initial_window.h != header.window.h)
        put(writer, "\nlayout %dx%d", header.initial_window.w, header.initial_window.h);
    if (header.world_size.w > 0)
        put(writer, "\nworld %dx%d", header.world_size.w, header.world_size.h);
    put(writer, "\nseed %llu", (unsigned long long)header.seed);
}

void saved_scene_write(const SavedScene *saved, Bytes *out)
{
    const Mode *mode = saved->mode;
    const ModeChoices *choices = &saved->choices;
    SceneWriter writer = {
        .mode = mode, .design = &saved->design, .out = out, .is_puzzle = saved->puzzle != NULL};
    put(&writer, SAVED_HEADER " %d\nmode %s\nscene %s", SAVED_SCENE_VERSION, mode->name,
        choices->scene == SCENE_USER_ARTWORK ? SAVED_ARTWORK_SCENE
                                             : mode->scenes[choices->scene].name);
    write_header(&writer, saved->design.header);
    if (choices->requested_grid.w > 0)
        put(&writer, "\ngrid %dx%d", choices->requested_grid.w, choices->requested_grid.h);
    put(&writer, "\nview %s", mode->views[choices->view].name);
    if (saved->palette)
        put(&writer, "\npalette %s", saved->palette);
    /* loaded_scene_params holds the parameters that belong to the saved scene itself. */
    for (int i = 0; i < mode->param_count; i++)
        if (choices->loaded_scene_params.is_set[i])
            put(&writer, "\nset %s %0*.12g", mode->params[i].name, mode->params[i].min_digits,
                choices->loaded_scene_params.values[i]);
    if (saved->puzzle)
        write_puzzle(&writer, saved->puzzle);
    /* A file whose scene is an artwork must include that artwork. */
    if (choices->scene == SCENE_USER_ARTWORK) {
        put(&writer, "\ndrawing\n");
        artwork_write_saved(choices->artwork, out);
        put(&writer, "end drawing");
    }
    write_design(&writer);
    put(&writer, "\nend\n");
}
