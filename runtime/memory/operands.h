/* What kernel calls require of their arguments. Each of these faults if it is not met. */
#ifndef ASC_MEMORY_OPERANDS_H
#define ASC_MEMORY_OPERANDS_H

#include "runtime/core/block.h"
#include "runtime/core/dtype.h"

#include <asccpu/memory.h>

/* The element size. `operand` names the tensor if it has no dtype, as one never assigned has not.
 */
static inline size_t asc_operand_size(asc_block *block, uint32_t dtype, const char *operand)
{
    const size_t size = asc_size_of(dtype);
    if (size == 0)
        asc_fault(block, ASC_ERR_KERNEL, "%s has no dtype: it was never given one", operand);
    return size;
}

/* Likewise, for an element that an asc_scalar must hold. */
static inline size_t asc_scalar_size(asc_block *block, uint32_t dtype)
{
    if (dtype == ASC_COMPLEX64 || dtype == ASC_COMPLEX128)
        asc_fault(block, ASC_ERR_DTYPE, "this call has no %s", asc_dtype_name((asc_dtype)dtype));
    return asc_operand_size(block, dtype, "the tensor");
}

static inline void asc_require_same_dtype(asc_block *block, const char *a, uint32_t a_dtype,
                                          const char *b, uint32_t b_dtype)
{
    if (a_dtype == b_dtype)
        return;
    asc_operand_size(block, a_dtype, a);
    asc_operand_size(block, b_dtype, b);
    asc_fault(block, ASC_ERR_DTYPE, "%s is %s but %s is %s", a, asc_dtype_name((asc_dtype)a_dtype),
              b, asc_dtype_name((asc_dtype)b_dtype));
}

static inline void asc_require_range(asc_block *block, const char *name, int64_t value,
                                     int64_t least, int64_t most)
{
    if (value < least || value > most)
        asc_fault(block, ASC_ERR_KERNEL, "%s is %" PRId64 "; the range is %" PRId64 " to %" PRId64,
                  asc_parameter_in_words(name, block->launch->is_ascend_c), value, least, most);
}

/* For a value that the device would cut down to a field of its instruction. */
static inline void asc_require_fit(asc_block *block, const char *name, int64_t value, int64_t most)
{
    if (value < 0 || value > most)
        asc_fault_as(block, ASC_ERR_KERNEL, ASC_FINDING_NARROWED,
                     "%s is %" PRId64 "; the range is 0 to %" PRId64,
                     asc_parameter_in_words(name, block->launch->is_ascend_c), value, most);
}

#define ASC_REQUIRE_PARAMS(block, params)                                                          \
    do {                                                                                           \
        if (!(params) || !ASC_RESERVED_IS_ZERO(params))                                            \
            asc_fault(block, ASC_ERR_KERNEL,                                                       \
                      "params is NULL, or its reserved words are not zero");                       \
    } while (0)

static inline unsigned char *asc_gm_address(asc_block *block, asc_global tensor, size_t alignment,
                                            const char *operand)
{
    if (!tensor.address)
        asc_fault(block, ASC_ERR_KERNEL, "the GM address of %s is NULL", operand);
    if ((uintptr_t)tensor.address & (alignment - 1))
        asc_fault(block, ASC_ERR_KERNEL, "%s is at GM address %p, which is not aligned for %s",
                  operand, (void *)tensor.address, asc_dtype_name((asc_dtype)tensor.dtype));
    return tensor.address;
}

#endif
