/* Edits the selection of a Sim, which is a running mode. The mode keeps the selection and makes the
 * changes, and this file makes them undoable. */
#include "active_run.h"
#include "edit.h"
#include "slosh/sim/puzzles.h"

const char *sim_describe_selection(const Sim *sim)
{
    const SelectionRules *rules = &sim->mode->selection_rules;
    return rules->describe ? rules->describe(sim->state) : NULL;
}

int sim_list_settings(const Sim *sim, Setting settings[MAX_SETTINGS])
{
    const SelectionRules *rules = &sim->mode->selection_rules;
    return rules->list_settings ? rules->list_settings(sim->state, settings) : 0;
}

void sim_run_selection_command(Sim *sim, SelectionCommand command)
{
    static const char *const undo_labels[] = {
        [COMMAND_TURN_CLOCKWISE] = "turn", [COMMAND_TURN_ANTICLOCKWISE] = "turn",
        [COMMAND_FLIP] = "flip",           [COMMAND_DUPLICATE] = "copy",
        [COMMAND_DELETE] = "deletion",     [COMMAND_FIX] = "fixing or freeing"};
    if (command == COMMAND_FIX && sim_puzzle(sim)) {
        sim->notice = "in a puzzle, only pins and other joints can hold a body";
        return;
    }
    sim_release(sim);
    edit_begin(sim, undo_labels[command]);
    if (!sim->mode->selection_rules.run_command(sim->state, command, camera_zoom(sim->camera)))
        active_run_roll_back(sim);
    else if (!edit_end(sim, /* forget_if_unchanged */ true))
        edit_report_refusal(sim, "undone");
}

/* One drag of a slider makes many changes, which would fill the undo history. */
void sim_change_setting(Sim *sim, const Param *param, double value)
{
    sim_release(sim);
    edit_begin(sim, param == sim->last_changed_setting ? NULL : "change of setting");
    sim->mode->selection_rules.change_setting(sim->state, param, value);
    sim->last_changed_setting = param;
    if (!edit_end(sim, /* forget_if_unchanged */ false))
        edit_report_refusal(sim, "undone");
}
