#include "resolve/paths/siblings.h"

#include "base/ending.h"
#include "base/path.h"
#include "resolve/paths/refusals.h"

/* The files that some paths are outside the checkout, if they start in one folder. */
struct tally {
    size_t files;
    struct slice written, file; /* an example */
};

/* A folder that git ignores holds a copy of something, and is no part. */
static struct checkout *find_whole(const struct resolver *resolver)
{
    return resolver->is_tracked ? checkout_whole(resolver->checkout) : NULL;
}

/* The checkout's top, from that of the work tree. */
static struct slice own_part(const struct resolver *resolver)
{
    struct slice part = checkout_top(resolver->checkout);
    path_take_folder(&part, checkout_top(find_whole(resolver)));
    return part;
}

static bool is_own(const struct resolver *resolver, struct slice path)
{
    return place_contains(place_as_written(own_part(resolver)), place_as_written(path));
}

static covtab_status add_path(struct resolver *resolver, struct tally *tally, struct slice folder,
                              struct slice path, struct slice written)
{
    struct slice file;
    TRY(find_file_under(resolver, find_whole(resolver), folder, path, &file));
    if (file.length > 0 && !is_own(resolver, file))
        *tally = (struct tally){tally->files + 1, written, file};
    return COVTAB_OK;
}

static covtab_status check_folder(struct resolver *resolver, struct range range,
                                  struct slice folder, size_t needed)
{
    struct tally tally = {0};
    for (const struct copy *copy = range.first; copy < range.first + range.count; copy++)
        TRY(add_path(resolver, &tally, folder, range_path_of(range, copy), copy_written(copy)));
    return tally.files < needed
               ? COVTAB_OK
               : refuse_sibling(resolver, tally.written, tally.file, range.folder.path);
}

/* The root /ci/server may be the folder server/. Any root may be the work tree's top, so that takes
 * more: more files, or a sign that the checkout lies below it. */
covtab_status check_root_against_siblings(struct resolver *resolver, struct range range,
                                          size_t files, const struct dictionary *prefixes)
{
    if (!find_whole(resolver))
        return COVTAB_OK;
    struct slice root = range.folder.path;
    for (struct slice folder = root; folder.length > 0; folder = slice_cut(folder, '/').after) {
        if (is_own(resolver, folder))
            return COVTAB_OK;
        if (!path_is_absolute(folder))
            TRY(check_folder(resolver, range, folder, files));
    }
    path_join(&resolver->scratch, root, own_part(resolver));
    TRY(buffer_status(&resolver->scratch));
    bool holds_checkout = dictionary_find(prefixes, buffer_slice(&resolver->scratch)) ||
                          slice_equal(root, checkout_top(find_whole(resolver)));
    return check_folder(resolver, range, SLICE(""), files + !holds_checkout);
}

/* Every input lies below the work tree's top, so that wins no tie. */
covtab_status check_base_against_siblings(struct resolver *resolver, struct slice input,
                                          const struct slice *paths, size_t count,
                                          struct slice base)
{
    struct base other = {0};
    if (find_whole(resolver))
        TRY(checkout_find_base(find_whole(resolver), input, paths, count, &other));
    if (!other.found || is_own(resolver, other.folder))
        return COVTAB_OK;
    struct tally tally = {0};
    size_t needed = other.folder.length == 0;
    for (size_t i = 0; i < count; i++) {
        struct slice file;
        TRY(find_file_under(resolver, resolver->checkout, base, paths[i], &file));
        needed += file.length > 0;
        TRY(add_path(resolver, &tally, other.folder, paths[i], paths[i]));
    }
    return tally.files < needed ? COVTAB_OK
                                : refuse_sibling(resolver, tally.written, tally.file, SLICE(""));
}

covtab_status check_ending_against_siblings(struct resolver *resolver, struct slice input,
                                            struct slice ending)
{
    const struct slice *files;
    size_t count;
    if (!find_whole(resolver))
        return COVTAB_OK;
    TRY(checkout_find_endings(find_whole(resolver), ending, &files, &count));
    TRY(checkout_locate(find_whole(resolver), input, &resolver->scratch));
    struct slice report = buffer_slice(&resolver->scratch);
    size_t shared = path_common_folder(own_part(resolver), report).length;
    for (size_t i = 0; i < count; i++) {
        if (!is_own(resolver, files[i]) && path_common_folder(files[i], report).length > shared)
            return refuse_sibling(resolver, ending, files[i], SLICE(""));
    }
    return COVTAB_OK;
}
