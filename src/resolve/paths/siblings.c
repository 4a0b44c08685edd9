#include "resolve/paths/siblings.h"

#include "base/ending.h"
#include "base/path.h"
#include "resolve/paths/refusals.h"

/* The files that some paths are outside the checkout, if they start in one folder. */
struct tally {
    size_t files;
    struct slice written, file; /* an example of one that is surely no file inside */
};

static bool may_have_siblings(const struct resolver *resolver, enum side side)
{
    return resolver->whole && (resolver->is_tracked || side == CURRENT);
}

/* The checkout's top, from that of the project. */
static struct slice own_part(const struct resolver *resolver)
{
    struct slice part = checkout_top(resolver->checkout);
    path_take_folder(&part, checkout_top(resolver->whole));
    return part;
}

static bool is_own(const struct resolver *resolver, struct slice path)
{
    return place_contains(place_as_written(own_part(resolver)), place_as_written(path));
}

/* `path` may start in `folder` of the project, or in `base` of the checkout. */
static covtab_status add_path(struct resolver *resolver, struct tally *tally, struct slice folder,
                              struct slice base, struct slice path, struct slice written)
{
    struct slice file, own;
    TRY(find_file_under(resolver, resolver->whole, folder, path, &file));
    if (file.length == 0 || is_own(resolver, file))
        return COVTAB_OK;
    tally->files++;
    bool may_be_copy = !resolver->is_tracked;
    if (may_be_copy && tally->file.length == 0) {
        TRY(find_file_under(resolver, resolver->checkout, base, path, &own));
        uint64_t digest = 0, own_digest = 0;
        if (own.length > 0) {
            TRY(checkout_digest(resolver->whole, file, &digest));
            TRY(checkout_digest(resolver->checkout, own, &own_digest));
        }
        may_be_copy = digest == own_digest;
    }
    if (!may_be_copy)
        *tally = (struct tally){tally->files, written, file};
    return COVTAB_OK;
}

static covtab_status judge(struct resolver *resolver, const struct tally *tally, size_t needed,
                           struct slice root)
{
    return tally->files < needed || tally->file.length == 0
               ? COVTAB_OK
               : refuse_sibling(resolver, tally->written, tally->file, root);
}

static covtab_status check_folder(struct resolver *resolver, struct range range,
                                  struct slice folder, size_t needed)
{
    struct tally tally = {0};
    for (const struct copy *copy = range.first; copy < range.first + range.count; copy++)
        TRY(add_path(resolver, &tally, folder, SLICE(""), range_path_of(range, copy),
                     copy_written(copy)));
    return judge(resolver, &tally, needed, range.folder.path);
}

/* A sibling may have been built under any name. Then it must have more of the paths. */
static covtab_status check_best_folder(struct resolver *resolver, struct range range, size_t files)
{
    if (files >= range.count)
        return COVTAB_OK;
    struct slice *paths = memory_allocate(resolver->allocator, range.count, sizeof *paths);
    TRY(memory_status(paths));
    for (size_t i = 0; i < range.count; i++)
        paths[i] = range_path_of(range, range.first + i);
    struct base best;
    TRY(checkout_find_base(resolver->whole, SLICE(""), paths, range.count, &best));
    memory_release(resolver->allocator, paths);
    return best.found ? check_folder(resolver, range, best.folder, files + 1) : COVTAB_OK;
}

/* The root /ci/server may be the folder server/, and one that the checkout lies below may be the
 * project's top. */
covtab_status check_root_against_siblings(struct resolver *resolver, struct range range,
                                          size_t files, const struct dictionary *prefixes)
{
    if (!may_have_siblings(resolver, range.first->side))
        return COVTAB_OK;
    struct slice root = range.folder.path;
    for (struct slice folder = root; folder.length > 0; folder = slice_cut(folder, '/').after) {
        if (slice_equal(folder, own_part(resolver)))
            return COVTAB_OK;
        if (!path_is_absolute(folder))
            TRY(check_folder(resolver, range, folder, files));
    }
    path_join(&resolver->scratch, root, own_part(resolver));
    TRY(buffer_status(&resolver->scratch));
    if (dictionary_find(prefixes, buffer_slice(&resolver->scratch)) ||
        slice_equal(root, checkout_top(resolver->whole)))
        TRY(check_folder(resolver, range, SLICE(""), files));
    return check_best_folder(resolver, range, files);
}

/* Every input lies below the project's top, so that wins no tie. */
covtab_status check_base_against_siblings(struct resolver *resolver, enum side side,
                                          struct slice input, const struct slice *paths,
                                          size_t count, struct slice base)
{
    struct base other = {0};
    if (may_have_siblings(resolver, side))
        TRY(checkout_find_base(resolver->whole, input, paths, count, &other));
    if (!other.found || is_own(resolver, other.folder))
        return COVTAB_OK;
    struct tally tally = {0};
    size_t needed = other.folder.length == 0;
    for (size_t i = 0; i < count; i++) {
        struct slice file;
        TRY(find_file_under(resolver, resolver->checkout, base, paths[i], &file));
        needed += file.length > 0;
        TRY(add_path(resolver, &tally, other.folder, base, paths[i], paths[i]));
    }
    return judge(resolver, &tally, needed, SLICE(""));
}

covtab_status check_ending_against_siblings(struct resolver *resolver, struct slice input,
                                            struct slice ending)
{
    const struct slice *files;
    size_t count;
    if (!resolver->whole)
        return COVTAB_OK;
    TRY(checkout_find_endings(resolver->whole, ending, &files, &count));
    TRY(checkout_locate(resolver->whole, input, &resolver->scratch));
    struct slice report = buffer_slice(&resolver->scratch);
    size_t shared = path_common_folder(own_part(resolver), report).length;
    for (size_t i = 0; i < count; i++) {
        if (!is_own(resolver, files[i]) && path_common_folder(files[i], report).length > shared)
            return refuse_sibling(resolver, ending, files[i], SLICE(""));
    }
    return COVTAB_OK;
}
