/* Switches a Sim (a running mode) from one Run to another, for a restart, a resize or an undo. A
 * Run is a built world, whose arena holds the mode's state and the Document. A Document is the
 * design, flags that say whether it was edited, and the saved scene that it was opened from, if
 * any. Runs are reference counted, because undo entries refer to them.
 *
 * The Sim's `choices` are the user's scene, view and parameter values. In them, loaded_scene is the
 * saved scene that was last opened, and is_running_loaded_scene says whether it is the current
 * scene. */
#include "active_run.h"

#include "slosh/sim/puzzles.h"

#include <string.h>

enum { DEFAULT_TOOL = 0 }; /* an index into Mode.tools */

void active_run_update_params(Sim *sim)
{
    for (int i = 0; i < sim->mode->param_count; i++)
        sim->params[i] = mode_choices_param_value(&sim->choices, sim->mode, i);
}

static void select_scene(Sim *sim, int scene, bool is_loaded)
{
    sim->choices.scene = scene;
    sim->choices.is_running_loaded_scene = is_loaded;
    active_run_update_params(sim);
}

/* Selects a blank page's suggested tool or a puzzle's first, or returns to the default tool on
 * leaving them. The default tool often only pushes existing things, and so would seem broken on an
 * empty page. */
static void update_suggested_tool(Sim *sim)
{
    const Mode *mode = sim->mode;
    const char *name = sim_scene(sim)->suggested_tool;
    if (sim_puzzle(sim)) { /* its allowances assume the usual brush */
        sim->tool = sim_puzzle(sim)->allowances[0].tool;
        sim->tool_is_suggested = true;
        sim->brush_size = SIM_DEFAULT_BRUSH_SIZE;
        sim->next_stroke_shape = SHAPE_FREEHAND;
    } else if (sim->suggests_tools && name && !sim->document->has_edits &&
               sim->tool == DEFAULT_TOOL) {
        sim->tool = table_find(TABLE(mode->tools, mode->tool_count), name);
        sim->tool_is_suggested = true;
    } else if (sim->tool_is_suggested && (!name || sim->document->opened_from)) {
        sim_choose_tool(sim, DEFAULT_TOOL);
    }
}

void sim_enable_tool_suggestions(Sim *sim)
{
    if (!sim->suggests_tools) {
        sim->suggests_tools = true;
        update_suggested_tool(sim);
    }
}

void sim_choose_tool(Sim *sim, int tool)
{
    sim->tool = tool;
    sim->tool_is_suggested = false;
}

/* A puzzle may be a user's own, and be opened from several files, so its task identifies it. */
static bool are_same_puzzle(const Document *a, const Document *b)
{
    return a->opened_from && a->opened_from->puzzle && b->opened_from && b->opened_from->puzzle &&
           strcmp(a->opened_from->puzzle->task, b->opened_from->puzzle->task) == 0;
}

/* Makes `run` the active run, and takes over the caller's reference to it. */
static void make_active(Sim *sim, Run *run)
{
    Run *old = sim->run;
    const bool keeps_tool = old && (sim->document->id == run->document->id ||
                                    are_same_puzzle(sim->document, run->document));
    /* An undo that returns to the old run may need its choices. */
    if (old)
        old->choices = sim->choices;
    /* If only undo entries will still refer to the old run, their snapshots hold all of its
     * contents, so its memory can go back to the system. */
    if (old && old != run && old->ref_count > 1)
        arena_release_pages(&old->arena);
    run_release(old);
    sim->run = run;
    sim->state = run->state;
    sim->document = run->document;
    sim->controls = (Controls){0};
    /* The new run must be stepped before it can count as at rest. */
    sim->needs_step = true;
    select_scene(sim, run->scene, run->document->opened_from != NULL);
    if (!keeps_tool)
        update_suggested_tool(sim);
}

bool sim_artwork_is_from_open_pipe(const Sim *sim)
{
    return sim->run->artwork.is_from_open_pipe;
}

/* Builds a new run and makes it active, or keeps the old one on failure. If undo_label is NULL, no
 * undo entry is made. */
