#include "analysis/check.h"

#include "analysis/function_rows.h"
#include "analysis/gate_rows.h"
#include "analysis/totals.h"
#include "base/count.h"
#include "base/glob.h"

#include <stdarg.h>
#include <stdio.h>

struct checker {
    const struct model *model;
    struct gate_rows rows;
    struct figures total;
};

PRINTF_LIKE(3)
static covtab_status name_origin(struct checker *checker, struct requirement *requirement,
                                 const char *format, ...)
{
    char text[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    requirement->origin = slice_from(text);
    return memory_status(arena_keep(&checker->rows.sheet->arena, &requirement->origin));
}

static covtab_status need_measured(const struct checker *checker, covtab_metric metric,
                                   const struct requirement *requirement)
{
    const struct model *model = checker->model;
    const char *name = metric_name(metric);
    if (figure_is_measured(checker->total.of[metric]))
        return COVTAB_OK;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (!source_is_listed(source, CURRENT) ||
            !source_figures(source, CURRENT).of[metric].unknown)
            continue;
        runtime_say(
            model->runtime, COVTAB_ERROR,
            "%.*s cannot be checked: the %s of %.*s are not known, since tables do not list "
            "them and several pages' totals cannot be united; pass tracefiles, or --exclude the "
            "source",
            EXCERPT_ARGS(requirement->origin), name, EXCERPT_ARGS(source_title(source)));
        return COVTAB_ERROR_INPUT;
    }
    runtime_say(model->runtime, COVTAB_ERROR,
                "%.*s cannot be checked: no %s were measured, or all are excluded; turn them on in "
                "the coverage tool",
                EXCERPT_ARGS(requirement->origin), name);
    return COVTAB_ERROR_INPUT;
}

static covtab_status parse_percent(const struct checker *checker, const char *text,
                                   struct requirement *requirement)
{
    if (fraction_from_percent(slice_from(text), &requirement->least, &requirement->decimals))
        return COVTAB_OK;
    runtime_say(checker->model->runtime, COVTAB_ERROR,
                "'%s' is no percent; give a number from 0 to 100", text);
    return COVTAB_ERROR_USAGE;
}

static covtab_status hold_total(struct checker *checker, covtab_metric metric,
                                struct requirement requirement)
{
    TRY(need_measured(checker, metric, &requirement));
    return gate_rows_add(&checker->rows, (struct gate_row){.metric = metric,
                                                           .figure = checker->total.of[metric],
                                                           .requirement = requirement});
}

static covtab_status check_total(struct checker *checker, covtab_metric metric, const char *percent)
{
    struct requirement requirement;
    TRY(parse_percent(checker, percent, &requirement));
    TRY(name_origin(checker, &requirement, "--fail-under-%s %s", metric_name(metric), percent));
    return hold_total(checker, metric, requirement);
}

/* For each home, where an annotation belongs: the first line with a miss, or 0. */
static uint32_t *find_first_misses(struct checker *checker, covtab_metric metric)
{
    const struct model *model = checker->model;
    uint32_t *lines =
        arena_allocate(&checker->rows.sheet->arena, model->homes.count * sizeof *lines);
    for (size_t rank = 0; lines && rank < model->homes.count; rank++) {
        const struct counters *list =
            source_counters(model->homes.items[rank], counter_kind_of(metric));
        size_t at = 0;
        while (at < list->count &&
               (list->items[at].count > 0 || !(list->items[at].marks & MARK_REACHABLE)))
            at++;
        lines[rank] =
            metric != COVTAB_FUNCTIONS && at < list->count ? counter_line(&list->items[at]) : 0;
    }
    for (size_t i = 0; lines && metric == COVTAB_FUNCTIONS && i < model->functions.count; i++) {
        const struct function *function = function_ahead(&model->functions, i);
        uint32_t line = function_line(function),
                 *first = &lines[model_source_of(model, function)->rank];
        if (function->hits[CURRENT] == 0 && line > 0 && (*first == 0 || line < *first))
            *first = line;
    }
    return lines;
}

static struct figure figure_of_home(const struct model *model, size_t rank, covtab_metric metric)
{
    const struct source *source = model->homes.items[rank];
    return source_is_listed(source, CURRENT) ? source_figures(source, CURRENT).of[metric]
                                             : (struct figure){0};
}

/* The gate's own row has the figure of the worst file, which is what decides it. */
static covtab_status check_each_file(struct checker *checker, covtab_metric metric,
                                     const char *percent)
{
    const struct model *model = checker->model;
    struct gate_row row = {.metric = metric};
    TRY(parse_percent(checker, percent, &row.requirement));
    TRY(name_origin(checker, &row.requirement, "--fail-under-file-%s %s", metric_name(metric),
                    percent));
    TRY(need_measured(checker, metric, &row.requirement));
    const uint32_t *first_misses = find_first_misses(checker, metric);
    TRY(memory_status(first_misses));

    size_t offenders = 0, worst = 0;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        struct figure figure = figure_of_home(model, rank, metric);
        offenders += figure.total > 0 && !figure_meets(figure, row.requirement.least);
        if (figure.total > 0 &&
            (row.figure.total == 0 ||
             !figure_meets(figure, (struct fraction){row.figure.hit, row.figure.total}))) {
            row.figure = figure;
            worst = rank;
        }
    }
    char remark[MESSAGE_SIZE];
    snprintf(remark, sizeof remark, "%zu file%s under it; the worst, %.*s, has ", offenders,
             offenders == 1 ? " is" : "s are",
             EXCERPT_ARGS(source_title(model->homes.items[worst])));
    row.remark = remark;
    TRY(gate_rows_add(&checker->rows, row));

    row.remark = NULL;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        row.figure = figure_of_home(model, rank, metric);
        row.scope = source_title(model->homes.items[rank]);
        row.verdict =
            (struct verdict){.file = model->homes.items[rank]->path, .line = first_misses[rank]};
        if (row.figure.total > 0 && !figure_meets(row.figure, row.requirement.least))
            TRY(gate_rows_add(&checker->rows, row));
    }
    return COVTAB_OK;
}

