#include "analysis/function_rows.h"

#include "analysis/totals.h"
#include "base/count.h"

struct slice function_name_field(const void *function)
{
    return function_name(function);
}

uint64_t function_source_field(const void *model, const void *function)
{
    return model_source_of(model, function)->rank;
}

static uint64_t most_hits_field(const void *model, const void *function)
{
    (void)model;
    return ~((const struct function *)function)->hits[CURRENT];
}

static void fill(const struct sheet *sheet, size_t index, struct sheet_row *row)
{
    const struct function *function = sheet_function(sheet, index);
    set_text(&row->values[0], function_name(function));
    set_count(&row->values[1], function->hits[CURRENT], true);
    set_place_values(&row->values[2], sheet->model, function);
    row->tone = function->hits[CURRENT] ? TONE_PLAIN : TONE_BAD;
}

static void fill_with_line(const struct sheet *sheet, size_t index, struct sheet_row *row)
{
    fill(sheet, index, row);
    row->values[2].line = function_line(sheet->rows[index]);
}

bool has_unnamed_functions(const struct model *model)
{
    for (size_t rank = 0; rank < model->homes.count; rank++) {
        if (source_has_unnamed_functions(model->homes.items[rank], CURRENT))
            return true;
    }
    return false;
}

static void sum_up(const struct sheet *sheet, struct buffer *out)
{
    const struct functions *functions = &sheet->model->functions;
    struct fraction called = {0, 0};
    uint64_t hits = 0;
    for (size_t i = 0; i < functions->count; i++) {
        const struct function *function = function_ahead(functions, i);
        called.whole += function_is_on(function, CURRENT);
        called.part += function->hits[CURRENT] > 0;
        hits = count_add(hits, function->hits[CURRENT]);
    }
    buffer_append_grouped(out, called.part);
    buffer_append_string(out, " of ");
    buffer_append_grouped(out, called.whole);
    buffer_append_string(out, has_unnamed_functions(sheet->model) ? " named functions called"
                                                                  : " functions called");
    if (called.whole > 0) {
        buffer_append_string(out, " (");
        fraction_append_percent(out, called, sheet->decimals);
        buffer_append_string(out, "%)");
    }
    buffer_append_string(out, ", ");
    buffer_append_grouped(out, hits);
    buffer_append_string(out, hits == 1 ? " hit in all\n" : " hits in all\n");
}

covtab_status function_rows(struct sheet *sheet, const covtab_merge_options *options, bool in_order)
{
    static const struct column columns[] = {{.name = "function", .kind = COLUMN_NAME},
                                            {.name = "hits", .kind = COLUMN_COUNT},
                                            PLACE_COLUMNS};
    sheet_add_columns(sheet, columns, COUNT_OF(columns));
    sheet->fill = sheet->for_people && options->only_uncovered ? fill_with_line : fill;
    sheet->sum_up = model_doubt(sheet->model) ? NULL : sum_up;
    sheet->order = options->order;
    sheet->has_all_functions =
        !options->only_covered && !options->only_uncovered && !options->order.top;

    const struct model *model = sheet->model;
    TRY(sheet_reserve_rows(sheet, model->functions.count));
    bool wants_all = !model->has_baseline && !options->only_covered && !options->only_uncovered;
    for (size_t i = 0; i < model->functions.count; i++) {
        struct function *function =
            wants_all ? model->functions.items[i] : function_ahead(&model->functions, i);
        if (wants_all ||
            (function_is_on(function, CURRENT) &&
             !(function->hits[CURRENT] ? options->only_uncovered : options->only_covered)))
            sheet->rows[sheet->row_count++] = function;
    }

    struct sort_field hits = {.number = most_hits_field}, name = {.text = function_name_field},
                      source = {.number = function_source_field};
    struct sort_order order = {
        {hits, name, source}, model, options->order.reverse, options->order.top};
    if (options->order.sort == COVTAB_SORT_NAME || options->order.sort == COVTAB_SORT_SOURCE) {
        order.fields[0] = options->order.sort == COVTAB_SORT_NAME ? name : source;
        order.fields[1] = options->order.sort == COVTAB_SORT_NAME ? source : name;
        order.fields[2] = (struct sort_field){0};
    }
    return in_order || order.top ? sheet_sort(sheet, &order) : COVTAB_OK;
}
