/* Rows of TSV and CSV: tab-separated scrapes, covtab's own tables, and what spreadsheets save. */
#include "read/table/table.h"

#include "base/metric.h"
#include "base/text.h"
#include "read/syntax/cells.h"
#include "read/table/markup.h"
#include "read/table/plain.h"

static const struct notice sum_row = {COVTAB_NOTE, 3, "had such a row"};

struct record {
    struct cell name, hits, source;
    size_t cells;
    bool has_surplus; /* text beyond the heading's last column */
    bool has_quotes;
    enum cell_end end;
};

static inline void take_record(struct cells *cells, const struct layout *layout,
                               struct record *record)
{
    *record = (struct record){.end = CELL_BEFORE_CELL};
    for (; record->end == CELL_BEFORE_CELL; record->cells++) {
        struct cell cell = {0};
        record->end = cells_next(cells, &cell);
        record->has_quotes |= cell.quoted;
        if (record->cells == layout->name)
            record->name = cell;
        else if (record->cells == layout->hits)
            record->hits = cell;
        else if (record->cells == layout->source)
            record->source = cell;
        else if (record->cells >= layout->columns)
            record->has_surplus |= slice_trim(cell.text).length > 0;
    }
}

static covtab_status cell_text(struct reader *reader, struct cell cell, struct slice *text)
{
    const struct table *table = reader->state;
    *text = slice_trim(cell.text);
    if (cell.quoted && slice_has(*text, '"')) {
        char *plain = arena_allocate(&reader->sink->scratch, text->length);
        if (!plain)
            return COVTAB_ERROR_MEMORY;
        *text = (struct slice){plain, cell_unquote(*text, plain)};
    }
    if (table->layout.separator != '\t' && slice_starts_with(*text, SLICE("'")) &&
        is_formula(*text))
        *text = slice_skip(*text, 1);
    return COVTAB_OK;
}

bool is_sum_title(struct slice name)
{
    static const char *const titles[] = {"Total",       "TOTAL", "Totals", "Grand Total",
                                         "Grand total", "Sum",   "SUM"};
    if (name.length == 0 || !slice_has(SLICE("TGS"), name.bytes[0]))
        return false;
    slice_take_last(&name, SLICE(":"));
    for (size_t i = 0; i < COUNT_OF(titles); i++) {
        if (slice_equal(name, slice_from(titles[i])))
            return true;
    }
    return false;
}

/* The path is empty in a table without sources. */
static inline covtab_status add_row(struct reader *reader, struct slice name, uint64_t hits,
                                    struct slice path)
{
    struct table *table = reader->state;
    struct sink *sink = reader->sink;
    if (hits == table->sum && hits > 0 && table->summed_rows > 1 && path.length == 0 &&
        is_sum_title(name))
        return sink_warn(sink, &sum_row, reader->line,
                         "the row '%.*s' is left out, since it is the sum of those above it",
                         SLICE_ARGS(name));
    table->sum += hits;
    table->summed_rows++;
    return table_add_row_at(reader, name, hits, path);
}

static covtab_status add_record(struct reader *reader, const struct record *record, uint64_t hits)
{
    struct slice name, path;
    TRY(cell_text(reader, record->name, &name));
    if (name.length == 0)
        return reader_error(reader, NAMELESS_PROBLEM);
    TRY(cell_text(reader, record->source, &path));
    return add_row(reader, name, hits, path);
}

static covtab_status add_unnamed_functions(struct reader *reader, const struct record *record)
{
    struct account account = {0};
    uint32_t source;
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++)
        account.claims[metric].kind = CLAIM_UNKNOWN;
    TRY(cell_text(reader, record->source, &account.path));
    return sink_table(reader->sink, &account, &source);
}

/* Text in other columns, such as pandas's index, does not count, unless the row stops short. */
static bool is_empty(const struct record *record, const struct layout *layout, struct slice line)
{
    size_t length = slice_trim(record->name.text).length + slice_trim(record->hits.text).length +
                    slice_trim(record->source.text).length;
    return length == 0 && !record->has_surplus &&
           (record->cells >= layout->columns || scan_count(line, layout->separator) == line.length);
}

/* Whatever is not a row of the right length with a count of digits alone. */
static covtab_status read_unusual(struct reader *reader, const struct record *record,
                                  struct slice line)
{
    struct layout *layout = &((struct table *)reader->state)->layout;
    enum number_style style = layout->separator == ';' ? NUMBER_CONTINENTAL : NUMBER_GROUPED;
    struct slice count = slice_trim(record->hits.text);
    uint64_t hits;
    if (record->end == CELL_IN_QUOTES)
        return reader_error(reader, "a quoted cell is never closed" CUT_SHORT);
    if (count.length == 0 && slice_equal(slice_trim(record->name.text), SLICE(UNNAMED_FUNCTIONS)))
        return add_unnamed_functions(reader, record);
    bool has_count = number_parse(count, style, &hits) != NUMBER_INVALID ||
                     (stands_for_zero(count) && !is_rule(line));
    if (!has_count) {
        struct slice before;
        enum mark mark = take_up_to_boundary(&(struct line){.text = line}, &before);
        if (mark != MARK_NONE)
            return table_end(reader, mark);
        if (is_rule(line) || is_empty(record, layout, line))
            return COVTAB_OK;
    }
    if (layout->may_be_run && (!has_count || record->has_surplus)) {
        layout->shape = SHAPE_RUN;
        return COVTAB_OK;
    }
    if (count.length == 0)
        return table_lacks_count(reader, reader->line, line);
    if (record->has_surplus)
        return reader_error(reader, "the row has more cells than the heading; put quotes around a "
                                    "cell that holds the separator");
    if (record->end == CELL_BEFORE_END && layout->source != ABSENT &&
        record->cells <= layout->source)
        return reader_error(reader, "the last row has no source cell" CUT_SHORT);
    TRY(reader_count(reader, count, style, &hits));
    return add_record(reader, record, hits);
}

covtab_status read_separated_rows(struct reader *reader, struct slice *text)
{
    const struct table *table = reader->state;
    const struct layout layout = table->layout;
    const char *end = slice_end(*text);
    for (struct cells cells; text->length > 0; *text = slice_between(cells.at, end)) {
        if (text->bytes[0] != '"')
            TRY(read_plain_rows(reader, text));
        if (text->length == 0)
            break;
        const char *start = text->bytes;
        cells = cells_start(*text, layout.separator);
        struct record record;
        take_record(&cells, &layout, &record);
        if (record.end != CELL_BEFORE_NEWLINE && !reader->last)
            break;
        const char *at = record.hits.text.bytes;
        uint64_t hits;
        if (record.hits.text.length > 0 && record.cells == layout.columns &&
            record.end != CELL_IN_QUOTES && number_take_digits(&at, &hits) &&
            at + (*at == '\r') == slice_end(record.hits.text))
            TRY(add_record(reader, &record, hits));
        else
            TRY(read_unusual(reader, &record, slice_trim(slice_between(start, cells.at))));
        if (!table_is_in_rows(table, SHAPE_SEPARATED))
            break;
        struct slice row = slice_between(start, cells.at - 1);
        reader->line += record.has_quotes && slice_has(row, '\n') ? 1 + scan_count(row, '\n') : 1;
    }
    return COVTAB_OK;
}
