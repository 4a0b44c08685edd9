#include "model/builder.h"

#include "base/order.h"

void building_start(struct building *building, struct model *model, bool keep_symbols)
{
    *building = (struct building){.model = model,
                                  .keep_symbols = keep_symbols,
                                  .table_lock = shared_lock_start(),
                                  .lock = lock_start()};
    for (size_t i = 0; i < COVERAGE_LOCKS; i++)
        building->coverage_locks[i] = lock_start();
    building->sources = building->runs = building->portions = dictionary_start(model->runtime);
}

void building_release(struct building *building)
{
    dictionary_release(&building->sources);
    dictionary_release(&building->runs);
    dictionary_release(&building->portions);
    shared_lock_stop(&building->table_lock);
    lock_stop(&building->lock);
    for (size_t i = 0; i < COVERAGE_LOCKS; i++)
        lock_stop(&building->coverage_locks[i]);
}

struct builder builder_start(struct building *building)
{
    const struct runtime *runtime = building->model->runtime;
    return (struct builder){.building = building,
                            .namer = namer_start(runtime->allocator, building->keep_symbols),
                            .labels = dictionary_start(runtime),
                            .symbol.allocator = runtime->allocator};
}

covtab_status builder_hand_over(struct builder *builder)
{
    struct model *model = builder->building->model;
    struct functions *functions = &model->functions;
    model->function_flags |= builder->function_flags;
    function_table_unclaim(&model->table, builder->claimed - builder->added.count);
    if (builder->added.count == 0)
        return COVTAB_OK;
    for (size_t i = 0; i < builder->added_by_source.count; i++)
        model->sources.items[i]->symbols_read += builder->added_by_source.items[i];
    TRY(memory_status(ARRAY_RESERVE(model->runtime->allocator, *functions,
                                    model->table.claimed - functions->count)));
    memcpy(functions->items + functions->count, builder->added.items,
           builder->added.count * sizeof *functions->items);
    functions->count += builder->added.count;
    return COVTAB_OK;
}

void builder_release(struct builder *builder)
{
    const covtab_allocator *allocator = builder->symbol.allocator;
    namer_release(&builder->namer);
    dictionary_release(&builder->labels);
    memory_release(allocator, builder->added.items);
    memory_release(allocator, builder->added_by_source.items);
    memory_release(allocator, builder->found.items);
    index_release(allocator, &builder->by_name);
    memory_release(allocator, builder->declarations.items);
    buffer_release(&builder->symbol);
}

static struct source *find_source(struct building *building, const struct origin *origin)
{
    struct model *model = building->model;
    struct dictionary_entry *entry =
        dictionary_add_pair(&building->sources, KEY_OF(origin->key), origin->path);
    if (!entry || entry->value > 0)
        return entry ? model->sources.items[entry->value - 1] : NULL;
    struct source *source = model_new_source(model, origin->path);
    if (!source)
        return NULL;
    source->traits = origin->key.traits;
    source->vocabulary = origin->key.vocabulary;
    source->stage = origin->key.stage;
    source->is_rewritten = origin->key.rewriting & REWRITTEN;
    source->is_rooted = origin->key.rewriting & ROOTED;
    entry->value = model->sources.count;
    return source;
}

/* A run goes by the first of its inputs, whichever thread has come first. */
static struct run *find_run(struct building *building, const struct author *author,
                            const struct origin *origin, struct slice name)
{
    struct model *model = building->model;
    /* The compiler may have run in several folders, and a run's relative paths start in one. */
    if (author->run_key)
        name = origin->key.traits & TRAIT_BUILD ? KEY_OF(origin->key.apart) : SLICE("");
    uint32_t key[] = {author->side, author->run_key,
                      author->run_key || name.length > 0 ? 0 : author->order + 1};
    struct dictionary_entry *entry = dictionary_add_pair(&building->runs, KEY_OF(key), name);
    if (!entry)
        return NULL;
    if (entry->value == 0) {
        if (!ARRAY_PUSH(model->runtime->allocator, model->runs,
                        (struct run){.side = author->side, .order = UINT32_MAX}))
            return NULL;
        entry->value = model->runs.count;
    }
    struct run *run = &model->runs.items[entry->value - 1];
    if (author->order >= run->order)
        return run;
    run->order = author->order;
    run->input = author->path;
    return arena_keep(&model->arena, &run->input) ? run : NULL;
}

