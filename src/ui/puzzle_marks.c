/* Paints a puzzle's goals and no-build zones over the picture, and the confetti for a success. The
 * marks are thin lines and characters, so that they hide little, in any view and glyph style. */
#include "slosh/ui/puzzle_marks.h"

#include "slosh/base/random.h"
#include "slosh/base/text.h"

#include <string.h>

enum { UNMET_COLOR = 0xffd700, MET_COLOR = 0x5fff5f, BROKEN_COLOR = 0xff5f5f };
enum { ZONE_COLOR = 0xaf5f5f };
enum { ZONE_CROSS_COLS = 6 }; /* between the crosses in one row of a no-build zone */
static const float MIN_COUNTDOWN_SECONDS = 2; /* a shorter time to hold is not shown */

enum { CONFETTI_COUNT = 90 };
/* These are in world heights and seconds. */
static const float CONFETTI_SPEED = 2.4f, CONFETTI_DRAG_RATE = 2.2f, CONFETTI_FALL_SPEED = 0.2f;
static const float CONFETTI_SPREAD = 1.1f; /* radians to either side of its aim */

static Box box_to_world(const Design *design, Box box)
{
    return (Box){design_to_world(design, box.lo), design_to_world(design, box.hi)};
}

Box puzzle_marks_goal_box(const Sim *sim, int goal)
{
    const Goal *rule = &sim_puzzle(sim)->goals[goal];
    return box_to_world(&sim->document->design,
                        goal_has_region(rule)
                            ? rule->region
                            : sim_puzzle_progress(sim)->goals[goal].subject_bounds);
}

/* Centres the text above a box, or inside its bottom if the world has no room there. */
static void paint_label(Picture *picture, Box world, Box box, const char *text, Paint paint)
{
    const Box room = box_intersection(world, picture->visible);
    const Vec2 cell = picture->cell_size;
    const float width = (float)strlen(text) * cell.x;
    if (!box_overlaps(box, room) || width > box_size(room).x - cell.x)
        return;
    const float x = clampf(box_point(box, vec2(0.5f, 0)).x - (width - cell.x) / 2,
                           room.lo.x + cell.x / 2, room.hi.x - width);
    const float y =
        box.hi.y + 2 * cell.y < room.hi.y ? box.hi.y + cell.y : maxf(box.lo.y, room.lo.y) + cell.y;
    const Box first_cell = picture_cell_at(picture, vec2(x, y));
    picture_draw_label(picture, box_point(first_cell, vec2(0.5f, 0.5f)), text, paint);
}

/* Before the run, a label says what the goal asks for. */
static void describe_condition(char *text, size_t size, const Goal *goal, const char *material)
{
    if (goal->kind == GOAL_OVER)
        text_append(text, size, "needs %g %s", goal->amount, material);
    else if (goal->kind == GOAL_UNDER)
        text_append(text, size, "at most %g %s", goal->amount, material);
    else if (goal->kind == GOAL_INTACT)
        text_append(text, size, "keep %g%%", goal->amount);
    else if (goal->kind == GOAL_TURNING)
        text_append(text, size, "needs %g rpm", goal->amount);
    else
        text_append(text, size, "goal");
    if (goal->seconds >= MIN_COUNTDOWN_SECONDS)
        text_append(text, size, " for %g s", goal->seconds);
}

/* In the run, it has the measured value, if there is one, and counts down the time to hold. */
static void describe_progress(char *text, size_t size, const Goal *goal, const char *material,
                              GoalProgress now, bool is_decided)
{
    const int value = (int)now.value;
    if (goal->kind == GOAL_OVER)
        text_append(text, size, "%s %d/%g", material, value, goal->amount);
    else if (goal->kind == GOAL_UNDER)
        text_append(text, size, "%s %d (max %g)", material, value, goal->amount);
    else if (goal->kind == GOAL_INTACT)
        text_append(text, size, "%d%%", value);
    else if (goal->kind == GOAL_TURNING)
        text_append(text, size, "%d/%g rpm", value, goal->amount);
    if (now.is_met && goal->seconds >= MIN_COUNTDOWN_SECONDS && now.held_seconds < goal->seconds &&
        !is_decided)
        text_append(text, size, "%s%.0f s more", *text ? ", " : "",
                    ceilf(goal->seconds - now.held_seconds));
}

/* Returns as much of a box as lies well inside the world, so that all of its outline shows. */
static Box inside_world(const Picture *picture, const Sim *sim, Box box)
{
    return box_intersection(box_expand(sim_world(sim), -picture->cell_size.x / 4), box);
}

