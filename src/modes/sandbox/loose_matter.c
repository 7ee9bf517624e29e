/* The sandbox mode's loose matter, which is liquids and grains: pouring it, building it from the
 * design's fills, erasing it, and the foam on water. Lengths are in cells. A cell holds one grain,
 * or one liquid particle in each quarter. Quarters 0 and 1 are the lower left and right, and 2 and
 * 3 the upper. A grain is either resting in a cell or loose, which means in flight. sand.solid_ids
 * is non-zero in the cells of walls and bodies.
 *
 * Pouring has two steps. A stroke marks quarters with a material in the pending edit, which is the
 * edit in progress. sandbox_pour_marked_cells then adds matter wherever a marked place is free. */
#include "world.h"

#include "slosh/base/contour.h"
#include "slosh/kit/foam.h"

#include <string.h>

/* Liquid may fill this fraction of the free cells. With no air left it could not move. */
static const float MAX_FILL_FRACTION = 0.95f;
/* A cell with a higher liquid fraction takes no more. */
static const float FULL_CELL_FRACTION = 0.9f;
/* New particles are displaced by up to this many cells, since a perfectly level layer of water
 * would balance on oil for ever. */
static const float JITTER = 0.2f;
/* The smallest radius to pour with. It is half a cell's diagonal, so that a stroke has no gaps. */
static const float MIN_MARK_RADIUS = 0.71f;
/* The largest distance to compute round a shape, in design units. It is tiny because only the sign
 * is used. */
static const float SIGN_ONLY_BAND = 0.01f;
/* Cells per second; a new grain's largest sideways speed. */
static const float GRAIN_SCATTER_SPEED = 2;

/* Speeds are in stage heights per second. */
static const FoamRules FOAM_RULES = {
    .max_liquid_fraction = 0.9f,   /* a particle in a fuller cell is too deep to foam */
    .min_speed = 0.35f,            /* a slower particle makes no foam */
    .speed_ramp = {0.35f, 1},      /* foaming grows from the first speed to the second */
    .speed_ramp_strength = 0.8f,   /* its strength at the second; 1 is fully white */
    .decay_seconds = 0.625f,       /* for foam to fade to 1/e */
    .relative_fling_speed = 0.22f, /* the largest random speed that a drop is shed with */
    .particle_stride = 1,          /* every particle is visited in each update */
};
static const float SHED_RATE = 0.875f; /* drops per second from a particle at full strength */

/* `x` and `y` count half cells. A liquid does not replace an earlier mark, of liquid or of
 * grains. */
static void mark_quarter(Sandbox *sandbox, int x, int y, MaterialId material)
{
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const int cell = y / 2 * sandbox->sand.size.w + x / 2;
    const int quarter = FLIP_PARTICLES_PER_CELL * cell + y % 2 * 2 + x % 2;
    if (sandbox_materials[material].phase == PHASE_GRAINS)
        pending_edit->grains_to_pour[quarter] = (uint8_t)material;
    else if (!pending_edit->liquid_to_pour[quarter] && !pending_edit->grains_to_pour[quarter])
        pending_edit->liquid_to_pour[quarter] = (uint8_t)material;
    pending_edit->has_matter_to_pour = true;
}

void sandbox_mark_pour_segment(Sandbox *sandbox, Vec2 from, Vec2 to, float radius,
                               MaterialId material)
{
    radius = maxf(radius, MIN_MARK_RADIUS);
    const CellRange range = sandbox_cells_in(sandbox, box_around(from, to, radius));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (segment_distance(sandbox_cell_centre(x, y), from, to) <= radius)
                for (int quarter = 0; quarter < FLIP_PARTICLES_PER_CELL; quarter++)
                    mark_quarter(sandbox, 2 * x + quarter % 2, 2 * y + quarter / 2, material);
}

