#include "analysis/lineup.h"

#include "base/ending.h"
#include "base/path.h"
#include "base/search.h"

#include <stdlib.h>

static int compare_sources(const void *first, const void *second)
{
    const struct source *a = *(struct source *const *)first, *b = *(struct source *const *)second;
    int order = path_compare_endings(a->from_top, b->from_top);
    return order                  ? order
           : !a->home != !b->home ? (a->home ? -1 : 1)
                                  : slice_compare(a->written, b->written);
}

covtab_status lineup_start(struct lineup *lineup, struct model *model,
                           const struct runtime *runtime)
{
    *lineup = (struct lineup){model, runtime, .path.allocator = runtime->allocator,
                              .text.allocator = runtime->allocator};
    TRY(memory_status(
        ARRAY_RESERVE(runtime->allocator, lineup->by_ending, model->sources.count + 1)));
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i];
        if (!source->coverage[CURRENT] || source->from_top.length == 0)
            continue;
        lineup->by_ending.items[lineup->by_ending.count++] = source;
        lineup->is_placed |= source->in_checkout;
    }
    qsort((void *)lineup->by_ending.items, lineup->by_ending.count, sizeof(struct source *),
          compare_sources);
    return COVTAB_OK;
}

static bool is_before_ending(const void *sources, size_t index, const void *ending)
{
    return path_compare_endings(((struct source *const *)sources)[index]->from_top,
                                *(const struct slice *)ending) < 0;
}

static bool has_ending(const void *sources, size_t index, const void *ending)
{
    struct slice path = ((struct source *const *)sources)[index]->from_top;
    return path_take_ending(&path, *(const struct slice *)ending);
}

struct namesakes lineup_find_namesakes(const struct lineup *lineup, struct slice ending)
{
    struct source **all = lineup->by_ending.items;
    size_t start = search_first(lineup->by_ending.count, is_before_ending, all, &ending);
    return (struct namesakes){all + start, search_first(lineup->by_ending.count - start, has_ending,
                                                        all + start, &ending)};
}

static struct source *find_exactly(const struct lineup *lineup, struct slice path)
{
    struct namesakes found = lineup_find_namesakes(lineup, path);
    return found.count > 0 && slice_equal(found.items[0]->from_top, path) ? found.items[0] : NULL;
}

covtab_status lineup_refuse_two(const struct lineup *lineup, struct slice path, struct slice one,
                                struct slice other)
{
    runtime_say(lineup->runtime, COVTAB_ERROR,
                "%.*s could be %.*s or %.*s; run covtab in the checkout with a patch made at its "
                "top, or make the paths equal with --strip-prefix or --substitute",
                EXCERPT_ARGS(path), EXCERPT_ARGS(one), EXCERPT_ARGS(other));
    return COVTAB_ERROR_INPUT;
}

/* Once the checkout has placed some sources, it has spoken for all of its files. And a mere name
 * such as `index.js` may well be a library's. */
static bool may_end_with(const struct lineup *lineup, const struct source *source,
                         struct slice path, bool is_file)
{
    bool has_root = path_is_absolute(source->from_top) || (source->traits & TRAIT_IMPORT_PATHS);
    return !lineup->is_placed ||
           (source->home && !source->in_checkout && has_root && !is_file && slice_has(path, '/'));
}

/* The checkout may have left a source unplaced because it could be two of its files. */
static covtab_status refuse_longer_file(const struct lineup *lineup, const struct source *source,
                                        struct slice path)
{
    for (struct slice rest = path_without_first_folder(source->from_top); rest.length > path.length;
         rest = path_without_first_folder(rest)) {
        bool found;
        TRY(checkout_has_file(lineup->model->checkout, rest, &found));
        if (found)
            return lineup_refuse_two(lineup, source->from_top, path, rest);
    }
    return COVTAB_OK;
}

/* The only source that ends with the path. One that was excluded counts only if it is alone. */
static covtab_status pair_with_longer(struct lineup *lineup, struct pairing *pairing,
                                      struct slice path)
{
    struct namesakes found = lineup_find_namesakes(lineup, path);
    struct source *only = NULL;
    bool is_file;
    TRY(checkout_has_file(lineup->model->checkout, path, &is_file));
    for (size_t i = 0; i < found.count; i++) {
        struct source *source = found.items[i];
        if (!may_end_with(lineup, source, path, is_file))
            continue;
        if (only && only->home && source->home && !slice_equal(only->from_top, source->from_top))
            return lineup_refuse_two(lineup, path, only->from_top, source->from_top);
        only = only && only->home ? only : source;
    }
    if (!only)
        return COVTAB_OK;
    pairing->source = only;
    pairing->root = only->from_top;
    pairing->is_by_ending = path_take_ending(&pairing->root, path);
    return only->home ? refuse_longer_file(lineup, only, path) : COVTAB_OK;
}

