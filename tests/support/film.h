/* A mode drawn frame after frame, with no terminal. */
#ifndef SLOSH_TESTS_FILM_H
#define SLOSH_TESTS_FILM_H

#include "rig.h"
#include "slosh/renderer.h"

typedef struct {
    Sim *sim;
    Look look;
    Arena arena;
    Renderer *renderer;
    const Picture *picture;
    Cells cells;
} Film;

/* Takes the sim over. */
Film film_open(Sim *sim, Depth depth);
void film_close(Film *film);
/* Draws the present state. */
Cells film_draw(Film *film, Style style);
/* Runs a thirtieth of a second, and draws in the view's own style. */
Cells film_next(Film *film);
/* The mean Oklab distance of block cells' halves from the colours that the last frame wanted. */
double film_error(const Film *film, Cells shown);

#endif
