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

covtab_status leaders_add(struct leaders *leaders, struct sink *sink, struct slice name,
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
    *kept = (struct candidate){name, hits, hits, false, false};
    leaders->count = (size_t)(kept - leaders->candidates) + (hits > 0);
    leaders->totals.rows++;
    leaders->totals.hit_rows += hits > 0;
    if (leaders->totals.may_have_aliases)
        TRY(count_uncalled(leaders, name, hits));
    return hits == 0 ? pass_on(leaders, sink, name, hits) : COVTAB_OK;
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
