/* genhtml cuts a page's path short. It joins the longer path of another report that ends with it,
 * if there is just one whose copy does not differ. */
#include "base/ending.h"
#include "resolve/paths/copies.h"
#include "resolve/paths/likeness.h"

#include <stdlib.h>

/* A path by which a copy goes: where it lies now, or as an input wrote it. */
struct name {
    struct slice path;
    struct copy *copy;
};

/* The copies that have joined one are chained to it. */
struct link {
    struct copy *target, *next;
};

struct lengthening {
    struct resolver *resolver;
    const struct copies *copies;
    ARRAY(struct name) names;
    struct link *links;
    size_t joined;
    struct slice example[2];
};

static struct link *link_of(const struct lengthening *lengthening, const struct copy *copy)
{
    return &lengthening->links[copy - lengthening->copies->items];
}

/* A short path comes before the equal path of another copy. */
static int compare_names(const void *first, const void *second)
{
    const struct name *a = first, *b = second;
    int order = path_compare_endings(a->path, b->path);
    return order ? order : (a->copy < b->copy) - (a->copy > b->copy);
}

static covtab_status list_names(struct lengthening *lengthening)
{
    const covtab_allocator *allocator = lengthening->resolver->allocator;
    for (size_t i = 0; i < lengthening->copies->count; i++) {
        struct copy *copy = &lengthening->copies->items[i];
        lengthening->links[i] = (struct link){copy, NULL};
        TRY(memory_status(
            ARRAY_PUSH(allocator, lengthening->names, (struct name){copy->place.path, copy})));
        for (size_t j = 0; j < copy->count; j++) {
            struct name name = {copy->spots[j]->source->written, copy};
            if (!slice_equal(name.path, copy->place.path))
                TRY(memory_status(ARRAY_PUSH(allocator, lengthening->names, name)));
        }
    }
    if (lengthening->names.count > 0)
        qsort(lengthening->names.items, lengthening->names.count, sizeof(struct name),
              compare_names);
    return COVTAB_OK;
}

/* What one report holds side by side is two files. */
static covtab_status may_join(const struct lengthening *lengthening, struct copy *page,
                              struct copy *target, bool *may)
{
    struct likeness likeness;
    TRY(copies_compare(lengthening->resolver, page, target, &likeness));
    *may = likeness.verdict != DIFFER;
    for (; *may && target; target = link_of(lengthening, target)->next)
        *may = target != page && !held_together(page, target);
    return COVTAB_OK;
}

static covtab_status cast_doubt(struct resolver *resolver, const struct copy *page,
                                const struct copy *first, const struct copy *second)
{
    return model_cast_doubt(resolver->model, page->spots[0]->source,
                            "genhtml has cut the path %.*s short, and it may be %.*s or %.*s. Say "
                            "which with --substitute SHORT=LONG; if neither, add --exact-paths",
                            EXCERPT_ARGS(page->place.path), EXCERPT_ARGS(copy_written(first)),
                            EXCERPT_ARGS(copy_written(second)));
}

static covtab_status lengthen(struct lengthening *lengthening, size_t index)
{
    const struct name *names = lengthening->names.items;
    struct copy *page = names[index].copy, *only = NULL;
    for (size_t i = index + 1; i < lengthening->names.count; i++) {
        struct slice path = names[i].path;
        struct copy *target = link_of(lengthening, names[i].copy)->target;
        bool may = target != only;
        if (!path_take_ending(&path, page->place.path))
            break;
        if (may)
            TRY(may_join(lengthening, page, target, &may));
        if (may && only)
            return cast_doubt(lengthening->resolver, page, only, target);
        only = may ? target : only;
    }
    if (!only)
        return COVTAB_OK;
    *link_of(lengthening, page) = (struct link){only, link_of(lengthening, only)->next};
    link_of(lengthening, only)->next = page;
    lengthening->joined++;
    lengthening->example[0] = page->place.path;
    lengthening->example[1] = copy_written(only);
    return copy_join(lengthening->resolver, page, only);
}

covtab_status join_short_paths(struct resolver *resolver, enum side side)
{
    const struct copies *copies = &resolver->copies[side];
    bool any = false;
    TRY(copies_gather(resolver, side));
    for (size_t i = 0; i < copies->count; i++)
        any |= copy_is_short(&copies->items[i]);
    if (!any)
        return COVTAB_OK;
    struct lengthening lengthening = {
        resolver, copies,
        .links = memory_allocate(resolver->allocator, copies->count, sizeof(struct link))};
    TRY(memory_status(lengthening.links));
    TRY(copies_find_holders(resolver, side));
    TRY(list_names(&lengthening));
    /* Longer paths go first, since two candidates for a shorter one may turn out to be the same. */
    for (size_t i = lengthening.names.count; i-- > 0;) {
        const struct name *name = &lengthening.names.items[i];
        if (copy_is_short(name->copy) && slice_equal(name->path, name->copy->place.path) &&
            !link_of(&lengthening, name->copy)->next)
            TRY(lengthen(&lengthening, i));
    }
    if (lengthening.joined > 0)
        runtime_say(resolver->model->runtime, COVTAB_NOTE,
                    "%zu path%s that genhtml cut short joined a longer one, such as %.*s and %.*s; "
                    "--exact-paths keeps them apart",
                    lengthening.joined, plural(lengthening.joined),
                    EXCERPT_ARGS(lengthening.example[0]), EXCERPT_ARGS(lengthening.example[1]));
    return COVTAB_OK;
}

/* What is left is the one file of the checkout that ends with it, unless that is taken. */
covtab_status place_short_paths(struct resolver *resolver, enum side side)
{
    const struct copies *copies = &resolver->copies[side];
    struct dictionary taken = dictionary_start(&resolver->runtime);
    TRY(copies_gather(resolver, side));
    for (const struct copy *copy = copies->items; copy < copies->items + copies->count; copy++) {
        const struct slice *paths;
        size_t count;
        struct place file = {.zone = FROM_TOP};
        if (!copy_is_short(copy))
            continue;
        TRY(checkout_find_endings(resolver->checkout, copy->place.path, &paths, &count));
        TRY(checkout_find_file(resolver->checkout, count == 1 ? *paths : copy->place.path,
                               &file.path));
        if (file.path.length == 0 || copies_find(copies, file))
            continue;
        struct dictionary_entry *entry = dictionary_add(&taken, file.path);
        TRY(memory_status(entry));
        if (entry->value++ == 0)
            TRY(copy_move(resolver, copy, (struct place){.zone = FROM_TOP}, file.path));
    }
    return COVTAB_OK;
}