static covtab_status check_uncovered(struct checker *checker, size_t most)
{
    uint64_t total = checker->total.of[COVTAB_FUNCTIONS].total;
    struct requirement requirement = {.least = {total > most ? total - most : 0, total}};
    TRY(name_origin(checker, &requirement, "--max-uncovered %zu", most));
    return hold_total(checker, COVTAB_FUNCTIONS, requirement);
}

static covtab_status list_uncalled(struct checker *checker, const char *glob,
                                   struct functions *uncalled)
{
    const struct model *model = checker->model;
    struct gate_row row = {.metric = COVTAB_FUNCTIONS, .requirement.least = {1, 1}};
    TRY(name_origin(checker, &row.requirement, "--require '%s'", glob));
    TRY(need_measured(checker, COVTAB_FUNCTIONS, &row.requirement));
    struct slice pattern = slice_from(glob);
    for (size_t i = 0; i < model->functions.count; i++) {
        struct function *function = function_ahead(&model->functions, i);
        if (!function_is_on(function, CURRENT) || !glob_match(pattern, function_name(function)))
            continue;
        row.figure.total++;
        if (function->hits[CURRENT] == 0)
            TRY(memory_status(ARRAY_PUSH(model->runtime->allocator, *uncalled, function)));
    }
    row.figure.hit = row.figure.total - uncalled->count;
    row.remark = row.figure.total ? NULL : "no function has such a name";
    TRY(gate_rows_add(&checker->rows, row));

    struct sort_order order = {
        {{.text = function_name_field}, {.number = function_source_field}}, model, false, 0};
    TRY(sort_pointers(model->runtime, uncalled->items, uncalled->count, &order));
    row.figure = (struct figure){.total = 1};
    row.is_function = true;
    for (size_t i = 0; i < uncalled->count; i++) {
        const struct function *function = function_ahead(uncalled, i);
        row.scope = function_name(function);
        row.verdict = (struct verdict){.file = model_source_of(model, function)->path,
                                       .line = function_line(function)};
        TRY(gate_rows_add(&checker->rows, row));
    }
    return COVTAB_OK;
}

static covtab_status check_required(struct checker *checker, const char *glob)
{
    struct functions uncalled = {0};
    covtab_status status = list_uncalled(checker, glob, &uncalled);
    memory_release(checker->model->runtime->allocator, uncalled.items);
    return status;
}

/* The baseline's share less the tolerance. Digits of the tolerance that would overflow are cut. */
static struct fraction lowered(struct figure baseline, struct fraction tolerance)
{
    while (tolerance.whole > 1 && count_multiply(baseline.total, tolerance.whole) >= LARGEST_WHOLE)
        tolerance = (struct fraction){tolerance.part / 10, tolerance.whole / 10};
    uint64_t part = baseline.hit * tolerance.whole, slack = tolerance.part * baseline.total;
    return (struct fraction){part > slack ? part - slack : 0, baseline.total * tolerance.whole};
}

static covtab_status check_baseline(struct checker *checker, const char *tolerance)
{
    struct figures baseline = total_figures(checker->model, BASELINE);
    struct requirement slack;
    TRY(parse_percent(checker, tolerance ? tolerance : "0", &slack));
    bool any = false;
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric <= COVTAB_BRANCHES; metric++) {
        if (!figure_is_measured(baseline.of[metric]))
            continue;
        any = true;
        struct requirement requirement = {.least = lowered(baseline.of[metric], slack.least)};
        TRY(name_origin(checker, &requirement, "--baseline (%s)", metric_name(metric)));
        TRY(hold_total(checker, metric, requirement));
    }
    if (!any)
        runtime_say(
            checker->model->runtime, COVTAB_ERROR,
            "nothing was measured in the baseline, or all of it is excluded; write it again");
    return any ? COVTAB_OK : COVTAB_ERROR_INPUT;
}

static covtab_status check_all(struct checker *checker, const covtab_check_options *options)
{
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        if (options->total[metric])
            TRY(check_total(checker, metric, options->total[metric]));
    }
    if (options->limit_uncovered)
        TRY(check_uncovered(checker, options->most_uncovered));
    if (checker->model->has_baseline)
        TRY(check_baseline(checker, options->tolerance));
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        if (options->each_file[metric])
            TRY(check_each_file(checker, metric, options->each_file[metric]));
    }
    for (size_t i = 0; i < options->required.count; i++)
        TRY(check_required(checker, options->required.items[i]));
    if (checker->rows.sheet->row_count > 0)
        return COVTAB_OK;
    runtime_say(checker->model->runtime, COVTAB_ERROR,
                "there is nothing to check; give a gate, such as --fail-under-functions 80");
    return COVTAB_ERROR_USAGE;
}

covtab_status check_sheet(struct sheet *sheet, const covtab_check_options *options, bool with_notes)
{
    struct checker checker = {.model = sheet->model, .total = total_figures(sheet->model, CURRENT)};
    gate_rows_start(&checker.rows, sheet);
    covtab_status status = check_all(&checker, options);
    if (status == COVTAB_OK && with_notes)
        gate_rows_note_failures(&checker.rows);
    buffer_release(&checker.rows.text);
    return status;
}
