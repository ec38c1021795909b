/* Takes a flag that is polled in GM as a hand-over. */
#include "checker/state.h"

enum {
    LONGEST_POLL = 4096,   /* bytes: a flag for each core of any chip */
    FLAGS_PER_SITE = 1024, /* a line that writes more addresses writes data */
    MOST_FLAGS = 1 << 16,
    MOST_PROBES = 1024
};

void asc_poller_reset(asc_poller *poller)
{
    memset(poller, 0, offsetof(asc_poller, flags));
    poller->flags.count = poller->probes.count = 0;
}

void asc_poller_free(asc_poller *poller)
{
    free((void *)poller->flags.items);
    free(poller->probes.items);
}

void asc_polls_free(asc_polls *polls)
{
    for (size_t bucket = 0; polls->flag_count && bucket < ASC_FLAG_BUCKETS; bucket++) {
        for (asc_gm_flag *next, *flag = atomic_load(&polls->buckets[bucket]); flag; flag = next) {
            next = flag->next;
            free(flag);
        }
    }
    free(polls->sites.items);
}

bool asc_polls_at(const asc_polls *polls, asc_site site)
{
    for (size_t i = 0; i < polls->sites.count; i++)
        if (asc_same_site(polls->sites.items[i], site))
            return true;
    return false;
}

static bool is_integer(uint32_t dtype)
{
    return dtype <= ASC_UINT64;
}

bool asc_may_write_flag(const asc_operand *operand)
{
    return operand->access != ASC_READ && is_integer(operand->global.dtype) &&
           operand->rows.rows == 1 && operand->rows.bytes <= ASC_FLAG_BYTES;
}

static _Atomic(asc_gm_flag *) *bucket_of(asc_polls *polls, uint64_t address)
{
    return &polls->buckets[address / ASC_FLAG_BYTES % ASC_FLAG_BUCKETS];
}

static uint32_t *flags_made_here(asc_block *block)
{
    __typeof__(*block->check->poller.writers) *writer =
        &block->check->poller.writers[block->site.line % ASC_FLAG_SITES];
    if (!asc_same_site(writer->site, block->site))
        *writer = (__typeof__(*writer)){block->site};
    return &writer->flags;
}

static asc_gm_flag *own_flag(asc_block *block, const asc_span *span)
{
    asc_gm_flag *flag = atomic_load(bucket_of(&block->launch->check->polls, span->start));
    while (flag && (flag->address != span->start || flag->bytes != span->bytes ||
                    flag->writer != block->serial))
        flag = flag->next;
    return flag;
}

static void rewrite(asc_gm_flag *flag, const asc_message *message, const unsigned char *memory)
{
    /* Other blocks may be adding to it atomically. */
    for (uint32_t i = 0; i < flag->bytes; i++)
        flag->before_latest[i] = __atomic_load_n(&memory[i], __ATOMIC_RELAXED);
    if (!flag->first_time || flag->message.phase != message->phase) {
        flag->first_time = message->clock.of[ASC_PIPE_S];
        memcpy(flag->before_first, flag->before_latest, flag->bytes);
    }
    flag->message = *message;
    flag->is_taken = false;
}

void asc_check_flag_write(asc_block *block, asc_pipe pipe, const asc_operand *operand)
{
    asc_launch_check *check = block->launch->check;
    asc_poller *poller = &block->check->poller;
    if (operand->access != ASC_READ || !is_integer(operand->global.dtype) ||
        operand->rows.bytes > LONGEST_POLL)
        poller->probes.count = 0;
    if (check->blocks == 1 || !asc_may_write_flag(operand))
        return;
    uint32_t *made = flags_made_here(block);
    if (*made >= FLAGS_PER_SITE)
        return;

    const asc_message message = asc_message_make(block, pipe);
    asc_gm_flag *flag = own_flag(block, &operand->rows);
    const bool is_new = !flag;
    if (!asc_list_reserve(&poller->flags, 1) || (is_new && !(flag = calloc(1, sizeof *flag))))
        asc_check_out_of_memory();
    pthread_mutex_lock(&check->lock);
    const asc_message replaced = flag->message;
    const bool was_taken = flag->is_taken, has_room = check->polls.flag_count < MOST_FLAGS;
    if (is_new)
        *flag = (asc_gm_flag){atomic_load(bucket_of(&check->polls, operand->rows.start)),
                              operand->rows.start, (uint32_t)operand->rows.bytes, block->serial};
    rewrite(flag, &message, asc_address_of_operand(operand));
    if (is_new && has_room) {
        atomic_store(bucket_of(&check->polls, flag->address), flag);
        check->polls.flag_count++;
    }
    pthread_mutex_unlock(&check->lock);

    if (is_new ? has_room : replaced.phase != message.phase)
        poller->flags.items[poller->flags.count++] = flag;
    if (is_new)
        *made = has_room ? *made + 1 : FLAGS_PER_SITE;
    if (is_new && !has_room)
        free(flag);
    if (was_taken)
        asc_message_commit(block, &replaced);
}

