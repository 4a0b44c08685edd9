/* From a path as an input wrote it to a source of the model. */
#include "load/loader.h"

#include "base/path.h"
#include "resolve/paths/packages.h"

static bool has_package_folder(const struct input *input, enum source_kind kind)
{
    return input->kind == FILE_REGULAR && kind != SOURCE_ON_PAGE;
}

/* Replaces the leading folder `old` of the path, if it is there. Uses the worker's key. */
static bool replace_folder(struct worker *worker, struct slice old, struct slice new)
{
    path_join(&worker->key, SLICE(""), old);
    struct slice folder = buffer_slice(&worker->key), rest = buffer_slice(&worker->path);
    if (!slice_equal(rest, folder) ? !path_take_folder(&rest, folder) : new.length == 0)
        return false;
    path_join(&worker->key, new,
              slice_equal(buffer_slice(&worker->path), folder) ? SLICE("") : rest);
    struct buffer replaced = worker->key;
    worker->key = worker->path;
    worker->path = replaced;
    return true;
}

/* Of each option, the first that matches applies. */
static void rewrite_path(struct worker *worker)
{
    const covtab_load_options *options = worker->loader->options;
    for (size_t i = 0; i < options->strip_prefixes.count; i++) {
        if (replace_folder(worker, slice_from(options->strip_prefixes.items[i]), SLICE("")))
            break;
    }
    for (size_t i = 0; i < options->substitutions.count; i++) {
        struct cut rule = slice_cut(slice_from(options->substitutions.items[i]), '=');
        if (replace_folder(worker, rule.before, rule.after))
            break;
    }
}

/* Readers trim a path, so one that is to read back must not come to end in a blank. */
static void normalise_source_path(struct buffer *path, struct slice written)
{
    path_join(path, SLICE(""), written);
    for (struct slice trim; (trim = slice_trim(buffer_slice(path))).length < path->length;) {
        memmove(path->bytes, trim.bytes, trim.length);
        path->length = trim.length;
        path_normalise(path);
    }
}

/* Sets the worker's path. `*on_disk` gets the path before rewriting, if it is relative. */
static covtab_status settle_path(struct worker *worker, enum source_kind kind, struct slice written,
                                 struct slice *on_disk)
{
    struct buffer *path = &worker->path;
    *on_disk = SLICE("");
    if (slice_has(written, '\0'))
        return COVTAB_ERROR_INPUT;
    normalise_source_path(path, written);
    if (path->length == 0)
        return buffer_status(path);
    if (has_package_folder(worker->input, kind) && !path_is_absolute(buffer_slice(path))) {
        *on_disk = buffer_slice(path);
        TRY(memory_status(arena_keep(&worker->sink.scratch, on_disk)));
        if (worker->loader->root_at_input) {
            package_folder_of(&worker->key, slice_from(worker->input->path),
                              worker->loader->runs_in_coverage);
            path_join(path, buffer_slice(&worker->key), *on_disk);
        }
    }
    rewrite_path(worker);
    return memory_status(!path->failed && !worker->key.failed);
}

/* A pipe cannot be read again, so what it brings is kept apart until it has proved sound. */
static uint32_t stage_of(const struct worker *worker)
{
    const struct loader *loader = worker->loader;
    bool staged = loader->options->keep_going && worker->input->kind == FILE_STREAM;
    return staged ? (uint32_t)(worker->input - loader->inputs->items) + 1 : 0;
}

/* Gives the entry of the key that `number` and the texts make up. */
static struct dictionary_entry *look_up(struct worker *worker, struct dictionary *dictionary,
                                        uint64_t number, struct slice text, struct slice more)
{
    struct buffer *key = &worker->key;
    key->length = 0;
    buffer_append(key, text);
    buffer_append(key, more);
    buffer_append(key, KEY_OF(number));
    return key->failed ? NULL : dictionary_add(dictionary, buffer_slice(key));
}

