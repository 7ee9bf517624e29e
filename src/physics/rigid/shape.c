/* Derives a rigid body's signed distance field, mass properties and outline from its raster. The
 * raster is a grid of texels, each RIGID_TEXEL_SIZE cells wide, whose material is 0 outside the
 * body.
 *
 * The distances solve |grad d| = 1 by the fast sweeping method (Zhao, "A fast sweeping method for
 * Eikonal equations", 2005), starting from the texels next to the surface. Lengths are in cells. */
#include "internal.h"

static const float UNKNOWN_DISTANCE = 1e4f;   /* cells; more than any real distance */
static const float MIN_SEED_DISTANCE = 1e-4f; /* cells; a seed must not be 0, which has no sign */

static bool is_inside(const Texel *texel)
{
    return texel->material != 0;
}

static bool is_at_surface(const Texel *texel, int width)
{
    const bool inside = is_inside(texel);
    return is_inside(texel - 1) != inside || is_inside(texel + 1) != inside ||
           is_inside(texel - width) != inside || is_inside(texel + width) != inside;
}

static bool is_at_border(Size size, int x, int y)
{
    return x == 0 || y == 0 || x == size.w - 1 || y == size.h - 1;
}

/* Prepares for sweeping, which works on unsigned distances. A texel next to the surface is a seed:
 * it keeps its distance if that has the right sign and is at most a texel, and otherwise gets half
 * a texel. Seeds are stored as negative numbers, so that the sweeps leave them alone. */
static void seed_distances(const RigidBody *body)
{
    for (int y = 0; y < body->raster_size.h; y++) {
        for (int x = 0; x < body->raster_size.w; x++) {
            Texel *texel = &body->texels[y * body->raster_size.w + x];
            const float old_distance =
                is_inside(texel) ? -texel->signed_distance : texel->signed_distance;
            if (is_at_border(body->raster_size, x, y) || !is_at_surface(texel, body->raster_size.w))
                texel->signed_distance = UNKNOWN_DISTANCE;
            else if (old_distance >= 0 && old_distance <= RIGID_TEXEL_SIZE)
                texel->signed_distance = -maxf(old_distance, MIN_SEED_DISTANCE);
            else
                texel->signed_distance = -RIGID_TEXEL_SIZE / 2;
        }
    }
}

/* One of the four sweeps. step_x and step_y are 1 or -1, and give its direction. `a` and `b` are
 * the distances of the previous texel in x and in y. */
static void sweep_distances(const RigidBody *body, int step_x, int step_y)
{
    const int w = body->raster_size.w, h = body->raster_size.h;
    for (int row = 0; row < h; row++) {
        Texel *row_texels = body->texels + (step_y > 0 ? row : h - 1 - row) * w;
        float a = UNKNOWN_DISTANCE;
        for (int col = 0; col < w; col++) {
            Texel *texel = row_texels + (step_x > 0 ? col : w - 1 - col);
            const float b = row > 0 ? fabsf(texel[-step_y * w].signed_distance) : UNKNOWN_DISTANCE;
            if (minf(a, b) < texel->signed_distance) {
                const float discriminant =
                    2 * RIGID_TEXEL_SIZE * RIGID_TEXEL_SIZE - (a - b) * (a - b);
                const float candidate = fabsf(a - b) < RIGID_TEXEL_SIZE
                                            ? (a + b + sqrtf(discriminant)) / 2
                                            : minf(a, b) + RIGID_TEXEL_SIZE;
                texel->signed_distance = minf(texel->signed_distance, candidate);
            }
            a = fabsf(texel->signed_distance);
        }
    }
}

static void compute_distances(const RigidBody *body)
{
    seed_distances(body);
    for (int step_y = 1; step_y >= -1; step_y -= 2)
        for (int step_x = 1; step_x >= -1; step_x -= 2)
            sweep_distances(body, step_x, step_y);
    for (Texel *texel = body->texels;
         texel < body->texels + body->raster_size.w * body->raster_size.h; texel++)
        texel->signed_distance = copysignf(texel->signed_distance, is_inside(texel) ? -1 : 1);
}

/* Returns a texel's density. A texel just outside the body, which the surface cuts, takes the
 * density of a neighbour that is inside. */
