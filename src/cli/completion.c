/* Prints shell completion scripts, generated from the tables of options and modes. bash and zsh
 * share one shell function, which sets $offers to the candidate words and $files if file names are
 * candidates too; each shell then offers them in its own way. A mode may be typed as its name or as
 * the digit of its key. With no mode typed, the first is the default. */
#include "slosh/cli/tasks.h"

#include "slosh/cli/options.h"
#include "slosh/sim/puzzles.h"

#include <stdio.h>
#include <string.h>

static void print_names(Table table, const char *suffix)
{
    for (int i = 0; i < table.count; i++)
        printf(" %s%s", table_row_name(table, i), suffix);
}

/* Prints the values of an option that depend on the mode. */
static void print_mode_values(const Mode *mode, CompletionKind completion)
{
    if (completion == COMPLETE_VIEWS)
        print_names(TABLE(mode->views, mode->view_count), "");
    if (completion == COMPLETE_PARAMS)
        print_names(TABLE(mode->params, mode->param_count), "=");
    if (completion == COMPLETE_FIELDS)
        print_names(TABLE(mode->fields, mode->field_count), "");
    if (completion == COMPLETE_PROBES)
        print_names(TABLE(mode->probes, mode->probe_count), "");
}

static bool depends_on_mode(const Option *option)
{
    return option->completion == COMPLETE_VIEWS || option->completion == COMPLETE_PARAMS ||
           option->completion == COMPLETE_FIELDS || option->completion == COMPLETE_PROBES;
}

static void print_fixed_values(const Option *option)
{
    for (const char *const *word = option->value_words; word && *word; word++)
        printf(" %s", *word);
    if (option->completion == COMPLETE_PALETTES) {
        printf(" auto");
        print_names(palette_table(), "");
    }
    if (option->completion == COMPLETE_PUZZLES) {
        printf(" next");
        print_names(puzzles_table(), "");
    }
}

/* Prints a pattern that matches the mode's name or its digit, followed by `suffix`. */
static void print_mode_pattern(int mode_index, const char *suffix)
{
    printf("%s%s", mode_at(mode_index)->name, suffix);
    if (mode_key(mode_index) != MODE_NO_KEY)
        printf("|%c%s", mode_key(mode_index), suffix);
}

/* Prints one mode's branches of the shell's `case $mode:$option`: one for its scenes, and one for
 * each option whose values depend on the mode. A mode with a user_artwork_scene can open a file in
 * place of a scene. */
static void print_mode_cases(int mode_index)
{
    const Mode *mode = mode_at(mode_index);
    printf("    ");
    print_mode_pattern(mode_index, ":");
    printf(") offers='");
    print_names(TABLE(mode->scenes, mode->scene_count), "");
    printf("'%s ;;\n", mode->user_artwork_scene ? " files=yes" : "");
    for (int i = 0; i < options_table().count; i++) {
        const Option *option = options_at(i);
        if (!depends_on_mode(option))
            continue;
        char suffix[64];
        snprintf(suffix, sizeof suffix, ":--%s", option->name);
        printf("    ");
        print_mode_pattern(mode_index, suffix);
        if (mode_index == 0) /* the default mode also matches an empty $mode */
            printf("|%s", suffix);
        printf(") offers='");
        print_fixed_values(option);
        print_mode_values(mode, option->completion);
        puts("' ;;");
    }
}

/* Whether `slosh NAME` would open this scene, and not a mode or an earlier mode's scene. */
static bool is_opened_by_name_alone(int mode_index, int scene)
{
    const char *name = mode_at(mode_index)->scenes[scene].name;
    for (int i = 0; i < mode_count(); i++) {
        const Mode *mode = mode_at(i);
        if (strcmp(mode->name, name) == 0 ||
            (i < mode_index && table_find(TABLE(mode->scenes, mode->scene_count), name) >= 0))
            return false;
    }
    return true;
}

static void print_option_forms(void)
{
    for (int i = 0; i < options_table().count; i++) {
        printf(" --%s", options_at(i)->name);
        if (options_at(i)->negatable)
            printf(" --no-%s", options_at(i)->name);
    }
}

