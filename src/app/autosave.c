/* Keeps a copy on disk of each design that the user has not saved. The main thread turns a changed
 * design into text, and queues a request to write it. A writer thread serves the requests. Each
 * design has one entry, which holds at most one waiting request.
 *
 * The files go in the state folder, which is usually ~/.local/state/slosh. A design is identified
 * by its Document's id, and its revision changes with each edit. Its source is the saved scene that
 * it was opened from, if any. A `palette` is the text of the --palette option to save with it, or
 * NULL. A design is resumed if its source is an autosave file. If the state folder cannot be
 * written, the file goes in the temporary folder, and failing that, nowhere. */
#include "slosh/app/autosave.h"

#include "autosave_file.h"
#include "slosh/app/puzzle_files.h"
#include "slosh/base/text.h"

#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double UPDATE_INTERVAL_SECONDS = 0.5; /* while a design keeps changing */

enum { UNEDITED = 0 };     /* the revision of a design before its first edit */
enum { NEVER_SAVED = -1 }; /* a value of saved_revision */
enum { NO_HASH = 0 };

typedef enum { REQUEST_NONE, REQUEST_WRITE, REQUEST_REMOVE } Request;

typedef struct {
    char text[NAME_MAX + 1];
} SavedFileName;

/* The autosave state of one design. */
typedef struct AutosaveEntry {
    struct AutosaveEntry *next;
    SavedFileName stem; /* what the name of its file begins with */

    /* Only the main thread uses these. */
    int document_id; /* Document.id, which identifies the design through all its edits */
    /* The autosave file that the design was opened from and goes on using, until it is saved. */
    const LoadedScene *resumed_from;
    /* The file that the design was opened from, if saving has since removed or overwritten it. */
    const LoadedScene *lost_source;
    int revision;            /* the design's revision at the last update */
    int saved_revision;      /* its revision when the user last saved it */
    uint64_t hash;           /* of the design's text at the last update; NO_HASH after a removal */
    bool removed_on_purpose; /* the user has deleted its file, or saved an identical design */

    /* The lock guards these. */
    Request request;
    /* For a write, this is the text to write, which is kept in case it must be written again. For a
     * removal, it is the text that the user has just saved, or is empty. */
    Bytes scene_text;
    SavedFileName saved_as; /* where the user last saved the design */
    AutosavePlace place;    /* where the last write went */
    bool last_request_was_write;

    AutosaveFile file; /* the writer thread owns this while it serves a request */
} AutosaveEntry;

struct Autosave {
    uint64_t signature;      /* design_signature at the last poll that made an update */
    double last_update_time; /* on clock_now() */
    bool has_thread;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t changed; /* signals a new request, a finished request, or stopping */
    AutosaveEntry *entries; /* a linked list, oldest first */
    int pending_requests;   /* waiting or being served */
    bool stopping;
    Error failure;
    bool has_ever_failed; /* a write in the state folder has failed */
    bool failure_is_new;  /* the first failure has not been reported yet */
};

Autosave *autosave_create(void)
{
    Autosave *autosave = malloc(sizeof *autosave);
    if (autosave)
        *autosave = (Autosave){.last_update_time = -INFINITY,
                               .lock = PTHREAD_MUTEX_INITIALIZER,
                               .changed = PTHREAD_COND_INITIALIZER};
    return autosave;
}