void sandbox_mark_pour_shape(Sandbox *sandbox, const Design *design, DesignShape shape,
                             MaterialId material)
{
    /* The scratch grid has one sample for each quarter. It takes the signed distance to the
     * shape. */
    const Grid distance = sandbox->scratch;
    const Box world = design_box_from_world(design, sandbox->scene_map.world);
    const CellRange range =
        cell_range_touching(world, grid_size(distance), design_shape_bounds(design, shape));
    contour_rasterize(design, shape, grid_subgrid(distance, range),
                      cell_range_to_box(world, grid_size(distance), range), SIGN_ONLY_BAND);
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (grid_row(distance, y)[x] < 0)
                mark_quarter(sandbox, x, y, material);
}

int sandbox_max_liquid_particles(const Sandbox *sandbox)
{
    float free_cells = sandbox->flip.open_cell_count;
    for (int i = 0; i < sandbox->flip.rigid->body_slots; i++)
        free_cells -= sandbox->flip.rigid->bodies[i].area;
    return (int)(MAX_FILL_FRACTION * FLIP_PARTICLES_PER_CELL * free_cells);
}

/* There is space for a grain in each cell that has no wall or body, less the liquid's volume. */
int sandbox_max_grains(const Sandbox *sandbox)
{
    int count = -sandbox->flip.particle_count / FLIP_PARTICLES_PER_CELL;
    for (int cell = 0, cells = sandbox->sand.size.w * sandbox->sand.size.h; cell < cells; cell++)
        count += sandbox->sand.solid_ids[cell] == SOLID_NONE;
    return count;
}

/* mark_occupied_quarters sets these bits in Sandbox.scratch_bytes: one for each quarter of a cell
 * that holds a particle, and this one if the cell holds a grain in flight. */
enum { HAS_GRAIN = 1 << FLIP_PARTICLES_PER_CELL };

static void mark_occupied_quarters(const Sandbox *sandbox)
{
    const Size size = sandbox->sand.size;
    memset(sandbox->scratch_bytes, 0, (size_t)size.w * size.h);
    for (int i = 0; i < sandbox->flip.particle_count; i++) {
        const Vec2 point = sandbox->flip.particles[i].position;
        const int x = (int)(2 * point.x), y = (int)(2 * point.y);
        sandbox->scratch_bytes[y / 2 * size.w + x / 2] |= (uint8_t)(1 << (y % 2 * 2 + x % 2));
    }
    for (int i = 0; i < sandbox->sand.loose_count; i++) {
        const Vec2 point = sandbox->sand.loose_grains[i].position;
        sandbox->scratch_bytes[(int)point.y * size.w + (int)point.x] |= HAS_GRAIN;
    }
}

/* Adds a particle to a quarter of a cell, if that is free. Returns whether it did. */
static bool add_particle(Sandbox *sandbox, int x, int y, int quarter, MaterialId material,
                         Vec2 velocity)
{
    Particle particle = sandbox_make_particle(material, sandbox_new_enthalpy(sandbox, material));
    particle.velocity = velocity;
    sandbox_note_material(sandbox, material);
    const int cell = y * sandbox->sand.size.w + x;
    if (sandbox->sand.resting_grain_kinds[cell] || sandbox->scratch_bytes[cell] >> quarter & 1)
        return false;
    particle.position.x =
        x + 0.25f + 0.5f * (quarter & 1) + random_between(&sandbox->random, -JITTER, JITTER);
    particle.position.y =
        y + 0.25f + 0.5f * (quarter >> 1) + random_between(&sandbox->random, -JITTER, JITTER);
    const bool added = flip_add(&sandbox->flip, particle);
    sandbox->scratch_bytes[cell] |= (uint8_t)(added << quarter);
    return added;
}

/* Puts a grain to rest in a cell if something supports it there, and otherwise lets it fall from
 * there. Returns whether it was added. */
