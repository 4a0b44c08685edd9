/* An input's base is the folder under which the greatest number of its relative paths are files. */
#include "base/ending.h"
#include "base/order.h"
#include "base/path.h"
#include "checkout/state.h"

/* The tracked paths that end with one of the input's. */
struct namesakes {
    struct slice ending;
    const struct slice *paths;
    size_t count;
};

struct election {
    struct checkout *checkout;
    const struct slice *paths;
    size_t count;
    struct buffer path, input_folder;
    ARRAY(struct namesakes) namesakes;
    struct dictionary tried;

    struct slice best;
    size_t best_files;
    bool best_is_above, is_tied;
};

/* Gives up as soon as the folder cannot reach `needed`, and then gives less than that. */
static covtab_status count_files(struct election *election, struct slice folder, size_t needed,
                                 size_t *files)
{
    *files = 0;
    for (size_t i = 0; i < election->count && *files + election->count - i >= needed; i++) {
        bool found;
        path_join(&election->path, folder, election->paths[i]);
        TRY(buffer_status(&election->path));
        TRY(checkout_has_file(election->checkout, buffer_slice(&election->path), &found));
        *files += found;
    }
    return COVTAB_OK;
}

/* Folders above the input are tried first, nearest first, and so win their ties. */
static covtab_status try_folder(struct election *election, struct slice folder, bool is_above)
{
    size_t files, needed = larger(election->best_files + election->best_is_above, 1);
    TRY(count_files(election, folder, needed, &files));
    if (files < needed)
        return COVTAB_OK;
    election->is_tied = files == election->best_files;
    election->best = folder;
    election->best_files = files;
    election->best_is_above = is_above;
    return COVTAB_OK;
}

/* The top counts as above a pipe, and above an input that lies outside. */
static covtab_status try_folders_above(struct election *election, struct slice input)
{
    struct buffer *located = &election->input_folder;
    if (input.length > 0) {
        path_join(&election->path, SLICE(""), input);
        TRY(buffer_status(&election->path));
        TRY(checkout_locate(election->checkout, path_folder(buffer_slice(&election->path)),
                            located));
    }
    struct slice folder = buffer_slice(located);
    if (path_is_absolute(folder))
        folder.length = 0;
    for (;; folder = path_folder(folder)) {
        TRY(try_folder(election, folder, true));
        if (folder.length == 0)
            return COVTAB_OK;
    }
}

static int rarest_first(const void *first, const void *second)
{
    const struct namesakes *a = first, *b = second;
    return order_of_numbers(a->count, b->count);
}

/* Could a folder under which just so many paths are files change the outcome? */
static bool could_matter(const struct election *election, size_t files)
{
    return files >= election->best_files + (election->best_is_above || election->is_tied);
}

/* Any other folder is what precedes one of the paths in git's list. Rare paths are taken first, so
 * that an `index.js` of every package is seldom reached. */
static covtab_status try_other_folders(struct election *election)
{
    const covtab_allocator *allocator = election->checkout->runtime->allocator;
    for (size_t i = 0; i < election->count; i++) {
        struct namesakes found = {.ending = election->paths[i]};
        TRY(checkout_find_endings(election->checkout, found.ending, &found.paths, &found.count));
        if (found.count > 0)
            TRY(memory_status(ARRAY_PUSH(allocator, election->namesakes, found)));
    }
    size_t count = election->namesakes.count;
    ARRAY_ORDER(election->namesakes, rarest_first);
    for (size_t i = 0; i < count; i++) {
        const struct namesakes *namesakes = &election->namesakes.items[i];
        for (size_t j = 0; j < namesakes->count && could_matter(election, count - i); j++) {
            struct slice folder = namesakes->paths[j];
            path_take_ending(&folder, namesakes->ending);
            struct dictionary_entry *entry = dictionary_add(&election->tried, folder);
            TRY(memory_status(entry));
            if (entry->value++ == 0)
                TRY(try_folder(election, folder, false));
        }
    }
    return COVTAB_OK;
}

static covtab_status elect(struct election *election, struct slice input, struct base *base)
{
    bool is_tracked;
    TRY(checkout_is_tracked(election->checkout, &is_tracked));
    TRY(try_folders_above(election, input));
    if (is_tracked && election->best_files < election->count)
        TRY(try_other_folders(election));
    if (election->best_files == 0 || election->is_tied)
        return COVTAB_OK;
    *base = (struct base){election->best, true};
    return checkout_keep(election->checkout, &base->folder);
}

covtab_status checkout_find_base(struct checkout *checkout, struct slice input,
                                 const struct slice *paths, size_t count, struct base *base)
{
    const covtab_allocator *allocator = checkout->runtime->allocator;
    struct election election = {.checkout = checkout,
                                .paths = paths,
                                .count = count,
                                .path.allocator = allocator,
                                .input_folder.allocator = allocator,
                                .tried = dictionary_start(checkout->runtime)};
    *base = (struct base){0};
    covtab_status status = elect(&election, input, base);
    buffer_release(&election.path);
    buffer_release(&election.input_folder);
    memory_release(allocator, election.namesakes.items);
    dictionary_release(&election.tried);
    return status;
}