/* Whether this read repeats one that was given older bytes, or its line has polled before. */
static bool is_poll(asc_block *block, uint64_t address)
{
    asc_launch_check *check = block->launch->check;
    asc_poller *poller = &block->check->poller;
    if (poller->site.line && asc_same_site(poller->site, block->site))
        return true;
    bool repeats = false;
    for (size_t i = 0; i < poller->probes.count; i++)
        repeats |= poller->probes.items[i].address == address &&
                   asc_same_site(poller->probes.items[i].site, block->site);

    pthread_mutex_lock(&check->lock);
    const bool is_known = asc_polls_at(&check->polls, block->site);
    const bool is_full = repeats && !is_known && !asc_list_reserve(&check->polls.sites, 1);
    if (repeats && !is_known && !is_full)
        check->polls.sites.items[check->polls.sites.count++] = block->site;
    pthread_mutex_unlock(&check->lock);
    if (is_full)
        asc_check_out_of_memory();
    if (repeats || is_known)
        poller->site = block->site;
    return repeats || is_known;
}

/* True if the flag is news to the block. Unless that polls, it is then given older bytes. */
static bool read_flag(asc_block *block, asc_gm_flag *flag, const asc_notice *read, bool polls)
{
    asc_launch_check *check = block->launch->check;
    const asc_learner *learner = &block->check->learner;
    const uint64_t known =
        asc_known_time(polls ? learner->known : asc_knowledge_now(block), flag->writer, ASC_PIPE_S);
    pthread_mutex_lock(&check->lock);
    const asc_gm_flag seen = *flag;
    const bool is_news =
        seen.message.phase == learner->phase && seen.message.clock.of[ASC_PIPE_S] > known;
    flag->is_taken |= is_news && polls;
    pthread_mutex_unlock(&check->lock);
    if (is_news && polls)
        asc_message_take(block, &seen.message);
    if (!is_news || polls || block->check->poller.probes.count == MOST_PROBES)
        return is_news;

    const unsigned char *older = seen.first_time > known ? seen.before_first : seen.before_latest;
    for (uint64_t i = 0; i < seen.bytes; i++)
        if (seen.address + i - read->span->start < read->span->bytes)
            ((unsigned char *)read->value)[seen.address + i - read->span->start] = older[i];
    return true;
}

asc_flag_reading asc_check_flag_read(asc_block *block, const asc_notice *notice, bool hits)
{
    const asc_span *span = notice->span;
    asc_poller *poller = &block->check->poller;
    if (!is_integer(notice->index) || span->bytes > LONGEST_POLL)
        return ASC_NO_NEWS;
    if (!hits)
        poller->hit.address = 0;
    const bool spins =
        poller->hit.address == span->start && asc_same_site(poller->hit.site, block->site);
    const uint64_t end = span->start + span->bytes;
    bool has_asked = hits && !spins, polls = false, is_news = false;
    for (uint64_t at = (span->start / ASC_FLAG_BYTES - 1) * ASC_FLAG_BYTES; at < end;
         at += ASC_FLAG_BYTES) {
        asc_gm_flag *flag = atomic_load(bucket_of(&block->launch->check->polls, at));
        for (; flag; flag = flag->next) {
            if (flag->address - at >= ASC_FLAG_BYTES || flag->writer == block->serial ||
                flag->address >= end || flag->address + flag->bytes <= span->start)
                continue;
            polls = has_asked ? polls : is_poll(block, span->start);
            has_asked = true;
            is_news |= read_flag(block, flag, notice, polls);
        }
    }
    if (!is_news)
        return ASC_NO_NEWS;
    const asc_probe probe = {block->site, span->start};
    if (!polls && poller->probes.count < MOST_PROBES)
        asc_check_push(&poller->probes, probe);
    if (hits && !poller->hit.address)
        poller->hit = probe;
    return spins && polls ? ASC_SPINS_ON_ITS_CACHE : ASC_MEETS_A_FLAG;
}
