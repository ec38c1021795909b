/* Ascend C's name for each of our calls. */
#include "runtime/core/vocabulary.h"

#include "runtime/core/error.h"
#include "runtime/core/pipe.h"

#include <stdio.h>

typedef struct {
    const char *ours, *theirs;
} word;

/* Without their prefix. The others differ only in their spelling: free_tensor is FreeTensor. */
static const word calls[] = {
    {"alloc_event_id", "AllocEventID"},
    {"atomic_swap_if", "an atomic"},
    {"atomic_update", "an atomic"},
    {"binary_cast", "a call that ends in Cast"},
    {"cache_flush", "DataCacheCleanAndInvalid"},
    {"cache_flush_line", "DataCacheCleanAndInvalid"},
    {"cast_dequant", "CastDequant"},
    {"cast_int4", "Cast"},
    {"compare_register_load", "SetCmpMask"},
    {"compare_register_store", "GetCmpMask"},
    {"compare_scalar", "CompareScalar"},
    {"compare_to_register", "Compare"},
    {"control_get", "GetCtrlSpr"},
    {"control_reset", "ResetCtrlSpr"},
    {"control_set", "SetCtrlSpr"},
    {"copy_cube", "DataCopy"},
    {"copy_in", "DataCopy"},
    {"copy_in_axes", "DataCopy"},
    {"copy_in_pad", "DataCopyPad"},
    {"copy_in_strided", "DataCopy"},
    {"copy_local", "DataCopy"},
    {"copy_local_strided", "DataCopy"},
    {"copy_nd_to_nz", "DataCopy"},
    {"copy_nz_to_nd", "DataCopy"},
    {"copy_out", "DataCopy"},
    {"copy_out_pad", "DataCopyPad"},
    {"copy_out_strided", "DataCopy"},
    {"cross_core_set", "CrossCoreSetFlag"},
    {"cross_core_wait", "CrossCoreWaitFlag"},
    {"deque", "DeQue"},
    {"deque_tensor", "DeQue"},
    {"enque", "EnQue"},
    {"fetch_event_id", "FetchEventID"},
    {"fill_cube", "InitConstValue"},
    {"global_dump", "DumpTensor"},
    {"global_fill", "InitGlobalMemory"},
    {"global_get", "GetValue"},
    {"global_pointer", "GetPhyAddr"},
    {"global_read", "GetValue"},
    {"global_set", "SetValue"},
    {"global_write", "SetValue"},
    {"global_write_through", "WriteGmByPassDCache"},
    {"last_merged", "GetMrgSortResult"},
    {"last_sum", "GetAccVal"},
    {"load_fractals", "LoadData"},
    {"load_image", "LoadImageToLocal"},
    {"load_scales", "LoadData"},
    {"load_sparse", "LoadDataWithSparse"},
    {"load_window", "LoadData"},
    {"local_dump", "DumpTensor"},
    {"local_get", "GetValue"},
    {"local_pointer", "GetPhyAddr"},
    {"local_read", "GetValue"},
    {"local_set", "SetValue"},
    {"local_write", "SetValue"},
    {"mailbox_set", "IBSet"},
    {"mailbox_wait", "IBWait"},
    {"matmul_all", "IterateAll"},
    {"matmul_all_tiles", "Iterate"},
    {"matmul_batched", "IterateBatch"},
    {"matmul_next", "Iterate"},
    {"matmul_register", "REGIST_MATMUL_OBJ"},
    {"matmul_store", "GetTensorC"},
    {"matmul_take", "GetTensorC"},
    {"matmul_take_batch", "GetBatchTensorC"},
    {"matmul_wait", "WaitIterateAll"},
    {"matmul_wait_taken", "WaitGetTensorC"},
    {"move", "Copy"},
    {"move_repeats", "Copy"},
    {"mul_add", "MulAddDst"},
    {"mutex_lock", "Mutex::Lock"},
    {"mutex_release", "ReleaseMutexID"},
    {"mutex_reserve", "AllocMutexID"},
    {"mutex_unlock", "Mutex::Unlock"},
    {"narrow", "the call"},
    {"narrow_copy", "the copy"},
    {"narrow_repeat", "the vector call"},
    {"note_unsupported", "the call"},
    {"pipe_reset", "TPipe::Reset"},
    {"pool_queue", "InitBuffer"},
    {"pool_reset", "TBufPool::Reset"},
    {"pool_take", "InitBuffer"},
    {"printf", "printf"},
    {"progression", "CreateVecIndex"},
    {"queue_free_events", "FreeAllEvent"},
    {"queue_idle", "HasIdleBuffer"},
    {"queue_init", "InitBuffer"},
    {"queue_length", "GetTensorCountInQue"},
    {"reduce_pairs", "PairReduceSum"},
    {"reg_barrier", "LocalMemBar"},
    {"reg_compute", "a call on registers"},
    {"reg_gather", "Gather"},
    {"reg_load", "LoadAlign"},
    {"reg_load_blocks", "LoadAlign"},
    {"reg_scatter", "Scatter"},
    {"reg_store", "StoreAlign"},
    {"reg_store_blocks", "StoreAlign"},
    {"reg_store_unaligned", "StoreUnAlign"},
    {"release_event_id", "ReleaseEventID"},
    {"scalar_power", "Power"},
    {"scratch_init", "InitBuffer"},
    {"select_scalar", "Select"},
    {"select_scalar_first", "Select"},
    {"select_with_register", "Select"},
    {"set_atomic_dtype", "SetAtomicType"},
    {"set_cast_scale", "SetDeqScale"},
    {"set_copy_loop", "SetLoopModePara"},
    {"set_counter_mode", "SetMaskCount"},
    {"set_dequant", "SetDeqScale"},
    {"set_mask", "SetVectorMask"},
    {"shift_right_rounded", "ShiftRight"},
    {"simt_call", "VF_CALL"},
    {"simt_run", "VF_CALL"},
    {"soft_sync_all", "SyncAll"},
    {"sort_extract", "Extract"},
    {"sort_merge", "MrgSort"},
    {"sync_all_cores", "SyncAll<false>"},
    {"sync_buffer", "the wait between blocks"},
    {"system_workspace", "GetSysWorkSpacePtr"},
    {"tensor_list_count", "ListTensorDesc"},
    {"tensor_list_get", "GetDataPtr"},
    {"tensor_list_shape", "GetDesc"},
    {"thread_barrier", "asc_syncthreads"},
    {"transpose_blocks", "TransDataTo5HD"},
    {"user_workspace", "GetUserWorkspace"},
    {"warp_ballot", "asc_ballot"},
    {"warp_reduce", "a warp's reduction"},
    {"warp_shuffle", "asc_shfl"},
};

