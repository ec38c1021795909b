/* asc_launch: decide on blocks and threads, then hand the run to a team. */
#include "blockdim/pool.h"
#include "blockdim/stalls.h"
#include "blockdim/team.h"
#include "blockdim/topology.h"
#include "checker/checker.h"
#include "checker/timeline.h"
#include "runtime/core/settings.h"

#include <asccpu/tiling.h>

#include <omp.h>
#include <pthread.h>

typedef struct {
    asc_launch_options settings;
    asc_cpus cpus;
    uint32_t block_dim;
    uint32_t threads;
    uint32_t team_size;
    const char *reason;
} layout;

static asc_status resolve(uint32_t block_dim, const asc_launch_options *options, layout *l)
{
    if (block_dim > ASC_MAX_BLOCK_DIM)
        return asc_fail(ASC_ERR_LIMIT, "the block dim is %" PRIu32 "; the limit is %d", block_dim,
                        ASC_MAX_BLOCK_DIM);
    l->block_dim = block_dim;
    l->threads = 1;
    ASC_TRY(asc_settings_resolve(options, &l->settings));
    /* Where each core is of both kinds, a kernel's kind is ignored, as on the device. */
    if (!(asc_chip_of(l->settings.platform)->features & ASC_FEATURE_SPLIT_CORES))
        l->settings.kind = ASC_LAUNCH_VECTOR;
    return ASC_OK;
}

/* The survey costs a system call, which a launch that is sure to have one thread goes without. */
static bool is_surely_alone(const layout *l)
{
    const asc_launch_options *s = &l->settings;
    const bool one_thread = s->threads == 1 || (s->threads == 0 && s->cores == 1);
    const bool needs_cores = !l->block_dim || s->check != ASC_CHECK_OFF;
    return l->block_dim == 1 || (one_thread && (s->cores || !needs_cores));
}

/* There is a cube core for each two vector cores, unless each core is of both kinds. */
static uint32_t cube_cores_of(const asc_launch_options *settings)
{
    const bool is_split = asc_chip_of(settings->platform)->features & ASC_FEATURE_SPLIT_CORES;
    return is_split ? asc_ceil_div_u32(settings->cores, 2) : settings->cores;
}

static uint32_t full_block_dim(const asc_launch_options *settings)
{
    return settings->kind == ASC_LAUNCH_VECTOR ? settings->cores : cube_cores_of(settings);
}

static void choose_threads(layout *l)
{
    asc_launch_options *settings = &l->settings;
    asc_cpus_survey(&l->cpus);
    if (!settings->cores)
        settings->cores = l->cpus.usable;
    if (!l->block_dim)
        l->block_dim = full_block_dim(settings);

    /* The team ignores the block dim: libgomp ends the spare threads whenever a team shrinks. */
    if (omp_get_active_level() >= omp_get_max_active_levels()) {
        l->team_size = 1;
        l->reason = "an enclosing OpenMP region that allows no nested team";
    } else if (settings->threads) {
        l->team_size = asc_min_u32(settings->threads, (uint32_t)omp_get_thread_limit());
        l->reason = l->team_size < settings->threads ? ASC_THREAD_LIMIT_REASON
                                                     : "ASC_THREADS, or the threads option";
    } else {
        l->team_size = asc_min_u32(settings->cores, l->cpus.usable);
        l->reason = l->team_size < l->cpus.usable ? "the core count" : l->cpus.reason;
    }
    l->threads = asc_min_u32(l->team_size, l->block_dim);
    if (l->threads < l->team_size)
        l->reason = "the block dim";
}

static asc_status execute(asc_run *run, const layout *l)
{
    asc_pool *pool = asc_pool_take(l->threads);
    if (!pool)
        return asc_fail(ASC_ERR_MEMORY, "out of memory for %" PRIu32 " workers", l->threads);

    run->workers = pool->workers;
    asc_status status = ASC_OK;
    if (l->threads == 1)
        asc_team_run_alone(run);
    else
        status = asc_team_run(run, l->team_size, &l->cpus, l->settings.pin == ASC_ON);
    asc_pool_give_back(pool);

    ASC_TRY(status);
    status = atomic_load(&run->status);
    if (status == ASC_ERR_DEADLOCK && run->is_stalled)
        return asc_run_report_stalls(run);
    return status == ASC_OK ? ASC_OK : asc_fail(status, "%s", run->message);
}

static asc_status execute_traced(asc_run *run, const layout *l)
{
    if (!*l->settings.trace)
        return execute(run, l);
    ASC_TRY(asc_trace_begin_launch(&run->context, l->settings.trace, run->block_dim));
    return asc_trace_end_launch(&run->context, l->settings.report == ASC_ON, execute(run, l));
}

static asc_status execute_checked(asc_run *run, const layout *l)
{
    asc_workspace *workspace = &run->context.user_workspace;
    if (workspace->bytes && !asc_workspace_get(workspace))
        return asc_fail(ASC_ERR_MEMORY, "out of memory for a workspace of %" PRIu64 " bytes",
                        workspace->bytes);
    if (l->settings.check == ASC_CHECK_OFF)
        return execute_traced(run, l);
    ASC_TRY(asc_check_begin_launch(&run->context, &l->settings));
    return asc_check_end_launch(&run->context, &l->settings, run->block_dim,
                                execute_traced(run, l));
}

