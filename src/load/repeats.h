/* Is a run there a second time? Tools write one in several orders, formats and stages, and reading
 * them all would multiply its counts. */
#ifndef COVTAB_LOAD_REPEATS_H
#define COVTAB_LOAD_REPEATS_H

#include "load/hold.h"
#include "load/inputs.h"

/* What the earlier rounds have read. It does not change during a round. */
struct repeats {
    const struct runtime *runtime;
    const struct inputs *inputs;
    struct dictionary folders; /* those of rivals that hold a report */
    struct dictionary runs;    /* by folder and digest: the order of an input */
    struct dictionary raw;     /* by search and file name: the last of `raw_sources`, plus 1 */
    ARRAY(struct raw_source) raw_sources;
};

struct repeats repeats_start(const struct runtime *runtime, const struct inputs *inputs);
void repeats_release(struct repeats *repeats);

/* Takes in what a round has read. */
covtab_status repeats_learn(struct repeats *repeats, struct model *model, uint32_t round);

/* Can the input lose to a richer format in its folder? */
static inline bool is_rival(const struct input *input, const struct format *format)
{
    return input->rivals && (format->traits & TRAIT_OWN_NAMES) && !(format->traits & TRAIT_BUILD);
}

/* Must the input be held until it can be judged? */
bool may_be_repeat(const struct repeats *repeats, const struct input *input);

/* Judges an input that is wholly in the hold, with its further pages. The sink gets the note. */
covtab_status judge_repeat(const struct repeats *repeats, struct input *input,
                           const struct hold *hold, struct sink *sink, bool *is_repeat);

#endif
