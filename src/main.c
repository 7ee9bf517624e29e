/* slosh: fire, water, cloth and flow that you can touch, in a terminal. This file reads the
 * settings, runs the task that they name, and prints any error. */
#include "slosh/app/main_loop.h"

#include "slosh/app/kiosk.h"
#include "slosh/cli/tasks.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void print_warnings(const char *lines)
{
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1)
        (void)fprintf(stderr, "slosh: %.*s\n", (int)(end - lines), lines);
}

/* Loads the script, a file of timed input events, if one was named. Only an interactive run and
 * --print use one. With follow_pipe, a script in a pipe goes on being read during the run. */
static bool load_script(Script *script, Settings *settings, Error *error)
{
    const bool is_interactive = settings->task == TASK_INTERACTIVE;
    if (!settings->script_path || !(is_interactive || settings->task == TASK_PRINT))
        return true;
    return script_load(script, &settings->arena, settings->script_path,
                       mode_at(settings->start_mode),
                       /* follow_pipe */ is_interactive, error);
}

/* Fails if the run ended because of an error in the script. */
static bool check_script_result(Script script, Error *error)
{
    if (!script.source || script.source->playback_error.status == STATUS_OK)
        return true;
    *error = script.source->playback_error;
    return false;
}

static bool run_task(Settings *settings, Script script, int *ending_signal, Error *error)
{
    print_warnings(settings->warnings);
    switch (settings->task) {
    case TASK_INTERACTIVE:
        return main_loop_run(settings, script, ending_signal, error);
    case TASK_PRINT:
        return print_run(settings, script, error);
    case TASK_LIST:
        if (settings->mode_is_named)
            list_mode(mode_at(settings->start_mode));
        else
            list_modes();
        /* Scripts read the list of modes, and expect a mode on each line. */
        if (!settings->mode_is_named && isatty(STDOUT_FILENO))
            list_puzzles();
        break;
    case TASK_COMPLETION:
        completion_print(settings->completion_shell);
        break;
    case TASK_HELP:
        list_options();
        break;
    case TASK_VERSION:
        puts("slosh " SLOSH_VERSION);
        break;
    }
    return true;
}

/* A closed pipe on standard output does not count as a failure. */
static bool flush_output(Error *error)
{
    if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
        return true;
    return error_failure(error, "cannot write the output: %s", strerror(errno));
}

/* `ending_signal` is set if the process should die of a signal. */
static bool run_program(int argc, char *const *argv, int *ending_signal, Error *error)
{
    /* With these signals ignored, a write fails with an error that can be reported. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    Settings settings;
    Script script = {0};
    const bool has_settings = settings_load(&settings, argc, argv, error);
    if (settings.terminal.is_kiosk && settings.task == TASK_INTERACTIVE)
        kiosk_prepare();
    const bool ok = has_settings && load_script(&script, &settings, error) &&
                    run_task(&settings, script, ending_signal, error) &&
                    check_script_result(script, error) && flush_output(error);
    script_close(&script);
    settings_free(&settings);
    return ok;
}

int main(int argc, char **argv)
{
    Error error;
    int ending_signal = 0;
    const bool ok = run_program(argc, argv, &ending_signal, &error);
    /* A shell loop stops at Ctrl-C only if the process dies of the signal. */
    if (ending_signal)
        (void)raise(ending_signal);
    if (ok)
        return STATUS_OK;
    (void)fprintf(stderr, "slosh: %s\n", error.text);
    return (int)error.status;
}
