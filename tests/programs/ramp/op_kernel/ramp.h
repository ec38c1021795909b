// The tiling data of Ramp.
#pragma once

#include <cstdint>

struct RampTiling {
    int64_t count, step, bias;
};
