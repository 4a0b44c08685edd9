#include "analysis/lines.h"

#include "analysis/totals.h"

static uint32_t line_at(const struct counters *list, size_t index)
{
    return index < list->count ? counter_line(&list->items[index]) : UINT32_MAX;
}

bool continues_stretch(const struct source *source, size_t index)
{
    const struct counter *lines = source_counters(source, LINE_COUNTERS)->items;
    if (index == 0 || lines[index - 1].count > 0 || lines[index].count > 0)
        return false;
    const struct counters *all = &source->change.all_lines;
    return all->count == 0 || line_at(all, counters_search(all, lines[index - 1].place + 1)) >=
                                  counter_line(&lines[index]);
}

/* Branches on a line without a count belong to the statement above. If that never ran, it is what
 * needs the test. */
static enum line_status status_of(const struct line *line, bool follows_miss)
{
    bool lacks_branch = line->branches_hit < line->branches_total;
    if (line->has_hits)
        return line->hits == 0 ? LINE_MISSED : lacks_branch ? LINE_PARTIAL : LINE_HIT;
    return lacks_branch && (line->branches_hit > 0 || !follows_miss) ? LINE_PARTIAL
                                                                     : LINE_UNMEASURED;
}

covtab_status list_lines(const covtab_allocator *allocator, const struct source *source,
                         struct lines *lines)
{
    const struct counters *counts = source_counters(source, LINE_COUNTERS),
                          *branches = source_counters(source, BRANCH_COUNTERS);
    lines->count = 0;
    for (size_t count = 0, branch = 0; count < counts->count || branch < branches->count;) {
        struct line line = {
            .number = (uint32_t)smaller(line_at(counts, count), line_at(branches, branch))};
        if (line_at(branches, branch) == line.number) {
            size_t end = counters_line_end(branches, branch);
            struct figure taken = counters_figure(branches->items + branch, end - branch);
            line.branches_hit = (uint32_t)taken.hit;
            line.branches_total = (uint32_t)taken.total;
            branch = end;
        }
        if (line_at(counts, count) == line.number) {
            line.has_hits = true;
            line.continues = continues_stretch(source, count);
            line.hits = counts->items[count++].count;
        }
        line.status = (uint8_t)status_of(&line, count > 0 && counts->items[count - 1].count == 0);
        if (line.status != LINE_UNMEASURED)
            TRY(memory_status(ARRAY_PUSH(allocator, *lines, line)));
    }
    return COVTAB_OK;
}