static struct source *find_source(struct worker *worker, enum source_kind kind,
                                  struct slice on_disk)
{
    struct model *model = worker->loader->model;
    struct slice path = buffer_slice(&worker->path);
    uint32_t stage = stage_of(worker);
    struct dictionary_entry *entry =
        look_up(worker, &worker->loader->sources, (uint64_t)stage << 8 | kind, path, SLICE(""));
    if (!entry)
        return NULL;
    if (entry->value == 0) {
        struct source *source = arena_allocate(&model->arena, sizeof *source);
        if (!source || !arena_keep(&model->arena, &path))
            return NULL;
        *source = (struct source){.path = path,
                                  .first_path = path,
                                  .kind = kind,
                                  .number = (uint32_t)model->sources.count,
                                  .stage = stage,
                                  .home = source};
        if (!ARRAY_PUSH(model->runtime->allocator, model->sources, source))
            return NULL;
        entry->value = model->sources.count;
    }
    struct source *source = model->sources.items[entry->value - 1];
    if (on_disk.length > 0 &&
        (source->on_disk.length == 0 || slice_compare(on_disk, source->on_disk) < 0)) {
        if (!arena_keep(&model->arena, &on_disk))
            return NULL;
        source->on_disk = on_disk;
        source->is_rooted = worker->loader->root_at_input;
    }
    return source;
}

/* `*number` is a report's number plus 1, or 0 for a new one. */
static struct run *report_at(struct worker *worker, uint64_t *number, enum source_kind kind)
{
    struct model *model = worker->loader->model;
    if (*number == 0) {
        struct run report = {.side = worker->input->side,
                             .has_package_folder = has_package_folder(worker->input, kind)};
        if (report.has_package_folder) {
            package_folder_of(&worker->key, slice_from(worker->input->path),
                              worker->loader->runs_in_coverage);
            report.package_folder = buffer_slice(&worker->key);
        }
        if (worker->key.failed || !arena_keep(&model->arena, &report.package_folder) ||
            !ARRAY_PUSH(model->runtime->allocator, model->runs, report))
            return NULL;
        *number = model->runs.count;
    }
    return &model->runs.items[*number - 1];
}

/* Pages with the same test name and date are one report. */
static bool add_to_report(struct worker *worker, const struct source *source,
                          const struct page_header *header)
{
    uint64_t *number = &worker->input->outcome.report;
    if (header && header->date.length > 0) {
        struct dictionary_entry *entry = look_up(worker, &worker->loader->reports,
                                                 worker->input->side, header->test, header->date);
        if (!entry)
            return false;
        number = &entry->value;
    }
    struct run *report = report_at(worker, number, source->kind);
    return report &&
           ARRAY_PUSH(worker->loader->model->runtime->allocator, report->sources, source->number);
}

static struct coverage *find_coverage(struct model *model, struct source *source, enum side side)
{
    if (!source->coverage[side] &&
        (source->coverage[side] = arena_allocate(&model->arena, sizeof(struct coverage))))
        *source->coverage[side] = (struct coverage){0};
    return source->coverage[side];
}

static struct coverage *find_share(struct worker *worker, struct source *source)
{
    struct model *model = worker->loader->model;
    struct argument *argument = &model->arguments.items[worker->input->argument];
    uint64_t key = (uint64_t)worker->input->argument << 32 | source->number;
    struct dictionary_entry *entry = dictionary_add(&worker->loader->shares, KEY_OF(key));
    if (entry && entry->value == 0) {
        struct share *share = arena_allocate(&model->arena, sizeof *share);
        if (!share)
            return NULL;
        *share = (struct share){.source = source};
        if (!ARRAY_PUSH(model->runtime->allocator, argument->shares, share))
            return NULL;
        entry->value = argument->shares.count;
    }
    return entry ? &argument->shares.items[entry->value - 1]->coverage : NULL;
}

