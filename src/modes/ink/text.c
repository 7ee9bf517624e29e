/* A drawing in the tank. Its characters are dye that comes back wherever the water is calm. */
#include "state.h"

#include "slosh/kit/lineart.h"

static const float PEN = 0.42f; /* half the width of a line, in characters' widths */
static const float CALM = 0.1f; /* heights a second; faster water would smear letters into fog */

/* A line may lie on its character's edge, so the material grows to hold all of it. */
static void cut_stencil(InkTank *tank, const Drawing *drawing, Box where)
{
    const Scenery *scenery = &tank->domain.scenery;
    grid_fill(tank->stencil, 1);
    if (box_size(where).x / drawing->cols < 3 * tank->domain.fluid.cell)
        return; /* too small for a shape to show */
    for (int y = 0; y < scenery->size.h; y++) {
        for (int x = 0; x < scenery->size.w; x++) {
            const Vec2 at = cell_centre(scenery->world, scenery->size, x, y);
            const float share = smoothstep(PEN, PEN / 2, lineart_distance(drawing, where, at));
            grid_row(tank->stencil, y)[x] = share;
            if (share > 0 && scenery_at(scenery, x, y) == STUFF_EMPTY)
                scenery->stuff[y * scenery->size.w + x] = STUFF_MATERIAL;
        }
    }
}

void ink_print(InkTank *tank, float share)
{
    Domain *domain = &tank->domain;
    const Size size = domain->fluid.size;
    fluid_speed(&domain->fluid, domain->scratch);
    for (int y = 0; y < size.h; y++) {
        for (int x = 0; x < size.w; x++) {
            if (scenery_at(&domain->scenery, x, y) != STUFF_MATERIAL)
                continue;
            const float calm = smoothstep(CALM, 0, grid_row(domain->scratch, y)[x]);
            const Dye dye = {0.8f * grid_row(tank->stencil, y)[x],
                             tank->play.hue + 1.2f * x / size.w + 0.3f * y / size.h};
            dye_blend(&domain->fluid, x, y, dye, share * calm);
        }
    }
}

void ink_place(InkTank *tank, const Drawing *drawing)
{
    const Box world = tools_world(tank);
    const float margin = drawing->has_material ? 0.06f : 0.16f; /* the jets need room */
    /* A line may lie on the drawing's very edge, and in a drawing of few rows it is thick. */
    const float below = maxf(margin, PEN / (2 * drawing->rows + 2 * PEN));
    const Box room = {box_point(world, vec2(margin, below)),
                      box_point(world, vec2(1 - margin, 1 - below))};
    const Box where = drawing_fit(drawing, room, 0.5f);
    tank->stage = where;
    scenery_place(&tank->domain.scenery, drawing, where);
    domain_settle(&tank->domain);
    cut_stencil(tank, drawing, where);
    ink_print(tank, 1);
    tank->play.wait = 0.6f; /* time to read it */
}
