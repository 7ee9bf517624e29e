/* The course of play in a puzzle. The Sim applies a puzzle's rules, and this file follows what it
 * does, whichever key, click or script caused that. */
#include "slosh/app/puzzle_play.h"

#include <errno.h>
#include <string.h>

static const double CARD_DELAY_SECONDS = 1.2;    /* so that the success itself is seen first */
static const double FAILURE_NOTICE_SECONDS = 15; /* the player may be watching the run */

bool puzzle_play_open(Session *session, int puzzle, PuzzleStart start)
{
    Error error;
    const Mode *mode = puzzle_records_mode(&session->puzzle_records, puzzle, &error);
    if (!mode)
        return session_show_error(session, &error);
    if (!session_switch_mode(session, mode_index(mode)))
        return false;
    Sim *sim = session_sim(session);
    session_autosave(session, session->mode_index);
    if (!puzzle_records_start(&session->puzzle_records, sim, puzzle, start, &error))
        return session_show_error(session, &error);
    sim->camera = (Camera){0};
    session->overlay = (Overlay){0};
    session_dismiss_notice(session);
    return true;
}

int puzzle_play_next(const Session *session)
{
    return puzzle_scores_first_unsolved(&session->puzzle_records.scores,
                                        sim_built_in_puzzle(session_const_sim(session)) + 1);
}

/* The solution's file takes the place of the design's autosave file. */
static void write_solution(Session *session, const Bytes *text)
{
    Sim *sim = session_sim(session);
    Path path;
    if (!puzzle_files_write_solution(sim_built_in_puzzle(sim),
                                     sim_puzzle_progress(sim)->material_used, text, &path)) {
        session_notify(session, "cannot keep your solution in the state folder: %s",
                       strerror(errno));
        return;
    }
    sim->saved_revision = sim->document->revision;
    autosave_note_saved(session->autosave, sim, text, path.text);
}

static void record_solution(Session *session)
{
    const Sim *sim = session_const_sim(session);
    const int puzzle = sim_built_in_puzzle(sim);
    Bytes text = {0};
    if (puzzle == NO_PUZZLE)
        return;
    session_write_scene(session, session->mode_index, &text);
    if (session->puzzle_records.uses_files)
        write_solution(session, &text);
    bytes_append(&text, "", 1);
    if (!text.failed)
        puzzle_records_add_solution(&session->puzzle_records, puzzle,
                                    sim_puzzle_progress(sim)->material_used, text.data);
    bytes_free(&text);
}

static void report_failure(Session *session)
{
    const Sim *sim = session_const_sim(session);
    const PuzzleProgress *progress = sim_puzzle_progress(sim);
    const Goal *goal = &sim_puzzle(sim)->goals[progress->failed_goal];
    const char *reason =
        progress->outcome == OUTCOME_DAMAGED   ? "the marked thing is too badly damaged"
        : goal->kind == GOAL_TURNING           ? "it did not turn fast enough, for long enough"
        : progress->outcome == OUTCOME_STOPPED ? "it came to rest outside the goal"
        : progress->goals[progress->failed_goal].was_met_at_start
            ? "it left the goal too soon"
            : "it was not in the goal in time";
    if (goal_has_subject(goal))
        session_notify(session, "not solved: %s; r rewinds", reason);
    else
        session_notify(session, "not solved: too %s %s in the box; r rewinds",
                       goal->kind == GOAL_OVER ? "little" : "much",
                       table_row_name(sim->mode->design_rules.materials, goal->material));
    session->notice_end_time = session->now + FAILURE_NOTICE_SECONDS;
}

void puzzle_play_update(Session *session)
{
    const Sim *sim = session_const_sim(session);
    PuzzlePlay *play = &session->puzzle_play;
    const int document_id = sim_puzzle(sim) ? sim->document->id : 0;
    const bool is_other_document = document_id != play->document_id;
    if (is_other_document || (document_id && sim->ticks < play->ticks)) {
        /* Leaving a puzzle ends its pause, or the next scene would seem frozen. */
        session->paused = document_id != 0;
        if (session->overlay.kind == OVERLAY_SOLVED ||
            (session->overlay.kind == OVERLAY_HINT && is_other_document))
            session->overlay = (Overlay){0};
        *play = (PuzzlePlay){document_id};
    }
    if (!document_id)
        return;
    if (session->overlay.kind == OVERLAY_PANEL && !session_can_show_panel(session))
        session->overlay = (Overlay){0};
    const PuzzleProgress *progress = sim_puzzle_progress(sim);
    const bool is_newly_decided = progress->outcome != play->outcome && !is_other_document;
    if (is_newly_decided && progress->outcome == OUTCOME_SOLVED)
        record_solution(session);
    else if (is_newly_decided && puzzle_outcome_is_failure(progress->outcome))
        report_failure(session);
    play->outcome = progress->outcome;
    play->ticks = sim->ticks;
    if (progress->outcome == OUTCOME_SOLVED && progress->decided_seconds >= CARD_DELAY_SECONDS &&
        !play->has_shown_card && session->overlay.kind == OVERLAY_NONE) {
        session->overlay = (Overlay){OVERLAY_SOLVED};
        play->has_shown_card = true;
    }
}
