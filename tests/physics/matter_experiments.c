/* Experiments on the sandbox mode's heat, gas and thick liquids; see matter_experiments.h. */
#include "matter_experiments.h"

#include "support/check.h"

#include <stdarg.h>
#include <stdio.h>

Sim *matter_open(const char *format, ...)
{
    char lines[2048], text[sizeof lines + 100];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(lines, sizeof lines, format, arguments);
    va_end(arguments);
    snprintf(text, sizeof text, "slosh scene 2\nmode sandbox\nscene none\n%s\nend\n", lines);
    return harness_open_saved(text, 120, 37);
}

void matter_close(Sim *sim)
{
    assert_near(harness_probe(sim, "resets"), 0, 0);
    harness_close(sim);
}

static double gravity_of(const Sim *sim)
{
    return -fixture_state(sim)->gravity.y;
}

/* The mean height of a body's centre, while time passes. */
static double mean_height(Sim *sim, const RigidBody *body, double seconds)
{
    double sum = 0;
    int count = 0;
    for (const double end = sim_time(sim) + seconds; sim_time(sim) < end; count++) {
        sim_tick(sim);
        sum += body->pose.position.y;
    }
    return sum / count;
}

BoyleResult matter_boyle(int bore, int load_height, double gravity, double seconds)
{
    enum { LEFT = 40, START = 36, THICKNESS = 6, LOADING_STEPS = 16 };
    Sim *sim =
        matter_open("set gravity 0.25\nset strength 100\n"
                    "stroke wall line 1 %d,0 %d,72\nstroke wall line 1 %d,0 %d,72\n"
                    "body at %d,%d\npart rubber box 0.4,0 %g,%d\npart iron box 0.4,%d %g,%d",
                    LEFT - 1, LEFT - 1, LEFT + bore + 1, LEFT + bore + 1, LEFT, START, bore - 0.4,
                    THICKNESS, THICKNESS - 1, bore - 0.4, THICKNESS + load_height);
    const RigidBody *piston = fixture_body_at(sim, LEFT + 2, START + 2);
    const double underside = piston->pose.position.y - START; /* its depth below the centre */
    /* The load comes on gradually, or the piston would hit the bottom. */
    for (int i = 1; i <= LOADING_STEPS; i++) {
        harness_set(sim, "gravity", 0.25 + (gravity - 0.25) * i / LOADING_STEPS);
        harness_run(sim, 0.25);
    }
    BoyleResult result = {1 + piston->mass * gravity_of(sim) / bore / ATMOSPHERIC_PRESSURE};
    harness_run(sim, 12);
    const double height = mean_height(sim, piston, 3) - underside;
    result.pressure_times_volume = result.atmospheres * height / START;
    for (int i = 0; i < seconds; i++) {
        sim_arrow(sim, ARROW_DOWN); /* keeps it moving, since a sleeping world cannot leak */
        harness_run(sim, 1);
    }
    harness_run(sim, 12);
    result.gas_kept = (mean_height(sim, piston, 3) - underside) / height;
    matter_close(sim);
    return result;
}

/* Both pistons carry the same height of iron, so they should balance at the same level. Any
 * difference of level is a head of water, which is added to the force on the higher side. */
double matter_pascal(int narrow_bore, int wide_bore)
{
    enum { LEFT = 20, GAP = 6, LEVEL = 30 };
    const int wide_left = LEFT + narrow_bore + GAP, right = wide_left + wide_bore;
    Sim *sim = matter_open("stroke wall line 1 %d,0 %d,72\nstroke wall line 1 %d,0 %d,72\n"
                           "stroke wall solid box 1 %d,13 %d,72\n"
                           "body at %d,%d\npart rubber box 0.4,0 %g,6\npart iron box 0.4,5 %g,30\n"
                           "body at %d,%d\npart rubber box 0.4,0 %g,6\npart iron box 0.4,5 %g,28\n"
                           "fill water box %d,0 %d,%d",
                           LEFT - 1, LEFT - 1, right + 1, right + 1, LEFT + narrow_bore + 1,
                           wide_left - 1, LEFT, LEVEL, narrow_bore - 0.4, narrow_bore - 0.4,
                           wide_left, LEVEL, wide_bore - 0.4, wide_bore - 0.4, LEFT, right, LEVEL);
    const RigidBody *narrow = fixture_body_at(sim, LEFT + 2, LEVEL + 2);
    const RigidBody *wide = fixture_body_at(sim, wide_left + 2, LEVEL + 2);
    harness_run(sim, 20);
    double head = 0;
    enum { SAMPLES = 600 };
    for (int i = 0; i < SAMPLES; i++) {
        sim_tick(sim);
        head += (wide->bounds.lo.y - narrow->bounds.lo.y) / SAMPLES;
    }
    const double ratio = (wide->mass + head * wide_bore) / narrow->mass;
    assert_between(wide->bounds.lo.y, LEVEL - 1, LEVEL + 4); /* it has not leaked */
    matter_close(sim);
    return ratio * narrow_bore / wide_bore;
}

