/* The files of a checkout that git cannot list: those on disk that lie in no other checkout. */
#include "base/path.h"
#include "checkout/state.h"
#include "platform/files.h"

#include <errno.h>

/* A value in `seen`. From RESOLVED on, it counts the entries of `answers`. */
enum sight { UNSEEN, ABSENT, FOLDER, FOREIGN_FILE, UNRESOLVED_FILE, RESOLVED };

static covtab_status look_at(struct checkout *checkout, struct slice path, uint64_t *sight)
{
    *sight = checkout_recall(checkout, &checkout->seen, path);
    if (*sight != UNSEEN)
        return COVTAB_OK;
    struct buffer full = {.allocator = checkout->runtime->allocator};
    struct file_facts facts = {.kind = FILE_UNKNOWN};
    bool fits = checkout_full_path(checkout, path, &full), may_be_alias = false;
    if (fits)
        file_examine_name(full.bytes, &facts, &may_be_alias);
    if (may_be_alias)
        checkout->has_met_alias = true;
    buffer_release(&full);
    TRY(memory_status(fits));
    *sight = facts.kind == FILE_FOLDER    ? FOLDER
             : facts.kind == FILE_REGULAR ? UNRESOLVED_FILE
                                          : ABSENT;
    return checkout_remember(checkout, &checkout->seen, path, *sight);
}

/* Folders come first, since most paths that are asked about fail at one that is already known. */
static covtab_status look_along(struct checkout *checkout, struct slice path, uint64_t *sight)
{
    for (struct cut cut = {.after = path}; (cut = slice_cut(cut.after, '/')).found;) {
        TRY(look_at(checkout, slice_between(path.bytes, slice_end(cut.before)), sight));
        if (*sight != FOLDER) {
            *sight = ABSENT;
            return COVTAB_OK;
        }
    }
    return look_at(checkout, path, sight);
}

/* Is this git's own folder, or the top of another checkout? */
static covtab_status is_foreign(struct checkout *checkout, struct slice path, bool *foreign)
{
    struct buffer git = {.allocator = checkout->runtime->allocator};
    uint64_t sight = ABSENT;
    path_join(&git, path, SLICE(".git"));
    covtab_status status = buffer_status(&git);
    if (status == COVTAB_OK)
        status = look_at(checkout, buffer_slice(&git), &sight);
    buffer_release(&git);
    *foreign = sight != ABSENT || slice_equal(path_name(path), SLICE(".git"));
    return status;
}

static covtab_status resolve_file(struct checkout *checkout, struct slice path,
                                  struct buffer *resolved, uint64_t *sight)
{
    bool found = true;
    struct slice file = path;
    if (checkout->has_met_alias || path_is_absolute(path) || slice_starts_with(path, SLICE(".."))) {
        TRY(checkout_resolve(checkout, path, resolved, &found));
        file = buffer_slice(resolved);
    }
    bool foreign = !found || slice_equal(path_name(file), SLICE(".git"));
    for (struct slice folder = file; !foreign && (folder = path_folder(folder)).length > 0;)
        TRY(is_foreign(checkout, folder, &foreign));
    *sight = FOREIGN_FILE;
    if (!foreign) {
        lock_take(&checkout->lock);
        const struct dictionary_entry *entry = dictionary_add(&checkout->answers, file);
        *sight = entry ? RESOLVED + (uint64_t)dictionary_number(&checkout->answers, entry) : UNSEEN;
        lock_give(&checkout->lock);
        TRY(memory_status(entry));
    }
    return checkout_remember(checkout, &checkout->seen, path, *sight);
}

covtab_status find_file_on_disk(struct checkout *checkout, struct slice path, struct slice *file)
{
    uint64_t sight;
    TRY(look_along(checkout, path, &sight));
    if (sight == UNRESOLVED_FILE) {
        struct buffer resolved = {.allocator = checkout->runtime->allocator};
        covtab_status status = resolve_file(checkout, path, &resolved, &sight);
        buffer_release(&resolved);
        TRY(status);
    }
    if (sight >= RESOLVED) {
        lock_take(&checkout->lock);
        *file = checkout->answers.entries.items[sight - RESOLVED].text;
        lock_give(&checkout->lock);
    }
    return COVTAB_OK;
}

struct walk {
    struct checkout *checkout;
    struct paths folders; /* all that were found, of which the later ones are still to be listed */
    struct slice folder;
    struct buffer path, scratch;
};

/* Links are not followed: what one leads to inside the checkout is found under its own name. */
static covtab_status add_entry(struct walk *walk, const struct folder_entry *entry)
{
    struct checkout *checkout = walk->checkout;
    path_join(&walk->path, walk->folder, slice_from(entry->name));
    TRY(buffer_status(&walk->path));
    struct slice path = buffer_slice(&walk->path);
    uint64_t sight = entry->kind == FILE_FOLDER ? FOLDER : UNRESOLVED_FILE;
    bool found = true, foreign = slice_equal(path_name(path), SLICE(".git"));
    if (entry->kind == FILE_UNKNOWN) {
        TRY(checkout_resolve(checkout, path, &walk->scratch, &found));
        found = found && slice_equal(buffer_slice(&walk->scratch), path);
        TRY(look_at(checkout, path, &sight));
    }
    if (sight == FOLDER)
        TRY(is_foreign(checkout, path, &foreign));
    if (!found || foreign || sight == ABSENT)
        return COVTAB_OK;
    struct paths *list = sight == FOLDER ? &walk->folders : &checkout->files;
    return memory_status(arena_keep(&checkout->arena, &path) &&
                         ARRAY_PUSH(checkout->runtime->allocator, *list, path));
}

static int visit_entry(void *walk, const struct folder_entry *entry)
{
    return add_entry(walk, entry) == COVTAB_OK ? 0 : ENOMEM;
}

/* A folder that cannot be read holds no files. */
covtab_status gather_files_on_disk(struct checkout *checkout)
{
    const covtab_allocator *allocator = checkout->runtime->allocator;
    struct walk walk = {checkout, .path.allocator = allocator, .scratch.allocator = allocator};
    bool fits = ARRAY_PUSH(allocator, walk.folders, SLICE(""));
    for (size_t i = 0; fits && i < walk.folders.count; i++) {
        walk.folder = walk.folders.items[i];
        fits = checkout_full_path(checkout, walk.folder, &walk.scratch) &&
               folder_list(walk.scratch.bytes, visit_entry, &walk) != ENOMEM;
    }
    memory_release(allocator, walk.folders.items);
    buffer_release(&walk.path);
    buffer_release(&walk.scratch);
    return memory_status(fits);
}
