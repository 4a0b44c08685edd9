#include "analysis/gate_rows.h"

#include "base/search.h"

enum { STATUS, SCOPE, METRIC, HIT, TOTAL, PERCENT, REQUIRED };

static struct slice scope_of(const struct sheet *sheet, const struct gate_row *row)
{
    if (row->subject == OF_WORST_FILE && sheet->for_people)
        return SLICE("(the worst file)");
    return row->scope.length ? row->scope : SLICE("TOTAL");
}

/* People get the gate in place of its metric, since several gates may hold one. */
static void fill(const struct sheet *sheet, size_t index, struct sheet_row *out)
{
    const struct gate_row *row = sheet->rows[index];
    const struct gate *gate = &row->gate;
    struct value *values = out->values;
    set_text(&values[STATUS], row->passes ? SLICE("pass") : SLICE("fail"));
    set_text(&values[SCOPE], scope_of(sheet, row));
    values[SCOPE].is_name = row->subject == OF_FUNCTION;
    set_text(&values[METRIC], !sheet->for_people ? slice_from(metric_name(gate->metric))
                              : sheet->is_narrow ? gate->label
                                                 : gate->title);
    set_figure_values(&values[HIT], row->figure, gate->decimals);
    values[HIT].present = values[TOTAL].present = true;
    values[REQUIRED] =
        (struct value){.number = gate->least, .decimals = gate->decimals, .present = true};
    out->tone = row->passes ? TONE_GOOD : TONE_BAD;
    out->verdict = &row->verdict;
}

static bool is_offender(const struct gate_row *row)
{
    return row->subject == OF_FILE || row->subject == OF_FUNCTION;
}

static bool is_failed_gate(const struct gate_row *row)
{
    return !row->passes && !is_offender(row);
}

void gate_rows_note_failures(const struct gate_rows *rows)
{
    for (size_t i = 0; i < rows->sheet->row_count; i++) {
        const struct gate_row *gate = rows->sheet->rows[i];
        if (is_failed_gate(gate))
            runtime_say(rows->sheet->model->runtime, COVTAB_NOTE, "%.*s fails: %.*s",
                        EXCERPT_ARGS(gate->verdict.title), SLICE_ARGS(gate->verdict.message));
    }
}

static void sum_up(const struct sheet *sheet, struct buffer *out)
{
    for (size_t i = 0; i < sheet->row_count; i++) {
        const struct gate_row *gate = sheet->rows[i];
        if (!is_failed_gate(gate))
            continue;
        buffer_append(out, gate->verdict.title);
        buffer_append_string(out, " fails: ");
        buffer_append(out, gate->verdict.message);
        buffer_append_byte(out, '\n');
    }
    if (!sheet->gate_failed)
        buffer_append_string(out, "Every gate passes\n");
}

void gate_rows_start(struct gate_rows *rows, struct sheet *sheet)
{
    static const struct column columns[] = {
        {.name = "status", .kind = COLUMN_WORD},
        {.name = "scope", .kind = COLUMN_PATH},
        {.name = "metric", .kind = COLUMN_WORD},
        {.name = "hit", .kind = COLUMN_COUNT, .is_dispensable = true},
        {.name = "total", .kind = COLUMN_COUNT, .is_dispensable = true},
        {.name = "percent", .kind = COLUMN_PERCENT},
        {.name = "required", .kind = COLUMN_PERCENT}};
    sheet_add_columns(sheet, columns, COUNT_OF(columns));
    sheet->columns[PERCENT].has_bar = !sheet->is_narrow;
    if (sheet->for_people)
        sheet->columns[METRIC] =
            (struct column){.name = "gate", .kind = sheet->is_narrow ? COLUMN_WORD : COLUMN_NAME};
    sheet->fill = fill;
    sheet->sum_up = sum_up;
    *rows = (struct gate_rows){.sheet = sheet, .text.allocator = sheet->arena.allocator};
}

bool figure_meets(struct figure figure, struct fraction least)
{
    return figure.total > 0 && !fraction_below((struct fraction){figure.hit, figure.total}, least);
}