/* The rocket is heavy and gravity is weak, so that it does not reach the top of the world. */
double matter_rocket(int nozzle_width)
{
    const double half = nozzle_width / 2.0;
    Sim *sim = matter_open("set gravity 0.25\nset strength 100\nbody at 60,28\n"
                           "part iron box -45,0 45,26\ncut box -8,4 8,22\ncut box %g,-1 %g,5\n"
                           "fill propellant box 52,46 68,50",
                           -half, half);
    const RigidBody *rocket = fixture_body_at(sim, 30, 40);
    const Sandbox *sandbox = fixture_state(sim);
    double impulse = 0, integral = 0;
    fixture_press(sim, "torch", 60, 46);
    sim_tick(sim); /* the first step's acceleration only shows in the next */
    while (sim_time(sim) < 5 && rocket->bounds.hi.y < 68 && rocket->bounds.lo.y > 3) {
        const double speed = rocket->velocity.linear.y;
        double mass = rocket->mass;
        for (int i = 0; i < sandbox->sand.size.w * sandbox->sand.size.h; i++)
            mass += sandbox_materials[sandbox->sand.resting_grain_kinds[i]].density *
                    (sandbox->sand.supporting_body_ids[i] != SOLID_NONE);
        sim_tick(sim);
        if (sim_time(sim) > 0.1)
            sim_release(sim);
        impulse += rocket->mass * (rocket->velocity.linear.y - speed) +
                   mass * gravity_of(sim) * SANDBOX_TICK_SECONDS;
        integral += harness_probe(sim, "pressure") * ATMOSPHERIC_PRESSURE * nozzle_width *
                    SANDBOX_TICK_SECONDS;
    }
    assert_between(integral / rocket->mass, 3, INFINITY);
    matter_close(sim);
    return impulse / integral;
}

/* Solves x exp(x^2) erf(x) = stefan_number / sqrt(pi), by bisection. */
static double neumann_root(double stefan_number)
{
    double lo = 0, hi = 3;
    for (int i = 0; i < 50; i++) {
        const double x = (lo + hi) / 2;
        *(x * exp(x * x) * erf(x) < stefan_number / sqrt(PI) ? &lo : &hi) = x;
    }
    return lo;
}

/* A hot plate lies over a slab of ice, under water at the freezing point. The warm water is on top,
 * so it stays still. The front is measured in the middle, away from the gaps at the sides, which
 * let in the water that makes up for the ice's shrinking. */
double matter_stefan(double plate_temperature, double from_depth, double to_depth)
{
    enum { TOP = 24, HALF_WIDTH = 20 };
    Sim *sim = matter_open("set ambient 0\nbody at 0,0 fixed\npart ice box 0,0.3 120,%d\n"
                           "body at 0,%d fixed\npart burner temperature %g box 2,0.3 118,5\n"
                           "stroke wall line 1 4,%d 116,%d\nfill water box 0,%d 120,%d",
                           TOP, TOP, plate_temperature, TOP + 6, TOP + 6, TOP, TOP + 16);
    const Material *water = &sandbox_materials[MATERIAL_WATER],
                   *ice = &sandbox_materials[MATERIAL_ICE];
    const double diffusivity = water->conductivity / (water->density * water->specific_heat);
    const double root = neumann_root(water->specific_heat * plate_temperature / -ice->latent_heat);
    double worst = 1;
    for (double depth = 0; depth < to_depth;) {
        harness_run(sim, 1);
        /* Stefan's depth is that of the melt, which is a little thinner than the ice was. */
        depth = 2 * root * sqrt(diffusivity * sim_time(sim)) * water->density / ice->density;
        const RigidBody *slab = fixture_body_at(sim, 60, 2);
        double frozen = 0;
        for (int y = 0; y < slab->raster_size.h; y++) {
            for (int x = 0; x < slab->raster_size.w; x++) {
                const Texel *texel = &slab->texels[y * slab->raster_size.w + x];
                const Vec2 point = rigid_local_to_tank(slab, rigid_texel_centre(slab, x, y));
                if (texel->material && fabsf(point.x - 60) < HALF_WIDTH)
                    frozen += TEXEL_AREA * minf(texel->user_value / ice->latent_heat, 1);
            }
        }
        const double ratio = (TOP - 0.5 - frozen / (2 * HALF_WIDTH)) / depth;
        worst = depth >= from_depth && fabs(ratio - 1) > fabs(worst - 1) ? ratio : worst;
    }
    matter_close(sim);
    return worst;
}

