/* What each key does. */
#include "keys.h"

#include "options.h"

/* For a pair of keys: the first goes forward, the second back. */
static int direction(int which)
{
    return which % 2 ? -1 : 1;
}

static void choose_mode(Player *player, int which)
{
    if (which < mode_count())
        player_switch_mode(player, which);
}

static void step_mode(Player *player, int which)
{
    player_switch_mode(player, (player->mode + direction(which) + mode_count()) % mode_count());
}

static void perturb(Player *player, int which)
{
    sim_arrow(player_sim(player), (Arrow)which);
}

static void step_scene(Player *player, int which)
{
    const Sim *sim = player_sim(player);
    if (player_start_scene(player, player_scene_after(player, direction(which))))
        player_notify(player, "%s",
                      sim->choices.scene == SCENE_FILE
                          ? "your drawing"
                          : sim->mode->scenes[sim->choices.scene].help);
}

static void restart(Player *player, int which)
{
    (void)which;
    player_start_scene(player, player_sim(player)->choices.scene);
}

static void step_view(Player *player, int which)
{
    Sim *sim = player_sim(player);
    const int count = sim->mode->view_count;
    sim->choices.view = (sim->choices.view + direction(which) + count) % count;
    const View *view = &sim->mode->views[sim->choices.view];
    player_notify(player, "view %s: %s", view->name, view->help);
}

/* Round the named palettes, and the view's own, which stands before them. */
static void step_palette(Player *player, int which)
{
    const Sim *sim = player_sim(player);
    const Palette **palette = &player->palettes[player->mode];
    const Palette *own = sim_palette(sim);
    const int count = palette_table().count + 1;
    int place = *palette ? table_find(palette_table(), (*palette)->name) + 1 : 0;
    do
        place = (place + direction(which) + count) % count;
    while (place > 0 && palette_at(place - 1) == own);
    *palette = place > 0 ? palette_at(place - 1) : NULL;
    /* Colours from the command line or the config take the place of the view's own. */
    const ModeSettings *chosen = &player->settings->modes[player->mode];
    if (!*palette && chosen->palette_text && chosen->palette_text[0] == '#')
        *palette = &chosen->palette;
    player_notify(player, "palette %s", *palette ? (*palette)->name : "auto");
}

static void step_glyphs(Player *player, int which)
{
    const Sim *sim = player_sim(player);
    const int count = STYLE_COUNT + 1, own = (int)sim->mode->views[sim->choices.view].style;
    do
        player->style =
            (player->style - STYLE_AUTO + direction(which) + count) % count + STYLE_AUTO;
    while (player->style == own);
    player_notify(player, "glyphs %s", options_style_name(player->style));
}

static void step_tool(Player *player, int which)
{
    Sim *sim = player_sim(player);
    sim->tool = (sim->tool + direction(which) + sim->mode->tool_count) % sim->mode->tool_count;
    player_notify(player, "tool %s: %s", sim->mode->tools[sim->tool].name,
                  sim->mode->tools[sim->tool].help);
}

static void step_brush(Player *player, int which)
{
    Sim *sim = player_sim(player);
    sim->brush = clamp_int(sim->brush + direction(which), 0, SIM_BRUSH_SIZES - 1);
    player_notify(player, "brush %d of %d", sim->brush + 1, SIM_BRUSH_SIZES);
    player->notice_has_brush = true;
}

static void step_speed(Player *player, int which)
{
    static const double speeds[] = {0.1, 0.25, 0.5, 0.75, 1, 1.5, 2, 3, 4};
    const int way = direction(which), last = way > 0 ? COUNT(speeds) - 1 : 0;
    int i = COUNT(speeds) - 1 - last;
    while (i != last && way * (speeds[i] - player->speed) <= 0)
        i += way;
    player->speed = speeds[i];
    player_notify(player, "speed x%g", player->speed);
}

static void pause_or_step(Player *player, int which)
{
    if (which == 1 && player->paused)
        sim_tick(player_sim(player));
    player->paused = which == 1 || !player->paused;
}

static void toggle_autopilot(Player *player, int which)
{
    (void)which;
    Sim *sim = player_sim(player);
    sim->autopilot = player->autopilot = !player->autopilot;
    sim_sleep(sim, SIM_IDLE_SECONDS); /* whoever asks for it wants it now */
    const char *on = sim_has_autopilot(sim) ? "on" : "on, but this scene has none";
    player_notify(player, "autopilot %s", player->autopilot ? on : "off");
}

