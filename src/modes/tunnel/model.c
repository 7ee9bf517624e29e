/* The tunnel mode's model, the object under test: creating it, and moving and pitching it as the
 * parameters and the controls ask. The Model holds its shape, where it starts and where the user
 * wants it. The fluid solver's body holds its present pose. The tunnel is 1 high in most scenes,
 * and the inflow's speed is 1.
 *
 * The viewport is the part of the world that is shown, and the layout is the scene's constant
 * settings. A model's reference_length is its chord, diameter or height. A wing's `naca` is its
 * four-digit NACA code, or NOT_NACA for any other outline. Only a wing or a plate has
 * wing_or_plate_point, which gives a point of its surface, from 0 at the leading edge to 1 at the
 * trailing edge. */
#include "state.h"

static const float PITCH_STEP_DEGREES = 2; /* for each press of an arrow key */
static const float ARROW_SPEED = 0.5f;     /* tunnel heights per second */
/* The model approaches its target at APPROACH_RATE times the remaining distance. Its velocity
 * follows that through a low-pass filter, which keeps the forces smooth. Both are per second. */
static const float APPROACH_RATE = 14, VELOCITY_FILTER_RATE = 45;
static const float MAX_SPEED = 2.5f;            /* multiples of the inflow's speed */
static const float MAX_PITCH_RATE = 3;          /* radians per second */
static const float STOP_SPEED_FRACTION = 2e-3f; /* of the maximum; a slower model stops */
static const float VIEWPORT_MARGIN = 0.1f;      /* as a fraction of the viewport's shorter side */
static const float WAKE_POINT_CELLS = 1.5f;     /* behind the model */

static const float GROUND_CLEARANCE = 0.2f; /* of a car, as a fraction of its height */
/* Where an artwork is placed, in fractions of the viewport, leaving space for its wake. A headline,
 * which is short text set in large letters, gets the larger area. */
static const Box ARTWORK_AREA = {{0.12f, 0.33f}, {0.62f, 0.67f}};
static const Box HEADLINE_AREA = {{0.1f, 0.2f}, {0.8f, 0.8f}};
/* The mask of the parts that the user has erased has this many samples over the model's bounds. */
static const Size CARVE_MASK_SIZE = {128, 64};

static bool is_wing_or_plate(const Model *model)
{
    return model->shape->wing_or_plate_point != NULL;
}

static float requested_size(const Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    if (model->shape->is_cylinder)
        return (float)tunnel->params[TUNNEL_DIAMETER];
    return is_wing_or_plate(model) ? (float)tunnel->params[TUNNEL_CHORD] : model->reference_length;
}

/* Returns the body's angle in radians, anticlockwise, which is nose down. */
static float requested_angle(const Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    if (model->shape->is_cylinder || model->shape->is_part_of_walls)
        return 0;
    return -RADIANS_PER_DEGREE *
           ((float)tunnel->params[TUNNEL_ANGLE] + (float)model->arrow_pitch_offset);
}

static bool has_naca_changed(const Tunnel *tunnel)
{
    const int naca = tunnel->model.wing.naca;
    return naca != NOT_NACA && naca != (int)tunnel->params[TUNNEL_NACA];
}

static void update_shape(Tunnel *tunnel)
{
    Model *model = &tunnel->model;
    FluidBody *body = &tunnel->domain.fluid.body;
    if (has_naca_changed(tunnel)) {
        const int naca = (int)tunnel->params[TUNNEL_NACA];
        const AerofoilSet set = {.elements = {aerofoil_naca(naca)}, .count = 1};
        tunnel_wing_set_outline(&model->wing, &set, naca);
    }
    model->reference_length = requested_size(tunnel);
    model->throat_fraction = (float)tunnel->params[TUNNEL_THROAT]; /* a venturi's narrowest width */
    /* The turbulence model sets the shape's least thickness, which the bounds depend on. */
    tunnel_update_turbulence(tunnel);
    body->local_bounds = model->bounds = model->shape->bounds(model);
    body->distance = tunnel_model_distance;
    body->shape = model;
    fluid_mark_changed(&tunnel->domain.fluid);
}

