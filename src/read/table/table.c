#include "read/table/table.h"

#include "base/text.h"

#define TITLE SLICE("LCOV - ")
#define CURRENT_VIEW SLICE("Current view:")

bool is_rule(struct slice line)
{
    line = slice_trim(line);
    for (size_t i = 0; i < line.length; i++) {
        if (slice_starts_with(slice_skip(line, i), SLICE("\xe2\x94"))) /* box drawing */
            i += 2;
        else if (!slice_has(SLICE(" \t-=+|:*[]`"), line.bytes[i]))
            return false;
    }
    return true;
}

static enum heading parse_heading(struct slice line, struct layout *layout)
{
    slice_take(&line, BYTE_ORDER_MARK);
    return heading_parse(line, layout);
}

bool table_is_boundary(struct slice line)
{
    struct layout layout;
    return slice_contains(line, FOOTER) || slice_contains(line, TITLE) ||
           slice_contains(line, CURRENT_VIEW) || parse_heading(line, &layout) != HEADING_NONE;
}

covtab_status table_lacks_count(struct reader *reader, struct slice name)
{
    return reader_error(reader,
                        "the row '%.*s' has no count; if the table is cut short, save it again",
                        EXCERPT_ARGS(name));
}

/* Current view: top level - src/util - sum.c (source / functions) */
static void read_breadcrumb(struct table *table, struct slice view)
{
    struct cut bracket = slice_cut_text(view, SLICE("(source"));
    struct cut part = slice_cut_text(bracket.before, SLICE(" - "));
    table->from_html2text = slice_contains(part.before, SLICE("top_level"));
    bool whole = bracket.found &&
                 (table->from_html2text || slice_contains(part.before, SLICE("top level")) ||
                  slice_contains(part.before, SLICE("directory")));
    table->header.path.length = 0;
    while (whole && part.found) {
        part = slice_cut_text(part.after, SLICE(" - "));
        buffer_append(&table->header.path, slice_trim(part.before));
        if (part.found)
            buffer_append_byte(&table->header.path, '/');
    }
}

static covtab_status read_header_line(struct reader *reader, struct slice line)
{
    struct table *table = reader->state;
    struct buffer *words = &table->header.words;
    bool has_view =
        slice_contains(line, CURRENT_VIEW) || slice_contains(line, SLICE("Current\xc2\xa0view:"));
    if (has_view && table->promised)
        return reader_error(reader, NO_TABLE_PROBLEM);
    if (has_view && slice_contains(buffer_slice(words), CURRENT_VIEW))
        header_text_clear(&table->header); /* that was an index page */
    if (words->length > LONGEST_HEADER)
        return COVTAB_OK;

    size_t start = words->length;
    append_without_markup(&table->pieces, line);
    text_append_tidy(words, buffer_slice(&table->pieces));
    table->pieces.length = 0;
    TRY(buffer_status(&table->pieces));
    struct slice plain = slice_skip(buffer_slice(words), start);
    if (has_view)
        read_breadcrumb(table, slice_cut_text(plain, CURRENT_VIEW).after);
    table->promised |= slice_contains(plain, SLICE("functions)"));
    header_blank_out(words, start, true);
    return COVTAB_OK;
}

/* Between tables, text is passed over unless it looks like data that would be lost. */
static covtab_status read_stray_line(struct reader *reader, struct slice line)
{
    const struct table *table = reader->state;
    if (!table->seen_table)
        return COVTAB_OK;
    if (slice_starts_with(line, SLICE("SF:")) || slice_contains(line, SLICE("class=\"coverFn")) ||
        slice_contains(line, SLICE("class=\"lineNum")))
        return reader_error(reader, OTHER_FORMAT_PROBLEM);
    if (slice_is_digits(slice_trim(slice_cut(slice_cut(line, '\t').after, '\t').before)))
        return reader_error(reader, "the row '%.*s' is in no table; put a heading above it",
                            EXCERPT_ARGS(line));
    return COVTAB_OK;
}

static covtab_status seek_heading(struct reader *reader, struct slice line)
{
    struct table *table = reader->state;
    enum heading heading = parse_heading(line, &table->layout);
    if (heading == HEADING_PARTIAL && table->seen_table)
        return reader_error(reader, HEADING_PARTIAL_PROBLEM);
    if (heading == HEADING_WHOLE) {
        table->stage = IN_HEADING;
        table->seen_table = true;
        table->sum = table->summed_rows = 0;
        table->in_header = table->promised = false;
        table->leaders.totals = (struct table_totals){0};
        if (table->layout.source != ABSENT)
            return COVTAB_OK;
        return header_open_table(reader, &table->header, &table->leaders.source,
                                 &table->leaders.totals);
    }
    if (slice_trim(line).length > 0)
        table->from_pandoc = is_pandoc_rule(line);
    table->in_header |= slice_contains(line, TITLE) || slice_contains(line, CURRENT_VIEW) ||
                        slice_contains(line, SLICE("LCOV\xc2\xa0-"));
    return table->in_header ? read_header_line(reader, line) : read_stray_line(reader, line);
}

