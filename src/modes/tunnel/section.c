/* A wing of any section. Its distance is mapped once, as the solver and the views ask for it often.
 */
#include "shapes.h"

static const float PIVOT = 1 / 3.0f;    /* chords from the nose */
static const float MARGIN = 0.05f;      /* chords that the map reaches past the outline */
static const float TAIL_LENGTH = 0.08f; /* chords over which a thickened tail tapers */
/* A nose has to be thicker still, or the flow could not get round it. */
static const float NOSE_SWELLING = 1.5f, NOSE_LENGTH = 0.4f;
static const float PARTING_SPREAD = 0.1f; /* chords, so that it moves smoothly between cells */

enum { MAP_COLUMNS = 160, MAP_ROWS = 48, CORNERS = 2 * AEROFOIL_STATIONS };

Section section_create(Arena *arena)
{
    return (Section){.skin = grid_create(arena, (Size){MAP_COLUMNS, MAP_ROWS}),
                     .middle = grid_create(arena, (Size){MAP_COLUMNS, 1})};
}

/* From the tail over the top and back. */
static Vec2 corner(const Aerofoil *aerofoil, int index)
{
    index %= CORNERS;
    return index < AEROFOIL_STATIONS ? aerofoil->upper[AEROFOIL_STATIONS - 1 - index]
                                     : aerofoil->lower[index - AEROFOIL_STATIONS];
}

/* Takes one side of the outline into a row of the map, which holds squared distances so far. Their
 * signs flip wherever a line to the right crosses the side. */
static void map_side(const Section *section, int y, Vec2 a, Vec2 b)
{
    const Vec2 side = vec2_sub(b, a);
    const Vec2 first = cell_centre(section->mapped, (Size){MAP_COLUMNS, MAP_ROWS}, 0, y);
    const float spacing = box_size(section->mapped).x / MAP_COLUMNS, up = first.y - a.y;
    const float per_square = 1 / maxf(vec2_dot(side, side), 1e-12f);
    const float crossing = (a.y > first.y) != (b.y > first.y) ? up * side.x / side.y : -INFINITY;
    float *row = grid_row(section->skin, y);
    for (int x = 0; x < MAP_COLUMNS; x++) {
        const Vec2 from = {first.x + x * spacing - a.x, up};
        const Vec2 gap =
            vec2_sub(from, vec2_scale(side, saturate(vec2_dot(from, side) * per_square)));
        row[x] = copysignf(minf(fabsf(row[x]), vec2_dot(gap, gap)),
                           from.x < crossing ? -row[x] : row[x]);
    }
}

static void map_skin(const Section *section)
{
    grid_fill(section->skin, INFINITY);
    for (int y = 0; y < MAP_ROWS; y++) {
        for (int i = 0; i < CORNERS; i++)
            map_side(section, y, corner(&section->aerofoil, i), corner(&section->aerofoil, i + 1));
        float *row = grid_row(section->skin, y);
        for (int x = 0; x < MAP_COLUMNS; x++)
            row[x] = copysignf(sqrtf(fabsf(row[x])), row[x]);
    }
}

static float surface_height(const Vec2 *surface, float x)
{
    int i = 1;
    while (i + 1 < AEROFOIL_STATIONS && surface[i].x < x)
        i++;
    const float run = maxf(surface[i].x - surface[i - 1].x, 1e-6f);
    return lerp(surface[i - 1].y, surface[i].y, saturate((x - surface[i - 1].x) / run));
}

void section_set(Section *section, const Aerofoil *aerofoil, int naca)
{
    section->aerofoil = *aerofoil;
    section->naca = naca;
    section->thickness = 0;
    Box bounds = {0};
    for (int i = 0; i < CORNERS; i++) {
        const Vec2 at = corner(aerofoil, i);
        bounds = (Box){{minf(bounds.lo.x, at.x), minf(bounds.lo.y, at.y)},
                       {maxf(bounds.hi.x, at.x), maxf(bounds.hi.y, at.y)}};
    }
    section->bounds = bounds;
    section->mapped = box_around(bounds.lo, bounds.hi, MARGIN);
    map_skin(section);
    for (int i = 0; i < MAP_COLUMNS; i++) {
        const float x = (i + 0.5f) / MAP_COLUMNS;
        const float upper = surface_height(aerofoil->upper, x);
        const float lower = surface_height(aerofoil->lower, x);
        section->middle.at[i] = (upper + lower) / 2;
        section->thickness = maxf(section->thickness, upper - lower);
    }
}

/* Where it is too thin to be airtight, it is thickened about its middle. */
static float wing_distance(const Model *model, Vec2 at)
{
    const Section *section = &model->section;
    const Vec2 point = {at.x / model->size + PIVOT, at.y / model->size};
    const Vec2 near = box_clamp(section->mapped, point);
    const float skin =
        grid_sample(section->skin, box_unit(section->mapped, near)) + vec2_distance(point, near);
    const float nose = NOSE_SWELLING * model->thinnest, per_chord = 1 / model->size;
    const float x = minf(maxf(point.x, nose * per_chord), 1 - model->thinnest_tail * per_chord);
    const float spine = vec2_distance(point, vec2(x, grid_sample(section->middle, vec2(x, 0))));
    const float body = lerp(nose, model->thinnest, saturate(x / NOSE_LENGTH));
    const float least = lerp(model->thinnest_tail, body, saturate((1 - x) / TAIL_LENGTH));
    return minf(skin * model->size, spine * model->size - least);
}

static Vec2 from_chords(const Model *model, Vec2 point)
{
    return vec2_scale(vec2(point.x - PIVOT, point.y), model->size);
}

static Box wing_bounds(const Model *model)
{
    const Box bounds = model->section.bounds;
    return box_around(from_chords(model, bounds.lo), from_chords(model, bounds.hi),
                      NOSE_SWELLING * model->thinnest);
}

static Vec2 wing_skin(const Model *model, float along, float side)
{
    const Aerofoil *aerofoil = &model->section.aerofoil;
    const float height = surface_height(side > 0 ? aerofoil->upper : aerofoil->lower, along);
    return from_chords(model, vec2(along, height));
}

float section_attached(const void *wing, Vec2 at)
{
    const Model *model = wing;
    const Section *section = &model->section;
    const Vec2 point = {at.x / model->size + PIVOT, at.y / model->size};
    const bool upper = point.y > grid_sample(section->middle, vec2(point.x, 0));
    const float parting = upper ? model->parting.upper : model->parting.lower;
    return 1 - saturate((point.x - parting) / PARTING_SPREAD);
}

const ModelShape shape_wing = {wing_distance, wing_bounds, wing_skin, .streamlined = true};
