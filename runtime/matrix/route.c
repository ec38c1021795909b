/* Which core and which pipe move data between two memories. */
#include "runtime/matrix/route.h"

typedef enum { EVERY_CHIP, BEFORE_950, ONLY_950 } chips;

static const struct path {
    asc_memory from, to;
    asc_pipe pipe;
    chips on;
    const char *name;
} paths[] = {
    {ASC_GM, ASC_UB, ASC_PIPE_MTE2, EVERY_CHIP, NULL},
    {ASC_GM, ASC_L1, ASC_PIPE_MTE2, EVERY_CHIP, NULL},
    {ASC_GM, ASC_L0A, ASC_PIPE_MTE2, BEFORE_950, "path from GM to L0A"},
    {ASC_GM, ASC_L0B, ASC_PIPE_MTE2, BEFORE_950, "path from GM to L0B"},
    {ASC_UB, ASC_GM, ASC_PIPE_MTE3, EVERY_CHIP, NULL},
    {ASC_UB, ASC_L1, ASC_PIPE_MTE3, EVERY_CHIP, NULL},
    {ASC_L1, ASC_GM, ASC_PIPE_MTE3, BEFORE_950, "path from L1 to GM"},
    {ASC_L1, ASC_UB, ASC_PIPE_MTE1, ONLY_950, "path from L1 to UB"},
    {ASC_L1, ASC_L0A, ASC_PIPE_MTE1, EVERY_CHIP, NULL},
    {ASC_L1, ASC_L0B, ASC_PIPE_MTE1, EVERY_CHIP, NULL},
    {ASC_L1, ASC_BIAS_TABLE, ASC_PIPE_MTE1, EVERY_CHIP, NULL},
    {ASC_L1, ASC_FIXPIPE_BUFFER, ASC_PIPE_FIX, EVERY_CHIP, NULL},
};

static const char *name_of(asc_memory memory)
{
    return memory == ASC_GM ? "GM" : asc_memory_name(memory);
}

static const struct path *path_between(asc_block *block, asc_memory from, asc_memory to)
{
    for (size_t i = 0; i < ASC_COUNT_OF(paths); i++)
        if (paths[i].from == from && paths[i].to == to)
            return &paths[i];
    asc_fault(block, ASC_ERR_KERNEL, "there is no path from %s to %s", name_of(from), name_of(to));
}

static size_t alignment_of(const asc_block *block, asc_memory memory)
{
    const size_t small_unit = asc_is_950(block) ? 32 : 64;
    return memory == ASC_L0A || memory == ASC_L0B ? ASC_FRACTAL_BYTES
           : memory == ASC_BIAS_TABLE             ? small_unit
           : memory == ASC_FIXPIPE_BUFFER         ? 2 * small_unit
                                                  : ASC_DATA_BLOCK_BYTES;
}

asc_route asc_route_enter(asc_site site, const char *call, asc_ref dst, asc_ref src)
{
    asc_block *block = asc_block_enter(site, call);
    if (!block)
        return (asc_route){NULL};
    const asc_memory from = asc_ref_memory(src), to = asc_ref_memory(dst);
    const bool is_client = block->matrix && block->matrix->is_client;
    const bool is_vector_call =
        from == ASC_UB || (from == ASC_GM && to == ASC_UB) || (to == ASC_L1 && is_client);
    if (!(is_vector_call ? asc_vector_enter(site, call) : asc_cube_enter(site, call)))
        return (asc_route){NULL};

    const struct path *path = path_between(block, from, to);
    if (path->on != EVERY_CHIP)
        asc_matrix_needs(block, asc_is_950(block) == (path->on == ONLY_950), path->name);
    asc_block *other = from == ASC_UB && to == ASC_L1 && !is_client ? asc_cube_block_of(block)
                       : from == ASC_L1 && to == ASC_UB             ? asc_vector_block_of(block, 0)
                                                                    : NULL;
    const asc_route route = {block, other ? other : block, path->pipe,
                             asc_ref_element(block, src, "src"), alignment_of(block, to)};
    const asc_element dst_element = asc_ref_element(block, dst, "dst");
    if (dst_element.bits != route.element.bits && to != ASC_BIAS_TABLE)
        asc_fault(block, ASC_ERR_DTYPE, "dst is %s, but src is %s", asc_element_name(dst_element),
                  asc_element_name(route.element));
    return route;
}

void asc_route_move(const asc_route *route, asc_ref dst, asc_view to, asc_ref src, asc_view from,
                    bool flip)
{
    asc_block *block = route->block;
    const asc_matrix source = asc_matrix_at(block, block, "src", src, from, ASC_DATA_BLOCK_BYTES);
    const asc_matrix target =
        asc_matrix_at(block, route->dst_owner, "dst", dst, to, route->dst_alignment);
    const int64_t bytes = asc_element_bytes(from.element, from.rows * from.columns);
    ASC_OBSERVE(block, route->pipe, dst.is_local && src.is_local ? 0 : (uint64_t)bytes);
    asc_matrix_move(block, route->pipe, &target, &source, flip);
}
