#include "resolve/paths/holders.h"

/* Visits each pair of a home and a report once: to count them, or else to list them. */
static void visit_pairs(const struct model *model, struct holders *holders, uint32_t *last_report)
{
    memset(last_report, 0xff, model->homes.count * sizeof *last_report);
    for (uint32_t report = 0; report < model->runs.count; report++) {
        const struct run *holder = &model->runs.items[report];
        for (size_t i = 0; i < holder->sources.count; i++) {
            const struct source *source = model->sources.items[holder->sources.items[i]];
            if (!source->home || last_report[source->rank] == report)
                continue;
            last_report[source->rank] = report;
            if (holders->reports)
                holders->reports[holders->starts[source->rank + 1]++] = report;
            else
                holders->starts[source->rank + 2]++;
        }
    }
}

static void note_origins(const struct model *model, struct origins *origins)
{
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        for (enum side side = CURRENT; source->home && side < SIDES; side++) {
            origins[source->rank].has_full_path |= !(source->traits & TRAIT_SHORT_PATHS);
            origins[source->rank].rooted_sides |=
                (unsigned)(source->is_rooted && source->coverage[side]) << side;
        }
    }
}

covtab_status holders_find(const struct model *model, struct holders *holders)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    size_t count = model->homes.count;
    *holders = (struct holders){
        .starts = memory_allocate_zeroed(allocator, count + 2, sizeof(size_t)),
        .origins = memory_allocate_zeroed(allocator, count, sizeof(struct origins))};
    uint32_t *last_report = memory_allocate(allocator, count, sizeof *last_report);
    if (holders->starts && holders->origins && last_report) {
        visit_pairs(model, holders, last_report);
        for (size_t rank = 0; rank < count; rank++)
            holders->starts[rank + 2] += holders->starts[rank + 1];
        note_origins(model, holders->origins);

        holders->reports = memory_allocate(allocator, holders->starts[count + 1], sizeof(uint32_t));
    }
    if (holders->reports && last_report)
        visit_pairs(model, holders, last_report);
    memory_release(allocator, last_report);
    return memory_status(holders->reports);
}

void holders_release(const struct model *model, struct holders *holders)
{
    memory_release(model->runtime->allocator, holders->starts);
    memory_release(model->runtime->allocator, holders->reports);
    memory_release(model->runtime->allocator, holders->origins);
}

bool held_together(const struct holders *holders, size_t rank, size_t other_rank)
{
    size_t at = holders->starts[rank], other = holders->starts[other_rank];
    while (at < holders->starts[rank + 1] && other < holders->starts[other_rank + 1]) {
        if (holders->reports[at] == holders->reports[other])
            return true;
        ++*(holders->reports[at] < holders->reports[other] ? &at : &other);
    }
    return false;
}
