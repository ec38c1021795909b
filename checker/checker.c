/* The checker's life: launches, phases and blocks begin and end here. */
#include "checker/checker.h"

#include "checker/gm_access.h"
#include "checker/observer.h"
#include "checker/outputs.h"
#include "checker/races.h"
#include "checker/report.h"

#include <stdio.h>

static void free_block_state(asc_block_check *state)
{
    asc_order_free(&state->order);
    asc_learner_free(&state->learner);
    asc_poller_free(&state->poller);
    free(state->log.items);
    asc_cache_free(&state->cache);
    free(state->undefined.outputs.items);
    for (int memory = 0; memory < ASC_MEMORIES; memory++)
        free(state->shadows[memory]);
    free(state);
}

static void destroy(asc_launch_context *launch)
{
    asc_launch_check *check = launch->check;
    for (asc_block_check *next, *state = check->idle; state; state = next) {
        next = state->next_idle;
        free_block_state(state);
    }
    for (size_t i = 0; i < check->findings.list.count; i++)
        free(check->findings.list.items[i]);
    free((void *)check->findings.list.items);
    free(check->phase.items);
    free(check->writes.items);
    free(check->lines.items);
    free(check->exempt.items);
    free(check->old_loads.items);
    free((void *)check->is_heard);
    asc_channels_free(&check->channels);
    asc_polls_free(&check->polls);
    asc_extents_free(&check->extents);
    asc_workspace_map_free(&check->workspace);
    free(check);
    launch->check = NULL;
}

asc_status asc_check_begin_launch(asc_launch_context *launch, const asc_launch_options *settings)
{
    asc_launch_check *check = launch->check = calloc(1, sizeof *check);
    if (!check)
        return asc_fail(ASC_ERR_MEMORY, "out of memory for the checker");
    check->findings.is_ascend_c = launch->is_ascend_c;
    check->is_strict = settings->check == ASC_CHECK_STRICT;
    check->blocks = launch->blocks_of[ASC_VECTOR_CORE] + launch->blocks_of[ASC_CUBE_CORE];
    pthread_mutex_init(&check->findings.lock, NULL);
    pthread_mutex_init(&check->lock, NULL);
    asc_status status = asc_extents_gather(&check->extents, settings);
    if (status == ASC_OK &&
        !((check->is_heard = calloc(check->blocks, sizeof *check->is_heard)) &&
          asc_workspace_map_create(&check->workspace, &launch->user_workspace) &&
          asc_outputs_open(&check->extents)))
        status = asc_fail(ASC_ERR_MEMORY, "out of memory for the checker");
    if (status == ASC_OK)
        launch->observers[0] = &asc_checker;
    else
        destroy(launch);
    return status;
}

static bool keep_writes(asc_launch_check *check)
{
    for (size_t i = 0; i < check->phase.count; i++) {
        const asc_gm_record *record = &check->phase.items[i];
        if (record->access != ASC_READ && record->access != ASC_UNFLUSHED &&
            !asc_gm_log_add(&check->writes,
                            &(asc_gm_record){record->span, record->place, record->place.block,
                                             .access = record->access, .pipe = record->pipe}))
            return false;
    }
    return true;
}

bool asc_check_end_phase(asc_launch_context *launch)
{
    asc_launch_check *check = launch->check;
    pthread_mutex_lock(&check->lock);
    /* What no other block heard of is over, for them, only when the phase is. */
    for (size_t i = 0; i < check->phase.count; i++)
        if (!atomic_load(&check->is_heard[check->phase.items[i].serial]))
            check->phase.items[i].time = UINT64_MAX;
    check->out_of_memory = check->out_of_memory || !keep_writes(check);
    if (!check->blocks_disagree && !check->out_of_memory)
        asc_check_races(launch, &check->phase);
    check->phase.count = 0;
    memset((void *)check->is_heard, 0, check->blocks * sizeof *check->is_heard);
    atomic_fetch_add(&check->phase_number, 1);
    const bool has_memory = !check->out_of_memory;
    pthread_mutex_unlock(&check->lock);
    return has_memory;
}

static asc_status judge(const asc_launch_check *check, const asc_check_report *report)
{
    const bool faulted = check->fault_status != ASC_OK;
    if (!report)
        return asc_fail(ASC_ERR_MEMORY, "out of memory for the checker");
    if (report->errors == 0)
        return faulted ? asc_fail(check->fault_status, "%s", check->fault_message) : ASC_OK;
    const asc_finding *first = report->findings[0];
    return asc_fail(ASC_ERR_CHECK, "the checker found %" PRIu64 " error%s %s%s: %s%s%s",
                    report->errors, report->errors == 1 ? ":" : "s, first",
                    asc_finding_name(first->kind), asc_site_describe(first->place.site).text,
                    first->description, faulted ? "; also, " : "", check->fault_message);
}

/* What left the launch unfinished stays an error. */
static void allow(asc_launch_check *check, uint32_t kinds)
{
    kinds &= ~(check->fatal_kinds | 1U << ASC_FINDING_BARRIER | 1U << ASC_FINDING_DEADLOCK);
    for (size_t i = 0; i < check->findings.list.count; i++)
        if (kinds >> check->findings.list.items[i]->kind & 1)
            check->findings.list.items[i]->is_error = 0;
}

