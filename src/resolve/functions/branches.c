#include "resolve/functions/branches.h"

#include "base/count.h"
#include "base/order.h"

/* The branches that some runs gave a line, in the order of their keys. */
struct numbering {
    struct counter *branches;
    size_t count;
};

/* Why the branches taken on a line may be more than are counted. */
enum cause { MISFIT, ONLY_COUNTED, CAUSES };

struct doubts {
    uint64_t lines[CAUSES]; /* the first such line of a source, plus 1; or 0 */
};

struct branching {
    const struct model *model;
    uint32_t *label_numbers;
    struct doubts *doubts; /* for each home */
};

static int compare_keys(const struct counter *a, const struct counter *b)
{
    return a->place != b->place ? order_of_numbers(a->place, b->place)
                                : order_of_numbers(a->item, b->item);
}

static int by_numbering_then_key(const void *first, const void *second)
{
    uint32_t a = counter_numbering(first), b = counter_numbering(second);
    return a != b ? order_of_numbers(a, b) : compare_keys(first, second);
}

/* The most branches come first, and then the smallest keys. */
static int widest_first(const void *first, const void *second)
{
    const struct numbering *a = first, *b = second;
    int order = order_of_numbers(b->count, a->count);
    for (size_t i = 0; order == 0 && i < a->count; i++)
        order = compare_keys(&a->branches[i], &b->branches[i]);
    return order;
}

static bool lies_within(struct numbering inner, struct numbering outer)
{
    size_t found = 0;
    for (size_t i = 0; i < outer.count && found < inner.count; i++)
        found += compare_keys(&inner.branches[found], &outer.branches[i]) == 0;
    return found == inner.count;
}

static void add_within(struct numbering inner, struct numbering outer)
{
    struct counter *at = outer.branches;
    for (const struct counter *branch = inner.branches; branch < inner.branches + inner.count;
         branch++) {
        while (compare_keys(branch, at) != 0)
            at++;
        at->count = count_add(at->count, branch->count);
        at->marks |= branch->marks & ((1U << MARK_BITS) - 1);
    }
}

/* Leaves those that lie within no other, with the counts of the rest. Returns how many. */
static size_t unite_numberings(struct numbering *numberings, size_t count)
{
    size_t kept = 0;
    qsort(numberings, count, sizeof *numberings, widest_first);
    for (size_t i = 0; i < count; i++) {
        bool is_inner = false;
        for (size_t outer = 0; outer < kept; outer++) {
            if (lies_within(numberings[i], numberings[outer])) {
                add_within(numberings[i], numberings[outer]);
                is_inner = true;
            }
        }
        if (!is_inner)
            numberings[kept++] = numberings[i];
    }
    return kept;
}

/* `numberings` has room for as many as the line has counters. */
static struct numbering choose_numbering(struct numbering line, struct numbering *numberings,
                                         bool *is_misfit)
{
    size_t count = 0;
    qsort(line.branches, line.count, sizeof *line.branches, by_numbering_then_key);
    for (struct counter *branch = line.branches; branch < line.branches + line.count; branch++) {
        if (count == 0 || counter_numbering(branch) != counter_numbering(branch - 1))
            numberings[count++] = (struct numbering){branch, 0};
        numberings[count - 1].count++;
    }
    count = unite_numberings(numberings, count);
    *is_misfit = count > 1;
    struct numbering best = numberings[0];
    for (size_t i = 1; i < count; i++) {
        if (counters_figure(numberings[i].branches, numberings[i].count).hit >
            counters_figure(best.branches, best.count).hit)
            best = numberings[i];
    }
    return best;
}

/* Has any line several numberings, or branches that were merely counted? Nearly none has. */
static bool needs_a_look(const struct counters *branches)
{
    bool any = false;
    for (size_t i = 1; i < branches->count; i++) {
        const struct counter *a = &branches->items[i - 1], *b = a + 1;
        bool is_odd = counter_numbering(a) != counter_numbering(b);
        is_odd |= counter_group(a) == COUNTED_BLOCK;
        any |= is_odd & (counter_line(a) == counter_line(b));
    }
    return any;
}

/* Two runs that each took 1 of 2 may have taken the same branch or not. */
static bool may_have_taken_more(struct numbering line)
{
    return counter_group(line.branches) == COUNTED_BLOCK && line.branches[0].count > 1 &&
           line.branches[line.count - 1].count == 0;
}

static void note_doubt(struct doubts *doubts, enum cause cause, struct numbering line)
{
    if (doubts->lines[cause] == 0)
        doubts->lines[cause] = (uint64_t)counter_line(line.branches) + 1;
}

