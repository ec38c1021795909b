/* Switching stacks within one thread. */
#ifndef ASC_CORE_CONTEXT_H
#define ASC_CORE_CONTEXT_H

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct asc_context {
    sigjmp_buf resume;
    sigjmp_buf start; /* the bottom frame of a stack of our own */
    bool booted;
    void (*entry)(void);
    const void *stack;
    size_t stack_bytes;
    struct asc_context *previous; /* the context that last switched here */
    void *fake_stack;             /* ASan's, while this is suspended */
    void *tsan_fiber;
} asc_context;

/* A context for the stack that the calling thread is on. */
void asc_context_adopt(asc_context *context);

/* A context on `stack`. `entry` must end in asc_context_abandon. */
void asc_context_create(asc_context *context, void *stack, size_t bytes, void (*entry)(void));
void asc_context_destroy(asc_context *context);

/* Both suspend `from`. One runs the entry of `to` afresh, dropping any frames it had. */
void asc_context_start(asc_context *from, asc_context *to);
void asc_context_resume(asc_context *from, asc_context *to);

/* For a suspended context that will never be resumed. */
void asc_context_discard(asc_context *context);

/* Resumes `to`; `from` can only be started again. */
__attribute__((noreturn)) void asc_context_abandon(asc_context *from, asc_context *to);

#endif
