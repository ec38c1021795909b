// Launches in the older form, between asynchronous copies of pinned memory.
#include "scale.h"

#include "acl/acl.h"
#include "aclrtlaunch_scale.h"

#include <cstdio>

int main()
{
    const uint32_t blocks = 4, count = 64;
    const size_t bytes = count * sizeof(float);
    aclrtStream stream;
    float *host;
    void *device;
    aclrtSetDevice(0);
    aclrtCreateStream(&stream);
    aclrtMallocHost(reinterpret_cast<void **>(&host), bytes);
    aclrtMalloc(&device, bytes, ACL_MEM_MALLOC_HUGE_FIRST);
    for (uint32_t i = 0; i < count; i++)
        host[i] = float(i);

    ScaleTiling tiling = {count / blocks};
    aclrtMemcpyAsync(device, bytes, host, bytes, ACL_MEMCPY_HOST_TO_DEVICE, stream);
    ACLRT_LAUNCH_KERNEL(scale)(blocks, stream, device, 3, &tiling);
    aclrtMemcpyAsync(host, bytes, device, bytes, ACL_MEMCPY_DEVICE_TO_HOST, stream);
    uint32_t wrong = aclrtSynchronizeStream(stream) != ACL_SUCCESS;

    for (uint32_t i = 0; i < count; i++)
        wrong += host[i] != float(3 * i);
    std::printf("%u of %u products are wrong\n", wrong, count);
    aclrtFree(device);
    aclrtFreeHost(host);
    aclrtDestroyStream(stream);
    aclrtResetDevice(0);
    return wrong != 0;
}
