/* What a block keeps for its matrix calls. Most of it is scratch, whose pages cost nothing until
 * they are used. */
#ifndef ASC_MATRIX_STATE_H
#define ASC_MATRIX_STATE_H

#include "runtime/core/record.h"
#include "runtime/matrix/lines.h"

#include <asccpu/matmul.h>

enum {
    /* Of a product, this much of each axis is packed at a time, and stays in L2. A sum of this many
     * products of bytes is also exact in a float. */
    ASC_PACKED = 256,
    ASC_PACKED_PITCH = ASC_PACKED + 16, /* rows a power of two apart would share cache sets */
    ASC_MOST_SUMS = 64 << 10,           /* the largest L0C */
    ASC_LONGEST_SIDE = 4096,
    ASC_MOST_MOVED = 1 << 20, /* the largest L1 */
    ASC_L0_BYTES = 64 << 10,
    ASC_BYTES_PER_SCALE = 16, /* of L0A or L0B, for each byte of the scales' buffer */
    ASC_KEPT_TILES = 8,
    ASC_MOST_PENDING = 64
};

/* The rows and columns of a product that an undefined input reaches. */
typedef struct asc_spoiled {
    bool any;
    bool rows[ASC_LONGEST_SIDE], columns[ASC_LONGEST_SIDE];
} asc_spoiled;

/* A Matmul object's sums, between computing a tile and storing it. */
typedef struct asc_tile_sums {
    asc_spoiled spoiled;
    _Alignas(64) uint32_t data[ASC_MOST_SUMS];
} asc_tile_sums;

typedef struct asc_matrix_state {
    asc_cube_registers registers;
    bool is_client;                  /* see asc_matmul_register */
    bool acts_as_cube;               /* while a Matmul object's `store` runs */
    bool unit_is_full, unit_is_free; /* Mmad's, and Fixpipe's, last unit flag */
    const asc_matmul *tile_owners[ASC_KEPT_TILES];
    uint32_t tiles_given, pending_count;
    struct asc_matrix_scratch *scratch; /* follows in the same allocation */
} asc_matrix_state;

typedef struct asc_matrix_scratch {
    _Alignas(64) float left[ASC_PACKED * ASC_PACKED_PITCH];
    float right[ASC_PACKED * ASC_PACKED], part[ASC_PACKED * ASC_PACKED];
    unsigned char unfolded[ASC_L0_BYTES];
    unsigned char indices[ASC_L0_BYTES / 4];
    unsigned char scales[2][ASC_L0_BYTES / ASC_BYTES_PER_SCALE]; /* of L0A and L0B */
    asc_tile_sums whole, tiles[ASC_KEPT_TILES];
    struct {
        const asc_matmul *owner;
        asc_clock done;
    } pending[ASC_MOST_PENDING];
    /* GM has no shadow that can be addressed, so an operand's is copied to or from these. */
    unsigned char read_shadow[ASC_MOST_MOVED], written_shadow[ASC_MOST_MOVED];
    uint32_t sums_shadow[ASC_MOST_SUMS];
} asc_matrix_scratch;

asc_matrix_state *asc_matrix_state_of(asc_block *block);

static inline asc_matrix_scratch *asc_scratch_of(asc_block *block)
{
    return asc_matrix_state_of(block)->scratch;
}

static inline const asc_line_kernels *asc_lines_of(const asc_block *block)
{
    return ASC_SIMD_SELECT(asc_lines, block->launch->isa);
}

static inline bool asc_is_950(const asc_block *block)
{
    return block->launch->chip->npu_arch == 3510;
}

/* The group's vector core number `sub`, or the block itself if it is of both kinds. May fault. */
asc_block *asc_owner_of_ub(asc_block *block, uint32_t sub);

/* Tells the checker that the chip lacks `what`, unless it `has` it. */
void asc_matrix_needs(asc_block *block, bool has, const char *what);

/* Faults unless least <= value <= most. */
void asc_matrix_range(asc_block *block, const char *name, int64_t value, int64_t least,
                      int64_t most);

/* Faults if `params` is NULL or its reserved words are not zero. */
#define ASC_MATRIX_PARAMS(block, params)                                                           \
    do {                                                                                           \
        if (!(params) || !ASC_RESERVED_IS_ZERO(params))                                            \
            asc_fault(block, ASC_ERR_ARGUMENT,                                                     \
                      #params " is NULL, or its reserved words are not zero");                     \
    } while (0)

/* An event that the hardware or the library makes by itself. */
static inline void asc_matrix_order(asc_block *block, asc_pipe source, asc_pipe waiter)
{
    if (block->check)
        asc_observe_order(block, source, waiter);
}

#endif
