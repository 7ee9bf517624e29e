/* Loads and saves scenes. A file of format 1 is converted to the current format as it is loaded.
 *
 * Format 1 holds only strokes, and does not give the world's size. So the conversion first finds a
 * size that the strokes fit in. It then opens a temporary Sim (a running mode) and draws the
 * strokes in it as edits, with the help of the mode's Format1Importer. A design's header holds the
 * window and the seed that its world is built with. */
#include "slosh/formats/saved_scene.h"

#include "active_run.h"
#include "slosh/sim/puzzles.h"
#include "strokes.h"

static const float WINDOW_GROWTH_FACTOR = 1.1f; /* per attempt */
static const float EDGE_TOLERANCE = 0.02f; /* design units that a point may lie outside the world */
/* A larger window is chosen only if the points then stick out of the world by this much less, or
 * not at all. The distance by which they stick out is the overhang. */
static const float MIN_OVERHANG_GAIN = EDGE_TOLERANCE / 2;
enum { MAX_WINDOW_ATTEMPTS = 16 };

/* Whether the mode may simulate ahead as it creates its state, as it does for a real start. */
typedef enum { SKIP_WARM_UP, WITH_WARM_UP } WarmUp;

static const Mode *find_mode(const char *name, Error *error)
{
    int index;
    return mode_lookup(name, &index, error) ? mode_at(index) : NULL;
}

/* Opens a Sim on the file's scene, with an empty design that has the given header. The caller must
 * close the Sim even on failure. */
static bool open_empty(Sim *sim, const SavedScene *saved, DesignHeader header, WarmUp warm_up,
                       Error *error)
{
    /* A Document is a design with its status. Without has_edits, the scene's built-in design would
     * be used instead of this one. */
    Document document = {.design = saved->design, .has_edits = true};
    document.design.header = header;
    document.design.stroke_count = 0;
    *sim = (Sim){.mode = saved->mode, .choices = saved->choices};
    /* There is no LoadedScene yet to hold the file's parameters, so they are passed as if they came
     * from the config file. */
    sim->choices.config_params = saved->choices.loaded_scene_params;
    /* Format 1 does not list the bodies that the mode's code gives a scene, such as the liquid's
     * ball, so the mode is asked to add them to the design. */
    const RunRequest request = {.scene = saved->choices.scene,
                                .document = &document,
                                .adds_scene_bodies = true,
                                .skip_warm_up = warm_up == SKIP_WARM_UP};
    return active_run_replace(sim, request, /* undo_label */ NULL, error);
}

/* Measures how far, in x and in y, the file's points lie outside the world that `header` gives. */
static bool measure_overhang(const SavedScene *saved, DesignHeader header, Vec2 *overhang,
                             Error *error)
{
    Sim sim;
    const bool opened = open_empty(&sim, saved, header, SKIP_WARM_UP, error);
    *overhang = vec2(0, 0);
    for (int i = 0; opened && i < saved->design.point_count; i++) {
        const Box world = design_box_from_world(&sim.document->design, sim_world(&sim));
        const Vec2 point = saved->design.points[i].position;
        const Vec2 outside = vec2_sub(point, box_clamp(box_expand(world, EDGE_TOLERANCE), point));
        *overhang = vec2(maxf(overhang->x, fabsf(outside.x)), maxf(overhang->y, fabsf(outside.y)));
    }
    sim_close(&sim);
    return opened;
}

/* Format 1 stores only the window that the scene began in, but the user may have drawn in a wider
 * or taller one. This grows the window in steps, and keeps the one with the least overhang. */
static bool choose_window(const SavedScene *saved, DesignHeader *best, Error *error)
{
    DesignHeader header = *best;
    Vec2 best_overhang;
    if (!measure_overhang(saved, header, &best_overhang, error))
        return false;
    const bool widens = best_overhang.x >= best_overhang.y;
    for (int attempt = 0; attempt < MAX_WINDOW_ATTEMPTS && best_overhang.x + best_overhang.y > 0;
         attempt++) {
        int *side = widens ? &header.window.w : &header.window.h;
        *side = (int)minf(ceilf(*side * WINDOW_GROWTH_FACTOR),
                          widens ? CELLS_MAX_COLS : CELLS_MAX_ROWS);
        header.aspect = saved_scene_default_aspect(header.window);
        Vec2 overhang;
        if (!measure_overhang(saved, header, &overhang, error))
            return false;
        if (overhang.x + overhang.y < best_overhang.x + best_overhang.y - MIN_OVERHANG_GAIN ||
            overhang.x + overhang.y == 0) {
            best_overhang = overhang;
            *best = header;
        }
    }
    return true;
}

/* Sets the window or the world size in `header`, so that the file's strokes fit in the world. */
static bool choose_world_size(const SavedScene *saved, DesignHeader *header, Error *error)
{
    const Format1Importer *importer = &saved->mode->design_rules.format1_importer;
    /* --grid fixes the world's shape. */
    const bool has_fixed_grid = saved->choices.requested_grid.w > 0;
    if (has_fixed_grid || saved->design.stroke_count == 0)
        return true;
    if (!importer->choose_world_size)
        return choose_window(saved, header, error);
    Arena scratch = {0};
    Design scene_design = design_create(&scratch, saved->design.stage_size);
    const bool was_read = scratch.failed ? error_out_of_memory(error)
                                         : run_read_scene_design(&scene_design, saved->mode,
                                                                 saved->choices.scene, error);
    if (was_read)
        header->world_size = importer->choose_world_size(&saved->design, &scene_design);
    arena_free(&scratch);
    return was_read;
}

