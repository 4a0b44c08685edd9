/* genhtml cuts a page's path short. It joins the longer path of another report that ends with it,
 * if there is just one whose copy does not differ. */
#include "base/ending.h"
#include "base/order.h"
#include "resolve/paths/copies.h"
#include "resolve/paths/likeness.h"

/* A path by which a copy goes: where it lies now, or as an input wrote it. */
struct name {
    struct slice path;
    struct copy *copy;
};

/* The copies that have joined one are chained to it. */
struct link {
    struct copy *target, *next;
    const struct name *unlike; /* a longer path that it has not joined, since their copies differ */
};

struct lengthening {
    struct resolver *resolver;
    const struct copies *copies;
    ARRAY(struct name) names;
    struct link *links;
    struct dictionary prefixes; /* that genhtml has cut from the pages that have joined */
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
        lengthening->links[i] = (struct link){.target = copy};
        TRY(memory_status(
            ARRAY_PUSH(allocator, lengthening->names, (struct name){copy->place.path, copy})));
        for (size_t j = 0; j < copy->count; j++) {
            struct name name = {copy->spots[j]->source->written, copy};
            if (!slice_equal(name.path, copy->place.path))
                TRY(memory_status(ARRAY_PUSH(allocator, lengthening->names, name)));
        }
    }
    ARRAY_ORDER(lengthening->names, compare_names);
    return COVTAB_OK;
}

/* What one report holds side by side is two files. */
static bool may_join(const struct lengthening *lengthening, const struct copy *page,
                     const struct copy *target)
{
    for (; target; target = link_of(lengthening, target)->next) {
        if (target == page || held_together(page, target))
            return false;
    }
    return true;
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

static struct slice prefix_of(const struct name *name, const struct copy *page)
{
    struct slice prefix = name->path;
    path_take_ending(&prefix, page->place.path);
    return prefix;
}

static covtab_status lengthen(struct lengthening *lengthening, const struct name *name)
{
    const struct name *end = lengthening->names.items + lengthening->names.count;
    struct copy *page = name->copy, *only = NULL;
    while (++name < end && prefix_of(name, page).length < name->path.length) {
        struct copy *target = link_of(lengthening, name->copy)->target;
        struct likeness likeness = {.verdict = AGREE};
        if (target != only && !may_join(lengthening, page, target))
            continue;
        if (target != only)
            TRY(copies_compare(lengthening->resolver, page, target, &likeness));
        if (likeness.verdict == DIFFER) {
            link_of(lengthening, page)->unlike = name;
            continue;
        }
        if (only && only != target)
            return cast_doubt(lengthening->resolver, page, only, target);
        only = target;
        TRY(memory_status(dictionary_add(&lengthening->prefixes, prefix_of(name, page))));
    }
    if (!only)
        return COVTAB_OK;
    *link_of(lengthening, page) =
        (struct link){.target = only, .next = link_of(lengthening, only)->next};
    link_of(lengthening, only)->next = page;
    lengthening->joined++;
    lengthening->example[0] = page->place.path;
    lengthening->example[1] = copy_written(only);
    return copy_join(lengthening->resolver, page, only);
}

/* A site whose pages fit a folder only in part may be of another folder with the same library. */
static covtab_status check_misfits(const struct lengthening *lengthening)
{
    for (size_t i = 0; i < lengthening->copies->count; i++) {
        const struct copy *page = &lengthening->copies->items[i];
        const struct name *unlike = lengthening->links[i].unlike;
        if (unlike && dictionary_find(&lengthening->prefixes, prefix_of(unlike, page)))
            TRY(model_cast_doubt(lengthening->resolver->model, page->spots[0]->source,
                                 "the page of %.*s differs from %.*s, though other pages are like "
                                 "their files there. If the site is of that folder, say so with "
                                 "--substitute SHORT=LONG; if not, add --exact-paths",
                                 EXCERPT_ARGS(page->place.path), EXCERPT_ARGS(unlike->path)));
    }
    return COVTAB_OK;
}

covtab_status join_short_paths(struct resolver *resolver, enum side side)
{
    const struct copies *copies = &resolver->copies[side];
    bool any = false;
    TRY(copies_gather(resolver, side));
    for (size_t i = 0; !any && i < copies->count; i++)
        any = copy_is_short(&copies->items[i]);
    if (!any)
        return COVTAB_OK;
    struct lengthening lengthening = {
        resolver, copies, .prefixes = dictionary_start(&resolver->runtime),
        .links = memory_allocate(resolver->allocator, copies->count, sizeof(struct link))};
    TRY(memory_status(lengthening.links));
    TRY(copies_find_holders(resolver, side));
    TRY(list_names(&lengthening));
    /* Longer paths go first, since two candidates for a shorter one may turn out to be the same. */
    for (size_t i = lengthening.names.count; i-- > 0;) {
        const struct name *name = &lengthening.names.items[i];
        if (copy_is_short(name->copy) && slice_equal(name->path, name->copy->place.path) &&
            !link_of(&lengthening, name->copy)->next)
            TRY(lengthen(&lengthening, name));
    }
    if (lengthening.joined > 0)
        runtime_say(resolver->model->runtime, COVTAB_NOTE,
                    "%zu path%s that genhtml cut short joined a longer one, such as %.*s and %.*s; "
                    "--exact-paths keeps them apart",
                    lengthening.joined, plural(lengthening.joined),
                    EXCERPT_ARGS(lengthening.example[0]), EXCERPT_ARGS(lengthening.example[1]));
    return check_misfits(&lengthening);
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
