#include "checkout/checkout.h"

#include "base/order.h"
#include "base/path.h"
#include "checkout/state.h"
#include "platform/files.h"

struct slice find_folder_with(struct slice folder, struct slice name, struct buffer *scratch)
{
    for (;; folder = path_folder(folder)) {
        struct file_facts facts;
        path_join(scratch, folder, name);
        if (buffer_string(scratch) && file_examine(scratch->bytes, &facts) == 0)
            return folder;
        if (path_folder(folder).length == folder.length)
            return (struct slice){0};
    }
}

static covtab_status find_top(struct checkout *checkout, const char *source_root,
                              struct buffer *path)
{
    /* The current folder may have been removed. Then it holds no files, whatever its name. */
    struct slice folder = file_resolve(".", path) == 0 ? buffer_slice(path) : SLICE(".");
    TRY(memory_status(!path->failed && arena_keep(&checkout->arena, &folder)));
    checkout->current_folder = folder;
    if (source_root) {
        struct file_facts facts;
        bool is_folder = file_resolve(source_root, path) == 0 &&
                         file_examine(source_root, &facts) == 0 && facts.kind == FILE_FOLDER;
        folder = buffer_slice(path);
        TRY(memory_status(!path->failed && arena_keep(&checkout->arena, &folder)));
        if (!is_folder) {
            runtime_say(checkout->runtime, COVTAB_ERROR,
                        "--source-root '%s' is no folder; name the top of the project's checkout",
                        source_root);
            return COVTAB_ERROR_USAGE;
        }
    }
    checkout->work_tree = find_folder_with(folder, SLICE(".git"), path);
    checkout->top = checkout->work_tree.length > 0 && !source_root ? checkout->work_tree : folder;
    return memory_status(!path->failed && arena_keep(&checkout->arena, &checkout->top));
}

covtab_status checkout_open(struct checkout **checkout, const struct runtime *runtime,
                            const char *source_root)
{
    *checkout = memory_allocate(runtime->allocator, 1, sizeof **checkout);
    TRY(memory_status(*checkout));
    **checkout = (struct checkout){.runtime = runtime,
                                   .once_lock = lock_start(),
                                   .tracked = dictionary_start(runtime),
                                   .links = dictionary_start(runtime),
                                   .arena.allocator = runtime->allocator,
                                   .lock = lock_start(),
                                   .seen = dictionary_start(runtime),
                                   .answers = dictionary_start(runtime),
                                   .digests = dictionary_start(runtime)};
    struct buffer path = {.allocator = runtime->allocator};
    covtab_status status = find_top(*checkout, source_root, &path);
    buffer_release(&path);
    return status;
}

void checkout_close(struct checkout *checkout)
{
    if (!checkout)
        return;
    const covtab_allocator *allocator = checkout->runtime->allocator;
    git_abandon(&checkout->lister);
    checkout_close(checkout->whole);
    dictionary_release(&checkout->tracked);
    dictionary_release(&checkout->links);
    dictionary_release(&checkout->seen);
    dictionary_release(&checkout->answers);
    dictionary_release(&checkout->digests);
    memory_release(allocator, checkout->by_ending.items);
    memory_release(allocator, checkout->files.items);
    arena_release(&checkout->arena);
    lock_stop(&checkout->once_lock);
    lock_stop(&checkout->lock);
    memory_release(allocator, checkout);
}

struct slice checkout_top(const struct checkout *checkout)
{
    return checkout->top;
}

covtab_status checkout_do_once(struct checkout *checkout, struct once *once,
                               covtab_status (*work)(struct checkout *checkout))
{
    if (!atomic_load_explicit(&once->is_done, memory_order_acquire)) {
        lock_take(&checkout->once_lock);
        if (!once->is_done) {
            once->status = work(checkout);
            once->is_done = true;
        }
        lock_give(&checkout->once_lock);
    }
    return once->status;
}

uint64_t checkout_recall(struct checkout *checkout, const struct dictionary *memory,
                         struct slice path)
{
    lock_take(&checkout->lock);
    const struct dictionary_entry *entry = dictionary_find(memory, path);
    uint64_t value = entry ? entry->value : 0;
    lock_give(&checkout->lock);
    return value;
}

