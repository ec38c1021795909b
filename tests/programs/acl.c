/* The acl calls' results and edge cases, as the runtime's reference gives them. */
#include "tests/support/test.h"

#include "compat/acl/acl.h"

#include <pthread.h>

#define EXPECT_CODE(call, code)                                                                    \
    do {                                                                                           \
        const int got = (call);                                                                    \
        EXPECT(got == (code), "%s gives %d, not %d: %s", #call, got, code, asc_last_error());      \
    } while (0)
#define EXPECT_DONE(call) EXPECT_CODE(call, 0)

static void *device_memory(size_t bytes)
{
    void *memory = NULL;
    EXPECT_DONE(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    return memory;
}

TEST(init_and_finalize_alternate)
{
    EXPECT_CODE(aclInit("/no/such/file.json"), 100003);
    ck_assert_ptr_nonnull(strstr(aclGetRecentErrMsg(), "/no/such/file.json"));
    EXPECT_DONE(aclInit(NULL));
    EXPECT_CODE(aclInit(NULL), 100002);
    EXPECT_DONE(aclFinalize());
    EXPECT_CODE(aclFinalize(), 100037);
    EXPECT_DONE(aclInit(""));
}

TEST(the_device_is_counted)
{
    int32_t id = -1;
    uint32_t count;
    aclrtStream stream;
    void *memory;
    EXPECT_CODE(aclrtGetDevice(&id), 107002);
    EXPECT_CODE(aclrtCreateStream(&stream), 107002);
    EXPECT_CODE(aclrtMalloc(&memory, 1, ACL_MEM_MALLOC_HUGE_FIRST), 107002);
    EXPECT_DONE(aclrtGetDeviceCount(&count));
    EXPECT_CODE(aclrtSetDevice((int32_t)count), 107001);
    EXPECT_CODE(aclrtSetDevice(-1), 107001);

    EXPECT_DONE(aclrtSetDevice(0));
    EXPECT_DONE(aclrtSetDevice(0));
    EXPECT_DONE(aclrtCreateStream(&stream));
    EXPECT_DONE(aclrtResetDevice(0));
    EXPECT_DONE(aclrtSynchronizeStream(stream));
    EXPECT_DONE(aclrtGetDevice(&id));
    ck_assert_int_eq(id, 0);
    EXPECT_CODE(aclrtGetDevice(NULL), 100000);
    EXPECT_DONE(aclrtResetDevice(0));
    EXPECT_CODE(aclrtGetDevice(&id), 107002);
    EXPECT_DONE(aclrtSetDevice(0));
    EXPECT_CODE(aclrtSynchronizeStream(stream), 107003);
}

static void *use_from_thread(void *context)
{
    EXPECT_CODE(aclrtSynchronizeDevice(), 107002);
    EXPECT_DONE(aclrtSetCurrentContext(context));
    EXPECT_DONE(aclrtSynchronizeDevice());
    return NULL;
}

TEST(streams_belong_to_a_context)
{
    aclrtContext own, made, current;
    aclrtStream stream;
    EXPECT_DONE(aclrtSetDevice(0));
    EXPECT_DONE(aclrtGetCurrentContext(&own));
    EXPECT_DONE(aclrtCreateStream(&stream));
    EXPECT_DONE(aclrtCreateContext(&made, 0));
    EXPECT_DONE(aclrtGetCurrentContext(&current));
    ck_assert_ptr_eq(current, made);
    EXPECT_CODE(aclrtDestroyStream(stream), 107003);

    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, use_from_thread, made), 0);
    pthread_join(thread, NULL);

    EXPECT_CODE(aclrtDestroyContext(own), 107000);
    EXPECT_CODE(aclrtDestroyContext(NULL), 100000);
    EXPECT_DONE(aclrtDestroyContext(made));
    EXPECT_CODE(aclrtSetCurrentContext(made), 107002);
    EXPECT_DONE(aclrtSetCurrentContext(own));
    EXPECT_DONE(aclrtSynchronizeStream(NULL));
    EXPECT_CODE(aclrtDestroyStream(NULL), 100000);
    EXPECT_DONE(aclrtDestroyStream(stream));
    EXPECT_CODE(aclrtDestroyStream(stream), 107003);

    int count = 1; /* the context's own */
    while (aclrtCreateStream(&stream) == ACL_SUCCESS)
        count++;
    ck_assert_int_eq(count, 1984);
    EXPECT_CODE(aclrtCreateStream(&stream), 207008);
}

