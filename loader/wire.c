/* A message is a run of pieces, each a length and then that many bytes. The first piece has no
 * bytes, and its length is that of the whole. */
#include "loader/wire.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

enum { HEAD_BYTES = 8, FIRST_CAPACITY = 4096, MOST_BYTES = 1 << 30 };
#define ABSENT UINT64_MAX

static size_t padded(size_t bytes)
{
    return (bytes + HEAD_BYTES - 1) / HEAD_BYTES * HEAD_BYTES;
}

static bool reserve(loader_wire *wire, uint64_t size)
{
    if (size > wire->capacity && !wire->has_failed) {
        const size_t capacity = size < FIRST_CAPACITY / 2 ? FIRST_CAPACITY : 2 * size;
        char *bytes = size <= MOST_BYTES ? realloc(wire->bytes, capacity) : NULL;
        wire->has_failed = !bytes;
        wire->bytes = bytes ? bytes : wire->bytes;
        wire->capacity = bytes ? capacity : wire->capacity;
    }
    return !wire->has_failed;
}

static void put(loader_wire *wire, const void *bytes, uint64_t length)
{
    const size_t start = wire->size ? wire->size : HEAD_BYTES;
    const size_t body = bytes ? padded(length) : 0;
    wire->has_failed = wire->has_failed || (bytes && length > MOST_BYTES);
    if (!reserve(wire, start + HEAD_BYTES + body))
        return;
    memcpy(wire->bytes + start, &(uint64_t){bytes ? length : ABSENT}, HEAD_BYTES);
    if (bytes) {
        memset(wire->bytes + start + HEAD_BYTES + length, 0, body - length);
        memcpy(wire->bytes + start + HEAD_BYTES, bytes, length);
    }
    wire->size = start + HEAD_BYTES + body;
    memcpy(wire->bytes, &(uint64_t){wire->size}, HEAD_BYTES);
}

static char *take(loader_wire *wire, uint64_t *length)
{
    *length = ABSENT;
    wire->has_failed = wire->has_failed || wire->next + HEAD_BYTES > wire->size;
    if (!wire->has_failed)
        memcpy(length, wire->bytes + wire->next, HEAD_BYTES);
    wire->next += HEAD_BYTES;
    if (*length == ABSENT)
        return NULL;
    wire->has_failed = *length > wire->size - wire->next;
    if (wire->has_failed)
        return NULL;
    wire->next += padded(*length);
    return wire->bytes + wire->next - padded(*length);
}

uint64_t loader_wire_array(loader_wire *wire, const void *items, const uint64_t *count, size_t size)
{
    void *first;
    uint64_t expected, length;
    wire->has_failed = __builtin_mul_overflow(*count, size, &expected) || wire->has_failed;
    if (wire->is_read) {
        first = take(wire, &length);
        wire->has_failed = wire->has_failed || (first && length != expected);
        memcpy((void *)items, (const void *)&first, sizeof first);
    } else {
        memcpy((void *)&first, items, sizeof first);
        put(wire, first, expected);
    }
    return first && !wire->has_failed ? *count : 0;
}

bool loader_wire_one(loader_wire *wire, const void *item, size_t size)
{
    return loader_wire_array(wire, item, &(uint64_t){1}, size);
}

void loader_wire_text(loader_wire *wire, const char *const *text)
{
    if (!wire->is_read) {
        put(wire, *text, *text ? strlen(*text) + 1 : 0);
        return;
    }
    uint64_t length;
    const char *taken = take(wire, &length);
    wire->has_failed = wire->has_failed || (taken && (length == 0 || taken[length - 1]));
    *(const char **)text = taken;
}

void loader_wire_rewind(loader_wire *wire)
{
    wire->is_read = true;
    wire->next = HEAD_BYTES;
}

bool loader_wire_send(const loader_wire *wire, int socket)
{
    for (size_t done = 0; done < wire->size;) {
        const ssize_t sent = send(socket, wire->bytes + done, wire->size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent < 0 ? 0 : (size_t)sent;
    }
    return true;
}

/* The two sides take turns, so whatever arrives belongs to this message. */
bool loader_wire_receive(loader_wire *wire, int socket)
{
    *wire = (loader_wire){.bytes = wire->bytes, .capacity = wire->capacity};
    for (uint64_t whole = HEAD_BYTES; wire->size < whole;) {
        if (!reserve(wire, whole))
            return false;
        const ssize_t got = recv(socket, wire->bytes + wire->size, wire->capacity - wire->size, 0);
        if (got == 0 || (got < 0 && errno != EINTR))
            return false;
        wire->size += got < 0 ? 0 : (size_t)got;
        if (wire->size >= HEAD_BYTES)
            memcpy(&whole, wire->bytes, HEAD_BYTES);
    }
    loader_wire_rewind(wire);
    return true;
}

void loader_wire_free(loader_wire *wire)
{
    free(wire->bytes);
    *wire = (loader_wire){0};
}
