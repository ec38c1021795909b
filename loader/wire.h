/* A message between a caller and its helper. The same calls write one and read it back, so each
 * struct is described once. What is read stays in the message, and is pointed to there. */
#ifndef ASC_LOADER_WIRE_H
#define ASC_LOADER_WIRE_H

#include <asccpu/base.h>

typedef struct {
    char *bytes; /* from malloc */
    size_t size, capacity;
    size_t next; /* to be read */
    bool is_read;
    bool has_failed; /* memory ran out, or the message is not what its reader expects */
} loader_wire;

/* `items` is the address of a pointer to `*count` things of `size` bytes, which may be NULL.
 * Gives how many there are to go through. */
uint64_t loader_wire_array(loader_wire *wire, const void *items, const uint64_t *count,
                           size_t size);
#define LOADER_WIRE_ARRAY(wire, items, count)                                                      \
    loader_wire_array(wire, (const void *)&(items), &(count), sizeof *(items))

/* Likewise for one thing. Gives whether it is there. */
bool loader_wire_one(loader_wire *wire, const void *item, size_t size);
#define LOADER_WIRE_ONE(wire, item) loader_wire_one(wire, (const void *)&(item), sizeof *(item))

void loader_wire_text(loader_wire *wire, const char *const *text);

/* Turns what was written into something to read. */
void loader_wire_rewind(loader_wire *wire);

/* Both block, and give false if the other side has gone. */
bool loader_wire_send(const loader_wire *wire, int socket);
bool loader_wire_receive(loader_wire *wire, int socket);

void loader_wire_free(loader_wire *wire);

#endif
