/* Advice to the compiler, for the loops that take the time. */
#ifndef COVTAB_BASE_COMPILER_H
#define COVTAB_BASE_COMPILER_H

/* For the few steps that run for every row, which a compiler may else leave as calls; and for
 * those that only prefetch, whose calls gcc drops as having no effect. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* For the rare step of such a loop, which would else take the loop's registers. */
#define OUT_OF_LINE static __attribute__((noinline))

enum { CACHE_LINE = 64 };

#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

#endif
