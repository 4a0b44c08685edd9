/* How the places are shown. Paths stay as written unless the checkout has joined some or told some
 * apart. The current side decides that alone. */
#include "base/ending.h"
#include "base/path.h"
#include "resolve/paths/copies.h"

enum style { AS_WRITTEN, RELATIVE_FROM_TOP, UNDER_ONE_ROOT };

/* A path in the checkout is shown as `root`, and then its path from the folder `base`. */
struct view {
    enum style style;
    struct slice root, base;
    struct slice example[2]; /* what led to the style: two written paths, or two files */
};

/* What an input wrote for the checkout's top. A relative path counts as one from there. */
static struct slice written_root(const struct spot *spot)
{
    struct slice root = spot->source->written;
    return !spot->base.found && path_take_ending(&root, spot->place.path) ? root : SLICE("");
}

static covtab_status choose_root(struct resolver *resolver, struct range placed, struct slice *root)
{
    struct dictionary roots = dictionary_start(&resolver->runtime);
    struct slice top = checkout_top(resolver->checkout);
    for (const struct copy *copy = placed.first; copy < placed.first + placed.count; copy++) {
        for (size_t i = 0; copy_is_file(copy) && i < copy->count; i++) {
            const struct spot *spot = spot_ahead(copy, i);
            struct slice written = spot->source->written;
            bool is_repeat = i > 0 && slice_equal(written, copy->spots[i - 1]->source->written);
            if (is_repeat || (path_is_absolute(written) && written_root(spot).length == 0))
                continue; /* the latter came through a link or a join */
            struct dictionary_entry *entry = dictionary_add(&roots, written_root(spot));
            TRY(memory_status(entry));
            entry->value++;
        }
    }
    const struct dictionary_entry *own = dictionary_find(&roots, top), *best = own;
    for (size_t i = 0; !own && i < roots.entries.count; i++) {
        const struct dictionary_entry *entry = &roots.entries.items[i];
        if (!best || (entry->value != best->value ? entry->value > best->value
                                                  : slice_compare(entry->text, best->text) < 0))
            best = entry;
    }
    *root = best ? best->text : SLICE("");
    return COVTAB_OK;
}

/* An ending that several files have no longer tells which is meant, once it is saved. */
static covtab_status look_for_other_file(struct resolver *resolver, const struct spot *spot,
                                         struct view *view)
{
    const struct slice *files;
    size_t count;
    if (!spot->is_file || !(spot->source->traits & TRAIT_PATH_ENDINGS))
        return COVTAB_OK;
    TRY(checkout_find_endings(resolver->checkout, spot_written(spot), &files, &count));
    if (count > 1)
        *view = (struct view){RELATIVE_FROM_TOP, .example = {files[0], files[1]}};
    return COVTAB_OK;
}

static covtab_status choose_style(struct resolver *resolver, enum side side, struct view *view)
{
    const struct copies *copies = &resolver->copies[side];
    struct dictionary relative = dictionary_start(&resolver->runtime);
    for (size_t i = 0; view->style != UNDER_ONE_ROOT && i < copies->spots.count; i++) {
        const struct spot *spot = copies->spots.items[i];
        const struct copy *copy = spot->copy[side];
        struct slice written = spot->source->written;
        if (copy->place.zone == FROM_TOP && !slice_equal(written, copy_written(copy)))
            *view = (struct view){UNDER_ONE_ROOT, .example = {copy_written(copy), written}};
        if (view->style == AS_WRITTEN)
            TRY(look_for_other_file(resolver, spot, view));
        if (view->style != AS_WRITTEN || !spot->has_namesake || path_is_absolute(written))
            continue;
        struct dictionary_entry *first = dictionary_add(&relative, written);
        TRY(memory_status(first));
        first->value = first->value ? first->value : i + 1;
        const struct copy *other = copies->spots.items[first->value - 1]->copy[side];
        if (other != copy && other->place.zone == FROM_TOP)
            *view =
                (struct view){RELATIVE_FROM_TOP, .example = {other->place.path, copy->place.path}};
    }
    return COVTAB_OK;
}

/* The folder in which all relative paths start, or the top if there are several. */
static struct slice common_base(struct range placed)
{
    struct slice base = placed.first->spots[0]->base.folder;
    for (size_t i = 0; i < placed.count; i++) {
        const struct spot *spot = placed.first[i].spots[0];
        if (!spot->base.found || !slice_equal(spot->base.folder, base))
            return SLICE("");
    }
    return base;
}

