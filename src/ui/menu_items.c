/* Lists the modes, and the current mode's scenes, the puzzles, the mode's views, tools and shapes,
 * and the commands. */
#include "menu_items.h"

#include "slosh/base/text.h"
#include "slosh/ui/keys.h"
#include "slosh/ui/puzzle_ui.h"

#include <string.h>

/* Inserts an item after the last one of its page, or at the end if it starts a new page. */
static void add_item(MenuItems *list, const char *name, MenuItem item)
{
    int index = list->count;
    while (index > 0 && strcmp(list->items[index - 1].page, item.page) != 0)
        index--;
    index = index > 0 ? index : list->count;
    memmove(&list->items[index + 1], &list->items[index],
            (size_t)(list->count++ - index) * sizeof item);
    text_append(item.name, sizeof item.name, "%s", name);
    list->items[index] = item;
}

static void add_modes(MenuItems *list, const Session *session)
{
    for (int i = 0; i < mode_count(); i++) {
        char name[sizeof list->items->name] = "";
        text_append(name, sizeof name, "%c %s", mode_key(i), mode_at(i)->name);
        add_item(list, name,
                 (MenuItem){"mode", .help = mode_at(i)->help, .action = {action_select_mode, i},
                            .is_current = i == session->mode_index, .repeats = true});
    }
}

static void add_puzzles(MenuItems *list, const Session *session)
{
    const char *solved_mark = session->can_use_unicode ? " \u2713" : " *";
    for (int i = 0; i < puzzles_table().count; i++) {
        char name[sizeof list->items->name] = "";
        text_append(name, sizeof name, "%d %s%s", i + 1, puzzles_at(i)->name,
                    session->puzzle_records.scores.of[i].is_solved ? solved_mark : "");
        add_item(list, name,
                 (MenuItem){"puzzle", .help = puzzles_at(i)->task, .action = {puzzle_open, i},
                            .is_current = i == sim_built_in_puzzle(session_const_sim(session))});
    }
}

static void add_scenes(MenuItems *list, const Session *session)
{
    const Sim *sim = session_const_sim(session);
    const Mode *mode = sim->mode;
    /* The user's artwork has the index SCENE_USER_ARTWORK, which is -1. */
    for (int i = sim->choices.artwork ? SCENE_USER_ARTWORK : 0; i < mode->scene_count; i++) {
        const char *help = i == SCENE_USER_ARTWORK ? "your text or picture" : mode->scenes[i].help;
        add_item(list, session_scene_name(session, i),
                 (MenuItem){"scene", .help = help, .action = {action_select_scene, i},
                            .is_current =
                                i == sim->choices.scene && sim_built_in_puzzle(sim) == NO_PUZZLE});
    }
}

static void add_views(MenuItems *list, const Sim *sim)
{
    const Mode *mode = sim->mode;
    for (int i = 0; i < mode->view_count; i++)
        add_item(list, mode->views[i].name,
                 (MenuItem){"view", .help = mode->views[i].help, .action = {action_select_view, i},
                            .is_current = i == sim->choices.view});
}

bool menu_items_offers_shapes(const Sim *sim)
{
    for (int i = 0; i < sim->mode->tool_count; i++)
        if (sim->mode->tools[i].edit_kind == EDIT_WITH_SHAPES && sim_allows_tool(sim, i))
            return true;
    return false;
}

static void add_tools_and_shapes(MenuItems *list, const Sim *sim)
{
    static const char *const shape_help[DRAWABLE_SHAPE_COUNT] = {
        "b: draw freehand", "b: draw a line; drag from end to end, or tap both",
        "b: draw a box; drag from corner to corner, or tap both",
        "b: draw a disc; drag from its centre to its rim, or tap both"};
    for (int i = 0; i < sim->mode->tool_count; i++) {
        const Tool *tool = &sim->mode->tools[i];
        if (!sim_allows_tool(sim, i))
            continue;
        add_item(list, tool->name,
                 (MenuItem){tool->group ? tool->group : "tool", .help = action_tool_help(sim, i),
                            .action = {action_select_tool, i}, .is_current = i == sim->tool,
                            .swatch = tool->menu_color});
    }
    for (int i = 0; menu_items_offers_shapes(sim) && i < DRAWABLE_SHAPE_COUNT; i++)
        add_item(list, table_row_name(design_shape_names(), i),
                 (MenuItem){"brush", .help = shape_help[i], .action = {action_select_shape, i},
                            .is_current = i == (int)sim->next_stroke_shape});
}

static void add_commands(MenuItems *list, const Session *session)
{
    for (int i = 0; i < commands_count(); i++) {
        const Command *command = commands_at(i);
        if (!command->applies || command->applies(session))
            add_item(
                list, command->name,
                (MenuItem){command->page, .help = command->help,
                           .action = command->key ? keys_action(command->key) : command->action,
                           .repeats = command->repeats});
    }
}

void menu_items_list(MenuItems *list, const Session *session)
{
    list->count = 0;
    add_modes(list, session);
    add_scenes(list, session);
    add_puzzles(list, session);
    add_views(list, session_const_sim(session));
    add_tools_and_shapes(list, session_const_sim(session));
    add_commands(list, session);
}

MenuPage menu_items_page(const MenuItems *list, int index)
{
    const char *name = list->items[index].page;
    MenuPage page = {index, index};
    while (page.first > 0 && strcmp(list->items[page.first - 1].page, name) == 0)
        page.first--;
    while (page.end < list->count && strcmp(list->items[page.end].page, name) == 0)
        page.end++;
    return page;
}

int menu_items_find_current(const MenuItems *list, ActionHandler *handler)
{
    for (int i = 0; i < list->count; i++)
        if (list->items[i].action.handler == handler && list->items[i].is_current)
            return i;
    return 0;
}
