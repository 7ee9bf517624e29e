/* The text over the picture: status line, help, panel and figures. */
#ifndef SLOSH_APP_OVERLAYS_H
#define SLOSH_APP_OVERLAYS_H

#include "player.h"

/* The screen, with pens and characters that this terminal can show on its background. */
typedef struct {
    Cells cells;
    Pen text, strong, dim, accent;
    bool unicode;
} Sheet;

/* A rectangle of cells, from its top left. */
typedef struct {
    int col, row, width, height;
} Frame;

Sheet sheet_make(Cells cells, Look look);
/* Writes text, stopping before column `end`, and returns the column after it. */
int sheet_print(const Sheet *sheet, int col, int row, int end, Pen pen, const char *format, ...)
    PRINTF_LIKE(6);
/* How much of the text goes on a line, breaking between words. */
int sheet_line_length(const char *text, int width);
/* A blank box with a border and a title. */
void sheet_box(const Sheet *sheet, Frame frame, const char *title);

void status_draw(const Sheet *sheet, const Player *player);
void help_draw(const Sheet *sheet, const Player *player);
void panel_draw(const Sheet *sheet, const Player *player);
/* These say whether the overlay took the event for itself. */
bool help_event(Player *player, const Event *event);
bool panel_event(Player *player, const Event *event);

enum { INFO_MOST_PROBES = 16 };

/* The figures that `i` shows, kept for a moment so that they can be read. */
typedef struct {
    double taken; /* on the player's `now` */
    const Mode *mode;
    double time, probes[INFO_MOST_PROBES];
    LinkFigures link;
} Info;

void info_update(Info *info, const Player *player, LinkFigures link);
void info_draw(const Sheet *sheet, const Info *info, const Picture *picture, Renderer *renderer);

#endif