/* If not, the gaps in its outputs are a consequence. */
static bool wrote_as_it_meant(const asc_launch_check *check)
{
    return !check->fatal_kinds && !check->blocks_disagree &&
           !asc_findings_have_error(&check->findings, ASC_FINDING_DEADLOCK) &&
           !asc_findings_have_error(&check->findings, ASC_FINDING_GM_RACE) &&
           !asc_findings_have_error(&check->findings, ASC_FINDING_GM_BOUNDS);
}

asc_status asc_check_end_launch(asc_launch_context *launch, const asc_launch_options *settings,
                                uint32_t block_dim, asc_status status)
{
    asc_launch_check *check = launch->check;
    check->out_of_memory |= status == ASC_ERR_MEMORY;
    if (asc_check_end_phase(launch) && !check->blocks_disagree)
        asc_check_races(launch, &check->lines);
    asc_check_old_loads(launch);
    asc_findings_drop_raced(&check->findings, ASC_FINDING_STALE_CACHE);
    asc_outputs_close(check, status == ASC_OK && wrote_as_it_meant(check));
    /* What a block reads from a workspace with a race depends on the schedule. */
    if (check->workspace_has_race)
        asc_findings_drop(&check->findings, ASC_FINDING_UNINIT_READ);
    check->out_of_memory |= check->findings.out_of_memory;
    allow(check, settings->allowed);
    const asc_check_report *report = asc_check_publish(check, block_dim);
    if (report && settings->report == ASC_ON)
        fputs(report->text, stderr);
    if (status == ASC_OK)
        status = judge(check, report);
    destroy(launch);
    return status;
}

bool asc_check_begin_block(asc_block *block)
{
    asc_launch_check *check = block->launch->check;
    pthread_mutex_lock(&check->lock);
    asc_block_check *state = check->idle;
    if (state)
        check->idle = state->next_idle;
    pthread_mutex_unlock(&check->lock);
    if (!state && !(state = calloc(1, sizeof *state)))
        return false;
    block->check = state;
    state->accessors = NULL;
    state->threads = NULL;
    asc_undefined_reset(&state->undefined);
    asc_cache_reset(&state->cache);
    memset(state->mode_setters, 0, sizeof state->mode_setters);
    asc_order_reset(&state->order, check->is_strict, block->launch->chip);
    state->reserved = (asc_reserved){0};
    asc_poller_reset(&state->poller);
    asc_learner_start_phase(block);
    return asc_check_open_memory(block, ASC_UB);
}

void asc_check_end_block(asc_block *block)
{
    asc_launch_check *check = block->launch->check;
    asc_check_undefined_read(block);
    asc_check_hand_in(block, true);
    pthread_mutex_lock(&check->lock);
    block->check->next_idle = check->idle;
    check->idle = block->check;
    pthread_mutex_unlock(&check->lock);
}

static void check_mode(asc_block *block, asc_lasting_mode mode, const char *what, const char *fix)
{
    asc_note_finding(block,
                     &(asc_note){ASC_FINDING_LEFTOVER, .is_warning = true,
                                 .place = block->check->mode_setters[mode], .fix = fix},
                     "%s when the block returns, and so for the core's next kernel", what);
}

void asc_check_return(asc_block *block)
{
    if (block->serial == 0) {
        asc_finding_place *last = &block->launch->check->last_call;
        *last = asc_place_of(block);
        last->site = last->site.file ? last->site : block->check->buffers[0].made_at;
    }
    if (block->modes.atomic_op)
        check_mode(block, ASC_ATOMIC_MODE, "atomics are still on",
                   "call SetAtomicNone after the last such copy");
    if (block->modes.counter_mode)
        check_mode(block, ASC_COUNTER_MODE, "the mask is still a count",
                   "call SetMaskNorm and ResetMask after the last such call");
    asc_check_leaks(block);
    asc_check_reserved_at_return(block);
    asc_order_report_set_flags(block);
    asc_check_undefined_outputs(block);
}

void asc_check_fault(asc_block *block, const asc_block_fault *fault)
{
    asc_launch_check *check = block->launch->check;
    if (fault->kind)
        asc_note_finding(block, &(asc_note){fault->kind}, "%s", fault->cause);
    pthread_mutex_lock(&check->lock);
    check->out_of_memory |= fault->status == ASC_ERR_MEMORY;
    check->fatal_kinds |= UINT32_C(1) << fault->kind;
    if (!fault->kind && (check->fault_status == ASC_OK || block->serial < check->fault_serial)) {
        check->fault_status = fault->status;
        check->fault_serial = block->serial;
        snprintf(check->fault_message, sizeof check->fault_message, "%s", fault->message);
    }
    pthread_mutex_unlock(&check->lock);
}

void asc_check_report_wait(asc_launch_context *launch, const asc_note *note, const char *format,
                           ...)
{
    va_list arguments;
    va_start(arguments, format);
    asc_findings_add_list(&launch->check->findings, note, format, arguments);
    va_end(arguments);
}

void asc_check_discard_phase(asc_launch_context *launch)
{
    launch->check->blocks_disagree = true;
}
