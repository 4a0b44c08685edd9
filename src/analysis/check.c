#include "analysis/check.h"

#include "analysis/evidence.h"
#include "analysis/function_rows.h"
#include "analysis/gate_rows.h"
#include "analysis/select.h"
#include "analysis/source_diff.h"
#include "analysis/totals.h"
#include "base/count.h"
#include "base/glob.h"

struct checker {
    const struct model *model;
    struct gate_rows rows;
    struct figures total;
    bool holds_functions;
    bool *gated, *line_gated; /* by rank: the sources that any gate holds, and one on lines */
};

static bool *new_marks(struct sheet *sheet)
{
    return arena_allocate_zeroed(&sheet->arena, sheet->model->homes.count);
}

/* NULL stands for all sources. */
static void note_gated(struct checker *checker, covtab_metric metric, const bool *sources)
{
    for (size_t rank = 0; rank < checker->model->homes.count; rank++) {
        bool is_held = !sources || sources[rank];
        checker->gated[rank] |= is_held;
        checker->line_gated[rank] |= is_held && metric == COVTAB_LINES;
    }
}

/* The title has been appended to the rows' text. The label is `kind`, and the metric if `kind` is
 * empty or ends in a dash. */
static covtab_status name_gate(struct checker *checker, struct gate *gate, const char *kind)
{
    TRY(gate_rows_keep_text(&checker->rows, &gate->title));
    bool needs_metric = !kind[0] || slice_ends_with(slice_from(kind), SLICE("-"));
    buffer_print(&checker->rows.text, "%s%s", kind, needs_metric ? metric_name(gate->metric) : "");
    checker->holds_functions |= gate->metric == COVTAB_FUNCTIONS;
    return gate_rows_keep_text(&checker->rows, &gate->label);
}

/* A change may have nothing of a metric, but the inputs must. */
static covtab_status need_some(const struct checker *checker, const struct gate *gate,
                               struct figure figure)
{
    const struct model *model = checker->model;
    if (figure.total > 0 ||
        (model->is_limited_to_change && model->before_change.of[gate->metric].total > 0))
        return COVTAB_OK;
    runtime_say(model->runtime, COVTAB_ERROR,
                "%.*s cannot be checked: no %s were measured, or all are excluded; turn them on in "
                "the coverage tool",
                EXCERPT_ARGS(gate->title),
                gate->metric == COVTAB_MCDC ? "conditions" : metric_name(gate->metric));
    return COVTAB_ERROR_INPUT;
}

/* Every gate that holds all sources starts here. */
static covtab_status need_measured(struct checker *checker, const struct gate *gate)
{
    note_gated(checker, gate->metric, NULL);
    TRY(need_known(checker->model, CURRENT, gate->metric, gate->title));
    return need_some(checker, gate, checker->total.of[gate->metric]);
}

static covtab_status parse_percent(const struct checker *checker, struct slice text,
                                   struct gate *gate)
{
    if (fraction_from_percent(text, &gate->least, &gate->decimals))
        return COVTAB_OK;
    runtime_say(checker->model->runtime, COVTAB_ERROR,
                "'%.*s' is no percent; give a number from 0 to 100", EXCERPT_ARGS(text));
    return COVTAB_ERROR_USAGE;
}

static covtab_status hold_total(struct checker *checker, struct gate_row row)
{
    TRY(need_measured(checker, &row.gate));
    row.figure = checker->total.of[row.gate.metric];
    return gate_rows_add(&checker->rows, row);
}

static covtab_status check_total(struct checker *checker, covtab_metric metric, const char *percent)
{
    struct gate_row row = {.gate.metric = metric};
    TRY(parse_percent(checker, slice_from(percent), &row.gate));
    buffer_print(&checker->rows.text, "--fail-under-%s %s", metric_name(metric), percent);
    TRY(name_gate(checker, &row.gate, ""));
    return hold_total(checker, row);
}