/* Prints the function that bash and zsh share. It finds the mode and the scene among the words,
 * passing over each option that takes a value (one with a value_name) and that value. Options are
 * offered once $scene is set, so a word that starts with "-" sets it to a dummy. */
static void print_shared_function(void)
{
    printf("# Sets offers and files from $1, the word being typed, and the words before it.\n"
           "_slosh_offers() {\n"
           "    local current=$1 word mode= scene= option=\n"
           "    shift\n"
           "    for word in \"$@\"; do\n"
           "        if [ -n \"$option\" ]; then option=; continue; fi\n"
           "        case $word in\n"
           "        ");
    for (int i = 0, count = 0; i < options_table().count; i++)
        if (options_at(i)->value_name)
            printf("%s--%s", count++ ? "|" : "", options_at(i)->name);
    printf(") option=$word ;;\n"
           "        -?*) ;;\n"
           "        *) if [ -z \"$mode\" ]; then mode=$word; else scene=$word; fi ;;\n"
           "        esac\n"
           "    done\n"
           "    case $option:$current in\n"
           "    :--*=*) option=${current%%%%=*} ;;\n"
           "    :-*) scene=given ;;\n"
           "    esac\n"
           "    if [ -z \"$option\" ] && [ -n \"$scene\" ]; then\n"
           "        offers='");
    print_option_forms();
    printf("'\n        return\n    fi\n    case $mode:$option in\n    :) offers='");
    for (int i = 0; i < mode_count(); i++)
        printf(" %s", mode_at(i)->name);
    for (int i = 0; i < mode_count(); i++)
        for (int scene = 0; scene < mode_at(i)->scene_count; scene++)
            if (is_opened_by_name_alone(i, scene))
                printf(" %s", mode_at(i)->scenes[scene].name);
    puts("' ;;");
    for (int i = 0; i < mode_count(); i++)
        print_mode_cases(i);
    for (int i = 0; i < options_table().count; i++) {
        const Option *option = options_at(i);
        if (!option->value_name || depends_on_mode(option))
            continue;
        printf("    *:--%s) offers='", option->name);
        print_fixed_values(option);
        printf("'%s ;;\n", option->completion == COMPLETE_FILES ? " files=yes" : "");
    }
    puts("    esac\n}\n");
}

static void print_bash(void)
{
    print_shared_function();
    puts("_slosh() {\n"
         "    local offers= files= word joined= i\n"
         "    local -a words=()\n"
         "    # bash splits words at =, so put them together again.\n"
         "    for ((i = 1; i <= COMP_CWORD; i++)); do\n"
         "        word=${COMP_WORDS[i]}\n"
         "        if [[ ${#words[@]} -gt 0 && ( $word == = || $joined ) ]]; then\n"
         "            words[${#words[@]}-1]+=$word\n"
         "        else\n"
         "            words+=(\"$word\")\n"
         "        fi\n"
         "        if [[ $word == = ]]; then joined=yes; else joined=; fi\n"
         "    done\n"
         "    local current=${words[${#words[@]}-1]}\n"
         "    _slosh_offers \"$current\" \"${words[@]:0:${#words[@]}-1}\"\n"
         "    [[ $current == --*=* ]] && current=${current#*=}\n"
         "    COMPREPLY=()\n"
         "    [[ $current == *=* ]] && return\n"
         "    COMPREPLY=($(compgen -W \"$offers\" -- \"$current\"))\n"
         "    [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null\n"
         "    if [[ $files ]]; then\n"
         "        compopt -o filenames 2>/dev/null\n"
         "        while IFS= read -r word; do COMPREPLY+=(\"$word\"); done \\\n"
         "            < <(compgen -f -- \"$current\")\n"
         "    fi\n"
         "    return 0\n"
         "}\n"
         "complete -F _slosh slosh");
}

