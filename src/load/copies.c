#include "load/copies.h"

#include "base/hash.h"
#include "base/path.h"
#include "load/compiler_folder.h"

/* Is it a relative path that no option has settled? */
static bool is_unplaced(const struct loader *loader, const struct origin *origin)
{
    return !loader->options->exact_paths && origin->path.length > 0 && !origin->key.rewriting &&
           !path_is_absolute(origin->path);
}

static bool needs_base(const struct loader *loader, const struct origin *origin)
{
    return is_unplaced(loader, origin) &&
           !(origin->key.traits & (TRAIT_SHORT_PATHS | TRAIT_IMPORT_PATHS));
}

bool may_name_several_files(const struct loader *loader, const struct origin *origin)
{
    return loader->inputs.count > 1 && needs_base(loader, origin);
}

/* A lone input is not surveyed, and is taken for a pile. If it is none, that parts nothing. One
 * run of lcov may have a header many times, with the part of it that each object uses. */
static bool is_piled(const struct loader *loader, const struct input *input,
                     const struct section *section, const struct origin *origin)
{
    return (loader->inputs.count == 1 || input->outcome.repeats_paths) &&
           !(origin->key.traits & (TRAIT_ONE_CHECKOUT | TRAIT_BUILD)) &&
           section->counters[LINE_COUNTERS].count > 0 && needs_base(loader, origin) &&
           !path_may_be_header(origin->path);
}

static uint64_t hash_rows(uint64_t seed, const struct row *rows, size_t count)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += hash_with(hash_bytes(seed, rows[i].name), rows[i].line);
    return sum;
}

static uint64_t shape_of(uint64_t seed, const struct section *section)
{
    const struct counters *lines = &section->counters[LINE_COUNTERS];
    uint64_t shape = hash_rows(seed, section->functions.items, section->functions.count);
    for (size_t i = 0; section->functions.count == 0 && i < lines->count; i++)
        shape += hash_with(seed, lines->items[i].place);
    return shape;
}

/* Of many functions, the one with the least hash stands for all. Runs of one file mostly share it,
 * also where they have other instances of a template. No seed may sway which one it is. */
static uint64_t rough_shape_of(const struct section *section)
{
    enum { FEW = 8 };
    if (section->functions.count <= FEW)
        return shape_of(HASH_ODD, section);
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < section->functions.count; i++) {
        uint64_t hash = hash_rows(HASH_ODD, &section->functions.items[i], 1);
        least = hash < least ? hash : least;
    }
    return least;
}

void part_page(const struct loader *loader, const struct account *account,
               const struct section *section, struct origin *origin)
{
    if (!(origin->key.traits & TRAIT_SHORT_PATHS) || !is_unplaced(loader, origin))
        return;
    uint64_t seed = loader->building.model->runtime->seed;
    origin->key.apart +=
        hash_with(seed + account->claims[COVTAB_FUNCTIONS].total,
                  section ? shape_of(seed, section) : account->claims[COVTAB_LINES].total);
}

static covtab_status is_in_checkout(const struct loader *loader, struct base base,
                                    struct slice path, bool *found)
{
    struct buffer joined = {.allocator = loader->inputs.arena.allocator};
    if (!(*found = base.found))
        return COVTAB_OK;
    path_join(&joined, base.folder, path);
    covtab_status status = joined.failed
                               ? COVTAB_ERROR_MEMORY
                               : checkout_has_file(loader->checkout, buffer_slice(&joined), found);
    buffer_release(&joined);
    return status;
}

covtab_status part_copy(const struct loader *loader, const struct input *input,
                        const struct section *section, struct origin *origin)
{
    const struct outcome *outcome = &input->outcome;
    uint64_t seed = loader->building.model->runtime->seed;
    bool found;
    if (is_piled(loader, input, section, origin)) {
        origin->key.traits |= TRAIT_PILED;
        origin->key.apart += rough_shape_of(section);
    }
    if (!may_name_several_files(loader, origin))
        return COVTAB_OK;
    TRY(is_in_checkout(loader, outcome->base, origin->path, &found));
    uint64_t place = outcome->is_surveyed
                         ? hash_bytes(seed + outcome->base.found, outcome->base.folder)
                         : hash_with(seed, input->order);
    /* An ending that several files have is placed by where its report lies. */
    const struct slice *files;
    size_t candidates = 0;
    if (origin->key.traits & TRAIT_PATH_ENDINGS)
        TRY(checkout_find_endings(loader->checkout, origin->path, &files, &candidates));
    if (candidates > 1)
        place = hash_bytes(place, path_folder(input->item.path));
    origin->key.apart +=
        place + (found || is_one_in_build(origin, outcome->base) ? 0 : shape_of(seed, section));
    return COVTAB_OK;
}

static covtab_status survey(struct worker *worker, struct dictionary *distinct)
{
    const struct loader *loader = worker->loader;
    const struct hold *hold = &worker->hold;
    struct input *input = worker->input;
    for (size_t i = 0; i < hold->accounts.count; i++) {
        const struct origin *origin = &hold->accounts.items[i].origin;
        if (!may_name_several_files(loader, origin))
            continue;
        struct dictionary_entry *times = dictionary_add(distinct, origin->path);
        TRY(memory_status(times));
        input->outcome.repeats_paths |= times->value++ > 0;
    }
    size_t count = distinct->entries.count;
    if (count == 0)
        return COVTAB_OK;
    struct slice *paths = arena_allocate(&distinct->arena, count * sizeof *paths);
    TRY(memory_status(paths));
    for (size_t i = 0; i < count; i++)
        paths[i] = distinct->entries.items[i].text;
    input->outcome.is_surveyed = true;
    bool is_pipe = input->kind == FILE_STREAM;
    TRY(checkout_find_base(loader->checkout, is_pipe ? SLICE("") : input->item.path, paths, count,
                           &input->outcome.base));
    return !is_pipe && (input->outcome.format->traits & TRAIT_BUILD)
               ? root_at_compiler_folder(worker, paths, count)
               : COVTAB_OK;
}

covtab_status part_held_copies(struct worker *worker)
{
    const struct loader *loader = worker->loader;
    const struct input *input = worker->input;
    struct hold *hold = &worker->hold;
    const struct runtime *runtime = loader->building.model->runtime;
    struct dictionary distinct = dictionary_start(runtime);
    covtab_status status = survey(worker, &distinct);
    dictionary_release(&distinct);
    if (status != COVTAB_OK || !input->outcome.is_surveyed)
        return status;
    for (size_t i = 0; i < hold->accounts.count; i++)
        TRY(part_copy(loader, input, &hold->accounts.items[i].section,
                      &hold->accounts.items[i].origin));
    /* A table's functions come after its account, so they are added to its shape here. */
    for (size_t i = 0; i < hold->rows.count; i++) {
        const struct row *row = &hold->rows.items[i];
        struct origin *origin =
            row->source & HELD ? &hold->accounts.items[row->source & ~HELD].origin : NULL;
        if (origin && may_name_several_files(loader, origin))
            origin->key.apart += hash_rows(runtime->seed, row, 1);
    }
    return COVTAB_OK;
}
