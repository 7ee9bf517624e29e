/* What the sandbox mode adds to the shared taps and drains: a tap pours any liquid or grains, and a
 * drain also takes grains. Lengths are in cells. */
#include "world.h"

static const float GRAIN_STREAM_DENSITY = 0.35f; /* grains for each cell of a stream */
/* A thick liquid leaves a tap more slowly. At this viscosity its speed is halved. */
static const float HALF_SPEED_VISCOSITY = 120;

MaterialId sandbox_tap_material(const TapOrDrain *tap)
{
    return tap->material == MATERIAL_NONE ? MATERIAL_WATER : (MaterialId)tap->material;
}

/* Water is stored as the default, so that it is left out of a saved scene. */
void sandbox_set_tap_material(Sandbox *sandbox, TapOrDrain *tap, MaterialId material)
{
    DesignTapOrDrain *entry = design_find_tap_or_drain(sandbox->design, tap->id);
    tap->material = material == MATERIAL_WATER ? MATERIAL_NONE : (int)material;
    tap->unpoured_stream_cells = 0;
    if (entry)
        entry->material = tap->material;
    sandbox_wake(sandbox);
}

static int pour_grains(Sandbox *sandbox, MaterialId material, FlipTap *tap, float dt)
{
    const Particle *stream = &tap->particle_template;
    const float speed = vec2_length(stream->velocity);
    int added = 0;
    /* Here the length that is carried over counts grains. */
    tap->unemitted_length += GRAIN_STREAM_DENSITY * tap->width * speed * dt;
    for (; tap->unemitted_length >= 1; tap->unemitted_length--) {
        const float offset = tap->width * random_between(&sandbox->random, -0.5f, 0.5f);
        const Grain grain = {
            vec2_mul_add(stream->position, vec2_perpendicular(stream->velocity), offset / speed),
            stream->velocity, (uint8_t)material, sandbox_new_enthalpy(sandbox, material)};
        added += sand_grain_count(&sandbox->sand) < sandbox_max_grains(sandbox) &&
                 rigid_body_covering(sandbox->flip.rigid, grain.position) == RIGID_NONE &&
                 sand_add_loose(&sandbox->sand, grain);
    }
    return added;
}

static int pour_liquid(Sandbox *sandbox, MaterialId material, FlipTap *tap, float dt,
                       int max_particles)
{
    Particle particle = sandbox_make_particle(material, sandbox_new_enthalpy(sandbox, material));
    particle.position = tap->particle_template.position;
    particle.velocity = vec2_scale(tap->particle_template.velocity,
                                   1 / (1 + particle.viscosity / HALF_SPEED_VISCOSITY));
    tap->particle_template = particle;
    return flip_pour(&sandbox->flip, tap, dt, max_particles);
}

/* The callback PlumbingSetup.pour. */
static int pour(void *context, const TapOrDrain *item, FlipTap *tap, float dt, int max_particles)
{
    Sandbox *sandbox = context;
    const MaterialId material = sandbox_tap_material(item);
    const int poured = sandbox_materials[material].phase == PHASE_GRAINS
                           ? pour_grains(sandbox, material, tap, dt)
                           : pour_liquid(sandbox, material, tap, dt, max_particles);
    if (poured > 0)
        sandbox_note_material(sandbox, material);
    return poured;
}

static Paint pipe_paint(int material)
{
    const float lightness = 0.7f;
    return material_paint((MaterialId)material, lightness);
}

/* The speed is in cells per second. */
PlumbingSetup sandbox_plumbing_setup(Sandbox *sandbox)
{
    return (PlumbingSetup){
        .flip = &sandbox->flip,
        .walls = &sandbox->scene_map,
        .design = sandbox->design,
        .warnings = sandbox->warnings,
        .notice = sandbox->notice,
        .world_edge_margin = 1, /* the least distance from a tap's or drain's opening to an edge */
        .min_icon_unit = 1,     /* the smallest tap is drawn about 6 times this long and wide */
        .tap_width = 2.5f,
        .drain_width = 4.4f,
        .tap_speed = 0.5f * sandbox->cells_per_height,
        .pour = pour,
        .context = sandbox,
        .material_paint = pipe_paint,
    };
}

/* The parameter `flow` scales a tap's outflow, so its width and its speed each get the square root.
 */
void sandbox_run_plumbing(Sandbox *sandbox, float dt)
{
    Plumbing *plumbing = &sandbox->plumbing;
    if (plumbing->count == 0)
        return;
    const float factor = sqrtf(sandbox_param(sandbox, FLOW_PARAM));
    const TapSupply supply = {.width_factor = factor,
                              .speed_factor = factor,
                              .max_particles = sandbox_max_liquid_particles(sandbox)};
    if (plumbing_run(plumbing, supply, dt).poured > 0) {
        sandbox_wake(sandbox);
        if (sandbox->flip.particle_count >= supply.max_particles)
            *sandbox->notice = "full: the taps have stopped";
    }
    for (const TapOrDrain *item = plumbing->items; item < plumbing->items + plumbing->count; item++)
        if (item->kind == DESIGN_DRAIN && !item->is_shut)
            sandbox_remove_grains(sandbox, item->position, item->position, item->width / 2);
}
