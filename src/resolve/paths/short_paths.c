#include "resolve/paths/short_paths.h"

#include "base/path.h"
#include "resolve/paths/holders.h"

#include <stdlib.h>

/* Homes are named by rank. */
struct ending {
    size_t length;
    uint32_t short_home, long_home;
};

/* The homes that have joined one are chained to it. */
struct link {
    uint32_t target, next;
};

struct joiner {
    struct model *model;
    struct holders holders;
    ARRAY(struct ending) endings;
    struct link *links;
};

#define NO_HOME UINT32_MAX

static bool find_endings_of(struct joiner *joiner, struct slice path, uint32_t rank)
{
    const struct model *model = joiner->model;
    for (struct cut cut = {.after = path};
         (cut = slice_cut(cut.after, '/')).found && cut.after.length;) {
        size_t found = model_search_homes(model, cut.after);
        if (found < model->homes.count && found != rank &&
            !joiner->holders.origins[found].has_full_path &&
            slice_equal(model->homes.items[found]->path, cut.after) &&
            !ARRAY_PUSH(model->runtime->allocator, joiner->endings,
                        (struct ending){cut.after.length, (uint32_t)found, rank}))
            return false;
    }
    return true;
}

/* A page was cut from a path as it was before roots were joined, so that is tried too. */
static bool find_endings(struct joiner *joiner)
{
    const struct model *model = joiner->model;
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        if (source->home && (!find_endings_of(joiner, source->path, source->rank) ||
                             (source->path.bytes != source->written.bytes &&
                              !find_endings_of(joiner, source->written, source->rank))))
            return false;
    }
    return true;
}

static int longest_first(const void *first, const void *second)
{
    const struct ending *a = first, *b = second;
    if (a->length != b->length)
        return a->length > b->length ? -1 : 1;
    return (a->short_home > b->short_home) - (a->short_home < b->short_home);
}

static bool is_held_with(const struct joiner *joiner, uint32_t home, uint32_t target)
{
    for (; target != NO_HOME; target = joiner->links[target].next) {
        if (held_together(&joiner->holders, home, target))
            return true;
    }
    return false;
}

/* Takes all the endings of one short path. */
static bool join_only_candidate(struct joiner *joiner, const struct ending *endings, size_t count)
{
    uint32_t home = endings[0].short_home, only = NO_HOME;
    for (size_t i = 0; i < count; i++) {
        uint32_t target = joiner->links[endings[i].long_home].target;
        if (target == only || is_held_with(joiner, home, target))
            continue;
        if (only != NO_HOME)
            return false;
        only = target;
    }
    if (only == NO_HOME || joiner->links[home].next != NO_HOME)
        return false;
    joiner->links[home] = (struct link){only, joiner->links[only].next};
    joiner->links[only].next = home;
    return true;
}

/* Longer paths go first, since two candidates for a shorter one may turn out to be the same. */
static covtab_status join_endings(struct joiner *joiner)
{
    struct model *model = joiner->model;
    struct ending *endings = joiner->endings.items;
    size_t count = joiner->endings.count, joined = 0;
    uint32_t example = 0;
    for (uint32_t rank = 0; rank < model->homes.count; rank++)
        joiner->links[rank] = (struct link){rank, NO_HOME};
    qsort(endings, count, sizeof *endings, longest_first);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && endings[end].short_home == endings[start].short_home)
            end++;
        if (join_only_candidate(joiner, endings + start, end - start) && joined++ == 0)
            example = endings[start].short_home;
    }
    if (joined == 0)
        return COVTAB_OK;
    runtime_say(model->runtime, COVTAB_NOTE,
                "%zu path%s that genhtml cut short joined a longer one, such as %.*s and %.*s; "
                "--exact-paths keeps them apart",
                joined, plural(joined), EXCERPT_ARGS(model->homes.items[example]->path),
                EXCERPT_ARGS(model->homes.items[joiner->links[example].target]->path));
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i];
        if (source->home)
            source->path = model->homes.items[joiner->links[source->rank].target]->path;
    }
    return model_find_homes(model);
}

covtab_status join_short_paths(struct model *model)
{
    bool any_short = false;
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        any_short |= (source->traits & TRAIT_SHORT_PATHS) && !path_is_absolute(source->path);
    }
    if (!any_short)
        return COVTAB_OK;

    const covtab_allocator *allocator = model->runtime->allocator;
    struct joiner joiner = {
        model, .links = memory_allocate(allocator, model->homes.count, sizeof(struct link))};
    covtab_status status = holders_find(model, &joiner.holders);
    if (status == COVTAB_OK)
        status = memory_status(joiner.links && find_endings(&joiner));
    if (status == COVTAB_OK && joiner.endings.count > 0)
        status = join_endings(&joiner);
    holders_release(model, &joiner.holders);
    memory_release(allocator, joiner.endings.items);
    memory_release(allocator, joiner.links);
    return status;
}