static void at_cursor(Player *player, EventKind kind)
{
    Cursor *cursor = &player->cursor;
    player_point(player, &(Event){.kind = kind, .col = cursor->col, .row = cursor->row});
}

static void show_cursor(Player *player)
{
    const Size cells = player->window.cells;
    if (!player->cursor.shown)
        player->cursor =
            (Cursor){true, false, (int)clampf(player->pointer.x * cells.w, 0, cells.w - 1),
                     (int)clampf((1 - player->pointer.y) * cells.h, 0, cells.h - 1)};
}

static void move_cursor(Player *player, int which)
{
    static const int across[] = {-2, 0, 0, 2}, down[] = {0, 1, -1, 0};
    const int stride = which < 4 ? 1 : 4;
    const Size cells = player->window.cells;
    Cursor *cursor = &player->cursor;
    show_cursor(player);
    cursor->col = clamp_int(cursor->col + stride * across[which % 4], 0, cells.w - 1);
    cursor->row = clamp_int(cursor->row + stride * down[which % 4], 0, cells.h - 1);
    at_cursor(player, EVENT_MOVE);
}

static void click_or_hold(Player *player, int which)
{
    show_cursor(player);
    if (!player->cursor.holding)
        at_cursor(player, EVENT_PRESS);
    player->cursor.holding = which == 1 && !player->cursor.holding;
    if (!player->cursor.holding)
        at_cursor(player, EVENT_RELEASE);
}

static void toggle_overlay(Player *player, Overlay overlay)
{
    player->overlay = player->overlay == overlay ? OVERLAY_NONE : overlay;
    player->overlay_row = 0;
    player->sliding = false;
}

static void toggle_panel(Player *player, int which)
{
    (void)which;
    toggle_overlay(player, OVERLAY_PANEL);
}

static void help_or_close(Player *player, int which)
{
    if (which == 1 && player->overlay == OVERLAY_NONE)
        player->info = false;
    toggle_overlay(player, which == 0 ? OVERLAY_HELP : OVERLAY_NONE);
}

static void toggle_info(Player *player, int which)
{
    (void)which;
    player->info = !player->info;
}

static void redraw(Player *player, int which)
{
    player->wants_redraw |= which == 0;
}

static void quit(Player *player, int which)
{
    (void)which;
    player->quit = true;
}

static const Binding bindings[] = {
    {"1-9 Tab", "mode", {'1', '2', '3', '4', '5', '6', '7', '8', '9'}, choose_mode},
    {NULL, NULL, {KEY_TAB, KEY_SHIFT_TAB}, step_mode},
    {"+ -", "next, previous scene", {'+', '-', '=', '_', KEY_PAGE_DOWN, KEY_PAGE_UP}, step_scene},
    {NULL, NULL, {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN}, perturb},
    {"t", "next tool", {'t', 'T'}, step_tool},
    {"[ ] wheel", "brush size", {']', '['}, step_brush},
    {"h j k l", "move a cursor", {'h', 'j', 'k', 'l', 'H', 'J', 'K', 'L'}, move_cursor},
    {"Enter d", "click, hold there", {KEY_ENTER, 'd'}, click_or_hold},
    {"v p g", "view, palette, glyphs", {'v', 'V'}, step_view},
    {NULL, NULL, {'p', 'P'}, step_palette},
    {NULL, NULL, {'g', 'G'}, step_glyphs},
    {"o", "parameters", {'o'}, toggle_panel},
    {"i", "probes and link", {'i'}, toggle_info},
    {"Space .", "pause, single step", {' ', '.'}, pause_or_step},
    {"< >", "slower, faster", {'>', '<'}, step_speed},
    {"r", "restart the scene", {'r'}, restart},
    {"a", "autopilot on, off", {'a'}, toggle_autopilot},
    {"? Escape", "help, close", {'?', KEY_ESCAPE}, help_or_close},
    {"Ctrl-L Ctrl-Z", "redraw, suspend", {KEY_CONTROL('l'), KEY_CONTROL('z')}, redraw},
    {"q Ctrl-C", "quit", {'q', 'Q', KEY_CONTROL('c')}, quit},
};

int keys_count(void)
{
    return COUNT(bindings);
}

const Binding *keys_at(int row)
{
    return &bindings[row];
}

void keys_press(Player *player, Key key)
{
    for (int row = 0; row < COUNT(bindings); row++)
        for (int which = 0; which < BINDING_KEYS && bindings[row].keys[which]; which++)
            if (bindings[row].keys[which] == key)
                bindings[row].act(player, which);
}
