/* Changes the session, which is the state of the whole program: notices, switching modes and
 * scenes, resizing and undo. The session has a Sim (a running
 * mode) for each mode, and a Sim's Document holds its design.
 *
 * A notice is a temporary message in the status line. A feedback is a short animation that
 * acknowledges a click or an arrow key. Both are timed on `now`, in real seconds. The screen is the
 * whole terminal, and the window is the screen without the status line. The keyboard cursor is a
 * pointer that is moved with keys. The option --cycle changes the scene at intervals. */
#include "slosh/app/session.h"

#include "slosh/app/level_feed.h"
#include "slosh/base/text.h"
#include "slosh/ui/ui.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double MIN_NOTICE_SECONDS = 1.5, NOTICE_CHARS_PER_SECOND = 18;
static const double FEEDBACK_FRAME_SECONDS = 1 / 16.0;
enum { MIN_ROWS_FOR_AUTO_TOOLBAR = 10 };
enum { MIN_ROWS_FOR_STATUS = 3 }; /* a shorter terminal gets no status line */

void session_notify(Session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(session->notice, sizeof session->notice, format, arguments);
    va_end(arguments);
    session->notice_end_time =
        session->now +
        fmax(MIN_NOTICE_SECONDS, (double)strlen(session->notice) / NOTICE_CHARS_PER_SECOND);
    /* Only a notice about the brush has the brush's outline drawn with it. */
    session->notice_shows_brush = false;
}

/* Shows an error as a notice, and returns false. A screensaver shows no notices, so its first error
 * is kept in suppressed_error, to be printed at exit. */
bool session_show_error(Session *session, const Error *error)
{
    if (session->settings->screensaver && session->suppressed_error.status == STATUS_OK)
        session->suppressed_error = *error;
    session_notify(session, "%s", error->text);
    return false;
}

bool session_refuses_files(Session *session)
{
    if (session->settings->terminal.is_kiosk)
        session_notify(session, "there are no files here; %s",
                       sim_built_in_puzzle(session_const_sim(session)) == NO_PUZZLE
                           ? "your drawing is printed when you quit"
                           : "your puzzles are remembered until you quit");
    return session->settings->terminal.is_kiosk;
}

void session_dismiss_notice(Session *session)
{
    session->notice_end_time = 0;
}

bool session_has_notice(const Session *session)
{
    return session->now < session->notice_end_time && !session->settings->screensaver;
}

void session_start_feedback(const Session *session, InputFeedback *feedback)
{
    feedback->end_time = session->now + FEEDBACK_FRAMES * FEEDBACK_FRAME_SECONDS;
}

/* Returns the animation's current frame, from 0, or -1 once it is over. */
int session_feedback_frame(const Session *session, InputFeedback feedback)
{
    const double frames_left = (feedback.end_time - session->now) / FEEDBACK_FRAME_SECONDS;
    return frames_left > 0 ? max_int(FEEDBACK_FRAMES - (int)ceil(frames_left), 0) : -1;
}

static double feedback_frame_end_time(const Session *session, InputFeedback feedback)
{
    const int frame = session_feedback_frame(session, feedback);
    return frame < 0 ? INFINITY
                     : feedback.end_time - (FEEDBACK_FRAMES - 1 - frame) * FEEDBACK_FRAME_SECONDS;
}

/* Returns the time at which a notice or a frame of feedback next ends, and the screen must be drawn
 * again. */
double session_next_ui_change_time(const Session *session)
{
    return fmin(session_has_notice(session) ? session->notice_end_time : INFINITY,
                fmin(feedback_frame_end_time(session, session->arrow_feedback),
                     feedback_frame_end_time(session, session->click_feedback)));
}

/* The position runs from 0 to 1 across the window, with y up, whereas rows count from the top. */
void session_move_pointer(Session *session, int col, int row)
{
    const Size cells = session->picture_window.cells;
    session->pointer_position = vec2((col + 0.5f) / cells.w, 1 - (row + 0.5f) / cells.h);
}

/* `cell_aspect` is a character cell's width over its height. */
static void set_screen_size(Session *session, Size screen, float cell_aspect)
{
    const bool has_status = session->settings->show_status && screen.h >= MIN_ROWS_FOR_STATUS;
    const Size cells = {screen.w, screen.h - has_status};
    session->screen_size = screen;
    session->picture_window = (Window){.cells = cells, .aspect = cells.w * cell_aspect / cells.h};
    KeyboardCursor *cursor = &session->keyboard_cursor;
    cursor->col = min_int(cursor->col, cells.w - 1);
    cursor->row = min_int(cursor->row, cells.h - 1);
    if (cursor->visible)
        session_move_pointer(session, cursor->col, cursor->row);
}

