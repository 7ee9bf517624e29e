/* The functions of the sandbox mode's running world, by file. No files use each other in a
 * circle. The functions that connect the world to the design are in edit.h.
 *
 * Lengths are in cells. A `body` is an index into the rigid solver. An `entry_id` is
 * the id of a body's entry, which is its record in the design. One entry may have broken into
 * several rigid bodies, its pieces. An entry is damaged if the world no longer matches it, as after
 * a fire. The pending edit is what the stroke in progress has drawn, poured or erased so far. A
 * texel is one sample of a body's raster, and is half a cell wide. */
#ifndef SLOSH_MODES_SANDBOX_WORLD_H
#define SLOSH_MODES_SANDBOX_WORLD_H

#include "carriers.h"

#include "slosh/kit/fills.h"

/* walls.c */
/* Removes the walls of all strokes, which leaves those of the user's artwork, if any. */
void sandbox_reset_walls(Sandbox *sandbox);
/* Makes the walls match the design, after its strokes have been changed. */
void sandbox_redraw_walls(Sandbox *sandbox);
/* These handle one move of the wall tool or the eraser. The second returns whether it erased any
 * wall. */
void sandbox_add_wall(Sandbox *sandbox, const Pointer *pointer);
bool sandbox_erase_wall(Sandbox *sandbox, const Pointer *pointer);
/* Brings wall_mask and the rigid solver up to date, after scene_map.changed has been set. */
void sandbox_update_walls(Sandbox *sandbox);
/* Returns the distance to the walls, negative inside, up to about RIGID_DISTANCE_BAND. */
float sandbox_wall_distance(const Sandbox *sandbox, Vec2 point);
/* As sandbox_wall_distance, but a point is inside only if it is in the walls' cells too. */
float sandbox_lenient_wall_distance(const Sandbox *sandbox, Vec2 point);
/* Returns the distance to the walls that a new part is trimmed to. */
float sandbox_trimming_distance(const Sandbox *sandbox, Vec2 point);

/* occupancy.c: what occupies each cell. */
/* Rasterises the walls and the bodies into sand.solid_ids, which says what solid fills each
 * cell. */
void sandbox_rasterize_solids(Sandbox *sandbox);
/* Gives the walls and the resting sand to the liquid and rigid solvers as obstacles, if they have
 * changed. */
void sandbox_update_obstacles(Sandbox *sandbox);
/* Returns whether two rigid bodies lie in each other, and gives a point that is in both. */
bool sandbox_find_overlap(const Sandbox *sandbox, int body, int other, Vec2 *point);
/* Returns MATERIAL_NONE for air and for walls. */
MaterialId sandbox_material_at(const Sandbox *sandbox, Vec2 point);
/* The same, but much faster, and any liquid counts as water. */
MaterialId sandbox_coarse_material_at(const Sandbox *sandbox, Vec2 point);
/* Returns the piece of an entry that is nearest to a point, other than the body `except`. Returns
 * RIGID_NONE if there is none within `max_distance`. */
int sandbox_nearest_piece(const Sandbox *sandbox, int entry_id, Vec2 point, float max_distance,
                          int except);
/* Lists the pieces of an entry, the largest first, and returns how many there are. */
int sandbox_find_pieces(const Sandbox *sandbox, int entry_id, int pieces[RIGID_MAX_BODIES]);
/* Whether no wall lies between two points. */
bool sandbox_has_line_of_sight(const Sandbox *sandbox, Vec2 from, Vec2 to);

/* loose_matter.c: liquids and grains. Pouring marks cells in the pending edit, and then adds matter
 * to all the marked cells at once. */
void sandbox_mark_pour_segment(Sandbox *sandbox, Vec2 from, Vec2 to, float radius,
                               MaterialId material);
void sandbox_mark_pour_shape(Sandbox *sandbox, const Design *design, DesignShape shape,
                             MaterialId material);
/* Tops up the marked cells, clears the marks, and adds the amounts to pending_edit.poured_amounts.
 */
