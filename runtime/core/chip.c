/* The chip table. A new chip is a value of asc_platform and a row here. */
#include "runtime/core/names.h"

#include <asccpu/chip.h>
#include <asccpu/dtype.h>

enum {
    KIB = 1024,
    MIB = 1024 * KIB,
    FEATURES_910B = ASC_FEATURE_SYNC_ALL | ASC_FEATURE_COPY_PAD | ASC_FEATURE_SPLIT_CORES,
    FEATURES_950 = FEATURES_910B | ASC_FEATURE_NEGATIVE_GAP | ASC_FEATURE_SIMT |
                   ASC_FEATURE_WIDE_DTYPES | ASC_FEATURE_PAIR_FLAGS | ASC_QUIRK_TREE_SUM |
                   ASC_QUIRK_EXACT_COMPARE | ASC_QUIRK_KEEPS_COUNTER_MODE |
                   ASC_QUIRK_ORDERS_VECTOR_CALLS,
    DTYPES_310P = ((2 << ASC_UINT64) - 2) | 1 << ASC_FLOAT16 | 1 << ASC_FLOAT32,
    DTYPES_910B = DTYPES_310P | 1 << ASC_BFLOAT16
};

#define NAMES_910B                                                                                 \
    "ascend910b", {"arch22", "arch32"}, "__DAV_C220_VEC__", "__DAV_C220_CUBE__", 220, 2201
#define CHIP_910B(name, vector_cores)                                                              \
    {name,                                                                                         \
     vector_cores,                                                                                 \
     (vector_cores) / 2,                                                                           \
     {192 * KIB, 512 * KIB, 64 * KIB, 64 * KIB, 128 * KIB, 1 * KIB, 2 * KIB},                      \
     16 * MIB,                                                                                     \
     FEATURES_910B,                                                                                \
     DTYPES_910B,                                                                                  \
     NAMES_910B}

// clang-format off
static const asc_chip chips[] = {
    [ASC_PLATFORM_HOST] = {
        "host", 0, 0, {192 * KIB, 1024 * KIB, 64 * KIB, 64 * KIB, 256 * KIB, 4 * KIB, 16 * KIB},
        16 * MIB, ASC_ALL_FEATURES, UINT64_MAX, NAMES_910B},
    [ASC_PLATFORM_910B1] = CHIP_910B("910b1", 48),
    [ASC_PLATFORM_910B2] = CHIP_910B("910b2", 48),
    [ASC_PLATFORM_910B3] = CHIP_910B("910b3", 40),
    [ASC_PLATFORM_910B4] = CHIP_910B("910b4", 40),
    [ASC_PLATFORM_310P] = {
        "310p", 8, 8, {256 * KIB, 1024 * KIB, 64 * KIB, 64 * KIB, 256 * KIB, 0, 0},
        2 * MIB, ASC_FEATURE_SYNC_ALL | ASC_QUIRK_TREE_SUM, DTYPES_310P,
        "ascend310p", {"arch20"}, "__DAV_M200__", "__DAV_M200__", 200, 2002},
    [ASC_PLATFORM_310B] = {
        "310b", 1, 1, {248 * KIB, 1024 * KIB, 64 * KIB, 64 * KIB, 128 * KIB, 1 * KIB, 2 * KIB},
        16 * MIB, ASC_FEATURE_COPY_PAD | ASC_QUIRK_TREE_SUM, DTYPES_910B,
        "ascend310b", {"arch30"}, "__DAV_M300__", "__DAV_M300__", 300, 3002},
    [ASC_PLATFORM_950] = {
        "950", 56, 28, {248 * KIB, 512 * KIB, 64 * KIB, 64 * KIB, 256 * KIB, 4 * KIB, 4 * KIB},
        16 * MIB, FEATURES_950, UINT64_MAX,
        "ascend950", {"arch35"}, "__DAV_C310__", "__DAV_C310__", 310, 3510},
};
// clang-format on

const asc_chip *asc_chip_of(asc_platform platform)
{
    const bool listed = (size_t)platform < ASC_COUNT_OF(chips) && chips[platform].name;
    return listed ? &chips[platform] : NULL;
}

const char *asc_platform_name(asc_platform platform)
{
    const asc_chip *chip = asc_chip_of(platform);
    return chip ? chip->name : NULL;
}

const char *asc_memory_name(asc_memory memory)
{
    static const char *const names[ASC_MEMORIES] = {
        "UB", "L1", "L0A", "L0B", "L0C", "the bias table", "the fixpipe buffer"};
    return (unsigned)memory < ASC_MEMORIES ? names[memory] : NULL;
}

static const char *name_of(int value)
{
    return asc_platform_name((asc_platform)value);
}

asc_status asc_platform_from_name(const char *name, asc_platform *platform)
{
    if (!platform)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_platform_from_name: platform is NULL");
    *platform = (asc_platform)asc_value_from_name("platform", name, name_of);
    return *platform ? ASC_OK : ASC_ERR_ARGUMENT;
}