static bool add_grain(Sandbox *sandbox, int x, int y, Grain grain)
{
    Sand *sand = &sandbox->sand;
    const int cell = y * sand->size.w + x, below = cell - sand->size.w;
    if (sandbox->scratch_bytes[cell] & HAS_GRAIN)
        return false;
    /* A grain that packs may be held from the sides, once the rest of its row is there. */
    const bool may_pack = sand->kinds[grain.kind].packs && vec2_length(grain.velocity) == 0;
    sandbox_note_material(sandbox, grain.kind);
    grain.user_value = sandbox_new_enthalpy(sandbox, grain.kind);
    grain.position = sandbox_cell_centre(x, y);
    grain.velocity.x += random_between(&sandbox->random, -GRAIN_SCATTER_SPEED, GRAIN_SCATTER_SPEED);
    if (!sand->solid_ids[cell] &&
        (y == 0 || may_pack || sand->resting_grain_kinds[below] || sand->solid_ids[below]))
        return sand_add_resting(sand, x, y, grain);
    const bool added = rigid_body_covering(sandbox->flip.rigid, grain.position) == RIGID_NONE &&
                       sand_add_loose(sand, grain);
    sandbox->scratch_bytes[cell] |= added ? HAS_GRAIN : 0;
    return added;
}

/* Adds a particle to each marked quarter of a cell that is free. Returns false if the world already
 * has `limit` particles. */
static bool fill_with_liquid(Sandbox *sandbox, int x, int y, Vec2 velocity, int limit)
{
    const uint8_t *marks =
        &sandbox->pending_edit
             .liquid_to_pour[FLIP_PARTICLES_PER_CELL * (y * sandbox->sand.size.w + x)];
    for (int quarter = 0; quarter < FLIP_PARTICLES_PER_CELL; quarter++) {
        if (!marks[quarter] || grid_row(sandbox->flip.liquid_fraction, y)[x] > FULL_CELL_FRACTION)
            continue;
        if (sandbox->flip.particle_count >= limit)
            return false;
        if (add_particle(sandbox, x, y, quarter, marks[quarter], velocity))
            /* poured_amounts records what the stroke has added, for the design's fills. */
            grid_row(sandbox->pending_edit.poured_amounts, y)[x] += 1.0f / FLIP_PARTICLES_PER_CELL;
    }
    return true;
}

/* A cell gets a grain if most of its quarters are marked with one material. Of the cells that are
 * exactly half marked, those in odd columns do. Returns false if the world already has `limit`
 * grains. */
static bool fill_with_grain(Sandbox *sandbox, int x, int y, Vec2 velocity, int limit)
{
    const uint8_t *marks =
        &sandbox->pending_edit
             .grains_to_pour[FLIP_PARTICLES_PER_CELL * (y * sandbox->sand.size.w + x)];
    Grain grain = {.velocity = velocity};
    int quarter_counts[MATERIAL_COUNT] = {0};
    for (int quarter = 0; quarter < FLIP_PARTICLES_PER_CELL; quarter++)
        if (marks[quarter] && ++quarter_counts[marks[quarter]] > quarter_counts[grain.kind])
            grain.kind = marks[quarter];
    if (quarter_counts[grain.kind] + (x & 1) <= FLIP_PARTICLES_PER_CELL / 2)
        return true;
    if (sand_grain_count(&sandbox->sand) >= limit)
        return false;
    grid_row(sandbox->pending_edit.poured_amounts, y)[x] += add_grain(sandbox, x, y, grain);
    return true;
}

static void warn_of_full_world(Sandbox *sandbox)
{
    warnings_add(sandbox->warnings, "full: there is no room for more");
}

void sandbox_pour_marked_cells(Sandbox *sandbox, Vec2 velocity)
{
    PendingEdit *pending_edit = &sandbox->pending_edit;
    const Size size = sandbox->sand.size;
    if (!pending_edit->has_matter_to_pour)
        return;
    mark_occupied_quarters(sandbox);
    const int liquid_limit = sandbox_max_liquid_particles(sandbox);
    const int grain_limit = sandbox_max_grains(sandbox);
    bool all_fitted = true;
    for (int y = 0; y < size.h; y++) {
        for (int x = 0; x < size.w; x++) {
            all_fitted &= fill_with_liquid(sandbox, x, y, velocity, liquid_limit);
            all_fitted &= fill_with_grain(sandbox, x, y, velocity, grain_limit);
        }
    }
    if (!all_fitted)
        warn_of_full_world(sandbox);
    memset(pending_edit->liquid_to_pour, 0, (size_t)size.w * size.h * FLIP_PARTICLES_PER_CELL);
    memset(pending_edit->grains_to_pour, 0, (size_t)size.w * size.h * FLIP_PARTICLES_PER_CELL);
    pending_edit->has_matter_to_pour = false;
}

