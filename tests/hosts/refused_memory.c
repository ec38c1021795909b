/* Each request that a job makes of the system is refused in turn, in a process that is new to the
 * library, so that nothing is pooled yet. */
#include "tests/hosts/system.h"
#include "tests/support/values.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>

/* Two threads share the blocks evenly, so what they keep does not depend on which is faster. */
enum { BLOCKS = 6, ROWS = 5, COLUMNS = 40000, PAIRS = ROWS * (ROWS - 1) / 2 };

static const char trace_path[] = "refused_memory.json";
static float input[ROWS * COLUMNS];
static asc_launch_options options;
static asc_form form;

static void pass_through_workspaces(void *out)
{
    const uint32_t own = asc_block_idx();
    float *user = asc_user_workspace(), *system = asc_system_workspace();
    user[own] = system[own] = (float)own + 1;
    asc_sync_all();
    ((float *)out)[own] = user[(own + 1) % BLOCKS] * system[(own + 2) % BLOCKS];
}

static asc_status launch(float *out)
{
    return asc_launch(pass_through_workspaces, out, BLOCKS, &options);
}

static void write_one_element(void *out)
{
    asc_global_set(asc_global_make(out, ASC_FLOAT32), 0, 1);
}

/* A report takes memory too. Finding the race is this job's success. */
static asc_status race(float *out)
{
    asc_status status = asc_gm_register(out, sizeof *out);
    if (status != ASC_OK)
        return status;
    status = asc_launch(write_one_element, out, 2, &options);
    asc_gm_unregister(out);
    return status == ASC_ERR_CHECK ? ASC_OK : status == ASC_OK ? ASC_ERR_CHECK : status;
}

/* Long rows, and gaps in both tensors, so that each form needs all the workspace it can. */
static asc_status pdist(float *out)
{
    const asc_tensor x = {input, ASC_FLOAT32, 2, {ROWS, COLUMNS}, {1, ROWS}};
    const asc_tensor distances = {out, ASC_FLOAT32, 1, {PAIRS}, {2}};
    return asc_pdist(&x, 2, &distances, form, &options);
}

/* Dot products would like a packed copy of the input, and a table of its rows' lengths. */
static asc_status cosine(float *out)
{
    enum { SIDE = 100 };
    static float all[SIDE * (SIDE - 1) / 2];
    const asc_tensor x = {input, ASC_FLOAT32, 2, {SIDE, SIDE}, {1, SIDE}};
    const asc_tensor distances = {all, ASC_FLOAT32, 1, {COUNT_OF(all)}, {1}};
    const asc_status status =
        asc_pdist_metric(&x, &(asc_distance){ASC_METRIC_COSINE}, &distances, form, &options);
    for (int i = 0; i < PAIRS; i++)
        out[i] = all[i * (COUNT_OF(all) / PAIRS)];
    return status;
}

static asc_status split(float *out)
{
    const asc_tensor x = {input, ASC_FLOAT32, 1, {2 * PAIRS}, {1}};
    const asc_tensor parts[] = {{out + PAIRS, ASC_FLOAT32, 1, {PAIRS}, {1}},
                                {out, ASC_FLOAT32, 1, {PAIRS}, {1}}};
    return asc_split(&x, &(asc_split_params){.sections = 2}, parts, 2, form, &options);
}

static asc_status gcd(float *out)
{
    const asc_tensor a = {input, ASC_INT32, 1, {PAIRS}, {1}},
                     b = {input, ASC_INT32, 1, {PAIRS}, {3}};
    return asc_gcd(&a, &b, &(asc_tensor){out, ASC_INT32, 1, {PAIRS}, {1}}, form, &options);
}

static asc_status rsqrt(float *out)
{
    const asc_tensor x = {input, ASC_FLOAT32, 1, {PAIRS}, {1}};
    const asc_tensor roots = {out, ASC_FLOAT32, 1, {PAIRS}, {1}};
    return asc_rsqrt(&x, ASC_PRECISION_HIGH, &roots, form, &options);
}

static const struct {
    asc_status (*run)(float *out);
    asc_form form;
    asc_launch_options options;
} jobs[] = {
    {launch, .options = {.threads = 1}},
    {launch, .options = {.threads = 2, .workspace_bytes = 64}},
    {launch, .options = {.threads = 1, .trace = trace_path, .report = ASC_OFF}},
    {split, ASC_FORM_STAGED, {.threads = 1, .cores = 3, .check = ASC_CHECK_ON, .report = ASC_OFF}},
    {race, .options = {.threads = 1, .cores = BLOCKS, .check = ASC_CHECK_ON, .report = ASC_OFF}},
    {pdist, ASC_FORM_FUSED, {.threads = 1, .cores = 3}},
    {pdist, ASC_FORM_STAGED, {.threads = 1, .cores = 3}},
    {cosine, ASC_FORM_FUSED, {.threads = 1, .cores = 3}},
    {split, ASC_FORM_FUSED, {.threads = 1, .cores = 3}},
    {split, ASC_FORM_STAGED, {.threads = 1, .cores = 3}},
    {gcd, ASC_FORM_FUSED, {.threads = 1, .cores = 3}},
    {gcd, ASC_FORM_STAGED, {.threads = 1, .cores = 3}},
    {rsqrt, ASC_FORM_FUSED, {.threads = 1, .cores = 3}},
    {rsqrt, ASC_FORM_STAGED, {.threads = 1, .cores = 3}},
};

