/* What the files of the sandbox offer each other. Each uses only those that come before it. */
#ifndef SLOSH_MODES_SANDBOX_PARTS_H
#define SLOSH_MODES_SANDBOX_PARTS_H

#include "state.h"

/* ground.c: what stands in each cell. */
void ground_take_walls(Sandbox *sandbox);
void ground_find_solids(Sandbox *sandbox);
/* Hands the walls and the firm sand to the liquid and the bodies. */
void ground_publish(Sandbox *sandbox);
/* Right only within half a cell of a wall. */
float ground_wall_distance(const Sandbox *sandbox, Vec2 at);
/* Walls are no material. */
MaterialId ground_material_at(const Sandbox *sandbox, Vec2 at);
/* Whether no wall lies between two points. */
bool ground_in_sight(const Sandbox *sandbox, Vec2 from, Vec2 to);

/* loose.c: liquids and grains. */
void loose_mark(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, MaterialId material);
/* The quarters of cells where a grid of two samples a cell each way is not 0. */
void loose_mark_quarters(Sandbox *sandbox, Grid quarters, MaterialId material);
/* Tops up the cells that are marked. */
void loose_fill(Sandbox *sandbox, Vec2 velocity);
void loose_take_grains(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
int loose_liquid_limit(const Sandbox *sandbox);
/* One tick of foam, spray and bubbles. */
void loose_froth(Sandbox *sandbox, float dt);

/* fittings.c */
Vec2 fittings_pin_at(const Sandbox *sandbox, const Pin *pin);
/* False, with a notice, at the limit. */
bool fittings_add_pin(Sandbox *sandbox, Vec2 at);
bool fittings_add_tap(Sandbox *sandbox, Vec2 at, Vec2 aim);
bool fittings_add_drain(Sandbox *sandbox, Vec2 at);
/* False if there is none near. */
bool fittings_pull_pin(Sandbox *sandbox, Vec2 at);
/* The one whose picture covers a point, or NULL. */
Tap *fittings_tap_at(Sandbox *sandbox, Vec2 at);
/* The same for the place of a tap or a drain, which the second moves. */
Vec2 *fittings_place_at(Sandbox *sandbox, Vec2 at);
void fittings_move(const Sandbox *sandbox, Vec2 *place, Vec2 to);
/* Around a change to the bodies: notes where the pins are, and then finds what they still hold.
 * Idle ones take hold of what has just been made within `made`, which may be NULL. */
void fittings_note_pins(Sandbox *sandbox);
void fittings_mend_pins(Sandbox *sandbox, const Box *made);
void fittings_erase(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
/* Runs the taps and drains, and says whether any tap flowed. */
bool fittings_run(Sandbox *sandbox, float dt);

/* rigging.c: ropes as the user makes them. */
/* Ties it wherever it passes through something. An end is tied to what lies within `reach`. */
void rigging_lay(Sandbox *sandbox, const Vec2 *line, int count, float reach);
/* After a body has changed: ties what was tied to it to whatever is there now. */
void rigging_retie(Sandbox *sandbox, int body);
/* Ties the free ends within a box to the bodies that they touch. */
void rigging_catch(Sandbox *sandbox, Box made);
/* Ties the ropes that pass a new pin in the air to it. False if none does. */
bool rigging_peg(Sandbox *sandbox, Vec2 pin);
/* Frees the ends near a point whose pin has gone. */
void rigging_unpeg(Sandbox *sandbox, Vec2 near);
/* A point this far inside what an end is tied to. */
Vec2 rigging_mooring_point(const Sandbox *sandbox, int body, Vec2 end, float depth);
void rigging_cut(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
void rigging_snap(Sandbox *sandbox);

/* bodies.c */
void bodies_draw(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, MaterialId material);
/* Makes the draft a body. Of those that it overlaps, these become part of it. */
typedef enum { WELD_NONE, WELD_DEEPEST, WELD_ALL } Weld;
void bodies_cast(Sandbox *sandbox, Weld weld);
/* Takes away the texels for which a test holds, and leaves the bodies to be reshaped. */
typedef bool Carver(const void *context, Vec2 at, MaterialId material);
void bodies_carve(Sandbox *sandbox, Box where, Carver *carver, const void *context);
void bodies_reshape(Sandbox *sandbox, int body);
void bodies_reshape_all(Sandbox *sandbox);
void bodies_remove(Sandbox *sandbox, int body);

/* air.c */
void air_open(Sandbox *sandbox);
void air_step(Sandbox *sandbox, Vec2 arrows, float dt);
/* Adds gas at a point, or if that is under liquid or in a solid, where it can get out. */
void air_vent(Sandbox *sandbox, int gas, Vec2 at, float amount);

/* climate.c */
/* Finds the fields for a round of reactions. False if it is cold everywhere. */
bool climate_survey(Sandbox *sandbox);
/* Heats a stroke for the next round. */
void climate_heat(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, float heat);

/* blast.c */
void blast_feed(Sandbox *sandbox, Vec2 at, float amount);
void blast_step(Sandbox *sandbox, float dt);

/* reactions.c */
void reactions_step(Sandbox *sandbox, float dt);

/* rest.c */
bool sandbox_at_rest(const void *state);
float rest_drag(const Sandbox *sandbox);
void rest_watch(Sandbox *sandbox, float dt);

/* tools.c */
extern const Tool sandbox_tools[TOOL_COUNT];
void tools_catch_up(void *state);

/* hand.c */
void hand_act(Sandbox *sandbox, const Hand *hand);

/* saving.c and refit.c */
void sandbox_describe(const void *state, Sketch *sketch);
void sandbox_restore(void *state, const Sketch *sketch, const Stroke *stroke);
void sandbox_refit(void *state, const void *old);

/* probes.c */
enum { SANDBOX_PROBES = 14, SANDBOX_FIELDS = 4 };
extern const Probe sandbox_probes[SANDBOX_PROBES];
extern const Field sandbox_fields[SANDBOX_FIELDS];

/* scenes.c */
enum { SANDBOX_SCENES = 6 };
extern const Scene sandbox_scenes[SANDBOX_SCENES], sandbox_file_scene;

/* canvas.c, props.c, views.c and thermal.c */
void canvas_survey(const Sandbox *sandbox);
/* The box round the cells that exceed a value; all zero if there are none. */
Box canvas_extent(Grid grid, float least);
void props_draw_ropes(const Sandbox *sandbox, Picture *picture);
void props_draw_fittings(const Sandbox *sandbox, Picture *picture);
/* The fittings, and all else that lies in front. */
void props_draw(const Sandbox *sandbox, Picture *picture);
void sandbox_draw_materials(const void *state, Picture *picture);
void sandbox_draw_heat(const void *state, Picture *picture);
double sandbox_heat_at(const void *state, Vec2 at);

#endif
