/* What every test starts with. */
#ifndef COVTAB_TESTS_TESTING_H
#define COVTAB_TESTS_TESTING_H

#include "base/buffer.h"
#include "base/hash.h"
#include "base/runtime.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define TEST(claim) static void claim(__attribute__((unused)) void **state)
#define EACH(item, array) \
    for (__typeof__(&(array)[0]) item = (array); (item) < (array) + COUNT_OF(array); (item)++)

#define RUN_TESTS(...)                                    \
    int main(void)                                        \
    {                                                     \
        const struct CMUnitTest tests[] = {__VA_ARGS__};  \
        return cmocka_run_group_tests(tests, NULL, NULL); \
    }

extern const covtab_allocator heap;

/* With four threads, and the same seed every time. */
extern const struct runtime test_runtime;

/* A number below `bound`. The same seed gives the same numbers. */
static inline size_t random_below(uint64_t *seed, size_t bound)
{
    *seed += HASH_ODD;
    return (size_t)(hash_with(hash_with(*seed, 1), 2) % bound);
}

/* `about` names the case in the message. */
void expect_text(const char *about, struct slice actual, struct slice expected);

/* Makes an empty folder the current one, and removes the one before. */
void enter_scratch_folder(void);

/* Makes the folders on the way. */
void write_file(const char *path, struct slice text);
struct buffer read_file(const char *path);

#endif
