/* The text that is drawn over the picture: the status line, toolbar, help, menu, parameter panel
 * and info box. */
#ifndef SLOSH_UI_OVERLAYS_H
#define SLOSH_UI_OVERLAYS_H

#include "slosh/ui/ui.h"

/* Draws the toolbar, the map, the keyboard cursor, the status line and any open overlay. */
void overlays_draw(const UiContext *ui, const Session *session);
/* Returns the action that a click on a cell would run. An Action is a handler and its argument, and
 * the handler is NULL if the click hits nothing. */
Action overlays_hit_test(const Session *session, int col, int row);
/* Whether a click on a cell would go to the interface, and not to the picture. */
bool overlays_cover_cell(const Session *session, int col, int row);
/* Whether an overlay takes every click while it is open. The parameter panel does not. */
bool overlays_is_modal(OverlayKind kind);
/* Whether an overlay stays open after a click that runs this action. Do not call it for the
 * parameter panel, which always stays open. */
bool overlays_stay_open_for(OverlayKind kind, Action action);

void status_draw(const UiContext *ui, const Session *session);
void toolbar_draw(const UiContext *ui, const Session *session);
/* Returns how many rows the toolbar covers at a column, which is 0 if it is hidden. In a puzzle
 * they are the rows of its bar. */
int toolbar_rows_at(const Session *session, int col);
void help_draw(const UiContext *ui, const Session *session);
void panel_draw(const UiContext *ui, const Session *session);
/* Returns the panel's rectangle, which is empty while the panel is closed. */
UiRect panel_rect(const Session *session);
void menu_draw(const UiContext *ui, const Session *session);
/* Each handle_event function returns whether its overlay consumed the event. */
bool help_handle_event(Session *session, const Event *event);
bool panel_handle_event(Session *session, const Event *event);
bool menu_handle_event(Session *session, const Event *event);
ActionHandler help_scroll; /* the argument is 1 for a page down, and -1 for a page up */
/* Whether an action is one of the menu's own, which closes the menu itself if it should. */
bool menu_owns_action(Action action);

/* The info box, which the key `i` shows. Its values are sampled only a few times a second, so that
 * they can be read. */
typedef struct InfoBox {
    double sample_time; /* when the values were sampled, in real seconds */
    const Mode *mode;
    double sim_time;                 /* simulated seconds since the scene began */
    double probes[MODE_MAX_ROWS];    /* the value of each of the mode's probes */
    bool probe_shown[MODE_MAX_ROWS]; /* whether each probe applies to the scene */
    double value_under_pointer; /* the view's quantity under the pointer; NAN if there is none */
    PointReport under_pointer;  /* all zero if the mode does not say */
    Box area_to_keep_visible;   /* what the box should not cover, in cells from the top left */
    UiRect free_area;           /* the part of the picture that nothing else covers */
    int corner;                 /* the corner of `free_area` that the box is in */
    TerminalStats stats;        /* about the terminal and the link */
    UiRect rect;                /* where it was last drawn */
    int first_probe_row;        /* of the screen */
} InfoBox;

void info_box_update(InfoBox *info, const Session *session, TerminalStats stats);
void info_box_draw(const UiContext *ui, InfoBox *info, const Picture *picture, Renderer *renderer);
/* Makes a click on a probe, in the box as it was last drawn, graph that probe. */
void info_box_add_click_areas(const UiContext *ui, const InfoBox *info);

#endif
