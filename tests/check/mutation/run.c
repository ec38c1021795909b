/* The mutation run. A mutant without some synchronisation must get the finding that fits; any other
 * must get a finding, fault or give a wrong result. The rest need an entry in `explanations`. */
#include "tests/check/mutation/mutation.h"
#include "tests/support/test.h"

#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>

#define MUTATION_ROW(constant, words, finding) {words, ASC_FINDING_##finding},
static const struct {
    const char *words;
    asc_finding_kind finding;
} mutations[] = {MUTATION_TABLE(MUTATION_ROW)};

/* Mutants that are correct kernels. */
static struct {
    const char *file;
    mutation change;
    int left;
    const char *why;
} explanations[] = {
    {"pdist/", NO_HAND_OVER, 1, "the second rows' hand-over comes later, and orders the first too"},
    {"pdist/", NO_BARRIER, 2, "another comes before the next call on these bytes"},
    {"pdist/", NO_HAND_BACK, 1, "it is the buffer's last use"},
    {"pdist/", CALL_LONGER, 11, "the extra lanes are inside the buffer, and are dropped"},
    {"split/", NO_SYNC_ALL, 1, "each block reads back only what it wrote, some tiles earlier"},
    {"gcd/", NO_BARRIER, 1, "the graph has one node, and the queues order its tiles"},
    {"graph.c", CALL_LONGER, 1, "the extra lanes are inside the buffer, and are dropped"},
    {"softmax.c", CALL_SHORTER, 1, "the softmax is the same whatever is subtracted"},
    {"softmax.c", NO_HAND_BACK, 1, "the scalar pipe has waited for the last call that reads x"},
    {"softmax.c", NO_EVENT, 1, "a whole reduction ends on the scalar pipe, as on the 910B"},
    {"sum.c", NO_HAND_OVER, 1, "likewise, and the scalar pipe comes before the copy out"},
    {"sum.c", NO_BARRIER, 1, "a SyncAll comes before the next call on these bytes"},
    {"sum.c", NO_HAND_BACK, 1, "a SyncAll comes before the buffer is used again"},
    {"vector_add", NO_HAND_OVER, 2, "the other input's hand-over orders both copies"},
};

typedef enum { SURVIVED, WRONG_RESULT, FAULTED, REPORTED, OUTCOMES } outcome;

static subject *running;

static int run_quietly(void)
{
    return !freopen("/dev/null", "w", stdout) || !freopen("/dev/null", "w", stderr) || running();
}

static outcome run_subject(subject *body, const mutant *active)
{
    running = body;
    current->active = active;
    current->finding_kinds = current->faulted = 0;
    fflush(stdout);
    const int status = test_in_child(run_quietly);
    /* The operators' tensors end at guard pages, so this is an access that the checker missed. */
    EXPECT(WIFEXITED(status), "a subject crashed, at line %u", active ? active->site.line : 0);
    const asc_finding_kind fitting = active ? mutations[active->change].finding : ASC_FINDING_NONE;
    if (fitting)
        return current->finding_kinds >> fitting & 1 ? REPORTED : SURVIVED;
    return current->finding_kinds ? REPORTED
           : current->faulted     ? FAULTED
           : status               ? WRONG_RESULT
                                  : SURVIVED;
}

typedef struct {
    mutant mutant;
    outcome best;
} result;

static result results[MOST_MUTANTS];
static int result_count;

static result *result_of(const mutant *m)
{
    for (int i = 0; i < result_count; i++)
        if (same_mutant(&results[i].mutant, m))
            return &results[i];
    ck_assert_int_lt(result_count, MOST_MUTANTS);
    results[result_count].mutant = *m;
    return &results[result_count++];
}

/* A line that several subjects reach need only be caught in one. */
static void try_mutants_of(subject *body)
{
    current->found_count = 0;
    EXPECT(run_subject(body, NULL) == SURVIVED, "a subject fails as it is");
    for (uint32_t i = 0; i < current->found_count; i++) {
        result *r = result_of(&current->found[i]);
        const outcome got = r->best == REPORTED ? REPORTED : run_subject(body, &r->mutant);
        r->best = got > r->best ? got : r->best;
    }
}

static bool explain(const mutant *m)
{
    printf("%s:%u: %s (%u): ", m->site.file, m->site.line, mutations[m->change].words, m->detail);
    for (int i = 0; i < COUNT_OF(explanations); i++) {
        if (explanations[i].change == m->change && strstr(m->site.file, explanations[i].file) &&
            explanations[i].left-- > 0) {
            puts(explanations[i].why);
            return true;
        }
    }
    puts("NOT EXPLAINED");
    return false;
}

TEST(every_mutant_is_caught_or_explained)
{
    current =
        mmap(NULL, sizeof *current, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(current, MAP_FAILED);
    char cores[8];
    snprintf(cores, sizeof cores, "%d", MUTATION_CORES);
    EXPECT_OK(test_set_variable("ASC_CORES", cores));
    EXPECT_OK(test_set_variable("ASC_THREADS", "1"));
    EXPECT_OK(test_set_variable("ASC_CHECK", "strict"));
    for (subject *const *body = subjects; *body; body++)
        try_mutants_of(*body);

    int counts[OUTCOMES] = {0}, unexplained = 0;
    for (int i = 0; i < result_count; i++) {
        counts[results[i].best]++;
        unexplained += results[i].best == SURVIVED && !explain(&results[i].mutant);
    }
    printf("%d mutants: %d reported, %d faulted, %d gave a wrong result, %d are correct kernels\n",
           result_count, counts[REPORTED], counts[FAULTED], counts[WRONG_RESULT],
           counts[SURVIVED] - unexplained);
    fflush(stdout);
    ck_assert_int_gt(counts[REPORTED], 0);
    ck_assert_int_eq(unexplained, 0);
}
