/* Reads a mode's state from outside the mode. A Member is the offset and type of a member of the
 * state's struct, and has the type MEMBER_NONE if the mode does not provide it. A probe, a view's
 * value or a field comes from a Member if there is one, and otherwise from a callback. */
#include "slosh/kit/solver_grid.h"

/* Returns the member's address in the state, or NULL if `member` does not have the given type. */
static const void *member_address(const void *state, Member member, MemberType type)
{
    return member.type == type ? (const char *)state + member.offset : NULL;
}

Box mode_world(const Mode *mode, const void *state)
{
    const Box *world = member_address(state, mode->world, MEMBER_BOX);
    return world ? *world : (Box){0};
}

Box mode_stage(const Mode *mode, const void *state)
{
    const Box *stage = member_address(state, mode->stage, MEMBER_BOX);
    return stage ? *stage : mode_world(mode, state);
}

/* Returns the amount that the arrow keys have added to the parameter Mode.arrow_key_param. */
double mode_arrow_key_offset(const Mode *mode, const void *state)
{
    const double *offset = member_address(state, mode->arrow_key_param_offset, MEMBER_DOUBLE);
    return offset ? *offset : 0;
}

void mode_set_arrow_key_offset(const Mode *mode, void *state, double offset)
{
    if (mode->arrow_key_param_offset.type == MEMBER_DOUBLE)
        *(double *)((char *)state + mode->arrow_key_param_offset.offset) = offset;
}

int mode_edit_count(const Mode *mode, const void *state)
{
    const int *count = member_address(state, mode->selection_rules.edit_count, MEMBER_INT);
    return count ? *count : 0;
}

double mode_read_probe(const Mode *mode, const void *state, int probe_index)
{
    const Probe *probe = &mode->probes[probe_index];
    const int *as_int = member_address(state, probe->member, MEMBER_INT);
    const double *as_double = member_address(state, probe->member, MEMBER_DOUBLE);
    return as_int ? *as_int : as_double ? *as_double : probe->read(state);
}

bool mode_shows_probe(const Mode *mode, const void *state, int probe_index)
{
    const Probe *probe = &mode->probes[probe_index];
    return (!probe->is_shown || probe->is_shown(state)) &&
           !(probe->hidden_at_zero && mode_read_probe(mode, state, probe_index) == 0);
}

/* Returns the quantity that a view shows at a point of the world, or NAN if there is none. */
double mode_value_at(const Mode *mode, const void *state, const View *view, Inspection at)
{
    const Vec2 point = at.point;
    const Box world = mode_world(mode, state);
    if (view->inspector && view->inspector->value_at)
        return view->inspector->value_at(state, at);
    const Grid *grid = member_address(state, view->value_grid, MEMBER_GRID);
    if (!box_contains(world, point) || !(grid || view->value_at))
        return NAN;
    return grid ? grid_sample(*grid, box_fraction(world, point)) : view->value_at(state, point);
}

/* Passes each sample of a field to a callback, for printing. */
void mode_emit_field(const Mode *mode, const void *state, const Field *field, SampleSink sink)
{
    const Grid *grid = member_address(state, field->grid, MEMBER_GRID);
    if (grid)
        solver_grid_emit(sink, *grid, mode_world(mode, state));
    else
        field->emit(state, sink);
}
