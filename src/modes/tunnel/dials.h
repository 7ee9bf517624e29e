/* The instruments that are drawn over the flow. */
#ifndef SLOSH_MODES_TUNNEL_DIALS_H
#define SLOSH_MODES_TUNNEL_DIALS_H

#include "state.h"

/* Each is about as far from black as from white, so that it reads on either. */
enum {
    DIALS_DRAG = 0xe8305f,
    DIALS_LIFT = 0x009a44,
    DIALS_PRESSURE = 0x0087d7,
    DIALS_WARNING = 0xd75f00,
    DIALS_LABEL = 0x808080,
};

/* On a slow link they all have one colour. */
Paint dials_paint(const Picture *picture, uint32_t color);
/* From the cell that holds `at`. Returns the place after the text. */
Vec2 dials_print(Picture *picture, Vec2 at, uint32_t color, const char *format, ...) PRINTF_LIKE(4);

/* dials.c */
void dials_draw_arrows(const Tunnel *tunnel, Picture *picture);
void dials_draw_readings(const Tunnel *tunnel, Picture *picture);

/* graphs.c */
void graphs_draw_trace(const Tunnel *tunnel, Picture *picture);
void graphs_draw_polar(const Tunnel *tunnel, Picture *picture);

/* manometers.c */
void manometers_draw(const Tunnel *tunnel, Picture *picture);
/* The velocity across a duct at a few stations, and the end of the step's eddy. */
void manometers_draw_profiles(const Tunnel *tunnel, Picture *picture);

#endif
