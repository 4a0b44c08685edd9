#include "analysis/summary.h"

#include "analysis/lines.h"
#include "analysis/totals.h"
#include "base/group.h"
#include "base/hash.h"
#include "base/path.h"
#include "names/parts.h"
#include "names/shape.h"

struct entry {
    struct slice name;
    struct figures figures;
    const struct source *source; /* by source */
    struct slice missing;
};

/* Makes room for so many entries, and for TOTAL. */
static covtab_status reserve_entries(struct sheet *sheet, size_t count)
{
    return sheet_reserve_rows(sheet, count + 1);
}

static struct entry *add_entry(struct sheet *sheet, struct slice name, struct figures figures)
{
    struct entry *entry = arena_allocate(&sheet->arena, sizeof *entry);
    if (entry) {
        *entry = (struct entry){.name = name, .figures = figures};
        sheet->rows[sheet->row_count++] = entry;
    }
    return entry;
}

static covtab_status add_sources(struct sheet *sheet)
{
    const struct model *model = sheet->model;
    TRY(reserve_entries(sheet, model->homes.count));
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (!source_is_listed(source, CURRENT))
            continue;
        struct entry *entry =
            add_entry(sheet, source_title(source), source_figures(source, CURRENT));
        TRY(memory_status(entry));
        entry->source = source;
    }
    return COVTAB_OK;
}

static struct slice name_of(const void *entry)
{
    return ((const struct entry *)entry)->name;
}

static covtab_status add_folders(struct sheet *sheet)
{
    TRY(add_sources(sheet));
    for (size_t i = 0; i < sheet->row_count; i++) {
        struct entry *entry = sheet->rows[i];
        if (entry->source->path.length > 0)
            entry->name = path_folder(entry->name).length ? path_folder(entry->name) : SLICE(".");
    }
    TRY(sheet_sort(sheet, &(struct sort_order){.fields = {{.text = name_of}}}));
    size_t kept = 0;
    for (size_t i = 0; i < sheet->row_count; i++) {
        struct entry *entry = sheet->rows[i], *folder = kept ? sheet->rows[kept - 1] : NULL;
        if (folder && slice_equal(folder->name, entry->name))
            figures_add(&folder->figures, &entry->figures);
        else
            sheet->rows[kept++] = entry;
    }
    sheet->row_count = kept;
    return COVTAB_OK;
}

/* Counts the functions that these have become, unless they bear the mark already. */
static uint64_t mark_functions(const struct functions *functions, uint32_t mark)
{
    uint64_t count = 0;
    for (size_t i = 0; i < functions->count; i++) {
        struct function *function = function_ahead(functions, i);
        while (function->flags & MERGED)
            function = function->successor;
        count += !(function->flags & EXCLUDED) && function->mark != mark;
        function->mark = mark;
    }
    return count;
}

static covtab_status add_inputs(struct sheet *sheet)
{
    const struct model *model = sheet->model;
    TRY(reserve_entries(sheet, model->arguments.count));
    mark_functions(&model->functions, 0);
    for (uint32_t i = 0; i < model->arguments.count; i++) {
        const struct argument *argument = &model->arguments.items[i];
        if (!argument->has_report)
            continue;
        struct figures figures = {0};
        for (size_t j = 0; j < argument->portions.count; j++) {
            if (source_is_listed(argument->portions.items[j]->source, CURRENT))
                figures_add(&figures, &argument->portions.items[j]->coverage.figures);
        }
        uint64_t called = mark_functions(&argument->called, i + 1);
        figures.of[COVTAB_FUNCTIONS].hit += called;
        figures.of[COVTAB_FUNCTIONS].total += called + mark_functions(&argument->uncalled, i + 1);
        TRY(memory_status(add_entry(sheet, argument->name, figures)));
    }
    return COVTAB_OK;
}

struct scopes {
    const struct model *model;
    struct slice *of; /* each function */
};

static uint32_t find_scope(const void *context, size_t item)
{
    const struct scopes *scopes = context;
    scopes->of[item] =
        name_scope(name_parts(function_name(function_ahead(&scopes->model->functions, item))).stem);
    return (uint32_t)hash_bytes(scopes->model->runtime->seed, scopes->of[item]);
}

