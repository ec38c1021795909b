// What a tiling function asks about the chip. Every emulated core is a vector core.
#ifndef ASCCPU_COMPAT_HOST_PLATFORM_H
#define ASCCPU_COMPAT_HOST_PLATFORM_H

#include "../common/chips.h"

#include <asccpu/launch.h>

#include <stdexcept>
#include <string>

namespace asc_compat {
// Of the tiling in progress. A program's own host code has none, and asks about its device.
inline asc_platform tiling_platform = ASC_PLATFORM_DEFAULT;
} // namespace asc_compat

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, FB, BT, RESERVED };

struct PlatFormInfos {
    uint32_t GetCoreNum() const { return launch.cores; }

    // `host` passes for a 910B, but for its UB.
    void GetLocalMemSize(const LocalMemType &memory, uint64_t &bytes) const
    {
        const bool is_host = launch.platform == ASC_PLATFORM_HOST;
        const uint32_t *own =
            asc_chip_of(is_host ? ASC_PLATFORM_910B1 : launch.platform)->memory_bytes;
        const uint64_t sizes[] = {own[ASC_L0A],
                                  own[ASC_L0B],
                                  own[ASC_L0C],
                                  own[ASC_L1],
                                  192 << 20,
                                  launch.ub_bytes,
                                  0,
                                  own[ASC_FIXPIPE_BUFFER],
                                  own[ASC_BIAS_TABLE]};
        if (memory == LocalMemType::HBM || memory >= LocalMemType::RESERVED)
            throw std::invalid_argument("asccpu knows no size of HBM");
        bytes = sizes[static_cast<int>(memory)];
    }

    // description.cpp has these.
    uint32_t GetCoreNumByType(const std::string &type) const;
    bool GetPlatformRes(const std::string &section, const std::string &key,
                        std::string &value) const;
    bool GetPlatformResWithLock(const std::string &section, const std::string &key,
                                std::string &value) const
    {
        return GetPlatformRes(section, key, value);
    }

    asc_launch_info launch;
};

} // namespace fe

enum class NpuArch {
    DAV_1001 = 1001,
    DAV_2002 = 2002,
    DAV_2201 = 2201,
    DAV_3002 = 3002,
    DAV_3003 = 3003,
    DAV_3113 = 3113,
    DAV_3510 = 3510,
    DAV_5102 = 5102,
    DAV_RESV = 0xffff
};

namespace platform_ascendc {

using CoreMemType = fe::LocalMemType;

enum class SocVersion {
    ASCEND910,
    ASCEND910B,
    ASCEND310P,
    ASCEND310B,
    ASCEND950,
    ASCEND910_95 = ASCEND950,
    ASCEND910_93,
    ASCEND910_55,
    KIRINX90,
    KIRIN9030,
    MC62CM12A,
    RESERVED_VERSION = 99999
};

enum class ReservedSize { RESERVED_SIZE_8K, RESERVED_SIZE_16K, RESERVED_SIZE_32K };

class PlatformAscendC {
  public:
    explicit PlatformAscendC(const fe::PlatFormInfos *platform) : launch_(platform->launch) {}

    uint32_t GetCoreNum() const { return launch_.cores; }
    uint32_t GetCoreNumAiv() const { return launch_.cores; }
    uint32_t GetCoreNumAic() const { return is_split() ? (launch_.cores + 1) / 2 : launch_.cores; }
    uint32_t GetCoreNumVector() const { return 0; }
    uint32_t GetLibApiWorkSpaceSize() const
    {
        return static_cast<uint32_t>(asc_compat_told_workspace(&launch_));
    }
    uint32_t CalcTschBlockDim(uint32_t slices, uint32_t cube_cores, uint32_t vector_cores) const
    {
        const uint32_t ratio =
            cube_cores && vector_cores > cube_cores ? vector_cores / cube_cores : 1;
        return (slices + ratio - 1) / ratio;
    }
    void GetCoreMemSize(const CoreMemType &memory, uint64_t &bytes) const
    {
        fe::PlatFormInfos{launch_}.GetLocalMemSize(memory, bytes);
        // The 910B keeps the end of these two for the messages between its cores.
        const bool keeps_back =
            launch_.platform != ASC_PLATFORM_HOST && GetSocVersion() == SocVersion::ASCEND910B;
        const uint64_t kept =
            (keeps_back && (memory == CoreMemType::UB || memory == CoreMemType::L1) ? 256 : 0) +
            (memory == CoreMemType::UB ? reserved_ : 0);
        bytes = bytes > kept ? bytes - kept : 0;
    }
    // In bytes a cycle.
    void GetCoreMemBw(const CoreMemType &memory, uint64_t &rate) const
    {
        rate = memory == CoreMemType::L2 ? 110 : memory == CoreMemType::HBM ? 32 : 0;
    }
    void ReserveLocalMemory(ReservedSize size) { reserved_ = 8192U << static_cast<int>(size); }
    SocVersion GetSocVersion() const
    {
        switch (launch_.platform) {
        case ASC_PLATFORM_310P:
            return SocVersion::ASCEND310P;
        case ASC_PLATFORM_310B:
            return SocVersion::ASCEND310B;
        case ASC_PLATFORM_950:
            return SocVersion::ASCEND950;
        default:
            return SocVersion::ASCEND910B;
        }
    }
    NpuArch GetCurNpuArch() const
    {
        return static_cast<NpuArch>(asc_chip_of(launch_.platform)->npu_arch);
    }

  private:
    // Whether the chip has two vector cores beside each cube core.
    bool is_split() const
    {
        return GetCurNpuArch() == NpuArch::DAV_2201 || GetCurNpuArch() == NpuArch::DAV_3510;
    }

    asc_launch_info launch_;
    uint32_t reserved_ = 0;
};

} // namespace platform_ascendc

#endif
