/* Each report is a command's sheet, printed by a format's writer. */
#include "analysis/check.h"
#include "analysis/diff.h"
#include "analysis/function_rows.h"
#include "analysis/summary.h"
#include "analysis/totals.h"
#include "api/coverage.h"
#include "api/delivery.h"
#include "report/writers.h"

enum { MERGE = 1, SUMMARY = 2, CHECK = 4, DIFF = 8, EVERY_COMMAND = 15 };

static const struct {
    covtab_status (*write)(struct printer *printer, struct sheet *sheet);
    unsigned commands;
    bool needs_totals, has_own_order;
} formats[] = {
    [COVTAB_FORMAT_TSV] = {write_tsv, EVERY_COMMAND, false, false},
    [COVTAB_FORMAT_TABLE] = {write_table, EVERY_COMMAND, false, false},
    [COVTAB_FORMAT_CSV] = {write_csv, EVERY_COMMAND, false, false},
    [COVTAB_FORMAT_JSON] = {write_json, EVERY_COMMAND, false, false},
    [COVTAB_FORMAT_MARKDOWN] = {write_markdown, EVERY_COMMAND, false, false},
    [COVTAB_FORMAT_LCOV] = {write_lcov, MERGE, true, true},
    [COVTAB_FORMAT_COBERTURA] = {write_cobertura, MERGE, true, true},
    [COVTAB_FORMAT_HTML] = {write_html, MERGE, true, false},
    [COVTAB_FORMAT_BADGE] = {write_badge, SUMMARY, true, false},
    [COVTAB_FORMAT_GITHUB] = {write_github, CHECK, true, false},
    [COVTAB_FORMAT_JUNIT] = {write_junit, CHECK, true, false},
};

static covtab_status refuse(const covtab_coverage *coverage, const char *problem)
{
    runtime_say(&coverage->session.runtime, COVTAB_ERROR, "%s", problem);
    return COVTAB_ERROR_USAGE;
}

static covtab_status start(covtab_coverage *coverage, unsigned command, const covtab_output *output,
                           struct sheet *sheet)
{
    if ((size_t)output->format >= COUNT_OF(formats) ||
        !(formats[output->format].commands & command))
        return refuse(coverage, "this report cannot be written in that format");
    if (output->decimals < COVTAB_NO_DECIMALS || output->decimals > COVTAB_MOST_DECIMALS)
        return refuse(coverage, "a percent cannot have so many decimals");
    if ((command & (SUMMARY | CHECK)) || formats[output->format].needs_totals)
        count_functions(&coverage->model);
    *sheet = sheet_start(&coverage->model, output->decimals == COVTAB_NO_DECIMALS ? 0
                                           : output->decimals                     ? output->decimals
                                                                                  : 1);
    return COVTAB_OK;
}

/* Takes the status of making the sheet. */
static covtab_status finish(covtab_coverage *coverage, struct sheet *sheet,
                            const covtab_output *output, covtab_status status)
{
    session_stop_progress(&coverage->session);
    if (status == COVTAB_OK) {
        struct delivery delivery;
        status = delivery_open(&delivery, &coverage->session.runtime, output);
        if (status == COVTAB_OK)
            status = formats[output->format].write(&delivery.printer, sheet);
        status = delivery_close(&delivery, status);
    }
    if (status == COVTAB_OK && sheet->gate_failed)
        status = COVTAB_GATE_FAILED;
    sheet_release(sheet);
    return session_conclude(&coverage->session, status);
}

covtab_status covtab_write_merge(covtab_coverage *coverage, const covtab_merge_options *options,
                                 const covtab_output *output)
{
    struct sheet sheet;
    TRY(start(coverage, MERGE, output, &sheet));
    return finish(coverage, &sheet, output,
                  function_rows(&sheet, options, !formats[output->format].has_own_order));
}

covtab_status covtab_write_summary(covtab_coverage *coverage, const covtab_summary_options *options,
                                   const covtab_output *output)
{
    struct sheet sheet;
    if (options->by > COVTAB_BY_SCOPE ||
        (options->by == COVTAB_BY_INPUT && coverage->model.arguments.count == 0))
        return refuse(coverage,
                      "the summary cannot be grouped that way; by input, load with per_input");
    TRY(start(coverage, SUMMARY, output, &sheet));
    return finish(coverage, &sheet, output, summary_sheet(&sheet, options));
}

covtab_status covtab_write_check(covtab_coverage *coverage, const covtab_check_options *options,
                                 const covtab_output *output)
{
    struct sheet sheet;
    TRY(start(coverage, CHECK, output, &sheet));
    bool is_explained = !output->path && (output->format == COVTAB_FORMAT_TABLE ||
                                          output->format == COVTAB_FORMAT_GITHUB);
    return finish(coverage, &sheet, output, check_sheet(&sheet, options, !is_explained));
}

covtab_status covtab_write_diff(covtab_coverage *coverage, const covtab_diff_options *options,
                                const covtab_output *output)
{
    struct sheet sheet;
    if (!coverage->model.has_baseline)
        return refuse(coverage, "a diff needs coverage that was loaded with a baseline");
    TRY(start(coverage, DIFF, output, &sheet));
    return finish(coverage, &sheet, output, diff_sheet(&sheet, options));
}
