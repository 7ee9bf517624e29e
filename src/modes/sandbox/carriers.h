/* A carrier is the smallest piece of the sandbox mode's matter: a texel of a body, a particle of
 * liquid, a grain, a node of a rope or a segment of a plant. Heat and reactions work on carriers,
 * whichever solver moves them. Lengths are in cells. */
#ifndef SLOSH_MODES_SANDBOX_CARRIERS_H
#define SLOSH_MODES_SANDBOX_CARRIERS_H

#include "state.h"

#include "slosh/base/cpu.h"

#define TEXEL_AREA (RIGID_TEXEL_SIZE * RIGID_TEXEL_SIZE)
#define PARTICLE_AREA (1.0f / FLIP_PARTICLES_PER_CELL)
#define ALL_MATERIALS (~(MaterialSet)1) /* all but MATERIAL_NONE */

typedef enum {
    CARRIER_TEXEL,
    CARRIER_PARTICLE,
    CARRIER_RESTING_GRAIN,
    CARRIER_LOOSE_GRAIN,
    CARRIER_ROPE_NODE,
    CARRIER_PLANT_SEGMENT,
} CarrierKind;

/* The pointers lead into a solver, and last until it next adds, removes or moves anything. */
typedef struct {
    CarrierKind kind;
    int index;         /* of its body, particle, cell or loose grain */
    uint8_t *material; /* NULL if there is no carrier */
    float *enthalpy;   /* NULL for ropes and plants, which are too thin to store heat */
    uint8_t *progress; /* of its reaction, from 0 to 255; NULL if it keeps none */
    Texel *texel;
    Vec2 position;
    float area;
} Carrier;

typedef void CarrierVisitor(void *context, const Carrier *carrier);

static inline Carrier texel_carrier(int body, Texel *texel, Vec2 position)
{
    return (Carrier){.kind = CARRIER_TEXEL,
                     .index = body,
                     .material = &texel->material,
                     .enthalpy = &texel->user_value,
                     .progress = &texel->user_state[TEXEL_REACTION_PROGRESS],
                     .texel = texel,
                     .position = position,
                     .area = TEXEL_AREA};
}

static inline Carrier particle_carrier(const Flip *flip, int index)
{
    Particle *particle = &flip->particles[index];
    return (Carrier){.kind = CARRIER_PARTICLE,
                     .index = index,
                     .material = &particle->kind,
                     .enthalpy = &particle->user_value,
                     .position = particle->position,
                     .area = PARTICLE_AREA};
}

static inline Carrier resting_grain_carrier(const Sand *sand, int x, int y)
{
    const int cell = y * sand->size.w + x;
    return (Carrier){.kind = CARRIER_RESTING_GRAIN,
                     .index = cell,
                     .material = &sand->resting_grain_kinds[cell],
                     .enthalpy = &sand->resting_user_values[cell],
                     .position = sandbox_cell_centre(x, y),
                     .area = 1};
}

static inline Carrier loose_grain_carrier(const Sand *sand, int index)
{
    Grain *grain = &sand->loose_grains[index];
    return (Carrier){.kind = CARRIER_LOOSE_GRAIN,
                     .index = index,
                     .material = &grain->kind,
                     .enthalpy = &grain->user_value,
                     .position = grain->position,
                     .area = 1};
}

static inline float carrier_mass(const Carrier *carrier)
{
    return carrier->area * sandbox_materials[*carrier->material].density;
}

/* The functions that visit carriers are inlined, and the visitor with them, since a world has tens
 * of thousands. */
ALWAYS_INLINE static inline void carriers_visit_body(const Rigid *rigid, int index,
                                                     MaterialSet materials, CarrierVisitor *visit,
                                                     void *context)
{
    const RigidBody *body = &rigid->bodies[index];
    const Vec2 step = vec2_scale(body->pose.rotation, RIGID_TEXEL_SIZE);
    for (int y = 0; y < body->raster_size.h; y++) {
        const Vec2 start = rigid_local_to_tank(body, rigid_texel_centre(body, 0, y));
        Texel *row = body->texels + y * body->raster_size.w;
        for (int x = 0; x < body->raster_size.w; x++) {
            if (materials & material_bit(row[x].material)) {
                const Carrier carrier = texel_carrier(index, &row[x], vec2_mul_add(start, step, x));
                visit(context, &carrier);
            }
        }
    }
}

/* Visits the carriers of these materials that store heat. The set must not hold MATERIAL_NONE. */
ALWAYS_INLINE static inline void carriers_visit(const Sandbox *sandbox, MaterialSet materials,
                                                CarrierVisitor *visit, void *context)
{
    const Flip *flip = &sandbox->flip;
    const Sand *sand = &sandbox->sand;
    for (int i = 0; i < flip->rigid->body_slots; i++)
        if (flip->rigid->bodies[i].material_bits & materials)
            carriers_visit_body(flip->rigid, i, materials, visit, context);
    for (int i = 0; i < flip->particle_count; i++) {
        if (materials & material_bit(flip->particles[i].kind)) {
            const Carrier carrier = particle_carrier(flip, i);
            visit(context, &carrier);
        }
    }
    for (int y = 0; y < sand->size.h && sand->resting_count > 0; y++) {
        for (int x = 0; x < sand->size.w; x++) {
            if (materials & material_bit(sand->resting_grain_kinds[y * sand->size.w + x])) {
                const Carrier carrier = resting_grain_carrier(sand, x, y);
                visit(context, &carrier);
            }
        }
    }
    for (int i = 0; i < sand->loose_count; i++) {
        if (materials & material_bit(sand->loose_grains[i].kind)) {
            const Carrier carrier = loose_grain_carrier(sand, i);
            visit(context, &carrier);
        }
    }
}

/* carriers.c */
/* Visits the ropes' nodes and the plants' segments of these materials. */
void carriers_visit_thin(Sandbox *sandbox, MaterialSet materials, CarrierVisitor *visit,
                         void *context);
/* Returns the texel, resting grain or particle at a point. It finds particles through
 * Thermal.particle_indices, so it may be called only during an update of the temperatures. */
Carrier carrier_at(const Sandbox *sandbox, Vec2 point);
Vec2 carrier_velocity(const Sandbox *sandbox, const Carrier *carrier);
/* Takes a carrier out of the world. Its place in the solver is freed by carriers_remove_spent. */
void carrier_remove(Sandbox *sandbox, const Carrier *carrier);
void carriers_remove_spent(Sandbox *sandbox);

#endif
