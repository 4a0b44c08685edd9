#include "read/lcov/runs.h"

#include "base/wide.h"
#include "read/syntax/shortcut.h"

/* DA:<line>,<count>    BRDA:<line>,[e]<block>,<branch>,<count or -> */
ALWAYS_INLINE bool fits_record(const char **at, bool is_branch, struct counter *counter)
{
    uint32_t line, block = 0, branch = 0, marks = MARK_REACHABLE;
    uint64_t count = 0;
    if (!fits_place(at, is_branch ? "BRDA:" : "DA:", &line))
        return false;
    if (is_branch) {
        if (!fits_text(at, ","))
            return false;
        marks |= fits_text(at, "e") ? MARK_EXCEPTION : 0;
        if (!fits_place(at, "", &block) || !fits_place(at, ",", &branch))
            return false;
    }
    if (fits_count(at, ",", &count))
        marks |= is_branch ? MARK_EVALUATED : 0;
    else if (!is_branch || (*at)[-1] != ',' || !fits_text(at, "-"))
        return false;
    *counter = (struct counter){counter_place(line, block), branch, marks, count};
    return fits_line_end(at);
}

ALWAYS_INLINE size_t read_narrow_run(bool is_branch, size_t most, struct slice *text,
                                     struct counters *list)
{
    const char *at = text->bytes, *end = slice_end(*text);
    struct counter *first = list->items + list->count, *next = first;
    const struct counter *last = first + smaller(most, list->capacity - list->count);
    for (const char *rest = at; next < last && fits_record(&rest, is_branch, next) && rest <= end;
         at = rest)
        next++;
    *text = slice_between(at, end);
    counters_extend(list, (size_t)(next - first), next - first == 1);
    return (size_t)(next - first);
}

static size_t read_run(struct reader *reader, struct record_start *start, enum counter_kind kind,
                       struct slice *text)
{
    struct counters *list = &reader->sink->section.counters[kind];
    size_t most = SIZE_MAX;
#ifdef WIDE
    if (reader->sink->runtime->has_wide_vectors) {
        size_t count = read_wide_run(start, kind, text, reader->sink);
        if (count > 0)
            return count;
        most = start->length > 0 ? 1 : SIZE_MAX; /* the last of its start */
    }
#else
    (void)start;
#endif
    return kind == BRANCH_COUNTERS ? read_narrow_run(true, most, text, list)
                                   : read_narrow_run(false, most, text, list);
}

void read_plain_counters(struct reader *reader, struct run_memory memories[2], struct slice *text)
{
    enum { LONGEST_PAUSE = 64 };
    for (size_t count = 1; count > 0; reader->line += count) {
        bool is_branch = slice_starts_with(*text, SLICE("BRDA:"));
        enum counter_kind kind = is_branch ? BRANCH_COUNTERS : LINE_COUNTERS;
        const struct counters *list = &reader->sink->section.counters[kind];
        struct run_memory *memory = &memories[is_branch];
        if ((!is_branch && !slice_starts_with(*text, SLICE("DA:"))) ||
            list->count == list->capacity)
            return;
        if (memory->pause > 0) {
            memory->pause--;
            return;
        }
        count = read_run(reader, &memory->start, kind, text);
        memory->pause = count > 0 ? 0 : memory->next_pause;
        memory->next_pause = count > 0 ? 0 : smaller(2 * memory->next_pause + 1, LONGEST_PAUSE);
    }
}
