/* Writes and lists saved scenes on disk. A file is written under a temporary name, synced, and then
 * renamed, so that it appears whole or not at all. The state folder is where autosave files are
 * kept. A folder's name ends in a slash, or is empty for the current folder. */
#include "slosh/app/storage.h"

#include "slosh/base/text.h"
#include "slosh/formats/scenefile.h"
#include "slosh/formats/textfile.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

#define TEMPORARY_PREFIX ".slosh-temp-"

enum { MAX_NAME_TRIES = 100000 };
enum { MIN_LIST_CAPACITY = 16 };
/* No write takes this long, so a temporary file of this age was left by a process that died. */
enum { STALE_SECONDS = 24 * 60 * 60 };

static const char *absolute_path_from_env(const char *name)
{
    const char *value = getenv(name);
    return value && value[0] == '/' ? value : NULL;
}

/* The result is empty if the environment names no folder. The XDG specification says to ignore a
 * relative path. */
Path storage_state_folder(void)
{
    const char *state = absolute_path_from_env("XDG_STATE_HOME"),
               *home = absolute_path_from_env("HOME");
    Path folder = {""};
    if (state || home)
        text_append(folder.text, sizeof folder, "%s%s/slosh/", state ? state : home,
                    state ? "" : "/.local/state");
    return folder;
}

Path storage_temporary_folder(void)
{
    const char *temporary = absolute_path_from_env("TMPDIR");
    Path folder = {""};
    text_append(folder.text, sizeof folder, "%s/", temporary ? temporary : "/tmp");
    return folder;
}

/* Creates a folder and any missing parents. */
void storage_make_folder(Path folder)
{
    for (char *slash = folder.text; *slash && (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        (void)mkdir(folder.text, 0700); /* the write that follows reports any failure */
        *slash = '/';
    }
}

const char *storage_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool storage_has_scene_suffix(const char *path)
{
    const char *suffix = strrchr(path, '.');
    return suffix && strcmp(suffix, SAVED_SCENE_SUFFIX) == 0;
}

/* Returns the path of `name` in the same folder as `path`. */
static Path sibling_path(const char *path, const char *name)
{
    Path other = {""};
    text_append(other.text, sizeof other, "%.*s%s", (int)(storage_base_name(path) - path), path,
                name);
    return other;
}

bool storage_is_same_file(const char *path, const char *other)
{
    struct stat path_status, other_status;
    return stat(path, &path_status) == 0 && stat(other, &other_status) == 0 &&
           path_status.st_dev == other_status.st_dev && path_status.st_ino == other_status.st_ino;
}

bool storage_is_in_state_folder(const char *path)
{
    return storage_is_same_file(sibling_path(path, ".").text, storage_state_folder().text);
}

Path storage_unused_name(const char *stem, const char *suffix)
{
    Path name;
    struct stat ignored;
    int number = 0;
    do
        (void)snprintf(name.text, sizeof name, "%s-%d%s", stem, ++number, suffix);
    while (number < MAX_NAME_TRIES && lstat(name.text, &ignored) == 0);
    return name;
}

static bool write_all(int descriptor, const Bytes *text)
{
    for (size_t written = 0; written < text->size;) {
        const ssize_t count = write(descriptor, text->data + written, text->size - written);
        if (count < 0 && errno != EINTR)
            return false;
        written += count > 0 ? (size_t)count : 0;
    }
    return fsync(descriptor) == 0 || errno == EINVAL; /* EINVAL means that it cannot be synced */
}

static int create_new(const char *path)
{
    return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
}

/* Gives the temporary file its final name, or fails with EEXIST. FAT and some mounts have no hard
 * links, so there it reserves the name with an empty file and renames over that. */
static bool move_without_replacing(const char *temporary, const char *path)
{
    if (link(temporary, path) == 0)
        return true;
    const int placeholder = errno == EEXIST ? -1 : create_new(path);
    return placeholder >= 0 && close(placeholder) == 0 && rename(temporary, path) == 0;
}

/* Syncs the folder that holds `path`, so that the new name survives a power cut. Not every file
 * system supports this. */
static void sync_folder(const char *path)
{
    const int folder = open(sibling_path(path, ".").text, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder);
        close(folder);
    }
}

