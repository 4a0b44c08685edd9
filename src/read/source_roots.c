#include "read/source_roots.h"

#include "base/ending.h"
#include "base/path.h"

enum { MOST_ROOTS = 256 }; /* that are tried for each source */

static const struct notice unknown_root = {COVTAB_WARNING, 3, "had several <source> roots"};

struct search {
    struct sink *sink;
    const struct dictionary *roots;
    struct slice file;
    struct buffer *path;
    size_t holders;
    struct slice holder; /* the last of them */
};

/* Counts the roots under which the checkout has the file, once `prefix` is taken from them. */
static covtab_status count_holders(struct search *search, struct slice prefix)
{
    for (size_t i = 0; i < search->roots->entries.count; i++) {
        struct slice root = search->roots->entries.items[i].text, rest = root;
        if (prefix.length > 0 && !slice_equal(root, prefix) && !path_take_folder(&rest, prefix))
            continue;
        bool found;
        path_join(search->path, slice_equal(root, prefix) ? SLICE("") : rest, search->file);
        TRY(buffer_status(search->path));
        TRY(sink_has_file(search->sink, buffer_slice(search->path), &found));
        search->holders += found;
        search->holder = found ? root : search->holder;
    }
    return COVTAB_OK;
}

/* The folder that holds all absolute roots. */
static struct slice common_folder(const struct dictionary *roots)
{
    struct slice common = {0};
    for (size_t i = 0; i < roots->entries.count; i++) {
        struct slice root = roots->entries.items[i].text;
        if (path_is_absolute(root))
            common = common.bytes ? path_common_folder(common, root) : root;
    }
    return common;
}

/* If the roots are another machine's, the checkout stands for one of the folders above them. */
static covtab_status find_holders(struct search *search)
{
    struct slice common = common_folder(search->roots);
    TRY(count_holders(search, SLICE("")));
    for (size_t end = 1; search->holders == 0 && end <= common.length; end++) {
        if (end == common.length || common.bytes[end] == '/')
            TRY(count_holders(search, slice_head(common, end)));
    }
    return COVTAB_OK;
}

static covtab_status choose_root(struct search *search, struct slice *root)
{
    if (search->roots->entries.count <= MOST_ROOTS)
        TRY(find_holders(search));
    if (search->holders == 1) {
        *root = search->holder;
        return COVTAB_OK;
    }
    return sink_warn(search->sink, &unknown_root, 0,
                     "the checkout does not tell which <source> holds %.*s, so its path stays "
                     "relative; run covtab in the checkout, or write the report with one root",
                     EXCERPT_ARGS(search->file));
}

covtab_status join_source_root(struct sink *sink, const struct dictionary *roots, struct slice file,
                               struct buffer *path)
{
    size_t count = path_is_absolute(file) ? 0 : roots->entries.count;
    struct slice root = count == 1 ? roots->entries.items[0].text : SLICE("");
    if (count > 1)
        TRY(choose_root(&(struct search){sink, roots, file, .path = path}, &root));
    path_join(path, root, file);
    return buffer_status(path);
}
