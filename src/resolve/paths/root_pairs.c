#include "resolve/paths/root_pairs.h"

#include "base/path.h"
#include "base/sort.h"

#include <stdlib.h>

/* Sorted backwards, paths with long common endings are neighbours. Trying only so many keeps
 * thousands of index.js from costing millions of pairs; projects still link up through others. */
enum { NEIGHBOURS = 8 };

struct tally {
    size_t files, files_with_content;
    size_t agreeing, evidence;
    size_t alike, names;
};

struct backwards {
    struct slice text;
    uint32_t rank;
};

static struct slice text_of(const void *backwards)
{
    return ((const struct backwards *)backwards)->text;
}

/* A page's path is under no known root: its start is missing. */
static bool is_under(const struct root_pairs *pairs, size_t rank, struct slice root,
                     struct slice *rest)
{
    *rest = pairs->model->homes.items[rank]->path;
    return rest->length > 0 && path_take_folder(rest, root) &&
           (root.length > 0 || pairs->holders.origins[rank].has_full_path);
}

static bool number_root(struct root_pairs *pairs, struct slice path, uint32_t *number)
{
    const struct dictionary_entry *entry = dictionary_add(&pairs->root_numbers, path);
    if (!entry)
        return false;
    *number = dictionary_number(&pairs->root_numbers, entry);
    return *number < pairs->roots.count ||
           ARRAY_PUSH(pairs->model->runtime->allocator, pairs->roots,
                      (struct root){.path = entry->text});
}

/* The roots are what precedes the longest common ending. */
static bool propose(struct root_pairs *pairs, struct dictionary *proposed, size_t rank,
                    size_t other_rank)
{
    struct slice a = pairs->model->homes.items[rank]->path,
                 b = pairs->model->homes.items[other_rank]->path, rest;
    while (path_name(a).length > 0 && slice_equal(path_name(a), path_name(b))) {
        a = path_folder(a);
        b = path_folder(b);
    }
    if (!is_under(pairs, rank, a, &rest) || !is_under(pairs, other_rank, b, &rest))
        return true;
    struct root_pair pair;
    bool in_order = slice_compare(a, b) < 0;
    if (!number_root(pairs, a, &pair.roots[!in_order]) ||
        !number_root(pairs, b, &pair.roots[in_order]) || !dictionary_add(proposed, KEY_OF(pair)))
        return false;
    return proposed->entries.count == pairs->pairs.count ||
           ARRAY_PUSH(pairs->model->runtime->allocator, pairs->pairs, pair);
}

static struct backwards **sort_backwards(const struct model *model, struct arena *arena)
{
    struct backwards **sorted = arena_allocate(arena, model->homes.count * sizeof *sorted);
    for (uint32_t rank = 0; sorted && rank < model->homes.count; rank++) {
        struct slice path = model->homes.items[rank]->path;
        sorted[rank] = arena_allocate(arena, sizeof **sorted + path.length + 1);
        if (!sorted[rank])
            return NULL;
        char *text = (char *)(sorted[rank] + 1);
        for (size_t i = 0; i < path.length; i++)
            text[i] = path.bytes[path.length - 1 - i];
        text[path.length] = '/';
        *sorted[rank] = (struct backwards){{text, path.length + 1}, rank};
    }
    struct sort_order order = {.fields = {{.text = text_of}}};
    return sorted && sort_pointers(model->runtime, sorted, model->homes.count, &order) == COVTAB_OK
               ? sorted
               : NULL;
}

