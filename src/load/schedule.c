#include "load/schedule.h"

#include "load/feed.h"

enum { BYTES_PER_THREAD = 128 * 1024 }; /* fewer are read before a thread has started */

struct place {
    struct worker worker;
    struct feed feed;
};

struct schedule {
    struct input **inputs;
    size_t count;
    atomic_size_t next;
    struct place *places;
    size_t place_count;
};

static covtab_status drain(struct feed *feed, struct worker *worker)
{
    for (;;) {
        lock_take(&feed->lock);
        if (!feed->input) {
            lock_give(&feed->lock);
            return COVTAB_OK;
        }
        TRY(feed_take_turn(feed, worker));
    }
}

/* For `summary --by input`, one file's figures can be worked out as soon as it is read: no join
 * unites two sources of one tracefile. So memory does not follow the number of files. */
static covtab_status condense_shares(struct worker *worker, const struct input *input)
{
    const struct loader *loader = worker->loader;
    const covtab_allocator *allocator = worker->sink.runtime->allocator;
    if (!worker_keeps_shares(worker) || input->in_folder)
        return COVTAB_OK;
    const struct argument *argument = &loader->model->arguments.items[input->argument];
    for (size_t i = 0; i < argument->shares.count; i++) {
        struct coverage *coverage = &argument->shares.items[i]->coverage;
        bool saturated;
        if (coverage->sections == 0)
            continue;
        TRY(memory_status(coverage_finish(allocator, coverage, &saturated)));
        coverage_release_counters(allocator, coverage);
    }
    return COVTAB_OK;
}

/* An input is taken with the feed's lock held. So whoever finds none left, and then looks at each
 * feed, misses no input; and a feed that has had help is never opened again. */
static covtab_status work(void *context, size_t index, unsigned thread)
{
    (void)thread;
    struct schedule *schedule = context;
    struct worker *worker = &schedule->places[index].worker;
    struct feed *feed = &schedule->places[index].feed;
    for (;;) {
        lock_take(&feed->lock);
        size_t next = schedule->next++;
        if (next >= schedule->count)
            break;
        TRY(feed_open(feed, worker, schedule->inputs[next]));
        TRY(drain(feed, worker));
        worker->loader->progress->files_read++;
        if (schedule->next < schedule->count)
            TRY(condense_shares(worker, schedule->inputs[next]));
    }
    lock_give(&feed->lock);
    for (size_t i = 1; i < schedule->place_count; i++)
        TRY(drain(&schedule->places[(index + i) % schedule->place_count].feed, worker));
    return COVTAB_OK;
}

static void start_place(struct place *place, struct loader *loader)
{
    const struct runtime *runtime = loader->model->runtime;
    const covtab_allocator *allocator = runtime->allocator;
    struct worker *worker = &place->worker;
    worker->sink.runtime = runtime;
    worker->sink.scratch.allocator = allocator;
    worker->sink.source = worker_find_source;
    worker->sink.label = worker_find_label;
    worker->sink.take_section = worker_take_section;
    worker->loader = loader;
    worker->namer = namer_start(allocator, loader->options->keep_symbols);
    worker->block = worker->path = worker->key = place->feed.carry =
        (struct buffer){.allocator = allocator};
    worker->labels = worker->table_paths = dictionary_start(runtime);
    place->feed.lock = lock_start();
}

static void hand_over(struct worker *worker)
{
    struct model *model = worker->loader->model;
    model->function_flags |= worker->function_flags;
    model->has_phantoms |= worker->made_phantoms;
    if (worker->added.count == 0)
        return;
    memcpy(model->functions.items + model->functions.count, worker->added.items,
           worker->added.count * sizeof *worker->added.items);
    model->functions.count += worker->added.count;
}

static void release_place(struct place *place)
{
    struct worker *worker = &place->worker;
    const covtab_allocator *allocator = worker->sink.runtime->allocator;
    feed_close(&place->feed);
    buffer_release(&place->feed.carry);
    sink_release(&worker->sink);
    namer_release(&worker->namer);
    buffer_release(&worker->block);
    buffer_release(&worker->path);
    buffer_release(&worker->key);
    dictionary_release(&worker->labels);
    dictionary_release(&worker->table_paths);
    memory_release(allocator, worker->added.items);
    memory_release(allocator, worker->declared.items);
    memory_release(allocator, worker->counted.items);
    memory_release(allocator, worker->slots.items);
}

covtab_status schedule_inputs(struct loader *loader, struct input **inputs, size_t count)
{
    struct model *model = loader->model;
    const struct runtime *runtime = model->runtime;
    if (count == 0)
        return COVTAB_OK;
    uint64_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += inputs[i]->size;
    struct schedule schedule = {.inputs = inputs, .count = count};
    schedule.place_count = size / BYTES_PER_THREAD < runtime->threads
                               ? (size_t)(size / BYTES_PER_THREAD) + 1
                               : runtime->threads;
    schedule.places =
        memory_allocate_zeroed(runtime->allocator, schedule.place_count, sizeof *schedule.places);
    TRY(memory_status(schedule.places));
    for (size_t i = 0; i < schedule.place_count; i++)
        start_place(&schedule.places[i], loader);

    covtab_status status = runtime_run(
        runtime, (struct job){.count = schedule.place_count, .run = work, .context = &schedule});
    if (status == COVTAB_OK)
        status = memory_status(ARRAY_RESERVE(runtime->allocator, model->functions,
                                             model->table.claimed - model->functions.count));
    for (size_t i = 0; i < schedule.place_count; i++) {
        if (status == COVTAB_OK)
            hand_over(&schedule.places[i].worker);
        release_place(&schedule.places[i]);
    }
    memory_release(runtime->allocator, schedule.places);
    return status;
}
