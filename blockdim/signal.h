/* A counter that threads can wait on: briefly by spinning, then asleep. All zeros is a fresh one.
 */
#ifndef ASC_BLOCKDIM_SIGNAL_H
#define ASC_BLOCKDIM_SIGNAL_H

#include <stdatomic.h>
#include <stdbool.h>

typedef struct asc_signal {
    atomic_uint count;
    atomic_uint sleepers;
} asc_signal;

void asc_signal_raise(asc_signal *signal);

/* True if the count leaves `seen` within about the time that a sleep and a wake-up would cost. */
bool asc_signal_spin(asc_signal *signal, unsigned seen);

/* Until the count leaves `seen`, or if `briefly` for a millisecond at most. */
void asc_signal_sleep(asc_signal *signal, unsigned seen, bool briefly);

#endif