/* Call this with the lock held. It releases the lock during disk access. */
static void serve_request(Autosave *autosave, AutosaveEntry *entry)
{
    const Request request = entry->request;
    const SavedFileName saved_as = entry->saved_as;
    Bytes text = entry->scene_text;
    entry->request = REQUEST_NONE;
    entry->scene_text = (Bytes){0};
    pthread_mutex_unlock(&autosave->lock);
    Error error;
    AutosavePlace place = AUTOSAVE_NOWHERE;
    if (request == REQUEST_WRITE)
        place = autosave_file_write(&entry->file, entry->stem.text, &text, &error);
    else
        autosave_file_remove(&entry->file, &text, saved_as.text);
    pthread_mutex_lock(&autosave->lock);

    const bool failed = request == REQUEST_WRITE && place != AUTOSAVE_STATE_FOLDER;
    entry->place = place;
    entry->last_request_was_write = request == REQUEST_WRITE;
    if (entry->last_request_was_write && entry->request == REQUEST_NONE)
        entry->scene_text = text;
    else
        bytes_free(&text);
    if (failed) {
        autosave->failure = error;
        autosave->failure_is_new |= !autosave->has_ever_failed;
        autosave->has_ever_failed = true;
    }
    autosave->pending_requests--;
    pthread_cond_broadcast(&autosave->changed);
}

static void *run_writer(void *context)
{
    Autosave *autosave = context;
    pthread_mutex_lock(&autosave->lock);
    while (!autosave->stopping) {
        for (AutosaveEntry *entry = autosave->entries; entry; entry = entry->next)
            if (entry->request != REQUEST_NONE)
                serve_request(autosave, entry);
        if (autosave->pending_requests == 0 && !autosave->stopping)
            pthread_cond_wait(&autosave->changed, &autosave->lock);
    }
    pthread_mutex_unlock(&autosave->lock);
    return NULL;
}

/* The thread starts with all signals blocked, so that they go to the main thread. */
static bool start_writer(Autosave *autosave)
{
    sigset_t all, old_mask;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &old_mask);
    const bool started = pthread_create(&autosave->thread, NULL, run_writer, autosave) == 0;
    pthread_sigmask(SIG_SETMASK, &old_mask, NULL);
    return started;
}

/* Takes ownership of `text`. It replaces any request of this entry that is still waiting. */
static void submit_request(Autosave *autosave, AutosaveEntry *entry, Request request, Bytes text)
{
    /* The thread is started by the first request. */
    autosave->has_thread = autosave->has_thread || start_writer(autosave);
    entry->removed_on_purpose = false;
    pthread_mutex_lock(&autosave->lock);
    autosave->pending_requests += entry->request == REQUEST_NONE;
    bytes_free(&entry->scene_text);
    entry->request = request;
    entry->scene_text = text;
    if (autosave->has_thread)
        pthread_cond_broadcast(&autosave->changed);
    else /* the thread could not start, and a short stall is better than no file */
        serve_request(autosave, entry);
    pthread_mutex_unlock(&autosave->lock);
}

void autosave_flush(Autosave *autosave)
{
    if (!autosave)
        return;
    pthread_mutex_lock(&autosave->lock);
    while (autosave->pending_requests > 0)
        pthread_cond_wait(&autosave->changed, &autosave->lock);
    pthread_mutex_unlock(&autosave->lock);
}

static AutosaveEntry *find_entry(const Autosave *autosave, const Sim *sim)
{
    for (AutosaveEntry *entry = autosave->entries; entry; entry = entry->next)
        if (entry->document_id == sim->document->id)
            return entry;
    return NULL;
}

/* Returns NULL if memory runs out. */
static AutosaveEntry *add_entry(Autosave *autosave, const Sim *sim)
{
    AutosaveEntry *entry = calloc(1, sizeof *entry), **end = &autosave->entries;
    if (!entry)
        return NULL;
    *entry = (AutosaveEntry){.document_id = sim->document->id, .saved_revision = NEVER_SAVED};
    const int puzzle = sim_built_in_puzzle(sim);
    text_append(entry->stem.text, sizeof entry->stem, "%s",
                puzzle == NO_PUZZLE ? sim->mode->name : puzzle_files_autosave_stem(puzzle).text);
    pthread_mutex_lock(&autosave->lock);
    while (*end)
        end = &(*end)->next;
    *end = entry;
    pthread_mutex_unlock(&autosave->lock);
    return entry;
}

/* Whether the design came from a file that no longer holds it. Undo or a reset can return to such a
 * design after a save. */
