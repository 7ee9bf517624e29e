/* Measures a puzzle's goals as the world runs, and decides the outcome. Lengths are in cells, but a
 * Goal and a GoalProgress are in design units.
 *
 * A goal's subject is a locked body or part. It is followed through a sample of its texels, so that
 * what the player has welded to it does not count, and nor does what has burnt or broken off. */
#include "puzzle.h"

enum { TICKS_PER_CHECK = 3 };
static const float MAX_MOVE_BETWEEN_CHECKS = 15;
/* With less of a subject left, in percent, it is neither in a region nor turning. */
static const float MIN_SUBJECT_PERCENT = 50;

/* Adds the texels of one part to the sample, by reservoir sampling. `seen` counts all that have
 * been offered. */
static void sample_part(const Sandbox *sandbox, GoalSubject *subject, int part, int *seen)
{
    const DesignBody *entry = design_find_body(sandbox->design, subject->entry_id);
    int pieces[RIGID_MAX_BODIES];
    const int piece_count = sandbox_find_pieces(sandbox, subject->entry_id, pieces);
    PartRaster raster;
    const bool has_texels = part_raster_create(&raster, sandbox, entry, part);
    for (int i = 0; has_texels && piece_count > 0 && i < raster.distance.w * raster.distance.h;
         i++) {
        const RigidBody *body = &sandbox->flip.rigid->bodies[pieces[0]];
        const Vec2 point =
            part_raster_texel_centre(&raster, i % raster.distance.w, i / raster.distance.w);
        const Texel *texel = rigid_texel_at(body, rigid_local_to_tank(body, point));
        if (raster.distance.data[i] >= 0 || !texel || texel->material == MATERIAL_NONE)
            continue;
        const int slot = subject->count < MAX_SUBJECT_SAMPLES
                             ? subject->count++
                             : (int)(random_hash(0, (uint32_t)*seen, 0) * (*seen + 1));
        ++*seen;
        if (slot < MAX_SUBJECT_SAMPLES) {
            subject->points[slot] = point;
            subject->materials[slot] = texel->material;
        }
    }
    part_raster_free(&raster);
}

static void sample_subject(const Sandbox *sandbox, GoalSubject *subject, int id)
{
    const Design *design = sandbox->design;
    for (int i = 0, seen = 0; i < design->part_count; i++) {
        const DesignPart *part = &design->parts[i];
        if (!part->is_locked || (part->id != id && part->body_id != id))
            continue;
        subject->entry_id = part->body_id;
        sample_part(sandbox, subject, i, &seen);
    }
}

/* What is left of a subject in one rigid body. */
typedef struct {
    const RigidBody *body;
    int count; /* of the samples that still have their material */
    Vec2 position_sum;
    Box bounds;
} SubjectRemains;

static SubjectRemains find_remains_in(const GoalSubject *subject, const RigidBody *body)
{
    SubjectRemains remains = {body};
    for (int i = 0; i < subject->count; i++) {
        const Vec2 point = rigid_local_to_tank(body, subject->points[i]);
        const Texel *texel = rigid_texel_at(body, point);
        if (!texel || texel->material != subject->materials[i])
            continue;
        const Box dot = box_around(point, point, RIGID_TEXEL_SIZE);
        remains.bounds = remains.count++ > 0 ? box_union(remains.bounds, dot) : dot;
        remains.position_sum = vec2_add(remains.position_sum, point);
    }
    return remains;
}

/* The subject becomes debris, without its entry's id, if it breaks off what the player has welded
 * to it, or if most of that burns. It keeps its local frame, so debris near its last place is
 * searched too. */
static SubjectRemains find_largest_remains(const Sandbox *sandbox, const GoalSubject *subject)
{
    const Rigid *rigid = sandbox->flip.rigid;
    SubjectRemains largest = {0};
    for (const RigidBody *body = rigid->bodies; body < rigid->bodies + rigid->body_slots; body++) {
        const bool is_debris_nearby =
            body->user_id == NO_ENTRY_ID &&
            box_distance(body->bounds, subject->last_centre) < MAX_MOVE_BETWEEN_CHECKS;
        if (!body->present || (body->user_id != subject->entry_id && !is_debris_nearby))
            continue;
        const SubjectRemains remains = find_remains_in(subject, body);
        largest = remains.count > largest.count ? remains : largest;
    }
    return largest;
}

/* Returns false if so little of the subject is left that the goal can never be met. */
static bool measure_subject(const Sandbox *sandbox, const Goal *goal, GoalSubject *subject,
                            GoalProgress *progress)
{
    const SubjectRemains remains = find_largest_remains(sandbox, subject);
    const float percent = 100.0f * remains.count / max_int(subject->count, 1);
    const bool is_enough =
        remains.body && percent >= (goal->kind == GOAL_INTACT ? goal->amount : MIN_SUBJECT_PERCENT);
    progress->subject_bounds =
        remains.body ? design_box_from_world(sandbox->design, remains.bounds) : (Box){0};
    progress->value = goal->kind == GOAL_INTACT ? percent : 0;
    progress->is_met = is_enough;
    if (remains.count > 0)
        subject->last_centre = vec2_scale(remains.position_sum, 1.0f / remains.count);
    if (is_enough && goal->kind == GOAL_INSIDE) {
        progress->is_met =
            box_contains(goal->region, design_from_world(sandbox->design, subject->last_centre));
    } else if (is_enough && goal->kind == GOAL_TURNING) {
        progress->value = fabsf(remains.body->velocity.angular) * 60 / (2 * PI_F);
        progress->is_met = progress->value >= goal->amount;
    }
    return is_enough;
}

