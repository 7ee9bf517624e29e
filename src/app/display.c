/* Follows the player's size, and draws from the back to the front. */
#include "display.h"

#include "cycle.h"

void display_free(Display *display)
{
    arena_free(&display->arena);
    *display = (Display){0};
}

static bool follow_size(Display *display, const Player *player)
{
    const Size size = display->cells.size;
    if (display->renderer && size.w == player->screen.w && size.h == player->screen.h &&
        display->window.aspect == player->window.aspect)
        return true;
    display_free(display);
    display->window = player->window;
    display->cells = cells_create(&display->arena, player->screen);
    display->renderer = renderer_create(&display->arena, player->window);
    return display->renderer != NULL;
}

/* While its size is announced, and for a touch that a pause keeps from showing. */
static bool shows_brush(const Player *player)
{
    return (player->notice_has_brush && player->now < player->notice_until) ||
           (player->paused && player_seen(player)->controls.hand.down);
}

static void paint_brush(Picture *picture, const Player *player)
{
    enum { SIDES = 32 };
    const Vec2 centre = box_point(picture->shown, player->pointer);
    const float radius = sim_brush_radius(player_seen(player)), turn = 2 * PI_F / SIDES;
    for (int i = 0; i < SIDES; i++)
        picture_line(picture, vec2_add(centre, vec2_polar(radius, i * turn)),
                     vec2_add(centre, vec2_polar(radius, (i + 1) * turn)), paint_hex(0xd0d0d0));
}

static void draw_overlays(Display *display, const Player *player, const Picture *picture, Look look,
                          LinkFigures link)
{
    look.on_black = player->settings->on_black;
    const Sheet sheet = sheet_make(display->cells, look);
    const Cursor cursor = player->cursor;
    if (cursor.shown)
        cells_put(sheet.cells, cursor.col, cursor.row, cursor.holding ? '*' : '+',
                  (Pen){.bold = true, .reverse = true});
    if (player->info) {
        info_update(&display->info, player, link);
        info_draw(&sheet, &display->info, picture, display->renderer);
    }
    if (player->overlay == OVERLAY_PANEL)
        panel_draw(&sheet, player);
    if (player->overlay == OVERLAY_HELP)
        help_draw(&sheet, player);
    status_draw(&sheet, player);
}

bool display_draw(Display *display, const Player *player, Look look, const LinkFigures *link,
                  Error *error)
{
    if (!follow_size(display, player))
        return error_memory(error);
    Picture *picture = player_paint(player, display->renderer, look);
    if (link && shows_brush(player))
        paint_brush(picture, player);
    renderer_finish(display->renderer, cycle_opacity(player), display->cells);
    if (link)
        draw_overlays(display, player, picture, look, *link);
    return true;
}
