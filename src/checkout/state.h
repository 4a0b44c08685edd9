/* What the files of this folder know of a checkout. */
#ifndef COVTAB_CHECKOUT_STATE_H
#define COVTAB_CHECKOUT_STATE_H

#include "base/dictionary.h"
#include "checkout/git.h"
#include "platform/threads.h"

#include <stdatomic.h>

struct paths {
    struct slice *items;
    size_t count, capacity;
};

/* Something that is worked out when it is first needed, and never changes afterwards. */
struct once {
    atomic_bool is_done;
    covtab_status status;
};

struct checkout {
    const struct runtime *runtime;
    struct slice top, current_folder;
    struct slice work_tree; /* the nearest folder at or above the top that holds .git, or empty */
    struct checkout *whole; /* see checkout_find_whole */

    struct lock once_lock;
    struct once asking, listing, sorting, gathering;
    struct git lister;
    struct dictionary tracked; /* a link's value is the number of its target in `links`, plus 1 */
    struct dictionary links;
    struct paths by_ending, files;
    struct arena arena; /* under `once_lock` */

    atomic_bool has_met_alias; /* until then, each path that was seen is its file's own */
    struct lock lock;
    struct dictionary seen;    /* what the disk said of a path */
    struct dictionary answers; /* the paths that were given back */
    struct dictionary digests;
};

covtab_status checkout_do_once(struct checkout *checkout, struct once *once,
                               covtab_status (*work)(struct checkout *checkout));

/* For the dictionaries under `lock`. What was never remembered is 0. */
uint64_t checkout_recall(struct checkout *checkout, const struct dictionary *memory,
                         struct slice path);
covtab_status checkout_remember(struct checkout *checkout, struct dictionary *memory,
                                struct slice path, uint64_t value);

/* Points the path at a copy that lasts. */
covtab_status checkout_keep(struct checkout *checkout, struct slice *path);

/* The nearest folder at or above `folder` that holds `name`, or an empty path. */
struct slice find_folder_with(struct slice folder, struct slice name, struct buffer *scratch);

/* The two ways to answer checkout_find_file, for a path from the top. */
covtab_status find_tracked_file(struct checkout *checkout, struct slice path, struct slice *file);
covtab_status find_file_on_disk(struct checkout *checkout, struct slice path, struct slice *file);

/* The two ways to fill `files`, in any order. */
covtab_status gather_tracked_files(struct checkout *checkout);
covtab_status gather_files_on_disk(struct checkout *checkout);

/* Sets `out` to the path on this machine of one from the top, and gives it as a C string; NULL if
 * memory runs out. */
const char *checkout_full_path(const struct checkout *checkout, struct slice path,
                               struct buffer *out);

/* Resolves the links in a path from the top. `found` is false if it leads nowhere, or out of the
 * checkout. */
covtab_status checkout_resolve(const struct checkout *checkout, struct slice path,
                               struct buffer *resolved, bool *found);

#endif