typedef struct {
    Box region;
    float area;
} RegionSum;

static void add_if_in_region(void *context, const Carrier *carrier)
{
    RegionSum *sum = context;
    sum->area += box_contains(sum->region, carrier->position) ? carrier->area : 0;
}

/* A material includes its other forms, as in its probe. */
static void measure_material(const Sandbox *sandbox, const Goal *goal, GoalProgress *progress)
{
    MaterialSet materials = material_bit(goal->material);
    for (int id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++)
        materials |= (int)sandbox_materials[id].counted_as == goal->material ? material_bit(id) : 0;
    RegionSum sum = {{design_to_world(sandbox->design, goal->region.lo),
                      design_to_world(sandbox->design, goal->region.hi)}};
    carriers_visit(sandbox, materials, add_if_in_region, &sum);
    progress->value = sum.area / powf(sandbox_cells_per_unit(sandbox), 2);
    progress->is_met = (progress->value >= goal->amount) == (goal->kind == GOAL_OVER);
}

/* Returns what one goal says about the outcome. `seconds` have passed since the last check. */
static PuzzleOutcome check_goal(Sandbox *sandbox, int index, float seconds)
{
    const Goal *goal = &sandbox->puzzle->goals[index];
    GoalProgress *progress = &sandbox->puzzle_progress.goals[index];
    const bool was_met = progress->is_met;
    bool is_damaged = false;
    if (goal_has_subject(goal))
        is_damaged = !measure_subject(sandbox, goal, &sandbox->goal_subjects[index], progress);
    else
        measure_material(sandbox, goal, progress);
    progress->held_seconds = was_met && progress->is_met ? progress->held_seconds + seconds : 0;

    const float tolerance = (float)SANDBOX_TICK_SECONDS; /* for the rounding of sums of times */
    const float seconds_needed = goal->seconds - progress->held_seconds - tolerance;
    const float seconds_left =
        sandbox->puzzle->time_limit - (float)(sandbox->puzzle_ticks * SANDBOX_TICK_SECONDS);
    return progress->is_met && seconds_needed <= 0           ? OUTCOME_SOLVED
           : is_damaged                                      ? OUTCOME_DAMAGED
           : maxf(seconds_needed, -tolerance) > seconds_left ? OUTCOME_OUT_OF_TIME
           : !progress->is_met && sandbox_at_rest(sandbox)   ? OUTCOME_STOPPED
                                                             : OUTCOME_UNDECIDED;
}

/* The outcome is not decided before the first tick. */
void sandbox_begin_goals(Sandbox *sandbox)
{
    for (int i = 0; i < sandbox->puzzle->goal_count; i++) {
        GoalProgress *progress = &sandbox->puzzle_progress.goals[i];
        if (goal_has_subject(&sandbox->puzzle->goals[i]))
            sample_subject(sandbox, &sandbox->goal_subjects[i],
                           sandbox->puzzle->goals[i].subject_id);
        (void)check_goal(sandbox, i, 0);
        progress->was_met_at_start = progress->is_met;
    }
}

/* The goals are measured after the outcome too, as the picture still shows them. */
void sandbox_step_goals(Sandbox *sandbox)
{
    PuzzleProgress *progress = &sandbox->puzzle_progress;
    if (progress->outcome != OUTCOME_UNDECIDED)
        progress->decided_seconds += (float)SANDBOX_TICK_SECONDS;
    if (++sandbox->puzzle_ticks % TICKS_PER_CHECK != 0)
        return;
    bool all_solved = true;
    for (int i = 0; i < sandbox->puzzle->goal_count; i++) {
        const PuzzleOutcome outcome =
            check_goal(sandbox, i, (float)(TICKS_PER_CHECK * SANDBOX_TICK_SECONDS));
        all_solved &= outcome == OUTCOME_SOLVED;
        if (progress->outcome == OUTCOME_UNDECIDED && puzzle_outcome_is_failure(outcome)) {
            progress->outcome = outcome;
            progress->failed_goal = i;
        }
    }
    if (progress->outcome == OUTCOME_UNDECIDED && all_solved)
        progress->outcome = OUTCOME_SOLVED;
}

bool sandbox_are_goals_active(const Sandbox *sandbox)
{
    const PuzzleProgress *progress = &sandbox->puzzle_progress;
    return sandbox->puzzle && (progress->outcome == OUTCOME_UNDECIDED ||
                               (progress->outcome == OUTCOME_SOLVED &&
                                progress->decided_seconds < PUZZLE_CELEBRATION_SECONDS));
}
