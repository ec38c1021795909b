// The bodies of description.h, and the entries that tiling functions ask for.
#include "description.h"

#include <cctype>
#include <map>

namespace fe {

ASC_COMPAT_SUPPORT uint64_t size_of(const PlatFormInfos &platform, LocalMemType memory)
{
    uint64_t bytes = 0;
    platform.GetLocalMemSize(memory, bytes);
    return bytes;
}

// As "ascend910b" becomes "Ascend910B".
ASC_COMPAT_SUPPORT std::string soc_name(std::string name)
{
    for (size_t i = 0; i < name.size(); i++)
        if (i == 0 || i >= sizeof "ascend")
            name[i] = static_cast<char>(std::toupper(name[i]));
    return name;
}

ASC_COMPAT_SUPPORT std::map<std::string, std::string> entries_of(const PlatFormInfos &platform)
{
    using std::to_string;
    const asc_platform id = platform.launch.platform;
    const asc_chip &chip = *asc_chip_of(id);
    const platform_ascendc::PlatformAscendC cores(&platform);
    const bool is_split = chip.features & ASC_FEATURE_SPLIT_CORES, is_950 = id == ASC_PLATFORM_950;
    std::map<std::string, std::string> entries = {
        {"version/Short_SoC_version", soc_name(chip.family)},
        {"version/SoC_version",
         soc_name(id == ASC_PLATFORM_HOST ? "ascend910b1" : std::string("ascend") + chip.name)},
        {"version/NpuArch", to_string(chip.npu_arch)},
        {"SoCInfo/ai_core_cnt", to_string(cores.GetCoreNumAic())},
        {"SoCInfo/cube_core_cnt", to_string(cores.GetCoreNumAic())},
        {"SoCInfo/vector_core_cnt", to_string(is_split ? cores.GetCoreNumAiv() : 0)},
        {"SoCInfo/core_type_list", is_split ? "CubeCore,VectorCore" : "AiCore"},
        {"SoCInfo/cube_vector_combine", is_split ? "split" : "fuse"},
        {"SoCInfo/l2_size", to_string(size_of(platform, LocalMemType::L2))},
        {"AICoreSpec/l0_a_size", to_string(size_of(platform, LocalMemType::L0_A))},
        {"AICoreSpec/l0_b_size", to_string(size_of(platform, LocalMemType::L0_B))},
        {"AICoreSpec/l0_c_size", to_string(size_of(platform, LocalMemType::L0_C))},
        {"AICoreSpec/l1_size", to_string(size_of(platform, LocalMemType::L1))},
        {"AICoreSpec/ub_size", to_string(size_of(platform, LocalMemType::UB))},
        {"AICoreSpec/ubblock_size", "32"},
        // Cost models divide by these. They are typical, and steer only the choice of a tiling.
        {"AICoreSpec/cube_freq", "1650"},
        {"AICoreMemoryRates/ddr_rate", "32"},
        {"AICoreMemoryRates/l2_rate", "110"},
        {"AICoreintrinsicDtypeMap/Intrinsic_mmad", "s32s8s8,f32f16f16"},
    };
    // Tilings tell the generations of chips apart by these.
    if (chip.memory_bytes[ASC_BIAS_TABLE]) {
        entries["AICoreintrinsicDtypeMap/Intrinsic_fix_pipe_l0c2out"] = "f32,s32,f16";
        entries["AICoreintrinsicDtypeMap/Intrinsic_data_move_l12bt"] =
            is_950 ? "f32,s32,f16,bf16" : "f32,s32,f16";
        entries["AICoreintrinsicDtypeMap/Intrinsic_data_move_out2l1_nd2nz"] = "s8,f16,bf16,f32";
        entries["AICoreSpec/bt_size"] = to_string(chip.memory_bytes[ASC_BIAS_TABLE]);
    }
    if (is_950) {
        entries["AICoreintrinsicDtypeMap/Intrinsic_data_move_out2l1_dn2nz"] = "s8,f16,bf16,f32";
        entries["AICoreintrinsicDtypeMap/Intrinsic_fix_pipe_l0c2ub"] = "f32,s32,f16";
    }
    return entries;
}

ASC_COMPAT_SUPPORT bool PlatFormInfos::GetPlatformRes(const std::string &section,
                                                      const std::string &key,
                                                      std::string &value) const
{
    const auto entries = entries_of(*this);
    const auto found = entries.find(section + "/" + key);
    if (found != entries.end())
        value = found->second;
    return found != entries.end();
}

ASC_COMPAT_SUPPORT uint32_t PlatFormInfos::GetCoreNumByType(const std::string &type) const
{
    const platform_ascendc::PlatformAscendC cores(this);
    return type == "VectorCore" ? cores.GetCoreNumAiv() : cores.GetCoreNumAic();
}

ASC_COMPAT_SUPPORT PlatformInfoManager &PlatformInfoManager::Instance()
{
    static PlatformInfoManager manager;
    return manager;
}

ASC_COMPAT_SUPPORT uint32_t
PlatformInfoManager::GetPlatformInfoWithOutSocVersion(PlatFormInfos &info, OptionalInfos &) const
{
    info.launch = asc_launch;
    return asc_launch.cores || asc_launch_describe(0, nullptr, &info.launch) == ASC_OK
               ? ge::GRAPH_SUCCESS
               : ge::GRAPH_FAILED;
}

ASC_COMPAT_SUPPORT uint32_t PlatformInfoManager::GetPlatformInfoWithOutSocVersion(
    PlatformInfo &info, OptionalInfo &optional) const
{
    PlatFormInfos platform{};
    OptionalInfos unused;
    if (GetPlatformInfoWithOutSocVersion(platform, unused) != ge::GRAPH_SUCCESS)
        return ge::GRAPH_FAILED;
    platform.GetPlatformRes("version", "SoC_version", info.str_info.soc_version);
    platform.GetPlatformRes("version", "Short_SoC_version", info.str_info.short_soc_version);
    optional.soc_version = info.str_info.soc_version;
    info.soc_info = {platform.GetCoreNumByType("AiCore"), platform.GetCoreNumByType("VectorCore"),
                     size_of(platform, LocalMemType::L2)};
    info.ai_core_spec = {size_of(platform, LocalMemType::L0_A),
                         size_of(platform, LocalMemType::L0_B),
                         size_of(platform, LocalMemType::L0_C), size_of(platform, LocalMemType::L1),
                         size_of(platform, LocalMemType::UB)};
    return ge::GRAPH_SUCCESS;
}

} // namespace fe
