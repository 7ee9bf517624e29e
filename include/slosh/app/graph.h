/* What the current mode's graph shows: one of its probes against time, or the scene's own graph. */
#ifndef SLOSH_APP_GRAPH_H
#define SLOSH_APP_GRAPH_H

#include "slosh/app/session.h"

enum { GRAPH_SPAN_COUNT = 4 };

/* Whether the scene has a graph of its own, such as the wing's lift against its angle. */
bool graph_scene_has_own(const Sim *sim);
/* Returns the index of the probe that the graph is of, or GRAPH_OF_SCENE for the scene's own. */
int graph_quantity(const Session *session);
/* Returns the length of the time axis of a probe's graph. */
int graph_span_seconds(const Session *session);
/* Adds the graphed probe's present value to its trace. Call it after each tick and each input. */
void graph_record(Session *session);
/* Fills in a zeroed Plot. */
void graph_describe(const Session *session, Plot *plot);

#endif
