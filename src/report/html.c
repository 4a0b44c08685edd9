/* One self-contained page: the template of page/, with its style, its script and the data. */
#include "report/writers.h"

#include "analysis/totals.h"
#include "base/scan.h"
#include "base/text.h"
#include "names/parts.h"
#include "names/shape.h"
#include "report/escape.h"
#include "report/page/files.h"

struct page {
    const struct sheet *sheet;
    uint32_t *source_numbers; /* by rank: the place among those listed */
};

/* A script counts a string in UTF-16 units. */
static size_t script_length(struct slice text)
{
    size_t length = scan_plain(text, SLICE(""));
    for (text = slice_skip(text, length); text.length > 0;)
        length += text_take_character(&text) > 0xffff ? 2 : 1;
    return length;
}

/* [name, "hits", source, start of the scope, its length, line] */
static void append_function(const void *context, struct buffer *out, size_t index,
                            const struct sheet_row *row)
{
    const struct page *page = context;
    const struct function *function = page->sheet->rows[index];
    struct slice name = row->values[0].text, scope = name_scope(name_parts(name).stem);
    uint64_t numbers[] = {page->source_numbers[model_source_of(page->sheet->model, function)->rank],
                          scope.length ? script_length(slice_between(name.bytes, scope.bytes)) : 0,
                          script_length(scope), function_line(function)};
    buffer_append(out, index ? SLICE(",\n[") : SLICE("\n["));
    append_json_string_for_html(out, name);
    buffer_append(out, SLICE(",\""));
    buffer_append_number(out, function->hits[CURRENT]);
    buffer_append_byte(out, '"');
    for (size_t j = 0; j < COUNT_OF(numbers); j++) {
        buffer_append_byte(out, ',');
        buffer_append_number(out, numbers[j]);
    }
    buffer_append_byte(out, ']');
}

static void append_figures(struct buffer *out, struct figures figures)
{
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++) {
        buffer_append_string(out, metric == COVTAB_FUNCTIONS ? "\"" : ",\"");
        buffer_append_string(out, metric_name(metric));
        buffer_append_string(out, figure_is_measured(figures.of[metric]) ? "\":[" : "\":null");
        if (!figure_is_measured(figures.of[metric]))
            continue;
        buffer_append_number(out, figures.of[metric].hit);
        buffer_append_byte(out, ',');
        buffer_append_number(out, figures.of[metric].total);
        buffer_append_byte(out, ']');
    }
    buffer_append_byte(out, '}');
}

static covtab_status write_data(struct printer *printer, struct sheet *sheet)
{
    const struct model *model = sheet->model;
    struct buffer *out = &printer->text;
    struct page page = {sheet,
                        arena_allocate(&sheet->arena, model->homes.count * sizeof(uint32_t))};
    TRY(memory_status(page.source_numbers));
    buffer_append_string(out, "{\"total\":{");
    append_figures(out, total_figures(model, CURRENT));
    buffer_append_string(out, ",\"sources\":[");
    for (uint32_t rank = 0, listed = 0; rank < model->homes.count; rank++) {
        const struct source *source = model->homes.items[rank];
        if (!source_is_listed(source, CURRENT))
            continue;
        buffer_append_string(out, listed ? ",\n{\"source\":" : "\n{\"source\":");
        append_json_string_for_html(out, source_title(source));
        buffer_append_byte(out, ',');
        append_figures(out, source_figures(source, CURRENT));
        page.source_numbers[rank] = listed++;
    }
    buffer_append_string(out, "],\"functions\":[");
    TRY(printer_rows(printer, sheet, sheet->row_count, append_function, &page));
    buffer_append_string(out, "]}");
    return COVTAB_OK;
}

static void append_up_to(struct buffer *out, struct slice *template, struct slice marker)
{
    struct cut cut = slice_cut_text(*template, marker);
    buffer_append(out, cut.before);
    *template = cut.after;
}

covtab_status write_html(struct printer *printer, struct sheet *sheet)
{
    struct buffer *out = &printer->text;
    struct slice template = slice_from(page_template);
    append_up_to(out, &template, SLICE("/*STYLE*/"));
    buffer_append_string(out, page_style);
    append_up_to(out, &template, SLICE("/*DATA*/"));
    TRY(write_data(printer, sheet));
    append_up_to(out, &template, SLICE("/*SCRIPT*/"));
    buffer_append_string(out, page_script);
    buffer_append(out, template);
    return COVTAB_OK;
}
