/* Invalid addresses: a kernel's become its fault, and the host's in pinned memory a finding. */
#ifndef ASC_DEVICE_SIGNALS_H
#define ASC_DEVICE_SIGNALS_H

void asc_device_catch_signals(void);

#endif
