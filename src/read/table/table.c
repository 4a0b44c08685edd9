#include "read/table/table.h"

#include "read/table/markup.h"
#include "read/table/plain.h"
#include "read/table/split.h"

covtab_status table_lacks_count(struct reader *reader, uint64_t line, struct slice name)
{
    return sink_fail(reader->sink, line,
                     "the row '%.*s' has no count; if the table is cut short, save it again",
                     EXCERPT_ARGS(name));
}

covtab_status table_start_rows(struct reader *reader)
{
    struct table *table = reader->state;
    struct banner *banner = &table->banner;
    if (!heading_is_whole(&table->heading))
        return reader_error(reader,
                            "the table has no 'Hit count'; if it is cut short, save it again");
    table->layout = table->heading.layout;
    table->layout.from_pandoc |= table->after_pandoc_rule;
    table->layout.from_html2text |= banner->from_html2text;
    table->stage = IN_ROWS;
    table->seen_table = true;
    table->sum = table->summed_rows = 0;
    table->leaders.totals = (struct table_totals){0};
    table->after_pandoc_rule = banner->from_html2text = false;
    banner->has_begun = banner->promises_table = banner->view_goes_on = false;
    if (table->layout.source != ABSENT)
        return COVTAB_OK;
    return header_open_table(reader, &banner->header, &table->leaders.source,
                             &table->leaders.totals);
}

covtab_status table_end(struct reader *reader, enum mark mark)
{
    struct table *table = reader->state;
    const struct table_totals *totals = &table->leaders.totals;
    TRY(end_open_row(reader));
    TRY(leaders_end_table(&table->leaders, reader->sink));
    table->stage = SEEKING;
    if (mark != MARK_FOOTER && totals->stated.given && totals->rows < totals->stated.total)
        return reader_error(
            reader,
            "the table ends after %llu of the %llu functions that its header states" CUT_SHORT,
            (unsigned long long)totals->rows, (unsigned long long)totals->stated.total);
    return header_compare(reader, totals);
}

/* Between tables, text is passed over unless it looks like data that would be lost. */
static covtab_status read_stray_text(struct reader *reader, struct slice text)
{
    const struct table *table = reader->state;
    if (!table->seen_table)
        return COVTAB_OK;
    if (slice_starts_with(text, SLICE("SF:")) || slice_contains(text, SLICE("class=\"coverFn")) ||
        slice_contains(text, SLICE("class=\"lineNum")))
        return reader_error(reader, OTHER_FORMAT_PROBLEM);
    struct slice cells = text;
    take_gap(&cells);
    struct layout layout = {.is_tight = true};
    if (take_cell(&layout, &cells).length > 0 && slice_is_digits(take_cell(&layout, &cells)))
        return reader_error(reader, "the row '%.*s' is in no table; put a heading above it",
                            EXCERPT_ARGS(text));
    return COVTAB_OK;
}

/* `cat` may have put the next file's first line right after the version. */
static void take_footer(struct slice *text)
{
    enum { LONGEST_FOOTER = 48 };
    struct cut version = slice_cut_text(slice_head(*text, LONGEST_FOOTER), SLICE("version"));
    *text = slice_skip(*text, version.found ? version.before.length + strlen("version") : 1);
    while (text->length > 0 && !is_letter(text->bytes[0]))
        *text = slice_skip(*text, 1);
}

/* Where the page's header runs into the heading, its cells are not titles of columns. */
static covtab_status seek_heading(struct reader *reader, struct line *line)
{
    struct table *table = reader->state;
    struct line after = *line, header = *line;
    struct slice before, unused;
    enum mark mark = take_up_to_mark(&after, MARK_HEADING | MARK_FOOTER, &before);
    header.text = before;
    bool starts_header = take_up_to_mark(&header, MARK_HEADER, &unused) != MARK_NONE;
    bool is_header = starts_header || table->banner.has_begun;
    bool runs_into_heading = is_header && mark == MARK_HEADING && !is_rule(before) &&
                             !slice_has(before, ',') && !slice_has(before, ';');

    if (!starts_header && !runs_into_heading) {
        enum heading_match match = heading_start(&table->heading, line);
        if (match == HEADING_PARTIAL && table->seen_table)
            return reader_error(reader, HEADING_PARTIAL_PROBLEM);
        if (match == HEADING_FOUND) {
            table->stage = IN_HEADING;
            bool may_go_on = table->heading.layout.shape == SHAPE_RUN && line->text.length == 0;
            return may_go_on ? COVTAB_OK : table_start_rows(reader);
        }
    }
    if (slice_trim(before).length > 0)
        table->after_pandoc_rule = is_pandoc_rule(before);
    *line = after;
    if (mark == MARK_FOOTER)
        take_footer(&line->text);
    return is_header ? banner_read(&table->banner, reader, before)
                     : read_stray_text(reader, before);
}

