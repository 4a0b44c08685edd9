#include "resolve/paths/likeness.h"

#include <stdlib.h>

enum {
    NEARBY = 2,            /* compilers disagree by so many lines on where a function starts */
    COMMONPLACE_LINES = 3, /* unrelated files often have the same few lines */
    TELLING_LINES = 8      /* and hardly ever so many */
};

static size_t count_common_lines(const struct counters *a, const struct counters *b)
{
    size_t common = 0;
    for (size_t i = 0, j = 0; i < a->count && j < b->count;) {
        uint64_t first = a->items[i].place, second = b->items[j].place;
        common += first == second;
        i += first <= second;
        j += second <= first;
    }
    return common;
}

static struct likeness compare_lines(const struct counters *a, const struct counters *b)
{
    size_t fewer = smaller(a->count, b->count), common = count_common_lines(a, b);
    if (common == 0)
        return (struct likeness){.verdict = COUNTS_FOR_NOTHING};
    if (10 * common >= 9 * fewer)
        return (struct likeness){AGREE, .weight = common > COMMONPLACE_LINES ? 2 : 1};
    return (struct likeness){.verdict = 4 * (fewer - common) >= fewer ? DIFFER : UNSURE};
}

/* Both lists of lines rise. */
static bool start_nearby(const struct counter *a, const struct counter *a_end,
                         const struct counter *b, const struct counter *b_end)
{
    while (a < a_end && b < b_end) {
        if (a->item && b->item && llabs((long long)a->item - (long long)b->item) <= NEARBY)
            return true;
        ++*(a->item < b->item ? &a : &b);
    }
    return false;
}

static bool is_table(const struct sketch *sketch)
{
    return sketch->lines.count == 0 && sketch->starts.items[0].item == 0;
}

static bool has_main(const struct sketch *sketch)
{
    return counters_find(&sketch->starts, hash_bare_name(SLICE("main")));
}

/* Every program has a `main`, so that says nothing unless many lines are the very same. */
static bool main_is_all(const struct sketch *fewer, const struct sketch *more)
{
    size_t lines = fewer->lines.count;
    return fewer->names == 1 && has_main(fewer) &&
           !(lines >= TELLING_LINES && lines == more->lines.count &&
             lines == count_common_lines(&fewer->lines, &more->lines));
}

static struct likeness compare_names(const struct sketch *fewer, const struct sketch *more)
{
    const struct counter *starts = fewer->starts.items, *others = more->starts.items;
    size_t names = 0, nearby = 0;
    for (size_t at = 0, end; at < fewer->starts.count; at = end) {
        end = sketch_name_end(fewer, at);
        const struct counter *match = counters_find(&more->starts, starts[at].place);
        if (!match)
            continue;
        names++;
        nearby += start_nearby(starts + at, starts + end, match,
                               others + sketch_name_end(more, (size_t)(match - others)));
    }
    if (2 * names <= fewer->names) {
        /* Two programs may use different parts of one header. */
        bool are_parts = fewer->lines.count > 0 && more->lines.count > 0 &&
                         count_common_lines(&fewer->lines, &more->lines) == 0;
        bool may_be_excerpt = fewer->names - names == 1 && (is_table(fewer) || is_table(more)) &&
                              !(has_main(fewer) && has_main(more));
        return (struct likeness){are_parts ? COUNTS_FOR_NOTHING : DIFFER, .names_differ = true,
                                 .may_be_excerpt = may_be_excerpt};
    }
    bool agree = 2 * nearby > fewer->names;
    return (struct likeness){main_is_all(fewer, more) ? COUNTS_FOR_NOTHING
                             : agree                  ? AGREE
                                                      : UNSURE,
                             .weight = agree ? nearby : 0};
}

covtab_status copies_compare(struct resolver *resolver, struct copy *a, struct copy *b,
                             struct likeness *likeness)
{
    TRY(copy_sketch(resolver, a));
    TRY(copy_sketch(resolver, b));
    bool a_has_fewer = a->sketch->names <= b->sketch->names;
    const struct sketch *fewer = (a_has_fewer ? a : b)->sketch,
                        *more = (a_has_fewer ? b : a)->sketch;
    *likeness = fewer->names > 0 && fewer->vocabulary == more->vocabulary
                    ? compare_names(fewer, more)
                    : compare_lines(&fewer->lines, &more->lines);
    return COVTAB_OK;
}
