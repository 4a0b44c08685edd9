#include "load/worker.h"

#include "base/hash.h"
#include "load/copies.h"
#include "load/findings.h"

static struct worker *worker_of(struct sink *sink)
{
    return (struct worker *)sink;
}

static covtab_status find_origin(struct worker *worker, const struct account *account,
                                 struct origin *origin)
{
    *origin = (struct origin){account->path, worker->key};
    origin->key.traits |= (uint16_t)account->traits;
    return rewrite_path(&worker->rewriter, worker->author.path, origin);
}

static covtab_status commit_hold(struct worker *worker)
{
    if (worker->hold.accounts.count == 0)
        return COVTAB_OK;
    dictionary_clear(&worker->sink.paths);
    TRY(part_held_copies(worker));
    return hold_commit(&worker->hold, &worker->builder, &worker->author);
}

/* The first few MB of a huge input tell its base well enough, and resolving checks it. */
static covtab_status limit_hold(struct worker *worker)
{
    enum { ENOUGH = 4 << 20 };
    return !worker->holds_all && worker->hold.size > ENOUGH ? commit_hold(worker) : COVTAB_OK;
}

static bool must_hold(const struct worker *worker, const struct origin *origin)
{
    return worker->holds_all || (worker->is_alone && !worker->input->outcome.is_surveyed &&
                                 may_name_several_files(worker->loader, origin));
}

static covtab_status take_section(struct sink *sink)
{
    struct worker *worker = worker_of(sink);
    struct origin origin;
    TRY(find_origin(worker, &sink->section.account, &origin));
    part_page(worker->loader, &sink->section.account, &sink->section, &origin);
    worker->digest.has_sections |= worker->input->has_twins;
    if (worker->input->is_compared)
        TRY(memory_status(
            digest_add_section(sink->runtime, &worker->digest, origin.path, &sink->section)));
    if (must_hold(worker, &origin)) {
        TRY(hold_section(&worker->hold, &origin, &sink->section));
        return limit_hold(worker);
    }
    TRY(part_copy(worker->loader, worker->input, &sink->section, &origin));
    return builder_add_section(&worker->builder, &worker->author, &origin, &sink->section);
}

static covtab_status take_table(struct sink *sink, const struct account *account, uint32_t *source)
{
    struct worker *worker = worker_of(sink);
    struct origin origin;
    TRY(find_origin(worker, account, &origin));
    origin.key.traits |= TRAIT_TABLE;
    part_page(worker->loader, account, NULL, &origin);
    if (worker->input->has_twins && origin.path.length > 0)
        worker->digest.paths += hash_bytes(sink->runtime->seed, origin.path);
    if (must_hold(worker, &origin))
        return hold_table(&worker->hold, &origin, account, source);
    TRY(part_copy(worker->loader, worker->input, &(struct section){0}, &origin));
    return builder_add_table(&worker->builder, &worker->author, &origin, account, source);
}

static covtab_status has_file(struct sink *sink, struct slice path, bool *found)
{
    return checkout_has_file(worker_of(sink)->loader->checkout, path, found);
}

static covtab_status number_label(struct sink *sink, struct slice text, uint32_t *label)
{
    return builder_number_label(&worker_of(sink)->builder, text, label);
}

void worker_start(struct worker *worker, struct loader *loader)
{
    static const struct sink_calls calls = {take_section, take_table, has_file, number_label};
    const struct runtime *runtime = loader->building.model->runtime;
    const struct buffer empty = {.allocator = runtime->allocator};
    *worker = (struct worker){.sink = sink_start(runtime, &calls),
                              .loader = loader,
                              .builder = builder_start(&loader->building),
                              .rewriter = {&loader->rules, empty, empty},
                              .block = empty,
                              .hold.arena.allocator = runtime->allocator};
}

void worker_release(struct worker *worker)
{
    digest_release(worker->sink.runtime->allocator, &worker->digest);
    sink_release(&worker->sink);
    builder_release(&worker->builder);
    rewriter_release(&worker->rewriter);
    buffer_release(&worker->block);
    hold_release(&worker->hold);
}

/* The files of a build are one run for each search, and the pages of a site one with their leader.
 */
static uint32_t run_key_of(const struct input *input, unsigned traits)
{
    if (traits & TRAIT_BUILD)
        return 3 * input->item.search + 1 + input->item.is_raw;
    return input->item.leader ? 3 * input_of(input->item.leader)->order + 3 : 0;
}

