/* The wind on a cloth, and the air under one that lies. */
#include "state.h"

static const float BROADSIDE_DRAG = 7;   /* 1/m: acceleration over airspeed and normal airspeed */
static const float EDGEWISE_DRAG = 0.7f; /* 1/m */

static const float BILLOW = 0.9f;       /* m/s^2 */
static const float BILLOW_SPEED = 0.3f; /* m/s of the hand, for all of that */

/* The speed across the cloth, from -1 to 1, of the eddies that pass each node of a row. */
static void find_eddies(const Cloth *cloth, double drift, float height)
{
    const int width = cloth->lattice.size.w;
    const float step = cloth->plan->eddies / (width - 1), passed = (float)fmod(drift, 1);
    for (int col = 0; col < width; col++)
        cloth->eddies[col] = col * step + 0.5f * height - passed;
    random_noise_row(cloth->seed, -0.5 * drift, 1.3 * height + 0.1 * drift, step / 2, 0.9f,
                     cloth->eddies, width);
    for (int col = 0; col < width; col++)
        cloth->eddies[col] = sinf(2 * PI_F * cloth->eddies[col]);
}

/* Drag grows with the square of airspeed, but never does more in a tick than match the plan-> */
static Vec3 drag_on(const Cloth *cloth, int node, Vec3 wind, float lightness)
{
    const Vec3 airspeed = vec3_sub(wind, vectors_get(cloth->lattice.velocity, node));
    const Vec3 normal = vectors_get(cloth->normals, node);
    const float rate = lightness * vec3_length(airspeed), most = CLOTH_RATE / 2.0f;
    const float broadside = minf(BROADSIDE_DRAG * rate, most) * vec3_dot(airspeed, normal);
    return vec3_add(vec3_scale(normal, broadside),
                    vec3_scale(airspeed, minf(EDGEWISE_DRAG * rate, most)));
}

/* Two trains of waves cross under it, as strong as the hand has lately been quick. */
void cloth_billow(Cloth *cloth)
{
    const Lattice *lattice = &cloth->lattice;
    ClothRun *run = &cloth->run;
    const float speed =
        run->grip.count > 0 ? vec2_length(vectors_flat(lattice->velocity, run->grip.nodes[0])) : 0;
    const float stirred = saturate(speed / BILLOW_SPEED);
    run->stir = lerp(run->stir, stirred, CLOTH_TICK / (stirred > run->stir ? 0.15f : 1.5f));
    if (run->stir < 0.01f)
        return;
    const float phase = (float)fmod(run->ticks * 1.1 / CLOTH_RATE, 2 * PI);
    for (int node = 0; node < lattice->count; node++) {
        const Vec3 at = cloth->home[node];
        const float waves =
            sinf(15 * at.x + 7 * at.y - 5 * phase) + 0.7f * sinf(8 * at.x - 11 * at.y - 3 * phase);
        lattice->push.z[node] += BILLOW * run->stir * waves;
    }
}

void cloth_blow(Cloth *cloth)
{
    const Lattice *lattice = &cloth->lattice;
    const Size size = lattice->size;
    const ClothPlan *plan = cloth->plan;
    const double time = (double)cloth->run.ticks / CLOTH_RATE, mean = cloth->params[CLOTH_WIND];
    const float speed = (float)mean * (1 + 0.7f * random_noise(cloth->seed, 0.35 * time, 9));
    const float lightness = (float)(1 / cloth->params[CLOTH_MASS]);
    lattice_normals(lattice, cloth->normals);
    for (int row = 0; row < size.h; row++) {
        if (plan->swirl > 0)
            find_eddies(cloth, 0.2 * mean * plan->eddies * time, (float)row / size.h);
        for (int col = 0; col < size.w; col++) {
            const int node = row * size.w + col;
            Vec3 wind = vec3_scale(plan->heading, speed);
            wind.z += plan->swirl * speed * cloth->eddies[col];
            const Vec3 drag = drag_on(cloth, node, wind, lightness);
            vectors_set(lattice->push, node, vec3_add(vectors_get(lattice->push, node), drag));
        }
    }
}