static bool same_scope(const void *context, size_t item, size_t other)
{
    const struct scopes *scopes = context;
    return slice_equal(scopes->of[item], scopes->of[other]);
}

static covtab_status count_by_scope(struct sheet *sheet, const struct slice *scopes,
                                    const uint32_t *firsts)
{
    const struct functions *functions = &sheet->model->functions;
    TRY(reserve_entries(sheet, functions->count));
    uint32_t *row_of = arena_allocate_zeroed(&sheet->arena, functions->count * sizeof *row_of);
    TRY(memory_status(row_of));
    for (size_t i = 0; i < functions->count; i++) {
        const struct function *function = function_ahead(functions, i);
        if (!function_is_on(function, CURRENT))
            continue;
        if (!row_of[firsts[i]]) {
            TRY(memory_status(add_entry(sheet, scopes[i].length ? scopes[i] : SLICE("(global)"),
                                        (struct figures){0})));
            row_of[firsts[i]] = (uint32_t)sheet->row_count;
        }
        struct entry *entry = sheet->rows[row_of[firsts[i]] - 1];
        entry->figures.of[COVTAB_FUNCTIONS].total++;
        entry->figures.of[COVTAB_FUNCTIONS].hit += function->hits[CURRENT] > 0;
    }
    return COVTAB_OK;
}

static covtab_status add_scopes(struct sheet *sheet)
{
    const struct model *model = sheet->model;
    struct scopes scopes = {model, memory_allocate(sheet->arena.allocator, model->functions.count,
                                                   sizeof(struct slice))};
    struct grouping grouping = {model->functions.count, find_scope, same_scope, &scopes};
    uint32_t *firsts = scopes.of ? group_equal_items(model->runtime, &grouping) : NULL;
    covtab_status status = firsts ? count_by_scope(sheet, scopes.of, firsts) : COVTAB_ERROR_MEMORY;
    memory_release(sheet->arena.allocator, firsts);
    memory_release(sheet->arena.allocator, scopes.of);
    return status;
}

static struct figure ranking_figure(const void *metric, const void *entry)
{
    return ((const struct entry *)entry)->figures.of[*(const covtab_metric *)metric];
}

static uint64_t percent_of(const void *metric, const void *entry)
{
    struct figure figure = ranking_figure(metric, entry);
    return figure_is_measured(figure)
               ? fraction_rounded_percent((struct fraction){figure.hit, figure.total},
                                          COVTAB_MOST_DECIMALS)
               : UINT64_MAX;
}

static uint64_t most_missed(const void *metric, const void *entry)
{
    struct figure figure = ranking_figure(metric, entry);
    return ~(figure_is_measured(figure) ? figure.total - figure.hit : 0);
}

static bool any_row_has(const struct sheet *sheet, covtab_metric metric)
{
    for (size_t i = 0; i < sheet->row_count; i++) {
        if (figure_is_measured(ranking_figure(&metric, sheet->rows[i])))
            return true;
    }
    return false;
}

static covtab_status sort_entries(struct sheet *sheet, const covtab_summary_options *options,
                                  const struct figures *total)
{
    covtab_sort sort = options->order.sort;
    covtab_metric metric = options->metric;
    struct sort_order order = {
        {{.text = name_of}}, &metric, options->order.reverse, options->order.top};
    if (sort != COVTAB_SORT_PERCENT && sort != COVTAB_SORT_MISSED)
        return sheet_sort(sheet, &order);
    if (!options->has_metric) {
        bool has_lines = !total->of[COVTAB_LINES].unknown && any_row_has(sheet, COVTAB_LINES);
        metric =
            has_lines || !any_row_has(sheet, COVTAB_FUNCTIONS) ? COVTAB_LINES : COVTAB_FUNCTIONS;
    } else if (sheet->row_count > 0 && !any_row_has(sheet, metric)) {
        runtime_say(sheet->model->runtime, COVTAB_WARNING,
                    "no row has %s to rank by, so the rows go by name; choose another --metric",
                    metric_name(metric));
    }
    order.fields[1] = order.fields[0];
    order.fields[0] =
        (struct sort_field){.number = sort == COVTAB_SORT_PERCENT ? percent_of : most_missed};
    return sheet_sort(sheet, &order);
}

