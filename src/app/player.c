#include "player.h"

#include "slosh/saved.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const double NOTICE_SECONDS = 1.5, READING_PACE = 18; /* characters a second */

void player_notify(Player *player, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(player->notice, sizeof player->notice, format, arguments);
    va_end(arguments);
    player->notice_until =
        player->now + fmax(NOTICE_SECONDS, (double)strlen(player->notice) / READING_PACE);
    player->notice_has_brush = false;
}

bool player_report(Player *player, const Error *error)
{
    player_notify(player, "%s", error->text);
    return false;
}

static void take_screen(Player *player, Size screen, float cell_shape)
{
    const bool status = player->settings->status && screen.h > 2;
    const Size cells = {screen.w, screen.h - status};
    player->screen = screen;
    player->window = (Window){cells, cells.w * cell_shape / cells.h};
    player->cursor.col = min_int(player->cursor.col, cells.w - 1);
    player->cursor.row = min_int(player->cursor.row, cells.h - 1);
}

static bool ready_mode(Player *player, int mode, Error *error)
{
    Sim *sim = &player->sims[mode];
    if (sim->state)
        return sim_resize(sim, player->window, error);
    /* A mode that --cycle has closed remembers what was chosen for it. */
    const Choices choices = sim->mode ? sim->choices : player->settings->modes[mode].choices;
    const int revisions = sim->revisions; /* which name its work on the shelf */
    const bool opened =
        sim_open(sim, mode_at(mode), &choices, player->window, player->settings->seed, error);
    sim->revisions = revisions;
    return opened;
}

bool player_open(Player *player, const Settings *settings, Script script, Size screen,
                 float cell_shape, Error *error)
{
    *player = (Player){.settings = settings,
                       .mode = settings->mode,
                       .style = settings->style,
                       .speed = settings->speed,
                       .autopilot = settings->autopilot,
                       .script = script,
                       .pointer = {0.5f, 0.5f}};
    for (int i = 0; i < mode_count(); i++)
        if (settings->modes[i].palette_text)
            player->palettes[i] = &settings->modes[i].palette;
    take_screen(player, screen, cell_shape);
    if (!ready_mode(player, player->mode, error))
        return false;
    player_sim(player)->autopilot = player->autopilot;
    return true;
}

void player_close(Player *player)
{
    for (int i = 0; i < MODE_LIMIT; i++)
        sim_close(&player->sims[i]);
    shelf_free(&player->shelf);
}

void player_resize(Player *player, Size screen, float cell_shape)
{
    Error error;
    take_screen(player, screen, cell_shape);
    if (!ready_mode(player, player->mode, &error))
        player_report(player, &error);
    player->cursor.holding &= player_sim(player)->held;
}

static void begin_afresh(Player *player)
{
    player->cursor.holding = false;
    player->scene_began = player->clock;
    player->cycled = false;
}

bool player_switch_mode(Player *player, int mode)
{
    Error error;
    if (!ready_mode(player, mode, &error))
        return player_report(player, &error);
    sim_release(player_sim(player));
    if (mode != player->mode) {
        player->overlay = (Overlay){player->overlay.kind, .scripted = player->overlay.scripted};
        player->notice_until = 0;
    }
    player->mode = mode;
    player_sim(player)->autopilot = player->autopilot;
    begin_afresh(player);
    return true;
}

bool player_start_scene(Player *player, int scene)
{
    Error error;
    player_shelve(player, player->mode);
    if (!sim_start(player_sim(player), scene, &error))
        return player_report(player, &error);
    begin_afresh(player);
    return true;
}

bool player_clear(Player *player)
{
    Error error;
    player_shelve(player, player->mode);
    if (!sim_clear(player_sim(player), &error))
        return player_report(player, &error);
    begin_afresh(player);
    return true;
}

int player_scene_after(const Player *player, int steps)
{
    const Sim *sim = player_seen(player);
    const int first = sim->choices.drawing ? SCENE_FILE : 0, count = sim->mode->scene_count - first;
    return first + (sim->choices.scene - first + steps + count) % count;
}

const char *player_scene_name(const Player *player, int scene)
{
    if (scene != SCENE_FILE)
        return player_seen(player)->mode->scenes[scene].name;
    const char *path = player->settings->modes[player->mode].scene_path,
               *slash = strrchr(path, '/');
    return strcmp(path, "-") == 0 ? "(piped)" : slash ? slash + 1 : path;
}

static void shelve(Player *player, int mode, bool outlived)
{
    Shelved work = {mode, player->sims[mode].work->revision, outlived};
    player_write(player, mode, &work.text);
    shelf_put(&player->shelf, work);
}

void player_point_at(Player *player, const Event *event, Vec2 at)
{
    Sim *sim = player_sim(player);
    if (event->kind == EVENT_PRESS && sim_builds_on_ruins(sim, event->right))
        shelve(player, player->mode, true);
    if (event->kind == EVENT_PRESS)
        sim_press(sim, at, event->right);
    else if (event->kind == EVENT_MOVE)
        sim_move(sim, at);
    else
        sim_release(sim);
}

void player_hover(Player *player, const Event *event)
{
    const Size cells = player->window.cells;
    player->pointer = vec2((event->col + 0.5f) / cells.w, 1 - (event->row + 0.5f) / cells.h);
}

void player_point(Player *player, const Event *event)
{
    player_hover(player, event);
    const Box shown = picture_fit(player->window, sim_world(player_sim(player)));
    player_point_at(player, event, box_point(shown, player->pointer));
}

void player_write(const Player *player, int mode, Bytes *out)
{
    const ModeSettings *given = &player->settings->modes[mode];
    const Palette *palette = player->palettes[mode];
    saved_write(&player->sims[mode],
                palette == &given->palette ? given->palette_text
                : palette                  ? palette->name
                                           : NULL,
                out);
}

void player_shelve(Player *player, int mode)
{
    Sim *sim = &player->sims[mode];
    sim_release(sim);
    if (sim_is_unsaved(sim))
        shelve(player, mode, false);
}

void player_trim_undo(Player *player)
{
    size_t room = SIM_UNDO_BYTES;
    for (int i = 0; i < mode_count(); i++) {
        Sim *sim = &player->sims[(player->mode + i) % mode_count()];
        sim_forget(sim, room);
        room -= sim_undo_bytes(sim);
    }
}

bool player_has_cues(const Player *player)
{
    return player->next_cue < player->script.count;
}

double player_rest(const Player *player)
{
    if (player_has_cues(player))
        return 0;
    if (player->paused)
        return INFINITY;
    return player->settings->cycle > 0 ? 0 : sim_rest(player_seen(player));
}

Picture *player_paint(const Player *player, Renderer *renderer, Look look)
{
    const Sim *sim = player_seen(player);
    const View *view = &sim->mode->views[sim->choices.view];
    const Palette *palette =
        renderer_choose_palette(&look, player->palettes[player->mode], sim_palette(sim));
    look.on_black = player->settings->on_black;
    look.still = player_rest(player) > 0;
    if (look.still) /* a still picture has time to arrive whole */
        look.starved = look.thrifty = false;
    Picture *picture = renderer_begin(
        renderer, look, player->style == STYLE_AUTO ? view->style : (Style)player->style, palette,
        sim_world(sim));
    picture->range = player->settings->modes[player->mode].range;
    picture->bare = player->settings->screensaver;
    view->draw(sim->state, picture);
    return picture;
}
