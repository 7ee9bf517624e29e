#include "store.h"

#include "slosh/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#define SUFFIX ".slosh"
/* A kept file is DATE-TIME-PID-NN-MODE.slosh, so that the order of names is that of time. */
#define RUN_PATTERN "YYYYMMDD-HHMMSS-PPPPPPP"

enum { MOST_NAMES = 100000 };

static bool write_all(int descriptor, const Bytes *text)
{
    for (size_t done = 0; done < text->size;) {
        const ssize_t count = write(descriptor, text->at + done, text->size - done);
        if (count < 0 && errno != EINTR)
            return false;
        done += count > 0 ? (size_t)count : 0;
    }
    return fsync(descriptor) == 0 || errno == EINVAL;
}

static int create_new(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/* Fails with EEXIST where rename would overwrite. FAT and some mounts have no links. */
static bool publish(const char *draft, const char *path)
{
    if (link(draft, path) == 0)
        return true;
    const int claim = errno == EEXIST ? -1 : create_new(path);
    return claim >= 0 && close(claim) == 0 && rename(draft, path) == 0;
}

/* Writes FOLDER/BEFORE N AFTER, with the first free N of so many digits. It leaves errno set. */
static bool write_new(const char *folder, const char *before, int digits, const char *after,
                      const Bytes *text, Path *path)
{
    Path draft;
    int descriptor = -1;
    errno = text->failed ? ENOMEM : EEXIST;
    for (int number = 0; descriptor < 0 && errno == EEXIST && number < MOST_NAMES; number++) {
        draft = (Path){""};
        text_append(draft.text, sizeof draft, "%s.slosh-%ld-%d", folder, (long)getpid(), number);
        descriptor = create_new(draft.text);
    }
    if (descriptor < 0)
        return false;
    bool done = write_all(descriptor, text);
    done = close(descriptor) == 0 && done;
    for (int number = 1; done; number++) {
        *path = (Path){""};
        text_append(path->text, sizeof *path, "%s%s%0*d%s", folder, before, digits, number, after);
        if (publish(draft.text, path->text))
            break;
        done = errno == EEXIST && number < MOST_NAMES;
    }
    const int cause = errno;
    (void)unlink(draft.text);
    errno = cause;
    return done;
}

bool store_save(const Mode *mode, const Bytes *text, Path *path, Error *error)
{
    char before[64] = "";
    text_append(before, sizeof before, "%s-", mode->name);
    return write_new("", before, 1, SUFFIX, text, path) ||
           error_failure(error, "cannot save in this folder: %s", strerror(errno));
}

static const char *absolute_variable(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

/* With a slash at its end; empty if there is no home. */
static Path state_folder(void)
{
    const char *state = absolute_variable("XDG_STATE_HOME"), *home = absolute_variable("HOME");
    Path folder = {""};
    if (state || home)
        text_append(folder.text, sizeof folder, "%s%s/slosh/", state ? state : home,
                    state ? "" : "/.local/state");
    return folder;
}

static void make_folders(Path folder)
{
    for (char *slash = folder.text; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(folder.text, 0700); /* the write that follows reports what matters */
        *slash = '/';
    }
}

static bool keep_in(const char *folder, const char *prefix, const Shelf *shelf, Path *last)
{
    const time_t now = time(NULL);
    char date[32], before[64] = "";
    (void)strftime(date, sizeof date, "%Y%m%d-%H%M%S", gmtime_r(&now, &(struct tm){0}));
    for (int i = 0; i < shelf->count; i++) {
        char after[64] = "";
        before[0] = '\0';
        text_append(before, sizeof before, "%s%s-%07ld-%02d", prefix, date, (long)getpid(), i);
        text_append(after, sizeof after, "-%s" SUFFIX, mode_at(shelf->at[i].mode)->name);
        if (!write_new(folder, before, 1, after, &shelf->at[i].text, last))
            return false;
    }
    return true;
}

bool store_keep(const Shelf *shelf, Path *last, bool *resumable, Error *error)
{
    const Path state = state_folder();
    make_folders(state);
    errno = ENOENT;
    *resumable = state.text[0] && keep_in(state.text, "", shelf, last);
    if (*resumable)
        return true;
    error_failure(error, "cannot write in %.200s: %s", state.text[0] ? state.text : "$HOME",
                  strerror(errno));
    const char *temporary = absolute_variable("TMPDIR");
    Path folder = {""};
    text_append(folder.text, sizeof folder, "%s/", temporary ? temporary : "/tmp");
    return keep_in(folder.text, "slosh-", shelf, last);
}

/* -1 for a file that is not one of those kept. */
static int mode_of(const char *name)
{
    const char *dash = strrchr(name, '-');
    for (int i = 0; dash && dash > name + strlen(RUN_PATTERN) && i < mode_count(); i++) {
        const size_t length = strlen(mode_at(i)->name);
        if (strncmp(dash + 1, mode_at(i)->name, length) == 0 &&
            strcmp(dash + 1 + length, SUFFIX) == 0)
            return i;
    }
    return -1;
}

static int newest_first(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*b)->d_name, (*a)->d_name);
}

bool store_find(Kept *kept, Arena *arena, int mode, Error *error)
{
    const Path folder = state_folder();
    struct dirent **entries = NULL;
    const int count = scandir(folder.text, &entries, NULL, newest_first);
    bool found = false;
    *kept = (Kept){0};
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        const int owner = mode_of(name);
        if (owner < 0 || kept->paths[owner])
            continue;
        Path *path = ARENA_NEW(arena, Path, 1);
        if (path)
            text_append(path->text, sizeof *path, "%s%s", folder.text, name);
        kept->paths[owner] = path ? path->text : NULL;
        if (!found && (mode < 0 || owner == mode)) {
            kept->newest = owner;
            found = true;
        }
    }
    for (int i = 0; i < count; i++)
        free(entries[i]);
    free((void *)entries);
    if (arena->failed)
        return error_memory(error);
    return found ||
           error_input(error, "there is nothing to resume: no unsaved work%s%s is in %.200s",
                       mode < 0 ? "" : " of ", mode < 0 ? "" : mode_at(mode)->name,
                       folder.text[0] ? folder.text : "$HOME");
}