/* A cutout is a model in the shape of an artwork. On a road it stands on the floor, and the air
 * passes through its wheels, which are whatever lies below lowest_blocking_y. No line of it is made
 * thinner than solver_cell_size. */
static void create_cutout(Tunnel *tunnel, const Setup *setup)
{
    Model *model = &tunnel->model;
    const Box area = {box_point(tunnel->viewport, ARTWORK_AREA.lo),
                      box_point(tunnel->viewport, ARTWORK_AREA.hi)};
    const Box headline_area = {box_point(tunnel->viewport, HEADLINE_AREA.lo),
                               box_point(tunnel->viewport, HEADLINE_AREA.hi)};
    const Placement placement =
        placement_create(setup, setup->artwork,
                         (PlacementOptions){.area = area,
                                            .headline_area = headline_area,
                                            .vertical_align = 0.5f,
                                            .solver_cell_size = model->cell_size});
    if (setup->arena->failed)
        return;
    model->cutout = tunnel_cutout_create(setup->arena, placement, model->cell_size);
    model->reference_length = box_size(model->cutout.placement.bounds).y;
    model->start_position.x = area.lo.x + box_size(placement.bounds).x / 2;
    if (tunnel->layout->moving_wall == MOVING_WALL_ROAD) {
        model->start_position.y = model->reference_length / 2;
        model->cutout.lowest_blocking_y = (GROUND_CLEARANCE - 0.5f) * model->reference_length;
    }
}

static void create_wing(Tunnel *tunnel, Arena *arena, const Artwork *artwork)
{
    int naca = NOT_NACA;
    AerofoilSet set;
    if (!tunnel_parse_aerofoil_file(artwork, &set)) {
        naca = (int)tunnel->params[TUNNEL_NACA];
        set = (AerofoilSet){.elements = {aerofoil_naca(naca)}, .count = 1};
    }
    tunnel->model.wing = tunnel_wing_create(arena, set.count);
    if (!arena->failed)
        tunnel_wing_set_outline(&tunnel->model.wing, &set, naca);
}

void tunnel_model_create(Tunnel *tunnel, const Setup *setup)
{
    Arena *arena = setup->arena;
    const TunnelLayout *layout = tunnel->layout;
    const Fluid *fluid = &tunnel->domain.fluid;
    Model *model = &tunnel->model;
    *model = (Model){.shape = layout->shape,
                     .reference_length = fluid->world.hi.y,
                     .cell_size = fluid->cell_size,
                     .start_position = {minf(layout->model_position.x, fluid->world.hi.x / 2),
                                        layout->model_position.y},
                     .unerased_mask = grid_create(arena, CARVE_MASK_SIZE),
                     .scratch = grid_create(arena, CARVE_MASK_SIZE),
                     .wing.naca = NOT_NACA};
    if (model->shape == &tunnel_shape_cutout)
        create_cutout(tunnel, setup);
    if (model->shape == &tunnel_shape_wing)
        create_wing(tunnel, arena, setup->artwork);
    tunnel->domain.fluid.body.centre = model->target_position = model->start_position;
    if (!model->shape || arena->failed)
        return;
    grid_fill(model->unerased_mask, 1);
    update_shape(tunnel);
    tunnel_model_place(tunnel, model->start_position, NO_PITCH_OFFSET);
}

Vec2 tunnel_clamp_model_position(const Tunnel *tunnel, Vec2 position)
{
    const Box viewport = tunnel->viewport;
    const float margin = VIEWPORT_MARGIN * minf(box_size(viewport).x, box_size(viewport).y);
    return box_clamp(box_around(viewport.lo, viewport.hi, -margin), position);
}

/* Moves the model at once. `pitch_offset` is added to the parameter `angle`, in degrees. */
void tunnel_model_place(Tunnel *tunnel, Vec2 centre, float pitch_offset)
{
    FluidBody *body = &tunnel->domain.fluid.body;
    tunnel->model.arrow_pitch_offset = pitch_offset;
    body->centre = tunnel->model.target_position = centre;
    body->angle = requested_angle(tunnel);
    tunnel_update_turbulence(tunnel);
    fluid_mark_changed(&tunnel->domain.fluid);
}