static struct coverage *find_portion(struct building *building, const struct author *author,
                                     struct source *source)
{
    struct model *model = building->model;
    struct argument *argument = &model->arguments.items[author->argument];
    uint32_t key[] = {author->argument, source->number};
    struct dictionary_entry *entry = dictionary_add(&building->portions, KEY_OF(key));
    if (entry && entry->value == 0) {
        struct portion *portion = arena_allocate(&model->arena, sizeof *portion);
        if (!portion)
            return NULL;
        *portion = (struct portion){.source = source};
        if (!ARRAY_PUSH(model->runtime->allocator, argument->portions, portion))
            return NULL;
        entry->value = argument->portions.count;
    }
    return entry ? &argument->portions.items[entry->value - 1]->coverage : NULL;
}

static int by_number(const void *a, const void *b)
{
    return order_of_numbers(*(const uint32_t *)a, *(const uint32_t *)b);
}

/* A run may speak of a source any number of times, so a long list loses its repeats. */
static bool add_to_run(const struct model *model, struct run *run, uint32_t source)
{
    uint32_t *sources = run->sources.items;
    size_t count = run->sources.count;
    if (count == run->sources.capacity && count > 2 * model->sources.count) {
        ARRAY_ORDER(run->sources, by_number);
        run->sources.count = 1;
        for (size_t i = 1; i < count; i++) {
            if (sources[i] != sources[i - 1])
                sources[run->sources.count++] = sources[i];
        }
    }
    return ARRAY_PUSH(model->runtime->allocator, run->sources, source);
}

static bool enter_run(struct building *building, const struct author *author,
                      const struct origin *origin, const struct account *account,
                      enum account_form form, const struct source *source)
{
    struct run *run = find_run(building, author, origin, account->run_name);
    if (!run)
        return false;
    run->traits |= source->traits;
    run->has_functions |=
        form != SECTION_WITHOUT_FUNCTIONS || account->claims[COVTAB_FUNCTIONS].kind == CLAIM_STATED;
    return source->path.length == 0 || add_to_run(building->model, run, source->number);
}

/* With the building's lock held. */
static bool find_target(struct builder *builder, const struct author *author,
                        const struct origin *origin, const struct account *account,
                        enum account_form form, struct target *target)
{
    struct building *building = builder->building;
    struct source *source = find_source(building, origin);
    bool names_a_file =
        origin->path.length > 0 || form != TABLE; /* or it shows nothing of its run */
    if (!source || (names_a_file && !enter_run(building, author, origin, account, form, source)))
        return false;
    *target = (struct target){source->number,
                              model_coverage_of(building->model, source, author->side), NULL};
    if (!builder_keeps_portions(builder, author))
        return target->coverage;
    target->portion = find_portion(building, author, source);
    return target->coverage && target->portion;
}

covtab_status builder_enter(struct builder *builder, const struct author *author,
                            const struct origin *origin, const struct account *account,
                            enum account_form form, struct target *target)
{
    lock_take(&builder->building->lock);
    bool found = find_target(builder, author, origin, account, form, target);
    if (found)
        coverage_add_account(target->coverage, account, form);
    if (found && target->portion)
        coverage_add_account(target->portion, account, form);
    lock_give(&builder->building->lock);
    return memory_status(found);
}

covtab_status builder_add_table(struct builder *builder, const struct author *author,
                                const struct origin *origin, const struct account *account,
                                uint32_t *source)
{
    struct target target;
    TRY(builder_enter(builder, author, origin, account, TABLE, &target));
    *source = target.source;
    return COVTAB_OK;
}

/* Runs of one program bring their labels in much the same order, so the next is tried first. */
static struct dictionary_entry *find_own_label(struct builder *builder, struct slice text)
{
    struct dictionary *labels = &builder->labels;
    size_t next = builder->next_label;
    struct dictionary_entry *entry =
        next < labels->entries.count && slice_equal(labels->entries.items[next].text, text)
            ? &labels->entries.items[next]
            : dictionary_add(labels, text);
    builder->next_label = entry ? dictionary_number(labels, entry) + 1 : 0;
    return entry;
}

covtab_status builder_number_label(struct builder *builder, struct slice text, uint32_t *label)
{
    struct building *building = builder->building;
    struct dictionary *labels = &building->model->labels;
    struct dictionary_entry *known = find_own_label(builder, text);
    TRY(memory_status(known));
    if (known->value == 0) {
        if (slice_has(text, '\0'))
            return COVTAB_ERROR_INPUT;
        lock_take(&building->lock);
        const struct dictionary_entry *entry = dictionary_add(labels, text);
        known->value = entry ? (uint64_t)dictionary_number(labels, entry) + 1 : 0;
        lock_give(&building->lock);
    }
    *label = (uint32_t)(known->value - 1);
    return memory_status(known->value > 0);
}
