/* A launch writes its events over the file's closing text, and then that text again. A lock on the
 * file lets threads and forked children take turns. */
#include "checker/timeline_file.h"

#include "runtime/core/lock.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_FILE_BYTES = 64 << 20, USUAL_EVENT_BYTES = 192, LONGEST_EVENT_BYTES = 2048 };

#define OPENING                                                                                    \
    "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[\n"                                              \
    "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":\"asccpu\"}},\n"         \
    "{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":1,\"args\":{\"name\":\"launches\"}}"
#define CLOSING_START "\n],\"otherData\":{\"dropped_events\":"
#define CLOSING CLOSING_START "%20" PRIu64 "}}\n"
enum { CLOSING_BYTES = sizeof CLOSING_START - 1 + 20 + 3, FIRST_BLOCK_TRACK = 2 };

asc_status asc_trace_file_fail(const asc_launch_trace *trace, int error)
{
    return asc_fail(ASC_ERR_FILE, "cannot write the trace %.512s: %s", trace->path,
                    error == ESPIPE ? "it is not a regular file" : strerror(error));
}

static int write_at(int file, off_t offset, const char *text, size_t bytes)
{
    for (size_t done = 0; done < bytes;) {
        const ssize_t written = pwrite(file, text + done, bytes - done, offset + (off_t)done);
        if (written < 0 && errno != EINTR)
            return errno;
        done += written > 0 ? (size_t)written : 0;
    }
    return 0;
}

static int write_closing(int file, off_t offset, uint64_t dropped)
{
    char text[CLOSING_BYTES + 1];
    snprintf(text, sizeof text, CLOSING, dropped);
    const int error = write_at(file, offset, text, CLOSING_BYTES);
    return error ? error : ftruncate(file, offset + CLOSING_BYTES) ? errno : 0;
}

/* False if the file does not end as a trace does. */
static bool read_closing(int file, off_t *offset, uint64_t *dropped)
{
    char text[CLOSING_BYTES + 1] = "";
    *offset = lseek(file, 0, SEEK_END) - CLOSING_BYTES;
    if (*offset < 0 || pread(file, text, CLOSING_BYTES, *offset) != CLOSING_BYTES ||
        strncmp(text, CLOSING_START, sizeof CLOSING_START - 1) != 0)
        return false;
    *dropped = strtoull(text + sizeof CLOSING_START - 1, NULL, 10);
    return true;
}

/* A process starts each file afresh, once. Gives an errno. */
static int note_use(const struct stat *file, bool *is_first)
{
    static ASC_LIST_OF(struct stat) used;
    asc_lock();
    *is_first = true;
    for (size_t i = 0; i < used.count; i++)
        *is_first &= used.items[i].st_dev != file->st_dev || used.items[i].st_ino != file->st_ino;
    const bool has_room = asc_list_reserve(&used, 1);
    if (*is_first && has_room)
        used.items[used.count++] = *file;
    asc_unlock();
    return has_room ? 0 : ENOMEM;
}

/* Makes the file a trace if it is not this process's yet, and finds where its events end. */
static int prepare(int file, off_t *offset, uint64_t *dropped)
{
    struct stat status;
    bool is_first;
    if (fstat(file, &status) != 0)
        return errno;
    int error = S_ISREG(status.st_mode) ? note_use(&status, &is_first) : ESPIPE;
    if (error || (!is_first && read_closing(file, offset, dropped)))
        return error;
    *offset = sizeof OPENING - 1;
    *dropped = 0;
    error = write_at(file, 0, OPENING, sizeof OPENING - 1);
    return error ? error : write_closing(file, *offset, 0);
}

/* A launch takes at most half of what is left, so that later ones appear too. */
static long room_after(off_t offset)
{
    return offset < MOST_FILE_BYTES ? (long)(MOST_FILE_BYTES - CLOSING_BYTES - offset) / 2 : 0;
}