/* Plays the strokes of a format 1 design through the mode's importer and tools, as edits. */
static void convert_strokes(Sim *sim, Design *old_design)
{
    const Mode *mode = sim->mode;
    Design *design = &sim->document->design;
    old_design->stage_in_world = design->stage_in_world;
    for (const Stroke *stroke = old_design->strokes;
         stroke < old_design->strokes + old_design->stroke_count && !design->overflowed; stroke++) {
        /* Free the unused points well before the list is full. */
        if (design->point_count > DESIGN_MAX_POINTS / 2)
            design_compact(design);
        mode->design_rules.format1_importer.convert_stroke(sim->state, old_design, stroke);
        /* The kinds that record bodies and loose matter are only for the importer. */
        if (stroke->shape.kind >= DRAWABLE_SHAPE_COUNT)
            continue;
        /* The stroke itself goes into the design, unless the tool adds entries of its own. */
        if (!mode->tools[stroke->tool].adds_own_design_entries) {
            const Transform identity = {.angle = 0};
            const DesignShape shape =
                design_copy_shape(design, old_design, stroke->shape, identity);
            design_add_stroke(design, (Stroke){.tool = stroke->tool, .shape = shape});
        }
        const bool is_new_edit = true;
        strokes_replay(mode, sim->state, old_design, stroke, is_new_edit);
    }
    if (mode->design_rules.format1_importer.finish)
        mode->design_rules.format1_importer.finish(sim->state);
}

/* A file of format 1 may need one parameter set, to run as it did. */
static void apply_format_1_default(SavedScene *saved)
{
    const Mode *mode = saved->mode;
    const Format1Importer *importer = &mode->design_rules.format1_importer;
    if (!importer->param_for_old_file)
        return;
    const ParamDefault old_default =
        importer->param_for_old_file(&saved->design, saved->choices.scene == SCENE_USER_ARTWORK);
    ParamValues *params = &saved->choices.loaded_scene_params;
    if (!old_default.param)
        return;
    const int param = table_find(TABLE(mode->params, mode->param_count), old_default.param);
    if (!params->is_set[param])
        params->values[param] = old_default.value;
    params->is_set[param] = true;
}

static bool convert_format_1(SavedScene *saved, Warnings *warnings, Error *error)
{
    apply_format_1_default(saved);
    DesignHeader header = saved->design.header;
    if (!choose_world_size(saved, &header, error))
        return false;
    saved->design.header = header;
    if (!saved->mode->design_rules.format1_importer.convert_stroke)
        return true;
    Sim sim;
    const bool opened = open_empty(&sim, saved, header, WITH_WARM_UP, error);
    if (opened) {
        convert_strokes(&sim, &saved->design);
        design_copy(&saved->design, &sim.document->design);
        *warnings = sim.warnings;
    }
    if (saved->design.overflowed)
        warnings_add(warnings, "the file is too big for a drawing, so its end is left out");
    saved->design.overflowed = false;
    sim_close(&sim);
    return opened;
}

/* Parses a saved scene, or returns NULL on failure. `mode` is the only mode that the text may name,
 * or NULL for any. */
LoadedScene *sim_load(Arena *arena, const char *text, const Mode *mode, Error *error)
{
    SavedScene saved;
    Warnings warnings = {0};
    if (!saved_scene_read(&saved, arena, text,
                          (ModeLookup){.required_mode = mode, .find = find_mode}, error) ||
        (saved.version == 1 && !convert_format_1(&saved, &warnings, error)))
        return NULL;
    LoadedScene *loaded = ARENA_NEW(arena, LoadedScene, 1);
    if (!loaded) {
        error_out_of_memory(error);
        return NULL;
    }
    *loaded = (LoadedScene){.mode = saved.mode,
                            .choices = saved.choices,
                            .palette = saved.palette,
                            .design = saved.design,
                            .warnings = warnings,
                            .puzzle = saved.puzzle,
                            .built_in_index = saved.puzzle ? puzzles_identify(&saved) : NO_PUZZLE,
                            .path = ""};
    loaded->choices.loaded_scene = loaded;
    loaded->choices.is_running_loaded_scene = true;
    return loaded;
}

/* Parses a saved scene without keeping it. Returns its mode, or NULL on failure. */
const Mode *sim_check_saved(const char *text, Error *error)
{
    Arena arena = {0};
    SavedScene saved;
    const bool read =
        saved_scene_read(&saved, &arena, text, (ModeLookup){.find = find_mode}, error);
    arena_free(&arena);
    return read ? saved.mode : NULL;
}

/* Appends the text of a saved scene to `out`. `palette` is the text that --palette takes, or
 * NULL. */
void sim_save(const Sim *sim, const char *palette, Bytes *out)
{
    const Mode *mode = sim->mode;
    SavedScene saved = {.version = SAVED_SCENE_VERSION,
                        .mode = mode,
                        .choices = sim->choices,
                        .palette = palette,
                        .design = sim->document->design,
                        .puzzle = sim_puzzle(sim)};
    saved.choices.artwork = &sim->run->artwork;
    /* An artwork from an open pipe is temporary, so edits to it are saved on the blank page. */
    if (sim_artwork_is_from_open_pipe(sim))
        saved.choices.scene = mode_blank_scene(mode, /* fallback */ saved.choices.scene);
    for (int i = 0; i < mode->param_count; i++) {
        saved.choices.loaded_scene_params.is_set[i] = sim_is_param_changed(sim, i);
        saved.choices.loaded_scene_params.values[i] = sim_param_value(sim, i);
    }
    saved_scene_write(&saved, out);
}