static void paint_goal(Picture *picture, const Sim *sim, int index)
{
    const Goal *goal = &sim_puzzle(sim)->goals[index];
    const PuzzleProgress *progress = sim_puzzle_progress(sim);
    const GoalProgress now = progress->goals[index];
    const bool has_run = sim->ticks > 0;
    const bool is_broken = now.was_met_at_start || (puzzle_outcome_is_failure(progress->outcome) &&
                                                    progress->failed_goal == index);
    const Paint paint = paint_hex(!has_run     ? UNMET_COLOR
                                  : now.is_met ? MET_COLOR
                                  : is_broken  ? BROKEN_COLOR
                                               : UNMET_COLOR);
    const Box box = puzzle_marks_goal_box(sim, index);
    if (box_size(box).x == 0)
        return;
    if (goal_has_region(goal))
        picture_draw_corners(picture, inside_world(picture, sim, box), INFINITY, paint);
    /* The subject is pointed out only at the start, as the marks would hide what happens to it. */
    if (goal_has_subject(goal) && !has_run)
        picture_draw_corners(picture,
                             box_expand(box_to_world(&sim->document->design, now.subject_bounds),
                                        picture->cell_size.y / 2),
                             picture->cell_size.y, paint);
    const char *material = table_row_name(sim->mode->design_rules.materials, goal->material);
    char text[64] = "";
    if (has_run)
        describe_progress(text, sizeof text, goal, material, now,
                          progress->outcome != OUTCOME_UNDECIDED);
    else
        describe_condition(text, sizeof text, goal, material);
    if (*text)
        paint_label(picture, sim_world(sim), box, text, paint);
}

/* Crosses fill the zone, and a line marks each side of it that is not an edge of the world. */
static void paint_no_build_zone(Picture *picture, Box world, Box zone)
{
    const Paint paint = paint_hex(ZONE_COLOR);
    const Size cells = picture->window.cells;
    for (int row = 0; row < cells.h; row++) {
        /* Every other row of crosses is shifted by half their spacing. */
        for (int col = row % 2 * ZONE_CROSS_COLS / 2; col < cells.w; col += ZONE_CROSS_COLS) {
            const Vec2 point = picture_cell_centre(picture, col, row);
            if (box_contains(zone, point) && box_contains(world, point))
                picture_draw_symbol_over_area(picture, point, U'\u00d7' /* a cross */, 'x', paint);
        }
    }
    const Vec2 corners[] = {zone.lo, {zone.hi.x, zone.lo.y}, zone.hi, {zone.lo.x, zone.hi.y}};
    for (int i = 0; i < COUNT(corners); i++) {
        const Vec2 from = box_clamp(world, corners[i]),
                   to = box_clamp(world, corners[(i + 1) % COUNT(corners)]);
        if (box_distance(world, vec2_lerp(from, to, 0.5f)) < -picture->cell_size.x)
            picture_draw_hairline(picture, from, to, paint);
    }
}

/* Each piece is thrown from the first goal towards the top of the world, and slowed by the air. */
static void paint_confetti(Picture *picture, const Sim *sim, float seconds)
{
    static const uint32_t colors[] = {0xff5f87, 0xffd700, 0x5fff87, 0x5fd7ff, 0xd787ff, 0xffaf5f};
    static const char shapes[] = "*+o%";
    const Box world = sim_world(sim);
    const float height = box_size(world).y;
    const Vec2 origin =
        box_clamp(world, box_point(puzzle_marks_goal_box(sim, 0), vec2(0.5f, 0.5f)));
    const Vec2 aim = vec2_direction(origin, box_point(world, vec2(0.5f, 1.5f)));
    const float coasted = (1 - expf(-CONFETTI_DRAG_RATE * seconds)) / CONFETTI_DRAG_RATE;
    for (uint32_t i = 0; i < CONFETTI_COUNT; i++) {
        const float angle = CONFETTI_SPREAD * (2 * random_hash(0, i, 0) - 1),
                    speed = CONFETTI_SPEED * height * sqrtf(random_hash(0, i, 1)),
                    lifetime = PUZZLE_CELEBRATION_SECONDS * lerp(0.5f, 0.95f, random_hash(0, i, 2));
        Vec2 position = vec2_mul_add(origin, vec2_rotate(aim, angle), speed * coasted);
        position.y -= CONFETTI_FALL_SPEED * height * (seconds - coasted);
        if (seconds < lifetime && box_contains(world, position))
            picture_draw_char(picture, position, (uint32_t)shapes[i % strlen(shapes)],
                              paint_hex(colors[i % COUNT(colors)]));
    }
}

void puzzle_marks_paint(Picture *picture, const Sim *sim)
{
    const Puzzle *puzzle = sim_puzzle(sim);
    const PuzzleProgress *progress = sim_puzzle_progress(sim);
    for (int i = 0; i < puzzle->no_build_zone_count && sim->ticks == 0; i++)
        paint_no_build_zone(picture, sim_world(sim),
                            box_to_world(&sim->document->design, puzzle->no_build_zones[i]));
    if (progress->outcome == OUTCOME_SOLVED)
        paint_confetti(picture, sim, progress->decided_seconds);
    for (int i = 0; i < puzzle->goal_count; i++)
        paint_goal(picture, sim, i);
}
