#include "load/walk.h"

#include "base/dictionary.h"
#include "base/path.h"
#include "base/sort.h"
#include "platform/destination.h"

#include <errno.h>

struct entry {
    struct slice path; /* a NUL follows it */
    struct file_identity identity;
    int error;
};

struct entries {
    struct entry **items;
    size_t count, capacity;
};

struct walk {
    const struct runtime *runtime;
    struct arena *arena;
    struct entries folders, files;
    struct entries links; /* followed last, so that a file is known by its real path */
    struct dictionary seen;
    size_t files_seen;
    const struct entry *parent;
    const struct avoided *avoided;
};

static struct slice path_of(const void *entry)
{
    return ((const struct entry *)entry)->path;
}

static covtab_status sort_entries(const struct walk *walk, struct entries *entries)
{
    return sort_pointers(walk->runtime, entries->items, entries->count,
                         &(struct sort_order){.fields = {{.text = path_of}}});
}

static covtab_status add(struct walk *walk, struct entries *entries, struct entry *entry)
{
    return memory_status(ARRAY_PUSH(walk->runtime->allocator, *entries, entry));
}

static int visit(void *context, const struct folder_entry *found)
{
    struct walk *walk = context;
    struct slice folder = walk->parent->path, name = slice_from(found->name);
    if (slice_starts_with(name, SLICE(TEMPORARY_PREFIX)) || slice_equal(name, SLICE(".git")) ||
        slice_equal(name, SLICE("node_modules")))
        return 0;
    slice_take_last(&folder, SLICE("/"));
    size_t length = folder.length + 1 + name.length;
    struct entry *entry = arena_allocate(walk->arena, sizeof *entry + length + 1);
    if (!entry)
        return ENOMEM;
    char *path = memcpy(entry + 1, folder.bytes, folder.length);
    path[folder.length] = '/';
    memcpy(path + folder.length + 1, name.bytes, name.length + 1);
    *entry = (struct entry){{path, length}, {walk->parent->identity.device, found->inode}, 0};

    /* A listing's inode may not be the file's own, so whatever may be avoided is examined. */
    bool is_plain = !dictionary_find(&walk->avoided->identities, KEY_OF(entry->identity)) &&
                    !dictionary_find(&walk->avoided->names, name);
    struct entries *entries = found->kind == FILE_FOLDER                ? &walk->folders
                              : found->kind == FILE_REGULAR && is_plain ? &walk->files
                                                                        : &walk->links;
    return add(walk, entries, entry) == COVTAB_OK ? 0 : ENOMEM;
}

static covtab_status see(struct walk *walk, struct file_identity identity, bool *is_new)
{
    size_t known = walk->seen.entries.count;
    TRY(memory_status(dictionary_add(&walk->seen, KEY_OF(identity))));
    *is_new = walk->seen.entries.count > known;
    return COVTAB_OK;
}

/* Build folders have links to libraries and the like that were never made. Any other link that
 * leads nowhere may have been a shard. */
static bool is_product_of_a_build(struct slice path)
{
    static const char *const endings[] = {
        ".so", ".dylib", ".a", ".o", ".h", ".hpp", "/compile_commands.json"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (slice_ends_with(path, slice_from(endings[i])))
            return true;
    }
    return slice_contains(path_name(path), SLICE(".so."));
}

static covtab_status open_entry(struct walk *walk, struct entry *entry)
{
    struct file_facts facts;
    bool is_new = false;
    entry->error = file_examine(entry->path.bytes, &facts);
    if (!entry->error && facts.kind != FILE_STREAM &&
        (!walk->parent || !dictionary_find(&walk->avoided->identities, KEY_OF(facts.identity))))
        TRY(see(walk, facts.identity, &is_new));
    if (is_new)
        entry->identity = facts.identity;
    if (is_new && facts.kind == FILE_FOLDER) {
        walk->parent = entry;
        entry->error = folder_list(entry->path.bytes, visit, walk);
    }
    if (entry->error == ENOMEM)
        return COVTAB_ERROR_MEMORY;
    if (entry->error == ENOENT && walk->parent && is_product_of_a_build(entry->path))
        return COVTAB_OK;
    bool is_file = is_new && facts.kind == FILE_REGULAR;
    return is_file || (entry->error && entry->error != ELOOP) ? add(walk, &walk->files, entry)
                                                              : COVTAB_OK;
}

static covtab_status open_all(struct walk *walk)
{
    for (size_t followed = 0, sorted = 0;;) {
        while (walk->folders.count > 0)
            TRY(open_entry(walk, walk->folders.items[--walk->folders.count]));
        if (followed == walk->links.count)
            return sort_entries(walk, &walk->files);
        for (bool is_new; walk->files_seen < walk->files.count; walk->files_seen++)
            TRY(see(walk, walk->files.items[walk->files_seen]->identity, &is_new));
        if (followed == sorted) {
            TRY(sort_entries(walk, &(struct entries){walk->links.items + sorted,
                                                     walk->links.count - sorted, 0}));
            sorted = walk->links.count;
        }
        TRY(open_entry(walk, walk->links.items[followed++]));
    }
}

static covtab_status add_input(struct inputs *inputs, const struct input *folder,
                               const struct entry *file)
{
    struct input found = *folder;
    found.item.path = file->path;
    found.item.in_folder = true;
    found.kind = FILE_REGULAR;
    found.error = file->error;
    found.size = UINT64_MAX;
    return memory_status(inputs_add(inputs, &found));
}

covtab_status walk_folder(struct inputs *inputs, const struct runtime *runtime,
                          const struct input *folder, const struct avoided *avoided)
{
    struct walk walk = {.runtime = runtime,
                        .arena = &inputs->arena,
                        .seen = dictionary_start(runtime),
                        .avoided = avoided};
    struct entry top = {.path = folder->item.path};
    covtab_status status = open_entry(&walk, &top);
    if (status == COVTAB_OK)
        status = open_all(&walk);
    for (size_t i = 0; status == COVTAB_OK && i < walk.files.count; i++)
        status = add_input(inputs, folder, walk.files.items[i]);
    memory_release(runtime->allocator, walk.folders.items);
    memory_release(runtime->allocator, walk.files.items);
    memory_release(runtime->allocator, walk.links.items);
    dictionary_release(&walk.seen);
    return status;
}
