#include "resolve/functions/sourceless.h"

#include "base/group.h"
#include "resolve/functions/identity.h"

#define SEVERAL UINT32_MAX

/* The functions of one name that have a source. For each side: 0 if there is none, the index of the
 * only one plus 1, or SEVERAL. */
struct candidates {
    uint32_t on[SIDES];
};

struct joiner {
    struct model *model;
    uint32_t *firsts;           /* for each function, the first of its name */
    struct candidates *by_name; /* at that first one */
    ARRAY(uint32_t) rows;       /* the functions without a source */
    atomic_size_t joined;
};

static uint32_t name_hash(const void *model, size_t item)
{
    return ((const struct model *)model)->functions.items[item]->name_hash;
}

static bool find_candidates(struct joiner *joiner)
{
    const struct model *model = joiner->model;
    uint32_t no_source = model->homes.items[0]->number;
    for (uint32_t i = 0; i < model->functions.count; i++) {
        const struct function *function = function_ahead(&model->functions, i);
        uint32_t *known = joiner->by_name[joiner->firsts[i]].on;
        for (enum side side = CURRENT; function->source != no_source && side < SIDES; side++) {
            if (function_is_on(function, side))
                known[side] = known[side] ? SEVERAL : i + 1;
        }
        if (function->source == no_source &&
            !ARRAY_PUSH(model->runtime->allocator, joiner->rows, i))
            return false;
    }
    return true;
}

static enum side own_side(const struct function *row)
{
    return function_is_on(row, CURRENT) ? CURRENT : BASELINE;
}

/* A row looks at the other side only if its own has none, so a baseline sways no total. */
static struct function *target_of(const struct joiner *joiner, uint32_t row)
{
    struct function **functions = joiner->model->functions.items;
    const uint32_t *known = joiner->by_name[joiner->firsts[row]].on;
    enum side side = own_side(functions[row]);
    uint32_t found = known[side] ? known[side] : known[!side];
    return found == 0 || found == SEVERAL ? NULL : functions[found - 1];
}

/* Gives the flags of the two. */
static unsigned join_row(struct function *row, struct function *target)
{
    row->source = target->source;
    if (function_is_preferred(row, target))
        function_absorb(row, target, ADD_HITS);
    else
        function_absorb(target, row, ADD_HITS);
    return row->flags | target->flags;
}

/* No two rows have one name, so threads never meet at a function. */
static covtab_status join_rows(void *context, size_t start, size_t end)
{
    enum { AHEAD = 12 };
    struct joiner *joiner = context;
    struct function **functions = joiner->model->functions.items;
    const uint32_t *rows = joiner->rows.items;
    size_t joined = 0;
    unsigned flags = 0;
    for (size_t i = start; i < end; i++) {
        if (i + AHEAD < end) {
            function_fetch_whole(functions[rows[i + AHEAD]]);
            function_fetch_whole(functions[joiner->firsts[rows[i + AHEAD]]]);
        }
        struct function *target = target_of(joiner, rows[i]);
        flags |= target ? join_row(functions[rows[i]], target) : 0;
        joined += target != NULL;
    }
    joiner->joined += joined;
    __atomic_fetch_or(&joiner->model->function_flags, flags, __ATOMIC_RELAXED);
    return COVTAB_OK;
}

/* The first name in byte order that several sources have, or none. */
static struct slice find_doubtful_name(const struct joiner *joiner)
{
    struct slice first = {0};
    for (size_t i = 0; i < joiner->rows.count; i++) {
        const uint32_t *known = joiner->by_name[joiner->firsts[joiner->rows.items[i]]].on;
        if (known[CURRENT] != SEVERAL && known[BASELINE] != SEVERAL)
            continue;
        const struct function *row = joiner->model->functions.items[joiner->rows.items[i]];
        if (known[own_side(row)] == SEVERAL &&
            (first.length == 0 || slice_compare(function_name(row), first) < 0))
            first = function_name(row);
    }
    return first;
}

static covtab_status join(struct joiner *joiner)
{
    struct model *model = joiner->model;
    TRY(memory_status(joiner->firsts && joiner->by_name && find_candidates(joiner)));
    struct slice doubtful = find_doubtful_name(joiner);
    runtime_run_ranges(model->runtime, joiner->rows.count, QUICK_ITEMS, join_rows, joiner);
    model_sweep_functions(model);

    size_t joined = joiner->joined;
    if (joined > 0)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "%zu function%s without a source joined the only source that has the name; "
                    "--exact-paths keeps them apart",
                    joined, plural(joined));
    if (doubtful.length == 0)
        return COVTAB_OK;
    return model_cast_doubt(model, model->homes.items[0],
                            "a row without a source names '%.*s', which several sources have. Pass "
                            "a report that names the source, or add --exact-paths to count the row "
                            "as one more function",
                            EXCERPT_ARGS(doubtful));
}

covtab_status join_sourceless_functions(struct model *model)
{
    if (model->homes.count < 2 || model->homes.items[0]->path.length > 0)
        return COVTAB_OK;
    const covtab_allocator *allocator = model->runtime->allocator;
    struct grouping grouping = {model->functions.count, name_hash, have_same_name, model};
    struct joiner joiner = {.model = model, .firsts = group_equal_items(model->runtime, &grouping)};
    joiner.by_name = memory_allocate_zeroed(allocator, grouping.count, sizeof *joiner.by_name);
    covtab_status status = join(&joiner);
    memory_release(allocator, joiner.firsts);
    memory_release(allocator, joiner.by_name);
    memory_release(allocator, joiner.rows.items);
    return status;
}
