/* Prints --help and --list, from the tables of options and modes. */
#include "slosh/cli/tasks.h"

#include "slosh/app/puzzle_files.h"
#include "slosh/base/text.h"
#include "slosh/cli/options.h"

#include <stdio.h>

void list_modes(void)
{
    for (int i = 0; i < mode_count(); i++)
        printf("%c  %-7s %s\n", mode_key(i), mode_at(i)->name, mode_at(i)->help);
}

void list_puzzles(void)
{
    const PuzzleScores scores = puzzle_files_read_scores();
    puts("\npuzzles (* is solved)");
    for (int i = 0; i < puzzles_table().count; i++)
        printf("  %-10s %2d%c %s\n", puzzles_at(i)->name, i + 1, scores.of[i].is_solved ? '*' : ' ',
               puzzles_at(i)->task);
}

static void list_row(const char *name, const char *help, const char *note)
{
    printf("  %-12s %s%s\n", name, help, note);
}

/* Prints the parameter at index `row`, with its range, its default, and the scenes that have
 * another default. */
static void list_param(const Mode *mode, int row)
{
    const Param *param = &mode->params[row];
    list_row(param->name, param->help, "");
    printf("  %-12s   %g to %g%s%s; default %g", "", param->min, param->max,
           *param->unit ? " " : "", param->unit, param->default_value);
    for (int scene = 0; scene < mode->scene_count; scene++)
        if (mode_param_default(mode, scene, row) != param->default_value)
            printf(", %s %g", mode->scenes[scene].name, mode_param_default(mode, scene, row));
    putchar('\n');
}

void list_mode(const Mode *mode)
{
    printf("%s: %s\n\nscenes (* has no autopilot)\n", mode->name, mode->help);
    for (int i = 0; i < mode->scene_count; i++)
        list_row(mode->scenes[i].name, mode->scenes[i].help,
                 mode->scenes[i].runs_undisturbed ? " *" : "");
    if (mode->user_artwork_scene)
        list_row("FILE or -", "any text or PNG picture, from a file or a pipe", "");
    puts("\nviews");
    for (int i = 0; i < mode->view_count; i++)
        list_row(mode->views[i].name, mode->views[i].help, "");
    puts("\ntools");
    for (int i = 0; i < mode->tool_count; i++)
        list_row(mode->tools[i].name, mode->tools[i].help,
                 i == mode->right_button_tool ? " (right button)" : "");
    list_row("arrows", mode->arrows_help, "");
    puts("\nparameters");
    for (int i = 0; i < mode->param_count; i++)
        list_param(mode, i);
    puts("\nprobes");
    for (int i = 0; i < mode->probe_count; i++)
        list_row(mode->probes[i].name, mode->probes[i].help, "");
    puts("\nfields");
    for (int i = 0; i < mode->field_count; i++)
        list_row(mode->fields[i].name, mode->fields[i].help, "");
    printf("\ngrid\n  %dx%d to %dx%d\n", mode->grid_min.w, mode->grid_min.h, mode->grid_max.w,
           mode->grid_max.h);
    if (mode->puzzle_rules.progress)
        list_puzzles();
}

void list_options(void)
{
    puts("Usage: slosh [MODE] [SCENE] [OPTION]...\n"
         "Fire, water, cloth and flow that you can touch, in a terminal.\n\n"
         "MODE is a name or a number. SCENE is a built-in name, a file, or - for a pipe.\n");
    list_modes();
    putchar('\n');
    for (int i = 0; i < options_table().count; i++) {
        const Option *option = options_at(i);
        char form[64] = "";
        text_append(form, sizeof form, "--%s", option->name);
        if (option->value_name)
            text_append(form, sizeof form, " %s", option->value_name);
        if (option->negatable)
            text_append(form, sizeof form, ", --no-%s", option->name);
        printf("  %-31s %s\n", form, option->help);
    }
    puts("\nWhile it runs, 1-9 and 0 choose a mode, the arrows and the mouse act on it,\n"
         "! opens a puzzle, ? shows help and q quits.\n"
         "Over SSH, use ssh -t.\n"
         "The manuals are slosh(1), slosh(5), slosh(7) and slosh-sandbox(7).");
}
