/* Single numbers between the types of a register's lanes. */
#include <asccpu/reg/cast.h>

#include <math.h>
#include <string.h>

/* After its sign, a HiFloat8 has a prefix that says how wide its exponent is: `dot` bits, of which
 * the first is a sign and the others follow an implied 1. The fraction takes what is left. With no
 * prefix, the last three bits count the powers of two up from 2^-23. */
enum { HIF8_NAN = 0x80, HIF8_INFINITY = 0x6f, HIF8_LEAST_NORMAL = -15, HIF8_LEAST = -22 };
static const struct {
    uint8_t prefix, fraction_bits;
} dots[] = {{0x08, 3}, {0x10, 3}, {0x20, 3}, {0x40, 2}, {0x60, 1}};

static float hifloat8_size(unsigned code)
{
    if (code < dots[0].prefix)
        return code ? ldexpf(1, HIF8_LEAST - 1 + (int)code) : 0;
    if (code == HIF8_INFINITY)
        return INFINITY;
    unsigned dot = 4;
    while (code < dots[dot].prefix)
        dot--;
    const unsigned digits = dots[dot].fraction_bits, field = (code - dots[dot].prefix) >> digits;
    const unsigned leading = (1U << dot) / 2;
    const int exponent = (int)(leading | field) * (field & leading ? -1 : 1);
    return ldexpf(1 + (float)(code % (1U << digits)) / (float)(1U << digits), exponent);
}

static unsigned dot_of(int exponent)
{
    return exponent ? 32 - (unsigned)__builtin_clz((unsigned)(exponent < 0 ? -exponent : exponent))
                    : 0;
}

/* Of a size that is exactly a HiFloat8's, or past the largest. */
static unsigned hifloat8_code(float size)
{
    if (size > 32768)
        return HIF8_INFINITY;
    if (size == 0)
        return 0;
    const int exponent = ilogbf(size);
    if (exponent < HIF8_LEAST_NORMAL)
        return (unsigned)(exponent - HIF8_LEAST + 1);
    const unsigned dot = dot_of(exponent), digits = dots[dot].fraction_bits;
    const unsigned field = (unsigned)(exponent < 0 ? -exponent : exponent - (1 << dot) / 2);
    return dots[dot].prefix + (field << digits) + (unsigned)ldexpf(size, (int)digits - exponent) -
           (1U << digits);
}

/* It rounds up where what is dropped reaches `threshold`, as a share of the last digit. */
static uint8_t to_hifloat8(float value, float threshold, bool saturate)
{
    if (isnan(value))
        return saturate ? 0 : HIF8_NAN;
    float size = fminf(fabsf(value), 65536);
    const int exponent = size < ldexpf(1, HIF8_LEAST) ? HIF8_LEAST : ilogbf(size);
    const int digits =
        exponent < HIF8_LEAST_NORMAL || exponent > 15 ? 0 : dots[dot_of(exponent)].fraction_bits;
    const float steps = ldexpf(size, digits - exponent), dropped = steps - floorf(steps);
    size = ldexpf(floorf(steps) + (float)(dropped > 0 && dropped >= threshold), exponent - digits);
    const unsigned code = hifloat8_code(saturate ? fminf(size, 32768) : size);
    return (uint8_t)(code && value < 0 ? code | 0x80 : code);
}

uint8_t asc_hifloat8_hybrid(float value, asc_dtype source, bool saturate)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    const float own = source == ASC_FLOAT16 ? (asc_float16_from_double(value) & 1 ? 0.75F : 0.25F)
                                            : (float)(bits % (1 << 14)) / (1 << 14);
    return to_hifloat8(value, fabsf(value) >= 0.125F && fabsf(value) < 16 ? 0.5F : own, saturate);
}

static float float_of(asc_lane lane, uint32_t bits)
{
    if (lane != ASC_HIFLOAT8)
        return asc_chunk_to_float(lane, asc_chunk_splat(4, bits))[0];
    const float size = hifloat8_size(bits & 0x7f);
    return (uint8_t)bits == HIF8_NAN ? NAN : bits & 0x80 ? -size : size;
}

static uint32_t bits_of(asc_lane lane, float value, asc_round_mode mode, bool saturate)
{
    return lane == ASC_HIFLOAT8
               ? to_hifloat8(value, 0.5F, saturate)
               : asc_chunk_from_float(lane, (asc_chunk_f32){value}, mode, saturate)[0];
}

static bool is_format(asc_minifloat format)
{
    return format >= ASC_E4M3 && format <= ASC_E1M2;
}

float asc_minifloat_to_float(asc_minifloat format, uint8_t bits)
{
    return is_format(format) ? float_of(format, bits) : NAN;
}

uint8_t asc_minifloat_from_float(asc_minifloat format, float value, asc_round_mode mode,
                                 bool saturate)
{
    return is_format(format) ? (uint8_t)bits_of(format, value, mode, saturate) : 0;
}

__extension__ typedef __int128 whole;

static uint64_t fit(asc_lane to, whole value, bool saturate)
{
    const unsigned bits = asc_lane_bits(to);
    const whole most = ((whole)1 << (bits - asc_lane_is_signed_integer(to))) - 1;
    const whole least = asc_lane_is_signed_integer(to) ? -most - 1 : 0;
    if (saturate)
        value = value < least ? least : value > most ? most : value;
    return (uint64_t)value & UINT64_MAX >> (64 - bits);
}

static float round_to_float(whole value, asc_round_mode mode)
{
    const uint64_t size = (uint64_t)(value < 0 ? -value : value);
    if (size < 1 << 24)
        return (float)(int32_t)value;
    const int shift = 40 - __builtin_clzll(size);
    const uint64_t kept = size >> shift, dropped = size - (kept << shift),
                   half = UINT64_C(1) << (shift - 1);
    const bool up = mode == ASC_CAST_ODD     ? dropped && kept % 2 == 0
                    : mode == ASC_CAST_ROUND ? dropped >= half
                    : asc_rounds_to_nearest(mode)
                        ? dropped + kept % 2 > half
                        : dropped && mode == (value < 0 ? ASC_CAST_FLOOR : ASC_CAST_CEIL);
    return ldexpf((float)(kept + up), shift) * (value < 0 ? -1.0F : 1.0F);
}

uint64_t asc_lane_convert(asc_lane to, asc_lane from, uint64_t bits, asc_round_mode mode,
                          bool saturate)
{
    if (asc_lane_is_integer(from)) {
        const unsigned spare = 64 - asc_lane_bits(from);
        const whole value = asc_lane_is_signed_integer(from)
                                ? (whole)((int64_t)(bits << spare) >> spare)
                                : (whole)(bits << spare >> spare);
        if (asc_lane_is_integer(to))
            return fit(to, value, saturate || asc_lane_bits(to) > asc_lane_bits(from));
        /* Rounding to odd first makes rounding twice the same as once. */
        return bits_of(to, round_to_float(value, to == ASC_FLOAT32 ? mode : ASC_CAST_ODD), mode,
                       saturate);
    }
    float value = float_of(from, (uint32_t)bits);
    if (to == from || asc_lane_is_integer(to))
        value = asc_chunk_round((asc_chunk_f32){value}, mode)[0];
    if (!asc_lane_is_integer(to))
        return bits_of(to, value, mode, saturate);
    if (fabsf(value) < 0x1p62F)
        return fit(to, (int64_t)value, saturate);
    return isnan(value)
               ? 0
               : fit(to, (whole)fmaxf(fminf(value, 0x1p100F), -0x1p100F), saturate || isinf(value));
}