/* JaCoCo's paths and genhtml's lack their first folders, and the checkout places only those of
 * files that git tracks. */
static covtab_status pair_with_shorter(struct lineup *lineup, struct pairing *pairing)
{
    struct source *source = NULL;
    for (struct slice rest = pairing->path;
         !source && (rest = path_without_first_folder(rest)).length > 0;) {
        source = find_exactly(lineup, rest);
        if (source &&
            (source->in_checkout || !(source->traits & (TRAIT_PATH_ENDINGS | TRAIT_SHORT_PATHS))))
            source = NULL;
    }
    const struct slice *tracked = NULL;
    size_t count = 0;
    if (source && source->home)
        TRY(checkout_find_endings(lineup->model->checkout, source->from_top, &tracked, &count));
    for (size_t i = 0; i < count; i++) {
        if (!slice_equal(tracked[i], pairing->path))
            return lineup_refuse_two(lineup, source->from_top, pairing->path, tracked[i]);
    }
    pairing->source = source;
    return COVTAB_OK;
}

static covtab_status pair_as(struct lineup *lineup, struct pairing *pairing, struct slice path)
{
    if (pairing->is_located || lineup->is_placed)
        pairing->source = find_exactly(lineup, path);
    return pairing->source ? COVTAB_OK : pair_with_longer(lineup, pairing, path);
}

/* A name that was not located is read with ever more of its first folders taken for a prefix. */
static covtab_status pair(struct lineup *lineup, struct pairing *pairing)
{
    const struct patched_file *file = &pairing->file;
    if (pairing->is_located)
        TRY(pair_as(lineup, pairing, pairing->path));
    for (struct slice reading = file->path;
         !pairing->is_located && !pairing->source && reading.length >= file->shortest;
         reading = path_without_first_folder(reading))
        TRY(pair_as(lineup, pairing, reading));
    return pairing->source ? COVTAB_OK : pair_with_shorter(lineup, pairing);
}

/* If `src/a.js` shows that the project lies in /ci, then `index.js` is not /ci/src/index.js. */
static covtab_status undo_chance_pairs(const struct lineup *lineup, struct pairing *pairings,
                                       size_t count)
{
    struct dictionary roots = dictionary_start(lineup->runtime);
    for (size_t i = 0; i < count; i++) {
        if (pairings[i].is_by_ending)
            TRY(memory_status(dictionary_add(&roots, pairings[i].root)));
    }
    for (size_t i = 0; i < count; i++) {
        struct pairing *pairing = &pairings[i];
        for (struct slice root = pairing->root; pairing->source && !path_is_root(root);) {
            root = path_folder(root);
            if (dictionary_find(&roots, root) &&
                (root.length > 0 || !(pairing->source->traits & TRAIT_IMPORT_PATHS)))
                pairing->source = NULL;
        }
    }
    return COVTAB_OK;
}

static covtab_status refuse_shared_sources(const struct lineup *lineup,
                                           const struct pairing *pairings, size_t count)
{
    struct dictionary taken = dictionary_start(lineup->runtime);
    for (size_t i = 0; i < count; i++) {
        const struct source *source = pairings[i].source;
        if (!source || !source->home)
            continue;
        struct dictionary_entry *entry = dictionary_add(&taken, source->from_top);
        TRY(memory_status(entry));
        if (entry->value > 0)
            return lineup_refuse_two(lineup, source->from_top, pairings[entry->value - 1].file.path,
                                     pairings[i].file.path);
        entry->value = i + 1;
    }
    return COVTAB_OK;
}

covtab_status lineup_pair(struct lineup *lineup, struct pairing *pairings, size_t count)
{
    for (size_t i = 0; i < count; i++)
        TRY(pair(lineup, &pairings[i]));
    TRY(undo_chance_pairs(lineup, pairings, count));
    return refuse_shared_sources(lineup, pairings, count);
}

/* It shares the file's name and folder, has no folder, or lies where the build copied it. */
const struct source *lineup_find_lookalike(const struct lineup *lineup, struct slice path)
{
    enum { MOST_TRIED = 64 };
    struct slice name = path_name(path), folder = path_name(path_folder(path));
    struct namesakes found = lineup_find_namesakes(lineup, name);
    for (size_t i = 0; i < smaller(found.count, MOST_TRIED); i++) {
        const struct source *source = found.items[i];
        struct slice other = source->from_top;
        if (source->home && !source->in_checkout &&
            (other.length == name.length || (lineup->is_placed && !path_is_absolute(other)) ||
             slice_equal_caseless(path_name(path_folder(other)), folder)))
            return source;
    }
    return NULL;
}
