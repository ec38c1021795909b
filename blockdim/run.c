/* Cancels a launch in progress. */
#include "blockdim/run.h"

#include <stdarg.h>
#include <stdio.h>

void asc_run_cancel(asc_run *run, asc_status status, const char *format, ...)
{
    asc_status none = ASC_OK;
    if (!atomic_compare_exchange_strong(&run->status, &none, status))
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(run->message, ASC_MESSAGE_BYTES, format, arguments);
    va_end(arguments);
    asc_signal_raise(&run->signal);
}
