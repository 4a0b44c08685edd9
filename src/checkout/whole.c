/* The project of which a checkout may be a part. */
#include "base/ending.h"
#include "base/path.h"
#include "checkout/state.h"

static struct slice find_outer_folder(const struct checkout *checkout, struct buffer *scratch)
{
    struct slice above = path_folder(checkout->top);
    if (checkout->work_tree.length == 0)
        return path_is_root(above) ? SLICE("") : above;
    if (checkout->work_tree.length < checkout->top.length)
        return checkout->work_tree;
    return path_is_root(checkout->top) ? SLICE("")
                                       : find_folder_with(above, SLICE(".gitmodules"), scratch);
}

/* A folder that git ignores, or a clone that merely lies in another, is no part of that. */
static covtab_status is_part(struct checkout *checkout, struct buffer *scratch, bool *is)
{
    bool is_tracked, is_whole_tracked;
    TRY(checkout_is_tracked(checkout, &is_tracked));
    TRY(checkout_is_tracked(checkout->whole, &is_whole_tracked));
    *is = is_tracked == is_whole_tracked;
    if (!is_tracked || checkout->work_tree.length < checkout->top.length)
        return COVTAB_OK;
    *is = false;
    for (size_t i = 0; is_whole_tracked && !*is && i < checkout->tracked.entries.count; i++) {
        TRY(memory_status(
            checkout_full_path(checkout, checkout->tracked.entries.items[i].text, scratch)));
        TRY(checkout_has_file(checkout->whole, buffer_slice(scratch), is));
    }
    return COVTAB_OK;
}

static covtab_status find_whole(struct checkout *checkout, struct buffer *scratch, bool *found)
{
    struct slice folder = find_outer_folder(checkout, scratch);
    TRY(buffer_status(scratch));
    if (folder.length == 0)
        return COVTAB_OK;
    TRY(checkout_keep(checkout, &folder));
    if (!checkout->whole)
        TRY(checkout_open(&checkout->whole, checkout->runtime, folder.bytes));
    return is_part(checkout, scratch, found);
}

covtab_status checkout_find_whole(struct checkout *checkout, struct checkout **whole)
{
    struct buffer scratch = {.allocator = checkout->runtime->allocator};
    bool found = false;
    covtab_status status = find_whole(checkout, &scratch, &found);
    buffer_release(&scratch);
    *whole = found ? checkout->whole : NULL;
    return status;
}