TEST(memory_is_freed_by_its_own_call)
{
    void *memory = NULL, *pinned;
    EXPECT_DONE(aclrtSetDevice(0));
    EXPECT_CODE(aclrtMalloc(&memory, 0, ACL_MEM_MALLOC_HUGE_FIRST), 100000);
    EXPECT_CODE(aclrtMalloc(NULL, 1, ACL_MEM_MALLOC_HUGE_FIRST), 100000);
    EXPECT_CODE(aclrtMalloc(&memory, SIZE_MAX, ACL_MEM_MALLOC_HUGE_FIRST), 207001);
    EXPECT_CODE(aclrtMallocHost(&memory, 0), 100000);
    memory = device_memory(100);
    EXPECT_DONE(aclrtMallocHost(&pinned, 100));
    ck_assert_uint_eq(((uintptr_t)memory | (uintptr_t)pinned) % 64, 0);

    EXPECT_CODE(aclrtFree(NULL), 100000);
    EXPECT_CODE(aclrtFree(pinned), 107000);
    EXPECT_CODE(aclrtFreeHost(memory), 107000);
    EXPECT_CODE(aclrtFree((char *)memory + 32), 107000);
    aclError (*const release)(void *) = aclrtFree;
    EXPECT_DONE(release(memory));
    EXPECT_CODE(release(memory), 107000);
    EXPECT_DONE(aclrtFreeHost(pinned));
}

TEST(copies_keep_to_their_sizes)
{
    char text[4096] = "abcdef", back[8] = "-------";
    EXPECT_DONE(aclrtSetDevice(0));
    char *memory = device_memory(6);
    EXPECT_DONE(aclrtMemcpy(NULL, 0, NULL, 0, ACL_MEMCPY_HOST_TO_DEVICE));
    EXPECT_CODE(aclrtMemcpy(NULL, 6, text, 6, ACL_MEMCPY_HOST_TO_DEVICE), 100000);
    EXPECT_CODE(aclrtMemcpy(memory, 5, text, 6, ACL_MEMCPY_HOST_TO_DEVICE), 100000);
    EXPECT_CODE(aclrtMemcpy(memory, 4096, text, 4096, ACL_MEMCPY_HOST_TO_DEVICE), 107000);
    EXPECT_CODE(aclrtMemset(memory, 5, 0, 6), 100000);
    EXPECT_CODE(aclrtMemcpyAsync(back, 6, text, 6, ACL_MEMCPY_HOST_TO_HOST, NULL), 207000);
    EXPECT_CODE(aclrtMemcpy2d(back, 1, memory, 3, 2, 2, ACL_MEMCPY_DEVICE_TO_HOST), 100000);

    EXPECT_DONE(aclrtMemcpyAsync(memory, 6, text, 6, ACL_MEMCPY_HOST_TO_DEVICE, NULL));
    EXPECT_DONE(aclrtMemset(memory + 1, 1, 'x', 1));
    EXPECT_DONE(aclrtMemcpy2d(back, 4, memory, 3, 2, 2, ACL_MEMCPY_DEVICE_TO_HOST));
    ck_assert_str_eq(back, "ax--de-");
}

