#include "analysis/gate_rows.h"

static void fill(const struct sheet *sheet, size_t index, struct sheet_row *row)
{
    const struct gate_row *gate = sheet->rows[index];
    set_text(&row->values[0], gate->passes ? SLICE("pass") : SLICE("fail"));
    set_text(&row->values[1], gate->scope.length ? gate->scope : SLICE("TOTAL"));
    set_text(&row->values[2], slice_from(metric_name(gate->metric)));
    set_figure_values(&row->values[3], gate->figure, gate->decimals);
    row->values[3].present = row->values[4].present = true;
    row->values[6] = (struct value){
        .number = gate->requirement.least, .decimals = gate->requirement.decimals, .present = true};
    row->tone = gate->passes ? TONE_GOOD : TONE_BAD;
    row->verdict = &gate->verdict;
}

static bool is_failed_gate(const struct gate_row *row)
{
    return !row->passes && row->scope.length == 0;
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
        {.name = "scope", .kind = COLUMN_NAME},
        {.name = "metric", .kind = COLUMN_WORD},
        {.name = "hit", .kind = COLUMN_COUNT, .is_dispensable = true},
        {.name = "total", .kind = COLUMN_COUNT, .is_dispensable = true},
        {.name = "percent", .kind = COLUMN_PERCENT, .has_bar = true},
        {.name = "required", .kind = COLUMN_PERCENT}};
    sheet_add_columns(sheet, columns, COUNT_OF(columns));
    sheet->fill = fill;
    sheet->sum_up = sum_up;
    *rows = (struct gate_rows){.sheet = sheet, .text.allocator = sheet->arena.allocator};
}

bool figure_meets(struct figure figure, struct fraction least)
{
    return figure.total > 0 && !fraction_below((struct fraction){figure.hit, figure.total}, least);
}

static uint64_t fewest_hits_to_pass(struct figure figure, struct fraction least)
{
    for (uint64_t enough = figure.total; figure.hit < enough;) {
        uint64_t middle = figure.hit + (enough - figure.hit) / 2;
        if (figure_meets((struct figure){middle, figure.total, false}, least))
            enough = middle;
        else
            figure.hit = middle + 1;
    }
    return figure.hit;
}

/* 79.96 fails 80, and must not be shown as 80.0 beside it. */
static void choose_decimals(struct gate_row *row, int usual)
{
    struct fraction share = {row->figure.hit, row->figure.total};
    struct requirement *requirement = &row->requirement;
    requirement->decimals = requirement->decimals > usual ? requirement->decimals : usual;
    row->decimals = requirement->decimals;
    while (!row->passes && share.whole > 0 && row->decimals < COVTAB_MOST_DECIMALS &&
           fraction_rounded_percent(share, row->decimals) >=
               fraction_rounded_percent(requirement->least, row->decimals))
        requirement->decimals = ++row->decimals;
}

static void describe(struct buffer *out, const struct gate_row *row)
{
    static const char *const nouns[COVTAB_METRIC_COUNT][2] = {{"function", "functions"},
                                                              {"line", "lines"},
                                                              {"branch", "branches"},
                                                              {"condition", "conditions"}};
    buffer_append_string(out, row->remark ? row->remark : "");
    if (row->figure.total == 0)
        return;
    buffer_append(out, row->scope);
    if (row->is_function) {
        buffer_append_string(out, " was never called");
        return;
    }
    buffer_append_string(out, row->scope.length ? " has " : "");
    buffer_append_grouped(out, row->figure.hit);
    buffer_append_string(out, " of ");
    buffer_append_grouped(out, row->figure.total);
    buffer_append_byte(out, ' ');
    buffer_append_string(out, nouns[row->metric][row->figure.total != 1]);
    buffer_append_string(out, " hit (");
    fraction_append_percent(out, (struct fraction){row->figure.hit, row->figure.total},
                            row->decimals);
    buffer_append_string(out, "%)");
    if (row->passes)
        return;
    uint64_t more = fewest_hits_to_pass(row->figure, row->requirement.least) - row->figure.hit;
    buffer_append_string(out, "; ");
    buffer_append_grouped(out, more);
    buffer_append_string(out, " more ");
    buffer_append_string(out, nouns[row->metric][more != 1]);
    buffer_append_string(out, " would pass");
}

covtab_status gate_rows_add(struct gate_rows *rows, struct gate_row row)
{
    struct sheet *sheet = rows->sheet;
    row.passes = figure_meets(row.figure, row.requirement.least);
    choose_decimals(&row, sheet->decimals);
    rows->text.length = 0;
    describe(&rows->text, &row);
    row.verdict.title = row.requirement.origin;
    row.verdict.message = buffer_slice(&rows->text);
    sheet->gate_failed |= !row.passes;

    if (sheet->row_count == rows->capacity)
        sheet->rows = memory_grow(sheet->arena.allocator, sheet->rows, &rows->capacity,
                                  sheet->row_count + 1, sizeof *sheet->rows);
    struct gate_row *kept = arena_allocate(&sheet->arena, sizeof *kept);
    if (sheet->row_count == rows->capacity || !kept || rows->text.failed ||
        !arena_keep(&sheet->arena, &row.verdict.message))
        return COVTAB_ERROR_MEMORY;
    *kept = row;
    sheet->rows[sheet->row_count++] = kept;
    return COVTAB_OK;
}
