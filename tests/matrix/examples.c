/* The matrix examples with one event or flag taken out, which the checker must report. */
#include "tests/support/test.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_MUTANTS = 128, FIRST_CROSS_CORE = 1000 };

/* One call, or without a site every call of one event or flag. */
typedef struct {
    asc_site site;
    uint32_t what;
} mutant;

static struct {
    mutant all[MOST_MUTANTS];
    int count, active; /* -1 while they are being listed */
} *mutants;

static bool is_dropped(asc_site site, uint32_t what)
{
    for (int whole = 0; whole < 2; whole++, site = (asc_site){0}) {
        int i = 0;
        while (i < mutants->count &&
               (mutants->all[i].what != what || mutants->all[i].site.line != site.line ||
                mutants->all[i].site.file != site.file))
            i++;
        if (i == mutants->active)
            return true;
        if (i == mutants->count && mutants->active < 0 && i < MOST_MUTANTS)
            mutants->all[mutants->count++] = (mutant){site, what};
    }
    return false;
}

enum { REPORTED = 3 };

static asc_status launch_or_exit(asc_kernel_fn kernel, void *args, uint32_t blocks,
                                 const asc_launch_options *options)
{
    const asc_status status = asc_launch(kernel, args, blocks, options);
    if (status != ASC_OK)
        _exit(asc_last_check()->errors ? REPORTED : 1);
    return status;
}

#define asc_set_flag_at(site, event, id)                                                           \
    (is_dropped(site, event) ? (void)0 : asc_set_flag_at(site, event, id))
#define asc_wait_flag_at(site, event, id)                                                          \
    (is_dropped(site, event) ? (void)0 : asc_wait_flag_at(site, event, id))
#define asc_cross_core_set_at(site, mode, pipe, id)                                                \
    (is_dropped(site, FIRST_CROSS_CORE + (id)) ? (void)0                                           \
                                               : asc_cross_core_set_at(site, mode, pipe, id))
#define asc_cross_core_wait_at(site, id)                                                           \
    (is_dropped(site, FIRST_CROSS_CORE + (id)) ? (void)0 : asc_cross_core_wait_at(site, id))
#define asc_launch launch_or_exit

int matmul_example(void), attention_example(void);
// NOLINTBEGIN(bugprone-suspicious-include)
#include "examples/matmul_kernel.c"
#define main matmul_example
#include "examples/matmul.c"
#undef main
#define main attention_example
#include "examples/attention.c"
// NOLINTEND(bugprone-suspicious-include)

TEST_EACH(removing_any_event_or_flag_is_reported, 2)
{
    int (*const example)(void) = each ? attention_example : matmul_example;
    mutants =
        mmap(NULL, sizeof *mutants, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(mutants, MAP_FAILED);
    ck_assert(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr));
    EXPECT_OK(test_set_variable("ASC_CORES", "4"));
    EXPECT_OK(test_set_variable("ASC_THREADS", "1"));
    EXPECT_OK(test_set_variable("ASC_CHECK", "strict"));
    mutants->active = -1;
    ck_assert_int_eq(test_in_child(example), 0);
    ck_assert_int_eq(mutants->count, each ? 42 : 24);
    for (mutants->active = 0; mutants->active < mutants->count; mutants->active++) {
        const mutant *m = &mutants->all[mutants->active];
        const int status = test_in_child(example);
        /* The 910B's reductions end on the scalar pipe, so there V_S adds nothing to them. */
        const bool is_redundant = m->what == ASC_V_S && !m->site.line;
        EXPECT(WIFEXITED(status) && WEXITSTATUS(status) == (is_redundant ? 0 : REPORTED),
               "without %u at line %u, the status is %#x", m->what, m->site.line, status);
    }
}