/* Up and down pitch a wing or a plate, and move any other model. */
static void apply_arrow_keys(Tunnel *tunnel, const Controls *controls, float dt)
{
    Model *model = &tunnel->model;
    Vec2 direction = controls->arrow_axes;
    if (is_wing_or_plate(model)) {
        const float base_angle = (float)tunnel->params[TUNNEL_ANGLE];
        const int presses =
            controls->arrow_key_counts[ARROW_UP] - controls->arrow_key_counts[ARROW_DOWN];
        const float pitch =
            base_angle + (float)model->arrow_pitch_offset + PITCH_STEP_DEGREES * presses;
        model->arrow_pitch_offset =
            clampf(pitch, -TUNNEL_MAX_PITCH_DEGREES, TUNNEL_MAX_PITCH_DEGREES) - base_angle;
        direction.y = 0;
    }
    const float distance = ARROW_SPEED * tunnel->domain.fluid.world.hi.y * dt;
    if (direction.x != 0 || direction.y != 0)
        model->target_position = tunnel_clamp_model_position(
            tunnel, vec2_add(model->target_position, vec2_scale(direction, distance)));
}

/* Returns the next velocity for closing an error in position or angle. It ends at exactly 0, since
 * a body at rest costs the solver far less than one that moves slowly. */
static float approach_velocity(float velocity, float error, float max_speed, float dt)
{
    const float desired = clampf(APPROACH_RATE * error, -max_speed, max_speed);
    if (fabsf(desired) + fabsf(velocity) < STOP_SPEED_FRACTION * max_speed)
        return 0;
    return lerp(velocity, desired, 1 - expf(-VELOCITY_FILTER_RATE * dt));
}

void tunnel_model_update(Tunnel *tunnel, const Controls *controls, float dt)
{
    Model *model = &tunnel->model;
    FluidBody *body = &tunnel->domain.fluid.body;
    if (!model->shape)
        return;
    if (model->reference_length != requested_size(tunnel) || has_naca_changed(tunnel) ||
        model->throat_fraction != (float)tunnel->params[TUNNEL_THROAT])
        update_shape(tunnel);
    if (model->shape->is_part_of_walls)
        return;
    apply_arrow_keys(tunnel, controls, dt);
    const Vec2 error = vec2_sub(model->target_position, body->centre);
    body->velocity = vec2(approach_velocity(body->velocity.x, error.x, MAX_SPEED, dt),
                          approach_velocity(body->velocity.y, error.y, MAX_SPEED, dt));
    if (model->shape->is_cylinder) /* the parameter is the clockwise speed of the surface */
        body->angular_velocity = -2 * (float)tunnel->params[TUNNEL_SPIN] / model->reference_length;
    else
        body->angular_velocity = approach_velocity(
            body->angular_velocity, remainderf(requested_angle(tunnel) - body->angle, 2 * PI_F),
            MAX_PITCH_RATE, dt);
}

/* Returns a point just downstream of the model. */
Vec2 tunnel_model_wake_point(const Tunnel *tunnel)
{
    const Model *model = &tunnel->model;
    const FluidBody *body = &tunnel->domain.fluid.body;
    const Vec2 clearance = {WAKE_POINT_CELLS * model->cell_size, 0};
    const Vec2 end = is_wing_or_plate(model)
                         ? vec2_lerp(model->shape->wing_or_plate_point(model, 1, UPPER_SIDE),
                                     model->shape->wing_or_plate_point(model, 1, LOWER_SIDE), 0.5f)
                         : vec2(body->local_bounds.hi.x, 0);
    const float angle = model->shape->is_cylinder ? 0 : body->angle;
    return vec2_add(body->centre, vec2_add(vec2_rotate(end, angle), clearance));
}

Box tunnel_model_bounds(const Tunnel *tunnel)
{
    const FluidBody *body = &tunnel->domain.fluid.body;
    return tunnel->model.shape->is_cylinder
               ? box_around(body->centre, body->centre, tunnel->model.reference_length / 2)
               : fluid_body_bounds(body);
}
