#include "resolve/paths/packages.h"

#include "base/hash.h"
#include "base/path.h"
#include "base/sort.h"
#include "platform/files.h"

/* One relative path, on one side. Folders are numbered from 1. */
struct shared_path {
    size_t folders, last_folder, found;
    uint64_t digest; /* of the first file that was found, or 0 */
    struct slice found_in;
};

struct comparison {
    const struct model *model;
    struct dictionary paths;
    uint32_t *path_of; /* for each source */
    struct shared_path (*shared)[SIDES];
    ARRAY(const struct run *) reports; /* in the order of their folders */
    struct buffer file, absent_folder;
    struct slice differing_path, differing_folders[2];
};

static struct slice on_disk(const struct source *source)
{
    bool is_relative = !(source->traits & TRAIT_SHORT_PATHS) && !source->is_rewritten &&
                       !path_is_absolute(source->written);
    return is_relative ? source->written : SLICE("");
}

static struct slice folder_of(const void *run)
{
    struct slice folder = path_folder(((const struct run *)run)->input);
    return slice_equal(path_name(folder), SLICE("coverage")) ? path_folder(folder) : folder;
}

/* 0 if it cannot be read. */
static uint64_t file_digest(const char *path, uint64_t seed)
{
    struct file_facts facts;
    struct file file;
    if (file_examine(path, &facts) != 0 || facts.kind != FILE_REGULAR ||
        file_open(&file, path, facts.kind) != 0)
        return 0;
    covtab_reader reader = file_reader(&file);
    char block[16384];
    size_t length;
    while (reader.read(reader.context, block, sizeof block, &length) == 0 && length > 0)
        seed = hash_bytes(seed, (struct slice){block, length});
    file_close(&file);
    return seed | 1;
}

/* Downloaded shards have no sources beside them, so remember a top folder that is absent. */
static covtab_status look_on_disk(struct comparison *comparison, struct slice folder,
                                  struct slice path, uint64_t *digest)
{
    struct buffer *file = &comparison->file, *absent = &comparison->absent_folder;
    struct file_facts facts;
    *digest = 0;
    path_join(file, folder, slice_cut(path, '/').before);
    TRY(memory_status(buffer_string(file)));
    if (slice_equal(buffer_slice(file), buffer_slice(absent)))
        return COVTAB_OK;
    if (file->length > 0 && file_examine(file->bytes, &facts) != 0) {
        absent->length = 0;
        buffer_append(absent, buffer_slice(file));
        return buffer_status(absent);
    }
    path_join(file, folder, path);
    TRY(memory_status(buffer_string(file)));
    *digest = file_digest(file->bytes, comparison->model->runtime->seed);
    return COVTAB_OK;
}

static covtab_status compare_on_disk(struct comparison *comparison, struct shared_path *shared,
                                     struct slice folder, struct slice path)
{
    uint64_t digest;
    TRY(look_on_disk(comparison, folder, path, &digest));
    shared->found += digest != 0;
    if (digest && !shared->digest) {
        shared->digest = digest;
        shared->found_in = folder;
    }
    if (digest && digest != shared->digest &&
        (comparison->differing_path.length == 0 ||
         slice_compare(path, comparison->differing_path) < 0)) {
        comparison->differing_path = path;
        comparison->differing_folders[0] = shared->found_in;
        comparison->differing_folders[1] = folder;
    }
    return COVTAB_OK;
}

/* Visits each path once for each folder that names it: first to count those, then to look. */
static covtab_status visit_paths(struct comparison *comparison, bool looking, size_t *folder)
{
    const struct run *previous = NULL;
    for (size_t i = 0; i < comparison->reports.count; i++) {
        const struct run *report = comparison->reports.items[i];
        if (!previous || !slice_equal(folder_of(report), folder_of(previous))) {
            if (comparison->differing_path.length > 0)
                break;
            ++*folder;
        }
        previous = report;
        for (size_t j = 0; j < report->sources.count; j++) {
            const struct source *source =
                comparison->model->sources.items[report->sources.items[j]];
            struct shared_path *shared =
                &comparison->shared[comparison->path_of[source->number]][report->side];
            if (on_disk(source).length == 0 || shared->last_folder == *folder)
                continue;
            shared->last_folder = *folder;
            shared->folders += !looking;
            if (looking && shared->folders > 1)
                TRY(compare_on_disk(comparison, shared, folder_of(report), on_disk(source)));
        }
    }
    return COVTAB_OK;
}

/* The sections are merged by now, but their sizes beside that of the union show how much the two
 * largest had in common. `weight` counts each function once, and twice if its line differs. */
