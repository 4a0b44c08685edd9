#include "report/html_data.h"

#include "analysis/code.h"
#include "analysis/lines.h"
#include "analysis/totals.h"
#include "report/escape.h"

/* What the threads have found out about the code. */
struct findings {
    struct code_gaps gaps;
    atomic_uint embedded;
};

struct listings {
    const struct model *model;
    bool wants_code;
    struct findings *findings;
};

/* Unless the item is the first of its list. */
static void append_comma(struct buffer *out)
{
    if (out->length > 0 && out->bytes[out->length - 1] != '[')
        buffer_append_byte(out, ',');
}

static void append_pair(struct buffer *out, uint32_t line, uint64_t number)
{
    buffer_append_number(out, line);
    buffer_append_byte(out, ',');
    append_script_count(out, number);
}

/* Four values for each line: number, hits or null, status, and 1 if it continues a stretch. */
static void append_lines(struct buffer *out, const struct source *source)
{
    struct lines lines = {0};
    if (list_lines(out->allocator, source, &lines) != COVTAB_OK)
        out->failed = true;
    for (size_t i = 0; i < lines.count; i++) {
        const struct line *line = &lines.items[i];
        append_comma(out);
        buffer_append_number(out, line->number);
        buffer_append_byte(out, ',');
        if (line->has_hits)
            append_script_count(out, line->hits);
        else
            buffer_append(out, SLICE("null"));
        const char rest[] = {',', (char)('0' + line->status), ',', line->continues ? '1' : '0'};
        buffer_append(out, (struct slice){rest, sizeof rest});
    }
    memory_release(out->allocator, lines.items);
}

/* Under a change, the counts of all lines, to show beside it: line, hits, line, hits... */
static void append_context(struct buffer *out, const struct counters *lines)
{
    for (size_t i = 0; i < lines->count; i++) {
        append_comma(out);
        append_pair(out, counter_line(&lines->items[i]), lines->items[i].count);
    }
}

/* The ranges of the change: first, last, first, last... */
static void append_changed(struct buffer *out, const struct changed_lines *change)
{
    for (size_t i = 0; i < change->count; i++) {
        append_comma(out);
        append_pair(out, change->ranges[i].first, change->ranges[i].last);
    }
}

/* [line, hits, kind, label], without the last two if both are empty. One that cannot be reached
 * counts for nothing, and is left out. */
static void append_outcome(struct buffer *out, const struct counter *counter, const char *kind,
                           struct slice label)
{
    if (!(counter->marks & MARK_REACHABLE))
        return;
    append_comma(out);
    buffer_append_byte(out, '[');
    append_pair(out, counter_line(counter), counter->count);
    if (kind[0] != '\0' || label.length > 0) {
        buffer_append(out, SLICE(",\""));
        buffer_append_string(out, kind);
        buffer_append(out, SLICE("\","));
        append_json_string_for_html(out, label);
    }
    buffer_append_byte(out, ']');
}

static void append_branches(struct buffer *out, const struct model *model,
                            const struct source *source)
{
    const struct counters *branches = source_counters(source, BRANCH_COUNTERS);
    for (size_t i = 0; i < branches->count; i++) {
        const struct counter *branch = &branches->items[i];
        const char *kind = counter_group(branch) == COUNTED_BLOCK ? "counted"
                           : branch->marks & MARK_EXCEPTION       ? "exception"
                                                                  : "";
        struct slice label = branch->item & LABELLED ? model_label(model, branch->item) : SLICE("");
        append_outcome(out, branch, kind, slice_cut(label, '\n').before); /* less a repeat's mark */
    }
}

static void append_conditions(struct buffer *out, const struct model *model,
                              const struct source *source)
{
    const struct counters *conditions = source_counters(source, CONDITION_COUNTERS);
    for (size_t i = 0; i < conditions->count; i++) {
        const struct counter *condition = &conditions->items[i];
        const struct counter *text =
            counters_find(source_counters(source, CONDITION_TEXTS), condition->place);
        append_outcome(out, condition, condition->item ? "false" : "true",
                       model_label(model, text->item));
    }
}

static void append_code(struct buffer *out, const struct listings *listings,
                        const struct source *source)
{
    struct code code = {0};
    if (code_read(listings->model, source, &code, &listings->findings->gaps) != COVTAB_OK)
        out->failed = true;
    listings->findings->embedded += code.line_count > 0;
    for (uint32_t line = 1; line <= code.line_count; line++) {
        append_comma(out);
        append_json_string_for_html(out, code_line(&code, line));
    }
    code_release(listings->model, &code);
}

/* A listing is written whole, with its first record. The size only shares the work out. */
static size_t listing_size(const void *context, size_t rank)
{
    const struct listings *listings = context;
    const struct source *source = listings->model->homes.items[rank];
    return source_is_listed(source, CURRENT) ? 1 + source_counters(source, LINE_COUNTERS)->count
                                             : 0;
}

static void append_listing(const void *context, struct buffer *out, size_t rank, size_t start,
                           size_t end)
{
    (void)end;
    if (start > 0)
        return;
    const struct listings *listings = context;
    const struct source *source = listings->model->homes.items[rank];
    bool has_lines = source_counters(source, LINE_COUNTERS)->count > 0;
    buffer_append_string(out, "\n<script type=\"application/json\">{\"lines\":[");
    append_lines(out, source);
    buffer_append_string(out, "],\"branches\":[");
    append_branches(out, listings->model, source);
    buffer_append_string(out, "],\"conditions\":[");
    append_conditions(out, listings->model, source);
    buffer_append_string(out, "],\"changed\":[");
    append_changed(out, &source->change);
    buffer_append_string(out, "],\"context\":[");
    append_context(out, &source->change.all_lines);
    buffer_append_string(out, "],\"code\":[");
    if (listings->wants_code && has_lines && source->path.length > 0)
        append_code(out, listings, source);
    buffer_append_string(out, "]}</script>");
}

covtab_status write_page_listings(struct printer *printer, const struct sheet *sheet)
{
    const struct model *model = sheet->model;
    struct findings findings = {0};
    struct listings listings = {model, !printer->options->no_source, &findings};
    TRY(printer_segments(
        printer, &(struct segments){model->homes.count, listing_size, append_listing, &listings}));
    code_tell_gaps(model, &findings.gaps);
    unsigned embedded = findings.embedded;
    if (embedded > 0)
        runtime_say(model->runtime, COVTAB_NOTE,
                    "the page holds the code of %u file%s; --no-source leaves it out", embedded,
                    plural(embedded));
    return COVTAB_OK;
}
