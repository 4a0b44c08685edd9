/* Relative paths that several inputs have written alike. They are one file, unless the checkout has
 * told them apart; and then their copies must not differ. */
#include "base/path.h"
#include "base/sort.h"
#include "resolve/paths/likeness.h"
#include "resolve/paths/refusals.h"

/* The place in the checkout that one side gives a path. */
struct claim_on_path {
    struct spot *spot; /* NULL if none does */
    bool is_contested;
};

static struct claim_on_path find_claim(struct spot *const *spots, size_t count, enum side side,
                                       bool only_files)
{
    struct claim_on_path claim = {0};
    for (size_t i = 0; i < count; i++) {
        struct spot *spot = spots[i];
        if (!spot_is_on(spot, side) || spot->place.zone != FROM_TOP ||
            (only_files && !spot->is_file))
            continue;
        claim.is_contested |= claim.spot && !place_equal(claim.spot->place, spot->place);
        claim.spot = spot;
    }
    return claim;
}

/* A merge of several packages' reports has paths from several bases. So where a path is no file, it
 * may be the one that another input has under that name. */
static covtab_status follow_file(struct resolver *resolver, struct spot *spot, enum side side,
                                 struct spot *file, enum side file_side)
{
    struct likeness likeness;
    TRY(copies_compare(resolver, spot->copy[side], file->copy[file_side], &likeness));
    bool is_same = side == file_side ? likeness.verdict == AGREE : !likeness.names_differ;
    return is_same ? spot_move(resolver, spot, file->place) : COVTAB_OK;
}

static covtab_status join_group(struct resolver *resolver, struct spot *const *spots, size_t count,
                                enum side side, enum side leading)
{
    struct claim_on_path any = find_claim(spots, count, leading, false);
    struct claim_on_path file = find_claim(spots, count, leading, true);
    /* Without git, the two sides may each have a tree on disk. */
    bool is_other_tree = side != leading && !resolver->is_tracked &&
                         !find_claim(spots, count, side, false).is_contested;
    bool is_assumed = false;
    for (size_t i = 0; any.spot && i < count; i++) {
        struct spot *spot = spots[i];
        bool is_placed = spot->place.zone == FROM_TOP;
        if (!spot_is_free(spot, side))
            continue;
        if (!any.is_contested && (!is_placed || is_other_tree)) {
            is_assumed = true;
            TRY(spot_move(resolver, spot, any.spot->place));
        } else if (file.spot && !file.is_contested && is_placed && !spot->is_file) {
            TRY(follow_file(resolver, spot, side, file.spot, leading));
        }
    }
    for (size_t i = 0; is_assumed && side == leading && i < count; i++)
        spots[i]->is_assumed |= spot_is_free(spots[i], side);
    return COVTAB_OK;
}

covtab_status join_equal_paths(struct resolver *resolver, enum side side)
{
    struct spots spots = {0};
    bool any_placed = false;
    for (size_t i = 0; i < resolver->spots.count; i++) {
        struct spot *spot = resolver->spots.items[i];
        if (!spot->has_namesake || path_is_absolute(spot_written(spot)))
            continue;
        any_placed |= spot->place.zone == FROM_TOP;
        TRY(memory_status(ARRAY_PUSH(resolver->allocator, spots, spot)));
    }
    if (!any_placed)
        return COVTAB_OK;
    for (enum side each = CURRENT; each <= side; each++)
        TRY(copies_gather(resolver, each));
    TRY(sort_pointers(resolver->model->runtime, spots.items, spots.count,
                      &(struct sort_order){.fields = {{.text = spot_written}}}));
    for (size_t start = 0, end = 0; start < spots.count; start = end) {
        while (end < spots.count &&
               slice_equal(spot_written(spots.items[end]), spot_written(spots.items[start])))
            end++;
        TRY(join_group(resolver, spots.items + start, end - start, side, side));
        if (side == BASELINE)
            TRY(join_group(resolver, spots.items + start, end - start, side, CURRENT));
    }
    return COVTAB_OK;
}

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

/* Only a run that brings a new source makes a new version, so there are no more than sources.
 * `last_runs` has for each source the last run that has put it into a version. */
static covtab_status add_versions(struct resolver *resolver, const struct run *run,
                                  struct versions *by_copy, const struct run **last_runs)
{
    const struct copy *copies = resolver->copies[run->side].items;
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
        if (likeness.verdict == DIFFER && !likeness.may_be_excerpt)
            return refuse_equal_path(resolver, spot_written(version->spots.items[0]),
                                     (const struct run *[]){fullest->run, version->run},
                                     likeness.names_differ);
    }
    return COVTAB_OK;
}

covtab_status check_equal_paths(struct resolver *resolver, enum side side)
{
    const struct model *model = resolver->model;
    const struct copies *copies = &resolver->copies[side];
    bool any = false;
    TRY(copies_gather(resolver, side));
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
    for (size_t i = 0; i < copies->count; i++) {
        if (by_copy[i].list.count > 1)
            TRY(compare_versions(resolver, &copies->items[i], by_copy[i].list.items,
                                 by_copy[i].list.count));
    }
    return COVTAB_OK;
}
