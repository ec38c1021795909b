/* Signals on their way between blocks: cross-core flags, mailboxes and barriers of some blocks. */
#ifndef ASC_CHECKER_CHANNELS_H
#define ASC_CHECKER_CHANNELS_H

#include "checker/knowledge.h"

typedef struct asc_channels {
    void *rounds; /* a tree of <search.h> */
} asc_channels;

void asc_check_signal(asc_block *block, const asc_notice *notice);
void asc_check_take_signal(asc_block *block, const asc_notice *notice);
void asc_channels_free(asc_channels *channels);

#endif