static const word parameters[] = {
    {"dst_gap", "dstStride"},
    {"lanes", "mask"},
    {"length", "blockLen"},
    {"repeats", "repeatTime"},
    {"rows", "blockCount"},
    {"src_gap", "srcStride"},
    {"the left padding", "leftPadding"},
    {"the right padding", "rightPadding"},
};

static const char *look_up(const word *words, size_t count, const char *ours)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(words[i].ours, ours) == 0)
            return words[i].theirs;
    return NULL;
}

asc_call_text asc_call_in_words(const char *call, bool is_ascend_c)
{
    static const char prefix[] = "asc_";
    asc_call_text name = {""};
    const bool is_ours = is_ascend_c && strncmp(call, prefix, sizeof prefix - 1) == 0;
    const char *rest = is_ours ? call + sizeof prefix - 1 : call;
    const char *listed = is_ours ? look_up(calls, ASC_COUNT_OF(calls), rest) : NULL;
    if (listed || !is_ours) {
        snprintf(name.text, sizeof name.text, "%s", listed ? listed : call);
        return name;
    }
    for (size_t length = 0; *rest && length < sizeof name.text - 1; rest++) {
        const bool is_capital = rest[-1] == '_' && *rest >= 'a';
        if (*rest != '_')
            name.text[length++] = (char)(is_capital ? *rest - 'a' + 'A' : *rest);
    }
    return name;
}

const char *asc_parameter_in_words(const char *parameter, bool is_ascend_c)
{
    const char *listed =
        is_ascend_c ? look_up(parameters, ASC_COUNT_OF(parameters), parameter) : NULL;
    return listed ? listed : parameter;
}

#define EACH_PIPE(X, ...)                                                                          \
    X(S, __VA_ARGS__), X(V, __VA_ARGS__), X(MTE2, __VA_ARGS__), X(MTE3, __VA_ARGS__),              \
        X(MTE1, __VA_ARGS__), X(M, __VA_ARGS__), X(FIX, __VA_ARGS__)
#define NAMES(waiter, source)                                                                      \
    [ASC_PIPE_##source][ASC_PIPE_##waiter] = {"WaitFlag<HardEvent::" #source "_" #waiter ">",      \
                                              "SetFlag<HardEvent::" #source "_" #waiter ">"}

const char *asc_flag_call_name(asc_event event, bool is_set)
{
    static const char *const names[ASC_PIPES][ASC_PIPES][2] = {
        EACH_PIPE(NAMES, S),    EACH_PIPE(NAMES, V), EACH_PIPE(NAMES, MTE2), EACH_PIPE(NAMES, MTE3),
        EACH_PIPE(NAMES, MTE1), EACH_PIPE(NAMES, M), EACH_PIPE(NAMES, FIX)};
    return names[asc_event_source(event)][asc_event_waiter(event)][is_set];
}
