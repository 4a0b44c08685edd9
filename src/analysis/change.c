#include "analysis/change.h"

#include "analysis/locating.h"
#include "base/pool.h"

struct finder {
    struct model *model;
    const covtab_load_options *options;
    struct since *since;
    struct lineup lineup;
    struct neighbours neighbours;
    struct patch patch;
    struct pairing *pairings;
    size_t count;
};

static covtab_status refuse_conflicts(const struct finder *finder)
{
    const covtab_load_options *options = finder->options;
    if (!finder->model->has_baseline && !(options->patch && options->since))
        return COVTAB_OK;
    runtime_say(finder->model->runtime, COVTAB_ERROR,
                "give just one of a patch, a revision to start from and a baseline");
    return COVTAB_ERROR_USAGE;
}

/* An attribute or a NUL byte makes git call a file binary, though it is code. */
static bool hides_code(const struct finder *finder)
{
    for (size_t i = 0; i < finder->patch.files.count; i++) {
        const struct patched_file *file = &finder->patch.files.items[i];
        if (file->extent == FILE_BINARY &&
            may_be_code(&finder->neighbours, finder->options->untested, file->path))
            return true;
    }
    return false;
}

static covtab_status read_patch(struct finder *finder)
{
    const covtab_load_options *options = finder->options;
    TRY(refuse_conflicts(finder));
    if (options->patch)
        return patch_read(&finder->patch, options->patch, options->standard_input);
    TRY(since_read(finder->since, &finder->patch));
    if (!hides_code(finder))
        return COVTAB_OK;
    patch_release(&finder->patch);
    return since_read_as_text(finder->since, &finder->patch);
}

static covtab_status list_changed_files(struct finder *finder)
{
    TRY(read_patch(finder));
    finder->pairings = memory_allocate(finder->lineup.runtime->allocator, finder->patch.files.count,
                                       sizeof *finder->pairings);
    TRY(memory_status(finder->pairings));
    for (size_t i = 0; i < finder->patch.files.count; i++) {
        const struct patched_file *file = &finder->patch.files.items[i];
        if (file->extent != FILE_UNTRACKED ||
            !neighbours_is_among_reports(&finder->neighbours, file->path))
            finder->pairings[finder->count++] =
                (struct pairing){*file, file->path, .is_located = finder->options->since};
    }
    return locate_files(&finder->lineup, finder->pairings, finder->count);
}

/* Several sources may be one file, as they are under --exact-paths. */
static covtab_status give_changed_lines(struct finder *finder)
{
    static const struct line_range every_line = {1, LARGEST_LINE};
    const struct model *model = finder->model;
    struct dictionary paired = dictionary_start(finder->lineup.runtime);
    for (size_t i = 0; i < finder->count; i++) {
        const struct source *source = finder->pairings[i].source;
        struct dictionary_entry *entry = source ? dictionary_add(&paired, source->from_top) : NULL;
        TRY(memory_status(entry || !source));
        if (entry)
            entry->value = i;
    }
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i];
        const struct dictionary_entry *entry = dictionary_find(&paired, source->from_top);
        if (!entry || !source->home)
            continue;
        const struct pairing *pairing = &finder->pairings[entry->value];
        const struct patched_file *file = &pairing->file;
        if (pairing->is_located && !slice_equal(source->from_top, pairing->path))
            source->path = source->from_top = pairing->path; /* the change has shown its root */
        bool is_listed = file->extent == LINES_LISTED;
        source->change =
            (struct changed_lines){.ranges = is_listed ? file->added.items : &every_line,
                                   .count = is_listed ? file->added.count : 1,
                                   .sample_line = file->sample_line,
                                   .sample = file->sample};
        source->home->change = source->change;
    }
    return COVTAB_OK;
}

static covtab_status find(struct finder *finder, const struct runtime *pooled,
                          struct untested *untested)
{
    const covtab_load_options *options = finder->options;
    struct model *model = finder->model;
    TRY(lineup_start(&finder->lineup, model, pooled));
    TRY(neighbours_start(&finder->neighbours, &finder->lineup,
                         options->since ? options->inputs : (covtab_strings){0}));
    TRY(model->is_limited_to_change ? list_changed_files(finder)
                                    : list_untested(&finder->neighbours, options->untested,
                                                    &finder->pairings, &finder->count));
    TRY(lineup_pair(&finder->lineup, finder->pairings, finder->count));
    TRY(add_untested(&finder->neighbours, options->untested, finder->pairings, finder->count,
                     untested));
    if (model->is_limited_to_change)
        TRY(give_changed_lines(finder));
    return model_find_homes(model);
}

covtab_status find_change(struct model *model, const covtab_load_options *options,
                          struct since *since, struct untested *untested)
{
    *untested = (struct untested){0};
    model->is_limited_to_change = options->patch || options->since;
    if (!model->is_limited_to_change && options->untested.count == 0)
        return COVTAB_OK;
    struct pool pool = {.source = model->runtime->allocator};
    const covtab_allocator allocator = pool_allocator(&pool);
    struct runtime pooled = *model->runtime;
    pooled.allocator = &allocator;
    struct finder finder = {model, options, since,
                            .patch = {.runtime = model->runtime, .arena = &model->arena}};
    covtab_status status = find(&finder, &pooled, untested);
    patch_release(&finder.patch);
    pool_release(&pool);
    return status;
}
