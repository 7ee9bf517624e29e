/* Reads the numbers, points and shapes in the lines of a saved scene. slosh(5) gives the syntax. A
 * shape's points may continue on the following lines.
 *
 * In the old format 1, lengths are fractions of the stage's width and height. In format 2 they are
 * in design units, the design's own unit of length. Angles are in degrees. design_round_number
 * rounds to the digits that a file holds, so that saving again changes nothing. A SHAPE_FROM_SCENE
 * is a shape that the scene provides, such as that of its artwork. */
#include "saved_syntax.h"

enum { FORMAT_1_MAX_POINTS = 100000 };

bool reader_number(SceneReader *reader, const char *name, double min, double max, float *number)
{
    double value;
    if (!param_parse(&(Param){name, .min = min, .max = max}, reader_next_word(reader), &value,
                     reader->error))
        return false;
    *number = (float)value;
    return true;
}

/* If the next word is `name`, reads the number after it. Otherwise `number` keeps its value. */
bool reader_optional_number(SceneReader *reader, const char *name, double min, double max,
                            float *number)
{
    return !reader_accept_word(reader, name) || reader_number(reader, name, min, max, number);
}

bool reader_optional_angle(SceneReader *reader, const char *name, float *angle)
{
    const bool ok = reader_optional_number(reader, name, -360, 360, angle);
    *angle = design_round_number(*angle);
    return ok;
}

/* Reads an optional length or speed in design units, which follows the word `name`. No coordinate
 * or length may exceed DESIGN_MAX_STAGE_WIDTHS times the stage's width. */
bool reader_optional_magnitude(SceneReader *reader, const char *name, float *value)
{
    const double max = DESIGN_MAX_STAGE_WIDTHS * reader_design(reader)->stage_size.x;
    const bool ok = reader_optional_number(reader, name, 0, max, value);
    *value = design_round_number(*value);
    return ok;
}

/* Reads two numbers with a separator between them, and converts them to design units. `word` is
 * left at what follows a further separator, or NULL. The limits in `range` are in widths of the
 * stage. */
static bool read_pair(SceneReader *reader, char **word, const char *separator, Param range,
                      Vec2 *pair)
{
    const Vec2 stage_size = reader_design(reader)->stage_size,
               scale = reader_is_format_1(reader) ? stage_size : vec2(1, 1);
    range.min *= stage_size.x / scale.x;
    range.max *= stage_size.x / scale.x;
    const char *first = strsep(word, separator), *second = strsep(word, separator);
    double x, y;
    if (!second)
        return error_bad_input(reader->error, "write %s as X%sY, not '%.60s'", range.name,
                               separator, first);
    if (!*first || !*second)
        return error_bad_input(reader->error, "write %s as X%sY, with no blank", range.name,
                               separator);
    if (!param_parse(&range, first, &x, reader->error) ||
        !param_parse(&range, second, &y, reader->error))
        return false;
    *pair = vec2(design_round_number(design_round_number((float)x) * scale.x),
                 design_round_number(design_round_number((float)y) * scale.y));
    return true;
}

static const Param POINT_RANGE = {"a point", .min = -DESIGN_MAX_STAGE_WIDTHS,
                                  .max = DESIGN_MAX_STAGE_WIDTHS};

bool reader_position(SceneReader *reader, Vec2 *position)
{
    char *word = reader_next_word(reader);
    return read_pair(reader, &word, ",", POINT_RANGE, position) &&
           (!word || error_bad_input(reader->error, "write a point as X,Y"));
}

/* Reads X,Y and then, optionally, a depth towards the viewer, or the edges of the world that a
 * stroke is extended to from this point. */
static bool read_point(SceneReader *reader, DesignPoint *point)
{
    char *word = reader_next_word(reader);
    if (!read_pair(reader, &word, ",", POINT_RANGE, &point->position))
        return false;
    const Design *design = reader_design(reader);
    /* Only a solid part that is made of separate points, such as a cloth, gives them a depth. */
    const bool has_depth = design->part_count > 0 && reader->shape->kind == SHAPE_POINTS &&
                           design->parts[design->part_count - 1].role == PART_SOLID;
    double depth = 0;
    if (word && has_depth && !param_parse(&POINT_RANGE, strsep(&word, ","), &depth, reader->error))
        return false;
    point->depth = (float)depth;
    for (int bit; word; point->extends_to_edges |= 1 << bit)
        if (!table_lookup(TABLE(WORLD_EDGE_NAMES, COUNT(WORLD_EDGE_NAMES)), strsep(&word, ","),
                          "a point", "edge", &bit, reader->error))
            return false;
    return true;
}

bool entries_read_points(SceneReader *reader)
{
    Design *design = reader_design(reader);
    const int limit = reader_is_format_1(reader) ? FORMAT_1_MAX_POINTS : DESIGN_MAX_POINTS;
    if (!reader->shape)
        return error_bad_input(reader->error, "these points follow no stroke or shape");
    while (*reader->remaining_words) {
        DesignPoint point = {0};
        if (!read_point(reader, &point))
            return false;
        if (design->point_count == limit)
            return reader_error_over_limit(reader, limit, "points");
        design_add_point(design, reader->shape, point);
    }
    return true;
}