static covtab_status end_table(struct reader *reader, bool at_footer)
{
    struct table *table = reader->state;
    const struct table_totals *totals = &table->leaders.totals;
    if (table->name.length > 0)
        return table_lacks_count(reader, table->name);
    if (table->layout.shape == SHAPE_STACKED && table->layout.hits == ABSENT)
        return reader_error(reader,
                            "the table has no 'Hit count'; if it is cut short, save it again");
    TRY(end_spaced_row(reader));
    TRY(leaders_end_table(&table->leaders, reader->sink));
    table->stage = SEEKING;
    table->from_pandoc = table->from_html2text = false;
    if (!at_footer && totals->stated.given && totals->rows < totals->stated.total)
        return reader_error(
            reader,
            "the table ends after %llu of the %llu functions that its header states" CUT_SHORT,
            (unsigned long long)totals->rows, (unsigned long long)totals->stated.total);
    return header_compare(reader, totals);
}

covtab_status table_cross_boundary(struct reader *reader, struct slice line)
{
    struct cut footer = slice_cut_text(line, FOOTER);
    TRY(end_table(reader, footer.found));
    if (footer.found) { /* `cat` may have put the next file's first line after the version */
        line = slice_cut_text(footer.after, SLICE("version")).after;
        while (line.length > 0 && !is_letter(line.bytes[0]))
            line = slice_skip(line, 1);
    }
    return seek_heading(reader, line);
}

/* Takes the line if it still belongs to the heading. */
static covtab_status continue_heading(struct reader *reader, struct slice line, bool *taken)
{
    struct table *table = reader->state;
    bool stacked = table->layout.shape == SHAPE_STACKED;
    *taken = heading_continue(line, &table->layout) || (stacked && slice_trim(line).length == 0);
    if (*taken)
        return COVTAB_OK;
    table->stage = IN_ROWS;
    return stacked && table->layout.hits == ABSENT ? end_table(reader, false) : COVTAB_OK;
}

static covtab_status read_line(struct reader *reader, struct slice line, bool *taken)
{
    const struct table *table = reader->state;
    if (table->stage == SEEKING)
        return seek_heading(reader, line);
    if (table->stage == IN_HEADING)
        return continue_heading(reader, line, taken);
    return table->layout.shape == SHAPE_MARKDOWN ? read_markdown_line(reader, line)
                                                 : read_spaced_line(reader, line);
}

static covtab_status read_table(struct reader *reader, struct slice *text)
{
    struct table *table = reader->state;
    reader_resume(reader, &table->name);
    leaders_resume(&table->leaders, reader);
    for (;;) {
        enum shape shape = table->layout.shape;
        if (table->stage == IN_ROWS && (shape == SHAPE_SEPARATED || shape == SHAPE_STACKED)) {
            TRY(shape == SHAPE_SEPARATED ? read_separated_rows(reader, text)
                                         : read_stacked_rows(reader, text));
            if (table->stage == IN_ROWS)
                break;
        }
        struct slice rest = *text, line;
        bool taken = true;
        if (!reader_take_line(reader, &rest, &line))
            break;
        TRY(read_line(reader, line, &taken));
        if (taken) {
            *text = rest;
            reader->line++;
        }
    }
    if (!reader->last) {
        reader_hold(reader, table->name);
        leaders_hold(&table->leaders, reader);
        return COVTAB_OK;
    }
    reader->line--;
    if (table->stage != SEEKING)
        return end_table(reader, false);
    return table->promised ? reader_error(reader, NO_TABLE_PROBLEM)
                           : buffer_status(&table->header.words);
}

static void start_table(struct reader *reader)
{
    struct table *table = reader->state;
    const struct runtime *runtime = reader->sink->runtime;
    header_text_start(&table->header, runtime->allocator);
    table->pieces.allocator = runtime->allocator;
    table->leaders.uncalled = dictionary_start(runtime);
}

static void release_table(struct reader *reader)
{
    struct table *table = reader->state;
    header_text_release(&table->header);
    buffer_release(&table->pieces);
    dictionary_release(&table->leaders.uncalled);
}

const struct format table_format = {
    .name = "function tables as text, TSV or CSV",
    .probe = probe_table,
    .state_size = sizeof(struct table),
    .read = read_table,
    .start = start_table,
    .release = release_table,
};
