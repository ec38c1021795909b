/* What this CPU can run. Compiled without ISA flags, so that it runs on any. */
#include "runtime/core/isa.h"
#include "config.h"
#include "runtime/core/names.h"

#include <stdatomic.h>

#ifdef __x86_64__
#include <cpuid.h>

static unsigned detect_vector_isas(void)
{
    unsigned eax, ebx, ecx, edx;
    __builtin_cpu_init();
    const bool f16c = __get_cpuid(1, &eax, &ebx, &ecx, &edx) && (ecx & bit_F16C);
    if (!f16c || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi") || !__builtin_cpu_supports("bmi2"))
        return 0;
#ifndef ASC_EMULATED_AVX512
    if (!__builtin_cpu_supports("avx512f") || !__builtin_cpu_supports("avx512bw") ||
        !__builtin_cpu_supports("avx512cd") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl"))
        return 1U << ASC_ISA_AVX2;
#endif
    return 1U << ASC_ISA_AVX2 | 1U << ASC_ISA_AVX512;
}
#elif defined(__aarch64__)
static unsigned detect_vector_isas(void)
{
    return 1U << ASC_ISA_NEON;
}
#else
static unsigned detect_vector_isas(void)
{
    return 0;
}
#endif

/* Cached, because CPUID traps in a virtual machine. */
static unsigned available_isas(void)
{
    static atomic_uint cached;
    unsigned isas = atomic_load_explicit(&cached, memory_order_relaxed);
    if (!isas) {
        isas = 1U << ASC_ISA_SCALAR | detect_vector_isas();
        atomic_store_explicit(&cached, isas, memory_order_relaxed);
    }
    return isas;
}

const char *asc_isa_name(asc_isa isa)
{
    static const char *const names[] = {[ASC_ISA_SCALAR] = "scalar",
                                        [ASC_ISA_AVX2] = "avx2",
                                        [ASC_ISA_AVX512] = "avx512",
                                        [ASC_ISA_NEON] = "neon"};
    return (size_t)isa < ASC_COUNT_OF(names) ? names[isa] : NULL;
}

bool asc_isa_available(asc_isa isa)
{
    return asc_isa_name(isa) && (available_isas() >> isa & 1);
}

asc_isa asc_best_isa(void)
{
    return (asc_isa)(31 - __builtin_clz(available_isas()));
}

static const char *name_of(int value)
{
    return asc_isa_name((asc_isa)value);
}

asc_status asc_isa_from_name(const char *name, asc_isa *isa)
{
    if (!isa)
        return asc_fail(ASC_ERR_ARGUMENT, "asc_isa_from_name: isa is NULL");
    *isa = (asc_isa)asc_value_from_name("ISA", name, name_of);
    return *isa ? ASC_OK : ASC_ERR_ARGUMENT;
}
