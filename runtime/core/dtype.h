#ifndef ASC_CORE_DTYPE_H
#define ASC_CORE_DTYPE_H

#include <asccpu/dtype.h>

#include <string.h>

/* asc_dtype_size, inline for the paths that run once per kernel call. 0 for a storage dtype. */
static inline size_t asc_size_of(uint32_t dtype)
{
#define ASC_DTYPE_SIZE(constant, value, name, bytes, kind) [constant] = (bytes),
    static const uint8_t sizes[] = {ASC_DTYPE_TABLE(ASC_DTYPE_SIZE)};
#undef ASC_DTYPE_SIZE
    return dtype < sizeof sizes ? sizes[dtype] : 0;
}

/* Constant sizes make each a single move. */
static inline void asc_move_element(void *to, const void *from, size_t size)
{
    if (size == 4)
        memmove(to, from, 4);
    else if (size == 2)
        memmove(to, from, 2);
    else if (size == 8)
        memmove(to, from, 8);
    else if (size == 1)
        memmove(to, from, 1);
    else
        memmove(to, from, size);
}

#endif
