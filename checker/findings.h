/* Gathers a launch's findings from all its threads, one for each kind and pair of places. */
#ifndef ASC_CHECKER_FINDINGS_H
#define ASC_CHECKER_FINDINGS_H

#include "runtime/core/list.h"
#include "runtime/core/record.h"

#include <pthread.h>

typedef struct asc_findings {
    pthread_mutex_t lock;
    ASC_LIST_OF(asc_finding *) list; /* each is one block from malloc */
    bool is_ascend_c, out_of_memory;
} asc_findings;

__attribute__((format(printf, 3, 4), cold)) void
asc_findings_add(asc_findings *findings, const asc_note *note, const char *format, ...);
__attribute__((format(printf, 3, 0))) void asc_findings_add_list(asc_findings *findings,
                                                                 const asc_note *given,
                                                                 const char *format,
                                                                 va_list arguments);

/* Removes the findings of one kind. */
void asc_findings_drop(asc_findings *findings, asc_finding_kind kind);
/* Only those at a line of a gm-race, which then is their cause. */
void asc_findings_drop_raced(asc_findings *findings, asc_finding_kind kind);

bool asc_findings_have_error(const asc_findings *findings, asc_finding_kind kind);

/* Errors first, then by place. */
void asc_findings_sort(asc_findings *findings);

static inline bool asc_place_comes_first(const asc_finding_place *a, const asc_finding_place *b)
{
    return a->core != b->core ? a->core == ASC_CUBE_CORE : a->block < b->block;
}

static inline bool asc_same_site(asc_site a, asc_site b)
{
    return a.line == b.line && a.file == b.file;
}

#endif
