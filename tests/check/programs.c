/* The checker's verdicts on random programs are the model's, pair of lines by pair of lines. */
#include "tests/check/programs.h"

#include "runtime/core/sanitizers.h"

enum { SEEDS = 12, PROGRAMS = 10, CELL_FLOATS = 8 };

static program p;
static verdict expected;
static _Alignas(64) float cells[CELLS][CELL_FLOATS];
static _Alignas(64) int32_t mailboxes[MOST_BLOCKS][8];

static int any_below(int end)
{
    return (int)test_between(0, end - 1);
}

static asc_pipe any_pipe(void)
{
    return (asc_pipe[]){ASC_PIPE_S, ASC_PIPE_MTE2, ASC_PIPE_MTE3, ASC_PIPE_V}[any_below(4)];
}

static void emit(int block, step s)
{
    if (!s.line)
        s.line = (uint32_t)(1 + block * MOST_STEPS + p.lengths[block]);
    p.steps[block][p.lengths[block]++] = s;
}

static int any_vector_block(void)
{
    return 3 * any_below(p.blocks / 3) + 1 + any_below(2);
}

/* Lines that serve neighbouring cells, in every round, are what the checker merges. */
static void emit_access(int cell, bool shares_lines)
{
    const int block = any_below(p.blocks);
    const bool writes = any_below(3) == 0, is_scalar = block % 3 == 0 || any_below(5) == 0;
    const int line = 1 + ((block * 2 + writes) * 2 + is_scalar) * CELLS + cell / 3;
    emit(block, (step){writes ? WRITE : READ,
                       is_scalar ? ASC_PIPE_S
                       : writes  ? ASC_PIPE_MTE3
                                 : ASC_PIPE_MTE2,
                       .number = cell, .line = shares_lines ? (uint32_t)line : 0});
}

static void emit_flag(int mode)
{
    const int group = any_below(p.blocks / 3);
    const bool from_cube = mode != 1 && any_below(2), to_cube = mode == 2 ? !from_cube : from_cube;
    for (int block = 0; block < p.blocks; block++)
        if ((mode == 0 || block / 3 == group) && (block % 3 == 0) == from_cube)
            emit(block, (step){SET, any_pipe(), .number = mode});
    for (int block = 0; block < p.blocks; block++)
        if ((mode == 0 || block / 3 == group) && (block % 3 == 0) == to_cube)
            emit(block, (step){WAIT, .number = mode});
}

static void emit_order(int choice)
{
    const asc_pipe source = any_pipe(), waiter = any_pipe();
    const int poster = any_vector_block();
    if (choice < 30 && source != waiter) {
        emit(any_below(p.blocks), (step){EVENT, source, waiter});
    } else if (choice < 50) {
        emit(any_below(p.blocks), (step){DRAIN});
    } else if (choice < 88) {
        emit_flag(choice < 74 ? 2 : choice < 81 ? 1 : 0);
    } else if (choice < 95) {
        emit(poster, (step){POST, .number = poster});
        emit((poster + 3) % p.blocks, (step){COLLECT, .number = poster});
    } else {
        for (int block = 0; block < p.blocks; block++)
            if (choice == 99 || block % 3)
                emit(block, (step){choice == 99 ? SYNC_CORES : SYNC_VECTORS});
    }
}

static void lose_a_flag(void)
{
    for (int tries = 0; tries < 100; tries++) {
        const int block = any_below(p.blocks);
        step *s = &p.steps[block][any_below(p.lengths[block] + 1)];
        if (s->verb == SET || s->verb == WAIT) {
            s->verb = DRAIN;
            return;
        }
    }
}

static void generate(void)
{
    memset(&p, 0, sizeof p);
    p.blocks = 3 * (int)test_between(1, 3);
    const int turns = any_below(2) ? 40 : MOST_STEPS / 2 - 1, accesses = (int)test_between(20, 85);
    const bool shares_lines = any_below(2), may_join_all = any_below(2);
    for (int turn = 0; turn < turns; turn++) {
        for (int more = any_below(100) < accesses ? 2 : 0; more > 0; more--)
            emit_access((turn / 4 + any_below(3)) % CELLS, shares_lines);
        if (any_below(100) >= accesses && p.lengths[0] < MOST_STEPS - 4)
            emit_order(any_below(99 + may_join_all));
    }
    if (any_below(5) == 0)
        lose_a_flag();
}

