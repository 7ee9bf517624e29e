/* The preview in the dialog for opening a file: a small picture of a saved scene at its start. The
 * picture is cached until the file, the preview's size or the terminal changes. A function that
 * fails sets preview->error, which is shown in place of the picture.
 *
 * A scene's `choices` are what its mode is opened with, such as its view, its parameters and the
 * size of its solver's grid (requested_grid). A Window is a size in cells and an aspect ratio. */
#include "slosh/ui/dialogs.h"

#include "slosh/app/saved_file.h"

#include <string.h>

enum { MAX_GRID_CELLS = 300 * 300 }; /* a larger solver grid takes too long to build */
enum { WARM_UP_TICKS = 20 };         /* lets painted fuel catch fire */
enum { PREVIEW_SEED = 1 };           /* for the simulation's random numbers */
static const float FULL_OPACITY = 1;

void preview_free(Preview *preview)
{
    arena_free(&preview->arena);
    *preview = (Preview){0};
}

static bool paint_scene(Preview *preview, Arena *arena, const LoadedScene *scene,
                        const Session *session, Window window, RenderOptions render_options)
{
    Sim sim;
    Palette palette;
    Renderer *renderer = renderer_create(arena, window);
    if (!renderer)
        return error_out_of_memory(&preview->error);
    if (scene->palette && !palette_parse(&palette, scene->palette, &preview->error))
        return false;
    const bool opened =
        sim_open(&sim, scene->mode, &scene->choices, window, PREVIEW_SEED, &preview->error);
    if (opened) {
        /* A mode that builds bodies or liquid shows them where they start, before they fall. */
        const int ticks = scene->mode->design_rules.build ? 0 : WARM_UP_TICKS;
        for (int i = 0; i < ticks; i++)
            sim_tick(&sim);
        /* The preview is one still frame, so it has full detail and colour even on a slow link. */
        render_options.is_still = true;
        render_options.slow_link = render_options.limit_to_256_colors = false;
        const PaintOptions options = {.palette = scene->palette ? &palette : NULL,
                                      .glyph_style = session->glyph_style,
                                      .hide_gauges = true};
        session_paint_sim(&sim, renderer, render_options, options);
        renderer_to_cells(renderer, FULL_OPACITY, preview->cells);
    }
    sim_close(&sim);
    return opened;
}

static bool render_file(Preview *preview, const char *path, const Session *session, Size size,
                        RenderOptions render_options)
{
    const Window full = session->picture_window;
    const float cell_aspect = full.aspect * full.cells.h / full.cells.w; /* width over height */
    const Window window = {.cells = size, .aspect = cell_aspect * size.w / size.h};
    preview->cells = cells_create(&preview->arena, size);
    if (preview->arena.failed)
        return error_out_of_memory(&preview->error);
    Arena arena = {0};
    const LoadedScene *scene = saved_file_read(&arena, path, &preview->error);
    bool painted = scene != NULL;
    if (scene && scene->choices.requested_grid.w * scene->choices.requested_grid.h > MAX_GRID_CELLS)
        painted = error_bad_input(&preview->error, "its grid is too large for a preview");
    painted = painted && paint_scene(preview, &arena, scene, session, window, render_options);
    arena_free(&arena);
    return painted;
}

static uint64_t compute_cache_key(const StoredFile *file, UiRect rect, RenderOptions render_options)
{
    const long long numbers[] = {file->modified.tv_sec,
                                 file->modified.tv_nsec,
                                 rect.width,
                                 rect.height,
                                 render_options.depth,
                                 render_options.charset,
                                 render_options.background,
                                 render_options.has_sextants};
    return bytes_hash(bytes_hash(0, numbers, sizeof numbers), file->path, strlen(file->path));
}

void preview_draw(Preview *preview, const UiContext *ui, const Session *session,
                  RenderOptions render_options)
{
    const StoredFile *file = open_dialog_selected_file(session);
    const UiRect rect = open_dialog_preview_rect(session);
    if (!file || rect.width <= 0 || rect.row + rect.height > ui->cells.size.h)
        return;
    const uint64_t key = compute_cache_key(file, rect, render_options);
    if (key != preview->cache_key) {
        preview_free(preview);
        preview->cache_key = key;
        if (render_file(preview, file->path, session, (Size){rect.width, rect.height},
                        render_options))
            preview->error.status = STATUS_OK;
    }
    if (preview->error.status != STATUS_OK) {
        /* Skip the path and line number, since the dialog already shows the file's name. */
        const char *text = preview->error.text;
        const size_t path_length = strlen(file->path);
        if (strncmp(text, file->path, path_length) == 0)
            text += path_length + strspn(text + path_length, ":0123456789 ");
        ui_draw_paragraph(ui, rect, ui->plain_pen, text);
        return;
    }
    for (int row = 0; row < rect.height; row++)
        memcpy(cells_row(ui->cells, rect.row + row) + rect.col, cells_row(preview->cells, row),
               (size_t)rect.width * sizeof(Cell));
}