static covtab_status resolve_lines(const covtab_allocator *allocator, struct counters *branches,
                                   struct doubts *doubts)
{
    ARRAY(struct numbering) numberings = {0};
    size_t kept = 0, start = 0;
    for (size_t end; start < branches->count; start = end) {
        end = counters_line_end(branches, start);
        struct numbering line = {branches->items + start, end - start};
        bool is_mixed = false, is_misfit = false;
        for (size_t i = 1; i < line.count; i++)
            is_mixed |= counter_numbering(&line.branches[i]) != counter_numbering(line.branches);
        if (is_mixed && !ARRAY_RESERVE(allocator, numberings, line.count))
            break;
        if (is_mixed)
            line = choose_numbering(line, numberings.items, &is_misfit);
        if (is_misfit)
            note_doubt(doubts, MISFIT, line);
        if (may_have_taken_more(line))
            note_doubt(doubts, ONLY_COUNTED, line);
        memmove(branches->items + kept, line.branches, line.count * sizeof *line.branches);
        kept += line.count;
    }
    memory_release(allocator, numberings.items);
    TRY(memory_status(start == branches->count));
    branches->count = branches->settled = kept;
    return COVTAB_OK;
}

static covtab_status resolve_coverage(const struct branching *branching, struct coverage *coverage,
                                      struct doubts *doubts)
{
    const covtab_allocator *allocator = branching->model->runtime->allocator;
    struct counters *branches = &coverage->counters[BRANCH_COUNTERS];
    if (branching->model->labels.entries.count > 0)
        coverage_renumber_labels(coverage, branching->label_numbers);
    TRY(memory_status(coverage_settle(allocator, coverage)));
    return needs_a_look(branches) ? resolve_lines(allocator, branches, doubts) : COVTAB_OK;
}

static covtab_status resolve_homes(void *context, size_t start, size_t end)
{
    const struct branching *branching = context;
    for (size_t rank = start; rank < end; rank++) {
        const struct source *home = branching->model->homes.items[rank];
        for (enum side side = CURRENT; side < SIDES; side++) {
            struct doubts untold = {{0}};
            if (home->coverage[side])
                TRY(resolve_coverage(branching, home->coverage[side],
                                     home->excluded ? &untold : &branching->doubts[rank]));
        }
    }
    return COVTAB_OK;
}

static covtab_status resolve_portions(void *context, size_t start, size_t end)
{
    const struct branching *branching = context;
    for (size_t i = start; i < end; i++) {
        const struct argument *argument = &branching->model->arguments.items[i];
        for (size_t j = 0; j < argument->portions.count; j++)
            TRY(resolve_coverage(branching, &argument->portions.items[j]->coverage,
                                 &(struct doubts){{0}}));
    }
    return COVTAB_OK;
}

static void tell_of_doubts(const struct branching *branching, enum cause cause)
{
    static const char *const causes[CAUSES] = {
        [MISFIT] = "inputs number them differently, so only the best covered numbering of such a "
                   "line counts",
        [ONLY_COUNTED] = "reports say how many were taken and not which, so the best run counts; "
                         "the tool's own merge, or its LCOV, is exact"};
    const struct model *model = branching->model;
    size_t count = 0, first = 0;
    uint64_t first_line = 0;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        uint64_t line = branching->doubts[rank].lines[cause];
        if (line > 0 && count++ == 0) {
            first = rank;
            first_line = line - 1;
        }
    }
    if (count > 0)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "the branches taken are a lower bound in %zu source%s, such as %.*s:%llu: %s",
                    count, plural(count), EXCERPT_ARGS(model->homes.items[first]->path),
                    (unsigned long long)first_line, causes[cause]);
}

static covtab_status resolve_all(struct branching *branching)
{
    const struct model *model = branching->model;
    TRY(memory_status(branching->label_numbers && branching->doubts));
    TRY(runtime_run_ranges(model->runtime, model->homes.count, HOMES_WORTH_A_THREAD, resolve_homes,
                           branching));
    TRY(runtime_run_ranges(model->runtime, model->arguments.count, 1, resolve_portions, branching));
    for (enum cause cause = MISFIT; cause < CAUSES; cause++)
        tell_of_doubts(branching, cause);
    return COVTAB_OK;
}

covtab_status resolve_branches(struct model *model)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    struct branching branching = {
        model, model_sort_labels(model),
        memory_allocate_zeroed(allocator, model->homes.count, sizeof(struct doubts))};
    covtab_status status = resolve_all(&branching);
    memory_release(allocator, branching.label_numbers);
    memory_release(allocator, branching.doubts);
    return status;
}
