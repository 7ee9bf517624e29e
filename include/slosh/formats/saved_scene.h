/* Reads and writes saved scenes, in the text format that slosh(5) describes. */
#ifndef SLOSH_FORMATS_SAVED_SCENE_H
#define SLOSH_FORMATS_SAVED_SCENE_H

#include "slosh/base/bytes.h"
#include "slosh/mode.h"

enum { SAVED_SCENE_VERSION = 2 };

typedef struct {
    int version; /* in version 1 the design has only strokes, which the caller must convert */
    const Mode *mode;
    ModeChoices choices; /* the scene, view, parameter values and any artwork */
    const char *palette; /* in the syntax of --palette; NULL for the view's default */
    Design design;
    const Puzzle *puzzle; /* NULL unless it is one */
} SavedScene;

/* How the reader finds the mode that a file names. */
typedef struct {
    const Mode *required_mode;                           /* the only mode allowed, or NULL */
    const Mode *(*find)(const char *name, Error *error); /* used if `required_mode` is NULL */
} ModeLookup;

/* `text` must be decoded to UTF-8 already, as by textfile_decode. An error message starts with the
 * line number. */
bool saved_scene_read(SavedScene *saved, Arena *arena, const char *text, ModeLookup lookup,
                      Error *error);
/* Appends the text to `out`. The caller must check out->failed. */
void saved_scene_write(const SavedScene *saved, Bytes *out);

/* Returns the aspect ratio of a window whose cells are twice as tall as wide. A saved scene need
 * not state its aspect ratio if it is this one. */
static inline float saved_scene_default_aspect(Size window)
{
    return window.w / (2.0f * window.h);
}

#endif
