// The sizes and limits that the toolkit names.
#ifndef ASCCPU_COMPAT_KERNEL_CONSTANTS_H
#define ASCCPU_COMPAT_KERNEL_CONSTANTS_H

#include <cstddef>
#include <cstdint>

namespace AscendC {

constexpr int32_t ONE_BLK_SIZE = 32, DEFAULT_C0_SIZE = 32, ONE_REPEAT_BYTE_SIZE = 256;
constexpr int32_t DEFAULT_BLK_NUM = 8, BLOCK_CUBE = 16, ONE_BYTE_BIT_SIZE = 8;
constexpr int32_t DEFAULT_BLOCK_SIZE = 256, CUBE_MAX_SIZE = 256, BYTE_PER_FRACTAL = 512;
constexpr int32_t B8_BYTE_SIZE = 1, B16_BYTE_SIZE = 2, B32_BYTE_SIZE = 4, B64_BYTE_SIZE = 8;
constexpr int32_t ONE_BLK_HALF_NUM = 16, ONE_BLK_FLOAT_NUM = 8;
constexpr int32_t ONE_REPEAT_HALF_SIZE = 128, ONE_REPEAT_FLOAT_SIZE = 64;
constexpr int32_t HALF_REPEAT_SIZE = 128, FLOAT_REPEAT_SIZE = 64;
constexpr int32_t B16_DATA_NUM_PER_BLOCK = 16, B32_DATA_NUM_PER_BLOCK = 8;
constexpr int32_t B16_DATA_NUM_PER_REPEAT = 128, B32_DATA_NUM_PER_REPEAT = 64;
constexpr int32_t FULL_MASK_LEN = 128, HALF_MASK_LEN = 64, MASK_ARRAY_SIZE = 4;
constexpr int32_t MAX_REPEAT_TIMES = 255, NCHW_CONV_ADDR_LIST_SIZE = 16, MRG_SORT_ELEMENT_LEN = 4;
constexpr int32_t MAX_REPEAT_HALF_SIZE = 255 * 128, MAX_REPEAT_FLOAT_SIZE = 255 * 64;
constexpr int32_t BRCB_BROADCAST_NUMBER = 8, BRCB_MAX_REPEAT_SIZE = 255 * 8;
constexpr int32_t TWO_OF_STACK_BUFFER = 2, THREE_OF_STACK_BUFFER = 3;
constexpr int32_t HALF_FACTOR = 2, DOUBLE_FACTOR = 2, INT4_TWO = 2, INT4_BIT_NUM = 4;
constexpr uint8_t DEFAULT_DATA_COPY_NBURST = 1, DEFAULT_DATA_COPY_STRIDE = 0;
constexpr uint8_t DEFAULT_BLK_STRIDE = 1, DEFAULT_REPEAT_STRIDE = 8, HALF_DEFAULT_REPEAT_STRIDE = 4;
constexpr uint8_t ONE_FOURTH_DEFAULT_REPEAT_STRIDE = 2, DEFAULT_REDUCE_DST_REP_STRIDE = 1;
constexpr uint32_t F32_INF = 0x7f800000, F32_NEG_INF = 0xff800000, F32_NAN = 0x7fc00000;
constexpr int8_t INVALID_TEVENTID = -1;

// The cross-core flags of SyncAll.
constexpr uint16_t SYNC_AIC_FLAG = 11, SYNC_AIV_FLAG = 12, SYNC_AIC_AIV_FLAG = 13;
constexpr uint16_t SYNC_AIV_ONLY_ALL = 14;

constexpr uint32_t TOTAL_L0A_SIZE = 64 << 10, TOTAL_L0B_SIZE = 64 << 10, TMP_UB_SIZE = 8 << 10;
constexpr size_t RESERVED_WORKSPACE = (__NPU_ARCH__ == 2002 ? 2 : 16) << 20;
#if __NPU_ARCH__ == 3510
constexpr uint32_t TOTAL_UB_SIZE = 248 << 10, TMP_UB_OFFSET = 248 << 10;
constexpr uint32_t TOTAL_L1_SIZE = 512 << 10, TOTAL_L0C_SIZE = 256 << 10;
#elif __NPU_ARCH__ == 2201
constexpr uint32_t TOTAL_UB_SIZE = 192 << 10, TMP_UB_OFFSET = 184 << 10;
constexpr uint32_t TOTAL_L1_SIZE = (512 << 10) - 128, TOTAL_L0C_SIZE = 128 << 10;
#else
constexpr uint32_t TOTAL_UB_SIZE = 256 << 10, TMP_UB_OFFSET = 248 << 10;
constexpr uint32_t TOTAL_L1_SIZE = 1 << 20;
constexpr uint32_t TOTAL_L0C_SIZE = (__NPU_ARCH__ == 2002 ? 256 : 128) << 10;
#endif
constexpr uint32_t TOTAL_VEC_LOCAL_SIZE = TMP_UB_OFFSET;

} // namespace AscendC

#endif
