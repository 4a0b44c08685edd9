/* Rows of a pipe scrape. One bar is stripped at each end, and no cell is ever split at a bar:
 *
 *     | operator|(Mask, Mask) |
 *     12 |
 */
#include "read/table/table.h"

static inline bool take_closing_bar(struct slice *line)
{
    *line = slice_trim(*line);
    if (!slice_take_last(line, SLICE("|")))
        return false;
    *line = slice_trim(*line);
    return true;
}

static inline bool is_name(struct slice cell)
{
    return cell.length > 0 && !slice_starts_with(cell, FOOTER);
}

static covtab_status read_between_rows(struct reader *reader, struct slice line)
{
    struct table *table = reader->state;
    struct slice cell = slice_trim(line);
    if (slice_take(&cell, SLICE("|"))) {
        bool closed = take_closing_bar(&cell);
        if (closed && is_name(cell)) {
            table->name = cell;
            table->next_column = 1;
            return COVTAB_OK;
        }
    } else if (take_closing_bar(&cell) && slice_has(cell, '%') && table->layout.columns > 2) {
        return COVTAB_OK; /* a column after the count */
    }
    slice_take(&line, BYTE_ORDER_MARK);
    if (is_rule(line))
        return COVTAB_OK;
    return table_is_boundary(line) ? table_cross_boundary(reader, line)
                                   : table_lacks_count(reader, line);
}

static covtab_status read_cell(struct reader *reader, struct slice line)
{
    struct table *table = reader->state;
    if (slice_trim(line).length == 0 || table->next_column++ < table->layout.hits)
        return COVTAB_OK;
    struct cut bar = slice_cut(line, '|');
    if (!bar.found || slice_trim(bar.before).length == 0)
        return table_lacks_count(reader, table->name);
    uint64_t hits;
    TRY(reader_count(reader, slice_trim(bar.before), NUMBER_GROUPED, &hits));
    TRY(table_add_row(reader, table->name, hits));
    table->name.length = 0;
    return read_between_rows(reader, bar.after); /* `cat` may have put the next file there */
}

/* Both lines of a row just as scrapers write them, which is nearly every row. */
static inline bool take_plain_row(struct slice *text, struct slice *name, uint64_t *hits)
{
    const char *start = text->bytes, *end = slice_end(*text), *stop = scan_find(start, end, '\n');
    const char *at = stop + 1;
    if (stop - start < 5 || stop == end || memcmp(start, "| ", 2) != 0 ||
        memcmp(stop - 2, " |", 2) != 0 || !number_take_digits(&at, hits) || end - at < 3 ||
        memcmp(at, " |\n", 3) != 0)
        return false;
    *name = slice_trim(slice_between(start + 2, stop - 2));
    if (!is_name(*name))
        return false;
    *text = slice_between(at + 3, end);
    return true;
}

covtab_status read_stacked_rows(struct reader *reader, struct slice *text)
{
    const struct table *table = reader->state;
    for (struct slice line; table->stage == IN_ROWS; reader->line++) {
        bool between = table->name.length == 0;
        struct slice name;
        uint64_t hits;
        if (between && table->layout.hits == 1 && take_plain_row(text, &name, &hits)) {
            TRY(table_add_row(reader, name, hits));
            reader->line++;
        } else if (reader_take_line(reader, text, &line)) {
            TRY(between ? read_between_rows(reader, line) : read_cell(reader, line));
        } else {
            break;
        }
    }
    return COVTAB_OK;
}
