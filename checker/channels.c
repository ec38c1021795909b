/* Carries what a signal's sender knew to whoever takes it. */
#include "checker/state.h"

#include <search.h>

typedef struct {
    uint64_t channel, number;
    uint32_t taken;
    asc_messages messages;
} round_state;

static int compare_rounds(const void *left, const void *right)
{
    const round_state *a = left, *b = right;
    ASC_ORDER_BY(a->channel, b->channel);
    ASC_ORDER_BY(a->number, b->number);
    return 0;
}

static void free_round(void *round)
{
    free(((round_state *)round)->messages.items);
    free(round);
}

void asc_channels_free(asc_channels *channels)
{
    tdestroy(channels->rounds, free_round);
}

/* NULL if memory is out. */
static round_state *round_of(asc_channels *channels, const asc_notice *notice)
{
    const round_state key = {notice->channel, notice->round};
    round_state *const *found =
        (round_state *const *)tfind(&key, &channels->rounds, compare_rounds);
    round_state *round = found ? *found : malloc(sizeof *round);
    if (found || !round)
        return round;
    *round = key;
    if (tsearch(round, &channels->rounds, compare_rounds))
        return round;
    free(round);
    return NULL;
}

void asc_check_signal(asc_block *block, const asc_notice *notice)
{
    asc_launch_check *check = block->launch->check;
    const asc_message message = asc_message_make(block, notice->pipe);
    asc_message_commit(block, &message);
    block->check->learner.flush_time = block->check->order.now.of[ASC_PIPE_S];

    pthread_mutex_lock(&check->lock);
    round_state *round = round_of(&check->channels, notice);
    const bool sent = round && asc_messages_add(&round->messages, &message);
    pthread_mutex_unlock(&check->lock);
    if (!sent)
        asc_check_out_of_memory();
}

/* The first to take a round of many signals sums them up for the rest. */
static bool copy_messages(asc_block *block, round_state *round, asc_message *copies, size_t *count)
{
    asc_messages *messages = &round->messages;
    if (messages->count > ASC_GROUP_MEMBERS) {
        if (!asc_messages_sum(block, messages, copies))
            return false;
        messages->items[0] = *copies;
        messages->count = 1;
    }
    for (*count = 0; *count < messages->count; ++*count)
        copies[*count] = messages->items[*count];
    return true;
}

void asc_check_take_signal(asc_block *block, const asc_notice *notice)
{
    asc_launch_check *check = block->launch->check;
    asc_message messages[ASC_GROUP_MEMBERS];
    size_t count;
    pthread_mutex_lock(&check->lock);
    round_state *round = round_of(&check->channels, notice);
    const bool copied = round && copy_messages(block, round, messages, &count);
    if (round && ++round->taken == notice->index) {
        tdelete(round, &check->channels.rounds, compare_rounds);
        free_round(round);
    }
    pthread_mutex_unlock(&check->lock);
    if (!copied)
        asc_check_out_of_memory();
    for (size_t i = 0; i < count; i++)
        asc_message_take(block, &messages[i]);
}
