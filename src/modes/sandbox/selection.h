/* The functions with which the user selects things in the sandbox mode and edits them, by file.
 * Each file uses only those that are listed before it.
 *
 * An edit changes the selected entries of the design, and builds their objects again in the running
 * world. A world-only body is one that no longer matches the design, such as debris or a burnt
 * plank. Moving it changes only the world. Deleting it or changing its material also changes its
 * entry, if all the pieces of that entry are selected. A machine is a set of bodies that revolute
 * joints and belts connect. Lengths are in cells, but a Motion is in design units. */
#ifndef SLOSH_MODES_SANDBOX_SELECTION_H
#define SLOSH_MODES_SANDBOX_SELECTION_H

#include "edit.h"

/* selection.c: what is selected. */
typedef enum { THING_NONE, THING_JOINT, THING_TAP, THING_BODY, THING_ROPE, THING_WALL } ThingKind;

/* Something that can be selected. The index is into Sandbox.joints, the plumbing's items, the rigid
 * bodies, the ropes or the design's strokes. */
typedef struct {
    ThingKind kind;
    int index;
} Thing;

/* Returns a stroke's shape, with a wall's default box marked as hollow. */
DesignShape sandbox_stroke_shape(const Stroke *stroke);
/* Returns the bounds of a shape of the design, within the world. */
Box sandbox_shape_bounds(const Sandbox *sandbox, DesignShape shape);
/* Returns the end of the range of indices for a kind. */
int sandbox_thing_index_limit(const Sandbox *sandbox, ThingKind kind);
/* A locked thing cannot be picked, and hides nothing under it. */
Thing sandbox_thing_at(const Sandbox *sandbox, const Pointer *pointer);
bool sandbox_is_selected(const Sandbox *sandbox, Thing thing);
bool sandbox_is_body_selected(const Sandbox *sandbox, int body); /* `body` may be RIGID_NONE */
/* Returns a selected body's entry, or NULL if it has none or shares it with a body that is not
 * selected. */
DesignBody *sandbox_selected_entry(const Sandbox *sandbox, int body);
void sandbox_select(Sandbox *sandbox, Thing thing);
void sandbox_select_in_box(Sandbox *sandbox, Box box);
/* Adds the rest of each machine that has a selected body or joint. */
void sandbox_select_whole_machines(Sandbox *sandbox);
void sandbox_clear_selection(void *state);
void sandbox_copy_selection(void *state, const void *old);
/* Returns how many things of a kind are selected, or of all kinds for THING_NONE. */
int sandbox_count_selected(const Sandbox *sandbox, ThingKind kind);
/* Returns the box round what is selected, which must not be nothing. */
Box sandbox_selection_bounds(const Sandbox *sandbox);
const char *sandbox_describe_selection(const void *state);

/* selection_clearance.c: whether the selection fits in another place. */
typedef struct {
    Vec2 position;
    float depth; /* under the surface, up to a texel */
} ClearanceSample;

typedef struct {
    Arena arena;
    const Sandbox *sandbox;
    Grid to_walls, to_bodies; /* for each texel of the world, the signed distance to obstacles */
    ClearanceSample *samples; /* in the selected bodies, and after them in the selected walls */
    int body_sample_count, sample_count;
    float min_gap;       /* that a place must leave to the obstacles */
    bool ignores_bodies; /* selected bodies may overlap others; the caller may set this */
} Clearance;

/* For a copy, the selection itself is an obstacle too. Free clearance->arena afterwards. */
void clearance_create(Clearance *clearance, const Sandbox *sandbox, bool is_for_copy);
bool clearance_fits(const Clearance *clearance, Motion motion);
/* Adds the smallest shift that makes a motion fit, up to `max_distance`. Returns false if none
 * does. */
bool clearance_find_nearby(const Clearance *clearance, Motion *motion, float max_distance);
/* Returns the whole shift if it fits, and else as much of it as slides up to what is in the way. */
Vec2 clearance_slide(const Clearance *clearance, Vec2 shift);

/* selection_edit.c: an edit begins, moves or otherwise changes the entries, and ends. */
bool sandbox_has_world_only_selection(const Sandbox *sandbox);
/* Makes the selection start where it is now, which changes the design. */
void sandbox_begin_selection_edit(Sandbox *sandbox);
/* Moves the selected walls to the end of the design's list, with cuts for what was erased of them.
 */
void sandbox_gather_selected_strokes(Sandbox *sandbox);
/* Sets Selection.tied_ropes. */
void sandbox_find_tied_ropes(Sandbox *sandbox);
void sandbox_move_selection(Sandbox *sandbox, Motion motion);
void sandbox_rebuild_edited(Sandbox *sandbox, const IdSet *changed, bool walls_changed);
/* With `adds_gears`, a wheel that now touches another is geared to it. */
void sandbox_end_selection_edit(Sandbox *sandbox, bool adds_gears);

/* selection_drag.c: the grab tool's callbacks, which act only in a pause. */
void sandbox_drag_selection(void *state, const Pointer *pointer);
void sandbox_end_selection_drag(void *state, const Pointer *pointer);

/* selection_settings.c */
int sandbox_list_settings(const void *state, Setting settings[MAX_SETTINGS]);
void sandbox_change_setting(void *state, const Param *param, double value);
/* Fixes or frees the body that is held, or else the one that was held last. Returns false if there
 * is none. */
bool sandbox_toggle_fixed(Sandbox *sandbox);
/* Call this before time runs. A machine's motors stay selected, so that they can be tuned. */
void sandbox_reduce_selection_for_run(Sandbox *sandbox);

/* selection_commands.c */
bool sandbox_run_selection_command(void *state, SelectionCommand command, float zoom);

/* remove_tool.c */
void sandbox_stroke_remove(void *state, const Pointer *pointer);

#define NOTHING_UNLOCKED_NOTICE "nothing of yours is there; the puzzle's own things are locked"

/* draw_selection.c. The sandbox_preview_ functions are the tools' draw_preview callbacks. */
void sandbox_draw_player_marks(const Sandbox *sandbox, Picture *picture);
void sandbox_draw_selection(const Sandbox *sandbox, Picture *picture);
void sandbox_preview_grab(const void *state, const Pointer *pointer, Picture *picture);
void sandbox_preview_revolute(const void *state, const Pointer *pointer, Picture *picture);
void sandbox_preview_spring(const void *state, const Pointer *pointer, Picture *picture);
void sandbox_preview_belt(const void *state, const Pointer *pointer, Picture *picture);
void sandbox_preview_rope(const void *state, const Pointer *pointer, Picture *picture);

#endif
