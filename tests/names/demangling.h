/* What the demangler's tests share: a demangler for each test, on an allocator that keeps count. */
#ifndef COVTAB_TESTS_NAMES_DEMANGLING_H
#define COVTAB_TESTS_NAMES_DEMANGLING_H

#include "names/demangle/demangle.h"
#include "support/testing.h"

#include <stdlib.h>

struct bench {
    covtab_allocator allocator;
    size_t requests, failing_request; /* counted from 1; 0 for none */
    size_t live_blocks;
    struct demangler *demangler;
    struct buffer input, expected, actual;
};

static inline void *resize_and_count(void *context, void *block, size_t size)
{
    struct bench *bench = context;
    if (size == 0) {
        bench->live_blocks--;
        free(block);
        return NULL;
    }
    if (++bench->requests == bench->failing_request)
        return NULL;
    bench->live_blocks += block == NULL;
    return realloc(block, size);
}

static inline int set_up(void **state)
{
    struct bench *bench = calloc(1, sizeof *bench);
    if (!bench)
        return -1;
    bench->allocator = (covtab_allocator){resize_and_count, bench};
    bench->input = bench->expected = bench->actual =
        (struct buffer){.allocator = &bench->allocator};
    bench->demangler = demangler_create(&bench->allocator);
    *state = bench;
    return bench->demangler ? 0 : -1;
}

/* Fails the test if anything has leaked. */
static inline int tear_down(void **state)
{
    struct bench *bench = *state;
    demangler_destroy(bench->demangler);
    buffer_release(&bench->input);
    buffer_release(&bench->expected);
    buffer_release(&bench->actual);
    size_t leaked = bench->live_blocks;
    free(bench);
    return leaked == 0 ? 0 : -1;
}

#define DEMANGLING_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static inline struct demangled demangled(struct bench *bench, struct slice symbol,
                                         enum demangle_style style)
{
    struct demangled name;
    assert_int_equal(demangle(bench->demangler, symbol, style, &name), COVTAB_OK);
    return name;
}

/* A symbol that is expected to stay as it is must also be reported as not understood. */
static inline void check_name(struct bench *bench, struct slice symbol, enum demangle_style style,
                              struct slice expected)
{
    struct demangled name = demangled(bench, symbol, style);
    if (!slice_equal(name.text, expected) || name.understood == slice_equal(symbol, expected))
        fail_msg("%.*s: got %.*s, expected %.*s", SLICE_ARGS(slice_head(symbol, 500)),
                 SLICE_ARGS(slice_head(name.text, 500)), SLICE_ARGS(slice_head(expected, 500)));
}

static inline void append_times(struct buffer *buffer, const char *text, size_t times)
{
    while (times-- > 0)
        buffer_append_string(buffer, text);
}

#endif
