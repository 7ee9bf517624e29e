/* The tunnel mode's instruments, which are drawn over the flow. */
#ifndef SLOSH_MODES_TUNNEL_INSTRUMENTS_H
#define SLOSH_MODES_TUNNEL_INSTRUMENTS_H

#include "state.h"

/* Colours, as 0xRRGGBB. Each is about as far from black as from white, so that it can be read on
 * either background. Drag and lift also differ to colour-blind viewers, and their curves are
 * labelled. */
enum {
    TUNNEL_DRAG_COLOR = 0xe8305f,
    TUNNEL_LIFT_COLOR = 0x0087ff,
    TUNNEL_PRESSURE_COLOR = 0x0087d7,
    TUNNEL_WARNING_COLOR = 0xd75f00,
    TUNNEL_LABEL_COLOR = 0x808080,
};

enum { SHOW_READINGS = 1, SHOW_GRAPH = 2 }; /* values of the parameter `gauges` */

/* Returns the paint for `color`. On a slow link all instruments are grey, since every change of
 * colour costs bytes. */
Paint tunnel_instrument_paint(const Picture *picture, uint32_t color);
/* Prints text starting in the character cell that contains `position`, and returns the position
 * after it. */
Vec2 tunnel_print_label(Picture *picture, Vec2 position, uint32_t color, const char *format, ...)
    PRINTF_LIKE(4);

/* instruments.c: arrows for the drag and lift on the object under test, and a line of numbers such
 * as the Reynolds number. */
void tunnel_draw_force_arrows(const Tunnel *tunnel, Picture *picture);
void tunnel_draw_readings(const Tunnel *tunnel, Picture *picture);

/* manometers.c: the instruments of a duct. Manometers are tubes whose water level shows the
 * pressure. */
void tunnel_draw_manometers(const Tunnel *tunnel, Picture *picture);
void tunnel_draw_velocity_profiles(const Tunnel *tunnel, Picture *picture);

/* recirculation.c, for the scene of a duct whose floor drops in a step: the recirculation bubble
 * behind the step, and the point where the flow reattaches to the floor. */
void tunnel_draw_recirculation(const Tunnel *tunnel, Picture *picture);
float tunnel_reattachment_x(const Tunnel *tunnel);
void tunnel_mark_reattachment(const Tunnel *tunnel, Picture *picture);

#endif
