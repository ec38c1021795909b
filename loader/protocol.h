/* What a caller and its helper exchange. Questions and answers go through a socket. Tensors lie in
 * a file of shared memory, one after the other, and in an answer an output's `data` is its offset.
 * The file starts with the helper's status, which outlasts a crash. */
#ifndef ASC_LOADER_PROTOCOL_H
#define ASC_LOADER_PROTOCOL_H

#include "loader/request.h"
#include "loader/wire.h"

#include <asccpu/loader.h>

#include <signal.h>
#include <stdatomic.h>

/* A helper's descriptors. */
enum { LOADER_SOCKET = 3, LOADER_MEMORY = 4 };

/* Makes a thread of the helper say where it is, and then stand still. */
#define LOADER_SIGNAL_WHERE SIGXCPU

typedef struct {
    const char *version;
    const loader_request *sources;
    asc_call call;
    bool in_place;     /* as in asc_operator */
    bool asks_writers; /* instead of a call: who wrote this byte of the last one's outputs */
    uint64_t output, byte;
} loader_question;

typedef struct {
    asc_call_result result;
    const uint32_t *writers;
    uint64_t writer_count;
    uint64_t memory_end;
} loader_answer;

/* Each writes `*pointer`, or reads it and gives whether that went well. */
bool loader_transfer_request(loader_wire *wire, const loader_request **pointer);
bool loader_transfer_question(loader_wire *wire, const loader_question **pointer);
bool loader_transfer_answer(loader_wire *wire, const loader_answer **pointer);

/* Where a thread was when it crashed or was asked. */
typedef struct {
    atomic_bool is_complete;
    bool in_block, is_cube;
    uint32_t block, line;
    char file[256]; /* of the block's last call */
} loader_location;

enum { LOADER_LOCATIONS = 16, LOADER_BLOCKS_WATCHED = 1024, LOADER_STATUS_BYTES = 1 << 16 };

typedef struct {
    _Atomic asc_stage stage;
    _Atomic double stage_began;
    uint64_t tiling_key;
    uint32_t block_dim, cores;
    atomic_uint thread_count, location_count;
    pid_t threads[ASC_MAX_THREADS];
    loader_location locations[LOADER_LOCATIONS];
    int signal; /* of a crash */
    uintptr_t address;
    atomic_uchar unfinished[LOADER_BLOCKS_WATCHED]; /* blocks of each index that have begun */
} loader_status;
_Static_assert(sizeof(loader_status) <= LOADER_STATUS_BYTES, "tensors follow the status");

/* Seconds, on a clock that both processes share. */
double loader_now(void);

/* A tensor has whole pages of the file to itself, so that the helper can map them between guards.
 * It lies near their end, with a margin on each side. */
typedef struct {
    uint64_t start, data, end;
} loader_place;

loader_place loader_place_at(uint64_t start, uint64_t bytes);

/* Lengthens the file to `bytes`, if it is shorter. */
asc_status loader_memory_grow(int descriptor, uint64_t bytes);

#endif