static void add_evidence(struct coverage *coverage, enum origin origin,
                         const struct page_header *header)
{
    struct figures stated;
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++) {
        struct stated_total total = header ? header->totals[metric] : (struct stated_total){0};
        stated.of[metric] = total.given ? (struct figure){total.hit, total.total, false}
                                        : (struct figure){.unknown = true};
    }
    if (origin == FROM_TRACEFILE)
        coverage->sections++;
    else
        coverage_add_header(coverage, &stated, origin == FROM_SOURCE_PAGE);
}

/* With the loader's lock held. */
static bool enter_source(struct worker *worker, enum origin origin, enum source_kind kind,
                         struct slice on_disk, const struct page_header *header, uint32_t *number)
{
    struct source *source = find_source(worker, kind, on_disk);
    if (!source || (source->path.length > 0 && !add_to_report(worker, source, header)) ||
        !(worker->coverage = find_coverage(worker->loader->model, source, worker->input->side)))
        return false;
    *number = source->number;
    add_evidence(worker->coverage, origin, header);
    worker->share = NULL;
    if (!worker_keeps_shares(worker))
        return true;
    if ((worker->share = find_share(worker, source)))
        add_evidence(worker->share, origin, header);
    return worker->share;
}

static covtab_status number_source(struct worker *worker, enum origin origin, struct slice path,
                                   const struct page_header *header, uint32_t *number)
{
    enum source_kind kind = header                     ? SOURCE_ON_PAGE
                            : origin == FROM_TRACEFILE ? SOURCE_IN_TRACEFILE
                                                       : SOURCE_IN_TABLE;
    struct slice on_disk;
    TRY(settle_path(worker, kind, path, &on_disk));
    lock_take(&worker->loader->lock);
    bool entered = enter_source(worker, origin, kind, on_disk, header, number);
    lock_give(&worker->loader->lock);
    return memory_status(entered);
}

/* covtab's own tables name a source in every row. */
static covtab_status number_table_source(struct worker *worker, struct slice path, uint32_t *number)
{
    if (worker->table_paths_input != worker->input)
        dictionary_release(&worker->table_paths);
    worker->table_paths_input = worker->input;
    struct dictionary_entry *entry = dictionary_add(&worker->table_paths, path);
    TRY(memory_status(entry));
    if (entry->value == 0) {
        TRY(number_source(worker, FROM_OWN_TABLE, path, NULL, number));
        entry->value = (uint64_t)*number + 1;
    }
    *number = (uint32_t)(entry->value - 1);
    return COVTAB_OK;
}

covtab_status worker_find_source(struct sink *sink, enum origin origin, struct slice path,
                                 const struct page_header *header, uint32_t *source)
{
    struct worker *worker = worker_of(sink);
    struct input *input = worker->input;
    if (input->has_twins && origin != FROM_FUNCTION_PAGE && origin != FROM_OWN_TABLE)
        __atomic_store_n(&input->outcome.is_no_table, true, __ATOMIC_RELAXED);
    if (header && input->in_folder)
        TRY(worker_check_site(worker, header, path));
    *source = DISCARDED;
    if (input->only_compared || input->outcome.is_same_run)
        return COVTAB_OK;
    return origin == FROM_OWN_TABLE ? number_table_source(worker, path, source)
                                    : number_source(worker, origin, path, header, source);
}

covtab_status worker_find_label(struct sink *sink, struct slice text, uint32_t *label)
{
    struct worker *worker = worker_of(sink);
    struct dictionary *labels = &worker->loader->model->labels;
    struct dictionary_entry *known = dictionary_add(&worker->labels, text);
    TRY(memory_status(known));
    if (known->value == 0) {
        if (slice_has(text, '\0'))
            return COVTAB_ERROR_INPUT;
        lock_take(&worker->loader->lock);
        const struct dictionary_entry *entry = dictionary_add(labels, text);
        known->value = entry ? (uint64_t)dictionary_number(labels, entry) + 1 : 0;
        lock_give(&worker->loader->lock);
    }
    *label = (uint32_t)(known->value - 1);
    return memory_status(known->value > 0);
}