static bool sections_disagree(struct coverage *coverage, size_t weight)
{
    const struct section_sizes *sizes = &coverage->sizes;
    bool functions_agree = 2 * sizes->most_functions[0] + sizes->most_functions[1] > 2 * weight &&
                           sizes->most_functions[1] > 0;
    bool lines_agree =
        sizes->fewest_lines > 0 && sizes->fewest_lines == coverage->counters[LINE_COUNTERS].count;
    return sizes->count > 1 && !functions_agree && !lines_agree;
}

static covtab_status warn_of_disagreement(const struct comparison *comparison, enum side side)
{
    const struct model *model = comparison->model;
    const covtab_allocator *allocator = model->runtime->allocator;
    size_t *weights = memory_allocate_zeroed(allocator, model->sources.count, sizeof *weights),
           count = 0;
    bool fits = weights;
    for (size_t i = 0; fits && i < model->functions.count; i++) {
        const struct function *function = model->functions.items[i];
        if (function_is_on(function, side))
            weights[function->source] += function->flags & MOVED ? 2 : 1;
    }
    struct slice example = {0};
    for (size_t i = 0; fits && i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        const struct shared_path *shared = &comparison->shared[comparison->path_of[i]][side];
        if (shared->folders < 2 || shared->found > 1 || !source->coverage[side])
            continue;
        fits = counters_settle(allocator, &source->coverage[side]->counters[LINE_COUNTERS]);
        if (sections_disagree(source->coverage[side], weights[i]) &&
            (count++ == 0 || slice_compare(on_disk(source), example) < 0))
            example = on_disk(source);
    }
    memory_release(allocator, weights);
    if (fits && count > 0)
        runtime_say(model->runtime, COVTAB_WARNING,
                    "inputs in different folders agree on neither the functions nor the lines of "
                    "%zu path%s, such as %.*s; if they are different packages, add --root-at-input",
                    count, plural(count), EXCERPT_ARGS(example));
    return memory_status(fits);
}

static covtab_status compare(struct comparison *comparison)
{
    const struct model *model = comparison->model;
    const covtab_allocator *allocator = model->runtime->allocator;
    for (size_t i = 0; i < model->runs.count; i++) {
        if (model->runs.items[i].input.length > 0)
            TRY(memory_status(ARRAY_PUSH(allocator, comparison->reports, &model->runs.items[i])));
    }
    const struct run **reports = comparison->reports.items;
    size_t count = comparison->reports.count, folder = 0;
    TRY(sort_pointers(model->runtime, (void *)reports, count,
                      &(struct sort_order){.fields = {{.text = folder_of}}}));
    if (count < 2 || slice_equal(folder_of(reports[0]), folder_of(reports[count - 1])))
        return COVTAB_OK;

    comparison->path_of = memory_allocate(allocator, model->sources.count, sizeof(uint32_t));
    comparison->shared =
        memory_allocate_zeroed(allocator, model->sources.count, sizeof *comparison->shared);
    TRY(memory_status(comparison->path_of && comparison->shared));
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct dictionary_entry *entry =
            dictionary_add(&comparison->paths, on_disk(model->sources.items[i]));
        TRY(memory_status(entry));
        comparison->path_of[i] = dictionary_number(&comparison->paths, entry);
    }
    TRY(visit_paths(comparison, false, &folder));
    TRY(visit_paths(comparison, true, &folder));
    for (enum side side = CURRENT;
         !comparison->differing_path.length && side <= (enum side)model->has_baseline; side++)
        TRY(warn_of_disagreement(comparison, side));
    return COVTAB_OK;
}

covtab_status packages_compare(const struct model *model, bool *differ)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    struct comparison comparison = {.model = model,
                                    .paths = dictionary_start(model->runtime),
                                    .file.allocator = allocator,
                                    .absent_folder.allocator = allocator};
    covtab_status status = compare(&comparison);
    *differ = status == COVTAB_OK && comparison.differing_path.length > 0;
    struct slice first = comparison.differing_folders[0];
    if (*differ)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "%.*s and %.*s hold different files at %.*s, so --root-at-input applies; "
                    "--exact-paths merges them",
                    EXCERPT_ARGS(first.length ? first : SLICE(".")),
                    EXCERPT_ARGS(comparison.differing_folders[1]),
                    EXCERPT_ARGS(comparison.differing_path));
    dictionary_release(&comparison.paths);
    memory_release(allocator, comparison.path_of);
    memory_release(allocator, comparison.shared);
    memory_release(allocator, (void *)comparison.reports.items);
    buffer_release(&comparison.file);
    buffer_release(&comparison.absent_folder);
    return status;
}