/* Checks that the shape which was being read, if any, has the right number of points. */
bool entries_end_shape(SceneReader *reader)
{
    DesignShape *shape = reader->shape;
    reader->shape = NULL;
    reader->joint = NULL;
    if (!shape)
        return true;
    /* A shape that the scene provides has one point, its position, which is 0,0 if it is left
     * out. */
    if (shape->kind == SHAPE_FROM_SCENE && shape->point_count == 0)
        design_add_point(reader_design(reader), shape, (DesignPoint){0});
    const bool has_two_points =
        shape->kind == SHAPE_LINE || shape->kind == SHAPE_BOX || shape->kind == SHAPE_DISC;
    const bool count_is_exact = has_two_points || shape->kind == SHAPE_FROM_SCENE;
    const int needed = has_two_points ? 2 : reader->min_points;
    if (count_is_exact ? shape->point_count == needed : shape->point_count >= needed)
        return true;
    reader->line = reader->shape_line;
    return error_bad_input(reader->error, "this needs %s%s, and has %d",
                           count_is_exact ? "" : "at least ",
                           needed == 2 ? "two points" : "one point", shape->point_count);
}

/* Makes `shape` the one that points are added to, and reads the points on the current line. */
bool reader_begin_points(SceneReader *reader, DesignShape *shape, int min_points)
{
    reader->shape = shape;
    reader->shape_line = reader->line;
    reader->min_points = min_points;
    return entries_read_points(reader);
}

/* Reads the size of the brush: two radii joined by an x, or in format 2 also a single radius. A
 * word with a comma and no x is the shape's first point instead. */
bool reader_brush_radii(SceneReader *reader, bool is_required, Vec2 *radii)
{
    static const Param range = {"a brush size", .max = DESIGN_MAX_STAGE_WIDTHS};
    const size_t length = strcspn(reader->remaining_words, BLANKS);
    const bool is_pair = strcspn(reader->remaining_words, "x" BLANKS) < length;
    const bool is_number = length > 0 && strcspn(reader->remaining_words, "," BLANKS) == length &&
                           !starts_with_word(reader->remaining_words, "turn") &&
                           !starts_with_word(reader->remaining_words, "flipped");
    if (!is_pair && is_number && !reader_is_format_1(reader)) {
        const bool ok = reader_number(reader, range.name, 0,
                                      range.max * reader_design(reader)->stage_size.x, &radii->x);
        radii->y = radii->x = design_round_number(radii->x);
        return ok;
    }
    if (!is_pair && !is_required)
        return true;
    if (!is_pair && !reader_is_format_1(reader))
        return error_bad_input(reader->error,
                               "the brush's radius, such as 1.5, is missing before the points");
    char *word = reader_next_word(reader);
    return read_pair(reader, &word, "x", range, radii) &&
           (!word || error_bad_input(reader->error, "write a brush size as XxY"));
}

/* Reads a shape's name, and the word "solid" or "hollow" if that comes before it. */
bool reader_shape_kind(SceneReader *reader, DesignShape *shape)
{
    *shape = (DesignShape){0};
    if (!reader_is_format_1(reader))
        shape->interior = reader_accept_word(reader, "solid")    ? INTERIOR_SOLID
                          : reader_accept_word(reader, "hollow") ? INTERIOR_HOLLOW
                                                                 : INTERIOR_DEFAULT;
    int kind;
    if (!reader_lookup_word(reader, design_shape_names(), "shape", &kind))
        return false;
    shape->kind = (ShapeKind)kind;
    return shape->interior == INTERIOR_DEFAULT || kind == SHAPE_BOX || kind == SHAPE_DISC ||
           error_bad_input(reader->error, "only a box or a disc can be solid or hollow");
}

/* Reads a shape up to its points. `allowed_kinds` has a bit for each ShapeKind. */
bool reader_shape_header(SceneReader *reader, const char *owner, unsigned allowed_kinds,
                         DesignShape *shape)
{
    if (!reader_shape_kind(reader, shape))
        return false;
    const int kind = (int)shape->kind;
    if (!(allowed_kinds >> kind & 1))
        return error_bad_input(reader->error, "%s cannot have the shape '%s'", owner,
                               table_row_name(design_shape_names(), kind));
    const bool has_angle = kind == SHAPE_BOX || kind == SHAPE_FROM_SCENE;
    if (!reader_brush_radii(reader, shape_needs_brush_size(shape->kind), &shape->brush_radii))
        return false;
    shape->is_mirrored = kind == SHAPE_FROM_SCENE &&
                         reader->saved->mode->design_rules.has_machines &&
                         reader_accept_word(reader, "flipped");
    return (!has_angle || reader_optional_angle(reader, "turn", &shape->angle));
}
