/* The view `cells` of a mass-spring lattice, for the modes cloth and pool: every node, the forces
 * on the inspected one, and its update rule. The components are the axes y, x and z. */
#ifndef SLOSH_KIT_MESH_CELLS_H
#define SLOSH_KIT_MESH_CELLS_H

#include "slosh/kit/mesh.h"

/* A lattice before its next substep, and a copy on which that substep has been tried. */
typedef struct {
    Mesh mesh;
    Lattice after; /* from lattice_copy_motion; its scratch arrays hold the substep's forces */
    SubstepPlan plan;
    bool has_pressure; /* the solver adds the pressure of cells to the springs' forces */
    Vec2 axes[3];      /* the picture's vectors for the lattice's x, y and z */
} MeshStep;

/* Fills in `step` for a mode's state. Returns false if the arena fails. */
typedef bool SubstepTrial(const void *state, Arena *arena, MeshStep *step);

void mesh_cells_draw(SubstepTrial *try_substep, const void *state, Picture *picture);
void mesh_cells_describe(SubstepTrial *try_substep, const void *state, Inspection inspection,
                         UpdateRule *rule);

#endif
