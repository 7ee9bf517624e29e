/* What stands in for the flow that the grid cannot resolve. None of it predicts a real figure.
 *
 * A laminar boundary layer is about 5 size / sqrt(Re) thick. Once that is under two cells and a
 * half, the air begins to slide along the model, with the skin friction of a turbulent plate. A
 * streamlined body's layer also mixes with the stream, which keeps it attached; on a brick, that
 * would hold the flow even round the corners. Past an angle that is set by a wing's thickness, the
 * layer is made to part from the lee side, first at the tail: left to itself it would part where
 * the nose happened to lie among the cells. An eddy viscosity then wears down the vortices, which
 * in two dimensions would lift more than the attached flow did. All of it grows from nothing with
 * Re. */
#include "state.h"

static const float CELLS_A_LAYER = 2.5f, LAMINAR_THICKNESS = 5;
static const float NEVER_RESOLVED = 5000; /* past this, real flow has three dimensions */
static const float TURBULENT = 100000;    /* where the model has its full strength */
/* Cells from the middle of a thin part to its skin, for it to be airtight. */
static const float THINNEST_STICKING = 0.7f, THINNEST_SLIDING = 1.25f;
/* Air that slides would not know where to leave a blunt tail. */
static const float SLIDING_TAIL = 0.45f;

/* These are fitted, to give a lift curve of the usual shape. Lengths are in chords. */
static const float MIXING = 0.1f;
static const float MIXING_LENGTH = 0.035f, MOST_EDDY_VISCOSITY = 0.004f, SHELTER = 0.1f;
static const float STALL_A_THICKNESS = 125, EARLIEST_STALL = 6, LATEST_STALL = 15; /* degrees */
static const float STALL_SPREAD = 5; /* degrees in which the parting moves from tail to nose */
static const float PAST_THE_NOSE = -0.05f;

static float highest_resolved(const Tunnel *tunnel)
{
    const float root =
        LAMINAR_THICKNESS * tunnel->model.size / (CELLS_A_LAYER * tunnel->model.cell);
    return minf(root * root, NEVER_RESOLVED);
}

bool turbulence_is_modelled(const Tunnel *tunnel)
{
    return tunnel->params[TUNNEL_RE] > highest_resolved(tunnel);
}

static float parting_at(const Section *section, float degrees)
{
    const float stall =
        clampf(STALL_A_THICKNESS * section->thickness, EARLIEST_STALL, LATEST_STALL);
    /* Tail first, the windward side parts too, since at a half turn the sides change places. */
    const float stalled = (degrees - stall) / STALL_SPREAD, reversed = -degrees / 90 - 1;
    return lerp(1, PAST_THE_NOSE, saturate(maxf(stalled, reversed)));
}

static void follow_wing(Tunnel *tunnel, float strength)
{
    Model *model = &tunnel->model;
    Fluid *fluid = &tunnel->domain.fluid;
    const float length = strength * model->size;
    model->parting.upper = parting_at(&model->section, model_pitch(tunnel));
    model->parting.lower = parting_at(&model->section, -model_pitch(tunnel));
    fluid->body.attached = section_attached;
    fluid->body.shelter = strength > 0 ? SHELTER * model->size : 0;
    fluid->eddies = (EddyViscosity){MIXING_LENGTH * length, MOST_EDDY_VISCOSITY * length};
}

void turbulence_follow(Tunnel *tunnel)
{
    Model *model = &tunnel->model;
    Fluid *fluid = &tunnel->domain.fluid;
    const float re = (float)tunnel->params[TUNNEL_RE], onset = highest_resolved(tunnel);
    fluid->viscosity = model->size / re;
    if (!model->shape || model->shape->round)
        return;
    const float strength = saturate(logf(re / onset) / logf(TURBULENT / onset));
    /* A little sticking holds a face almost as well as much does, so it has to go early. */
    fluid->body.slip = 1 - powf(1 - strength, 3);
    fluid->body.skin_friction = 0.074f * powf(re, -0.2f); /* Prandtl's law */
    fluid->body.mixing = model->shape->streamlined ? strength * MIXING : 0;
    model->thinnest = model->cell * lerp(THINNEST_STICKING, THINNEST_SLIDING, fluid->body.slip);
    model->thinnest_tail = model->cell * lerp(THINNEST_STICKING, SLIDING_TAIL, fluid->body.slip);
    if (model->shape == &shape_wing)
        follow_wing(tunnel, strength);
}
