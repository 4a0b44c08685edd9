/* The names of files in a patch's headers. */
#ifndef COVTAB_CHECKOUT_PATCH_NAMES_H
#define COVTAB_CHECKOUT_PATCH_NAMES_H

#include "checkout/patch.h"

/* Gives the name that follows `--- ` or `+++ `, still quoted, without the time after it. */
struct slice patch_name_field(struct slice field);

/* What follows `diff --git ` has both names, also of a file that is new, deleted or binary. This
 * completes the pair that `---` and `+++` gave, if any. */
void patch_name_pair(struct slice both, struct cut *names);

/* Sets `path` to the name without git's quoting, normalised. /dev/null becomes the empty path. */
void patch_name_decode(struct buffer *path, struct slice name);

/* What the two sides' names start with, as the first file that is on both has shown. */
struct prefixes {
    struct slice old, new;
};

/* Takes a file whose path is its whole new name, and works out how much of that may be a prefix.
 * `old` lasts as long as the prefixes. */
void patch_name_compare(struct patched_file *file, struct slice old, bool by_git,
                        struct prefixes *prefixes);

/* Once all files are read, does the same for one that has just one name. Returns false if that
 * lies on the old side. */
bool patch_name_settle(struct patched_file *file, struct prefixes prefixes);

#endif
