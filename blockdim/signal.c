/* Waits for a counter: briefly by spinning, then on a futex. */
#include "blockdim/signal.h"

#include "runtime/core/clock.h"

#include <limits.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SPIN_NANOSECONDS = 50000, SPINS_PER_CLOCK_READ = 128 };

static void relax(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

bool asc_signal_spin(asc_signal *signal, unsigned seen)
{
    for (int64_t deadline = 0;;) {
        for (int spin = 0; spin < SPINS_PER_CLOCK_READ; spin++) {
            if (atomic_load_explicit(&signal->count, memory_order_acquire) != seen)
                return true;
            relax();
        }
        const int64_t now = asc_nanoseconds();
        if (deadline == 0)
            deadline = now + SPIN_NANOSECONDS;
        if (now > deadline)
            return false;
    }
}

void asc_signal_raise(asc_signal *signal)
{
    atomic_fetch_add(&signal->count, 1);
    if (atomic_load(&signal->sleepers))
        syscall(SYS_futex, &signal->count, FUTEX_WAKE_PRIVATE, INT_MAX, NULL, NULL, 0);
}

void asc_signal_sleep(asc_signal *signal, unsigned seen, bool briefly)
{
    static const struct timespec millisecond = {.tv_nsec = 1000000};
    atomic_fetch_add(&signal->sleepers, 1);
    do
        syscall(SYS_futex, &signal->count, FUTEX_WAIT_PRIVATE, seen, briefly ? &millisecond : NULL,
                NULL, 0);
    while (atomic_load(&signal->count) == seen && !briefly);
    atomic_fetch_sub(&signal->sleepers, 1);
}
