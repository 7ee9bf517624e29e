/* A Run is one world that has been built from a design. Its arena holds the mode's state and the
 * Document, which is the design with the record of whether it has been edited. So a snapshot of the
 * arena is all that undo needs. A Sim runs one mode: it has one active Run, and its undo history
 * may keep others. */
#ifndef SLOSH_SIM_RUN_H
#define SLOSH_SIM_RUN_H

#include "slosh/sim/sim.h"

typedef struct Run {
    int ref_count; /* one for the Sim if it is active, and one for each UndoEntry */
    Arena arena;
    void *state;
    Document *document;
    int scene; /* an index into Mode.scenes, or SCENE_USER_ARTWORK for the user's artwork */
    ModeChoices choices; /* the Sim's scene, view and parameters when this run was last active */
    Artwork artwork;     /* the scene's artwork, if any; one from a pipe is copied into the arena */
} Run;

/* What run_create should build. */
typedef struct {
    int scene;
    /* The document to build from, or NULL to start a new one. If it has no edits and no source
     * file, only its id, seed and initial window are kept, and the scene's built-in design is used,
     * fitted to the Sim's window. */
    const Document *document;
    const void *old_state; /* a state whose motion is transferred to the new one, or NULL */
    /* old_state is being replaced for a pipe's new text, not for a resize. */
    bool is_next_screenful;
    /* The mode should add the bodies that come with the scene, such as its artwork's letters, even
     * to a design that is the user's. It always does so for any other design. */
    bool adds_scene_bodies;
    bool skip_warm_up;    /* the mode should not simulate ahead; old_state implies this */
    bool keeps_selection; /* of the Sim's present state, which must have the same design */
} RunRequest;

/* Returns a new run with a reference count of 1, or NULL on failure. sim->params must already hold
 * the values for the requested scene. */
Run *run_create(Sim *sim, RunRequest request, Error *error);
/* Drops one reference, and frees the run if that was the last. `run` may be NULL. */
void run_release(Run *run);
/* Copies a scene's built-in design into `design`. Most scenes have none, and leave it unchanged. */
bool run_read_scene_design(Design *design, const Mode *mode, int scene, Error *error);
/* Returns a new number, for a Document's id, or for its revision, which changes with each edit. */
int run_next_serial(void);

/* Returns whether the design was edited or opened from a file. If not, it is the scene's built-in
 * design, and the world is rebuilt whenever the window changes size. */
static inline bool document_has_user_design(const Document *document)
{
    return document->has_edits || document->opened_from;
}

#endif
