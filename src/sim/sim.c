/* Which run a Sim shows: starting scenes, resizing, parameters, undo and redo. */
#include "history.h"
#include "slosh/cpu.h"

static void settle_params(Sim *sim, int scene)
{
    for (int i = 0; i < sim->mode->param_count; i++)
        sim->params[i] =
            sim->choices.is_set[i] ? sim->choices.values[i] : mode_default(sim->mode, scene, i);
}

static void adopt(Sim *sim, Run *run)
{
    Run *old = sim->run;
    if (old && old != run && old->users > 1) /* only copies of it are needed now */
        arena_vacate(&old->arena);
    run_release(old);
    sim->run = run;
    sim->state = run->state;
    sim->work = run->work;
    sim->choices.scene = run->scene;
    sim->window = run->window;
    sim->controls = (Controls){0};
    sim->stirred = true;
    settle_params(sim, run->scene);
}

/* Builds the new run beside the old one, which is given up only on success. With `what`, that can
 * be undone. */
static bool replace_run(Sim *sim, RunPlan plan, const char *what, Error *error)
{
    sim_release(sim);
    settle_params(sim, plan.scene);
    Run *run = run_create(sim, plan, error);
    settle_params(sim, sim->choices.scene);
    if (!run)
        return false;
    if (what && sim->run)
        history_mark(sim, what);
    adopt(sim, run);
    if (!plan.old_state) {
        sim->ticks = sim->steps = 0;
        sim->idle = SIM_IDLE_SECONDS;
    }
    return true;
}

static Work work_of(const Mode *mode, const Opening *opening)
{
    const Sketch *sketch = &opening->sketch;
    Work work = {*sketch, opening->first, opening->seed, .made = sketch->count > 0};
    for (int i = 0; i < sketch->count; i++)
        work.fragile |= !mode->tools[sketch->strokes[i].tool].sturdy;
    return work;
}

bool sim_start(Sim *sim, int scene, Error *error)
{
    const Opening *opening = sim->choices.opening;
    const bool opened = opening && opening->scene == scene;
    const Work work = opened ? work_of(sim->mode, opening) : (Work){0};
    return replace_run(sim, (RunPlan){scene, sim->window, opened ? &work : NULL},
                       scene == sim->choices.scene ? "restart" : "change of scene", error);
}

bool sim_open(Sim *sim, const Mode *mode, const Choices *choices, Window window, uint64_t seed,
              Error *error)
{
    cpu_flush_denormals();
    *sim = (Sim){.mode = mode,
                 .choices = *choices,
                 .window = window,
                 .seed = seed,
                 .brush = 3,
                 .autopilot = true};
    return sim_start(sim, choices->scene, error);
}

void sim_close(Sim *sim)
{
    sim_forget(sim, 0);
    run_release(sim->run);
    sim->run = NULL;
    sim->state = NULL;
    sim->work = NULL;
}

static bool rerun(Sim *sim, const char *what, Error *error)
{
    const double trim = mode_trim(sim->mode, sim->state);
    const bool done =
        replace_run(sim, (RunPlan){sim->choices.scene, sim->window, sim->work}, what, error);
    mode_set_trim(sim->mode, sim->state, trim);
    return done;
}

bool sim_rerun(Sim *sim, Error *error)
{
    return rerun(sim, "restart", error);
}

bool sim_clear(Sim *sim, Error *error)
{
    int scene = sim->choices.scene;
    for (int row = 0; row < sim->mode->scene_count; row++)
        scene = sim->mode->scenes[row].blank ? row : scene;
    return replace_run(sim, (RunPlan){scene, sim->window}, "clearing", error);
}

bool sim_resize(Sim *sim, Window window, Error *error)
{
    const Window old = sim->window;
    if (window.cells.w == old.cells.w && window.cells.h == old.cells.h &&
        window.aspect == old.aspect)
        return true;
    return replace_run(sim, (RunPlan){sim->choices.scene, window, sim->work, sim->state}, NULL,
                       error);
}

bool sim_set(Sim *sim, int param, double value, Error *error)
{
    const Choices before = sim->choices;
    const bool restart = sim->mode->params[param].restarts && value != sim->params[param] &&
                         mode_uses(sim->mode, sim->choices.scene, param);
    sim->choices.is_set[param] = true;
    sim->choices.values[param] = value;
    const bool done = !restart || rerun(sim, NULL, error);
    if (!done)
        sim->choices = before;
    settle_params(sim, sim->choices.scene);
    if (param == sim->mode->trimmed_param)
        mode_set_trim(sim->mode, sim->state, 0);
    sim->stirred = true;
    return done;
}

double sim_value(const Sim *sim, int param)
{
    const Mode *mode = sim->mode;
    const double trim = param == mode->trimmed_param ? mode_trim(mode, sim->state) : 0;
    return trim == 0 ? sim->params[param]
                     : fmin(fmax(sim->params[param] + trim, mode->params[param].min),
                            mode->params[param].max);
}

bool sim_is_tuned(const Sim *sim, int param)
{
    return sim->choices.is_set[param] || sim_value(sim, param) != sim->params[param];
}

bool sim_unset(Sim *sim, int param, Error *error)
{
    if (!sim_set(sim, param, mode_default(sim->mode, sim->choices.scene, param), error))
        return false;
    sim->choices.is_set[param] = false;
    return true;
}

static const char *travel(Sim *sim, Moments *toward, Moments *behind)
{
    sim_release(sim);
    if (toward->count == 0)
        return NULL;
    const Window window = sim->window;
    Moment moment = toward->at[--toward->count];
    history_push(sim, behind, moment.what);
    history_revive(&moment);
    adopt(sim, moment.run);
    sim->ticks = moment.ticks;
    sim->steps = moment.steps;
    sim->idle = 0;
    Error error;
    if (!sim_resize(sim, window, &error))
        sim->notice = "out of memory, so it keeps its old size";
    return moment.what;
}

const char *sim_undo(Sim *sim)
{
    return travel(sim, &sim->past, &sim->future);
}

const char *sim_redo(Sim *sim)
{
    return travel(sim, &sim->future, &sim->past);
}

const Palette *sim_palette(const Sim *sim)
{
    const View *view = &sim->mode->views[sim->choices.view];
    return view->dyed && sim_scene(sim)->palette ? sim_scene(sim)->palette : view->palette;
}

/* What the user has only moved is no work, and gives way to the scene as it came. */
void sim_renew(Sim *sim)
{
    Error error;
    const RunPlan plan = {sim->choices.scene, sim->window, sim->work->made ? sim->work : NULL};
    (void)replace_run(sim, plan, NULL, &error); /* or the old one runs on */
}

bool sim_is_following(const Sim *sim)
{
    return sim->run->drawing.is_followed;
}

void sim_turn_page(Sim *sim)
{
    Error error;
    const bool carried = sim->mode->carry_on && sim_is_following(sim);
    const RunPlan plan = {sim->choices.scene, sim->window, sim->work->made ? sim->work : NULL,
                          carried ? sim->state : NULL, .turned = true};
    (void)replace_run(sim, plan, NULL, &error); /* or the old one runs on */
}
