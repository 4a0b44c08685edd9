/* genhtml 2 takes the functions that start on one line for one. It refuses a tracefile if they end
 * on several lines, or if one that was never called holds a line that ran. */
#include "report/end_lines.h"

#include "analysis/totals.h"

/* The last line of a lambda that was never called may hold its caller's code. */
static uint32_t end_before_hits(const struct counters *lines, struct line_range range)
{
    enum { FARTHEST = 1000 }; /* lines to look at, so that nested functions cost no more */
    size_t start = counters_search(lines, counter_place((uint64_t)range.first + 1, 0));
    size_t end = smaller(lines->count, start + FARTHEST);
    for (size_t i = start; i < end && counter_line(&lines->items[i]) <= range.last; i++) {
        if (lines->items[i].count > 0)
            return counter_line(&lines->items[i]) - 1;
    }
    return range.last;
}

uint32_t shared_end_line(const struct sheet *sheet, const struct source_functions *functions,
                         size_t row)
{
    const struct source *home = model_source_of(sheet->model, sheet_function(sheet, row))->home;
    struct line_range range = {function_line(sheet_function(sheet, row)), 0};
    bool is_called = false;
    while (row > functions->first && function_line(sheet_function(sheet, row - 1)) == range.first)
        row--;
    for (; row < functions->first + functions->count; row++) {
        const struct function *function = sheet_function(sheet, row);
        if (function_line(function) != range.first)
            break;
        range.last = (uint32_t)larger(range.last, function->end_line);
        is_called |= function->hits[CURRENT] > 0;
    }
    return !is_called && (home->traits & TRAIT_UNFILTERED)
               ? end_before_hits(source_counters(home, LINE_COUNTERS), range)
               : range.last;
}
