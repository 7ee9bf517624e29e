/* The commands of a Sim, which is one running mode: opening and closing it, starting scenes,
 * resizing, setting parameters, undo and redo.
 *
 * Most commands build a new Run, which is a world with its own arena, and first end any stroke with
 * sim_release. A Run is built from a Document: a design, with the record of whether it has been
 * edited. The Sim's `choices` are the user's scene, view and parameter values, and
 * choices.loaded_scene is a saved scene that has been opened. An undo label names the action for
 * the user, and NULL means that it cannot be undone. */
#include "active_run.h"
#include "slosh/base/cpu.h"
#include "slosh/sim/puzzles.h"

#include <stdlib.h>

static Document open_document(const LoadedScene *loaded)
{
    Document document = {.design = loaded->design,
                         .id = run_next_serial(),
                         .opened_from = loaded,
                         .has_edits = !design_is_empty(&loaded->design)};
    document.blocks_autopilot =
        document.has_edits && autopilot_could_damage(loaded->mode, &loaded->design);
    return document;
}

/* A saved scene that has been opened takes the place of the scene that it was saved from. */
bool sim_start(Sim *sim, int scene, Error *error)
{
    const char *undo_label = scene == sim->choices.scene ? "reset" : "change of scene";
    sim_release(sim);
    if (!mode_choices_has_loaded_version(&sim->choices, scene))
        return active_run_replace(sim, (RunRequest){.scene = scene}, undo_label, error);
    const Document document = open_document(sim->choices.loaded_scene);
    return active_run_replace(sim, (RunRequest){.scene = scene, .document = &document}, undo_label,
                              error);
}

bool sim_start_document(Sim *sim, const Document *document, Error *error)
{
    sim_release(sim);
    const ModeChoices before = sim->choices;
    Run *const previous = sim->run;
    previous->ref_count++; /* keeps it alive until its choices have been set below */
    mode_choices_select_loaded(&sim->choices, document->opened_from);
    const RunRequest request = {.scene = sim->choices.scene, .document = document};
    const bool started = active_run_replace(sim, request, "change of scene", error);
    previous->choices = before; /* so that undo restores the choices from before the file */
    run_release(previous);
    if (!started) {
        sim->choices = before;
        active_run_update_params(sim);
    }
    return started;
}

bool sim_start_loaded(Sim *sim, const LoadedScene *loaded, Error *error)
{
    const Document document = open_document(loaded);
    return sim_start_document(sim, &document, error);
}

bool sim_open(Sim *sim, const Mode *mode, const ModeChoices *choices, Window window, uint64_t seed,
              Error *error)
{
    *sim = (Sim){.mode = mode, .choices = *choices};
    return sim_reload(sim, window, seed, error);
}

bool sim_reload(Sim *sim, Window window, uint64_t seed, Error *error)
{
    cpu_flush_denormals();
    *sim = (Sim){.mode = sim->mode,
                 .choices = sim->choices,
                 .collected_data = sim->collected_data,
                 .window = window,
                 .seed = seed,
                 .brush_size = SIM_DEFAULT_BRUSH_SIZE,
                 .autopilot_enabled = true};
    if (sim->mode->collected_data_size > 0 && !sim->collected_data &&
        !(sim->collected_data = calloc(1, sim->mode->collected_data_size)))
        return error_out_of_memory(error);
    return sim_start(sim, sim->choices.scene, error);
}

void sim_unload(Sim *sim)
{
    sim_limit_undo(sim, 0); /* frees every undo and redo entry */
    run_release(sim->run);
    sim->run = NULL;
    sim->state = NULL;
    sim->document = NULL;
}

void sim_close(Sim *sim)
{
    sim_unload(sim);
    free(sim->collected_data);
    sim->collected_data = NULL;
}

static bool rerun(Sim *sim, const char *undo_label, Error *error)
{
    sim_release(sim);
    return active_run_rebuild(sim, undo_label, error);
}

/* Restarts the scene, and keeps the user's edits. */
bool sim_rerun(Sim *sim, Error *error)
{
    return rerun(sim, sim_puzzle(sim) ? NULL : "restart", error);
}

/* Makes the current state the design's initial state, and rebuilds the world from it. *changed is
 * false if that would make no difference. */
bool sim_capture_state(Sim *sim, bool *changed, Error *error)
{
    sim_release(sim);
    *changed = false;
    if (sim_puzzle(sim))
        return error_bad_input(error, "a puzzle's start cannot be changed");
    if (!sim->mode->design_rules.capture_state)
        return true;
    /* The mode captures into the running world's design, but that world must stay as it is, for
     * undo and in case of failure. So copy the result out, and restore the arena from a
     * snapshot. */
    Arena *const arena = &sim->run->arena;
    const ArenaSnapshot before = arena_snapshot(arena);
    Arena scratch = {0};
    Document captured = *sim->document;
    captured.design = design_create(&scratch, captured.design.stage_size);
    if (before.bytes && !scratch.failed) {
        const uint64_t hash = design_hash(&sim->document->design);
        sim->mode->design_rules.capture_state(sim->state);
        design_copy(&captured.design, &sim->document->design);
        arena_restore(arena, before);
        *changed = design_hash(&captured.design) != hash;
    }
    bool succeeded = (before.bytes && !scratch.failed) || error_out_of_memory(error);
    if (captured.design.overflowed) {
        succeeded =
            error_bad_input(error, "this start cannot be kept: the drawing would be too big");
    } else if (*changed) {
        document_mark_edited(sim->mode, &captured);
        succeeded = active_run_rebuild_from(sim, &captured, "new start", error);
    }
    free(before.bytes);
    arena_free(&scratch);
    return succeeded;
}