static void count_blocks(asc_run *run, asc_launch_kind kind)
{
    static const uint32_t cores_of[][2] = {[ASC_LAUNCH_VECTOR] = {1, 0},
                                           [ASC_LAUNCH_CUBE] = {0, 1},
                                           [ASC_LAUNCH_MIXED_1_1] = {1, 1},
                                           [ASC_LAUNCH_MIXED_1_2] = {2, 1}};
    for (int core = ASC_VECTOR_CORE; core <= ASC_CUBE_CORE; core++) {
        run->context.group_size += cores_of[kind][core];
        run->context.blocks_of[core] = run->full_barrier.blocks_of[core] =
            cores_of[kind][core] * run->block_dim;
        atomic_init(&run->returned[core], UINT32_MAX);
    }
    run->vector_barrier.blocks_of[ASC_VECTOR_CORE] = run->context.blocks_of[ASC_VECTOR_CORE];
}

static void release(asc_run *run)
{
    asc_workspace_release(&run->context.user_workspace);
    asc_workspace_release(&run->context.system_workspace);
    free(atomic_load(&run->context.wide_flags));
    free(run->stalls.items);
    for (asc_barrier *next, *barrier = run->soft_barriers; barrier; barrier = next) {
        next = barrier->next;
        free(barrier);
    }
}

asc_status asc_launch(asc_kernel_fn kernel, void *args, uint32_t block_dim,
                      const asc_launch_options *options)
{
    if (asc_current_block)
        return asc_fail(ASC_ERR_CONTEXT, "block %" PRIu32 ": cannot launch from inside a kernel",
                        asc_current_block->idx);
    if (!kernel)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_launch: the kernel is NULL");
    layout l;
    ASC_TRY(resolve(block_dim, options, &l));
    if (!is_surely_alone(&l))
        choose_threads(&l);

    const asc_chip *chip = asc_chip_of(l.settings.platform);
    char message[ASC_MESSAGE_BYTES];
    asc_run run = {.context = {.chip = chip,
                               .isa = l.settings.isa,
                               .is_ascend_c = l.settings.language == ASC_LANGUAGE_ASCEND_C,
                               .cores = l.settings.cores,
                               .cube_cores = cube_cores_of(&l.settings),
                               .user_workspace = {l.settings.workspace, l.settings.workspace_bytes,
                                                  .borrowed = l.settings.workspace != NULL},
                               .system_workspace.bytes = chip->system_workspace_bytes},
                   .kernels = {kernel, l.settings.cube_kernel ? l.settings.cube_kernel : kernel},
                   .args = args,
                   .block_dim = l.block_dim ? l.block_dim : full_block_dim(&l.settings),
                   .threads = l.threads,
                   .stack_bytes = l.settings.stack_bytes,
                   .ub_bytes = l.settings.ub_bytes,
                   .message = message,
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    count_blocks(&run, l.settings.kind);
    asc_run_connect(&run);

    /* Cancelling this thread would leave the team running on its dead stack. */
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    const asc_status status = execute_checked(&run, &l);
    pthread_setcancelstate(cancel_state, NULL);
    release(&run);
    return status;
}

asc_status asc_launch_describe(uint32_t block_dim, const asc_launch_options *options,
                               asc_launch_info *info)
{
    if (!info)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_launch_describe: info is NULL");
    layout l;
    ASC_TRY(resolve(block_dim, options, &l));
    choose_threads(&l);
    const asc_chip *chip = asc_chip_of(l.settings.platform);
    *info = (asc_launch_info){.platform = l.settings.platform,
                              .isa = l.settings.isa,
                              .cores = l.settings.cores,
                              .block_dim = l.block_dim,
                              .threads = l.threads,
                              .pinned = l.settings.pin == ASC_ON && l.threads > 1 &&
                                        l.threads <= l.cpus.allowed_count,
                              .ub_bytes = l.settings.ub_bytes,
                              .system_workspace_bytes = chip->system_workspace_bytes,
                              .threads_reason = l.reason,
                              .usable_cpus = l.cpus.usable,
                              .affinity_cpus = l.cpus.allowed_count,
                              .quota_cpus = l.cpus.quota_count,
                              .openmp_threads = l.cpus.openmp_count,
                              .check = l.settings.check,
                              .cube_cores = cube_cores_of(&l.settings),
                              .trace = *l.settings.trace ? l.settings.trace : NULL};
    return ASC_OK;
}

asc_status asc_placement_describe(asc_cpu *cpus, uint32_t capacity, uint32_t *count)
{
    if (!count || (!cpus && capacity))
        return asc_fail(ASC_ERR_ARGUMENT, "asc_placement_describe: a pointer is NULL");
    asc_cpus survey;
    asc_cpus_survey(&survey);
    const asc_topology *topology = asc_topology_shared();
    if (!topology)
        return asc_fail(ASC_ERR_UNSUPPORTED, "hwloc cannot read this machine's topology");
    uint16_t order[CPU_SETSIZE];
    *count = asc_topology_place(topology, &survey.allowed, sched_getcpu(), order);
    for (uint32_t i = 0; i < asc_min_u32(*count, capacity); i++)
        cpus[i] = topology->cpus[order[i]].id;
    return ASC_OK;
}