/* On failure it returns false, with errno set. */
bool storage_write(const char *path, const Bytes *text, IfExists if_exists)
{
    const bool replace = if_exists == REPLACE_EXISTING;
    Path temporary;
    int descriptor = -1;
    /* The loop tries temporary names for as long as errno is EEXIST. Text that ran out of memory is
     * incomplete, and is not written. */
    errno = text->failed ? ENOMEM : EEXIST;
    for (int number = 0; descriptor < 0 && errno == EEXIST && number < MAX_NAME_TRIES; number++) {
        temporary = sibling_path(path, TEMPORARY_PREFIX);
        text_append(temporary.text, sizeof temporary, "%ld-%d", (long)getpid(), number);
        descriptor = create_new(temporary.text);
    }
    if (descriptor < 0)
        return false;
    struct stat old;
    /* A replaced file keeps its permissions. */
    if (replace && stat(path, &old) == 0)
        (void)fchmod(descriptor, old.st_mode & 0777);
    bool ok = write_all(descriptor, text);
    ok = close(descriptor) == 0 && ok;
    ok = ok && (replace ? rename(temporary.text, path) == 0
                        : move_without_replacing(temporary.text, path));
    const int saved_errno = errno;
    /* After link(), the file still has its temporary name as well. */
    if (!ok || !replace)
        (void)unlink(temporary.text);
    if (ok)
        sync_folder(path);
    errno = saved_errno;
    return ok;
}

/* Returns whether the file's contents have this hash, which shows that nothing else has changed
 * them. */
bool storage_file_has_hash(const char *path, uint64_t hash)
{
    Error ignored;
    Bytes bytes = {0};
    /* O_NONBLOCK prevents a hang if the path is now a FIFO. */
    const int descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    const bool same =
        descriptor >= 0 &&
        textfile_read_bytes(&bytes, descriptor, SCENEFILE_MAX_SAVED_BYTES, &ignored) &&
        bytes_hash(0, bytes.data, bytes.size) == hash;
    if (descriptor >= 0)
        close(descriptor);
    bytes_free(&bytes);
    return same;
}

static int compare_newest_first(const void *a, const void *b)
{
    const StoredFile *first = a, *second = b;
    if (first->modified.tv_sec != second->modified.tv_sec)
        return first->modified.tv_sec < second->modified.tv_sec ? 1 : -1;
    if (first->modified.tv_nsec != second->modified.tv_nsec)
        return first->modified.tv_nsec < second->modified.tv_nsec ? 1 : -1;
    return strcmp(second->path, first->path);
}

static void add_file(FileList *list, const char *path, const struct stat *status, bool autosaved)
{
    if (list->count == list->capacity) {
        const int capacity = 2 * list->capacity + MIN_LIST_CAPACITY;
        StoredFile *files = ARENA_NEW(&list->arena, StoredFile, capacity);
        if (!files)
            return;
        if (list->count > 0)
            memcpy(files, list->files, (size_t)list->count * sizeof *files);
        list->files = files;
        list->capacity = capacity;
    }
    const size_t size = strlen(path) + 1;
    char *copy = ARENA_NEW(&list->arena, char, size);
    if (copy)
        list->files[list->count++] = (StoredFile){.path = memcpy(copy, path, size),
                                                  .is_autosave = autosaved,
                                                  .modified = status->st_mtim,
                                                  .size = (size_t)status->st_size};
}

/* Adds a folder's saved scenes to the list, and sorts it newest first. In the state folder this
 * also removes the temporary files that a killed process left behind. */
static void list_scenes(FileList *list, const char *folder, bool is_state_folder)
{
    DIR *directory = opendir(*folder ? folder : ".");
    for (const struct dirent *entry; directory && (entry = readdir(directory));) {
        const bool is_scene = storage_has_scene_suffix(entry->d_name);
        const bool is_temporary =
            strncmp(entry->d_name, TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0;
        const Path path = sibling_path(folder, entry->d_name);
        struct stat status;
        if (!(is_scene || is_temporary) || stat(path.text, &status) != 0 ||
            !S_ISREG(status.st_mode))
            continue;
        if (is_scene)
            add_file(list, path.text, &status, is_state_folder);
        else if (is_state_folder && time(NULL) - status.st_mtime > STALE_SECONDS)
            (void)unlink(path.text);
    }
    if (directory)
        closedir(directory);
    if (list->count > 0)
        qsort(list->files, (size_t)list->count, sizeof(StoredFile), compare_newest_first);
}

void storage_list_autosaves(FileList *list)
{
    const Path folder = storage_state_folder();
    if (folder.text[0])
        list_scenes(list, folder.text, /* is_state_folder */ true);
}

void storage_list_current_folder(FileList *list)
{
    if (!storage_is_in_state_folder(""))
        list_scenes(list, "", /* is_state_folder */ false);
}

void storage_list_folder(FileList *list, Path folder)
{
    list_scenes(list, folder.text, /* is_state_folder */ false);
}