/* Returns whether the world has moved on from the start that its design describes. */
bool sim_has_moved(const Sim *sim)
{
    return sim->mode->design_rules.has_moved && sim->mode->design_rules.has_moved(sim->state);
}

bool sim_clear(Sim *sim, Error *error)
{
    sim_release(sim);
    const RunRequest request = {.scene = mode_blank_scene(sim->mode, sim->choices.scene)};
    return active_run_replace(sim, request, "clearing", error);
}

static bool is_same_window(Window a, Window b)
{
    return a.cells.w == b.cells.w && a.cells.h == b.cells.h && a.aspect == b.aspect;
}

/* A world keeps its size once the user has edited it, or if it was opened from a file.
 * sim_design_window is the window that the world was built for. */
static bool needs_resize(const Sim *sim, Window window)
{
    return !document_has_user_design(sim->document) &&
           !is_same_window(window, sim_design_window(sim));
}

bool sim_resize(Sim *sim, Window window, Error *error)
{
    if (!is_same_window(window, sim->window) || needs_resize(sim, window))
        sim_release(sim); /* ending a stroke may make an edit, which fixes the world's size */
    sim->window = window;
    if (!needs_resize(sim, window))
        return true;
    const RunRequest request = {
        .scene = sim->choices.scene, .document = sim->document, .old_state = sim->state};
    return active_run_replace(sim, request, /* undo_label */ NULL, error);
}

bool sim_set_param(Sim *sim, int param, double value, Error *error)
{
    if (sim_puzzle(sim))
        return error_bad_input(error, "a puzzle's parameters cannot be changed");
    const ModeChoices before = sim->choices;
    const bool restart = sim->mode->params[param].restarts_scene && value != sim->params[param] &&
                         mode_uses_param(sim->mode, sim->choices.scene, param);
    mode_choices_set_param(&sim->choices, param, value);
    const bool succeeded = !restart || rerun(sim, /* undo_label */ NULL, error);
    if (!succeeded)
        sim->choices = before;
    active_run_update_params(sim);
    if (param == sim->mode->arrow_key_param)
        mode_set_arrow_key_offset(sim->mode, sim->state, 0);
    sim->needs_step = true; /* wakes a world that is at rest */
    return succeeded;
}

/* Returns a parameter's value, plus the offset that the arrow keys may have added to it. */
double sim_param_value(const Sim *sim, int param)
{
    const Mode *mode = sim->mode;
    const double arrow_offset =
        param == mode->arrow_key_param ? mode_arrow_key_offset(mode, sim->state) : 0;
    return arrow_offset == 0
               ? sim->params[param]
               : fmin(fmax(sim->params[param] + arrow_offset, mode->params[param].min),
                      mode->params[param].max);
}

bool sim_is_param_changed(const Sim *sim, int param)
{
    return mode_choices_explicit_value(&sim->choices, param) ||
           sim_param_value(sim, param) != sim->params[param];
}

bool sim_reset_param(Sim *sim, int param, Error *error)
{
    if (!sim_set_param(sim, param, mode_param_default(sim->mode, sim->choices.scene, param), error))
        return false;
    mode_choices_reset_param(&sim->choices, sim->mode, param);
    return true;
}

/* Pops an entry from one stack and restores it, after pushing the current state on the other.
 * Returns the entry's label, or NULL if there is no entry. */
static const char *restore_from_stack(Sim *sim, UndoStack *from, UndoStack *to)
{
    sim_release(sim);
    if (from->count == 0)
        return NULL;
    UndoEntry entry = from->items[--from->count];
    history_push(sim, to, entry.label);
    active_run_restore(sim, entry);
    sim->idle_seconds = 0;
    /* The entry may have been built for a window of another size. */
    Error error;
    if (!sim_resize(sim, sim->window, &error))
        sim->notice = "out of memory: the scene is not resized";
    return entry.label;
}

const char *sim_undo(Sim *sim)
{
    return restore_from_stack(sim, &sim->undo_stack, &sim->redo_stack);
}

const char *sim_redo(Sim *sim)
{
    return restore_from_stack(sim, &sim->redo_stack, &sim->undo_stack);
}

const Palette *sim_palette(const Sim *sim)
{
    const View *view = &sim->mode->views[sim->choices.view];
    return view->uses_scene_palette && sim_scene(sim)->palette ? sim_scene(sim)->palette
                                                               : view->palette;
}

/* Returns the document if the user has edited or opened it, and otherwise NULL for a new one. */
static const Document *document_to_keep(const Sim *sim)
{
    return document_has_user_design(sim->document) ? sim->document : NULL;
}

/* Restarts the scene for the autopilot. */
void sim_auto_restart(Sim *sim)
{
    sim_release(sim);
    Error ignored; /* on failure the old state keeps running */
    const RunRequest request = {.scene = sim->choices.scene, .document = document_to_keep(sim)};
    (void)active_run_replace(sim, request, /* undo_label */ NULL, &ignored);
}

/* Rebuilds the world with the latest screenful of text from a pipe. If the mode has the callback
 * transfer_on_new_screenful, the new world takes over the motion of `old_state`. */
void sim_show_next_screenful(Sim *sim)
{
    sim_release(sim);
    Error ignored; /* on failure the old state keeps running */
    const bool transfers_state =
        sim->mode->transfer_on_new_screenful && sim_artwork_is_from_open_pipe(sim);
    const RunRequest request = {.scene = sim->choices.scene,
                                .document = document_to_keep(sim),
                                .old_state = transfers_state ? sim->state : NULL,
                                .is_next_screenful = true};
    (void)active_run_replace(sim, request, /* undo_label */ NULL, &ignored);
}
