/* A root of the baseline meets the current root with which it has most files, unless their names
 * differ. Lines are no evidence, since they move between revisions. */
#include "base/ending.h"
#include "base/path.h"
#include "resolve/paths/refusals.h"

struct meeting {
    struct resolver *resolver;
    const struct copies *baseline;
    size_t *matched_before; /* for each of its copies: how many earlier ones are current too */
    struct dictionary met[ZONES]; /* roots of the baseline */
    struct dictionary filled;     /* places to which its copies have moved */
};

static bool lies_in_met_root(const struct meeting *meeting, struct place place)
{
    do {
        if (dictionary_find(&meeting->met[place.zone], place.path))
            return true;
    } while (place_climb(&place));
    return false;
}

static size_t count_matched(const struct meeting *meeting, const struct copy *first, size_t count)
{
    const size_t *before = meeting->matched_before + (first - meeting->baseline->items);
    return before[count] - before[0];
}

/* Where the sides have as many files in common as they are, the roots are folders of one project,
 * and code has moved from one to the other. Two jobs' folders only share a cache. */
static bool is_moved_code(const struct meeting *meeting, const struct evidence *evidence)
{
    struct place a = evidence->ranges[0].folder, b = evidence->ranges[1].folder;
    struct place outer = {path_common_folder(a.path, b.path), a.zone};
    bool are_checkouts = a.zone != b.zone ||
                         (a.zone == ABSOLUTE &&
                          (path_is_root(outer.path) || path_equal_but_for_numbers(a.path, b.path)));
    struct range round = copies_below(meeting->baseline, are_checkouts ? b : outer);
    return count_matched(meeting, round.first, round.count) >= evidence->common;
}

/* Two files of the baseline never become one, so its totals stay as they are. */
static covtab_status move_root(struct meeting *meeting, struct range old, struct place root)
{
    struct resolver *resolver = meeting->resolver;
    for (const struct copy *copy = old.first; copy < old.first + old.count; copy++) {
        if (count_matched(meeting, copy, 1) > 0 || lies_in_met_root(meeting, copy->place))
            continue;
        path_join(&resolver->scratch, root.path, range_path_of(old, copy));
        TRY(buffer_status(&resolver->scratch));
        struct place place = {buffer_slice(&resolver->scratch), root.zone};
        struct dictionary_entry *filled =
            dictionary_add_pair(&meeting->filled, KEY_OF(place.zone), place.path);
        TRY(memory_status(filled));
        if (filled->value++ == 0 && !copies_find(meeting->baseline, place))
            TRY(copy_move(resolver, copy, root, range_path_of(old, copy)));
    }
    return memory_status(dictionary_add(&meeting->met[old.folder.zone], old.folder.path));
}

covtab_status meet_baseline(struct resolver *resolver)
{
    struct pairs pairs = {0};
    TRY(copies_gather(resolver, CURRENT));
    TRY(copies_gather(resolver, BASELINE));
    TRY(find_pairs_across(resolver, &pairs));
    if (pairs.count == 0)
        return COVTAB_OK;
    const struct copies *current = &resolver->copies[CURRENT],
                        *baseline = &resolver->copies[BASELINE];
    struct dictionary empty = dictionary_start(&resolver->runtime);
    struct meeting meeting = {
        resolver,
        baseline,
        memory_allocate_zeroed(resolver->allocator, baseline->count + 1, sizeof(size_t)),
        {empty, empty, empty},
        empty};
    TRY(memory_status(meeting.matched_before));
    for (size_t i = 0; i < baseline->count; i++)
        meeting.matched_before[i + 1] =
            meeting.matched_before[i] + (copies_find(current, baseline->items[i].place) != NULL);

    bool has_told = false;
    for (size_t i = 0; i < pairs.count; i++) {
        const struct pair *pair = &pairs.items[i];
        struct evidence evidence;
        if (lies_in_met_root(&meeting, pair->roots[1]))
            continue;
        TRY(weigh_roots(resolver, copies_below(current, pair->roots[0]),
                        copies_below(baseline, pair->roots[1]), &evidence));
        if (2 * evidence.differing_in_names > evidence.common || is_moved_code(&meeting, &evidence))
            continue;
        if (!has_told)
            tell_of_met_roots(resolver, &evidence);
        has_told = true;
        TRY(move_root(&meeting, evidence.ranges[1], pair->roots[0]));
    }
    return COVTAB_OK;
}
