/* Builds a world: creates the mode's state, draws the design's strokes on it, and has the mode add
 * the rest of the design, such as bodies and ropes.
 *
 * The result is a Run, whose arena holds the state and a Document: the design, with the record of
 * whether it has been edited. If a request has an old_state, the new world takes over that state's
 * motion, after a resize or for the next screenful of a pipe. */
#include "run.h"

#include "embedded_files.h"
#include "slosh/formats/artwork_io.h"
#include "slosh/formats/saved_scene.h"
#include "strokes.h"

#include <stdlib.h>
#include <string.h>

/* Returns the text of a built-in scene's file, which is compiled into the program. */
static const char *find_embedded_text(const char *name, Error *error)
{
    for (const EmbeddedFile *file = embedded_files; file->name; file++)
        if (strcmp(file->name, name) == 0)
            return file->text;
    error_failure(error, "the drawing '%s' is missing from this build", name);
    return NULL;
}

/* Sets run->artwork. A resize keeps the current artwork, even if a pipe has delivered a newer one.
 * An artwork from an open pipe is copied, because the next screenful will overwrite it.
 * sim->choices holds what the user chose for this mode, such as the latest artwork and the size for
 * --grid. */
static bool load_artwork(const Sim *sim, Run *run, RunRequest request, Error *error)
{
    const char *name = mode_scene(sim->mode, run->scene)->artwork_name;
    if (name) {
        const char *text = find_embedded_text(name, error);
        return text &&
               artwork_parse(&run->artwork, &run->arena, text, ARTWORK_DEFAULT_WALLS, error);
    }
    const Artwork *source =
        request.old_state && !request.is_next_screenful ? &sim->run->artwork : sim->choices.artwork;
    if (run->scene != SCENE_USER_ARTWORK || !source)
        return true;
    run->artwork = *source;
    return !source->is_from_open_pipe || artwork_copy(&run->artwork, &run->arena, source) ||
           error_out_of_memory(error);
}

/* Copies a scene's built-in design into `design`. Most scenes have none, and leave it unchanged. */
bool run_read_scene_design(Design *design, const Mode *mode, int scene, Error *error)
{
    const char *name = mode_scene(mode, scene)->saved_scene_name;
    if (!name)
        return true;
    Arena scratch = {0};
    SavedScene saved;
    const char *text = find_embedded_text(name, error);
    const bool was_read = text && saved_scene_read(&saved, &scratch, text,
                                                   (ModeLookup){.required_mode = mode}, error);
    if (was_read)
        design_copy(design, &saved.design);
    arena_free(&scratch);
    return was_read;
}

/* Returns a new number, for a Document's id or for its revision, which changes with each edit. */
int run_next_serial(void)
{
    static int last_serial;
    return ++last_serial;
}

/* `old` is the document to copy, or NULL to start a new one. Only a design that the user has edited
 * or opened is copied. Otherwise the scene's built-in design is used, for the current window. */
static bool create_document(const Sim *sim, Run *run, const Document *old, Error *error)
{
    const Design design = design_create(&run->arena, mode_design_stage_size(sim->mode));
    Document *document = run->document = ARENA_NEW(&run->arena, Document, 1);
    if (run->arena.failed)
        return error_out_of_memory(error);
    *document = old ? *old : (Document){.id = run_next_serial()};
    document->design = design;
    if (old && document_has_user_design(old)) {
        design_copy(&document->design, &old->design);
        return true;
    }
    if (!run_read_scene_design(&document->design, sim->mode, run->scene, error))
        return false;
    /* The header has what the world is built with. initial_window is the window's size when the
     * scene began, which a resize does not change. */
    document->design.header = (DesignHeader){
        .window = sim->window.cells,
        .aspect = sim->window.aspect,
        .initial_window = old ? old->design.header.initial_window : sim->window.cells,
        .seed = old ? old->design.header.seed : sim->seed};
    return true;
}

static void build_design(const Mode *mode, void *state, Design *design)
{
    design->stage_in_world = mode_stage(mode, state);
    strokes_replay_all(mode, state, design);
    if (mode->design_rules.build)
        mode->design_rules.build(state);
    design_compact(design);
}

static bool build_run(Sim *sim, Run *run, RunRequest request, Error *error)
{
    const Mode *mode = sim->mode;
    if (!load_artwork(sim, run, request, error) ||
        !create_document(sim, run, request.document, error))
        return false;
    Design *design = &run->document->design;
    const Setup setup = {
        .arena = &run->arena,
        .scene = mode_scene(mode, request.scene),
        .artwork = run->artwork.cells ? &run->artwork : NULL,
        .window = {design->header.window, design->header.aspect},
        .initial_window_cells = design->header.initial_window,
        .requested_grid = sim->choices.requested_grid,
        .seed = design->header.seed,
        .params = sim->params,
        .notice = &sim->notice,
        /* A warm-up is simulating ahead, so that a scene starts in motion. */
        .skip_warm_up = request.old_state || request.skip_warm_up,
        .warnings = &sim->warnings,
        .design = design,
        /* The mode adds its scene's built-in bodies, unless the user's design already lists
         * them. */
        .adds_scene_bodies = request.adds_scene_bodies || !document_has_user_design(run->document),
        .stroke_player = {mode, strokes_replay_all},
        .collected_data = sim->collected_data,
        .puzzle = run->document->opened_from ? run->document->opened_from->puzzle : NULL,
    };
    run->state = arena_alloc(&run->arena, 1, mode->state_size);
    if (run->state)
        mode->create(run->state, &setup);
    if (run->arena.failed)
        return error_out_of_memory(error);
    const char *notice = sim->notice;
    build_design(mode, run->state, design);
    /* Building adds few entries, so a design that overflows here has run out of memory. */
    if (design->overflowed)
        return error_out_of_memory(error);
    if (request.old_state && request.is_next_screenful)
        mode->transfer_on_new_screenful(run->state, request.old_state);
    else if (request.old_state && mode->transfer_on_resize)
        mode->transfer_on_resize(run->state, request.old_state);
    if (request.keeps_selection && mode->selection_rules.copy)
        mode->selection_rules.copy(run->state, sim->state);
    if (request.old_state) /* the user has already seen any notice from building this design */
        sim->notice = notice;
    return true;
}

Run *run_create(Sim *sim, RunRequest request, Error *error)
{
    Run *run = malloc(sizeof *run);
    if (!run) {
        error_out_of_memory(error);
        return NULL;
    }
    /* A Run is shared between the Sim and the entries of its undo history. */
    *run = (Run){.ref_count = 1, .scene = request.scene};
    if (build_run(sim, run, request, error))
        return run;
    run_release(run);
    return NULL;
}

void run_release(Run *run)
{
    if (run && --run->ref_count == 0) {
        arena_free(&run->arena);
        free(run);
    }
}
