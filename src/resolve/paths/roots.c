/* Each round unites roots into projects, and joins the best supported of those that do not overlap.
 * The next round judges the rest again, under the new paths. */
#include "resolve/paths/roots.h"

#include "base/path.h"
#include "resolve/paths/root_pairs.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ROUNDS = 16, MOST_MESSAGES = 3 };

/* What a root is to its project. A project is led by its root that sorts first. */
struct member {
    const struct root *root;
    struct member *leader, *next;
    size_t agreeing_files; /* of a leader: the most in any of its pairs */
    bool joined;
};

/* The values in `claims`. */
enum { CLAIMED = 1, ABOVE_CLAIMED = 2 };

struct round {
    struct root_pairs pairs;
    struct member *members; /* by root */
    struct dictionary claims;
    size_t doubts, joins;
    struct slice doubtful[MOST_MESSAGES][2];
};

static struct member *leader_of(struct member *member)
{
    while (member->leader != member)
        member = member->leader = member->leader->leader;
    return member;
}

static void note_doubt(struct round *round, const struct root *a, const struct root *b)
{
    if (round->doubts < MOST_MESSAGES) {
        round->doubtful[round->doubts][0] = a->path;
        round->doubtful[round->doubts][1] = b->path;
    }
    round->doubts++;
}

static covtab_status unite_roots(struct round *round)
{
    for (size_t i = 0; i < round->pairs.pairs.count; i++) {
        struct root_pair pair = round->pairs.pairs.items[i];
        struct member *first = &round->members[pair.roots[0]],
                      *second = &round->members[pair.roots[1]];
        struct member *a = leader_of(first), *b = leader_of(second);
        enum likeness likeness = UNRELATED;
        size_t files;
        if (a != b)
            TRY(root_pair_judge(&round->pairs, pair, &likeness, &files));
        if (likeness == LIKELY_ONE_PROJECT)
            note_doubt(round, first->root, second->root);
        if (likeness != ONE_PROJECT)
            continue;
        a->leader = b->leader = slice_compare(a->root->path, b->root->path) < 0 ? a : b;
        a->leader->agreeing_files = larger(files, larger(a->agreeing_files, b->agreeing_files));
    }
    for (size_t i = round->pairs.roots.count; i-- > 0;) {
        struct member *member = &round->members[i], *leader = leader_of(member);
        if (member != leader) {
            member->next = leader->next;
            leader->next = member;
        }
    }
    return COVTAB_OK;
}

/* Steps up to the folder that a root or a path lies in, unless it is at the top. */
static bool climb(struct slice *path)
{
    size_t length = path->length;
    *path = path_folder(*path);
    return path->length < length;
}

static bool overlaps_claim(const struct round *round, const struct member *member)
{
    for (; member; member = member->next) {
        struct slice path = member->root->path;
        if (dictionary_find(&round->claims, path))
            return true;
        while (climb(&path)) {
            const struct dictionary_entry *claim = dictionary_find(&round->claims, path);
            if (claim && (claim->value & CLAIMED))
                return true;
        }
    }
    return false;
}

static bool claim(struct round *round, const struct member *member)
{
    for (; member; member = member->next) {
        struct slice path = member->root->path;
        uint64_t mark = CLAIMED;
        do {
            struct dictionary_entry *entry = dictionary_add(&round->claims, path);
            if (!entry)
                return false;
            entry->value |= mark;
            mark = ABOVE_CLAIMED;
        } while (climb(&path));
    }
    return true;
}

/* One root may agree with two that are side by side. `root_of` has a zeroed place for each report.
 */
static bool has_conflict(const struct member *leader, const struct root **root_of)
{
    bool conflict = false;
    unsigned rooted_sides = 0;
    for (const struct member *member = leader; member; member = member->next) {
        conflict |= (rooted_sides & member->root->rooted_sides) != 0;
        rooted_sides |= member->root->rooted_sides;
        for (size_t i = 0; i < member->root->holdings.count; i++) {
            const struct root **other = &root_of[member->root->holdings.items[i].report];
            conflict = conflict || (*other && roots_side_by_side(*other, member->root));
            *other = member->root;
        }
    }
    for (const struct member *member = leader; member; member = member->next) {
        for (size_t i = 0; i < member->root->holdings.count; i++)
            root_of[member->root->holdings.items[i].report] = NULL;
    }
    return conflict;
}

static int best_supported_first(const void *first, const void *second)
{
    const struct member *a = *(const struct member *const *)first,
                        *b = *(const struct member *const *)second;
    if (a->agreeing_files != b->agreeing_files)
        return a->agreeing_files > b->agreeing_files ? -1 : 1;
    return slice_compare(a->root->path, b->root->path);
}

static struct slice shown(struct slice root)
{
    return root.length > 0 ? root : SLICE(".");
}

