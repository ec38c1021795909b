/* Inside a SIMT function: what its threads do together. simt.h starts one.
 *
 * Threads run one after another, as a plain loop. Only a thread that has to wait for others gets a
 * stack of its own, of 64 KiB. A warp is 32 threads, counted with x fastest. */
#ifndef ASCCPU_THREADS_H
#define ASCCPU_THREADS_H

#include <asccpu/dtype.h>
#include <asccpu/simt.h>

#define ASC_WARP_THREADS 32

typedef struct asc_dim3 {
    uint32_t x, y, z;
} asc_dim3;

#define ASC_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))

/* threadIdx, blockDim, blockIdx and gridDim of the running thread. */
ASC_API ASC_THREAD_LOCAL asc_dim3 asc_simt_thread, asc_simt_thread_count;
ASC_API ASC_THREAD_LOCAL asc_dim3 asc_simt_block, asc_simt_block_count;

/* Runs threads of one row, so that the compiler can inline them:
 *
 *     for (x = first; x < end && !asc_simt_waited; x++) {
 *         asc_simt_thread.x = x;
 *         function(args);
 *     } */
typedef void (*asc_simt_row_fn)(void *args, uint32_t first, uint32_t end);
ASC_API ASC_THREAD_LOCAL bool asc_simt_waited;

/* What a whole SIMT kernel has besides its threads. Its blocks are those of the launch. */
typedef struct asc_simt_grid {
    asc_dim3 blocks;
    uint32_t reserved_word;
    uint64_t reserved[2];
} asc_simt_grid;

/* As asc_simt_call. `grid` is NULL for a function that an ordinary kernel calls. */
ASC_API void asc_simt_run_at(asc_site site, asc_simt_row_fn row, void *args,
                             const asc_simt_threads *threads, const asc_simt_grid *grid);
#define asc_simt_run(...) asc_simt_run_at(ASC_HERE, __VA_ARGS__)

/* A thread whose last act is a loop may hand it over, so that the threads' passes are made side by
 * side and walk through memory in order. `loop` is copied. After false the thread runs it itself.
 *
 * Once all threads have returned, `row` is called until no loop is live. As an asc_simt_row_fn
 * does, it goes through a row of `loops`: each live one makes a pass, or all that it has left. */
typedef void (*asc_simt_turn_fn)(void *loops, bool *is_live, uint32_t first, uint32_t end,
                                 bool to_the_end);
ASC_API bool asc_simt_take_turns(asc_simt_turn_fn row, const void *loop, size_t bytes);

/* Lets the running thread do the work of those after it in its row, which then do not run. It must
 * not wait. Gives how many it stands for, itself too: 1 under the checker. */
ASC_API uint32_t asc_simt_take_row(void);

/* The number of no-ops before a function, if they are more than padding, and else the default. */
ASC_API uint32_t asc_launch_bound_before(const void *function);

/* An array declared __ubuf__: the same `key` gives the same bytes until the block ends. */
ASC_API void *asc_static_ub_at(asc_site site, const void *key, size_t bytes);
#define asc_static_ub(...) asc_static_ub_at(ASC_HERE, __VA_ARGS__)

/* Waits for all threads. One that has returned, or waits at another barrier, counts as having come,
 * and the checker reports it. */
ASC_API void asc_thread_barrier_at(asc_site site);
#define asc_thread_barrier() asc_thread_barrier_at(ASC_HERE)

/* Whoever sees this thread's later writes also sees its earlier ones. It never waits. */
ASC_API void asc_thread_fence(void);

/* The calls below wait for the thread's warp. The active lanes are those that come to the same
 * call: where a warp has diverged, the call on the earliest line goes first. */

/* A bit for each active lane that passes true. */
ASC_API uint32_t asc_warp_ballot_at(asc_site site, bool vote);
#define asc_warp_ballot(vote) asc_warp_ballot_at(ASC_HERE, vote)

typedef enum asc_shuffle {
    ASC_SHUFFLE_INDEX = 0,
    ASC_SHUFFLE_UP = 1,
    ASC_SHUFFLE_DOWN = 2,
    ASC_SHUFFLE_XOR = 3
} asc_shuffle;

/* The value of another lane in the same group of `width`, a power of two up to 32. Past the group
 * it is the caller's own; XOR may also reach earlier groups. An inactive lane gives 0. */
ASC_API uint64_t asc_warp_shuffle_at(asc_site site, asc_shuffle kind, uint64_t value,
                                     uint32_t operand, uint32_t width);
#define asc_warp_shuffle(...) asc_warp_shuffle_at(ASC_HERE, __VA_ARGS__)

/* What an atomic call or a warp reduction does. Values are an element's bits. */
typedef enum asc_update {
    ASC_UPDATE_ADD = 0,
    ASC_UPDATE_SUB = 1,
    ASC_UPDATE_MAX = 2,
    ASC_UPDATE_MIN = 3,
    ASC_UPDATE_AND = 4,
    ASC_UPDATE_OR = 5,
    ASC_UPDATE_XOR = 6,
    ASC_UPDATE_EXCHANGE = 7,
    ASC_UPDATE_INCREMENT = 8, /* old >= value ? 0 : old + 1 */
    ASC_UPDATE_DECREMENT = 9  /* old == 0 || old > value ? value : old - 1 */
} asc_update;

/* Over the active lanes. */
ASC_API uint64_t asc_warp_reduce_at(asc_site site, asc_update update, asc_dtype dtype,
                                    uint64_t value);
#define asc_warp_reduce(...) asc_warp_reduce_at(ASC_HERE, __VA_ARGS__)

/* On `count` elements of a real dtype in UB or GM, which together are 1, 2, 4 or 8 aligned bytes.
 * Both give what was there. Scalar code may call them too. */
ASC_API uint64_t asc_atomic_update_at(asc_site site, asc_update update, asc_dtype dtype,
                                      uint32_t count, void *address, uint64_t value);
ASC_API uint64_t asc_atomic_swap_if_at(asc_site site, uint32_t bytes, void *address,
                                       uint64_t expected, uint64_t value);
#define asc_atomic_update(...) asc_atomic_update_at(ASC_HERE, __VA_ARGS__)
#define asc_atomic_swap_if(...) asc_atomic_swap_if_at(ASC_HERE, __VA_ARGS__)

/* Shows the checker an access through a raw pointer, before it is made. A compiler that instruments
 * a kernel calls the second, with the address of the instruction after the call. */
ASC_API void asc_raw_access_at(asc_site site, const void *address, size_t bytes, bool writes);
ASC_API void asc_raw_access_from(const void *code, const void *address, size_t bytes, bool writes);
#define asc_raw_access(...) asc_raw_access_at(ASC_HERE, __VA_ARGS__)

#endif
