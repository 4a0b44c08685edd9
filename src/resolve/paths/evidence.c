#include "resolve/paths/evidence.h"

#include "base/ending.h"
#include "base/path.h"
#include "resolve/paths/likeness.h"

covtab_status evidence_add(struct resolver *resolver, struct evidence *evidence, struct copy *a,
                           struct copy *b)
{
    struct likeness likeness;
    TRY(copies_compare(resolver, a, b, &likeness));
    evidence->common++;
    evidence->counting += likeness.verdict != COUNTS_FOR_NOTHING;
    evidence->agreeing += likeness.verdict == AGREE;
    evidence->differing += likeness.verdict == DIFFER;
    evidence->differing_in_names += likeness.names_differ;
    evidence->weight += likeness.weight;
    const struct copy **example = likeness.verdict == DIFFER ? evidence->unlike : evidence->alike;
    if (!example[0] && likeness.verdict != COUNTS_FOR_NOTHING) {
        example[0] = a;
        example[1] = b;
    }
    return COVTAB_OK;
}

bool overlap_next(struct overlap *overlap)
{
    size_t few = overlap->ranges[1].count < overlap->ranges[0].count;
    struct range *range = &overlap->ranges[few];
    while (range->count > 0) {
        struct copy *copy = overlap->copies[few] = range->first++;
        range->count--;
        overlap->copies[!few] = range_take(&overlap->ranges[!few], range_path_of(*range, copy));
        if (overlap->copies[!few])
            return true;
    }
    return false;
}

covtab_status weigh_roots(struct resolver *resolver, struct range a, struct range b,
                          struct evidence *evidence)
{
    *evidence = (struct evidence){.ranges = {a, b}};
    for (struct overlap overlap = {.ranges = {a, b}}; overlap_next(&overlap);)
        TRY(evidence_add(resolver, evidence, overlap.copies[0], overlap.copies[1]));
    return COVTAB_OK;
}

/* Is a folder a third root like one of the two? A shard may have no file in common with them, and
 * then only its name tells. */
static covtab_status is_third_root(struct inquiry *inquiry, const struct evidence *evidence,
                                   struct place folder, bool *is_third)
{
    struct resolver *resolver = inquiry->resolver;
    struct range range = copies_below(&resolver->copies[inquiry->side], folder);
    for (size_t i = 0; !*is_third && i < 2; i++) {
        *is_third = path_equal_but_for_numbers(folder.path, evidence->ranges[i].folder.path);
        for (struct overlap overlap = {.ranges = {range, evidence->ranges[i]}};
             !*is_third && overlap_next(&overlap);) {
            struct likeness likeness;
            TRY(copies_compare(resolver, overlap.copies[0], overlap.copies[1], &likeness));
            *is_third = likeness.verdict == AGREE || likeness.verdict == UNSURE;
        }
    }
    return COVTAB_OK;
}

/* A witness lies below `outer`, but in neither root, nor in a third. */
static covtab_status is_witness(struct inquiry *inquiry, const struct evidence *evidence,
                                struct place outer, const struct copy *copy, bool *witness)
{
    struct place a = evidence->ranges[0].folder, b = evidence->ranges[1].folder;
    bool is_in_root = !place_contains(outer, copy->place);
    for (struct place folder = copy->place;
         !is_in_root && place_climb(&folder) && folder.path.length > outer.path.length;) {
        is_in_root = joins_have_made_one(&inquiry->joins, folder, a) ||
                     joins_have_made_one(&inquiry->joins, folder, b);
    }
    for (struct place folder = copy->place;
         !is_in_root && place_climb(&folder) && folder.path.length > outer.path.length;) {
        if (!place_contains(folder, a) && !place_contains(folder, b))
            TRY(is_third_root(inquiry, evidence, folder, &is_in_root));
    }
    *witness = !is_in_root;
    if (*witness)
        inquiry->witness = copy;
    return COVTAB_OK;
}

/* Marks the runs that hold a file under both roots, and gives their traits. */
static bool mark_holders(struct inquiry *inquiry, const struct evidence *evidence, unsigned *traits)
{
    bool any = false;
    inquiry->mark++;
    for (struct overlap overlap = {.ranges = {evidence->ranges[0], evidence->ranges[1]}};
         overlap_next(&overlap);) {
        uint32_t run;
        for (struct common_holders common = {overlap.copies[0]->holders,
                                             overlap.copies[1]->holders};
             holders_next(&common, &run);) {
            inquiry->marks[run] = inquiry->mark;
            *traits |= inquiry->resolver->model->runs.items[run].traits;
            any = true;
        }
    }
    return any;
}

static bool has_marked_holder(const struct inquiry *inquiry, const struct copy *copy)
{
    for (size_t i = 0; i < copy->holders.count; i++) {
        if (inquiry->marks[copy->holders.runs[i]] == inquiry->mark)
            return true;
    }
    return false;
}

covtab_status input_shows_parts(struct inquiry *inquiry, const struct evidence *evidence,
                                bool *shows)
{
    struct resolver *resolver = inquiry->resolver;
    struct place a = evidence->ranges[0].folder, b = evidence->ranges[1].folder;
    unsigned traits = 0;
    *shows = false;
    TRY(copies_find_holders(resolver, inquiry->side));
    if (!mark_holders(inquiry, evidence, &traits))
        return COVTAB_OK;
    *shows = (traits & TRAIT_ONE_CHECKOUT) || place_contains(a, b) || place_contains(b, a) ||
             !(path_is_absolute(copy_written(evidence->alike[0])) ||
               path_is_absolute(copy_written(evidence->alike[1])));
    struct place outer = {path_common_folder(a.path, b.path), a.zone};
    if (*shows || a.zone != b.zone || (a.zone == ABSOLUTE && path_is_root(outer.path)))
        return COVTAB_OK;
    if (inquiry->witness && has_marked_holder(inquiry, inquiry->witness))
        TRY(is_witness(inquiry, evidence, outer, inquiry->witness, shows));
    struct range range = copies_below(&resolver->copies[inquiry->side], outer);
    for (size_t i = 0; !*shows && i < range.count; i++) {
        if (has_marked_holder(inquiry, range.first + i))
            TRY(is_witness(inquiry, evidence, outer, range.first + i, shows));
    }
    return COVTAB_OK;
}

covtab_status join_shows_parts(struct inquiry *inquiry, const struct evidence *evidence,
                               const struct pair *join, bool *shows)
{
    const struct copies *copies = &inquiry->resolver->copies[inquiry->side];
    struct overlap overlap = {
        .ranges = {copies_below(copies, join->roots[0]), copies_below(copies, join->roots[1])}};
    struct range other = overlap.ranges[1];
    const struct copy *last = inquiry->witness;
    *shows = evidence->differing > 0;
    if (!*shows && last && place_contains(join->roots[0], last->place) &&
        range_take(&other, range_path_of(overlap.ranges[0], last)))
        TRY(is_witness(inquiry, evidence, join->roots[0], last, shows));
    while (!*shows && overlap_next(&overlap))
        TRY(is_witness(inquiry, evidence, join->roots[0], overlap.copies[0], shows));
    return COVTAB_OK;
}