covtab_status checkout_remember(struct checkout *checkout, struct dictionary *memory,
                                struct slice path, uint64_t value)
{
    lock_take(&checkout->lock);
    struct dictionary_entry *entry = dictionary_add(memory, path);
    if (entry)
        entry->value = value;
    lock_give(&checkout->lock);
    return memory_status(entry);
}

covtab_status checkout_keep(struct checkout *checkout, struct slice *path)
{
    lock_take(&checkout->lock);
    const struct dictionary_entry *entry = dictionary_add(&checkout->answers, *path);
    if (entry)
        *path = entry->text;
    lock_give(&checkout->lock);
    return memory_status(entry);
}

/* The top is no normalised path, since a folder's name may hold a backslash. */
const char *checkout_full_path(const struct checkout *checkout, struct slice path,
                               struct buffer *out)
{
    out->length = 0;
    buffer_append(out, checkout->top);
    buffer_append_byte(out, '/');
    buffer_append(out, path);
    return buffer_string(out);
}

/* Removes the top from the start of an absolute path, if it is there. */
static bool take_top(const struct checkout *checkout, struct buffer *path)
{
    struct slice rest = buffer_slice(path);
    if (slice_equal(rest, checkout->top))
        rest.length = 0;
    else if (!path_take_folder(&rest, checkout->top))
        return false;
    memmove(path->bytes, rest.bytes, rest.length);
    path->length = rest.length;
    return true;
}

covtab_status checkout_resolve(const struct checkout *checkout, struct slice path,
                               struct buffer *resolved, bool *found)
{
    struct buffer full = {.allocator = checkout->runtime->allocator};
    *found = checkout_full_path(checkout, path, &full) && file_resolve(full.bytes, resolved) == 0 &&
             take_top(checkout, resolved);
    covtab_status status = memory_status(!full.failed && !resolved->failed);
    buffer_release(&full);
    return status;
}

covtab_status checkout_locate(const struct checkout *checkout, struct slice named,
                              struct buffer *path)
{
    struct buffer other = {.allocator = path->allocator};
    path_join(&other, path_is_absolute(named) ? SLICE("") : checkout->current_folder, named);
    if (buffer_string(&other) && !take_top(checkout, &other) &&
        file_resolve(other.bytes, path) == 0 && take_top(checkout, path)) {
        buffer_release(&other); /* it led into the checkout through a link */
        return COVTAB_OK;
    }
    other.failed |= path->failed;
    buffer_release(path);
    *path = other;
    return buffer_status(path);
}

covtab_status checkout_find_file(struct checkout *checkout, struct slice path, struct slice *file)
{
    *file = (struct slice){0};
    if ((path_is_absolute(path) && !path_take_folder(&path, checkout->top)) || path.length == 0 ||
        slice_equal(slice_cut(path, '/').before, SLICE("..")))
        return COVTAB_OK;
    bool is_tracked;
    TRY(checkout_is_tracked(checkout, &is_tracked));
    return is_tracked ? find_tracked_file(checkout, path, file)
                      : find_file_on_disk(checkout, path, file);
}

covtab_status checkout_has_file(struct checkout *checkout, struct slice path, bool *found)
{
    struct slice file;
    covtab_status status = checkout_find_file(checkout, path, &file);
    *found = file.length > 0;
    return status;
}

static int compare_paths(const void *first, const void *second)
{
    return slice_compare(*(const struct slice *)first, *(const struct slice *)second);
}

static covtab_status gather_files(struct checkout *checkout)
{
    TRY(checkout->tracked.entries.count > 0 ? gather_tracked_files(checkout)
                                            : gather_files_on_disk(checkout));
    ARRAY_ORDER(checkout->files, compare_paths);
    return COVTAB_OK;
}

covtab_status checkout_files(struct checkout *checkout, const struct slice **files, size_t *count)
{
    bool is_tracked;
    TRY(checkout_is_tracked(checkout, &is_tracked));
    TRY(checkout_do_once(checkout, &checkout->gathering, gather_files));
    *files = checkout->files.items;
    *count = checkout->files.count;
    return COVTAB_OK;
}