TEST(events_tell_the_time_once_recorded)
{
    aclrtEvent start, end, plain;
    aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_NOT_READY;
    float milliseconds = -1;
    EXPECT_DONE(aclrtSetDevice(0));
    EXPECT_DONE(aclrtCreateEvent(&start));
    EXPECT_DONE(aclrtCreateEventWithFlag(&end, ACL_EVENT_TIME_LINE));
    EXPECT_DONE(aclrtCreateEventExWithFlag(&plain, ACL_EVENT_SYNC));
    EXPECT_DONE(aclrtQueryEventStatus(plain, &status));
    ck_assert_int_eq(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
    EXPECT_DONE(aclrtRecordEvent(start, NULL));
    EXPECT_CODE(aclrtEventElapsedTime(&milliseconds, start, end), 107006);
    EXPECT_DONE(aclrtRecordEvent(end, NULL));
    EXPECT_DONE(aclrtRecordEvent(plain, NULL));
    EXPECT_CODE(aclrtEventElapsedTime(&milliseconds, start, plain), 107006);
    EXPECT_DONE(aclrtEventElapsedTime(&milliseconds, start, end));
    ck_assert_float_ge(milliseconds, 0);
    EXPECT_CODE(aclrtRecordEvent(NULL, NULL), 100000);
    EXPECT_DONE(aclrtDestroyEvent(end));
    EXPECT_CODE(aclrtSynchronizeEvent(end), 107000);
}

TEST(descriptions_keep_a_shape)
{
    int64_t length = 0;
    aclTensorDesc *known = aclCreateTensorDesc(ACL_FLOAT16, 2, (int64_t[]){3, 5}, ACL_FORMAT_ND),
                  *open = aclCreateTensorDesc(ACL_FLOAT, 1, (int64_t[]){-1}, ACL_FORMAT_ND);
    ck_assert_uint_eq(aclGetTensorDescSize(known), 30);
    ck_assert_uint_eq(aclGetTensorDescSize(open) + aclGetTensorDescSize(NULL), 0);
    EXPECT_CODE(aclGetTensorDescDimV2(known, 2, &length), 100000);
    EXPECT_DONE(aclGetTensorDescDimV2(known, 1, &length));
    ck_assert_int_eq(length, 5);
    ck_assert_ptr_null(aclCreateTensorDesc(ACL_FLOAT, -1, &length, ACL_FORMAT_ND));
    aclDestroyTensorDesc(known);
    aclDestroyTensorDesc(open);

    aclDataBuffer *buffer = aclCreateDataBuffer(&length, sizeof length);
    ck_assert(aclGetDataBufferAddr(buffer) == &length && aclGetDataBufferSizeV2(buffer) == 8);
    EXPECT_DONE(aclDestroyDataBuffer(buffer));
    EXPECT_CODE(aclDestroyDataBuffer(NULL), 100000);
}

static void trap(void *args)
{
    (void)args;
    asc_trap("no good");
}

static void stray(void *memory)
{
    ((volatile char *)memory)[1 << 20] = 1;
}

TEST_EACH(a_fault_comes_back_from_the_next_wait, 2)
{
    aclrtStream faulty, other;
    EXPECT_DONE(aclrtSetDevice(0));
    EXPECT_DONE(aclrtCreateStream(&faulty));
    EXPECT_DONE(aclrtCreateStream(&other));
    const asc_device_kernel kernel = {ASC_HERE, "kernel", each ? stray : trap, device_memory(32), 3,
                                      0,        1};
    for (int round = 0; round < 2; round++) {
        asc_stream_launch(faulty, &kernel);
        EXPECT_DONE(aclrtSynchronizeStream(other));
        EXPECT_CODE(aclrtSetDevice(5), 107001);
        EXPECT_CODE(round ? aclrtSynchronizeDevice() : aclrtSynchronizeStream(faulty), 507035);
        ck_assert_ptr_nonnull(strstr(aclGetRecentErrMsg(), each ? "invalid address" : "no good"));
        EXPECT_DONE(aclrtSynchronizeStream(faulty));
    }
}
