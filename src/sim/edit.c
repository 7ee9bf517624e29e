/* Commits the edits of a Sim, which is a running mode. The document is the design, with a revision
 * number and flags that say whether it has been edited. A design has `overflowed` set if something
 * did not fit in its lists. */
#include "edit.h"

#include "active_run.h"
#include "slosh/base/design_lock.h"
#include "slosh/sim/puzzles.h"

void sim_clear_selection(Sim *sim)
{
    if (sim->mode->selection_rules.clear)
        sim->mode->selection_rules.clear(sim->state);
}

/* Before the first tick, the world must be exactly what a restart would give. The user should not
 * notice, so the selection, the controls and the status line's notice are kept. */
static void rebuild_unnoticed(Sim *sim)
{
    const Controls controls = sim->controls;
    const char *notice = sim->notice;
    const double arrow_offset = mode_arrow_key_offset(sim->mode, sim->state);
    const RunRequest request = {
        .scene = sim->choices.scene, .document = sim->document, .keeps_selection = true};
    Error ignored; /* on failure the edited state keeps running */
    (void)active_run_replace(sim, request, /* undo_label */ NULL, &ignored);
    mode_set_arrow_key_offset(sim->mode, sim->state, arrow_offset);
    sim->controls = controls;
    sim->notice = notice;
    sim->idle_seconds = 0;
}

void edit_begin(Sim *sim, const char *undo_label)
{
    if (sim_puzzle(sim) && sim->ticks > 0) /* a puzzle is edited only at its start */
        rebuild_unnoticed(sim);
    if (undo_label)
        history_push(sim, &sim->undo_stack, undo_label);
    sim->before_edit.document = *sim->document;
    sim->before_edit.design_hash = design_hash(&sim->document->design);
    sim->before_edit.locked_hash = design_locked_hash(&sim->document->design);
    sim->before_edit.edit_count = mode_edit_count(sim->mode, sim->state);
    sim->idle_seconds = 0;
}

/* Checks the edited design against the puzzle's rules. A design from a file may break them
 * already, and it may take several edits to correct that. */
static bool puzzle_accepts_edit(Sim *sim)
{
    if (design_locked_hash(&sim->document->design) != sim->before_edit.locked_hash)
        return error_bad_input(&sim->refusal,
                               "that would cut or change a locked part of the puzzle");
    return sim_puzzle_progress(sim)->outcome == OUTCOME_ILLEGAL ||
           sim->mode->puzzle_rules.check_design(sim->state, &sim->refusal);
}

/* What the mode has said about an edit does not apply once that is undone. */
static void roll_back(Sim *sim)
{
    active_run_roll_back(sim);
    sim->notice = NULL;
}

bool edit_check_and_undo(Sim *sim)
{
    const bool is_accepted = !sim->document->design.overflowed && puzzle_accepts_edit(sim);
    sim->document->design.overflowed = false;
    roll_back(sim);
    return is_accepted;
}

void edit_report_refusal(Sim *sim, const char *result)
{
    (void)error_prefix(&sim->refusal, "%s: ", result);
    warnings_add(&sim->warnings, sim->refusal.text);
}

bool edit_end(Sim *sim, bool forget_if_unchanged)
{
    Document *document = sim->document;
    sim->needs_step = true;
    if (document->design.overflowed) { /* an edit that does not fit is undone entirely */
        document->design.overflowed = false;
        active_run_roll_back(sim);
        warnings_add(&sim->warnings, "the drawing is full: u undoes, c clears");
        return true;
    }
    if (sim_puzzle(sim) && !puzzle_accepts_edit(sim)) {
        roll_back(sim);
        return false;
    }
    design_compact(&document->design);
    const Design design = document->design;
    *document = sim->before_edit.document;
    document->design = design;
    const bool changed_design = design_hash(&design) != sim->before_edit.design_hash;
    if (changed_design || !forget_if_unchanged ||
        mode_edit_count(sim->mode, sim->state) != sim->before_edit.edit_count)
        history_drop_oldest(&sim->redo_stack, sim->redo_stack.count);
    else
        history_drop_newest(&sim->undo_stack);
    if (changed_design)
        document_mark_edited(sim->mode, document);
    /* An edit may disturb the world and leave the design as it was, as when something is dragged
     * through water and back. In a puzzle, the run must follow from the design alone. */
    if ((changed_design || sim_puzzle(sim)) && sim->ticks == 0 && sim->mode->design_rules.build)
        rebuild_unnoticed(sim);
    return true;
}
