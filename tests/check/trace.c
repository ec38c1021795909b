/* The timeline. tests/python/test_trace.py reads it with a JSON parser. */
#include "tests/support/test.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static char path[64];

/* A file that is gone when the test ends. */
static asc_launch_options traced(void)
{
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(tmpfile()));
    return (asc_launch_options){.cores = 3, .trace = path, .report = ASC_OFF};
}

static char *contents(const char *name)
{
    FILE *file = fopen(name, "r");
    struct stat status;
    ck_assert(file && fstat(fileno(file), &status) == 0);
    char *text = test_alloc((size_t)status.st_size + 1);
    text[fread(text, 1, (size_t)status.st_size, file)] = '\0';
    fclose(file);
    return text;
}

static int64_t occurrences(const char *text, const char *word)
{
    int64_t count = 0;
    /* ASan's strstr and memmem would check all the rest of the text at each match. */
    for (const size_t length = strlen(word); *text; text++)
        count += *text == *word && strncmp(text, word, length) == 0;
    return count;
}

static void copy_and_add(void *rounds)
{
    static float gm[3][64];
    const asc_global own = asc_global_make(gm[asc_block_idx()], ASC_FLOAT32);
    const asc_local a = asc_scratch_init(ASC_FLOAT32, 1000);
    asc_copy_in(a, own, 64);
    for (int i = 0; i < *(int *)rounds; i++)
        asc_add(a, a, a, 64);
    asc_sync_all();
    asc_copy_out(own, a, 8);
}

TEST(every_launch_of_the_process_is_in_the_file_and_nothing_older)
{
    const asc_launch_options options = traced();
    FILE *old = fopen(path, "w");
    fprintf(old, "%9000s", "stale");
    fclose(old);
    for (int launch = 0; launch < 2; launch++)
        EXPECT_OK(asc_launch(copy_and_add, &(int){5}, 0, &options));
    const char *text = contents(path);
    ck_assert_int_eq(occurrences(text, "stale"), 0);
    ck_assert_int_eq(occurrences(text, "\"name\":\"launch\""), 2);
    ck_assert_int_eq(occurrences(text, "\"name\":\"asc_add\",\"cat\":\"V\""), 2 * 3 * 5);
    ck_assert_int_eq(occurrences(text, "\"name\":\"asc_sync_all\""), 2 * 3);
    ck_assert_int_eq(occurrences(text, "{\"bytes\":256,\"at\":\"trace.c:"), 2 * 3);
    ck_assert_int_eq(occurrences(text, "\"bytes_in\":256,\"bytes_out\":32,\"peak_ub\":1024"),
                     2 * 3);
    ck_assert_int_eq(occurrences(text, "\"name\":\"block 2\""), 2);
}

static void hand_over(void *args)
{
    (void)args;
    if (asc_block_core() == ASC_CUBE_CORE)
        asc_cross_core_wait(0);
    else
        asc_cross_core_set(ASC_FLAG_GROUP, ASC_PIPE_MTE3, 0);
}

TEST(both_kinds_of_core_have_tracks_and_arrows_join_their_hand_overs)
{
    asc_launch_options options = traced();
    options.kind = ASC_LAUNCH_MIXED_1_2;
    EXPECT_OK(asc_launch(hand_over, NULL, 1, &options));
    const char *text = contents(path);
    ck_assert_int_eq(occurrences(text, "\"name\":\"cube block 0\""), 1);
    ck_assert_int_eq(occurrences(text, "\"name\":\"block 1\""), 1);
    ck_assert_int_eq(occurrences(text, "\"flow_out\":true"), 2);
    ck_assert_int_eq(occurrences(text, "\"flow_in\":true"), 1);
    char arrow[64];
    ck_assert_int_eq(sscanf(strstr(text, "\"bind_id\""), "%63[^,]", arrow), 1);
    ck_assert_int_eq(occurrences(text, arrow), 3);
}

TEST(the_file_is_bounded_and_counts_what_it_dropped)
{
    enum { LAUNCHES = 12, ROUNDS = 100000, OTHER_EVENTS = 4 };
    const asc_launch_options options = traced();
    for (int launch = 0; launch < LAUNCHES; launch++)
        EXPECT_OK(asc_launch(copy_and_add, &(int){ROUNDS}, 0, &options));
    const char *text = contents(path), *total = strstr(text, "\"otherData\"");
    const int64_t dropped = strtoll(strrchr(total, ':') + 1, NULL, 10);
    ck_assert_uint_le(strlen(text), 64 << 20);
    ck_assert_int_gt(dropped, 0);
    ck_assert_int_eq(dropped + occurrences(text, "\"ph\":\"X\""),
                     LAUNCHES * (1 + 3 * (ROUNDS + OTHER_EVENTS)));
    ck_assert_int_eq(occurrences(text, "asc_sync_all"), LAUNCHES * 3);
}

TEST(the_summary_has_a_row_for_each_block)
{
    asc_launch_options options = traced();
    options.report = ASC_DEFAULT;
    FILE *captured = tmpfile();
    const int original = dup(STDERR_FILENO);
    dup2(fileno(captured), STDERR_FILENO);
    const asc_status status = asc_launch(copy_and_add, &(int){1}, 0, &options);
    dup2(original, STDERR_FILENO);
    close(original);
    EXPECT_OK(status);
    snprintf(path, sizeof path, "/proc/self/fd/%d", fileno(captured));
    ck_assert_int_eq(occurrences(contents(path), "256            32     1024\n"), 3);
    ck_assert_int_eq(occurrences(contents(path), "imbalance: block "), 1);
    fclose(captured);
}

static void set_to_one(void *flag)
{
    *(int *)flag = 1;
}

TEST(a_file_that_cannot_be_written_stops_the_launch_before_it_runs)
{
    int ran = 0;
    EXPECT_OK(test_set_variable("ASC_TRACE", "/no/such/folder/t.json"));
    EXPECT_ERROR(asc_launch(set_to_one, &ran, 1, NULL), ASC_ERR_FILE, "/no/such/folder/t.json");
    EXPECT_ERROR(asc_launch(set_to_one, &ran, 1, &(asc_launch_options){.trace = "/dev/null"}),
                 ASC_ERR_FILE, "not a regular file");
    ck_assert_int_eq(ran, 0);
    EXPECT_OK(asc_launch(set_to_one, &ran, 1, &(asc_launch_options){.trace = ""}));
    ck_assert_int_eq(ran, 1);
}

static int trace_onto_a_full_disk(void)
{
    const asc_launch_options options = traced();
    if (asc_launch(copy_and_add, &(int){1}, 0, &options) != ASC_OK)
        return 1;
    const char *before = contents(path);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1 << 16, 1 << 16});
    return asc_launch(copy_and_add, &(int){1000}, 0, &options) != ASC_ERR_FILE ||
           strcmp(contents(path), before) != 0;
}

TEST(a_full_disk_leaves_the_earlier_launches_whole)
{
    ck_assert_int_eq(test_in_child(trace_onto_a_full_disk), 0);
}