static void print_zsh(void)
{
    puts("#compdef slosh\n");
    print_shared_function();
    puts("_slosh() {\n"
         "    local offers= files= missed=1\n"
         "    _slosh_offers \"$words[CURRENT]\" \"${(@)words[2,CURRENT-1]}\"\n"
         "    compset -P 1 '--*='\n"
         "    if [[ $offers == *= ]]; then\n"
         "        compadd -S '' -- ${=offers} && missed=0\n"
         "    else\n"
         "        compadd -- ${=offers} && missed=0\n"
         "    fi\n"
         "    [[ -n $files ]] && _files && missed=0\n"
         "    return missed\n"
         "}\n\n"
         "if [[ $funcstack[1] == _slosh ]]; then _slosh \"$@\"; else compdef _slosh slosh; fi");
}

static void print_fish_help(const char *help)
{
    printf(" -d '");
    for (; *help; help++)
        printf(*help == '\'' || *help == '\\' ? "\\%c" : "%c", *help);
    puts("'");
}

/* Starts a rule that applies when the words so far are the mode, and then match `rest`, a regular
 * expression. With `mode_is_optional`, the rule also applies when no mode has been typed. */
static void begin_fish_rule(int mode_index, bool mode_is_optional, const char *rest)
{
    printf("complete -c slosh -n '__slosh_words \"(");
    print_mode_pattern(mode_index, "");
    printf("%s)%s\"'", mode_is_optional ? "|" : "", rest);
}

static void print_fish_mode(int mode_index)
{
    const Mode *mode = mode_at(mode_index);
    printf("complete -c slosh -n '__slosh_words \"\"' -a %s", mode->name);
    print_fish_help(mode->help);
    for (int i = 0; i < mode->scene_count; i++) {
        begin_fish_rule(mode_index, is_opened_by_name_alone(mode_index, i), "");
        printf(" -a %s", mode->scenes[i].name);
        print_fish_help(mode->scenes[i].help);
    }
    if (mode->user_artwork_scene) {
        begin_fish_rule(mode_index, /* mode_is_optional */ false, "");
        puts(" -F");
    }
    for (int i = 0; i < options_table().count; i++) {
        if (!depends_on_mode(options_at(i)))
            continue;
        begin_fish_rule(mode_index, /* mode_is_optional */ mode_index == 0, "( .*)?");
        printf(" -l %s -x -a '", options_at(i)->name);
        print_mode_values(mode, options_at(i)->completion);
        puts("'");
    }
}

static void print_fish(void)
{
    printf("# Whether the words so far, without options and their values, match a pattern.\n"
           "function __slosh_words\n"
           "    set -l words\n"
           "    set -l skip yes\n"
           "    for word in (commandline -opc)\n"
           "        if test -n \"$skip\"\n"
           "            set skip ''\n"
           "        else if contains -- $word");
    for (int i = 0; i < options_table().count; i++)
        if (options_at(i)->value_name)
            printf(" --%s", options_at(i)->name);
    puts("\n            set skip yes\n"
         "        else if not string match -qr -- '^-.' $word\n"
         "            set -a words $word\n"
         "        end\n"
         "    end\n"
         "    string match -qr -- \"^:($argv[1])\\$\" \":$words\"\n"
         "end\n\n"
         "complete -c slosh -f");
    for (int i = 0; i < options_table().count; i++) {
        const Option *option = options_at(i);
        printf("complete -c slosh -l %s", option->name);
        if (option->completion == COMPLETE_FILES) {
            printf(" -r -F");
        } else if (option->value_name) {
            printf(" -x -a '");
            print_fixed_values(option);
            putchar('\'');
        }
        print_fish_help(option->help);
        if (option->negatable)
            printf("complete -c slosh -l no-%s\n", option->name);
    }
    for (int i = 0; i < mode_count(); i++)
        print_fish_mode(i);
}

void completion_print(Shell shell)
{
    static void (*const printers[])(void) = {
        [SHELL_BASH] = print_bash, [SHELL_ZSH] = print_zsh, [SHELL_FISH] = print_fish};
    printers[shell]();
}
