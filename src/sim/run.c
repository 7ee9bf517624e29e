#include "run.h"

#include "builtin.h"
#include "slosh/saved.h"
#include "strokes.h"

#include <stdlib.h>
#include <string.h>

static const char *builtin_text(const char *name, Error *error)
{
    for (const Builtin *builtin = builtin_drawings; builtin->name; builtin++)
        if (strcmp(builtin->name, name) == 0)
            return builtin->text;
    error_failure(error, "the drawing '%s' is missing from this build", name);
    return NULL;
}

/* A resize keeps the drawing on show, though a pipe may have brought another. */
static bool find_drawing(const Sim *sim, Run *run, RunPlan plan, Error *error)
{
    const char *name = mode_scene(sim->mode, run->scene)->drawing;
    if (name) {
        const char *text = builtin_text(name, error);
        return text && drawing_parse(&run->drawing, &run->arena, text, DRAWING_WALLS, error);
    }
    const Drawing *own = plan.old_state && !plan.turned ? &sim->run->drawing : sim->choices.drawing;
    if (run->scene != SCENE_FILE || !own)
        return true;
    run->drawing = *own;
    return !own->is_followed || drawing_copy(&run->drawing, &run->arena, own) ||
           error_memory(error);
}

static bool take_own_strokes(const Mode *mode, const char *name, Sketch *sketch, Error *error)
{
    Arena scratch = {0};
    Saved saved;
    const char *text = builtin_text(name, error);
    const bool read = text && saved_parse(&saved, &scratch, text, mode, error);
    if (read)
        sketch_copy(sketch, &saved.choices.opening->sketch);
    arena_free(&scratch);
    return read;
}

static bool lay_out_work(const Sim *sim, Run *run, const Work *old, Error *error)
{
    const Sketch sketch = sketch_create(&run->arena);
    Work *work = run->work = ARENA_NEW(&run->arena, Work, 1);
    if (run->arena.failed)
        return error_memory(error);
    *work = old ? *old : (Work){.first = run->window.cells, .seed = sim->seed};
    work->sketch = sketch;
    if (old)
        sketch_copy(&work->sketch, &old->sketch);
    const char *own = mode_scene(sim->mode, run->scene)->saved;
    return old || !own || take_own_strokes(sim->mode, own, &work->sketch, error);
}

static bool build(Sim *sim, Run *run, RunPlan plan, Error *error)
{
    const Mode *mode = sim->mode;
    Setup setup = {.arena = &run->arena,
                   .scene = mode_scene(mode, plan.scene),
                   .window = plan.window,
                   .grid = sim->choices.grid,
                   .params = sim->params,
                   .notice = &sim->notice,
                   .refitted = plan.old_state != NULL};
    if (!find_drawing(sim, run, plan, error) || !lay_out_work(sim, run, plan.work, error))
        return false;
    setup.drawing = run->drawing.marks ? &run->drawing : NULL;
    setup.first = run->work->first;
    setup.seed = run->work->seed;
    run->state = arena_alloc(&run->arena, 1, mode->state_size);
    if (run->state)
        mode->create(run->state, &setup);
    if (run->arena.failed)
        return error_memory(error);
    const char *notice = sim->notice;
    run->work->ruined &= plan.old_state != NULL;
    run->work->sketch.stage = mode_stage(mode, run->state);
    strokes_replay(mode, run->state, &run->work->sketch, !plan.old_state || plan.turned);
    if (plan.old_state && plan.turned)
        mode->carry_on(run->state, plan.old_state);
    else if (plan.old_state && mode->refit)
        mode->refit(run->state, plan.old_state);
    if (plan.old_state) /* it has been said before */
        sim->notice = notice;
    return true;
}

Run *run_create(Sim *sim, RunPlan plan, Error *error)
{
    Run *run = malloc(sizeof *run);
    if (!run) {
        error_memory(error);
        return NULL;
    }
    *run = (Run){.users = 1, .scene = plan.scene, .window = plan.window};
    if (build(sim, run, plan, error))
        return run;
    run_release(run);
    return NULL;
}

void run_release(Run *run)
{
    if (run && --run->users == 0) {
        arena_free(&run->arena);
        free(run);
    }
}