static bool open_or_resize_mode(Session *session, int mode, Error *error)
{
    Sim *sim = &session->sims[mode];
    if (sim->state)
        return sim_resize(sim, session->picture_window, error);
    const Window window = session->picture_window;
    const Settings *settings = session->settings;
    /* A mode that has been unloaded keeps its choices, such as its scene and view. */
    if (sim->mode ? !sim_reload(sim, window, settings->seed, error)
                  : !sim_open(sim, mode_at(mode), &settings->modes[mode].choices, window,
                              settings->seed, error))
        return false;
    sim->levels = settings->level_feed ? &settings->level_feed->levels : NULL;
    sim->is_interactive = session->settings->task == TASK_INTERACTIVE;
    /* A blank page selects a suitable tool for the user, but a script relies on starting with the
     * mode's first tool. */
    if (!session->settings->script_path)
        sim_enable_tool_suggestions(sim);
    return true;
}

void session_note_terminal(Session *session, RenderOptions options)
{
    options.background_fill = session->settings->background_fill;
    session->background = renderer_background(options);
    session->can_use_unicode = ui_can_use_unicode(options);
    session->can_show_graph_inset = options.charset == CHARSET_UNICODE &&
                                    !options.has_wide_blocks &&
                                    session->glyph_style != STYLE_ASCII && !options.slow_link;
}

bool session_open(Session *session, const Settings *settings, Script script, Size screen,
                  float cell_aspect, Error *error)
{
    *session = (Session){.settings = settings,
                         .mode_index = settings->start_mode,
                         .glyph_style = settings->glyph_style,
                         .speed = settings->speed,
                         .autopilot_enabled = settings->autopilot,
                         .script = script,
                         .next_playlist_item = settings->starts_in_playlist,
                         .pointer_position = {0.5f, 0.5f}};
    session_note_terminal(session, (RenderOptions){0});
    for (int i = 0; i < mode_count(); i++) {
        const ModeSettings *mode = &settings->modes[i];
        session->palettes[i] = mode->palette_text ? &mode->palette : NULL;
        session->graphs[i] = mode->opens_graph ? (Graph){GRAPH_HALF_HEIGHT, mode->graph_quantity}
                                               : (Graph){GRAPH_CLOSED, GRAPH_OF_SCENE};
    }
    set_screen_size(session, screen, cell_aspect);
    if (!open_or_resize_mode(session, session->mode_index, error))
        return false;
    Sim *sim = session_sim(session);
    sim->autopilot_enabled = session->autopilot_enabled;
    if (sim_puzzle(sim)) {
        session->puzzle_play.document_id = sim->document->id;
        /* Under --print, only a script could end the pause. */
        session->paused = settings->task == TASK_INTERACTIVE || settings->script_path;
    }
    return true;
}

void session_close(Session *session)
{
    for (int i = 0; i < MAX_MODES; i++)
        sim_close(&session->sims[i]);
    for (OpenedFile *file = session->opened_files, *next; file; file = next) {
        next = file->next;
        arena_free(&file->arena);
        free(file);
    }
    session->opened_files = NULL;
    design_copies_free(&session->design_copies);
    puzzle_records_free(&session->puzzle_records);
    arena_free(&session->open_dialog_files.arena);
}

void session_resize(Session *session, Size screen, float cell_aspect)
{
    Error error;
    const Sim *sim = session_const_sim(session);
    const Box old_world = sim_world(sim);
    set_screen_size(session, screen, cell_aspect);
    if (!open_or_resize_mode(session, session->mode_index, &error))
        session_show_error(session, &error);
    /* A first tap keeps its place in a world that has been rebuilt at another size. */
    Vec2 *tapped = &session->first_tap.point.position;
    *tapped = box_point(sim_world(sim), box_fraction(old_world, *tapped));
    /* A resize may end the stroke that the keyboard cursor was making. */
    session->keyboard_cursor.button_held &=
        sim->button_down || session->first_tap.phase == TAP_PRESSED;
}

static void note_scene_started(Session *session)
{
    session->keyboard_cursor.button_held = false;
    session->scene_start_time = session->total_sim_time;
    session->entered_by_cycle = false;
}

bool session_switch_mode(Session *session, int mode)
{
    Error error;
    if (!open_or_resize_mode(session, mode, &error))
        return session_show_error(session, &error);
    session_autosave(session, session->mode_index);
    if (mode != session->mode_index) {
        /* An overlay stays open for the new mode, but the save dialog was for the old mode's
         * design. */
        const OverlayKind kind = session->overlay.kind;
        session->overlay = (Overlay){kind == OVERLAY_SAVE ? OVERLAY_NONE : kind};
        session_dismiss_notice(session);
    }
    session->mode_index = mode;
    session_sim(session)->autopilot_enabled = session->autopilot_enabled;
    note_scene_started(session);
    return true;
}

