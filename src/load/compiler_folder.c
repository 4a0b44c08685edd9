#include "load/compiler_folder.h"

#include "base/path.h"
#include "platform/files.h"

#define NO_FILE UINT64_MAX

struct search {
    struct checkout *checkout;
    const struct slice *paths;
    size_t count;
    struct buffer path, base; /* which is absolute; empty if there is none */
    struct slice best;        /* the start of the input's path */
    size_t files;             /* under that */
};

static uint64_t size_under(struct search *search, struct slice folder, struct slice path)
{
    struct file_facts facts;
    path_join(&search->path, folder, path);
    bool is_file = buffer_string(&search->path) && file_examine(search->path.bytes, &facts) == 0 &&
                   facts.kind == FILE_REGULAR;
    return is_file ? facts.size : NO_FILE;
}

static size_t count_files(struct search *search, struct slice folder)
{
    size_t files = 0;
    for (size_t i = 0; i < search->count; i++)
        files += size_under(search, folder, search->paths[i]) != NO_FILE;
    return files;
}

static void find_nearest(struct search *search, struct slice below)
{
    for (struct slice folder; search->files < search->count; below = folder) {
        folder = path_folder(below);
        if (folder.length == below.length || slice_equal(path_name(below), SLICE("..")))
            return;
        size_t files = count_files(search, folder);
        if (files > search->files) {
            search->files = files;
            search->best = folder;
        }
    }
}

/* Objects may have been uploaded with copies of their sources, which stand for the checkout's. */
static covtab_status is_placed_by_base(struct search *search, struct slice path, bool *is_placed)
{
    uint64_t size = size_under(search, search->best, path);
    *is_placed =
        search->base.length > 0 && size_under(search, buffer_slice(&search->base), path) == size;
    return *is_placed && size != NO_FILE
               ? checkout_has_file(search->checkout, buffer_slice(&search->path), is_placed)
               : COVTAB_OK;
}

static covtab_status root_paths(struct search *search, struct worker *worker)
{
    const struct input *input = worker->input;
    struct hold *hold = &worker->hold;
    if (input->outcome.base.found)
        path_join(&search->base, checkout_top(search->checkout), input->outcome.base.folder);
    find_nearest(search, input->item.path);
    if (search->files == 0 || (search->files < search->count && search->base.length > 0 &&
                               count_files(search, buffer_slice(&search->base)) > search->files))
        return COVTAB_OK;
    for (size_t i = 0; i < hold->accounts.count; i++) {
        struct origin *origin = &hold->accounts.items[i].origin;
        bool is_placed = origin->key.rewriting || path_is_absolute(origin->path);
        if (!is_placed)
            TRY(is_placed_by_base(search, origin->path, &is_placed));
        if (is_placed)
            continue;
        path_join(&search->path, search->best, origin->path);
        origin->path = buffer_slice(&search->path);
        origin->key.rewriting = ROOTED;
        TRY(rewrite_path(&worker->rewriter, SLICE(""), origin));
        TRY(memory_status(arena_keep(&hold->arena, &origin->path)));
    }
    return COVTAB_OK;
}

covtab_status root_at_compiler_folder(struct worker *worker, const struct slice *paths,
                                      size_t count)
{
    const struct buffer empty = {.allocator = worker->hold.arena.allocator};
    struct search search = {worker->loader->checkout, paths, count, .path = empty, .base = empty};
    covtab_status status = root_paths(&search, worker);
    bool fits = !search.path.failed && !search.base.failed;
    buffer_release(&search.path);
    buffer_release(&search.base);
    return status == COVTAB_OK ? memory_status(fits) : status;
}

/* Each object has other parts of a header, so only the source that was compiled can be judged. */
bool is_one_in_build(const struct origin *origin, struct base base)
{
    static const char *const compiled[] = {"c", "cc", "cpp", "cxx", "c++", "m", "mm", "f", "f90"};
    struct slice extension = slice_cut_last(path_name(origin->path), '.').after;
    bool is_one = origin->key.traits & TRAIT_BUILD;
    for (size_t i = 0; is_one && !base.found && i < COUNT_OF(compiled); i++)
        is_one = !slice_equal_caseless(extension, slice_from(compiled[i]));
    return is_one;
}