static bool propose_all(struct root_pairs *pairs)
{
    const struct model *model = pairs->model;
    struct arena arena = {.allocator = model->runtime->allocator};
    struct dictionary proposed = dictionary_start(model->runtime);
    struct backwards **sorted = sort_backwards(model, &arena);
    bool fits = sorted;
    for (size_t i = 0; fits && i < model->homes.count; i++) {
        struct slice name =
            slice_head(sorted[i]->text, slice_cut(sorted[i]->text, '/').before.length + 1);
        size_t end = smaller(i + 1 + NEIGHBOURS, model->homes.count);
        for (size_t next = i + 1; fits && next < end && slice_starts_with(sorted[next]->text, name);
             next++) {
            if (!held_together(&pairs->holders, sorted[i]->rank, sorted[next]->rank))
                fits = propose(pairs, &proposed, sorted[i]->rank, sorted[next]->rank);
        }
    }
    dictionary_release(&proposed);
    arena_release(&arena);
    return fits;
}

covtab_status root_pairs_find(struct root_pairs *pairs, struct model *model)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    *pairs = (struct root_pairs){.model = model,
                                 .copies.model = model,
                                 .root_numbers = dictionary_start(model->runtime),
                                 .path.allocator = allocator};
    TRY(holders_find(model, &pairs->holders));
    TRY(memory_status(propose_all(pairs)));
    if (pairs->pairs.count == 0)
        return COVTAB_OK;
    pairs->tallies = memory_allocate_zeroed(allocator, model->runs.count, sizeof *pairs->tallies);
    return pairs->tallies ? copies_start(&pairs->copies, model) : COVTAB_ERROR_MEMORY;
}

void root_pairs_release(struct root_pairs *pairs)
{
    const covtab_allocator *allocator = pairs->model->runtime->allocator;
    for (size_t i = 0; i < pairs->roots.count; i++)
        memory_release(allocator, pairs->roots.items[i].holdings.items);
    memory_release(allocator, pairs->roots.items);
    memory_release(allocator, pairs->pairs.items);
    memory_release(allocator, pairs->tallies);
    dictionary_release(&pairs->root_numbers);
    buffer_release(&pairs->path);
    copies_release(&pairs->copies);
    holders_release(pairs->model, &pairs->holders);
}

static int by_report(const void *first, const void *second)
{
    const struct holding *a = first, *b = second;
    return (a->report > b->report) - (a->report < b->report);
}

/* Finds the root's paths and who holds them, once. */
static covtab_status survey(struct root_pairs *pairs, struct root *root)
{
    const struct model *model = pairs->model;
    const struct holders *holders = &pairs->holders;
    if (root->home_end > 0)
        return COVTAB_OK;
    size_t rank = root->first_home = model_search_homes(model, root->path);
    for (struct slice rest;
         rank < model->homes.count && slice_starts_with(model->homes.items[rank]->path, root->path);
         rank++) {
        if (!is_under(pairs, rank, root->path, &rest))
            continue;
        root->rooted_sides |= holders->origins[rank].rooted_sides;
        for (size_t i = holders->starts[rank]; i < holders->starts[rank + 1]; i++) {
            struct tally *tally = &pairs->tallies[holders->reports[i]];
            tally->files_with_content += copy_has_content(&pairs->copies, rank);
            if (tally->files++ == 0)
                TRY(memory_status(ARRAY_PUSH(model->runtime->allocator, root->holdings,
                                             (struct holding){.report = holders->reports[i]})));
        }
    }
    root->home_end = rank;
    for (size_t i = 0; i < root->holdings.count; i++) {
        struct holding *holding = &root->holdings.items[i];
        struct tally *tally = &pairs->tallies[holding->report];
        *holding = (struct holding){holding->report, tally->files, tally->files_with_content};
        *tally = (struct tally){0};
    }
    if (root->holdings.count > 1)
        qsort(root->holdings.items, root->holdings.count, sizeof(struct holding), by_report);
    return COVTAB_OK;
}

static bool lies_in(const struct root *inner, const struct root *outer)
{
    struct slice path = inner->path;
    return path_take_folder(&path, outer->path);
}

