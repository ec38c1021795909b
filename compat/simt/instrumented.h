// The calls that -fsanitize=thread plants before each access. A checked build compiles with that
// flag and links these instead of the sanitizer, so that the checker sees raw pointers.
#if !defined(ASCCPU_COMPAT_SIMT_INSTRUMENTED_H) && defined(ASC_INSTRUMENTED)
#define ASCCPU_COMPAT_SIMT_INSTRUMENTED_H

#include <asccpu/threads.h>

// Under no_sanitize, Clang would still turn a hook's own atomic into a call of that hook.
#ifdef __clang__
#define ASC_UNSEEN disable_sanitizer_instrumentation
#else
#define ASC_UNSEEN no_sanitize("thread")
#endif

// The assembler's name keeps each apart from what the compiler itself declares.
#define ASC_HOOK(Result, name, ...)                                                                \
    Result asc_hook_##name(__VA_ARGS__) __asm__("__tsan_" #name);                                  \
    __attribute__((weak, used, visibility("hidden"), ASC_UNSEEN)) Result asc_hook_##name(          \
        __VA_ARGS__)

#define ASC_ACCESS_HOOK(name, bytes, writes, ...)                                                  \
    ASC_HOOK(void, name, void *address, ##__VA_ARGS__)                                             \
    {                                                                                              \
        asc_raw_access_from(__builtin_return_address(0), address, bytes, writes);                  \
    }
#define ASC_ACCESS_HOOKS(bytes)                                                                    \
    ASC_ACCESS_HOOK(read##bytes, bytes, false)                                                     \
    ASC_ACCESS_HOOK(write##bytes, bytes, true)                                                     \
    ASC_ACCESS_HOOK(unaligned_read##bytes, bytes, false)                                           \
    ASC_ACCESS_HOOK(unaligned_write##bytes, bytes, true)
ASC_ACCESS_HOOKS(1)
ASC_ACCESS_HOOKS(2)
ASC_ACCESS_HOOKS(4)
ASC_ACCESS_HOOKS(8)
ASC_ACCESS_HOOKS(16)
ASC_ACCESS_HOOK(read_range, bytes, false, size_t bytes)
ASC_ACCESS_HOOK(write_range, bytes, true, size_t bytes)

ASC_HOOK(void, init) {}
ASC_HOOK(void, func_entry, void *) {}
ASC_HOOK(void, func_exit) {}
ASC_HOOK(void, vptr_read, void **) {}
ASC_HOOK(void, vptr_update, void **, void *) {}

// These stand in for the operation itself. Host code in the same file has a use for them.
#define ASC_ATOMIC_HOOK(bits, T, name, builtin)                                                    \
    ASC_HOOK(T, atomic##bits##_##name, T *at, T value, int)                                        \
    {                                                                                              \
        return builtin(at, value, __ATOMIC_SEQ_CST);                                               \
    }
#define ASC_SWAP_HOOK(Result, name, T, Expected, place, result)                                    \
    ASC_HOOK(Result, name, T *at, Expected expected, T value, int, int)                            \
    {                                                                                              \
        [[maybe_unused]] const bool swapped = __atomic_compare_exchange_n(                         \
            at, place, value, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);                          \
        return result;                                                                             \
    }
#define ASC_ATOMIC_HOOKS(bits, T)                                                                  \
    ASC_ATOMIC_HOOK(bits, T, store, __atomic_exchange_n)                                           \
    ASC_ATOMIC_HOOK(bits, T, exchange, __atomic_exchange_n)                                        \
    ASC_ATOMIC_HOOK(bits, T, fetch_add, __atomic_fetch_add)                                        \
    ASC_ATOMIC_HOOK(bits, T, fetch_sub, __atomic_fetch_sub)                                        \
    ASC_ATOMIC_HOOK(bits, T, fetch_and, __atomic_fetch_and)                                        \
    ASC_ATOMIC_HOOK(bits, T, fetch_or, __atomic_fetch_or)                                          \
    ASC_ATOMIC_HOOK(bits, T, fetch_xor, __atomic_fetch_xor)                                        \
    ASC_SWAP_HOOK(bool, atomic##bits##_compare_exchange_strong, T, T *, expected, swapped)         \
    ASC_SWAP_HOOK(bool, atomic##bits##_compare_exchange_weak, T, T *, expected, swapped)           \
    ASC_SWAP_HOOK(T, atomic##bits##_compare_exchange_val, T, T, &expected, expected)               \
    ASC_HOOK(T, atomic##bits##_load, T *at, int)                                                   \
    {                                                                                              \
        return __atomic_load_n(at, __ATOMIC_SEQ_CST);                                              \
    }
ASC_ATOMIC_HOOKS(8, uint8_t)
ASC_ATOMIC_HOOKS(16, uint16_t)
ASC_ATOMIC_HOOKS(32, uint32_t)
ASC_ATOMIC_HOOKS(64, uint64_t)

ASC_HOOK(void, atomic_signal_fence, int) {}
ASC_HOOK(void, atomic_thread_fence, int)
{
    __sync_synchronize();
}

#endif