static bool is_too_few(const void *row, size_t more, const void *context)
{
    (void)context;
    const struct gate_row *judged = row;
    struct figure figure = {judged->figure.hit + more, judged->figure.total, false};
    return !figure_meets(figure, judged->gate.least);
}

/* 79.96 fails 80, and must not be shown as 80.0 beside it. */
static void choose_decimals(struct gate_row *row, int usual)
{
    struct fraction share = {row->figure.hit, row->figure.total};
    struct gate *gate = &row->gate;
    gate->decimals = gate->decimals > usual ? gate->decimals : usual;
    while (!row->passes && share.whole > 0 && gate->decimals < COVTAB_MOST_DECIMALS &&
           fraction_rounded_percent(share, gate->decimals) >=
               fraction_rounded_percent(gate->least, gate->decimals))
        gate->decimals++;
}

static void describe(struct buffer *out, const struct gate_row *row)
{
    static const char *const nouns[COVTAB_METRIC_COUNT] = {"function", "line", "branch",
                                                           "condition"};
    const char *noun = nouns[row->gate.metric];
    if (row->figure.total == 0 && row->passes) {
        buffer_print(out, "the change has no measured %s%s", noun, plural_ending(noun, 0));
        return;
    }
    buffer_append(out, row->before);
    if (row->figure.total == 0)
        return;
    if (is_offender(row)) {
        buffer_append(out, row->scope);
        buffer_append_string(out, row->subject == OF_FUNCTION ? " was never called" : " has ");
    }
    if (row->subject == OF_FUNCTION)
        return;
    append_figure_in_words(out, row->figure, noun, row->gate.decimals);
    if (row->passes)
        return;
    size_t more = search_first(row->figure.total - row->figure.hit, is_too_few, row, NULL);
    buffer_append_string(out, "; ");
    buffer_append_grouped(out, more);
    buffer_print(out, " more %s%s would pass", noun, plural_ending(noun, more));
    buffer_append(out, row->after);
}

covtab_status gate_rows_keep_text(struct gate_rows *rows, struct slice *kept)
{
    *kept = buffer_slice(&rows->text);
    rows->text.length = 0;
    return memory_status(!rows->text.failed && arena_keep(&rows->sheet->arena, kept));
}

covtab_status gate_rows_add(struct gate_rows *rows, struct gate_row row)
{
    struct sheet *sheet = rows->sheet;
    row.passes = figure_meets(row.figure, row.gate.least) ||
                 (row.figure.total == 0 && sheet->model->is_limited_to_change);
    row.number = sheet->row_count;
    choose_decimals(&row, sheet->decimals);
    describe(&rows->text, &row);
    TRY(gate_rows_keep_text(rows, &row.verdict.message));
    row.verdict.title = row.gate.title;
    sheet->gate_failed |= !row.passes;

    if (sheet->row_count == rows->capacity)
        sheet->rows = memory_grow(sheet->arena.allocator, sheet->rows, &rows->capacity,
                                  sheet->row_count + 1, sizeof *sheet->rows);
    struct gate_row *kept = arena_allocate(&sheet->arena, sizeof *kept);
    TRY(memory_status(sheet->row_count < rows->capacity && kept));
    *kept = row;
    sheet->rows[sheet->row_count++] = kept;
    return COVTAB_OK;
}

static uint64_t lowest_percent_field(const void *context, const void *object)
{
    (void)context;
    const struct gate_row *row = object;
    struct fraction share = {row->figure.hit, row->figure.total};
    return is_offender(row) ? 1 + fraction_rounded_percent(share, COVTAB_MOST_DECIMALS) : 0;
}

static uint64_t most_missed_field(const void *context, const void *object)
{
    (void)context;
    const struct gate_row *row = object;
    return is_offender(row) ? ~(row->figure.total - row->figure.hit) : 0;
}

static uint64_t number_field(const void *context, const void *row)
{
    (void)context;
    return ((const struct gate_row *)row)->number;
}

covtab_status gate_rows_put_worst_first(struct gate_rows *rows)
{
    return sheet_sort(rows->sheet, &(struct sort_order){.fields = {{.number = lowest_percent_field},
                                                                   {.number = most_missed_field},
                                                                   {.number = number_field}}});
}