static covtab_status choose_view(struct resolver *resolver, enum side side, struct range placed,
                                 struct view *view)
{
    TRY(choose_style(resolver, side, view));
    TRY(choose_root(resolver, placed, &view->root));
    if (view->style == AS_WRITTEN)
        view->base = common_base(placed);
    else
        runtime_say(resolver->model->runtime, COVTAB_NOTE,
                    view->style == UNDER_ONE_ROOT
                        ? "the checkout shows that paths such as %.*s and %.*s are one file; "
                          "--exact-paths keeps them apart"
                        : "the checkout shows that one path stands for different files, such as "
                          "%.*s and %.*s; --exact-paths keeps paths as written",
                    EXCERPT_ARGS(view->example[0]), EXCERPT_ARGS(view->example[1]));
    return COVTAB_OK;
}

static covtab_status show_below(struct resolver *resolver, struct slice root, struct slice *path)
{
    if (root.length == 0)
        return COVTAB_OK;
    path_join(&resolver->scratch, root, *path);
    *path = buffer_slice(&resolver->scratch);
    return memory_status(!resolver->scratch.failed && arena_keep(&resolver->model->arena, path));
}

static covtab_status find_shown(struct resolver *resolver, const struct view *view,
                                const struct copy *copy, bool keeps_written, struct slice *path)
{
    *path = copy->place.path;
    if (copy->place.zone == ABSOLUTE && copy->spots[0]->source->is_rooted)
        *path = copy_written(copy); /* only the resolver has made it absolute */
    if (copy->place.zone != FROM_TOP)
        return COVTAB_OK;
    if (keeps_written && (view->style == AS_WRITTEN || path_is_absolute(copy_written(copy)))) {
        *path = copy_written(copy);
        return COVTAB_OK;
    }
    path_take_folder(path, view->base);
    return show_below(resolver, keeps_written ? SLICE("") : view->root, path);
}

static void set_paths(const struct copy *copy, struct slice path)
{
    for (size_t i = 0; i < copy->count; i++) {
        const struct spot *spot = spot_ahead(copy, i);
        spot->source->path = path;
        spot->source->from_top = spot->place.zone == FROM_TOP ? spot->place.path : path;
        spot->source->in_checkout = spot->is_file;
    }
}

/* Two places must never be shown alike, or they would be added up. So what lies outside the
 * checkout goes first, and a path inside it that is taken is given in full. */
static covtab_status show_side(struct resolver *resolver, enum side side, const struct view *view,
                               bool keeps_written, struct dictionary *taken)
{
    const struct copies *copies = &resolver->copies[side];
    struct slice top = checkout_top(resolver->checkout), path;
    for (size_t i = copies->count; i-- > 0;) {
        const struct copy *copy = &copies->items[i];
        const struct copy *current =
            side == BASELINE ? copies_find(&resolver->copies[CURRENT], copy->place) : NULL;
        if (current) {
            set_paths(copy, current->spots[0]->source->path);
            continue;
        }
        TRY(find_shown(resolver, view, copy, keeps_written, &path));
        struct dictionary_entry *entry = dictionary_add(taken, path);
        TRY(memory_status(entry));
        if (entry->value & (UINT64_C(1) << side) && copy->place.zone == FROM_TOP) {
            path = copy->place.path;
            TRY(show_below(resolver, top, &path));
        }
        entry->value |= UINT64_C(1) << side;
        set_paths(copy, path);
    }
    return COVTAB_OK;
}

/* Nothing may be joined, so a path runs from the top only if it is alone there. */
static void show_exactly(const struct copy *copy, bool from_top)
{
    struct slice last = copy->spots[copy->count - 1]->source->written;
    set_paths(copy, copy->place.path);
    for (size_t i = 0; !(from_top && slice_equal(copy_written(copy), last)) && i < copy->count; i++)
        copy->spots[i]->source->path = copy->spots[i]->source->written;
}

covtab_status show_paths(struct resolver *resolver, bool from_top)
{
    struct dictionary taken = dictionary_start(&resolver->runtime);
    struct view view = {.style = from_top ? UNDER_ONE_ROOT : AS_WRITTEN};
    bool has_view = from_top;
    for (enum side side = CURRENT; side < SIDES; side++) {
        const struct copies *copies = &resolver->copies[side];
        TRY(copies_gather(resolver, side));
        if (resolver->options->exact_paths) {
            for (size_t i = 0; i < copies->count; i++) {
                if (!copy_is_fixed(&copies->items[i]))
                    show_exactly(&copies->items[i], from_top);
            }
            continue;
        }
        struct range placed = copies_below(copies, (struct place){.zone = FROM_TOP});
        bool decides = !has_view && placed.count > 0;
        if (decides)
            TRY(choose_view(resolver, side, placed, &view));
        has_view |= decides;
        TRY(show_side(resolver, side, &view, decides && view.style != UNDER_ONE_ROOT, &taken));
    }
    return COVTAB_OK;
}
