// Declared here, and defined in common/src.
#pragma once

#include <cstdint>

namespace shared
{

class Shares
{
  public:
    explicit Shares(int64_t length);
    virtual ~Shares();
    uint32_t each(uint32_t blocks) const;

  private:
    int64_t length_;
};

} // namespace shared
