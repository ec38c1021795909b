#include "op_host/shares.h"

namespace shared
{

Shares::Shares(int64_t length) : length_(length)
{
}
Shares::~Shares() = default;

uint32_t Shares::each(uint32_t blocks) const
{
    return static_cast<uint32_t>(length_ / blocks);
}

} // namespace shared
