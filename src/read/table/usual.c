/* A short cut for the heading and the rows that nearly every scrape with bars has. It gives what
 * run.c would. Rows of two lines are mostly left to plain.c, which threads can share.
 *
 *     |
 *     Function Name  |
 *     Hit count  |
 *     | name |
 *     12 |
 *     | name | 12 |
 */
#include "read/table/markup.h"
#include "read/table/plain.h"
#include "read/table/table.h"

struct usual_row {
    struct slice name, rest;
    uint64_t hits;
    unsigned lines;
};

static inline const char *find_bar_or_newline(const char *at, const char *end)
{
    for (; at < end; at += 32) {
        unsigned found = scan_either(at, '|', '\n') | scan_either(at + 16, '|', '\n') << 16;
        if (found)
            return at + word_lowest_bit(found);
    }
    return end;
}

/* The name has no bar, and is no link, code or count. */
static inline bool find_usual_row(struct slice text, bool last, struct usual_row *row)
{
    const char *start = text.bytes, *end = slice_end(text);
    if (text.length < 2 || memcmp(start, "| ", 2) != 0 || start[2] == '[')
        return false;
    const char *bar = find_bar_or_newline(start + 2, end), *at = bar + 2;
    if (end - bar < 5 || memcmp(bar - 1, " |", 2) != 0 || (bar[1] != '\n' && bar[1] != ' ') ||
        !number_take_digits(&at, &row->hits) || end - at < 2 || memcmp(at, " |", 2) != 0 ||
        (end - at == 2 ? !last : at[2] != '\n'))
        return false;
    row->name = slice_trim(slice_between(start + 1, bar));
    row->rest = slice_skip(slice_between(at, end), 3);
    row->lines = 1 + (bar[1] == '\n');
    return row->name.length > 0 && !is_digit(row->name.bytes[0]) && row->name.bytes[0] != '[' &&
           row->name.bytes[0] != '`' && row->name.bytes[0] != '\x1b';
}

covtab_status read_usual_run(struct reader *reader, struct slice *text)
{
    struct table *table = reader->state;
    struct usual_row row;
    if (reader->line == 1 && slice_take(text, USUAL_HEADING)) {
        table->heading = (struct heading){
            .layout = {SHAPE_RUN, .source = ABSENT, .has_bars = true, .is_closed = true},
            .words = 4,
            .has_hit = true,
            .is_complete = true};
        table->stage = IN_HEADING;
        reader->line += 3;
    }
    if (table->stage == IN_HEADING && table->heading.is_complete &&
        find_usual_row(*text, reader->last, &row))
        TRY(table_start_rows(reader));
    if (!table_is_in_rows(table, SHAPE_RUN) || table->row.name.length > 0 ||
        table->layout.has_labels || !slice_starts_with(*text, SLICE("| ")))
        return COVTAB_OK;
    const bool is_markdown = table->layout.is_markdown;
    TRY(read_plain_rows(reader, text));
    while (find_usual_row(*text, reader->last, &row)) {
        if (is_markdown && may_have_escapes(row.name))
            break;
        TRY(table_add_row(reader, row.name, row.hits));
        *text = row.rest;
        reader->line += row.lines;
        if (row.lines == 2)
            TRY(read_plain_rows(reader, text));
    }
    return COVTAB_OK;
}
