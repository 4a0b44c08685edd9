/* The project on disk. Its files are looked for, and git is run, only when they are asked about.
 * Threads may call these at once. Paths are normalised, and those that are given back last as long
 * as the checkout. */
#ifndef COVTAB_CHECKOUT_CHECKOUT_H
#define COVTAB_CHECKOUT_CHECKOUT_H

#include "base/buffer.h"
#include "base/runtime.h"

struct checkout;

/* `source_root` may be NULL. If it is no folder, that is an error. Close it in either case. */
covtab_status checkout_open(struct checkout **checkout, const struct runtime *runtime,
                            const char *source_root);
void checkout_close(struct checkout *checkout);

/* Absolute, with links resolved; a NUL follows it. */
struct slice checkout_top(const struct checkout *checkout);

/* The checkout may be only a part of a project. This gives what may be the whole, or NULL: git's
 * work tree, that of which it is a submodule, or without git the folder above. One thread calls it.
 */
covtab_status checkout_find_whole(struct checkout *checkout, struct checkout **whole);

/* Takes a path of this machine, absolute or from the current folder, and sets `path` to it from the
 * top. If it lies outside, it is given absolute. */
covtab_status checkout_locate(const struct checkout *checkout, struct slice named,
                              struct buffer *path);

/* For a command that is sure to need the files: git lists them while the inputs are read. */
void checkout_list_early(struct checkout *checkout);

/* Whether git lists the files. If not, any file on disk counts, also a build's copy. */
covtab_status checkout_is_tracked(struct checkout *checkout, bool *is_tracked);

/* These take a path from the top, or an absolute one. `file` is what the path names once links are
 * resolved, from the top, or empty. */
covtab_status checkout_has_file(struct checkout *checkout, struct slice path, bool *found);
covtab_status checkout_find_file(struct checkout *checkout, struct slice path, struct slice *file);

/* Every file, from the top and in bytewise order. Only this walks a checkout without git. */
covtab_status checkout_files(struct checkout *checkout, const struct slice **files, size_t *count);

/* The paths in git's list that are `ending`, or end with a slash and that. */
covtab_status checkout_find_endings(struct checkout *checkout, struct slice ending,
                                    const struct slice **paths, size_t *count);

/* Of a file's text, line ends aside. It is 0 if the file cannot be read. */
covtab_status checkout_digest(struct checkout *checkout, struct slice file, uint64_t *digest);
covtab_status checkout_compare_texts(struct checkout *checkout, struct slice file,
                                     struct slice other, bool *are_equal);

/* Where an input's relative paths start. */
struct base {
    struct slice folder; /* from the top */
    bool found;
};

/* `input` is the input's path as named, or empty for a pipe. `paths` are distinct. */
covtab_status checkout_find_base(struct checkout *checkout, struct slice input,
                                 const struct slice *paths, size_t count, struct base *base);

#endif