/* If one root lies in the other, a path belongs to the inner one alone. */
bool roots_side_by_side(const struct root *a, const struct root *b)
{
    if (a->holdings.count > b->holdings.count)
        return roots_side_by_side(b, a);
    for (size_t i = 0; i < a->holdings.count; i++) {
        const struct holding *own = &a->holdings.items[i];
        const struct holding *other =
            bsearch(own, b->holdings.items, b->holdings.count, sizeof *own, by_report);
        if (other && (lies_in(a, b) ? other->files > own->files
                                    : !lies_in(b, a) || own->files > other->files))
            return true;
    }
    return false;
}

static void count_agreement(struct root_pairs *pairs, size_t rank, struct agreement agreement)
{
    for (size_t i = pairs->holders.starts[rank]; i < pairs->holders.starts[rank + 1]; i++) {
        struct tally *tally = &pairs->tallies[pairs->holders.reports[i]];
        tally->agreeing += agreement.evidence > 0;
        tally->evidence += agreement.evidence;
        tally->alike += agreement.names > 0;
        tally->names += agreement.names;
    }
}

/* Compares each file under `root` with its counterpart under `other`. */
static covtab_status compare_files(struct root_pairs *pairs, const struct root *root,
                                   const struct root *other, size_t *agreeing_files)
{
    const struct model *model = pairs->model;
    for (size_t rank = root->first_home; rank < root->home_end; rank++) {
        struct slice rest;
        if (!is_under(pairs, rank, root->path, &rest))
            continue;
        path_join(&pairs->path, other->path, rest);
        TRY(buffer_status(&pairs->path));
        size_t twin = model_search_homes(model, buffer_slice(&pairs->path));
        if (twin == model->homes.count ||
            !slice_equal(model->homes.items[twin]->path, buffer_slice(&pairs->path)) ||
            !is_under(pairs, twin, other->path, &rest))
            continue;
        struct agreement agreement;
        TRY(copies_compare(&pairs->copies, rank, twin, &agreement));
        count_agreement(pairs, rank, agreement);
        count_agreement(pairs, twin, agreement);
        *agreeing_files += agreement.evidence > 0;
    }
    return COVTAB_OK;
}

/* Asks each report under the root, and clears its tally. If half the files of any agree, so do
 * half of the smaller input's. */
static enum likeness take_verdict(struct root_pairs *pairs, const struct root *root,
                                  bool both_absolute)
{
    enum likeness likeness = UNRELATED;
    for (size_t i = 0; i < root->holdings.count; i++) {
        size_t files = root->holdings.items[i].files_with_content;
        struct tally *tally = &pairs->tallies[root->holdings.items[i].report];
        bool half_alike = tally->alike > 0 && 2 * tally->alike >= files;
        bool beyond_chance = tally->evidence > 0 || tally->names > 1 || both_absolute;
        if (tally->evidence > 1 && 2 * tally->agreeing >= files)
            likeness = ONE_PROJECT;
        else if (likeness == UNRELATED && (tally->evidence > 1 || (half_alike && beyond_chance)))
            likeness = LIKELY_ONE_PROJECT;
        *tally = (struct tally){0};
    }
    return likeness;
}

covtab_status root_pair_judge(struct root_pairs *pairs, struct root_pair pair,
                              enum likeness *likeness, size_t *agreeing_files)
{
    struct root *a = &pairs->roots.items[pair.roots[0]], *b = &pairs->roots.items[pair.roots[1]];
    TRY(survey(pairs, a));
    TRY(survey(pairs, b));
    *likeness = UNRELATED;
    *agreeing_files = 0;
    if ((a->rooted_sides & b->rooted_sides) || roots_side_by_side(a, b))
        return COVTAB_OK;
    bool a_is_smaller = a->home_end - a->first_home < b->home_end - b->first_home;
    TRY(compare_files(pairs, a_is_smaller ? a : b, a_is_smaller ? b : a, agreeing_files));
    bool absolute = path_is_absolute(a->path) && path_is_absolute(b->path);
    enum likeness by_b = take_verdict(pairs, b, absolute), by_a = take_verdict(pairs, a, absolute);
    *likeness = by_a > by_b ? by_a : by_b;
    return COVTAB_OK;
}
