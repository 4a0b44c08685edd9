#include "analysis/show.h"

#include "analysis/totals.h"

static bool lists_lines(const struct source *source)
{
    return source_counters(source, LINE_COUNTERS)->count > 0;
}

/* A list that is empty for want of data must not pass for one with nothing to test. */
static covtab_status need_lines(const struct sheet *sheet)
{
    const struct model *model = sheet->model;
    const struct source *first = NULL;
    size_t unlisted = 0;
    bool any = model->is_limited_to_change && model->before_change.of[COVTAB_LINES].total > 0;
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (!source_is_listed(source, CURRENT))
            continue;
        struct figure lines = source_figures(source, CURRENT).of[COVTAB_LINES];
        any |= lists_lines(source);
        if (!lists_lines(source) && (lines.unknown || lines.total > lines.hit) && unlisted++ == 0)
            first = source;
    }
    if (!any) {
        runtime_say(model->runtime, COVTAB_ERROR,
                    "there are no lines to show: no input lists any, or all are excluded; pass a "
                    "report with lines, or list functions with 'covtab merge --uncovered'");
        return COVTAB_ERROR_INPUT;
    }
    if (first)
        runtime_say(model->runtime, COVTAB_WARNING,
                    "no input lists the lines of %zu source%s, such as %.*s, so more may be missed "
                    "than is shown; pass a report with those lines",
                    unlisted, plural(unlisted), EXCERPT_ARGS(sheet_title(sheet, first)));
    return COVTAB_OK;
}

/* Takes the excerpts out of the sheet, and leaves room for a row for each of their lines. */
static covtab_status take_excerpts(struct sheet *sheet, struct excerpt ***excerpts, size_t *count)
{
    size_t lines = 0;
    *count = sheet->row_count;
    *excerpts = arena_allocate(&sheet->arena, *count * sizeof **excerpts);
    TRY(memory_status(*excerpts));
    for (size_t i = 0; i < *count; i++) {
        (*excerpts)[i] = sheet->rows[i];
        lines += (*excerpts)[i]->count;
    }
    return sheet_reserve_rows(sheet, lines);
}

static void fill(const struct sheet *sheet, size_t index, struct sheet_row *row)
{
    static const char *const statuses[] = {
        [LINE_MISSED] = "missed", [LINE_PARTIAL] = "partial", [LINE_HIT] = "hit"};
    const struct excerpt_line *shown = sheet->rows[index];
    const struct line *line = &shown->line;
    set_text(&row->values[0], shown->excerpt->path);
    set_count(&row->values[1], line->number, true);
    set_text(&row->values[2], slice_from(statuses[line->status]));
    set_count(&row->values[3], line->hits, line->has_hits);
    set_count(&row->values[4], line->branches_hit, line->branches_total > 0);
    set_count(&row->values[5], line->branches_total, line->branches_total > 0);
    set_text(&row->values[6], shown->text);
    row->tone = TONE_PLAIN;
}

static covtab_status list_each_line(struct sheet *sheet)
{
    static const struct column columns[] = {{.name = "source", .kind = COLUMN_PATH},
                                            {.name = "line", .kind = COLUMN_COUNT},
                                            {.name = "status", .kind = COLUMN_WORD},
                                            {.name = "hits", .kind = COLUMN_COUNT},
                                            {.name = "branches_hit", .kind = COLUMN_COUNT},
                                            {.name = "branches_total", .kind = COLUMN_COUNT},
                                            {.name = "text", .kind = COLUMN_REMARK}};
    sheet_add_columns(sheet, columns, COUNT_OF(columns));
    sheet->fill = fill;
    struct excerpt **excerpts;
    size_t count;
    TRY(take_excerpts(sheet, &excerpts, &count));
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < excerpts[i]->count; j++)
            sheet->rows[sheet->row_count++] = &excerpts[i]->lines[j];
    }
    return COVTAB_OK;
}

static covtab_status add_stretches(struct sheet *sheet, const struct excerpt *excerpt)
{
    struct stretch *open = NULL;
    for (size_t i = 0; i < excerpt->count; i++) {
        const struct line *line = &excerpt->lines[i].line;
        if (open && line->continues) {
            open->last_line = line->number;
            open->missed++;
            continue;
        }
        struct stretch *stretch = arena_allocate(&sheet->arena, sizeof *stretch);
        TRY(memory_status(stretch));
        bool is_missed = line->status == LINE_MISSED;
        *stretch = (struct stretch){&excerpt->lines[i], line->number,
                                    is_missed ? 1 : line->branches_total - line->branches_hit};
        sheet->rows[sheet->row_count++] = stretch;
        open = is_missed ? stretch : open;
    }
    return COVTAB_OK;
}

/* Missed lines are worse than missed branches, and more are worse than fewer. */
static uint64_t worst_field(const void *context, const void *row)
{
    (void)context;
    const struct stretch *stretch = row;
    return (uint64_t)stretch->first->line.status << 32 | ~stretch->missed;
}

static uint64_t place_field(const void *context, const void *row)
{
    (void)context;
    const struct excerpt_line *first = ((const struct stretch *)row)->first;
    return (uint64_t)first->excerpt->source->rank << 32 | first->line.number;
}

static covtab_status list_stretches(struct sheet *sheet)
{
    struct excerpt **excerpts;
    size_t count;
    TRY(take_excerpts(sheet, &excerpts, &count));
    for (size_t i = 0; i < count; i++)
        TRY(add_stretches(sheet, excerpts[i]));
    return sheet_sort(
        sheet, &(struct sort_order){.fields = {{.number = worst_field}, {.number = place_field}}});
}

covtab_status show_sheet(struct sheet *sheet, const covtab_show_options *options)
{
    sheet->wants_paths_from_top = true;
    TRY(need_lines(sheet));
    if (sheet->for_people)
        return add_excerpts(sheet, options, TEXT_AS_WRITTEN);
    if (sheet->wants_worst_first) {
        TRY(add_excerpts(sheet, &(covtab_show_options){0}, WITHOUT_TEXT));
        return list_stretches(sheet);
    }
    TRY(add_excerpts(sheet, options, TIDY_TEXT));
    return list_each_line(sheet);
}
