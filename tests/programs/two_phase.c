/* A program in C that the suite builds: each kind of argument, and each refusal, of aclnn calls. */
#include "aclnn_ramp.h"
#include "aclnn_ramp_v2.h"
#include "aclnnop/aclnn_chunk.h"

#include <string.h>

static int failures;
static uint64_t bytes;
static aclOpExecutor *executor;
static void *workspace;

#define EXPECT(condition)                                                                          \
    ((condition) ? 0 : (failures++, printf("line %d: %s\n", __LINE__, #condition)))

static float *counting(void)
{
    static const float values[] = {0, 1, 2, 3, 4, 5};
    void *memory;
    aclrtMalloc(&memory, sizeof values, ACL_MEM_MALLOC_HUGE_FIRST);
    aclrtMemcpy(memory, sizeof values, values, sizeof values, ACL_MEMCPY_HOST_TO_DEVICE);
    return memory;
}

static bool holds(const float *memory, const float *expected)
{
    float got[6];
    return aclrtSynchronizeStream(NULL) == ACL_SUCCESS &&
           aclrtMemcpy(got, sizeof got, memory, sizeof got, ACL_MEMCPY_DEVICE_TO_HOST) == 0 &&
           memcmp(got, expected, sizeof got) == 0;
}
#define HOLDS(memory, ...) holds(memory, (const float[]){__VA_ARGS__})

static aclTensor *row(float *memory, int64_t count, int64_t stride, int64_t offset)
{
    return aclCreateTensor(&count, 1, ACL_FLOAT, &stride, offset, ACL_FORMAT_ND, NULL, 0, memory);
}

static aclnnStatus prepare_ramp(aclTensor *x, int64_t step, const char *mode)
{
    aclScalar *start = aclCreateScalar(&(int64_t){10}, ACL_INT64);
    aclIntArray *steps = aclCreateIntArray((int64_t[]){-1, step}, 2);
    const aclnnStatus status = aclnnRampGetWorkspaceSize(x, start, steps, mode, &bytes, &executor);
    aclDestroyScalar(start);
    aclDestroyIntArray(steps);
    return status;
}

static void test_views_and_reuse(void)
{
    float *first = counting(), *second = counting();
    aclTensor *odd = row(first, 3, 2, 1);
    EXPECT(prepare_ramp(odd, 100, NULL) == 0 && bytes == 64);
    EXPECT(aclSetAclOpExecutorRepeatable(executor) == 0);
    EXPECT(aclnnRamp(workspace, bytes, executor, NULL) == 0);
    EXPECT(HOLDS(first, 0, 11, 2, 113, 4, 215));
    EXPECT(aclSetInputTensorAddr(executor, 7, odd, second) == ACLNN_ERR_PARAM_INVALID);
    EXPECT(aclSetInputTensorAddr(executor, 0, odd, second) == 0);
    EXPECT(aclnnRamp(NULL, bytes, executor, NULL) == ACLNN_ERR_PARAM_NULLPTR);
    EXPECT(aclnnRamp(workspace, bytes - 1, executor, NULL) == ACLNN_ERR_PARAM_INVALID);
    EXPECT(aclnnRamp(workspace, bytes, executor, NULL) == 0);
    EXPECT(HOLDS(second, 0, 11, 2, 113, 4, 215) && HOLDS(first, 0, 11, 2, 113, 4, 215));
    EXPECT(aclDestroyAclOpExecutor(executor) == 0);
    EXPECT(aclnnRamp(workspace, bytes, executor, NULL) == ACLNN_ERR_INNER_NULLPTR);
}

static void test_a_later_version(void)
{
    float *memory = counting();
    EXPECT(aclnnRampV2GetWorkspaceSize(
               row(memory, 2, 1, 0), aclCreateScalar(&(double){0.5}, ACL_DOUBLE),
               aclCreateIntArray((int64_t[]){0, 0}, 2), "up", 7, &bytes, &executor) == 0);
    EXPECT(aclnnRampV2(workspace, bytes, executor, NULL) == 0);
    EXPECT(HOLDS(memory, 7.5F, 8.5F, 2, 3, 4, 5));
}

static void test_lists(void)
{
    float *from = counting(), *to = counting();
    const aclTensor *halves[] = {row(to, 3, 1, 3), row(to, 3, 1, 0)};
    aclTensorList *list = aclCreateTensorList(halves, 2);
    EXPECT(aclnnChunkGetWorkspaceSize(row(from, 6, 1, 0), 0, list, &bytes, &executor) == 0);
    EXPECT(aclnnChunk(workspace, bytes, executor, NULL) == 0);
    EXPECT(HOLDS(to, 3, 4, 5, 0, 1, 2));
    EXPECT(aclDestroyTensorList(list) == 0 && aclDestroyTensor(halves[0]) != 0);
}

static void test_refusals(void)
{
    float *memory = counting();
    aclTensor *x = row(memory, 6, 1, 0);
    EXPECT(prepare_ramp(NULL, 1, NULL) == ACLNN_ERR_PARAM_NULLPTR);
    EXPECT(prepare_ramp(row(memory, -1, 1, 0), 1, NULL) == ACLNN_ERR_PARAM_INVALID);
    EXPECT(prepare_ramp(x, 1, "down") == ACLNN_ERR_INNER_TILING_ERROR);
    EXPECT(prepare_ramp(row(NULL, 0, 1, 0), 1, "down") == 0 && bytes == 0);
    EXPECT(aclnnRamp(NULL, 0, executor, NULL) == 0);

    EXPECT(prepare_ramp(x, -1, NULL) == 0 && aclnnRamp(workspace, bytes, executor, NULL) == 0);
    EXPECT(aclrtSynchronizeStream(NULL) == ACL_ERROR_RT_VECTOR_CORE_EXCEPTION);
    EXPECT(prepare_ramp(row(memory, 1000, 1, 0), 1, NULL) == 0);
    EXPECT(aclnnRamp(workspace, bytes, executor, NULL) == ACLNN_ERR_PARAM_INVALID);
    aclInitTensor(x, (int64_t[]){6}, 1, ACL_INT8, NULL, 0, ACL_FORMAT_ND, NULL, 0, memory);
    EXPECT(prepare_ramp(x, 1, NULL) == ACLNN_ERR_PARAM_INVALID);
    EXPECT(strstr(aclGetRecentErrMsg(), "is not defined for x int8"));
}

/* With an argument it is to be checked, and does nothing wrong. */
int main(int count, char **words)
{
    (void)words;
    aclrtSetDevice(0);
    aclrtMalloc(&workspace, 1 << 20, ACL_MEM_MALLOC_HUGE_FIRST);
    test_views_and_reuse();
    test_a_later_version();
    test_lists();
    if (count == 1)
        test_refusals();
    printf("%d failures\n", failures);
    return failures;
}
