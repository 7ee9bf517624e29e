/* A test fixture that runs the FLIP and rigid-body solvers directly. Lengths are in cells. */
#include "solver_tank.h"

#include <stdlib.h>

enum { MAX_STEPS_PER_TICK = 8 };
static const float DAMPING_RATE = 1.5f; /* per second */

enum { OIL_KIND = 1 };

SolverTank *solver_tank_open(int width, int height)
{
    SolverTank *tank = calloc(1, sizeof *tank);
    if (!tank)
        abort();
    tank->flip = flip_create_with_bodies(&tank->arena, (Size){width, height});
    tank->rigid = tank->flip.rigid;
    tank->cell_types = ARENA_NEW(&tank->arena, uint8_t, width * height);
    tank->forces = (FlipForces){.gravity = {0, -SOLVER_TANK_GRAVITY},
                                .pic_blend_rate = 4,
                                .speed_limit = 600,
                                .wall_viscosity = 0.03f,
                                .traps_air = true};
    if (tank->arena.failed)
        abort();
    tank->flip.kind_densities[OIL_KIND] = 0.8f;
    return tank;
}

void solver_tank_close(SolverTank *tank)
{
    arena_free(&tank->arena);
    free(tank);
}

void solver_tank_set_cells(SolverTank *tank, Box box, FlipCellType type)
{
    const Size size = tank->flip.size;
    for (int y = 0; y < size.h; y++)
        for (int x = 0; x < size.w; x++)
            if (box_contains(box, vec2(x + 0.5f, y + 0.5f)))
                tank->cell_types[y * size.w + x] = (uint8_t)type;
    flip_set_cell_types(&tank->flip, tank->cell_types);
}

void solver_tank_fill(SolverTank *tank, Box box, bool oil)
{
    for (int y = 0; y < 2 * box_size(box).y; y++) {
        for (int x = 0; x < 2 * box_size(box).x; x++) {
            const Vec2 point = {box.lo.x + (x + random_between(&tank->random, 0.3f, 0.7f)) / 2,
                                box.lo.y + (y + random_between(&tank->random, 0.3f, 0.7f)) / 2};
            flip_add(&tank->flip, (Particle){.position = point, .kind = oil ? OIL_KIND : 0});
        }
    }
    flip_update_grids(&tank->flip);
}

static int assign_kind(SolverTank *tank, float density)
{
    const int kind = 1 + tank->rigid->body_count % (RIGID_MAX_MATERIALS - 1);
    tank->rigid->materials[kind].density = density;
    return kind;
}

int solver_tank_add_box(SolverTank *tank, Vec2 centre, Vec2 size, float density)
{
    return rigid_add_box(tank->rigid, centre, size, assign_kind(tank, density));
}

int solver_tank_add_disc(SolverTank *tank, Vec2 centre, float radius, float density)
{
    return rigid_add_disc(tank->rigid, centre, radius, assign_kind(tank, density));
}

typedef struct {
    Box outer, hollow;
    int kind;
} Hollow;

static Texel sample_hollow(const void *context, Vec2 point)
{
    const Hollow *shape = context;
    const bool inside = box_contains(shape->outer, point) && !box_contains(shape->hollow, point);
    return (Texel){.signed_distance = inside ? -1 : 1, .material = (uint8_t)shape->kind};
}

int solver_tank_add_hollow(SolverTank *tank, Box outer, Box hollow, float density)
{
    const Hollow shape = {outer, hollow, assign_kind(tank, density)};
    return rigid_add(tank->rigid, outer, sample_hollow, &shape);
}

int solver_tank_add_pin(SolverTank *tank, int body, int other, Vec2 point)
{
    return rigid_add_joint(tank->rigid, JOINT_PIN, body, point, other, point);
}

void solver_tank_run(SolverTank *tank, float seconds)
{
    for (int tick = 0; tick < lroundf(seconds / SOLVER_TANK_TICK); tick++) {
        const float wanted =
            SOLVER_TANK_TICK / flip_max_time_step(&tank->flip, tank->forces.gravity);
        const int steps = (int)clampf(ceilf(wanted), 1, MAX_STEPS_PER_TICK);
        for (int i = 0; i < steps; i++)
            flip_step(&tank->flip, &tank->forces, SOLVER_TANK_TICK / steps);
    }
}

void solver_tank_run_damped(SolverTank *tank, float seconds)
{
    tank->forces.drag_rate = tank->forces.body_drag_rate = DAMPING_RATE;
    solver_tank_run(tank, seconds);
    tank->forces.drag_rate = tank->forces.body_drag_rate = 0;
}

double solver_tank_liquid_in(const SolverTank *tank, Box box)
{
    int count = 0;
    for (int i = 0; i < tank->flip.particle_count; i++)
        count += box_contains(box, tank->flip.particles[i].position);
    return (double)count / FLIP_PARTICLES_PER_CELL;
}

double solver_tank_level(const SolverTank *tank, int x)
{
    const Grid fraction = tank->flip.liquid_fraction;
    for (int y = fraction.h - 2; y >= 0; y--) {
        const double below = grid_row(fraction, y)[x], above = grid_row(fraction, y + 1)[x];
        if (below > FLIP_SURFACE_FRACTION)
            return y + 0.5 + (below - FLIP_SURFACE_FRACTION) / (below - above);
    }
    return 0;
}

static Vec2 random_point(SolverTank *tank)
{
    const float x = random_between(&tank->random, -2, tank->flip.size.w + 2);
    return vec2(x, random_between(&tank->random, -2, tank->flip.size.h + 2));
}

void solver_tank_random_action(SolverTank *tank)
{
    Random *random = &tank->random;
    Rigid *rigid = tank->rigid;
    const Vec2 point = random_point(tank), other = random_point(tank);
    const Box box = box_around(point, vec2_lerp(point, other, 0.5f), 1);
    const int body = rigid_nearest_body(rigid, point, 99, RIGID_NONE);
    const int second = rigid_nearest_body(rigid, other, 2, body);
    const float density = 0.03f * powf(400, random_unit(random));
    switch (body == RIGID_NONE ? 0 : random_below(random, 12)) {
    case 0:
        solver_tank_add_box(tank, point, box_size(box), density);
        break;
    case 1:
        solver_tank_add_hollow(tank, box, box_around(box.lo, box.hi, -1.5f), density);
        break;
    case 2:
    case 3:
        solver_tank_fill(tank, box, body % 2);
        break;
    case 4:
        solver_tank_set_cells(tank, box, second % 2 ? FLIP_CELL_WALL : FLIP_CELL_POROUS);
        break;
    case 5:
        solver_tank_set_cells(tank, box_around(point, other, 3), FLIP_CELL_OPEN);
        break;
    case 6:
        solver_tank_add_pin(tank, body, second, point);
        break;
    case 7:
        rigid_add_rope(rigid, body, point, second, other, vec2_distance(point, other) / 2);
        break;
    case 8:
        rigid_add_grab(rigid, body, point);
        break;
    case 9:
        rigid_apply_impulse(rigid, body, point, vec2_scale(vec2_sub(other, point), 1e4f));
        break;
    case 10:
        rigid_remove(rigid, body);
        break;
    default:
        tank->forces.gravity = vec2_scale(vec2_sub(other, point), 20);
    }
}
