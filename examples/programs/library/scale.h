#pragma once

#include <cstdint>

struct ScaleTiling {
    uint32_t per_block;
};
