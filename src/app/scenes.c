#include "scenes.h"

#include "choices.h"
#include "feed.h"
#include "slosh/saved.h"
#include "slosh/scenefile.h"
#include "slosh/textfile.h"
#include "store.h"

#include <string.h>

static int index_of(const Mode *mode)
{
    int index = 0;
    while (mode_at(index) != mode)
        index++;
    return index;
}

bool scenes_open_saved(Settings *settings, int index, const char *path, const char *text,
                       Error *error)
{
    const bool any_mode = index == settings->mode && !settings->mode_is_named;
    Saved saved;
    if (!saved_parse(&saved, &settings->arena, text, any_mode ? NULL : mode_at(index), error))
        return error_prefix(error, "%.200s:", textfile_name(path));
    ModeSettings *chosen = &settings->modes[index_of(saved.mode)];
    chosen->scene_path = path;
    chosen->choices = saved.choices;
    if (settings->seed_is_set)
        saved.opening->seed = settings->seed;
    if (any_mode) {
        settings->mode = index_of(saved.mode);
        settings->mode_is_named = true;
    }
    chosen->palette_text = saved.palette ? saved.palette : chosen->palette_text;
    return !saved.palette || palette_parse(&chosen->palette, saved.palette, error);
}

/* The text of a FILE.slosh that has lost its first line, or all but the start of it; else NULL. */
static const char *damaged_text(Settings *settings, const char *path)
{
    static const char header[] = "slosh scene ";
    const char *suffix = strrchr(path, '.');
    Error ignored;
    const char *text = suffix && strcmp(suffix, ".slosh") == 0
                           ? textfile_read(&settings->arena, path, &ignored)
                           : NULL;
    const bool damaged =
        text && (strstr(text, header) || strncmp(text, header, strcspn(text, "\n")) == 0 ||
                 strstr(text, "\nend\n"));
    return damaged && text[0] != '\n' ? text : NULL;
}

/* If it is to be followed, the file's drawing is the feed's, which changes. */
static bool open_pipe(Settings *settings, SceneFile *file, SceneOptions options, Error *error)
{
    const char *path = settings->modes[settings->mode].scene_path;
    Feed *feed = settings->feed = ARENA_NEW(&settings->arena, Feed, 1);
    if (!feed)
        return error_memory(error);
    if (!feed_open(feed, path, options, error))
        return false;
    *file = feed->whole;
    feed->whole = (SceneFile){0};
    feed->edition = 0;
    file->drawing = &feed->drawing;
    return true;
}

static bool read_scene(Settings *settings, int index, Error *error)
{
    const Mode *mode = mode_at(index);
    ModeSettings *chosen = &settings->modes[index];
    const SceneOptions options = {settings->walls, settings->encoding};
    SceneFile file = {0};
    const bool piped = pipe_is(chosen->scene_path);
    if (piped && settings->task == TASK_PLAY && index == settings->mode && mode->file_scene &&
                !settings->feed
            ? !open_pipe(settings, &file, options, error)
            : !scenefile_load(&file, &settings->arena, chosen->scene_path, options, error))
        return false;
    const char *saved =
        file.saved || piped ? file.saved : damaged_text(settings, chosen->scene_path);
    if (saved) {
        const char *path = chosen->scene_path;
        chosen->scene_path = NULL;
        chosen->choices.scene = 0;
        return scenes_open_saved(settings, index, path, saved, error);
    }
    if (!mode->file_scene)
        return choices_refuse_file(mode, error);
    if (file.notice[0])
        choices_warn(settings, "%s", file.notice);
    chosen->choices.drawing = file.drawing;
    return !mode->check_drawing || mode->check_drawing(file.drawing, error) ||
           error_prefix(error, "%.200s: ", textfile_name(chosen->scene_path));
}

static bool find_kept(Settings *settings, Error *error)
{
    Kept kept;
    if (!store_find(&kept, &settings->arena, settings->mode_is_named ? settings->mode : -1, error))
        return false;
    for (int i = 0; i < mode_count(); i++)
        settings->modes[i].scene_path =
            kept.paths[i] ? kept.paths[i] : settings->modes[i].scene_path;
    settings->mode = kept.newest;
    settings->mode_is_named = true;
    return true;
}

/* The first mode's drawing is also offered, among their scenes, to the others that take it. */
static void share_drawing(Settings *settings)
{
    const ModeSettings *first = &settings->modes[settings->mode];
    const Drawing *drawing = first->choices.drawing;
    for (int i = 0; drawing && i < mode_count(); i++) {
        const Mode *mode = mode_at(i);
        Error ignored;
        if (mode->file_scene && !settings->modes[i].scene_path &&
            (!mode->check_drawing || mode->check_drawing(drawing, &ignored))) {
            settings->modes[i].scene_path = first->scene_path;
            settings->modes[i].choices.drawing = drawing;
        }
    }
}

bool scenes_read(Settings *settings, Error *error)
{
    if (settings->resume && !find_kept(settings, error))
        return false;
    const int first = settings->mode;
    for (int i = 0; i < mode_count(); i++) {
        const int index = (first + i) % mode_count();
        const ModeSettings *chosen = &settings->modes[index];
        if (chosen->scene_path && !chosen->choices.opening && !read_scene(settings, index, error))
            return false;
    }
    share_drawing(settings);
    return true;
}

void scenes_mention_input(Settings *settings)
{
    const Mode *mode = mode_at(settings->mode);
    const char *script = settings->script_path;
    if (mode->file_scene && !settings->modes[settings->mode].scene_path &&
        !(script && (strcmp(script, "-") == 0 || pipe_is(script))) &&
        pipe_is_on_input(settings->task == TASK_PLAY))
        choices_warn(settings, "piped text is not read unless you add -, as in 'slosh %s -'",
                     mode->name);
}
