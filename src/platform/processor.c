#include "platform/processor.h"

/* glibc has asked the processor already, and in a virtual machine each question is slow. */
#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#endif

#if defined(__x86_64__) && !defined(CPU_FEATURE_ACTIVE)
#include <cpuid.h>

/* The system must also save the wide registers when it switches threads. */
static bool system_keeps_wide_registers(void)
{
    enum { NARROW_AND_WIDE = 6 };
    unsigned a, b, c, d;
    if (!__get_cpuid(1, &a, &b, &c, &d) || !(c & bit_OSXSAVE))
        return false;
    __asm__ volatile("xgetbv" : "=a"(a), "=d"(d) : "c"(0));
    return (a & NARROW_AND_WIDE) == NARROW_AND_WIDE;
}
#endif

bool processor_has_wide_vectors(void)
{
#if defined(CPU_FEATURE_ACTIVE)
    return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(BMI1);
#elif defined(__x86_64__)
    unsigned a, b, c, d; /* __builtin_cpu_supports needs a library that zig's macOS lacks */
    return __get_cpuid_count(7, 0, &a, &b, &c, &d) && (b & bit_AVX2) && (b & bit_BMI) &&
           system_keeps_wide_registers();
#else
    return false;
#endif
}
