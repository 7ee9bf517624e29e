/* Reads lines of levels from a file or a pipe. A pipe's lines may end in LF, CR LF or CR. */
#include "slosh/app/level_feed.h"

#include "slosh/formats/level_line.h"
#include "slosh/formats/textfile.h"

#include <fcntl.h>
#include <math.h>
#include <string.h>

enum { MAX_FILE_BYTES = 64 * MEBIBYTE, MAX_LINE_BYTES = 32 << 10 };
/* The most that one poll reads. A pipe that fills is enlarged to this size, so that a fast writer
 * is not held back with newer lines. */
enum { MAX_POLL_BYTES = MEBIBYTE };

/* Returns whether the line had levels. A line with an error leaves them as they were. */
static bool use_line(LevelFeed *feed, const char *line, Error *error)
{
    Levels levels;
    const char *warning = NULL;
    if (!level_line_parse(line, feed->full_scale, &levels, &warning, error) || levels.count == 0)
        return false;
    feed->levels = levels;
    feed->warning = feed->warning ? feed->warning : warning;
    return true;
}

static void locate_error(const LevelFeed *feed, Error *error)
{
    if (feed->is_live)
        error_prefix(error, "%.200s: ", feed->name);
    else
        error_prefix(error, "%.200s:%d: ", feed->name, feed->line_number);
}

/* Returns false at the end of the file, or at an error. */
static bool play_file_line(LevelFeed *feed, Error *error)
{
    while (*feed->unplayed_text) {
        const char *line = feed->unplayed_text, *end = line + strcspn(line, "\n");
        feed->unplayed_text = end + (*end == '\n');
        feed->line_number++;
        if (use_line(feed, line, error))
            return true;
        if (error->status != STATUS_OK)
            return false;
    }
    return false;
}

static void report_no_numbers(const LevelFeed *feed, Error *error)
{
    if (error->status == STATUS_OK && feed->levels.count == 0)
        error_bad_input(error, "%.200s: there are no numbers in it", feed->name);
}

static bool check_file(LevelFeed *feed, Error *error)
{
    LevelFeed trial = *feed;
    error->status = STATUS_OK;
    while (play_file_line(&trial, error))
        continue;
    if (error->status != STATUS_OK)
        locate_error(&trial, error);
    report_no_numbers(&trial, error);
    return error->status == STATUS_OK;
}

bool level_feed_open(LevelFeed *feed, Arena *arena, const char *path, double full_scale,
                     bool is_interactive, Error *error)
{
    *feed = (LevelFeed){.name = textfile_display_name(path), .full_scale = full_scale};
    if (!pipe_path_is_pipe(path)) {
        feed->unplayed_text = textfile_read_up_to(arena, path, MAX_FILE_BYTES, error);
        return feed->unplayed_text && check_file(feed, error);
    }
    feed->is_live = is_interactive;
    return pipe_open(&feed->pipe, path, error) || error_prefix(error, "%.200s: ", feed->name);
}

void level_feed_close(LevelFeed *feed)
{
    pipe_close(&feed->pipe);
    bytes_free(&feed->piped_bytes);
}

bool level_feed_has_lines(const LevelFeed *feed)
{
    return feed->unplayed_text && *feed->unplayed_text;
}

static bool is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Returns whether the bytes had levels. It sets feed->error if they are not a good line. */
static bool use_piped_line(LevelFeed *feed, const char *bytes, size_t size)
{
    Arena arena = {0};
    Error error = {STATUS_OK};
    const char *line = NULL;
    if (memchr(bytes, '\0', size) || memchr(bytes, '\033', size))
        error_bad_input(&error, "not numbers; cava needs method = raw and data_format = ascii");
    else if (size > MAX_LINE_BYTES)
        error_bad_input(&error, "a line is longer than the limit of %d bytes", MAX_LINE_BYTES);
    else if (size > 0)
        line = textfile_decode(&arena, bytes, size, &error);
    const bool has_levels = line && use_line(feed, line, &error);
    arena_free(&arena);
    if (error.status != STATUS_OK) {
        locate_error(feed, &error);
        feed->error = error;
    }
    return has_levels;
}

/* Waits for a whole line, or for the writer to finish. Returns the line's size without its end. */
static size_t wait_for_line(LevelFeed *feed)
{
    Bytes *bytes = &feed->piped_bytes;
    for (size_t size = 0;;) {
        while (feed->played_size + size < bytes->size &&
               !is_line_end(bytes->data[feed->played_size + size]))
            size++;
        if (feed->played_size + size < bytes->size || size > MAX_LINE_BYTES ||
            feed->pipe.writer_closed)
            return size;
        bytes_drop_front(bytes, feed->played_size);
        feed->played_size = 0;
        if (!pipe_read(&feed->pipe, bytes, /* max_size */ bytes->size, INFINITY, &feed->error))
            return 0;
    }
}

static void play_piped_line(LevelFeed *feed)
{
    const Bytes *bytes = &feed->piped_bytes;
    for (bool has_levels = false; !has_levels && feed->error.status == STATUS_OK;) {
        const size_t size = wait_for_line(feed);
        if (feed->played_size == bytes->size) {
            report_no_numbers(feed, &feed->error);
            return;
        }
        const char *line = bytes->data + feed->played_size;
        const bool has_end = feed->played_size + size < bytes->size;
        /* The LF of a CR LF comes here as an empty line, and is not counted. */
        feed->line_number += size > 0 || !feed->last_end_was_cr || *line == '\r';
        feed->last_end_was_cr = has_end && line[size] == '\r';
        feed->played_size += size + has_end;
        has_levels = use_piped_line(feed, line, size);
    }
}

void level_feed_tick(LevelFeed *feed)
{
    if (feed->unplayed_text)
        play_file_line(feed, &feed->error);
    else if (!feed->is_live)
        play_piped_line(feed);
}

/* Uses the last line with levels among the first `size` bytes, unless a later one is bad. */
static void use_newest_line(LevelFeed *feed, size_t size)
{
    const char *bytes = feed->piped_bytes.data;
    for (size_t end = size; end > 0 && feed->error.status == STATUS_OK;) {
        size_t start = end;
        while (start > 0 && !is_line_end(bytes[start - 1]))
            start--;
        if (use_piped_line(feed, bytes + start, end - start))
            return;
        end = start > 0 ? start - 1 : 0;
    }
}

bool level_feed_poll(LevelFeed *feed)
{
    Bytes *bytes = &feed->piped_bytes;
    if (!feed->is_live || feed->pipe.descriptor < 0)
        return false;
    if (!pipe_read(&feed->pipe, bytes, MAX_POLL_BYTES, PIPE_NO_WAIT, &feed->error))
        pipe_close(&feed->pipe);
#ifdef F_SETPIPE_SZ
    if (feed->pipe.was_nearly_full)
        (void)fcntl(feed->pipe.descriptor, F_SETPIPE_SZ, MAX_POLL_BYTES);
#endif
    /* An unfinished line waits for its end, unless it is too long or its writer has gone. */
    size_t whole_size = bytes->size;
    while (!feed->pipe.writer_closed && whole_size > 0 && !is_line_end(bytes->data[whole_size - 1]))
        whole_size--;
    whole_size = bytes->size - whole_size > MAX_LINE_BYTES ? bytes->size : whole_size;
    use_newest_line(feed, whole_size);
    bytes_drop_front(bytes, whole_size);
    if (feed->pipe.descriptor < 0)
        report_no_numbers(feed, &feed->error);
    return feed->pipe.descriptor >= 0;
}
