/* Keeping the shared status current, so that the caller can explain a crash or a time-out. */
#ifndef ASC_LOADER_HELPER_WATCH_H
#define ASC_LOADER_HELPER_WATCH_H

#include "loader/protocol.h"

/* The status that the others write. */
void loader_watch(loader_status *status);

/* For a helper process. ASan, if it is there, explains a bad address better. */
void loader_catch_crashes(bool has_asan);

void loader_enter(asc_stage stage);
asc_stage loader_stage(void);

/* Enters the kernel's stage. */
void loader_enter_kernel(const asc_call_result *tiled);

/* Each block calls these first and last. */
void loader_block_begins(void);
void loader_block_ends(void);

#endif
