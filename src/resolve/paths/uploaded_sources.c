/* Without git, shards may come with their sources, so that one file lies on disk several times.
 * Two inputs' folders hold the same files if most of the paths of either are files under both, and
 * all of those have the same text. */
#include "base/sort.h"
#include "resolve/paths/copies.h"

/* A base, and the spots that start there. */
struct folder {
    struct slice path;
    struct spot **spots;
    size_t count;
    struct folder *original;
    const struct folder *compared_with;
};

struct uploads {
    struct resolver *resolver;
    struct folder *folders;
    struct dictionary paths; /* with the number of folders that have each */
    struct dictionary texts; /* a digest and a path, with the last folder that had them, plus 1 */
};

static struct slice base_of(const void *spot)
{
    return ((const struct spot *)spot)->base.folder;
}

/* Leaves `same` as it is, unless a text differs. */
static covtab_status look_in_other(struct resolver *resolver, const struct folder *folder,
                                   const struct folder *other, bool *same, bool *has_most)
{
    size_t common = 0;
    for (size_t i = 0; *same && i < folder->count; i++) {
        const struct spot *spot = folder->spots[i];
        struct slice file;
        TRY(find_file_under(resolver, resolver->checkout, other->path, spot_written(spot), &file));
        if (file.length == 0)
            continue;
        common++;
        TRY(checkout_compare_texts(resolver->checkout, spot->place.path, file, same));
    }
    *has_most |= 2 * common > folder->count;
    return COVTAB_OK;
}

/* Only a folder that has shown the same text at the same path is worth comparing. */
static covtab_status find_original(struct uploads *uploads, struct folder *folder)
{
    struct resolver *resolver = uploads->resolver;
    for (size_t i = 0; i < folder->count; i++) {
        const struct spot *spot = folder->spots[i];
        uint64_t digest;
        if (dictionary_find(&uploads->paths, spot->source->written)->value < 2)
            continue;
        TRY(checkout_digest(resolver->checkout, spot->place.path, &digest));
        struct dictionary_entry *text =
            dictionary_add_pair(&uploads->texts, KEY_OF(digest), spot->source->written);
        TRY(memory_status(text));
        struct folder *other = text->value ? &uploads->folders[text->value - 1] : folder;
        text->value = (uint64_t)(folder - uploads->folders) + 1;
        if (folder->original != folder || other == folder || other->compared_with == folder)
            continue;
        other->compared_with = folder;
        bool same = true, has_most = false;
        TRY(look_in_other(resolver, folder, other, &same, &has_most));
        TRY(look_in_other(resolver, other, folder, &same, &has_most));
        if (same && has_most)
            folder->original = other->original;
    }
    return COVTAB_OK;
}

/* The spots are sorted. Of those with one base and path, the first stands for all. */
static covtab_status find_folders(struct uploads *uploads, struct spots *spots, size_t *count)
{
    uploads->folders =
        memory_allocate(uploads->resolver->allocator, spots->count, sizeof(struct folder));
    TRY(memory_status(uploads->folders));
    struct folder *folder = NULL;
    for (size_t i = 0; i < spots->count; i++) {
        struct spot *spot = spots->items[i];
        if (!folder || !slice_equal(folder->path, base_of(spot))) {
            folder = &uploads->folders[(*count)++];
            *folder = (struct folder){base_of(spot), &spots->items[i], .original = folder};
        } else if (slice_equal(spot_written(folder->spots[folder->count - 1]),
                               spot_written(spot))) {
            continue;
        }
        folder->spots[folder->count++] = spot;
        struct dictionary_entry *path = dictionary_add(&uploads->paths, spot_written(spot));
        TRY(memory_status(path));
        path->value++;
    }
    return COVTAB_OK;
}

/* Its text is in the original folder only if that has the file. Otherwise it stays where it is. */
static covtab_status move_to_original(struct resolver *resolver, struct dictionary *originals,
                                      struct spot *spot, const struct folder *original)
{
    struct dictionary_entry *first =
        dictionary_add_pair(originals, KEY_OF(original), spot->source->written);
    TRY(memory_status(first));
    if (first->value == 0)
        first->value = spot->source->number + 1;
    return spot_move(resolver, spot, resolver->spot_of[first->value - 1]->place);
}

covtab_status join_uploaded_sources(struct resolver *resolver, enum side side)
{
    struct spots all = {0}, files = {0};
    for (size_t i = 0; !resolver->is_tracked && i < resolver->spots.count; i++) {
        struct spot *spot = resolver->spots.items[i];
        if (spot->base.found && spot_is_on(spot, side))
            TRY(memory_status(ARRAY_PUSH(resolver->allocator, all, spot)));
    }
    TRY(sort_pointers(resolver->model->runtime, all.items, all.count,
                      &(struct sort_order){.fields = {{.text = base_of}, {.text = spot_written}}}));
    if (all.count == 0 || slice_equal(base_of(all.items[0]), base_of(all.items[all.count - 1])))
        return COVTAB_OK;
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i]->is_file)
            TRY(memory_status(ARRAY_PUSH(resolver->allocator, files, all.items[i])));
    }
    struct dictionary originals = dictionary_start(&resolver->runtime);
    struct uploads uploads = {resolver, .paths = originals, .texts = originals};
    size_t count = 0;
    TRY(find_folders(&uploads, &files, &count));
    for (size_t i = 0; i < count; i++)
        TRY(find_original(&uploads, &uploads.folders[i]));
    for (size_t i = 0, at = 0; i < all.count; i++) {
        struct spot *spot = all.items[i];
        while (at < count && slice_compare(uploads.folders[at].path, base_of(spot)) < 0)
            at++;
        if (at < count && slice_equal(uploads.folders[at].path, base_of(spot)) &&
            spot_is_free(spot, side))
            TRY(move_to_original(resolver, &originals, spot, uploads.folders[at].original));
    }
    return COVTAB_OK;
}
