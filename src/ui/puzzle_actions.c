/* The actions that open a puzzle or ask for a hint. */
#include "slosh/ui/puzzle_ui.h"

#include "slosh/app/puzzle_play.h"

void puzzle_open(Session *session, int puzzle)
{
    puzzle_play_open(session, puzzle, START_WITH_LATEST_WORK);
}

void puzzle_restart(Session *session, int start)
{
    if (puzzle_play_open(session, sim_built_in_puzzle(session_const_sim(session)),
                         (PuzzleStart)start))
        session_notify(session, "%s; press u to get your work back",
                       start == START_BARE ? "cleared" : "this is your best solution");
}

void puzzle_open_next(Session *session, int argument)
{
    (void)argument;
    const int next = puzzle_play_next(session);
    const int following = sim_built_in_puzzle(session_const_sim(session)) + 1;
    puzzle_open(session, next != NO_PUZZLE ? next : following % puzzles_table().count);
    if (next == NO_PUZZLE)
        session_notify(session, "you have solved every puzzle; can you beat each par?");
}

void puzzle_show_hint(Session *session, int argument)
{
    const Puzzle *puzzle = sim_puzzle(session_const_sim(session));
    Overlay *overlay = &session->overlay;
    session_dismiss_notice(session); /* it would cover the hint's buttons */
    if (!puzzle)
        puzzle_open_next(session, argument);
    else if (puzzle->hint_count == 0)
        session_notify(session, "this puzzle has no hint");
    else if (overlay->kind != OVERLAY_HINT)
        *overlay = (Overlay){OVERLAY_HINT};
    else if (++overlay->selected_index == puzzle->hint_count)
        *overlay = (Overlay){0};
}