static void tell_of_join(const struct runtime *runtime, const struct member *leader, size_t *joins)
{
    size_t more = 0;
    for (const struct member *member = leader->next->next; member; member = member->next)
        more++;
    char others[48] = "";
    if (more > 0)
        snprintf(others, sizeof others, " and %zu more root%s", more, plural(more));
    if (++*joins <= MOST_MESSAGES)
        runtime_say(runtime, COVTAB_NOTE,
                    "paths under %.*s%s are merged into %.*s, since they are checkouts of one "
                    "project; --exact-paths keeps them apart",
                    EXCERPT_ARGS(leader->next->root->path), others,
                    EXCERPT_ARGS(shown(leader->root->path)));
}

static covtab_status choose_projects(struct round *round, size_t *joins)
{
    const struct model *model = round->pairs.model;
    const covtab_allocator *allocator = model->runtime->allocator;
    struct member **leaders = memory_allocate(allocator, round->pairs.roots.count, sizeof *leaders);
    const struct root **root_of =
        memory_allocate_zeroed(allocator, model->runs.count, sizeof *root_of);
    bool fits = leaders && root_of;
    size_t count = 0;
    for (size_t i = 0; fits && i < round->pairs.roots.count; i++) {
        if (round->members[i].leader == &round->members[i] && round->members[i].next)
            leaders[count++] = &round->members[i];
    }
    if (count > 1)
        qsort(leaders, count, sizeof *leaders, best_supported_first);
    for (size_t i = 0; fits && i < count; i++) {
        if (overlaps_claim(round, leaders[i]))
            continue;
        fits = claim(round, leaders[i]);
        leaders[i]->joined = !has_conflict(leaders[i], root_of);
        if (leaders[i]->joined)
            tell_of_join(model->runtime, leaders[i], joins);
        else
            note_doubt(round, leaders[i]->root, leaders[i]->next->root);
        round->joins += leaders[i]->joined;
    }
    memory_release(allocator, leaders);
    memory_release(allocator, root_of);
    return memory_status(fits);
}

static covtab_status move_to_leading_root(struct round *round, struct source *source)
{
    struct root_pairs *pairs = &round->pairs;
    for (struct slice folder = source->path; climb(&folder);) {
        const struct dictionary_entry *entry = dictionary_find(&pairs->root_numbers, folder);
        const struct member *leader =
            entry ? leader_of(&round->members[dictionary_number(&pairs->root_numbers, entry)])
                  : NULL;
        if (!leader || !leader->joined)
            continue;
        path_take_folder(&source->path, folder);
        path_join(&pairs->path, leader->root->path, source->path);
        source->path = buffer_slice(&pairs->path);
        return memory_status(!pairs->path.failed &&
                             arena_keep(&pairs->model->arena, &source->path));
    }
    return COVTAB_OK;
}

static void warn_of_doubts(const struct runtime *runtime, const struct round *round)
{
    for (size_t i = 0; i < smaller(round->doubts, MOST_MESSAGES); i++) {
        struct slice a = round->doubtful[i][0], b = round->doubtful[i][1];
        runtime_say(runtime, COVTAB_WARNING,
                    "%.*s and %.*s may be checkouts of one project, but that is not certain, so "
                    "they stay apart; to merge them, add%s%.*s --strip-prefix %.*s",
                    EXCERPT_ARGS(shown(a)), EXCERPT_ARGS(b), a.length ? " --strip-prefix " : "",
                    EXCERPT_ARGS(a), EXCERPT_ARGS(b));
    }
    if (round->doubts > MOST_MESSAGES)
        runtime_say(runtime, COVTAB_WARNING, "the same holds for %zu more pair%s of roots",
                    round->doubts - MOST_MESSAGES, plural(round->doubts - MOST_MESSAGES));
}

static covtab_status play(struct round *round, struct model *model, size_t *joins)
{
    TRY(root_pairs_find(&round->pairs, model));
    round->members = memory_allocate(model->runtime->allocator, round->pairs.roots.count,
                                     sizeof *round->members);
    TRY(memory_status(round->members));
    for (size_t i = 0; i < round->pairs.roots.count; i++)
        round->members[i] =
            (struct member){.root = &round->pairs.roots.items[i], .leader = &round->members[i]};
    TRY(unite_roots(round));
    TRY(choose_projects(round, joins));
    if (round->joins == 0)
        warn_of_doubts(model->runtime, round);
    for (size_t i = 0; round->joins > 0 && i < model->sources.count; i++)
        TRY(move_to_leading_root(round, model->sources.items[i]));
    return COVTAB_OK;
}

covtab_status join_roots(struct model *model)
{
    size_t joins = 0;
    for (int rounds = 0; rounds < MOST_ROUNDS; rounds++) {
        struct round round = {.claims = dictionary_start(model->runtime)};
        covtab_status status = play(&round, model, &joins);
        root_pairs_release(&round.pairs);
        dictionary_release(&round.claims);
        memory_release(model->runtime->allocator, round.members);
        TRY(status);
        if (round.joins == 0)
            break;
        TRY(model_find_homes(model));
    }
    if (joins > MOST_MESSAGES)
        runtime_say(model->runtime, COVTAB_NOTE, "%zu more project%s had roots merged",
                    joins - MOST_MESSAGES, plural(joins - MOST_MESSAGES));
    return COVTAB_OK;
}