asc_status asc_trace_file_open(asc_launch_trace *trace)
{
    trace->file = open(trace->path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (trace->file < 0)
        return asc_trace_file_fail(trace, errno);
    off_t offset = 0;
    uint64_t dropped;
    flock(trace->file, LOCK_EX);
    const int error = prepare(trace->file, &offset, &dropped);
    flock(trace->file, LOCK_UN);
    if (error) {
        close(trace->file);
        return asc_trace_file_fail(trace, error);
    }
    trace->events_per_block = (size_t)room_after(offset) / USUAL_EVENT_BYTES / trace->block_count;
    return ASC_OK;
}

typedef struct {
    FILE *text;
    long room;
    uint64_t dropped;
} writer;

/* Starts an event, up to the inside of its arguments; false if there is no room for it. */
static bool begin_slice(writer *w, uint32_t track, const char *name, const char *category,
                        int64_t start, int64_t end)
{
    if (ftell(w->text) + LONGEST_EVENT_BYTES > w->room) {
        w->dropped++;
        return false;
    }
    /* Whole numbers, because the host's locale may have a decimal comma. */
    fprintf(w->text,
            ",\n{\"ph\":\"X\",\"name\":\"%s\",\"cat\":\"%s\",\"pid\":1,\"tid\":%" PRIu32
            ",\"ts\":%" PRId64 ".%03d,\"dur\":%" PRId64 ".%03d,\"args\":{",
            name, category, track, start / 1000, (int)(start % 1000), (end - start) / 1000,
            (int)((end - start) % 1000));
    return true;
}

static void write_event(writer *w, uint32_t track, const asc_trace_event *event)
{
    const char *category = event->hand_over              ? "hand-over"
                           : event->pipe == ASC_PIPE_ALL ? "SyncAll"
                                                         : asc_pipe_name(event->pipe);
    if (!begin_slice(w, track, asc_call_in_words(event->call, event->is_ascend_c).text, category,
                     event->start, event->end))
        return;
    if (event->bytes)
        fprintf(w->text, "\"bytes\":%" PRIu64 ",", event->bytes);
    const char *file = event->site.file ? event->site.file : "", *slash = strrchr(file, '/');
    file = slash ? slash + 1 : file;
    fputs("\"at\":\"", w->text);
    for (const char *c = file; *c && c < file + NAME_MAX; c++)
        fputc(*c < ' ' || *c > '~' || *c == '"' || *c == '\\' ? '?' : *c, w->text);
    fprintf(w->text, ":%" PRIu32 "\"}", event->site.line);
    if (event->hand_over)
        fprintf(w->text, ",\"bind_id\":\"%#" PRIx64 "\",\"flow_%s\":true", event->hand_over,
                event->signals ? "out" : "in");
    fputc('}', w->text);
}

static void write_block(writer *w, uint32_t index, const asc_block_trace *b)
{
    const uint32_t track = FIRST_BLOCK_TRACK + index;
    w->dropped += b->dropped;
    if (!b->start || !begin_slice(w, track, "block", "block", b->start, b->end))
        return;
    fprintf(w->text,
            "\"thread\":%" PRIu32 ",\"running_ns\":%" PRId64 ",\"bytes_in\":%" PRIu64
            ",\"bytes_out\":%" PRIu64 ",\"peak_ub\":%" PRIu32 ",\"dropped_events\":%" PRIu64 "}},\n"
            "{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":%" PRIu32
            ",\"args\":{\"name\":\"%s %" PRIu32 "\"}}",
            b->thread, b->running, b->bytes_in, b->bytes_out, b->peak_ub, b->dropped, track,
            asc_block_title(b->core), b->idx);
}

static void write_launch(writer *w, const asc_launch_trace *trace)
{
    if (begin_slice(w, 1, "launch", "launch", trace->start, trace->end))
        fprintf(w->text, "\"block_dim\":%" PRIu32 "}}", trace->block_dim);
    for (uint32_t i = 0; i < trace->block_count; i++)
        write_block(w, i, &trace->blocks[i]);
    for (uint32_t i = 0; i < trace->block_count; i++)
        for (size_t e = 0; e < trace->blocks[i].events.count; e++)
            write_event(w, FIRST_BLOCK_TRACK + i, &trace->blocks[i].events.items[e]);
}

static int append(const asc_launch_trace *trace, uint64_t *dropped)
{
    off_t offset = 0;
    uint64_t dropped_before = 0;
    int error = prepare(trace->file, &offset, &dropped_before);
    char *text = NULL;
    size_t bytes = 0;
    writer w = {error ? NULL : open_memstream(&text, &bytes), room_after(offset)};
    if (!w.text)
        return error ? error : ENOMEM;
    write_launch(&w, trace);
    const bool failed = ferror(w.text);
    error = fclose(w.text) != 0 || failed || !text ? ENOMEM
                                                   : write_at(trace->file, offset, text, bytes);
    if (!error)
        error = write_closing(trace->file, offset + (off_t)bytes, dropped_before + w.dropped);
    if (error)
        write_closing(trace->file, offset, dropped_before);
    free(text);
    *dropped = w.dropped;
    return error;
}

int asc_trace_file_close(const asc_launch_trace *trace, uint64_t *dropped)
{
    flock(trace->file, LOCK_EX);
    const int error = append(trace, dropped);
    flock(trace->file, LOCK_UN);
    close(trace->file);
    return error;
}
