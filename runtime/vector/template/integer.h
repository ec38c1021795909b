/* The loops for one integer type. Define ELEMENT, TYPED(name) and WRAPPING, an unsigned type at
 * least as wide as it and as int, then include. */
#include "runtime/vector/template/any_type.h"

#define WIDTH ((WRAPPING)sizeof(ELEMENT) * 8)
#define IS_NEGATIVE(x) ((x) < 1 && (x) != 0)

ALWAYS_INLINE ELEMENT TYPED(quotient)(ELEMENT x, ELEMENT y)
{
    if (y == 0)
        return (ELEMENT)-1;
    return (ELEMENT)(IS_NEGATIVE(y) && y == (ELEMENT)-1 ? 0 - (WRAPPING)x : (WRAPPING)(x / y));
}

/* A negative exponent gives the reciprocal, truncated. */
static ELEMENT TYPED(raised)(ELEMENT x, ELEMENT y)
{
    if (IS_NEGATIVE(y) && x != 1 && x != (ELEMENT)-1)
        return 0;
    WRAPPING result = 1;
    for (WRAPPING base = (WRAPPING)x, left = (WRAPPING)y; left; left >>= 1, base *= base)
        result *= left & 1 ? base : 1;
    return (ELEMENT)result;
}

ALWAYS_INLINE ELEMENT TYPED(shifted_right)(ELEMENT x, WRAPPING places)
{
    const ELEMENT most = (ELEMENT)(x >> (places < WIDTH ? places : WIDTH - 1));
    return (ELEMENT)(places < WIDTH || IS_NEGATIVE(x) ? most : 0);
}

ALWAYS_INLINE ELEMENT TYPED(last_bit_out)(ELEMENT x, WRAPPING places)
{
    const bool rounds = IS_NEGATIVE((ELEMENT)-1) && places > 0;
    return (ELEMENT)(rounds ? TYPED(shifted_right)(x, places - 1) & 1 : 0);
}

ALWAYS_INLINE ELEMENT TYPED(clamped)(WRAPPING x)
{
    return (ELEMENT)((ELEMENT)x > 0 ? x : 0);
}

INTEGER_LANES(add_relu, TYPED(clamped)((WRAPPING)x + (WRAPPING)y))
INTEGER_LANES(sub_relu, TYPED(clamped)((WRAPPING)x - (WRAPPING)y))
INTEGER_LANES(scale_add, (WRAPPING)y + (WRAPPING)x * (WRAPPING)d)
INTEGER_LANES(scale_add_relu, TYPED(clamped)((WRAPPING)y + (WRAPPING)x * (WRAPPING)d))
INTEGER_LANES(add, (WRAPPING)x + (WRAPPING)y)
INTEGER_LANES(sub, (WRAPPING)x - (WRAPPING)y)
INTEGER_LANES(mul, (WRAPPING)x *(WRAPPING)y)
INTEGER_LANES(mul_add, (WRAPPING)d + (WRAPPING)x * (WRAPPING)y)
INTEGER_LANES(max, x > y ? x : y)
INTEGER_LANES(min, x < y ? x : y)
INTEGER_LANES(bit_and, x &y)
INTEGER_LANES(bit_or, x | y)
INTEGER_LANES(bit_xor, x ^ y)
INTEGER_LANES(shift_left, (WRAPPING)y < WIDTH ? (WRAPPING)x << ((WRAPPING)y & (WIDTH - 1)) : 0)
INTEGER_LANES(shift_right, TYPED(shifted_right)(x, (WRAPPING)y))
INTEGER_LANES(shift_right_rounded,
              TYPED(shifted_right)(x, (WRAPPING)y) + TYPED(last_bit_out)(x, (WRAPPING)y))
MAP_UNARY_LANES(TYPED(bit_not), ELEMENT, ~x)
MAP_UNARY_LANES(TYPED(abs), ELEMENT, IS_NEGATIVE(x) ? 0 - (WRAPPING)x : (WRAPPING)x)
MAP_UNARY_LANES(TYPED(relu), ELEMENT, x > 0 ? x : 0)
MAP_UNARY_LANES(TYPED(sign), ELEMENT, (x > 0) - IS_NEGATIVE(x))

/* No ISA has these two as vector instructions. */
ASC_LANES(TYPED(div))
{
    for (size_t i = 0; i < count; i++)
        ((ELEMENT *)dst)[i] =
            TYPED(quotient)(((const ELEMENT *)a)[i],
                            (ELEMENT)(b ? ((const ELEMENT *)b)[i] : (ELEMENT)args->scalar));
}

ASC_LANES(TYPED(power))
{
    for (size_t i = 0; i < count; i++)
        ((ELEMENT *)dst)[i] =
            TYPED(raised)(((const ELEMENT *)a)[i],
                          (ELEMENT)(b ? ((const ELEMENT *)b)[i] : (ELEMENT)args->scalar));
}

ASC_LANES(TYPED(progression))
{
    const WRAPPING step = (WRAPPING)args->scalar;
    const WRAPPING first = (WRAPPING)(args->first + args->position * args->scalar);
    EACH_LANE(i, count)
        ((ELEMENT *)dst)[i] = (ELEMENT)(first + (WRAPPING)i * step);
}

static const asc_typed_lanes TYPED(lanes) = {
    {[ASC_ADD] = TYPED(add),
     [ASC_SUB] = TYPED(sub),
     [ASC_MUL] = TYPED(mul),
     [ASC_DIV] = TYPED(div),
     [ASC_MAX] = TYPED(max),
     [ASC_MIN] = TYPED(min),
     [ASC_MUL_ADD] = TYPED(mul_add),
     [ASC_POWER] = TYPED(power),
     [ASC_AND] = TYPED(bit_and),
     [ASC_OR] = TYPED(bit_or),
     [ASC_XOR] = TYPED(bit_xor),
     [ASC_SHIFT_LEFT] = TYPED(shift_left),
     [ASC_SHIFT_RIGHT] = TYPED(shift_right),
     [ASC_SHIFT_RIGHT_ROUNDED] = TYPED(shift_right_rounded),
     [ASC_MOVE] = TYPED(move),
     [ASC_NOT] = TYPED(bit_not),
     [ASC_ABS] = TYPED(abs),
     [ASC_RELU] = TYPED(relu),
     [ASC_SIGN] = TYPED(sign)},
    TYPED(compare),
    TYPED(select),
    TYPED(duplicate),
    TYPED(progression),
    {NULL, TYPED(add_relu), TYPED(sub_relu), TYPED(scale_add), TYPED(scale_add_relu)}};

#undef WIDTH
#undef IS_NEGATIVE
#undef ELEMENT
#undef WRAPPING
#undef TYPED
