/* Says how to get back what was tuned in the panel. */
#include "tasks.h"

#include "options.h"
#include "slosh/text.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

#define PLAIN "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+./,"

/* As one word for a shell. Control characters come out spelled, so such a name needs mending. */
static void print_word(const char *before, const char *word)
{
    char safe[PATH_MAX];
    text_sanitize(safe, sizeof safe, word);
    if (*safe && !safe[strspn(safe, PLAIN)]) {
        printf("%s%s", before, safe);
        return;
    }
    printf("%s'", before);
    for (const char *next = safe; *next; next++)
        printf(*next == '\'' ? "'\\'%c" : "%c", *next);
    putchar('\'');
}

static void print_command(const Player *player, int index)
{
    const Settings *settings = player->settings;
    const ModeSettings *given = &settings->modes[index];
    const Sim *sim = &player->sims[index];
    const Mode *mode = sim->mode;
    const Choices *choices = &sim->choices;
    const Palette *palette = player->palettes[index];

    printf("slosh %s", mode->name);
    const bool opened = choices->loaded && choices->loaded->choices.scene == choices->scene;
    print_word(" ", opened                         ? choices->loaded->path
                    : choices->scene == SCENE_FILE ? given->scene_path
                                                   : mode->scenes[choices->scene].name);
    if (choices->scene == SCENE_FILE && settings->walls &&
        strcmp(settings->walls, DRAWING_WALLS) != 0)
        print_word(" --walls ", settings->walls);
    if (choices->scene == SCENE_FILE && settings->encoding)
        print_word(" --encoding ", settings->encoding);
    if (choices->grid.w > 0)
        printf(" --grid %dx%d", choices->grid.w, choices->grid.h);
    /* What the config sets has to be named even when it is back at its default. */
    if (choices->view > 0 || given->choices.view > 0)
        print_word(" --view ", mode->views[choices->view].name);
    if (palette || given->palette_text)
        print_word(" --palette ", palette ? player_palette_text(player, index) : "auto");
    if (player->style != STYLE_AUTO || settings->style != STYLE_AUTO)
        print_word(" --glyphs ", options_style_name(player->style));
    if (player->speed != 1 || settings->speed != 1)
        printf(" --speed %g", player->speed);
    for (int i = 0; i < mode->param_count; i++)
        if (sim_is_tuned(sim, i) || given->choices.is_set[i])
            printf(" --set %s=%0*.10g", mode->params[i].name, mode->params[i].digits,
                   sim_value(sim, i));
    putchar('\n');
}

void recall_print(const Player *player)
{
    for (int i = 0; i < mode_count(); i++)
        if (player->tuned[i])
            print_command(player, i);
}
