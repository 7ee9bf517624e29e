/* Saves the current design or its picture to a file, and opens a saved scene in a running session.
 */
#include "slosh/app/session_files.h"

#include "slosh/app/figure.h"
#include "slosh/app/saved_file.h"
#include "slosh/base/text.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Another process may take an unused name first, so a numbered file is tried under several. */
enum { MAX_NAME_TRIES = 100 };

SaveResult session_save_file(Session *session, const char *name, IfExists if_exists)
{
    Sim *sim = session_sim(session);
    Bytes text = {0};
    session_autosave(session, session->mode_index); /* this also ends any stroke */
    session->keyboard_cursor.button_held = false;   /* the keyboard's stand-in for the mouse */
    session_write_scene(session, session->mode_index, &text);
    const bool saved = storage_write(name, &text, if_exists);
    const int saved_errno = errno;
    if (saved) {
        SavedName *saved_as = &session->saved_as[session->mode_index];
        *saved_as = (SavedName){.document_id = sim->document->id};
        text_append(saved_as->name, sizeof saved_as->name, "%s", name);
        /* A built-in puzzle keeps its autosave file, where the next run looks for its work. */
        if (sim_built_in_puzzle(sim) == NO_PUZZLE) {
            /* A document is the design with its record of edits. Its revision changes at each edit,
             * so it is unsaved when that differs from saved_revision. */
            sim->saved_revision = sim->document->revision;
            /* This removes the design's autosave file. */
            autosave_note_saved(session->autosave, sim, &text, name);
        }
        session_notify(session,
                       sim_has_moved(sim)
                           ? "saved as %s, at its start; press S first to save this moment"
                           : "saved as %s, in this folder",
                       name);
    } else if (saved_errno != EEXIST) {
        session_notify(session, "cannot save in this folder: %s", strerror(saved_errno));
    }
    bytes_free(&text);
    return saved ? SAVE_DONE : saved_errno == EEXIST ? SAVE_NAME_TAKEN : SAVE_FAILED;
}

/* Saves as MODE-N.slosh. */
void session_save_numbered_file(Session *session)
{
    const char *stem = session_const_sim(session)->mode->name;
    for (int i = 0; i < MAX_NAME_TRIES; i++)
        if (session_save_file(session, storage_unused_name(stem, SAVED_SCENE_SUFFIX).text,
                              KEEP_EXISTING) != SAVE_NAME_TAKEN)
            return;
    session_notify(session, "cannot save in this folder: no unused name was found");
}

static void write_numbered_png(Session *session, const Bytes *png)
{
    for (int i = 0; i < MAX_NAME_TRIES; i++) {
        const Path name = storage_unused_name(session_const_sim(session)->mode->name, ".png");
        if (storage_write(name.text, png, KEEP_EXISTING)) {
            session_notify(session, "wrote %.60s, in this folder", name.text);
            return;
        }
        if (errno != EEXIST)
            break;
    }
    session_notify(session, "cannot write in this folder: %s", strerror(errno));
}

/* The colour scale is on the screen while the info box is open, and so is in the file too. */
void session_write_picture(Session *session)
{
    const bool wants_legend = session->settings->exports_legend || session->shows_info_box;
    Figure figure = {0};
    Bytes png = {0};
    Error error;
    if (figure_draw(&figure, session, wants_legend ? LEGEND_IF_ANY : LEGEND_NEVER,
                    /* opacity */ 1, &error) &&
        figure_encode_png(&figure, &png, &error))
        write_numbered_png(session, &png);
    else
        session_show_error(session, &error);
    bytes_free(&png);
    figure_free(&figure);
}

static bool read_file(OpenedFile *file, const char *path, Error *error)
{
    file->scene = saved_file_read(&file->arena, path, error);
    return file->scene &&
           (!file->scene->palette || palette_parse(&file->palette, file->scene->palette, error));
}

/* Two designs leave the screen and are autosaved first: that of the current mode, and the one that
 * the file replaces in its own mode. */
static bool start_opened_file(Session *session, OpenedFile *file, Error *error)
{
    const int mode = mode_index(file->scene->mode);
    session_autosave(session, session->mode_index);
    if (!session_switch_mode(session, mode))
        return error_out_of_memory(error);
    Sim *sim = session_sim(session);
    session_autosave(session, mode);
    if (!sim_start_loaded(sim, file->scene, error))
        return false;
    sim->camera = (Camera){0};
    file->replaced_palette = session->palettes[mode];
    session->palettes[mode] = file->scene->palette ? &file->palette : NULL;
    for (int i = 0; i < file->scene->warnings.count; i++)
        warnings_add(&sim->warnings, file->scene->warnings.lines[i]);
    return true;
}

bool session_open_file(Session *session, const char *path)
{
    Error error;
    OpenedFile *file = calloc(1, sizeof *file);
    if (!file) {
        error_out_of_memory(&error);
        return session_show_error(session, &error);
    }
    if (!read_file(file, path, &error) || !start_opened_file(session, file, &error)) {
        arena_free(&file->arena);
        free(file);
        return session_show_error(session, &error);
    }
    /* The file is kept until the session closes, because undo may return to it. */
    file->next = session->opened_files;
    session->opened_files = file;
    session_notify(session, "opened; press u to go back");
    return true;
}
