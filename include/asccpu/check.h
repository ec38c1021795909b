/* What the checker found. docs/checker.md explains each finding.
 *
 * These calls describe the calling thread's last checked launch. The library owns what they return,
 * which lasts until that thread's next checked launch; later releases may lengthen the structs. */
#ifndef ASCCPU_CHECK_H
#define ASCCPU_CHECK_H

#include <asccpu/block.h>

typedef enum asc_finding_kind {
    ASC_FINDING_NONE = 0,
    ASC_FINDING_UB_BOUNDS = 1,
    ASC_FINDING_GM_BOUNDS = 2,
    ASC_FINDING_UNINIT_READ = 3,
    ASC_FINDING_QUEUE_MISUSE = 4,
    ASC_FINDING_MISSING_SYNC = 5,
    ASC_FINDING_FLAG_MISMATCH = 6,
    ASC_FINDING_GM_RACE = 7,
    ASC_FINDING_SHARED_LINE = 8,
    ASC_FINDING_BARRIER = 9,
    ASC_FINDING_OVERLAP = 10,
    ASC_FINDING_TRUNCATED = 11,
    ASC_FINDING_DEADLOCK = 12,
    ASC_FINDING_UNWRITTEN_OUTPUT = 13,
    ASC_FINDING_STALE_CACHE = 14,
    ASC_FINDING_NARROWED = 15,
    ASC_FINDING_SCRATCH = 16,
    ASC_FINDING_UNSUPPORTED = 17,
    ASC_FINDING_HOST_SYNC = 18,
    ASC_FINDING_IMPRECISE = 19,
    ASC_FINDING_LEFTOVER = 20,
    ASC_FINDING_THREAD_RACE = 21
} asc_finding_kind;

/* Such as "gm-race"; NULL for a value that is no kind. */
ASC_API const char *asc_finding_name(asc_finding_kind kind);

typedef struct asc_finding_place {
    asc_site site;
    const char *call; /* NULL if there is no such place */
    uint32_t block;
    asc_core core;
} asc_finding_place;

/* All that was found of one kind at one pair of places. The lowest block stands for the rest. */
typedef struct asc_finding {
    asc_finding_kind kind;
    uint32_t is_error; /* 0 for a warning */
    uint64_t count;
    asc_finding_place place, other;
    const char *buffer;           /* in words; NULL if it is not about memory */
    int64_t first_byte, end_byte; /* from the buffer's start; addresses if that is unknown */
    const char *description;
    const char *fix;
} asc_finding;

typedef struct asc_check_report {
    const asc_finding *const *findings; /* errors first, then by file and line */
    uint64_t errors, warnings;          /* their sum is the length of `findings` */
    uint64_t raw_pointers;              /* taken; what goes through them is not seen */
    uint64_t unbounded_accesses;        /* to GM of unknown extent */
    const char *text;                   /* all of it, as it is printed */
} asc_check_report;

/* NULL if this thread has checked no launch, or memory ran out during its last. */
ASC_API const asc_check_report *asc_last_check(void);

/* How many blocks wrote the GM byte at `address`. The first `capacity` go to `blocks`, in order. */
ASC_API uint32_t asc_last_check_writers(const void *address, uint32_t *blocks, uint32_t capacity);

/* Inside a kernel: reports `unsupported` on a named chip, for a form of call that only an adapter
 * can see. `fix` may be NULL, for the usual one. */
ASC_API void asc_note_unsupported_at(asc_site site, const char *problem, const char *fix);

/* Does nothing. The checker calls it on meeting a finding for the first time, so that a debugger
 * can stop there. */
ASC_API void asc_on_finding(const asc_finding *finding);

#endif