static covtab_status continue_heading(struct reader *reader, struct line *line)
{
    struct table *table = reader->state;
    heading_continue(&table->heading, line);
    if (line->text.length == 0)
        return COVTAB_OK;
    bool is_prose = !heading_is_whole(&table->heading) && !table->heading.layout.has_bars &&
                    !table->banner.has_begun && !table->seen_table;
    if (is_prose)
        table->stage = SEEKING;
    return is_prose ? COVTAB_OK : table_start_rows(reader);
}

static covtab_status read_rows(struct reader *reader, struct line *line)
{
    struct line rows = *line;
    enum mark mark = take_up_to_boundary(line, &rows.text);
    if (mark == MARK_NONE)
        return read_cells(reader, rows);
    if (((const struct table *)reader->state)->layout.shape == SHAPE_RUN)
        TRY(read_cells(reader, (struct line){.text = rows.text}));
    return table_end(reader, mark);
}

/* One line may hold any number of whole pages. */
static covtab_status read_line(struct reader *reader, struct line line)
{
    const struct table *table = reader->state;
    do {
        TRY(table->stage == SEEKING      ? seek_heading(reader, &line)
            : table->stage == IN_HEADING ? continue_heading(reader, &line)
                                         : read_rows(reader, &line));
    } while (line.text.length > 0);
    return COVTAB_OK;
}

static covtab_status read_lines(struct reader *reader, struct slice *text)
{
    struct table *table = reader->state;
    for (;;) {
        if (table_is_in_rows(table, SHAPE_SEPARATED)) {
            TRY(read_separated_rows(reader, text));
            if (table_is_in_rows(table, SHAPE_SEPARATED))
                return COVTAB_OK;
        } else {
            TRY(read_usual_run(reader, text));
        }
        struct line line;
        size_t count = lines_take(&table->lines, reader, text, &line);
        TRY(buffer_status(&table->lines.unwrapped));
        if (count == 0)
            return COVTAB_OK;
        TRY(read_line(reader, line));
        reader->line += count;
    }
}

static covtab_status read_table(struct reader *reader, struct slice *text)
{
    struct table *table = reader->state;
    leaders_resume(&table->leaders, reader);
    TRY(read_lines(reader, text));
    if (!reader->last) {
        leaders_hold(&table->leaders, reader);
        return COVTAB_OK;
    }
    reader->line--;
    if (table->stage == IN_HEADING)
        TRY(table_start_rows(reader));
    if (table->stage == IN_ROWS)
        return table_end(reader, MARK_NONE);
    return table->banner.promises_table ? reader_error(reader, NO_TABLE_PROBLEM) : COVTAB_OK;
}

static void start_table(struct reader *reader)
{
    struct table *table = reader->state;
    const struct runtime *runtime = reader->sink->runtime;
    banner_start(&table->banner, runtime->allocator);
    table->lines.unwrapped.allocator = table->row.name.allocator = runtime->allocator;
    table->leaders.uncalled = dictionary_start(runtime);
}

static void release_table(struct reader *reader)
{
    struct table *table = reader->state;
    banner_release(&table->banner);
    buffer_release(&table->lines.unwrapped);
    buffer_release(&table->row.name);
    dictionary_release(&table->leaders.uncalled);
}

const struct format table_format = {
    .name = "function tables as text, TSV or CSV",
    .probe = probe_table,
    .state_size = sizeof(struct table),
    .read = read_table,
    .start = start_table,
    .release = release_table,
    .style = plain_style,
    .skim = skim_plain_rows,
};
