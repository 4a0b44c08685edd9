#include "cli/run.h"

#include "cli/registry.h"

static covtab_status write_report(const struct settings *settings, covtab_coverage *coverage)
{
    covtab_summary_options summary = {settings->merge.order, (covtab_grouping)settings->by};
    switch (settings->command->id) {
    case MERGE:
        return covtab_write_merge(coverage, &settings->merge, &settings->output);
    case SUMMARY:
        return covtab_write_summary(coverage, &summary, &settings->output);
    case CHECK:
        return covtab_write_check(coverage, &settings->check, &settings->output);
    default:
        return covtab_write_diff(coverage, &settings->diff, &settings->output);
    }
}

covtab_status run_command(const struct settings *settings, const covtab_environment *environment)
{
    if (settings->command->id == DEMANGLE)
        return covtab_demangle(environment, settings->operands, settings->load.standard_input,
                               &settings->output);

    covtab_coverage *coverage;
    covtab_status loaded = covtab_load(environment, &settings->load, &coverage);
    covtab_status written = coverage ? write_report(settings, coverage) : loaded;
    covtab_free(coverage);
    return loaded == COVTAB_OK ? written : loaded;
}
