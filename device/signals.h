/* Invalid addresses: a kernel's become its fault, and the host's in pinned memory a finding. */
#ifndef ASC_DEVICE_SIGNALS_H
#define ASC_DEVICE_SIGNALS_H

#include <stdatomic.h>

void asc_device_catch_signals(void);

/* How many of the streams' kernels are running. */
extern atomic_uint asc_device_running;

#endif
