#include "load/rewrite.h"

#include "base/path.h"
#include "platform/files.h"

bool runs_in_coverage_folder(void)
{
    struct file_facts here, named;
    return file_examine("../coverage", &named) == 0 && file_examine(".", &here) == 0 &&
           same_file(here.identity, named.identity);
}

void rewriter_release(struct rewriter *rewriter)
{
    buffer_release(&rewriter->path);
    buffer_release(&rewriter->spare);
}

/* Readers trim a path, so one that is to read back must not come to end in a blank. */
static void normalise(struct buffer *path, struct slice written)
{
    path_join(path, SLICE(""), written);
    for (struct slice trim; (trim = slice_trim(buffer_slice(path))).length < path->length;) {
        memmove(path->bytes, trim.bytes, trim.length);
        path->length = trim.length;
        path_normalise(path);
    }
}

static void swap_paths(struct rewriter *rewriter)
{
    struct buffer path = rewriter->spare;
    rewriter->spare = rewriter->path;
    rewriter->path = path;
}

/* The package folder is the one that an input lies in, or its parent if it is named `coverage`. */
static void root_at_package(struct rewriter *rewriter, struct slice input)
{
    struct buffer *rooted = &rewriter->spare;
    path_join(rooted, SLICE(""), input);
    struct slice folder = path_folder(buffer_slice(rooted));
    rooted->length =
        (slice_equal(path_name(folder), SLICE("coverage")) ? path_folder(folder) : folder).length;
    if (folder.length == 0 && rewriter->runs_in_coverage)
        buffer_append(rooted, SLICE(".."));
    if (rooted->length > 0)
        buffer_append_byte(rooted, '/');
    buffer_append(rooted, buffer_slice(&rewriter->path));
    path_normalise(rooted);
    swap_paths(rewriter);
}

/* Replaces the leading folder `old` of the path, if it is there. */
static bool replace_folder(struct rewriter *rewriter, struct slice old, struct slice new)
{
    path_join(&rewriter->spare, SLICE(""), old);
    struct slice folder = buffer_slice(&rewriter->spare), rest = buffer_slice(&rewriter->path);
    bool is_whole = slice_equal(rest, folder);
    if (is_whole ? new.length == 0 : !path_take_folder(&rest, folder))
        return false;
    path_join(&rewriter->spare, new, is_whole ? SLICE("") : rest);
    swap_paths(rewriter);
    return true;
}

/* Of each option, the first that matches applies. */
static bool apply_options(struct rewriter *rewriter)
{
    const covtab_load_options *options = rewriter->options;
    bool stripped = false, substituted = false;
    for (size_t i = 0; !stripped && i < options->strip_prefixes.count; i++)
        stripped =
            replace_folder(rewriter, slice_from(options->strip_prefixes.items[i]), SLICE(""));
    for (size_t i = 0; !substituted && i < options->substitutions.count; i++) {
        struct cut rule = slice_cut(slice_from(options->substitutions.items[i]), '=');
        substituted = replace_folder(rewriter, rule.before, rule.after);
    }
    return stripped || substituted;
}

covtab_status rewrite_path(struct rewriter *rewriter, struct slice input, struct origin *origin)
{
    struct buffer *path = &rewriter->path;
    if (slice_has(origin->path, '\0'))
        return COVTAB_ERROR_INPUT;
    normalise(path, origin->path);
    if (path->length > 0 && rewriter->options->root_at_input && input.length > 0 &&
        !(origin->key.traits & TRAIT_SHORT_PATHS) && !path_is_absolute(buffer_slice(path))) {
        root_at_package(rewriter, input);
        origin->key.rewriting |= ROOTED;
    }
    if (path->length > 0 && apply_options(rewriter))
        origin->key.rewriting |= REWRITTEN;
    origin->path = buffer_slice(path);
    return memory_status(!path->failed && !rewriter->spare.failed);
}
