/* The state of play: the running modes and all that keys can change. It knows no terminal, so
 * live play and --print share it. */
#ifndef SLOSH_APP_PLAYER_H
#define SLOSH_APP_PLAYER_H

#include "script.h"
#include "settings.h"

typedef enum { OVERLAY_NONE, OVERLAY_HELP, OVERLAY_PANEL } Overlay;

typedef struct {
    bool shown, holding;
    int col, row;
} Cursor;

/* Must not move once open. */
typedef struct {
    const Settings *settings;
    Size screen;
    Window window; /* the screen without the status line */

    int mode;
    Sim sims[MODE_LIMIT];                /* each is opened on its first visit */
    const Palette *palettes[MODE_LIMIT]; /* NULL for the view's own */
    bool tuned[MODE_LIMIT];              /* in the panel */
    int style;
    double speed;
    bool paused, autopilot, quit;

    double clock; /* simulated seconds, over all modes */
    double now;   /* the caller's clock, for notices */
    Script script;
    int next_cue;
    double scene_began; /* on the clock, for --cycle */
    bool cycled;        /* into this scene, so it fades in */

    Overlay overlay;
    bool info;
    int overlay_row; /* the panel's selection, or the first line of help in view */
    bool sliding;    /* the button went down in the panel */
    Cursor cursor;
    Vec2 pointer; /* where it was last, from 0 to 1 across the picture */
    char notice[120];
    double notice_until;
    bool notice_has_brush;
    bool wants_redraw; /* of the whole terminal */
} Player;

bool player_open(Player *player, const Settings *settings, Script script, Size screen,
                 float cell_shape, Error *error);
void player_close(Player *player);
/* If a mode cannot follow, it runs on as it was, and is shown to fit. */
void player_resize(Player *player, Size screen, float cell_shape);

void player_event(Player *player, const Event *event);
/* Plays the script's cues that are due, and one tick unless paused. */
void player_tick(Player *player);
bool player_has_cues(const Player *player);
/* Simulated seconds until a tick would change something: 0 in motion, INFINITY for never. */
double player_rest(const Player *player);

/* These say why in a notice when they fail. */
bool player_switch_mode(Player *player, int mode);
bool player_start_scene(Player *player, int scene);
/* The scene so many places on, counting the user's drawing as one. */
int player_scene_after(const Player *player, int steps);
void player_notify(Player *player, const char *format, ...) PRINTF_LIKE(2);
/* A press, move or release at a cell. */
void player_point(Player *player, const Event *event);

static inline Sim *player_sim(Player *player)
{
    return &player->sims[player->mode];
}

static inline const Sim *player_seen(const Player *player)
{
    return &player->sims[player->mode];
}

const char *player_scene_name(const Player *player);
/* Starts and paints the current view. */
Picture *player_paint(const Player *player, Renderer *renderer, Look look);

#endif