/* `part` is GLOB=PERCENT. */
static covtab_status check_part(struct checker *checker, covtab_metric metric, const char *part)
{
    const struct model *model = checker->model;
    struct cut cut = slice_cut_last(slice_from(part), '=');
    struct gate_row row = {.gate.metric = metric, .subject = OF_PART, .scope = cut.before};
    TRY(parse_percent(checker, cut.after, &row.gate));
    buffer_print(&checker->rows.text, "--fail-under-%s '%s'", metric_name(metric), part);
    TRY(name_gate(checker, &row.gate, ""));

    bool *matches = new_marks(checker->rows.sheet), any = false;
    TRY(memory_status(matches));
    match_sources(model, row.scope, matches);
    note_gated(checker, metric, matches);
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        any |= matches[rank] && source->untouched;
        if (!matches[rank] || !source_is_listed(source, CURRENT))
            continue;
        any = true;
        struct figure figure = source_figures(source, CURRENT).of[metric];
        if (figure.unknown)
            return refuse_unknown(source, model, CURRENT, metric, row.gate.title);
        row.figure.hit += figure.hit;
        row.figure.total += figure.total;
    }
    if (!any) {
        runtime_say(model->runtime, COVTAB_ERROR,
                    "%.*s cannot be checked: no source matches, or all that do are excluded; a "
                    "pattern must match a whole path, so it may need a '*' at either end",
                    EXCERPT_ARGS(row.gate.title));
        return COVTAB_ERROR_INPUT;
    }
    TRY(need_some(checker, &row.gate, row.figure));
    return gate_rows_add(&checker->rows, row);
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

static bool is_under(struct figure figure, struct fraction least)
{
    return figure.total > 0 && !figure_meets(figure, least);
}

/* The gate's own row has the figure of the worst file, which is what decides it. */
static covtab_status add_worst_file(struct checker *checker, struct gate gate)
{
    const struct model *model = checker->model;
    struct gate_row row = {.gate = gate, .subject = OF_WORST_FILE};
    struct slice worst = {0};
    size_t offenders = 0;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        struct figure figure = figure_of_home(model, rank, gate.metric);
        offenders += is_under(figure, gate.least);
        if (row.figure.total == 0 ||
            is_under(figure, (struct fraction){row.figure.hit, row.figure.total})) {
            row.figure = figure;
            worst = sheet_title(checker->rows.sheet, model->homes.items[rank]);
        }
    }
    buffer_print(&checker->rows.text, "%zu file%s under it; the worst, %.*s, has ", offenders,
                 offenders == 1 ? " is" : "s are", EXCERPT_ARGS(worst));
    TRY(gate_rows_keep_text(&checker->rows, &row.before));
    return gate_rows_add(&checker->rows, row);
}

static covtab_status check_each_file(struct checker *checker, covtab_metric metric,
                                     const char *percent)
{
    const struct model *model = checker->model;
    struct gate_row row = {.gate.metric = metric, .subject = OF_FILE};
    TRY(parse_percent(checker, slice_from(percent), &row.gate));
    buffer_print(&checker->rows.text, "--fail-under-file-%s %s", metric_name(metric), percent);
    TRY(name_gate(checker, &row.gate, "file-"));
    TRY(need_measured(checker, &row.gate));
    TRY(add_worst_file(checker, row.gate));
    const uint32_t *first_misses = find_first_misses(checker, metric);
    TRY(memory_status(first_misses));
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        row.figure = figure_of_home(model, rank, metric);
        row.scope = sheet_title(checker->rows.sheet, source);
        row.verdict = (struct verdict){.file = sheet_path(checker->rows.sheet, source),
                                       .line = first_misses[rank]};
        if (is_under(row.figure, row.gate.least))
            TRY(gate_rows_add(&checker->rows, row));
    }
    return COVTAB_OK;
}

static covtab_status check_uncovered(struct checker *checker, size_t most)
{
    uint64_t total = larger(checker->total.of[COVTAB_FUNCTIONS].total, 1);
    struct gate_row row = {
        .gate = {.metric = COVTAB_FUNCTIONS, .least = {total > most ? total - most : 0, total}}};
    buffer_print(&checker->rows.text, "--max-uncovered %zu", most);
    TRY(name_gate(checker, &row.gate, "max-uncovered"));
    return hold_total(checker, row);
}

static covtab_status list_uncalled(struct checker *checker, const char *glob,
                                   struct functions *uncalled)
{
    const struct model *model = checker->model;
    struct gate_row row = {.gate = {.metric = COVTAB_FUNCTIONS, .least = {1, 1}}};
    buffer_print(&checker->rows.text, "--require '%s'", glob);
    TRY(name_gate(checker, &row.gate, "require"));
    TRY(need_measured(checker, &row.gate));
    TRY(need_named_functions(model, CURRENT, row.gate.title));
    struct slice pattern = slice_from(glob);
    row.scope = checker->rows.sheet->for_people ? pattern : SLICE("");
    for (size_t i = 0; i < model->functions.count; i++) {
        struct function *function = function_ahead(&model->functions, i);
        if (!function_is_on(function, CURRENT) || !glob_match(pattern, function_name(function)))
            continue;
        row.figure.total++;
        if (function->hits[CURRENT] == 0)
            TRY(memory_status(ARRAY_PUSH(model->runtime->allocator, *uncalled, function)));
    }
    row.figure.hit = row.figure.total - uncalled->count;
    row.before = row.figure.total ? SLICE("") : SLICE("no function has such a name");
    TRY(gate_rows_add(&checker->rows, row));

