/* ucontext gets us onto a new stack, once. Every later switch is a sigsetjmp and a siglongjmp that
 * leave the signal mask alone, which spares the system call that swapcontext makes. */

/* The fortified longjmp takes a jump to another stack for corruption. */
#undef _FORTIFY_SOURCE

#include "runtime/core/context.h"

#include "runtime/core/sanitizers.h"

#include <ucontext.h>

#if WITH_TSAN
#include <sanitizer/tsan_interface.h>
#endif

/* Weak, since a kernel may bring ASan to a library that was built without. */
// NOLINTBEGIN(bugprone-reserved-identifier)
#define IF_PRESENT __attribute__((weak, visibility("default")))
IF_PRESENT void __sanitizer_start_switch_fiber(void **fake_stack, const void *stack, size_t bytes);
IF_PRESENT void __sanitizer_finish_switch_fiber(void *fake_stack, const void **stack,
                                                size_t *bytes);
IF_PRESENT void __asan_unpoison_memory_region(const volatile void *address, size_t bytes);
IF_PRESENT void __asan_handle_no_return(void);
// NOLINTEND(bugprone-reserved-identifier)

#define UNFRAMED inline __attribute__((always_inline))

static _Thread_local asc_context *booting;

/* A NULL `fake_stack` tells ASan that the stack is left for good. */
static UNFRAMED void announce_leaving(asc_context *from, asc_context *to, void **fake_stack)
{
    to->previous = from;
    if (__sanitizer_start_switch_fiber)
        __sanitizer_start_switch_fiber(fake_stack, to->stack, to->stack_bytes);
#if WITH_TSAN
    __tsan_switch_to_fiber(to->tsan_fiber, 0);
#endif
}

static UNFRAMED void announce_arrival(asc_context *context, void *fake_stack)
{
    if (!__sanitizer_finish_switch_fiber)
        return;
    /* Only an adopted stack's bounds are news: a block may be left from a SIMT thread's stack. */
    asc_context *left = context->previous;
    __sanitizer_finish_switch_fiber(fake_stack, left->entry ? NULL : &left->stack,
                                    left->entry ? NULL : &left->stack_bytes);
}

void asc_context_adopt(asc_context *context)
{
    context->entry = NULL;
#if WITH_TSAN
    context->tsan_fiber = __tsan_get_current_fiber();
#endif
}

void asc_context_create(asc_context *context, void *stack, size_t bytes, void (*entry)(void))
{
    *context = (asc_context){.entry = entry, .stack = stack, .stack_bytes = bytes};
#if WITH_TSAN
    context->tsan_fiber = __tsan_create_fiber(0);
#endif
}

void asc_context_destroy(asc_context *context)
{
    if (__asan_unpoison_memory_region)
        __asan_unpoison_memory_region(context->stack, context->stack_bytes);
#if WITH_TSAN
    __tsan_destroy_fiber(context->tsan_fiber);
#endif
}

static void bottom_frame(void)
{
    asc_context *volatile context = booting;
    context->booted = true;
    sigsetjmp(context->start, 0);
    announce_arrival(context, NULL);
    context->entry();
}

static __attribute__((noinline)) void prepare_boot(ucontext_t *boot, asc_context *volatile context)
{
    ucontext_t *volatile prepared = boot;
    getcontext(prepared);
    prepared->uc_stack =
        (stack_t){.ss_sp = (void *)context->stack, .ss_size = context->stack_bytes};
    prepared->uc_link = NULL;
    makecontext(prepared, bottom_frame, 0);
    booting = context;
}

void asc_context_start(asc_context *from, asc_context *to)
{
    ucontext_t boot;
    if (!to->booted)
        prepare_boot(&boot, to);
    if (sigsetjmp(from->resume, 0) == 0) {
        /* As it does by itself at a longjmp: these frames may never be returned to. */
        if (!to->booted && __asan_handle_no_return)
            __asan_handle_no_return();
        announce_leaving(from, to, &from->fake_stack);
        if (!to->booted)
            setcontext(&boot);
        siglongjmp(to->start, 1);
    }
    announce_arrival(from, from->fake_stack);
}

void asc_context_resume(asc_context *from, asc_context *to)
{
    if (sigsetjmp(from->resume, 0) == 0) {
        announce_leaving(from, to, &from->fake_stack);
        siglongjmp(to->resume, 1);
    }
    announce_arrival(from, from->fake_stack);
}

/* ASan frees a stack's stand-in frames when it is left for good, so pretend to go there and back.
 */
void asc_context_discard(asc_context *context)
{
    if (!__sanitizer_start_switch_fiber)
        return;
    void *own;
    const void *stack;
    size_t bytes;
    __sanitizer_start_switch_fiber(&own, context->stack, context->stack_bytes);
    __sanitizer_finish_switch_fiber(context->fake_stack, &stack, &bytes);
    __sanitizer_start_switch_fiber(NULL, stack, bytes);
    __sanitizer_finish_switch_fiber(own, NULL, NULL);
}

void asc_context_abandon(asc_context *from, asc_context *to)
{
    announce_leaving(from, to, NULL);
    siglongjmp(to->resume, 1);
}
