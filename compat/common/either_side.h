// The toolkit's small helpers for kernels, which a tiling function reaches through shared headers.
#ifdef ASC_COMPAT_HOST_BUILD
#include "../host/host.h"
#else
#include "../kernel/kernel.h"
#endif