static bool has_lost_source(const Autosave *autosave, const Sim *sim)
{
    for (const AutosaveEntry *entry = autosave->entries; entry; entry = entry->next)
        if (entry->lost_source && entry->lost_source == sim->document->opened_from)
            return true;
    return false;
}

/* A design that was opened from an autosave file goes on using that file. This returns the entry
 * that has the file, or NULL if the design came from no such file.
 *
 * Resetting the scene makes a new design from the same source. That design takes over the entry,
 * unless the earlier design was edited. If it was, the file keeps those edits, and the result is
 * NULL. */
static AutosaveEntry *adopt_resumed_file(Autosave *autosave, const Sim *sim)
{
    const LoadedScene *source = sim->document->opened_from;
    if (!source || !source->is_autosave || has_lost_source(autosave, sim))
        return NULL;
    for (AutosaveEntry *entry = autosave->entries; entry; entry = entry->next) {
        if (entry->resumed_from != source)
            continue;
        if (entry->revision != UNEDITED)
            return NULL;
        entry->document_id = sim->document->id;
        return entry;
    }
    AutosaveEntry *entry = add_entry(autosave, sim);
    if (entry) {
        entry->resumed_from = source;
        entry->hash = source->text_hash;
        entry->file.in_state_folder =
            (TrackedFile){.path = strdup(source->path), .last_seen_hash = source->text_hash};
    }
    return entry;
}

/* Whether the design needs an autosave file. `entry` may be NULL. An unedited design needs one only
 * if no ordinary file holds it: it was resumed, or its file has since been overwritten. */
static bool is_worth_keeping(const Autosave *autosave, const Sim *sim, const AutosaveEntry *entry)
{
    const Document *document = sim->document;
    if (entry && entry->saved_revision == document->revision)
        return false;
    if (document->revision == UNEDITED)
        return (entry && entry->resumed_from) ||
               (document->has_edits && has_lost_source(autosave, sim));
    return sim_is_unsaved(sim) && !design_is_empty(&document->design);
}

/* Queues a write of the design's autosave file, or its removal if it is no longer needed. */
void autosave_update(Autosave *autosave, const Sim *sim, const char *palette)
{
    if (!autosave || !sim->document)
        return;
    AutosaveEntry *entry = find_entry(autosave, sim);
    const bool is_new = !entry;
    entry = entry ? entry : adopt_resumed_file(autosave, sim);
    if (entry)
        entry->revision = sim->document->revision;
    if (!is_worth_keeping(autosave, sim, entry)) {
        if (entry && entry->hash != NO_HASH)
            submit_request(autosave, entry, REQUEST_REMOVE, (Bytes){0});
        if (entry)
            entry->hash = NO_HASH;
        return;
    }
    Bytes text = {0};
    sim_save(sim, palette, &text);
    const uint64_t hash = bytes_hash(0, text.data, text.size);
    /* A file that has been opened but not edited stays as it is, even in an older format. */
    const bool only_opened = is_new && entry && sim->document->revision == UNEDITED;
    entry = entry ? entry : add_entry(autosave, sim);
    if (entry && entry->hash != hash && !only_opened && !text.failed)
        submit_request(autosave, entry, REQUEST_WRITE, text);
    else
        bytes_free(&text);
    if (entry)
        entry->hash = hash;
}

/* Returns a cheap hash that changes whenever the text of the saved scene would. */
static uint64_t design_signature(const Sim *sim, const char *palette)
{
    const int numbers[] = {sim->document->id, sim->document->revision, sim->choices.view};
    uint64_t hash = bytes_hash((uintptr_t)palette, numbers, sizeof numbers);
    for (int i = 0; i < sim->mode->param_count; i++) {
        const double value = sim_param_value(sim, i);
        hash = bytes_hash(hash, &value, sizeof value);
    }
    return hash;
}