static bool is_open_to_grains(const void *context, int x, int y)
{
    const Sand *sand = &((const Sandbox *)context)->sand;
    return !sand->solid_ids[y * sand->size.w + x];
}

static bool is_open_to_liquid(const void *context, int x, int y)
{
    const Sand *sand = &((const Sandbox *)context)->sand;
    return is_open_to_grains(context, x, y) && !sand->resting_grain_kinds[y * sand->size.w + x];
}

/* This and place_liquid are callbacks for LooseMatter.add_particles. They return how many they
 * added. */
static int place_grain(void *context, int material, int x, int y, int max_count)
{
    return max_count > 0 && add_grain(context, x, y, (Grain){.kind = (uint8_t)material});
}

static int place_liquid(void *context, int material, int x, int y, int max_count)
{
    Sandbox *sandbox = context;
    max_count = min_int(max_count, sandbox->build_particle_limit - sandbox->flip.particle_count);
    int added = 0;
    for (int quarter = 0; quarter < FLIP_PARTICLES_PER_CELL && added < max_count; quarter++)
        added += add_particle(sandbox, x, y, quarter, (MaterialId)material, vec2(0, 0));
    return added;
}

/* Describes a material to the shared code that places the design's fills in the world. */
LooseMatter sandbox_loose_matter_of(Sandbox *sandbox, MaterialId material)
{
    const bool is_liquid = sandbox_materials[material].phase == PHASE_LIQUID;
    return (LooseMatter){
        .design = sandbox->design,
        .material = (int)material,
        .world = sandbox->scene_map.world,
        .size = sandbox->sand.size,
        .particles_per_cell = is_liquid ? FLIP_PARTICLES_PER_CELL : 1,
        .context = sandbox,
        .is_open = is_liquid ? is_open_to_liquid : is_open_to_grains,
        .add_particles = is_liquid ? place_liquid : place_grain,
    };
}

/* Puts the design's fills in the world, for all the liquids or for all the grains. */
void sandbox_build_fills(Sandbox *sandbox, Phase phase)
{
    mark_occupied_quarters(sandbox);
    sandbox->build_particle_limit = sandbox_max_liquid_particles(sandbox);
    /* Where fills overlap, the material that the design names first gets the space. */
    MaterialId order[MATERIAL_COUNT];
    bool listed[MATERIAL_COUNT] = {false};
    int count = 0;
    for (int i = 0; i < sandbox->design->fill_count; i++) {
        const MaterialId id = (MaterialId)sandbox->design->fills[i].material;
        if (!listed[id] && sandbox_materials[id].phase == phase)
            order[count++] = id;
        listed[id] = true;
    }
    for (int i = 0; i < count; i++) {
        const LooseMatter matter = sandbox_loose_matter_of(sandbox, order[i]);
        if (!fills_place(&matter))
            warn_of_full_world(sandbox);
    }
}

/* A design has no fills of a solid, so frozen particles count as the liquid that they melt to.
 * Crumbs of stone or glass would come back as hot as lava, so they count as nothing. */
static MaterialId stored_material(MaterialId material)
{
    const Material *row = &sandbox_materials[material];
    if (row->design_material.is_loose_matter)
        return material;
    return sandbox_materials[row->hot.into].new_temperature == 0 ? row->hot.into : MATERIAL_NONE;
}

/* Returns how much of a material each cell holds, where 1 is full. The grid is in Sandbox.scratch,
 * so it lasts only until that is next used. */
