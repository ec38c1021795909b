/* Inside a kernel: LocalTensor and GlobalTensor. Both are small values; copy them freely. */
#ifndef ASCCPU_MEMORY_H
#define ASCCPU_MEMORY_H

#include <asccpu/block.h>
#include <asccpu/chip.h>
#include <asccpu/dtype.h>

/* Typed elements in this block's UB, or another of its memories. The fields are private. */
typedef struct asc_local {
    uint32_t offset;
    uint32_t bytes;
    uint16_t dtype;
    uint16_t buffer;
    uint32_t lease;
} asc_local;

/* Typed elements in global memory. As on the device it has no end. The fields are private. */
typedef struct asc_global {
    unsigned char *address;
    uint32_t dtype;
    int32_t travelled; /* bytes from where it was made, which tells the checker its buffer */
} asc_global;

/* SetGlobalBuffer. */
static inline asc_global asc_global_make(const void *data, asc_dtype dtype)
{
    asc_global tensor = {(unsigned char *)data, (uint32_t)dtype, 0};
    return tensor;
}

/* The tensor at a UB offset of the kernel's own choosing, outside the pipe's bookkeeping. */
static inline asc_local asc_local_make(uint32_t offset, uint32_t bytes, asc_dtype dtype)
{
    asc_local tensor = {offset, bytes, (uint16_t)dtype, 0, 0};
    return tensor;
}

/* The bits of an offset from this one up name the memory. */
#define ASC_MEMORY_SHIFT 27

/* Likewise, in any memory. */
static inline asc_local asc_local_make_in(asc_memory memory, uint32_t offset, uint32_t bytes,
                                          asc_dtype dtype)
{
    const uint32_t far = UINT32_C(1) << (ASC_MEMORY_SHIFT - 2);
    return asc_local_make(((uint32_t)memory << ASC_MEMORY_SHIFT) + (offset < far ? offset : far),
                          bytes, dtype);
}

/* A tensor that starts a little before its memory still belongs to it. */
static inline asc_memory asc_local_memory(asc_local tensor)
{
    const uint32_t memory =
        (tensor.offset + (UINT32_C(1) << (ASC_MEMORY_SHIFT - 1))) >> ASC_MEMORY_SHIFT;
    return memory < ASC_MEMORIES ? (asc_memory)memory : ASC_UB;
}

/* Its bytes from the start of its memory. */
static inline uint32_t asc_local_offset(asc_local tensor)
{
    return tensor.offset - ((uint32_t)asc_local_memory(tensor) << ASC_MEMORY_SHIFT);
}

/* The tensor that starts at a raw pointer into one of this block's memories, and ends with the
 * buffer that holds it. False for any other pointer, such as one to GM. */
ASC_API bool asc_local_from_pointer(const void *pointer, asc_dtype dtype, asc_local *tensor);

/* tensor[first]: the elements from `first` on. A range is checked where it is used. */
ASC_API asc_global asc_global_slice(asc_global tensor, int64_t first);
ASC_API asc_local asc_local_slice(asc_local tensor, int64_t first);

/* ReinterpretCast. */
static inline asc_global asc_global_as(asc_global tensor, asc_dtype dtype)
{
    tensor.dtype = (uint32_t)dtype;
    return tensor;
}

static inline asc_local asc_local_as(asc_local tensor, asc_dtype dtype)
{
    tensor.dtype = (uint16_t)dtype;
    return tensor;
}

static inline asc_dtype asc_local_dtype(asc_local tensor)
{
    return (asc_dtype)tensor.dtype;
}

static inline asc_dtype asc_global_dtype(asc_global tensor)
{
    return (asc_dtype)tensor.dtype;
}

/* GetSize: the elements from here to the end of the tensor's buffer. */
ASC_API uint64_t asc_local_count(asc_local tensor);

/* The address of UB's first byte, to reckon offsets with. NULL on a cube core. */
ASC_API void *asc_ub_start_at(asc_site site);

/* GetPhyAddr. */
ASC_API void *asc_local_pointer_at(asc_site site, asc_local tensor);
ASC_API void *asc_global_pointer_at(asc_site site, asc_global tensor);
#define asc_local_pointer(...) asc_local_pointer_at(ASC_HERE, __VA_ARGS__)
#define asc_global_pointer(...) asc_global_pointer_at(ASC_HERE, __VA_ARGS__)

/* GetValue and SetValue: `value` points to one element of the tensor's dtype. */
ASC_API void asc_local_read_at(asc_site site, asc_local tensor, int64_t index, void *value);
ASC_API void asc_local_write_at(asc_site site, asc_local tensor, int64_t index, const void *value);
ASC_API void asc_global_read_at(asc_site site, asc_global tensor, int64_t index, void *value);
ASC_API void asc_global_write_at(asc_site site, asc_global tensor, int64_t index,
                                 const void *value);
#define asc_local_read(...) asc_local_read_at(ASC_HERE, __VA_ARGS__)
#define asc_local_write(...) asc_local_write_at(ASC_HERE, __VA_ARGS__)
#define asc_global_read(...) asc_global_read_at(ASC_HERE, __VA_ARGS__)
#define asc_global_write(...) asc_global_write_at(ASC_HERE, __VA_ARGS__)

#endif
