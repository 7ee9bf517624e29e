/* Reads the lines that make a saved scene a puzzle. slosh(5) gives the syntax. Each puzzle_read_
 * function reads the rest of a line, after its keyword. The lines may come in any order, so what
 * depends on other lines is checked at the end of the file. */
#include "saved_syntax.h"

#include "slosh/base/design_lock.h"
#include "slosh/base/text.h"

#define NAME_CHARS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

static const double MAX_AMOUNT = 1e6, MAX_SECONDS = 3600;
static const float DEFAULT_GOAL_SECONDS = 1;

/* Returns the puzzle, which its first line creates, or NULL on failure. */
static Puzzle *puzzle_of(SceneReader *reader)
{
    const Mode *mode = reader->saved->mode;
    if (!mode->puzzle_rules.progress) {
        error_bad_input(reader->error, "a scene of %s cannot be a puzzle", mode->name);
    } else if (!reader->puzzle) {
        reader->first_puzzle_line = reader->line;
        reader->puzzle = ARENA_NEW(reader->arena, Puzzle, 1);
        if (!reader->puzzle)
            error_out_of_memory(reader->error);
    }
    return reader->puzzle;
}

static bool check_is_first(const SceneReader *reader, bool was_given)
{
    return !was_given ||
           error_bad_input(reader->error, "a puzzle has only one line '%s'", reader->keyword);
}

static bool check_room(const SceneReader *reader, int count, int limit)
{
    return count < limit || error_bad_input(reader->error, "a puzzle has at most %d lines '%s'",
                                            limit, reader->keyword);
}

bool puzzle_read_name(SceneReader *reader)
{
    Puzzle *puzzle = puzzle_of(reader);
    if (!puzzle || !check_is_first(reader, puzzle->name != NULL))
        return false;
    puzzle->name = reader_rest_of_line(reader);
    const size_t length = strspn(puzzle->name, NAME_CHARS);
    return (length > 0 && length <= PUZZLE_MAX_NAME_BYTES && !puzzle->name[length]) ||
           error_bad_input(
               reader->error,
               "a puzzle's name is one word, of up to %d ASCII letters, digits, - and _",
               PUZZLE_MAX_NAME_BYTES);
}

static bool read_sentence(SceneReader *reader, const char **sentence)
{
    char *text = reader_rest_of_line(reader);
    for (char *tab = text; (tab = strchr(tab, '\t'));)
        *tab = ' ';
    *sentence = text;
    if (!*text)
        return error_bad_input(reader->error, "write a sentence after '%s'", reader->keyword);
    /* A saved scene may be printed on a terminal. */
    for (const char *next = text; *next;)
        if (text_is_control(text_next_codepoint(&next)))
            return error_bad_input(reader->error, "the sentence has a control character");
    return strlen(text) <= PUZZLE_MAX_TEXT_BYTES ||
           reader_error_over_limit(reader, PUZZLE_MAX_TEXT_BYTES, "bytes");
}

bool puzzle_read_task(SceneReader *reader)
{
    Puzzle *puzzle = puzzle_of(reader);
    return puzzle && check_is_first(reader, puzzle->task != NULL) &&
           read_sentence(reader, &puzzle->task);
}

bool puzzle_read_tip(SceneReader *reader)
{
    Puzzle *puzzle = puzzle_of(reader);
    return puzzle && check_is_first(reader, puzzle->tip != NULL) &&
           read_sentence(reader, &puzzle->tip);
}

bool puzzle_read_hint(SceneReader *reader)
{
    Puzzle *puzzle = puzzle_of(reader);
    return puzzle && check_room(reader, puzzle->hint_count, PUZZLE_MAX_HINTS) &&
           read_sentence(reader, &puzzle->hints[puzzle->hint_count++]);
}

static bool read_rounded(SceneReader *reader, const char *name, double min, double max,
                         float *number)
{
    if (!*reader->remaining_words)
        return error_bad_input(reader->error, "%s is missing", name);
    const bool ok = reader_number(reader, name, min, max, number);
    *number = design_round_number(*number);
    return ok;
}

