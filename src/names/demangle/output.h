/* The readable name under construction, and the limits on the work that goes into it.
 *
 * Refusal is sticky: once a limit is passed or the symbol proves invalid, `output_enter` lets
 * nobody in, so recursion unwinds by itself and the outcome is checked once. */
#ifndef COVTAB_NAMES_DEMANGLE_OUTPUT_H
#define COVTAB_NAMES_DEMANGLE_OUTPUT_H

#include "base/count.h"
#include "base/memory.h"

#include <stdint.h>

enum {
    SYMBOL_LIMIT = 64 * 1024,
    OUTPUT_LIMIT = 1024 * 1024,
    DEPTH_LIMIT = 1024,

    /* Steps grow with the symbol, so that a stream of hostile ones takes linear time. Real
     * symbols take fewer than 8 a byte. */
    STEPS_PER_BYTE = 128,
    STEP_LIMIT = 4 * 1024 * 1024,

    /* A padded text has this many bytes after its end that may be read. The output is padded, and
     * so is every symbol that a parser sees, whose padding is all zeros. */
    PADDING = 32
};

/* The bytes never move, so what has been written can be pointed at and written again. */
struct output {
    char *start, *at, *end;
    size_t steps_left; /* 0 once refused */
    unsigned depth;
};

/* `bytes` has room for OUTPUT_LIMIT + PADDING. */
static inline struct output output_for(struct slice symbol, char *bytes)
{
    return (struct output){.start = bytes,
                           .at = bytes,
                           .end = bytes + OUTPUT_LIMIT,
                           .steps_left = smaller(symbol.length * STEPS_PER_BYTE, STEP_LIMIT)};
}

static inline void output_refuse(struct output *output)
{
    output->steps_left = 0;
}

static inline bool output_refused(const struct output *output)
{
    return output->steps_left == 0;
}

static inline bool output_spend(struct output *output, size_t steps)
{
    output->steps_left = output->steps_left > steps ? output->steps_left - steps : 0;
    return !output_refused(output);
}

/* One step, one level deeper. If it succeeds, `output_leave` must follow. */
static inline bool output_enter(struct output *output)
{
    if (output->steps_left <= 1 || output->depth == DEPTH_LIMIT) {
        output_refuse(output);
        return false;
    }
    output->steps_left--;
    output->depth++;
    return true;
}

static inline void output_leave(struct output *output)
{
    output->depth--;
}

static inline bool output_has_room(struct output *output, size_t length)
{
    if (length <= (size_t)(output->end - output->at))
        return true;
    output_refuse(output);
    return false;
}

static inline void output_text(struct output *output, struct slice text)
{
    char *to = output->at;
    if (output_has_room(output, text.length)) {
        memcpy(to, text.bytes, text.length);
        output->at = to + text.length;
    }
}

static inline void output_byte(struct output *output, char byte)
{
    output_text(output, (struct slice){&byte, 1});
}

/* Most texts fit one block, and copying a whole block takes neither a call nor a branch. */
static inline void output_padded(struct output *output, struct slice text)
{
    char *to = output->at;
    if (!output_has_room(output, text.length))
        return;
    if (text.length <= PADDING) {
        char block[PADDING]; /* the padding of earlier output may overlap the destination */
        memcpy(block, text.bytes, PADDING);
        memcpy(to, block, PADDING);
    } else {
        memcpy(to, text.bytes, text.length);
    }
    output->at = to + text.length;
}

static inline void output_number(struct output *output, uint64_t number)
{
    char digits[COUNT_TEXT_SIZE];
    output_text(output, slice_between(digits, count_print(digits, number)));
}

#endif
