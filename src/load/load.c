/* Files go straight into the model, which keeps the usual case fast and small. In the rare case
 * that this proves wrong, because an input is broken under `keep_going` or the inputs are packages
 * of a monorepo, they are read again. Pipes cannot be, so they come last. */
#include "load/load.h"

#include "load/findings.h"
#include "load/schedule.h"
#include "load/twins.h"
#include "resolve/paths/packages.h"
#include "resolve/resolve.h"

static bool is_unread_file(const struct input *input)
{
    return input->kind != FILE_STREAM && !input->is_skipped;
}

static bool is_different_twin(const struct input *input)
{
    return input->only_compared && !input->is_skipped && twin_is_different(input);
}

static bool is_stream(const struct input *input)
{
    return input->kind == FILE_STREAM;
}

static covtab_status read_inputs(struct loader *loader, bool (*is_chosen)(const struct input *),
                                 bool compare_twins)
{
    const covtab_allocator *allocator = loader->model->runtime->allocator;
    struct input **chosen = memory_allocate(allocator, loader->inputs->count, sizeof *chosen);
    TRY(memory_status(chosen));
    size_t count = 0;
    for (size_t i = 0; i < loader->inputs->count; i++) {
        if (is_chosen(&loader->inputs->items[i]))
            chosen[count++] = &loader->inputs->items[i];
    }
    for (size_t i = 0; i < count; i++) {
        chosen[i]->only_compared = compare_twins && chosen[i]->earlier_twin;
        chosen[i]->outcome = (struct outcome){0};
    }
    covtab_status status = schedule_inputs(loader, chosen, count);
    memory_release(allocator, chosen);
    return status;
}

static void forget_numbers(struct loader *loader)
{
    dictionary_release(&loader->sources);
    dictionary_release(&loader->reports);
    dictionary_release(&loader->shares);
    dictionary_release(&loader->sites);
}

static covtab_status read_files(struct loader *loader)
{
    struct model *model = loader->model;
    const covtab_load_options *options = loader->options;
    loader->progress->bytes = loader->progress->files_read = 0;
    model->has_baseline = options->baseline.count > 0;
    for (size_t i = 0; options->per_input && i < options->inputs.count; i++)
        TRY(memory_status(
            ARRAY_PUSH(model->runtime->allocator, model->arguments,
                       (struct argument){.name = slice_from(options->inputs.items[i])})));
    TRY(read_inputs(loader, is_unread_file, true));
    return read_inputs(loader, is_different_twin, false);
}

/* Returns whether any of them may have left something in the model. */
static bool skip_broken_files(struct inputs *inputs)
{
    bool any = false;
    for (size_t i = 0; i < inputs->count; i++) {
        struct input *input = &inputs->items[i];
        any |= input->outcome.is_broken && input->outcome.is_report && !input->is_skipped;
        input->is_skipped = input->outcome.is_broken;
    }
    return any;
}

static bool any_is_broken(const struct inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++) {
        if (inputs->items[i].outcome.is_broken)
            return true;
    }
    return false;
}

static covtab_status read_all(struct loader *loader)
{
    const covtab_load_options *options = loader->options;
    struct model *model = loader->model;
    for (;;) {
        TRY(read_files(loader));
        if (!options->keep_going && any_is_broken(loader->inputs))
            return COVTAB_OK;
        bool again = skip_broken_files(loader->inputs);
        if (!again && !options->exact_paths && !loader->root_at_input) {
            TRY(packages_compare(model, &loader->root_at_input));
            again = loader->root_at_input;
        }
        if (!again)
            return read_inputs(loader, is_stream, false);
        forget_numbers(loader);
        model_release(model);
        TRY(model_start(model, model->runtime));
    }
}

/* Drops what broken pipes have brought, and sees that each side has something left. */
static covtab_status take_stock(struct model *model, const struct inputs *inputs)
{
    bool has_report[SIDES] = {false, !model->has_baseline};
    for (size_t i = 0; i < inputs->count; i++) {
        const struct input *input = &inputs->items[i];
        if (!input->outcome.is_report || input->outcome.is_broken)
            continue;
        has_report[input->side] = true;
        if (input->side == CURRENT && model->arguments.count > 0)
            model->arguments.items[input->argument].has_report = true;
    }
    for (size_t i = 0; i < model->sources.count; i++) {
        struct source *source = model->sources.items[i];
        if (source->stage && inputs->items[source->stage - 1].outcome.is_broken)
            source->home = NULL;
    }
    if (has_report[CURRENT] && has_report[BASELINE])
        return COVTAB_OK;
    runtime_say(model->runtime, COVTAB_ERROR,
                "%s holds a coverage report; check the paths, and that the tests ran with coverage "
                "turned on",
                has_report[CURRENT] ? "nothing in the baseline" : "no input");
    return COVTAB_ERROR_INPUT;
}

covtab_status load_model(struct model *model, const covtab_load_options *options,
                         struct load_progress *progress, bool *incomplete)
{
    const struct runtime *runtime = model->runtime;
    struct inputs inputs;
    struct loader loader = {.model = model,
                            .options = options,
                            .inputs = &inputs,
                            .progress = progress,
                            .root_at_input = options->root_at_input,
                            .runs_in_coverage = runs_in_coverage_folder(),
                            .table_lock = shared_lock_start(),
                            .lock = lock_start()};
    for (size_t i = 0; i < COVERAGE_LOCKS; i++)
        loader.coverage_locks[i] = lock_start();
    loader.sources = loader.reports = loader.shares = loader.sites = dictionary_start(runtime);

    covtab_status status = inputs_find(&inputs, runtime, options);
    progress->files = inputs.count;
    if (status == COVTAB_OK)
        status = read_all(&loader);
    *incomplete = any_is_broken(&inputs);
    if (status == COVTAB_OK) {
        findings_tell(&inputs, runtime);
        status =
            *incomplete && !options->keep_going ? COVTAB_ERROR_INPUT : take_stock(model, &inputs);
    }
    forget_numbers(&loader);
    inputs_release(&inputs);
    function_table_close(&model->table);
    return status == COVTAB_OK ? resolve_model(model, options->exact_paths) : status;
}
