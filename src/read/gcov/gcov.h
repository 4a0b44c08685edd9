/* What the readers of objects, of gcov's JSON and of its text share, so that they give one answer.
 *
 * A tally is what gcov counts for a line in one object, or in one instance of a template there.
 * Tallies add up in the sink: lines by their number, and branches by their position. */
#ifndef COVTAB_READ_GCOV_GCOV_H
#define COVTAB_READ_GCOV_GCOV_H

#include "base/path.h"
#include "read/reader.h"

enum {
    GCOV_TRAITS = TRAIT_BUILD | TRAIT_UNFILTERED,
    GCC_BLOCK = 0, /* as in lcov's tracefiles, so that those unite with their objects */
    MOST_TERMS = 64
};

/* Sets `path` to the source that the compiler knew as `name`. Its `folder` may be empty. */
static inline void gcov_source_path(struct buffer *path, struct slice folder, struct slice name)
{
    path_join(path, path_is_absolute(name) ? SLICE("") : folder, name);
}

struct branch {
    uint32_t block;    /* GCC_BLOCK or CLANG_BLOCK */
    uint32_t position; /* among those of its tally, from 0 and without calls */
    uint64_t count;
    bool is_exception;
};

static inline covtab_status gcov_add_branch(struct sink *sink, uint32_t line, bool line_ran,
                                            struct branch branch)
{
    uint32_t marks = MARK_REACHABLE | (line_ran || branch.count > 0 ? MARK_EVALUATED : 0) |
                     (branch.is_exception ? MARK_EXCEPTION : 0);
    return sink_branch(sink, line, branch.block, branch.position, marks, branch.count);
}

/* A condition of at most MOST_TERMS. Bit i of a mask is set if term i was shown to matter. */
struct terms {
    uint32_t count;
    uint64_t when_true, when_false;
};

/* A term goes by its index, as it does in lcov's tracefiles. */
static inline covtab_status gcov_add_condition(struct sink *sink, uint32_t line, struct terms terms)
{
    for (uint32_t i = 0; i < 2 * terms.count; i++) {
        char digits[COUNT_TEXT_SIZE];
        struct condition condition = {.line = line, .size = terms.count, .index = i / 2};
        condition.sense = i % 2 == 0;
        condition.count = (condition.sense ? terms.when_true : terms.when_false) >> i / 2 & 1;
        condition.text = slice_between(digits, count_print(digits, condition.index));
        TRY(sink_condition(sink, &condition));
    }
    return COVTAB_OK;
}

#endif