/* Another scene is first shown whole, as the part in view may have nothing in it. */
static void zoom_out_if_scene_changed(Sim *sim, int old_scene)
{
    if (sim->choices.scene != old_scene)
        sim->camera = (Camera){0};
}

bool session_start_scene(Session *session, int scene)
{
    Error error;
    session_autosave(session, session->mode_index);
    const int old_scene = session_sim(session)->choices.scene;
    if (!sim_start(session_sim(session), scene, &error))
        return session_show_error(session, &error);
    zoom_out_if_scene_changed(session_sim(session), old_scene);
    note_scene_started(session);
    return true;
}

bool session_start_blank_page(Session *session)
{
    Error error;
    session_autosave(session, session->mode_index);
    const int old_scene = session_sim(session)->choices.scene;
    if (!sim_clear(session_sim(session), &error))
        return session_show_error(session, &error);
    zoom_out_if_scene_changed(session_sim(session), old_scene);
    note_scene_started(session);
    return true;
}

int session_scene_after(const Session *session, int steps)
{
    const Sim *sim = session_const_sim(session);
    /* The user's artwork, if there is one, comes first, as its index SCENE_USER_ARTWORK is -1. */
    const int first_scene = sim->choices.artwork ? SCENE_USER_ARTWORK : 0,
              count = sim->mode->scene_count - first_scene;
    return first_scene + (sim->choices.scene - first_scene + steps + count) % count;
}

static const char *display_name(const char *path)
{
    return strcmp(path, "-") == 0 ? "(piped)" : storage_base_name(path);
}

/* Returns a scene's name for display. If the user has opened a file that was saved from the scene,
 * that file stands in for it. A built-in puzzle does not, as it is listed with the puzzles. */
const char *session_scene_name(const Session *session, int scene)
{
    const Sim *sim = session_const_sim(session);
    const LoadedScene *loaded = sim->choices.loaded_scene;
    if (mode_choices_has_loaded_version(&sim->choices, scene) &&
        loaded->built_in_index == NO_PUZZLE)
        return loaded->puzzle ? loaded->puzzle->name : display_name(loaded->path);
    return scene == SCENE_USER_ARTWORK
               ? display_name(session->settings->modes[session->mode_index].scene_path)
               : sim->mode->scenes[scene].name;
}

/* Returns the file that the current design was last saved to or opened from, or NULL. A name that
 * was saved in this mode counts only if it was for the design that is open now. */
const char *session_file_path(const Session *session)
{
    const Document *document = session_const_sim(session)->document;
    const SavedName *saved_as = &session->saved_as[session->mode_index];
    return saved_as->document_id == document->id ? saved_as->name
           : document->opened_from               ? document->opened_from->path
                                                 : NULL;
}

/* Returns the name for the status line: that of the design's file, or else that of the scene. */
const char *session_scene_label(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    if (sim_puzzle(sim))
        return sim_puzzle(sim)->name;
    if (session_file_path(session))
        return display_name(session_file_path(session));
    return sim->choices.scene == SCENE_USER_ARTWORK
               ? session_scene_name(session, SCENE_USER_ARTWORK)
               : sim_scene(sim)->name;
}

bool session_shows_toolbar(const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const Settings *settings = session->settings;
    const Toolbar *toolbar = &session->toolbars[session->mode_index];
    if (sim_puzzle(sim))
        return false;
    if (toolbar->visibility != TOOLBAR_AUTO)
        return toolbar->visibility == TOOLBAR_SHOWN;
    const bool is_building = sim_scene(sim)->is_blank_page || sim_describe_selection(sim);
    return sim->mode->tools[0].group && is_building && settings->show_status &&
           !settings->screensaver && session->screen_size.h >= MIN_ROWS_FOR_AUTO_TOOLBAR;
}

bool session_can_show_panel(const Session *session)
{
    Setting settings[MAX_SETTINGS];
    const Sim *sim = session_const_sim(session);
    return !sim_puzzle(sim) || sim_list_settings(sim, settings) > 0;
}

/* A Palette does not keep the text that it was parsed from, so this finds where the mode's palette
 * came from: an opened file, the settings, or the table of named palettes. */