Grid sandbox_amount_per_cell(const Sandbox *sandbox, MaterialId material)
{
    const Sand *sand = &sandbox->sand;
    const Grid amounts = sandbox_scratch_cells(sandbox, 0);
    for (int cell = 0; cell < amounts.w * amounts.h; cell++)
        amounts.data[cell] = sand->resting_grain_kinds[cell] == material;
    for (const Grain *grain = sand->loose_grains; grain < sand->loose_grains + sand->loose_count;
         grain++)
        *sandbox_cell_at(amounts, grain->position) += grain->kind == material;
    for (int i = 0; i < sandbox->flip.particle_count; i++)
        if (stored_material(sandbox->flip.particles[i].kind) == material)
            *sandbox_cell_at(amounts, sandbox->flip.particles[i].position) +=
                1.0f / FLIP_PARTICLES_PER_CELL;
    /* A design has no plants either, so each counts as the seed that it grew from. */
    const Garden *garden = &sandbox->garden;
    for (const Plant *plant = garden->plants; plant < garden->plants + garden->count; plant++)
        *sandbox_cell_at(amounts, vec2(plant->root.x, plant->root.y + 0.5f)) +=
            plant->seed == material;
    return amounts;
}

void sandbox_remove_grains(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    Sand *sand = &sandbox->sand;
    const CellRange range = sandbox_cells_in(sandbox, box_around(from, to, radius));
    for (int y = range.y0; y < range.y1; y++)
        for (int x = range.x0; x < range.x1; x++)
            if (segment_distance(sandbox_cell_centre(x, y), from, to) <= radius)
                sand_remove_resting(sand, x, y);
    for (int i = sand->loose_count - 1; i >= 0; i--)
        if (segment_distance(sand->loose_grains[i].position, from, to) <= radius)
            sand_remove_loose(sand, i);
}

/* Removes liquid and grains along a segment. It first adds them up in pending_edit.erased_amounts,
 * so that the same amounts can be taken out of the design when the stroke ends. */
void sandbox_erase_loose_matter(Sandbox *sandbox, Vec2 from, Vec2 to, float radius)
{
    const Sand *sand = &sandbox->sand;
    const Flip *flip = &sandbox->flip;
    const Grid *erased = sandbox->pending_edit.erased_amounts;
    const CellRange range = sandbox_cells_in(sandbox, box_around(from, to, radius));
    for (int y = range.y0; y < range.y1; y++) {
        for (int x = range.x0; x < range.x1; x++) {
            const uint8_t kind = sand->resting_grain_kinds[y * sand->size.w + x];
            if (kind && segment_distance(sandbox_cell_centre(x, y), from, to) <= radius)
                grid_row(erased[kind], y)[x] += 1;
        }
    }
    for (const Grain *grain = sand->loose_grains; grain < sand->loose_grains + sand->loose_count;
         grain++)
        if (segment_distance(grain->position, from, to) <= radius)
            *sandbox_cell_at(erased[grain->kind], grain->position) += 1;
    for (const Particle *particle = flip->particles;
         particle < flip->particles + flip->particle_count; particle++)
        if (stored_material(particle->kind) &&
            segment_distance(particle->position, from, to) <= radius)
            *sandbox_cell_at(erased[stored_material(particle->kind)], particle->position) +=
                1.0f / FLIP_PARTICLES_PER_CELL;
    sandbox_remove_grains(sandbox, from, to, radius);
    flip_remove(&sandbox->flip, from, to, radius);
}

static bool is_in_solid_cell(const void *context, Vec2 point)
{
    const Sand *sand = context;
    return sand->solid_ids[(int)point.y * sand->size.w + (int)point.x] != SOLID_NONE;
}

void sandbox_update_foam(Sandbox *sandbox, float dt)
{
    const Foam foam = {
        .rules = &FOAM_RULES,
        .flip = &sandbox->flip,
        .spray = &sandbox->spray,
        .random = &sandbox->random,
        .world_height = sandbox->cells_per_height,
        .gravity = sandbox->gravity,
        .reference_speed = sandbox->cells_per_height,
        .drops_per_second = SHED_RATE,
        .is_in_body = is_in_solid_cell,
        .context = &sandbox->sand,
    };
    foam_update(&foam, sandbox->run_state.ticks, dt);
}
