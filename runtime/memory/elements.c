/* The scalar unit's loads and stores. */
#include "runtime/core/current.h"
#include "runtime/memory/scalar.h"
#include "runtime/memory/ub.h"

#include <asccpu/global.h>

static void *local_element(asc_block *block, asc_access access, asc_local element)
{
    const size_t size = asc_operand_size(block, element.dtype, "the tensor");
    void *address = element.offset < block->ub_bytes
                        ? asc_ub_range(block, element, size, size, "the element")
                        : asc_local_range(block, block, asc_local_memory(element), element, size,
                                          size, "the element");
    if (block->check)
        ASC_RECORD(block, ASC_PIPE_S, ASC_FLOW_SCALAR,
                   asc_local_rows("the element", access, element, size, 1, 0));
    return address;
}

static void read_local(asc_block *block, asc_local element, void *value)
{
    asc_move_element(value, local_element(block, ASC_READ, element), asc_size_of(element.dtype));
}

static void write_local(asc_block *block, asc_local element, const void *value)
{
    asc_move_element(local_element(block, ASC_WRITE, element), value, asc_size_of(element.dtype));
}

/* False if the checker forbids the access. */
static bool observe_global(asc_block *block, asc_access access, asc_global element)
{
    return ASC_RECORD(
        block, ASC_PIPE_S, ASC_FLOW_SCALAR,
        asc_global_rows("the element", access, element, asc_size_of(element.dtype), 1, 0));
}

/* Blocks may pass flags through GM, so an element that the CPU can move atomically is moved so. */
#define EACH_WORD(X) X(uint32_t) X(uint16_t) X(uint64_t) X(uint8_t)
#define IS_WORD(type) (size == sizeof(type) && (uintptr_t)address % sizeof(type) == 0)

static void load_shared(void *value, const void *address, size_t size)
{
#define LOAD(type)                                                                                 \
    if (IS_WORD(type)) {                                                                           \
        memcpy(value, &(type){__atomic_load_n((const type *)address, __ATOMIC_ACQUIRE)}, size);    \
        return;                                                                                    \
    }
    EACH_WORD(LOAD)
    asc_move_element(value, address, size);
    atomic_thread_fence(memory_order_acquire);
}

static void store_shared(void *address, const void *value, size_t size)
{
#define STORE(type)                                                                                \
    if (IS_WORD(type)) {                                                                           \
        type word;                                                                                 \
        memcpy(&word, value, sizeof word);                                                         \
        __atomic_store_n((type *)address, word, __ATOMIC_RELEASE);                                 \
        return;                                                                                    \
    }
    EACH_WORD(STORE)
    atomic_thread_fence(memory_order_release);
    asc_move_element(address, value, size);
}

static void read_global(asc_block *block, asc_global element, void *value)
{
    const size_t size = asc_operand_size(block, element.dtype, "the tensor");
    const void *address = asc_gm_address(block, element, 1, "the tensor");
    asc_block_watch_read(block, address);
    asc_grant_gm_shortcuts(block);
    if (block->observed && !observe_global(block, ASC_READ, element)) {
        memset(value, 0, size);
        return;
    }
    load_shared(value, address, size);
    ASC_NOTICE(block, ASC_GM_LOADED, ASC_PIPE_S, .index = element.dtype,
               .span = &(asc_span){(uintptr_t)address, size, 1}, .value = value);
}

static void write_global(asc_block *block, asc_global element, const void *value)
{
    const size_t size = asc_operand_size(block, element.dtype, "the tensor");
    void *address = asc_gm_address(block, element, 1, "the tensor");
    block->poll.writes++;
    asc_grant_gm_shortcuts(block);
    if (!block->observed || observe_global(block, ASC_WRITE, element))
        store_shared(address, value, size);
}

void asc_local_read_at(asc_site site, asc_local tensor, int64_t index, void *value)
{
    asc_block *block = asc_block_enter(site, "asc_local_read");
    if (block)
        read_local(block, asc_local_slice(tensor, index), value);
}

void asc_local_write_at(asc_site site, asc_local tensor, int64_t index, const void *value)
{
    asc_block *block = asc_block_enter(site, "asc_local_write");
    if (block)
        write_local(block, asc_local_slice(tensor, index), value);
}

asc_scalar asc_local_get_at(asc_site site, asc_local tensor, int64_t index)
{
    asc_block *block = asc_block_enter(site, "asc_local_get");
    uint64_t bits[2] = {0};
    if (!block)
        return asc_scalar_signed(0);
    asc_scalar_size(block, tensor.dtype);
    read_local(block, asc_local_slice(tensor, index), bits);
    return asc_scalar_decode(bits[0], (asc_dtype)tensor.dtype);
}

void asc_local_set_at(asc_site site, asc_local tensor, int64_t index, asc_scalar value)
{
    asc_block *block = asc_block_enter(site, "asc_local_set");
    if (!block)
        return;
    asc_scalar_size(block, tensor.dtype);
    const uint64_t bits[2] = {asc_scalar_encode(value, (asc_dtype)tensor.dtype)};
    write_local(block, asc_local_slice(tensor, index), bits);
}

void asc_global_read_at(asc_site site, asc_global tensor, int64_t index, void *value)
{
    asc_block *block = asc_block_enter(site, "asc_global_read");
    if (block)
        read_global(block, asc_global_slice(tensor, index), value);
}

void asc_global_write_at(asc_site site, asc_global tensor, int64_t index, const void *value)
{
    asc_block *block = asc_block_enter(site, "asc_global_write");
    if (block)
        write_global(block, asc_global_slice(tensor, index), value);
}

void asc_global_write_through_at(asc_site site, asc_global tensor, const void *value)
{
    asc_block *block = asc_block_enter(site, "asc_global_write_through");
    if (!block)
        return;
    block->modes.bypasses_cache = true;
    write_global(block, tensor, value);
    block->modes.bypasses_cache = false;
    atomic_thread_fence(memory_order_seq_cst);
}

asc_scalar asc_global_get_at(asc_site site, asc_global tensor, int64_t index)
{
    asc_block *block = asc_block_enter(site, "asc_global_get");
    uint64_t bits[2] = {0};
    if (!block)
        return asc_scalar_signed(0);
    asc_scalar_size(block, tensor.dtype);
    read_global(block, asc_global_slice(tensor, index), bits);
    return asc_scalar_decode(bits[0], (asc_dtype)tensor.dtype);
}

void asc_global_set_at(asc_site site, asc_global tensor, int64_t index, asc_scalar value)
{
    asc_block *block = asc_block_enter(site, "asc_global_set");
    if (!block)
        return;
    asc_scalar_size(block, tensor.dtype);
    const uint64_t bits[2] = {asc_scalar_encode(value, (asc_dtype)tensor.dtype)};
    write_global(block, asc_global_slice(tensor, index), bits);
}

void asc_cache_flush_at(asc_site site)
{
    asc_block *block = asc_block_enter(site, "asc_cache_flush");
    if (block)
        ASC_NOTICE(block, ASC_CACHE_FLUSHED);
    atomic_thread_fence(memory_order_seq_cst);
}

void asc_cache_flush_line_at(asc_site site, asc_global tensor)
{
    asc_block *block = asc_block_enter(site, "asc_cache_flush_line");
    if (block)
        ASC_NOTICE(block, ASC_CACHE_FLUSHED, .span = &(asc_span){(uintptr_t)tensor.address, 1, 1});
    atomic_thread_fence(memory_order_seq_cst);
}
