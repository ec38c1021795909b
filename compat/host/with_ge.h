// For the toolkit's headers that leave the namespace ge open, which their users rely on.
#include "host.h"

#ifdef ASCCPU_COMPAT_HOST_HOST_H
using namespace ge;
#endif
