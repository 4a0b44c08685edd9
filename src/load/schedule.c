#include "load/schedule.h"

#include "load/feed.h"

enum {
    BYTES_PER_THREAD = 128 * 1024, /* fewer are read before a thread has started */
    USUAL_SIZE = 16 * 1024         /* of a file that was found in a folder */
};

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

ALWAYS_INLINE void fetch_input(const struct input *input)
{
    for (size_t at = 0; at < sizeof *input; at += CACHE_LINE)
        __builtin_prefetch((const char *)input + at, 1);
}

/* An input is taken with the feed's lock held. So whoever finds none left, and then looks at each
 * feed, misses no input; and a feed that has had help is never opened again. */
static covtab_status take_input(struct schedule *schedule, struct place *place, bool *took)
{
    lock_take(&place->feed.lock);
    size_t next = schedule->next++;
    *took = next < schedule->count;
    size_t likely_own_next = next + schedule->place_count;
    if (likely_own_next < schedule->count)
        fetch_input(schedule->inputs[likely_own_next]);
    covtab_status status =
        *took ? feed_begin(&place->feed, &place->worker, schedule->inputs[next]) : COVTAB_OK;
    lock_give(&place->feed.lock);
    return status;
}

static covtab_status work(void *context, size_t index, unsigned thread)
{
    (void)thread;
    struct schedule *schedule = context;
    struct place *own = &schedule->places[index];
    for (bool took = true; took;) {
        TRY(take_input(schedule, own, &took));
        TRY(feed_drain(&own->feed, &own->worker));
    }
    for (size_t i = 1; i < schedule->place_count; i++)
        TRY(feed_drain(&schedule->places[(index + i) % schedule->place_count].feed, &own->worker));
    return COVTAB_OK;
}

static size_t count_useful_threads(const struct runtime *runtime, struct input *const *inputs,
                                   size_t count)
{
    uint64_t size = 0, enough = (uint64_t)BYTES_PER_THREAD * (runtime->threads - 1);
    for (size_t i = 0; i < count && size < enough; i++) {
        struct file_facts facts = {.size = inputs[i]->size};
        if (inputs[i]->kind == FILE_STREAM)
            facts.size = enough;
        else if (facts.size == UINT64_MAX && file_examine(inputs[i]->item.path.bytes, &facts) != 0)
            facts.size = 0;
        size += larger((size_t)facts.size, inputs[i]->item.in_folder ? USUAL_SIZE : 0);
    }
    return size < enough ? (size_t)(size / BYTES_PER_THREAD) + 1 : runtime->threads;
}

static covtab_status run(struct schedule *schedule, struct loader *loader, struct hint *hints)
{
    const struct runtime *runtime = loader->building.model->runtime;
    struct place *places = schedule->places;
    for (size_t i = 0; i < schedule->place_count; i++) {
        worker_start(&places[i].worker, loader);
        places[i].worker.sink.hints = hints;
        places[i].feed = feed_start(runtime->allocator);
    }
    covtab_status status = runtime_run(
        runtime, (struct job){.count = schedule->place_count, .run = work, .context = schedule});
    for (size_t i = 0; i < schedule->place_count; i++) {
        if (status == COVTAB_OK)
            status = builder_hand_over(&places[i].worker.builder);
        feed_release(&places[i].feed);
        worker_release(&places[i].worker);
    }
    return status;
}

covtab_status schedule_inputs(struct loader *loader, struct input **inputs, size_t count)
{
    const struct runtime *runtime = loader->building.model->runtime;
    struct schedule schedule = {.inputs = inputs,
                                .count = count,
                                .place_count = count_useful_threads(runtime, inputs, count)};
    schedule.places =
        memory_allocate(runtime->allocator, schedule.place_count, sizeof *schedule.places);
    bool wants_hints = schedule.place_count > 1; /* a small load stays in the cache */
    struct hint *hints =
        wants_hints ? memory_allocate_zeroed(runtime->allocator, HINTS, sizeof *hints) : NULL;
    covtab_status status = schedule.places && (hints || !wants_hints)
                               ? run(&schedule, loader, hints)
                               : COVTAB_ERROR_MEMORY;
    memory_release(runtime->allocator, schedule.places);
    memory_release(runtime->allocator, hints);
    return status;
}
