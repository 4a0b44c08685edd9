#include "read/table/leaders.h"

static inline covtab_status pass_on(const struct leaders *leaders, struct sink *sink,
                                    struct slice name, uint64_t hits)
{
    return sink_row(sink, (struct row){name, hits, leaders->source, 0, 0});
}

/* A leader without hits changes no sum. It matters only to the comparison with the header. */
static covtab_status count_uncalled(struct leaders *leaders, struct slice name, uint64_t hits)
{
    size_t known = leaders->uncalled.entries.count;
    if (hits > 0) {
        if (known > 0)
            dictionary_release(&leaders->uncalled);
        return COVTAB_OK;
    }
    TRY(memory_status(dictionary_add(&leaders->uncalled, name) != NULL));
    leaders->totals.rows -= leaders->uncalled.entries.count == known;
    return COVTAB_OK;
}

/* Lets those go that this row, which follows them, settles. */
static covtab_status judge_candidates(struct leaders *leaders, struct sink *sink, struct slice name,
                                      uint64_t hits)
{
    struct candidate *kept = leaders->candidates, *end = kept + leaders->count;
    for (struct candidate *candidate = kept; candidate < end; candidate++) {
        if (hits > candidate->unexplained) {
            TRY(pass_on(leaders, sink, candidate->name, candidate->hits));
            continue;
        }
        uint64_t unexplained = candidate->unexplained - hits;
        bool has_namesake = candidate->has_namesake || slice_equal(candidate->name, name);
        if (has_namesake && candidate->has_member && unexplained == 0) {
            leaders->totals.rows--;
            leaders->totals.hit_rows--;
            continue;
        }
        *kept++ =
            (struct candidate){candidate->name, candidate->hits, unexplained, true, has_namesake};
    }
    leaders->count = (size_t)(kept - leaders->candidates);
    return COVTAB_OK;
}

/* Most rows are plainly no leader: they have no hits, or the next two have more together. */
static inline bool may_lead(const struct row *rows, size_t at, size_t end)
{
    return rows[at].hits > 0 &&
           (at + 2 >= end || rows[at + 1].hits + rows[at + 2].hits <= rows[at].hits);
}

/* Gives the first row that may be a leader, or is near the end. */
static size_t pass_functions(struct leaders *leaders, struct row *rows, size_t at, size_t end)
{
    const uint32_t source = leaders->source;
    uint64_t hit_rows = 0;
    for (; at + 2 < end && !may_lead(rows, at, end); at++) {
        rows[at].source = source;
        hit_rows += rows[at].hits > 0;
    }
    leaders->totals.hit_rows += hit_rows;
    return at;
}

covtab_status leaders_take(struct leaders *leaders, struct sink *sink, size_t start, size_t end)
{
    size_t removed = 0;
    leaders->totals.rows += end - start;
    for (size_t at = start; at < end; at++) {
        if (leaders->count == 0 && !leaders->totals.may_have_aliases)
            at = pass_functions(leaders, sink->rows.items, at, end);
        struct row row = sink->rows.items[at];
        TRY(judge_candidates(leaders, sink, row.name, row.hits));
        if (leaders->totals.may_have_aliases)
            TRY(count_uncalled(leaders, row.name, row.hits));
        struct row *rows = sink->rows.items;
        rows[at].source = leaders->source;
        leaders->totals.hit_rows += row.hits > 0;
        if (may_lead(rows, at, end)) {
            leaders->candidates[leaders->count++] =
                (struct candidate){row.name, row.hits, row.hits, false, false};
            rows[at] = rows[start + removed++];
        }
    }
    sink_drop_rows(sink, start, removed);
    return COVTAB_OK;
}

covtab_status leaders_end_table(struct leaders *leaders, struct sink *sink)
{
    dictionary_release(&leaders->uncalled);
    while (leaders->count > 0) {
        const struct candidate *candidate = &leaders->candidates[--leaders->count];
        TRY(pass_on(leaders, sink, candidate->name, candidate->hits));
    }
    return COVTAB_OK;
}

void leaders_hold(const struct leaders *leaders, struct reader *reader)
{
    for (size_t i = 0; i < leaders->count; i++)
        reader_hold(reader, leaders->candidates[i].name);
}

void leaders_resume(struct leaders *leaders, struct reader *reader)
{
    for (size_t i = 0; i < leaders->count; i++)
        reader_resume(reader, &leaders->candidates[i].name);
}
