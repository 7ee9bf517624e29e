#include "bath.h"

#include <stdlib.h>

enum { MOST_STEPS = 8 };

Bath *bath_open(int width, int height)
{
    Bath *bath = calloc(1, sizeof *bath);
    if (!bath)
        abort();
    bath->flip = flip_create_with_bodies(&bath->arena, (Size){width, height});
    bath->rigid = bath->flip.rigid;
    bath->ground = ARENA_NEW(&bath->arena, uint8_t, width * height);
    bath->forces = (FlipForces){.gravity = {0, -BATH_GRAVITY},
                                .viscosity = 4,
                                .fastest = 600,
                                .wall_viscosity = 0.03f,
                                .oil_density = 0.8f,
                                .traps_air = true};
    if (bath->arena.failed)
        abort();
    return bath;
}

void bath_close(Bath *bath)
{
    arena_free(&bath->arena);
    free(bath);
}

void bath_build(Bath *bath, Box box, Ground ground)
{
    const Size size = bath->flip.size;
    for (int y = 0; y < size.h; y++)
        for (int x = 0; x < size.w; x++)
            if (box_contains(box, vec2(x + 0.5f, y + 0.5f)))
                bath->ground[y * size.w + x] = (uint8_t)ground;
    flip_set_ground(&bath->flip, bath->ground);
}

void bath_fill(Bath *bath, Box box, bool oil)
{
    for (int y = 0; y < 2 * box_size(box).y; y++) {
        for (int x = 0; x < 2 * box_size(box).x; x++) {
            const Vec2 at = {box.lo.x + (x + random_between(&bath->random, 0.3f, 0.7f)) / 2,
                             box.lo.y + (y + random_between(&bath->random, 0.3f, 0.7f)) / 2};
            flip_add(&bath->flip, (Particle){.at = at, .oil = oil});
        }
    }
    flip_survey(&bath->flip);
}

static int kind_for(Bath *bath, float density)
{
    const int kind = 1 + bath->rigid->body_count % (RIGID_KINDS - 1);
    bath->rigid->densities[kind] = density;
    return kind;
}

int bath_add_box(Bath *bath, Vec2 centre, Vec2 size, float density)
{
    return rigid_add_box(bath->rigid, centre, size, kind_for(bath, density));
}

int bath_add_disc(Bath *bath, Vec2 centre, float radius, float density)
{
    return rigid_add_disc(bath->rigid, centre, radius, kind_for(bath, density));
}

typedef struct {
    Box outer, hollow;
    int kind;
} Hollow;

static Texel sample_hollow(const void *context, Vec2 at)
{
    const Hollow *shape = context;
    const bool inside = box_contains(shape->outer, at) && !box_contains(shape->hollow, at);
    return (Texel){.distance = inside ? -1 : 1, .kind = (uint8_t)shape->kind};
}

int bath_add_hollow(Bath *bath, Box outer, Box hollow, float density)
{
    const Hollow shape = {outer, hollow, kind_for(bath, density)};
    return rigid_add(bath->rigid, outer, sample_hollow, &shape);
}

void bath_run(Bath *bath, float seconds)
{
    for (int tick = 0; tick < lroundf(seconds / BATH_TICK); tick++) {
        const float wanted = BATH_TICK / flip_longest_step(&bath->flip, bath->forces.gravity);
        const int steps = (int)clampf(ceilf(wanted), 1, MOST_STEPS);
        for (int i = 0; i < steps; i++)
            flip_step(&bath->flip, &bath->forces, BATH_TICK / steps);
    }
}

void bath_calm(Bath *bath, float seconds)
{
    bath->forces.drag = 1.5f;
    bath_run(bath, seconds);
    bath->forces.drag = 0;
}

double bath_liquid_in(const Bath *bath, Box box)
{
    int count = 0;
    for (int i = 0; i < bath->flip.count; i++)
        count += box_contains(box, bath->flip.particles[i].at);
    return (double)count / FLIP_PER_CELL;
}

double bath_level(const Bath *bath, int x)
{
    const Grid fullness = bath->flip.fullness;
    for (int y = fullness.h - 2; y >= 0; y--) {
        const double below = grid_row(fullness, y)[x], above = grid_row(fullness, y + 1)[x];
        if (below > FLIP_SURFACE)
            return y + 0.5 + (below - FLIP_SURFACE) / (below - above);
    }
    return 0;
}

static Vec2 somewhere(Bath *bath)
{
    const float x = random_between(&bath->random, -2, bath->flip.size.w + 2);
    return vec2(x, random_between(&bath->random, -2, bath->flip.size.h + 2));
}

void bath_abuse(Bath *bath)
{
    Random *random = &bath->random;
    Rigid *rigid = bath->rigid;
    const Vec2 at = somewhere(bath), other = somewhere(bath);
    const Box box = box_around(at, vec2_lerp(at, other, 0.5f), 1);
    const int body = rigid_body_at(rigid, at, 99, RIGID_NONE);
    const int second = rigid_body_at(rigid, other, 2, body);
    const float density = 0.03f * powf(400, random_unit(random));
    switch (body == RIGID_NONE ? 0 : random_below(random, 12)) {
    case 0:
        bath_add_box(bath, at, box_size(box), density);
        break;
    case 1:
        bath_add_hollow(bath, box, box_around(box.lo, box.hi, -1.5f), density);
        break;
    case 2:
    case 3:
        bath_fill(bath, box, body % 2);
        break;
    case 4:
        bath_build(bath, box, second % 2 ? GROUND_WALL : GROUND_POROUS);
        break;
    case 5:
        bath_build(bath, box_around(at, other, 3), GROUND_OPEN);
        break;
    case 6:
        rigid_pin(rigid, body, second, at);
        break;
    case 7:
        rigid_tie(rigid, body, at, second, other, vec2_distance(at, other) / 2);
        break;
    case 8:
        rigid_grab(rigid, body, at);
        break;
    case 9:
        rigid_push(rigid, body, at, vec2_scale(vec2_sub(other, at), 1e4f));
        break;
    case 10:
        rigid_remove(rigid, body);
        break;
    default:
        bath->forces.gravity = vec2_scale(vec2_sub(other, at), 20);
    }
}
