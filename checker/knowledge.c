/* Vector clocks between blocks: what one knows of the others' pipes. */
#include "checker/state.h"

enum { NOBODY = INT32_MAX };

/* Knowledge in the making. `own_far` is NULL while it still shares another's. */
typedef struct {
    asc_learner *learner;
    uint32_t blocks;
    asc_knowledge *known;
    asc_clock *own_far;
} draft;

void asc_learner_start_phase(asc_block *block)
{
    asc_learner *learner = &block->check->learner;
    learner->known = NULL;
    learner->unread.count = 0;
    learner->phase = atomic_load(&block->launch->check->phase_number);
    learner->phase_start = block->check->order.waited[ASC_PIPE_S];
    learner->flush_time = block->check->order.now.of[ASC_PIPE_S];
    for (int pipe = 0; pipe < ASC_PIPES; pipe++)
        learner->told[pipe].count = 0;
}

void asc_learner_free(asc_learner *learner)
{
    for (size_t i = 0; i < learner->kept.count; i++)
        free(learner->kept.items[i]);
    free((void *)learner->kept.items);
    free(learner->unread.items);
    for (int pipe = 0; pipe < ASC_PIPES; pipe++)
        free(learner->told[pipe].items);
}

static void *keep_copy(asc_learner *learner, const void *original, size_t bytes)
{
    void *memory = asc_list_reserve(&learner->kept, 1) ? calloc(1, bytes) : NULL;
    if (memory)
        learner->kept.items[learner->kept.count++] = memory;
    return memory && original ? memcpy(memory, original, bytes) : memory;
}

static bool covers(const asc_clock *a, const asc_clock *b, uint32_t count)
{
    bool all = true;
    for (uint32_t i = 0; i < count && all; i++)
        for (int pipe = 0; pipe < ASC_PIPES; pipe++)
            all &= a[i].of[pipe] >= b[i].of[pipe];
    return all;
}

static bool make_far_writable(draft *d)
{
    if (!d->own_far)
        d->known->far = d->own_far =
            keep_copy(d->learner, d->known->far, d->blocks * sizeof(asc_clock));
    return d->own_far != NULL;
}

static bool learn_clock(draft *d, uint32_t serial, const asc_clock *clock)
{
    static const asc_clock nothing;
    asc_knowledge *known = d->known;
    if (serial - known->first < ASC_GROUP_MEMBERS) {
        asc_clock_join(&known->near[serial - known->first], clock);
        return true;
    }
    if (serial >= d->blocks || covers(known->far ? &known->far[serial] : &nothing, clock, 1))
        return true;
    if (!make_far_writable(d))
        return false;
    asc_clock_join(&d->own_far[serial], clock);
    return true;
}

static bool learn_far(draft *d, const asc_clock *far)
{
    const asc_clock *before = d->known->far;
    if (!far || far == before)
        return true;
    if (!d->own_far && (!before || covers(far, before, d->blocks))) {
        d->known->far = far;
        return true;
    }
    if (covers(before, far, d->blocks))
        return true;
    if (!make_far_writable(d))
        return false;
    for (uint32_t serial = 0; serial < d->blocks; serial++)
        asc_clock_join(&d->own_far[serial], &far[serial]);
    return true;
}

/* NULL if memory is out. */
static const asc_knowledge *learn(asc_block *block, const asc_knowledge *before, uint32_t first,
                                  const asc_messages *messages)
{
    asc_learner *learner = &block->check->learner;
    draft d = {learner, block->launch->check->blocks,
               keep_copy(learner, before, sizeof(asc_knowledge))};
    if (!d.known)
        return NULL;
    d.known->first = first;
    d.known->number = ++learner->numbers;
    bool learnt = true;
    const asc_clock *latest_far = NULL;
    for (size_t i = 0; i < messages->count && learnt; i++) {
        const asc_message *message = &messages->items[i];
        const asc_knowledge *told = message->known;
        if (message->phase != learner->phase)
            continue;
        if (told && told->far != latest_far)
            learnt = learn_far(&d, latest_far = told->far);
        for (uint32_t member = 0; told && member < ASC_GROUP_MEMBERS && learnt; member++)
            learnt = learn_clock(&d, told->first + member, &told->near[member]);
        if (learnt && message->sender != NOBODY) {
            learnt = learn_clock(&d, message->sender, &message->clock);
            atomic_store_explicit(&block->launch->check->is_heard[message->sender], true,
                                  memory_order_relaxed);
        }
    }
    return learnt ? d.known : NULL;
}

const asc_knowledge *asc_knowledge_now(asc_block *block)
{
    asc_learner *learner = &block->check->learner;
    if (learner->unread.count == 0)
        return learner->known;
    const asc_knowledge *known =
        learn(block, learner->known, block->serial - block->member, &learner->unread);
    if (!known)
        asc_check_out_of_memory();
    learner->unread.count = 0;
    return learner->known = known;
}

bool asc_messages_sum(asc_block *block, const asc_messages *messages, asc_message *sum)
{
    *sum = (asc_message){learn(block, NULL, NOBODY, messages), NOBODY, block->check->learner.phase};
    return sum->known != NULL;
}

bool asc_messages_add(asc_messages *messages, const asc_message *message)
{
    size_t index = 0;
    while (index < messages->count &&
           (message->sender == NOBODY || messages->items[index].sender != message->sender))
        index++;
    if (index == messages->count) {
        if (!asc_list_reserve(messages, 1))
            return false;
        messages->items[messages->count++] = *message;
        return true;
    }
    /* The later one knows more of other blocks, but may be from a pipe that is further behind. */
    asc_message *held = &messages->items[index];
    asc_clock clock = held->clock;
    asc_clock_join(&clock, &message->clock);
    if (message->clock.of[ASC_PIPE_S] > held->clock.of[ASC_PIPE_S])
        *held = *message;
    held->clock = clock;
    return true;
}

asc_message asc_message_make(asc_block *block, asc_pipe pipe)
{
    asc_order *order = &block->check->order;
    asc_message message = {asc_knowledge_now(block), block->serial, block->check->learner.phase,
                           asc_order_signal(order, pipe)};
    if (pipe != ASC_PIPE_S && pipe != ASC_PIPE_ALL)
        message.clock.of[ASC_PIPE_S] = order->now.of[ASC_PIPE_S]++;
    return message;
}

void asc_message_commit(asc_block *block, const asc_message *message)
{
    for (int pipe = 0; pipe < ASC_PIPES; pipe++) {
        asc_times *told = &block->check->learner.told[pipe];
        const uint64_t time = message->clock.of[pipe];
        size_t at = told->count;
        while (at > 0 && told->items[at - 1] > time)
            at--;
        if (time == 0 || (at > 0 && told->items[at - 1] == time))
            continue;
        asc_check_push(told, time);
        memmove(told->items + at + 1, told->items + at, (told->count - 1 - at) * sizeof time);
        told->items[at] = time;
    }
}

void asc_message_take(asc_block *block, const asc_message *message)
{
    asc_learner *learner = &block->check->learner;
    if (message->phase != learner->phase)
        return;
    /* What comes back to a block orders its own pipes too. */
    asc_clock own = message->sender == block->serial ? message->clock : (asc_clock){0};
    for (int pipe = 0; pipe < ASC_PIPES && message->sender != block->serial; pipe++)
        own.of[pipe] = asc_known_time(message->known, block->serial, (asc_pipe)pipe);
    asc_order_wait(&block->check->order, ASC_PIPE_S, &own);
    if (!asc_messages_add(&learner->unread, message))
        asc_check_out_of_memory();
}
