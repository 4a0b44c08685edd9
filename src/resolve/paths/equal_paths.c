/* Relative paths that several inputs have written alike. They are one file, unless the checkout has
 * told them apart. */
#include "base/path.h"
#include "base/sort.h"
#include "resolve/paths/copies.h"
#include "resolve/paths/likeness.h"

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
