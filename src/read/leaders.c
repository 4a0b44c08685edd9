#include "read/leaders.h"

static covtab_status pass_on(struct sink *sink, const struct candidate *candidate, uint32_t source)
{
    return sink_add_row(sink, &sink->rows,
                        (struct row){candidate->name, candidate->hits, source, 0});
}

/* A leader without hits changes no sum. It matters only to the comparison with the header. */
static covtab_status count_uncalled(struct leaders *leaders, struct row row,
                                    struct table_totals *totals)
{
    size_t known = leaders->uncalled.entries.count;
    if (row.hits > 0) {
        if (known > 0)
            dictionary_release(&leaders->uncalled);
        return COVTAB_OK;
    }
    TRY(memory_status(dictionary_add(&leaders->uncalled, row.name) != NULL));
    totals->rows -= leaders->uncalled.entries.count == known;
    return COVTAB_OK;
}

covtab_status leaders_add(struct leaders *leaders, struct sink *sink, struct row row,
                          struct table_totals *totals)
{
    size_t kept = 0;
    for (size_t i = 0; i < leaders->count; i++) {
        struct candidate *candidate = &leaders->candidates[i];
        if (row.hits > candidate->unexplained) {
            TRY(pass_on(sink, candidate, row.source));
            continue;
        }
        candidate->unexplained -= row.hits;
        candidate->has_namesake |= slice_equal(candidate->name, row.name);
        if (candidate->has_namesake && candidate->has_member && candidate->unexplained == 0) {
            totals->rows--;
            totals->hit_rows--;
            continue;
        }
        candidate->has_member = true;
        leaders->candidates[kept++] = *candidate;
    }
    leaders->count = kept;
    totals->rows++;
    totals->hit_rows += row.hits > 0;
    if (totals->may_have_aliases)
        TRY(count_uncalled(leaders, row, totals));
    if (row.hits == 0)
        return sink_add_row(sink, &sink->rows, row);
    leaders->candidates[leaders->count++] =
        (struct candidate){row.name, row.hits, row.hits, false, false};
    return COVTAB_OK;
}

covtab_status leaders_end_table(struct leaders *leaders, struct sink *sink, uint32_t source)
{
    dictionary_release(&leaders->uncalled);
    while (leaders->count > 0)
        TRY(pass_on(sink, &leaders->candidates[--leaders->count], source));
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
