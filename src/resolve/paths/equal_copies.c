/* Where only an equal relative path makes the copies of several runs one file, they must not
 * differ. Nor must those within a pile of reports. */
#include "base/path.h"
#include "resolve/paths/equal_pages.h"
#include "resolve/paths/likeness.h"
#include "resolve/paths/refusals.h"

/* What one run has in one place, which may be spread over several sources. */
struct version {
    const struct run *run;
    struct spots spots;
    struct copy copy;
};

struct versions {
    ARRAY(struct version) list;
    const struct run *last_run;
};

/* A pile gets one base, though each of its reports had its own. */
static covtab_status doubt_piled_files(struct resolver *resolver, const struct spots *spots)
{
    for (size_t i = 0; i < spots->count; i++) {
        struct spot *spot = spots->items[i];
        const struct slice *files;
        size_t count = 0;
        if (spot->is_file && spot->has_namesake && (spot->source->traits & TRAIT_PILED))
            TRY(checkout_find_endings(resolver->checkout, spot_written(spot), &files, &count));
        spot->is_assumed |= count > 1;
    }
    return COVTAB_OK;
}

static bool is_judged(const struct spot *spot, enum side side)
{
    const struct source *source = spot->source;
    return spot->copy[side]->count > 1 && (!spot->is_file || spot->is_assumed) &&
           !path_is_absolute(source->written) && !source->is_rewritten && !source->is_rooted &&
           !(source->traits & TRAIT_IMPORT_PATHS);
}

static struct spot *judged_spot(const struct resolver *resolver, const struct run *run,
                                size_t index)
{
    struct spot *spot = resolver->spot_of[run->sources.items[index]];
    return spot && is_judged(spot, run->side) ? spot : NULL;
}

/* Each source of a pile is a version of its own. */
static covtab_status add_piled_versions(struct resolver *resolver, const struct run *run,
                                        struct versions *by_copy, const struct run **last_runs)
{
    const struct copy *copies = resolver->copies[run->side].items;
    for (size_t i = 0; i < run->sources.count; i++) {
        struct spot *spot = judged_spot(resolver, run, i);
        if (!spot || last_runs[spot->source->number] || !(spot->source->traits & TRAIT_PILED))
            continue;
        last_runs[spot->source->number] = run;
        struct version version = {.run = run};
        TRY(memory_status(ARRAY_PUSH(resolver->allocator, version.spots, spot) &&
                          ARRAY_PUSH(resolver->allocator,
                                     by_copy[spot->copy[run->side] - copies].list, version)));
    }
    return COVTAB_OK;
}

/* Only a run that brings a new source makes a new version, so there are no more than sources.
 * `last_runs` has for each source the last run that has put it into a version. */
static covtab_status add_versions(struct resolver *resolver, const struct run *run,
                                  struct versions *by_copy, const struct run **last_runs)
{
    const struct copy *copies = resolver->copies[run->side].items;
    if (run->traits & TRAIT_PILED)
        TRY(add_piled_versions(resolver, run, by_copy, last_runs));
    for (size_t i = 0; i < run->sources.count; i++) {
        const struct spot *spot = judged_spot(resolver, run, i);
        struct versions *versions = spot ? &by_copy[spot->copy[run->side] - copies] : NULL;
        if (!spot || last_runs[spot->source->number] || versions->last_run == run)
            continue;
        versions->last_run = run;
        TRY(memory_status(
            ARRAY_PUSH(resolver->allocator, versions->list, (struct version){.run = run})));
    }
    for (size_t i = 0; i < run->sources.count; i++) {
        struct spot *spot = judged_spot(resolver, run, i);
        struct versions *versions = spot ? &by_copy[spot->copy[run->side] - copies] : NULL;
        if (!spot || last_runs[spot->source->number] == run || versions->last_run != run)
            continue;
        last_runs[spot->source->number] = run;
        struct version *version = &versions->list.items[versions->list.count - 1];
        TRY(memory_status(ARRAY_PUSH(resolver->allocator, version->spots, spot)));
    }
    return COVTAB_OK;
}

/* On a tie the input's name decides, so that the order of the inputs does not. */
static bool is_fuller(const struct version *a, const struct version *b)
{
    const struct sketch *first = a->copy.sketch, *second = b->copy.sketch;
    if (first->names != second->names)
        return first->names > second->names;
    if (first->lines.count != second->lines.count)
        return first->lines.count > second->lines.count;
    return slice_compare(a->run->input, b->run->input) < 0;
}

/* Each is compared with the fullest. Two that fit into that are parts of it, even if unlike. */
static covtab_status compare_versions(struct resolver *resolver, const struct copy *copy,
                                      struct version *versions, size_t count)
{
    struct version *fullest = versions;
    for (struct version *version = versions; version < versions + count; version++) {
        version->copy = (struct copy){copy->place, version->spots.items, version->spots.count,
                                      .side = copy->side};
        TRY(copy_sketch(resolver, &version->copy));
        fullest = is_fuller(version, fullest) ? version : fullest;
    }
    for (struct version *version = versions; version < versions + count; version++) {
        struct likeness likeness;
        TRY(copies_compare(resolver, &version->copy, &fullest->copy, &likeness));
        if (likeness.verdict != DIFFER || likeness.may_be_excerpt)
            continue;
        if (copy_has_trait(&version->copy, TRAIT_SHORT_PATHS) &&
            copy_has_trait(&fullest->copy, TRAIT_SHORT_PATHS))
            TRY(doubt_page(resolver, version->spots.items[0]->source));
        else
            return refuse_equal_path(resolver, spot_written(version->spots.items[0]),
                                     (const struct run *[]){fullest->run, version->run},
                                     likeness.names_differ);
    }
    return COVTAB_OK;
}

covtab_status compare_equal_copies(struct resolver *resolver, enum side side)
{
    const struct model *model = resolver->model;
    const struct copies *copies = &resolver->copies[side];
    bool any = false;
    TRY(copies_gather(resolver, side));
    TRY(doubt_piled_files(resolver, &copies->spots));
    for (size_t i = 0; i < copies->spots.count; i++)
        any |= is_judged(copies->spots.items[i], side);
    if (!any)
        return COVTAB_OK;
    struct versions *by_copy =
        memory_allocate_zeroed(resolver->allocator, copies->count, sizeof *by_copy);
    const struct run **last_runs =
        memory_allocate_zeroed(resolver->allocator, model->sources.count, sizeof *last_runs);
    TRY(memory_status(by_copy && last_runs));
    for (size_t i = 0; i < model->runs.count; i++) {
        if (model->runs.items[i].side == side)
            TRY(add_versions(resolver, &model->runs.items[i], by_copy, last_runs));
    }
    size_t compared = 0;
    for (size_t i = 0; i < copies->count; i++)
        compared += by_copy[i].list.count > 1;
    if (4 * compared > copies->count) /* then few of the sketches are drawn in vain */
        TRY(sketch_namesakes(resolver));
    for (size_t i = 0; i < copies->count; i++) {
        if (by_copy[i].list.count > 1)
            TRY(compare_versions(resolver, &copies->items[i], by_copy[i].list.items,
                                 by_copy[i].list.count));
    }
    return COVTAB_OK;
}