/* 3-7,12 */
static void append_missed_ranges(struct buffer *out, const struct source *source)
{
    const struct counters *lines = source_counters(source, LINE_COUNTERS);
    for (size_t first = 0, end = 1; first < lines->count; first = end++) {
        if (lines->items[first].count > 0)
            continue;
        while (end < lines->count && continues_stretch(source, end))
            end++;
        buffer_append_string(out, out->length ? "," : "");
        buffer_append_number(out, counter_line(&lines->items[first]));
        if (end - first > 1) {
            buffer_append_byte(out, '-');
            buffer_append_number(out, counter_line(&lines->items[end - 1]));
        }
    }
}

static covtab_status add_missing(struct sheet *sheet)
{
    sheet_add_columns(sheet, &(struct column){.name = "missing", .kind = COLUMN_REMARK}, 1);
    struct buffer ranges = {.allocator = sheet->arena.allocator};
    bool kept = true;
    for (size_t i = 0; kept && i < sheet->row_count; i++) {
        struct entry *entry = sheet->rows[i];
        ranges.length = 0;
        append_missed_ranges(&ranges, entry->source);
        entry->missing = buffer_slice(&ranges);
        kept = !ranges.failed && arena_keep(&sheet->arena, &entry->missing);
    }
    buffer_release(&ranges);
    return memory_status(kept);
}

static void fill(const struct sheet *sheet, size_t index, struct sheet_row *row)
{
    const struct entry *entry = sheet->rows[index];
    set_text(&row->values[0], entry->name);
    for (size_t metric = 0; metric < COVTAB_METRIC_COUNT; metric++)
        set_figure_values(&row->values[1 + 3 * metric], entry->figures.of[metric], sheet->decimals);
    set_text(&row->values[1 + 3 * COVTAB_METRIC_COUNT], entry->missing);
    row->tone = index + 1 == sheet->row_count ? TONE_TOTAL : TONE_PLAIN;
}

#define METRIC_COLUMNS(metric)                                                                     \
    {.name = metric "_hit", .kind = COLUMN_COUNT, .label = "hit", .is_dispensable = true},         \
        {.name = metric "_total", .kind = COLUMN_COUNT, .label = "total", .is_dispensable = true}, \
    {                                                                                              \
        .name = metric "_percent", .kind = COLUMN_PERCENT, .label = (metric), .has_bar = true      \
    }

covtab_status summary_sheet(struct sheet *sheet, const covtab_summary_options *options)
{
    static const struct {
        struct column column;
        covtab_status (*add_entries)(struct sheet *sheet);
    } groupings[] = {
        [COVTAB_BY_SOURCE] = {{.name = "source", .kind = COLUMN_PATH}, add_sources},
        [COVTAB_BY_DIR] = {{.name = "dir", .kind = COLUMN_PATH}, add_folders},
        [COVTAB_BY_INPUT] = {{.name = "input", .kind = COLUMN_PATH}, add_inputs},
        [COVTAB_BY_SCOPE] = {{.name = "scope", .kind = COLUMN_NAME}, add_scopes},
    };
    static const struct column figures[] = {METRIC_COLUMNS("functions"), METRIC_COLUMNS("lines"),
                                            METRIC_COLUMNS("branches"), METRIC_COLUMNS("mcdc")};
    sheet_add_columns(sheet, &groupings[options->by].column, 1);
    sheet_add_columns(sheet, figures, COUNT_OF(figures));
    sheet->fill = fill;
    sheet->ends_in_total = true;
    TRY(groupings[options->by].add_entries(sheet));

    struct figures total = total_figures(sheet->model, CURRENT);
    TRY(sort_entries(sheet, options, &total));
    if (options->missing)
        TRY(add_missing(sheet));
    return memory_status(add_entry(sheet, SLICE("TOTAL"), total));
}