/* A tap feeds the top of a drawn slope, and drains take the honey from its foot. */
double matter_nusselt(double degrees, double ambient)
{
    enum { FROM = 45, TO = 75, SAMPLES = 300 };
    const double angle = degrees * PI / 180, top = 6 + 110 * tan(angle);
    Sim *sim =
        matter_open("set ambient %g\nstroke wall area -20,-5 -20,%g 0,%g 110,6 110,-5 -20,-5\n"
                    "tap at 8,%g speed 30 width 4 pours honey\n"
                    "drain at 113,2 width 8\ndrain at 119,2 width 8",
                    ambient, top, top, top + 10);
    const Flip *flip = &fixture_state(sim)->flip;
    harness_run(sim, 30);
    double area = 0, flux = 0, viscosity = 0;
    for (int sample = 0; sample < SAMPLES; sample++) {
        sim_tick(sim);
        for (const Particle *particle = flip->particles;
             particle < flip->particles + flip->particle_count; particle++) {
            if (particle->position.x < FROM || particle->position.x > TO)
                continue;
            area += PARTICLE_AREA / SAMPLES;
            flux += PARTICLE_AREA * particle->velocity.x / (TO - FROM) / SAMPLES;
            viscosity = particle->viscosity;
        }
    }
    const double thickness = area / (TO - FROM) * cos(angle);
    const double theory = gravity_of(sim) * sin(angle) * pow(thickness, 3) / (3 * viscosity);
    matter_close(sim);
    return flux / theory;
}

static void add_carrier(void *context, const Carrier *carrier)
{
    MatterTotals *totals = context;
    totals->mass += carrier_mass(carrier);
    totals->energy += (double)carrier_mass(carrier) * *carrier->enthalpy;
}

MatterTotals matter_totals_of(const Sim *sim, MaterialId material)
{
    MatterTotals totals = {0};
    carriers_visit(fixture_state(sim), material_bit((int)material), add_carrier, &totals);
    return totals;
}

/* The mass of all but the iron, from the areas that the probes show, and of the steam. */
static double shown_mass(const Sim *sim)
{
    const Sandbox *sandbox = fixture_state(sim);
    double mass = 0;
    for (MaterialId id = MATERIAL_NONE + 1; id < MATERIAL_COUNT; id++) {
        const Material *material = &sandbox_materials[id];
        if (material->tool != TOOL_GRAB && material->density > 0 && id != MATERIAL_IRON)
            mass += material->density * fixture_probe_cells(sim, material->design_material.name);
    }
    for (int i = 0; i < sandbox->flip.pocket_count; i++)
        mass += GAS_DENSITY * (sandbox->flip.pockets[i].gas.user_amounts[POCKET_STEAM] +
                               sandbox->flip.pockets[i].inflow.user_amounts[POCKET_STEAM]);
    return mass;
}

/* The contents include a block of iron, whose heat or cold drives the changes. Nothing that the
 * ledger counts as escaped is added back. */
ClosedBoxResult matter_closed_box(const char *contents, MaterialId material, double seconds)
{
    Sim *sim = matter_open("stroke wall hollow box 1.5 20,1 100,60\n%s", contents);
    harness_run(sim, 2 * SANDBOX_TICK_SECONDS); /* the box's air becomes a pocket */
    const double energy = sandbox_total_matter(fixture_state(sim)).energy, mass = shown_mass(sim);
    const double iron = matter_totals_of(sim, MATERIAL_IRON).energy,
                 start = matter_totals_of(sim, material).mass;
    ClosedBoxResult result = {0};
    double moved = 0;
    while (sim_time(sim) < seconds) {
        harness_run(sim, 1);
        moved = fmax(moved, fabs(matter_totals_of(sim, MATERIAL_IRON).energy - iron));
        result.worst_energy_error =
            fmax(result.worst_energy_error,
                 fabs(sandbox_total_matter(fixture_state(sim)).energy - energy));
        result.worst_mass_error = fmax(result.worst_mass_error, fabs(shown_mass(sim) / mass - 1));
        result.changed_fraction =
            fmax(result.changed_fraction, 1 - matter_totals_of(sim, material).mass / start);
    }
    result.worst_energy_error /= moved;
    matter_close(sim);
    return result;
}
