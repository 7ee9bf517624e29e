/* A fluid that obeys the Navier-Stokes momentum equation under a pressure imposed from outside. */
#ifndef SLOSH_PRESSED_H
#define SLOSH_PRESSED_H

#include "slosh/detour.h"

typedef struct {
    float viscosity, density, damping;
} PressedFluid;

typedef struct {
    float spacing; /* between nodes */
    Grid u, v, pressure;
    Grid open; /* 1 in the fluid, 0 in a wall */
    Grid next_u, next_v;
    Detour detour;
    float fastest; /* the greatest |u| + |v| */
} Pressed;

/* At rest, with no walls but the edges. Check arena->failed. */
Pressed pressed_create(Arena *arena, Size size, float spacing);
/* Stretches the motion of `from` over `to`. */
void pressed_resample(Pressed *to, const Pressed *from);
/* `walls` has a byte a node, bottom row first, which is nonzero in a wall. */
void pressed_set_walls(Pressed *pressed, const uint8_t *walls);

/* Fills `shape` with exp(-distance / radius), where the distance from `at` goes round walls. */
void pressed_falloff(Pressed *pressed, Vec2 at, float radius, Grid shape);
void pressed_add_pressure(Pressed *pressed, Grid shape, float peak);

/* Returns the number of steps that it took. */
int pressed_advance(Pressed *pressed, PressedFluid fluid, float seconds);
void pressed_stop(Pressed *pressed);

float pressed_max_speed(const Pressed *pressed);
/* The integral of speed squared over two. */
double pressed_kinetic(const Pressed *pressed);

#endif