    struct sort_order order = {
        {{.text = function_name_field}, {.number = function_source_field}}, model, false, 0};
    TRY(sort_pointers(model->runtime, uncalled->items, uncalled->count, &order));
    row.figure = (struct figure){.total = 1};
    row.subject = OF_FUNCTION;
    for (size_t i = 0; i < uncalled->count; i++) {
        const struct function *function = function_ahead(uncalled, i);
        row.scope = function_name(function);
        row.verdict = (struct verdict){
            .file = sheet_path(checker->rows.sheet, model_source_of(model, function)),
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

static covtab_status hold_to_baseline(struct checker *checker, covtab_metric metric,
                                      struct figure baseline, struct fraction tolerance)
{
    struct gate_row row = {.gate = {.metric = metric, .least = lowered(baseline, tolerance)}};
    buffer_print(&checker->rows.text, "--baseline (%s)", metric_name(metric));
    TRY(name_gate(checker, &row.gate, "baseline-"));
    TRY(need_known(checker->model, BASELINE, metric, row.gate.title));
    if (is_under(checker->total.of[metric], row.gate.least)) {
        buffer_append_string(&checker->rows.text, "; the baseline has ");
        fraction_append_percent(&checker->rows.text,
                                (struct fraction){baseline.hit, baseline.total},
                                checker->rows.sheet->decimals);
        buffer_append_byte(&checker->rows.text, '%');
        append_largest_falls(&checker->rows.text, checker->rows.sheet, metric);
    }
    TRY(gate_rows_keep_text(&checker->rows, &row.after));
    return hold_total(checker, row);
}

static covtab_status check_baseline(struct checker *checker, const char *tolerance)
{
    const struct runtime *runtime = checker->model->runtime;
    struct figures baseline = total_figures(checker->model, BASELINE);
    struct gate slack;
    TRY(parse_percent(checker, slice_from(tolerance ? tolerance : "0"), &slack));
    bool any = false;
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        any |= baseline.of[metric].total > 0;
        if (baseline.of[metric].total > 0)
            TRY(hold_to_baseline(checker, metric, baseline.of[metric], slack.least));
    }
    if (!any) {
        runtime_say(
            runtime, COVTAB_ERROR,
            "nothing was measured in the baseline, or all of it is excluded; write it again");
        return COVTAB_ERROR_INPUT;
    }
    if (baseline.of[COVTAB_LINES].total == 0 && checker->total.of[COVTAB_LINES].total > 0)
        runtime_say(runtime, COVTAB_NOTE,
                    "the baseline has no lines, so none are held to it; a baseline that is saved "
                    "as LCOV keeps them");
    return COVTAB_OK;
}

static covtab_status need_line_gates(struct checker *checker)
{
    const struct model *model = checker->model;
    for (size_t rank = 0; rank < model->homes.count; rank++)
        checker->gated[rank] &= !checker->line_gated[rank];
    const struct source *unseen = find_untested(model, checker->gated);
    return unseen ? refuse_untested(model, unseen,
                                    "add one that covers it, such as --fail-under-lines 80")
                  : COVTAB_OK;
}

static covtab_status check_all(struct checker *checker, const covtab_check_options *options)
{
    TRY(memory_status(checker->gated && checker->line_gated));
    TRY(need_fresh_inputs(checker->model));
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
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        for (size_t i = 0; i < options->parts[metric].count; i++)
            TRY(check_part(checker, metric, options->parts[metric].items[i]));
    }
    TRY(need_line_gates(checker));
    if (checker->holds_functions)
        note_inputs_without_functions(checker->model);
    if (checker->rows.sheet->row_count > 0)
        return COVTAB_OK;
    runtime_say(checker->model->runtime, COVTAB_ERROR,
                "there is nothing to check; give a gate, such as --fail-under-lines 80");
    return COVTAB_ERROR_USAGE;
}

covtab_status check_sheet(struct sheet *sheet, const covtab_check_options *options, bool with_notes)
{
    struct checker checker = {.model = sheet->model,
                              .total = total_figures(sheet->model, CURRENT),
                              .gated = new_marks(sheet),
                              .line_gated = new_marks(sheet)};
    gate_rows_start(&checker.rows, sheet);
    covtab_status status = check_all(&checker, options);
    if (status == COVTAB_OK && with_notes)
        gate_rows_note_failures(&checker.rows);
    if (status == COVTAB_OK && sheet->wants_worst_first)
        status = gate_rows_put_worst_first(&checker.rows);
    buffer_release(&checker.rows.text);
    return status;
}