/* Returns the time at which to poll again: when a postponed update is due, or when a write may have
 * failed, so that the failure is reported without waiting for input. */
double autosave_poll(Autosave *autosave, const Sim *sim, const char *palette, double now)
{
    if (!autosave)
        return INFINITY;
    const uint64_t signature = design_signature(sim, palette);
    if (signature != autosave->signature &&
        now >= autosave->last_update_time + UPDATE_INTERVAL_SECONDS) {
        autosave_update(autosave, sim, palette);
        autosave->signature = signature;
        autosave->last_update_time = now;
    }
    pthread_mutex_lock(&autosave->lock);
    const bool result_pending = autosave->pending_requests > 0 || autosave->failure_is_new;
    pthread_mutex_unlock(&autosave->lock);
    return signature != autosave->signature ? autosave->last_update_time + UPDATE_INTERVAL_SECONDS
           : result_pending                 ? now + UPDATE_INTERVAL_SECONDS
                                            : INFINITY;
}

/* The user has saved the design, so its autosave file is no longer needed. */
void autosave_note_saved(Autosave *autosave, const Sim *sim, const Bytes *text, const char *path)
{
    if (!autosave)
        return;
    AutosaveEntry *entry = find_entry(autosave, sim);
    entry = entry ? entry : add_entry(autosave, sim);
    if (!entry)
        return;
    const uint64_t hash = bytes_hash(0, text->data, text->size);
    /* Another design with the same text loses its autosave file too, and autosave_finish must not
     * write that again. */
    for (AutosaveEntry *other = autosave->entries; other; other = other->next)
        other->removed_on_purpose |= other->hash == hash;
    const LoadedScene *source = sim->document->opened_from;
    /* An edited design that is saved removes the autosave file that it came from, or may overwrite
     * the ordinary file that it came from. */
    if (source && sim->document->revision != UNEDITED &&
        (source->is_autosave || storage_is_same_file(source->path, path)))
        entry->lost_source = source;
    entry->saved_revision = sim->document->revision;
    entry->resumed_from = NULL;
    entry->hash = NO_HASH;
    pthread_mutex_lock(&autosave->lock);
    (void)snprintf(entry->saved_as.text, sizeof entry->saved_as, "%s", path);
    pthread_mutex_unlock(&autosave->lock);
    Bytes copy = {0};
    bytes_append(&copy, text->data, text->size);
    submit_request(autosave, entry, REQUEST_REMOVE, copy);
}

/* The user has deleted a file. A design that was saved there counts as unsaved again. */
void autosave_note_deleted(Autosave *autosave, const char *path)
{
    if (!autosave)
        return;
    autosave_flush(autosave);
    for (AutosaveEntry *entry = autosave->entries; entry; entry = entry->next) {
        entry->removed_on_purpose |=
            entry->file.in_state_folder.path && strcmp(entry->file.in_state_folder.path, path) == 0;
        if (strcmp(entry->saved_as.text, path) == 0)
            entry->saved_revision = NEVER_SAVED;
    }
    /* This makes the next poll update, since the current design may now be unsaved. */
    autosave->signature = 0;
}

/* Returns true and fills in `error` once, after the first failure to write in the state folder. */
bool autosave_take_new_failure(Autosave *autosave, Error *error)
{
    if (!autosave)
        return false;
    pthread_mutex_lock(&autosave->lock);
    const bool is_new = autosave->failure_is_new;
    if (is_new)
        *error = autosave->failure;
    autosave->failure_is_new = false;
    pthread_mutex_unlock(&autosave->lock);
    return is_new;
}

/* Whether the design should be in the state folder but is not: the write failed, or another slosh
 * has since changed or removed the file. */
static bool is_missing(const AutosaveEntry *entry)
{
    const TrackedFile *file = &entry->file.in_state_folder;
    return entry->last_request_was_write && !entry->removed_on_purpose &&
           !(entry->place == AUTOSAVE_STATE_FOLDER && file->path &&
             storage_file_has_hash(file->path, file->last_seen_hash));
}