static void perform(const step *s, asc_local buffer)
{
    const asc_site site = {"program", s->line};
    const asc_global cell = asc_global_make(cells[s->number], ASC_FLOAT32);
    float value = 0;
    if (s->verb == READ && s->pipe == ASC_PIPE_S) {
        asc_global_read_at(site, cell, 0, &value);
    } else if (s->verb == WRITE && s->pipe == ASC_PIPE_S) {
        asc_global_write_at(site, cell, 0, &value);
    } else if (s->verb == READ) {
        asc_copy_in_at(site, buffer, cell, CELL_FLOATS);
    } else if (s->verb == WRITE) {
        asc_copy_out_at(site, cell, asc_local_slice(buffer, CELL_FLOATS), CELL_FLOATS);
    } else if (s->verb == EVENT) {
        asc_set_flag(ASC_EVENT_BETWEEN(s->pipe, s->waiter), 0);
        asc_wait_flag(ASC_EVENT_BETWEEN(s->pipe, s->waiter), 0);
    } else if (s->verb == DRAIN) {
        asc_pipe_barrier(ASC_PIPE_ALL);
    } else if (s->verb == SET) {
        asc_cross_core_set((asc_flag_mode)s->number, s->pipe, (uint32_t)s->number);
    } else if (s->verb == WAIT) {
        asc_cross_core_wait((uint32_t)s->number);
    } else if (s->verb == SYNC_VECTORS || s->verb == SYNC_CORES) {
        (s->verb == SYNC_CORES ? asc_sync_all_cores_at : asc_sync_all_at)(site);
    } else {
        (s->verb == POST ? asc_mailbox_set_at : asc_mailbox_wait_at)(
            site, asc_global_make(mailboxes[s->number], ASC_INT32));
    }
}

static void interpret(void *args)
{
    (void)args;
    const uint32_t idx = asc_block_idx();
    const uint32_t block = asc_block_core() == ASC_CUBE_CORE ? 3 * idx : idx / 2 * 3 + 1 + idx % 2;
    const asc_local buffer = asc_scratch_init(ASC_FLOAT32, 2 * sizeof cells[0]);
    for (int i = 0; i < p.lengths[block]; i++)
        perform(&p.steps[block][i], buffer);
}

static void expect_the_models_verdict(uint32_t threads)
{
    memset(mailboxes, 0, sizeof mailboxes);
    /* Only in strict mode does the checker add no event of its own. */
    asc_launch(interpret, NULL, (uint32_t)p.blocks / 3,
               &(asc_launch_options){.cores = 6,
                                     .threads = threads,
                                     .check = ASC_CHECK_STRICT,
                                     .report = ASC_OFF,
                                     .kind = ASC_LAUNCH_MIXED_1_2});
    const asc_check_report *report = asc_last_check();
    int races = 0;
    bool hangs = false;
    for (uint64_t i = 0; i < report->errors; i++) {
        const asc_finding *f = report->findings[i];
        hangs |= f->kind == ASC_FINDING_DEADLOCK || f->kind == ASC_FINDING_BARRIER;
        races += f->kind == ASC_FINDING_GM_RACE;
        EXPECT(f->kind != ASC_FINDING_GM_RACE ||
                   lines_race(&expected, f->place.site.line, f->other.site.line),
               "lines %" PRIu32 " and %" PRIu32 " do not race", f->place.site.line,
               f->other.site.line);
    }
    ck_assert_int_eq(hangs, expected.hangs);
    ck_assert_int_eq(races, expected.races);
}

TEST_EACH(the_checker_agrees_with_a_happens_before_graph, SEEDS)
{
    test_seed((uint64_t)each + 1);
    int races = 0;
    for (int number = 0; number < PROGRAMS; number++) {
        generate();
        judge(&p, &expected);
        races += expected.races;
        expect_the_models_verdict(1);
        /* The programs' races are real ones to TSan. */
        if (!WITH_TSAN || expected.races == 0)
            expect_the_models_verdict(3);
    }
    ck_assert_int_gt(races, 0);
}