static bool read_region(SceneReader *reader, Box *region)
{
    Vec2 corners[2];
    for (int i = 0; i < COUNT(corners); i++) {
        if (!*reader->remaining_words)
            return error_bad_input(reader->error, "write a region as two corners, X,Y X,Y");
        if (!reader_position(reader, &corners[i]))
            return false;
    }
    *region = box_around(corners[0], corners[1], 0);
    return (box_size(*region).x > 0 && box_size(*region).y > 0) ||
           error_bad_input(reader->error, "the region has no area; give two opposite corners");
}

static bool read_subject_goal(SceneReader *reader, Goal *goal)
{
    if (!reader_id_number(reader, &goal->subject_id))
        return false;
    if (reader_accept_word(reader, "in")) {
        goal->kind = GOAL_INSIDE;
        return read_region(reader, &goal->region);
    }
    if (reader_accept_word(reader, "intact")) {
        goal->kind = GOAL_INTACT;
        return read_rounded(reader, "the percentage", 1, 100, &goal->amount);
    }
    goal->kind = GOAL_TURNING;
    return reader_accept_word(reader, "turning")
               ? read_rounded(reader, "the speed", 0.1, 1000, &goal->amount)
               : error_bad_input(reader->error, "write 'in', 'intact' or 'turning' after the id");
}

static bool read_material_goal(SceneReader *reader, Goal *goal)
{
    static const char usage[] = "write 'over' or 'under', an area, and 'in X,Y X,Y'";
    const DesignMaterial *material = reader_material(reader, &goal->material);
    if (!material)
        return error_prefix(reader->error, "a goal needs 'body ID', 'part ID' or a material; ");
    if (!material->is_loose_matter && material->allowed_part_shapes == 0)
        return error_bad_input(reader->error, "a goal cannot measure %s", material->name);
    if (reader_accept_word(reader, "under"))
        goal->kind = GOAL_UNDER;
    else if (!reader_accept_word(reader, "over"))
        return error_bad_input(reader->error, "%s", usage);
    return read_rounded(reader, "the area", 1, MAX_AMOUNT, &goal->amount) &&
           (reader_accept_word(reader, "in") || error_bad_input(reader->error, "%s", usage)) &&
           read_region(reader, &goal->region);
}

bool puzzle_read_goal(SceneReader *reader)
{
    Puzzle *puzzle = puzzle_of(reader);
    if (!puzzle || !check_room(reader, puzzle->goal_count, PUZZLE_MAX_GOALS))
        return false;
    reader->goal_lines[puzzle->goal_count] = reader->line;
    Goal *goal = &puzzle->goals[puzzle->goal_count++];
    *goal = (Goal){GOAL_OVER, .seconds = DEFAULT_GOAL_SECONDS};
    const bool has_subject =
        reader_accept_word(reader, "body") || reader_accept_word(reader, "part");
    return (has_subject ? read_subject_goal(reader, goal) : read_material_goal(reader, goal)) &&
           (!reader_accept_word(reader, "for") ||
            read_rounded(reader, "the time", 0, MAX_SECONDS, &goal->seconds));
}

static bool read_whole_number(SceneReader *reader, const char *name, float *number)
{
    double value;
    if (!*reader->remaining_words)
        return error_bad_input(reader->error, "%s is missing", name);
    if (!param_parse(&(Param){name, .min = 1, .max = MAX_AMOUNT, .kind = PARAM_INTEGER},
                     reader_next_word(reader), &value, reader->error))
        return false;
    *number = (float)value;
    return true;
}

