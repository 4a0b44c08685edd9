/* The lines that a change adds, from a unified diff or from git. */
#ifndef COVTAB_CHECKOUT_PATCH_H
#define COVTAB_CHECKOUT_PATCH_H

#include "base/arena.h"
#include "checkout/worded.h"

enum { LARGEST_PATCH_MIB = 1024 };

/* What a patch tells of a file's lines. */
enum extent {
    LINES_LISTED,
    FILE_COPIED,    /* all are new, and only the checkout has their text */
    FILE_UNTRACKED, /* likewise */
    FILE_BINARY,    /* it changed, but the patch does not say where */
    FILE_ONLY_NAMED /* `diff -r` without -N found it on one side; it may be a folder */
};

struct patched_file {
    /* A patch does not say where a name's prefix ends. The file is `path`, or an ending of it that
     * is at least `shortest` bytes long. */
    struct slice path;
    size_t shortest;
    enum extent extent;
    struct line_ranges added, worded; /* the latter are those with a letter or a digit */

    /* The longest line that was added, trimmed, by which namesakes can be told apart. */
    uint32_t sample_line;
    struct slice sample;
};

/* Set the first two, and release it after any call. */
struct patch {
    const struct runtime *runtime;
    struct arena *arena;              /* holds all that the files point to */
    ARRAY(struct patched_file) files; /* those that may have new lines */
};

void patch_release(struct patch *patch);

/* `name` is for messages. */
covtab_status patch_parse(struct patch *patch, struct slice text, const char *name);

/* The path "-" is `standard_input`, or the process's own if that is zero. */
covtab_status patch_read(struct patch *patch, const char *path, covtab_reader standard_input);

#endif
