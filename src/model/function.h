/* A function: a symbol in a source, with its readable name and its hits. */
#ifndef COVTAB_MODEL_FUNCTION_H
#define COVTAB_MODEL_FUNCTION_H

#include "base/compiler.h"
#include "base/counters.h"
#include "names/namer.h"
#include "read/sink.h"

enum side { CURRENT, BASELINE, SIDES };

enum function_flag {
    /* Bits 0 and 1 say on which sides it is, and the flags of its name follow. */
    ON_ANY_SIDE = 3,
    MOVED = 1 << 11, /* inputs disagree on its line */
    SATURATED = 1 << 12,
    PLACED = 1 << 13, /* until names are resolved: its symbol ends in a `struct placing` */
    MERGED = 1 << 14, /* into its successor */
    EXCLUDED = 1 << 15,
    HAS_PHANTOMS = 1 << 16 /* of a model alone: some of its functions may be on no side */
};

struct function {
    union {
        uint64_t hits[SIDES];
        struct function *successor;
    };
    uint64_t key; /* these two and its slot in the table hold its fingerprint */
    uint32_t more_key;
    uint16_t flags; /* A table's row needs no more than this, which is put into one cache line. */

    uint32_t line[SIDES]; /* 0 if unknown */
    uint32_t end_line;    /* on the current side; 0 if unknown */
    uint32_t source;
    union {
        uint32_t name_hash;
        uint32_t mark; /* once all merging is done: for any pass that needs one */
    };
    uint32_t symbol_length, name_length;
    char text[]; /* the symbol, and then the name if it is RENAMED */
};

/* One symbol may stand for several functions of a source. Until names are resolved, each but the
 * first to come is kept under its symbol and this. */
struct placing {
    uint32_t line, order; /* among its like on that line */
    uint32_t side;
};

/* Asks for its memory, but for the text, ahead of its use. */
ALWAYS_INLINE void function_fetch(const struct function *function)
{
    __builtin_prefetch(function);
    __builtin_prefetch(&function->name_length);
}

/* The same with a text of usual length. */
ALWAYS_INLINE void function_fetch_whole(const struct function *function)
{
    for (size_t line = 0; line < 4; line++)
        __builtin_prefetch((const char *)function + CACHE_LINE * line);
}

static inline unsigned function_flags(const struct function *function)
{
    return __atomic_load_n(&function->flags, __ATOMIC_RELAXED); /* threads may be setting others */
}

static inline size_t function_size(size_t text_length)
{
    return larger((offsetof(struct function, text) + text_length + 7) / 8 * 8,
                  sizeof(struct function));
}

static inline bool function_is_on(const struct function *function, enum side side)
{
    return function->flags >> side & 1;
}

static inline struct slice function_name(const struct function *function)
{
    size_t start = function_flags(function) & RENAMED ? function->symbol_length : 0;
    return (struct slice){function->text + start, function->name_length};
}

/* For a function whose start has come: asks for a name that lies after its symbol. */
ALWAYS_INLINE void function_fetch_name(const struct function *function)
{
    if (!(function->flags & RENAMED))
        return;
    struct slice name = function_name(function);
    for (size_t at = 0; at < name.length; at += CACHE_LINE)
        __builtin_prefetch(name.bytes + at);
    __builtin_prefetch(slice_end(name));
}

static inline struct slice function_symbol(const struct function *function)
{
    return (struct slice){function->text, function->symbol_length};
}

/* The symbol as a report shows it: on one line, and without the number of a namesake. */
struct slice function_written_symbol(const struct function *function);

/* The line as a report shows it, or 0. */
uint32_t function_line(const struct function *function);

/* Replaces the name by one that is no longer. */
void function_shorten_name(struct function *function, struct slice name);

/* Takes the placing off its symbol, and returns the order. */
uint32_t function_unplace(struct function *function);

/* Gives it this line unless it has another. Threads may call these at once. */
bool function_claim_line(struct function *function, enum side side, uint32_t line);
void function_record_end(struct function *function, uint32_t end_line);
unsigned function_record_line(struct function *function, enum side side, uint32_t line);

/* Adds what one input says. Threads may call it at once. Returns the flags that it set. */
static inline unsigned function_record(struct function *function, enum side side, uint64_t hits,
                                       uint32_t line)
{
    unsigned flags = 1U << side;
    if (hits && __atomic_fetch_add(&function->hits[side], hits, __ATOMIC_RELAXED) > ~hits) {
        __atomic_store_n(&function->hits[side], UINT64_MAX, __ATOMIC_RELAXED);
        flags |= SATURATED;
    }
    if (line)
        flags |= function_record_line(function, side, line);
    if (flags & ~function_flags(function))
        __atomic_fetch_or(&function->flags, (uint16_t)flags, __ATOMIC_RELAXED);
    return flags;
}

enum merging { ADD_HITS, KEEP_LARGEST_HITS };

/* Makes `function` the successor of `other`. */
void function_absorb(struct function *function, struct function *other, enum merging merging);

/* The same for what `other` has on one side, which it then leaves. Do the current side last. */
void function_absorb_side(struct function *function, struct function *other, enum side side);

/* Of two functions that are one, the one whose symbol and spelling are shown. */
bool function_is_preferred(const struct function *function, const struct function *other);

#endif
