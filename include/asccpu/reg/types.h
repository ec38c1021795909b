/* Registers, masks, the types of their lanes, and the state of the unit that holds them. */
#ifndef ASCCPU_REG_TYPES_H
#define ASCCPU_REG_TYPES_H

#include <asccpu/minifloat.h>

#define ASC_REG_BYTES 256

/* A register is worked on in chunks of the CPU's own width. */
#if defined(__AVX512BW__)
#define ASC_CHUNK_BYTES 64
#elif defined(__AVX2__)
#define ASC_CHUNK_BYTES 32
#else
#define ASC_CHUNK_BYTES 16
#endif
#define ASC_REG_CHUNKS (ASC_REG_BYTES / ASC_CHUNK_BYTES)

/* Inlining is what drops the cases that a call's constants rule out. */
#ifdef __OPTIMIZE__
#define ASC_REG_INLINE static inline __attribute__((always_inline))
#else
#define ASC_REG_INLINE static inline __attribute__((no_sanitize("thread")))
#endif
// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `i`
#define ASC_EACH_CHUNK(i, count) _Pragma("GCC unroll 4") for (unsigned i = 0; (i) < (count); (i)++)

#define ASC_CHUNK_OF(type) type __attribute__((vector_size(ASC_CHUNK_BYTES)))
typedef ASC_CHUNK_OF(uint8_t) asc_chunk_u8;
typedef ASC_CHUNK_OF(uint16_t) asc_chunk_u16;
typedef ASC_CHUNK_OF(uint32_t) asc_chunk_u32;
typedef ASC_CHUNK_OF(uint64_t) asc_chunk_u64;
typedef ASC_CHUNK_OF(int8_t) asc_chunk_i8;
typedef ASC_CHUNK_OF(int16_t) asc_chunk_i16;
typedef ASC_CHUNK_OF(int32_t) asc_chunk_i32;
typedef ASC_CHUNK_OF(int64_t) asc_chunk_i64;
typedef ASC_CHUNK_OF(float) asc_chunk_f32;
typedef asc_chunk_u32 asc_chunk;

typedef struct asc_reg {
    asc_chunk chunks[ASC_REG_CHUNKS];
} asc_reg;

/* The device's mask has a bit for each byte of a register, and a lane is active if the bit of its
 * first byte is set. Here each bit is a byte, 0 or 1, so that calls on registers also serve masks.
 */
typedef asc_reg asc_reg_mask;

/* What becomes of the lanes that a mask leaves out. */
typedef enum asc_inactive { ASC_ZEROING = 0, ASC_MERGING = 1 } asc_inactive;

/* An asc_dtype up to ASC_COMPLEX64 but for float64, an asc_minifloat, or one of these. */
typedef unsigned asc_lane;
enum { ASC_LANE_INT4 = 96, ASC_LANE_COMPLEX32 = 97 };

ASC_REG_INLINE unsigned asc_lane_bits(asc_lane lane)
{
    switch (lane) {
    case ASC_E2M1:
    case ASC_E1M2:
    case ASC_LANE_INT4:
        return 4;
    case ASC_INT16:
    case ASC_UINT16:
    case ASC_FLOAT16:
    case ASC_BFLOAT16:
        return 16;
    case ASC_INT32:
    case ASC_UINT32:
    case ASC_FLOAT32:
    case ASC_LANE_COMPLEX32:
        return 32;
    case ASC_INT64:
    case ASC_UINT64:
    case ASC_COMPLEX64:
        return 64;
    default:
        return 8;
    }
}

/* In bytes. Two 4-bit numbers share a lane. */
ASC_REG_INLINE unsigned asc_lane_width(asc_lane lane)
{
    return (asc_lane_bits(lane) + 7) / 8;
}

ASC_REG_INLINE bool asc_lane_is_integer(asc_lane lane)
{
    return lane <= ASC_UINT64 || lane == ASC_LANE_INT4;
}

ASC_REG_INLINE bool asc_lane_is_signed_integer(asc_lane lane)
{
    return lane == ASC_INT8 || lane == ASC_INT16 || lane == ASC_INT32 || lane == ASC_INT64 ||
           lane == ASC_LANE_INT4;
}

ASC_REG_INLINE bool asc_lane_is_complex(asc_lane lane)
{
    return lane == ASC_COMPLEX64 || lane == ASC_LANE_COMPLEX32;
}

/* The bits of one lane. */
ASC_REG_INLINE uint64_t asc_reg_get(const asc_reg *reg, unsigned width, size_t lane)
{
    uint64_t bits = 0;
    __builtin_memcpy(&bits, (const char *)reg + lane * width, width);
    return bits;
}

ASC_REG_INLINE void asc_reg_set(asc_reg *reg, unsigned width, size_t lane, uint64_t bits)
{
    __builtin_memcpy((char *)reg + lane * width, &bits, width);
}

ASC_REG_INLINE bool asc_mask_has(const asc_reg_mask *mask, unsigned width, size_t lane)
{
    return asc_reg_get(mask, 1, lane * width) & 1;
}

/* What the inline calls need to know of their block. The fields are private. */
typedef struct asc_reg_unit {
    uintptr_t ub;
    uintptr_t direct_bytes; /* an access that starts below this offset need not ask the library */
    uint32_t holders;       /* of the vector function that is running */
    uint32_t function;      /* counts vector functions */
    uint64_t squeezed;      /* AR: the bytes that asc_reg_store_squeezed has stored */
    uint32_t last_squeezed, ub_bytes;
    bool halves_saturate;
    bool cast_saturates[2][2]; /* [to a float][the call asks to] */
    bool fp8_keeps_nan;
} asc_reg_unit;

/* The running block's. It never changes under a kernel's feet, so a loop asks once. */
ASC_API __attribute__((const, nothrow, returns_nonnull)) asc_reg_unit *asc_reg_unit_of_block(void);

/* __VEC_SCOPE__. The device orders the UB accesses of different vector functions, and within one
 * needs asc_reg_barrier. Scopes may nest: the function lasts until the outermost has ended. */
ASC_REG_INLINE void asc_reg_scope_begin(void)
{
    asc_reg_unit *unit = asc_reg_unit_of_block();
    unit->function += unit->holders++ == 0;
}

ASC_REG_INLINE void asc_reg_scope_end(void)
{
    asc_reg_unit_of_block()->holders--;
}

/* SetCtrlSpr and GetCtrlSpr: bits `first` to `last` of the control register, whose meaning
 * docs/950.md gives. Setting a bit that is not modelled is a fault. */
ASC_API void asc_control_set_at(asc_site site, uint32_t first, uint32_t last, uint64_t value);
ASC_API void asc_control_reset_at(asc_site site, uint32_t first, uint32_t last);
ASC_API uint64_t asc_control_get_at(asc_site site, uint32_t first, uint32_t last);
#define asc_control_set(...) asc_control_set_at(ASC_HERE, __VA_ARGS__)
#define asc_control_reset(...) asc_control_reset_at(ASC_HERE, __VA_ARGS__)
#define asc_control_get(...) asc_control_get_at(ASC_HERE, __VA_ARGS__)

#endif