const char *session_palette_text(const Session *session, int mode)
{
    const ModeSettings *mode_settings = &session->settings->modes[mode];
    const Palette *palette = session->palettes[mode];
    for (const OpenedFile *file = session->opened_files; file; file = file->next)
        if (palette == &file->palette)
            return file->scene->palette;
    return palette == &mode_settings->palette ? mode_settings->palette_text
           : palette                          ? palette->name
                                              : NULL;
}

void session_write_scene(const Session *session, int mode, Bytes *out)
{
    sim_save(&session->sims[mode], session_palette_text(session, mode), out);
}

void session_autosave(Session *session, int mode)
{
    Sim *sim = &session->sims[mode];
    sim_release(sim);
    puzzle_records_update(&session->puzzle_records, sim);
    if (session->settings->terminal.is_kiosk && sim_built_in_puzzle(sim) == NO_PUZZLE)
        design_copies_update(&session->design_copies, sim, session_palette_text(session, mode));
    autosave_update(session->autosave, sim, session_palette_text(session, mode));
}

void session_note_file_deleted(Session *session, const char *path)
{
    autosave_note_deleted(session->autosave, path);
    for (int mode = 0; mode < mode_count(); mode++) {
        if (strcmp(session->saved_as[mode].name, path) == 0) {
            session->saved_as[mode] = (SavedName){0};
            /* No revision of the design counts as saved now. */
            session->sims[mode].saved_revision = 0;
        }
    }
}

/* Returns the name of the change that was undone or redone. */
const char *session_undo(Session *session, bool redo)
{
    Sim *sim = session_sim(session);
    Error ignored;
    /* Redo then returns to a puzzle's start, and not to the middle of its run. */
    if (sim_puzzle(sim) && sim->ticks > 0)
        (void)sim_rerun(sim, &ignored);
    session_autosave(session, session->mode_index);
    const LoadedScene *loaded_before = sim->choices.loaded_scene;
    const char *label = redo ? sim_redo(sim) : sim_undo(sim);
    /* Undoing or redoing the opening of a file also undoes or redoes its palette. */
    const LoadedScene *affected_scene = redo ? sim->choices.loaded_scene : loaded_before;
    for (const OpenedFile *file = session->opened_files;
         file && sim->choices.loaded_scene != loaded_before; file = file->next)
        if (file->scene == affected_scene) {
            const Palette *file_palette = file->scene->palette ? &file->palette : NULL;
            session->palettes[session->mode_index] = redo ? file_palette : file->replaced_palette;
        }
    session->keyboard_cursor.button_held = false;
    return label;
}

void session_show_sim_notices(Session *session)
{
    Sim *sim = session_sim(session);
    char text[sizeof session->notice] = "";
    for (int i = 0; i < sim->warnings.count; i++) {
        warnings_add(&session->shown_warnings, sim->warnings.lines[i]);
        text_append(text, sizeof text, "%s%s", i > 0 ? "; " : "", sim->warnings.lines[i]);
    }
    if (*text || sim->notice)
        session_notify(session, "%s", *text ? text : sim->notice);
    sim->notice = NULL;
    sim->warnings.count = 0;
}

bool session_show_level_problems(Session *session)
{
    LevelFeed *feed = session->settings->level_feed;
    if (feed->error.status != STATUS_OK) {
        session->levels_error = feed->error;
        feed->error.status = STATUS_OK;
        session_show_error(session, &session->levels_error);
        return true;
    }
    const bool is_new = feed->warning && warnings_add(&session->shown_warnings, feed->warning);
    if (is_new)
        session_notify(session, "%s", feed->warning);
    return is_new;
}

/* Shares SIM_MAX_UNDO_BYTES among the modes. The current mode takes what it needs first. */
void session_limit_undo_memory(Session *session)
{
    size_t bytes_left = SIM_MAX_UNDO_BYTES;
    for (int i = 0; i < mode_count(); i++) {
        Sim *sim = &session->sims[(session->mode_index + i) % mode_count()];
        sim_limit_undo(sim, bytes_left);
        bytes_left -= sim_undo_bytes(sim);
    }
}

bool session_has_script_events(const Session *session)
{
    return session->next_script_event < session->script.count;
}

/* Returns simulated seconds: 0 while anything moves, and INFINITY if only input can change the
 * picture. Scripts, --cycle and a file of levels need the ticks to go on, as they run on the ticks'
 * clock. */
double session_seconds_until_change(const Session *session)
{
    if (session_has_script_events(session))
        return 0;
    if (session->paused)
        return INFINITY;
    const LevelFeed *feed = session->settings->level_feed;
    return session->settings->cycle_seconds > 0 || (feed && level_feed_has_lines(feed))
               ? 0
               : sim_seconds_until_change(session_const_sim(session));
}
