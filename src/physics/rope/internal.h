/* What the files of the rope solver share. motion.c describes the method. */
#ifndef SLOSH_PHYSICS_ROPE_INTERNAL_H
#define SLOSH_PHYSICS_ROPE_INTERNAL_H

#include "slosh/physics/rope.h"

/* The surface of a wall or a body that is nearest to a point. */
typedef struct {
    int body;       /* an index into Rigid.bodies, or RIGID_NONE for a wall */
    float distance; /* signed, in cells; negative inside */
    Vec2 normal;    /* points out of the surface */
} NearestSurface;

/* Finds the nearest surface, ignoring the tank's sides. If nothing lies within max_distance, the
 * result's distance is at least max_distance. The body `except` is ignored. */
NearestSurface rope_nearest_surface(const Rigid *rigid, Vec2 point, float max_distance, int except);

static inline void rope_set_node(const Lattice *nodes, int node, Vec2 position, Vec2 velocity)
{
    vec3_array_set(nodes->position, node, (Vec3){position.x, position.y, 0});
    vec3_array_set(nodes->velocity, node, (Vec3){velocity.x, velocity.y, 0});
}

/* Returns where a tied end of a rope is held, in the tank's coordinates. Its anchor is in its
 * body's frame, or already in the tank's if it is tied to no body. */
static inline Vec2 rope_tie_position(const Rigid *rigid, RopeEnd tie)
{
    return tie.body == RIGID_NONE ? tie.anchor
                                  : rigid_local_to_tank(&rigid->bodies[tie.body], tie.anchor);
}

#endif
