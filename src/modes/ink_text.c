/* A drawing in the tank. Its characters are dye that comes back wherever the water is calm. */
#include "ink.h"

#include <string.h>

static const float PEN = 0.42f; /* half the width of a line, in characters' widths */
static const float CALM = 0.1f; /* heights a second; faster water would smear letters into fog */

/* Large lettering such as figlet's is an outline, which filled boxes would make unreadable.
 * Each of these is two joined lines in a box 1 wide and 2 high. */
static const struct {
    const char *characters;
    Vec2 points[3];
} shapes[] = {
    {"|!", {{0.5f, 0}, {0.5f, 1}, {0.5f, 2}}},
    {"_", {{0, 0.3f}, {0.5f, 0.3f}, {1, 0.3f}}},
    {"-~", {{0, 1}, {0.5f, 1}, {1, 1}}},
    {"/", {{0.1f, 0}, {0.5f, 1}, {0.9f, 2}}},
    {"\\", {{0.9f, 0}, {0.5f, 1}, {0.1f, 2}}},
    {"(<", {{0.8f, 0.1f}, {0.3f, 1}, {0.8f, 1.9f}}},
    {")>", {{0.2f, 0.1f}, {0.7f, 1}, {0.2f, 1.9f}}},
    {".,", {{0.5f, 0.3f}, {0.5f, 0.4f}, {0.5f, 0.6f}}},
    {"'`", {{0.5f, 1.3f}, {0.5f, 1.6f}, {0.5f, 2}}},
};

/* How much of a character lies at a point of its box. */
static float coverage(uint32_t code, Vec2 at)
{
    for (int i = 0; i < COUNT(shapes) && code > 0 && code < 0x80; i++) {
        const Vec2 *points = shapes[i].points;
        if (strchr(shapes[i].characters, (int)code))
            return smoothstep(PEN, PEN / 2,
                              minf(segment_distance(at, points[0], points[1]),
                                   segment_distance(at, points[1], points[2])));
    }
    return 1;
}

static void cut_stencil(InkTank *tank, const Drawing *drawing, Box where)
{
    const Fluid *fluid = &tank->chamber.fluid;
    grid_fill(tank->stencil, 1);
    if (box_size(where).x / drawing->cols < 3 * fluid->cell)
        return; /* too small for a shape to show */
    for (int y = 0; y < fluid->size.h; y++) {
        for (int x = 0; x < fluid->size.w; x++) {
            const Vec2 unit = box_unit(where, cell_centre(fluid->world, fluid->size, x, y));
            const Vec2 at = {unit.x * drawing->cols, unit.y * drawing->rows};
            const int col = (int)clampf(at.x, 0, drawing->cols - 1);
            const int row = (int)clampf(at.y, 0, drawing->rows - 1);
            grid_row(tank->stencil, y)[x] =
                coverage(drawing_mark(drawing, col, row).code, vec2(at.x - col, 2 * (at.y - row)));
        }
    }
}

void ink_print(InkTank *tank, float share)
{
    Chamber *chamber = &tank->chamber;
    const Size size = chamber->fluid.size;
    fluid_speed(&chamber->fluid, chamber->scratch);
    for (int y = 0; y < size.h; y++) {
        for (int x = 0; x < size.w; x++) {
            if (scenery_at(&chamber->scenery, x, y) != STUFF_MATERIAL)
                continue;
            const float calm = smoothstep(CALM, 0, grid_row(chamber->scratch, y)[x]);
            const Dye dye = {0.8f * grid_row(tank->stencil, y)[x],
                             tank->play.hue + 1.2f * x / size.w + 0.3f * y / size.h};
            dye_blend(&chamber->fluid, x, y, dye, share * calm);
        }
    }
}

void ink_place(InkTank *tank, const Drawing *drawing)
{
    const Box world = chamber_world(tank);
    const float margin = drawing->has_material ? 0.06f : 0.16f; /* the jets need room */
    const Box room = {box_point(world, vec2(margin, margin)),
                      box_point(world, vec2(1 - margin, 1 - margin))};
    const Box where = drawing_fit(drawing, room, 0.5f);
    scenery_place(&tank->chamber.scenery, drawing, where);
    chamber_settle(&tank->chamber);
    cut_stencil(tank, drawing, where);
    ink_print(tank, 1);
    tank->play.wait = 0.6f; /* time to read it */
}