bool puzzle_read_allowance(SceneReader *reader)
{
    const Mode *mode = reader->saved->mode;
    Puzzle *puzzle = puzzle_of(reader);
    Allowance allowance;
    if (!puzzle || !check_room(reader, puzzle->allowance_count, PUZZLE_MAX_ALLOWANCES) ||
        !reader_lookup_word(reader, TABLE(mode->tools, mode->tool_count), "tool", &allowance.tool))
        return false;
    const char *name = mode->tools[allowance.tool].name;
    if (!mode->puzzle_rules.can_allow_tool(allowance.tool))
        return error_bad_input(reader->error, "the tool %s builds nothing, so it has no allowance",
                               name);
    if (puzzle_find_allowance(puzzle, allowance.tool) >= 0)
        return error_bad_input(reader->error, "%s is allowed twice", name);
    if (!read_whole_number(reader, "the amount", &allowance.amount))
        return false;
    puzzle->allowances[puzzle->allowance_count++] = allowance;
    return true;
}

bool puzzle_read_no_build_zone(SceneReader *reader)
{
    Puzzle *puzzle = puzzle_of(reader);
    return puzzle && check_room(reader, puzzle->no_build_zone_count, PUZZLE_MAX_NO_BUILD_ZONES) &&
           read_region(reader, &puzzle->no_build_zones[puzzle->no_build_zone_count++]);
}

bool puzzle_read_par(SceneReader *reader)
{
    Puzzle *puzzle = puzzle_of(reader);
    return puzzle && check_is_first(reader, puzzle->par > 0) &&
           read_whole_number(reader, "the par", &puzzle->par);
}

bool puzzle_read_time_limit(SceneReader *reader)
{
    Puzzle *puzzle = puzzle_of(reader);
    return puzzle && check_is_first(reader, puzzle->time_limit > 0) &&
           read_rounded(reader, "the time", 1, MAX_SECONDS, &puzzle->time_limit);
}

/* A player could remove an unlocked subject, and the saved scene would then not open. */
static bool check_subject(const SceneReader *reader, int id)
{
    const Design *design = reader_design(reader);
    for (const DesignPart *part = design->parts; part < design->parts + design->part_count; part++)
        if (part->is_locked && (part->id == id || part->body_id == id))
            return true;
    return error_bad_input(reader->error, "no locked body or part has the id %d", id);
}

static bool check_goal(const SceneReader *reader, const Goal *goal)
{
    const Design *design = reader_design(reader);
    const float time_limit = reader->puzzle->time_limit;
    const Vec2 world = {design->header.world_size.w, design->header.world_size.h};
    const float margin = (world.x - design->stage_size.x) / 2;
    if (goal->seconds > time_limit)
        return error_bad_input(reader->error,
                               "this goal must hold for %g seconds, but 'within' gives only %g",
                               goal->seconds, time_limit);
    if (goal_has_region(goal) && world.x > 0 &&
        !box_overlaps(goal->region, (Box){{-margin, 0}, {world.x - margin, world.y}}))
        return error_bad_input(reader->error, "this goal's region is outside the world");
    return !goal_has_subject(goal) || check_subject(reader, goal->subject_id);
}

bool puzzle_finish_reading(SceneReader *reader)
{
    Puzzle *puzzle = reader->puzzle;
    const int end_line = reader->line;
    if (!puzzle && reader->first_unlocked_line > 0) {
        reader->line = reader->first_unlocked_line;
        return error_bad_input(reader->error, "'" SAVED_UNLOCKED "' is only for a puzzle");
    }
    if (!puzzle) {
        design_unlock_all(reader_design(reader));
        return true;
    }
    const char *missing = !puzzle->name                  ? "puzzle NAME"
                          : !puzzle->task                ? "task SENTENCE"
                          : puzzle->goal_count == 0      ? "goal CONDITION"
                          : puzzle->allowance_count == 0 ? "allow TOOL AMOUNT"
                                                         : NULL;
    reader->line = reader->first_puzzle_line;
    if (missing)
        return error_bad_input(reader->error, "this puzzle needs a line '%s'", missing);
    if (puzzle->time_limit == 0)
        puzzle->time_limit = PUZZLE_DEFAULT_TIME_LIMIT;
    for (int i = 0; i < puzzle->goal_count; i++) {
        reader->line = reader->goal_lines[i];
        if (!check_goal(reader, &puzzle->goals[i]))
            return false;
    }
    reader->line = end_line;
    reader->saved->puzzle = puzzle;
    return true;
}
