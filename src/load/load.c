/* Files go straight into the model, which keeps the usual case fast and small. In the rare case
 * that one proves broken under `keep_going`, the others are read again. */
#include "load/load.h"

#include "base/order.h"
#include "load/findings.h"
#include "load/planning.h"
#include "load/schedule.h"
#include "load/unread.h"

/* Reads the inputs of a round, and gives the next round that has any. */
static covtab_status read_round(struct loader *loader, struct input **chosen, uint32_t *round)
{
    const struct inputs *inputs = &loader->inputs;
    size_t count = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i]->round == *round)
            chosen[count++] = inputs->items[i];
    }
    if (count > 0)
        TRY(schedule_inputs(loader, chosen, count));
    uint32_t next = NO_ROUND;
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i]->round > *round && inputs->items[i]->round < next)
            next = inputs->items[i]->round;
    }
    if (next < ROUND_TWINS || (next < ROUND_PIPES && *round == ROUND_FIRST))
        TRY(repeats_learn(&loader->repeats, loader->building.model, *round));
    *round = next;
    return COVTAB_OK;
}

static covtab_status read_rounds(struct loader *loader, uint32_t round, uint32_t end)
{
    const covtab_allocator *allocator = loader->inputs.arena.allocator;
    struct input **chosen = memory_allocate(allocator, loader->inputs.count, sizeof *chosen);
    covtab_status status = memory_status(chosen);
    while (status == COVTAB_OK && round < end)
        status = read_round(loader, chosen, &round);
    memory_release(allocator, chosen);
    return status;
}

static covtab_status read_files(struct loader *loader)
{
    struct model *model = loader->building.model;
    const covtab_load_options *options = loader->options;
    loader->progress->bytes = loader->progress->files_read = 0;
    model->has_baseline = options->baseline.count > 0;
    for (size_t i = 0; options->per_input && i < options->inputs.count; i++)
        TRY(memory_status(
            ARRAY_PUSH(model->runtime->allocator, model->arguments,
                       (struct argument){.name = slice_from(options->inputs.items[i])})));
    return read_rounds(loader, ROUND_FIRST, ROUND_PIPES);
}

/* Returns whether any of them may have left something in the model, or kept a page out of it. */
static bool skip_broken_files(struct inputs *inputs)
{
    bool any = false;
    for (size_t i = 0; i < inputs->count; i++) {
        struct input *input = inputs->items[i];
        bool is_broken = input_is_broken(input);
        any |= is_broken && !input->is_skipped && (input->outcome.format || input->item.leader);
        input->is_skipped = is_broken;
    }
    return any;
}

static covtab_status start_over(struct loader *loader)
{
    struct model *model = loader->building.model;
    for (size_t i = 0; i < loader->inputs.count; i++) {
        if (!loader->inputs.items[i]->is_skipped)
            input_forget_outcome(&loader->inputs, loader->inputs.items[i]);
    }
    repeats_release(&loader->repeats);
    building_release(&loader->building);
    model_release(model);
    covtab_status status = model_start(model, model->runtime);
    building_start(&loader->building, model, loader->options->keep_symbols);
    return status;
}

static bool any_is_broken(const struct inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        if (input_is_broken(inputs->items[i]))
            return true;
    }
    return false;
}

static covtab_status read_all(struct loader *loader)
{
    for (;;) {
        TRY(read_files(loader));
        if (!loader->options->keep_going && any_is_broken(&loader->inputs))
            return COVTAB_OK;
        if (!skip_broken_files(&loader->inputs))
            return read_rounds(loader, ROUND_PIPES, NO_ROUND);
        TRY(start_over(loader));
    }
}

static int by_order(const void *first, const void *second)
{
    const struct run *a = first, *b = second;
    return order_of_numbers(a->order, b->order);
}

/* Drops what broken pipes have brought, and puts the runs in order. */
static void tidy_model(struct model *model, const struct inputs *inputs)
{
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i];
        if (source->stage && input_is_broken(inputs->items[source->stage - 1]))
            source->home = NULL;
    }
    ARRAY_ORDER(model->runs, by_order);
}

static covtab_status need_reports(struct model *model, const struct inputs *inputs)
{
    bool has_report[SIDES] = {false, !model->has_baseline};
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input *input = inputs->items[i];
        if (!input->outcome.format || input_is_broken(input))
            continue;
        has_report[input_side(input)] = true;
        if (input_side(input) == CURRENT && model->arguments.count > 0)
            model->arguments.items[input->argument].has_report = true;
    }
    if (has_report[CURRENT] && has_report[BASELINE])
        return COVTAB_OK;
    runtime_say(model->runtime, COVTAB_ERROR,
                "%s holds a coverage report; check the paths, and that the tests ran with coverage "
                "turned on",
                has_report[CURRENT] ? "nothing in the baseline" : "no input");
    return COVTAB_ERROR_INPUT;
}

static covtab_status load(struct loader *loader, bool *incomplete)
{
    const covtab_load_options *options = loader->options;
    struct model *model = loader->building.model;
    struct inputs *inputs = &loader->inputs;
    TRY(inputs_find(inputs, model->runtime, options));
    TRY(rules_start(&loader->rules, options, &inputs->arena));
    TRY(plan_inputs(inputs, model->runtime));
    for (size_t i = 0; i < inputs->count; i++)
        loader->progress->files += !inputs->items[i]->item.passed_over;
    TRY(read_all(loader));
    TRY(refuse_unconverted(inputs, model->runtime));
    TRY(findings_tell(inputs, model->runtime));
    *incomplete = any_is_broken(inputs);
    if (*incomplete && !options->keep_going)
        return COVTAB_ERROR_INPUT;
    tidy_model(model, inputs);
    TRY(need_reports(model, inputs));
    rules_warn_of_unused(&loader->rules, model->runtime);
    return unite_drive_letters(model);
}

covtab_status load_model(struct model *model, struct checkout *checkout,
                         const covtab_load_options *options, struct load_progress *progress,
                         bool *incomplete)
{
    struct loader loader = {
        .options = options, .checkout = checkout, .progress = progress, .lock = lock_start()};
    building_start(&loader.building, model, options->keep_symbols);
    loader.repeats = repeats_start(model->runtime, &loader.inputs);
    covtab_status status = load(&loader, incomplete);
    repeats_release(&loader.repeats);
    building_release(&loader.building);
    inputs_release(&loader.inputs);
    lock_stop(&loader.lock);
    function_table_close(&model->table);
    return status;
}
