// The operator's two-phase call. In the operator's folder:
//
//     asccpu build . --aclnn --prefix api
//     asccpu c++ examples/test_aclnn_scaled_add.cpp -I api/include -L api/lib -lcust_opapi
#include "acl/acl.h"
#include "aclnn_scaled_add.h"

#include <cstdio>

int main()
{
    const int64_t shape[] = {2, 3};
    const float x[] = {1, 2, 3, 4, 5, 6}, y[] = {10, 20, 30, 40, 50, 60};
    float z[6] = {};

    aclrtStream stream = nullptr;
    aclInit(nullptr);
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    void *memory[3] = {};
    aclTensor *tensors[3];
    for (int i = 0; i < 3; i++) {
        aclrtMalloc(&memory[i], sizeof z, ACL_MEM_MALLOC_HUGE_FIRST);
        tensors[i] =
            aclCreateTensor(shape, 2, ACL_FLOAT, nullptr, 0, ACL_FORMAT_ND, shape, 2, memory[i]);
    }
    aclrtMemcpy(memory[0], sizeof z, x, sizeof x, ACL_MEMCPY_HOST_TO_DEVICE);
    aclrtMemcpy(memory[1], sizeof z, y, sizeof y, ACL_MEMCPY_HOST_TO_DEVICE);

    uint64_t workspace_bytes = 0;
    void *workspace = nullptr;
    aclOpExecutor *executor = nullptr;
    if (aclnnScaledAddGetWorkspaceSize(tensors[0], tensors[1], 0.5, tensors[2], &workspace_bytes,
                                       &executor) != ACLNN_SUCCESS)
        return 1;
    if (workspace_bytes)
        aclrtMalloc(&workspace, workspace_bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    if (aclnnScaledAdd(workspace, workspace_bytes, executor, stream) != ACLNN_SUCCESS ||
        aclrtSynchronizeStream(stream) != ACL_SUCCESS)
        return 1;
    aclrtMemcpy(z, sizeof z, memory[2], sizeof z, ACL_MEMCPY_DEVICE_TO_HOST);
    std::printf("%g %g %g %g %g %g\n", z[0], z[1], z[2], z[3], z[4], z[5]);

    for (int i = 0; i < 3; i++) {
        aclDestroyTensor(tensors[i]);
        aclrtFree(memory[i]);
    }
    if (workspace)
        aclrtFree(workspace);
    aclrtDestroyStream(stream);
    aclrtResetDevice(0);
    return aclFinalize();
}
