/* What the checker finds in the host's calls: each fault, and its correct twin. */
#include "tests/support/test.h"

#include "compat/acl/acl.h"

#include <unistd.h>

enum { BYTES = 256 };

static aclrtStream first, second;
static char *x, *y, *pinned, plain[BYTES];
static FILE *log_file;

static void set_up(void)
{
    EXPECT_OK(test_set_variable("ASC_CHECK", "1"));
    log_file = tmpfile();
    dup2(fileno(log_file), STDERR_FILENO);
    aclrtSetDevice(0);
    aclrtCreateStream(&first);
    aclrtCreateStream(&second);
    aclrtMalloc((void **)&x, BYTES, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMalloc((void **)&y, BYTES, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMallocHost((void **)&pinned, BYTES);
    aclrtMemset(x, BYTES, 1, BYTES);
}

/* The log has `text` if the program is faulty, and else no finding. */
static void expect_finding(bool is_faulty, const char *text)
{
    char log[4096] = "";
    ck_assert_int_ge(pread(fileno(log_file), log, sizeof log - 1, 0), 0);
    EXPECT(is_faulty ? strstr(log, text) != NULL : !strstr(log, "fix:"), "the log is: %s", log);
    EXPECT((asc_device_check_errors() > 0) == (strstr(log, "error: ") != NULL), "a wrong count");
}

static void copy_kernel(void *args)
{
    char *const *ends = args;
    const asc_local buffer = asc_local_make(0, BYTES, ASC_UINT8);
    asc_copy_in(buffer, asc_global_make(ends[0], ASC_UINT8), BYTES);
    asc_pipe_barrier(ASC_PIPE_ALL);
    asc_copy_out(asc_global_make(ends[1], ASC_UINT8), buffer, BYTES);
}

static void store_kernel(void *args)
{
    ((char **)args)[1][5] = 9;
}

static void launch(asc_kernel_fn run, aclrtStream stream, char *from, char *to)
{
    char *ends[] = {from, to};
    const asc_device_argument arguments[] = {{&ends[0], sizeof from, 1}, {&ends[1], sizeof to, 1}};
    asc_stream_launch(stream, &(asc_device_kernel){ASC_HERE, "copy", run, ends, 1, 0, 1, "from, to",
                                                   arguments, 2});
}

TEST_EACH(a_host_pointer_in_a_launch, 3)
{
    set_up();
    launch(copy_kernel, first, each == 2 ? pinned : each ? plain : x, y);
    expect_finding(each, "gm-bounds: the argument from is a host pointer");
}

TEST_EACH(use_after_free, 3)
{
    set_up();
    aclrtFree(x);
    if (each == 0)
        launch(copy_kernel, first, x, y);
    else
        ck_assert_int_eq(each == 1 ? aclrtFree(x) : aclrtMemset(x, 1, 0, 1), 107000);
    expect_finding(true, "use after free");
}

TEST_EACH(a_copy_past_an_allocation, 2)
{
    set_up();
    aclrtMemcpy(x + each, BYTES, plain, BYTES, ACL_MEMCPY_HOST_TO_DEVICE);
    expect_finding(each, "the destination runs 1 bytes past an allocation of 256");
}

TEST_EACH(device_memory_starts_undefined, 2)
{
    set_up();
    aclrtMemcpy(y, BYTES, x, BYTES - each, ACL_MEMCPY_DEVICE_TO_DEVICE);
    launch(copy_kernel, first, y, x);
    expect_finding(each, "bytes 255 to 255 of the argument to");
}

TEST_EACH(an_output_that_nothing_wrote, 2)
{
    set_up();
    aclrtMemcpy(plain, BYTES, each ? y : x, BYTES, ACL_MEMCPY_DEVICE_TO_HOST);
    expect_finding(each, "warning: unwritten-output");
}

TEST_EACH(a_result_read_too_soon, 4)
{
    set_up();
    aclrtMemset(y, BYTES, 0, BYTES);
    launch(each / 2 ? store_kernel : copy_kernel, first, x, y);
    aclrtSynchronizeStream(each % 2 ? second : first);
    aclrtMemcpy(plain, BYTES, x, BYTES, ACL_MEMCPY_DEVICE_TO_HOST);
    expect_finding(false, NULL);
    aclrtMemcpy(plain, BYTES, y, BYTES, ACL_MEMCPY_DEVICE_TO_HOST);
    expect_finding(each % 2,
                   "host-sync: aclrtMemcpy reads memory that a stream may still be writing");
}

TEST_EACH(an_input_freed_too_soon, 2)
{
    set_up();
    launch(copy_kernel, first, x, y);
    if (!each)
        aclrtDestroyStream(first);
    aclrtFree(x);
    expect_finding(each, "host-sync: aclrtFree changes memory that a stream may still be reading");
}

TEST_EACH(streams_are_ordered_by_events, 2)
{
    set_up();
    aclrtEvent event;
    aclrtCreateEvent(&event);
    if (each)
        aclrtRecordEvent(event, first);
    launch(copy_kernel, first, x, y);
    if (!each)
        aclrtRecordEvent(event, first);
    aclrtStreamWaitEvent(second, event);
    launch(copy_kernel, second, y, x);
    aclrtSynchronizeStream(second);
    aclrtFree(y);
    expect_finding(each, "that another stream may still be writing");
}

TEST_EACH(pinned_memory_is_the_copy_s_until_the_wait, 4)
{
    set_up();
    if (each / 2) {
        aclrtMemcpyAsync(y, BYTES, pinned, BYTES, ACL_MEMCPY_HOST_TO_DEVICE, first);
        ck_assert_int_eq(*(volatile char *)pinned, 0);
    } else {
        aclrtMemcpyAsync(pinned, BYTES, x, BYTES, ACL_MEMCPY_DEVICE_TO_HOST, first);
    }
    expect_finding(false, NULL);
    if (each % 2 == 0)
        aclrtSynchronizeStream(first);
    ck_assert_int_eq(++((volatile char *)pinned)[7], each / 2 ? 1 : 2);
    expect_finding(each % 2, "host-sync: the host");
}