void worker_begin(struct worker *worker, struct input *input, uint32_t rank)
{
    if (worker->input != input)
        dictionary_clear(&worker->sink.paths);
    worker->input = input;
    unsigned traits = input->outcome.format ? input->outcome.format->traits : 0;
    bool is_pipe = input->kind == FILE_STREAM;
    worker->author = (struct author){is_pipe ? SLICE("") : input->item.path, input->order,
                                     input->argument, input_side(input), run_key_of(input, traits)};
    /* A pipe cannot be read again, so what it brings is kept apart until it has proved sound. */
    worker->key = (struct origin_key){
        .apart = input->item.is_raw,
        .stage = is_pipe && worker->loader->options->keep_going ? input->order + 1 : 0,
        .traits = (uint16_t)traits,
        .vocabulary = (uint8_t)(traits & TRAIT_OWN_NAMES ? rank + 1 : 0)};
}

void worker_add_progress(struct worker *worker, size_t bytes, size_t files)
{
    enum { BYTES_WORTH_TELLING = 128 * 1024, FILES_WORTH_TELLING = 16 };
    worker->untold_bytes += bytes;
    worker->untold_files += files;
    if (worker->untold_bytes < BYTES_WORTH_TELLING && worker->untold_files < FILES_WORTH_TELLING)
        return;
    worker->loader->progress->bytes += worker->untold_bytes;
    worker->loader->progress->files_read += worker->untold_files;
    worker->untold_bytes = worker->untold_files = 0;
}

static covtab_status hold_rows(struct worker *worker, const struct row *rows, size_t count)
{
    const struct runtime *runtime = worker->sink.runtime;
    uint64_t file = 0;
    for (size_t i = 0; i < count; i++) {
        if (worker->holds_all && worker->input->is_compared &&
            (i == 0 || rows[i].source != rows[i - 1].source)) {
            file = digest_file(runtime,
                               worker->hold.accounts.items[rows[i].source & ~HELD].origin.path);
            TRY(memory_status(digest_add_file(runtime, &worker->digest, file)));
        }
        worker->digest.calls += file * rows[i].hits;
        TRY(hold_row(&worker->hold, rows[i]));
    }
    return COVTAB_OK;
}

covtab_status worker_take_rows(struct worker *worker)
{
    const struct row *rows = worker->sink.rows.items;
    size_t count = worker->sink.rows.count;
    worker->sink.rows.count = 0;
    for (size_t i = 0; worker->input->has_twins && i < count; i++)
        worker->digest.rows +=
            hash_with(hash_bytes(worker->sink.runtime->seed, rows[i].name), rows[i].hits);
    if (!worker_is_holding(worker))
        return builder_add_rows(&worker->builder, &worker->author, rows, count);
    TRY(hold_rows(worker, rows, count));
    return limit_hold(worker);
}

bool worker_report(struct worker *worker)
{
    struct sink *sink = &worker->sink;
    struct input *input = worker->input;
    bool kept = true;
    if (sink->finding_count > 0 || input->has_twins || input->is_compared) {
        lock_take(&worker->loader->lock);
        kept = digest_add(sink->runtime, &input->outcome.digest, &worker->digest);
        for (size_t i = 0; kept && i < sink->finding_count; i++)
            kept = findings_keep(&worker->loader->inputs.arena, &input->outcome.findings,
                                 &sink->findings[i]);
        lock_give(&worker->loader->lock);
    }
    digest_release(sink->runtime->allocator, &worker->digest);
    sink->finding_count = sink->rows.count = 0;
    sink->section.open = false;
    arena_reset(&sink->scratch);
    return kept;
}

covtab_status worker_conclude(struct worker *worker, struct input *input)
{
    bool is_sound = true, is_repeat = false;
    for (const struct input *page = input; page; page = page->next_page)
        is_sound &= page->is_skipped || !input_is_broken(page);
    if (is_sound && worker->holds_all && worker->hold.accounts.count > 0)
        TRY(judge_repeat(&worker->loader->repeats, input, &worker->hold, &worker->sink,
                         &is_repeat));
    for (struct input *page = input; is_repeat && page; page = page->next_page) {
        page->outcome.is_repeat = true;
        page->outcome.findings =
            page->is_skipped ? page->outcome.findings : NULL; /* its original has said it all */
    }
    worker->holds_all = false;
    worker->input = input;
    if (is_sound && !is_repeat)
        return commit_hold(worker);
    hold_clear(&worker->hold);
    return COVTAB_OK;
}
