/* Each report is a command's sheet, printed by a format's writer. */
#include "analysis/check.h"
#include "analysis/diff.h"
#include "analysis/function_rows.h"
#include "analysis/show.h"
#include "analysis/summary.h"
#include "api/coverage.h"
#include "api/delivery.h"
#include "api/formats.h"

enum { WIDE_TABLE = 120 };

static covtab_status refuse(const covtab_coverage *coverage, const char *problem)
{
    runtime_say(&coverage->session.runtime, COVTAB_ERROR, "%s", problem);
    return COVTAB_ERROR_USAGE;
}

/* Rows may still be listed where it is in doubt which of them are one. */
static covtab_status weigh_doubt(const covtab_coverage *coverage, bool has_totals)
{
    const char *doubt = model_doubt(&coverage->model);
    if (doubt)
        runtime_say(&coverage->session.runtime, has_totals ? COVTAB_ERROR : COVTAB_WARNING, "%s%s",
                    has_totals ? "no total can be given: " : "", doubt);
    return doubt && has_totals ? COVTAB_ERROR_INPUT : COVTAB_OK;
}

static int decimals_of(const covtab_output *output)
{
    if (output->decimals == COVTAB_NO_DECIMALS)
        return 0;
    return output->decimals ? output->decimals : 1;
}

static covtab_status start(covtab_coverage *coverage, unsigned report, const covtab_output *output,
                           struct sheet *sheet)
{
    const struct output_format *format = output_format_of(output->format);
    if (!format || !(format->facts.reports & report))
        return refuse(coverage, "this report cannot be written in that format");
    if (output->decimals < COVTAB_NO_DECIMALS || output->decimals > COVTAB_MOST_DECIMALS)
        return refuse(coverage, "a percent cannot have so many decimals");
    TRY(weigh_doubt(coverage, report != COVTAB_MERGE || format->facts.has_totals));
    *sheet = sheet_start(&coverage->model, decimals_of(output));
    sheet->for_people = format->for_people;
    sheet->wants_worst_first = format->wants_worst_first;
    sheet->wants_paths_from_top = format->facts.needs_checkout;
    sheet->is_narrow =
        output->format == COVTAB_FORMAT_TABLE && output->width > 0 && output->width < WIDE_TABLE;
    return COVTAB_OK;
}

/* Takes the status of making the sheet. */
static covtab_status finish(covtab_coverage *coverage, struct sheet *sheet,
                            const covtab_output *output, covtab_status status)
{
    session_stop_progress(&coverage->session);
    if (status == COVTAB_OK) {
        const struct output_format *format = output_format_of(output->format);
        sheet_writer *write = sheet->column_count > 0 ? format->write : format->write_shown;
        struct delivery delivery;
        status = delivery_open(&delivery, &coverage->session.runtime, output);
        if (status == COVTAB_OK)
            status = write(&delivery.printer, sheet);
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
    TRY(start(coverage, COVTAB_MERGE, output, &sheet));
    const struct output_format *format = output_format_of(output->format);
    if (format->facts.has_totals &&
        (options->order.top || options->only_covered || options->only_uncovered))
        return refuse(coverage, "this format has totals, which leaving out rows would falsify");
    /* The formats for people say so in their last line. */
    if (!format->facts.has_totals && !format->for_people && has_unnamed_functions(&coverage->model))
        runtime_say(&coverage->session.runtime, COVTAB_WARNING,
                    "some functions have no row, since no input names them; 'covtab summary' "
                    "gives the totals, and LCOV saves them");
    return finish(coverage, &sheet, output, function_rows(&sheet, options, !format->has_own_order));
}

covtab_status covtab_write_summary(covtab_coverage *coverage, const covtab_summary_options *options,
                                   const covtab_output *output)
{
    struct sheet sheet;
    if (options->by > COVTAB_BY_SCOPE ||
        (options->by == COVTAB_BY_INPUT && coverage->model.arguments.count == 0))
        return refuse(coverage,
                      "the summary cannot be grouped that way; by input, load with per_input");
    if (options->missing && options->by != COVTAB_BY_SOURCE)
        return refuse(coverage, "--missing lists the lines of a source, so it needs --by source");
    if (options->has_metric && options->metric >= COVTAB_METRIC_COUNT)
        return refuse(coverage, "there is no such metric");
    TRY(start(coverage, COVTAB_SUMMARY, output, &sheet));
    return finish(coverage, &sheet, output, summary_sheet(&sheet, options));
}

covtab_status covtab_write_check(covtab_coverage *coverage, const covtab_check_options *options,
                                 const covtab_output *output)
{
    struct sheet sheet;
    TRY(start(coverage, COVTAB_CHECK, output, &sheet));
    /* Where the report does not tell the reader why a gate failed, notes do. */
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
    TRY(start(coverage, COVTAB_DIFF, output, &sheet));
    return finish(coverage, &sheet, output, diff_sheet(&sheet, options));
}

covtab_status covtab_write_show(covtab_coverage *coverage, const covtab_show_options *options,
                                const covtab_output *output)
{
    struct sheet sheet;
    TRY(start(coverage, COVTAB_SHOW, output, &sheet));
    return finish(coverage, &sheet, output, show_sheet(&sheet, options));
}