/* Writes any missing files again. It then makes the current design's file the newest, because
 * --resume opens the newest. */
void autosave_finish(Autosave *autosave, const Sim *current_sim)
{
    autosave_flush(autosave);
    for (AutosaveEntry *entry = autosave ? autosave->entries : NULL; entry; entry = entry->next) {
        if (!is_missing(entry))
            continue;
        const Bytes text = entry->scene_text;
        entry->scene_text = (Bytes){0};
        submit_request(autosave, entry, REQUEST_WRITE, text);
        autosave_flush(autosave);
    }
    const AutosaveEntry *newest =
        autosave && current_sim->document ? find_entry(autosave, current_sim) : NULL;
    /* Set the time explicitly, as the file system's clock may be too coarse to order the files. */
    struct timespec times[2] = {{.tv_nsec = UTIME_OMIT}}; /* of access, and of modification */
    if (newest && newest->file.in_state_folder.path &&
        clock_gettime(CLOCK_REALTIME, &times[1]) == 0)
        (void)utimensat(AT_FDCWD, newest->file.in_state_folder.path, times, 0);
}

/* Counts the designs that went to `place` and are still there, and gives the path of the last
 * one. */
static int count_designs_in(const Autosave *autosave, AutosavePlace place, Path *last_path)
{
    int count = 0;
    for (const AutosaveEntry *entry = autosave->entries; entry; entry = entry->next) {
        const TrackedFile *file = place == AUTOSAVE_STATE_FOLDER ? &entry->file.in_state_folder
                                                                 : &entry->file.in_temporary_folder;
        const bool is_there = file->path && storage_file_has_hash(file->path, file->last_seen_hash);
        if (!entry->last_request_was_write || entry->place != place ||
            (place != AUTOSAVE_NOWHERE && !is_there))
            continue;
        /* A design that shares another's file is not counted again. */
        count += !file->belongs_to_other_design || count == 0;
        text_sanitize(last_path->text, sizeof *last_path, file->path ? file->path : "");
    }
    return count;
}

void autosave_report(const Autosave *autosave)
{
    if (!autosave)
        return;
    Path path;
    int count = count_designs_in(autosave, AUTOSAVE_STATE_FOLDER, &path);
    if (count > 0)
        (void)fprintf(stderr, "slosh: 'slosh --resume' opens your unsaved work, kept in %s%s\n",
                      path.text, count > 1 ? " and other files there" : "");
    count = count_designs_in(autosave, AUTOSAVE_TEMPORARY_FOLDER, &path);
    if (count > 0)
        (void)fprintf(stderr, "slosh: %s; your unsaved work is in %s%s\n", autosave->failure.text,
                      path.text, count > 1 ? " and other files there" : "");
    if (count_designs_in(autosave, AUTOSAVE_NOWHERE, &path) > 0)
        (void)fprintf(stderr, "slosh: %s; your unsaved work follows, to paste into a file\n",
                      autosave->failure.text);
    for (const AutosaveEntry *entry = autosave->entries; entry; entry = entry->next)
        if (entry->last_request_was_write && entry->place == AUTOSAVE_NOWHERE)
            (void)fwrite(entry->scene_text.data, 1, entry->scene_text.size, stderr);
}

void autosave_free(Autosave *autosave)
{
    if (!autosave)
        return;
    autosave_flush(autosave);
    pthread_mutex_lock(&autosave->lock);
    autosave->stopping = true;
    pthread_cond_broadcast(&autosave->changed);
    pthread_mutex_unlock(&autosave->lock);
    if (autosave->has_thread)
        pthread_join(autosave->thread, NULL);
    for (AutosaveEntry *entry = autosave->entries, *next; entry; entry = next) {
        next = entry->next;
        autosave_file_free(&entry->file);
        bytes_free(&entry->scene_text);
        free(entry);
    }
    free(autosave);
}
