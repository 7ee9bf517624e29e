/* A figure is the session's picture as pixels, for a PNG file or a frame of a video. */
#ifndef SLOSH_APP_FIGURE_H
#define SLOSH_APP_FIGURE_H

#include "slosh/app/session.h"

/* A zeroed Figure is ready to use. Its size is fixed by the first figure_draw. */
typedef struct {
    Arena arena;
    Renderer *renderer;
    Bitmap bitmap;
    bool has_color_scale; /* the view that was last drawn has one */
} Figure;

typedef enum {
    LEGEND_NEVER,
    LEGEND_IF_ANY, /* the figure is taller if its view has a colour scale */
    LEGEND_ALWAYS, /* it is taller in any case, as the frames of a video must have one size */
} LegendRule;

bool figure_draw(Figure *figure, const Session *session, LegendRule legend, float opacity,
                 Error *error);
/* Appends the figure to `png` as a PNG file. */
bool figure_encode_png(const Figure *figure, Bytes *png, Error *error);
void figure_free(Figure *figure);

#endif
