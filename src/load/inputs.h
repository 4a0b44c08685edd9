/* The files to read: INPUT arguments, with folders replaced by what they hold. */
#ifndef COVTAB_LOAD_INPUTS_H
#define COVTAB_LOAD_INPUTS_H

#include "checkout/checkout.h"
#include "load/digest.h"
#include "load/stream.h"
#include "model/builder.h"
#include "read/plan.h"

struct input_finding {
    struct input_finding *next;
    const struct notice *notice;
    uint64_t count, line;
    const char *text;
};

/* An input that may repeat another is read in a later round than that one. */
enum round {
    ROUND_FIRST,
    ROUND_BESIDE_RAW,                /* reports that may have been made from raw data */
    ROUND_SITES,                     /* runs that may have been made from another input */
    ROUND_RIVALS,                    /* plus a format's rank: a run may be there in a richer one */
    ROUND_TWINS = ROUND_RIVALS + 64, /* plus the place among the twins */
    ROUND_PIPES = 1 << 30,           /* last, since `keep_going` cannot read them again */
    NO_ROUND
};

/* What came of reading an input. Zero is before. */
struct outcome {
    struct input_finding *findings;
    const struct format *format; /* of a report */
    const char *unconverted;     /* the problem with data that covtab knows and does not read */
    bool is_repeat;
    /* These are known once its first relative paths have been surveyed. */
    bool is_surveyed;
    bool repeats_paths; /* as a pile of reports does, which `cat` has joined */
    struct base base;
    struct digest digest;
};

struct input {
    struct item item; /* first, so that a plan's item can be taken for its input */
    enum file_kind kind;
    int error;     /* an errno value, if it could not even be looked at */
    uint64_t size; /* UINT64_MAX if it is not known */
    uint32_t order;
    uint32_t argument; /* its place among the INPUTs of its side */

    /* From the plan. */
    struct input_finding *planned; /* findings */
    uint32_t round;
    uint32_t rivals;         /* if not 0: its folder, which may hold one run in several formats */
    struct input *next_page; /* of a run that may be a repeat, and so is read as one */
    bool is_beside_raw, has_twins, is_compared;

    bool is_skipped; /* it was broken in an earlier attempt */
    struct outcome outcome;
};

struct inputs {
    struct input **items;
    size_t count, capacity;
    struct arena arena;
};

/* In the order of the arguments, and of the paths in each. Release it in either case. */
covtab_status inputs_find(struct inputs *inputs, const struct runtime *runtime,
                          const covtab_load_options *options);
void inputs_release(struct inputs *inputs);

/* Adds a copy, and returns it; or NULL if memory runs out. */
struct input *inputs_add(struct inputs *inputs, const struct input *input);

void input_forget_outcome(const struct inputs *inputs, struct input *input);

static inline struct input *input_of(struct item *item)
{
    return (struct input *)item;
}

static inline const char *input_name(const struct input *input)
{
    return input->item.path.bytes ? input->item.path.bytes : "(standard input)";
}

static inline enum side input_side(const struct input *input)
{
    return input->item.is_baseline ? BASELINE : CURRENT;
}

static inline struct locator input_locator(const struct input *input, covtab_reader standard_input)
{
    return (struct locator){input->item.path.bytes, input->kind, input->size, input->error,
                            standard_input};
}

#endif
