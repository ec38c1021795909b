/* The handler of SIGSEGV. The signal comes from the very instruction, in a kernel or in the user's
 * own code, so the handler may do what a call made there could. */
#include "device/signals.h"

#include "device/pending.h"
#include "runtime/core/block.h"

#include <pthread.h>
#include <signal.h>

static struct sigaction previous;

static void on_invalid_address(int number, siginfo_t *info, void *context)
{
    const bool is_fault = info->si_code > 0; /* and not sent by kill */
    asc_device_lock();
    const bool is_explained =
        is_fault && asc_pending_explain(asc_allocation_find(info->si_addr), info->si_addr);
    asc_device_unlock();
    if (is_explained)
        return;
    if (is_fault && asc_current_block && asc_device_running)
        asc_fault(asc_current_block, ASC_ERR_KERNEL,
                  "in or after this call, an access to the invalid address %#" PRIxPTR
                  "; ASC_CHECK=1 may say more",
                  (uintptr_t)info->si_addr);
    if (previous.sa_flags & SA_SIGINFO) {
        previous.sa_sigaction(number, info, context);
    } else if (previous.sa_handler != SIG_DFL && previous.sa_handler != SIG_IGN) {
        previous.sa_handler(number);
    } else {
        sigaction(number, &previous, NULL);
        raise(number);
    }
}

/* A fault leaves the handler for good, so the signal must not be blocked in it. */
static void install(void)
{
    const struct sigaction action = {.sa_sigaction = on_invalid_address,
                                     .sa_flags = SA_SIGINFO | SA_NODEFER};
    sigaction(SIGSEGV, &action, &previous);
}

void asc_device_catch_signals(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install);
}
