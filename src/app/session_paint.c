/* Paints the current view of a Sim, which is a running mode, through its camera. */
#include "slosh/app/session.h"

#include "slosh/ui/graph_box.h"
#include "slosh/ui/puzzle_marks.h"
#include "slosh/ui/rule_box.h"

enum { WORLD_EDGE_COLOR = 0x6c6c6c };

/* Paints a border round the world, on the sides where the unzoomed window shows more than the
 * world. */
static void paint_world_edges(Picture *picture, Box world, Camera camera)
{
    camera.level = 0;
    const Box visible = camera_visible_box(camera, picture->window, world);
    const Vec2 thickness = {picture->cell_size.x, picture->cell_size.y / 2};
    const Box outer = {vec2_sub(world.lo, thickness), vec2_add(world.hi, thickness)};
    const Paint paint = paint_solid_hex(WORLD_EDGE_COLOR);
    if (visible.lo.x < world.lo.x) {
        picture_fill(picture, (Box){{outer.lo.x, world.lo.y}, {world.lo.x, world.hi.y}}, paint);
        picture_fill(picture, (Box){{world.hi.x, world.lo.y}, {outer.hi.x, world.hi.y}}, paint);
    }
    if (visible.lo.y < world.lo.y) {
        picture_fill(picture, (Box){{world.lo.x, outer.lo.y}, {world.hi.x, world.lo.y}}, paint);
        picture_fill(picture, (Box){{world.lo.x, world.hi.y}, {world.hi.x, outer.hi.y}}, paint);
    }
}

Picture *session_paint_sim(const Sim *sim, Renderer *renderer, RenderOptions render_options,
                           PaintOptions options)
{
    const View *view = &sim->mode->views[sim->choices.view];
    const Palette *palette =
        renderer_choose_palette(&render_options, options.palette, sim_palette(sim));
    render_options.camera = sim->camera;
    Picture *picture =
        renderer_begin(renderer, render_options,
                       options.glyph_style == STYLE_AUTO ? view->style : (Style)options.glyph_style,
                       palette, sim_world(sim));
    picture->user_scale_range = options.scale_range;
    picture->hide_gauges = options.hide_gauges;
    picture->inspection = options.inspection;
    view->draw(sim->state, picture);
    if (sim_puzzle(sim))
        puzzle_marks_paint(picture, sim);
    /* The world may have been built for a window of another shape, and then it needs a border. */
    if (sim->mode->always_draws_world_edges ||
        sim->window.aspect != sim_design_window(sim).aspect || sim->camera.covered_rows > 0)
        paint_world_edges(picture, sim_world(sim), sim->camera);
    return picture;
}

Picture *session_paint(const Session *session, Renderer *renderer, RenderOptions render_options)
{
    render_options.is_still = session_seconds_until_change(session) > 0;
    /* A still picture has time to arrive in full, even on a slow link. */
    if (render_options.is_still)
        render_options.slow_link = render_options.limit_to_256_colors = false;
    Picture *picture = session_paint_sim(
        session_const_sim(session), renderer, render_options,
        (PaintOptions){.palette = session->palettes[session->mode_index],
                       .glyph_style = session->glyph_style,
                       .scale_range = session->settings->modes[session->mode_index].scale_range,
                       .hide_gauges = session->settings->screensaver,
                       .inspection = rule_box_inspection(session)});
    rule_box_paint(picture, session);
    graph_box_paint(picture, session);
    return picture;
}