/* In memory that the child shares. */
static struct trial {
    asc_status (*run)(float *out);
    long first_refused, last_refused, requests;
    asc_status status, next_status;
    char message[256];
    float out[2 * PAIRS], next_out[2 * PAIRS];
    int held;
} *trial;

static int run_trial(void)
{
    test_system_watch();
    test_system.first_refused = trial->first_refused;
    test_system.last_refused = trial->last_refused;
    trial->status = trial->run(trial->out);
    trial->requests = test_system.requests;
    snprintf(trial->message, sizeof trial->message, "%s", asc_last_error());

    test_system.last_refused = -1;
    trial->next_status = trial->run(trial->next_out);
    asc_launch(NULL, NULL, 0, NULL); /* so that every trial holds a buffer for messages */
    trial->held = test_system_held();
    return 0;
}

static struct trial try_refusing(int job, long first, long last)
{
    *trial = (struct trial){jobs[job].run, first, last};
    EXPECT(test_in_child(run_trial) == 0, "refusing %ld to %ld is fatal", first, last);
    remove(trace_path);
    return *trial;
}

static bool same_results(const float *a, const float *b)
{
    return memcmp((const char *)a, (const char *)b, sizeof trial->out) == 0;
}

/* What can be done without, such as the topology, is no failure. */
static bool expect_recovery(const struct trial *t, const struct trial *right)
{
    const long first = t->first_refused;
    if (t->status == ASC_OK)
        EXPECT(same_results(t->out, right->out), "request %ld: a wrong result", first);
    else
        EXPECT((t->status == ASC_ERR_MEMORY || (options.trace && t->status == ASC_ERR_FILE)) &&
                   (strstr(t->message, "memory") || strstr(t->message, "thread")),
               "request %ld: status %d, '%s'", first, t->status, t->message);
    EXPECT(t->next_status == ASC_OK && same_results(t->next_out, right->out),
           "request %ld: the next run went wrong", first);
    EXPECT(t->held <= right->held, "request %ld leaks %d", first, t->held - right->held);
    return t->status != ASC_OK;
}

TEST_EACH(a_refusal_is_an_error_that_leaks_nothing_and_the_next_run_works, COUNT_OF(jobs))
{
    trial = mmap(NULL, sizeof *trial, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ck_assert_ptr_ne(trial, MAP_FAILED);
    for (int i = 0; i < COUNT_OF(input); i++)
        input[i] = (float)test_uniform(1, 2);
    options = jobs[each].options;
    form = jobs[each].form;

    const struct trial right = try_refusing(each, -1, -1);
    ck_assert_msg(right.status == ASC_OK, "%s", right.message);
    int failures = 0;
    for (long request = 0; request < right.requests; request++) {
        const struct trial once = try_refusing(each, request, request);
        const struct trial for_good = try_refusing(each, request, LONG_MAX);
        failures += expect_recovery(&once, &right) + expect_recovery(&for_good, &right);
    }
    ck_assert_int_gt(failures, 0);
}

static void *launch_and_fail(void *failures)
{
    float out[BLOCKS];
    *(int *)failures += launch(out) != ASC_OK || asc_launch(NULL, NULL, 0, NULL) == ASC_OK;
    return NULL;
}

TEST(threads_that_launch_and_exit_leave_nothing_behind)
{
    int failures = 0, held_after_one = 0;
    options.threads = 2;
    test_system_watch();
    for (int round = 0; round < 30; round++) {
        pthread_t thread;
        ck_assert_int_eq(pthread_create(&thread, NULL, launch_and_fail, &failures), 0);
        pthread_join(thread, NULL);
        held_after_one = round == 0 ? test_system_held() : held_after_one;
    }
    ck_assert_int_eq(failures, 0);
    ck_assert_int_eq(test_system_held(), held_after_one);
}

static void wait_once(void *args)
{
    (void)args;
    asc_sync_all();
}

TEST(a_launch_that_ran_out_of_memory_keeps_no_arenas)
{
    enum { CREW_AND_MESSAGE = 2 };
    test_system_watch();
    test_system.first_refused = test_system.last_refused = 100;
    EXPECT_ERROR(asc_launch(wait_once, NULL, 100, &(asc_launch_options){.threads = 1}),
                 ASC_ERR_MEMORY, "out of memory for its stack and UB");
    ck_assert_int_le(test_system_held(), CREW_AND_MESSAGE);
}
