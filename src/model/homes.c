#include "model/model.h"

#include "base/sort.h"

#include <stdarg.h>
#include <stdio.h>

static struct slice path_of(const void *source)
{
    return ((const struct source *)source)->path;
}

covtab_status model_find_homes(struct model *model)
{
    model->homes.count = 0;
    TRY(memory_status(
        ARRAY_RESERVE(model->runtime->allocator, model->homes, model->sources.count)));
    struct source **homes = model->homes.items;
    size_t count = 0;
    for (size_t i = 0; i < model->sources.count; i++) {
        if (model->sources.items[i]->home)
            homes[count++] = model->sources.items[i];
    }
    TRY(sort_pointers(model->runtime, homes, count,
                      &(struct sort_order){.fields = {{.text = path_of}}}));

    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        struct source *source = homes[i];
        if (kept == 0 || !slice_equal(source->path, homes[kept - 1]->path))
            homes[kept++] = source;
        source->home = homes[kept - 1];
        source->rank = (uint32_t)kept - 1;
    }
    model->homes.count = kept;
    return COVTAB_OK;
}

covtab_status model_cast_doubt(struct model *model, struct source *source, const char *format, ...)
{
    if (source->doubt)
        return COVTAB_OK;
    char room[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(room, sizeof room, format, arguments);
    va_end(arguments);
    struct slice text = slice_from(room);
    TRY(memory_status(arena_keep(&model->arena, &text)));
    source->doubt = text.bytes;
    return COVTAB_OK;
}

const char *model_doubt(const struct model *model)
{
    const char *first = NULL;
    for (size_t i = 0; i < model->sources.count; i++) {
        const struct source *source = model->sources.items[i];
        if (source->doubt && source->home && !source->home->excluded &&
            (!first || strcmp(source->doubt, first) < 0))
            first = source->doubt;
    }
    return first;
}

void model_drop_homeless(struct model *model)
{
    bool any = false;
    for (size_t i = 0; i < model->sources.count; i++)
        any |= !model->sources.items[i]->home;
    for (size_t i = 0; any && i < model->functions.count; i++) {
        struct function *function = function_ahead(&model->functions, i);
        if (!model_source_of(model, function)->home)
            function->flags |= EXCLUDED;
    }
    if (any || (model->function_flags & HAS_PHANTOMS))
        model_sweep_functions(model);
}

/* `portion_of` has room for each home's portion. */
static bool gather_portions(const struct model *model, struct argument *argument,
                            struct portion **portion_of)
{
    size_t kept = 0;
    bool fits = true;
    for (size_t i = 0; i < argument->portions.count; i++) {
        struct portion *portion = argument->portions.items[i];
        struct source *home = portion->source->home;
        if (home && !portion_of[home->rank]) {
            portion->source = home;
            argument->portions.items[kept++] = portion_of[home->rank] = portion;
            continue;
        }
        if (home)
            fits &= coverage_absorb(model->runtime->allocator, &portion_of[home->rank]->coverage,
                                    &portion->coverage);
        coverage_release_counters(model->runtime->allocator, &portion->coverage);
    }
    argument->portions.count = kept;
    while (kept-- > 0)
        portion_of[argument->portions.items[kept]->source->rank] = NULL;
    return fits;
}

static bool move_home(const covtab_allocator *allocator, struct source *source)
{
    struct source *home = source->home;
    home->traits |= source->traits;
    for (enum side side = CURRENT; side < SIDES; side++) {
        if (!home->coverage[side])
            home->coverage[side] = source->coverage[side];
        else if (source->coverage[side] &&
                 !coverage_absorb(allocator, home->coverage[side], source->coverage[side]))
            return false;
        source->coverage[side] = NULL;
    }
    return true;
}

struct gatherer {
    const struct model *model;
    size_t tasks;
};

/* Each task goes down all sources, which is quick in the order of their memory, and takes those of
 * its own homes. */
static covtab_status gather_share(void *context, size_t task, unsigned worker)
{
    (void)worker;
    const struct gatherer *gatherer = context;
    const struct model *model = gatherer->model;
    for (size_t number = 0; number < model->sources.count; number++) {
        struct source *source = model->sources.items[number];
        if (source->home && source->home != source && source->rank % gatherer->tasks == task)
            TRY(memory_status(move_home(model->runtime->allocator, source)));
    }
    return COVTAB_OK;
}

static covtab_status gather_sources(const struct model *model)
{
    enum { MOST_TASKS = 8 };
    size_t parts = model->sources.count - model->homes.count;
    size_t worth = (parts + HOMES_WORTH_A_THREAD - 1) / HOMES_WORTH_A_THREAD;
    struct gatherer gatherer = {model,
                                smaller(smaller(worth, MOST_TASKS), model->runtime->threads)};
    return runtime_run(
        model->runtime,
        (struct job){.count = gatherer.tasks, .run = gather_share, .context = &gatherer});
}

covtab_status model_gather_coverage(struct model *model)
{
    const covtab_allocator *allocator = model->runtime->allocator;
    TRY(gather_sources(model));
    struct portion **portion_of =
        memory_allocate_zeroed(allocator, model->homes.count, sizeof *portion_of);
    bool fits = portion_of;
    for (size_t i = 0; fits && i < model->arguments.count; i++)
        fits = gather_portions(model, &model->arguments.items[i], portion_of);
    memory_release(allocator, portion_of);
    return memory_status(fits);
}