void sandbox_pour_marked_cells(Sandbox *sandbox, Vec2 velocity);
void sandbox_remove_grains(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
/* Removes liquid and grains, and adds the amounts to pending_edit.erased_amounts. */
void sandbox_erase_loose_matter(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
/* How much of a material each cell holds, where 1 is full. The grid lives in Sandbox.scratch. */
Grid sandbox_amount_per_cell(const Sandbox *sandbox, MaterialId material);
/* Describes a material for the functions in kit/fills.h, which place the design's fills. */
LooseMatter sandbox_loose_matter_of(Sandbox *sandbox, MaterialId material);
/* Puts the design's fills in the world, for all the liquids or for all the grains. */
void sandbox_build_fills(Sandbox *sandbox, Phase phase);
/* These return the numbers of particles and of grains that the world has space for. */
int sandbox_max_grains(const Sandbox *sandbox);
int sandbox_max_liquid_particles(const Sandbox *sandbox);
void sandbox_update_foam(Sandbox *sandbox, float dt);

/* joints.c: pins, axles, motors, springs and belts. A free joint holds no body, though ropes can be
 * tied to it. */
/* These return the position of end 0 or 1 of a joint, and its body or RIGID_NONE. */
Vec2 sandbox_joint_end(const Sandbox *sandbox, const PlacedJoint *joint, int end);
int sandbox_joint_body(const Sandbox *sandbox, const PlacedJoint *joint, int end);
/* Returns the distance from a point to a joint as it is drawn, or INFINITY if it is not. */
float sandbox_joint_distance(const Sandbox *sandbox, const PlacedJoint *joint, Vec2 point);
/* Gives a belt's two straight runs, each from the wheel at `a` to the one at `b`. */
void sandbox_belt_runs(Vec2 a, Vec2 b, const float radii[2], Vec2 runs[2][2]);
/* Returns NULL if the world has no joint for that entry. */
PlacedJoint *sandbox_find_joint(Sandbox *sandbox, int entry_id);
/* Passes a joint's settings to the solver. */
void sandbox_apply_joint_settings(Sandbox *sandbox, const PlacedJoint *placed);
/* At the limit these warn, and return false or NULL. They change only the world. */
bool sandbox_has_room_for_joint(Sandbox *sandbox);
PlacedJoint *sandbox_add_joint(Sandbox *sandbox, PlacedJoint joint, const JointEnds *ends);
/* Removes a joint from the world. The last joint takes its place in the list. */
void sandbox_remove_joint(Sandbox *sandbox, PlacedJoint *joint);
/* Lets the pieces of an entry pass through the bodies that they overlap now. */
void sandbox_allow_overlaps(Sandbox *sandbox, int entry_id);
/* These remove a joint, or those along a segment, from the design too. */
void sandbox_delete_joint(Sandbox *sandbox, PlacedJoint *joint);
void sandbox_erase_joints(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
/* Call this before bodies change, so that a joint which loses its body stays where it was. */
void sandbox_store_joint_positions(Sandbox *sandbox);
/* Call this after bodies have changed. A joint that has lost a body, or whose bodies are now one,
 * is removed, except that a revolute joint on the background becomes free. */
void sandbox_release_detached_joints(Sandbox *sandbox);
/* Free joints take hold of the pieces of this entry that lie under them. */
void sandbox_attach_free_joints(Sandbox *sandbox, int entry_id);
bool sandbox_has_motor_with_keys(const Sandbox *sandbox, MotorKeys keys);
/* Sets the motors' speeds. `arrows` is the arrow keys as a joystick. Returns it without the axes
 * that drive a motor. */
Vec2 sandbox_drive_motors(Sandbox *sandbox, Vec2 arrows);

/* ropes.c: how ropes are tied and cut. */
/* Returns what a rope's end would be tied to within `radius` of a point: a rigid body, RIGID_NONE
 * for a wall, an edge of the world or a free joint, or ROPE_UNTIED for nothing. */
int sandbox_support_at(const Sandbox *sandbox, Vec2 point, float radius);
/* Adds rope along a line, tied wherever the line passes through a body or a wall. Each end is tied
 * to what lies within `tie_distance` of it. */
void sandbox_add_ropes_along(Sandbox *sandbox, const Vec2 *line, int count, float tie_distance);
/* Call this after a body has been reshaped or removed. Each rope end that it no longer holds is
 * tied to the piece of this entry that is there, or else freed. */
void sandbox_retie_ropes(Sandbox *sandbox, int body, int entry_id);
/* Ties the free rope ends within a box to the pieces of this entry that they touch. */
void sandbox_tie_ropes_to_body(Sandbox *sandbox, Box bounds, int entry_id);
/* Ties the ropes that pass a new, free pin to it. Returns false if none does. */
bool sandbox_tie_ropes_to_pin(Sandbox *sandbox, Vec2 pin);
/* Frees the rope ends near `bounds` that have lost their pin or wall. */
void sandbox_untie_unsupported_ropes(Sandbox *sandbox, Box bounds);
void sandbox_cut_ropes(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);
void sandbox_warn_of_rope_limit(Sandbox *sandbox);

/* weld.c: making a rigid body from the shape that is being drawn. */
void sandbox_add_segment_to_pending_edit(Sandbox *sandbox, Vec2 from, Vec2 to, float radius,
                                         MaterialId material);
/* Replaces the solid that is being drawn with a shape, which is in design units. */
void sandbox_set_pending_edit_shape(Sandbox *sandbox, const Design *design, DesignShape shape,
                                    MaterialId material);
/* Lists the bodies that the pending edit should be welded to, from the one that it overlaps most,
 * and returns how many there are. */
int sandbox_find_bodies_to_weld(const Sandbox *sandbox, int found[RIGID_MAX_BODIES]);
/* Joins the pending edit and the bodies in `welded` into one body, with `pose` as its local frame.
 * Returns false, and changes nothing, if the body would be too small or pass a limit. */
bool sandbox_create_body_from_pending_edit(Sandbox *sandbox, int entry_id, Transform pose,
                                           const int *welded, int count);

/* bodies.c: replacing, carving, splitting and removing rigid bodies. */
/* A new shape, in the local frame `frame`, and the rigid bodies that it takes the place of. */
typedef struct {
    RigidPose frame;
    Box bounds;
    RigidShape *shape;
    const void *context;
    const int *old_bodies;
    int old_count;
} BodyReplacement;
/* Adds the shape's pieces, with `entry_id`, and moves the old bodies' joints and ropes to them.
 * Returns false, and changes nothing, if the shape is too small or would pass a limit. */
bool sandbox_replace_bodies(Sandbox *sandbox, const BodyReplacement *replacement, int entry_id);
/* Returns the mass and the energy of a body's texels. */
MatterAmount sandbox_body_amount(const Sandbox *sandbox, int body);
/* Warns if a limit has made the rigid solver leave bodies out. `old_dropped_count` is the value
 * that its counter of such events, over_limit_count, had before the change. */
void sandbox_warn_if_bodies_dropped(Sandbox *sandbox, int old_dropped_count);
typedef bool CarveTest(const void *context, Vec2 point, MaterialId material);
/* Removes the texels within `bounds` that pass the test, and marks their bodies for
 * sandbox_reshape_if_carved. Lists the bodies that lost any, and returns how many did. */
int sandbox_carve_bodies(Sandbox *sandbox, Box bounds, CarveTest *test, const void *context,
                         int carved[RIGID_MAX_BODIES]);
/* Carves as sandbox_carve_bodies does, for a change that is not an edit, and marks the bodies as
 * damaged. */
void sandbox_carve_as_damage(Sandbox *sandbox, Box bounds, CarveTest *test, const void *context);
/* If a body has lost texels, updates its mass and splits it into its connected pieces. */
void sandbox_reshape_if_carved(Sandbox *sandbox, int body);
void sandbox_reshape_carved_bodies(Sandbox *sandbox);
void sandbox_remove_body(Sandbox *sandbox, int body);
/* Turns the pieces of an entry into debris, which has no entry. */
void sandbox_unlink_pieces(Sandbox *sandbox, int entry_id);
/* These two set and test whether the world no longer matches an entry. */
void sandbox_mark_entry_damaged(Sandbox *sandbox, int entry_id);
bool sandbox_is_entry_damaged(const Sandbox *sandbox, int entry_id);
/* Call this when something other than an edit changes a rigid body's texels. */
void sandbox_mark_body_damaged(Sandbox *sandbox, int body);
/* Brings the solvers up to date with the walls and bodies that tools have changed, and pours into
 * the marked cells. */
void sandbox_sync_solvers(void *state);

/* breaking.c: joints, bodies and ropes break under load. */
void sandbox_break_joint(Sandbox *sandbox, PlacedJoint *joint);
/* Explains the first thing to break in a run, unless it is part of a scene's story. */
void sandbox_report_breakage(Sandbox *sandbox, const char *notice);
/* Call these before and after a step. */
void sandbox_update_body_strength(Sandbox *sandbox);
void sandbox_break_overloaded(Sandbox *sandbox);

/* gas.c: the air, with its flames, smoke and steam. */
void sandbox_init_gas(Sandbox *sandbox);
/* `arrows` is the arrow keys as a joystick, from -1 to 1 on each axis. */
void sandbox_step_gas(Sandbox *sandbox, Vec2 arrows, float dt);
/* Adds one of the GAS_* gases at a point. From under liquid or inside a solid, it is moved to where
 * it can escape. */
void sandbox_emit_gas(Sandbox *sandbox, int gas, Vec2 point, float amount);
/* Makes the steam that shows swell by this many cells in all. */
void sandbox_expand_steam(Sandbox *sandbox, float volume);

/* ideal_gas.c. An amount is in cells at room temperature and pressure, and `ingredient` is one of
 * the POCKET_ values. */
Gas sandbox_make_gas(float amount, float temperature, int ingredient);
void sandbox_set_gas_temperature(Gas *gas, float temperature);
float sandbox_gas_temperature(Gas gas);
float sandbox_gas_energy(Gas gas);
/* Tells the liquid solver about the open air, after the parameter `ambient` has changed. */
void sandbox_update_atmosphere(Sandbox *sandbox);

/* pockets.c: the gas in the liquid solver's pockets. */
float sandbox_steam_pressure(const Pocket *pocket); /* its partial pressure, in atmospheres */
bool sandbox_has_oxygen(const Pocket *pocket);
/* Returns the pressure of the liquid or the air at a point, in atmospheres above the outside. */
float sandbox_pressure_at(const Sandbox *sandbox, Vec2 point);
float sandbox_air_temperature(const Sandbox *sandbox, int x, int y);
/* Whether pockets can matter in a world that has no liquid. */
bool sandbox_needs_dry_pockets(const Sandbox *sandbox);
/* Lets flames use up oxygen, and shows the steam. */
void sandbox_update_pockets(Sandbox *sandbox, float dt);

/* ledger.c: the accounts of mass and energy. */
/* Enters what leaves the world, or with negative amounts what enters it. */
void sandbox_escape(Sandbox *sandbox, float mass, float energy);
/* Pays into a material's account, and queues as many particles or grains as it then holds. */
void sandbox_queue_spawn(Sandbox *sandbox, MaterialId material, float mass, float enthalpy,
                         Vec2 position, Vec2 velocity);
/* Pays back a particle or a grain that has found no room. */
void sandbox_return_spawn(Sandbox *sandbox, const Spawn *spawn);
/* Enters the gas that pockets have let out since the last call, and returns it. */
Gas sandbox_collect_vented_gas(Sandbox *sandbox);
/* What the world holds, and what has left it. Only tools, taps and drains change their sum, which
 * the tests check. */
MatterTotals sandbox_total_matter(const Sandbox *sandbox);
MatterTotals sandbox_escaped_matter(const Sandbox *sandbox);

/* conversion.c: one material becomes another. */
void sandbox_add_bubble(Sandbox *sandbox, Vec2 point, float chance);
/* Adds any mass of any material. It appears in sandbox_finish_conversions, except for a gas. */
void sandbox_spawn(Sandbox *sandbox, MaterialId material, float mass, float enthalpy, Vec2 position,
                   Vec2 velocity);
/* Replaces a carrier with the same mass and energy of another material. */
void sandbox_change_phase(Sandbox *sandbox, const Carrier *carrier, MaterialId into);
/* Replaces a carrier with a reaction's product, which may be MATERIAL_NONE. The product has this
 * temperature, or the carrier's if that is NAN. */
void sandbox_convert(Sandbox *sandbox, const Carrier *carrier, MaterialId into, float temperature);
void sandbox_finish_conversions(Sandbox *sandbox);

/* surface_heat.c. This adds to the cells' gains of energy, and returns the largest difference of
 * temperature that drives one. */
float sandbox_exchange_surface_heat(Sandbox *sandbox, float dt);

/* temperature.c */
void sandbox_update_temperatures(Sandbox *sandbox, float dt);
/* The temperature of the matter or else the air in each cell. The grid lives in Sandbox.scratch. */
Grid sandbox_temperature_map(const Sandbox *sandbox);

/* new_matter.c: carriers as the tools and taps make them. */
float sandbox_new_enthalpy(const Sandbox *sandbox, MaterialId material);
Particle sandbox_make_particle(MaterialId material, float enthalpy);
/* `temperature` may be NAN for the usual one. For a fitting it is the thermostat's setting. */
Texel sandbox_make_texel(const Sandbox *sandbox, MaterialId material, float temperature);
float sandbox_thermostat_of(const Texel *texel);
/* Returns a set that includes all the materials of bodies, liquid and grains in the world. */
MaterialSet sandbox_find_materials(const Sandbox *sandbox);
/* Call this when a material is added to the world. */
void sandbox_note_material(Sandbox *sandbox, MaterialId material);

/* solidify.c */
void sandbox_solidify(Sandbox *sandbox);

/* bursting.c. `offset` is from the point that the cracks radiate from. */
bool sandbox_is_on_crack(Vec2 offset, float first_angle, int crack_count);
void sandbox_burst_vessels(Sandbox *sandbox);
void sandbox_shatter_knocked_bodies(Sandbox *sandbox);

/* wind.c. An envelope is a body of fabric, and `arrows` is the arrow keys as a joystick. */
void sandbox_update_wind(Sandbox *sandbox, Vec2 arrows);
void sandbox_update_envelopes(Sandbox *sandbox, float dt);
/* Call this before each step of the bodies. */
void sandbox_apply_air_forces(const Sandbox *sandbox, float dt);

/* candles.c, soil.c and plants.c. The second returns whether moisture is still spreading. */
void sandbox_update_candles(Sandbox *sandbox, float dt);
bool sandbox_update_moisture(Sandbox *sandbox, float dt);
void sandbox_update_seeds(Sandbox *sandbox); /* once in SOIL_UPDATE_SECONDS */
void sandbox_update_plants(Sandbox *sandbox, float dt);
void sandbox_cut_plants(Sandbox *sandbox, Vec2 from, Vec2 to, float radius);

/* plumbing.c: the taps and drains. */
PlumbingSetup sandbox_plumbing_setup(Sandbox *sandbox);
MaterialId sandbox_tap_material(const TapOrDrain *tap);
/* Changes the tap's entry in the design too. */
void sandbox_set_tap_material(Sandbox *sandbox, TapOrDrain *tap, MaterialId material);
void sandbox_run_plumbing(Sandbox *sandbox, float dt);

/* reaction_fields.c: the heat, wetness and air supply of each cell. */
void sandbox_update_flame_field(Sandbox *sandbox);
/* Computes the other fields, after the temperatures. Returns false if nothing is hot. */
bool sandbox_update_reaction_fields(Sandbox *sandbox);
/* Heats the cells along a segment, for the next update of the reactions. */
void sandbox_add_heat(Sandbox *sandbox, Vec2 from, Vec2 to, float radius, float heat);

/* blast.c: explosions. */
/* A charge is a lump of ignited gunpowder that explodes as one. This adds `amount` cells of powder
 * to the charge near a point, or starts a charge there. */
void sandbox_add_ignited_powder(Sandbox *sandbox, Vec2 point, float amount);
void sandbox_step_blasts(Sandbox *sandbox, float dt);

/* reactions.c: burning and dissolving. */
void sandbox_index_reactions(ReactionIndex *index);
void sandbox_run_reactions(Sandbox *sandbox, float dt);
/* Whether the world has two materials that would react if they touched. */
bool sandbox_can_react_on_contact(const Sandbox *sandbox);
void sandbox_run_contact_reactions(Sandbox *sandbox, float dt);

/* matter.c: runs all of the above that concerns heat, reactions and plants. */
void sandbox_allocate_matter(Sandbox *sandbox, Arena *arena, Size size);
/* Gives the solvers the materials' properties. */
void sandbox_init_matter(Sandbox *sandbox);
void sandbox_step_matter(Sandbox *sandbox);
/* Whether heat still flows or plants live, even if nothing else moves. */
bool sandbox_is_matter_changing(const Sandbox *sandbox);

/* probes.c and fields.c */
enum {
    PROBE_WATER,
    PROBE_OIL,
    PROBE_SAND,
    PROBE_WOOD,
    PROBE_ICE,
    PROBE_FLAME,
    PROBE_STEAM,
    PROBE_BODIES,
    PROBE_KINETIC,
    PROBE_RESETS,
    PROBE_IRON,
    PROBE_POWDER,
    PROBE_ROPES,
    PROBE_PINS,
    PROBE_JOINTS,
    PROBE_ENERGY,
    PROBE_PLANT,
    PROBE_TEMPERATURE,
    PROBE_PRESSURE,
    PROBE_GAS,
#define RELEASED(...)
#define DRAWN(id, ...) PROBE_##id,
#include "material_list.h"
    PROBE_SOLVED,
    PROBE_USED,
    SANDBOX_PROBE_COUNT,
};
enum { SANDBOX_FIELD_COUNT = 6 };
/* Evaluates a function at the centre of each cell. The grid lives in Sandbox.scratch. */
typedef float PointValue(const Sandbox *sandbox, Vec2 point);
Grid sandbox_map_cells(const Sandbox *sandbox, PointValue *value);
/* Names the material at a point, and gives its temperature. */
void sandbox_describe_point(const void *state, Vec2 point, PointReport *report);
extern const Probe sandbox_probes[SANDBOX_PROBE_COUNT];
extern const Field sandbox_fields[SANDBOX_FIELD_COUNT];
void sandbox_emit_bodies(const void *state, BodySink sink);
/* Returns the kinetic and potential energy, in the solvers' units. */
double sandbox_mechanical_energy(const Sandbox *sandbox);

/* settling.c: telling when the world is at rest. */
bool sandbox_at_rest(const void *state);
/* Tracks how long the world has been still, for sandbox_at_rest. */
void sandbox_update_sleep(Sandbox *sandbox, float dt);

/* tools.c, which also uses edit.h and selection.h */
extern const Tool sandbox_tools[TOOL_COUNT];

/* pointer.c: what a held button does on each tick. */
void sandbox_release_grab(Sandbox *sandbox);
void sandbox_apply_pointer(Sandbox *sandbox, const Pointer *pointer);

/* resize.c */
void sandbox_transfer_on_resize(void *state, const void *old);

/* scenes.c. The file scene is the one for an artwork that the user opens. */
enum { SANDBOX_SCENE_COUNT = 15 };
extern const Scene sandbox_scenes[SANDBOX_SCENE_COUNT], sandbox_file_scene;

/* draw_joints.c. `angle` is that of the body that a joint turns. */
Paint sandbox_joint_paint(DesignJointKind kind);
void sandbox_draw_revolute(Picture *picture, DesignJointKind kind, Vec2 point, float angle);
void sandbox_draw_spring(Picture *picture, Vec2 from, Vec2 to, float rest_length);
void sandbox_draw_belt(Picture *picture, const Vec2 centres[2], const float radii[2],
                       const float angles[2]);
void sandbox_draw_joints(const Sandbox *sandbox, Picture *picture);

/* view_grids.c, draw_walls.c, draw_details.c, views.c and view_fields.c. The view grids are the
 * scratch grids that the views draw from. The plumbing is the taps and drains. */
void sandbox_update_view_grids(const Sandbox *sandbox, const Picture *picture);
/* Adds to a paint the glow of a material at this enthalpy, if it is hot enough to have one. A
 * `crust` of up to 1 dims it. */
Paint sandbox_add_glow(const Sandbox *sandbox, const Picture *picture, Paint paint, int material,
                       float enthalpy, float crust);
void sandbox_draw_plants(const Sandbox *sandbox, Picture *picture);
void sandbox_draw_ropes(const Sandbox *sandbox, Picture *picture);
/* With `is_lit`, the walls have shadow and firelight from the view grids. */
void sandbox_draw_walls(const Sandbox *sandbox, Picture *picture, bool is_lit);
/* Draws the joints, taps and drains, the edit in progress, loose drops and grains, and sparks. */
void sandbox_draw_foreground(const Sandbox *sandbox, Picture *picture);
void sandbox_draw_materials(const void *state, Picture *picture);
void sandbox_draw_heat(const void *state, Picture *picture);
double sandbox_heat_at(const void *state, Vec2 point);
void sandbox_draw_temperature(const void *state, Picture *picture);
double sandbox_temperature_at(const void *state, Vec2 point);
void sandbox_draw_pressure(const void *state, Picture *picture);
double sandbox_view_pressure_at(const void *state, Vec2 point);

#endif
