/* The files to read: INPUT arguments, with folders replaced by what they hold. */
#ifndef COVTAB_LOAD_INPUTS_H
#define COVTAB_LOAD_INPUTS_H

#include "model/function.h"
#include "platform/files.h"
#include "read/sink.h"

struct input_finding {
    struct input_finding *next;
    enum finding_kind kind;
    uint64_t count, line;
    const char *text;
};

/* What came of reading an input. Zero is before. */
struct outcome {
    struct input_finding *findings;
    uint64_t report; /* its number plus 1 */
    uint64_t digest; /* of its rows, in any order */
    bool is_report, is_broken;
    bool is_no_table; /* so it is nobody's twin */
    bool is_same_run; /* as a tracefile that is read too */
};

struct input {
    const char *path; /* NULL for standard input */
    enum file_kind kind;
    enum side side;
    uint32_t argument; /* its place among the INPUTs of its side */
    int error;         /* an errno value, if it could not even be looked at */
    uint64_t size;     /* a guess */
    bool in_folder;

    /* Twins are chained in the order of their paths. All but the first are compared at first, and
     * read for good only if they differ. */
    struct input *earlier_twin;
    bool has_twins, only_compared;

    bool is_skipped; /* it was broken in an earlier attempt */
    struct outcome outcome;
};

struct inputs {
    struct input *items;
    size_t count, capacity;
    struct arena arena;
};

/* In the order of the arguments, and of the paths in each. Release it in either case. */
covtab_status inputs_find(struct inputs *inputs, const struct runtime *runtime,
                          const covtab_load_options *options);
void inputs_release(struct inputs *inputs);

static inline const char *input_name(const struct input *input)
{
    return input->path ? input->path : "(standard input)";
}

#endif
