/* The actions that edit the selection. A notice says what is missing if one cannot be used. */
#include "slosh/ui/editing.h"

bool editing_is_offered(const Session *session)
{
    return session_const_sim(session)->mode->selection_rules.describe != NULL;
}

bool editing_has_selection(const Session *session)
{
    return session->paused && sim_describe_selection(session_const_sim(session));
}

void editing_run_command(Session *session, int command)
{
    if (command == COMMAND_FLIP && !session->paused)
        command = COMMAND_FIX;
    if (!editing_is_offered(session)) {
        session_notify(session, "this key edits things in the sandbox; ? for help");
    } else if (command != COMMAND_FIX && !editing_has_selection(session)) {
        session_notify(session, "%s something with the grab tool first",
                       session->paused ? "click" : "press Space to pause, and click");
    } else {
        session_dismiss_notice(session);
        session->keyboard_cursor.button_held = false;
        sim_run_selection_command(session_sim(session), (SelectionCommand)command);
    }
}
