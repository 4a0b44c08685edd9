#include "analysis/source_diff.h"

#include "analysis/totals.h"

struct difference {
    const struct source *source; /* NULL for the total */
    covtab_metric metric;
    struct figure figures[SIDES];
};

static struct difference difference_of(const struct source *source, covtab_metric metric)
{
    struct difference difference = {.source = source, .metric = metric};
    for (enum side side = CURRENT; side < SIDES; side++) {
        if (source_is_listed(source, side))
            difference.figures[side] = source_figures(source, side).of[metric];
    }
    return difference;
}

/* Below 0 if fewer are missed now, and 0 if either side is not known. */
static int64_t newly_missed(const struct difference *difference)
{
    struct figure before = difference->figures[BASELINE], now = difference->figures[CURRENT];
    return before.unknown || now.unknown
               ? 0
               : (int64_t)((now.total - now.hit) - (before.total - before.hit));
}

static bool has_row(const struct difference *difference, bool all)
{
    struct figure before = difference->figures[BASELINE], now = difference->figures[CURRENT];
    if (!figure_is_measured(before) || !figure_is_measured(now))
        return figure_is_measured(before) || figure_is_measured(now);
    return all || before.hit != now.hit || before.total != now.total;
}

static covtab_status add_row(struct sheet *sheet, struct difference difference, bool all)
{
    if (!has_row(&difference, all))
        return COVTAB_OK;
    struct difference *kept = arena_allocate(&sheet->arena, sizeof *kept);
    TRY(memory_status(kept));
    *kept = difference;
    sheet->rows[sheet->row_count++] = kept;
    return COVTAB_OK;
}

static uint64_t most_newly_missed_field(const void *context, const void *difference)
{
    (void)context;
    return (uint64_t)INT64_MAX - (uint64_t)newly_missed(difference);
}

static uint64_t place_field(const void *context, const void *row)
{
    (void)context;
    const struct difference *difference = row;
    return (uint64_t)difference->source->rank * COVTAB_METRIC_COUNT + difference->metric;
}

static void fill(const struct sheet *sheet, size_t index, struct sheet_row *row)
{
    const struct difference *difference = sheet->rows[index];
    int64_t missed = newly_missed(difference);
    set_text(&row->values[0],
             difference->source ? source_title(difference->source) : SLICE("TOTAL"));
    set_text(&row->values[1], slice_from(metric_name(difference->metric)));
    set_figure_values(&row->values[2], difference->figures[BASELINE], sheet->decimals);
    set_figure_values(&row->values[5], difference->figures[CURRENT], sheet->decimals);
    row->tone = !difference->source ? TONE_TOTAL
                : missed > 0        ? TONE_BAD
                : missed < 0        ? TONE_GOOD
                                    : TONE_PLAIN;
}

covtab_status source_diff_sheet(struct sheet *sheet, bool all)
{
    static const struct column columns[] = {
        {.name = "source", .kind = COLUMN_PATH},
        {.name = "metric", .kind = COLUMN_WORD},
        {.name = "old_hit", .kind = COLUMN_COUNT, .label = "hit", .is_dispensable = true},
        {.name = "old_total", .kind = COLUMN_COUNT, .label = "total", .is_dispensable = true},
        {.name = "old_percent", .kind = COLUMN_PERCENT, .label = "old"},
        {.name = "new_hit", .kind = COLUMN_COUNT, .label = "hit", .is_dispensable = true},
        {.name = "new_total", .kind = COLUMN_COUNT, .label = "total", .is_dispensable = true},
        {.name = "new_percent", .kind = COLUMN_PERCENT, .label = "new"}};
    sheet_add_columns(sheet, columns, COUNT_OF(columns));
    sheet->fill = fill;

    const struct model *model = sheet->model;
    TRY(sheet_reserve_rows(sheet, (model->homes.count + 1) * COVTAB_METRIC_COUNT));
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++)
            TRY(add_row(sheet, difference_of(model->homes.items[rank], metric), all));
    }
    TRY(sheet_sort(sheet, &(struct sort_order){.fields = {{.number = most_newly_missed_field},
                                                          {.number = place_field}}}));
    struct figures before = total_figures(model, BASELINE), now = total_figures(model, CURRENT);
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        struct difference total = {
            .metric = metric,
            .figures = {[BASELINE] = before.of[metric], [CURRENT] = now.of[metric]}};
        TRY(add_row(sheet, total, true));
    }
    return COVTAB_OK;
}

static int64_t lost_hits(const struct difference *difference)
{
    return (int64_t)(difference->figures[BASELINE].hit - difference->figures[CURRENT].hit);
}

enum { MOST_NAMED = 3 };

/* Returns whether any source has a fall by that measure. */
static bool append_falls(struct buffer *out, const struct sheet *sheet, covtab_metric metric,
                         int64_t (*measure)(const struct difference *), const char *words)
{
    const struct model *model = sheet->model;
    struct fall {
        const struct source *source;
        int64_t size;
    } falls[MOST_NAMED + 1] = {{0}};
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        struct difference difference = difference_of(model->homes.items[rank], metric);
        struct fall fall = {difference.source, measure(&difference)};
        size_t place = MOST_NAMED;
        for (; place > 0 && falls[place - 1].size < fall.size; place--)
            falls[place] = falls[place - 1];
        falls[place] = fall;
    }
    for (size_t i = 0; i < MOST_NAMED && falls[i].size > 0; i++) {
        buffer_print(out, "%s%.*s (",
                     i ? ", " : "; fell most: ", EXCERPT_ARGS(sheet_title(sheet, falls[i].source)));
        buffer_append_grouped(out, (uint64_t)falls[i].size);
        buffer_print(out, " %s)", words);
    }
    return falls[0].size > 0;
}

/* A total also falls when tested code is deleted, though nothing more is missed. */
void append_largest_falls(struct buffer *out, const struct sheet *sheet, covtab_metric metric)
{
    if (!append_falls(out, sheet, metric, newly_missed, "more missed"))
        append_falls(out, sheet, metric, lost_hits, "fewer hit");
}
