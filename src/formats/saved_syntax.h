/* What the reader and the writer of saved scenes share. slosh(5) describes the format. */
#ifndef SLOSH_FORMATS_SAVED_SYNTAX_H
#define SLOSH_FORMATS_SAVED_SYNTAX_H

#include "slosh/formats/saved_scene.h"

#include <string.h>
#include <strings.h>

#define SAVED_HEADER "slosh scene"
#define SAVED_ARTWORK_SCENE "drawing" /* the scene's name when the file includes an artwork */
#define SAVED_UNLOCKED "unlocked"     /* begins an entry that a puzzle's player may change */
#define BLANKS " \t"

/* The edges of the world that a stroke may be extended to. Bit i of DesignPoint.extends_to_edges
 * has the name at index i. */
static const char *const WORLD_EDGE_NAMES[] = {"left", "right", "floor", "top"};
static const float TAP_DEFAULT_AIM = -90; /* degrees: straight down */

/* A freehand path or a line must state the size of its brush. Other shapes may leave it out. */
static inline bool shape_needs_brush_size(ShapeKind kind)
{
    return kind == SHAPE_FREEHAND || kind == SHAPE_LINE;
}

/* Where an id is defined, for reporting duplicates. */
typedef struct {
    int id, line;
} IdUse;

typedef struct {
    SavedScene *saved;
    Arena *arena;
    ModeLookup lookup; /* finds the mode that the file names */
    Error *error;
    char *remaining_lines; /* NULL after the last line */
    char *remaining_words; /* on the current line */
    int line;              /* the current line's number, from 1 */
    bool saw_end;          /* the line "end" has been read */

    const char *keyword; /* of the current line */
    DesignJoint *joint;  /* the joint that further settings belong to, or NULL */
    DesignShape *shape;  /* the shape that further points are added to, or NULL */
    int shape_line;      /* the line on which that shape began */
    int min_points;      /* how many points that shape needs */
    IdUse *ids;          /* every id that the file has defined so far */
    int id_count;

    bool locks_entry;      /* the current line does not begin with "unlocked" */
    Puzzle *puzzle;        /* NULL until the first of a puzzle's lines */
    int first_puzzle_line; /* for an error in the puzzle as a whole */
    int first_unlocked_line;
    int goal_lines[PUZZLE_MAX_GOALS];
} SceneReader;

/* Consumes and returns the line's next word, or "" if there is none. */
static inline char *reader_next_word(SceneReader *reader)
{
    char *word = reader->remaining_words, *end = word + strcspn(word, BLANKS);
    reader->remaining_words = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

/* Consumes and returns the rest of the current line. */
static inline char *reader_rest_of_line(SceneReader *reader)
{
    char *rest = reader->remaining_words;
    reader->remaining_words += strlen(rest);
    return rest;
}

static inline Design *reader_design(const SceneReader *reader)
{
    return &reader->saved->design;
}

static inline bool reader_is_format_1(const SceneReader *reader)
{
    return reader->saved->version == 1;
}

static inline bool starts_with_word(const char *text, const char *word)
{
    return strncasecmp(text, word, strlen(word)) == 0 && strchr(BLANKS, text[strlen(word)]);
}

/* Consumes the next word only if it is `word`, and returns whether it was. */
static inline bool reader_accept_word(SceneReader *reader, const char *word)
{
    return starts_with_word(reader->remaining_words, word) && reader_next_word(reader);
}

/* Consumes a word and finds it in a table. `kind` is what an error message calls such a word. */
static inline bool reader_lookup_word(SceneReader *reader, Table table, const char *kind, int *row)
{
    return table_lookup(table, reader_next_word(reader), reader->saved->mode->name, kind, row,
                        reader->error);
}

static inline bool reader_error_over_limit(const SceneReader *reader, int limit, const char *things)
{
    return error_bad_input(reader->error, "it is past the limit of %d %s", limit, things);
}

/* A LineReader reads the rest of a line, after any keyword. */
typedef bool LineReader(SceneReader *reader);

/* saved_joints.c. entries_read_with reads a line of settings for the joint before it. */
LineReader entries_read_joint, entries_read_with, entries_read_rope;

/* saved_shapes.c. Each of these reads one item of a line, or fails with a message. */
bool reader_number(SceneReader *reader, const char *name, double min, double max, float *number);
bool reader_optional_number(SceneReader *reader, const char *name, double min, double max,
                            float *number);
bool reader_optional_angle(SceneReader *reader, const char *name, float *angle);
bool reader_optional_magnitude(SceneReader *reader, const char *name, float *value);
bool reader_position(SceneReader *reader, Vec2 *position);
bool reader_brush_radii(SceneReader *reader, bool is_required, Vec2 *radii);
bool reader_shape_kind(SceneReader *reader, DesignShape *shape);
bool reader_shape_header(SceneReader *reader, const char *owner, unsigned allowed_kinds,
                         DesignShape *shape);
bool reader_begin_points(SceneReader *reader, DesignShape *shape, int min_points);
/* Reads a line that continues a shape's points. */
LineReader entries_read_points;
/* Ends the shape that is being read, and checks that it has the right number of points. */
bool entries_end_shape(SceneReader *reader);

/* saved_entries.c. A cut or a clip is a shape that trims the part of a body before it. */
LineReader entries_read_stroke, entries_read_body, entries_read_part, entries_read_cut,
    entries_read_clip, entries_read_tap, entries_read_drain, entries_read_fill;
const DesignMaterial *reader_material(SceneReader *reader, int *index);
bool reader_id_number(SceneReader *reader, int *id);
bool reader_optional_id(SceneReader *reader, int *id);
bool reader_check_mode_has(const SceneReader *reader, bool mode_has_them, const char *things);
/* Allocates the design, once the mode is known. */
bool entries_begin(SceneReader *reader);
/* Checks that no id is used twice. */
bool entries_check_ids(SceneReader *reader);

/* saved_puzzle.c */
LineReader puzzle_read_name, puzzle_read_task, puzzle_read_tip, puzzle_read_hint, puzzle_read_goal,
    puzzle_read_allowance, puzzle_read_no_build_zone, puzzle_read_par, puzzle_read_time_limit;
/* Checks the puzzle as a whole, or unlocks the design of a scene that is not one. */
bool puzzle_finish_reading(SceneReader *reader);

#endif
