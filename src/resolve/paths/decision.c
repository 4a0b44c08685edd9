/* Content judges the paths that the checkout has not placed. Two roots are
 *
 *   apart        if their common files say nothing or mostly differ, or if a join or one input
 *                shows them to be parts of one project;
 *   one project  if they lie far apart, and their common files agree and are many;
 *   refused      otherwise. Reports cannot tell /ci/job-1 and /ci/job-2 from /repo/client and
 *                /repo/server. */
#include "resolve/paths/evidence.h"
#include "resolve/paths/refusals.h"
#include "resolve/paths/siblings.h"

enum decision { APART, ONE_PROJECT, REFUSED };

static bool common_files_convince(const struct evidence *evidence)
{
    return evidence->agreeing == evidence->counting && evidence->weight > 1 &&
           2 * evidence->common >= smaller(evidence->ranges[0].count, evidence->ranges[1].count);
}

/* Where some pages end longer paths, their site is a part of that project. Another of its pages
 * then lies beside those, not far away: it may be of the next board's folder. */
static bool may_lie_nearby(const struct inquiry *inquiry, const struct evidence *evidence)
{
    return inquiry->has_cut_pages &&
           (copy_is_short(evidence->alike[0]) || copy_is_short(evidence->alike[1]));
}

static covtab_status decide(struct inquiry *inquiry, const struct pair *pair,
                            const struct evidence *evidence, enum decision *decision)
{
    const struct pair *join = joins_find_round(&inquiry->joins, pair);
    bool apart = evidence->counting == 0 || most_files_differ(evidence);
    if (!apart && join)
        TRY(join_shows_parts(inquiry, evidence, join, &apart));
    if (!apart)
        TRY(input_shows_parts(inquiry, evidence, &apart));

    bool one_project = !join && lie_far_apart(inquiry->resolver, pair->roots[0], pair->roots[1]) &&
                       common_files_convince(evidence) && !may_lie_nearby(inquiry, evidence);
    *decision = apart ? APART : one_project ? ONE_PROJECT : REFUSED;
    return COVTAB_OK;
}

/* Nor may content join what the checkout has left alone, if it is another part of the project. */
static covtab_status check_join(struct resolver *resolver, const struct evidence *evidence)
{
    const struct range *ranges = evidence->ranges;
    bool is_first_placed = ranges[0].folder.zone == FROM_TOP;
    if (is_first_placed == (ranges[1].folder.zone == FROM_TOP))
        return COVTAB_OK;
    return check_root_against_siblings(resolver, ranges[is_first_placed], evidence->common,
                                       &resolver->roots);
}

static covtab_status weigh_pair(struct inquiry *inquiry, const struct pair *pair,
                                struct evidence *evidence)
{
    const struct copies *copies = &inquiry->resolver->copies[inquiry->side];
    return weigh_roots(inquiry->resolver, copies_below(copies, pair->roots[0]),
                       copies_below(copies, pair->roots[1]), evidence);
}

/* Two roots below one folder must not become one through a third either. */
static covtab_status conclude(struct inquiry *inquiry, const struct pairs *pairs,
                              const struct evidence *first, size_t joined)
{
    struct pair neighbours;
    struct evidence evidence;
    bool found;
    TRY(joins_find_neighbours(&inquiry->joins, &neighbours, &found));
    if (found) {
        /* The checkout is sure of its own folders, so there the doubt is in the third. */
        bool are_sure =
            neighbours.roots[0].zone == FROM_TOP && neighbours.roots[1].zone == FROM_TOP;
        TRY(weigh_pair(inquiry,
                       are_sure ? joins_find_round(&inquiry->joins, &neighbours) : &neighbours,
                       &evidence));
        return refuse_roots(inquiry->resolver, &evidence, pairs);
    }
    tell_of_joined_roots(inquiry->resolver, first, joined - 1);
    TRY(joins_apply(&inquiry->joins));
    return join_letter_cases(inquiry->resolver, inquiry->side);
}

covtab_status decide_roots(struct resolver *resolver, enum side side)
{
    struct pairs pairs = {0};
    TRY(copies_gather(resolver, side));
    TRY(find_pairs_within(resolver, side, &pairs));
    if (pairs.count == 0)
        return COVTAB_OK;
    struct inquiry inquiry = {
        resolver, side, pairs.has_cut_pages, .joins = {.resolver = resolver, .side = side},
        .marks = memory_allocate_zeroed(resolver->allocator, resolver->model->runs.count,
                                        sizeof(size_t))};
    TRY(memory_status(inquiry.marks));
    TRY(note_top_folders(resolver, side));

    struct evidence first, evidence;
    size_t joined = 0;
    for (size_t i = 0; i < pairs.count; i++) {
        const struct pair *pair = &pairs.items[i];
        enum decision decision;
        if (joins_have_made_one(&inquiry.joins, pair->roots[0], pair->roots[1]))
            continue;
        TRY(weigh_pair(&inquiry, pair, &evidence));
        TRY(decide(&inquiry, pair, &evidence, &decision));
        if (decision == REFUSED)
            return refuse_roots(resolver, &evidence, &pairs);
        if (decision == APART)
            continue;
        TRY(check_join(resolver, &evidence));
        TRY(joins_add(&inquiry.joins, pair));
        if (joined++ == 0)
            first = evidence;
    }
    return joined > 0 ? conclude(&inquiry, &pairs, &first, joined) : COVTAB_OK;
}