static float density_at(const Rigid *rigid, const Texel *texel, int width)
{
    const int neighbours[] = {0, -1, 1, -width, width};
    for (size_t i = 0; i < sizeof neighbours / sizeof *neighbours; i++)
        if (is_inside(texel + neighbours[i]))
            return rigid->materials[texel[neighbours[i]].material % RIGID_MAX_MATERIALS].density;
    return 0;
}

static void compute_mass_properties(const Rigid *rigid, RigidBody *body)
{
    const double texel_area = RIGID_TEXEL_SIZE * RIGID_TEXEL_SIZE;
    double area = 0, mass = 0, sum_x = 0, sum_y = 0, sum_squares = 0;
    for (int y = 1; y < body->raster_size.h - 1; y++) {
        for (int x = 1; x < body->raster_size.w - 1; x++) {
            const Texel *texel = &body->texels[y * body->raster_size.w + x];
            const double covered_area =
                texel_area * saturate(0.5f - texel->signed_distance / RIGID_TEXEL_SIZE);
            if (covered_area == 0)
                continue;
            const double texel_mass = covered_area * density_at(rigid, texel, body->raster_size.w);
            area += covered_area;
            mass += texel_mass;
            sum_x += texel_mass * x;
            sum_y += texel_mass * y;
            /* A texel's inertia about its own centre is left out. It is made up for at the
             * surface, where the covered part of a texel lies nearer in than its centre. */
            sum_squares += texel_mass * (x * x + y * y);
        }
    }
    const Vec2 centre_in_texels = {(float)(sum_x / mass) + 0.5f, (float)(sum_y / mass) + 0.5f};
    const Vec2 centre =
        vec2_add(body->raster_origin, vec2_scale(centre_in_texels, RIGID_TEXEL_SIZE));
    /* The centre of mass may have moved, so update the position and velocity, which refer to it. */
    const Vec2 position = rigid_local_to_tank(body, centre);
    body->velocity.linear = rigid_velocity_at(body, position);
    body->pose.position = position;
    body->local_centre_of_mass = centre;
    body->area = (float)area;
    body->mass = (float)mass;
    body->inertia = (float)(texel_area * (sum_squares - (sum_x * sum_x + sum_y * sum_y) / mass));
}

/* Notes what contacts and fracture need to know about the body's materials, and finds its principal
 * axis. */
static void survey_texels(const Rigid *rigid, RigidBody *body, SolverBody *solver_body)
{
    uint64_t present = 0; /* a bit for each material */
    _Static_assert(RIGID_MAX_MATERIALS <= 64, "each material has a bit");
    float xx_less_yy = 0, xy = 0; /* second moments of area */
    for (int y = 0; y < body->raster_size.h; y++) {
        for (int x = 0; x < body->raster_size.w; x++) {
            const int material = body->texels[y * body->raster_size.w + x].material;
            if (!material)
                continue;
            const Vec2 arm = vec2_sub(rigid_texel_centre(body, x, y), body->local_centre_of_mass);
            present |= 1ull << material % RIGID_MAX_MATERIALS;
            xx_less_yy += arm.x * arm.x - arm.y * arm.y;
            xy += arm.x * arm.y;
        }
    }
    solver_body->long_axis = vec2_polar(1, atan2f(2 * xy, xx_less_yy) / 2);
    body->material_bits = present;
    body->has_sealing_material = false;
    solver_body->uniform_material = 0;
    solver_body->min_strength = INFINITY;
    for (int material = 1; material < RIGID_MAX_MATERIALS; material++) {
        const float strength = rigid->materials[material].strength;
        if (present == 1ull << material)
            solver_body->uniform_material = material;
        body->has_sealing_material |= present >> material & 1 && rigid->materials[material].seals;
        if (present >> material & 1 && strength > 0)
            solver_body->min_strength = minf(solver_body->min_strength, strength);
    }
}

void rigid_shape_rebuild(Rigid *rigid, int index)
{
    RigidBody *body = &rigid->bodies[index];
    compute_distances(body);
    compute_mass_properties(rigid, body);
    survey_texels(rigid, body, &rigid->solver->bodies[index]);
    outline_rebuild(rigid, index);
    outline_update_bounds(rigid, index);
}
