/* A vector core does the work that it would ask of its cube core. The checker sees that work on the
 * core's otherwise idle FIX pipe, so it is ordered only by what the request and the answer order.
 */
#include "runtime/matrix/matmul.h"

#include <asccpu/sync.h>

enum { PAIR_FLAG = 15, LONGEST_AXIS = INT32_MAX };

bool asc_matmul_register_at(asc_site site, asc_core user)
{
    asc_block *block =
        (user == ASC_CUBE_CORE ? asc_cube_enter : asc_vector_enter)(site, "asc_matmul_register");
    if (block)
        asc_matrix_state_of(block)->is_client = block->core == ASC_VECTOR_CORE;
    return block != NULL;
}

bool asc_matmul_enter(asc_matmul_job *job, asc_site site, const char *call, asc_matmul *mm,
                      const asc_matmul_output *output)
{
    asc_block *block = asc_block_enter(site, call);
    if (!block)
        return false;
    ASC_MATRIX_PARAMS(block, mm);
    *job = (asc_matmul_job){block, mm, .is_client = block->core == ASC_VECTOR_CORE};
    if (output) {
        ASC_MATRIX_PARAMS(block, output);
        job->output = *output;
    }
    const asc_vector_op atomic = job->output.atomic;
    if (atomic && atomic != ASC_ADD && atomic != ASC_MAX && atomic != ASC_MIN)
        asc_fault(block, ASC_ERR_KERNEL, "an atomic adds, or takes the maximum or the minimum");
    asc_matrix_range(block, "the share", mm->share, 0, ASC_ONCE_A_GROUP);
    asc_matrix_range(block, "C's layout", mm->c_layout, 0, ASC_LAYOUT_DN);
    if (mm->idle && job->is_client)
        asc_cube_enter(site, call); /* which faults if no core would do the work */
    if (mm->idle || job->output.no_work)
        return true;
    asc_matrix_range(block, "singleCoreM", mm->tiling.core_m, 0, LONGEST_AXIS);
    asc_matrix_range(block, "singleCoreN", mm->tiling.core_n, 0, LONGEST_AXIS);
    asc_matrix_range(block, "singleCoreK", mm->tiling.core_k, 0, LONGEST_AXIS);
    return true;
}

static void meet_the_other_vector_core(const asc_matmul_job *job)
{
    asc_block *block = job->block;
    if (job->mm->share != ASC_ONCE_A_GROUP || !job->is_client || !asc_vector_block_of(block, 1))
        return;
    const char *call = block->call;
    asc_cross_core_set_at(block->site, ASC_FLAG_VECTOR_PAIR, ASC_PIPE_FIX, PAIR_FLAG);
    asc_cross_core_wait_at(block->site, PAIR_FLAG);
    block->call = call;
}

bool asc_matmul_begin(asc_matmul_job *job)
{
    const asc_matmul *mm = job->mm;
    if (mm->idle)
        return false;
    /* A request travels through MTE3, and the cube core takes them in order. */
    if (job->is_client)
        asc_matrix_order(job->block, ASC_PIPE_MTE3, ASC_PIPE_FIX);
    asc_matrix_order(job->block, ASC_PIPE_FIX, ASC_PIPE_FIX);
    meet_the_other_vector_core(job);
    const bool is_second = job->is_client && job->block == asc_vector_block_of(job->block, 1);
    if (job->output.no_work || (mm->share == ASC_ONCE_A_GROUP && is_second) || !mm->tiling.core_m ||
        !mm->tiling.core_n || !mm->tiling.core_k)
        return false;
    job->sum = asc_product_check(job->block, asc_ref_element(job->block, mm->a.at, "A"),
                                 asc_ref_element(job->block, mm->b.at, "B"));
    return true;
}

static void forget_pending(asc_matrix_state *state, uint32_t index)
{
    asc_matrix_scratch *scratch = state->scratch;
    memmove(&scratch->pending[index], &scratch->pending[index + 1],
            (--state->pending_count - index) * sizeof scratch->pending[0]);
}

void asc_matmul_end(const asc_matmul_job *job)
{
    asc_block *block = job->block;
    if (job->mm->idle || !job->is_client)
        return;
    meet_the_other_vector_core(job);
    if (!job->output.async) {
        asc_matrix_order(block, ASC_PIPE_FIX, ASC_PIPE_S);
    } else if (block->check && !job->output.unawaited) {
        asc_matrix_state *state = asc_matrix_state_of(block);
        if (state->pending_count == ASC_MOST_PENDING)
            forget_pending(state, 0);
        state->scratch->pending[state->pending_count].owner = job->mm;
        ASC_NOTICE(block, ASC_CLOCK_READ, ASC_PIPE_FIX, .index = 1,
                   .clock = &state->scratch->pending[state->pending_count].done);
        state->pending_count++;
    }
}

void asc_matmul_wait_at(asc_site site, asc_matmul *mm)
{
    asc_block *block = asc_block_enter(site, "asc_matmul_wait");
    if (!block || !block->check || block->core != ASC_VECTOR_CORE || !mm || mm->idle)
        return;
    asc_matrix_state *state = asc_matrix_state_of(block);
    for (uint32_t i = 0; i < state->pending_count; i++)
        if (state->scratch->pending[i].owner == mm) {
            ASC_NOTICE(block, ASC_CLOCK_WAITED, ASC_PIPE_S,
                       .clock = &state->scratch->pending[i].done);
            forget_pending(state, i);
            return;
        }
    asc_note_finding(
        block,
        &(asc_note){ASC_FINDING_FLAG_MISMATCH,
                    .fix = "start it with IterateAll<false>(..., waitIterateAll = true), "
                           "or IterateBatch<false, true>"},
        "no asynchronous product is to be waited for, so the device would wait forever");
}

void asc_matmul_wait_taken_at(asc_site site)
{
    asc_block *block = asc_vector_enter(site, "asc_matmul_wait_taken");
    if (block)
        asc_matrix_order(block, ASC_PIPE_MTE2, ASC_PIPE_V);
}

static asc_matmul_side side_of(asc_block *block, const asc_matmul_input *input)
{
    return (asc_matmul_side){(uint8_t)asc_ref_element(block, input->at, "an input").bits,
                             input->transposed, .in_l1 = asc_ref_memory(input->at) == ASC_L1};
}

void asc_matmul_check_tiling(const asc_matmul_job *job, asc_element c)
{
    asc_block *block = job->block;
    asc_matmul *mm = job->mm;
    if (!block->check || mm->private_state.is_checked)
        return;
    mm->private_state.is_checked = true;
    const uint32_t *bytes = block->launch->chip->memory_bytes;
    const asc_cube_space space = {bytes[ASC_L1], bytes[ASC_L0A], bytes[ASC_L0B], bytes[ASC_L0C],
                                  bytes[ASC_BIAS_TABLE]};
    const asc_matmul_types types = {
        side_of(block, &mm->a),
        side_of(block, &mm->b),
        {(uint8_t)c.bits},
        asc_ref_is_given(mm->bias) ? (uint8_t)asc_ref_element(block, mm->bias, "the bias").bits : 0,
        .bulk_loads = mm->bulk_loads};
    if (asc_matmul_tiling_check(&mm->tiling, &types, &space) != ASC_OK)
        asc_note_finding(
            block,
            &(asc_note){ASC_FINDING_UNSUPPORTED,
                        .fix = "make the tiling with GetTiling, or change the fields named"},
            "%s", asc_last_error());
}
