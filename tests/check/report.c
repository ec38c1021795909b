/* Turning the checker on, and what comes back. */
#include "tests/support/test.h"

#include <stdio.h>
#include <unistd.h>

static const asc_launch_options checked = {.cores = 8, .check = ASC_CHECK_ON, .report = ASC_OFF};

static void store_sixteen_each(void *y)
{
    const asc_global share = asc_global_slice(asc_global_make(y, ASC_INT32), 16 * asc_block_idx());
    asc_global_fill(share, 16, 1);
}

static void leave_a_flag_set(void *args)
{
    (void)args;
    for (int i = 0; i < 5; i++)
        asc_copy_in(asc_scratch_init(ASC_INT8, 32), asc_global_make("", ASC_INT8), 1);
    asc_set_flag(ASC_V_S, 0);
}

TEST(the_variable_turns_it_on_and_the_option_overrides_that)
{
    asc_launch_options options = {.report = ASC_OFF};
    EXPECT_OK(asc_launch(leave_a_flag_set, NULL, 2, &options));
    EXPECT_OK(test_set_variable("ASC_CHECK", "1"));
    EXPECT_ERROR(asc_launch(leave_a_flag_set, NULL, 2, &options), ASC_ERR_CHECK, "1 error",
                 "flag-mismatch", __FILE__);
    options.check = ASC_CHECK_OFF;
    EXPECT_OK(asc_launch(leave_a_flag_set, NULL, 2, &options));
    EXPECT_ERROR(test_set_variable("ASC_CHECK", "yes"), ASC_ERR_SETTING, "ASC_CHECK", "strict");
}

TEST(one_finding_stands_for_all_at_its_place_and_errors_come_first)
{
    ck_assert_int_eq(asc_launch(leave_a_flag_set, NULL, 7, &checked), ASC_ERR_CHECK);
    const asc_check_report *report = asc_last_check();
    ck_assert(report->errors == 1 && report->warnings == 1);
    ck_assert(report->findings[0]->kind == ASC_FINDING_FLAG_MISMATCH &&
              report->findings[0]->count == 7);
    ck_assert(report->findings[1]->kind == ASC_FINDING_TRUNCATED &&
              report->findings[1]->count == 35);
    ck_assert_str_eq(report->findings[1]->place.site.file, __FILE__);
    ck_assert_str_eq(report->findings[1]->place.call, "asc_copy_in");
    ck_assert_ptr_null(asc_finding_name(ASC_FINDING_THREAD_RACE + 1));
}

TEST_EACH(it_prints_its_report_unless_told_not_to, 2)
{
    FILE *captured = tmpfile();
    const int original = dup(STDERR_FILENO);
    dup2(fileno(captured), STDERR_FILENO);
    asc_launch(
        leave_a_flag_set, NULL, 1,
        &(asc_launch_options){.check = ASC_CHECK_ON, .report = each ? ASC_OFF : ASC_DEFAULT});
    dup2(original, STDERR_FILENO);
    close(original);
    char text[4096] = "";
    ck_assert_int_ge(pread(fileno(captured), text, sizeof text - 1, 0), 0);
    ck_assert_str_eq(text, each ? "" : asc_last_check()->text);
    fclose(captured);
}

TEST(registered_memory_has_an_end_and_other_memory_is_counted)
{
    int32_t y[64] = {0};
    EXPECT_OK(asc_launch(store_sixteen_each, y, 3, &checked));
    ck_assert_uint_eq(asc_last_check()->unbounded_accesses, 3);

    memset(y, 0, sizeof y);
    EXPECT_OK(asc_gm_register(y, 47 * sizeof *y));
    EXPECT_ERROR(asc_launch(store_sixteen_each, y, 3, &checked), ASC_ERR_CHECK, "gm-bounds");
    const asc_finding *finding = asc_last_check()->findings[0];
    ck_assert(finding->place.block == 2 && finding->first_byte == 128 && finding->end_byte == 192);
    ck_assert(y[31] == 1 && y[47] == 0 && asc_last_check()->unbounded_accesses == 0);

    EXPECT_OK(asc_gm_unregister(y));
    EXPECT_OK(asc_launch(store_sixteen_each, y, 3, &checked));
    EXPECT_ERROR(asc_gm_unregister(y), ASC_ERR_ARGUMENT, "not registered");
    EXPECT_ERROR(asc_gm_register(NULL, 1), ASC_ERR_ARGUMENT, "no memory has");
}

TEST(a_launch_names_its_own_buffers)
{
    int32_t y[64] = {0};
    asc_tensor reversed = asc_tensor_make(y + 39, ASC_INT32, 1, (int64_t[]){40});
    reversed.strides[0] = -1;
    asc_gm_buffer buffer = asc_gm_buffer_of(&reversed, "the result");
    asc_launch_options options = checked;
    options.buffers = &buffer;
    options.buffer_count = 1;
    EXPECT_ERROR(asc_launch(store_sixteen_each, y, 3, &options), ASC_ERR_CHECK, "gm-bounds");
    ck_assert_str_eq(asc_last_check()->findings[0]->buffer, "the result (160 bytes)");
    buffer.reserved[0] = 1;
    EXPECT_ERROR(asc_launch(store_sixteen_each, y, 3, &options), ASC_ERR_ARGUMENT, "buffer 0");
}

static void store_in_two_phases(void *y)
{
    store_sixteen_each(y);
    asc_sync_all();
    if (asc_block_idx() == 0)
        asc_global_set(asc_global_make(y, ASC_INT32), 40, 2);
}

TEST(it_knows_which_blocks_wrote_a_byte)
{
    int32_t y[64] = {0};
    uint32_t blocks[2];
    EXPECT_OK(asc_launch(store_in_two_phases, y, 3, &checked));
    ck_assert(asc_last_check_writers(&y[16], blocks, 2) == 1 && blocks[0] == 1);
    ck_assert(asc_last_check_writers(&y[40], blocks, 2) == 2 && blocks[0] == 0 && blocks[1] == 2);
    ck_assert_uint_eq(asc_last_check_writers(&y[40], NULL, 0), 2);
    ck_assert_uint_eq(asc_last_check_writers(&y[48], blocks, 2), 0);
}

static void trap_while_others_wait(void *flag)
{
    if (asc_block_idx() % 4 == 2)
        asc_trap("block %u gives up", asc_block_idx());
    if (asc_block_idx() != 0)
        asc_sync_all();
    while (asc_global_get(asc_global_make(flag, ASC_INT32), 0) == 0) {
    }
}

TEST_EACH(a_fault_of_no_kind_comes_back_as_itself_and_nothing_hangs, 3)
{
    int32_t flag = 0;
    asc_launch_options options = checked;
    options.threads = 1 + (uint32_t)each;
    EXPECT_ERROR(asc_launch(trap_while_others_wait, &flag, 8, &options), ASC_ERR_KERNEL,
                 "block 2 gives up");
    ck_assert_uint_eq(asc_last_check()->errors, 0);
}

static void store_the_same(void *y)
{
    asc_global_fill(asc_global_make(y, ASC_INT32), 1, 1);
}

TEST(thousands_of_racing_blocks_make_one_finding)
{
    int32_t y;
    asc_launch_options options = checked;
    options.threads = 1;
    EXPECT_ERROR(asc_launch(store_the_same, &y, 5000, &options), ASC_ERR_CHECK, "1 error",
                 "gm-race");
    ck_assert_uint_eq(asc_last_check()->findings[0]->count, 4999);
}
