/* The files of a checkout, as git lists them. */
#include "base/ending.h"
#include "base/order.h"
#include "base/path.h"
#include "base/search.h"
#include "checkout/state.h"

static covtab_status add_link(struct checkout *checkout, struct slice path, struct buffer *target)
{
    bool found;
    TRY(checkout_resolve(checkout, path, target, &found));
    if (!found)
        return COVTAB_OK;
    const struct dictionary_entry *link = dictionary_add(&checkout->links, buffer_slice(target));
    struct dictionary_entry *entry = link ? dictionary_add(&checkout->tracked, path) : NULL;
    TRY(memory_status(entry));
    entry->value = dictionary_number(&checkout->links, link) + 1;
    return COVTAB_OK;
}

/* <mode> <object> <stage>\t<path>\0 */
static covtab_status add_entries(struct checkout *checkout, struct slice list,
                                 struct buffer *scratch)
{
    for (struct cut cut; (cut = slice_cut(list, '\0')).found; list = cut.after) {
        struct slice path = slice_cut(cut.before, '\t').after;
        if (slice_starts_with(cut.before, SLICE("100")))
            TRY(memory_status(dictionary_add(&checkout->tracked, path)));
        else if (slice_starts_with(cut.before, SLICE("120")))
            TRY(add_link(checkout, path, scratch));
    }
    return COVTAB_OK;
}

static covtab_status ask_for_list(struct checkout *checkout)
{
    if (checkout->work_tree.length > 0)
        git_start(&checkout->lister, checkout,
                  GIT_WORDS("ls-files", "-z", "--stage", "--recurse-submodules"));
    return COVTAB_OK;
}

void checkout_list_early(struct checkout *checkout)
{
    checkout_do_once(checkout, &checkout->asking, ask_for_list);
}

static covtab_status list_tracked_files(struct checkout *checkout)
{
    if (checkout->work_tree.length == 0)
        return COVTAB_OK;
    struct buffer list = {.allocator = checkout->runtime->allocator}, scratch = list;
    bool is_listed;
    covtab_status status = git_finish(&checkout->lister, &list, &is_listed);
    if (is_listed)
        status = add_entries(checkout, buffer_slice(&list), &scratch);
    buffer_release(&list);
    buffer_release(&scratch);
    return status;
}

/* A folder of which git tracks nothing, such as an unpacked archive, is not git's to list. */
covtab_status checkout_is_tracked(struct checkout *checkout, bool *is_tracked)
{
    checkout_list_early(checkout);
    covtab_status status = checkout_do_once(checkout, &checkout->listing, list_tracked_files);
    *is_tracked = checkout->tracked.entries.count > 0;
    return status;
}

static struct slice target_of(const struct checkout *checkout, const struct dictionary_entry *link)
{
    return checkout->links.entries.items[link->value - 1].text;
}

static bool lies_in_a_link(const struct checkout *checkout, struct slice path)
{
    while (checkout->links.entries.count > 0 && (path = path_folder(path)).length > 0) {
        const struct dictionary_entry *entry = dictionary_find(&checkout->tracked, path);
        if (entry && entry->value)
            return true;
    }
    return false;
}

covtab_status find_tracked_file(struct checkout *checkout, struct slice path, struct slice *file)
{
    covtab_status status = COVTAB_OK;
    const struct dictionary_entry *entry = dictionary_find(&checkout->tracked, path);
    if (entry && entry->value) {
        entry = dictionary_find(&checkout->tracked, target_of(checkout, entry));
    } else if (!entry && lies_in_a_link(checkout, path)) {
        struct buffer resolved = {.allocator = checkout->runtime->allocator};
        bool found;
        status = checkout_resolve(checkout, path, &resolved, &found);
        entry = found ? dictionary_find(&checkout->tracked, buffer_slice(&resolved)) : NULL;
        buffer_release(&resolved);
    }
    if (entry)
        *file = entry->text;
    return status;
}

static covtab_status gather(struct checkout *checkout, bool with_links, struct paths *paths)
{
    const struct dictionary *tracked = &checkout->tracked;
    TRY(memory_status(ARRAY_RESERVE(checkout->runtime->allocator, *paths, tracked->entries.count)));
    for (size_t i = 0; i < tracked->entries.count; i++) {
        if (with_links || !tracked->entries.items[i].value)
            paths->items[paths->count++] = tracked->entries.items[i].text;
    }
    return COVTAB_OK;
}

covtab_status gather_tracked_files(struct checkout *checkout)
{
    return gather(checkout, false, &checkout->files);
}

static int compare_endings(const void *first, const void *second)
{
    return path_compare_endings(*(const struct slice *)first, *(const struct slice *)second);
}

static covtab_status sort_by_ending(struct checkout *checkout)
{
    TRY(gather(checkout, true, &checkout->by_ending));
    ARRAY_ORDER(checkout->by_ending, compare_endings);
    return COVTAB_OK;
}

static bool is_before_ending(const void *list, size_t index, const void *ending)
{
    return compare_endings((const struct slice *)list + index, ending) < 0;
}

static bool has_ending(const void *list, size_t index, const void *sought)
{
    struct slice path = ((const struct slice *)list)[index];
    return path_take_ending(&path, *(const struct slice *)sought);
}

covtab_status checkout_find_endings(struct checkout *checkout, struct slice ending,
                                    const struct slice **paths, size_t *count)
{
    bool is_tracked;
    *paths = NULL;
    *count = 0;
    TRY(checkout_is_tracked(checkout, &is_tracked));
    if (!is_tracked)
        return COVTAB_OK;
    TRY(checkout_do_once(checkout, &checkout->sorting, sort_by_ending));
    const struct paths *all = &checkout->by_ending;
    size_t start = search_first(all->count, is_before_ending, all->items, &ending);
    *paths = all->items + start;
    *count = search_first(all->count - start, has_ending, *paths, &ending);
    return COVTAB_OK;
}
