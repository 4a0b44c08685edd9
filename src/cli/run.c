#include "cli/run.h"

#include "base/hash.h"
#include "cli/registry.h"

enum { MOST_REMEMBERED = 64 };

/* Each output makes its report afresh, and would repeat the report's notes. */
struct repeat_filter {
    covtab_listener listener;
    bool is_on;
    uint64_t heard[MOST_REMEMBERED];
    size_t count;
};

static void pass_on_diagnostic(void *context, const covtab_diagnostic *diagnostic)
{
    struct repeat_filter *filter = context;
    if (filter->is_on && !diagnostic->file) {
        uint64_t hash = hash_bytes(0, slice_from(diagnostic->text));
        for (size_t i = 0; i < filter->count; i++) {
            if (filter->heard[i] == hash)
                return;
        }
        if (filter->count < MOST_REMEMBERED)
            filter->heard[filter->count++] = hash;
    }
    filter->listener.diagnostic(filter->listener.context, diagnostic);
}

static void pass_on_progress(void *context, const covtab_progress *progress)
{
    const struct repeat_filter *filter = context;
    filter->listener.progress(filter->listener.context, progress);
}

static covtab_output output_at(const struct settings *settings, size_t index)
{
    covtab_output output = settings->outputs[index];
    if (!output.path)
        output.writer = settings->output.writer;
    return output;
}

static covtab_status write_report(const struct settings *settings, covtab_coverage *coverage,
                                  covtab_output output)
{
    switch (settings->command->id) {
    case MERGE:
        return covtab_write_merge(coverage, &settings->merge, &output);
    case SUMMARY:
        return covtab_write_summary(coverage, &settings->summary, &output);
    case CHECK:
        return covtab_write_check(coverage, &settings->check, &output);
    case SHOW:
        return covtab_write_show(coverage, &settings->show, &output);
    default:
        return covtab_write_diff(coverage, &settings->diff, &output);
    }
}

covtab_status run_command(const struct settings *settings, const covtab_environment *environment)
{
    if (settings->command->id == DEMANGLE) {
        covtab_output output = output_at(settings, 0);
        return covtab_demangle(environment, settings->operands, settings->load.standard_input,
                               &output);
    }
    struct repeat_filter filter = {.listener = environment->listener};
    covtab_environment filtered = *environment;
    filtered.listener = (covtab_listener){
        pass_on_diagnostic, filter.listener.progress ? pass_on_progress : NULL, &filter};

    covtab_coverage *coverage;
    covtab_status loaded = covtab_load(&filtered, &settings->load, &coverage), written = COVTAB_OK;
    filter.is_on = true;
    for (size_t i = 0; coverage && i < settings->output_count && written <= COVTAB_GATE_FAILED; i++)
        written = write_report(settings, coverage, output_at(settings, i));
    covtab_free(coverage);
    return loaded == COVTAB_OK ? written : loaded;
}
