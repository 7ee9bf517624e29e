/* The --cycle slide show. Each change goes to the next mode, and each return to a mode shows its
 * next scene. If the user named a mode, only its scenes are shown. A playlist names the modes and
 * scenes instead. Scenes are timed on the session's `total_sim_time`, in simulated seconds.
 * entered_by_cycle means that the slide show started the scene, and that its timer has not been
 * restarted since. */
#include "slosh/app/cycle.h"

/* These two are in real seconds. */
static const double FADE_SECONDS = 0.8;
enum { MIN_SCENE_SECONDS = 1 };
enum { MIN_SCENE_TO_FADE_RATIO = 3 }; /* a short scene gets a shorter fade */

/* Returns how long each scene is shown, in simulated seconds, which --speed scales. */
static double scene_seconds(const Session *session)
{
    return fmax(session->settings->cycle_seconds, MIN_SCENE_SECONDS) * session->speed;
}

static double fade_seconds(const Session *session)
{
    return fmin(FADE_SECONDS * session->speed, scene_seconds(session) / MIN_SCENE_TO_FADE_RATIO);
}

static PlaylistItem take_next_item(Session *session)
{
    const Settings *settings = session->settings;
    if (settings->playlist_count == 0)
        return (PlaylistItem){settings->mode_is_named ? session->mode_index
                                                      : (session->mode_index + 1) % mode_count()};
    const int index = session->next_playlist_item % settings->playlist_count;
    session->next_playlist_item = index + 1;
    return settings->playlist[index];
}

static void change_scene(Session *session)
{
    Sim *const old = session_sim(session);
    const PlaylistItem item = take_next_item(session);
    const int mode = item.mode;
    const bool visited = session->sims[mode].mode != NULL;
    if (!session_switch_mode(session, mode))
        return;
    Sim *const sim = session_sim(session);
    /* The old mode is unloaded, so that a long run needs the memory of only one mode. */
    if (sim != old)
        sim_unload(old);
    sim->seed += (uint64_t)session->total_sim_time; /* so that a scene differs on each visit */
    /* A first visit shows the scene that the mode opens with, unless --cycle skips that scene. */
    int scenes_ahead = visited ? 1 : 0;
    while (scenes_ahead < sim->mode->scene_count &&
           mode_scene(sim->mode, session_scene_after(session, scenes_ahead))->skip_in_cycle)
        scenes_ahead++;
    /* The user's unsaved edits are never replaced. The slide show keeps no undo history. */
    if ((item.has_scene || scenes_ahead > 0) && !sim_is_unsaved(sim) &&
        session_start_scene(session, item.has_scene ? item.scene
                                                    : session_scene_after(session, scenes_ahead)))
        sim_limit_undo(sim, 0);
    session->entered_by_cycle = true;
}

void cycle_tick(Session *session)
{
    if (session->settings->cycle_seconds == 0)
        return;
    const Sim *sim = session_const_sim(session);
    /* The slide show waits while a menu or another overlay is open, a stroke has begun, there
     * are unsaved edits, or a puzzle is being played. */
    if (session->overlay.kind != OVERLAY_NONE || sim->button_down ||
        session->first_tap.phase != TAP_NONE || sim_is_unsaved(sim) || sim_puzzle(sim))
        cycle_restart_timer(session);
    const double duration = scene_seconds(session), fade = fade_seconds(session);
    /* A scene that has come to rest for good skips ahead to its fade-out, but not before it has
     * been shown for the length of two fades. */
    if (session->entered_by_cycle &&
        session->total_sim_time > session->scene_start_time + 2 * fade &&
        sim_seconds_until_change(sim) == INFINITY)
        session->scene_start_time =
            fmin(session->scene_start_time, session->total_sim_time + fade - duration);
    if (session->total_sim_time >= session->scene_start_time + duration) {
        session->scene_start_time = session->total_sim_time;
        change_scene(session);
    }
}

void cycle_restart_timer(Session *session)
{
    session->scene_start_time = session->total_sim_time;
    session->entered_by_cycle = false;
}

/* A scene fades in only if the slide show started it, but every scene fades out. */
float cycle_fade_opacity(const Session *session)
{
    if (session->settings->cycle_seconds == 0 || session->paused)
        return 1;
    const double duration = scene_seconds(session),
                 age = session->total_sim_time - session->scene_start_time;
    const double from_nearest_end =
        session->entered_by_cycle ? fmin(age, duration - age) : duration - age;
    return smoothstep(0, 1, (float)(from_nearest_end / fade_seconds(session)));
}
