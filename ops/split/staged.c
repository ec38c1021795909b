/* Split as a device kernel, in two phases.
 *
 * The outputs, laid end to end, are shared among the blocks. Each gathers its share from the input
 * into a workspace, and after a SyncAll hands it out from there to the outputs. Every byte moves by
 * DataCopyPad, which writes no more than it is given, so that blocks never touch each other's. */
#include "ops/split/forms.h"

#include <asccpu/asccpu.h>

enum { MOST_PIECES = 64 };

typedef struct {
    asc_split_plan plan;
    const asc_split_layout *layout;
    void *outputs; /* a tensor list */
} split_args;

/* Rows that have been copied in, and where they are to go. */
typedef struct {
    asc_local from;
    asc_global to;
    asc_copy_params rows;
} piece;

/* Carries pieces from GM to GM. UB addresses must be aligned, so each row has a place of its own.
 */
typedef struct {
    asc_queue *queue;
    asc_local buffer;
    int64_t capacity, used;
    unsigned piece_count;
    piece pieces[MOST_PIECES];
} relay;

static void copy_out(relay *r)
{
    if (r->piece_count == 0)
        return;
    asc_enque(r->queue, r->buffer);
    const asc_local buffer = asc_deque(r->queue);
    for (const piece *p = r->pieces; p < r->pieces + r->piece_count; p++)
        asc_copy_out_pad(p->to, p->from, &p->rows);
    asc_free_tensor(r->queue, buffer);
    r->piece_count = 0;
    r->used = 0;
}

/* Takes `rows` rows of `bytes`, `pitch` apart in `from`, that are to be packed in `to`. */
static void copy_in(relay *r, asc_global to, asc_global from, int64_t rows, int64_t bytes,
                    int64_t pitch)
{
    const int64_t place = asc_round_up_i64(bytes, ASC_DATA_BLOCK_BYTES);
    const bool gap_fits = pitch >= bytes && pitch - bytes <= UINT32_MAX;
    for (int64_t row = 0; row < rows;) {
        if (r->piece_count == MOST_PIECES || r->used + place > r->capacity)
            copy_out(r);
        if (r->piece_count == 0)
            r->buffer = asc_alloc_tensor(r->queue, ASC_UINT8);

        const int64_t room = asc_min_i64((r->capacity - r->used) / place, ASC_MAX_COPY_ROWS);
        const int64_t taken = gap_fits ? asc_min_i64(rows - row, room) : 1;
        const asc_local local = asc_local_slice(r->buffer, r->used);
        const asc_copy_params in = {taken, bytes, .src_gap = gap_fits ? pitch - bytes : 0};
        asc_copy_in_pad(local, asc_global_slice(from, row * pitch), &in, NULL);
        r->pieces[r->piece_count++] =
            (piece){local, asc_global_slice(to, row * bytes), {taken, bytes}};
        r->used += taken * place;
        row += taken;
    }
}

static void gather_tile(const split_args *args, relay *r, uint64_t first, uint64_t end)
{
    const asc_split_layout *layout = args->layout;
    const int64_t size = (int64_t)asc_dtype_size(layout->x->dtype);
    const asc_global input = asc_global_make(layout->x->data, ASC_UINT8);
    const asc_global workspace = asc_global_make(asc_user_workspace(), ASC_UINT8);

    asc_split_walk walk;
    asc_split_walk_start(&walk, layout, asc_split_output_at(layout, first), first);
    for (asc_split_runs runs; asc_split_walk_next(&walk, end, &runs);) {
        const int64_t position = (int64_t)(layout->parts[runs.output].offset + runs.at);
        copy_in(r, asc_global_slice(workspace, position * size),
                asc_global_slice(input, runs.source * size), (int64_t)runs.rows,
                (int64_t)runs.length * size, runs.pitch * size);
    }
    copy_out(r);
}

static void scatter_tile(const split_args *args, relay *r, uint64_t first, uint64_t end)
{
    const asc_split_layout *layout = args->layout;
    const int64_t size = (int64_t)asc_dtype_size(layout->x->dtype);
    const asc_global workspace = asc_global_make(asc_user_workspace(), ASC_UINT8);

    for (uint64_t position = first; position < end;) {
        const uint64_t index = asc_split_output_at(layout, position);
        const asc_global output = asc_tensor_list_get(args->outputs, index, ASC_UINT8);
        const uint64_t at = position - layout->parts[index].offset;
        const uint64_t count = asc_min_u64(end, layout->parts[index + 1].offset) - position;
        copy_in(r, asc_global_slice(output, (int64_t)at * size),
                asc_global_slice(workspace, (int64_t)position * size), 1, (int64_t)count * size, 0);
        position += count;
    }
    copy_out(r);
}

static void split_kernel(void *arguments)
{
    const split_args *args = arguments;
    const asc_ub_buffer *buffer = &args->plan.ub.buffers[0];
    const asc_share share = asc_partition_share(&args->plan.elements, asc_block_idx());
    const uint64_t end = share.first + share.count;
    const uint64_t tile = args->plan.elements.tile_elements;
    relay r = {.queue = asc_queue_init(ASC_VECIN_VECOUT, 1, buffer->copies, buffer->bytes),
               .capacity = (int64_t)buffer->bytes};

    for (uint64_t first = share.first; first < end; first += tile)
        gather_tile(args, &r, first, asc_min_u64(first + tile, end));
    /* A lone block waits only for its own stores, which also suits chips that have no SyncAll. */
    if (asc_block_num() > 1)
        asc_sync_all();
    else
        asc_pipe_barrier(ASC_PIPE_ALL);
    for (uint64_t first = share.first; first < end; first += tile)
        scatter_tile(args, &r, first, asc_min_u64(first + tile, end));
}

asc_status asc_split_staged(const asc_split_layout *layout, const asc_tensor *outputs,
                            const asc_launch_options *settings)
{
    split_args args = {.layout = layout};
    asc_launch_info info;
    asc_status status = asc_launch_describe(0, settings, &info);
    if (status == ASC_OK)
        status = asc_split_plan_make(layout->parts[layout->count].offset, layout->x->dtype,
                                     info.cores, info.ub_bytes, &args.plan);
    if (status == ASC_OK)
        status = asc_tensor_list_create(outputs, layout->count, &args.outputs);
    if (status != ASC_OK)
        return status;

    asc_launch_options options = *settings;
    options.workspace_bytes = args.plan.workspace_bytes;
    status = asc_launch(split_kernel, &args, args.plan.block_dim, &options);
    asc_gm_free(args.outputs);
    return status;
}
