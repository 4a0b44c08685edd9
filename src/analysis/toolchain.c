#include "analysis/toolchain.h"

#include "base/ending.h"
#include "checkout/checkout.h"

/* Gives the path from the folder that marks it as the toolchain's, or an empty one. */
static struct slice toolchain_part(struct slice path)
{
    static const char *const at_the_start[] = {"/usr/lib/", "/usr/local/include/"};
    static const char *const anywhere[] = {"usr/include/", "include/c++/", "lib/gcc/",
                                           "lib64/gcc/",   "lib/clang/",   "lib64/clang/"};
    for (size_t i = 0; i < COUNT_OF(at_the_start); i++) {
        if (slice_starts_with(path, slice_from(at_the_start[i])))
            return slice_skip(path, 1);
    }
    for (; path.length > 0; path = slice_cut(path, '/').after) {
        for (size_t i = 0; i < COUNT_OF(anywhere); i++) {
            if (slice_starts_with(path, slice_from(anywhere[i])))
                return path;
        }
    }
    return path;
}

/* The project may have a folder of such a name, and may have been built under any root. But where
 * the checkout is merely the folder `/`, the whole toolchain would lie in it. */
static covtab_status is_in_checkout(struct checkout *checkout, struct slice path, struct slice part,
                                    bool *found)
{
    struct slice top = checkout_top(checkout);
    *found = false;
    for (; !*found && !path_is_root(top) && path.length >= part.length;
         path = slice_cut(path, '/').after)
        TRY(checkout_has_file(checkout, path, found));
    return COVTAB_OK;
}

static covtab_status drop_headers(struct model *model, struct dictionary *dropped)
{
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i];
        if (!source->home || !(source->traits & TRAIT_BUILD))
            continue;
        struct slice part = toolchain_part(source->written);
        bool is_kept = part.length == 0;
        if (!is_kept)
            TRY(is_in_checkout(model->checkout, source->written, part, &is_kept));
        if (is_kept)
            continue;
        source->home = NULL;
        TRY(memory_status(dictionary_add(dropped, source->written)));
    }
    return COVTAB_OK;
}

covtab_status leave_out_toolchain(struct model *model)
{
    struct dictionary dropped = dictionary_start(model->runtime);
    covtab_status status = drop_headers(model, &dropped);
    size_t count = dropped.entries.count;
    if (status == COVTAB_OK && count > 0) {
        struct slice example = dropped.entries.items[0].text;
        for (size_t i = 1; i < count; i++) {
            if (slice_compare(dropped.entries.items[i].text, example) < 0)
                example = dropped.entries.items[i].text;
        }
        runtime_say(model->runtime, COVTAB_NOTE,
                    "left out %zu header%s of the toolchain, such as %.*s; --external keeps them",
                    count, plural(count), EXCERPT_ARGS(example));
    }
    dictionary_release(&dropped);
    return status;
}