bool active_run_replace(Sim *sim, RunRequest request, const char *undo_label, Error *error)
{
    /* adds_scene_bodies asks the mode to add the scene's built-in bodies. While an artwork is
     * arriving through a pipe, those are not stored in the design, so every rebuild has to add
     * them. */
    request.adds_scene_bodies |=
        sim->run && request.document == sim->document && sim_artwork_is_from_open_pipe(sim);
    /* run_create reads the new scene's parameters from the Sim, but the old run must be left with
     * its own scene selected. So select the new scene only for that call. */
    const int scene = sim->choices.scene;
    const bool is_loaded = sim->choices.is_running_loaded_scene;
    select_scene(sim, request.scene, request.document && request.document->opened_from);
    Run *run = run_create(sim, request, error);
    select_scene(sim, scene, is_loaded);
    if (!run)
        return false;
    if (undo_label && sim->run)
        history_record_change(sim, undo_label);
    make_active(sim, run);
    if (!request.old_state) { /* the scene starts afresh, and does not carry on from the old run */
        sim->ticks = sim->steps = 0;
        sim->idle_seconds = SIM_AUTOPILOT_WAIT_SECONDS; /* so the autopilot starts at once */
    }
    return true;
}

/* Restarts the scene from a document. An offset that the arrow keys have added to a parameter is
 * stored in the mode's state, so it is copied to the new state. */
bool active_run_rebuild_from(Sim *sim, const Document *document, const char *undo_label,
                             Error *error)
{
    const double arrow_offset = mode_arrow_key_offset(sim->mode, sim->state);
    const bool done = active_run_replace(
        sim, (RunRequest){.scene = sim->choices.scene, .document = document}, undo_label, error);
    mode_set_arrow_key_offset(sim->mode, sim->state, arrow_offset);
    return done;
}

bool active_run_rebuild(Sim *sim, const char *undo_label, Error *error)
{
    return active_run_rebuild_from(sim, sim->document, undo_label, error);
}

/* Returns to the run, and the moment in it, that an undo or redo entry recorded. */
void active_run_restore(Sim *sim, UndoEntry entry)
{
    /* Opening a file replaces the choices, so undoing or redoing that must replace them too. */
    const ModeChoices choices = entry.run->choices;
    const bool changes_file =
        entry.run != sim->run && choices.loaded_scene != sim->choices.loaded_scene;
    history_restore_entry(&entry);
    make_active(sim, entry.run);
    if (changes_file) {
        sim->choices = choices;
        select_scene(sim, entry.run->scene, sim->document->opened_from != NULL);
    }
    sim->ticks = entry.ticks;
    sim->steps = entry.steps;
}

/* Undoes the last change without making it available to redo. */
void active_run_roll_back(Sim *sim)
{
    sim->last_changed_setting = NULL; /* its undo entry is about to go */
    if (sim->undo_stack.count > 0)
        active_run_restore(sim, sim->undo_stack.items[--sim->undo_stack.count]);
}

/* The autopilot could damage a design that replaces the scene's own liquid, or that has a stroke by
 * a tool which is not autopilot_safe. A tool that sets adds_own_design_entries leaves no strokes to
 * look for, so if the mode has an unsafe tool of that kind, every design counts as at risk. */
bool autopilot_could_damage(const Mode *mode, const Design *design)
{
    bool at_risk = design->header.replaces_scene_liquid;
    for (int i = 0; i < mode->tool_count; i++)
        at_risk |= mode->tools[i].adds_own_design_entries && !mode->tools[i].autopilot_safe;
    for (int i = 0; i < design->stroke_count && !at_risk; i++)
        at_risk = !mode->tools[design->strokes[i].tool].autopilot_safe;
    return at_risk;
}

void document_mark_edited(const Mode *mode, Document *document)
{
    /* A new revision number shows that the design differs from what was saved. */
    document->revision = run_next_serial();
    document->has_edits = true;
    document->blocks_autopilot = autopilot_could_damage(mode, &document->design);
}
