// Everything that an operator's op_host/ uses. Each of the toolkit's host headers leads here.
// A kernel that shares a header with the host has its own forms of what that needs, but a whole
// program has both sides, and the host's forms.
#if !defined(ASCCPU_COMPAT_HOST_HOST_H) &&                                                         \
    (!defined(ASCCPU_COMPAT_KERNEL_KERNEL_H) || defined(ASC_COMPAT_PROGRAM))
#define ASCCPU_COMPAT_HOST_HOST_H

#undef BEGIN_TILING_DATA_DEF
#undef TILING_DATA_FIELD_DEF
#undef TILING_DATA_FIELD_DEF_ARR
#undef TILING_DATA_FIELD_DEF_STRUCT
#undef END_TILING_DATA_DEF
#undef REGISTER_TILING_DATA_CLASS

// Operators count on the toolkit to bring these in.
#include <array>
#include <cfloat>
#include <climits>
#include <cmath>
#include <functional>
#include <iostream>
#include <memory>
#include <numeric>
#include <set>
#include <tuple>
#include <unordered_map>
#ifdef ASC_COMPAT_HOST_BUILD // where they are precompiled
#include <cassert>
#include <deque>
#include <iomanip>
#include <mutex>
#include <queue>
#include <unordered_set>

#include <sys/syscall.h>
#include <unistd.h>
#endif

#include "../common/hints.h"
#include "../common/secure.h"
#include "../library/host_tilings.h"
#include "../matrix/host_tiling.h"
#include "definition.h"
#include "description.h"
#include "graph.h"
#include "platform_manager.h"
#include "settings.h"
#include "shape_helpers.h"
#include "template_arguments.h"
#include "tiling_helpers.h"

#define OPBASE_API // how opbase, where atvoss lives, marks what it exports

// The toolkit's headers leak these, and operators rely on it.
using std::map, std::string, std::vector;

#endif
