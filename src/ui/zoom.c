/* The actions and the mouse's gestures that zoom and pan. Each mode has a camera of its own. */
#include "slosh/ui/zoom.h"

#include "slosh/app/pointer_input.h"

enum { PAN_STEPS_PER_WINDOW = 8 };

/* Pans the inspected cell to the middle of the rows that no box covers. */
static void pan_to_inspected_height(Sim *sim, Vec2 point)
{
    const SolverInspector *inspector = sim_view(sim)->inspector;
    if (!inspector || !inspector->height_at)
        return;
    const Viewport viewport = sim_viewport(sim);
    const float covered = (float)sim->camera.covered_rows / sim->window.cells.h;
    const float middle = box_point(viewport.visible, vec2(0, (1 + covered) / 2)).y;
    const float height = inspector->height_at(sim->state, (Inspection){point});
    sim->camera = camera_pan_by(sim->camera, sim->window, viewport.world, vec2(0, height - middle));
}

/* `anchor` is the point of the world that stays where it is on the screen. */
static void zoom_about(Session *session, int steps, Vec2 anchor)
{
    Sim *sim = session_sim(session);
    const Viewport viewport = sim_viewport(sim);
    const int level_before = sim->camera.level;
    sim->camera = camera_zoom_by(sim->camera, sim->window, viewport.world,
                                 min_int(steps, sim_max_zoom_level(sim) - level_before),
                                 box_fraction(viewport.visible, anchor));
    pan_to_inspected_height(sim, anchor);
    pointer_follow_camera(session);
    if (sim->camera.level == level_before)
        session_notify(session, steps > 0 ? "the zoom is at its limit" : "this is the whole world");
    else if (!session->has_zoomed)
        session_notify(session, "to pan: Shift-arrows, a middle drag, or the map");
    session->has_zoomed |= sim->camera.level != level_before;
}

void zoom_at_pointer(Session *session, int steps)
{
    zoom_about(session, steps, pointer_world_point(session).position);
}

void zoom_at_centre(Session *session, int steps)
{
    zoom_about(session, steps,
               box_point(sim_viewport(session_const_sim(session)).visible, vec2(0.5f, 0.5f)));
}

void zoom_pan_by_cells(Session *session, int cols, int rows)
{
    Sim *sim = session_sim(session);
    const Viewport viewport = sim_viewport(sim);
    const Vec2 extent = box_size(viewport_pane_box(viewport, /* any pane */ 0));
    const Size cells = sim->window.cells;
    sim->camera = camera_pan_by(sim->camera, sim->window, viewport.world,
                                vec2(cols * extent.x / cells.w, -rows * extent.y / cells.h));
}

void zoom_pan(Session *session, int arrow)
{
    const Sim *sim = session_const_sim(session);
    const Size cells = sim->window.cells;
    const int cols = max_int(cells.w / PAN_STEPS_PER_WINDOW, 1),
              rows = max_int(cells.h / PAN_STEPS_PER_WINDOW / sim_viewport(sim).pane_count, 1);
    zoom_pan_by_cells(session, cols * ((arrow == ARROW_RIGHT) - (arrow == ARROW_LEFT)),
                      rows * ((arrow == ARROW_DOWN) - (arrow == ARROW_UP)));
    pointer_follow_camera(session);
    if (sim->camera.level == 0)
        session_notify(session, "this is the whole world; z zooms in");
}

bool zoom_handle_event(Session *session, const Event *event)
{
    MouseDrag *drag = &session->mouse_drag;
    if (event->kind == EVENT_WHEEL && event->has_control) {
        pointer_track(session, event);
        zoom_at_pointer(session, event->wheel_notches);
        return true;
    }
    if (event->kind == EVENT_PRESS && event->is_middle_button) {
        sim_release(session_sim(session));
        if (session_const_sim(session)->camera.level == 0)
            session_notify(session, "the middle button pans; z zooms in");
    } else if (event->kind == EVENT_DRAG && drag->kind == DRAG_PANS_PICTURE) {
        /* The picture follows the mouse, so the camera goes the other way. */
        zoom_pan_by_cells(session, drag->col - event->col, drag->row - event->row);
    } else {
        return false;
    }
    *drag = (MouseDrag){DRAG_PANS_PICTURE, event->col, event->row};
    pointer_track(session, event);
    return true;
}
