/* A helper as its caller sees it: a process, a socket and shared memory. */
#ifndef ASC_LOADER_PROCESS_H
#define ASC_LOADER_PROCESS_H

#include "loader/protocol.h"

enum { LOADER_STREAMS = 2 }; /* standard output and error */

typedef struct loader_process {
    struct loader_process *next;      /* of all */
    struct loader_process *next_idle; /* of one operator's */
    pid_t id;                         /* 0 once it has ended, and if it belongs to our parent */
    int socket, memory, streams[LOADER_STREAMS]; /* -1 if there is none */
    unsigned char *mapping;
    uint64_t mapped_bytes;
    uint32_t small_calls;         /* in a row, that left most of the memory unused */
    struct loader_server *server; /* instead of a process, with ASC_OPEN_IN_PROCESS */
} loader_process;

/* `flags` are those of asc_open_options. */
asc_status loader_process_start(uint32_t flags, char *const *environment, loader_process **made);

/* Whether an idle one can take a question. */
bool loader_process_is_ready(const loader_process *process);

/* Makes the first `bytes` of the memory accessible. That may move `mapping`. */
asc_status loader_process_map(loader_process *process, uint64_t bytes);

/* After a call that used `bytes`: gives back memory that calls have stopped using. */
void loader_process_trim(loader_process *process, uint64_t bytes);

static inline loader_status *loader_process_status(const loader_process *process)
{
    return (loader_status *)process->mapping;
}

/* Ends it and all that it started. Gives waitpid's status, or -1. Its memory stays readable. */
int loader_process_stop(loader_process *process);

void loader_process_free(loader_process *process);

#endif
