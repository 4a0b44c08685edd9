#include "report/html_data.h"

#include "analysis/function_rows.h"
#include "analysis/totals.h"
#include "base/scan.h"
#include "base/text.h"
#include "names/parts.h"
#include "names/shape.h"
#include "report/escape.h"

struct overview {
    const struct sheet *sheet;
    uint32_t *source_numbers; /* by rank: the place among those listed */
};

static void append_settings(struct buffer *out, const struct sheet *sheet)
{
    const char *sort = sheet->order.sort == COVTAB_SORT_NAME     ? "name"
                       : sheet->order.sort == COVTAB_SORT_SOURCE ? "source"
                                                                 : "hits";
    buffer_print(out, "\"decimals\":%d,\"sort\":\"%s%s\",\"isChange\":%s", sheet->decimals,
                 sheet->order.reverse ? "-" : "", sort,
                 sheet->model->is_limited_to_change ? "true" : "false");
}

/* [hit, total], or null if it is unknown. */
static void append_figure(struct buffer *out, struct figure figure)
{
    if (figure.unknown) {
        buffer_append(out, SLICE("null"));
        return;
    }
    buffer_append_byte(out, '[');
    buffer_append_number(out, figure.hit);
    buffer_append_byte(out, ',');
    buffer_append_number(out, figure.total);
    buffer_append_byte(out, ']');
}

static void append_sources(struct buffer *out, const struct overview *overview)
{
    const struct model *model = overview->sheet->model;
    for (uint32_t rank = 0, listed = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (!source_is_listed(source, CURRENT))
            continue;
        buffer_append_string(out, listed ? ",\n{\"path\":" : "\n{\"path\":");
        append_json_string_for_html(out, sheet_path(overview->sheet, source));
        struct figures figures = source_figures(source, CURRENT);
        for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
            buffer_print(out, ",\"%s\":", metric_name(metric));
            append_figure(out, figures.of[metric]);
        }
        buffer_append_byte(out, '}');
        overview->source_numbers[rank] = listed++;
    }
}

/* A script counts a string in UTF-16 units. */
static size_t script_length(struct slice text)
{
    size_t length = scan_plain(text, SLICE(""));
    for (text = slice_skip(text, length); text.length > 0;)
        length += text_take_character(&text) > 0xffff ? 2 : 1;
    return length;
}

/* [name, hits, source, line, start of the scope, its length] */
static void append_function(const void *context, struct buffer *out, size_t index,
                            const struct sheet_row *row)
{
    const struct overview *overview = context;
    const struct function *function = overview->sheet->rows[index];
    const struct source *source = model_source_of(overview->sheet->model, function);
    struct slice name = row->values[0].text, scope = name_scope(name_parts(name).stem);
    uint64_t numbers[] = {function->hits[CURRENT], overview->source_numbers[source->rank],
                          function_line(function),
                          scope.length ? script_length(slice_between(name.bytes, scope.bytes)) : 0,
                          script_length(scope)};
    buffer_append(out, index ? SLICE(",\n[") : SLICE("\n["));
    append_json_string_for_html(out, name);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        buffer_append_byte(out, ',');
        append_script_count(out, numbers[i]);
    }
    buffer_append_byte(out, ']');
}

covtab_status write_page_overview(struct printer *printer, struct sheet *sheet)
{
    const struct model *model = sheet->model;
    struct overview overview = {
        sheet, arena_allocate(&sheet->arena, model->homes.count * sizeof(uint32_t))};
    TRY(memory_status(overview.source_numbers));
    /* The page breaks every tie by this order, and so sorts just as the command does. */
    struct sort_order by_name = {
        {{.text = function_name_field}, {.number = function_source_field}}, model, false, 0};
    TRY(sheet_sort(sheet, &by_name));

    struct buffer *out = &printer->text;
    buffer_append_byte(out, '{');
    append_settings(out, sheet);
    buffer_append_string(out, ",\"sources\":[");
    append_sources(out, &overview);
    buffer_append_string(out, "],\"functions\":[");
    TRY(printer_rows(printer, sheet, sheet->row_count, append_function, &overview));
    buffer_append_string(out, "]}");
    return COVTAB_OK;
}
